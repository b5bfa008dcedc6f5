"""Text in English and Spanish, kept side by side so that neither falls behind."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple, TypedDict

from rasero.core.errors import BadInput, clip

Language = Literal["en", "es"]
LANGUAGES: tuple[Language, ...] = ("en", "es")


def checked_language(given: str) -> Language:
    for language in LANGUAGES:
        if given.lower() == language:
            return language
    raise BadInput(f"unknown language {clip(given)!r}. Write en or es.")


class Translated(TypedDict):
    """A text in both languages, as JSON holds it."""

    en: str
    es: str


class Words(NamedTuple):
    """A text in both languages."""

    en: str
    es: str

    def say(self, language: Language) -> str:
        return self.es if language == "es" else self.en

    def as_json(self) -> Translated:
        return {"en": self.en, "es": self.es}


LANGUAGE_NAMES = {"es": Words("Spanish", "español"), "en": Words("English", "inglés")}


def same(text: str) -> Words:
    """Text that needs no translation, such as a formula."""
    return Words(text, text)


def decimal_commas(text: str) -> str:
    """Writes the decimal points in a text of ours as Spanish does. Never use it on a user's or a model's text."""
    return re.sub(r"(?<=\d)\.(?=\d)", ",", text) if "." in text else text


def with_decimals(text: str) -> Words:
    """Text that is all numbers and signs, with each language's decimal mark."""
    return Words(text, decimal_commas(text))


def joined(parts: Iterable[Words], between: str = " ") -> Words:
    listed = list(parts)
    return Words(between.join(p.en for p in listed), between.join(p.es for p in listed))


def folded(text: str) -> str:
    """For comparing names: no case, no accents. The ñ is a letter of its own: año is not ano."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("n\u0303", "ñ")
    return "".join(c for c in letters if not unicodedata.combining(c))


def ascii_digits(text: str) -> str:
    """Writes the decimal digits of any script, such as ４ or ٤, as 0 to 9. Raised and lowered ones stay."""
    return text if text.isascii() else re.sub(r"[^\D0-9]", lambda digit: str(unicodedata.decimal(digit[0])), text)


def power_of_ten(power: int) -> str:
    return "10" + str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


class Numeric(str):
    """Text that remembers the numbers it shows, so that a table's CSV can give each a column of its own.

    `Numeric("about 12 tasks", value=12)`. The usual names are `value`, `count`, `total`, `low` and `high`.
    `Numeric("not sat")` stands where there is no number, and leaves the CSV's cell empty.
    """

    numbers: dict[str, float | None]

    def __new__(cls, text: str, /, **numbers: float | None) -> "Numeric":
        made = super().__new__(cls, text)
        made.numbers = numbers
        return made


@dataclass(frozen=True)
class Voice:
    """Speaks one language: `t("Accuracy", "Acierto")`, `t.percent(0.5)`.

    A table's cell that is made by one of the methods for numbers keeps its plain numbers for the CSV.
    """

    language: Language

    def __call__(self, en: str, es: str) -> str:
        return es if self.language == "es" else en

    def number(self, value: float | None, places: int = 2) -> str:
        """Writes a number with the language's decimal mark, or a dash for None."""
        return Numeric("–" if value is None else self._marks(f"{value:z.{places}f}"), value=value)

    def amount(self, value: float | None) -> str:
        """Three significant digits, for quantities of any size."""
        if value is None:
            return self.number(None)
        short = Decimal(f"{value:.3g}")
        if (power := short.adjusted()) < -6:
            return Numeric(f"{self._marks(str(short.scaleb(-power)))}\u00a0×\u00a0{power_of_ten(power)}", value=value)
        return Numeric(self._marks(f"{value:.0f}" if power > 2 else f"{short:f}"), value=value)

    def setting(self, value: float) -> str:
        """A number as the user declared it."""
        return Numeric(self._marks(f"{value:g}"), value=value)

    def percent(self, share: float | None) -> str:
        """Writes a share from 0 to 1 as a percentage."""
        if share is None:
            return self.number(None)
        # Rounding must not turn "nearly all" into "all", nor "a few" into "none". Halves round up.
        edge = 0 < abs(share) < 0.005 or 0.995 <= abs(share) < 1
        return Numeric(self.number(100 * share * (1 + 1e-12), 2 if edge else 0) + self("%", "\u00a0%"), value=share)

    def span(self, low: str, high: str) -> str:
        text = self(f"{low} to {high}", f"{low} a {high}")
        if isinstance(low, Numeric) and isinstance(high, Numeric):
            return Numeric(text, low=low.numbers.get("value"), high=high.numbers.get("value"))
        return text

    def percents(self, interval: tuple[float, float] | None) -> str:
        """Writes an interval of shares, as in "22% to 40%"."""
        return self.span(*map(self.percent, interval)) if interval else Numeric("–", low=None, high=None)

    def numbers(self, interval: tuple[float, float] | None, places: int = 2) -> str:
        return self.span(*(self.number(end, places) for end in interval)) if interval else self.percents(None)

    def p_value(self, p: float | None) -> str:
        return Numeric("<" + self.number(0.001, 3), value=p) if p is not None and p < 0.001 else self.number(p, 3)

    def out_of(self, count: int, total: int) -> str:
        return Numeric(self(f"{count} of {total}", f"{count} de {total}"), count=count, total=total)

    def fraction(self, count: int, total: int) -> str:
        return Numeric(f"{count}/{total}", count=count, total=total)

    def subject(self, name: str, exploratory: bool) -> str:
        return name + self(" (exploratory)", " (exploratorio)") if exploratory else name

    def listing(self, names: Iterable[str], shown: int = 6) -> str:
        """Joins names, as in "a, b and 4 more"."""
        listed = list(names)
        if len(listed) > shown:
            rest = len(listed) - shown + 1
            listed[shown - 1 :] = [self(f"{rest} more", f"{rest} más")]
        return self(" and ", " y ").join(filter(None, [", ".join(listed[:-1]), *listed[-1:]]))

    def _marks(self, number: str) -> str:
        return number.replace(".", self(".", ",")).replace("-", "−")
