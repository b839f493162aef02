"""At given sizes: drawing arrays, moving them towards a failure, and making a failing one simple."""

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.search import array_patterns
from featproof.proofs.search.array_equations import Equations
from featproof.proofs.search.array_screening import Screened, screen
from featproof.proofs.search.layouts import Layout
from featproof.symbolic.language.statements import Statement, relations
from featproof.symbolic.language.terms import subterms

CHILDREN = 24
MAX_SHRINKS, PATIENCE = 60, 3


class Descent:
    """`count` is how many points it screens at once."""

    def __init__(self, statement: Statement, layout: Layout, count: int, seed: int) -> None:
        self.statement, self.layout, self.count = statement, layout, count
        self.random = np.random.default_rng([seed, *layout.sizes.values()])
        self.equations = Equations(statement, layout, self.random)

    def screened(self, rows: Array) -> Screened:
        return screen(self.statement, self.layout, rows)

    def drawn(self) -> Array:
        rows = array_patterns.drawn(self.layout, self.count, _landmarks(self.statement), self.random)
        return self.equations.met(rows)

    def towards_failure(self, rows: Array, distance: Array, generations: int) -> Array:
        """Several lines of descent, kept apart so that one valley does not draw them all."""
        lines = max(self.count // (2 * CHILDREN), 1)
        order = np.argsort(distance, kind="stable")
        best = rows[order[np.minimum(np.arange(lines) ** 2, len(rows) - 1)]]
        for _ in range(generations):
            children = self.equations.met(self._nudged(np.repeat(best, CHILDREN, axis=0)))
            children[::CHILDREN] = best
            found = self.screened(children)
            if found.failing.any():
                return children
            fittest = found.distance.reshape(lines, CHILDREN).argmin(axis=1)
            best = children[np.arange(lines) * CHILDREN + fittest]
        return best

    def _nudged(self, rows: Array) -> Array:
        """Some entries change in proportion: alike, each by itself, or the more the larger they are."""
        random, each = self.random, (len(rows), 1)
        sizes = np.log(np.abs(rows) + (rows == 0))
        manners = [random.normal(size=rows.shape), np.ones(rows.shape), sizes / 3]
        steps = np.choose(random.integers(3, size=each), manners) * random.normal(size=each)
        steps *= 10 ** random.uniform(-2, 0.5, each) * self._chosen(rows)
        # Large counts leave room to move by a small proportion.
        room = np.where(self.layout.whole & (random.random(each) < 0.1), 10, 1)
        moved = rows * room * np.exp(np.clip(steps, -10, 10))
        moved = np.where(random.random(each) < 0.1, rows + np.sign(steps), moved)
        return self.layout.rounded(np.where(self.layout.whole | (steps == 0), moved, _to_digits(moved, 4)))

    def _chosen(self, rows: Array) -> Array:
        """For each row, a mask of entries: a region of each array, all that are like one entry, or all."""
        random, count = self.random, len(rows)
        regions = np.zeros(rows.shape, dtype=bool)
        for name, shape in self.layout.shapes.items():
            region = array_patterns.regions((count, *shape), random).reshape(count, -1)
            regions[:, self.layout.columns[name]] = region & (random.random((count, 1)) < 0.8)
        one = self._one_entry(rows)
        masks = [regions, regions, rows == one, rows >= one, np.ones(rows.shape, dtype=bool)]
        return np.asarray(np.choose(random.integers(len(masks), size=(count, 1)), masks))

    def _one_entry(self, rows: Array) -> Array:
        return np.take_along_axis(rows, self.random.integers(self.layout.width, size=(len(rows), 1)), axis=1)

    def simplified(self, row: Array) -> Array:
        """A point with smaller and rounder entries at which the statement surely still fails."""
        idle = 0
        for _ in range(MAX_SHRINKS):
            rows = self.equations.met(self._rounder(np.tile(row, (self.count, 1))))
            rows = np.concatenate([row[None], rows[self.screened(rows).failing]])
            simplest = self.layout.complexity(rows).argmin()
            row, idle = rows[simplest], 0 if simplest else idle + 1
            if idle == PATIENCE:
                break
        return row

    def _rounder(self, rows: Array) -> Array:
        random, each = self.random, (len(rows), 1)
        largest = np.abs(rows).max(initial=2)
        factor = largest ** (random.random(each) ** 2)
        grid = random.choice([1, 1, 2, 4, 10, 100], each)
        changes = [
            np.ones(rows.shape),
            np.zeros(rows.shape),
            np.abs(rows),
            self._one_entry(rows),
            rows - np.sign(rows),
            np.round(rows / factor),
            np.round(rows / factor + random.uniform(-1, 1, rows.shape)),
            np.round(np.sign(rows) * np.abs(rows) ** random.random(each)),
            np.round(rows / largest * random.integers(1, 30, each)),
            np.round(rows * grid) / grid,
            _to_digits(rows, random.integers(1, 4, each)),
        ]
        changed = np.choose(random.integers(len(changes), size=each), changes)
        return self.layout.rounded(np.where(self._chosen(rows), changed, rows))


def _to_digits(values: Array, digits: Array | int) -> Array:
    unit = 10 ** (np.floor(np.log10(np.abs(values) + (values == 0))) + 1 - digits)
    return np.asarray(np.round(values / unit) * unit)


def _landmarks(statement: Statement) -> list[float]:
    sides = [
        side for one in relations(*statement.assumptions, statement.goal) for side in (one.left, one.right)
    ]
    numbers = {part.value for part in subterms(*sides) if part.op == "number"}
    return sorted(float(value) for value in numbers if abs(value) < 10**15)
