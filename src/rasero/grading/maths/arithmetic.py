"""Work out a tree's value: exactly where it is rational, and otherwise to over 150 digits."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, reduce
from typing import Any, TypeAlias, TypeVar

from rasero.grading.maths.tree import CannotTell, Node

Value: TypeAlias = Any
"""A Fraction, or a real or complex number of mpmath, which has no types."""
Point = Mapping[str, Fraction]
T = TypeVar("T")

MAX_WORK = 25_000
"""In additions of small numbers."""
MAX_EXACT_BITS = 40_000
MAX_FACTORIAL = 3_000
FIRST_PRECISION = 768
MAX_PRECISION = 8_000
_ELEMENTARY = "sin cos tan cot sec csc sinh cosh tanh coth asin acos atan acot asec acsc asinh acosh atanh ln exp"
_POLES = {"tan": "cos", "sec": "cos", "cot": "sin", "csc": "sin"}


class NoValue(CannotTell):
    """At this point the value does not exist, or is too large or too small to work with."""


class _NeedsPrecision(Exception):
    pass


@cache
def _context() -> Any:
    """Gives a context of our own, so that a user's mpmath keeps its precision. Loaded only when needed."""
    import mpmath

    return mpmath.MPContext()


class Calculator:
    """The arithmetic of one comparison, with a count of its work.

    The precision grows with the largest and smallest sizes met, so that a tiny term is never lost beside a large
    one. A sum that cancels to below two thirds of the precision is rounding error, and is made exactly zero.
    """

    def __init__(self) -> None:
        self._work = 0.0
        self._precision = FIRST_PRECISION
        self.left_the_reals = False
        """Set when a root, a logarithm or the like of a real number is not real."""

    def spend(self, work: float = 1) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise CannotTell

    def precisely(self, compute: Callable[[], T]) -> T:
        """Runs a computation, again if it turns out to need more precision."""
        self._precision = FIRST_PRECISION
        while True:
            try:
                return compute()
            except _NeedsPrecision:
                continue
            except (ZeroDivisionError, OverflowError) as error:
                raise NoValue from error

    def value(self, node: Node, point: Point) -> Value:
        self.spend()
        parts = [self.value(part, point) for part in node.parts]
        match node.op:
            case "number":
                return Fraction(node.text)
            case "symbol":
                return point[node.text]
            case "constant" if node.text != "∞":
                return +getattr(self._mp, {"π": "pi", "e": "e", "i": "j"}[node.text])
            case "add":
                return reduce(self.add, parts)
            case "multiply":
                return reduce(self.multiply, parts)
            case "negate":
                return -parts[0]
            case "invert":
                return 1 / parts[0]
            case "power":
                return self._power(*parts)
            case "mark":
                return self.multiply(parts[0], self._mp.pi / 180 if node.text == "°" else Fraction(1, 100))
            case "call":
                return self._call(node.text, parts)
        raise CannotTell

    def add(self, a: Value, b: Value) -> Value:
        if isinstance(a, Fraction) and isinstance(b, Fraction):
            return self._exact(a + b)
        a, b = self._inexact(a), self._inexact(b)
        return self._cleaned(a + b, max(self._mp.mag(a), self._mp.mag(b)))

    def multiply(self, a: Value, b: Value) -> Value:
        if isinstance(a, Fraction) and isinstance(b, Fraction):
            return self._exact(a * b)
        return self._cleaned(self._inexact(a) * self._inexact(b))

    def order(self, a: Value, b: Value) -> int:
        """Gives -1, 0 or 1 as a is below, at or above b."""
        gap = self.add(a, -b)
        if gap.imag:
            raise NoValue
        return int(gap > 0) - int(gap < 0)

    @property
    def _mp(self) -> Any:
        context = _context()
        if context.prec != self._precision:
            context.prec = self._precision
        return context

    def _exact(self, value: Fraction) -> Fraction:
        bits = _bits(value)
        self.spend((bits / 3000) ** 2)
        if bits > MAX_EXACT_BITS:
            raise NoValue
        return value

    def _inexact(self, value: Value) -> Value:
        if not isinstance(value, Fraction):
            return value
        self._reach(_bits(value))
        return self._mp.mpf(value.numerator) / value.denominator

    def _reach(self, bits: int) -> None:
        needed = 512 + 4 * bits
        if needed > MAX_PRECISION:
            raise NoValue
        if needed > self._precision:
            self._precision = min(MAX_PRECISION, needed * 3 // 2)
            raise _NeedsPrecision

    def _cleaned(self, value: Value, scale: Value = None) -> Value:
        """Zeroes the real or imaginary part if it is only rounding error beside numbers of 2**scale."""
        mp = self._mp
        self.spend(1 + self._precision / FIRST_PRECISION)
        if not mp.isfinite(value):
            raise NoValue
        noise = (mp.mag(value) if scale is None else scale) - self._precision * 2 // 3
        real, imaginary = (part if part and mp.mag(part) > noise else 0 for part in (value.real, value.imag))
        for part in (real, imaginary):
            if part:
                self._reach(abs(mp.mag(part)))
        return mp.mpc(real, imaginary) if imaginary else real or Fraction(0)

    def _power(self, base: Value, exponent: Value) -> Value:
        if not base:
            if exponent.imag or exponent <= 0:
                raise NoValue
            return Fraction(0)
        if isinstance(exponent, Fraction):
            if isinstance(base, Fraction) and exponent.denominator == 1:
                if (_bits(base) - 1) * abs(exponent) > MAX_EXACT_BITS:
                    raise NoValue
                return self._exact(base**exponent.numerator)
            if not base.imag and base < 0 and exponent.denominator % 2:  # the cube root of -8 is -2
                size = self._power(-base, exponent)
                return -size if exponent.numerator % 2 else size
        if exponent == Fraction(1, 2):
            return self._elementary("sqrt", base)
        logarithm = self._elementary("ln", base)
        return self._elementary("exp", self.multiply(logarithm, exponent))

    def _elementary(self, name: str, argument: Value) -> Value:
        argument = self._inexact(argument)
        if name not in ("sqrt", "ln") and not name.startswith("a") and abs(argument) > 10**6:
            raise NoValue
        if name in _POLES and not self._elementary(_POLES[name], argument):
            raise NoValue
        self.spend((3 if name == "sqrt" else 15) * (self._precision / FIRST_PRECISION) ** 2)
        value = getattr(self._mp, name)(argument)
        self.left_the_reals |= bool(value.imag and not argument.imag)
        return self._cleaned(value, None if name in ("sqrt", "exp") else max(0, self._mp.mag(value)))

    def _call(self, name: str, arguments: list[Value]) -> Value:
        match name, arguments:
            case (("max" | "min"), [_, _, *_]):
                wanted = 1 if name == "max" else -1
                return reduce(lambda best, other: other if self.order(other, best) == wanted else best, arguments)
            case "abs", [value]:
                return abs(value)
            case "floor", [value]:
                return self._floor(value)
            case "ceil", [value]:
                return -self._floor(-value)
            case "factorial", [value]:
                return self._exact(Fraction(math.factorial(self._count(value))))
            case "double factorial", [value]:
                return self._exact(Fraction(math.prod(range(self._count(value), 0, -2))))
            case "binomial", [above, below]:
                chosen = self._count(below)
                falling = reduce(self.multiply, (self.add(above, Fraction(-k)) for k in range(chosen)), Fraction(1))
                return self.multiply(falling, Fraction(1, math.factorial(chosen)))
            case _, [value] if name in _ELEMENTARY.split():
                return self._elementary(name, value)
        raise CannotTell

    def _floor(self, value: Value) -> Fraction:
        if value.imag:
            raise NoValue
        if isinstance(value, Fraction):
            return Fraction(math.floor(value))
        nearest = Fraction(int(self._mp.nint(value)))
        return nearest - 1 if self.order(value, nearest) < 0 else nearest

    def _count(self, value: Value) -> int:
        whole = self._floor(value)
        if self.order(value, whole) or not 0 <= whole <= MAX_FACTORIAL:
            raise NoValue
        return int(whole)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
