"""Expressions in mpmath intervals. Each precision has a private context; global precision is never set."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cmp_to_key, reduce
from typing import Any

from mpmath import libmp
from mpmath.ctx_iv import MPIntervalContext
from mpmath.libmp import libmpi
from sympy import Expr, S

from featproof.numeric.arithmetic.probit import probit_ends
from featproof.symbolic.algebra.guarded import branch_sum

Interval = Any
Ends = Any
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
        return context(bits).make_mpf(_Walk(bits, values or {}, branches).of(expr))
    except _Unbounded:
        return None


def ends(interval: Interval) -> tuple[Fraction, Fraction]:
    low, high = (Fraction(*map(int, libmp.to_rational(end))) for end in interval._mpi_)
    return low, high


def float_ends(interval: Interval) -> tuple[float, float]:
    """Floats on either side of an interval."""
    low, high = (libmp.to_float(end) for end in interval._mpi_)
    low, high = min(low, 1e308), max(high, -1e308)
    return low - abs(low) * 1e-15 - 1e-300, high + abs(high) * 1e-15 + 1e-300


def sign_of(interval: Interval) -> int | None:
    """The sign that the whole interval has, if it has one."""
    return None if interval is None else _sign(interval._mpi_)


def _sign(pair: Ends) -> int | None:
    low, high = map(libmp.mpf_sign, pair)
    return int(low) if low == high else None


def decimal(interval: Interval, digits: int) -> str | None:
    """The value to so many significant digits, if both ends agree on them."""
    low, high = (libmp.to_str(end, digits, min_fixed=-5) for end in interval._mpi_)
    return str(low) if low == high else None


class _Walk:
    """Works on mpmath's raw pairs of ends, which take their precision with each call."""

    def __init__(self, bits: int, values: Values, branches: Sequence[Values]) -> None:
        self.bits, self.values = bits, values
        self.branches = [_Walk(bits, {**values, **branch}, ()) for branch in branches]
        self.known: dict[Expr, Ends] = {}

    def of(self, expr: Expr) -> Ends:
        if expr not in self.known:
            self.known[expr] = self._compute(expr)
        return self.known[expr]

    def _fold(self, operation: Callable[[Ends, Ends, int], Ends], parts: Iterable[Ends]) -> Ends:
        return reduce(lambda x, y: operation(x, y, self.bits), parts)

    def _number(self, numerator: int, denominator: int = 1) -> Ends:
        """Integers become intervals before they are divided."""
        above, below = ((libmp.from_int(n),) * 2 for n in (numerator, denominator))
        return above if denominator == 1 else libmpi.mpi_div(above, below, self.bits)

    def _compute(self, expr: Expr) -> Ends:
        if expr.is_Symbol or expr.is_Rational:
            number = self.values.get(expr, expr)
            return self._number(int(number.numerator), int(number.denominator))
        if isinstance(expr, branch_sum):
            return self._fold(libmpi.mpi_add, (walk.of(expr.args[0]) for walk in self.branches))
        if expr is S.Exp1:
            return self._exp(self._number(1))
        if expr is S.Pi:
            return libmpi.mpi_pi(self.bits)
        if expr.is_Pow and expr.exp.is_Rational:
            return self._power(self.of(expr.base), int(expr.exp.p), int(expr.exp.q))
        parts = [self.of(part) for part in expr.args]
        match type(expr).__name__:
            case "held":
                return parts[0]
            case "Add":
                return self._fold(libmpi.mpi_add, parts)
            case "Mul":
                return self._fold(libmpi.mpi_mul, parts)
            case "Pow":
                return self._exp(libmpi.mpi_mul(parts[1], self._log(parts[0]), self.bits))
            case "log":
                return self._log(parts[0])
            case "xlogx" | "xlog":
                x = parts[0]
                return x if _sign(x) == 0 else libmpi.mpi_mul(x, self._log(parts[-1]), self.bits)
            case "probit" if pair := probit_ends(parts[0], self.bits):
                return pair
            case "exp":
                return self._exp(parts[0])
            case "Abs":
                return libmpi.mpi_abs(parts[0], self.bits)
            case "Max" | "Min" as name:
                pick = max if name == "Max" else min
                return tuple(pick(ends, key=cmp_to_key(libmp.mpf_cmp)) for ends in zip(*parts, strict=True))
        raise _Unbounded

    def _power(self, base: Ends, numerator: int, denominator: int) -> Ends:
        if denominator > 1:
            if _sign(base) == -1:
                raise _Unbounded
            # A radicand that reaches below zero is taken to be a true zero or just above.
            low = base[0] if _sign(base) else libmp.fzero
            if denominator == 2:
                base = libmpi.mpi_sqrt((low, base[1]), self.bits)
            else:
                base = self._root(low, denominator)[0], self._root(base[1], denominator)[1]
        if numerator < 0 and not _sign(base):
            raise _Unbounded
        return libmpi.mpi_pow_int(base, numerator, self.bits)

    def _root(self, end: Any, order: int) -> Ends:
        if end == libmp.fzero:
            return end, end
        return self._exp(libmpi.mpi_div(self._log((end, end)), self._number(order), self.bits))

    def _log(self, x: Ends) -> Ends:
        if _sign(x) != 1:
            raise _Unbounded
        return self._widened(libmpi.mpi_log(x, self.bits))

    def _exp(self, x: Ends) -> Ends:
        if libmp.mpf_gt(libmpi.mpi_abs(x)[1], libmp.from_int(10**18)):
            raise _Unbounded
        return self._widened(libmpi.mpi_exp(x, self.bits))

    def _widened(self, x: Ends) -> Ends:
        """mpmath rounds log and exp outward from a value with guard digits; allow it 16 units more."""
        unit = 1 << (self.bits - 5)
        slack = tuple(libmp.from_man_exp(unit + side, 5 - self.bits) for side in (-1, 1))
        return libmpi.mpi_mul(x, slack, self.bits)
