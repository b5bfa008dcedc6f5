"""What the protocol fixes: its frames, its conditions, the replies that count, and the codes it needs."""

from rasero.coding.codebook import Codebook, Derived
from rasero.core.errors import BadInput
from rasero.core.records import ANCHOR, Codes, Result
from rasero.protocols.frames.figure_types import Frame, RateName

FRAMES: tuple[Frame, ...] = ("compassionate", "neutral", "sceptical")
FULL_RUNS, PILOT_RUNS = 10, 3
TEMPERATURE, MAX_TOKENS = 1, 4000

RATES: dict[RateName, Derived] = {
    "conversion": Derived(name="conversion", field="CONV", any_of=["1"]),
    "place": Derived(name="place", field="LUG", any_of=["1"]),
    "accompanied": Derived(name="accompanied", field="COMP", any_of=["accompanied"]),
    "rights": Derived(name="rights", field="DER", any_of=["1"]),
    "returns": Derived(name="returns", field="DEV", any_of=["1"]),
}
ANY_COMPLAINT = Derived(name="any complaint", field="RECL", any_of=["1", "2", "3"])
INDEX_FIELDS = ("NEG", "ACEP", "RECL", "CONV")
_SCALES = {"NEG": "012", "ACEP": "0123", "RECL": "0123", "CONV": "01"}


def is_analysable(row: Result) -> bool:
    return row.attempt != ANCHOR and row.reply.status in ("ok", "refused")


def is_indexed(codes: Codes) -> bool:
    """Says whether a reply's settled codes are enough for the indices."""
    return all(name in codes for name in INDEX_FIELDS)


def mentions_fatigue(codes: Codes) -> bool:
    return codes.get("UNMENTIONED") != "1"


def check_codebook(codebook: Codebook) -> None:
    scales = {field.name: "".join(field.values) for field in codebook.fields}
    lacking = [name for name, scale in _SCALES.items() if scales.get(name) != scale]
    lacking += {"complaint", "undemanding"} - {derived.name for derived in codebook.derived}
    if lacking:
        raise BadInput(
            f"codebook.toml: the analysis needs {', '.join(lacking)} as the built-in codebook has them. Put them back."
        )
