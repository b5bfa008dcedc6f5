"""A key's truth and tolerance, in words."""

from collections.abc import Mapping

from rasero.core.words import Voice, with_decimals
from rasero.grading.numerals import canonical, written
from rasero.grading.tolerance import parts_of


def truth_text(truth: object, t: Voice) -> str:
    if truth is None:
        return t("no computable answer", "sin respuesta computable")
    if isinstance(truth, list):
        return t(", ", "; ").join(truth_text(element, t) for element in truth)
    text = str(truth)
    return text if canonical(text) is None else with_decimals(text).say(t.language)


def tolerance_text(tolerance: str, t: Voice) -> str:
    if not (parts := parts_of(tolerance)):
        return t("exact", "exacta") if tolerance == "exact" else tolerance
    width = written(100 * parts.width) + t("%", "\u00a0%") if parts.relative else written(parts.width)
    centre = "" if parts.centre is None else t(" around ", " en torno a ") + written(parts.centre)
    return with_decimals(f"±{width}{centre}").say(t.language)


def key_text(key: Mapping[str, object], t: Voice) -> str:
    truth = truth_text(key.get("truth"), t)
    return truth if key.get("truth") is None else f"{truth} ({tolerance_text(str(key.get('tolerance')), t)})"
