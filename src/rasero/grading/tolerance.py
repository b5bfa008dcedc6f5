"""How far from the truth a value may be."""

import re
from fractions import Fraction
from typing import NamedTuple

from rasero.core.errors import BadInput, clip
from rasero.grading.numerals import canonical

_NO_WIDTH = Fraction(0)


class Band(NamedTuple):
    centre: Fraction
    width: Fraction

    def holds(self, value: Fraction) -> bool:
        return abs(value - self.centre) <= self.width if self.width else value == self.centre


class Parts(NamedTuple):
    relative: bool
    width: Fraction
    centre: Fraction | None


def parts_of(tolerance: str) -> Parts | None:
    """Reads `abs:W` or `rel:W`, each perhaps with `@C`. None for anything else."""
    if not (match := re.fullmatch(r"(abs|rel):([^@]+)(?:@(.+))?", tolerance)):
        return None
    width, centre = canonical(match[2]), canonical(match[3]) if match[3] else None
    if width is None or width < 0 or (match[3] and centre is None):
        return None
    return Parts(match[1] == "rel", width, centre)


def band(tolerance: str, truth: Fraction) -> Band:
    """`exact`, `abs:W` or `rel:W`, around the truth or around the centre in `abs:W@C`."""
    if tolerance == "exact":
        return Band(truth, _NO_WIDTH)
    if not (parts := parts_of(tolerance)):
        raise BadInput(
            f"cannot read the tolerance {clip(tolerance)!r}. Write exact, abs:0.01, rel:0.05 or abs:0.12@1.71."
        )
    centre = truth if parts.centre is None else parts.centre
    return Band(centre, parts.width * abs(centre) if parts.relative else parts.width)
