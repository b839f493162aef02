"""A polynomial as a sum of given ones, with weights that are not negative. HiGHS proposes the weights."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from flint import fmpq, fmpq_mat
from scipy.optimize import linprog
from scipy.sparse import coo_array

from featproof.numeric.arrays import Array
from featproof.proofs.tactics.clock import tick
from featproof.proofs.tactics.information.expanding import Monomial, Polynomial, total

NEGLIGIBLE = 1e-10
LARGEST = 10**15
MAX_DENOMINATOR = 10**6
#: With more rows, the simplex method is much slower than the interior point method.
MAX_FOR_SIMPLEX = 200


def propose(
    target: Polynomial, columns: Sequence[Polynomial], strict: Sequence[bool]
) -> dict[int, float] | None:
    """The columns in use, with weights of the least total. If any is marked `strict`, one such is in use."""
    tick()
    rows: dict[Monomial, int] = {}
    entries = [
        (rows.setdefault(monomial, len(rows)), place, coefficient)
        for place, column in enumerate([*columns, {monomial: -x for monomial, x in target.items()}])
        for monomial, coefficient in column.items()
    ]
    if not entries or any(not -LARGEST < coefficient < LARGEST for _, _, coefficient in entries):
        return None
    row, place, value = (np.array(part, dtype=float) for part in zip(*entries, strict=True))
    matrix = coo_array((value, (row.astype(int), place.astype(int))), shape=(len(rows), len(columns) + 1))
    # The last unknown scales the target, so that "above 0" can be put as "at least 1".
    is_strict = any(strict)
    solution = linprog(
        _costs(len(columns)),
        A_ub=-np.array([[*strict, 0]], dtype=float) if is_strict else None,
        b_ub=[-1] if is_strict else None,
        A_eq=matrix,
        b_eq=np.zeros(len(rows)),
        bounds=[(0, None)] * len(columns) + [(1, None if is_strict else 1)],
        method="highs-ds" if len(rows) <= MAX_FOR_SIMPLEX else "highs-ipm",
    )
    if not solution.success:
        return None
    *found, scale = solution.x.tolist()
    return {place: weight / scale for place, weight in enumerate(found) if weight > NEGLIGIBLE}


def _costs(columns: int) -> Array:
    """Ties go to the earlier columns. Without this, they are shared out among many."""
    return np.append(np.linspace(1, 1.01, columns), 0)


def exactly(
    target: Polynomial, columns: Sequence[Polynomial], near: Sequence[float]
) -> list[Fraction] | None:
    """Weights near these that give the target exactly, if none of them is negative."""
    rounded = [Fraction(weight).limit_denominator(MAX_DENOMINATOR) for weight in near]
    found = rounded if _weighted_sum(columns, rounded) == target else _solved(target, columns, rounded)
    return found if _weighted_sum(columns, found) == target and min(found, default=0) >= 0 else None


def _weighted_sum(columns: Sequence[Polynomial], weights: Sequence[Fraction]) -> Polynomial:
    pairs = zip(columns, weights, strict=True)
    return total({monomial: weight * x for monomial, x in column.items()} for column, weight in pairs)


def _solved(target: Polynomial, columns: Sequence[Polynomial], rounded: list[Fraction]) -> list[Fraction]:
    """By elimination. A weight that the equations leave free keeps its rounded value."""
    monomials = dict.fromkeys(monomial for column in (*columns, target) for monomial in column)
    rows = [[Fraction(column.get(monomial, 0)) for column in (*columns, target)] for monomial in monomials]
    reduced, rank = fmpq_mat([[fmpq(x.numerator, x.denominator) for x in row] for row in rows]).rref()
    found = list(rounded)
    for row in reduced.tolist()[:rank]:
        *left, right = (Fraction(int(x.p), int(x.q)) for x in row)
        used = [place for place, x in enumerate(left) if x]
        if used:
            found[used[0]] = right - sum(left[place] * rounded[place] for place in used[1:])
    return found
