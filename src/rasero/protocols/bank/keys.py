"""Read a key as people write it. A bank, `check` and `erratum` all do so here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, NamedTuple

from rasero.core.errors import BadInput, clip
from rasero.core.words import Language, folded
from rasero.files.rows import as_text, column_name
from rasero.grading.finding.solutions import marks_an_answer
from rasero.grading.grader import checked_key
from rasero.grading.keys import GradedKey
from rasero.grading.kinds import KINDS, kind_of
from rasero.grading.numerals import canonical, readings, written
from rasero.grading.patterns import lazy
from rasero.grading.tokens import SCALES
from rasero.protocols.bank.choices import Choices, FirstChoice, as_letter
from rasero.protocols.bank.notation import NUMBER, UNIT, Notation
from rasero.protocols.bank.tolerances import read_tolerance

_SCALE = "|".join(scale.replace("on", "[oó]n") for scale in SCALES if len(scale) > 1)
QUANTITY = lazy(
    r"(?!\$.*\$$)"  # between dollar signs it is LaTeX, where `$14,16$` is two numbers
    rf"(?:(?P<currency>[$€])|[≈~])? ?(?P<number>[-+−]? ?{NUMBER})(?: (?P<scale>{_SCALE})(?: de(?= ))?)? ?"
    rf"(?P<unit>%|{UNIT})?",
    re.IGNORECASE,
)
_PLAIN_NUMBER = r"-?(?:0|[1-9]\d*+)(?:\.\d++)?"
_WHOLE_NUMBER = lazy(r"0|[1-9][0-9]{0,14}")
_NUMBER_THEN_WORDS = lazy(rf"([-+−]?{NUMBER})( [^\W\d]\D*)")
_SHEET_ERROR = lazy(r"#[¡¿]?[A-ZÚ/0_]++[!?]|#N/[AD]|Err:\d{3}|(?i:nan)")
_UNIT_NAMES = {"porcentaje": "percent", "%": "percent", "proporcion": "share"}
_KIND_NAMES = {
    "numero": "number", "expresion": "expression", "opcion": "choice", "lista": "list", "conjunto": "set",
    "texto": "text", "ruta": "route",
}  # fmt: skip
_POINT = Notation(None, None)


class WrittenKey(NamedTuple):
    """The cells that make a key."""

    answer: Any
    tolerance: Any = None
    unit: str | None = None
    kind: str | None = None
    choices: Choices | None = None
    also: Any = None


@dataclass(frozen=True)
class KeyReader:
    """Reads keys by the conventions of one file."""

    language: Language
    first_choice: FirstChoice = None
    of_answers: Notation = _POINT
    of_tolerances: Notation = _POINT
    commas_make_lists: bool = False
    """`14,16` is two numbers, as in English mathematics. `14,160` is still one."""

    def read(self, given: WrittenKey) -> GradedKey:
        if is_withdrawn(given.answer):
            return checked_key(None)
        kind = kind_named(given.kind) if given.kind else None
        texts = given.choices.texts if given.choices else None
        unit = given.unit and _UNIT_NAMES.get(column_name(given.unit) or given.unit, given.unit)
        if given.choices and kind in (None, "choice"):
            truth = self._letters(given.answer, given.choices)
            also = [as_letter(other, given.choices, self.first_choice) for other in _others(given.also)]
        else:
            truth, texts = self._truth(given, kind), None
            also = [self._value(other, kind) for other in _others(given.also)]
            written_unit = _unit_of(given.answer) if kind in (None, "number") else None
            unit = "percent" if written_unit == "%" else unit or written_unit
        tolerance = self._tolerance(given.tolerance, truth, unit)
        return checked_key(truth, tolerance, unit, kind=kind, choices=texts, also=also, language=self.language)

    def amended(self, key: GradedKey, truth: str | None, tolerance: str | None, usual_kind: str | None) -> GradedKey:
        """Gives a sealed key a new truth or tolerance. `usual_kind` is the one that the whole bank declares."""
        answer = key["truth"] if truth is None else truth
        if is_withdrawn(answer):
            return {**key, "truth": None}
        kind: str | None = key.get("kind")
        if truth is not None and not _keeps_its_kind(key, self.language):
            kind = "list" if isinstance(key["truth"], list) and re.search("[,;]", truth) else usual_kind
        if truth is not None and kind in ("list", "set") and not re.search(r";|\||→|->|, |^\[", truth):
            answer = truth.split(",")
        given = WrittenKey(
            answer,
            tolerance or key["tolerance"],
            None if truth and _unit_of(truth) else key.get("unit"),
            "choice" if kind is None and "choices" in key else kind,
            Choices(key["choices"]) if "choices" in key else None,
            key.get("also") if truth is None else None,  # they were other ways of writing the old truth
        )
        mended = self.read(given)
        if "derivation" in key:
            mended["derivation"] = key["derivation"]
        return mended

    def _letters(self, answer: Any, choices: Choices) -> str | list[str]:
        if isinstance(answer, list):
            return [as_letter(element, choices, self.first_choice) for element in answer]
        text = as_text(answer, "answer").strip()
        if text not in choices.texts:
            _refuse_sheet_error(text)
        counts_from_first = self.first_choice is not None and self.first_choice is not False
        if counts_from_first and re.fullmatch(r"\[?\d+(?: ?[,;] ?\d+)*\]?", text) and not text.isdigit():
            return self._letters(re.findall(r"\d+", text), choices)
        return as_letter(answer, choices, self.first_choice)

    def _truth(self, given: WrittenKey, kind: str | None) -> str | list[str]:
        answer = given.answer
        if isinstance(answer, str) and kind is None and _WHOLE_NUMBER.fullmatch(answer):
            return answer  # the commonest key, which needs no reading
        if isinstance(answer, str) and kind in (None, "list", "set") and not marks_an_answer(answer):
            if (self.commas_make_lists or (kind and self.language == "en")) and is_run_of_numbers(answer):
                return [self._value(number, kind) for number in answer.strip("$ ").split(",")]
            answer = _elements(answer, declared=kind is not None, exact=_is_exact(given.tolerance)) or answer
        if isinstance(answer, list):
            return [self._value(element, kind) for element in answer]
        return self._value(answer, kind)

    def _value(self, cell: Any, kind: str | None) -> str:
        """Writes a plain quantity with a decimal point and no grouping. Anything else is left to its kind."""
        text = as_text(cell, "answer").strip()
        if kind == "text" and text.lower() == "nan":
            return text
        _refuse_sheet_error(text)
        if kind in ("text", "choice"):
            return text
        if not isinstance(cell, str):
            value = canonical(text)
            return text if value is None else written(value)
        quantity = QUANTITY.fullmatch(spaced(text))
        if quantity and not (quantity["unit"] and kind == "expression"):
            value = self._number(quantity["number"], text)
            return written(value * SCALES[folded(quantity["scale"])] if quantity["scale"] else value)
        worded = _NUMBER_THEN_WORDS.fullmatch(spaced(text))
        if worded and self.of_answers and len(readings(worded[1].lstrip("-+−"))) > 1:
            return written(self._number(worded[1], text)) + worded[2]
        return text

    def _number(self, numeral: str, text: str) -> Fraction:
        if (value := self.of_answers.value(numeral)) is None:
            raise BadInput(
                f"cannot read the answer {clip(text)!r} as a number. Check its digit groups and decimal mark."
            )
        return value

    def _tolerance(self, cell: Any, truth: str | list[str], unit: str | None) -> str:
        if _is_exact(cell):
            return "exact"
        number = canonical(truth) if isinstance(truth, str) else None
        notation = self.of_tolerances if isinstance(cell, str) else _POINT
        return read_tolerance(spaced(as_text(cell, "tolerance")), number, notation, unit)


def is_withdrawn(answer: Any) -> bool:
    return answer is None or (isinstance(answer, str) and len(answer) < 30 and column_name(answer) == "no_computable")


def is_run_of_numbers(text: str) -> bool:
    """Says whether a text is numbers with bare commas between, which are not groups of thousands."""
    bare = text.strip().removeprefix("$").removesuffix("$") if text.count("$") == 2 else text.strip()
    is_grouped = re.fullmatch(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?", bare)
    return not is_grouped and bool(re.fullmatch(rf"{_PLAIN_NUMBER}(?:,{_PLAIN_NUMBER})+", bare))


def kind_named(given: str) -> str:
    """Gives the English name of a kind of key."""
    return _KIND_NAMES.get(column_name(given), given.strip().lower())


def resembles_a_kind(given: str) -> bool:
    """Tells a kind of key, even misspelt, from a grouping of the user's such as `algebra`."""
    return bool(get_close_matches(kind_named(given), KINDS, cutoff=0.75))


