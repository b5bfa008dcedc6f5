"""A subject behind an HTTP API."""

import asyncio
import json
import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp

from rasero.records import Json, Reply, now
from rasero.subjects.calls import Client, Fault, Received, Severity
from rasero.subjects.faults import fault_inside, http_fault, mentions
from rasero.subjects.framing import events_in
from rasero.subjects.route import Route, is_loopback
from rasero.version import __version__

MAX_RESPONSE_BYTES = 64_000_000
_KEPT_OF_ENDLESS = 100_000
_CONNECT_SECONDS = 20
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)
_KINDS: dict[str, Any] = {"version": str, "input_tokens": int, "output_tokens": int, "cost": int | float}


class HttpClient(Client):
    def __init__(self, route: Route, key: str | None) -> None:
        self._route = route
        self._key = key
        self._path = route.dialect.path(route.subject.model_name, route.streams)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(total=None, sock_connect=_CONNECT_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=_proxy_for(route.base_url),
        )
        # Sent with each request: aiohttp would also show a session's headers to a proxy.
        self._headers = {"Content-Type": "application/json", "User-Agent": f"rasero/{__version__}"}
        self._headers |= route.provider.headers | (route.dialect.headers(key) if key else {})

    async def open(self) -> Json:
        try:
            async with asyncio.timeout(60):
                return await self._route.dialect.inspect(self._route.subject.model_name, self._fetch)
        except (TimeoutError, *_UNREADABLE):
            raise Fault(Severity.FATAL, "the server does not describe its model. Check base_url.") from None

    async def close(self) -> None:
        await self._session.close()

    async def send(self, request: str) -> Received:
        date, started, received = now(), time.perf_counter(), bytearray()
        try:
            async with asyncio.timeout(self._route.subject.timeout):
                status, headers = await self._exchange(self._path, request, received)
        except TimeoutError:
            return Received(Reply("timeout", seconds=time.perf_counter() - started, date=date), self._text(received))
        seconds, body = time.perf_counter() - started, self._text(received)
        if status == 200:
            fields = self._read(body)
        elif status < 500 and mentions(body, self._route.provider.refused):
            fields = {"status": "refused", "finish_reason": f"HTTP {status}"}
        else:
            raise http_fault(status, headers, body, self._route.provider)
        if request_id := headers.get("x-request-id") or headers.get("request-id"):
            fields["notes"] = (fields.get("notes") or {}) | {"request_id": request_id}
        return Received(Reply(**fields, seconds=seconds, date=date), body)

    def _read(self, body: str) -> Json:
        try:
            events = events_in(body)
            if fault := fault_inside(events, body, self._route.provider):
                raise fault
            fields = self._route.dialect.read(events)
        except Fault as fault:
            fault.raw = body
            raise
        except _UNREADABLE:
            raise Fault(Severity.PASSING, "the response is cut, or not in this API's format", body) from None
        if fields["status"] == "ok" and self._route.dialect.hit_cap(events, self._route.subject.max_tokens or 0):
            fields["status"] = "truncated"
        # An odd field must not cost us the reply.
        for name, kind in _KINDS.items():
            fields[name] = fields[name] if isinstance(fields.get(name), kind) else None
        return fields

    async def _fetch(self, path: str, body: Json | None) -> Json:
        received = bytearray()
        status, headers = await self._exchange(path, json.dumps(body) if body else None, received)
        if status != 200:
            raise http_fault(status, headers, self._text(received), self._route.provider)
        return events_in(self._text(received))[0]

    async def _exchange(self, path: str, body: str | None, received: bytearray) -> tuple[int, Mapping[str, str]]:
        try:
            async with self._session.request(
                "POST" if body else "GET",
                self._route.base_url + path,
                data=body.encode() if body else None,
                headers=self._headers,
                allow_redirects=False,  # a redirect would take the key to another host
            ) as response:
                async for chunk in response.content.iter_any():
                    received += chunk
                    if len(received) > MAX_RESPONSE_BYTES:
                        message = (
                            f"the response passed the limit of {MAX_RESPONSE_BYTES // 10**6} MB. Check the server."
                        )
                        raise Fault(Severity.PERMANENT, message, self._text(received[:_KEPT_OF_ENDLESS]))
                return response.status, response.headers
        except aiohttp.ClientSSLError:
            message = "the TLS handshake failed. Check base_url, or name your certificates in SSL_CERT_FILE."
            raise Fault(Severity.FATAL, message) from None
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError):
            message = "cannot connect to the server. Start it, or check base_url and the proxy settings."
            raise Fault(Severity.UNREACHABLE, message) from None
        except (aiohttp.ClientError, ConnectionError) as error:
            message = f"the connection broke ({type(error).__name__})"
            raise Fault(Severity.PASSING, message, self._text(received) or None) from None

    def _text(self, received: bytearray) -> str:
        text = received.decode("utf-8-sig", "replace")
        # Servers echo keys in errors. A dummy key such as "x" or "EMPTY" is also an ordinary word.
        return text.replace(self._key, "[key]") if self._key and len(self._key) >= 8 else text


def _proxy_for(url: str) -> str | None:
    """Looked up once: aiohttp's own lookup costs a thread hop on every request."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or is_loopback(url) or proxy_bypass(parts.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
