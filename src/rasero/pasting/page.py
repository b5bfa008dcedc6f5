"""What a volunteer is sent: prompts under blind ids. It holds no key and no tag."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypedDict

from rasero.core.words import Language, Voice
from rasero.document.html import rendered_page
from rasero.study.config import Asking

_MARK = b'<meta name="generator" content="rasero paste">'


class Place(TypedDict):
    """One reply that is still missing."""

    id: str
    """The item's blind id."""
    attempt: int
    retracted: int
    """How many replies were withdrawn from this place. The browser must not offer one of them again."""


class Assignment(TypedDict):
    subject: str
    seal: str
    storage: str
    """Tells this subject's work in a browser from another's."""
    language: Language
    preamble: str
    """Goes before each prompt, in the same message."""
    prompts: dict[str, str]
    """By blind id."""
    places: Sequence[Place]


def paste_page(assignment: Assignment) -> Iterator[str]:
    assets = ("paste.css", "autosave.js", "workpage.js", "words.js", "work.js", "paste.js")
    return rendered_page("rasero.pasting", "paste", *assets, data=assignment, language=assignment["language"])


def is_paste_page(path: Path) -> bool:
    with path.open("rb") as file:
        return _MARK in file.read(1000)


def preamble_of(asking: Asking, t: Voice) -> str:
    """Writes a system prompt and examples as the start of a message, since a chat window takes nothing else."""
    parts = [asking.system] if asking.system else []
    for example in asking.examples:
        parts.append(f"{t('Example question', 'Pregunta de ejemplo')}:\n{example.user}")
        parts.append(f"{t('Example reply', 'Respuesta de ejemplo')}:\n{example.assistant}")
    if asking.examples:
        parts.append(t("Now reply to this:", "Ahora responde a esto:"))
    return "".join(f"{part}\n\n" for part in parts)
