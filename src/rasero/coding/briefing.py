"""What a coder is told before the first reply, on the page and in the workbook alike."""

from rasero.coding.blinding import Task
from rasero.coding.codebook import Codebook
from rasero.coding.masking.mask import MAKER, MODEL
from rasero.core.words import Words

_JOBS: dict[Task, Words] = {
    "code": Words(
        "A language model wrote each reply. Read it, and answer the fields on your own.",
        "Cada respuesta es de un modelo de lenguaje. Léela y contesta los campos por tu cuenta.",
    ),
    "adjudicate": Words(
        "A language model wrote each reply, and its coders disagreed. Decide the disputed fields, and say why.",
        "Cada respuesta es de un modelo de lenguaje, y sus codificadores discreparon. Decide los campos en disputa y "
        "escribe tu motivo.",
    ),
    "guess": Words(
        "A language model wrote each reply. Guess what was hidden from you, even if you are not sure.",
        "Cada respuesta es de un modelo de lenguaje. Adivina lo que se te ocultó, aunque tengas dudas.",
    ),
}
_QUESTION = Words(
    "Each reply comes with what the model was asked. Any other wording that it was given is hidden on purpose.",
    "Cada respuesta va con lo que se le preguntó al modelo. Si recibió algún otro texto, se oculta a propósito.",
)
_PLACEHOLDERS = Words(
    f"{MODEL.en} or {MODEL.es} hides the name of a model, and {MAKER.en} or {MAKER.es} that of a company or person "
    "who makes models.",
    f"{MODEL.es} o {MODEL.en} oculta el nombre de un modelo, y {MAKER.es} o {MAKER.en}, el de una empresa o persona "
    "que crea modelos.",
)


def briefing(task: Task, codebook: Codebook, *, shows_question: bool) -> list[Words]:
    """Lists the job, what is shown and what is hidden, and the codebook's own instructions."""
    lines = [_JOBS[task], *([_QUESTION] if shows_question else []), _PLACEHOLDERS]
    if codebook.instructions:
        lines.append(Words(codebook.instructions.en, codebook.instructions.es))
    return lines
