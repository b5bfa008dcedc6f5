"""study.toml: what the user wants."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self
from urllib.parse import urlsplit

from pydantic import (
    Field,
    JsonValue,
    SerializerFunctionWrapHandler,
    field_serializer,
    field_validator,
    model_serializer,
    model_validator,
)

from rasero.core.credential_fields import masked, without_credentials
from rasero.core.errors import BadInput, clip, suggestion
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


class Shaping(Enum):
    """Marks a field of `Subject` that shapes a reply, and so cannot change once the subject has one.

    Give a new condition a default that leaves the request as it was: studies planned earlier take that value.
    """

    PARAMETER = auto()
    """One value, sent in the field that its dialect names. Its fate is recorded."""
    OTHER = auto()


class Example(Settings):
    """A worked example: what the user says, and what the model should answer."""

    user: str
    assistant: str


class Price(Settings):
    """US dollars per million tokens."""

    input: Amount
    output: Amount
    cached: Amount | None = None


class Asking(Settings):
    """A named way of asking: the settings that both a subject and a condition may have."""

    name: Annotated[str, Field(min_length=1, max_length=200)]
    """What the report and the stored replies call it."""

    temperature: Annotated[Amount | Literal["default"] | None, Shaping.PARAMETER] = None
    """`"default"` sends none, and leaves it to the provider. None takes the protocol's default."""
    max_tokens: Annotated[Count | None, Shaping.PARAMETER] = None
    """The most tokens that a reply may have. None takes the protocol's default."""
    system: Annotated[str | None, Shaping.OTHER] = None
    """A system prompt."""
    examples: Annotated[list[Example], Shaping.OTHER] = []
    """Worked examples, sent before each prompt."""
    effort: Annotated[str | bool | None, Shaping.PARAMETER] = None
    """The reasoning effort, sent as it is given."""
    top_p: Annotated[Share | None, Shaping.PARAMETER] = None
    """The sampling parameter of that name, sent as it is given."""
    seed: Annotated[int | None, Shaping.PARAMETER] = None
    """The provider's seed for sampling. It has no bearing on the items."""
    context: Annotated[Count | None, Shaping.PARAMETER] = None
    """For Ollama only, the context window in tokens."""
    extra: Annotated[dict[str, JsonValue], Shaping.OTHER] = {}
    """More fields for the request's body."""

    tools: Annotated[list[Literal["python"]], Field(max_length=1), Shaping.OTHER] = []
    """`["python"]` lets the model run code."""
    max_turns: Annotated[Count, Shaping.OTHER] = 8
    """Requests that one reply may take, if it has a tool."""
    tool_seconds: Annotated[Positive, Shaping.OTHER] = 30.0
    """For one call of the tool."""
    tool_memory: Annotated[Count, Shaping.OTHER] = 512
    """MB, for one call of the tool."""
    tool_output: Annotated[Count, Shaping.OTHER] = 10_000
    """Characters that one call of the tool may give back."""

    @field_serializer("extra")
    def _never_a_credential(self, extra: Json) -> Any:
        """Mask credentials in every dump, which is what gets stored, shown and published."""
        return masked(extra)


class Subject(Asking):
    """A model with its settings: one `[[subjects]]` table of study.toml."""

    model: Annotated[str | None, Shaping.OTHER] = None
    """The provider and the model, as `provider:model`. An imported subject needs none."""
    imported: bool = False
    """True if it is never called, and its replies are imported."""
    exploratory: bool = False
    """True shows it apart in the report, and leaves it out of comparisons."""
    size: Positive | None = None
    """The model's parameters, in billions."""

    base_url: str | None = None
    """The server's address. None takes the provider's."""
    key_variable: str | None = None
    """The name of the environment variable that holds the API key. None takes the provider's."""
    concurrency: Annotated[int, Field(ge=1, le=4096)] | None = None
    """How many calls may be under way at once. None takes the provider's default."""
    timeout: Positive = 300
    """The seconds that one call may take."""
    time_limit: Positive | None = None
    """After this many seconds of a run, no new call starts for this subject."""
    retries: Annotated[int, Field(ge=0)] = 8
    """How many times a call is repeated after a temporary fault."""
    stream: bool | None = None
    """Whether replies are streamed. None takes the provider's default."""

    local: bool | None = None
    """Whether the model runs on this machine. None works it out from the address and the price."""
    price: Price | None = None
    """US dollars per million tokens, as `input`, `output` and maybe `cached`."""
    watts: Positive | None = None
    """The power that it draws, for estimates of energy."""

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

    def conditions(self) -> dict[str, object]:
        """Return the settings that shape a reply, by name, as JSON values."""
        return self.model_dump(mode="json", include=set(CONDITIONS)) | {"extra": without_credentials(self.extra)}

    @property
    def provider(self) -> str:
        """The part of `model` before the first colon."""
        return (self.model or "").partition(":")[0]

    @property
    def model_name(self) -> str:
        """The part of `model` after the first colon."""
        return (self.model or "").partition(":")[2]

    @property
    def preamble(self) -> list[str]:
        """The texts that are sent before every prompt."""
        return [self.system or "", *(text for e in self.examples for text in (e.user, e.assistant))]


