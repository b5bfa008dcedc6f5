"""Accuracy cut finer: by pair of subjects, by tag, by level, by size and by item."""

from collections.abc import Iterator, Sequence

from rasero.analysis.accuracy import tag_values
from rasero.analysis.results import Results, grouped
from rasero.analysis.tally import is_right, scored
from rasero.core.records import Json, Result
from rasero.core.words import Voice
from rasero.document import Block, Cell, Chart, Table, replies_link
from rasero.document.axes import log_axis, percent_axis
from rasero.document.charts import Point, Series, Tile, heat_map, scatter, small_multiples
from rasero.document.svg import BLUE, ORANGE, RULE, SKY
from rasero.reporting.accuracy.findings import breaking_text, main_subjects
from rasero.reporting.accuracy.overview import Label, ranked, score_cell

MAX_TAG_VALUES = 60
MAX_MAP_ITEMS = 120


def comparison_tables(figures: Json, label: Label, t: Voice) -> Iterator[Block]:
    if figures["comparisons"]:
        yield t(
            "Each pair is compared on the replies that both subjects were asked for, by an exact sign-flip test "
            "that keeps related items together. The p values are corrected for the number of pairs (Holm). "
            "“No detectable difference” does not mean that two subjects are equal.",
            "Cada par se compara en las respuestas que se pidieron a ambos sujetos, con una prueba exacta de "
            "permutación de signos que mantiene juntos los ítems afines. Los valores p se corrigen por el número de "
            "pares (Holm). «Sin diferencia detectable» no significa que dos sujetos sean iguales.",
        )
    columns = [t("Pair", "Par"), t("Correct", "Correctas"), t("Corrected p", "p corregido"), t("Reading", "Lectura")]
    for part, pairs in grouped(figures["comparisons"], lambda pair: pair["part"] or "").items():
        rows: list[list[Cell | str]] = [
            [
                f"{pair['first']} · {pair['second']}",
                Cell(
                    t("{} and {} of {}", "{} y {} de {}").format(*pair["correct"], pair["total"]),
                    replies_link(subject=[pair["first"], pair["second"]], part=part or None),
                ),
                t.p_value(pair["p_adjusted"]),
                t("the first is better", "el primero es mejor")
                if pair["detectable"]
                else t("no detectable difference", "sin diferencia detectable"),
            ]
            for pair in sorted(pairs, key=lambda pair: pair["p"])
        ]
        yield Table(label(part) if part else t("All items", "Todos los ítems"), columns, rows)


def breakdown(results: Results, figures: Json, tag: str, label: Label, t: Voice) -> Iterator[Block]:
    subjects = ranked(figures["subjects"])
    values = [v for v in tag_values(results.items, tag) if any(v in s["by"][tag] for s in subjects.values())]
    if not 1 < len(values) <= MAX_TAG_VALUES:
        return
    values = sorted(values) if tag == "level" else values
    names = [t.subject(name, own["exploratory"]) for name, own in subjects.items()]
    cells = [
        [score_cell(s["by"][tag].get(v), t, subject=name, **{tag: v}) for v in values] for name, s in subjects.items()
    ]
    title = t("By ", "Por ") + label(tag).lower()
    if len(values) > max(5, len(names)):  # the longer side goes down the page
        turned = zip(map(label, values), zip(*cells, strict=True), strict=True)
        yield Table(title, [label(tag), *names], [[value, *row] for value, row in turned])
        return
    columns = [t("Subject", "Sujeto"), *map(label, values)]
    if tag == "type" and any(own["gap"] for own in subjects.values()):
        columns.append(t("Gap", "Brecha"))
        for row, own in zip(cells, subjects.values(), strict=True):
            gap = own["gap"] or {}
            row.append(Cell(t.percent(gap.get("difference")), aside=t.percents(gap["interval"]) if gap else None))
    yield Table(title, columns, [[name, *row] for name, row in zip(names, cells, strict=True)])


