"""What a coder is given: random ids, in an order of their own, and for some tasks a sample."""

import hmac
from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import Literal, get_args

from rasero.core.draws import Draws
from rasero.core.records import Result, Slot

Task = Literal["code", "adjudicate", "guess"]
TASKS: tuple[Task, ...] = get_args(Task)
REVIEWED, GUESSED = 0.2, 0.1


def token(salt: str, *labels: object) -> str:
    """Random to anyone who lacks the study's salt, yet the same at every export, so autosaves survive."""
    digest = hmac.digest(salt.encode(), "\0".join(map(str, labels)).encode(), "sha256")
    return "r" + digest.hex()[:12]  # the letter keeps a spreadsheet from reading a number


def blind_id(salt: str, round: int, coder: str, task: Task, slot: Slot, retracted: int) -> str:
    """`retracted` counts the replies that had this slot before. With none, the id is that of release 0.1.0."""
    return token(salt, round, coder.casefold(), task, *slot, *([retracted] if retracted else []))


def balanced_sample(rows: Sequence[Result], share: float, draws: Draws) -> list[Result]:
    """In each language, spread as evenly as it can be over cells, then items, then subjects."""
    chosen: list[Result] = []
    for language in dict.fromkeys(row.item.tags.get("language") for row in rows):
        left = draws.shuffled([row for row in rows if row.item.tags.get("language") == language])
        cells, items, subjects = Counter[tuple[str, str]](), Counter[str](), Counter[str]()
        for _ in range(ceil(round(share * len(left), 6))):
            row = min(left, key=lambda r: (cells[r.slot[:2]], subjects[r.subject], items[r.item.id]))
            cells[row.slot[:2]] += 1
            items[row.item.id] += 1
            subjects[row.subject] += 1
            chosen.append(row)
            left = [other for other in left if other is not row]
    return chosen
