"""What a dialect reads from a provider's response."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rasero.core.records import Json, Reply, Status
from rasero.subjects.tool import ToolCall


class Ending(NamedTuple):
    status: Status
    reason: str | None = None
    """The finish reason, in the provider's words."""


class Usage(NamedTuple):
    """What a provider counted. What it did not say is None, never zero."""

    input_tokens: int | None = None
    output_tokens: int | None = None
    """Reasoning included."""
    cached_tokens: int | None = None
    reasoning_tokens: int | None = None
    cost: float | None = None
    """US dollars."""
    cache_write_tokens: int | None = None
    """Those of the input that were written to the cache, which costs more."""


_UNCOUNTED = Usage()


@dataclass(slots=True)
class Output:
    """One response of a model, in the same shape for every wire format."""

    ending: Ending
    response: str = ""
    reasoning: str | None = None
    version: str | None = None
    usage: Usage = _UNCOUNTED
    tools: Sequence[str] = ()
    """The signs of search or tool use, by the provider's names."""
    fingerprint: str | None = None
    host: str | None = None
    """Who served the model behind a gateway."""
    native_finish_reason: str | None = None
    request_id: str | None = None
    calls: list[ToolCall] = field(default_factory=list)
    """The calls that the model waits on, whatever the status says. A turn that was cut or refused has none."""
    turn: list[Json] = field(default_factory=list)
    """If there are calls, the entries that the assistant adds to the conversation, as they must be sent back."""

    def as_reply(self, seconds: float, date: str) -> Reply:
        """Return the reply to store. A field of an odd type is left out, so that it cannot cost the reply."""
        usage = self.usage
        input_tokens = usage.input_tokens if isinstance(usage.input_tokens, int) else None
        output_tokens = usage.output_tokens if isinstance(usage.output_tokens, int) else None
        if self.response and output_tokens == 0:  # a gateway that counts nothing writes zeros
            input_tokens, output_tokens = input_tokens or None, None
        notes = {
            "tools": self.tools,
            "fingerprint": self.fingerprint,
            "host": self.host,
            "native_finish_reason": self.native_finish_reason,
            "request_id": self.request_id,
            "cache_write_tokens": usage.cache_write_tokens,
        }
        return Reply(
            self.ending.status,
            self.response,
            reasoning=self.reasoning,
            finish_reason=self.ending.reason,
            version=self.version if isinstance(self.version, str) else None,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            cached_tokens=usage.cached_tokens,
            reasoning_tokens=usage.reasoning_tokens,
            cost=usage.cost if isinstance(usage.cost, int | float) else None,
            seconds=seconds,
            date=date,
            notes={name: value for name, value in notes.items() if value} or None,
        )
