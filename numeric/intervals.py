"""Expressions in mpmath intervals. Each precision has a private context; global precision is never set."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from typing import Any

import sympy
from mpmath import libmp
from mpmath.ctx_iv import MPIntervalContext
from sympy import Expr, S

from featproof.symbolic.counts import branch_sum, xlogx

Interval = Any
Values = Mapping[Expr, int | Fraction]


class _Unbounded(Exception):
    """A divisor or a logarithm's argument is not clear of zero, or a value is astronomically large."""


@cache
def context(bits: int) -> Any:
    private = MPIntervalContext()
    private.prec = bits
    return private


def enclose(expr: Expr, bits: int, values: Values | None = None, branches: Sequence[Values] = ()) -> Interval:
    """An interval that holds the value, or None if there is no finite one at this precision.

    `branches` gives the symbols' values in each term of a `branch_sum`.
    """
    try:
        return _Walk(context(bits), values or {}, branches).of(expr)
    except _Unbounded:
        return None


def ends(interval: Interval) -> tuple[Fraction, Fraction]:
    low, high = (Fraction(*map(int, libmp.to_rational(end))) for end in interval._mpi_)
    return low, high


def float_ends(interval: Interval) -> tuple[float, float]:
    """Floats on either side of an interval."""
    low, high = (libmp.to_float(end) for end in interval._mpi_)
    return min(low, 1e308) - abs(min(low, 1e308)) * 1e-15 - 1e-300, (
        max(high, -1e308) + abs(max(high, -1e308)) * 1e-15 + 1e-300
    )


def sign_of(interval: Interval) -> int | None:
    """The sign that the whole interval has, if it has one."""
    if interval is None:
        return None
    low, high = map(libmp.mpf_sign, interval._mpi_)
    return int(low) if low == high else None


def decimal(interval: Interval, digits: int) -> str | None:
    """The value to so many significant digits, if both ends agree on them."""
    low, high = (libmp.to_str(end, digits, min_fixed=-5) for end in interval._mpi_)
    return str(low) if low == high else None


class _Walk:
    def __init__(self, iv: Any, values: Values, branches: Sequence[Values]) -> None:
        self.iv, self.values, self.branches = iv, values, branches
        self.known: dict[Expr, Interval] = {}

    def of(self, expr: Expr) -> Interval:
        if expr not in self.known:
            self.known[expr] = self._compute(expr)
        return self.known[expr]

    def _compute(self, expr: Expr) -> Interval:
        iv = self.iv
        if expr.is_Symbol or expr.is_Rational:
            # Integers become intervals before they are divided.
            number = self.values.get(expr, expr)
            whole = iv.mpf(int(number.numerator))
            return whole if number.denominator == 1 else whole / int(number.denominator)
        if isinstance(expr, branch_sum):
            walks = (_Walk(iv, {**self.values, **branch}, ()) for branch in self.branches)
            return sum(walk.of(expr.args[0]) for walk in walks)
        if expr is S.Exp1:
            return self._exp(iv.mpf(1))
        if expr.is_Pow and expr.exp.is_Rational:
            return self._power(self.of(expr.base), int(expr.exp.p), int(expr.exp.q))
        parts = [self.of(part) for part in expr.args]
        match expr:
            case sympy.Add():
                return sum(parts[1:], parts[0])
            case sympy.Mul():
                return reduce(lambda x, y: x * y, parts)
            case sympy.Pow():
                return self._exp(parts[1] * self._log(parts[0]))
            case sympy.log():
                return self._log(parts[0])
            case xlogx():
                return parts[0] if sign_of(parts[0]) == 0 else parts[0] * self._log(parts[0])
            case sympy.exp():
                return self._exp(parts[0])
            case sympy.Abs():
                return abs(parts[0])
            case sympy.Max() | sympy.Min():
                pick = max if isinstance(expr, sympy.Max) else min
                return iv.mpf([pick(part.a for part in parts), pick(part.b for part in parts)])
        raise _Unbounded

    def _power(self, base: Interval, numerator: int, denominator: int) -> Interval:
        if denominator > 1:
            if sign_of(base) == -1:
                raise _Unbounded
            # A radicand that reaches below zero is taken to be a true zero or just above.
            low, high = max(base.a, self.iv.mpf(0)), base.b
            base = self.iv.mpf([self._root(low, denominator).a, self._root(high, denominator).b])
        if numerator < 0 and not sign_of(base):
            raise _Unbounded
        return base**numerator

    def _root(self, point: Interval, order: int) -> Interval:
        if order == 2 or sign_of(point) == 0:
            return self.iv.sqrt(point)
        return self._exp(self._log(point) / order)

    def _log(self, x: Interval) -> Interval:
        if sign_of(x) != 1:
            raise _Unbounded
        return self._widened(self.iv.ln(x))

    def _exp(self, x: Interval) -> Interval:
        if abs(x).b > 10**18:
            raise _Unbounded
        return self._widened(self.iv.exp(x))

    def _widened(self, x: Interval) -> Interval:
        """mpmath rounds log and exp outward from a value with guard digits; allow it 16 units more."""
        return x * _slack(self.iv.prec)


@cache
def _slack(bits: int) -> Interval:
    iv = context(bits)
    return 1 + iv.mpf([-1, 1]) * iv.mpf(2) ** (5 - bits)
