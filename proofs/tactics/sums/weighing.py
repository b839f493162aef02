"""A linear program for simple weights that make a sum of terms never negative. It proves nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy.optimize import linprog

from featproof.numeric.arrays import Array
from featproof.proofs.tactics.sums.sampling import TOLERANCE, Points
from featproof.symbolic.language.terms import Term

FIRST_ROWS, MORE_ROWS, ROUNDS = 200, 40, 14
DENOMINATORS = (1, 2, 3, 4, 6, 12)


@dataclass(frozen=True)
class Group:
    """Terms whose weights must add up to `total`."""

    terms: Sequence[Term]
    total: int


def weights(groups: Sequence[Group], points: Points) -> Iterator[dict[Term, Fraction]]:
    """The smallest that hold at some rows are rounded. Where those fail, their rows join in, and so on."""
    terms = [term for group in groups for term in group.terms]
    belongs = np.repeat(np.arange(len(groups)), [len(group.terms) for group in groups])
    totals = np.array([group.total for group in groups])
    costs = np.array([1 + term.size / 200 for term in terms])
    values = _scaled(points.values(terms, points.rows[:FIRST_ROWS]))
    tried: set[tuple[int, ...]] = set()
    for _ in range(ROUNDS):
        if (solution := _solved(values, belongs, totals, costs)) is None:
            return
        failing = [
            points.failures([x * Fraction(w) for x, w in zip(terms, solution, strict=True) if abs(w) > 1e-7])
        ]
        for denominator in DENOMINATORS:
            rounded = _rounded(solution * denominator, belongs, totals * denominator)
            key = tuple(rounded * (12 // denominator))
            if key in tried or (values @ rounded < -TOLERANCE * (np.abs(values) @ np.abs(rounded))).any():
                continue
            tried.add(key)
            found: dict[Term, Fraction] = {}
            for term, weight in zip(terms, rounded.tolist(), strict=True):
                found[term] = found.get(term, Fraction(0)) + Fraction(weight, denominator)
            found = {term: weight for term, weight in found.items() if weight}
            failing.append(
                points.failures([term * weight for term, weight in found.items()]) if found else failing[0]
            )
            if found and not len(failing[-1]):
                yield found
        rows = np.concatenate([rows[:MORE_ROWS] for rows in failing])
        if not len(rows):
            return
        values = np.concatenate([values, _scaled(points.values(terms, rows))])


def _scaled(values: Array) -> Array:
    """Each row by a size that is typical of it. One whose terms are far apart in size is left out."""
    sizes = np.abs(values)
    typical, largest = np.median(sizes, axis=1), sizes.max(axis=1)
    kept = (largest < 1e100) & (typical > 1e-100) & (largest < 1e7 * typical)
    return np.asarray(values[kept] / typical[kept, None])


def _solved(values: Array, belongs: Array, totals: Array, costs: Array) -> Array | None:
    """Each weight is the difference of two unknowns that are at least 0."""
    members = (belongs == np.arange(len(totals))[:, None]).astype(float)
    found = linprog(
        np.concatenate([costs, costs]),
        A_ub=np.hstack([-values, values]),
        b_ub=np.zeros(len(values)),
        A_eq=np.hstack([members, -members]),
        b_eq=totals,
        bounds=(0, 8),
        options={"presolve": False, "time_limit": 2},
    )
    return found.x[: len(costs)] - found.x[len(costs) :] if found.status == 0 else None


def _rounded(solution: Array, belongs: Array, totals: Array) -> Array:
    """Whole numbers near these. In each group, the one that was rounded most makes up the total."""
    rounded = np.round(solution).astype(int)
    for group, total in enumerate(totals):
        members = np.flatnonzero(belongs == group)
        missing = total - rounded[members].sum()
        rounded[members[np.argmax((solution - rounded)[members] * missing)]] += missing
    return np.asarray(rounded)
