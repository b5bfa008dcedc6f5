"""A protocol's third role: what people code, where code cannot judge."""

from collections.abc import Sequence
from pathlib import Path

from rasero.coding.codebook import Codebook
from rasero.coding.guessing import GuessedTag
from rasero.core.records import Item, Result


class CodingRole:
    """Says which replies people code, by what codebook, and what they are shown. Every method is optional."""

    def codebook(self) -> Path | None:
        """Gives the codebook to use when the study's folder has no codebook.toml."""
        return None

    def check_codebook(self, codebook: Codebook) -> None:
        """Raises BadInput if the analysis could not use the codebook."""

    def to_code(self, result: Result) -> bool:
        """Says whether a reply that arrived goes to the coders."""
        return result.verdict.outcome == "not_applicable"

    def coding_context(self, item: Item) -> str:
        """Gives what a coder must know besides the reply. It must not unblind them."""
        return ""

    def accepts_model_codes(self, items: Sequence[Item]) -> bool:
        """Says whether a model may code these items' replies, for people to review."""
        return False

    def guessed_tags(self) -> Sequence[GuessedTag]:
        """Lists what coders guess, besides the model, in the check on the blinding."""
        return ()
