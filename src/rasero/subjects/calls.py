"""What the runner needs from any kind of subject."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from rasero.core.facts import ServerFacts
from rasero.core.records import Reply
from rasero.subjects.output import Ending, Output, Usage
from rasero.subjects.tool import ToolCall


class Severity(Enum):
    PASSING = auto()  # try again
    RATE_LIMIT = auto()  # try again, and slow down
    UNREACHABLE = auto()  # try again if the server was there before
    REFUSED = auto()  # a filter turned the prompt down, and that is the reply
    PERMANENT = auto()  # this call will never work
    FATAL = auto()  # no call to this subject will work


class Fault(Exception):
    """A call that brought no reply. The message holds no key and no address, since it is stored."""

    def __init__(
        self,
        severity: Severity,
        message: str,
        raw: str | None = None,
        wait: float | None = None,
        usage: Usage | None = None,
        cut_off: bool = False,
    ) -> None:
        super().__init__(message)
        self.severity = severity
        self.raw = raw
        self.wait = wait
        self.usage = usage or Usage()
        self.cut_off = cut_off
        """Whether the model may have been writing, so that the call may cost more than its usage says."""

    def as_reply(self, seconds: float, date: str) -> Reply:
        """Return the failed try to store, with whatever usage and cost the provider reported for it."""
        reply = Output(Ending("error"), usage=self.usage).as_reply(seconds, date)
        notes = {**(reply.notes or {}), "cut_off": True} if self.cut_off else reply.notes
        return replace(reply, error=str(self), notes=notes)


class Received(NamedTuple):
    reply: Reply
    raw: str
    calls: Sequence[ToolCall] = ()


class Client(ABC):
    @abstractmethod
    async def open(self) -> ServerFacts:
        """Get ready, and return what can be learnt about the model without calling it."""

    @abstractmethod
    async def send(self, request: str) -> Received:
        """Make one try, within the subject's time limit. Raises Fault."""

    @abstractmethod
    async def close(self) -> None: ...
