"""The joules behind each reply."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from rasero.core.facts import Energy
from rasero.core.records import Reply, Sitting
from rasero.costs.amounts import Band, point


def own_seconds(replies: Sequence[Reply]) -> list[float | None]:
    """Replies that overlap in time share it equally, so a window is counted once."""
    shares = [reply.seconds for reply in replies]
    events = []
    for number, reply in enumerate(replies):
        if reply.date and reply.seconds is not None:
            start = datetime.fromisoformat(reply.date).timestamp()
            events += [(start, -1, number), (start + reply.seconds, 1, number)]
    # `each` is what one reply would have been given, had it been running from the beginning.
    each, running, previous, began = 0.0, 0, 0.0, {}
    for moment, ends, number in sorted(events):
        each += (moment - previous) / running if running else 0
        running, previous = running - ends, moment
        if ends < 0:
            began[number] = each
        else:
            shares[number] = each - began[number]
    return shares


def usable_reading(sitting: Sitting, watts: float | None) -> Energy | None:
    """Give what the meters read in a sitting, unless they missed a GPU and there are declared watts to use."""
    energy = sitting.facts.get("energy")
    return None if energy and energy.get("partial") and watts else energy


def joules_of(replies: Sequence[Reply], sittings: Sequence[Sitting], watts: float | None) -> list[Band | None]:
    """A metered sitting's joules are shared among its replies by time. Otherwise, declared watts × seconds."""
    if not (watts or any(sitting.facts.get("energy") for sitting in sittings)):
        return [None] * len(replies)
    seconds, starts = own_seconds(replies), [sitting.started for sitting in sittings]
    homes = [bisect_right(starts, reply.date) - 1 if reply.date else -1 for reply in replies]
    busy: dict[int, float] = defaultdict(float)
    for home, share in zip(homes, seconds, strict=True):
        busy[home] += share or 0

    def joules(home: int, share: float | None) -> Band | None:
        if share is None:
            return None
        if home >= 0 and busy[home] and (energy := usable_reading(sittings[home], watts)):
            return point(energy["joules"] * share / busy[home], measured=not energy.get("partial"))
        return point(watts * share, measured=False) if watts else None

    return [joules(home, share) for home, share in zip(homes, seconds, strict=True)]
