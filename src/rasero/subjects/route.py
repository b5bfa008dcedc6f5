"""How one subject is reached, and what becomes of each of its conditions on the way."""

import copy
import ipaddress
import json
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from rasero.core.errors import BadInput
from rasero.core.facts import Fate, Setting, SittingFacts
from rasero.core.records import Json
from rasero.core.words import Translated
from rasero.files.jsonl import json_text
from rasero.study.config import PARAMETERS, TOOL_FIELDS, Subject
from rasero.subjects.dialects import DIALECTS
from rasero.subjects.dialects.base import Dialect, Turn, dig
from rasero.subjects.providers import Provider, Rule, provider_named

_ROOM_FOR_PROMPT = 4096
_SYSTEM_FIELDS = {"system", "instructions", "systemInstruction"}


@dataclass(frozen=True)
class Route:
    subject: Subject
    provider: Provider

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.provider.dialect]

    @property
    def base_url(self) -> str:
        return (self.subject.base_url or self.provider.base_url or "").rstrip("/")

    @property
    def concurrency(self) -> int:
        return self.subject.concurrency or self.provider.concurrency

    @property
    def streams(self) -> bool:
        return self.provider.stream if self.subject.stream is None else self.subject.stream

    @property
    def is_local(self) -> bool:
        """Whether the model runs on this machine. A tunnel or a gateway needs `local = false`."""
        if self.subject.local is not None:
            return self.subject.local
        hosted = (
            self.provider.key_variables or self.subject.price or self.subject.model_name.endswith((":cloud", "-cloud"))
        )
        return self.provider.local or (not hosted and is_loopback(self.base_url))

    @property
    def key_variables(self) -> list[str]:
        """Where the API key may be. A provider's key goes to its host only, unless the subject names the variable."""
        if self.subject.key_variable:
            return [self.subject.key_variable]
        at_home = urlsplit(self.base_url)[:2] == urlsplit(self.provider.base_url or "")[:2]
        return self.provider.key_variables if at_home else []

    @cached_property
    def rules(self) -> list[Rule]:
        return [
            rule
            for rule in self.provider.rules
            if any(fnmatchcase(self.subject.model_name.lower(), pattern) for pattern in rule.models)
            and (not rule.efforts or self.subject.effort in rule.efforts)
            and not (rule.unless and _within(rule.unless, self.subject.model_dump()))
        ]

    @cached_property
    def fates(self) -> dict[str, Fate]:
        asked = {name: getattr(self.subject, name) for name in PARAMETERS}
        fates = {name: self._fate(name, value) for name, value in asked.items() if value is not None}
        if "context" in self.dialect.fields and "context" not in fates:
            # The server's own default may be smaller than the output cap, and would cut replies short.
            fates["context"] = Fate(asked=None, sent=(self.subject.max_tokens or 0) + _ROOM_FOR_PROMPT, status="sent")
        return fates

    @property
    def can_anchor(self) -> bool:
        """Whether temperature 0 can really be had."""
        return self.subject.temperature != "default" and self._fate("temperature", 0)["status"] in ("sent", "unknown")

    def request(self, prompt: str, *, anchor: bool = False) -> str:
        """Build the body of a request, from allowed fields only."""
        turns = [
            Turn(role, text)
            for example in self.subject.examples
            for role, text in (("user", example.user), ("assistant", example.assistant))
        ]
        conversation = self.dialect.conversation(self.subject.system, [*turns, Turn("user", prompt)])
        return json_text({**(self._anchor_body if anchor else self._body), **conversation})

    def differences(self, request: str) -> list[str]:
        """List the fields in which an earlier request differs from today's. Streaming is no condition."""
        then, now = json.loads(request), json.loads(self.request(""))
        free = {"stream", "stream_options", *self.dialect.conversation(None, [])}
        return sorted(name for name in {*then, *now} - free if then.get(name) != now.get(name))

    def facts(self) -> SittingFacts:
        """Describe how the subject is asked, for the record of a sitting."""
        tools = ["search"] if any(self._body.get(name) for name in TOOL_FIELDS) else []
        return {
            "model": self.subject.model,
            "timeout": self.subject.timeout,
            "dialect": self.provider.dialect,
            "local": self.is_local,
            "parameters": {name: fate.copy() for name, fate in self.fates.items()},
            "can_anchor": self.can_anchor,
            "adds": [rule.adds for rule in self.rules if rule.adds] + tools,
            "notes": [Translated(en=rule.note.en, es=rule.note.es) for rule in self.rules if rule.note],
        }

    def _fate(self, name: str, asked: Setting) -> Fate:
        known = next((rule.temperature for rule in self.rules if rule.temperature), "accepted")
        if name != "temperature":
            known = "ignored" if any(name in rule.ignores for rule in self.rules) else "accepted"
        elif asked == "default" or known == "rejected" or (known == "only_one" and asked != 1):
            return Fate(asked=asked, sent=None, status="omitted")
        if known == "ignored":
            return Fate(asked=asked, sent=asked, status="ignored_by_provider")
        return Fate(asked=asked, sent=asked, status="unknown" if known == "unknown" else "sent")

    @cached_property
    def _body(self) -> Json:
        return self._body_with({name: fate["sent"] for name, fate in self.fates.items()})

    @cached_property
    def _anchor_body(self) -> Json:
        return self._body_with({name: fate["sent"] for name, fate in self.fates.items()} | {"temperature": 0})

    def _body_with(self, parameters: Json) -> Json:
        body = self.dialect.body(self.subject.model_name, self.streams, self.provider.stream_usage)
        _merge(body, self.provider.body)
        paths = self.dialect.fields | self.provider.fields
        for name, value in parameters.items():
            if not paths.get(name):
                raise BadInput(f"{self.subject.provider} has no {name} setting. Remove it, or use extra.")
            path = paths[name].split(".")
            if value is not None:
                for step in reversed(path):
                    value = {step: value}
                _merge(body, value)
            elif any(dig(added, *path) is not None for added in (self.subject.extra, self.provider.body)):
                raise BadInput(
                    f"{name} is recorded as not sent, so extra and body must not send it. Use the setting itself, "
                    "with a rule in providers.toml if the provider does accept it."
                )
        for name in self.subject.extra.keys() & {*_SYSTEM_FIELDS, *self.dialect.conversation(None, [])}:
            raise BadInput(f"extra must not set {name}. Use the subject's system and examples.")
        _merge(body, self.subject.extra)
        return body


def route_to(subject: Subject, folder: Path) -> Route:
    """Work out how to reach a subject. Raises BadInput if it could not be asked as declared."""
    try:
        route = Route(subject, provider_named(subject.provider, folder))
        if not route.base_url and route.provider.dialect != "embedded":
            raise BadInput('give its server\'s address, such as base_url = "http://127.0.0.1:8000/v1".')
        route.dialect.check_model(subject.model_name)
        route.request("")
    except BadInput as error:
        raise BadInput(f"{folder / 'study.toml'}: subject {subject.name!r}: {error}") from None
    return route


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback or host == "0.0.0.0"
    except ValueError:
        return host == "localhost"


def _within(part: Any, whole: Any) -> bool:
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(_within(value, whole.get(name)) for name, value in part.items())
    return bool(part == whole)


def _merge(body: Json, additions: Json) -> None:
    for name, value in additions.items():
        if name not in body:
            body[name] = copy.deepcopy(value)
        elif isinstance(body[name], dict) and isinstance(value, dict):
            _merge(body[name], value)
        else:
            raise BadInput(f"extra would overwrite {name}, which is already sent. Use the setting itself.")
