"""The prompt. It holds the problem and the proof language, and nothing that the solver found."""

from rasero.core.words import Words, joined
from rasero.protocols.scheduling.problem import Problem

_RULES = {
    "chain": '{"rule":"chain","tasks":[…],"sum":…,"head":…,"tail":…,"bound":…}',
    "work": '{"rule":"work","tasks":[…],"sum":…,"head":…,"tail":…,"bound":…}',
    "pack": '{"rule":"pack","tasks":[…],"sum":…,"head":…,"tail":…,"load":…,"bound":…}',
    "energy": '{"rule":"energy","from":…,"to":…,"parts":[[task,part],…],"sum":…}',
    "split": '{"rule":"split","task":…,"at":…,"early":[steps],"late":[steps]}',
}
_SPANISH_RULES = _RULES | {
    "energy": '{"rule":"energy","from":…,"to":…,"parts":[[tarea,parte],…],"sum":…}',
    "split": '{"rule":"split","task":…,"at":…,"early":[pasos],"late":[pasos]}',
}
EXAMPLE = Problem(2, {"dig": 1, "pipe": 2, "wire": 2, "wall": 2}, [("dig", "pipe"), ("dig", "wire"), ("dig", "wall")])
EXAMPLE_ANSWER = (
    '{"makespan":5,"schedule":[[["dig",0,1],["pipe",1,3],["wall",3,5]],[["wire",1,3]]],'
    '"proof":[{"rule":"pack","tasks":["pipe","wire","wall"],"sum":6,"head":1,"load":4,"bound":5}]}'
)
_SPANISH_STORY = (
    "dos trabajadores; la tarea zanja dura 1; las tareas tubo, cable y muro duran 2 cada una y deben ir después de "
    "zanja."
)
_SPANISH_ANSWER = (
    '{"makespan":5,"schedule":[[["zanja",0,1],["tubo",1,3],["muro",3,5]],[["cable",1,3]]],'
    '"proof":[{"rule":"pack","tasks":["tubo","cable","muro"],"sum":6,"head":1,"load":4,"bound":5}]}'
)
_FIRST_SPANISH_STORY = "dos trabajadores; dig dura 1; pipe, wire y wall duran 2 cada una y deben seguir a dig."

_EN = """\
Find the shortest possible time to finish all the tasks (the makespan), a schedule that achieves it, and a proof \
that nothing shorter exists. End your reply with one JSON object with the keys "makespan", "schedule" and "proof".

"schedule" holds one list for each worker, of [task, start, end]. Times are integers, from 0.

"proof" is a list of steps that rule out finishing by the horizon, which is your makespan minus 1. A program checks \
it. Every step must be true, and at least one must succeed; one step is often enough. A single false number spoils \
the proof.
- A task's head is the total duration of the longest chain of tasks that must come before it. Its tail is the same \
for the tasks that must come after it.
- "tasks" is a list with no repeats, or "all". "sum" is exactly their total duration.
- A head, tail, part, load or bound may be understated, but never overstated. "head" and "tail" default to 0.

There are five kinds of step. The first three succeed if bound ≥ makespan.
{chain}
  Each task must come before the next. head is the first task's and tail the last task's. bound = head + sum + tail.
{work}
  head and tail are the smallest among these tasks. bound = head + (sum / workers, rounded up) + tail.
{pack}
  head and tail as in "work". However these tasks are shared out, some worker gets at least load. \
bound = head + load + tail.
{energy}
  Each listed task runs for at least part between from and to, both if it starts at its head and if it ends at the \
horizon minus its tail. Tasks that need not run there may be left out. sum is exactly the total of the parts. It \
succeeds if sum > workers × (to − from).
{split}
  In "early" the task starts no later than at, so its tail is at least horizon − at − duration. In "late" its head \
is at least at + 1. The raised head or tail carries along the precedences, and the steps inside use the raised values. \
It succeeds if both cases do.

An example, for another problem: two workers; dig lasts 1; pipe, wire and wall last 2 each and must follow dig.
{example}"""

