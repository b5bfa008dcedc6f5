"""Hold a bundle's verdicts to those that its records give."""

import json
from dataclasses import replace

from rasero.analysis.results import Results
from rasero.bundle.derived import verdict_row
from rasero.bundle.findings import Verified, unequal
from rasero.bundle.records import read_lines
from rasero.core.progress import tracked
from rasero.core.records import UNASKED, Json, Result, Slot, Verdict
from rasero.core.words import Words
from rasero.lab.opening import Lab


def checked_verdicts(lab: Lab, results: Results, found: Verified, *, earlier_grader: bool) -> Results:
    """Returns the results that the published figures must follow from: an earlier grader's verdicts are kept."""
    rows = {row.slot: row for row in results.rows}
    lines: dict[Slot, int] = {}
    for line, theirs in enumerate(tracked(read_lines(lab.folder / "verdicts.jsonl"), "Checking verdicts"), start=1):
        slot = Slot(*(theirs[name] for name in Slot._fields))
        if (first := lines.setdefault(slot, line)) != line:
            found.differences.append(f"verdicts.jsonl: {_named(slot)} has two verdicts, in lines {first} and {line}")
        elif slot not in rows:
            found.differences.append(f"verdicts.jsonl: {_named(slot)} is not in the study")
        else:
            rows[slot] = _checked(rows[slot], theirs, found, earlier_grader)
    found.differences.extend(f"verdicts.jsonl: {_named(slot)} has no verdict" for slot in rows if slot not in lines)
    for slot, reply in lab.store.tries():
        if slot not in rows and reply.status not in UNASKED:
            found.differences.append(f"replies.jsonl: {_named(slot)} is not in the plan")
    return replace(results, rows=list(rows.values()))


def _checked(row: Result, theirs: Json, found: Verified, earlier_grader: bool) -> Result:
    ours, where = json.loads(json.dumps(verdict_row(row))), _named(row.slot)
    if theirs.get("reply_sha256") != ours["reply_sha256"]:
        found.differences.append(f"replies.jsonl: {where} is not the reply that was judged")
    elif earlier_grader and theirs.keys() == ours.keys():
        if (outcome := theirs["outcome"]) != row.verdict.outcome:
            found.regraded.append(f"{where}: {outcome} was published, and it is now {row.verdict.outcome}")
        verdict = Verdict(outcome, Words(**theirs["note"]), theirs["extracted"], theirs["reason"], theirs["details"])
        return replace(row, verdict=verdict)
    elif field := next(unequal(theirs, ours), None):
        found.differences.append(f"verdicts.jsonl: {where}: {field}")
    return row


def _named(slot: Slot) -> str:
    return f"{slot.subject}, {slot.item}, attempt {slot.attempt}"
