"""One case in the report: its faults, the graph, the Gantt charts, and the proofs step by step."""

from collections.abc import Iterator, Sequence

from rasero.core.records import Reply
from rasero.core.words import Voice
from rasero.document import Block, Bullets, Cell, Chart
from rasero.extension.proofs.errors import explained
from rasero.grading.reasons import Unanswered
from rasero.protocols.scheduling.errors import ERRORS, error_note
from rasero.protocols.scheduling.gantt import Plan, gantt_chart
from rasero.protocols.scheduling.graph import precedence_graph
from rasero.protocols.scheduling.judging import proof_error
from rasero.protocols.scheduling.keys import SchedulingKey
from rasero.protocols.scheduling.problem import Problem, Run, problem_from, time_in_words
from rasero.protocols.scheduling.proof_table import proof_table
from rasero.protocols.scheduling.reading import Oversized, read_answer
from rasero.protocols.scheduling.validator import violations

MAX_DRAWN_TASKS = 120
MAX_DRAWN_BARS = 3 * MAX_DRAWN_TASKS


def case_blocks(key: SchedulingKey, reply: Reply, t: Voice) -> Iterator[Block]:
    problem, reference = problem_from(key["problem"]), key["reference"]
    optimum, lanes = reference["makespan"], [[Run(*run) for run in lane] for lane in reference["schedule"]]
    best = Plan(t("Optimal schedule", "Plan óptimo") + f": {optimum}", lanes, optimum, [])
    try:
        answer = read_answer(reply, problem.tasks)
    except (Unanswered, Oversized):
        yield from _pictures(problem, [best], t)
    else:
        broken, error = violations(problem, answer.schedule, answer.makespan), proof_error(problem, answer)
        faults = [Cell(violation.text.say(t.language), alert=True) for violation in broken]
        faults += [explained(error_note(error), ERRORS[error.code], t)] if error else []
        if faults:
            yield Bullets(faults)
        title = t("The subject's schedule: ", "Plan del sujeto: ") + time_in_words(answer.makespan).say(t.language)
        yield from _pictures(problem, [Plan(title, answer.schedule, answer.makespan, broken), best], t)
        title = t("The subject's proof", "Demostración del sujeto")
        yield from proof_table(title, problem, int(answer.makespan), answer.proof, error, t)
    title = t("A reference proof", "Una demostración de referencia")
    yield from proof_table(title, problem, optimum, reference["proof"], None, t)


def _pictures(problem: Problem, plans: Sequence[Plan], t: Voice) -> Iterator[Block]:
    if len(problem.tasks) > MAX_DRAWN_TASKS:
        yield t(
            f"A problem of more than {MAX_DRAWN_TASKS} tasks is not drawn.",
            f"No se dibujan los problemas de más de {MAX_DRAWN_TASKS} tareas.",
        )
        return
    title = t("Precedences and durations", "Precedencias y duraciones")
    yield Chart(title, precedence_graph(title, problem, plans[0].violations, t))
    drawn = [plan for plan in plans if sum(map(len, plan.schedule)) <= MAX_DRAWN_BARS]
    if len(drawn) < len(plans):
        yield t(
            f"The subject's schedule has more than {MAX_DRAWN_BARS} entries, and is not drawn.",
            f"El plan del sujeto tiene más de {MAX_DRAWN_BARS} entradas, y no se dibuja.",
        )
    title = t("Schedules", "Planes")
    yield Chart(title, gantt_chart(title, problem, drawn, t))
