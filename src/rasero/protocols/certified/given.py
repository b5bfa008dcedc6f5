"""Users' own problems: found in a row, and solved."""

import json
from functools import lru_cache

from rasero.core.errors import BadInput
from rasero.core.records import Json
from rasero.files.jsonl import as_stored
from rasero.files.rows import Row
from rasero.protocols.certified.answers import Answer
from rasero.protocols.certified.kinds import family_of, is_certified
from rasero.protocols.certified.problem import CertifiedKey


def problem_in(row: Row) -> Json | None:
    """Gives the problem that a row is, or holds under `problem`. None if it is not a certified one."""
    given = row.cells.get("problem", row.cells)
    return _as_json({name: cell for name, cell in given.items() if name != "id"}) if is_certified(given) else None


def solved(given: Json) -> Answer:
    """Solves a problem, and checks the answer as a reply's is checked."""
    family = family_of(given)
    problem = family.read(given)
    answer = family.solve(problem)
    family.confirm(problem, answer, needs_proof=False)
    return answer


def key_for(given: Json) -> CertifiedKey:
    """Makes the key that `check` needs, which has no reference answer."""
    return CertifiedKey(problem=given, optimum=_optimum(json.dumps(given)))


@lru_cache(maxsize=256)
def _optimum(written: str) -> int:
    given = json.loads(written)
    family = family_of(given)
    return family.optimum(family.read(given))


def _as_json(given: Json) -> Json:
    try:
        stored: Json = as_stored(given)
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"the problem is not plain JSON ({error}). Give texts, whole numbers and lists.") from None
    return stored
