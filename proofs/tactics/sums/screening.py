"""Sample arrays that meet the hypotheses. They choose what to try, and prove nothing."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.search.array_estimates import ArrayEstimates
from featproof.proofs.search.estimates import sure_signs
from featproof.proofs.search.layouts import Layout
from featproof.proofs.tactics.trees import NE, Claim
from featproof.symbolic.language.statements import Statement
from featproof.symbolic.language.terms import Term, number, substitute, subterms

#: Values for the first, second and third size.
SIZES = ((2, 5, 3), (5, 2, 4))
ROWS = 200
#: The row in which all entries are equal, which is where most inequalities are tight.
EVEN = 0


class SampleArrays:
    def __init__(self, statement: Statement, hypotheses: Sequence[Claim], sizes: Sequence[int]) -> None:
        names = [name for name, kind in statement.variables if kind == "size"]
        layout = Layout(statement, dict(zip(names, cycle(sizes))))
        random = np.random.default_rng(0)
        spread = random.choice([0.2, 1, 2, 4], (ROWS, 1))
        rows = np.exp(spread * random.normal(size=(ROWS, layout.width)) + random.normal(size=(ROWS, 1)))
        signs = np.where(random.random(rows.shape) < random.choice([0, 0, 0.4], (ROWS, 1)), -1, 1)
        rows[EVEN], signs[EVEN] = 1, 1
        rows = np.where(layout.whole, np.ceil(5 * rows), rows * signs)
        self.estimates = ArrayEstimates(layout, rows)
        self.inside = np.ones(ROWS, dtype=bool)
        known = set(dict(statement.variables))
        for claim in hypotheses:
            is_closed = claim.term.variables <= known and _can_estimate(claim.term)
            self.inside &= is_closed and np.isin(self._signs(claim.term), list(claim.signs))

    def allow(self, claim: Claim, indices: Sequence[Term]) -> bool:
        """With its free indices all alike, and with them as different as size 2 allows."""
        if not self.inside.any() or not _can_estimate(claim.term):
            return True
        for values in (dict.fromkeys(indices, 1), {index: 1 + k % 2 for k, index in enumerate(indices)}):
            signs = self._signs(substitute(claim.term, {i: number(k) for i, k in values.items()}))
            is_tight = self.inside[EVEN] and signs[EVEN] == 0
            if np.isin(signs[self.inside], list(NE - claim.signs)).any() or (
                is_tight and 0 not in claim.signs
            ):
                return False
        return True

    def _signs(self, term: Term) -> Array:
        with np.errstate(all="ignore"):
            ball = self.estimates.at(term, ())
            return np.broadcast_to(sure_signs(ball.value, ball.radius), ROWS)


def _can_estimate(term: Term) -> bool:
    return all(part.op != "best" for part in subterms(term))
