"""A subject behind an HTTP API."""

import asyncio
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field

import aiohttp

from rasero.core.facts import ServerFacts
from rasero.core.records import Json, now
from rasero.core.version import __version__
from rasero.subjects.calls import Client, Fault, Received, Severity
from rasero.subjects.credentials import secrets_of
from rasero.subjects.faults import fault_inside, http_fault
from rasero.subjects.framing import events_in, only_keeps_alive
from rasero.subjects.network import proxy_for, trusted_certificates
from rasero.subjects.output import Ending, Output
from rasero.subjects.reading import UNREADABLE, Reading, read_body
from rasero.subjects.route import Route

MAX_RESPONSE_BYTES = 64_000_000
_KEPT_OF_ENDLESS = 100_000
_CONNECT_SECONDS = 20
_GATEWAY_TIMEOUTS = (504, 524)
_NO_PLACE_FOR_TOOLS = (
    "the model's chat template has no place for tools, so it would never see the Python tool. "
    "Serve it with a template that has, or use another model."
)


@dataclass
class _Response:
    """Filled as it arrives, so that it outlives a timeout or a broken connection."""

    status: int | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytearray = field(default_factory=bytearray)
    timed_out: bool = False
    broke: str = ""


class HttpClient(Client):
    def __init__(self, route: Route, key: str | None) -> None:
        self._route = route
        self._secrets = secrets_of(route, key)
        self._path = route.dialect.path(route.subject.model_name, route.streams)
        proxy = proxy_for(route.base_url)
        encrypted = any(url.lower().startswith("https:") for url in (route.base_url, proxy or ""))
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=trusted_certificates() if encrypted else True),
            # Shorter than the call's own limit: a server never reached is no miss of the model's.
            timeout=aiohttp.ClientTimeout(total=None, connect=min(_CONNECT_SECONDS, 0.8 * route.subject.timeout)),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=proxy,
        )
        # Sent with each request: aiohttp would also show a session's headers to a proxy.
        self._headers = {"Content-Type": "application/json", "User-Agent": f"rasero/{__version__}"}
        self._headers |= route.provider.headers | (route.dialect.headers(key) if key else {})

    async def open(self) -> ServerFacts:
        dialect, subject = self._route.dialect, self._route.subject
        try:
            async with asyncio.timeout(60):
                facts = await dialect.inspect(subject.model_name, self._fetch)
                if subject.tools and not await dialect.passes_tools_on(subject.model_name, self._fetch):
                    raise Fault(Severity.FATAL, _NO_PLACE_FOR_TOOLS)
                return facts
        except (TimeoutError, *UNREADABLE):
            raise Fault(Severity.FATAL, "the server does not describe its model. Check base_url.") from None

    async def close(self) -> None:
        await self._session.close()

    async def send(self, request: str) -> Received:
        date, started, response = now(), time.perf_counter(), _Response()
        try:
            async with asyncio.timeout(self._route.subject.timeout):
                await self._exchange(self._path, request, response)
        except TimeoutError:
            response.timed_out = True
        seconds = time.perf_counter() - started
        body, reading = self._read(response)
        try:
            output = self._output(response, body, reading)
        except Fault as fault:
            if fault.severity is not Severity.REFUSED:
                fault.raw, fault.cut_off = body or None, _was_cut_off(response, body, reading)
                raise
            output = Output(Ending("refused", f"HTTP {response.status}"), usage=fault.usage)
        headers = response.headers
        if request_id := headers.get("x-request-id") or headers.get("request-id"):
            output.request_id = self._secrets.hide(request_id)
        return Received(output.as_reply(seconds, date), body, output.calls)

    def _read(self, response: _Response) -> tuple[str, Reading]:
        """Return the body with no credential in it, and what it then reads as."""
        dialect, cap, secrets = self._route.dialect, self._route.subject.max_tokens or 0, self._secrets
        body = clean = _decoded(response.body)
        tool_offered = bool(self._route.subject.tools)
        reading = read_body(dialect, body, cap, tool_offered=tool_offered)
        output = reading.output
        written = (output.reasoning or "") + output.response + "".join(call.arguments for call in output.calls)
        if response.status != 200 or output.ending.status == "error" or (output.ending.status != "ok" and not written):
            clean = secrets.hide(body)
        elif output.tools or output.calls or secrets.may_be_in(body, written):
            clean = secrets.hide_in_reply(body)
        return clean, reading if clean == body else read_body(dialect, clean, cap, tool_offered=tool_offered)

    def _output(self, response: _Response, body: str, reading: Reading) -> Output:
        """Read what arrived, however the connection ended: a whole reply is kept, and an error is no timeout."""
        provider, dialect = self._route.provider, self._route.dialect
        output, error = reading
        if response.status and response.status != 200:
            fault = http_fault(response.status, response.headers, body, provider)
        elif output.ending.status != "error":
            return output
        elif error:
            fault = fault_inside(error, provider)
        elif output.ending.reason in dialect.fatal_endings:
            fault = Fault(
                Severity.FATAL, f"the provider has limited this account ({output.ending.reason}). Ask it why."
            )
        elif response.status and only_keeps_alive(body):
            fault = Fault(Severity.PASSING, "the provider kept the call waiting, and never began to answer")
        elif response.timed_out and not output.ending.reason:
            return Output(Ending("timeout"), usage=output.usage)
        else:
            fault = Fault(Severity.PASSING, response.broke or _why_unfinished(output.ending))
        fault.usage = output.usage
        raise fault

    async def _fetch(self, path: str, body: Json | None) -> Json:
        response = _Response()
        await self._exchange(path, json.dumps(body) if body else None, response)
        if response.broke or not response.status:
            raise Fault(Severity.PASSING, response.broke)
        text = _decoded(response.body)
        if response.status != 200:
            raise http_fault(response.status, response.headers, self._secrets.hide(text), self._route.provider)
        return events_in(self._secrets.hide_in_reply(text))[0]

    async def _exchange(self, path: str, body: str | None, response: _Response) -> None:
        try:
            async with self._session.request(
                "POST" if body else "GET",
                self._route.base_url + path,
                data=body.encode() if body else None,
                headers=self._headers,
                allow_redirects=False,  # a redirect would take the key to another host
            ) as arriving:
                response.status, response.headers = arriving.status, arriving.headers
                async for chunk in arriving.content.iter_any():
                    response.body += chunk
                    if len(response.body) > MAX_RESPONSE_BYTES:
                        message = (
                            f"the response passed the limit of {MAX_RESPONSE_BYTES // 10**6} MB. Check the server."
                        )
                        kept = self._secrets.hide(_decoded(response.body[:_KEPT_OF_ENDLESS]))
                        raise Fault(Severity.PERMANENT, message, kept, cut_off=True)
        except aiohttp.ClientSSLError:
            message = "the TLS handshake failed. Check base_url, or name your certificates in SSL_CERT_FILE."
            raise Fault(Severity.FATAL, message) from None
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError):
            message = "cannot connect to the server. Start it, or check base_url and the proxy settings."
            raise Fault(Severity.UNREACHABLE, message) from None
        except (aiohttp.ClientError, ConnectionError) as error:
            response.broke = f"the connection broke ({type(error).__name__})"


def _decoded(received: bytearray) -> str:
    return received.decode("utf-8-sig", "replace")


def _was_cut_off(response: _Response, body: str, reading: Reading) -> bool:
    """Tell whether the model may have written more for a failed call than the provider counted."""
    counted = reading.output.usage.output_tokens or 0
    if counted > 1 and not (response.broke or response.timed_out):  # a stream may open with a count of 1
        return False
    if response.status != 200:
        return response.status is None or response.status in _GATEWAY_TIMEOUTS
    return bool(response.broke) or not (only_keeps_alive(body) or (reading.error and len(events_in(body)) == 1))


def _why_unfinished(ending: Ending) -> str:
    if not ending.reason:
        return "the response ended before its finish reason, or is not in this API's format"
    return f"the provider gave up with finish reason {ending.reason}"
