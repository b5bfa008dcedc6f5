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


def band(tolerance: str, truth: Fraction) -> Band:
    """`exact`, `abs:W` or `rel:W`, around the truth or around the centre in `abs:W@C`."""
    if tolerance == "exact":
        return Band(truth, _NO_WIDTH)
    if match := re.fullmatch(r"(abs|rel):([^@]+)(?:@(.+))?", tolerance):
        width, centre = canonical(match[2]), canonical(match[3]) if match[3] else truth
        if width is not None and width >= 0 and centre is not None:
            return Band(centre, width * abs(centre) if match[1] == "rel" else width)
    raise BadInput(f"cannot read the tolerance {clip(tolerance)!r}. Write exact, abs:0.01, rel:0.05 or abs:0.12@1.71.")
