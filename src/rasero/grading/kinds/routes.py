"""Judge a route against its graph, so that any shortest route passes."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from rasero.core.errors import clip
from rasero.core.records import Verdict
from rasero.core.words import Language, Words, folded
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey, Street, is_route, truth_text
from rasero.grading.kinds.base import KeyKind
from rasero.grading.kinds.spelling import without_struck_out
from rasero.grading.kinds.texts import within_reach
from rasero.grading.markup import plain
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered

_BETWEEN_ROUTES = lazy(r"\. |[:=]|\((?=[^()]*,|[^()]*→)|\b(?:or|o|u|is|es|vs)\b", re.IGNORECASE)
_NAME = lazy(r"(?<![\w\\])[^\W\d_]++")
_ENDS_ONLY = lazy(r"\b(?:from|de|desde|entre|between) \w++ (?:to|a|hasta|y|and) \w++", re.IGNORECASE)


class Route(KeyKind):
    name = "route"

    def fits(self, key: GradedKey, language: Language) -> bool:
        return is_route(key)

    def judge(self, found: Found, key: GradedKey, language: Language) -> Verdict:
        return judge_route(found, truth_text(key).split(", "), key["streets"])


def judge_route(found: Found, best: Sequence[str], streets: Sequence[Street]) -> Verdict:
    weights = {frozenset((a, b)): weight for a, b, weight in streets}
    route = _route_in(found, {folded(place): place for street in weights for place in street})
    extracted = clip(", ".join(route), 2000)
    for a, b in pairwise(route):
        if frozenset((a, b)) not in weights:
            return Verdict("incorrect", Words(f"no street from {a} to {b}", f"no hay calle de {a} a {b}"), extracted)
    if (route[0], route[-1]) != (best[0], best[-1]):
        note = Words(
            f"goes from {route[0]} to {route[-1]}, not from {best[0]} to {best[-1]}",
            f"va de {route[0]} a {route[-1]}, no de {best[0]} a {best[-1]}",
        )
        return Verdict("incorrect", note, extracted)
    length, optimum = (sum(weights[frozenset(pair)] for pair in pairwise(way)) for way in (route, best))
    note = Words(f"{length}, optimum {optimum}", f"{length}, óptimo {optimum}")
    return Verdict("correct" if length == optimum else "incorrect", note, extracted)


def _route_in(found: Found, places: Mapping[str, str]) -> tuple[str, ...]:
    """The words around a route are a remark, unless they hold another route."""
    text = plain(without_struck_out(within_reach(found.text, " ".join(places))))
    clauses = _BETWEEN_ROUTES.split(_ENDS_ONLY.sub(" ", text))
    routes = list(dict.fromkeys(route for clause in clauses if len(route := _places_in(clause, places)) > 1))
    if not routes or (found.bare and folded(_NAME.findall(text)[0]) not in places):
        raise Unanswered("not_a_value")
    if len(routes) > 1:
        raise Unanswered("hedged")
    return routes[0]


def _places_in(clause: str, places: Mapping[str, str]) -> tuple[str, ...]:
    """Between known places, or beside an arrow, a capitalised word is a place that the model made up."""
    words = list(_NAME.finditer(clause))
    known = [word.start() for word in words if folded(word[0]) in places]

    def is_stop(word: re.Match[str]) -> bool:
        pointed = clause[: word.start()].rstrip().endswith("→") or clause[word.end() :].lstrip().startswith("→")
        return folded(word[0]) in places or (word[0][0].isupper() and (pointed or known[0] < word.start() < known[-1]))

    return tuple(places.get(folded(word[0]), clip(word[0], 40)) for word in words if known and is_stop(word))
