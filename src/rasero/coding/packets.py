"""A coder's packet, as one offline page or as a sheet. It holds masked text and random ids, and no key."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rasero.coding.blinding import Task
from rasero.coding.codebook import Codebook
from rasero.coding.workbook import furnish
from rasero.core.records import Json
from rasero.core.words import Language
from rasero.document.html import rendered_page

if TYPE_CHECKING:
    from xlsxwriter import Workbook


@dataclass(frozen=True)
class Packet:
    coder: str
    task: Task
    study: str
    """A token that tells this study's files from another's."""
    language: Language
    codebook: Codebook
    replies: list[Json]
    """Each has `id`, `text`, `context`, the coder's earlier `codes`, and for adjudication `disputed`."""

    def page(self) -> Iterator[str]:
        data = {
            **{name: getattr(self, name) for name in ("coder", "task", "study", "language", "replies")},
            "instructions": self.codebook.instructions and self.codebook.instructions.model_dump(),
            "fields": [field.model_dump() for field in self.codebook.coded],
        }
        return rendered_page("rasero.coding", "coder", data=data, language=self.language)

    def sheet(self) -> list[Json]:
        def cell(value: str | list[str] | None) -> str | None:
            return "+".join(value) or "none" if isinstance(value, list) else value

        def dispute(given: Json) -> str:
            return "\n".join(f"{name}: {' / '.join(map(str, map(cell, values)))}" for name, values in given.items())

        return [
            {
                "id": reply["id"],
                "coder": self.coder,
                **({"context": reply["context"]} if reply["context"] else {}),
                "text": reply["text"],
                **({"disputed": dispute(reply["disputed"])} if "disputed" in reply else {}),
                **{field.name: cell(reply["codes"].get(field.name)) for field in self.codebook.coded},
                "note": reply["note"],
            }
            for reply in self.replies
        ]

    def furnish(self, book: "Workbook") -> None:
        furnish(book, list(self.sheet()[0]), len(self.replies), self.codebook, self.language)
