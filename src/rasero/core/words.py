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


@dataclass(frozen=True)
class Voice:
    """Speaks one language: `t("Accuracy", "Acierto")`, `t.percent(0.5)`."""

    language: Language

    def __call__(self, en: str, es: str) -> str:
        return es if self.language == "es" else en

    def number(self, value: float | None, places: int = 2) -> str:
        return "–" if value is None else self._marks(f"{value:z.{places}f}")

    def amount(self, value: float | None) -> str:
        """Three significant digits, for quantities of any size."""
        if value is None:
            return "–"
        short = Decimal(f"{value:.3g}")
        if (power := short.adjusted()) < -6:
            return f"{self._marks(str(short.scaleb(-power)))}\u00a0×\u00a0{power_of_ten(power)}"
        return self._marks(f"{value:.0f}" if power > 2 else f"{short:f}")

    def setting(self, value: float) -> str:
        """A number as the user declared it."""
        return self._marks(f"{value:g}")

    def percent(self, share: float | None) -> str:
        if share is None:
            return "–"
        # Rounding must not turn "nearly all" into "all", nor "a few" into "none". Halves round up.
        edge = 0 < abs(share) < 0.005 or 0.995 <= abs(share) < 1
        return self.number(100 * share * (1 + 1e-12), 2 if edge else 0) + self("%", "\u00a0%")

    def span(self, low: str, high: str) -> str:
        return self(f"{low} to {high}", f"{low} a {high}")

    def percents(self, interval: tuple[float, float] | None) -> str:
        return self.span(*map(self.percent, interval)) if interval else "–"

    def numbers(self, interval: tuple[float, float] | None, places: int = 2) -> str:
        return self.span(*(self.number(end, places) for end in interval)) if interval else "–"

    def p_value(self, p: float | None) -> str:
        return "<" + self.number(0.001, 3) if p is not None and p < 0.001 else self.number(p, 3)

    def out_of(self, count: int, total: int) -> str:
        return self(f"{count} of {total}", f"{count} de {total}")

    def subject(self, name: str, exploratory: bool) -> str:
        return name + self(" (exploratory)", " (exploratorio)") if exploratory else name

    def listing(self, names: Iterable[str], shown: int = 6) -> str:
        listed = list(names)
        if len(listed) > shown:
            rest = len(listed) - shown + 1
            listed[shown - 1 :] = [self(f"{rest} more", f"{rest} más")]
        return self(" and ", " y ").join(filter(None, [", ".join(listed[:-1]), *listed[-1:]]))

    def _marks(self, number: str) -> str:
        return number.replace(".", self(".", ",")).replace("-", "−")
