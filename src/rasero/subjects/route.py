"""How one subject is reached, and what becomes of each of its conditions on the way."""

import copy
import ipaddress
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from rasero.core.credential_fields import credentials_in, masked, without_credentials
from rasero.core.errors import BadInput
from rasero.core.facts import Fate, Setting, SittingFacts
from rasero.core.records import Json
from rasero.core.words import Translated
from rasero.files.jsonl import json_text
from rasero.study.config import PARAMETERS, TOOL_FIELDS, Subject
from rasero.subjects.dialects import DIALECTS
from rasero.subjects.dialects.base import Dialect, Turn, dig
from rasero.subjects.providers import REVISION, Provider, Rule, provider_named
from rasero.subjects.reading import request_after
from rasero.subjects.tool import ToolResult

_ROOM_FOR_PROMPT = 4096
_SYSTEM_FIELDS = {"system", "instructions", "systemInstruction"}


@dataclass(frozen=True)
class Route:
    subject: Subject
    provider: Provider
    """Its entry, with the dialect and headers that the rules give this model."""
    revision: int = REVISION
    """Of the table of providers."""
    latest: "Route | None" = None
    """How a new subject would be asked, if this one keeps to an earlier revision."""

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.provider.dialect]

    @cached_property
    def base_url(self) -> str:
        url = (self.subject.base_url or self.provider.base_url or "").rstrip("/")
        version = next((rule.api_version for rule in self.rules if rule.api_version), None)
        return url.removesuffix("v1") + version if version and url.endswith("/v1") else url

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
    def supports_tools(self) -> bool:
        allowed = next((rule.tools for rule in self.rules if rule.tools is not None), True)
        return allowed and self.dialect.tool is not None

    @property
    def key_variables(self) -> list[str]:
        """Where the API key may be. A provider's key goes to its host only, unless the subject names the variable."""
        if self.subject.key_variable:
            return [self.subject.key_variable]
        return self.provider.key_variables if self.provider.is_home(self.base_url) else []

    @cached_property
    def rules(self) -> list[Rule]:
        return [rule for rule in self.provider.rules if _holds(rule, self.subject, self.provider)]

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
        if self.subject.temperature == "default" or (self.latest and self.latest._withholds(0)):
            return False
        return self._fate("temperature", 0)["status"] in ("sent", "unknown")

    def advice(self, *, anchored: bool) -> str | None:
        """Say what can be done about a temperature that the study needs and the model refuses."""
        asked, rule = self.subject.temperature, self._temperature_rule
        if not rule or asked is None or asked == "default":
            return None
        return rule.advice if self._withholds(asked) or (anchored and self._withholds(0)) else None

    def outdated(self) -> list[str]:
        """List what the latest table would change for a subject that keeps to an earlier one."""
        if not (latest := self.latest):
            return []
        changed = {
            "temperature": latest.fates.get("temperature") != self.fates.get("temperature"),
            "anchors": latest.can_anchor != self.can_anchor,
            "address": latest.base_url != self.base_url,
            **{
                name: getattr(latest.provider, name) != getattr(self.provider, name)
                for name in ("dialect", "fields", "headers")
            },
        }
        return [name for name, differs in changed.items() if differs]

    def request(self, prompt: str, *, anchor: bool = False) -> str:
        """Build the body of a request, from allowed fields only."""
        before, after = self._around_anchor_prompt if anchor else self._around_prompt
        return before + json_text(prompt) + after

    @cached_property
    def _around_prompt(self) -> tuple[str, str]:
        return self._split_at_prompt(self._body)

    @cached_property
    def _around_anchor_prompt(self) -> tuple[str, str]:
        return self._split_at_prompt(self._anchor_body)

    def _split_at_prompt(self, body: Json) -> tuple[str, str]:
        """Encode once what every request repeats, which is all but its prompt."""
        turns = [
            Turn(role, text)
            for example in self.subject.examples
            for role, text in (("user", example.user), ("assistant", example.assistant))
        ]
        stand_in = os.urandom(16).hex()
        conversation = self.dialect.conversation(self.subject.system, [*turns, Turn("user", stand_in)])
        before, after = json_text({**body, **conversation}).split(json_text(stand_in))
        return before, after

    def next_request(self, previous_request: str, raw: str, results: Sequence[ToolResult]) -> str:
        """Build the request that follows a turn with calls, from one result for each, in their order.

        The previous request may be the stored one: its credentials are put back.
        """
        if self._has_credentials:
            secret = {name: value for name, value in self._body.items() if any(credentials_in(value, name))}
            previous_request = json_text(json.loads(previous_request) | secret)
        return request_after(self.dialect, previous_request, raw, results)

    def recorded(self, request: str) -> str:
        """Return a request as it is stored: as it was sent, but for a mask on any credential in the body."""
        if not self._has_credentials:
            return request
        sent = json.loads(request)
        return json_text(sent | masked({name: sent[name] for name in self._body.keys() & sent.keys()}))

    def differences(self, request: str) -> list[str]:
        """List the fields in which an earlier request differs from today's. Streaming and keys are no conditions."""
        then, now = (without_credentials(json.loads(text)) for text in (request, self.request("")))
        free = {"stream", "stream_options", *self.dialect.conversation(None, [])}
        return sorted(name for name in {*then, *now} - free if then.get(name) != now.get(name))

    def facts(self) -> SittingFacts:
        """Describe how the subject is asked, for the record of a sitting."""
        ours = ("tools", "tool_choice") if self.subject.tools else ()
        tools = ["search"] if any(self._body.get(name) for name in TOOL_FIELDS if name not in ours) else []
        return {
            "model": self.subject.model,
            "timeout": self.subject.timeout,
            "dialect": self.provider.dialect,
            "table_revision": self.revision,
            "local": self.is_local,
            "parameters": {name: fate.copy() for name, fate in self.fates.items()},
            "can_anchor": self.can_anchor,
            "adds": [rule.adds for rule in self.rules if rule.adds] + tools,
            "notes": [Translated(en=rule.note.en, es=rule.note.es) for rule in self.rules if rule.note],
        }

    @cached_property
    def _temperature_rule(self) -> Rule | None:
        return next((rule for rule in self.rules if rule.temperature is not None), None)

    def _withholds(self, temperature: Setting) -> bool:
        match self._temperature_rule and self._temperature_rule.temperature:
            case "rejected":
                return True
            case "only_one":
                return temperature != 1
            case "above_zero":
                return temperature == 0
            case float(only):
                return temperature != only
        return False

    def _fate(self, name: str, asked: Setting) -> Fate:
        known = self._temperature_rule and self._temperature_rule.temperature
        if name != "temperature":
            known = "ignored" if any(name in rule.ignores for rule in self.rules) else "accepted"
        elif asked == "default" or self._withholds(asked):
            return Fate(asked=asked, sent=None, status="omitted")
        if known == "ignored":
            return Fate(asked=asked, sent=asked, status="ignored_by_provider")
        return Fate(asked=asked, sent=asked, status="unknown" if known == "unknown" else "sent")

    @cached_property
    def _has_credentials(self) -> bool:
        return any(credentials_in(self._body))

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
        if self.subject.tools:
            if not self.supports_tools:
                raise BadInput(f"{self.subject.model} cannot be offered tools. Remove tools, or use another model.")
            if "tools" in body or "tools" in self.subject.extra:
                raise BadInput('tools = ["python"] cannot be joined with other tools. Remove those in extra or body.')
            body["tools"] = [self.dialect.tool]
        _merge(body, self.subject.extra)
        options = next((rule.stream_options for rule in self.rules if rule.stream_options), None)
        if options and self.streams and isinstance(chosen := body.get("stream_options", {}), dict):
            body["stream_options"] = options | chosen
        return body


