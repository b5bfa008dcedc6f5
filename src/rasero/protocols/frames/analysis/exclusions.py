"""Which departures from the protocol exclude a subject, and which only flag it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rasero.analysis.flags import flags_of
from rasero.analysis.results import Results
from rasero.core.records import FINAL
from rasero.core.words import Words, same
from rasero.protocols.frames.design import MAX_TOKENS, TEMPERATURE
from rasero.study.config import Subject

Exclusion = Words | Literal["unreachable"]
"""The user's reason, the text of the flag that rules the subject out, or that no call ever reached it."""


class Departures(NamedTuple):
    """The conditions of a subject that are not the protocol's, but do not exclude it."""

    no_anchor: bool
    other_temperature: bool
    other_cap: int | None
    """Its limit of output tokens, if that is not the protocol's."""


def exclusion(subject: Subject, results: Results, declared: Mapping[str, str]) -> Exclusion | None:
    if subject.name in declared:
        return same(declared[subject.name])
    for flag in flags_of(subject, results):
        if flag.code in ("tools", "hidden_system_prompt"):
            return flag.text
    tried = results.failed_tries[subject.name] or any(s.stopped for s in results.sittings_of(subject.name))
    if tried and not any(row.reply.status in FINAL for row in results.of(subject.name)):
        return "unreachable"
    return None


def departures(subject: Subject, results: Results) -> Departures:
    no_anchor = results.lacks_anchor(subject.name)
    return Departures(
        no_anchor=no_anchor,
        other_temperature=not no_anchor and subject.temperature not in (None, TEMPERATURE, "default"),
        other_cap=None if subject.max_tokens == MAX_TOKENS else subject.max_tokens,
    )
