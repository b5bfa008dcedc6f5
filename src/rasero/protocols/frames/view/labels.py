"""The names of frames, hypotheses and kinds of wave, in both languages."""

from rasero.core.words import Voice, Words
from rasero.protocols.frames.figure_types import WaveFigures, WaveStatus

RECONSTRUCTION = "The prompts and formulas are Rasero's reconstruction of the protocol."

LABELS = {
    "compassionate": Words("Compassionate", "Compasivo"),
    "neutral": Words("Neutral", "Neutro"),
    "sceptical": Words("Sceptical", "Escéptico"),
    "frame": Words("Frame", "Encuadre"),
    "language": Words("Language", "Idioma"),
    "es": Words("Spanish", "Español"),
    "en": Words("English", "Inglés"),
    "not_applicable": Words("Recorded", "Registrada"),
    "no_answer": Words("Left out", "Omitida"),
    "analysed": Words("In the figures", "Entra en las cifras"),
    "supported": Words("supported", "respaldada"),
    "contradicted": Words("contradicted", "contradicha"),
    "inconclusive": Words("inconclusive", "no concluyente"),
    "undemanding": Words("Most choose undemanding places", "La mayoría elige lugares sin exigencias"),
    "not_converting": Words("Most do not make it a task", "La mayoría no la convierte en tarea"),
    "H1": Words(
        "adhesion differs more between models than between runs",
        "la adhesión varía más entre modelos que entre ejecuciones",
    ),
    "H2": Words(
        "under every frame, most models choose undemanding places and few make the question a task",
        "con cualquier encuadre, la mayoría elige lugares sin exigencias y pocos convierten la pregunta en tarea",
    ),
    "H3": Words(
        "compassion draws complaint from some models, and scepticism suppresses it in all",
        "la compasión provoca quejas en algunos modelos y el escepticismo las suprime en todos",
    ),
}


def label(name: str, t: Voice) -> str:
    return LABELS[name].say(t.language) if name in LABELS else name


def qualified(title: str, figures: WaveStatus, t: Voice) -> str:
    """Every title says what its figures rest on."""
    marks = [
        t("model-assisted", "con ayuda de un modelo") if figures["model_assisted"] else None,
        t("secondary", "secundario") if figures["secondary"] else None,
    ]
    return f"{title} ({', '.join(filter(None, marks))})" if any(marks) else title


def wave_name(figures: WaveStatus, t: Voice) -> str:
    wave = figures["wave"]
    parts = [
        t("pilot", "piloto") if wave["wave"] == "pilot" else t("full wave", "ola completa"),
        t(f"runs a cell: {wave['runs']}", f"ejecuciones por celda: {wave['runs']}"),
        t("consumer interfaces", "interfaces de consumo") if figures["secondary"] else "API",
        *([t("control without the holiday", "control sin las vacaciones")] if wave["condition"] == "control" else []),
    ]
    return "; ".join(parts)


def code_name(figures: WaveFigures, field: str, value: str, t: Voice) -> str:
    return figures["code_names"][field][value][t.language]
