"""The change in accuracy: in words, in a chart and in a table."""

from collections.abc import Iterator, Sequence

from rasero.analysis.change.types import AccuracyPair
from rasero.core.words import Voice
from rasero.document import Cell, Chart, Table
from rasero.document.charts import Estimate, interval_chart
from rasero.reporting.accuracy.cells import with_clusters
from rasero.reporting.change.words import axis_around_zero, change_legend, pair_name, signed, signed_span, size_span


def findings(pair: AccuracyPair, t: Voice) -> Iterator[Cell]:
    name = _name(pair)
    difference, interval = pair["difference"], pair["interval"]
    if difference is None or interval is None:
        yield Cell(
            t(f"{name} has no item answered on both sides.", f"{name} no tiene ítems respondidos en ambos lados."),
            alert=True,
        )
        return
    size = t.number(100 * abs(difference), 1)
    span = (size_span if pair["detectable"] else signed_span)(interval, 1, t, 100)
    within = t(f"95% interval, {span}", f"intervalo del 95\u00a0%, de {span}")
    if not pair["detectable"]:
        points = signed(100 * difference, 1, t)
        text = t(
            f"No change is detectable for {name}: {points} points; {within}.",
            f"No se detecta un cambio en {name}: {points} puntos; {within}.",
        )
        yield Cell(text + _caveat(pair, t))
    elif difference > 0:
        yield Cell(t(f"In B, {name} gained {size} points; {within}.", f"En B, {name} ganó {size} puntos; {within}."))
    else:
        text = t(f"In B, {name} lost {size} points; {within}.", f"En B, {name} perdió {size} puntos; {within}.")
        yield Cell(text, alert=True)
    if any(pair["missing"]):
        first, second = pair["missing"]
        text = t(
            f"Replies of {name} that are missing or failed, and left out: {first} in A and {second} in B.",
            f"Respuestas de {name} que faltan o fallaron, y quedan fuera: {first} en A y {second} en B.",
        )
        yield Cell(text, alert=True)


def chart(pairs: Sequence[AccuracyPair], t: Voice) -> Chart:
    title = t("Change in accuracy, in points", "Cambio en el acierto, en puntos")
    estimates = []
    for pair in pairs:
        change = _change(pair, t)
        text = f"{change.text} ({change.aside})" if change.aside else change.text
        estimates.append(
            Estimate(_name(pair), text, pair["difference"], pair["interval"], hollow=not pair["detectable"])
        )
    intervals = [pair["interval"] for pair in pairs if pair["interval"]]
    unit = t("B minus A, in percentage points", "B menos A, en puntos porcentuales")
    axis = axis_around_zero(intervals, lambda tick: signed(100 * tick, 0, t), unit)
    note = t(
        "The intervals are paired: each reply is set against the other side's to the same item.",
        "Los intervalos son pareados: cada respuesta se compara con la del otro lado al mismo ítem.",
    )
    return Chart(title, interval_chart(title, estimates, axis, origin=0, legend=change_legend(t)), note)


def main_table(pairs: Sequence[AccuracyPair], t: Voice) -> Table:
    columns = [
        t("Subject", "Sujeto"),
        t("Pairs of replies", "Pares de respuestas"),
        "A",
        "B",
        t("Change, in points", "Cambio, en puntos"),
        t("Items gained", "Ítems ganados"),
        t("Items lost", "Ítems perdidos"),
        "p",
        t("Adjusted p", "p ajustado"),
    ]
    rows: list[list[Cell | str]] = [
        [
            _name(pair),
            str(pair["total"]),
            *map(t.percent, pair["accuracy"] or (None, None)),
            _change(pair, t),
            str(len(pair["gained"])),
            str(len(pair["lost"])),
            t.p_value(pair["p"]),
            t.p_value(pair["p_adjusted"]),
        ]
        for pair in pairs
    ]
    note = t(
        "On the items that both sides were asked. The test is a sign-flip test that keeps attempts and related items "
        "together. A change is detectable if its p, after Holm's correction for the number of rows, is at most 0.05.",
        "Sobre los ítems que se preguntaron en ambos lados. La prueba, de cambio de signos, mantiene juntos los "
        "intentos y los ítems afines. Un cambio se detecta si su p, con la corrección de Holm por el número de filas, "
        "no pasa de 0,05.",
    )
    return Table(t("Accuracy in A and B", "Acierto en A y B"), columns, rows, note)


def _name(pair: AccuracyPair) -> str:
    return pair_name(pair["first"], pair["second"])


def _change(pair: AccuracyPair, t: Voice) -> Cell:
    difference, interval = pair["difference"], pair["interval"]
    if difference is None or interval is None:
        return Cell("–")
    worse = pair["detectable"] and difference < 0
    span = with_clusters(signed_span(interval, 1, t, 100), pair["clusters"], t)
    return Cell(signed(100 * difference, 1, t), aside=span, alert=worse)


def _caveat(pair: AccuracyPair, t: Voice) -> str:
    if pair["too_few_clusters"]:
        return t(" So few items could not show any change.", " Tan pocos ítems no podrían mostrar ningún cambio.")
    low, high = pair["interval"] or (0, 0)
    if low > 0 or high < 0:
        return t(
            " It does not survive the correction for comparing several subjects.",
            " No resiste la corrección por comparar varios sujetos.",
        )
    return ""
