"""Set the codes of a file against those that are stored: which are new, which count, and which a lock forbids."""

from collections.abc import Mapping

from rasero.coding.account import Account, Fate
from rasero.coding.history import date_of, newest, say_the_same
from rasero.coding.settling import Coding
from rasero.core.errors import BadInput
from rasero.core.records import Code, Role, Slot, now
from rasero.lab.given_codes import GivenCode

_TO_MAKE_IT_COUNT = "To make it count, put today's date in a column named saved."


class CodeIntake:
    """Unchanged and older codes go on record too, since their dates decide whether a later arrival is newer."""

    def __init__(self, rounds: Mapping[int, Coding], digest: str, is_known_file: bool, account: Account) -> None:
        self.to_store: list[Code] = []
        self._rounds = rounds
        self._digest = digest
        self._is_known_file = is_known_file
        self._account = account
        self._histories: dict[tuple[int, Role, Slot, str], list[Code]] = {}

    def take(self, given: GivenCode) -> Fate:
        code, coding = given.code, self._rounds[given.code.round]
        history = self._histories.setdefault(given.whose, coding.history(code.role, code.slot, code.coder))
        saved = given.moment.among(history) if given.moment else None
        code = code._replace(file=self._digest, saved=saved, imported=now())
        earlier = newest(history) if history else None
        is_on_record = self._is_on_record(code, history)
        fate: Fate
        if not earlier:
            fate = "new"
        elif say_the_same(earlier, code):
            fate = "unchanged"
        else:
            fate = "changed" if not is_on_record and newest([*history, code]) is code else "older"
            if why := self._why(fate, code, earlier, given.is_dated):
                self._account.remark(given.row, why)
        if fate in ("new", "changed"):
            _check_allowed(code, earlier, coding)
        if not is_on_record:
            history.append(code)
            self.to_store.append(code)
        return fate

    def _is_on_record(self, code: Code, history: list[Code]) -> bool:
        if self._is_known_file:
            return bool(history)
        return any(other.saved and other.saved == code.saved and say_the_same(other, code) for other in history)

    def _why(self, fate: Fate, code: Code, earlier: Code, is_dated: bool) -> str | None:
        """Says why one of two differing codes counts. A plain correction needs no word."""
        if self._is_known_file:
            return f"this file was imported before, and other codes count in this row's place. {_TO_MAKE_IT_COUNT}"
        if code.saved and code.saved == earlier.saved:
            kept = "this row counts" if fate == "changed" else "the stored codes count"
            return (
                f"it has the same date as the stored codes, and differs from them. Nothing tells which is newer, and "
                f"for now {kept}. Give the right one a later date in the column saved."
            )
        if fate == "older":
            how = "saved" if earlier.saved else "imported without a date"
            return f"the stored codes still count: they were {how} later ({date_of(earlier)[:10]}). {_TO_MAKE_IT_COUNT}"
        if not is_dated:
            return "it replaces the stored codes. It has no date of its own, so check that this is the newer file."
        return None


def _check_allowed(code: Code, earlier: Code | None, coding: Coding) -> None:
    """Refuses a new or changed code that would mix a person with a model, or alter what is locked."""
    if code.role not in ("person", "model"):
        return
    other: Role = "model" if code.role == "person" else "person"
    if coding.has_coder(other, code.coder):
        raise BadInput(f"coder: {code.coder} is on record as a {other}. Use another name.")
    if not coding.round.locked:
        return
    fix = "To code again, revise the codebook, which starts a new round."
    if earlier:
        changed = [name for name in earlier.codes | code.codes if earlier.codes.get(name) != code.codes.get(name)]
        raise BadInput(f"{', '.join(changed) or 'note'}: the codes are locked, and this row changes them. {fix}")
    if not coding.has_coder(code.role, code.coder) or len(coding.given(code.role, code.slot)) > 1:
        raise BadInput(f"coder: the codes are locked, so {code.coder} cannot add to them. {fix}")
