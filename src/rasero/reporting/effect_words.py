"""An effect in words: "With Python, mine gained 31 points; 95% interval, 22 to 40"."""

from rasero.analysis.accuracy_types import Contrast
from rasero.analysis.stats.paired import ALPHA
from rasero.core.words import Numeric, Voice


def points(share: float, t: Voice, *, signed: bool = False) -> str:
    """Writes a share as percentage points. Less than one point keeps a decimal, and its sign."""
    size = 100 * abs(share) * (1 + 1e-12)  # halves round up
    digits = t.number(size, 1 if 0 < size < 0.95 else 0)
    sign = "−" if share < 0 else "+" * (signed and share > 0)
    return Numeric(sign + digits, value=100 * share)


def points_span(interval: tuple[float, float], t: Voice) -> str:
    return t.span(*(points(end, t) for end in interval))


def effect_sentence(contrast: Contrast, planned: int, t: Voice) -> str:
    """Says what a condition did to a subject, who has `planned` replies under it."""
    parts = [_effect(contrast, t), _doubt(contrast, t), _scores(contrast, t)]
    if contrast["total"] < planned:
        share = t.out_of(contrast["total"], planned)
        parts.append(
            t(
                f"Only {share} planned replies have a pair so far.",
                f"Por ahora solo tienen pareja {share} respuestas previstas.",
            )
        )
    return " ".join(filter(None, parts))


def _named(condition: str, t: Voice) -> str:
    return "Python" if condition.lower() == "python" else t(f"“{condition}”", f"«{condition}»")


def _with_unit(number: str, t: Voice) -> str:
    return f"{number} " + (t("point", "punto") if number.lstrip("+−") == "1" else t("points", "puntos"))


def _effect(contrast: Contrast, t: Voice) -> str:
    subject, condition = contrast["subject"], _named(contrast["condition"], t)
    difference, (low, high) = contrast["difference"], contrast["interval"]
    if not contrast["detectable"]:
        amount = _with_unit(points(difference, t, signed=True), t)
        lead = t(
            f"With {condition}, {subject} showed no detectable change: {amount}",
            f"Con {condition}, {subject} no mostró un cambio detectable: {amount}",
        )
    else:
        verb = t("gained", "ganó") if difference > 0 else t("lost", "perdió")
        amount = _with_unit(points(abs(difference), t), t)
        lead = t("With", "Con") + f" {condition}, {subject} {verb} {amount}"
        if difference < 0:
            low, high = -high, -low
    return lead + t("; 95% interval, ", "; intervalo del 95 %, ") + points_span((low, high), t) + "."


def _doubt(contrast: Contrast, t: Voice) -> str:
    if contrast["detectable"]:
        return ""
    if contrast["too_few_clusters"]:
        return t("There are too few items to show any.", "Hay muy pocos ítems para mostrar alguno.")
    if contrast["p"] <= ALPHA:
        return t(
            "Alone it would count as an effect, but among all the contrasts planned it may be chance.",
            "Por sí solo contaría como efecto, pero entre todos los contrastes previstos puede deberse al azar.",
        )
    return ""


def _scores(contrast: Contrast, t: Voice) -> str:
    score, before = t.out_of(contrast["correct"], contrast["total"]), contrast["baseline_correct"]
    baseline = _named(contrast["baseline"], t)
    return t(
        f"It was right in {score}, against {before} with {baseline}.",
        f"Acertó {score}, frente a {before} con {baseline}.",
    )
