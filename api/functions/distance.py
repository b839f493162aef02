"""The distance between two joint tables, as people write them."""

import json
from decimal import Decimal
from fractions import Fraction
from typing import Any

from featproof.numeric.geometry import distance as distances
from featproof.numeric.geometry.exponent import exponent
from featproof.numeric.geometry.joint import Joint
from featproof.numeric.remedies import spelled
from featproof.results.subsets import Distance
from featproof.symbolic.errors import InputError, shorten


def distance(first: Any, second: Any, p: float | str = 1, *, budget: int = distances.BUDGET) -> Distance:
    """d_p between two joint tables, given as rows of counts, as JSON text, or by `geometry.project`.

    >>> import featproof
    >>> featproof.distance([[3, 3], [5, 0]], [[6, 0], [3, 2]], p=1).power
    Fraction(2, 11)
    """
    if budget < 1:
        raise InputError(f"{spelled('budget')} must be at least 1, not {budget}.")
    return Distance._of(distances.distance(as_joint(first), as_joint(second), exponent(p), budget))


def as_joint(table: Any) -> Joint:
    if isinstance(table, str):
        try:
            table = json.loads(table, parse_float=_decimal)
        except (ValueError, RecursionError):
            raise InputError(
                f"{shorten(table)} is not a table. Write JSON rows of counts, such as [[3,3],[5,0]]."
            ) from None
    return Joint.of(table)


def _decimal(text: str) -> Fraction:
    if abs(Decimal(text).adjusted()) > 400:
        raise ValueError("out of range")
    return Fraction(text)
