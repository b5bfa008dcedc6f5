"""Hold a stored request to its sealed prompt, its subject's conditions and its sitting's record."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from rasero.bundle.placeholders import could_be, mended
from rasero.bundle.records import parsed
from rasero.core.credential_fields import without_credentials
from rasero.core.errors import BadInput, clip
from rasero.core.facts import SittingFacts
from rasero.core.records import ANCHOR, Json
from rasero.study.config import PARAMETERS, TOOL_FIELDS, Subject
from rasero.subjects.dialects import DIALECTS
from rasero.subjects.dialects.base import Turn
from rasero.subjects.providers import Provider, provider_named

Leaves = dict[str, Any]
"""A body's values by their dotted paths."""

_TRANSPORT = ("stream", "stream_options")
_PREAMBLES = ("system", "instructions", "systemInstruction")


class Requests:
    """Checks the requests of one sitting, which differ only in their prompts and an anchor's temperature."""

    def __init__(self, subject: Subject, facts: SittingFacts) -> None:
        self._subject = subject
        self._facts = facts
        self._dialect = DIALECTS[facts["dialect"]]
        self._provider = _built_in(subject.provider)
        self._extra = _leaves(without_credentials(subject.extra))
        self._first_rest: Leaves | None = None
        self.unexplained: list[str] = []
        """Fields that nothing in the bundle accounts for. A study's providers.toml may have added them."""

    def differences(self, request: str, prompt: str, attempt: int, since: list[Json]) -> Iterator[str]:
        """`since` is what the reply's earlier turns and their tool results add to the conversation."""
        try:
            body = parsed(mended(request), "request")
        except BadInput as error:
            yield str(error)
            return
        yield from self._conversation_differences(body, prompt, since)
        if self._subject.tools and body.pop("tools", None) != [self._dialect.tool]:
            yield "request does not offer the Python tool as its subject has it"
        rest = _leaves(without_credentials(body))
        yield from self._parameter_differences(rest, attempt)
        model = self._dialect.body(self._subject.model_name, False, False).get("model")
        for path, value in (self._extra | ({"model": model} if model else {})).items():
            if not could_be(sent := rest.pop(path, None), value):
                yield f"request has {path} {clip(repr(sent), 40)}, and the subject has {clip(repr(value), 40)}"
        yield from self._rest_differences(rest)

    def _conversation_differences(self, body: Json, prompt: str, since: list[Json]) -> Iterator[str]:
        """Takes the conversation out of `body`."""
        turns = []
        for example in self._subject.examples:
            turns += [Turn("user", example.user), Turn("assistant", example.assistant)]
        expected = self._dialect.conversation(self._subject.system, [*turns, Turn("user", prompt)])
        sent = {name: body.pop(name) for name in {*expected, *_PREAMBLES} if name in body}
        if since and isinstance(entries := sent.get(history := self._dialect.history), list):
            opening = len(expected[history])
            sent[history] = entries[:opening]
            if not could_be(entries[opening:], since):
                yield "request does not follow from the earlier turns and their tool results"
        if could_be(sent, expected):
            return
        name = next(iter(self._dialect.conversation(None, [])))
        if isinstance(sent.get(name), list) and could_be(sent[name][-1:], expected[name][-1:]):
            yield "request has another system prompt or other examples than its subject"
        else:
            yield "request is not the sealed prompt"

    def _parameter_differences(self, rest: Leaves, attempt: int) -> Iterator[str]:
        """Takes the parameters out of `rest`."""
        recorded = {name: fate["sent"] for name, fate in self._facts["parameters"].items()}
        if attempt == ANCHOR:
            recorded["temperature"] = 0
        for name, value in recorded.items():
            usual = [fields[name] for fields in (self._provider.fields, self._dialect.fields) if name in fields]
            path = next((path for path in usual if path in rest), None)
            if path is None and value is not None:  # a providers.toml may give the field another name
                others = (path for path in rest if path.partition(".")[0] not in _TRANSPORT)
                path = next((p for p in others if rest[p] == value and p not in self._extra), None)
            sent = rest.pop(path) if path else None
            if sent != value:
                yield f"request has {name} {clip(repr(sent), 40)}, and its sitting has {clip(repr(value), 40)}"

    def _rest_differences(self, rest: Leaves) -> Iterator[str]:
        if self._first_rest is None:
            self._first_rest = rest
            usual = _leaves(self._dialect.body("", False, False)) | _leaves(self._provider.body)
            fields = [path for path in rest if path.partition(".")[0] not in _TRANSPORT]
            self.unexplained = [path for path in fields if path not in usual or usual[path] != rest[path]]
            tools = [path for path in self.unexplained if path.partition(".")[0] in TOOL_FIELDS and rest[path]]
            if tools and "search" not in self._facts["adds"]:
                yield f"request has {tools[0]}, and its sitting records no tools"
        for path in sorted({*rest, *self._first_rest}):
            if not could_be(rest.get(path), self._first_rest.get(path)):
                yield f"request differs in {clip(path)} from the first of its sitting"


def sitting_differences(subject: Subject, facts: SittingFacts) -> Iterator[str]:
    """Holds what a sitting says was asked to the subject's conditions."""
    if facts["model"] != subject.model:
        yield f"model is {facts['model']}, and subjects.jsonl has {subject.model}"
    for name in dict.fromkeys([*PARAMETERS, *facts["parameters"]]):
        fate, declared = facts["parameters"].get(name), getattr(subject, name, None)
        if (asked := fate["asked"] if fate else None) != declared:
            yield f"{name} was asked as {asked}, and subjects.jsonl has {declared}"
        elif fate and asked is not None and fate["sent"] != (None if fate["status"] == "omitted" else asked):
            yield f"{name} was asked as {asked} and is marked {fate['status']}, but was sent as {fate['sent']}"


def _built_in(name: str) -> Provider:
    """Gives the provider as Rasero lists it. No providers.toml is read."""
    with suppress(BadInput):
        return provider_named(name, Path(__file__).parent)
    return Provider()


def _leaves(body: Json, prefix: str = "") -> Leaves:
    leaves: Leaves = {}
    for name, value in body.items():
        leaves |= _leaves(value, f"{prefix}{name}.") if isinstance(value, dict) and value else {prefix + name: value}
    return leaves
