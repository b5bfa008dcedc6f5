"""A reply that used a tool: the turns that led to it, and what each call of the tool gave."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypedDict, get_args

from rasero.core.records import Json, Reply
from rasero.core.shelved import whole

CALLED = "called"
"""The stored status of a turn that called the tool, and so is not yet the reply."""

CallOutcome = Literal["ran", "failed", "rejected"]
"""`failed` is code that raised an error or passed a limit. `rejected` is a call that held no code to run."""
Replay = Literal["same", "different"]
Stop = Literal["out_of_turns", "unoffered_tool"]
"""Why a reply ended on a call that nobody answered."""

_ADDED_UP = ("input_tokens", "output_tokens", "seconds")
_ADDED_WHERE_GIVEN = ("cached_tokens", "reasoning_tokens")


class NotedCall(TypedDict):
    """A call as the model wrote it, kept in its turn's notes."""

    name: str
    arguments: str


class CallResult(NamedTuple):
    outcome: CallOutcome
    output: str
    """What the model was told."""
    seconds: float
    replay: Replay | None = None
    """Set if a resumed run first rebuilt the variables: whether the earlier code printed the same again."""


class CallRecord(TypedDict):
    """One call of the tool, and what it gave."""

    name: str
    """The function that the model called."""
    arguments: str
    """Its arguments, as the model wrote them."""
    outcome: CallOutcome | None
    """`ran`, `failed`, or `rejected` if it held no code to run. Null if it was never answered."""
    output: str | None
    """What the model was told."""


class TurnRecord(TypedDict):
    """One response of a model, in a reply that called a tool."""

    response: str
    """What the model wrote."""
    reasoning: str | None
    """Its reasoning, where the provider returns it apart."""
    calls: list[CallRecord]
    """The calls that it made."""


class Turn(NamedTuple):
    """A stored turn that called the tool. Its long texts stay in the store."""

    reply: Reply
    outcomes: Sequence[CallOutcome]
    """Empty until its calls have been answered."""
    tool_seconds: float
    replays: Sequence[Replay]
    results: Callable[[], list[CallResult]]


@dataclass(frozen=True, slots=True)
class Episode:
    """The turns of one planned reply."""

    turns: Sequence[Turn]
    last: Reply | None
    """The call that ended it. None if it is unfinished, or an imported reply took its place."""

    def calls(self) -> list[Reply]:
        """Gives each call to the model once, with its own tokens and time."""
        return [turn.reply for turn in self.turns] + ([self.last] if self.last else [])

    def totals(self) -> Json:
        """Adds up the measures of the calls. A total is unknown if any part of it is."""
        calls, totals = self.calls(), {}
        for name in (*_ADDED_UP, *_ADDED_WHERE_GIVEN, "cost"):
            known = [amount for call in calls if (amount := getattr(call, name)) is not None]
            is_known = known and (len(known) == len(calls) or name in _ADDED_WHERE_GIVEN)
            totals[name] = sum(known) if is_known else None
        if totals["seconds"] is not None:
            totals["seconds"] += sum(turn.tool_seconds for turn in self.turns)
        return totals | {"date": calls[0].date}

    def transcript(self) -> list[TurnRecord]:
        earlier = [_record(turn.reply, turn.results()) for turn in self.turns]
        return earlier + ([_record(self.last, [])] if self.last else [])


def calls_in(reply: Reply) -> list[NotedCall]:
    return [] if reply.imported else list((reply.notes or {}).get("calls", ()))


def stop_of(reply: Reply) -> Stop | None:
    """Tells why a reply ended on a call, if it did."""
    return stop_named((reply.notes or {}).get("stopped_by")) if reply.status == "truncated" else None


def stop_named(name: object) -> Stop | None:
    return next((known for known in get_args(Stop) if known == name), None)


def with_calls(reply: Reply, calls: Sequence[NotedCall], stop: Stop | None) -> Reply:
    """Notes a turn's calls. Providers differ on whether such a turn is finished, and here it never is."""
    notes = (reply.notes or {}) | {"calls": calls} | ({"stopped_by": stop} if stop else {})
    return replace(whole(reply), status="truncated", notes=notes)


def stop_at(turn: int, max_turns: int, *, offered: bool) -> Stop | None:
    """Tells why a call in this turn, counted from 1, goes unanswered. None if it is to be answered."""
    if not offered:
        return "unoffered_tool"
    return "out_of_turns" if turn >= max_turns else None


def _record(reply: Reply, results: Sequence[CallResult]) -> TurnRecord:
    calls = [CallRecord(name=c["name"], arguments=c["arguments"], outcome=None, output=None) for c in calls_in(reply)]
    for call, result in zip(calls, results, strict=False):
        call["outcome"], call["output"] = result.outcome, result.output
    return {"response": reply.response, "reasoning": reply.reasoning, "calls": calls}
