"""A proof's steps as they were written, and the table of what the checker found of each."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from rasero.core.errors import clip
from rasero.core.words import Voice
from rasero.document import Cell, Table
from rasero.extension.proofs.errors import step_name
from rasero.protocols.certified.answers import ProofError, name_of
from rasero.protocols.certified.errors import SPANISH_SIDES, error_note
from rasero.protocols.certified.stations.checker import MAX_DEPTH, MAX_STEPS
from rasero.protocols.certified.stations.errors import ERRORS

_LISTED = MAX_STEPS + 1
"""The checker stops at this step at the latest."""


class Step(NamedTuple):
    path: str
    written: Any
    decided: dict[str, str]
    """The sites of the splits around it, each "open" or "closed"."""

    def field(self, name: str) -> Any:
        return self.written.get(name) if isinstance(self.written, dict) else None

    def name(self, t: Voice) -> str:
        return step_name(self.path, SPANISH_SIDES).say(t.language) or t("start", "inicio")

    @property
    def rule(self) -> str:
        return shown(self.field("rule")).lower()

    @property
    def weights(self) -> dict[str, Any]:
        given = self.field("weights") if self.rule == "weights" else None
        return {str(name_of(name)): weight for name, weight in given.items()} if isinstance(given, dict) else {}


def steps_of(proof: Any) -> list[Step]:
    """Lists the steps in the order in which they are checked, and at most one more than a table holds."""
    return [] if proof is None else list(islice(_walk(Step("", proof, {}), 0), _LISTED + 1))


def _walk(step: Step, depth: int) -> Iterator[Step]:
    yield step
    for side in ("open", "closed") if step.rule == "split" and depth <= MAX_DEPTH else ():
        decided = step.decided | {str(name_of(step.field("site"))): side}
        yield from _walk(Step(f"{step.path}.{side}".lstrip("."), step.field(side), decided), depth + 1)


def proof_table(steps: Sequence[Step], faults: Sequence[ProofError], t: Voice) -> Table:
    """Lists the steps. `faults` are those that the checker found, the weak ones too."""
    fault_at = {fault.path: fault for fault in faults}
    rows: list[list[Cell | str]] = []
    is_checked = True
    for step in steps[:_LISTED]:
        if fault := fault_at.get(step.path):
            outcome = Cell(error_note(fault, ERRORS).say(t.language), alert=True)
            is_checked = fault.code == "BOUND_TOO_WEAK"
        elif not is_checked:
            outcome = Cell(t("not checked", "sin comprobar"))
        elif step.rule == "split":
            outcome = Cell(t("the site is free", "el sitio está libre"))
        else:
            outcome = Cell(t("true", "cierto"))
        rows.append([step.name(t), _described(step, t), outcome])
    note = ""
    if len(steps) > len(rows) or any(len(step.path.split(".")) > MAX_DEPTH for step in steps):
        note = t(
            f"The proof is past the limits on size. Only {len(rows)} steps are listed, and there may be more.",
            f"La demostración supera los límites de tamaño. Solo se muestran {len(rows)} pasos, y puede haber más.",
        )
    columns = [t("Step", "Paso"), t("Statement", "Afirmación"), t("Check", "Comprobación")]
    return Table(t("The proof", "La demostración"), columns, rows, note, prose=True)


def _described(step: Step, t: Voice) -> str:
    if step.rule == "weights":
        weights = clip(", ".join(f"{clip(name, 20)}={shown(weight)}" for name, weight in step.weights.items()), 400)
        cap, total = shown(step.field("cap")), shown(step.field("sum"))
        return t(f"weights: {weights}; cap {cap}; sum {total}", f"pesos: {weights}; tope {cap}; suma {total}")
    if step.rule == "split":
        return t("split: site ", "división: sitio ") + shown(step.field("site"))
    if step.rule == "unreachable":
        return t("unreachable: district ", "inalcanzable: distrito ") + shown(step.field("district"))
    return t("(no step)", "(sin paso)") if step.written is None else step.rule


def shown(given: object, length: int = 30) -> str:
    is_small = type(given) is int and abs(given) < 10**20
    return clip(str(given), length) if is_small or isinstance(given, str) else "?"
