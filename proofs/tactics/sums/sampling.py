"""Points for a one-term inequality, in which each sum is a variable of its own. They prove nothing."""

from collections.abc import Sequence

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.search.estimates import Estimates
from featproof.proofs.tactics import clock
from featproof.proofs.tactics.trees import EQ, Claim, Kinds
from featproof.symbolic.language.terms import Term

DRAWS, KEPT, CLIMBERS, CLIMBS = 12_000, 2500, 160, 30
#: A sum of terms counts as negative below this share of their sizes.
TOLERANCE = 1e-9
_LARGEST = 1e4


class Points:
    """Rows of values that meet some conditions, with a column for each variable."""

    def __init__(self, kinds: Kinds, conditions: Sequence[Claim]) -> None:
        self.kinds = kinds
        self.conditions = [claim for claim in conditions if claim.signs != EQ]
        self.random = np.random.default_rng(0)
        rows = self._drawn(DRAWS)
        rows = rows[self._inside(rows)]
        for _ in range(4):
            if 0 < len(rows) < KEPT:
                moved = self._moved(rows[self.random.integers(len(rows), size=KEPT)], least=-1)
                rows = np.concatenate([rows, moved[self._inside(moved)]])
        self.rows = rows[:KEPT]

    def values(self, terms: Sequence[Term], rows: Array) -> Array:
        """A column for each term. A value that floats do not hold well is NaN."""
        clock.tick()
        estimates = self._estimates(rows)
        values, errors = (np.stack(x, axis=1) for x in zip(*map(estimates.of, terms), strict=True))
        with np.errstate(all="ignore"):
            return np.where(
                errors <= TOLERANCE / 10 * np.abs(values).max(axis=1, keepdims=True), values, np.nan
            )

    def failures(self, terms: Sequence[Term]) -> Array:
        """Rows at which the terms add up to less than 0: among those drawn, or downhill from the lowest."""
        room = self._room(terms, self.rows)
        lowest = np.argsort(room)[: CLIMBERS // 2]
        chosen = np.concatenate([lowest, np.arange(min(CLIMBERS // 2, len(room)))])
        rows, room = self.rows[chosen], room[chosen]
        for _ in range(CLIMBS if len(rows) else 0):
            if room.min() < -1e-4:
                break
            moved = self._moved(rows, least=-2.5)
            found = np.where(self._inside(moved), self._room(terms, moved), np.inf)
            rows, room = np.where((found < room)[:, None], moved, rows), np.minimum(found, room)
        return np.asarray(rows[room < -TOLERANCE])

    def _room(self, terms: Sequence[Term], rows: Array) -> Array:
        values = self.values(terms, rows)
        with np.errstate(all="ignore"):
            return np.asarray(np.nan_to_num(values.sum(axis=1) / np.abs(values).sum(axis=1), nan=np.inf))

    def _drawn(self, count: int) -> Array:
        """Half of the rows are near powers of 2, so that ratios often agree, as where a claim is tight."""
        random, shape = self.random, (count, len(self.kinds))
        spread = random.choice([0.1, 0.5, 1, 1, 2, 3], (count, 1))
        scattered = spread * random.normal(size=shape) + random.normal(size=(count, 1))
        aligned = np.log(2) * random.integers(-2, 3, shape) + 0.01 * random.normal(size=shape)
        rows = np.exp(np.where(random.random((count, 1)) < 0.5, scattered, aligned))
        for place, (_, kind) in enumerate(self.kinds):
            if kind == "real":
                rows[:, place] *= random.choice([-1, 1, 1], count)
        return np.asarray(rows)

    def _moved(self, rows: Array, least: float) -> Array:
        """By a step of any scale from 10^least up, in some of the variables."""
        scale = 10 ** self.random.uniform(least, 0.3, (len(rows), 1))
        steps = self.random.normal(size=rows.shape) * (self.random.random(rows.shape) < 0.5)
        return np.asarray(rows * np.exp(scale * steps))

    def _inside(self, rows: Array) -> Array:
        inside = ((np.abs(rows) < _LARGEST) & (np.abs(rows) > 1 / _LARGEST)).all(axis=1)
        estimates = self._estimates(rows)
        for claim in self.conditions:
            inside &= np.isin(estimates.signs(claim.term), list(claim.signs - EQ))
        return np.asarray(inside)

    def _estimates(self, rows: Array) -> Estimates:
        return Estimates({name: rows[:, place] for place, (name, _) in enumerate(self.kinds)})
