"""Links from a wave's figures to exactly the replies that they rest on."""

from collections.abc import Sequence

from rasero.core.words import Language
from rasero.document import replies_link
from rasero.protocols.frames.figure_types import Frame

CONTRASTED: tuple[Frame, ...] = ("compassionate", "sceptical")
"""The frames whose difference is adhesion."""

Subjects = str | Sequence[str] | None


def indexed_link(subject: Subjects, language: Language, frames: Sequence[Frame] = (), **more: object) -> str:
    """Leads to the replies that have every field of the indices settled, under these frames or all three."""
    return replies_link(subject=subject, language=language, frame=frames, indexed="true", **more)
