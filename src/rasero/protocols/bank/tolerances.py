"""Tolerances as people write them. What cannot be read is an error, never a guess.

tolerance = (stored | exact | margin) [centre] [remark]
stored    = ("abs" | "rel") ":" number
margin    = [value] sign number [percent | points | unit] [relative | absolute]
centre    = around value [unit] | "(" value [unit] ")"
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rasero.core.errors import BadInput, clip
from rasero.core.words import folded
from rasero.grading.numerals import written
from rasero.grading.patterns import lazy
from rasero.protocols.bank import tolerance_words as words
from rasero.protocols.bank.notation import NUMBER, UNIT, Notation

_MAX_UNIT_WORDS = 5
_EXAMPLES = "Write exact, ±0.01, ±1% or ±0.05 around 0.246"
_SUPERSCRIPTS = lazy("(?<=[0-9])[⁻⁰¹²³⁴-⁹]+")
_POWER_OF_TEN = lazy(r"(?:(?<=\d) ?[×x·*] ?|(?<![\d.,])(?P<alone>))10\^[({]?(?P<power>[-−]?\d++)[)}]?")
_OR = r"\b(?:o|u|or)\b"
_BELOW = "(?:less|below|under|down|menos|por debajo|abajo)"
_NOT_A_REMARK = {
    "it gives a second rule": rf"{words.SIGN}|^\W*+{_OR}(?! {_BELOW})|^[^(;,:]*{_OR} \W?\d|{_OR} {NUMBER} ?%",
    "its number goes on": rf"^ ?[\d%‰/⁄*×^+]|^(?:[-−–]| ?(?:a|to|y|and) ){NUMBER}\W*$|^ ?[,;] ?{NUMBER}\.?$",
    "its centre is not where one goes": r"\b(?:torno al?|around) \W?\d",
}


class _Unreadable(Exception):
    """Holds the cause, if one can be named."""


@dataclass
class _Parts:
    width: str = "0"
    scale: Literal["plain", "percent", "points"] = "plain"
    unit: str = ""
    manner: Literal["abs", "rel"] | None = None
    centre: str | None = None
    centre_unit: str = ""


def read_tolerance(text: str, truth: Fraction | None, notation: Notation, unit: str | None = None) -> str:
    """Gives `exact`, `abs:W` or `rel:W`, with `@centre` if the text names one that is not the truth.

    `unit` is the answer's: `percent`, `share`, or a measure such as `km`.
    """
    try:
        parts = _Parser(_plain(text)).tolerance()
        _check_units(parts.unit, parts.centre_unit, folded(unit or ""))
        width = _number(parts.width, notation) * _factor(parts, truth, unit)
        centre = None if parts.centre is None else _number(parts.centre, notation)
    except _Unreadable as cause:
        because = f": {cause}" if cause.args else ""
        raise BadInput(f"cannot read the tolerance {clip(text)!r}{because}. {_EXAMPLES}.") from None
    if centre is not None and parts.centre_unit == "%" and unit == "share":
        centre /= 100
    if not width:
        if truth is not None and centre not in (None, truth):
            raise BadInput(f"the tolerance {clip(text)!r} names another value than the answer. Make them agree.")
        return "exact"
    around = "" if centre is None or centre == truth else f"@{written(centre)}"
    return f"{parts.manner or 'abs'}:{written(width)}{around}"


class _Parser:
    """Takes the parts from left to right, a method for each."""

    def __init__(self, text: str) -> None:
        self.rest = text
        self.parts = _Parts()

    def tolerance(self) -> _Parts:
        if stored := self._take(rf"{words.STORED}(?: ?@ ?(?P<centre>[-+−]?{NUMBER}))?"):
            self.parts.width, self.parts.centre = stored["number"], stored["centre"]
            self._set_manner("rel" if stored["kind"] == "rel" else "abs")
        elif self._take(words.EXACT):
            self._centre()
        else:
            self._margin()
            if self.parts.centre is None:
                self._centre()
        self._manner()
        self._remark()
        return self.parts

    def _margin(self) -> None:
        self._take(words.LABEL)
        if first := self._take(rf"{words.VALUE} ?(?P<unit>%|{words.UNIT_WORD})? ?(?={words.SIGN})"):  # 4.0 ± 0.25
            self.parts.centre, self.parts.centre_unit = first["number"], first["unit"] or ""
        is_signed = self._take(rf"(?:{words.SPELT_SIGN} ?)?(?:{words.SIGN})|{words.SPELT_SIGN}")
        self._take(words.CURRENCY)
        if not (width := self._take(NUMBER)):
            raise _Unreadable
        self.parts.width = width[0].strip()
        if self._take(words.POINTS):
            self.parts.scale = "points"
            self._set_manner("abs")
        elif self._take(words.PERCENT):
            self.parts.scale = "percent"
            self._set_manner("rel")
        if not self._manner():
            self.parts.unit = self._unit()
        self._manner()
        # With no sign, "2 places" or "2 (decimals)" could be a precision.
        is_plain = not self.parts.unit or _is_measure(self.parts.unit)
        if not is_signed and not (is_plain and self._sees(rf"$|{words.AROUND}")):
            raise _Unreadable

    def _manner(self) -> bool:
        if not self.parts.unit and self._take(words.RELATIVE):  # a width in km is no ratio
            self._set_manner("rel")
        elif self._take(words.ABSOLUTE):
            self._set_manner("abs")
        else:
            return False
        return True

    def _set_manner(self, manner: Literal["abs", "rel"]) -> None:
        if self.parts.manner not in (None, manner):
            raise _Unreadable("it is both absolute and relative")
        self.parts.manner = manner

    def _unit(self) -> str:
        """Takes any words up to a centre or a remark, but for those that change what the number means."""
        ends = rf"(?:{words.AROUND}|{words.OF}) ?{words.VALUE}|{words.CONNECTIVE}|{words.RELATIVE}|{words.ABSOLUTE}"
        taken: list[str] = []
        if changer := self._sees(rf"(?:(?:por|per) )?{words.NOT_A_UNIT}"):
            raise _Unreadable(f"{changer[0].strip()!r} changes what the number means")
        while len(taken) < _MAX_UNIT_WORDS and (not self._sees(ends) or self._sees_amperes(taken)):
            if not (word := self._take(words.UNIT_WORD)):
                break
            taken.append(word[0].strip())
            self._take(words.ABBREVIATION)
        if len(taken) > 1 and not _is_measure(taken[0]) and not self._sees(ends) and self._sees(r"\d"):
            self.rest = f" {taken.pop()}{self.rest}"  # "using seed 42" was a remark
        return " ".join(taken)

    def _sees_amperes(self, taken: list[str]) -> bool:
        return not taken and bool(self._sees(rf"a(?=$| ?\(| (?:{words.AROUND}|{words.OF}))"))

    def _centre(self) -> None:
        before = self.rest
        if self._take(rf"[(,;]? ?(?:{words.AROUND})(?: (?:the value|valor|los|las))?") and self._value():
            return
        self.rest = before
        if self._take("[:=]") and self._value_alone(r"$|(?=[;(])"):
            return
        self.rest = before
        is_after_prose = " " in self.parts.unit  # "por redondeo de 2 cifras"
        if self._take(words.OF) and (self._value_alone(r"$|(?=[(;,.:—]|- )") if is_after_prose else self._value()):
            return
        self.rest = before
        if not (self._take(r"\(") and self._value_alone(r"\)|(?=[;,] [^\W\d])")):
            self.rest = before

    def _value(self) -> bool:
        if not (value := self._take(words.VALUE)):
            return False
        self.parts.centre = value["number"]
        self.parts.centre_unit = "%" if self._take(words.PERCENT) else self._unit()
        return True

    def _value_alone(self, closing: str) -> bool:
        """Takes a value where a remark could stand too: `(60 km/h)` is a centre, and `(2 decimals)` is not."""
        same_unit = re.escape(self.parts.unit.removesuffix("s")) + "(?:e?s)?" if self.parts.unit else "%"
        if self.parts.scale == "plain" and self._sees(rf"{words.VALUE} ?%"):  # ±1 (5%) restates the width
            return False
        value = self._sees(rf"{words.VALUE} ?(?P<unit>%|{same_unit}|{words.UNIT_WORD})? ?(?:{closing})")
        unit = (value["unit"] or "") if value else ""
        if not value or (unit and not re.fullmatch(f"%|{same_unit}", unit) and not _is_measure(unit)):
            return False
        self.parts.centre, self.parts.centre_unit = value["number"], unit
        self.rest = self.rest[value.end() :]
        return True

    def _remark(self) -> None:
        """A remark is anything that neither gives a second rule nor changes the first."""
        for cause, pattern in _NOT_A_REMARK.items():
            if re.search(pattern, self.rest):
                raise _Unreadable(cause)
        if changer := re.match(rf"\W*+({words.SCALE}|(?:{words.NOT_A_UNIT})(?=\W*$))", self.rest):
            raise _Unreadable(f"{changer[1]!r} changes what the number means")
        if self.parts.scale == "percent" and re.search(
            rf"absolut|^\W*+(?:{words.POINTS})", self.parts.unit + self.rest
        ):
            raise _Unreadable("it is both absolute and relative")

    def _sees(self, pattern: str) -> re.Match[str] | None:
        return re.match(f" ?(?:{pattern})", self.rest)

    def _take(self, pattern: str) -> re.Match[str] | None:
        if match := self._sees(pattern):
            self.rest = self.rest[match.end() :]
        return match


def _plain(text: str) -> str:
    """Gives the text with no case or accents, and powers of ten as `1e-3`."""
    raised = _SUPERSCRIPTS.sub(r"^\g<0>", text)  # or folding would turn 10³ into 103
    plain = " ".join(folded(raised).split())
    return _POWER_OF_TEN.sub(lambda ten: f"{'' if ten['alone'] is None else 1}e{ten['power'].replace('−', '-')}", plain)


def _number(numeral: str, notation: Notation) -> Fraction:
    if (value := notation.value(numeral)) is None:
        raise _Unreadable(f"{clip(numeral)} is not a well-formed number")
    return value


def _factor(parts: _Parts, truth: Fraction | None, unit: str | None) -> Fraction:
    """Gives what one unit of the width is worth. A percentage point is 1 beside 25%, and 0.01 beside 0.25."""
    if parts.scale == "percent" or (parts.scale == "points" and unit == "share"):
        return Fraction(1, 100)
    if parts.scale == "points" and unit != "percent" and truth is not None and abs(truth) <= 1:
        raise _Unreadable("points need to know if the answer is a percent or a share, so give its unit")
    return Fraction(1)


def _is_measure(unit: str) -> bool:
    return bool(_symbols(unit) or re.fullmatch(rf"{UNIT}|points?|puntos?|°\w?|\S+[/·^]\S+", unit))


def _symbols(unit: str) -> list[str]:
    """Gives the measures that make up a unit, or none if any part is unknown. Powers are left out."""
    names = [name for name in re.findall(r"[^\W\d]+", unit) if name not in ("per", "por")]
    symbols = [symbol for name in names for symbol, pattern in words.MEASURES.items() if re.fullmatch(pattern, name)]
    return symbols if len(symbols) == len(names) else []


def _check_units(of_width: str, *of_values: str) -> None:
    mine = _symbols(of_width)
    for other in of_values:
        if mine and (theirs := _symbols(other)) and theirs != mine:
            raise _Unreadable(f"its width is in {of_width} and its value in {other}, so give both in one unit")
