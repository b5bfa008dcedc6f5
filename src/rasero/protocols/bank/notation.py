"""Numbers as a bank's file writes them. `1.266` has two readings, and the rest of the file settles which."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from rasero.core.errors import BadInput, clip
from rasero.grading.numerals import canonical, readings

NUMBER = r"(?:\d++|[.,](?=\d))(?:[.,]?+\d++|[ ]\d{3}(?!\d))*+(?:[eE][-+]?\d++|/\d++)?"
UNIT = (
    r"(?:k?m|cm|mm|ha|k?g|s|h|min|k?wh|usd|eur|[$€°]|minutos|minutes|horas|hours|metros|celdas|cells|hab|habitantes)"
    r"(?:\^?[23²³])?"
)


@dataclass(frozen=True)
class Notation:
    comma: str | None
    point: str | None
    """For each decimal mark, what in the file shows it, if anything does."""

    @classmethod
    def shown_by(cls, texts: Iterable[str], semicolons: bool) -> "Notation":
        shown: dict[str | None, str] = {}
        for numeral in (numeral for text in texts for numeral in re.findall(NUMBER, text)):
            shown.setdefault(_decimal_mark(numeral), numeral)
        comma = shown.get(",") or ("semicolons" if semicolons and "." not in shown else None)
        return cls(comma, shown.get("."))

    def __bool__(self) -> bool:
        return bool(self.comma or self.point)

    def value(self, text: str) -> Fraction | None:
        """None if the text is not one number."""
        if not (match := re.fullmatch(rf"([-+]?) ?({NUMBER})", text.replace("−", "-"))):
            return None
        values = readings(match[2]) or [number for number in [canonical(match[2])] if number is not None]
        if len(values) > 1:
            if self.comma and self.point:
                raise BadInput(
                    f"{clip(text)} is ambiguous, since the file has both {clip(self.comma)} and {clip(self.point)}. "
                    "Use one decimal mark throughout."
                )
            values = values[:1] if ("," in text) == bool(self.comma) else values[1:]
        return (-values[0] if match[1] == "-" else values[0]) if values else None


def _decimal_mark(numeral: str) -> str | None:
    marks = re.findall("[.,]", numeral)
    if not marks or len(readings(numeral)) != 1:
        return None
    if marks.count(marks[-1]) > 1:  # only a group separator repeats
        return "," if marks[-1] == "." else "."
    return str(marks[-1])
