"""Which replies get their charts drawn, when the page has no room for all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from rasero.core.records import Result
from rasero.core.words import Voice
from rasero.document import Block

if TYPE_CHECKING:
    from rasero.extension.protocol import Protocol

T = TypeVar("T")

MAX_DRAWN = 400
_PRIORITY = {"wrong": 0, "partial": 0, "neither": 1, "right": 2}
_WITHOUT_REPLY = 3


class Drawings(NamedTuple):
    blocks: dict[int, list[Block]]
    """By the reply's place in the list."""
    notes: list[str]
    """Empty unless the room ran out."""


def drawings_of(rows: Sequence[Result], protocol: "Protocol[Any]", t: Voice) -> Drawings:
    """Draws failures first. Subjects take turns, so that none gets all the room."""
    waiting: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place, row in enumerate(rows):
        mark = protocol.outcome_mark(row.verdict.outcome)
        priority = _WITHOUT_REPLY if mark == "neither" and row.reply.status != "ok" else _PRIORITY[mark]
        waiting[priority][row.subject].append(place)
    tried = 0

    def drawn(places: list[int]) -> Iterator[tuple[int, list[Block]]]:
        nonlocal tried
        Random(0).shuffle(places)  # Or the last families and levels would never be drawn.
        for place in places:
            tried += 1
            if blocks := protocol.illustrate(rows[place], t):
                yield place, blocks

    in_order = (case for priority in sorted(waiting) for case in _in_turns(map(drawn, waiting[priority].values())))
    kept = dict(sorted(islice(in_order, MAX_DRAWN)))
    note = t(
        f"Only {MAX_DRAWN} replies have their charts drawn: failures first, shared among the subjects.",
        f"Solo {MAX_DRAWN} respuestas llevan sus gráficos: primero las fallidas, repartidas entre los sujetos.",
    )
    return Drawings(kept, [note] if tried < len(rows) else [])


def _in_turns(sources: Iterable[Iterator[T]]) -> Iterator[T]:
    """Takes one from each in turn, and none before it is asked for."""
    active = list(sources)
    while active:
        for source in list(active):
            try:
                yield next(source)
            except StopIteration:
                active.remove(source)
