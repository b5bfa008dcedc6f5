"""How long to wait after a fault, and how many calls to keep in flight."""

import asyncio
import random
import time

FIRST_WAIT = 0.25
LONGEST_WAIT = 20.0


def backoff(failures: int) -> float:
    """Return the seconds to wait, doubled at each failure. Jitter spreads the calls that failed together."""
    return min(LONGEST_WAIT, FIRST_WAIT * 2.0 ** min(failures, 30)) * random.uniform(0.5, 1)


class Pace:
    """A rate limit halves the calls in flight and pauses them all; successes win the room back."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._allowed = float(most)
        self._flying = 0
        self._resume_at = 0.0
        self._landed = asyncio.Event()

    async def __aenter__(self) -> None:
        """Wait for a turn to make a call."""
        while (pause := self._resume_at - time.monotonic()) > 0 or self._flying >= int(self._allowed):
            self._landed.clear()
            await (asyncio.sleep(pause) if pause > 0 else self._landed.wait())
        self._flying += 1

    async def __aexit__(self, *raised: object) -> None:
        self._flying -= 1
        self._landed.set()

    def succeeded(self) -> None:
        self._allowed = min(self._most, self._allowed + 1 / self._allowed**0.5)

    def slow_down(self, wait: float) -> None:
        now = time.monotonic()
        if now >= self._resume_at:  # the calls of one burst count as one warning
            self._allowed = max(1.0, self._allowed / 2)
        self._resume_at = max(self._resume_at, now + wait)
