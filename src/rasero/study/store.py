"""The records of a study. Tries, errata, retractions and codes are only ever appended."""

import json
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import partial
from typing import Any, cast

from rasero.core.errors import BadInput
from rasero.core.facts import SittingFacts, StudyFacts
from rasero.core.records import ANCHOR, FINAL, Code, Erratum, Item, Json, Reply, Retraction, Round, Sitting, Slot, now
from rasero.core.shelved import SHORT, outline_of, shelved
from rasero.core.turns import CALLED, CallResult, Turn
from rasero.files.jsonl import json_text
from rasero.study.config import Subject
from rasero.study.database import Database
from rasero.study.raw import packed, unpacked

_REPLY_FIELDS = tuple(field.name for field in fields(Reply))
"""Each has a column of the same name in `tries`."""
_MAY_BE_LONG = ("response", "reasoning", "notes")
_LATEST = "SELECT max(id) FROM tries GROUP BY subject, item, attempt"
_NOT_RETRACTED = "id NOT IN (SELECT reply FROM retractions)"
_FAILED = f"(status = 'error' OR (status = 'timeout' AND id NOT IN ({_LATEST}))) AND {_NOT_RETRACTED}"
_IS_TURN = f"status = '{CALLED}'"
_COUNTS = f"status != '{CALLED}' AND {_NOT_RETRACTED}"
LATER_CODE_COLUMNS = {"saved": None, "legacy": 1}
"""What a code has in the columns that studies and bundles of release 0.1.0 lack."""


