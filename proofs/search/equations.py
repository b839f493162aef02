"""Moving many points at once to where the equations among a statement's conditions hold."""

from contextlib import suppress

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.deciding.obligations import Path
from featproof.proofs.search import points
from featproof.proofs.search.estimates import Estimates
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.domains import line
from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.ranges import WHOLE
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, Kinds, Stuck
from featproof.symbolic.language.terms import Term, number

MAX_MONOMIALS = 400


class Equations:
    """Those of a path that are linear in some variable. `values` gives each such variable by the others."""

    def __init__(self, kinds: Kinds, path: Path) -> None:
        self.kinds, self.space = kinds, Space(kinds)
        self.values: dict[str, Term] = {}
        for claim in path:
            if claim.signs == EQ:
                with suppress(Stuck):
                    name, value = self._solve(put(claim.term, self.values))
                    self.values = {x: put(old, {name: value}) for x, old in self.values.items()}
                    self.values[name] = value

    def _solve(self, term: Term) -> tuple[str, Term]:
        """A real variable is preferred to a count, and then the one with the simplest coefficient."""
        space, options = self.space, []
        for factor, power in space.form(term).powers.items():
            is_plain = len(factor.polynomial) <= MAX_MONOMIALS and all(
                atom.kind == "variable" for atom in factor.atoms
            )
            if power > 0 and is_plain and 0 in space.factor_signs(factor):
                for name in sorted(factor.variables, reverse=True):
                    if found := line(space, space.term(factor.form), name):
                        slope, rest = found
                        cost = space.kind[name] in WHOLE, len(slope.expanded), len(slope.variables)
                        options.append((cost, name, space.term(-rest / slope)))
        if not options:
            raise Stuck
        _, name, value = min(options, key=lambda option: option[0])
        return name, value

    def moved(self, rows: Array) -> Array:
        """A solved count may come out as a fraction. A value outside its variable's range becomes NaN."""
        estimates, rows = Estimates(points.columns(self.kinds, rows)), rows.copy()
        for place, (name, kind) in enumerate(self.kinds):
            if name in self.values:
                value, _ = estimates.of(self.values[name])
                rows[:, place] = np.where(points.is_of_kind(value, kind), value, np.nan)
        return rows

    def exactly(self, row: Array) -> Point:
        """Raises Stuck if a value has a divisor of 0 there."""
        point = points.exactly(self.kinds, row)
        numbers = {name: number(value) for name, value in point.items()}
        return point | {name: self.space.form(put(x, numbers)).constant for name, x in self.values.items()}
