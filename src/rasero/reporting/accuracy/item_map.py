"""The heat map of subjects by items."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial

from rasero.analysis.accuracy import tag_values
from rasero.analysis.accuracy_types import ScoredFigures
from rasero.analysis.item_grades import ItemGrade, item_grade
from rasero.analysis.results import Results, grouped
from rasero.analysis.tally import scored
from rasero.core.records import Item, Result
from rasero.core.sampling import stratified
from rasero.core.words import Voice
from rasero.document import Block, Chart, replies_link
from rasero.document.grids import Side, Tile, heat_map
from rasero.document.svg import BLUE, GREY, PAPER, RED, RULE, SKY, YELLOW
from rasero.reporting.accuracy.overview import Label, ranked

MAX_MAP_ITEMS = 120
_USUAL_STRATA = ("part", "family", "level")


def item_map(
    results: Results, figures: ScoredFigures, mark_of: Callable[[str], str], label: Label, t: Voice
) -> Iterator[Block]:
    """Draws how each subject did at each item, or at a sample of them. `mark_of` is the protocol's `outcome_mark`."""
    by_item = grouped(scored(results.rows), lambda row: row.item.id)
    if not (items := [rows[0].item for rows in by_item.values()]):
        return
    subjects = ranked(figures["subjects"])
    tags = list(dict.fromkeys([*_USUAL_STRATA, *(tag for subject in subjects.values() for tag in subject["by"])]))
    shown = _sample(items, by_item, tags)
    by_cell = grouped((row for item in shown for row in by_item[item.id]), lambda row: (row.subject, row.item.id))
    grades = {cell: item_grade(attempts, mark_of) for cell, attempts in by_cell.items()}
    kinds = _kinds(any(len(attempts) > 1 for attempts in by_cell.values()), t)

    def tile(subject: str, item: str) -> Tile | None:
        if (subject, item) not in grades:
            return None
        kind = kinds[grades[subject, item]]
        return kind._replace(hint=f"{subject}, {item}: {kind.hint}", link=replies_link(subject=subject, item=item))

    tiles = [[tile(name, item.id) for item in shown] for name in subjects]
    key = [kind for name, kind in kinds.items() if name in grades.values()]
    if any(None in row for row in tiles):
        key.append(Tile(PAPER, "", t("not sat", "no presentado")))
    rows = Side(t("Subject", "Sujeto"), [t.subject(name, s["exploratory"]) for name, s in subjects.items()])
    columns = Side(t("Item", "Ítem"), _headings(shown, figures["protocol"], label, t))
    caption = _sample_caption(shown, items, tags, label, t) if len(shown) < len(items) else ""
    title = t("Subject by item", "Sujeto por ítem")
    yield Chart(title, heat_map(title, rows, columns, tiles, key, caption))


def _kinds(is_repeated: bool, t: Voice) -> dict[ItemGrade, Tile]:
    right = t("always right", "siempre acierta") if is_repeated else t("right", "acierta")
    at_best = t(" at best", ", como mucho") if is_repeated else ""
    return {
        "right": Tile(BLUE, "✓", right, light=True),
        "sometimes": Tile(SKY, "±", t("sometimes right", "acierta a veces")),
        "partial": Tile(YELLOW, "~", t("partly right", "acierta en parte") + at_best),
        "wrong": Tile(RED, "×", t("wrong", "falla"), light=True),
        "neither": Tile(GREY, "○", t("neither right nor wrong", "ni acierta ni falla")),
        "no_answer": Tile(RULE, "·", t("no answer", "sin respuesta")),
        "unasked": Tile(PAPER, "?", t("reply missing, or call failed", "falta la respuesta, o falló la llamada")),
    }


def _sample(items: Sequence[Item], by_item: Mapping[str, Sequence[Result]], tags: Sequence[str]) -> list[Item]:
    def value_of(tag: str, item: Item) -> str:
        return str(item.tags.get(tag))

    def sitters(item: Item) -> Hashable:
        return frozenset(row.subject for row in by_item[item.id])

    return stratified(items, [*(partial(value_of, tag) for tag in tags), sitters], MAX_MAP_ITEMS)


def _sample_caption(shown: Sequence[Item], items: Sequence[Item], tags: Sequence[str], label: Label, t: Voice) -> str:
    share = t.out_of(len(shown), len(items))
    caption = t(f"A stratified sample: {share} items.", f"Muestra estratificada: {share} ítems.")
    counts = [
        f"{label(tag).lower()}, {t.out_of(len(tag_values(shown, tag)), total)}"
        for tag in tags
        if (total := len(tag_values(items, tag))) > 1
    ]
    if counts:
        caption += t(" Values shown: ", " Valores mostrados: ") + "; ".join(counts) + "."
    return caption


def _headings(items: Sequence[Item], protocol: str, label: Label, t: Voice) -> list[str]:
    """Names a generated item by its family, level and number, and any other by its id."""

    def own_id(item: Item) -> str:
        return item.id.removeprefix(f"{protocol}/")

    def heading(item: Item) -> str:
        tags = item.tags
        if not {"family", "level", "index"} <= set(tags):
            return own_id(item)
        return f"{label(str(tags['family']))} {t('L', 'N')}{tags['level']}/{tags['index']}"

    uses = Counter(map(heading, items))
    return [heading(item) if uses[heading(item)] == 1 else item.id for item in items]
