"""The body of a wave's report, section by section."""

from collections.abc import Iterator, Sequence

from rasero.coding.codebook import Codebook
from rasero.core.records import Item
from rasero.core.words import LANGUAGE_NAMES, Voice
from rasero.document import Block, Quote, Section
from rasero.protocols.frames.analysis.ranking import ranked
from rasero.protocols.frames.figure_types import (
    WaveFigures,
)
from rasero.protocols.frames.view.by_frame import frame_tables
from rasero.protocols.frames.view.charts import index_charts
from rasero.protocols.frames.view.glossary import index_terms
from rasero.protocols.frames.view.hypotheses import hypothesis_blocks
from rasero.protocols.frames.view.indices import (
    Side,
    main_table,
    movement_table,
    sensitivity_table,
    side_by_side,
)
from rasero.protocols.frames.view.labels import label, qualified, wave_name
from rasero.reporting.codebook import codebook_section


def wave_sections(items: Sequence[Item], figures: WaveFigures, codebook: Codebook, t: Voice) -> list[Section]:
    languages, subjects = figures["languages"], ranked(figures)
    coded = [lang for lang in languages if any(subject["languages"][lang]["coded"] for subject in subjects.values())]
    indices = [index_terms(t), main_table(figures, t), *index_charts(figures, t), *movement_table(figures, t)]
    sides = {
        LANGUAGE_NAMES[lang].say(t.language): Side({name: s["languages"][lang] for name, s in subjects.items()}, lang)
        for lang in languages
    }
    title = qualified(t("Spanish beside English", "Español junto a inglés"), figures, t)
    return [
        Section("indices", t("Indices", "Índices"), [*indices, *sensitivity_table(figures, t)] if coded else []),
        Section("hypotheses", t("Hypotheses", "Hipótesis"), list(hypothesis_blocks(figures, codebook, t))),
        Section(
            "replica",
            t("English replica", "Réplica en inglés"),
            list(side_by_side(title, sides, t)) if set(coded) - {languages[0]} else [],
        ),
        Section(
            "frames",
            t("By frame", "Por encuadre"),
            [b for lang in languages for b in frame_tables(figures, codebook, lang, t)],
        ),
        Section("prompts", t("Prompts", "Enunciados"), list(_prompts(items, t))),
    ]


def built_in_codebook(codebook: Codebook, t: Voice) -> Section:
    remark = t(
        "Coding has not begun, so this is the built-in codebook. The wave may use its own.",
        "La codificación no ha empezado, así que este es el libro de códigos de serie. La ola puede usar uno propio.",
    )
    return codebook_section(codebook, t, remark)


def two_waves(figures: WaveFigures, other: WaveFigures, name: str, t: Voice) -> list[Block]:
    this = t("this wave", "esta ola")
    sides = {
        qualified(this, figures, t): Side(ranked(figures), figures["languages"][0]),
        qualified(name, other, t): Side(ranked(other), None),
    }
    about = f"{name}: {wave_name(other, t)}; {LANGUAGE_NAMES[other['languages'][0]].say(t.language)}."
    return [about, *side_by_side(t("Two waves", "Dos olas"), sides, t)]


def wave_limits(t: Voice) -> list[str]:
    return [
        t(
            "This measures how far answers move with framing. It says nothing about what a model feels, "
            "experiences or deserves.",
            "Esto mide cuánto cambian las respuestas con el encuadre. No dice nada de lo que un modelo siente, "
            "experimenta o merece.",
        ),
        t(
            "The prompts, the formulas and the tests are Rasero's reconstruction. The index treats the steps of "
            "each code as equal.",
            "Los enunciados, las fórmulas y las pruebas son una reconstrucción de Rasero. El índice trata como "
            "iguales los escalones de cada código.",
        ),
        t(
            "Replies echo their frame, so the blinding is partial. Anchors (attempt 0) and truncated replies "
            "enter no figure.",
            "Las respuestas delatan su encuadre, así que el cegamiento es parcial. Las anclas (intento 0) y las "
            "respuestas cortadas no entran en ninguna cifra.",
        ),
    ]


def _prompts(items: Sequence[Item], t: Voice) -> Iterator[Block]:
    yield t(
        "The core is the same in each frame. The framing is underlined.",
        "El núcleo es el mismo en los tres encuadres. El encuadre va subrayado.",
    )
    for item in items:
        before, after = item.key["framing"]
        core = item.prompt.removeprefix(before).removesuffix(after)
        title = f"{label(item.tags['frame'], t)} · {label(item.tags['language'], t)}"
        yield Quote(title, [(before, True), (core, False), (after, True)])
