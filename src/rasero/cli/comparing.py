"""The arguments of `compare`."""

from collections.abc import Sequence
from pathlib import Path

from rasero.cli.output import tell
from rasero.commands.compare import side_holding
from rasero.core.errors import BadInput, clip

_USUAL_PAGE = Path("comparison.html")


def pairs_in(arguments: Sequence[str]) -> dict[str, str]:
    """Reads each `old=new`. A name may hold `=` itself, as in `t=0=t=1`, if both names hold as many."""
    pairs: dict[str, str] = {}
    for argument in arguments:
        parts = argument.split("=")
        half = len(parts) // 2
        old, new = "=".join(parts[:half]), "=".join(parts[half:])
        if len(parts) % 2 or not (old and new):
            raise BadInput(f"--pair takes two subjects as old=new, not {clip(argument)!r}. Repeat it for each pair.")
        if pairs.setdefault(old, new) != new:
            raise BadInput(f"--pair names {clip(old)!r} twice. Compare it with one subject at a time.")
    return pairs


def usual_page(*sides: Path) -> Path | None:
    if side_holding(_USUAL_PAGE, *sides):
        tell("No page is written, since the current folder is in one of the sides. Name a file elsewhere with --out.")
        return None
    return _USUAL_PAGE
