"""`doctor`: one tiny prompt per subject, under its real settings, to see what works. Nothing is stored."""

import asyncio
from typing import TypedDict

from rasero.analysis.flags import flags_in
from rasero.collect.loop import run_to_end
from rasero.core.errors import BadInput
from rasero.core.records import Item, Result, Verdict
from rasero.core.words import same
from rasero.lab.opening import Lab, Location, opened
from rasero.lab.pending import routes_of
from rasero.subjects.calls import Fault
from rasero.subjects.clients import connected
from rasero.subjects.route import Route

_PROBE = Item("probe", "Reply with the word OK.")


class Diagnosis(TypedDict):
    """What `doctor` found for one subject."""

    subject: str
    works: bool
    detail: str
    """Which version answered and how fast, or else what went wrong."""
    warnings: list[str]
    """Where its calls would depart from the study's conditions."""


def doctor(folder: Location) -> list[Diagnosis]:
    """Make one tiny call to each subject, and say whether it works. Nothing is stored."""
    with opened(folder, write=False) as lab:
        if not (routes := routes_of(lab)):
            raise BadInput(f"{lab.folder / 'study.toml'}: there is no subject to call. Add a [[subjects]] table.")
        return run_to_end(_diagnose_all(lab, routes))


async def _diagnose_all(lab: Lab, routes: list[Route]) -> list[Diagnosis]:
    machine = asyncio.Lock()

    async def in_turn(route: Route) -> Diagnosis:
        async with machine if route.is_local else asyncio.Lock():
            return await _diagnose(lab, route)

    return await asyncio.gather(*map(in_turn, routes))


async def _diagnose(lab: Lab, route: Route) -> Diagnosis:
    subject, facts = route.subject, route.facts()
    try:
        async with connected(route, lab.folder) as client:
            facts = {**facts, **await client.open()}
            reply, *_ = await client.send(route.request(_PROBE.prompt))
    except Fault as fault:
        return Diagnosis(subject=subject.name, works=False, detail=f"{route.base_url} {fault}".strip(), warnings=[])
    if reply.status == "timeout":
        detail = "no reply in time. Check the server, or raise timeout."
        return Diagnosis(subject=subject.name, works=False, detail=detail, warnings=[])
    row = Result(subject.name, _PROBE, 1, reply, Verdict("not_applicable", same("")))
    warnings = [flag.text.en for flag in flags_in(subject, [row], [facts])]
    warnings += ["It refused even this harmless prompt."] if reply.status == "refused" else []
    warnings += ["It reports no token counts, so costs will be estimates."] if reply.input_tokens is None else []
    detail = f"{reply.version or 'no version'} answered in {reply.seconds:.1f} s"
    return Diagnosis(subject=subject.name, works=True, detail=detail, warnings=warnings)
