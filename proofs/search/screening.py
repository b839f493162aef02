"""What floats can say of a statement at many points: where it surely fails, and where it may."""

from dataclasses import dataclass

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.deciding.obligations import Path, readings, ways_to_meet
from featproof.proofs.search.estimates import Estimates, Points
from featproof.proofs.tactics.ranges import realness
from featproof.proofs.tactics.trees import REAL, Claim
from featproof.symbolic.language.statements import Statement
from featproof.symbolic.language.terms import subterms


@dataclass(frozen=True)
class Screened:
    """Three masks, each within the next. `suspect` adds the points at which an exact 0 would refute it."""

    failing: Array
    suspect: Array
    unsettled: Array


class Screen:
    def __init__(self, statement: Statement) -> None:
        self.ways = ways_to_meet(statement)
        self.failures = list(readings(statement.goal, False))
        reached = {path[: i + 1] for path in self.failures for i in range(len(path))}
        for *before, claim in sorted(reached, key=len):
            for part in subterms(claim.term):
                for needed in realness(part) if part.op != "xlog" or part.args[0] is part.args[1] else ():
                    self.failures.append((*before, Claim(needed.term, REAL - needed.signs)))
            self.failures += [
                (*before, Claim(part, frozenset())) for part in subterms(claim.term) if part.op == "xlog"
            ]
        self.failures = list(dict.fromkeys(self.failures))

    def __call__(self, points: Points) -> Screened:
        estimates = Estimates(points)
        masks: dict[Claim, Array] = {}

        def along(paths: list[Path]) -> Array:
            some = np.zeros((3, estimates.size), dtype=bool)
            for path in paths:
                for claim in path:
                    if claim not in masks:
                        masks[claim] = _masks(estimates, claim)
                some |= np.all([masks[claim] for claim in path], axis=0) if path else True
            return some

        met, failed = along(self.ways), along(self.failures)
        return Screened(failed[0] & met[1], failed[1] & met[1], failed[2] & met[2])


def _masks(estimates: Estimates, claim: Claim) -> Array:
    """Where it surely holds, holds if what floats cannot tell from 0 is 0, and may hold.

    A claim with no signs says that the term is not real.
    """
    value, _ = estimates.of(claim.term)
    if not claim.signs:
        return np.array([~np.isfinite(value)] * 3)
    signs = estimates.signs(claim.term)
    allowed = np.isin(signs, list(claim.signs))
    return np.array([allowed & (signs != 0), allowed & ~np.isnan(value), allowed | (signs == 0)])
