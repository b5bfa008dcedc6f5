"""The codes of each reply, as the page's data, and the links that filter by them. assets/codes.js shows them.

Each code is worded once, and each set of codes is held once, so that a coded reply costs the page a few numbers.
"""

from collections.abc import Iterable

from rasero.coding.codebook import Field, listed
from rasero.coding.settling import Coding
from rasero.core.records import Codes, Json, Role, Slot
from rasero.core.words import Voice
from rasero.reporting.codebook import code_label

# The filters' names hold a space, so no field of a codebook can have one of them.
SETTLED_CODE, SETTLED_FIELD = "settled code", "settled field"
CODED_BY, CODED_TWICE, REVIEWED = "coded by", "coded twice", "reviewed field"
FIRST_CODE, SECOND_CODE = "first code", "second code"

_ROLES: tuple[Role, ...] = ("person", "model")


def code_key(field: str, value: str) -> str:
    return f"{field}:{value}"


def with_code(field: str, values: Iterable[str]) -> dict[str, list[str]]:
    """Filters a link to the replies in which a field is settled as any of these codes."""
    return {SETTLED_CODE: [code_key(field, value) for value in values]}


def with_field(field: str) -> dict[str, str]:
    """Filters a link to the replies in which a field is settled, whatever its code."""
    return {SETTLED_FIELD: field}


def coder_title(number: int, t: Voice) -> str:
    return t(f"Coder {number}", f"Codificador {number}")


class ReplyCodes:
    def __init__(self, coding: Coding, t: Voice) -> None:
        self._coding = coding
        self._t = t
        self._coders = [(role, name) for role in _ROLES for name in coding.coders(role)]
        self._codes = [(field, value) for field in coding.codebook.coded for value in _values(field)]
        self._places = {(field.name, value): place for place, (field, value) in enumerate(self._codes)}
        self._sheets: dict[tuple[int, ...], int] = {}

    def data(self, slots: Iterable[Slot]) -> Json:
        """Gives the codes of these replies, in their order, and what the numbers in them stand for."""
        replies = [self._reply(slot) if slot in self._coding.settled else None for slot in slots]
        return {"replies": replies, **self._tables()}

    def _reply(self, slot: Slot) -> list[object]:
        """Gives a reply's settled codes, each coder's codes, and the ruling's reason if it was adjudicated."""
        coding = self._coding
        settled = coding.settled[slot]
        given = [
            [self._coders.index((role, name)), self._sheet(code.codes)]
            for role in _ROLES
            for name, code in coding.latest(role, slot).items()
        ]
        if settled.state != "adjudicated" or not (ruling := coding.ruling(slot)):
            return [self._sheet(settled.codes), given]
        return [self._sheet(settled.codes), given, ruling.note or ""]

    def _tables(self) -> Json:
        t = self._t
        return {
            "fields": [[field.name, field.title.say(t.language)] for field in self._coding.codebook.coded],
            "codes": [[field.name, code_key(field.name, v), self._label(field, v)] for field, v in self._codes],
            "sheets": list(self._sheets),
            "coders": [self._coder(role, name) for role, name in self._coders],
            "filters": {
                SETTLED_CODE: t("Code", "Código"),
                SETTLED_FIELD: t("With a settled code for", "Con código firme en"),
                CODED_BY: t("Coded by", "Codificada por"),
                CODED_TWICE: t("Two people coded", "Dos personas codificaron"),
                REVIEWED: t("A model and a person coded", "Un modelo y una persona codificaron"),
                FIRST_CODE: t("First coder", "Primer codificador"),
                SECOND_CODE: t("Second coder", "Segundo codificador"),
            },
            "words": {
                "codes": t("Codes", "Códigos"),
                "codebook": t("Codebook", "Libro de códigos"),
                "all": t("All", "Todos"),
                "unsettled": t("Not settled", "Sin código firme"),
                "blank": t("left blank", "en blanco"),
                "ruling": t("Ruling", "Decisión arbitral"),
                "reason": t("Reason for the ruling", "Motivo de la decisión arbitral"),
                "noReason": t("No reason was given.", "No se dio un motivo."),
            },
        }

    def _sheet(self, codes: Codes) -> int:
        """Numbers a set of codes."""
        places = tuple(self._places[name, value] for name, given in codes.items() for value in listed(given) or [""])
        return self._sheets.setdefault(places, len(self._sheets))

    def _label(self, field: Field, value: str) -> str:
        labels = {code.value: code_label(code, self._t) for code in field.codes}
        return labels[value] if value else self._t("None of them", "Ninguno")

    def _coder(self, role: Role, name: str) -> list[str]:
        """Gives a coder's role, key and title. People go by number, as in the figures."""
        if role == "model":
            return [role, "model", self._t(f"Model ({name})", f"Modelo ({name})")]
        number = self._coding.coders(role).index(name) + 1
        return [role, f"coder {number}", coder_title(number, self._t)]


def _values(field: Field) -> list[str]:
    """Lists a field's codes. The empty one says that none applies, in a field that takes several."""
    return [*field.values, ""] if field.kind == "multiple" else field.values
