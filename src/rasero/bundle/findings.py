"""What `verify` finds, and how it words a difference between two values."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from rasero.core.errors import RaseroError, clip

DAMAGE = (RaseroError, OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
"""What reading a bundle of any content may raise."""


class Verified(NamedTuple):
    differences: list[str]
    """Empty if the bundle holds."""
    regraded: list[str]
    """Verdicts that a later grader corrected."""
    notes: list[str]


def unequal(theirs: Any, ours: Any, path: str = "", added_ok: bool = False) -> Iterator[str]:
    """Names each published value that is not the rebuilt one. Floats may differ in their last digits.

    `added_ok` passes over the fields that only `ours` has, as when a later release adds figures.
    """
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for name in theirs if added_ok else theirs | ours:
            yield from unequal(theirs.get(name, "absent"), ours.get(name, "absent"), f"{path}.{name}", added_ok)
    elif isinstance(theirs, list) and isinstance(ours, list) and len(theirs) == len(ours):
        for number, pair in enumerate(zip(theirs, ours, strict=True)):
            yield from unequal(*pair, f"{path}.{number}", added_ok)
    elif theirs != ours and not (type(theirs) is type(ours) is float and math.isclose(theirs, ours, abs_tol=1e-12)):
        yield f"{path.lstrip('.')} is {clip(str(theirs), 60)}, and rebuilds as {clip(str(ours), 60)}"


def cause_of(error: Exception) -> str:
    return f"{error} is missing" if isinstance(error, KeyError) else clip(str(error), 300) or type(error).__name__
