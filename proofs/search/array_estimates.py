"""Terms with sums and entries at many points at once, with nothing written out. They prove nothing.

The last axis of a value runs over the points. The one before it belongs to the nearest binder's index, the
one before that to the next binder's, and so on. So adding up along an axis leaves the others in their places.
"""

from functools import lru_cache
from math import prod

import numpy as np

from featproof.numeric.arithmetic.balls import ROUNDING, Ball
from featproof.numeric.arrays import Array
from featproof.proofs.search.estimates import Estimates, sure_signs
from featproof.proofs.search.layouts import PRECISION, Layout
from featproof.proofs.tactics.ranges import WHOLE
from featproof.symbolic.language.binders import OUTSIDE
from featproof.symbolic.language.statements import ALLOWED_SIGNS, Proposition, Relation
from featproof.symbolic.language.terms import ONE, Term

#: How far the index of each binder around a place runs, from the nearest.
Around = tuple[int, ...]

INDEX_AXIS = -2
_OVER_AN_INDEX = ("sum", "greatest", "least")


class ArrayEstimates(Estimates):
    """`overflowed` marks the points at which a power has left the range of floats."""

    def __init__(self, layout: Layout, rows: Array) -> None:
        super().__init__({name: layout.values(name, rows) for name in layout.shapes})
        self.layout, self.size = layout, len(rows)
        self.overflowed = np.zeros(len(rows), dtype=bool)
        self._inside: dict[tuple[Term, Around], Ball] = {}

    def at(self, term: Term, around: Around) -> Ball:
        """Its value is NaN, or its radius is not finite, where the term may have no value."""
        key = term, around[: _reach(term)]
        if key not in self._inside:
            self._inside[key] = self._estimate(*key)
        return self._inside[key]

    def spread(self, values: Array, around: Around) -> Array:
        """With the nearest index's axis in full, even if they do not depend on that index."""
        return np.broadcast_to(values, np.broadcast_shapes(np.shape(values), (around[0], self.size)))

    def _estimate(self, term: Term, around: Around) -> Ball:
        if term.op in _OVER_AN_INDEX:
            return self._over(term, (self.layout.length(term.args[0]), *around))
        if term.op in ("shuffled", "entropy"):
            return Ball(np.float64(np.nan))
        parts = [self.at(part, around) for part in term.args]
        match term.op:
            case "bound":
                indices = np.arange(1.0, around[term.value] + 1)
                return Ball(indices.reshape(-1, *[1] * (term.value + 1)), positive=True)
            case "variable" if term.value in self.layout.sizes:
                return Ball(np.float64(self.layout.sizes[term.value]), positive=True)
            case "variable":
                return self._read(term.value, [])
            case "entry":
                return self._read(term.value[0], parts)
            case "holds":
                difference = parts[0] - parts[1]
                signs = sure_signs(difference.value, difference.radius)
                truth = np.isin(signs, list(ALLOWED_SIGNS[term.value]))
                return Ball(np.where(np.isnan(difference.value), np.nan, truth), positive=True)
            case "power" | "exp":
                is_variable = term.op == "power" and term.args[1].op != "number"
                found = _power(*parts) if is_variable else self._compute(term, *parts)
                lost = (np.isinf(found.value) | (found.value == 0)) & (parts[0].value != 0)
                self.overflowed |= lost.any(axis=tuple(range(lost.ndim - 1)))
                return found
        return self._compute(term, *parts)

    def _read(self, name: str, indices: list[Ball]) -> Ball:
        values, error = self.points[name], 0.0 if self.layout.kinds[name] in WHOLE else PRECISION
        places = [np.atleast_1d(index.value)[..., 0].astype(int) - 1 for index in indices]
        return Ball(values[tuple(places)], error, positive=bool((values >= 0).all()))

    def _over(self, term: Term, around: Around) -> Ball:
        weight, body = self.at(term.args[1], around), self.at(term.args[2], around)
        if term.op == "sum" and term.args[1] is not ONE:
            body = weight * body

        def running(values: Array, elsewhere: float) -> Array:
            kept = values if term.args[1] is ONE else np.where(weight.value == 0, elsewhere, values)
            return self.spread(kept, around)

        if term.op == "sum":
            total, rounding = running(body.value, 0).sum(axis=INDEX_AXIS), around[0] * ROUNDING
            if body.positive and body.absolute is None:
                return Ball(total, body.relative + rounding, positive=True)
            errors = running(body.radius + rounding * body.size, 0)
            return Ball(total, 0.0, errors.sum(axis=INDEX_AXIS), body.positive)
        side = 1 if term.op == "greatest" else -1
        extreme = side * running(side * body.value, -np.inf).max(axis=INDEX_AXIS)
        error = running(body.radius, 0).max(axis=INDEX_AXIS)
        return Ball(np.where(np.isfinite(extreme), extreme, np.nan), 0.0, error, body.positive)


def _power(base: Ball, exponent: Ball) -> Ball:
    """Unlike exp(y·log x), it has a value for a base of 0, and for a negative base to a whole power."""
    value = np.power(base.value, exponent.value)
    error = (exponent * base.Abs().log()).exp().radius
    return Ball(value, ROUNDING, np.where(base.value == 0, 0, error), base.positive)


@lru_cache(maxsize=10_000)
def _reach(term: Term) -> int:
    """How many binders it needs around it."""
    if term.op == "bound":
        return int(term.value) + 1
    outside = OUTSIDE.get(term.op, len(term.args))
    return max([0, *(_reach(part) - (place >= outside) for place, part in enumerate(term.args))])


def work(layout: Layout, proposition: Proposition) -> int:
    """How many values it takes to read the proposition at one point, here or in the checker."""
    seen: set[tuple[Term, Around]] = set()

    def visit(term: Term, around: Around) -> None:
        around = around[: _reach(term)]
        if (term, around) not in seen:
            seen.add((term, around))
            inner = (layout.length(term.args[0]), *around) if term.op in _OVER_AN_INDEX else around
            for part in term.args:
                visit(part, inner)

    def read(part: Proposition, around: Around) -> int:
        if isinstance(part, Relation):
            visit(part.difference, around)
            return prod(around)
        if part.over:
            around = (layout.length(part.over[0]), *around)
        return sum(read(one, around) for one in part.parts)

    return read(proposition, ()) + layout.width + sum(prod(around) for _, around in seen)
