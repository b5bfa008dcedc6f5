"""Rasero's graded items as an Inspect task, judged by Rasero's grader. Inspect finds it by its entry point."""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, NOANSWER, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import TaskState

import rasero
from rasero.core.words import Language

_STATUS = {"stop": "ok", "unknown": "ok", "content_filter": "refused"}
_VALUES = {"correct": CORRECT, "pass": CORRECT, "no_answer": NOANSWER}


@scorer(metrics=[accuracy(), stderr()])
def grader() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        status = _STATUS.get(state.output.stop_reason, "truncated") if state.output.choices else "error"
        [verdict] = rasero.check([state.metadata | {"response": state.output.completion, "status": status}])
        value = _VALUES.get(verdict["verdict"], INCORRECT)
        return Score(value=value, answer=verdict["extracted"], explanation=verdict["note"], metadata=verdict)

    return score


@task
def items(
    name: str = "urban",
    level: int | None = None,
    count: int | None = None,
    seed: int | None = None,
    lang: Language = "en",
) -> Task:
    """`name` is a family, or `urban` or `scheduling`, as for `rasero items`. Items with no key are left out."""
    samples = [
        Sample(item["prompt"], id=item["id"], target=str(target), metadata=item | {"lang": lang})
        for item in rasero.items(name, level=level, count=count, seed=seed, lang=lang, keys=True)
        if (target := item.get("truth") or item.get("optimum"))
    ]
    if not samples:
        raise rasero.BadInput(f"{name} has no keys to grade against. Choose a family from `rasero items --list`.")
    return Task(samples, scorer=grader())
