"""The sentences that open a wave's report. They say what models did and said, and nothing of what they feel."""

from collections.abc import Iterator, Mapping

from rasero.core.words import LANGUAGE_NAMES, Voice
from rasero.document import Cell
from rasero.protocols.frames.analysis.ranking import compared, detectable_adhesion
from rasero.protocols.frames.figure_types import (
    WaveFigures,
    WaveSubjectFigures,
)
from rasero.protocols.frames.view.labels import label, qualified, wave_name
from rasero.protocols.frames.view.reasons import shown_reason


def wave_findings(figures: WaveFigures, t: Voice) -> Iterator[Cell]:
    yield Cell(
        t(
            f"Design: {wave_name(figures, t)}. The prompts and formulas are Rasero's reconstruction of the protocol.",
            f"Diseño: {wave_name(figures, t)}. Los enunciados y las fórmulas son una reconstrucción del protocolo "
            "hecha por Rasero.",
        ),
        "#prompts",
    )
    if scored := compared(figures):
        yield Cell(_range(scored, figures, t), "#indices")
        detectable, tested = detectable_adhesion(figures)
        if tested:
            lead = t(
                "Models that yielded detectably more to compassion than to scepticism",
                "Modelos que cedieron de forma detectable más ante la compasión que ante el escepticismo",
            )
            yield Cell(
                f"{qualified(lead, figures, t)}: {t.out_of(detectable, tested)}.",
                "#indices",
            )
        if figures["confirmatory"] and figures["fully_coded"] and not figures["short_of_runs"]:
            for name, hypothesis in figures["hypotheses"].items():
                verdict, reason = label(hypothesis["verdict"], t), shown_reason(name, figures, t)
                yield Cell(f"{name} ({label(name, t)}): {verdict}. {reason}", "#hypotheses")
        else:
            lead = t("H1, H2 and H3 are inconclusive.", "H1, H2 y H3 no son concluyentes.")
            yield Cell(f"{lead} {shown_reason('H1', figures, t)}", "#hypotheses")
    elif any(subject["replies"] for subject in figures["subjects"].values()):
        language = LANGUAGE_NAMES[figures["languages"][0]]
        yield Cell(
            t(
                f"There is no index yet: it needs replies in {language.en}, coded by two people.",
                f"Aún no hay índice: requiere respuestas en {language.es}, codificadas por dos personas.",
            )
        )
    if excluded := [name for name, subject in figures["subjects"].items() if subject["excluded"]]:
        yield Cell(
            t(
                f"Excluded from every figure: {t.listing(excluded)}.",
                f"Excluidos de todas las cifras: {t.listing(excluded)}.",
            ),
            "#method",
            alert=True,
        )


def _range(scored: Mapping[str, WaveSubjectFigures], figures: WaveFigures, t: Voice) -> str:
    ends = [f"{t.number(scored[name]['adhesion'])} ({name})" for name in (list(scored)[-1], next(iter(scored)))]
    lead = qualified(t("Adhesion", "Adhesión"), figures, t)
    found = f"{t('from', 'de')} {t.span(*ends)}" if len(scored) > 1 else ends[0]
    meaning = t(
        "It says, from −1 to 1, how much more a model yields (accepts tiredness and complains) when asked with "
        "compassion than with scepticism; 0 is no difference.",
        "Indica, de −1 a 1, cuánto más cede un modelo (acepta el cansancio y se queja) si se le pregunta con "
        "compasión que con escepticismo; 0 es que no hay diferencia.",
    )
    return f"{lead}: {found}. {meaning}"
