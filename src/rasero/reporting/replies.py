"""The data behind the page's list of replies. The script draws only the rows on screen."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from rasero.analysis.confidence import confidence_of
from rasero.analysis.contrasts import paired_conditions
from rasero.analysis.formats import rule_of
from rasero.analysis.results import Results
from rasero.analysis.tool_use import tool_uses
from rasero.core.progress import tracked
from rasero.core.records import Json, Reply, Result
from rasero.core.sampling import stratified
from rasero.core.shelved import Text, ends_of, length_of
from rasero.core.words import Voice
from rasero.files.jsonl import json_text
from rasero.grading.finding import RULES
from rasero.grading.reasons import REASONS
from rasero.reporting.coding import STATE_NAMES
from rasero.reporting.method import STATUS_NAMES
from rasero.reporting.reply_codes import ReplyCodes
from rasero.reporting.tag_menus import tag_menus
from rasero.reporting.tool_use import USE_NAMES
from rasero.reporting.transcript import Step, steps_of

if TYPE_CHECKING:
    from rasero.extension.protocol import Protocol

MAX_REPLIES = 50_000
_TEXT_BUDGET = 8_000_000
"""Characters for each kind of text (prompts, replies, reasoning), shared fairly among its holders."""
_REPLY_FIELDS = (
    "subject",
    "item",
    "attempt",
    "status",
    "verdict",
    "reason",
    "text",
    "found_by",
    "followed",
    "ambiguous",
    "tool_use",
    "paired",
)
_RULE_TITLES = {rule.name: rule.title for rule in RULES}


def tag_filter(tag: str) -> str:
    """Names the filter on a tag, apart from the filter on any field of a reply that has the same name."""
    return f"tag {tag}" if tag in _REPLY_FIELDS else tag


class ReplyList:
    def __init__(self, results: Results, protocol: "Protocol[Any]", t: Voice) -> None:
        asked = {row.item.id for row in results.rows}
        self._tags = tag_menus([item for item in results.items if item.id in asked])
        self.rows = _listed(results.rows, list(self._tags))
        self._total = len(results.rows)
        self._items = list({row.item.id: row.item for row in self.rows}.values())
        self._protocol = protocol
        self._t = t
        self._settled = results.coding.settled if results.coding else {}
        self._codes = ReplyCodes(results.coding, t) if results.coding else None
        self._episodes = results.episodes
        self._uses = tool_uses(results, protocol.outcome_mark)
        self._paired = paired_conditions(results)
        self._room = {
            "turn": _fair_length([len(step.text) for row in self.rows for step in self._steps(row)]),
            "prompt": _fair_length([len(item.prompt) for item in self._items]),
            "key": _fair_length([len(item.key.get("derivation", "")) for item in self._items]),
            "response": _fair_length([length_of(row.reply, "response") for row in self.rows]),
            "reasoning": _fair_length([length_of(row.reply, "reasoning") for row in self.rows]),
        }

    def notes(self) -> Iterator[str]:
        t = self._t
        if len(self.rows) < self._total:
            share = t.out_of(len(self.rows), self._total)
            yield t(
                f"This list holds a sample: {share} replies, stratified by subject, attempt, verdict, item and tags.",
                f"Esta lista contiene una muestra: {share} respuestas, estratificada por sujeto, intento, veredicto, "
                "ítem y etiquetas.",
            )
        if any(self._room.values()):
            yield t(
                "The longest texts are shortened here, where marked. They were judged whole, and `rasero export` "
                "gives them whole.",
                "Los textos más largos se acortan aquí, donde se indica. Se calificaron enteros, y `rasero export` "
                "los da enteros.",
            )

    def sample_note(self) -> str:
        """Words the warning that goes beside a filter's count. It is empty if all the replies are listed."""
        if len(self.rows) == self._total:
            return ""
        share = self._t.out_of(len(self.rows), self._total)
        return self._t(
            f"Only the sample was filtered ({share} replies), so more may match. `rasero export` gives them all.",
            f"Solo se filtró la muestra ({share} respuestas): pueden coincidir más. `rasero export` las da todas.",
        )

    def script(self) -> Iterator[str]:
        """JSON, in pieces, that cannot close the element that holds it."""
        return (piece.replace("<", "\\u003c") for piece in self._pieces())

    def _pieces(self) -> Iterator[str]:
        t, protocol, place = self._t, self._protocol, {item.id: i for i, item in enumerate(self._items)}
        outcomes: list[str] = sorted({row.verdict.outcome for row in self.rows})
        named = set(outcomes)

        def items() -> Iterator[list[Any]]:
            for item in self._items:
                key = [(name, self._cut(text, "key")) for name, text in protocol.shown_key(item, t)]
                named.update(item.tags, (value for value in item.tags.values() if isinstance(value, str)))
                yield [item.id, self._cut(item.prompt, "prompt"), key, _filterable(item.tags)]

        def rows() -> Iterator[list[Any]]:
            for row in tracked(self.rows, "Writing the report", len(self.rows)):
                settled = self._settled.get(row.slot)
                coded = {"coding": settled.state, **protocol.code_facets(settled.codes)} if settled else {}
                facets = protocol.facets(row) | coded
                if use := self._uses.get(row.slot):
                    facets["tool_use"] = use
                if conditions := self._paired.get(row.slot):
                    facets["paired"] = conditions
                named.update(facets, (value for value in facets.values() if isinstance(value, str)))
                yield self._row(row, place[row.item.id], facets)

        yield '{"items":['
        yield from _elements(items())
        yield '],"rows":['
        yield from _elements(rows())
        labels: Json = {
            "names": {name: protocol.label(name, t) for name in sorted(named)},
            "status": {name: words.say(t.language) for name, words in STATUS_NAMES.items()},
            "coding": {name: words.say(t.language) for name, words in STATE_NAMES.items()},
            "found_by": {name: words.say(t.language) for name, words in _RULE_TITLES.items()},
            "tool_use": {name: words.say(t.language) for name, words in USE_NAMES.items()},
            "reason": {name: words.say(t.language) for name, words in REASONS.items()},
        }
        if self._uses:
            labels["names"]["tool_use"] = t("Tool", "Herramienta")
        if self._paired:
            labels["names"]["paired"] = t("Paired in the contrast of", "Con pareja en el contraste de")
        marks = {outcome: protocol.outcome_mark(outcome) for outcome in outcomes}
        codes = self._codes.data(row.slot for row in self.rows) if self._codes else None
        menus = [[tag_filter(tag), protocol.label(tag, t), values] for tag, values in self._tags.items()]
        yield f'],"menus":{json_text(menus)}'
        yield f',"codes":{json_text(codes)},"labels":{json_text(labels)},"marks":{json_text(marks)}}}'

    def _row(self, row: Result, item: int, facets: Json) -> list[Any]:
        reply, verdict, steps = row.reply, row.verdict, self._steps(row)
        return [
            row.subject,
            item,
            row.attempt,
            reply.status,
            verdict.outcome,
            verdict.reason,
            self._note(row),
            self._shown(reply, "response"),
            self._shown(reply, "reasoning"),
            " · ".join(self._facts(row)),
            facets or None,
            *([[[step.kind, step.title, self._cut(step.text, "turn")] for step in steps]] if steps else []),
        ]

    def _steps(self, row: Result) -> list[Step]:
        episode = self._episodes.get(row.slot) if self._episodes else None
        return list(steps_of(episode, self._t)) if episode else []

    def _note(self, row: Result) -> str:
        note = row.verdict.note.say(self._t.language)
        if not (settled := self._settled.get(row.slot)):
            return note
        return f"{note} · {STATE_NAMES[settled.state].say(self._t.language)}"

    def _facts(self, row: Result) -> Iterator[str]:
        t, reply = self._t, row.reply
        if rule := rule_of(row):
            yield t("found by the rule “{}”", "hallada por la regla «{}»").format(_RULE_TITLES[rule].say(t.language))
        if (confidence := confidence_of(row)) is not None:
            yield t("confidence ", "confianza ") + t.percent(confidence)
        yield from filter(None, [reply.version, reply.error, t("imported", "importada") if reply.imported else None])
        if reply.seconds is not None:
            yield f"{t.amount(reply.seconds)} s"
        if reply.output_tokens is not None:
            yield f"{reply.output_tokens} tokens"

    def _cut(self, text: str, kind: str) -> str:
        """Keeps both ends: the answer is at the end."""
        room = self._room[kind]
        if not room or len(text) <= room:
            return text
        return self._joined(text[: room // 2], text[-(room // 2) :], len(text))

    def _shown(self, reply: Reply, kind: Text) -> str:
        """Cuts a reply's text as `_cut` would, without loading more than it must."""
        room, length = self._room[kind], length_of(reply, kind)
        if not room or length <= room:
            return getattr(reply, kind) or ""
        return self._joined(*ends_of(reply, kind, room // 2), length)

    def _joined(self, start: str, end: str, length: int) -> str:
        gap = self._t("[… {} characters left out …]", "[… se omiten {} caracteres …]")
        return f"{start}\n{gap.format(length - len(start) - len(end))}\n{end}"


def _listed(rows: Sequence[Result], tags: Sequence[str]) -> list[Result]:
    def by_tag(tag: str) -> Callable[[Result], Hashable]:
        return lambda row: str(row.item.tags.get(tag))

    strata: list[Callable[[Result], Hashable]] = [
        lambda row: (row.subject, row.attempt),
        lambda row: (row.subject, row.verdict.outcome, row.reply.status),
        lambda row: row.item.id,
        *map(by_tag, tags),
    ]
    return stratified(rows, strata, MAX_REPLIES)


def _elements(values: Iterator[object]) -> Iterator[str]:
    """Writes what goes between the brackets of a JSON list, in batches, since each call to the encoder has a cost."""
    separator = ""
    while batch := list(islice(values, 100)):
        yield separator + json_text(batch)[1:-1]
        separator = ","


def _filterable(tags: Json) -> Json:
    """Lets a link find a tag by its text in the figures, which JavaScript would spell otherwise for True or 2.0."""

    def spellings(value: object) -> object:
        if type(value) in (str, int):
            return value
        return [str(value), *(value if isinstance(value, list) else [value])]

    return {tag_filter(name): spellings(value) for name, value in tags.items()}


def _fair_length(lengths: list[int]) -> int | None:
    """The length past which texts are cut so that all fit the budget. None if they fit whole."""
    left = _TEXT_BUDGET
    for done, length in enumerate(sorted(lengths)):
        if length * (len(lengths) - done) > left:
            return max(300, left // (len(lengths) - done))
        left -= length
    return None
