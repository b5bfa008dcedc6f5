"""What several attempts at an item are worth: pass@k, all k right, and majority vote."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import comb
from statistics import fmean
from typing import Literal, NamedTuple

from rasero.analysis.repeat_types import AtK, MajorityVote, Repeats
from rasero.analysis.results import grouped
from rasero.analysis.tally import Right, asked, count_right
from rasero.core.records import Result

SameAnswer = Callable[[Result, Result], bool]
"""Says whether two replies to one item gave the same value."""

_USUAL_KS = (*range(1, 11), 16, 20, 25, 32, 50, 64, 100, 128, 200, 256, 500, 512)


class _Attempts(NamedTuple):
    planned: int
    arrived: int
    right: int


def pass_at_k(attempts: int, right: int, k: int) -> float:
    """Gives the share of the ways of choosing k of the attempts that hold a right one."""
    return 1 - comb(attempts - right, k) / comb(attempts, k)


def all_right_in_k(attempts: int, right: int, k: int) -> float:
    """Gives the share of the ways of choosing k of the attempts that hold only right ones."""
    return comb(right, k) / comb(attempts, k)


def repeat_figures(rows: Sequence[Result], right: Right, same: SameAnswer | None) -> Repeats | None:
    """Gives one subject's figures, over its graded replies. None if no item is planned more than once."""
    items = [attempts for attempts in grouped(rows, lambda row: row.item.id).values() if len(attempts) > 1]
    if not items:
        return None
    counts = [_Attempts(len(planned), len(asked(planned)), count_right(asked(planned), right)) for planned in items]
    sizes = {count.planned for count in counts}
    ks = sorted(sizes.union(k for k in _USUAL_KS if k < max(sizes)))
    return {"at_k": [_at_k(counts, k) for k in ks], "majority": _majority(items, right, same) if same else None}


def _at_k(counts: Sequence[_Attempts], k: int) -> AtK:
    enough = [count for count in counts if count.arrived >= k]
    return {
        "k": k,
        "items": len(enough),
        "left_out": sum(count.arrived < k <= count.planned for count in counts),
        "pass_at_k": fmean(pass_at_k(count.arrived, count.right, k) for count in enough) if enough else None,
        "all_right": fmean(all_right_in_k(count.arrived, count.right, k) for count in enough) if enough else None,
    }


def _majority(items: Sequence[Sequence[Result]], right: Right, same: SameAnswer) -> MajorityVote:
    complete = [attempts for attempts in items if len(asked(attempts)) == len(attempts)]
    votes = Counter(_vote(attempts, right, same) for attempts in complete)
    return {
        "items": len(complete),
        "left_out": len(items) - len(complete),
        "correct": votes["right"],
        "ties": votes["tie"],
        "accuracy": votes["right"] / len(complete) if complete else None,
    }


def _vote(attempts: Sequence[Result], right: Right, same: SameAnswer) -> Literal["right", "miss", "tie"]:
    answered = (row for row in attempts if row.verdict.outcome != "no_answer")
    spellings = grouped(answered, lambda row: (row.verdict.outcome, row.verdict.extracted))
    camps: list[list[Result]] = []
    for alike in spellings.values():
        if camp := next((camp for camp in camps if same(camp[0], alike[0])), None):
            camp.extend(alike)
        else:
            camps.append(alike)
    if not camps:
        return "miss"
    first, *others = sorted(camps, key=len, reverse=True)
    if others and len(others[0]) == len(first):
        return "tie"
    return "right" if first[0].verdict.outcome in right else "miss"
