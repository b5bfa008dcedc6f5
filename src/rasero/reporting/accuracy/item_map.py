"""The heat map of subjects by items."""

from collections.abc import Iterator, Sequence

from rasero.analysis.accuracy_types import ScoredFigures
from rasero.analysis.results import Results, grouped
from rasero.analysis.tally import ItemResult, Right, item_result, scored
from rasero.core.records import Item, Result
from rasero.core.words import Voice
from rasero.document import Block, Chart, replies_link
from rasero.document.charts import Tile, heat_map
from rasero.document.svg import BLUE, ORANGE, RULE, SKY
from rasero.reporting.accuracy.overview import ranked

MAX_MAP_ITEMS = 120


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
