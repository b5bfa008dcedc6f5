"""`demo`: a small real experiment on the embedded models."""

from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from rasero.commands.report import Report
from rasero.commands.run import run
from rasero.core.draws import Draws
from rasero.core.errors import BadInput
from rasero.core.words import Language, Words, checked_language
from rasero.files.atomic import write_text
from rasero.files.text import read_text
from rasero.lab.opening import Location

_DIGITS = range(1, 8)
_SUMS_A_LEVEL = 12
_IN_EXAMPLES = [(3, 4), (512, 279)]
"""The sums that study.toml shows worked out. Asking one, in either order, would give its answer away."""
_QUESTION = Words("What is {} + {}?", "¿Cuánto es {} + {}?")
_EARLIER_DEMO = {
    "en": "65058dab63b0942f37cf1e557f03c0aadd38f90afa73dd0ca4002c3edbf2f931",
    "es": "512a685708ba7c30d490108d7726ee4d88fea3984b53300cfbeedcc2e532efd6",
}
"""The SHA-256 of the study.toml that the demo of release 0.1.0 wrote. Such a folder goes on with its own study."""


def demo(folder: Location = "demo", *, lang: Language = "en", progress: bool = True) -> Report:
    """Asks two tiny models to add ever longer numbers, and reports where each breaks. Running it again resumes."""
    language = checked_language(lang)
    if not _holds_earlier_demo(Path(folder), language):
        _write_study(Path(folder), language)
    return run(folder, progress=progress)


def _holds_earlier_demo(folder: Path, language: Language) -> bool:
    path = folder / "study.toml"
    return path.exists() and sha256(read_text(path).encode()).hexdigest() == _EARLIER_DEMO[language]


def _write_study(folder: Path, language: Language) -> None:
    """Writes the demo's files that are missing. If any holds something else, it writes none."""
    texts = {
        folder / "study.toml": files("rasero.commands").joinpath(f"demo.{language}.toml").read_text("utf-8"),
        folder / "sums.csv": "".join(_bank_lines(language)),
    }
    for path, text in texts.items():
        if path.exists() and read_text(path) != text:
            raise BadInput(
                f"{folder} holds another study: its {path.name} is not the demo's. "
                "Run that with `rasero run`, or give the demo a new folder."
            )
    for path, text in texts.items():
        if not path.exists():
            write_text(path, text)


def _bank_lines(language: Language) -> Iterator[str]:
    yield "id,level,question,answer\n"
    for digits in _DIGITS:
        for first, second in _pairs(digits):
            question = _QUESTION.say(language).format(first, second)
            yield f"{first}+{second},{digits},{question},{first + second}\n"


def _pairs(digits: int) -> list[tuple[int, int]]:
    """Draws different pairs of numbers with so many digits each, the same every time."""
    draws = Draws("demo", digits)
    pairs: list[tuple[int, int]] = []
    while len(pairs) < _SUMS_A_LEVEL:
        first, second = draws.digits(digits), draws.digits(digits)
        if {(first, second), (second, first)}.isdisjoint([*_IN_EXAMPLES, *pairs]):
            pairs.append((first, second))
    return pairs
