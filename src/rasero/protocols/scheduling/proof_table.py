"""A proof as a table: each step, and what the checker found of it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from rasero.core.errors import clip
from rasero.core.words import Voice, Words
from rasero.document import Cell, Table
from rasero.extension.proofs.errors import step_name
from rasero.protocols.scheduling.checker import MAX_DEPTH, MAX_STEPS, Checker, ProofError
from rasero.protocols.scheduling.errors import SPANISH_FIELDS, SPANISH_SIDES, error_note
from rasero.protocols.scheduling.problem import Problem

_SPANISH_RULES = {"chain": "cadena", "work": "trabajo", "pack": "reparto", "energy": "energía", "split": "división"}
_SIDES = Words(
    "After a split, “early” is the case in which the task starts no later than the time given, and “late” the other.",
    "Tras una división, «pronto» es el caso en que la tarea empieza como mucho en el instante dado, y «tarde» el otro.",
)


class _Line(NamedTuple):
    path: str
    step: Any
    is_empty_case: bool = False
    """It stands for a case of a split that has no steps."""


def proof_table(
    title: str, problem: Problem, makespan: int, proof: Any, error: ProofError | None, t: Voice
) -> Iterator[Table]:
    """Lists every step, unless the proof is past the checker's limits."""
    checker = Checker(problem, makespan - 1)
    is_refused = error is not None and error.code == "MALFORMED" and not error.path
    if not is_refused:
        with suppress(ProofError):
            checker.unrefuted(proof)
    lines = list(islice(_lines(proof, ""), MAX_STEPS if is_refused else None))
    rows: list[list[Cell | str]] = [
        [
            step_name(line.path, SPANISH_SIDES).say(t.language),
            t("(no steps)", "(sin pasos)") if line.is_empty_case else _described(line.step, t),
            _outcome(line, checker, error, t),
        ]
        for line in lines
    ]
    notes = [f"{error_note(error).say(t.language)}."] if error and not error.path else []
    if is_refused and error and error.field == "limits":
        notes.append(
            t(
                f"No step was checked. Only {len(rows)} are listed, and there may be more.",
                f"No se comprobó ningún paso. Solo se muestran {len(rows)}, y puede haber más.",
            )
        )
    if any("." in line.path for line in lines):
        notes.append(_SIDES.say(t.language))
    if rows:
        columns = [t("Step", "Paso"), t("Statement", "Afirmación"), t("Check", "Comprobación")]
        yield Table(title, columns, rows, " ".join(notes), prose=True)


def _lines(steps: Any, prefix: str) -> Iterator[_Line]:
    for number, step in enumerate(steps if isinstance(steps, list) else [], start=1):
        yield _Line(path := f"{prefix}{number}", step)
        for side in ("early", "late") if _is_split(step) and prefix.count(".") <= 2 * MAX_DEPTH else ():
            if isinstance(step.get(side), list) and step[side]:
                yield from _lines(step[side], f"{path}.{side}.")
            else:
                yield _Line(f"{path}.{side}", None, is_empty_case=True)


def _is_split(step: Any) -> bool:
    return isinstance(step, dict) and isinstance(step.get("rule"), str) and step["rule"].lower() == "split"


def _outcome(line: _Line, checker: Checker, error: ProofError | None, t: Voice) -> Cell:
    if error and error.path == line.path:
        return Cell(error_note(error).say(t.language), alert=True)
    if error and error.path.startswith(f"{line.path}."):
        step = step_name(error.path, SPANISH_SIDES)
        return Cell(t(f"fails at step {step.en}", f"falla en el paso {step.es}"), alert=True)
    if line.path not in checker.refutes:
        return Cell(t("not checked", "sin comprobar"))
    end, is_claim = checker.horizon, not (line.is_empty_case or _is_split(line.step))
    if checker.refutes[line.path]:
        return Cell(
            t(f"true, and rules out {end}", f"cierto, y descarta {end}")
            if is_claim
            else t(f"both cases rule out {end}", f"ambos casos descartan {end}")
        )
    lead = t("true, but ", "cierto, pero ") if is_claim else ""
    is_at_fault = error is not None and error.code == "BOUND_TOO_WEAK" and _is_left_open(line.path, checker.refutes)
    return Cell(lead + t(f"does not rule out {end}", f"no descarta {end}"), alert=is_at_fault)


def _is_left_open(path: str, refutes: Mapping[str, bool]) -> bool:
    """Says whether no case or split around this step was ruled out by other means."""
    parts = path.split(".")
    return not any(refutes[".".join(parts[:length])] for length in range(1, len(parts)))


def _described(step: Any, t: Voice) -> str:
    if not isinstance(step, dict):
        return clip(_flat(step), 400)
    rule = clip(_flat(step.get("rule")), 30)
    fields = []
    for name, value in step.items():
        if name not in ("rule", "early", "late"):
            shown = t("(all)", "(todas)") if (name, value) == ("tasks", "all") else clip(_flat(value), 400)
            fields.append(f"{t(name, SPANISH_FIELDS.get(name) or name)} {shown}")
    return clip(f"{t(rule, _SPANISH_RULES.get(rule.lower(), rule))}: {'; '.join(fields)}", 600)


def _flat(value: Any, depth: int = 0) -> str:
    if isinstance(value, list) and depth < 2:
        return (" " if depth else ", ").join(_flat(part, depth + 1) for part in value)
    return str(value) if isinstance(value, str | int) else "?"
