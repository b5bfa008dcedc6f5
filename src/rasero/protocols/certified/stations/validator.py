"""Whether a solution is a cover of the size that it claims."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rasero.core.errors import clip
from rasero.core.words import Voice, Words
from rasero.protocols.certified.answers import name_of
from rasero.protocols.certified.stations.problem import Problem


def violations(problem: Problem, value: int, solution: Any) -> Iterator[Words]:
    """Says each way in which the solution is not `value` distinct sites that cover every district."""
    if not isinstance(solution, list) or any(name_of(name) is None for name in solution):
        yield Words("the solution is not a list of sites", "la solución no es una lista de sitios")
        return
    times = Counter(str(name_of(name)) for name in solution)
    if unknown := [site for site in times if site not in problem.sites]:
        yield _naming(Words("unknown sites", "sitios desconocidos"), unknown)
    if repeated := [site for site in times if times[site] > 1]:
        yield _naming(Words("repeated sites", "sitios repetidos"), repeated)
    if len(times) != value:
        yield Words(
            f"the value is {value}, but the number of distinct sites is {len(times)}",
            f"el valor es {value}, pero el número de sitios distintos es {len(times)}",
        )
    if missed := uncovered(problem, set(times)):
        yield _naming(Words("uncovered districts", "distritos sin cubrir"), missed)


def uncovered(problem: Problem, opened: set[str]) -> list[str]:
    covered = {district for site in opened for district in problem.sites.get(site, ())}
    return [district for district in problem.districts if district not in covered]


def _naming(fault: Words, names: list[str]) -> Words:
    short = [clip(name, 30) for name in names]
    return Words(f"{fault.en}: {Voice('en').listing(short)}", f"{fault.es}: {Voice('es').listing(short)}")
