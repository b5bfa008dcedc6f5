"""Random draws that are the same on every machine and in every version of Python."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Draws:
    """A stream named by its labels, such as (family, seed, level, index). Streams never overlap."""

    def __init__(self, *labels: object) -> None:
        self._name = "\0".join(map(str, labels))
        self._blocks = 0
        self._pool, self._size = 0, 1

    def integer(self, low: int, high: int) -> int:
        """Both ends included."""
        span = high - low + 1
        # 64 spare bits make the bias of the remainder far too small to matter.
        while self._size < span << 64:
            block = hashlib.sha512(f"{self._name}\0{self._blocks}".encode()).digest()
            self._blocks += 1
            self._pool, self._size = self._pool << 512 | int.from_bytes(block), self._size << 512
        self._pool, drawn = divmod(self._pool, span)
        self._size //= span
        return low + drawn

    def integers(self, low: int, high: int, count: int) -> list[int]:
        return [self.integer(low, high) for _ in range(count)]

    def digits(self, count: int) -> int:
        """Draws a whole number that has this many digits."""
        return self.integer(10 ** (count - 1), 10**count - 1)

    def chance(self, percent: int) -> bool:
        """Is true this many times in a hundred."""
        return self.integer(1, 100) <= percent

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        """Draws without replacement."""
        pool = list(options)
        for i in range(count):
            j = self.integer(i, len(pool) - 1)
            pool[i], pool[j] = pool[j], pool[i]
        return pool[:count]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return self.sample(options, len(options))
