"""`import --item`, for one reply that was copied from a chat."""

import sys
from pathlib import Path
from typing import NamedTuple

from rasero.core.errors import BadInput, some
from rasero.core.records import ANCHOR, CustomOutcome, Outcome, Reply, Slot
from rasero.files.jsonl import storable
from rasero.files.text import read_text, source_name
from rasero.lab.given_replies import same_text
from rasero.lab.intake import Intake, differing, final_among, taking_in
from rasero.lab.item_ids import item_by_prefix
from rasero.lab.opening import Location, opened
from rasero.lab.subject_names import Confirm
from rasero.study.lock import exclusive

_TABLES = (".csv", ".tsv", ".jsonl", ".ndjson", ".xlsx", ".ods", ".parquet")
_NOT_PLAIN_TEXT = {"{\\rtf": "rich text", "%PDF-": "a PDF"}


class ImportedReply(NamedTuple):
    """Where one reply is stored, and its verdict."""

    subject: str
    item: str
    attempt: int
    added: bool
    """False if it was already stored."""
    verdict: Outcome | CustomOutcome
    note: str
    """The verdict's working, in the study's language."""


def import_reply(
    folder: Location,
    response: str,
    *,
    subject: str,
    item: str,
    attempt: int | None = None,
    product: str | None = None,
    confirm: Confirm | None = None,
) -> ImportedReply:
    """Stores the text of one reply, and judges it. It can restore a reply that was retracted.

    `item` may be the start of an id. With no `attempt`, the reply takes the first that has none. `product` is the
    chat's name and version. `confirm` is as in `import_replies`.
    """
    if not response.strip():
        raise BadInput("the reply is empty. Check that it was pasted, and that the file was saved.")
    reply = Reply("ok", storable(response), version=(product or "").strip() or None, imported=True)
    with opened(folder) as lab, exclusive(lab.folder), taking_in(lab, confirm) as intake:
        name, id = intake.names.on_record(subject), item_by_prefix(item, intake.items)
        slot = Slot(name, id, _attempt_for(intake, name, id, response) if attempt is None else attempt)
        asked = intake.planned_item(slot)
        if same_text(response, asked.prompt):
            raise BadInput(f"that text is the prompt of {id}, not a reply. Copy the chat's reply, and try again.")
        stored = final_among(intake.tries_at(slot))
        if stored is None:
            _warn_of_copies(intake, slot, response)
            intake.add(slot, reply)
        elif differing(reply, stored, ("response", "version")):
            raise intake.place_taken(slot, reply, stored, "give it another attempt or subject")
        verdict = lab.protocol.judge(asked, stored or reply)
        return ImportedReply(*slot, stored is None, verdict.outcome, verdict.note.say(lab.study.language))


def response_in_file(path: Path) -> str:
    """Reads a file that holds one reply and nothing else."""
    if path.suffix.lower() in _TABLES:
        raise BadInput(f"{path} is a table. Import it without --subject and --item, or save one reply as a .txt file.")
    text = read_text(path)
    for start, kind in _NOT_PLAIN_TEXT.items():
        if text.startswith(start):
            raise BadInput(f"{source_name(path)}: this is {kind}. Save the reply as plain text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _attempt_for(intake: Intake, subject: str, item: str, response: str) -> int:
    """Picks the attempt that already has this text, so that a command run twice stores it once, or the first free."""
    planned = [attempt for attempt in intake.attempts[item] if attempt != ANCHOR]
    stored = {attempt: final_among(intake.tries_at(Slot(subject, item, attempt))) for attempt in planned}
    same = [attempt for attempt, reply in stored.items() if reply and same_text(response, reply.response)]
    free = [attempt for attempt, reply in stored.items() if not reply]
    if same or free or len(planned) == 1:
        return (same or free or planned)[0]
    raise BadInput(
        f"{subject} already has a reply in all {len(planned)} attempts at {item}. A reply is never replaced: raise "
        "attempts in study.toml, or withdraw an imported one with `rasero retract`."
    )


def _warn_of_copies(intake: Intake, slot: Slot, response: str) -> None:
    """The usual slip is to import the last reply's file again, under the next item."""
    copies = [
        other.item
        for other, reply in intake.lab.store.tries()
        if other.subject == slot.subject and other.item != slot.item and same_text(response, reply.response)
    ]
    if copies:
        print(
            f"Warning: {slot.subject} has the very same reply to {some(dict.fromkeys(copies), 3)}. If that is a slip, "
            "withdraw it with `rasero retract`.",
            file=sys.stderr,
        )
