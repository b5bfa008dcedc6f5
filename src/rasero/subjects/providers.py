"""The dated table of providers, and the user's additions to it."""

from datetime import date
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import JsonValue

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import Json
from rasero.files.settings import Settings, Text, read_toml, validated

REVISION = 3
"""Of the built-in table. An entry or rule that changes a request names the revision that brought it."""

DialectName = Literal["chat", "responses", "messages", "gemini", "ollama", "llama", "embedded"]


class Rule(Settings):
    """What is known of some of a provider's models. For each fact, the first rule that has it wins."""

    models: list[str] = ["*"]
    efforts: list[str] = []
    """`default` stands for a subject that sets none."""
    when: dict[str, JsonValue] = {}
    """Settings that the subject must have for the rule to hold."""
    unless: dict[str, JsonValue] = {}
    """Settings of the subject under which the rule does not hold."""
    host: str | None = None
    """The host that the subject's address must have."""
    revision: int = 1
    temperature: Literal["accepted", "only_one", "above_zero", "rejected", "ignored", "unknown"] | float | None = None
    """A number is the only temperature that the models take."""
    advice: str | None = None
    """What `plan` adds when this rule withholds a temperature."""
    dialect: DialectName | None = None
    api_version: str | None = None
    """Replaces the `v1` that ends the address."""
    headers: dict[str, str] = {}
    stream_options: dict[str, JsonValue] = {}
    """Added to those of a streamed request."""
    tools: bool | None = None
    """Whether the models can be offered a function. They can, unless a rule says otherwise."""
    ignores: list[str] = []
    adds: Literal["search", "system_prompt"] | None = None
    note: Text | None = None


class Provider(Settings):
    dialect: DialectName = "chat"
    revision: int = 1
    untried: bool = False
    checked: date | None = None
    base_url: str | None = None
    example_url: str | None = None
    """For a provider whose address depends on the account or region."""
    key_variables: list[str] = []
    key_hosts: list[str] = []
    """Patterns of the hosts that may have the key, besides that of `base_url`."""
    concurrency: int = 8
    stream: bool = True
    local: bool = False
    prices: str | None = None
    headers: dict[str, str] = {}
    fields: dict[str, str] = {}
    body: dict[str, JsonValue] = {}
    stream_usage: bool = True
    uncapped_reasoning: bool = False
    fatal: list[str] = []
    passing: list[str] = []
    refused: list[str] = []
    rules: list[Rule] = []
    rules_of: str | None = None
    """A built-in provider whose rules follow these."""

    def is_home(self, url: str) -> bool:
        """Whether an address is the provider's, so that its key may go there."""
        parts = urlsplit(url)
        if parts[:2] == urlsplit(self.base_url or "")[:2]:
            return True
        return parts.scheme == "https" and any(_host_fits(parts.hostname or "", host) for host in self.key_hosts)


@cache
def _built_in() -> Json:
    return read_toml(Path(__file__).with_name("providers.toml"))


def provider_named(name: str, folder: Path, revision: int = REVISION) -> Provider:
    """Read a provider's entry as it stood at a revision of the table, with the user's changes."""
    users_file = folder / "providers.toml"
    users_tables = read_toml(users_file) if users_file.exists() else {}
    if name not in users_tables and name not in _built_in():
        raise BadInput(f"unknown provider {clip(name)!r}. {suggestion(name, [*_built_in(), *users_tables])}")
    table, changes = _built_in().get(name, {}), users_tables.get(name, {})
    validated(Provider, changes, users_file, f"[{name}]")
    if changes and table.get("revision", 1) > revision:  # the name was then the user's alone
        table = {}
    entry = Provider.model_validate(table)
    if "base_url" in changes and not (entry.key_hosts and entry.is_home(changes["base_url"])):
        table = table | {"key_variables": []}  # another host gets the key only if the file names it again
    if changes.get("dialect", entry.dialect) != entry.dialect and revision > 1:
        table = table | {"fields": {}}  # they are names in the other dialect
    lender = changes.get("rules_of", entry.rules_of)
    if lender and lender not in _built_in():
        raise BadInput(
            f"{users_file}: [{name}] rules_of names no built-in provider. {suggestion(lender, [*_built_in()])}"
        )
    built_in_rules = [*table.get("rules", []), *_built_in().get(lender, {}).get("rules", [])]
    rules = [_yielding_to(changes, rule) for rule in built_in_rules if rule.get("revision", 1) <= revision]
    return validated(
        Provider, table | changes | {"rules": [*changes.get("rules", []), *rules]}, users_file, f"[{name}]"
    )


def _yielding_to(changes: Json, rule: Json) -> Json:
    """Strip a built-in rule of the dialect and headers that the user chose for the whole provider."""
    chosen = {header.lower() for header in changes.get("headers", {})}
    headers = {header: value for header, value in rule.get("headers", {}).items() if header not in chosen}
    return rule | {"headers": headers} | ({"dialect": None} if "dialect" in changes else {})


def _host_fits(host: str, pattern: str) -> bool:
    """Match label by label: a `*` that spanned dots would let in other services of the same cloud."""
    labels, patterns = host.split("."), pattern.split(".")
    return len(labels) == len(patterns) and all(map(fnmatchcase, labels, patterns))
