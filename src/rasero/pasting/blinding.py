"""The ids that a pasting page uses for items. The real ones may name a frame, a level or an answer."""

from collections.abc import Iterable

from rasero.coding.blinding import token
from rasero.core.errors import BadInput, clip
from rasero.core.facts import StudyFacts
from rasero.files.rows import Row


def paste_id(facts: StudyFacts, item: str) -> str:
    return token(facts["salt"], "paste", item)


def is_pasted(row: Row) -> bool:
    """Tells whether a pasting page saved the row."""
    return "paste_id" in row.cells and "item" not in row.cells


class PastedItems:
    """Finds the item that a saved row answers."""

    def __init__(self, facts: StudyFacts, ids: Iterable[str]) -> None:
        self._ids = {paste_id(facts, id): id for id in ids}
        self._seals = {facts["seal"]}
        self._replaced: set[str] = set()
        for earlier in reversed(facts.get("earlier_seals", [])):
            still_holds = earlier["fate"] == "extended" and not self._replaced
            (self._seals if still_holds else self._replaced).add(earlier["seal"])

    def id_in(self, row: Row) -> str:
        seal, given = row.text("seal"), row.text("paste_id")
        if seal in self._replaced:
            raise BadInput(
                "its page was made for an earlier seal, and the study's items have changed since. Make a new page "
                "with `rasero paste`. The file shows each reply's prompt: if one is still asked, import that reply "
                "with --item."
            )
        if seal not in self._seals:
            raise BadInput(f"its page was made for another study, whose seal is {clip(seal)}. Check the folder.")
        if given not in self._ids:
            raise BadInput(f"paste_id {clip(given)!r} is no item's. Import the file as the page saved it.")
        return self._ids[given]
