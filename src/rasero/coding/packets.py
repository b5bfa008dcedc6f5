"""A coder's packet, as one offline page or as a sheet. It holds masked text and random ids, and no key."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NotRequired, TypedDict

from rasero.coding.blinding import Task
from rasero.coding.briefing import briefing
from rasero.coding.codebook import Codebook
from rasero.coding.workbook import furnish
from rasero.core.progress import tracked
from rasero.core.records import Codes, CodeValue
from rasero.core.words import Language, Words
from rasero.document.html import rendered_page

if TYPE_CHECKING:
    from xlsxwriter import Workbook

_SCRIPTS = ("autosave.js", "workpage.js", "markdown.js", "words.js", "work.js", "slips.js", "drawing.js", "coder.js")


class BlindReply(TypedDict):
    """One reply as a coder gets it."""

    id: str
    """A random id, which differs for each coder and task."""
    text: str
    """The reply, with the names of models and makers masked."""
    context: str
    """What the model was asked, as far as the coder may know it."""
    codes: Codes
    """What this coder has already said of it."""
    note: str | None
    """The note that this coder left with those codes."""
    edited: NotRequired[str]
    """When those codes were saved. The page sends them back with this date, unless the coder changes them."""
    disputed: NotRequired[dict[str, list[CodeValue]]]
    """For adjudication: what the coders gave to each field in dispute."""
    agreed: NotRequired[Codes]
    """For adjudication: the agreed codes on which a disputed field depends."""


@dataclass(frozen=True)
class Packet:
    coder: str
    task: Task
    study: str
    """A token that tells this study's files from another's."""
    language: Language
    codebook: Codebook
    ids: Sequence[str]
    """In the order that the coder sees."""
    reply: Callable[[str], BlindReply]
    """Makes the reply that has an id, so that only one text is in memory at a time."""

    def page(self) -> Iterator[str]:
        data = {
            "coder": self.coder,
            "task": self.task,
            "study": self.study,
            "language": self.language,
            "briefing": [line.as_json() for line in self._briefing(self.reply(self.ids[0]))],
            "instructions": self.codebook.instructions and self.codebook.instructions.model_dump(),
            "fields": [field.model_dump() for field in self.codebook.coded],
        }
        return rendered_page(
            "rasero.coding", "coder", "coder.css", *_SCRIPTS, data=data, replies=self._replies(), language=self.language
        )

    def sheet(self) -> Iterator[dict[str, str | None]]:
        return map(self._sheet_row, self._replies())

    def furnish(self, book: "Workbook") -> None:
        first = self.reply(self.ids[0])
        furnish(book, list(self._sheet_row(first)), len(self.ids), self.codebook, self._briefing(first), self.language)

    def _briefing(self, sample: BlindReply) -> list[Words]:
        return briefing(self.task, self.codebook, shows_question=bool(sample["context"]))

    def _replies(self) -> Iterator[BlindReply]:
        return map(self.reply, tracked(self.ids, f"Masking for {self.coder}"))

    def _sheet_row(self, reply: BlindReply) -> dict[str, str | None]:
        def cell(value: CodeValue | None) -> str | None:
            return ("+".join(value) or "none") if isinstance(value, list) else value

        def dispute(given: dict[str, list[CodeValue]]) -> str:
            return "\n".join(f"{name}: {' / '.join(map(str, map(cell, values)))}" for name, values in given.items())

        return {
            "id": reply["id"],
            "coder": self.coder,
            **({"context": reply["context"]} if reply["context"] else {}),
            "text": reply["text"],
            **({"disputed": dispute(reply["disputed"])} if "disputed" in reply else {}),
            **{field.name: cell(reply["codes"].get(field.name)) for field in self.codebook.coded},
            "note": reply["note"],
        }
