"""Take the key out of a worked solution, and notice one that was given as a key."""

import re

from rasero.core.errors import BadInput, clip
from rasero.grading.patterns import lazy

_BOX = r"\\(?:boxed|fbox)(?![A-Za-z])"
_CLOSING_MARK = lazy(
    r"(?im)####|\b(?:final answer|the answer is|respuesta final|la respuesta es)\b:?|^(?:answer|respuesta) ?:"
)
_MOST_WORDS = 25


def key_after(solution: str, mark: str) -> str:
    r"""Gives what follows the last `mark`, or with `\boxed` what the last box holds."""
    if re.fullmatch(r"\\?boxed(?:\{\}?)?", mark):
        return _last_box(solution)
    _, found, rest = solution.rpartition(mark)
    if not found:
        raise BadInput(f"the answer has no {mark!r}. Mend the row or answer_after.")
    return rest.strip()


def refuse_if_worked(answer: str, mark: str | None) -> None:
    """Raises BadInput if an answer looks like a whole solution, and names the option that would cut it."""
    if len(answer) < 8:
        return
    closing = _CLOSING_MARK.search(answer)
    if closing:
        fix = f'Set answer_after = "{closing[0]}"'
    elif re.search(_BOX, answer) and not re.fullmatch(rf"[\s$]*{_BOX}\{{[^$]*\}}[\s$.]*", answer):
        fix = r"Set answer_after = '\boxed'"
    elif _is_prose(answer):
        fix = "Mend answer_after" if mark else "Set answer_after to what comes before the key"
    else:
        return
    raise BadInput(f'the answer looks like a whole worked solution. {fix}, or kind = "text" if it is the key.')


def _is_prose(answer: str) -> bool:
    words = len(re.findall(r"(?<![\\\w{])[^\W\d_]{2,}", answer))
    if re.search(r"\d *= *[-$<]*\d", answer) and words >= 4:
        return True
    has_sentences = re.search(r"\n|(?:[^\W\d]{4}|\d)\. [A-ZÁÉÍÓÚ]", answer)
    if has_sentences and words >= 8 and re.search(r"\d", answer):
        return True
    is_list = len(re.findall("[;|→,]", answer)) > words / 4
    return words >= _MOST_WORDS and not is_list


def _last_box(solution: str) -> str:
    if not (boxes := list(re.finditer(rf"{_BOX}\s*", solution))):
        raise BadInput(r"the answer has no \boxed. Mend the row or answer_after.")
    rest, depth = solution[boxes[-1].end() :], 0
    if not rest.startswith("{"):
        if bare := re.match(r"([^\s$]+)\s*\$", rest):  # `$\boxed 2$`
            return bare[1]
        raise BadInput(f"cannot tell where the box ends in {clip(rest, 30)!r}. Put its content in braces.")
    for mark in re.finditer(r"\\.|[{}]", rest):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if not depth:
            return rest[1 : mark.start()].strip()
    raise BadInput("the answer's last box is never closed. Add its brace.")
