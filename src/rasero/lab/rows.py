"""The flat rows that leave a study: one for each item, each planned reply, or each code."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any, NotRequired, cast, get_args

from typing_extensions import TypedDict

from rasero.analysis.results import Results
from rasero.analysis.tool_use import ToolUse, tool_uses
from rasero.coding.settling import Coding, State
from rasero.core.progress import tracked
from rasero.core.records import UNASKED, Code, CustomOutcome, Item, Json, Outcome, Reply, Result, Role, Status
from rasero.core.turns import TurnRecord
from rasero.core.words import Language
from rasero.extension.roles.view import ViewRole

_REPLY_FIELDS = [field.name for field in fields(Reply) if field.name not in ("status", "response")]


class ItemRow(TypedDict, extra_items=Any):  # type: ignore[call-arg]  # mypy does not know PEP 728 yet
    """One item. With `keys`, the fields of its key and its tags follow."""

    id: str
    """The item's id."""
    prompt: str
    """What the model is asked."""


class ResultRow(TypedDict, extra_items=Any):  # type: ignore[call-arg]  # mypy does not know PEP 728 yet
    """One planned reply. It also has the verdict's details, the key's columns, the item's tags, and any codes."""

    subject: str
    """The subject's name."""
    item: str
    """The item's id."""
    attempt: int
    """The attempt's number. The anchor is 0."""
    status: Status
    """How the call ended."""
    response: str
    """What the model wrote."""
    verdict: Outcome | CustomOutcome
    """The outcome, such as `correct` or `no_answer`."""
    reason: str | None
    """Why the reply holds no answer, if it holds none."""
    extracted: str | None
    """The answer that was read from the reply."""
    note: str
    """The verdict's working, in the study's language."""
    exploratory: bool
    """Whether the subject is shown apart from the main figures."""
    reasoning: str | None
    """The model's reasoning, where the provider returns it apart."""
    finish_reason: str | None
    """Why the reply ended, in the provider's word."""
    version: str | None
    """The model's version, as the provider returned it."""
    input_tokens: int | None
    """Tokens in the prompt."""
    output_tokens: int | None
    """Tokens that the model wrote."""
    cached_tokens: int | None
    """Input tokens that the provider had cached."""
    reasoning_tokens: int | None
    """Tokens spent on reasoning."""
    cost: float | None
    """US dollars, where the provider or the imported file gave them."""
    seconds: float | None
    """How long the call took."""
    date: str | None
    """When the reply came, in ISO 8601."""
    error: str | None
    """What went wrong in the last try."""
    imported: bool
    """Whether the reply was imported rather than collected."""
    notes: Json | None
    """What else is known of the call."""
    prompt: str
    """What the model was asked."""
    turns: NotRequired[int | None]
    """The model's responses, the last included. Only in a study where a tool was offered or called."""
    tool_use: NotRequired[str | None]
    """For a subject with the tool: `unused`, `code_failed`, `ran_wrong` or `right`."""
    transcript: NotRequired[list[TurnRecord] | None]
    """Every turn of a reply that called a tool. Tokens, cost and seconds cover them all."""
    coding: NotRequired[str]
    """How the reply's codes were settled, if it has any."""


class CodeRow(TypedDict, extra_items=Any):  # type: ignore[call-arg]  # mypy does not know PEP 728 yet
    """What one coder last said of one reply. It also has a column for each field of the codebook."""

    subject: str
    """The subject's name."""
    item: str
    """The item's id."""
    attempt: int
    """The attempt's number."""
    round: int
    """The round of coding."""
    coder: str
    """The name of the person, or of the model."""
    kind: Role
    """`adjudicator` marks a ruling, and `guess` an answer to the check on the blinding."""
    note: str | None
    """The coder's note, or the reason for the ruling."""
    saved: str | None
    """When the coder saved it, if that is known."""
    imported: str
    """When it was imported."""
    coding: State | None
    """How the reply's codes were settled. None if the reply enters no figure."""
    response: str
    """The reply, unmasked."""


