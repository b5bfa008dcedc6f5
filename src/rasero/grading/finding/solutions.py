"""The answer inside a key that is a sentence or a whole solution."""

from rasero.core.errors import BadInput, clip
from rasero.core.words import Language
from rasero.grading.finding.boxes import boxes, closed_boxes, has_box
from rasero.grading.finding.labels import final_labels
from rasero.grading.finding.scan import Scan
from rasero.grading.finding.statements import final_statements
from rasero.grading.patterns import lazy

_BOX = lazy(r"\\(?:boxed|fbox)\s*+\{")
_MATHS_MARKS = lazy(r"\$|\\[\[\]()]|\\(?:begin|end)\{[a-z]++\*?\}|\\(?:q?quad|displaystyle|[,;! ])|&|\*\*")
_LEADS_TO_BOX = lazy(r"(?:^|[.,:;]|\\boxed\{[^{}]*+\}|(?<![<>!])=|∈|\\in|(?<![\\\w])[^\W\d_]{2,})\s*+-?$")
_FOLLOWS_BOX = lazy(r"\s*+(?:$|[.,;](?!\d)|\\?%|\\boxed|[^\W\d_]{2})")
_PAIR = lazy(r"-?(?:0|[1-9]\d*+),(?!\d{3}$)[1-9]\d*+")
"""In English mathematics `1,2` is two numbers."""
_REACH = 60


def marks_an_answer(truth: str) -> bool:
    """Says whether a key holds a box or a final answer."""
    return bool(_BOX.search(truth) or ("final" in truth.lower() and _final_answers(Scan(truth))))


def answer_in(truth: str, language: Language) -> str:
    """Gives what a key boxes or calls its final answer. Raises BadInput if that may be only part of the key."""
    scan = Scan(truth)
    if has_box(scan):
        _refuse_box_in_formula(scan)
        answers = {box.text for box in boxes(scan)}
    else:
        answers = _final_answers(scan)
    if len(answers) != 1:
        raise BadInput(
            f'the answer {clip(truth)!r} does not mark one final answer. Write the key alone, or set kind to "text".'
        )
    answer = answers.pop()
    return answer.replace(",", ", ") if language == "en" and _PAIR.fullmatch(answer) else answer


def _refuse_box_in_formula(scan: Scan) -> None:
    text = scan.text
    for box in closed_boxes(text):
        before = _MATHS_MARKS.sub(" ", text[max(0, box.opening - _REACH) : box.opening])
        after = _MATHS_MARKS.sub(" ", text[box.end : box.end + _REACH])
        if not (_LEADS_TO_BOX.search(before) and _FOLLOWS_BOX.match(after)):
            raise BadInput(
                f"the box in the answer {clip(text)!r} is part of a longer formula. "
                'Write the key alone, or set kind to "text".'
            )


def _final_answers(scan: Scan) -> set[str]:
    return {found.text for found in list(final_statements(scan)) or final_labels(scan) if found.text}