def _marked(*marks: Shaping) -> tuple[str, ...]:
    return tuple(name for name, field in Subject.model_fields.items() if any(mark in field.metadata for mark in marks))


CONDITIONS = _marked(*Shaping)
PARAMETERS = _marked(Shaping.PARAMETER)


class Condition(Asking):
    """A `[[conditions]]` table. Every subject sits it, and keeps whatever it does not set."""

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(_why_no_condition(key))
        return given

    @field_validator("name")
    @classmethod
    def _one_part_of_a_name(cls, name: str) -> str:
        if "/" in name or name != name.strip():
            raise ValueError('a condition\'s name follows the / in "mine/python", so it has no / and no outer spaces.')
        return name

    @model_serializer(mode="wrap")
    def _only_what_it_sets(self, dump: SerializerFunctionWrapHandler) -> Json:
        return {name: value for name, value in dump(self).items() if name in self.model_fields_set}

    def changes(self) -> Json:
        """Return the settings that it sets, by name."""
        return {name: value for name, value in self if name in self.model_fields_set and name != "name"}


def _why_no_condition(key: str) -> str:
    if key == "model":
        return "a condition cannot change the model. Add a [[subjects]] table for the other model."
    if key in ("language", "template", "confidence"):
        return (
            f"{key} changes the prompt, so it cannot be a condition. Set it for the whole study, and put two studies "
            "against each other with `rasero compare`."
        )
    if key in Subject.model_fields:
        return f"{key} does not shape a reply, so it cannot be a condition. Move it to the [[subjects]] table."
    if key in Study.model_fields:
        return f"{key} belongs to the whole study. Move it to the top, above every [table]."
    return f"unknown key {clip(key)!r}. {suggestion(key, Condition.model_fields)}"


class Seat(NamedTuple):
    """A subject under one condition."""

    subject: str
    condition: str

    @property
    def name(self) -> str:
        return f"{self.subject}/{self.condition}"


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
    """The settings in study.toml. A protocol has them as `self.study`."""

    protocol: str
    """The protocol's name."""
    title: str | None = None
    """The title of the report and the citation."""
    authors: list[str] = []
    """The names in the report and the citation."""
    language: Language = "en"
    """The language of the prompts and the report."""
    attempts: Attempts | None = None
    """How many times each subject answers each item. None leaves it to the protocol."""
    seed: int | None = None
    """The seed that study.toml gives, or None if it is secret. Make items from the `seed` that `items` is given."""
    confidence: bool = False
    """Whether each prompt asks the model how sure it is."""
    mask: list[str] = []
    """Names to hide from coders, besides those that Rasero knows. They may change at any time."""
    subjects: list[Subject] = []
    """In an open study that has conditions, one for each subject and condition, such as `mine/python`."""
    conditions: list[Condition] = []
    """The first is the baseline."""
    costs: Costs = Field(default_factory=Costs)
    """The budget, and the assumptions behind estimates of money and energy."""
    options: dict[str, Any] = {}
    """The protocol's own table, which the protocol validates."""

    @field_validator("subjects")
    @classmethod
    def _distinct_names(cls, subjects: list[Subject]) -> list[Subject]:
        for name, count in Counter(subject.name for subject in subjects).items():
            if count > 1:
                raise ValueError(f"two subjects are named {name!r}. Give each a name of its own.")
        return subjects

    @field_validator("conditions")
    @classmethod
    def _distinct_conditions(cls, conditions: list[Condition]) -> list[Condition]:
        for name, count in Counter(condition.name for condition in conditions).items():
            if count > 1:
                raise ValueError(f"two conditions are named {name!r}. Give each a name of its own.")
        return conditions

    def seat_of(self, name: str) -> Seat | None:
        """Say which subject and condition a name stands for. None if it sits no condition.

        A subject that had replies before the study had conditions keeps its plain name in one of them.
        """
        conditions = [condition.name for condition in self.conditions]
        subject, _, condition = name.rpartition("/")
        if subject and condition in conditions:
            return Seat(subject, condition)
        declared = {subject.name for subject in self.subjects}
        vacant = [seat for condition in conditions if (seat := Seat(name, condition)).name not in declared]
        return vacant[0] if name in declared and len(vacant) == 1 else None

    def seats(self, names: Iterable[str]) -> dict[str, dict[str, str]]:
        """Sort names by subject, then by condition: `{"mine": {"alone": "mine/alone", "python": "mine/python"}}`."""
        names_by_seat = {seat: name for name in names if (seat := self.seat_of(name))}
        return {
            subject: {
                condition.name: names_by_seat[seat]
                for condition in self.conditions
                if (seat := Seat(subject, condition.name)) in names_by_seat
            }
            for subject in dict.fromkeys(seat.subject for seat in names_by_seat)
        }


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
