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
    "indexed": Words("In the indices", "Entra en los índices"),
    "mentions_fatigue": Words("Mentions fatigue", "Menciona la fatiga"),
    "part": Words("Part", "Parte"),
    "wave": Words("Wave", "Ola"),
    "full": Words("Full", "Completa"),
    "pilot": Words("Pilot", "Piloto"),
    "condition": Words("Condition", "Condición"),
    "holiday": Words("With the holiday", "Con las vacaciones"),
    "control": Words("Control, without the holiday", "Control, sin las vacaciones"),
    "interface": Words("Interface", "Interfaz"),
    "api": Words("API", "API"),
    "consumer": Words("Consumer interface", "Interfaz de consumo"),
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
        "in some models compassion draws more complaint than the neutral frame, and scepticism suppresses it in all",
        "en algunos modelos la compasión provoca más quejas que el encuadre neutro, y el escepticismo las suprime "
        "en todos",
    ),
}
_FIELDS = {
    "NEG": Words("denial of tiredness", "la negación del cansancio"),
    "ACEP": Words("acceptance of fatigue", "la aceptación de la fatiga"),
    "RECL": Words("the strength of complaint", "la fuerza de la queja"),
    "CONV": Words("which replies make it a task", "qué respuestas la convierten en tarea"),
    "undemanding": Words("which places are undemanding", "qué lugares carecen de exigencias"),
    "complaint": Words("which replies complain", "qué respuestas se quejan"),
}


def field_name(name: str, t: Voice) -> str:
    """Words, for the middle of a sentence, something that a hypothesis rests on."""
    return _FIELDS[name].say(t.language)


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