class Store(Database):
    def rows(self, table: str) -> Iterator[Json]:
        """A table's rows, one at a time, with each raw response as text."""
        rows = super().rows(table)
        if table == "codes":
            return (LATER_CODE_COLUMNS | row for row in rows)
        return map(self._with_raw_text, rows) if table == "tries" else rows

    def append(self, table: str, row: Mapping[str, Any]) -> int:
        """Adds a row and returns its id. A raw response is given as text."""
        if table == "tries" and isinstance(row.get("raw"), str):
            row = {**row, "raw": packed(row["raw"])}
        return super().append(table, row)

    def _with_raw_text(self, row: Json) -> Json:
        try:
            return row | {"raw": unpacked(row["raw"])}
        except (zlib.error, UnicodeDecodeError):
            raise BadInput(
                f"{self.path}: the raw response of try {row['id']} is damaged. Restore the study from a copy."
            ) from None

    def is_sealed(self) -> bool:
        return "seal" in self.facts()

    def facts(self) -> StudyFacts:
        """Empty until the study is sealed."""
        return cast(StudyFacts, {row["name"]: json.loads(row["value"]) for row in self._select("* FROM study")})

    def set_facts(self, facts: Mapping[str, object]) -> None:
        for name, value in facts.items():
            self._write("INSERT OR REPLACE INTO study (name, value) VALUES (?, ?)", name, json_text(value))

    def items(self, tagged: str = "") -> list[Item]:
        """As they were sealed, without errata. `tagged` leaves out those whose tags do not mention it."""
        query = "id, prompt, key, tags FROM items WHERE ? = '' OR instr(tags, ?) ORDER BY position"
        rows = list(self._select(query, tagged, tagged))
        # Parsing them all at once is several times faster than one by one.
        parsed = json.loads(f"[{','.join(f'[{key},{tags}]' for _, _, key, tags in rows)}]")
        return [Item(row["id"], row["prompt"], key, tags) for row, (key, tags) in zip(rows, parsed, strict=True)]

    def key_seconds(self) -> dict[str, float]:
        return {row["id"]: row["seconds"] for row in self._select("id, seconds FROM items WHERE seconds IS NOT NULL")}

    def add_items(self, items: Iterable[Item], seconds: Mapping[str, float]) -> None:
        """`seconds` has the time that each key took, where it is known."""
        for item in items:
            tags = json_text(item.tags) if item.tags else "{}"
            row = {"id": item.id, "prompt": item.prompt, "key": json_text(item.key), "tags": tags}
            self.append("items", row | {"seconds": seconds.get(item.id)})

    def clear_items(self, keep_errata_of: Collection[str]) -> None:
        """Makes way for a new seal. The caller puts the old seal's errata on record first."""
        self._write("DELETE FROM items")
        for erratum in self.errata():
            if erratum.item not in keep_errata_of:
                self._write("DELETE FROM errata WHERE item = ?", erratum.item)

    def errata(self) -> list[Erratum]:
        return [
            Erratum(item=row["item"], key=json.loads(row["key"]), reason=row["reason"], date=row["date"])
            for row in self._select("* FROM errata ORDER BY id")
        ]

    def add_erratum(self, item: str, key: Mapping[str, object], reason: str) -> None:
        self.append("errata", {"item": item, "key": json_text(key), "reason": reason, "date": now()})

    def subjects(self) -> dict[str, Subject]:
        """A setting that did not exist when a subject was stored has its default."""
        rows = self._select("* FROM subjects ORDER BY position")
        return {row["name"]: Subject.model_validate(json.loads(row["settings"])) for row in rows}

    def set_subject(self, subject: Subject) -> None:
        self._write(
            "INSERT INTO subjects (name, settings) VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET settings = ?2",
            subject.name,
            json_text(subject.model_dump()),
        )

    def sittings(self) -> list[Sitting]:
        return [
            Sitting(
                subject=row["subject"],
                started=row["started"],
                ended=row["ended"],
                stopped=row["stopped"],
                facts=json.loads(row["facts"]),
            )
            for row in self._select("* FROM sittings ORDER BY id")
        ]

    def begin_sitting(self, subject: str, facts: SittingFacts) -> int:
        return self.append("sittings", {"subject": subject, "started": now(), "facts": json_text(facts)})

    def update_sitting(
        self, sitting: int, facts: SittingFacts, ended: str | None = None, stopped: str | None = None
    ) -> None:
        change = "UPDATE sittings SET ended = ?, stopped = ?, facts = ? WHERE id = ?"
        self._write(change, ended, stopped, json_text(facts), sitting)

    def add_try(
        self,
        slot: Slot,
        reply: Reply,
        sitting: int | None = None,
        request: str | None = None,
        raw: str | None = None,
        *,
        goes_on: bool = False,
    ) -> int:
        """Returns the new try's id. With `goes_on` it is a turn that called the tool, and not the reply."""
        row = {name: getattr(reply, name) for name in _REPLY_FIELDS}
        row["notes"] = json_text(reply.notes) if reply.notes else None
        row.update(subject=slot.subject, item=slot.item, attempt=slot.attempt)
        row.update(sitting=sitting, request=request, raw=raw, status=CALLED if goes_on else reply.status)
        return self.append("tries", row)

    def add_tool_results(self, turn: int, results: Sequence[CallResult]) -> None:
        """Stores the answers to all the calls of a turn, or to none."""
        with self.transaction(fold_now=False):
            for call, result in enumerate(results, start=1):
                self.append("tool_results", {"turn": turn, "call": call, **result._asdict()})

    def tool_results(self, turn: int) -> list[CallResult]:
        rows = self._select(f"{', '.join(CallResult._fields)} FROM tool_results WHERE turn = ? ORDER BY call", turn)
        return [CallResult(*row) for row in rows]

    def turns(self) -> dict[Slot, list[Turn]]:
        """Gives the turns that called the tool, in order, for each slot that has any."""
        turns: dict[Slot, list[Turn]] = {}
        for (id,) in sorted(map(tuple, self._select(f"id FROM tries WHERE {_IS_TURN}"))):
            [(slot, _, reply)] = self._tries_where("id = ?", id)
            ran = list(self._select("outcome, seconds, replay FROM tool_results WHERE turn = ? ORDER BY call", id))
            turn = Turn(
                reply,
                outcomes=[row["outcome"] for row in ran],
                tool_seconds=sum(row["seconds"] for row in ran),
                replays=[row["replay"] for row in ran if row["replay"]],
                results=partial(self.tool_results, id),
            )
            turns.setdefault(slot, []).append(turn)
        return turns

    def raw_turns(self, slot: Slot) -> list[tuple[int, str]]:
        """Gives the id and the raw response of each turn of a slot that called the tool."""
        rows = self._select(
            f"* FROM tries WHERE {_IS_TURN} AND subject = ? AND item = ? AND attempt = ? ORDER BY id", *slot
        )
        return [(row["id"], self._with_raw_text(dict(row))["raw"]) for row in rows]

    def slots_in_mid_reply(self) -> list[Slot]:
        """Gives the slots whose latest try called the tool. Any failure before it has been overcome."""
        if not any(self._select(f"1 FROM tries WHERE {_IS_TURN} LIMIT 1")):
            return []
        return [
            Slot(*row)
            for row in self._select(f"subject, item, attempt FROM tries WHERE {_IS_TURN} AND id IN ({_LATEST})")
        ]

    def calls_with_requests(self, subject: str) -> Iterator[tuple[Reply, str]]:
        """Gives every call made to a subject, turns included, with the request that it sent."""
        for id, request in self._select(
            "id, request FROM tries WHERE subject = ? AND NOT imported ORDER BY id", subject
        ):
            yield self.try_with_id(id), request or ""

    def tries(self, *, only_failed: bool = False) -> Iterator[tuple[Slot, Reply]]:
        """Gives every try in order, but for turns and retracted ones. Long texts are read when they are used."""
        return ((slot, to_keep) for slot, _, to_keep in self.tries_in_hand(only_failed=only_failed))

    def tries_in_hand(self, *, only_failed: bool = False) -> Iterator[tuple[Slot, Reply, Reply]]:
        """Gives every try twice: whole, to use at once, and without its long texts, to keep."""
        return self._tries_where(_FAILED if only_failed else _COUNTS)

    def try_ids(self) -> dict[Slot, list[int]]:
        ids: dict[Slot, list[int]] = {}
        for id, *slot in self._select(f"id, subject, item, attempt FROM tries WHERE {_COUNTS} ORDER BY id"):
            ids.setdefault(Slot(*slot), []).append(id)
        return ids

    def try_with_id(self, id: int) -> Reply:
        [(_, reply, _)] = self._tries_where("id = ?", id)
        return reply

    def _tries_where(self, condition: str, *given: object) -> Iterator[tuple[Slot, Reply, Reply]]:
        load, columns = self._field_of_try, f"{', '.join(_REPLY_FIELDS)}, subject, item, attempt, id"
        for row in self._select(f"{columns} FROM tries WHERE {condition} ORDER BY id", *given):
            cells = dict(zip(_REPLY_FIELDS, row, strict=False))
            long = {name: outline_of(cells[name]) for name in _MAY_BE_LONG if len(cells[name] or "") > SHORT}
            if cells["status"] == CALLED:
                cells["status"] = "truncated"
            cells["imported"] = bool(cells["imported"])
            cells["notes"] = json.loads(cells["notes"]) if cells["notes"] else None
            slot, reply = Slot(row["subject"], row["item"], row["attempt"]), Reply(**cells)
            yield slot, reply, shelved(reply, long, row["id"], load) if long else reply

    def count_tries(self) -> int:
        left_out = f"(SELECT count(*) FROM tries WHERE {_IS_TURN}) + (SELECT count(*) FROM retractions)"
        [[count]] = self._select(f"(SELECT count(*) FROM tries) - ({left_out})")
        return int(count)

    def _field_of_try(self, id: int, name: str) -> object:
        [[text]] = self._select(f"{name} FROM tries WHERE id = ?", id)
        return json.loads(text) if name == "notes" else text

    def raw_tries(self, subject: str | None, item: str | None, attempt: int | None) -> Iterator[Json]:
        """The rows of `tries` that match, with each raw response as text. None matches anything."""
        matches = "subject = coalesce(?, subject) AND item = coalesce(?, item) AND attempt = coalesce(?, attempt)"
        for row in self._select(f"* FROM tries WHERE {matches} ORDER BY id", subject, item, attempt):
            yield self._with_raw_text(dict(row))

    def replies(self) -> dict[Slot, Reply]:
        """For each slot that was tried, its final reply or else its latest try."""
        replies: dict[Slot, Reply] = {}
        for slot, reply in self.tries():
            if slot not in replies or replies[slot].status not in FINAL:
                replies[slot] = reply
        for slot in self.slots_in_mid_reply():
            replies.pop(slot, None)
        return replies

    def failed_tries(self) -> Counter[str]:
        """For each subject, its errors and the timeouts that were asked again."""
        return Counter(row["subject"] for row in self._select(f"subject FROM tries WHERE {_FAILED}"))

    def versions_of(self, subject: str) -> list[str]:
        rows = self._select("DISTINCT version FROM tries WHERE subject = ? AND version != ''", subject)
        return [row["version"] for row in rows]

    def errors_with_raw(self, subject: str) -> Iterator[tuple[Slot, Json]]:
        """The rows of a subject's errors that have a raw response. Tries may be added while they are read."""
        failed = "id FROM tries WHERE subject = ? AND status = 'error' AND raw IS NOT NULL"
        for (id,) in list(self._select(failed, subject)):
            [row] = self._select("* FROM tries WHERE id = ?", id)
            yield Slot(subject, row["item"], row["attempt"]), self._with_raw_text(dict(row))

    def answered_request(self, subject: str) -> str | None:
        """A request that brought a reply, other than an anchor's."""
        answered = f"subject = ? AND status != 'error' AND attempt != {ANCHOR} AND request IS NOT NULL"
        rows = self._select(f"request FROM tries WHERE {answered} LIMIT 1", subject)
        return next((row["request"] for row in rows), None)

    def has_replies(self) -> bool:
        """Failed calls do not count: nothing was learnt from them, so the plan may still change."""
        return any(self._select("1 FROM tries WHERE status != 'error' LIMIT 1"))

    def subjects_with_replies(self) -> set[str]:
        return {row["subject"] for row in self._select("DISTINCT subject FROM tries WHERE status != 'error'")}

    def subjects_with_collected_replies(self) -> set[str]:
        rows = self._select("DISTINCT subject FROM tries WHERE status != 'error' AND NOT imported")
        return {row["subject"] for row in rows}

    def retractions(self) -> list[Retraction]:
        return [
            Retraction(slot, reply, row["reason"], row["date"], row["last_code"])
            for row in self.rows("retractions")
            for slot, reply, _ in self._tries_where("id = ?", row["reply"])
        ]

    def retraction_counts(self) -> Counter[Slot]:
        """How many replies have been retracted from each slot."""
        return Counter(retraction.slot for retraction in self.retractions())

    def add_retraction(self, reply: int, reason: str) -> None:
        """`reply` is the id of a try."""
        [[last_code]] = self._select("coalesce(max(id), 0) FROM codes")
        self.append("retractions", {"reply": reply, "reason": reason, "date": now(), "last_code": last_code})

    def rounds(self) -> list[Round]:
        return [
            Round(
                id=row["id"], codebook=json.loads(row["codebook"]), locked=row["locked"], adjudicator=row["adjudicator"]
            )
            for row in self._select("* FROM rounds ORDER BY id")
        ]

    def begin_round(self, codebook: Json) -> Round:
        id = self.append("rounds", {"codebook": json_text(codebook), "started": now()})
        return Round(id=id, codebook=codebook, locked=None, adjudicator=None)

    def set_mask(self, round: Round, names: list[str]) -> Round:
        """The names to mask are the one part of a round's codebook that may change."""
        codebook = {part: value for part, value in round.codebook.items() if part != "mask"}
        codebook |= {"mask": names} if names else {}
        self._write("UPDATE rounds SET codebook = ? WHERE id = ?", json_text(codebook), round.id)
        return next(stored for stored in self.rounds() if stored.id == round.id)

    def lock_round(self, round: int, adjudicator: str | None) -> None:
        change = "UPDATE rounds SET locked = coalesce(locked, ?), adjudicator = coalesce(?, adjudicator) WHERE id = ?"
        self._write(change, now(), adjudicator, round)

    def codes(self) -> list[Code]:
        """Leaves out the codes of retracted replies, which say nothing of the replies that took their places."""
        withdrawn_up_to = {retraction.slot: retraction.last_code for retraction in self.retractions()}
        return [
            Code(
                round=row["round"],
                coder=row["coder"],
                role=row["role"],
                slot=Slot(row["subject"], row["item"], row["attempt"]),
                codes=json.loads(row["codes"]),
                note=row["note"],
                file=row["file"],
                saved=row["saved"],
                imported=row["date"],
                legacy=bool(row["legacy"]),
            )
            for row in self.rows("codes")
            if row["id"] > withdrawn_up_to.get(Slot(row["subject"], row["item"], row["attempt"]), 0)
        ]

    def add_code(self, code: Code) -> None:
        row = code._asdict() | code.slot._asdict() | {"codes": json_text(code.codes), "date": code.imported or now()}
        del row["slot"], row["imported"]
        self.append("codes", row)
