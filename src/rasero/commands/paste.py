"""`paste`: a page on which a volunteer copies prompts to a chat, and pastes its replies."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rasero.coding.blinding import token
from rasero.core.errors import BadInput
from rasero.core.records import ANCHOR, MISSING, UNASKED, Slot
from rasero.core.words import Language, Voice, checked_language
from rasero.files.atomic import write_text
from rasero.files.settings import validated
from rasero.lab.intake import seal_for_replies
from rasero.lab.opening import Lab, Location, opened
from rasero.lab.subject_names import Confirm, SubjectNames
from rasero.pasting.blinding import paste_id
from rasero.pasting.page import Assignment, Place, is_paste_page, paste_page, preamble_of
from rasero.study.config import Subject
from rasero.study.lock import exclusive


class PastePage(NamedTuple):
    """The page that `paste` wrote."""

    path: Path | None
    """None if the subject lacks no reply, so that there is no page."""
    replies: int
    """How many replies it asks for."""
    warnings: list[str]


def paste(
    folder: Location,
    *,
    subject: str,
    out: Location | None = None,
    lang: Language | None = None,
    confirm: Confirm | None = None,
) -> PastePage:
    """Writes an offline page that asks for the replies that a subject still lacks. `import_replies` takes its file.

    `out` is an .html file or a folder: by default, the study's. `confirm` is as in `import_replies`.
    """
    with opened(folder) as lab, exclusive(lab.folder):
        seal_for_replies(lab, "no page was written")  # or `import` would refuse the volunteer's work
        names = SubjectNames(lab)
        asked = _subject_named(lab, names.on_record(subject))
        doubts = [f"Warning: {doubt} If that was a slip, make the page again." for doubt in names.questioned(confirm)]
        missing = _missing(lab, asked.name)
        slots = [slot for slot in missing if slot.attempt != ANCHOR]
        if not slots:
            return PastePage(None, 0, doubts)
        path = _path_for(asked.name, Path(out or lab.folder))
        write_text(path, paste_page(_assignment(lab, asked, slots, checked_language(lang or lab.study.language))))
        return PastePage(path, len(slots), [*doubts, *_caveats(lab, asked, anchors=len(missing) - len(slots))])


def _subject_named(lab: Lab, name: str) -> Subject:
    """One that study.toml lacks has the settings of the condition that its name ends in, if any."""
    if name in lab.protocol.excluded():
        raise BadInput(f"study.toml excludes {name}, so its replies would not count. Take it off that list first.")
    if declared := next((subject for subject in lab.study.subjects if subject.name == name), None):
        return declared
    seat = lab.study.seat_of(name)
    settings = next((one.changes() for one in lab.study.conditions if seat and one.name == seat.condition), {})
    return validated(Subject, settings | {"name": name, "imported": True}, "subject")


def _missing(lab: Lab, subject: str) -> list[Slot]:
    """Whole rounds of attempts go first, so that a volunteer who stops early has seen every item."""
    replies = lab.store.replies()
    attempts = lab.attempts(lab.store.items(), replies)
    planned = (Slot(subject, item, attempt) for item in attempts for attempt in attempts[item])
    missing = (slot for slot in planned if replies.get(slot, MISSING).status in UNASKED)
    return sorted(missing, key=lambda slot: slot.attempt)


def _path_for(subject: str, out: Path) -> Path:
    stem = re.sub(r"[^\w.-]+", "-", subject)[:60]
    path = out if out.suffix.lower() in (".html", ".htm") else out / f"paste-{stem}.html"
    if path.is_file() and not is_paste_page(path):
        raise BadInput(f"{path} already exists, and is not a pasting page. Move it, or choose another --out.")
    return path


def _assignment(lab: Lab, subject: Subject, slots: list[Slot], language: Language) -> Assignment:
    facts, wanted = lab.facts(), {slot.item for slot in slots}
    retracted = lab.store.retraction_counts()
    return Assignment(
        subject=subject.name,
        seal=facts["seal"],
        storage=token(facts["salt"], "pasted by", subject.name),
        language=language,
        preamble=preamble_of(subject, Voice(lab.study.language)),
        prompts={paste_id(facts, item.id): item.prompt for item in lab.store.items() if item.id in wanted},
        places=[Place(id=paste_id(facts, s.item), attempt=s.attempt, retracted=retracted[s]) for s in slots],
    )


def _caveats(lab: Lab, subject: Subject, anchors: int) -> Iterator[str]:
    if not subject.imported:
        yield f"Rasero also calls {subject.name}, so its figures will mix pasted and collected replies."
    if any(subject.preamble):
        yield "A chat has no place for a system prompt or examples, so the page puts them at the start of each message."
    if subject.tools:
        yield f"{subject.name} is meant to have Rasero's Python tool, which a chat cannot be given."
    if anchors:
        yield (
            f"The study is planned for an API. Its {anchors} anchors need temperature 0, so the page leaves them out. "
            "The other replies will count as if an API had given them: for chats, consider a study of their own."
        )
    if not lab.store.has_replies():
        yield "Do not change the study's items while the page is out: `import` would refuse its file."
