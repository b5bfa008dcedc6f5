"""Judge an answer that must be mathematically equal to the key."""

import re
from fractions import Fraction

from rasero.core.errors import BadInput, clip
from rasero.core.records import Verdict
from rasero.core.words import Language, Words, joined, same
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey, truth_text
from rasero.grading.kinds.base import KeyKind
from rasero.grading.maths import equal
from rasero.grading.maths.equality import Hedged, Leeway
from rasero.grading.maths.reading import Formula, read_answer, read_key
from rasero.grading.maths.spelling import respelled
from rasero.grading.maths.tree import CannotTell, Node, Unreadable, number
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered
from rasero.grading.tolerance import band

OTHER_FORM = Words("equal in value, but written in another form", "igual en valor, pero escrita de otra forma")
CANNOT_TELL = Words(
    "It is too large to compare with the key, or has no value.",
    "Es demasiado grande para compararla con la clave, o no tiene valor.",
)
_LOOKALIKES = {
    "a date, a range, a score or a plain number": r"[-+]?[\d.,/\s-]+%?",
    "a time": r".*(?<!\d)\d\d?:[0-5]\d(?!\d).*|\d+ ?[ap]m",
    "an ordinal or a decade": r"\d+(?:st|nd|rd|th)|\d+0s",
    "a name or a code": r"(?=.*[A-Z])(?:[\w/'-]|(?<=\w) (?=\w))+|[^\W\d_]+(?: [^\W\d_]+)*!?|(?=.*[a-z]{2})[a-z/-]+",
    "a name with a remark": r"[A-Za-z]{2,} ?\([A-Za-z ]{2,}\)|\(?[A-Za-z]\)",
    "names joined by signs": r"(?:[A-Z][a-z]+|[A-Z]{3,}) ?[-+] ?[A-Z][A-Za-z]*",
    "code": r"[a-z]+\[\w+\]|[a-z]+_[a-z]{2,}",
    "a chemical formula": r"\d*(?:[A-Z][a-z]?(?:_\{?\d+\}?)?){2,}",
    "an order of growth": r".*(?<![A-Za-z])[OoΘΩ] ?\(.*",
}
_LOOKALIKE = lazy("|".join(_LOOKALIKES.values()))
"""Texts that the grammar could read, but that are not meant as mathematics."""


class Expression(KeyKind):
    name = "expression"

    def fits(self, key: GradedKey, language: Language) -> bool:
        truth = key["truth"]
        formula = read_key(truth, language) if isinstance(truth, str) else None
        if formula is None or not set(formula.words) <= {"unit", "units", "unidades"}:
            return False
        tree, text = formula.tree, respelled(truth_text(key))
        if tree.op in ("number", "symbol") or (_LOOKALIKE.fullmatch(text) and not re.search(r"π|\bpi\b|∞", text)):
            return False
        if tree.op == "list":  # values in a row are a list, whose order counts, unless they are plainly solutions
            return any(node.op in ("either", "relation") for node in tree.walk()) or (
                tree.text == "or" and not tree.symbols()
            )
        return not (tree.op in ("union", "without") and any(part.op == "symbol" for part in tree.parts))

    def checked(self, key: GradedKey, language: Language) -> GradedKey:
        formula = _formula(key, language)
        if _leeway(key) and all(node.symbols() for node in (formula.tree, *_stated(formula.tree))):
            raise BadInput(
                f"the answer {clip(truth_text(key))!r} has variables, so {clip(key['tolerance'])!r} cannot apply. "
                "Make the tolerance exact."
            )
        try:
            holds = equal(formula, formula, _leeway(key))
        except (CannotTell, Hedged):
            raise BadInput(
                f'the answer {clip(truth_text(key))!r} is too large to compare. Simplify it, or set kind to "text".'
            ) from None
        if not holds:
            raise BadInput(
                f"the answer {clip(truth_text(key))} is outside its own tolerance {key['tolerance']}. Mend either."
            )
        return key

    def judge(self, found: Found, key: GradedKey, language: Language) -> Verdict:
        wanted, leeway = _formula(key, language), _leeway(key)
        try:
            answer = read_answer(found.text, language, wanted.tree)
            if found.bare and read_key(found.text, language) is None:
                raise Unreadable
            right = equal(wanted, answer, leeway)
        except Unreadable:
            raise Unanswered("not_a_value") from None
        except Hedged:
            raise Unanswered("hedged") from None
        except CannotTell:
            raise Unanswered("not_a_value", CANNOT_TELL) from None
        shown = _shown(found.text)
        sign = "≠" if not right else "≈" if leeway else "="
        notes = [same(f"«{shown}» {sign} «{_shown(truth_text(key))}»")]
        other_form = right and not leeway and _form(wanted.tree) not in map(_form, (answer.tree, *_stated(answer.tree)))
        if other_form:
            notes.append(OTHER_FORM)
        details = {"other_form": True} if other_form else {}
        return Verdict("correct" if right else "incorrect", joined(notes, "; "), shown, details=details)


def _formula(key: GradedKey, language: Language) -> Formula:
    truth = key["truth"]
    formula = read_key(", ".join(truth) if isinstance(truth, list) else truth or "", language)
    if formula is None:
        raise BadInput(
            f"cannot read {clip(truth_text(key))!r} as an expression. "
            'Write it in plain signs or LaTeX, such as (x+1)^2/3, or set kind to "text".'
        )
    return formula


def _leeway(key: GradedKey) -> Leeway | None:
    tolerance = key["tolerance"]
    if tolerance == "exact":
        return None
    centre, width = band(tolerance, Fraction(1))
    if "@" in tolerance:
        return Leeway(width, relative=False, centre=number(centre))
    return Leeway(width, relative=tolerance.startswith("rel"))


def _stated(tree: Node) -> tuple[Node, ...]:
    return tree.parts[1:] if tree.op == "relation" and set(tree.text) <= set("=≈") else ()


def _form(node: Node) -> Node:
    """Gives the tree without the order of terms and factors, which is no difference of form."""
    parts: list[Node] = []
    for part in map(_form, node.parts):
        parts += part.parts if part.op == node.op == "multiply" else [part]
    return node._replace(parts=tuple(sorted(parts) if node.op in ("add", "multiply", "set", "list") else parts))


def _shown(text: str) -> str:
    return clip(" ".join(text.replace("$", "").split()), 120)