USUAL_COLUMNS = frozenset(ResultRow.__annotations__) - {"turns", "tool_use", "transcript"}
"""Those of a study with no tool, where a tag may have any other name."""


def item_row(item: Item, keys: bool) -> ItemRow:
    """Flattens an item, as `items` gives it."""
    return cast(
        ItemRow,
        {"id": item.id, "prompt": item.prompt}
        | (item.key | _apart(item.tags, {"id", "prompt", *item.key}) if keys else {}),
    )


def result_rows(results: Results, protocol: ViewRole[Any]) -> Iterable[ResultRow]:
    """Flattens every planned reply, as `export` and a bundle give them. Each pass makes the rows anew, one by one."""
    return _ResultRows(results, protocol)


@dataclass(frozen=True)
class _ResultRows:
    results: Results
    protocol: ViewRole[Any]

    def __iter__(self) -> Iterator[ResultRow]:
        results, language = self.results, self.results.facts["language"]
        exploratory = {subject.name for subject in results.subjects if subject.exploratory}
        has_turns = bool(results.episodes) or any(subject.tools for subject in results.subjects)
        uses = tool_uses(results, self.protocol.outcome_mark)
        for result in tracked(results.rows, "Reading replies", len(results.rows)):
            key = self.protocol.exported_key(result.item)
            turns = _turn_columns(result, results, uses.get(result.slot)) if has_turns else {}
            row = _row(result, key, language, result.subject in exploratory, turns)
            if results.coding and (settled := results.coding.settled.get(result.slot)):
                row |= {"coding": settled.state, **settled.codes}
            yield cast(ResultRow, row)


def code_rows(results: Results, coding: Coding) -> Iterator[CodeRow]:
    """Flattens what each coder last said of each reply, in a table that `code import` can read."""
    for result in tracked(results.rows, "Reading codes", len(results.rows)):
        for role in get_args(Role):
            for code in coding.latest(role, result.slot).values():
                yield cast(CodeRow, _code_row(result, code, coding))


def _code_row(result: Result, code: Code, coding: Coding) -> Json:
    settled = coding.settled.get(result.slot)
    before = {**result.slot._asdict(), "round": code.round, "coder": code.coder, "kind": code.role}
    after = {
        "note": code.note,
        "saved": code.saved,
        "imported": code.imported,
        "coding": settled.state if settled else None,
        "response": result.reply.response,
    }
    given = dict.fromkeys(field.name for field in coding.codebook.coded) | code.codes
    return before | _apart(given, {*before, *after}, prefix="code") | after


def _row(result: Result, key: Json, language: Language, exploratory: bool, turns: Json) -> Json:
    reply, verdict, item = result.reply, result.verdict, result.item
    tags = {name: value for name, value in item.tags.items() if name not in ("index", "version")}
    return {
        **result.slot._asdict(),
        "status": reply.status,
        "response": reply.response,
        "verdict": verdict.outcome,
        "reason": verdict.reason,
        "extracted": verdict.extracted,
        "note": verdict.note.say(language),
        **verdict.details,
        **key,
        **_apart(tags, {*USUAL_COLUMNS, *turns, *verdict.details, *key}),
        "exploratory": exploratory,
        **{name: getattr(reply, name) for name in _REPLY_FIELDS},
        "prompt": item.prompt,
        **turns,
    }


def _turn_columns(result: Result, results: Results, use: ToolUse | None) -> Json:
    if episode := results.episodes.get(result.slot):
        return {"turns": len(episode.calls()), "tool_use": use, "transcript": episode.transcript()}
    was_collected = result.reply.status not in UNASKED and not result.reply.imported
    return {"turns": 1 if was_collected else None, "tool_use": use, "transcript": None}


def _apart(tags: Json, taken: Collection[str], prefix: str = "item") -> Json:
    """Renames the tags that would overwrite a column, as a bank's `subject` would the model's name."""
    return {f"{prefix}_{name}" if name in taken else name: value for name, value in tags.items()}
