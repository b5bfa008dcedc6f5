"""Hold a collected try to the raw response that it was read from."""

import json
from collections.abc import Iterator
from contextlib import suppress

from rasero.bundle.placeholders import could_be, mended
from rasero.collect.conversation import as_noted
from rasero.core.errors import clip
from rasero.core.facts import SittingFacts
from rasero.core.records import FINAL, Json, Reply
from rasero.core.turns import CALLED, with_calls
from rasero.files.jsonl import storable
from rasero.subjects.dialects import DIALECTS
from rasero.subjects.output import Ending, Output, Usage
from rasero.subjects.reading import UNREADABLE, read_body

_TEXTS = ("response", "reasoning")
_USAGE = ("input_tokens", "output_tokens", "cached_tokens", "reasoning_tokens", "cost")
_NOTES = ("tools", "fingerprint", "host", "native_finish_reason")
_ALWAYS_REFUSALS = (
    *("content_filter", "refusal", "stop", "completed"),
    *("SAFETY", "RECITATION", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII", "LANGUAGE"),
)
"""The finish reasons with which release 0.1.0 could store a refusal. It took those it did not know for truncations."""


def response_differences(
    row: Json, facts: SittingFacts, *, maybe_earlier: bool, offered: bool = False
) -> Iterator[str]:
    """`maybe_earlier` says that release 0.1.0 may have stored the try: it read a few endings in another way.

    `offered` says that the subject had the Python tool.
    """
    if row["status"] == CALLED:
        row = row | {"status": "truncated"}
    noted_calls = not maybe_earlier or "calls" in (row["notes"] or ())
    if not row["raw"] and row["status"] in FINAL:
        yield "raw is empty, though the reply was collected"
        return
    read = _reply_in(mended(row["raw"] or ""), facts, offered, noted_calls)
    was_blocked = row["status"] == "refused" and str(row["finish_reason"]).startswith("HTTP ")
    if facts["dialect"] == "embedded" and row["status"] != "error":
        yield from _unequal(row, read, ("status", *_TEXTS, "finish_reason", "version", *_USAGE, "seconds", "date"))
    elif row["status"] in FINAL and not was_blocked:
        yield from _reply_differences(row, read, facts["dialect"], maybe_earlier)
    else:
        yield from _failure_differences(row, read, was_blocked, maybe_earlier)


def _reply_differences(row: Json, read: Reply, dialect: str, maybe_earlier: bool) -> Iterator[str]:
    names = ["status", *_TEXTS, "finish_reason", "version", *_USAGE]
    if maybe_earlier:
        if row["status"] == "truncated" and read.status != "ok" and read.finish_reason not in _ALWAYS_REFUSALS:
            names.remove("status")
        if dialect == "responses" and row["cost"] is None:
            names.remove("cost")
        took_running_count = dialect in ("gemini", "messages") and read.output_tokens is None
        if took_running_count or (dialect == "chat" and _lacks_the_reasoning(row, read)):
            names = [name for name in names if name not in ("output_tokens", "reasoning_tokens")]
    yield from _unequal(row, read, tuple(names))
    noted, found = row["notes"] or {}, read.notes or {}
    for name in (*_NOTES, *(["cache_write_tokens"] if "cache_write_tokens" in noted or not maybe_earlier else [])):
        if not could_be(found.get(name), noted.get(name)):
            yield f"notes.{name} is not what raw gives"
    # Publishing hides an address in the noted calls, but not where a stream split it between events.
    if not could_be(noted.get("calls"), found.get("calls")):
        yield "notes.calls is not what raw gives"
    if row["error"] is not None:
        yield "error is set on a reply"


def _lacks_the_reasoning(row: Json, read: Reply) -> bool:
    """Release 0.1.0 missed the reasoning that a server counted only in its total."""
    if row["reasoning_tokens"] or not (read.reasoning_tokens and read.output_tokens):
        return False
    return bool(row["output_tokens"] == read.output_tokens - read.reasoning_tokens)


def _failure_differences(row: Json, read: Reply, was_blocked: bool, maybe_earlier: bool) -> Iterator[str]:
    yield from (f"{name} is not what raw gives" for name in _TEXTS if row[name])
    if row["status"] == "missing":
        yield "status is missing, though the call was made"
    if row["status"] == "error" and not row["error"]:
        yield "status is error, and no error is given"
    is_reply = read.status in ("ok", "truncated") or (read.status == "refused" and not was_blocked)
    if is_reply and not (maybe_earlier and not _ends_cleanly(row["raw"])):
        yield f"status is {row['status']}, and raw gives {read.status}"
    yield from _unequal(row, read, tuple(name for name in _USAGE if row[name] is not None))


def _ends_cleanly(raw: str) -> bool:
    """Release 0.1.0 threw away a whole reply if an error came with it, or its stream broke afterwards."""
    if '"error"' in raw or ('"choices"' not in raw and '"content"' not in raw):
        return False
    with suppress(*UNREADABLE):
        return bool(json.loads(raw))
    return raw.rstrip().endswith(("[DONE]", '"message_stop"}'))


def _reply_in(raw: str, facts: SittingFacts, offered: bool, noted_calls: bool) -> Reply:
    if facts["dialect"] == "embedded":
        return _embedded_reply(raw, (facts["model"] or "").partition(":")[2])
    cap = facts["parameters"]["max_tokens"]["asked"] if "max_tokens" in facts["parameters"] else None
    output = read_body(DIALECTS[facts["dialect"]], raw, cap if isinstance(cap, int) else 0, tool_offered=offered).output
    reply = output.as_reply(0, "")
    return with_calls(reply, storable(as_noted(output.calls)), None) if output.calls and noted_calls else reply


def _embedded_reply(raw: str, model: str) -> Reply:
    try:
        said = json.loads(raw)
        reason = said["finish_reason"]
        ending = Ending("ok" if reason == "stop" else "timeout" if reason == "timeout" else "truncated", reason)
        usage = Usage(said["input_tokens"], said["output_tokens"])
        return Output(ending, said["response"], version=model, usage=usage).as_reply(said["seconds"], said["date"])
    except UNREADABLE:
        return Reply("error")


def _unequal(row: Json, read: Reply, names: tuple[str, ...]) -> Iterator[str]:
    for name in names:
        value = storable(getattr(read, name))
        if could_be(value, row[name]):
            continue
        if name in _TEXTS:
            yield f"{name} is not what raw gives"
        else:
            yield f"{name} is {clip(str(row[name]), 40)}, and raw gives {clip(str(value), 40)}"
