"""What is stored about a study, and about each sitting, besides the replies."""

from typing import Literal, NotRequired, TypedDict

from rasero.core.words import Language, Translated

Setting = str | float | bool | None


class Energy(TypedDict):
    """What this machine's meters read."""

    joules: float
    meters: list[str]
    idle_watts: float | None
    partial: NotRequired[bool]
    """Whether a GPU could not be read, so that the joules are too few."""


class ListedPrice(TypedDict):
    """US dollars per million tokens, as a price list gave them on a date."""

    input: float
    output: float
    cached: float
    source: str
    date: str


class Fate(TypedDict):
    """What became of one of a subject's conditions on the way to its provider."""

    asked: Setting
    sent: Setting
    status: Literal["sent", "omitted", "ignored_by_provider", "unknown"]
    """`unknown` means that it was sent, to an unknown effect."""


class ServerFacts(TypedDict, total=False):
    """What a server says of its model before any call."""

    digest: str | None
    quantisation: str | None
    default_system: str | None
    default_messages: int
    default_parameters: str | None


class SittingFacts(ServerFacts):
    """How one subject was asked in one run."""

    model: str | None
    timeout: float
    dialect: str
    table_revision: NotRequired[int]
    """Of the built-in table of providers. Absent means 1."""
    local: bool
    parameters: dict[str, Fate]
    can_anchor: bool
    adds: list[str]
    """What the provider adds unasked: `search` or `system_prompt`."""
    notes: list[Translated]
    energy: NotRequired[Energy | None]
    in_flight: NotRequired[int]
    """The most calls that can have been left under way, if the run was killed or interrupted."""


class ErratumRecord(TypedDict):
    """A key that was mended after sealing."""

    item: str
    """The item's id."""
    key: dict[str, object]
    """The key after this erratum."""
    reason: str
    """Why it was mended, in its author's words."""
    date: str
    """When it was mended, in ISO 8601."""


class EarlierSeal(TypedDict):
    """A seal that a later one replaced or extended."""

    seal: str
    sealed_at: str
    sealed_by: str
    items: int
    fate: Literal["replaced", "extended"]
    errata: list[ErratumRecord]
    """Those that it had when it was replaced."""


class Scale(TypedDict):
    """A family's levels, and how large its items are at each."""

    top: int
    """Its highest level."""
    unit: Translated | None
    sizes: list[int]
    """From level 1. Empty if the family declares none."""


class StudyFacts(TypedDict):
    """What was fixed at planning."""

    protocol: str
    language: Language
    seed: str
    """As text, because 128 bits do not survive most JSON readers."""
    seed_is_secret: bool
    salt: str
    seal: str
    sealed_at: str
    sealed_by: str
    earlier_seals: NotRequired[list[EarlierSeal]]
    """Oldest first."""
    key_energy: NotRequired[Energy | None]
    fingerprint: NotRequired[str]
    """A digest of all that the items depend on. It tells whether the study's files have changed."""
    options: NotRequired[dict[str, object]]
    """The protocol's table of study.toml, as it was sealed."""
    confidence: NotRequired[bool]
    """Whether the sealed prompts ask for a confidence."""
    prices: NotRequired[dict[str, ListedPrice]]
    scales: NotRequired[dict[str, Scale]]
    """By family. A bundle keeps them, so that its figures can be rebuilt where a plug-in is not installed."""
    round: NotRequired[int]
    """The round of coding that the figures rest on."""
