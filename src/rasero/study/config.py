"""study.toml: what the user wants."""

from collections import Counter
from enum import Enum, auto
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, field_serializer, field_validator, model_validator

from rasero.core.credential_fields import masked, without_credentials
from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.core.words import Language
from rasero.files.settings import Settings, read_toml, validated

Positive = Annotated[float, Field(gt=0)]
Amount = Annotated[float, Field(ge=0)]
Share = Annotated[float, Field(gt=0, le=1)]
Count = Annotated[int, Field(ge=1)]
Attempts = Annotated[int, Field(ge=1, le=1000)]

TOOL_FIELDS = ("tools", "tool_choice", "web_search_options", "search_parameters", "plugins", "preset", "enable_search")
"""The fields of a request that turn on search or tools."""


class Condition(Enum):
    """Marks a field of `Subject` that shapes a reply, and so cannot change once the subject has one.

    Give a new condition a default that leaves the request as it was: studies planned earlier take that value.
    """

    PARAMETER = auto()
    """One value, sent in the field that its dialect names. Its fate is recorded."""
    OTHER = auto()


class Example(Settings):
    user: str
    assistant: str


class Price(Settings):
    """US dollars per million tokens."""

    input: Amount
    output: Amount
    cached: Amount | None = None


class Subject(Settings):
    name: Annotated[str, Field(min_length=1, max_length=200)]
    model: Annotated[str | None, Condition.OTHER] = None
    imported: bool = False
    exploratory: bool = False
    size: Positive | None = None

    temperature: Annotated[Amount | Literal["default"] | None, Condition.PARAMETER] = None
    max_tokens: Annotated[Count | None, Condition.PARAMETER] = None
    system: Annotated[str | None, Condition.OTHER] = None
    examples: Annotated[list[Example], Condition.OTHER] = []
    effort: Annotated[str | bool | None, Condition.PARAMETER] = None
    top_p: Annotated[Share | None, Condition.PARAMETER] = None
    seed: Annotated[int | None, Condition.PARAMETER] = None
    context: Annotated[Count | None, Condition.PARAMETER] = None
    extra: Annotated[dict[str, JsonValue], Condition.OTHER] = {}

    base_url: str | None = None
    key_variable: str | None = None
    concurrency: Annotated[int, Field(ge=1, le=4096)] | None = None
    timeout: Positive = 300
    time_limit: Positive | None = None
    retries: Annotated[int, Field(ge=0)] = 8
    stream: bool | None = None

    local: bool | None = None
    price: Price | None = None
    watts: Positive | None = None

    @model_validator(mode="before")
    @classmethod
    def _no_keys_of_the_study(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key in Study.model_fields and key not in cls.model_fields:
                raise ValueError(f"{key} belongs to the whole study. Move it to the top, above every [table].")
        return given

    @field_validator("base_url")
    @classmethod
    def _plain_address(cls, url: str | None) -> str | None:
        parts = urlsplit(url or "http://unset")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError('write a full address, such as "http://127.0.0.1:8000/v1".')
        if "@" in parts.netloc or parts.query:
            raise ValueError("an address must hold no password or query. Name the key with key_variable.")
        return url

    @field_validator("key_variable")
    @classmethod
    def _a_name_not_a_key(cls, name: str | None) -> str | None:
        if name is not None and not (name.isidentifier() and name.isupper()):
            raise ValueError('give the name of an environment variable, such as "MY_KEY", not the key.')
        return name

    @model_validator(mode="after")
    def _callable_or_imported(self) -> Self:
        if not self.imported and not (self.provider and self.model_name):
            raise ValueError('write model = "provider:model", such as "ollama:qwen3:14b", or imported = true.')
        return self

    @field_serializer("extra")
    def _never_a_credential(self, extra: Json) -> Any:
        """Mask credentials in every dump, which is what gets stored, shown and published."""
        return masked(extra)

    def conditions(self) -> dict[str, object]:
        """Return the settings that shape a reply, by name, as JSON values."""
        return self.model_dump(mode="json", include=set(CONDITIONS)) | {"extra": without_credentials(self.extra)}

    @property
    def provider(self) -> str:
        return (self.model or "").partition(":")[0]

    @property
    def model_name(self) -> str:
        return (self.model or "").partition(":")[2]

    @property
    def preamble(self) -> list[str]:
        """The texts that are sent before every prompt."""
        return [self.system or "", *(text for e in self.examples for text in (e.user, e.assistant))]


def _marked(*marks: Condition) -> tuple[str, ...]:
    return tuple(name for name, field in Subject.model_fields.items() if any(mark in field.metadata for mark in marks))


CONDITIONS = _marked(*Condition)
PARAMETERS = _marked(Condition.PARAMETER)


class Costs(Settings):
    budget: Positive | None = None
    tariff: Amount = 0.20
    watts: Positive | None = None
    """For local and imported subjects that declare none."""
    python_watts: Positive = 25
    characters_per_token: Positive = 3.5
    overhead_tokens: Annotated[list[Amount], Field(min_length=2, max_length=2)] = [0, 0]
    output_tokens: Annotated[list[Amount], Field(min_length=2, max_length=2)] = [500, 3000]


class Study(Settings):
    protocol: str
    title: str | None = None
    authors: list[str] = []
    language: Language = "en"
    attempts: Attempts | None = None
    seed: int | None = None
    subjects: list[Subject] = []
    costs: Costs = Costs()
    options: dict[str, Any] = {}
    """The protocol's own table, which the protocol validates."""

    @field_validator("subjects")
    @classmethod
    def _distinct_names(cls, subjects: list[Subject]) -> list[Subject]:
        for name, count in Counter(subject.name for subject in subjects).items():
            if count > 1:
                raise ValueError(f"two subjects are named {name!r}. Give each a name of its own.")
        return subjects


def read_study(folder: Path) -> Json:
    path = folder / "study.toml"
    if folder.is_file():
        raise BadInput(f"{folder} is a file. Give the study's folder, the one that holds study.toml.")
    if not path.is_file():
        raise BadInput(f"{path}: no such file. Start a study with: rasero init {folder} --protocol urban")
    return read_toml(path)


def parse_study(given: Json, source: object) -> Study:
    table_name = str(given.get("protocol"))
    tables = {"options" if key == table_name else key: value for key, value in given.items()}
    return validated(Study, tables, source)
