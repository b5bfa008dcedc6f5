"""Who is ahead. Subjects may have sat different items, so their own totals never decide it."""

from collections.abc import Collection, Mapping, Sequence

from rasero.analysis.accuracy_types import Comparison, Contrast, Counts
from rasero.analysis.comparisons import marks_of
from rasero.analysis.results import Results, by_tag
from rasero.analysis.standing_types import Margin, Standing
from rasero.analysis.tally import Right, asked, counts
from rasero.core.records import Result

_SAME_ITEMS = 0.9
"""Subjects are of one cohort if they share this much of their items, so that a failed call does not part them."""
_ENOUGH_TO_RANK = 0.1
"""The share of the fullest subject's items that another needs to be in a standing."""
_ENOUGH_FOR_RUNNER_UP = 0.5
"""The share of the leader's largest comparison that the runner-up's must have."""

Rows = Mapping[str, Sequence[Result]]
"""The scored replies of each subject."""

PlannedPairs = Mapping[frozenset[str], Contrast]


def items_asked(rows: Sequence[Result]) -> set[str]:
    return {row.item.id for row in asked(rows)}


def rows_in_part(rows: Rows, part: str) -> Rows:
    return {name: by_tag(rows[name], "part").get(part, []) for name in rows}


def standings_of(
    rows: Rows, parts: Sequence[str], compared: Sequence[Comparison], planned: PlannedPairs, right: Right
) -> list[Standing]:
    """Finds who is ahead among all, then in each cohort that sat every part and lacks that leader, then by part."""
    overall = _standing(rows, None, compared, planned, right)
    if not overall["subjects"]:
        return []
    standings = [overall]
    for cohort in _cohorts({name: rows[name] for name in overall["subjects"]}):
        sat_every_part = len(by_tag(rows[cohort[0]], "part")) == len(parts)
        if sat_every_part and 1 < len(cohort) < len(overall["subjects"]) and overall["leader"] not in cohort:
            standings.append(_standing({name: rows[name] for name in cohort}, None, compared, planned, right))
    for part in parts if len(parts) > 1 else ():
        standings.append(_standing(rows_in_part(rows, part), part, compared, {}, right))
    return [standing for standing in standings if standing["subjects"]]


def cohort_numbers(rows: Rows, leader: str | None) -> dict[str, int]:
    """Numbers each subject's cohort: the leader's first, and then from the fullest down."""
    cohorts = sorted(_cohorts(rows), key=lambda cohort: leader not in cohort)
    return {name: number for number, cohort in enumerate(cohorts) for name in cohort}


def on_common_replies(rows: Rows, right: Right) -> dict[str, Counts]:
    """Counts each subject on the replies that all were really asked for, the best first. Empty if there are none."""
    slots = [set(marks_of(replies, right)) for replies in rows.values()]
    common = set.intersection(*slots) if slots else set()
    if not common:
        return {}
    counted = {name: counts([r for r in rows[name] if (r.item.id, r.attempt) in common], right) for name in rows}
    return dict(sorted(counted.items(), key=lambda pair: -pair[1]["correct"]))


def planned_pairs(contrasts: Sequence[Contrast], results: Results) -> PlannedPairs:
    """Finds each contrast by the names that its two sides have in the figures."""
    seats = results.study.seats(subject.name for subject in results.subjects)
    return {frozenset(seats[c["subject"]][side] for side in (c["baseline"], c["condition"])): c for c in contrasts}


def _cohorts(rows: Rows) -> list[list[str]]:
    """Groups the subjects that sat the same parts and were asked nearly the same items, the fullest first."""
    items = {name: items_asked(rows[name]) for name in rows}
    parts = {name: {str(row.item.tags.get("part")) for row in rows[name]} for name in rows}

    def are_alike(a: str, b: str) -> bool:
        return parts[a] == parts[b] and len(items[a] & items[b]) >= _SAME_ITEMS * len(items[a] | items[b])

    cohorts: list[list[str]] = []
    for name in sorted(rows, key=lambda name: -len(items[name])):
        if cohort := next((cohort for cohort in cohorts if are_alike(cohort[0], name)), None):
            cohort.append(name)
        else:
            cohorts.append([name])
    return cohorts


def _standing(
    rows: Rows, part: str | None, compared: Sequence[Comparison], planned: PlannedPairs, right: Right
) -> Standing:
    """Finds the leader among these subjects, from the comparisons of this part."""
    sizes = {name: len(items_asked(rows[name])) for name in rows}
    names = [name for name, size in sizes.items() if size and size >= _ENOUGH_TO_RANK * max(sizes.values())]
    pairs = [pair for pair in compared if pair["part"] == part and {pair["first"], pair["second"]} <= set(names)]
    unbeaten = [name for name in names if _is_unbeaten(name, pairs, rivals=len(names) - 1)]
    if not unbeaten:
        return {"part": part, "subjects": names, "leader": None, "margins": [], "unfinished": []}
    leader = max(unbeaten, key=sizes.__getitem__)
    margins = [_margin(leader, pair, planned) for pair in pairs if leader in (pair["first"], pair["second"])]
    enough = _ENOUGH_FOR_RUNNER_UP * max((margin["total"] for margin in margins), default=0)
    margins.sort(key=lambda margin: (margin["total"] < enough, margin["difference"], -margin["total"]))
    unfinished = _unfinished(leader, {name: rows[name] for name in names}, right)
    return {"part": part, "subjects": names, "leader": leader, "margins": margins, "unfinished": unfinished}


def _is_unbeaten(name: str, pairs: Collection[Comparison], rivals: int) -> bool:
    ahead_or_level = (p["first"] == name or (p["second"] == name and not p["difference"]) for p in pairs)
    return sum(ahead_or_level) == rivals


def _margin(leader: str, pair: Comparison, planned: PlannedPairs) -> Margin:
    rival = pair["second"] if pair["first"] == leader else pair["first"]
    test = planned.get(frozenset((leader, rival)), pair)
    return {
        "rival": rival,
        "correct": pair["correct"],
        "total": pair["total"],
        "difference": pair["difference"],
        "clusters": pair["clusters"],
        "p": pair["p"],
        "p_adjusted": test["p_adjusted"],
        "detectable": test["detectable"],
    }


def _unfinished(leader: str, rows: Rows, right: Right) -> list[str]:
    """Imagines the leader's missing replies wrong and a rival's right, on what was planned for both."""
    planned = {name: {(row.item.id, row.attempt) for row in rows[name]} for name in rows}
    marks = {name: marks_of(rows[name], right) for name in rows}
    found = set()
    for rival in rows.keys() - {leader}:
        shared = planned[leader] & planned[rival]
        worst = sum(marks[leader].get(slot, False) for slot in shared)
        best = sum(marks[rival].get(slot, True) for slot in shared)
        if best > worst:
            found |= {name for name in (leader, rival) if not shared <= marks[name].keys()}
    return [name for name in rows if name in found]