_ES = """\
Encuentra el menor tiempo posible para terminar todas las tareas (el makespan), un plan que lo alcance y una \
demostración de que no existe otro más corto. Termina tu respuesta con un único objeto JSON con las claves \
"makespan", "schedule" y "proof".

"schedule" contiene una lista por trabajador, con elementos [tarea, inicio, fin]. Los tiempos son enteros, desde 0.

"proof" es una lista de pasos que descartan terminar dentro del horizonte, que es tu makespan menos 1. La comprueba \
un programa. Todos los pasos deben ser ciertos y al menos uno debe ser concluyente; a menudo basta con uno. Un solo \
número falso invalida la demostración.
- La cabeza ("head") de una tarea es la duración total de la cadena más larga de tareas que deben precederla. Su cola \
("tail") es lo mismo para las que deben seguirla.
- "tasks" es una lista sin repeticiones, o "all" (todas). "sum" es exactamente su duración total.
- Una cabeza, cola, parte ("part"), carga ("load") o cota ("bound") puede declararse por debajo de su valor, nunca por \
encima. Si se omiten, "head" y "tail" valen 0.

Hay cinco clases de paso. Las tres primeras son concluyentes si bound ≥ makespan.
{chain}
  Cada tarea debe preceder a la siguiente. head es la de la primera y tail la de la última. bound = head + sum + tail.
{work}
  head y tail son las menores entre estas tareas. bound = head + (sum / trabajadores, redondeado hacia arriba) + tail.
{pack}
  head y tail como en "work". Se repartan como se repartan estas tareas, algún trabajador recibe al menos load. \
bound = head + load + tail.
{energy}
  Cada tarea de la lista se ejecuta al menos part entre from y to, tanto si empieza en su cabeza como si termina en el \
horizonte menos su cola. Pueden omitirse las tareas que no tengan por qué ejecutarse ahí. sum es exactamente el total \
de las partes. Es concluyente si sum > trabajadores × (to − from).
{split}
  En "early" la tarea empieza como muy tarde en at, así que su cola es al menos horizonte − at − duración. En "late" \
su cabeza es al menos at + 1. La cabeza o cola aumentada se propaga por las precedencias, y los pasos interiores usan \
los valores aumentados. Es concluyente si lo son ambos casos.

Un ejemplo, de otro problema: {story}
{example}"""

_ENGLISH = _EN.format(example=EXAMPLE_ANSWER, **_RULES)
_INSTRUCTIONS = {
    1: Words(_ENGLISH, _ES.format(story=_FIRST_SPANISH_STORY, example=EXAMPLE_ANSWER, **_RULES)),
    2: Words(_ENGLISH, _ES.format(story=_SPANISH_STORY, example=_SPANISH_ANSWER, **_SPANISH_RULES)),
}
"""By version. `verify` needs the earlier ones, to make the prompts of old bundles again."""
WORDING = max(_INSTRUCTIONS)


def statement(problem: Problem) -> Words:
    tasks = ", ".join(f"{name} {duration}" for name, duration in problem.tasks.items())
    order = ", ".join(f"{before}→{after}" for before, after in problem.precedences)
    return Words(
        f"Identical workers: {problem.workers}. Any worker can do any task, one at a time and without interruption. "
        f"A worker may wait.\nTasks, each with its duration: {tasks}.\n"
        f"Precedences (the first task must end before the second starts): {order or 'none'}.",
        f"Trabajadores idénticos: {problem.workers}. Cualquier trabajador puede hacer cualquier tarea, de una en una y "
        f"sin interrumpirla. Un trabajador puede esperar.\nTareas, cada una con su duración: {tasks}.\n"
        f"Precedencias (la primera tarea debe terminar antes de que empiece la segunda): {order or 'ninguna'}.",
    )


def prompt_for(problem: Problem, wording: int = WORDING) -> Words:
    return joined([statement(problem), _INSTRUCTIONS[wording]], "\n\n")
