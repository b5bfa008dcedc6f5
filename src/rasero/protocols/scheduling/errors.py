"""The errors of a scheduling proof, in words."""

from rasero.core.errors import clip
from rasero.core.words import Words, same
from rasero.extension.proofs.errors import COMMON_ERRORS, ErrorWords, fault_note, step_name
from rasero.protocols.scheduling.checker import MAX_DEPTH, MAX_STEPS, ProofError

ERRORS = COMMON_ERRORS | {
    "NOT_A_CHAIN": ErrorWords(
        Words("Not a chain", "No es una cadena"),
        Words(
            "A step lists tasks as a chain, but the precedences do not make one of them come before the next.",
            "Un paso presenta unas tareas como cadena, pero las precedencias no obligan a que una de ellas vaya antes "
            "que la siguiente.",
        ),
    ),
    "PACKING_EXISTS": ErrorWords(
        Words("A better share-out exists", "Existe un reparto mejor"),
        Words(
            "A step says that some worker must take a certain load, but the tasks can be shared so that all take less.",
            "Un paso afirma que algún trabajador debe asumir cierta carga, pero las tareas pueden repartirse de modo "
            "que todos asuman menos.",
        ),
    ),
    "BAD_ARITHMETIC": ErrorWords(
        Words("Bad arithmetic", "Error de cálculo"),
        Words(
            "The stated bound is higher than the step's own numbers give.",
            "La cota declarada es mayor que la que dan los propios números del paso.",
        ),
    ),
    "HEAD_NOT_JUSTIFIED": ErrorWords(
        Words("Head not justified", "Cabeza no justificada"),
        Words(
            "The head is the time that must pass before the tasks start. The step states more than the precedences "
            "and the case at hand show.",
            "La cabeza es el tiempo que debe pasar antes de que empiecen las tareas. El paso declara más de lo que se "
            "deduce de las precedencias y del caso tratado.",
        ),
    ),
    "TAIL_NOT_JUSTIFIED": ErrorWords(
        Words("Tail not justified", "Cola no justificada"),
        Words(
            "The tail is the time that must pass after the tasks end. The step states more than the precedences and "
            "the case at hand show.",
            "La cola es el tiempo que debe pasar después de que terminen las tareas. El paso declara más de lo que se "
            "deduce de las precedencias y del caso tratado.",
        ),
    ),
    "PART_NOT_JUSTIFIED": ErrorWords(
        Words("Part not justified", "Parte no justificada"),
        Words(
            "A task's part is how long it must run inside an interval. The step states more than is left there when "
            "the task starts as early, or as late, as it can.",
            "La parte de una tarea es cuánto debe ejecutarse dentro de un intervalo. El paso declara más de lo que "
            "queda en él si la tarea empieza lo antes o lo más tarde posible.",
        ),
    ),
    "UNKNOWN_TASK": ErrorWords(
        Words("Unknown task", "Tarea desconocida"),
        Words("A step names a task that the problem does not have.", "Un paso nombra una tarea que no existe."),
    ),
    "DUPLICATE_TASK": ErrorWords(
        Words("Repeated task", "Tarea repetida"),
        Words("A step lists the same task twice.", "Un paso incluye dos veces la misma tarea."),
    ),
}
SPANISH_SIDES = {"early": "pronto", "late": "tarde"}
SPANISH_FIELDS = {
    "makespan": "tiempo total",
    "steps": "pasos",
    "rule": "regla",
    "tasks": "tareas",
    "task": "tarea",
    "sum": "suma",
    "head": "cabeza",
    "tail": "cola",
    "load": "carga",
    "bound": "cota",
    "from": "desde",
    "to": "hasta",
    "parts": "partes",
    "at": "instante",
}
_LIMITS = Words(
    f"past the limits on size ({MAX_STEPS} steps, {MAX_DEPTH} levels, numbers of 13 digits)",
    f"supera los límites de tamaño ({MAX_STEPS} pasos, {MAX_DEPTH} niveles, números de 13 cifras)",
)


def error_note(error: ProofError) -> Words:
    return fault_note(error.code, ERRORS[error.code], step_name(error.path, SPANISH_SIDES), _detail(error))


def _detail(error: ProofError) -> Words:
    field, stated = clip(error.field, 30), clip(str(error.stated), 70)
    campo = f"parte de {field}" if error.code == "PART_NOT_JUSTIFIED" else SPANISH_FIELDS.get(field, field)
    if error.code == "MISSING_PROOF":
        return Words("there is no proof that code can check", "no hay una demostración que el código pueda comprobar")
    if error.code == "BOUND_TOO_WEAK":
        return Words(
            f"every step is true, but none rules out {error.actual}",
            f"todos los pasos son ciertos, pero ninguno descarta {error.actual}",
        )
    if error.code == "MALFORMED" and field == "limits":
        return _LIMITS
    if error.code == "MALFORMED":
        return Words(
            f"“{field}” is missing, ill formed or too large",
            f"el dato «{campo}» falta, está mal formado o es demasiado grande",
        )
    if error.actual is None:
        return same(stated)
    return Words(f"{field} stated {stated}, actual {error.actual}", f"{campo} declarada {stated}, real {error.actual}")
