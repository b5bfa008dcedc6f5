"""Stop before the budget is passed: a call starts only if its worst cost still fits."""

import asyncio
from collections.abc import Mapping

from rasero.core.records import Reply
from rasero.costs.amounts import point
from rasero.costs.tokens import charge
from rasero.study.config import Price, Subject

_TEMPLATE_TOKENS = 20
"""For each message, what a chat template may add."""


class Budget:
    def __init__(self, limit: float, prices: Mapping[str, Price]) -> None:
        """`prices` has the subjects that cost money, by name."""
        self.limit = limit
        self.spent = 0.0
        self._prices = prices
        self._held: list[float] = []
        self._dearest: dict[str, float] = {}
        self._released = asyncio.Event()

    async def reserve(self, subject: Subject, prompt: str) -> float | None:
        """Hold a call's worst cost and return it, or None if it does not fit. Waits while calls in flight free room."""
        while self.spent + sum(self._held) + (worst := self._worst(subject, prompt)) > self.limit and worst:
            if not self._held:
                return None
            self._released.clear()
            await self._released.wait()
        self._held.append(worst)
        return worst

    def release(self, held: float) -> None:
        self._held.remove(held)
        self._released.set()

    def spend(self, subject: Subject, prompt: str, reply: Reply) -> None:
        """Count a reply's cost. One that reports no usage, such as a timeout, is taken to have cost the worst."""
        counts = [
            point(count, measured=True) for count in (reply.input_tokens, reply.output_tokens) if count is not None
        ]
        cost = charge(reply, counts[0], counts[1], self._prices.get(subject.name)) if len(counts) == 2 else None
        amount = cost.high if cost else self._worst(subject, prompt)
        self.spent += amount
        self._dearest[subject.name] = max(amount, self._dearest.get(subject.name, 0))

    def _worst(self, subject: Subject, prompt: str) -> float:
        """Return the most that a call may cost, at a token for each byte.

        Where reasoning has no cap, an earlier reply may have cost more, and then that is the figure.
        """
        dearest = self._dearest.get(subject.name, 0)
        if not (price := self._prices.get(subject.name)):
            return dearest
        tokens = sum(len(text.encode()) + _TEMPLATE_TOKENS for text in (prompt, *subject.preamble))
        capped = (tokens * price.input + (subject.max_tokens or 0) * price.output) / 1e6
        return max(capped, dearest)
