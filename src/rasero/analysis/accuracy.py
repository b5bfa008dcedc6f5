"""From judged replies to the figures of an accuracy study."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, get_args

from rasero.analysis.accuracy_types import (
    AccuracyAnalysis,
    BreakingPointFigures,
    CountedOutcomes,
    Gap,
    SubjectAccuracy,
    SuspectKey,
)
from rasero.analysis.comparisons import comparisons, lead_among
from rasero.analysis.confidence import confidence_figures
from rasero.analysis.contrasts import contrasts
from rasero.analysis.formats import FollowsFormat, format_figures
from rasero.analysis.limits import counts_by_family, effective_count, headroom, size_limits
from rasero.analysis.repeats import SameAnswer, repeat_figures
from rasero.analysis.results import Results, by_tag, grouped
from rasero.analysis.stats.breaking import breaking_point
from rasero.analysis.stats.intervals import Count, Interval, clustered_wilson, difference_interval
from rasero.analysis.tally import Right, asked, count_right, counts_by_group, repeatability, scored, tally
from rasero.core.records import Item, Outcome, Result

_WHOLE_NUMBER = re.compile(r"\s*([-+]?\d{1,15})(?:\.0+)?\s*")


class Contrast(NamedTuple):
    """Two values of a tag, whose items a protocol sets against each other."""

    tag: str
    easier: str
    harder: str


class Scoring(NamedTuple):
    """What a protocol decides about how its verdicts are counted."""

    right: Right
    breakdowns: Sequence[str]
    contrast: Contrast | None = None
    follows_format: FollowsFormat | None = None
    same_answer: SameAnswer | None = None


def accuracy_figures(results: Results, scoring: Scoring) -> AccuracyAnalysis:
    rows = {subject.name: scored(results.of(subject.name)) for subject in results.subjects}
    parts = tag_values(results.items, "part")
    subjects = {name: _subject(rows[name], parts, scoring, results) for name in rows}
    main = {subject.name: rows[subject.name] for subject in results.subjects if not subject.exploratory}
    compared = comparisons(main, None, scoring.right)
    for part in parts if len(parts) > 1 else ():
        in_part = {name: by_tag(main[name], "part").get(part, []) for name in main}
        compared += comparisons(in_part, part, scoring.right)
    heard = [name for name in main if main[name] and asked(results.of(name))]
    ranking = sorted(heard, key=lambda name: -(subjects[name]["accuracy"] or 0))
    return {
        "subjects": subjects,
        "parts": parts,
        "comparisons": compared,
        "contrasts": contrasts(results, scoring.right, scoring.breakdowns),
        "suspect_keys": list(_suspect_keys(results, scoring.right)),
        "ranking": ranking,
        "lead": lead_among({name: subjects[name] for name in ranking}),
        "outcomes": _outcomes(results.rows, scoring.right),
    }


def tag_values(items: Sequence[Item], tag: str) -> list[str]:
    return list(dict.fromkeys(str(item.tags[tag]) for item in items if tag in item.tags))


def whole_levels(levels: Iterable[str]) -> dict[str, int] | None:
    """Reads each level as a whole number. None if any is not one, as "easy" and 0.5 are not."""
    numbers = {}
    for level in levels:
        if not (match := _WHOLE_NUMBER.fullmatch(level)):
            return None
        numbers[level] = int(match[1])
    return numbers


def _subject(rows: list[Result], parts: Sequence[str], scoring: Scoring, results: Results) -> SubjectAccuracy:
    right, in_part = scoring.right, by_tag(rows, "part")
    scales = results.facts.get("scales", {})
    by_family = counts_by_family(asked(rows), right, scales) if scales else {}
    return {
        **tally(rows, right),
        "parts": {part: {**tally(in_part.get(part, []), right), "sat": part in in_part} for part in parts},
        "by": {
            tag: {value: tally(tagged, right) for value, tagged in by_tag(rows, tag).items()}
            for tag in scoring.breakdowns
        },
        "attempts": repeatability(rows, right),
        "gap": _gap(asked(rows), scoring.contrast, right) if scoring.contrast else None,
        "breaking_point": _breaking_point(asked(rows), right),
        "size_limits": size_limits(by_family, scales),
        "headroom": headroom(by_family, scales, results.items),
        "format": format_figures(rows, right, scoring.follows_format) if scoring.follows_format else None,
        "confidence": confidence_figures(rows, right),
        "repeats": repeat_figures(rows, right, scoring.same_answer),
    }


def _gap(rows: Sequence[Result], contrast: Contrast, right: Right) -> Gap | None:
    by_value = by_tag(rows, contrast.tag)
    if contrast.easier not in by_value or contrast.harder not in by_value:
        return None

    def estimate(value: str) -> tuple[float, Interval]:
        tagged = by_value[value]
        return count_right(tagged, right) / len(tagged), clustered_wilson(counts_by_group(tagged, right))

    easier, harder = estimate(contrast.easier), estimate(contrast.harder)
    interval = difference_interval(*easier, *harder)
    return {"difference": easier[0] - harder[0], "interval": interval, "harder": interval[0] > 0}


def _breaking_point(rows: Sequence[Result], right: Right) -> BreakingPointFigures | None:
    numbers = whole_levels(by_tag(rows, "level"))
    if not numbers or len(set(numbers.values())) < 2:
        return None
    levelled = (row for row in rows if "level" in row.item.tags)
    counts: dict[float, Count] = {}
    for level, at_level in grouped(levelled, lambda row: numbers[str(row.item.tags["level"])]).items():
        counts[level] = effective_count(at_level, right)
    point = breaking_point(counts)
    levels = sorted(set(numbers.values()))
    return {"where": point.where, "level": point.level, "low": point.low, "high": point.high, "levels": levels}


def _outcomes(rows: Sequence[Result], right: Right) -> CountedOutcomes:
    answered: list[str] = sorted({row.verdict.outcome for row in scored(rows)} - {"no_answer"})
    return {
        "correct": [outcome for outcome in answered if outcome in right],
        "incorrect": [outcome for outcome in answered if outcome not in right],
    }


def _suspect_keys(results: Results, right: Right) -> Iterator[SuspectKey]:
    """Finds the items that nobody got right, and on which all who answered agree."""
    # A partial or a fail may well hold the key's value, and fall short in its working.
    casts_no_doubt = {*get_args(Outcome), *right} - {"incorrect"}
    # One subject under two conditions is no second opinion.
    seated = results.study.seats(subject.name for subject in results.subjects)
    subject_of = {name: subject for subject, names in seated.items() for name in names.values()}
    answered = grouped((row for row in results.rows if row.verdict.extracted is not None), lambda row: row.item.id)
    for item, replies in answered.items():
        answers = {row.verdict.extracted for row in replies}
        all_wrong = not any(row.verdict.outcome in casts_no_doubt for row in replies)
        subjects = {subject_of.get(row.subject, row.subject) for row in replies}
        if all_wrong and len(answers) == 1 and len(subjects) > 1:
            yield {"item": item, "answer": answers.pop() or "", "replies": len(replies)}
