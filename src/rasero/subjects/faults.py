"""Tell the errors that pass from those that never will."""

import json
import re
import time
from collections.abc import Mapping, Sequence
from email.utils import parsedate_to_datetime
from typing import Any

from rasero.core.errors import clip
from rasero.subjects.blocks import is_block
from rasero.subjects.calls import Fault, Severity
from rasero.subjects.dialects.base import dig
from rasero.subjects.framing import events_in
from rasero.subjects.providers import Provider

_FATAL_ANYWHERE = ("insufficient_quota", "invalid_api_key", "model_not_found", "billing_")
_ADVICE = {
    401: "Check the API key.",
    402: "Check the account's balance.",
    403: "Check the API key and its access to this model.",
    404: "Check the model's name and base_url.",
}


def _mentions(body: str, phrases: Sequence[str]) -> bool:
    return any(phrase.lower() in body.lower() for phrase in phrases)


def is_refusal(status: int, body: str, provider: Provider) -> bool:
    """Whether the body of an error is a safety block, by what all providers say or by this one's entry."""
    errors: Sequence[object] = events_in(body) or [body]
    return any(map(is_block, errors)) or (status < 500 and _mentions(body, provider.refused))


def http_fault(status: int, headers: Mapping[str, str], body: str, provider: Provider) -> Fault:
    advice = _ADVICE.get(status, "")
    retry = {"true": True, "false": False}.get(headers.get("x-should-retry", ""))
    if 300 <= status < 400:
        severity, advice = Severity.FATAL, "Redirects are not followed: set base_url to the final address."
    elif is_refusal(status, body, provider):
        severity = Severity.REFUSED
    elif status in (200, 429) and _mentions(body, provider.passing) and not _mentions(body, provider.fatal):
        severity = Severity.RATE_LIMIT
    elif _mentions(body, [*provider.fatal, *_FATAL_ANYWHERE]) or (status in _ADVICE and not retry):
        severity, advice = Severity.FATAL, advice or "Check the key, the quota and the model's name."
    elif retry is False or (not retry and _is_the_requests_fault(status, body)):
        severity = Severity.PERMANENT
    else:
        severity = Severity.RATE_LIMIT if status == 429 else Severity.PASSING
    what = "error in the response" if status == 200 else f"HTTP {status}"
    return Fault(severity, f"{what}: {_message(body)}. {advice}".strip(), body, _wait(headers, body))


def _is_the_requests_fault(status: int, body: str) -> bool:
    if status == 200:
        return _mentions(body, ("context_length_exceeded", "invalid_request_error"))
    return 400 <= status < 500 and status not in (408, 409, 429)


def fault_inside(error: Any, provider: Provider) -> Fault:
    """Classify an error that came with status 200. Only its text decides the severity, not the reply around it."""
    code = dig(error, "code")
    status = code if isinstance(code, int) and 400 <= code < 600 else 200
    return http_fault(status, {}, json.dumps({"error": error}), provider)


def _message(body: str) -> str:
    try:
        event = events_in(body)[0]
        said = dig(event, "error", "message") or event.get("error") or event.get("message") or body
    except IndexError:
        said = body
    return clip(" ".join(str(said)[:2000].split()), 300).rstrip(".") or "no message"


def _wait(headers: Mapping[str, str], body: str) -> float | None:
    number = r"\s*\d{1,12}(?:\.\d+)?\s*"
    if re.fullmatch(number, milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if re.fullmatch(number, after := headers.get("retry-after", "")):
        return float(after)
    if in_body := re.search(rf'"retryDelay"\s*:\s*"({number})s"', body):
        return float(in_body[1])
    try:
        return max(0.0, parsedate_to_datetime(after).timestamp() - time.time())
    except (ValueError, OverflowError, OSError):
        return None
