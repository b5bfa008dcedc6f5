"""Rasero's items as an Inspect task, judged as `rasero check` does. Inspect finds it by its entry point."""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, NOANSWER, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import TaskState

import rasero
from rasero.core.records import Item, Json
from rasero.core.words import Language
from rasero.extension.family import is_judged_by_family
from rasero.extension.registry import NoKey, protocol_and_key
from rasero.extension.scored import Scored
from rasero.files.rows import Row

_STATUS = {"stop": "ok", "unknown": "ok", "content_filter": "refused"}
_VALUES = {"correct": CORRECT, "pass": CORRECT, "no_answer": NOANSWER}


@scorer(metrics=[accuracy(), stderr()])
def grader(right: str = "correct") -> Scorer:
    """Scores a reply by Rasero's verdict. `right` names one more outcome that counts as correct."""

    async def score(state: TaskState, target: Target) -> Score:
        status = _STATUS.get(state.output.stop_reason, "truncated") if state.output.choices else "error"
        [verdict] = rasero.check([state.metadata | {"response": state.output.completion, "status": status}])
        value = CORRECT if verdict["verdict"] == right else _VALUES.get(verdict["verdict"], INCORRECT)
        return Score(value=value, answer=verdict["extracted"], explanation=verdict["note"], metadata=dict(verdict))

    return score


@task
def items(
    name: str = "urban",
    level: int | None = None,
    count: int | None = None,
    seed: int | None = None,
    lang: Language = "en",
) -> Task:
    """Makes a task of a family's or a protocol's items, as `rasero items` does. Items with no key are left out."""
    samples, right = [], "correct"
    for row in rasero.items(name, level=level, count=count, seed=seed, lang=lang, keys=True):
        fields: Json = {**row, "lang": lang}
        item = Item(row["id"], row["prompt"], fields, fields)
        if is_judged_by_family(item):
            target = fields.get("truth", "")
        else:
            try:
                protocol, _ = protocol_and_key(Row(item.id, fields), lang)
            except NoKey:
                continue
            columns = protocol.exported_key(item)
            target = columns.get("truth", next(iter(columns.values()), ""))
            right = protocol.right if isinstance(protocol, Scored) else right
        if target is not None:
            samples.append(Sample(item.prompt, id=item.id, target=str(target), metadata=fields))
    if not samples:
        raise rasero.BadInput(f"{name} has no keys to grade against. Choose a family from `rasero items --list`.")
    return Task(samples, scorer=grader(right))
