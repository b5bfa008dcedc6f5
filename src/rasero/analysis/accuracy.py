"""From judged replies to the figures of an accuracy study."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from rasero.analysis.results import Results, by_tag, grouped
from rasero.analysis.stats.breaking import breaking_point
from rasero.analysis.stats.intervals import ENOUGH_GROUPS, Count, difference_interval, effective_size
from rasero.analysis.stats.paired import ALPHA, holm, sign_flip_p
from rasero.analysis.tally import counts_by_group, group_of, is_right, repeatability, scored, tally
from rasero.core.records import UNASKED, Item, Json, Result


def accuracy_figures(results: Results, breakdowns: Sequence[str]) -> Json:
    rows = {subject.name: scored(results.of(subject.name)) for subject in results.subjects}
    parts = tag_values(results.items, "part")
    main = {subject.name: rows[subject.name] for subject in results.subjects if not subject.exploratory}
    comparisons = _comparisons(main, None)
    for part in parts if len(parts) > 1 else ():
        comparisons += _comparisons({name: by_tag(own, "part").get(part, []) for name, own in main.items()}, part)
    return {
        "subjects": {name: _subject(own, parts, breakdowns) for name, own in rows.items()},
        "parts": parts,
        "comparisons": comparisons,
        "suspect_keys": _suspect_keys(results.rows),
    }


def tag_values(items: Sequence[Item], tag: str) -> list[str]:
    return list(dict.fromkeys(str(item.tags[tag]) for item in items if tag in item.tags))


def cluster_count(items: Sequence[Item]) -> int:
    """How many units a paired test of these items has."""
    groups = len(set(map(group_of, items)))
    return groups if groups >= ENOUGH_GROUPS else len(items)


def _subject(rows: list[Result], parts: Sequence[str], breakdowns: Sequence[str]) -> Json:
    by = {tag: {value: tally(own) for value, own in by_tag(rows, tag).items()} for tag in breakdowns}
    in_part, asked = by_tag(rows, "part"), [row for row in rows if row.reply.status not in UNASKED]
    return tally(rows) | {
        "parts": {part: tally(in_part.get(part, [])) | {"sat": part in in_part} for part in parts},
        "by": by,
        "attempts": repeatability(rows),
        "gap": _gap(asked),
        "breaking_point": _breaking_point(asked),
    }


def _gap(rows: Sequence[Result]) -> Json | None:
    by_type = by_tag(rows, "type")
    if not {"closed-form", "emergent"} <= set(by_type):
        return None
    closed, emergent = tally(by_type["closed-form"]), tally(by_type["emergent"])
    interval = difference_interval(closed["accuracy"], closed["interval"], emergent["accuracy"], emergent["interval"])
    return {"difference": closed["accuracy"] - emergent["accuracy"], "interval": interval}


def _breaking_point(rows: Sequence[Result]) -> Json | None:
    levels = {}
    for level, own in by_tag(rows, "level").items():
        size = effective_size(counts_by_group(own))
        levels[int(level)] = Count(size * (sum(map(is_right, own)) / len(own)), size)
    return breaking_point(levels)._asdict() | {"levels": sorted(levels)} if len(levels) > 1 else None


def _comparisons(rows: dict[str, list[Result]], part: str | None) -> list[Json]:
    """Each pair, on the slots that both were really asked: a failed call is not a model's miss."""
    if len(rows) < 2:
        return []
    marks = {
        name: {(row.item.id, row.attempt): is_right(row) for row in own if row.reply.status not in UNASKED}
        for name, own in rows.items()
    }
    groups = {row.item.id: group_of(row.item) for own in rows.values() for row in own}
    pairs = [pair for a, b in combinations(marks, 2) if (pair := _compared(marks, groups, a, b))]
    return [
        {"part": part, **pair, "p_adjusted": adjusted, "detectable": adjusted <= ALPHA}
        for pair, adjusted in zip(pairs, holm([pair["p"] for pair in pairs]), strict=True)
    ]


def _compared(marks: dict[str, dict[tuple[str, int], bool]], groups: dict[str, str], a: str, b: str) -> Json | None:
    shared = [slot for slot in marks[a] if slot in marks[b]]
    if not shared:
        return None
    correct = {name: sum(marks[name][slot] for slot in shared) for name in (a, b)}
    a, b = sorted(correct, key=lambda name: -correct[name])
    by_group = len({groups[item] for item, _ in shared}) >= ENOUGH_GROUPS
    differences: Counter[str] = Counter()
    for slot in shared:
        differences[groups[slot[0]] if by_group else slot[0]] += marks[a][slot] - marks[b][slot]
    return {
        "first": a,
        "second": b,
        "correct": [correct[a], correct[b]],
        "total": len(shared),
        "clusters": len(differences),
        "differing_clusters": sum(map(bool, differences.values())),
        "p": sign_flip_p(list(differences.values())),
    }


def _suspect_keys(rows: Sequence[Result]) -> list[Json]:
    """Items that nobody got right, and on which all who answered agree."""
    answered = grouped((row for row in rows if row.verdict.extracted is not None), lambda row: row.item.id)
    return [
        {"item": item, "answer": own[0].verdict.extracted, "replies": len(own)}
        for item, own in answered.items()
        if len({row.subject for row in own}) > 1
        and {(row.verdict.outcome, row.verdict.extracted) for row in own} == {("incorrect", own[0].verdict.extracted)}
    ]
