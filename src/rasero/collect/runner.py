"""Collect the pending calls of every subject."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from rasero.collect.budget import Budget
from rasero.collect.loop import run_to_end
from rasero.collect.progress import progress_of
from rasero.collect.sitting import Call, Sitter
from rasero.study.store import Store
from rasero.subjects.route import Route


def collect(
    work: Sequence[tuple[Route, Sequence[Call]]], folder: Path, store: Store, budget: Budget | None, progress: bool
) -> dict[str, str]:
    """Make every subject's calls. Returns why each subject that stopped early did so."""
    stops: dict[str, str] = {}

    async def sit(route: Route, calls: Sequence[Call], machine: asyncio.Lock) -> None:
        # Models that share this machine would slow each other, and muddle time and energy.
        async with machine if route.is_local else nullcontext():
            if why := await Sitter(route, folder, store, advance, budget).sit(calls):
                stops[route.subject.name] = f"Stopped{route.base_url and f' at {route.base_url}'}: {why}"

    async def sit_all() -> None:
        machine = asyncio.Lock()
        async with asyncio.TaskGroup() as sittings:
            for route, calls in work:
                sittings.create_task(sit(route, calls, machine))

    with progress_of({route.subject.name: len(calls) for route, calls in work}, progress) as advance:
        try:
            run_to_end(sit_all())
        except ExceptionGroup as group:
            raise _first(group) from None
    return stops


def _first(error: Exception) -> Exception:
    """A full disk fails every worker at once, and once is enough to say it."""
    return _first(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error
