"""Stop before the budget is passed: a call starts only if its worst cost still fits."""

import asyncio
from collections.abc import Callable

from rasero.core.records import Reply
from rasero.costs.tokens import most_input_tokens, priced, reports_usage, was_cut_off, worst_cost
from rasero.study.config import Price, Subject

PriceOf = Callable[[Subject, str | None], Price | None]
"""Gives the price of a subject, or of the version that answered for it."""


class Budget:
    def __init__(self, limit: float, price_of: PriceOf) -> None:
        self.limit = limit
        self.spent = 0.0
        self.assumed = 0.0
        """The part of `spent` that no provider reported: calls that were cut off, taken at their worst."""
        self._price_of = price_of
        self._held: list[float] = []
        self._versions: dict[str, str] = {}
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
        """Count a try, failed or not, at the higher of its reported cost and its tokens' price."""
        if reply.status == "error" and not (reports_usage(reply) or was_cut_off(reply)):
            return  # turned away before the model began
        if reply.version:
            self._versions[subject.name] = reply.version
        price, asked, given = self._price_of(subject, reply.version), reply.input_tokens, reply.output_tokens
        known = max(reply.cost or 0, priced(reply, asked or 0, given or 0, price) if price else 0)
        is_counted = None not in (asked, given) or (reply.cost and not subject.price)
        if is_counted and not was_cut_off(reply):
            amount = known
        elif price and reports_usage(reply):
            asked = most_input_tokens(subject, prompt) if asked is None else asked
            amount = max(known, priced(reply, asked, max(given or 0, subject.max_tokens or 0), price))
        else:
            amount = max(known, self._worst(subject, prompt))
        self.spent += amount
        self.assumed += amount - known
        self._dearest[subject.name] = max(amount, self._dearest.get(subject.name, 0))

    def spend_unseen(self, subject: Subject, prompt: str, calls: int) -> None:
        """Count calls that were in flight when a run was killed or interrupted, at their worst."""
        amount = calls * self._worst(subject, prompt)
        self.spent += amount
        self.assumed += amount

    def why_exhausted(self) -> str:
        assumed = f", {self.assumed:.3g} of it assumed for calls whose cost was never reported" if self.assumed else ""
        return (
            f"another call could pass the budget of {self.limit:g} USD ({self.spent:.3g} spent{assumed}). "
            "Raise it to go on."
        )

    def _worst(self, subject: Subject, prompt: str) -> float:
        """Return the most that a call may cost.

        Where reasoning has no cap, an earlier reply may have cost more, and then that is the figure.
        """
        price = self._price_of(subject, self._versions.get(subject.name))
        return max(worst_cost(subject, prompt, price) if price else 0, self._dearest.get(subject.name, 0))
