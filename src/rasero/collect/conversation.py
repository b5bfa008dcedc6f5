"""Where one reply stands: the request to send next, and the tool calls that await an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rasero.core.records import Reply, Slot
from rasero.core.turns import CallResult, NotedCall, stop_at, with_calls
from rasero.subjects.reading import read_body
from rasero.subjects.route import Route
from rasero.subjects.tool import ToolCall, ToolResult


class OpenTurn(NamedTuple):
    """A stored turn that called the tool."""

    id: int
    raw: str
    calls: Sequence[ToolCall]


@dataclass(slots=True)
class Conversation:
    route: Route
    slot: Slot
    prompt: str
    request: str
    turn: int = 1
    """The turn that `request` asks for."""
    open_turn: OpenTurn | None = None

    @property
    def billed_text(self) -> str:
        """A text at least as long as what the next call sends. With a tool, that is more than the prompt."""
        return self.request if self.route.subject.tools else self.prompt

    def stored_turn(self, id: int, raw: str) -> OpenTurn:
        return OpenTurn(id, raw, read_body(self.route.dialect, raw).output.calls)

    def noted(self, reply: Reply, calls: Sequence[ToolCall]) -> tuple[Reply, bool]:
        """Return a reply with its tool calls noted, and whether they are to be answered."""
        if not calls:
            return reply, False
        subject = self.route.subject
        stop = stop_at(self.turn, subject.max_turns, offered=bool(subject.tools))
        return with_calls(reply, as_noted(calls), stop), not stop

    def go_on(self, turn: OpenTurn, results: Sequence[CallResult]) -> None:
        """Move to the turn that follows this one and the answers to its calls."""
        self.request = self.route.next_request(self.request, turn.raw, as_sent(results))
        self.turn += 1
        self.open_turn = None


def as_noted(calls: Sequence[ToolCall]) -> list[NotedCall]:
    return [NotedCall(name=call.name, arguments=call.arguments) for call in calls]


def as_sent(results: Sequence[CallResult]) -> list[ToolResult]:
    return [ToolResult(result.output, failed=result.outcome != "ran") for result in results]