def spaced(text: str) -> str:
    return " ".join(text.split())


def _keeps_its_kind(key: GradedKey, language: Language) -> bool:
    """Says whether the kind was declared, since the truth alone would have given another."""
    undeclared = key.copy()
    kind = undeclared.pop("kind", None)
    return kind is not None and key["truth"] is not None and kind != kind_of(undeclared, language).name


def _is_exact(tolerance: Any) -> bool:
    return as_text(tolerance, "tolerance").strip() in ("", "exact")


def _refuse_sheet_error(text: str) -> None:
    if _SHEET_ERROR.fullmatch(text):
        raise BadInput(f"the answer {text} is a spreadsheet's error, not a value. Mend the cell.")


def _unit_of(answer: Any) -> str | None:
    if not isinstance(answer, str) or _WHOLE_NUMBER.fullmatch(answer):
        return None
    quantity = QUANTITY.fullmatch(spaced(answer))
    return quantity["unit"] or quantity["currency"] if quantity else None


def _others(cell: Any) -> Sequence[Any]:
    """Reads an `also` cell: a list, or a text with `|`, `;` or line ends between the answers."""
    if cell is None or isinstance(cell, list):
        return cell or []
    if not isinstance(cell, str):
        return [cell]
    if re.fullmatch(r"""\s*\[\s*(?:["'].*["']\s*)?\]\s*""", cell, re.DOTALL):
        return [double or single for double, single in re.findall(r""""([^"]*)"|'([^']*)'""", cell)]
    is_absolute_value = re.search(r"(?:^|[\s(=+-])\|\S", cell)
    for separator in ("\n", r"\s\|\s", *(() if is_absolute_value else (r"\|",)), r"(?<!\\);"):
        if len(parts := _split_outside_brackets(cell, separator)) > 1:
            break
    return [part for part in parts if part.strip()]


