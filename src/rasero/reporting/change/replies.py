"""The items whose verdict changed, each with a reply from either side."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from rasero.analysis.change.accuracy import Answered
from rasero.analysis.change.pairing import Names
from rasero.analysis.results import Results
from rasero.analysis.tally import Right, count_right
from rasero.core.records import Result
from rasero.core.words import Voice
from rasero.reporting.change.words import pair_name
from rasero.reporting.transcript import steps_of

if TYPE_CHECKING:
    from rasero.extension.protocol import Protocol

TEXT_BUDGET = 8_000_000
"""Characters for all the page's prompts and replies. Where there are more, each gives up its middle."""
_LONGEST, _SHORTEST = 20_000, 400


class ShownReply(NamedTuple):
    heading: str
    mark: str
    verdict: str
    note: str
    answer: str
    prompt: str
    text: str
    transcript: str
    """The calls to the tool and what they gave. Empty if there were none."""


class ChangedItem(NamedTuple):
    id: str
    gained: bool
    key: list[tuple[str, str]]
    first: ShownReply
    second: ShownReply


class ChangedItems(NamedTuple):
    subject: str
    items: list[ChangedItem]


def changed_items(
    answered: Mapping[Names, Sequence[Answered]],
    sides: tuple[Results, Results],
    right: Right,
    protocol: "Protocol[Any]",
    t: Voice,
) -> list[ChangedItems]:
    """Lists each pair's losses, then its gains. Of several attempts, it shows a right one and a wrong one."""
    changed = {names: [both for both in items if both.direction(right)] for names, items in answered.items()}
    texts = (4 + sum(bool(side.episodes) for side in sides)) * sum(map(len, changed.values()))
    room = max(_SHORTEST, min(_LONGEST, TEXT_BUDGET // max(1, texts)))

    def shown(side: str, results: Results, rows: Sequence[Result], was_right: bool) -> ShownReply:
        row = next(row for row in rows if (row.verdict.outcome in right) == was_right)
        heading = f"{side} · {row.subject}"
        if len(rows) > 1:
            hits = t.out_of(count_right(rows, right), len(rows))
            heading += t(f" · attempt {row.attempt} · {hits} right", f" · intento {row.attempt} · {hits} correctos")
        steps = steps_of(episode, t) if (episode := results.episodes.get(row.slot)) else ()
        return ShownReply(
            heading=heading,
            mark=protocol.outcome_mark(row.verdict.outcome),
            verdict=protocol.label(row.verdict.outcome, t),
            note=row.verdict.note.say(t.language),
            answer=(row.verdict.extracted or "–")[:60],
            prompt=shortened(row.item.prompt, room, t),
            text=shortened(row.reply.response, room, t),
            transcript=shortened("\n\n".join(f"[{step.title}]\n{step.text.rstrip()}" for step in steps), room, t),
        )

    def item(both: Answered) -> ChangedItem:
        gained = both.direction(right) > 0
        key = [(name, shortened(text, room, t)) for name, text in protocol.shown_key(both.item, t)[:2]]
        first, second = shown("A", sides[0], both.first, not gained), shown("B", sides[1], both.second, gained)
        return ChangedItem(both.item.id, gained, key, first, second)

    return [
        ChangedItems(pair_name(*names), sorted(map(item, items), key=lambda item: item.gained))
        for names, items in changed.items()
        if items
    ]


def shortened(text: str, room: int, t: Voice) -> str:
    if len(text) <= room:
        return text
    each = room // 2
    cut = len(text) - 2 * each
    gap = t(f"characters left out: {cut}", f"caracteres omitidos: {cut}")
    return f"{text[:each]}\n[… {gap} …]\n{text[-each:]}"
