"""From judged replies to the figures of an accuracy study."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, get_args

from rasero.analysis.accuracy_types import (
    AccuracyAnalysis,
    BreakingPointFigures,
    CountedOutcomes,
    Gap,
    PartTally,
    SubjectAccuracy,
    SuspectKey,
    Tally,
)
from rasero.analysis.comparisons import comparisons, lead_among
from rasero.analysis.confidence import confidence_figures
from rasero.analysis.contrasts import contrasts
from rasero.analysis.formats import FollowsFormat, format_figures
from rasero.analysis.limits import counts_by_family, effective_count, headroom, size_limits
from rasero.analysis.repeats import SameAnswer, repeat_figures
from rasero.analysis.results import Results, by_tag, grouped
from rasero.analysis.standings import (
    cohort_numbers,
    items_asked,
    on_common_replies,
    planned_pairs,
    rows_in_part,
    standings_of,
)
from rasero.analysis.stats.breaking import breaking_point
from rasero.analysis.stats.intervals import Count, difference_interval
from rasero.analysis.tally import Right, asked, counts, repeatability, scored, tally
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
    right, parts = scoring.right, tag_values(results.items, "part")
    rows = {subject.name: scored(results.of(subject.name)) for subject in results.subjects}
    main = {subject.name: rows[subject.name] for subject in results.subjects if not subject.exploratory}
    compared = comparisons(main, None, right)
    for part in parts if len(parts) > 1 else ():
        compared += comparisons(rows_in_part(main, part), part, right)
    contrasted = contrasts(results, right, scoring.breakdowns)
    heard = {name: main[name] for name in main if main[name] and asked(results.of(name))}
    standings = standings_of(heard, parts, compared, planned_pairs(contrasted, results), right)
    cohorts = cohort_numbers(rows, leader=standings[0]["leader"] if standings else None)
    subjects = {name: _subject(rows[name], parts, cohorts[name], scoring, results) for name in rows}
    ranking = sorted(heard, key=lambda name: -(subjects[name]["accuracy"] or 0))
    rivals = {name: rows[name] for name in standings[0]["subjects"]} if standings else {}
    return {
        "subjects": subjects,
        "parts": parts,
        "comparisons": compared,
        "contrasts": contrasted,
        "suspect_keys": list(_suspect_keys(results, right)),
        "ranking": ranking,
        "lead": lead_among({name: subjects[name] for name in ranking}),
        "standings": standings,
        "common": on_common_replies(rivals, right) if len({cohorts[name] for name in rivals}) > 1 else {},
        "outcomes": _outcomes(results.rows, right),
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


def _subject(
    rows: list[Result], parts: Sequence[str], cohort: int, scoring: Scoring, results: Results
) -> SubjectAccuracy:
    right, in_part = scoring.right, by_tag(rows, "part")
    arrived, follows = asked(rows), scoring.follows_format
    scales = results.facts.get("scales", {})
    by_family = counts_by_family(arrived, right, scales) if scales else {}
    return {
        **tally(rows, right),
        "verdicts": dict(Counter(row.verdict.outcome for row in rows)),
        "items_asked": len(items_asked(rows)),
        "items_in_study": results.graded_items,
        "cohort": cohort,
        "parts": {part: _part(in_part.get(part, []), scoring) for part in parts},
        "by": _breakdowns(rows, scoring),
        "attempts": repeatability(rows, right),
        "gap": _gap(rows, scoring),
        "breaking_point": _breaking_point(arrived, right),
        "size_limits": size_limits(by_family, scales),
        "headroom": headroom(by_family, scales, results.items),
        "format": format_figures(rows, right, follows) if follows else None,
        "format_so_far": format_figures(arrived, right, follows) if follows and len(arrived) < len(rows) else None,
        "confidence": confidence_figures(rows, right),
        "repeats": repeat_figures(rows, right, scoring.same_answer),
    }


def _part(rows: Sequence[Result], scoring: Scoring) -> PartTally:
    return {
        **tally(rows, scoring.right),
        "sat": bool(rows),
        "by": _breakdowns(rows, scoring),
        "gap": _gap(rows, scoring),
    }


def _breakdowns(rows: Sequence[Result], scoring: Scoring) -> dict[str, dict[str, Tally]]:
    return {
        tag: {value: tally(tagged, scoring.right) for value, tagged in by_tag(rows, tag).items()}
        for tag in scoring.breakdowns
    }


def _gap(rows: Sequence[Result], scoring: Scoring) -> Gap | None:
    if not (contrast := scoring.contrast):
        return None
    by_value = by_tag(asked(rows), contrast.tag)
    easier, harder = (counts(by_value.get(value, []), scoring.right) for value in (contrast.easier, contrast.harder))
    if not (easier["interval"] and harder["interval"]):
        return None
    easy, hard = easier["correct"] / easier["total"], harder["correct"] / harder["total"]
    interval = difference_interval(easy, easier["interval"], hard, harder["interval"])
    clusters = [easier["clusters"], harder["clusters"]]
    return {"difference": easy - hard, "interval": interval, "harder": interval[0] > 0, "clusters": clusters}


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
    return {
        "where": point.where,
        "level": point.level,
        "low": point.low,
        "high": point.high,
        "levels": levels,
        "curve": {"midpoint": point.curve.midpoint, "slope": point.curve.slope} if point.curve else None,
    }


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
