"""Means under shuffling at many tables at once, in floats that carry their error. They prove nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from featproof.numeric.arithmetic.balls import Ball
from featproof.numeric.arrays import Array
from featproof.proofs.checker.shuffling import MAX_ROWS
from featproof.proofs.search.estimates import Estimates, Points, sure_signs
from featproof.proofs.tactics.shuffles.tables import means_in, moved_cells
from featproof.proofs.tactics.trees import NE, Claim, Signs
from featproof.symbolic.language.binders import fresh_index, opened
from featproof.symbolic.language.terms import Term

_LOG_FACTORIALS = np.concatenate([[0], np.cumsum(np.log(np.arange(1, MAX_ROWS + 1, dtype=np.longdouble)))])
#: Bounds the relative error of a probability, for each row of the table.
_ERROR_PER_ROW = 1e-13


@dataclass(frozen=True)
class Shufflings:
    """Each table that shuffling gives at each point: the point's place, the four cells, and their chance."""

    places: Array
    cells: tuple[Array, ...]
    chances: Array

    @classmethod
    def of(cls, a: Array, b: Array, c: Array, d: Array) -> "Shufflings":
        lengths = how_many(a, b, c, d)
        places = np.repeat(np.arange(len(a)), lengths)
        starts = np.cumsum(lengths) - lengths
        shift = np.arange(len(places)) - starts[places] - np.minimum(a, d)[places]
        cells = a[places] + shift, b[places] - shift, c[places] - shift, d[places] + shift
        margins = (
            sum(_LOG_FACTORIALS[x] for x in (a + b, c + d, a + c, b + d)) - _LOG_FACTORIALS[a + b + c + d]
        )
        return cls(
            places, cells, np.exp(margins[places] - sum(_LOG_FACTORIALS[x] for x in cells)).astype(float)
        )


def how_many(a: Array, b: Array, c: Array, d: Array) -> Array:
    """The number of values that TP takes as the labels are shuffled."""
    return np.minimum(a, d) + np.minimum(b, c) + 1  # type: ignore[no-any-return]


class ShuffledEstimates(Estimates):
    """No shuffled table at these points may have more rows than the checker writes out."""

    def __init__(self, points: Points) -> None:
        super().__init__(points)
        self._shufflings: dict[tuple[Term, ...], Shufflings] = {}

    def shufflings(self, mean: Term) -> Shufflings:
        cells = mean.args[:4]
        if cells not in self._shufflings:
            counts = (np.rint(self.of(cell)[0]).astype(int) for cell in cells)
            self._shufflings[cells] = Shufflings.of(*counts)
        return self._shufflings[cells]

    def at_each_shuffling(self, mean: Term) -> tuple[Array, Array]:
        """The values that the mean is taken of, and bounds on their errors."""
        shufflings, overlap = self.shufflings(mean), fresh_index()
        (body,) = opened(mean, overlap)
        points = {name: values[shufflings.places] for name, values in self.points.items()}
        inside = Estimates(points | {overlap.value: shufflings.cells[3].astype(float)})
        for cell, values in zip(moved_cells(mean.args[:4], overlap), shufflings.cells, strict=True):
            inside._done[cell] = Ball(values.astype(float), positive=True)
        for inner in means_in(body):
            value, error = (x[shufflings.places] for x in self.of(inner))
            inside._done[inner] = Ball(value, absolute=error)
        return inside.of(body)

    def meeting(self, conditions: Iterable[Claim]) -> Array:
        """Where they all hold, if what floats cannot tell from 0 is 0."""
        inside = np.ones(self.size, dtype=bool)
        for claim in conditions:
            inside &= np.isin(self.signs(claim.term), list(claim.signs)) & ~np.isnan(self.of(claim.term)[0])
        return inside

    def _ball(self, term: Term) -> Ball:
        if term.op == "shuffled" and term not in self._done:
            self._done[term] = self._mean(term)
        return super()._ball(term)

    def _mean(self, mean: Term) -> Ball:
        shufflings, (values, errors) = self.shufflings(mean), self.at_each_shuffling(mean)
        errors = errors + np.abs(values) * _ERROR_PER_ROW * sum(shufflings.cells)
        value, error = (np.bincount(shufflings.places, shufflings.chances * x) for x in (values, errors))
        return Ball(np.where(np.isfinite(value), value, np.nan), absolute=error)


def breaking(value: Array, error: Array, signs: Signs) -> Array:
    """Where a value is missing, or surely has none of these signs."""
    return np.isin(sure_signs(value, error), list(NE - signs)) | ~np.isfinite(value)
