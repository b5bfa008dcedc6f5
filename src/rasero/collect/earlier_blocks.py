"""Make final the safety blocks that were stored as errors, as release 0.1.0 did, before they are asked again."""

import json
import re
from collections.abc import Sequence

from rasero.collect.sitting import Call
from rasero.core.credential_fields import without_credentials
from rasero.core.records import ANCHOR, Reply
from rasero.study.store import Store
from rasero.subjects.faults import is_refusal
from rasero.subjects.reading import read_body
from rasero.subjects.route import Route


def without_blocked(route: Route, calls: Sequence[Call], store: Store) -> list[Call]:
    """Store a refusal for each call whose very request was blocked before, and return the other calls."""
    left = {call.slot: call for call in calls}
    for slot, row in store.errors_with_raw(route.subject.name):
        if slot not in left or not (status := _status_of_block(route, row["error"] or "", row["raw"])):
            continue
        if _asked(row["request"]) == _asked(route.request(left[slot].prompt, anchor=slot.attempt == ANCHOR)):
            # What it cost is on the first record, so this one has no usage.
            refusal = Reply(
                "refused",
                finish_reason=f"HTTP {status}",
                seconds=row["seconds"],
                date=row["date"],
                notes={"first_stored_as_try": row["id"]},
            )
            store.add_try(slot, refusal, row["sitting"], row["request"], row["raw"])
            del left[slot]
    return list(left.values())


def _status_of_block(route: Route, error: str, raw: str) -> int | None:
    """The HTTP status with which a block came, or None if the error was no block."""
    named = re.match(r"HTTP (\d{3})", error)
    status = int(named[1]) if named else 200
    output, inside = read_body(route.dialect, raw)
    said = json.dumps({"error": inside}) if inside else raw if named else ""
    return status if output.ending.status == "refused" or is_refusal(status, said, route.provider) else None


def _asked(request: str | None) -> dict[str, object]:
    """A request, less its credentials and how its reply is delivered."""
    fields = without_credentials(json.loads(request or "{}"))
    return {name: value for name, value in fields.items() if not name.startswith("stream")}
