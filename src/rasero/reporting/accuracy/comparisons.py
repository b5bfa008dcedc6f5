"""The tables that compare each pair of subjects."""

from collections.abc import Iterator

from rasero.analysis.accuracy_types import Comparison, ScoredFigures
from rasero.analysis.results import grouped
from rasero.analysis.tally import so_far
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table
from rasero.reporting.accuracy.cells import scored_link
from rasero.reporting.accuracy.overview import Label, parts_sat


def comparison_tables(figures: ScoredFigures, label: Label, t: Voice) -> Iterator[Block]:
    if figures["comparisons"]:
        yield t(
            "Each pair is compared on the replies that both subjects were asked for, by an exact sign-flip test "
            "that keeps related items together. The p values are corrected for the number of pairs (Holm). "
            "“No detectable difference” does not mean that two subjects are equal.",
            "Cada par se compara en las respuestas que se pidieron a ambos sujetos, con una prueba exacta de "
            "permutación de signos que mantiene juntos los ítems afines. Los valores p se corrigen por el número de "
            "pares (Holm). «Sin diferencia detectable» no significa que dos sujetos sean iguales.",
        )
        yield t(
            "The difference is the accuracy of the first less that of the second, in percentage points. Its 95% "
            "interval is not corrected for the number of pairs, so it may exclude zero where no difference is "
            "detectable.",
            "La diferencia es el acierto del primero menos el del segundo, en puntos porcentuales. Su intervalo del "
            "95\u00a0% no se corrige por el número de pares, así que puede excluir el cero aunque no haya diferencia "
            "detectable.",
        )
    if figures["comparisons"] and figures["contrasts"]:
        yield t(
            "A pair that is a planned contrast is also tested under Effects, with a correction for the contrasts "
            "alone. The findings give that p, which may be smaller than the one here.",
            "Un par que forma un contraste previsto se prueba también en Efectos, donde solo se corrige por los "
            "contrastes. Los hallazgos dan ese p, que puede ser menor que el de aquí.",
        )
    columns = [
        t("Pair", "Par"),
        t("First", "Primero"),
        t("Second", "Segundo"),
        t("Difference", "Diferencia"),
        t("Clusters", "Grupos"),
        t("p alone", "p sin corregir"),
        t("Corrected p", "p corregido"),
        t("Reading", "Lectura"),
    ]
    note = t(
        "Right replies of each subject, on those that both were asked for. The difference is in percentage points, "
        "with its uncorrected 95% interval. The p is that of a sign-flip test by clusters, corrected by Holm's method.",
        "Aciertos de cada sujeto, en las respuestas que se pidieron a ambos. La diferencia va en puntos porcentuales, "
        "con su intervalo del 95\u00a0% sin corregir. El p es el de una prueba de permutación de signos por grupos, y "
        "se corrige por el método de Holm.",
    )
    for part, pairs in grouped(figures["comparisons"], lambda pair: pair["part"] or "").items():
        rows: list[list[Cell | str]] = [
            [
                f"{pair['first']} · {pair['second']}",
                *_scores(pair, figures, t),
                _difference_cell(pair, t),
                str(pair["clusters"]),
                t.p_value(pair["p"]),
                t.p_value(pair["p_adjusted"]),
                t("the first is better", "el primero es mejor")
                if pair["detectable"]
                else t("no detectable difference", "sin diferencia detectable"),
            ]
            for pair in sorted(pairs, key=lambda pair: pair["p"])
        ]
        yield Table(label(part) if part else t("All items", "Todos los ítems"), columns, rows, note)


def _difference_cell(pair: Comparison, t: Voice) -> Cell:
    low, high = pair["interval"]
    return Cell(t.number(100 * pair["difference"], 1), aside=t.numbers((100 * low, 100 * high), 1))


def _scores(pair: Comparison, figures: ScoredFigures, t: Voice) -> Iterator[Cell]:
    """Gives each side's score. It has a link only if one can open just the replies that the two share."""
    sides = {name: figures["subjects"][name] for name in (pair["first"], pair["second"])}
    first, second = map(parts_sat, sides.values())
    shared = [pair["part"]] if pair["part"] else [part for part in first if part in second]
    for (name, subject), correct in zip(sides.items(), pair["correct"], strict=True):
        link = None
        if so_far(subject)["total"] == pair["total"]:
            link = scored_link(name, subject)
        elif sum(so_far(subject["parts"][part])["total"] for part in shared) == pair["total"]:
            link = scored_link(name, subject, part=shared)
        yield Cell(t.fraction(correct, pair["total"]), link)
