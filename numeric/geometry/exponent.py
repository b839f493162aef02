"""The p of ℓp: any real number from 1 up, or infinity."""

import math
from fractions import Fraction

from mpmath import MPContext

from featproof.symbolic.errors import InputError, shorten

#: An int where p is whole, which is where results are exact; otherwise a float, math.inf included.
Exponent = int | float
MAX_EXPONENT = 1000

PRECISE = MPContext()
PRECISE.prec = 200


def exponent(p: float | str) -> Exponent:
    try:
        value = float(p)
    except (TypeError, ValueError):
        raise InputError(f"p must be a number from 1 up, or inf; got {shorten(str(p))}.") from None
    if not value >= 1:
        raise InputError(f"p must be at least 1, not {p}: below 1 the triangle inequality fails.")
    if MAX_EXPONENT < value < math.inf:
        raise InputError(f"p = {p} is past the limit of {MAX_EXPONENT}. Use inf, which it is close to.")
    return int(value) if value.is_integer() else value


def is_exact(p: Exponent) -> bool:
    return isinstance(p, int) or p == math.inf


def raised(x: Fraction, p: Exponent) -> Fraction:
    """x^p, or x itself for p = ∞. For p that is not whole it is rounded to 200 bits."""
    if is_exact(p):
        return x if p == math.inf else x ** int(p)
    value = (PRECISE.mpf(x.numerator) / x.denominator) ** p
    return int(value.man) * Fraction(2) ** int(value.exp)


def root(power: Fraction, p: Exponent) -> float:
    """The inverse of `raised`, as a float."""
    if p in (1, math.inf):
        return float(power)
    return float((PRECISE.mpf(power.numerator) / power.denominator) ** (1 / PRECISE.mpf(p)))
