"""Looking for a counterexample to a statement with arrays, at the smallest sizes that have one.

Floats only suggest points, and the checker confirms each. The amount of work is fixed, so a search finds the
same on every machine. If the clock runs out first, it ends with what it has.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.deciding.gate import refutes
from featproof.proofs.search.array_descent import Descent
from featproof.proofs.search.array_estimates import work
from featproof.proofs.search.array_screening import Screened
from featproof.proofs.search.layouts import Layout, Sizes
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.clock import OutOfTime, tick
from featproof.symbolic.language.statements import Logic, Relation, Statement
from featproof.symbolic.language.terms import ZERO


@dataclass(frozen=True)
class Effort:
    """Sizes up to `mixed` are tried in every combination, and the others of `ladder` alone or all alike.

    One batch of points computes about `values` floats. One point may take `max_work` of them.
    """

    ladder: tuple[int, ...]
    mixed: int
    values: int
    max_work: int
    batches: int
    generations: int
    doubts: int


QUICK = Effort((*range(2, 7), 8, 12, 20, 50, 128), 3, 200_000, 10_000, batches=1, generations=0, doubts=4)
PATIENT = Effort(
    (*range(2, 13), 16, 20, 25, 32, 50, 80, 128, 200, 400, 1000),
    mixed=5, values=400_000, max_work=60_000, batches=2, generations=12, doubts=16,
)  # fmt: skip
#: At the smallest sizes, and just below those of a counterexample, a search goes this many times as deep.
THOROUGH = 3
#: The smallest sizes are tried whatever the effort, unless one point takes more work than this.
MAX_WORK = 500_000
MAX_COMBINATIONS = 27
FEWEST_POINTS, MOST_POINTS = 24, 600


class AnySize:
    """`reached` is the largest size at which a search has looked with all named sizes alike, or else 0."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.names = [name for name, kind in statement.variables if kind == "size"]
        self.reached = 0
        self._rejected: list[Point] = []
        self._seed = 0

    def quickly(self) -> Point | None:
        return self._search(QUICK)

    def patiently(self) -> Point | None:
        return self._search(PATIENT)

    def _search(self, effort: Effort) -> Point | None:
        best = None
        with suppress(OutOfTime):
            for sizes in self._ladder(effort):
                is_small = effort is PATIENT and max(sizes.values(), default=2) <= 3
                if (best := self._at(sizes, effort, THOROUGH if is_small else 1)) is not None:
                    for smaller in self._lowered(sizes):
                        best = smaller
                    break
        return best

    def _ladder(self, effort: Effort) -> list[Sizes]:
        count = len(self.names)
        mixed = sorted(product(range(2, effort.mixed + 1), repeat=count), key=sum)[:MAX_COMBINATIONS]
        alike = [(size,) * count for size in effort.ladder]
        alone = [
            tuple(size if place == large else 2 for place in range(count))
            for size, large in product(effort.ladder, range(count))
        ]
        rungs = sorted({*mixed, *alike, *alone}, key=lambda sizes: (sum(sizes), sizes))
        every = [dict(zip(self.names, rung, strict=True)) for rung in rungs]
        most = min(max(effort.max_work, self._work(every[0])), MAX_WORK)
        return [sizes for sizes in every if self._work(sizes) <= most]

    def _work(self, sizes: Sizes) -> int:
        whole = Logic("and", (*self.statement.assumptions, self.statement.goal))
        return work(Layout(self.statement, sizes), whole)

    def _lowered(self, sizes: Sizes) -> Iterator[Point]:
        """Counterexamples at ever smaller sizes. Each size is bisected, as if any larger one had one too."""
        for name in self.names:
            none_at = 1
            while sizes[name] - none_at > 1:
                fewer = {**sizes, name: (none_at + sizes[name] + 1) // 2}
                if (found := self._at(fewer, PATIENT, THOROUGH)) is None:
                    none_at = fewer[name]
                else:
                    sizes = fewer
                    yield found

    def _at(self, sizes: Sizes, effort: Effort, depth: int) -> Point | None:
        layout = Layout(self.statement, sizes)
        count = int(np.clip(effort.values // self._work(sizes), FEWEST_POINTS, MOST_POINTS))
        self._seed += 1
        descent = Descent(self.statement, layout, count, self._seed)
        batches, distances = [], []
        for _ in range(effort.batches * depth):
            rows = descent.drawn()
            found = descent.screened(rows)
            if (point := self._confirmed(descent, rows, found, effort)) is not None:
                return point
            batches.append(rows)
            distances.append(found.distance)
        self.reached = max(self.reached, min(sizes.values(), default=0))
        if not (effort.generations and layout.width):
            return None
        rows, distance = np.concatenate(batches), np.concatenate(distances)
        rows = descent.towards_failure(rows, distance, effort.generations * depth)
        return self._confirmed(descent, rows, descent.screened(rows), effort)

    def _confirmed(self, descent: Descent, rows: Array, found: Screened, effort: Effort) -> Point | None:
        """The simplest of the failing rows that the checker accepts, or of the suspect ones."""
        layout, candidates = descent.layout, []
        if found.failing.any():
            row = _simplest(layout, rows[found.failing])
            candidates += [descent.simplified(row), row] if layout.width else [row]
        if found.suspect.any() and len(self._rejected) < effort.doubts:
            candidates.append(_simplest(layout, rows[found.suspect]))
        for point in map(layout.exactly, candidates):
            if point not in self._rejected:
                tick()
                if refutes(self.statement, point):
                    return point
                self._rejected.append(point)
        return None


def _simplest(layout: Layout, rows: Array) -> Array:
    return np.asarray(rows[layout.complexity(rows).argmin()])


def example(statement: Statement) -> Point | None:
    """A point that meets the conditions."""
    search = AnySize(replace(statement, goal=Relation(ZERO, ">")))
    return search.quickly() or search.patiently()
