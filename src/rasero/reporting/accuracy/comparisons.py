"""The tables that compare each pair of subjects."""

from collections.abc import Iterator

from rasero.analysis.accuracy_types import ScoredFigures
from rasero.analysis.results import grouped
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table, replies_link
from rasero.reporting.accuracy.overview import Label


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
            "The difference is the accuracy of the first less that of the second, in percentage points. Its interval "
            "is not corrected for the number of pairs, so it may exclude zero where no difference is detectable.",
            "La diferencia es el acierto del primero menos el del segundo, en puntos porcentuales. Su intervalo no se "
            "corrige por el número de pares, así que puede excluir el cero aunque no haya diferencia detectable.",
        )
    columns = [
        t("Pair", "Par"),
        t("Correct", "Correctas"),
        t("Difference", "Diferencia"),
        t("95% interval", "Intervalo del 95\u00a0%"),
        t("Corrected p", "p corregido"),
        t("Reading", "Lectura"),
    ]
    for part, pairs in grouped(figures["comparisons"], lambda pair: pair["part"] or "").items():
        rows: list[list[Cell | str]] = [
            [
                f"{pair['first']} · {pair['second']}",
                Cell(
                    t("{} and {} of {}", "{} y {} de {}").format(*pair["correct"], pair["total"]),
                    replies_link(subject=[pair["first"], pair["second"]], part=part or None),
                ),
                t.number(100 * pair["difference"], 1),
                t.span(*(t.number(100 * end, 1) for end in pair["interval"])),
                t.p_value(pair["p_adjusted"]),
                t("the first is better", "el primero es mejor")
                if pair["detectable"]
                else t("no detectable difference", "sin diferencia detectable"),
            ]
            for pair in sorted(pairs, key=lambda pair: pair["p"])
        ]
        yield Table(label(part) if part else t("All items", "Todos los ítems"), columns, rows)
