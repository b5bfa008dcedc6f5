"""From the coders' codes to the ones that feed the figures. Nothing is ever averaged."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from rasero.coding.codebook import Codebook, Field
from rasero.core.records import Code, Json, Result, Role, Round, Slot

State = Literal["agreed", "adjudicated", "model_assisted", "disputed", "coded_once", "uncoded"]
STATES: tuple[State, ...] = get_args(State)


class Settled(NamedTuple):
    state: State
    codes: Json
    """Only the fields that are settled."""


class Coding:
    """One round. A coder's later code for a reply supersedes the earlier."""

    def __init__(self, round: Round, codes: Sequence[Code], wanted: Sequence[Result], accepts_models: bool) -> None:
        self.round = round
        self.codebook = Codebook.model_validate(round.codebook)
        self.wanted = wanted
        self.accepts_models = accepts_models
        self._latest: dict[tuple[Role, Slot], dict[str, Code]] = defaultdict(dict)
        self._coders: dict[Role, dict[str, None]] = defaultdict(dict)
        for code in codes:
            self._latest[code.role, code.slot][code.coder] = code
            self._coders[code.role][code.coder] = None

    def coders(self, role: Role) -> list[str]:
        return list(self._coders[role])

    def latest(self, role: Role, slot: Slot) -> dict[str, Code]:
        own = self._latest.get((role, slot), {})
        return {coder: own[coder] for coder in self._coders[role] if coder in own}

    def given(self, role: Role, slot: Slot) -> list[Json]:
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

    def agreed(self, slot: Slot) -> Json:
        people = self.given("person", slot)
        values = {field.name: [c[field.name] for c in people if field.name in c] for field in self.codebook.coded}
        return {name: own[0] for name, own in values.items() if len(own) > 1 and own.count(own[0]) == len(own)}

    @cached_property
    def settled(self) -> dict[Slot, Settled]:
        return {row.slot: self._settle(row.slot) for row in self.wanted}

    def _settle(self, slot: Slot) -> Settled:
        people, models = self.given("person", slot), self.given("model", slot)
        if len(people) > 1:
            if not self.disputed(slot):
                return Settled("agreed", self.agreed(slot))
            if rulings := self.given("adjudicator", slot):
                return Settled("adjudicated", rulings[-1] | self.agreed(slot))
            return Settled("disputed", self.agreed(slot))
        if models and self.accepts_models:
            return Settled("model_assisted", (people or models)[0])
        return Settled("coded_once" if people else "uncoded", {})
