"""The report's section on the Python tool."""

from collections.abc import Iterator

from rasero.analysis.figure_types import Figures
from rasero.analysis.tool_use import ToolFigures, ToolUse
from rasero.core.words import Numeric, Voice, Words
from rasero.document import Block, Cell, Table, replies_link

USE_NAMES: dict[ToolUse, Words] = {
    "unused": Words("Never used the tool", "No usó la herramienta"),
    "code_failed": Words("The code failed", "El código falló"),
    "ran_wrong": Words("The code ran, not right", "Se ejecutó y no acertó"),
    "right": Words("Used it, right", "La usó y acertó"),
}


def tool_blocks(figures: Figures, t: Voice) -> Iterator[Block]:
    offered = {name: subject["tool_use"] for name, subject in figures["subjects"].items() if "tool_use" in subject}
    used = {name: tool for name, tool in offered.items() if tool["total"]}  # an imported reply has no transcript
    if not used:
        return
    yield Table(
        t("What came of the tool", "Qué resultó de la herramienta"),
        [t("Subject", "Sujeto"), *(words.say(t.language) for words in USE_NAMES.values()), "Total"],
        [[name, *(_group(name, use, tool, t) for use in USE_NAMES), str(tool["total"])] for name, tool in used.items()],
        t(
            "Each graded reply is in one column. One that called the tool and was not right goes by its last call: "
            "the code failed if it raised an error, passed a limit or was not a valid call. A missing answer counts "
            "as a miss. Only the text of the last turn is graded.",
            "Cada respuesta calificada está en una sola columna. Si llamó a la herramienta y no acertó, decide su "
            "última llamada: el código falló si dio un error, superó un límite o la llamada no era válida. La falta "
            "de respuesta cuenta como fallo. Solo se califica el texto del último turno.",
        ),
    )
    columns = [
        t("Subject", "Sujeto"),
        t("Turns per reply", "Turnos por respuesta"),
        t("Calls", "Llamadas"),
        t("Calls that failed", "Llamadas fallidas"),
        t("Out of turns", "Turnos agotados"),
    ]
    yield Table(t("Turns and calls", "Turnos y llamadas"), columns, [_effort(n, tool, t) for n, tool in used.items()])
    for name, tool in used.items():
        if count := tool["replayed_differently"]:
            yield t(
                f"Resumed replies of {name} whose earlier code printed something else when it was run again: {count}. "
                "Their variables may differ from those that the model had seen, as with random numbers or the time.",
                f"Respuestas reanudadas de {name} cuyo código anterior imprimió otra cosa al repetirse: {count}. "
                "Sus variables pueden diferir de las que vio el modelo, como ocurre con el azar o con la hora.",
            )


def _group(name: str, use: ToolUse, tool: ToolFigures, t: Voice) -> Cell:
    aside = None
    if use == "unused" and tool["unused"]:
        count = tool["unused_right"]
        aside = Numeric(t(f"right: {count}", f"aciertos: {count}"), correct=count)
    elif use == "right" and tool["right_without_running"]:
        count = tool["right_without_running"]
        aside = Numeric(t(f"with no code that ran: {count}", f"sin código ejecutado: {count}"), without_code=count)
    return Cell(str(tool[use]), replies_link(subject=name, tool_use=use) if tool[use] else None, aside)


def _effort(name: str, tool: ToolFigures, t: Voice) -> list[Cell | str]:
    ran_out = tool["out_of_turns"]
    return [
        name,
        "–" if tool["turns"] is None else t.amount(tool["turns"]),
        str(tool["calls"]),
        str(tool["failed_calls"]),
        Cell(str(ran_out), replies_link(subject=name, reason="out_of_turns") if ran_out else None),
    ]
