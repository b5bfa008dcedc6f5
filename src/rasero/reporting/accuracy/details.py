"""Accuracy cut finer: by pair of subjects, by tag, by level, by size and by item."""

from collections.abc import Iterator, Sequence

from rasero.analysis.accuracy import Scoring, tag_values, whole_levels
from rasero.analysis.accuracy_types import ScoredFigures
from rasero.analysis.results import Results, grouped
from rasero.analysis.tally import ItemResult, Right, item_result, scored
from rasero.core.records import Item, Result
from rasero.core.words import Voice
from rasero.document import Block, Cell, Chart, Table, replies_link
from rasero.document.axes import log_axis, percent_axis
from rasero.document.charts import Point, Series, Tile, heat_map, scatter, small_multiples
from rasero.document.svg import BLUE, ORANGE, RULE, SKY
from rasero.reporting.accuracy.findings import breaking_text, main_subjects
from rasero.reporting.accuracy.overview import Label, Subjects, ranked, score_cell
from rasero.reporting.replies import tag_filter

MAX_TAG_VALUES = 60
MAX_MAP_ITEMS = 120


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


def breakdown(
    results: Results, figures: ScoredFigures, tag: str, scoring: Scoring, label: Label, t: Voice
) -> Iterator[Block]:
    subjects = ranked(figures["subjects"])
    values = [v for v in tag_values(results.items, tag) if any(v in s["by"][tag] for s in subjects.values())]
    if not 1 < len(values) <= MAX_TAG_VALUES:
        return
    values = levels_in_order(values) if tag == "level" else values
    names = [t.subject(name, subject["exploratory"]) for name, subject in subjects.items()]
    cells = [
        [score_cell(s["by"][tag].get(v), replies_link(subject=name, **{tag_filter(tag): v}), t) for v in values]
        for name, s in subjects.items()
    ]
    title = t("By ", "Por ") + label(tag).lower()
    if len(values) > max(5, len(names)):  # the longer side goes down the page
        turned = zip(map(label, values), zip(*cells, strict=True), strict=True)
        yield Table(title, [label(tag), *names], [[value, *row] for value, row in turned])
        return
    columns = [t("Subject", "Sujeto"), *map(label, values)]
    if scoring.contrast and tag == scoring.contrast.tag and any(subject["gap"] for subject in subjects.values()):
        columns.append(t("Gap", "Brecha"))
        for row, subject in zip(cells, subjects.values(), strict=True):
            gap = subject["gap"]
            row.append(Cell(t.percent(gap["difference"]), aside=t.percents(gap["interval"])) if gap else Cell("–"))
    yield Table(title, columns, [[name, *row] for name, row in zip(names, cells, strict=True)])


def levels_in_order(levels: Sequence[str]) -> list[str]:
    """Sorts levels that are numbers. Any others stay in the order of the items."""
    try:
        return sorted(levels, key=float)
    except ValueError:
        return list(levels)


def _level_chart(subjects: Subjects, t: Voice) -> Iterator[Block]:
    tallies = {name: subject["by"].get("level", {}) for name, subject in subjects.items()}
    levels = levels_in_order(list(dict.fromkeys(level for by_level in tallies.values() for level in by_level)))
    series = [
        Series(
            t.subject(name, subjects[name]["exploratory"]),
            [by_level[level]["accuracy"] if level in by_level else None for level in levels],
            [replies_link(subject=name, level=level) for level in levels],
        )
        for name, by_level in tallies.items()
    ]
    if levels:
        title = t("Accuracy against level", "Acierto según el nivel")
        yield Chart(title, small_multiples(title, series, levels, percent_axis(t)))


def level_blocks(results: Results, figures: ScoredFigures, t: Voice) -> Iterator[Block]:
    levels = tag_values(results.items, "level")
    if len(levels) > 1 and not whole_levels(levels):
        yield t(
            "Not every level is a whole number. A breaking point is fitted only to levels that all are.",
            "No todos los niveles son números enteros. El punto de quiebre solo se calcula cuando todos lo son.",
        )
    subjects = {name: subject for name, subject in ranked(figures["subjects"]).items() if subject["breaking_point"]}
    if not subjects:
        return
    yield from _level_chart(subjects, t)
    yield Table(
        t("Breaking points", "Puntos de quiebre"),
        [t("Subject", "Sujeto"), t("Level at 50%", "Nivel al 50 %")],
        [
            [t.subject(name, subject["exploratory"]), breaking_text(point, t)]
            for name, subject in subjects.items()
            if (point := subject["breaking_point"])
        ],
        t(
            "Where a logistic curve fitted to the levels crosses 50%, with its 95% profile-likelihood interval.",
            "Donde una curva logística ajustada a los niveles cruza el 50 %, con su intervalo del 95 % por "
            "verosimilitud perfilada.",
        ),
    )


def size_chart(figures: ScoredFigures, t: Voice) -> Iterator[Block]:
    points = [
        Point(name, subject["size"], subject["accuracy"], link=replies_link(subject=name))
        for name, subject in main_subjects(figures).items()
        if subject["size"] and subject["accuracy"] is not None
    ]
    if len(points) > 1:
        title = t("Accuracy against model size", "Acierto según el tamaño del modelo")
        unit = t("Billions of parameters (log scale)", "Miles de millones de parámetros (escala log.)")
        yield Chart(title, scatter(title, points, log_axis((p.x for p in points), t), percent_axis(t), unit))


def item_map(results: Results, figures: ScoredFigures, right: Right, t: Voice) -> Iterator[Block]:
    key: dict[ItemResult, Tile] = {
        "always": Tile(BLUE, "✓", t("always right", "siempre acierta"), light=True),
        "sometimes": Tile(SKY, "~", t("sometimes right", "acierta a veces")),
        "wrong": Tile(ORANGE, "×", t("wrong", "errónea")),
        "no_answer": Tile(RULE, "·", t("no answer", "sin respuesta")),
    }
    by_item = grouped(scored(results.rows), lambda row: row.item.id)
    # An even sample, so that every family and level shows.
    shown = list(by_item)[:: -(-len(by_item) // MAX_MAP_ITEMS) or 1]
    if not shown:
        return
    subjects = ranked(figures["subjects"])

    def tile(rows: Sequence[Result]) -> Tile | None:
        if not rows:
            return None
        kind = key[item_result(rows, right)]
        subject, item, _ = rows[0].slot
        return kind._replace(hint=f"{subject}, {item}: {kind.hint}", link=replies_link(subject=subject, item=item))

    tiles = [[tile([row for row in by_item[item] if row.subject == name]) for item in shown] for name in subjects]
    names = [t.subject(name, subject["exploratory"]) for name, subject in subjects.items()]
    title = t("Subject by item", "Sujeto por ítem")
    some = t(
        f"Shows an even sample: {len(shown)} of the {len(by_item)} items.",
        f"Muestra una selección uniforme: {len(shown)} de los {len(by_item)} ítems.",
    )
    columns = [_short_name(by_item[item][0].item, figures["protocol"]) for item in shown]
    yield Chart(
        title, heat_map(title, names, columns, tiles, list(key.values())), some if len(shown) < len(by_item) else ""
    )


def _short_name(item: Item, protocol: str) -> str:
    tags = item.tags
    name = f"{tags['family']} L{tags['level']}" if {"family", "level", "index"} <= set(tags) else item.id
    return name.removeprefix(f"{protocol}/")
