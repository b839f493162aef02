"""Sets of possible signs, and how they combine. An empty set is a contradiction."""

from collections.abc import Iterable

Signs = frozenset[int]

NONE: Signs = frozenset()
NEGATIVE, ZERO, POSITIVE = frozenset({-1}), frozenset({0}), frozenset({1})
NON_POSITIVE, NON_NEGATIVE, NON_ZERO = NEGATIVE | ZERO, ZERO | POSITIVE, NEGATIVE | POSITIVE
ANY = NEGATIVE | ZERO | POSITIVE
BY_NAME = {"==": ZERO, "!=": NON_ZERO, "<": NEGATIVE, "<=": NON_POSITIVE, ">": POSITIVE, ">=": NON_NEGATIVE}


def of_sum(parts: Iterable[Signs]) -> Signs:
    distinct = set(parts)
    reached = ZERO.union(*distinct)
    if NONE in distinct:
        return NONE
    if reached == ANY:
        return ANY
    # No two parts have opposite signs, so the sum is 0 only where each part is.
    return reached if all(0 in part for part in distinct) else reached - ZERO


def of_product(parts: Iterable[Signs]) -> Signs:
    total = POSITIVE
    for part in parts:
        if part != POSITIVE:
            total = frozenset(x * y for x in total for y in part)
    return total


def of_whole_power(base: Signs, exponent: int) -> Signs:
    """0 to a negative power is not real, and so has no sign. 0 to the power 0 is 1."""
    return frozenset(sign ** abs(exponent) for sign in base if sign != 0 or exponent >= 0)
