"""`doctor`: one tiny call per subject, to see what works. Nothing is stored."""

import asyncio
from dataclasses import replace

from rasero.analysis.flags import flags_in
from rasero.collect.loop import run_to_end
from rasero.core.errors import BadInput
from rasero.core.records import Item, Json, Result, Verdict
from rasero.core.words import same
from rasero.lab.opening import Lab, Location, opened
from rasero.lab.pending import routes_of
from rasero.subjects.calls import Fault
from rasero.subjects.clients import connected
from rasero.subjects.route import Route

_PROBE = Item("probe", "Reply with the word OK.")
_TOKENS, _SECONDS = 32, 120.0


def doctor(folder: Location) -> list[Json]:
    """For each subject: `subject`, `works`, `detail` and `warnings`."""
    with opened(folder) as lab:
        if not (routes := routes_of(lab)):
            raise BadInput(f"{lab.folder / 'study.toml'}: there is no subject to call. Add a [[subjects]] table.")
        return run_to_end(_examine_all(lab, routes))


async def _examine_all(lab: Lab, routes: list[Route]) -> list[Json]:
    machine = asyncio.Lock()

    async def in_turn(route: Route) -> Json:
        async with machine if route.is_local else asyncio.Lock():
            return {"subject": route.subject.name} | await _examine(lab, route)

    return await asyncio.gather(*map(in_turn, routes))


async def _examine(lab: Lab, route: Route) -> Json:
    subject, facts = route.subject, route.facts()
    tiny = replace(
        route, subject=subject.model_copy(update={"max_tokens": _TOKENS, "timeout": min(subject.timeout, _SECONDS)})
    )
    try:
        async with connected(tiny, lab.folder) as client:
            facts |= await client.open()
            reply, _ = await client.send(tiny.request(_PROBE.prompt))
    except Fault as fault:
        return {"works": False, "detail": f"{route.base_url} {fault}".strip(), "warnings": []}
    if reply.status == "timeout":
        return {"works": False, "detail": "no reply in time. Check the server, or raise timeout.", "warnings": []}
    row = Result(subject.name, _PROBE, 1, reply, Verdict("not_applicable", same("")))
    warnings = [flag.text.en for flag in flags_in(subject, [row], [facts]) if flag.code != "truncated"]
    warnings += ["It reports no token counts, so costs will be estimates."] if reply.input_tokens is None else []
    return {
        "works": True,
        "detail": f"{reply.version or 'no version'} answered in {reply.seconds:.1f} s",
        "warnings": warnings,
    }
