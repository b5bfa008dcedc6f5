"""What every wire format must be able to do."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from rasero.core.facts import ServerFacts
from rasero.core.records import Json, Status
from rasero.subjects.output import Ending, Output, Usage
from rasero.subjects.tool import ToolCall, ToolResult

Fetch = Callable[[str, Json | None], Awaitable[Json]]
"""GET a path of the subject's server, or POST a body to it."""


class Turn(NamedTuple):
    role: str
    text: str


class Dialect:
    fields: ClassVar[dict[str, str]]
    """Where each of the subject's `PARAMETERS` goes in the body, as a dotted path."""
    endings: ClassVar[Mapping[str, Status]] = {}
    """What each finish reason means."""
    fatal_endings: ClassVar[Sequence[str]] = ()
    """The finish reasons that say that the account is closed."""
    tool: ClassVar[Json | None] = None
    """The entry of `tools` that offers the Python tool, if the format has tools."""
    history: ClassVar[str] = "messages"
    """The field of a request that holds the conversation."""
    call_endings: ClassVar[Sequence[str]] = ()
    """The finish reasons, besides those of a complete reply, of a model that waits for its calls' results."""
    call_signs: ClassVar[Sequence[str]] = ()
    """The names in `Output.tools` that stand for a call to a function of the caller's."""

    def path(self, model: str, stream: bool) -> str:
        raise NotImplementedError

    def read(self, events: Sequence[Json]) -> Output:
        """Read a whole body, or the events of a stream. If they hold no whole reply, the status is "error"."""
        raise NotImplementedError

    def calling_turn(self, events: Sequence[Json]) -> tuple[list[ToolCall], list[Json]]:
        """Read the calls in a turn, and the turn itself as it must be sent back."""
        raise NotImplementedError

    def results(self, answered: Sequence[tuple[ToolCall, ToolResult]]) -> list[Json]:
        """Write the entries of the conversation that answer a turn's calls."""
        raise NotImplementedError

    async def passes_tools_on(self, model: str, fetch: Fetch) -> bool:
        """Ask the server whether the model would be shown the tool. It is true unless the server says otherwise."""
        return True

    def usage(self, reported: Any) -> Usage:
        """Read a `usage` member, in the formats that have one."""
        return Usage()

    def hit_cap(self, events: Sequence[Json], cap: int) -> bool:
        """Whether a reply that calls itself complete was cut by the output cap."""
        return False

    def headers(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"}

    def body(self, model: str, stream: bool, stream_usage: bool) -> Json:
        return {"model": model, "stream": stream}

    def conversation(self, system: str | None, turns: Sequence[Turn]) -> Json:
        opening = [Turn("system", system)] if system else []
        return {"messages": [{"role": role, "content": text} for role, text in (*opening, *turns)]}

    def check_model(self, model: str) -> None:
        """Raise BadInput for a model that is known not to exist."""

    async def inspect(self, model: str, fetch: Fetch) -> ServerFacts:
        """Ask the server about the model, without calling it."""
        return {}

    def ending(self, reason: str | None) -> Ending:
        """Interpret a finish reason. An unknown one is kept as it came, and is never a success."""
        return Ending(self.endings.get(reason, "truncated"), reason) if reason else Ending("error")


def dig(holder: Any, *path: str) -> Any:
    for name in path:
        holder = holder.get(name) if isinstance(holder, dict) else None
    return holder


def last(events: Sequence[Json], name: str, *path: str) -> Any:
    """The latest value that any event gives."""
    for event in reversed(events):
        if name in event and (found := dig(event[name], *path) if path else event[name]):
            return found
    return None


def joined(pieces: Sequence[Json], name: str) -> str:
    """The text that the pieces give under one name."""
    return "".join([piece.get(name) or "" for piece in pieces])


def first_of(events: Sequence[Json], name: str) -> list[Json]:
    """The pieces of the first choice. A server that was asked for several interleaves them."""
    return [piece for event in events for piece in event.get(name) or () if not piece.get("index")]


def counts(usage: Any) -> Json:
    """A usage report, less whatever is not a count or a table of them: an odd one must not cost the reply."""
    fields = usage.items() if isinstance(usage, dict) else ()
    return {
        name: counts(value) if isinstance(value, dict) or name.endswith("_details") else value
        for name, value in fields
        if (isinstance(value, (int, float)) and 0 <= value < 2**53) or isinstance(value, dict)
    }


def total(*parts: int | None) -> int | None:
    known = [count for count in parts if count is not None]
    return sum(known) if known else None