def _elements(text: str, *, declared: bool, exact: bool) -> list[str] | None:
    """Splits a list in a cell: in square brackets, or with `;`, `|` or `→` between, or with two commas or more."""
    bracketed = re.fullmatch(r"\s*\[([^\[\]]*)\]\s*", text)
    inside = bracketed[1] if bracketed else text
    has_dollars_of_latex = re.search(r"\$(?! ?\d)", inside)
    if has_dollars_of_latex or re.search(r"[\\¬∧∨↔]", inside):
        return None  # LaTeX and logic have other uses for these marks
    has_bars_of_maths = re.search(r"[-+=<>^/*(]\s*\||\|\s*[+=<>^/*)]|\|[^|]*[a-z][-+]\d[^|]*\|", inside)
    separators = (";", *(() if has_bars_of_maths else (r"\|",)), "→|->", r",\s", *((",",) if bracketed else ()))
    for separator in separators:
        if len(pieces := _split_outside_brackets(inside, separator)) > 1:
            break
    parts = [piece.strip().strip("\"'") for piece in pieces]
    by_commas = separator.startswith(",")
    if bracketed:
        is_interval = exact and not declared and separator in (",", r",\s", ";") and _may_be_interval(pieces)
        return None if is_interval else parts
    is_prose = not declared and by_commas and len(parts) == 2 and not all(map(QUANTITY.fullmatch, parts))
    is_implication = not declared and separator == "→|->" and re.fullmatch(r"[p-s]\s*(?:→|->)\s*[p-s]", text.strip())
    return parts if len(parts) > 1 and all(parts) and not is_prose and not is_implication else None


def _may_be_interval(ends: Sequence[str]) -> bool:
    """`[1, 3]` is a closed interval. As a list it would pass `(1, 3)`, which is another answer."""
    if len(ends) != 2 or any(re.search(r"""["']|\d,\d|(?!sqrt|pi|inf)(?<![^\W\d])[^\W\d]{2}""", end) for end in ends):
        return False
    low, high = (canonical(end.strip()) for end in ends)
    if low is None or high is None:
        return bool(re.search(r"\d|π|pi", "".join(ends)))
    return low < high


def _split_outside_brackets(text: str, separator: str) -> list[str]:
    parts, start, depth = [], 0, 0
    for match in re.finditer(rf"(?P<opens>[(\[{{])|(?P<closes>[)\]}}])|{separator}", text):
        if match["opens"] or match["closes"]:
            depth = depth + 1 if match["opens"] else max(0, depth - 1)
        elif not depth:
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]
