"""Logarithms, powers and fits in decimal arithmetic, which gives the same digits on every machine."""

from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rasero.protocols.urban.question import Number, shown

_GUARD_DIGITS = 16
"""Beyond the places asked for: room for ten whole digits and six spare decimals."""


def _decimal(value: Number, context: Context) -> Decimal:
    return context.divide(Decimal(value.numerator), Decimal(value.denominator))


@lru_cache(maxsize=512)
def log10(value: Number, places: int) -> Fraction:
    context = Context(prec=places + _GUARD_DIGITS)
    return Fraction(context.log10(_decimal(value, context)))


def power(base: Number, exponent: Number, places: int) -> Fraction:
    if exponent.denominator == 1:
        return Fraction(base) ** exponent.numerator
    context = Context(prec=places + _GUARD_DIGITS + 10)
    logarithm = context.ln(_decimal(base, context))
    return Fraction(context.exp(context.multiply(logarithm, _decimal(exponent, context))))


def sqrt(value: Number, places: int) -> Fraction:
    context = Context(prec=places + _GUARD_DIGITS + 10)
    return Fraction(context.sqrt(_decimal(value, context)))


class Fit(NamedTuple):
    slope: Fraction
    working: str


def log_log_fit(xs: Sequence[Number], ys: Sequence[Number], places: int) -> Fit:
    """Least squares of log10 y on log10 x."""
    scale, n = 10 ** (places + _GUARD_DIGITS), len(xs)
    # Whole numbers, since sums of fractions are slow.
    us, vs = ([(log := log10(v, places)).numerator * scale // log.denominator for v in values] for values in (xs, ys))
    joint = Fraction(n * sum(u * v for u, v in zip(us, vs, strict=True)) - sum(us) * sum(vs), n * scale**2)
    spread = Fraction(n * sum(u * u for u in us) - sum(us) ** 2, n * scale**2)
    working = f"Σ(u − ū)(v − v̄) / Σ(u − ū)² = {shown(joint, places)} / {shown(spread, places)}"
    return Fit(joint / spread, f"{working} = {shown(joint / spread, places)}")
