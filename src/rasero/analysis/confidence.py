"""From each reply's confidence and verdict to a subject's calibration."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from rasero.analysis.confidence_types import CalibrationBand, ConfidenceFigures, ConfidentError
from rasero.analysis.results import grouped
from rasero.analysis.stats.calibration import Forecast, auroc, brier
from rasero.analysis.stats.intervals import clustered_wilson
from rasero.analysis.tally import Right, asked, count_right, counts_by_group
from rasero.core.records import Result
from rasero.grading.confidence import Lack

CONFIDENT = 0.9
BANDS = 10
VALUE, LACK = "confidence", "confidence_missing"
"""The details of a verdict that hold the confidence, and the reason why there is none. They come together."""


def confidence_of(row: Result) -> float | None:
    details = row.verdict.details
    return details.get(VALUE) if LACK in details else None


def lack_of(row: Result) -> Lack | None:
    return row.verdict.details.get(LACK)


def band_of(confidence: float) -> int:
    """Numbers the band that holds a confidence, from 0."""
    return min(BANDS - 1, int(round(confidence * BANDS, 9)))


def is_confident_error(row: Result, right: Right) -> bool:
    is_miss = row.verdict.outcome not in right and row.verdict.outcome != "not_applicable"
    return is_miss and (confidence_of(row) or 0) >= CONFIDENT


def confidence_figures(rows: Sequence[Result], right: Right) -> ConfidenceFigures | None:
    """Scores one subject's confidence, over its graded replies. None if none was asked for or imported."""
    heard = [row for row in asked(rows) if LACK in row.verdict.details]
    if not heard:
        return None
    stated = [(row, confidence) for row in heard if (confidence := confidence_of(row)) is not None]
    forecasts = [Forecast(confidence, row.verdict.outcome in right) for row, confidence in stated]
    bands = grouped(stated, lambda pair: band_of(pair[1]))
    errors = [
        ConfidentError(item=row.item.id, attempt=row.attempt, confidence=confidence, answer=row.verdict.extracted)
        for row, confidence in stated
        if is_confident_error(row, right)
    ]
    return {
        "stated": len(stated),
        "missing": len(heard) - len(stated),
        "reasons": dict(Counter(lack for row in heard if (lack := lack_of(row))).most_common()),
        "mean": fmean(forecast.confidence for forecast in forecasts) if stated else None,
        "accuracy": fmean(forecast.right for forecast in forecasts) if stated else None,
        "brier": brier(forecasts) if stated else None,
        "auroc": auroc(forecasts),
        "curve": [_band(number, bands[number], right) for number in sorted(bands)],
        "confident": sum(forecast.confidence >= CONFIDENT for forecast in forecasts),
        "confident_errors": sorted(errors, key=lambda error: -error["confidence"]),
    }


def _band(number: int, stated: Sequence[tuple[Result, float]], right: Right) -> CalibrationBand:
    rows = [row for row, _ in stated]
    correct = count_right(rows, right)
    return {
        "low": number / BANDS,
        "high": (number + 1) / BANDS,
        "total": len(rows),
        "correct": correct,
        "confidence": fmean(confidence for _, confidence in stated),
        "accuracy": correct / len(rows),
        "interval": clustered_wilson(counts_by_group(rows, right)),
    }
