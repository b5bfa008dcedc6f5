"""The change from one wave to another: in words, in charts and in tables."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rasero.core.words import LANGUAGE_NAMES, Voice, Words
from rasero.document import Cell, Chart, Table
from rasero.document.charts import Estimate, interval_chart
from rasero.protocols.frames.analysis.change import IndexChange, LanguageChange, WavePair
from rasero.protocols.frames.figure_types import WaveStatus
from rasero.protocols.frames.view.labels import qualified, wave_name
from rasero.reporting.change.words import axis_around_zero, change_legend, pair_name, signed, signed_span, size_span

INDICES: dict[Literal["adhesion", "baseline"], Words] = {
    "adhesion": Words("adhesion", "adhesión"),
    "baseline": Words("baseline", "línea base"),
}

Statuses = tuple[WaveStatus, WaveStatus]


def findings(pairs: Sequence[WavePair], statuses: Statuses, t: Voice) -> Iterator[Cell]:
    for index, words in INDICES.items():
        yield from _index_findings({_name(pair): pair[index] for pair in pairs}, words.say(t.language), t)
    first, second = (wave_name(status, t) for status in statuses)
    language = _language(pairs[0], t)
    yield Cell(t(f"A: {first}. B: {second}. Language: {language}.", f"A: {first}. B: {second}. Idioma: {language}."))
    if any(status["model_assisted"] for status in statuses):
        text = t(
            "Some codes are a model's, so this is no result.",
            "Parte de los códigos son de un modelo, así que esto no es un resultado.",
        )
        yield Cell(text, alert=True)
    before, after = (sum(pair["unsettled"][side] for pair in pairs) for side in (0, 1))
    if before or after:
        text = t(
            f"Replies that are uncoded or in dispute, and left out: {before} in A and {after} in B.",
            f"Respuestas sin codificar o en disputa, que quedan fuera: {before} en A y {after} en B.",
        )
        yield Cell(text, alert=True)


def charts(pairs: Sequence[WavePair], statuses: Statuses, t: Voice) -> Iterator[Chart]:
    intervals = [interval for pair in pairs for index in INDICES if (interval := pair[index]["interval"])]
    points = [(value, value) for pair in pairs for index in INDICES if (value := pair[index]["difference"])]
    axis = axis_around_zero(intervals + points, lambda tick: signed(tick, 2, t), t("B minus A", "B menos A"))
    for index, words in INDICES.items():
        title = _title(t(f"Change in {words.en}", f"Cambio en la {words.es}"), statuses, t)
        estimates = [_estimate(_name(pair), pair[index], t) for pair in pairs]
        yield Chart(title, interval_chart(title, estimates, axis, origin=0, legend=change_legend(t)))


def tables(pairs: Sequence[WavePair], statuses: Statuses, t: Voice) -> list[Table]:
    """Lays out a table for the first language, and one for each other in which both waves have codes."""
    columns = [t("Model", "Modelo"), t("Coded in A", "Codificadas en A"), t("Coded in B", "Codificadas en B")]
    for words in INDICES.values():
        name = words.say(t.language).capitalize()
        columns += [
            f"{name}, A",
            f"{name}, B",
            name + t(", change", ", cambio"),
            name + t(", adjusted p", ", p ajustado"),
        ]
    note = t(
        "Intervals and p are Welch's, and take the settled codes as given: they do not cover a change of coders. "
        "Holm's correction is over both indices and all the models of this table.",
        "Los intervalos y los p son de Welch, y dan por buenos los códigos acordados: no cubren un cambio de "
        "codificadores. La corrección de Holm abarca los dos índices y todos los modelos de esta tabla.",
    )
    others = zip(*(pair["other_languages"] for pair in pairs), strict=True)
    shown: list[Sequence[LanguageChange]] = [pairs, *(cs for cs in others if any(all(c["coded"]) for c in cs))]
    made = []
    for changes in shown:
        title = t("Adhesion and baseline", "Adhesión y línea base") + f" · {_language(changes[0], t)}"
        rows = [_row(_name(pair), change, t) for pair, change in zip(pairs, changes, strict=True)]
        made.append(Table(_title(title, statuses, t), columns, rows, note))
    return made


def _index_findings(changes: dict[str, IndexChange], index: str, t: Voice) -> Iterator[Cell]:
    steady, untested = [], []
    for name, change in changes.items():
        difference, interval = change["difference"], change["interval"]
        if difference is None or interval is None:
            untested.append(name)
        elif not change["detectable"]:
            steady.append(name)
        else:
            moved = t("rose", "subió") if difference > 0 else t("fell", "bajó")
            size, span = t.number(abs(difference)), size_span(interval, 2, t)
            yield Cell(
                t(
                    f"In B, the {index} of {name} {moved} by {size}; 95% interval, {span}.",
                    f"En B, la {index} de {name} {moved} {size}; intervalo del 95\u00a0%, de {span}.",
                )
            )
    if names := t.listing(steady):
        yield Cell(
            t(f"No change in {index} is detectable for {names}.", f"No se detecta un cambio en la {index} de {names}.")
        )
    if names := t.listing(untested):
        text = t(
            f"The {index} of {names} cannot be tested: on one side, too few runs are coded or the model is excluded.",
            f"La {index} de {names} no se puede contrastar: en un lado faltan ejecuciones codificadas o el modelo está "
            "excluido.",
        )
        yield Cell(text, alert=True)


def _row(name: str, change: LanguageChange, t: Voice) -> list[Cell | str]:
    row: list[Cell | str] = [name, *map(str, change["coded"])]
    for index in INDICES:
        each = change[index]
        row += [
            t.number(each["first"]),
            t.number(each["second"]),
            _cell(each, t),
            t.p_value(each["p_adjusted"]),
        ]
    return row


def _cell(change: IndexChange, t: Voice) -> Cell:
    difference, interval = change["difference"], change["interval"]
    span = signed_span(interval, 2, t) if interval else None
    return Cell(t.number(None) if difference is None else signed(difference, 2, t), aside=span)


def _estimate(name: str, change: IndexChange, t: Voice) -> Estimate:
    cell = _cell(change, t)
    text = f"{cell.text} ({cell.aside})" if cell.aside else cell.text
    return Estimate(name, text, change["difference"], change["interval"], hollow=not change["detectable"])


def _name(pair: WavePair) -> str:
    return pair_name(pair["first"], pair["second"])


def _language(change: LanguageChange, t: Voice) -> str:
    return pair_name(*(LANGUAGE_NAMES[language].say(t.language) for language in change["language"]))


def _title(title: str, statuses: Statuses, t: Voice) -> str:
    """What qualifies either wave's figures qualifies their difference."""
    first, second = statuses
    either = first.copy()
    either["model_assisted"] |= second["model_assisted"]
    either["secondary"] |= second["secondary"]
    return qualified(title, either, t)
