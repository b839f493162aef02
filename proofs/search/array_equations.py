"""Moving points onto the equations that any counterexample must meet, such as sum(x[i] for i in n) == 1."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from featproof.numeric.arrays import Array
from featproof.proofs.search.array_estimates import Around, ArrayEstimates
from featproof.proofs.search.layouts import Layout
from featproof.proofs.tactics.clock import tick
from featproof.symbolic.language.statements import Logic, Proposition, Relation, Statement

MAX_UNKNOWNS = 24
MAX_PROBED = 300


class Equations:
    def __init__(self, statement: Statement, layout: Layout, random: Generator) -> None:
        self.layout, self.random = layout, random
        self.failure = Logic("and", (*statement.assumptions, Logic("not", (statement.goal,))))
        self.unknowns = self._unknowns()

    def met(self, rows: Array) -> Array:
        """Some rows are scaled towards the equations, and then a few entries of each are solved for.

        That is exact where the equations are linear in those entries. Other rows may still miss them.
        """
        if not self.unknowns:
            return rows
        with np.errstate(all="ignore"):
            for columns in self.layout.columns.values():
                direction = np.zeros(rows.shape)
                direction[:, columns] = rows[:, columns] * (self.random.random((len(rows), 1)) < 0.6)
                rows = self._solved(rows, [direction])
            if len(self.unknowns) <= MAX_UNKNOWNS:
                places = np.arange(self.layout.width)
                rows = self._solved(rows, [1.0 * (places == unknown) for unknown in self.unknowns])
        return rows

    def _solved(self, rows: Array, directions: list[Array]) -> Array:
        """One step of the secant method, along these directions."""
        misses = self._misses(rows)
        slopes = np.stack([self._misses(rows + one) - misses for one in directions], axis=-1)
        steps = np.linalg.pinv(slopes, rcond=1e-10) @ misses[..., None]
        moved = rows - sum(steps[:, place] * one for place, one in enumerate(directions))
        moved = np.where(np.abs(moved) < 1e-13 * np.abs(rows), 0, moved)
        return self.layout.rounded(np.where(np.isfinite(moved), moved, rows))

    def _unknowns(self) -> list[int]:
        """Columns that move the equations independently: real ones first, and else in a random order."""
        layout = self.layout
        start = 2 + self.random.random((1, layout.width))
        if not self._misses(start).size:
            return []
        order = np.argsort(layout.whole + self.random.random(layout.width))[:MAX_PROBED]
        slopes = self._misses(start + (order[:, None] == np.arange(layout.width))) - self._misses(start)
        found: list[int] = []
        for place, column in enumerate(order.tolist()):
            if (length := np.linalg.norm(slopes[place])) > 1e-7 and len(found) <= MAX_UNKNOWNS:
                found.append(column)
                unit = slopes[place] / length
                slopes = slopes - np.outer(slopes @ unit, unit)
        return found

    def _misses(self, rows: Array) -> Array:
        """For each row, by how much it misses each equation. A miss within the floats' error is none."""
        tick()
        estimates, count = ArrayEstimates(self.layout, rows), len(rows)
        with np.errstate(all="ignore"):
            gaps = [
                (gap * np.ones(count)).reshape(-1, count) for gap in _gaps(self.failure, True, estimates, ())
            ]
        misses = np.concatenate([np.zeros((0, count)), *gaps]).T
        return np.where(np.abs(misses) < 1e100, misses, 0)


def _gaps(part: Proposition, truth: bool, estimates: ArrayEstimates, around: Around) -> Iterator[Array]:
    """Left minus right of each equation that must hold, for the proposition to have this truth."""
    if isinstance(part, Relation):
        if part.op == ("==" if truth else "!="):
            gap = estimates.at(part.difference, around)
            yield np.where(np.abs(gap.value) <= gap.radius, 0, gap.value)
    elif part.op == "not":
        yield from _gaps(part.parts[0], not truth, estimates, around)
    elif part.op == ("and" if truth else "or"):
        for one in part.parts:
            yield from _gaps(one, truth, estimates, around)
    elif part.op == "implies" and not truth:
        yield from _gaps(part.parts[0], True, estimates, around)
        yield from _gaps(part.parts[1], False, estimates, around)
    elif part.op == ("all" if truth else "any"):
        around = (estimates.layout.length(part.over[0]), *around)
        skipped = estimates.at(part.over[1], around).value == 0
        yield from (np.where(skipped, 0, gap) for gap in _gaps(part.parts[0], truth, estimates, around))
