"""The proof checker, on which every verdict on a proof rests. It shares no code with the prover or the solver.

A proof shows that every cover has at least V sites. Each step speaks of the covers that hold all the opened sites
and none of the closed ones.
"""

from typing import Any, NamedTuple

from rasero.core.errors import clip
from rasero.core.words import Words
from rasero.protocols.certified.answers import ProofError, is_whole, name_of
from rasero.protocols.certified.stations.problem import Problem

MAX_STEPS = 500
MAX_DEPTH = 30

Step = dict[str, Any]

_FAULTS = {
    "UNKNOWN_RULE": Words("there is no rule “{0}”", "no existe la regla «{0}»"),
    "DUPLICATE_NAME": Words("{0} has two weights", "{0} tiene dos pesos"),
    "NOT_LEFT": Words("{0} is already covered by an opened site", "{0} ya está cubierto por un sitio abierto"),
    "NOT_FREE": Words("site {0} is already opened or closed", "el sitio {0} ya está abierto o cerrado"),
    "REACHABLE": Words("site {0} is free and covers {1}", "el sitio {0} está libre y cubre {1}"),
    "FALSE_SUM": Words("sum stated {0}, actual {1}", "suma declarada {0}, real {1}"),
    "CAP_EXCEEDED": Words("cap stated {1}, but site {0} covers {2}", "tope declarado {1}, pero el sitio {0} cubre {2}"),
    "BOUND_TOO_WEAK": Words(
        "every number is true, but the bound is {0}, not {1}",
        "todos los números son ciertos, pero la cota es {0}, no {1}",
    ),
}
_SPANISH_FIELDS = {
    "step": "paso",
    "rule": "regla",
    "weights": "pesos",
    "cap": "tope",
    "sum": "suma",
    "site": "sitio",
    "district": "distrito",
}
_LIMITS = Words(
    f"past the limits on size ({MAX_STEPS} steps, {MAX_DEPTH} splits deep)",
    f"supera los límites de tamaño ({MAX_STEPS} pasos, {MAX_DEPTH} divisiones anidadas)",
)


class Case(NamedTuple):
    opened: int
    free: dict[str, list[str]]
    left: frozenset[str]


def check_proof(problem: Problem, value: int, proof: Any) -> None:
    """Raises the first false step, or else the first that is true but too weak. It never sees the optimum."""
    if proof in (None, {}, []):
        raise ProofError("MISSING_PROOF", Words("there is no proof", "no hay demostración"))
    checker = _Checker(problem, value)
    checker.step(proof, Case(0, problem.sites, frozenset(problem.districts)), ())
    if checker.too_weak:
        raise checker.too_weak[0]


def all_faults(problem: Problem, value: int, proof: Any) -> list[ProofError]:
    """Lists, for the report, the steps that are too weak up to the first false one, and then that one."""
    checker = _Checker(problem, value)
    try:
        checker.step(proof, Case(0, problem.sites, frozenset(problem.districts)), ())
    except ProofError as error:
        return [*checker.too_weak, error]
    return checker.too_weak


class _Checker:
    def __init__(self, problem: Problem, value: int) -> None:
        self._sites, self._districts, self._value = problem.sites, frozenset(problem.districts), value
        self._steps = 0
        self.too_weak: list[ProofError] = []

    def step(self, step: Any, case: Case, path: tuple[str, ...]) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS or len(path) > MAX_DEPTH:
            raise ProofError("MALFORMED", _LIMITS, path=".".join(path))
        if not isinstance(step, dict) or not isinstance(step.get("rule"), str):
            raise _malformed(path, "rule" if isinstance(step, dict) else "step")
        rules = {"weights": self._weights, "unreachable": self._unreachable, "split": self._split}
        if step["rule"].lower() not in rules:
            raise _fault("UNKNOWN_RULE", path, step["rule"])
        rules[step["rule"].lower()](step, case, path)

    def _weights(self, step: Step, case: Case, path: tuple[str, ...]) -> None:
        given, cap, stated = step.get("weights"), step.get("cap"), step.get("sum")
        if not isinstance(given, dict) or not all(map(is_whole, given.values())):
            raise _malformed(path, "weights")
        if not is_whole(cap) or cap < 1:
            raise _malformed(path, "cap")
        if not is_whole(stated):
            raise _malformed(path, "sum")
        weights: dict[str, int] = {}
        for name, weight in given.items():
            district = self._left(name, case, path)
            if district in weights:
                raise _fault("DUPLICATE_NAME", path, district)
            weights[district] = weight
        if stated != sum(weights.values()):
            raise _fault("FALSE_SUM", path, stated, sum(weights.values()))
        for site, covered in case.free.items():
            load = sum(weights.get(district, 0) for district in covered)
            if load > cap:
                raise _fault("CAP_EXCEEDED", path, site, cap, load)
        bound = case.opened + (stated + cap - 1) // cap
        if bound < self._value:
            self.too_weak.append(_fault("BOUND_TOO_WEAK", path, bound, self._value))

    def _unreachable(self, step: Step, case: Case, path: tuple[str, ...]) -> None:
        district = self._left(step.get("district"), case, path)
        for site, covered in case.free.items():
            if district in covered:
                raise _fault("REACHABLE", path, site, district)

    def _split(self, step: Step, case: Case, path: tuple[str, ...]) -> None:
        site = name_of(step.get("site"))
        if site is None:
            raise _malformed(path, "site")
        if site not in self._sites:
            raise _unknown(Words("site", "sitio"), site, path)
        if site not in case.free:
            raise _fault("NOT_FREE", path, site)
        free = {other: covered for other, covered in case.free.items() if other != site}
        self.step(step.get("open"), Case(case.opened + 1, free, case.left - set(self._sites[site])), (*path, "open"))
        self.step(step.get("closed"), Case(case.opened, free, case.left), (*path, "closed"))

    def _left(self, name: object, case: Case, path: tuple[str, ...]) -> str:
        district = name_of(name)
        if district is None:
            raise _malformed(path, "district")
        if district not in self._districts:
            raise _unknown(Words("district", "distrito"), district, path)
        if district not in case.left:
            raise _fault("NOT_LEFT", path, district)
        return district


def _fault(code: str, path: tuple[str, ...], *facts: str | int) -> ProofError:
    text = Words(*(template.format(*(clip(str(fact), 40) for fact in facts)) for template in _FAULTS[code]))
    return ProofError(code, text, path=".".join(path), names=[fact for fact in facts if isinstance(fact, str)])


def _malformed(path: tuple[str, ...], field: str) -> ProofError:
    text = Words(f"“{field}” is missing or ill formed", f"el dato «{_SPANISH_FIELDS[field]}» falta o está mal formado")
    return ProofError("MALFORMED", text, path=".".join(path))


def _unknown(kind: Words, name: str, path: tuple[str, ...]) -> ProofError:
    text = Words(f"there is no {kind.en} “{clip(name, 40)}”", f"no existe el {kind.es} «{clip(name, 40)}»")
    return ProofError("UNKNOWN_NAME", text, path=".".join(path))
