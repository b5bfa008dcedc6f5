"""Check what the records say of each other: whom they name, under which conditions, and in what order."""

from collections.abc import Iterator

from rasero.bundle.requests import Requests, sitting_differences
from rasero.bundle.responses import response_differences
from rasero.bundle.turns import Turns
from rasero.core.errors import clip, some
from rasero.core.records import FINAL, Json, Slot
from rasero.core.turns import CALLED
from rasero.core.version import EARLIER_RELEASES
from rasero.files.settings import validated
from rasero.study.config import Subject
from rasero.study.store import Store
from rasero.subjects.dialects import DIALECTS


class Links:
    """Takes the rows in the order of `records.FILES`, and keeps only what later rows are held to."""

    def __init__(self, store: Store) -> None:
        facts = store.facts()
        self._turns = Turns(store)
        seals = facts.get("earlier_seals", [])
        self._maybe_earlier = any(seal["sealed_by"] in EARLIER_RELEASES for seal in (facts, *seals))
        self._items_were_replaced = any(seal["fate"] == "replaced" for seal in seals)
        self._prompts: dict[str, str] = {}
        self._subjects: dict[str, Subject] = {}
        self._sittings: dict[int, Json] = {}
        self._requests: dict[int, Requests] = {}
        self._rounds: set[int] = set()
        self._answered: set[Slot] = set()
        self._retractions: dict[int, Json] = {}
        """By the id of the try, those whose try has not been seen yet."""
        self._withdrawn_codes: dict[Slot, int] = {}
        self._last_code = 0
        self._first_answered_sitting: dict[str, int] = {}
        self._sittings_with_tries: set[int] = set()
        self._doubts: dict[int, str] = {}
        """By sitting, how its failed calls depart from the plan, which may change until there is a reply."""

    def differences(self, table: str, row: Json) -> Iterator[str]:
        if "subject" in row and row["subject"] not in self._subjects:
            yield f"the subject {clip(str(row['subject']))} is not in subjects.jsonl"
        could_be_gone = table == "tries" and row["status"] == "error" and self._items_were_replaced
        if "item" in row and row["item"] not in self._prompts and not could_be_gone:
            yield f"the item {clip(str(row['item']))} is not in items.jsonl"
        match table:
            case "items":
                self._prompts[row["id"]] = row["prompt"]
            case "subjects":
                subject = self._subjects[row["name"]] = validated(Subject, row["settings"], "settings")
                if subject.name != row["name"]:
                    yield f"name is {row['name']}, and its settings have {subject.name}"
            case "sittings":
                self._sittings[row["id"]] = row
            case "tool_results":
                self._turns.expect(row)
            case "retractions":
                self._retractions[row["reply"]] = row
                if not (row["reason"] or "").strip():
                    yield "it gives no reason"
            case "tries":
                yield from self._try_differences(row)
            case "rounds":
                self._rounds.add(row["id"])
            case "codes":
                yield from self._code_differences(row)

    def closing_differences(self) -> Iterator[str]:
        """Gives what can be told only once every try has been seen."""
        yield from self._turns.closing_differences()
        yield from (f"retractions.jsonl: reply {id} is not in replies.jsonl" for id in self._retractions)
        for last_code in self._withdrawn_codes.values():
            if not 0 <= last_code <= self._last_code:
                yield f"retractions.jsonl: last_code is {last_code}, which is not in codes.jsonl"
        for id, sitting in self._sittings.items():
            place, name = f"sittings.jsonl: sitting {id} of {sitting['subject']}", sitting["subject"]
            if sitting["ended"] and not sitting["stopped"] and id not in self._sittings_with_tries:
                yield f"{place} ran to its end, and has no tries in replies.jsonl"
            if id >= self._first_answered_sitting.get(name, id + 1) and name in self._subjects:
                yield from (f"{place}: {what}" for what in sitting_differences(self._subjects[name], sitting["facts"]))
                yield from [self._doubts[id]] if id in self._doubts else []

    def notes(self) -> Iterator[str]:
        for id, requests in self._requests.items():
            if requests.unexplained and id >= self._first_answered_sitting.get(self._sittings[id]["subject"], id + 1):
                yield (
                    f"The requests of {self._sittings[id]['subject']} also set {some(requests.unexplained)}, which is "
                    "not among its conditions. A providers.toml, which no bundle holds, can do that."
                )

    def _try_differences(self, row: Json) -> Iterator[str]:
        slot = Slot(row["subject"], row["item"], row["attempt"])
        if slot in self._answered:
            yield "it follows the final reply for its place"
        if retraction := self._retractions.pop(row["id"], None):
            self._withdrawn_codes[slot] = retraction["last_code"] or 0
            if not row["imported"]:
                yield "it is in retractions.jsonl, but a collected reply can never be retracted"
        elif row["status"] in FINAL:
            self._answered.add(slot)
        if row["imported"]:
            if row["status"] == CALLED:
                yield "it is marked as imported, but is a turn of a collected reply"
            of_a_call = [n for n in ("sitting", "request", "raw") if row[n] is not None]
            if of_a_call:
                yield f"it is marked as imported, but has the {some(of_a_call)} of a collected reply"
            return
        sitting = self._sittings.get(row["sitting"])
        if not sitting or sitting["subject"] != slot.subject:
            yield f"sitting {row['sitting']} is not one of its subject's in sittings.jsonl"
            return
        self._sittings_with_tries.add(sitting["id"])
        if row["status"] != "error":
            self._first_answered_sitting.setdefault(slot.subject, sitting["id"])
        yield from (f"{name} is empty, though the call was made" for name in ("date", "seconds") if row[name] is None)
        subject, facts = self._subjects.get(slot.subject), sitting["facts"]
        offered = bool(subject and subject.tools)
        yield from response_differences(row, facts, maybe_earlier=self._maybe_earlier and not offered, offered=offered)
        if subject and slot.item in self._prompts:
            yield from self._request_differences(row, slot, sitting)
            yield from self._turns.differences(row, slot, subject, DIALECTS[facts["dialect"]])

    def _request_differences(self, row: Json, slot: Slot, sitting: Json) -> Iterator[str]:
        id = sitting["id"]
        if id not in self._requests:
            self._requests[id] = Requests(self._subjects[slot.subject], sitting["facts"])
        prompt, since = self._prompts[slot.item], self._turns.entries(slot)
        for what in self._requests[id].differences(row["request"] or "", prompt, slot.attempt, since):
            if row["status"] != "error":
                yield what
            else:
                self._doubts.setdefault(id, f"replies.jsonl: try {row['id']}: {what}")

    def _code_differences(self, row: Json) -> Iterator[str]:
        self._last_code = row["id"]
        # Which code counts is decided by these dates' text.
        yield from (f"{n} is not in UTC" for n in ("saved", "date") if row[n] and not row[n].endswith("+00:00"))
        if row["round"] not in self._rounds:
            yield f"round {row['round']} is not in codebooks.jsonl"
        slot = Slot(row["subject"], row["item"], row["attempt"])
        if slot not in self._answered and row["id"] > self._withdrawn_codes.get(slot, 0):
            yield "it codes a reply that is not in replies.jsonl"
