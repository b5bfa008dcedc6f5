"""The dated table of providers, and the user's additions to it."""

from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import JsonValue

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import Json
from rasero.files.settings import Settings, Text, read_toml, validated


class Rule(Settings):
    """What is known of some of a provider's models. For each fact, the first rule that has it wins."""

    models: list[str] = ["*"]
    efforts: list[str] = []
    unless: dict[str, JsonValue] = {}
    """Settings of the subject under which the rule does not hold."""
    temperature: Literal["accepted", "only_one", "rejected", "ignored", "unknown"] | None = None
    ignores: list[str] = []
    adds: Literal["search", "system_prompt"] | None = None
    note: Text | None = None


class Provider(Settings):
    dialect: Literal["chat", "responses", "messages", "gemini", "ollama", "llama", "embedded"] = "chat"
    checked: date | None = None
    base_url: str | None = None
    key_variables: list[str] = []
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


@cache
def _built_in() -> Json:
    return read_toml(Path(__file__).with_name("providers.toml"))


def provider_named(name: str, folder: Path) -> Provider:
    users_file = folder / "providers.toml"
    users_tables = read_toml(users_file) if users_file.exists() else {}
    if name not in users_tables and name not in _built_in():
        raise BadInput(f"unknown provider {clip(name)!r}. {suggestion(name, [*_built_in(), *users_tables])}")
    table, changes = _built_in().get(name, {}), users_tables.get(name, {})
    validated(Provider, changes, users_file, f"[{name}]")
    if "base_url" in changes:  # another host gets the provider's key only if the file names it again
        table = table | {"key_variables": []}
    rules = [*changes.get("rules", []), *table.get("rules", [])]
    return validated(Provider, table | changes | {"rules": rules}, users_file, f"[{name}]")
