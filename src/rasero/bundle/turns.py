"""Hold the turns of a reply to each other. No code is run: what it printed is held to the request that followed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

from rasero.bundle.placeholders import mended
from rasero.collect.conversation import as_sent
from rasero.collect.python_tool import is_run
from rasero.core.records import FINAL, Json, Slot
from rasero.core.turns import CALLED, stop_at
from rasero.study.config import Subject
from rasero.study.store import Store
from rasero.subjects.dialects.base import Dialect
from rasero.subjects.reading import read_body, request_after


@dataclass
class _Underway:
    turns: int = 0
    entries: list[Json] = field(default_factory=list)
    """What the turns so far and their results add to the conversation."""
    awaits_results: bool = False


class Turns:
    """Takes the tries in order, and keeps only the replies that are under way. `store` has the tool's results."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._underway: dict[Slot, _Underway] = {}
        self._unclaimed: set[int] = set()

    def expect(self, result: Json) -> None:
        self._unclaimed.add(result["turn"])

    def entries(self, slot: Slot) -> list[Json]:
        """Gives what the slot's next request must hold after its prompt."""
        return self._underway[slot].entries if slot in self._underway else []

    def differences(self, row: Json, slot: Slot, subject: Subject, dialect: Dialect) -> Iterator[str]:
        """Checks a collected try's place among its turns, and moves on past it."""
        so_far, notes = self._underway.get(slot) or _Underway(), row["notes"] or {}
        if so_far.awaits_results:
            yield "it follows a turn whose calls have no results in tool-results.jsonl"
        stop = stop_at(so_far.turns + 1, subject.max_turns, offered=bool(subject.tools)) if "calls" in notes else None
        if notes.get("stopped_by") != stop:
            yield f"notes.stopped_by is {notes.get('stopped_by')}, and its place among the turns gives {stop}"
        if (row["status"] == CALLED) != ("calls" in notes and not stop):
            yield f"status is {row['status']}, which its calls and its place among the turns do not give"
        if row["status"] == CALLED:
            self._underway[slot] = so_far
            yield from self._add_turn(so_far, row, dialect)
        elif row["status"] in FINAL:
            self._underway.pop(slot, None)

    def closing_differences(self) -> Iterator[str]:
        for turn in sorted(self._unclaimed):
            yield f"tool-results.jsonl: try {turn} is not a turn that called the tool"

    def _add_turn(self, so_far: _Underway, row: Json, dialect: Dialect) -> Iterator[str]:
        raw, results = mended(row["raw"] or ""), self._store.tool_results(row["id"])
        self._unclaimed.discard(row["id"])
        so_far.turns += 1
        so_far.awaits_results = not results
        if not results:
            return
        calls = read_body(dialect, raw).output.calls
        if len(calls) != len(results):
            yield f"it makes {len(calls)} calls, and tool-results.jsonl has {len(results)} results"
            return
        for place, (call, result) in enumerate(zip(calls, results, strict=True)):
            if is_run(call, place) == (result.outcome == "rejected"):
                yield f"its call {place + 1} cannot have the outcome {result.outcome}"
        before = json.dumps({dialect.history: so_far.entries})
        so_far.entries = json.loads(request_after(dialect, before, raw, as_sent(results)))[dialect.history]
