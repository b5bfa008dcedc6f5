"""The makespan that a reply in prose claims, among the other times that a proof mentions."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rasero.core.words import folded
from rasero.protocols.scheduling.pasted import TIME, plain_lines, time_in
from rasero.protocols.scheduling.problem import Schedule

_CLAIM = re.compile(
    r"\b(?:(?P<loose>(?:tiempo|duracion) total|(?:total|completion|finish) time)|makespan|c_?\{?max|resultado|result"
    r"|(?:tiempo|duracion) (?:minim[oa]|optim[oa])|(?:minimum|optimal) time|optimo|optimum"
    r"|respuesta final|final answer)"
    r"(?:[^:=\n]{0,30}?(?P<sign>[:=|]|\b(?:es|is)\b)(?:[\d +×/()-]{1,60}=)?\s{0,3}(?:de |\\boxed\{)?"
    rf"|(?<=optimal makespan) of |(?<=optimo) de |\s(?={TIME}\.?$))(?P<time>{TIME})",
    re.MULTILINE,
)
_SUPPOSED = re.compile(r"imposible|impossible|inviable|infeasible|\b(?:suppos|supon|assum|asum|if\b|si\b)|[<>≤≥]")
_SOMETHING_ELSE = re.compile(
    r"bound|cota|\bwork\b|trabajo\b|critic|chain|cadena|teoric|theoretical|(?:worker|trabajador) \d"
    r"|(?:de las|of(?: all| the)*) (?:tareas|tasks)"
)


class Claim(NamedTuple):
    time: int | Fraction
    labelled: bool
    loose: bool
    """A "total time" may as well be the sum of the durations."""


def pasted_claim(text: str, schedule: Schedule, work: int) -> int | Fraction:
    """The last labelled makespan. Failing that, the schedule's own end, unless the prose gives only other times."""
    end, claims = max(run.end for lane in schedule for run in lane), list(_claims(text))
    if labelled := [claim.time for claim in claims if claim.labelled and not claim.loose]:
        return labelled[-1]
    times = [claim.time for claim in claims if not (claim.loose and claim.time == work)]
    return times[-1] if times and end not in times else end


def _claims(text: str) -> Iterator[Claim]:
    sentences = (sentence for line in plain_lines(text) for sentence in folded(line).split(". "))
    stated = "\n".join(sentence for sentence in sentences if not _SUPPOSED.search(sentence))
    for claim in _CLAIM.finditer(stated):
        lead = stated[max(0, claim.start() - 200) : claim.start()].rpartition("\n")[2]
        if not _SOMETHING_ELSE.search(lead + claim[0]):
            yield Claim(time_in(claim["time"]), claim["sign"] in (":", "=", "|"), bool(claim["loose"]))