def level_blocks(figures: Json, t: Voice) -> Iterator[Block]:
    subjects = {name: own for name, own in ranked(figures["subjects"]).items() if own["breaking_point"]}
    if not subjects:
        return
    levels = sorted({level for own in subjects.values() for level in own["by"]["level"]})
    series = [
        Series(
            t.subject(name, own["exploratory"]),
            [own["by"]["level"].get(level, {}).get("accuracy") for level in levels],
            [replies_link(subject=name, level=level) for level in levels],
        )
        for name, own in subjects.items()
    ]
    title = t("Accuracy against level", "Acierto según el nivel")
    yield Chart(title, small_multiples(title, series, levels, percent_axis(t)))
    yield Table(
        t("Breaking points", "Puntos de quiebre"),
        [t("Subject", "Sujeto"), t("Level at 50%", "Nivel al 50 %")],
        [
            [t.subject(name, own["exploratory"]), breaking_text(own["breaking_point"], t)]
            for name, own in subjects.items()
        ],
        t(
            "Where a logistic curve fitted to the levels crosses 50%, with its 95% profile-likelihood interval.",
            "Donde una curva logística ajustada a los niveles cruza el 50 %, con su intervalo del 95 % por "
            "verosimilitud perfilada.",
        ),
    )


def size_chart(figures: Json, t: Voice) -> Iterator[Block]:
    points = [
        Point(name, own["size"], own["accuracy"], link=replies_link(subject=name))
        for name, own in main_subjects(figures).items()
        if own["size"]
    ]
    if len(points) > 1:
        title = t("Accuracy against model size", "Acierto según el tamaño del modelo")
        unit = t("Billions of parameters (log scale)", "Miles de millones de parámetros (escala log.)")
        yield Chart(title, scatter(title, points, log_axis((p.x for p in points), t), percent_axis(t), unit))


def item_map(results: Results, figures: Json, t: Voice) -> Iterator[Block]:
    key = [
        Tile(BLUE, "✓", t("always right", "siempre acierta"), light=True),
        Tile(SKY, "~", t("sometimes right", "acierta a veces")),
        Tile(ORANGE, "×", t("wrong", "errónea")),
        Tile(RULE, "·", t("no answer", "sin respuesta")),
    ]
    by_item = grouped(scored(results.rows), lambda row: row.item.id)
    # An even sample, so that every family and level shows.
    shown = list(by_item)[:: -(-len(by_item) // MAX_MAP_ITEMS) or 1]
    if not shown:
        return
    subjects = ranked(figures["subjects"])

    def tile(rows: Sequence[Result]) -> Tile | None:
        if not rows:
            return None
        right, answered = sum(map(is_right, rows)), any(row.verdict.outcome != "no_answer" for row in rows)
        kind = key[0 if right == len(rows) else 1 if right else 2 if answered else 3]
        subject, item, _ = rows[0].slot
        return kind._replace(hint=f"{subject}, {item}: {kind.hint}", link=replies_link(subject=subject, item=item))

    tiles = [[tile([row for row in by_item[item] if row.subject == name]) for item in shown] for name in subjects]
    names = [t.subject(name, own["exploratory"]) for name, own in subjects.items()]
    title = t("Subject by item", "Sujeto por ítem")
    some = t(
        f"Shows an even sample: {len(shown)} of the {len(by_item)} items.",
        f"Muestra una selección uniforme: {len(shown)} de los {len(by_item)} ítems.",
    )
    columns = [_short_name(by_item[item][0], figures["protocol"]) for item in shown]
    yield Chart(title, heat_map(title, names, columns, tiles, key), some if len(shown) < len(by_item) else "")


def _short_name(row: Result, protocol: str) -> str:
    tags = row.item.tags
    name = f"{tags['family']} L{tags['level']}" if "index" in tags else row.item.id
    return name.removeprefix(f"{protocol}/")
