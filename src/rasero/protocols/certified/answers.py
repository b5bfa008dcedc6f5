"""What an answer is made of, and how a checker rejects its proof."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeGuard

from rasero.core.words import Words

MAX_NUMBER = 10**15


class Answer(NamedTuple):
    """A claimed value, a solution that reaches it, and a proof that nothing is better.

    In a reply the last two are whatever the model wrote, or None. Keys keep their case, and `5.0` and `"5"` are read
    as 5. A key given twice, a number past the limits and a fraction are no `int`, `str`, `list` or `dict`.
    """

    value: int
    solution: Any
    proof: Any


class ProofError(Exception):
    """The first fault in a proof. `text` says what is wrong, with the stated and the true number if there are any.

    The codes MISSING_PROOF, MALFORMED, UNKNOWN_NAME, UNKNOWN_RULE and DUPLICATE_NAME count as errors of format, and
    BOUND_TOO_WEAK as true but not enough. Any other, such as FALSE_SUM, counts as a false statement.
    `path` is the step, as in `open.closed`, and `names` are the things at fault, for the drawing.
    """

    def __init__(self, code: str, text: Words, *, path: str = "", names: Sequence[str] = ()) -> None:
        super().__init__(code)
        self.code, self.text, self.path, self.names = code, text, path, tuple(names)


def is_whole(given: object) -> TypeGuard[int]:
    """Says whether this is a whole number, not negative and within the limit. A boolean is not one."""
    return type(given) is int and 0 <= given <= MAX_NUMBER


def name_of(given: object) -> str | None:
    """Reads the name of a place, site or district: a text, or a whole number as its digits. None for anything else."""
    return given if isinstance(given, str) else str(given) if is_whole(given) else None
