"""The small frozen types that the stages of the pipeline hand to each other."""

import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple, NewType, get_args

from rasero.core.facts import ErratumRecord, SittingFacts
from rasero.core.words import Words

Json = dict[str, Any]
"""For the edges only: a provider's body, a row of a user's file, or what a plug-in defines."""

Status = Literal["ok", "truncated", "refused", "timeout", "error", "missing"]
STATUSES: tuple[Status, ...] = get_args(Status)
FINAL: tuple[Status, ...] = ("ok", "truncated", "refused")
"""A try with one of these is the reply for good: a poor reply is never asked for again."""
UNASKED: tuple[Status, ...] = ("missing", "error")
"""The model was never really asked, so these say nothing of it."""

ANCHOR = 0
"""The attempt that is asked at temperature 0 and enters no figure."""


@dataclass(frozen=True, slots=True)
class Item:
    """A prompt, the key that judges it, and tags (part, type, level…) that group it in figures."""

    id: str
    prompt: str
    key: Json = field(default_factory=dict)
    """What the judge needs. No subject ever sees it."""
    tags: Json = field(default_factory=dict)


class Slot(NamedTuple):
    """The place of one planned reply."""

    subject: str
    item: str
    attempt: int


@dataclass(frozen=True, slots=True)
class Reply:
    """What one try brought back. What is not known is None, never zero."""

    status: Status
    """How the try ended. Only `ok`, `truncated` and `refused` are final."""
    response: str = ""
    reasoning: str | None = None
    """Reasoning that the provider returned apart from the response."""
    finish_reason: str | None = None
    """As the provider gave it."""
    version: str | None = None
    """The model that the provider says answered."""
    input_tokens: int | None = None
    """Cached ones included."""
    output_tokens: int | None = None
    """Reasoning included."""
    cached_tokens: int | None = None
    reasoning_tokens: int | None = None
    cost: float | None = None
    """In US dollars, as it was reported."""
    seconds: float | None = None
    date: str | None = None
    """In ISO 8601."""
    error: str | None = None
    imported: bool = False
    notes: Json | None = None
    """What else the provider said, or the other columns of an imported row."""


MISSING = Reply("missing")


Outcome = Literal["correct", "incorrect", "pass", "partial", "fail", "no_answer", "not_applicable"]
CustomOutcome = NewType("CustomOutcome", str)
"""An outcome that a plug-in adds, as in `CustomOutcome("solved")`."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """A judgement and its working. `reason` says why there was no answer."""

    outcome: Outcome | CustomOutcome
    note: Words
    """The working, which the report shows beside the reply."""
    extracted: str | None = None
    """The answer, as it was read."""
    reason: str | None = None
    details: Json = field(default_factory=dict)
    """More fields, such as separate checks."""


@dataclass(frozen=True, slots=True)
class Result:
    """One planned reply, judged."""

    subject: str
    item: Item
    attempt: int
    reply: Reply
    verdict: Verdict

    @property
    def slot(self) -> Slot:
        return Slot(self.subject, self.item.id, self.attempt)


class Erratum(NamedTuple):
    item: str
    key: Json
    """The whole key after this erratum."""
    reason: str
    date: str

    def as_json(self) -> ErratumRecord:
        return {"item": self.item, "key": self.key, "reason": self.reason, "date": self.date}


class Retraction(NamedTuple):
    """An imported reply that was withdrawn."""

    slot: Slot
    reply: Reply
    reason: str
    date: str
    last_code: int
    """The id of the study's last code at that time. Up to it, the slot's codes are of this reply."""


class Sitting(NamedTuple):
    """One subject's share of one run: what was asked and sent, and why it stopped early, if it did."""

    subject: str
    started: str
    ended: str | None
    """None if the run was killed."""
    stopped: str | None
    facts: SittingFacts


class Round(NamedTuple):
    """The coding done under one version of the codebook."""

    id: int
    codebook: Json
    locked: str | None
    adjudicator: str | None


Role = Literal["person", "model", "adjudicator", "guess"]
CodeValue = str | list[str]
"""One of a field's codes, or a list of them where the field takes several."""
Codes = dict[str, CodeValue]
"""What was coded in one reply, by the field's name."""


class Code(NamedTuple):
    """What one coder said of one reply: for each field a value, or a list of them."""

    round: int
    coder: str
    role: Role
    slot: Slot
    codes: Codes
    note: str | None
    file: str
    """A digest of the file that brought it."""
    saved: str | None = None
    """When the coder gave these codes, in UTC, if the file says."""
    imported: str = ""
    """When it was stored. Empty until then."""
    legacy: bool = False
    """Whether release 0.1.0 stored it, which kept no `saved` and numbered the coders as they arrived."""


def now() -> str:
    return date_at(time.time())


def date_at(timestamp: float) -> str:
    """Writes a moment in ISO 8601, in UTC and to the millisecond."""
    seconds, milliseconds = divmod(int(timestamp * 1000), 1000)
    return f"{_date_of_second(seconds)}.{milliseconds:03}+00:00"


@lru_cache(maxsize=1)
def _date_of_second(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(seconds))
