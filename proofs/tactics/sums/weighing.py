"""A linear program for simple weights that make a sum of terms never negative. It proves nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from featproof.numeric.arrays import Array
from featproof.proofs.tactics import clock
from featproof.proofs.tactics.sums.sampling import Points
from featproof.symbolic.language.terms import Term

#: The weights are whole numbers over one of these, and at most LARGEST.
DENOMINATORS, LARGEST = (1, 2, 3, 4, 6, 12), 8
FIRST_ROWS, MORE_ROWS, ROUNDS = 300, 30, 12
#: For the integer program: its denominators, its rounds with each, and the nodes of each search.
EXACT_DENOMINATORS, EXACT_ROUNDS, NODES = (1, 2), 3, 100

Weights = dict[Term, Fraction]


@dataclass(frozen=True)
class Group:
    """Terms whose weights must add up to `total`."""

    terms: Sequence[Term]
    total: int


def weights(groups: Sequence[Group], points: Points, patient: bool) -> Iterator[Weights]:
    """The smallest that hold at some rows are rounded. Where they fail, those rows join in, and so on.

    Where many weights will do, rounding may miss them all. A `patient` search then asks for whole numbers.
    """
    program = _Program(groups, points)
    for _ in range(ROUNDS):
        if (solution := program.solved()) is None:
            return
        rows = len(program.values)
        for denominator in DENOMINATORS:
            if found := program.tested(program.rounded(solution, denominator), denominator):
                yield found
        program.join(points.failures(program.parts(program.by_term(solution, 1))))
        if len(program.values) == rows:
            break
    for denominator in EXACT_DENOMINATORS if patient else ():
        for _ in range(EXACT_ROUNDS):
            if (wholes := program.solved(denominator)) is None:
                break
            if found := program.tested(np.round(wholes), denominator):
                yield found
                return


class _Program:
    """Each weight is the difference of two unknowns that are at least 0."""

    def __init__(self, groups: Sequence[Group], points: Points) -> None:
        self.points = points
        self.terms = [term for group in groups for term in group.terms]
        belongs = np.repeat(np.arange(len(groups)), [len(group.terms) for group in groups])
        self.members = (belongs == np.arange(len(groups))[:, None]).astype(float)
        self.totals = np.array([group.total for group in groups])
        self.costs = np.array([1 + term.size / 200 for term in self.terms])
        self.values = np.zeros((0, len(self.terms)))
        self.tried: set[tuple[float, ...]] = set()
        self.join(points.rows, FIRST_ROWS)

    def join(self, rows: Array, most: int = MORE_ROWS) -> None:
        """A row whose terms are too far apart in size for the solver is left out."""
        values = self.points.values(self.terms, rows[:most])
        sizes = np.abs(values)
        typical, largest = np.median(sizes, axis=1), sizes.max(axis=1, initial=0)
        kept = (largest < 1e100) & (typical > 1e-100) & (largest / 1e8 < typical)
        self.values = np.concatenate([self.values, values[kept] / typical[kept, None]])

    def solved(self, denominator: int | None = None) -> Array | None:
        """The weights; or with a denominator, whole numbers to put over it."""
        clock.tick()
        scale, count = denominator or 1, len(self.terms)
        found = milp(
            np.tile(self.costs, 2),
            constraints=[
                LinearConstraint(np.hstack([self.values, -self.values]), lb=0),
                LinearConstraint(np.hstack([self.members, -self.members]), *[self.totals * scale] * 2),
            ],
            integrality=np.full(2 * count, denominator is not None),
            bounds=Bounds(0, LARGEST * scale),
            options={"node_limit": NODES, "time_limit": 3, "mip_rel_gap": 0.1, "presolve": False},
        )
        return None if found.x is None else found.x[:count] - found.x[count:]

    def rounded(self, solution: Array, denominator: int) -> Array:
        """Whole numbers to put over the denominator. In each group, one of them makes up the total."""
        exact = solution * denominator
        wholes = np.round(exact)
        for members, total in zip(self.members.astype(bool), self.totals, strict=True):
            missing = total * denominator - wholes[members].sum()
            wholes[np.argmax(np.where(members, (exact - wholes) * missing, -np.inf))] += missing
        return np.asarray(wholes)

    def tested(self, wholes: Array, denominator: int) -> Weights | None:
        """New weights, if no row is found at which they fail."""
        key = tuple(wholes / denominator)
        if key in self.tried or (self.values @ wholes < -1e-7 * np.abs(self.values) @ np.abs(wholes)).any():
            return None
        self.tried.add(key)
        found = self.by_term(wholes, denominator)
        failing = self.points.failures(self.parts(found))
        self.join(failing)
        return None if len(failing) else found

    def by_term(self, numerators: Array, denominator: int) -> Weights:
        found: Weights = {}
        for term, numerator in zip(self.terms, numerators.tolist(), strict=True):
            if abs(numerator) > 1e-7:
                found[term] = found.get(term, Fraction(0)) + Fraction(numerator) / denominator
        return found

    @staticmethod
    def parts(found: Weights) -> list[Term]:
        return [term * weight for term, weight in found.items()]
