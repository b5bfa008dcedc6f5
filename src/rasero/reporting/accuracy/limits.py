"""Where each subject breaks in a family's own unit, and where a higher level would tell more."""

from collections.abc import Iterator

from rasero.analysis.accuracy_types import ScoredSubject, SizeLimit
from rasero.analysis.results import grouped
from rasero.analysis.tally import so_far
from rasero.core.words import Numeric, Voice
from rasero.document import Block, Cell, Table
from rasero.reporting.accuracy.cells import clusters_text, scored_link
from rasero.reporting.accuracy.overview import Label, Subjects, ranked

_MOST_SUBJECTS = 3
_MOST_FAMILIES = 3


def limit_findings(subjects: Subjects, label: Label, t: Voice) -> Iterator[Cell]:
    """Words the limits whose interval is closed at both ends, the tightest first, and then the way up."""
    placed = {name: limits for name, subject in subjects.items() if (limits := _placed(subject["size_limits"]))}
    for name, limits in list(placed.items())[:_MOST_SUBJECTS]:
        first, *rest = (_reach(limit, label(family), t) for family, limit in limits[:_MOST_FAMILIES])
        reaches = t.listing([first, *(t("to about ", "hasta cerca de ") + reach for reach in rest)])
        text = t(f"{name} holds to about {reaches}.", f"{name} aguanta hasta cerca de {reaches}.")
        if len(limits) > _MOST_FAMILIES:
            shown = t.out_of(_MOST_FAMILIES, len(limits))
            text += t(f" These are the best measured, {shown}.", f" Son los límites mejor medidos, {shown}.")
        yield Cell(text, "#levels")
    yield from _way_up(subjects, label, t)


def limit_table(subjects: Subjects, label: Label, t: Voice) -> Iterator[Block]:
    limits = {name: subject["size_limits"] for name, subject in ranked(subjects).items() if subject["size_limits"]}
    units = {
        family: limit["unit"][t.language]
        for by_family in limits.values()
        for family, limit in by_family.items()
        if limit["where"] != "undetermined"
    }
    if not units:
        return
    names = [t.subject(name, subjects[name]["exploratory"]) for name in limits]
    yield Table(
        t("How far each subject holds", "Hasta dónde aguanta cada sujeto"),
        [t("Family", "Familia"), t("Unit", "Unidad"), *names],
        [
            [label(family), unit, *(_cell(name, subjects[name], family, t) for name in limits)]
            for family, unit in units.items()
        ],
        t(
            "The size at which accuracy falls to 50%, fitted to each family alone, with its 95% interval. "
            "Where the data cannot place it there is a dash, or no row; a higher “count” narrows it.",
            "El tamaño con el que el acierto cae al 50 %, ajustado a cada familia por separado, con su intervalo del "
            "95 %. Si los datos no permiten situarlo, hay una raya o falta la fila; con un «count» mayor se precisa.",
        ),
    )


def _placed(limits: dict[str, SizeLimit]) -> list[tuple[str, SizeLimit]]:
    spread = {
        family: limit["high"] / limit["low"] for family, limit in limits.items() if limit["low"] and limit["high"]
    }
    return [(family, limits[family]) for family in sorted(spread, key=spread.__getitem__)]


def _reach(limit: SizeLimit, family: str, t: Voice) -> str:
    return f"{limit['size']} {limit['unit'][t.language]} {t('in', 'en')} {family} ({_interval(limit, t)})"


def _interval(limit: SizeLimit, t: Voice) -> str:
    under, over = _past_the_ends(limit, t)
    return t.span(str(limit["low"] or under), str(limit["high"] or over))


def _past_the_ends(limit: SizeLimit, t: Voice) -> tuple[str, str]:
    first, last = limit["sizes"][0], limit["sizes"][-1]
    return t(f"under {first}", f"menos de {first}"), t(f"over {last}", f"más de {last}")


def _cell(name: str, subject: ScoredSubject, family: str, t: Voice) -> Cell | str:
    limit = subject["size_limits"].get(family)
    if limit is None or limit["where"] == "undetermined":
        return t.number(None)
    unit, low, high = limit["unit"][t.language], limit["low"], limit["high"]
    under, over = _past_the_ends(limit, t)
    if limit["where"] == "within":
        size = Numeric(f"{t('about', 'cerca de')} {limit['size']} {unit}", value=limit["size"])
        details = [_interval(limit, t)]
    elif limit["where"] == "below":
        size = Numeric(f"{under} {unit}", below=limit["sizes"][0])
        details = [t(f"perhaps up to {high}", f"quizá hasta {high}")] if high else []
    else:
        size = Numeric(f"{over} {unit}", above=limit["sizes"][-1])
        details = [t(f"perhaps from {low}", f"quizá desde {low}")] if low else []
    tally = subject["by"].get("family", {}).get(family)
    clusters = so_far(tally)["clusters"] if tally else None
    if clusters:
        details.append(clusters_text(clusters, t))
    aside = Numeric("; ".join(details), low=low, high=high, clusters=clusters)
    return Cell(size, scored_link(name, subject, family=family), aside)


def _way_up(subjects: Subjects, label: Label, t: Voice) -> Iterator[Cell]:
    rooms = {name: room for name, subject in subjects.items() if (room := subject["headroom"])}
    if not rooms:
        return
    level, top = max((room["level"], room["top"]) for room in rooms.values())
    alike = list(grouped(rooms, lambda name: tuple(rooms[name]["families"])).items())
    cases = [
        f"{t.listing(names)}, {t('in', 'en')} {t.listing(map(label, families), _MOST_FAMILIES + 1)}"
        for families, names in alike[:_MOST_SUBJECTS]
    ]
    if others := [name for _, names in alike[_MOST_SUBJECTS:] for name in names]:
        cases.append(t("also ", "también ") + t.listing(others))
    yield Cell(
        t(
            f"Not yet broken at level {level}, the last asked: {'; '.join(cases)}. Levels go up to {top}. In "
            "study.toml, set “levels” to those already asked and some higher ones, and run “rasero plan --extend”.",
            f"Aún sin quiebre en el nivel {level}, el último preguntado: {'; '.join(cases)}. Los niveles llegan al "
            f"{top}. En study.toml, pon en «levels» los ya preguntados y otros más altos, y ejecuta "
            "«rasero plan --extend».",
        ),
        "#levels" if any(subject["breaking_point"] for subject in subjects.values()) else "#accuracy",
    )
