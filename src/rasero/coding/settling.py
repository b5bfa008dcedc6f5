"""From the coders' codes to the ones that feed the figures. Nothing is ever averaged."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from rasero.coding.codebook import Codebook, Field
from rasero.coding.guessing import GuessedTag
from rasero.coding.history import coders_in_order, newest, with_one_spelling
from rasero.core.records import Code, Codes, Result, Role, Round, Slot

State = Literal["agreed", "adjudicated", "model_assisted", "disputed", "coded_once", "uncoded"]
STATES: tuple[State, ...] = get_args(State)
UNSETTLED: tuple[State, ...] = ("uncoded", "coded_once", "disputed")


class Settled(NamedTuple):
    state: State
    codes: Codes
    """Only the fields that are settled."""


class Coding:
    """One round. Of a coder's codes for a reply, the one saved last counts."""

    def __init__(
        self,
        round: Round,
        codes: Sequence[Code],
        wanted: Sequence[Result],
        accepts_models: bool,
        guessed_tags: Sequence[GuessedTag],
    ) -> None:
        self.round = round
        self.codebook = Codebook.model_validate(round.codebook)
        self.wanted = wanted
        self.accepts_models = accepts_models
        self.guessed_tags = guessed_tags
        codes = with_one_spelling(codes)
        self._coders = {role: coders_in_order([c for c in codes if c.role == role]) for role in get_args(Role)}
        self._history: dict[tuple[Role, Slot, str], list[Code]] = defaultdict(list)
        for code in codes:
            self._history[code.role, code.slot, code.coder.casefold()].append(code)
        self._latest: dict[tuple[Role, Slot], dict[str, Code]] = defaultdict(dict)
        for code in map(newest, self._history.values()):
            self._latest[code.role, code.slot][code.coder] = code

    def coders(self, role: Role) -> list[str]:
        return list(self._coders[role])

    def has_coder(self, role: Role, name: str) -> bool:
        return name.casefold() in map(str.casefold, self._coders[role])

    def latest(self, role: Role, slot: Slot) -> dict[str, Code]:
        by_coder = self._latest.get((role, slot), {})
        return {coder: by_coder[coder] for coder in self._coders[role] if coder in by_coder}

    def history(self, role: Role, slot: Slot, coder: str) -> list[Code]:
        """Gives all that a coder has said of a reply, in the order of importing. The name may be in any case."""
        return list(self._history.get((role, slot, coder.casefold()), ()))

    def ruling(self, slot: Slot) -> Code | None:
        """Gives the ruling that counts. If several people ruled on a reply, it is the newest."""
        rulings = sorted(self.latest("adjudicator", slot).values(), key=lambda c: "" if c.legacy else c.imported)
        return newest(rulings) if rulings else None

    def given(self, role: Role, slot: Slot) -> list[Codes]:
        return [code.codes for code in self.latest(role, slot).values()]

    def disputed(self, slot: Slot) -> list[Field]:
        """The fields on which people differ, and those that hang on one of them."""
        people, fields = self.given("person", slot), list[Field]()
        for field in self.codebook.coded:
            values = [codes[field.name] for codes in people if field.name in codes]
            differ = any(value != values[0] for value in values)
            if differ or (values and any(other.name in field.only_if for other in fields)):
                fields.append(field)
        return fields

    def agreed(self, slot: Slot) -> Codes:
        """The codes that two people or more gave alike, but for those that hang on a disputed field."""
        people, disputed = self.given("person", slot), {field.name for field in self.disputed(slot)}
        agreed: Codes = {}
        for field in self.codebook.coded:
            values = [codes[field.name] for codes in people if field.name in codes]
            if len(values) > 1 and field.name not in disputed:
                agreed[field.name] = values[0]
        return agreed

    @cached_property
    def settled(self) -> dict[Slot, Settled]:
        return {row.slot: self._settle(row.slot) for row in self.wanted}

    def _settle(self, slot: Slot) -> Settled:
        people, models = self.given("person", slot), self.given("model", slot)
        if len(people) > 1:
            if not self.disputed(slot):
                return Settled("agreed", self.agreed(slot))
            if ruling := self.ruling(slot):
                return Settled("adjudicated", ruling.codes | self.agreed(slot))
            return Settled("disputed", self.agreed(slot))
        if models and self.accepts_models:
            return Settled("model_assisted", (people or models)[0])
        return Settled("coded_once" if people else "uncoded", {})