def route_to(subject: Subject, folder: Path, revision: int = REVISION) -> Route:
    """Work out how to reach a subject. Raises BadInput if it could not be asked as declared."""
    try:
        latest = Route(subject, _provider_for(subject, folder, REVISION))
        route = (
            Route(subject, _provider_for(subject, folder, revision), revision, latest)
            if revision < REVISION
            else latest
        )
        if not route.base_url and route.provider.dialect != "embedded":
            example = route.provider.example_url or "http://127.0.0.1:8000/v1"
            raise BadInput(f'give its server\'s address, such as base_url = "{example}".')
        route.dialect.check_model(subject.model_name)
        route.request("")
    except BadInput as error:
        raise BadInput(f"{folder / 'study.toml'}: subject {subject.name!r}: {error}") from None
    return route


def _provider_for(subject: Subject, folder: Path, revision: int) -> Provider:
    provider = provider_named(subject.provider, folder, revision)
    rules = [rule for rule in provider.rules if _holds(rule, subject, provider)]
    dialect = next((rule.dialect for rule in rules if rule.dialect), provider.dialect)
    headers = dict(provider.headers)
    for rule in reversed(rules):
        headers |= rule.headers
    fields = provider.fields if dialect == provider.dialect else {}
    return provider.model_copy(update={"dialect": dialect, "headers": headers, "fields": fields})


def _holds(rule: Rule, subject: Subject, provider: Provider) -> bool:
    settings = subject.model_dump()
    effort = subject.effort or subject.extra.get("reasoning_effort") or dig(subject.extra, "reasoning", "effort")
    return (
        any(fnmatchcase(subject.model_name.lower(), pattern) for pattern in rule.models)
        and (not rule.efforts or (effort or "default") in rule.efforts)
        and rule.host in (None, urlsplit(subject.base_url or provider.base_url or "").hostname)
        and _within(rule.when, settings)
        and not (rule.unless and _within(rule.unless, settings))
    )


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
