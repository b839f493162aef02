"""d_p: the least ℓp distance between two joint tables, over all orders of their rows and classes.

Classes are matched by branch and bound. At a node, the classes matched so far are compared as they are and
the rest of each row in sorted order, which no class map can beat; then rows are assigned.
"""

import heapq
import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from featproof.numeric.arrays import Array
from featproof.numeric.geometry.assignment import least_largest, least_total, merging_pays
from featproof.numeric.geometry.exponent import Exponent, is_exact, raised, root
from featproof.numeric.geometry.joint import Joint
from featproof.symbolic.errors import InputError

BUDGET = 5000  # row assignments of 100 rows; larger ones count for more, by the square of their rows
MAX_ASSIGNED_ROWS = 4000
MAX_CELLS = 5_000_000

Matching = tuple[tuple[int | None, int | None], ...]


@dataclass(frozen=True, repr=False)
class Distance:
    """The matchings pair indices of the first table with those of the second; None is an added zero line.

    They attain `distance`. Unless `complete`, the search stopped at its budget: d_p then lies between `lower`
    and `upper`, `distance` is `upper`, and `power` is None.
    """

    p: Exponent
    distance: float
    power: Fraction | None
    complete: bool
    lower: float
    upper: float
    rows: Matching
    classes: Matching
    nodes: int


def distance(first: Joint, second: Joint, p: Exponent, budget: int = BUDGET) -> Distance:
    search = _Search(first, second, p)
    lower = search.run(budget)
    low, high = (Fraction(cost) * search.unit for cost in (lower, search.best))
    complete = lower >= search.best
    return Distance(
        p=p,
        distance=root(high, p),
        power=high if complete and is_exact(p) else None,
        complete=complete,
        lower=root(high, p) if complete else root(low, p) * (1 - 1e-9),
        upper=root(high, p) if complete else root(high, p) * (1 + 1e-9),
        rows=_matching(enumerate(search.row_map.tolist()), len(first.counts), len(second.counts)),
        classes=_matching(enumerate(search.class_map), len(first.counts[0]), len(second.counts[0])),
        nodes=search.nodes,
    )


def equivalent(first: Joint, second: Joint) -> bool:
    """Whether two tables are the same point: equal up to order, and to empty rows and classes."""
    found = distance(first, second, 1)
    if found.lower == 0 and not found.complete:
        raise InputError(
            "The tables have too many classes that look alike to decide whether they are equivalent."
        )
    return found.power == 0


def _matching(pairs: Any, first: int, second: int) -> Matching:
    return tuple((i if i < first else None, j if j < second else None) for i, j in pairs)


class _Side:
    """One table padded to the common shape, in whole multiples of the common unit, with equal rows merged."""

    def __init__(self, joint: Joint, shape: tuple[int, int], scale: int) -> None:
        padding = (0,) * (shape[1] - len(joint.counts[0]))
        copies: dict[tuple[int, ...], list[int]] = {}
        for index in range(shape[0]):
            row = joint.counts[index] + padding if index < len(joint.counts) else (0,) * shape[1]
            copies.setdefault(row, []).append(index)
        self.rows: Array = np.array(list(copies), dtype=object) * (scale // joint.total)
        self.indices = list(copies.values())
        self.copies = np.array([len(indices) for indices in self.indices])

    def padded(self) -> Array:
        which = np.repeat(np.arange(len(self.rows)), self.copies)[np.argsort(np.concatenate(self.indices))]
        return self.rows[which]


class _Search:
    def __init__(self, first: Joint, second: Joint, p: Exponent) -> None:
        shape = max(len(first.counts), len(second.counts)), max(len(first.counts[0]), len(second.counts[0]))
        if shape[0] * shape[1] > MAX_CELLS:
            raise InputError(
                f"The tables span {shape[0]:,} × {shape[1]:,} cells; the limit is {MAX_CELLS:,}."
            )
        scale = math.lcm(first.total, second.total)
        self.p, self.size, self.width, self.nodes = p, shape[0], shape[1], 0
        self.first, self.second = _Side(first, shape, scale), _Side(second, shape, scale)
        self.unit = raised(Fraction(1, scale), p)
        # Costs are int64 where they fit, floats for a p that is not whole, and otherwise Python numbers.
        top = max(self.first.rows.max(), self.second.rows.max())
        bits = (1 if p == math.inf else p) * top.bit_length() + (shape[0] * shape[1]).bit_length()
        self.cost_type: Any = (
            (np.int64 if bits < 62 else object) if is_exact(p) else float if bits < 1000 else object
        )
        if self.cost_type is object and not is_exact(p):
            self.unit /= 2**200
        for side in (self.first, self.second):
            side.rows = side.rows.astype(np.int64 if top < 2**62 else object)
        self.by_mass = np.argsort(
            -(self.first.copies @ self.first.rows.astype(object)), kind="stable"
        ).tolist()
        self.best: Any = None

    def run(self, budget: int) -> Any:
        """Leaves the best matching found, and returns a lower bound that equals its cost if it is optimal."""
        x, y = self.first.padded(), self.second.padded()
        floor = self._total(self._powers(np.sort(x, axis=None) - np.sort(y, axis=None)))
        greedy = tuple(np.argsort(-y.astype(object).sum(axis=0), kind="stable").tolist())
        row_map = np.empty(self.size, dtype=np.int64)
        row_map[np.lexsort(x[:, self.by_mass[::-1]].T)] = np.lexsort(y[:, greedy[::-1]].T)
        self._offer(
            self._total(self._powers(x[:, self.by_mass] - y[np.ix_(row_map, greedy)])), greedy, row_map
        )

        merged = merging_pays(self.first.copies, self.second.copies)
        rows = max(len(self.first.rows), len(self.second.rows)) if merged else self.size
        if rows > MAX_ASSIGNED_ROWS // (4 if merged else 1) or self.best <= floor:
            return floor
        allowed = budget / max(1, (rows / 100) ** 2 * max(1, self.width / 8))
        self._bound(greedy)
        waiting: list[tuple[Any, int, tuple[int, ...]]] = [(floor, 0, ())]
        while waiting and waiting[0][0] < self.best:
            bound, _, matched = waiting[0]
            children = self._children(matched)
            if self.nodes + len(children) > allowed + 2:
                return bound
            heapq.heappop(waiting)
            for child in children:
                if len(child) == self.width - 1:
                    child = (*child, *(set(range(self.width)) - set(child)))
                if child != greedy and (value := self._bound(child)) < self.best:
                    heapq.heappush(waiting, (max(value, bound), -len(child), child))
        return self.best

    def _children(self, matched: tuple[int, ...]) -> list[tuple[int, ...]]:
        """One child for each distinct column not yet matched."""
        free = {
            tuple(self.second.rows[:, j].tolist()): j for j in reversed(range(self.width)) if j not in matched
        }
        return [(*matched, j) for j in sorted(free.values())]

    def _bound(self, matched: tuple[int, ...]) -> Any:
        self.nodes += 1
        depth, free = len(matched), [j for j in range(self.width) if j not in matched]
        x, y = self.first.rows[:, self.by_mass], self.second.rows[:, [*matched, *free]]
        x[:, depth:], y[:, depth:] = np.sort(x[:, depth:], axis=1), np.sort(y[:, depth:], axis=1)
        cost = self._powers(x[:, 0, None] - y[:, 0])
        for j in range(1, self.width):
            (np.maximum if self.p == math.inf else np.add)(
                cost, self._powers(x[:, j, None] - y[:, j]), out=cost
            )
        flow = (least_largest if self.p == math.inf else least_total)(
            cost, self.first.copies, self.second.copies
        )
        used = flow > 0
        value = self._total(cost[used] if self.p == math.inf else cost[used] * flow[used].astype(cost.dtype))
        if not free and value < self.best:
            self._offer(value, matched, self._row_map(flow))
        return value

    def _powers(self, differences: Array) -> Array:
        sizes: Array = np.abs(differences)
        order = 1 if self.p == math.inf else self.p
        if self.cost_type is not object:
            return np.asarray(sizes.astype(self.cost_type, copy=False) ** order)
        distinct, which = np.unique(sizes, return_inverse=True)
        # Powers too large for floats are kept as whole multiples of 2^-200.
        whole = [
            x**order if is_exact(self.p) else int(raised(Fraction(x), order) * 2**200)
            for x in distinct.tolist()
        ]
        return np.array(whole, dtype=object)[which].reshape(sizes.shape)

    def _total(self, costs: Array) -> Any:
        total = costs.max() if self.p == math.inf else costs.sum()
        return total.item() if isinstance(total, np.generic) else total

    def _offer(self, cost: Any, matched: tuple[int, ...], row_map: Array) -> None:
        self.best, self.row_map = cost, row_map
        self.class_map = [j for _, j in sorted(zip(self.by_mass, matched, strict=True))]

    def _row_map(self, flow: Array) -> Array:
        sources, targets = ([iter(indices) for indices in side.indices] for side in (self.first, self.second))
        row_map = np.empty(self.size, dtype=np.int64)
        for i, j in zip(*np.nonzero(flow), strict=True):
            for _ in range(flow[i, j]):
                row_map[next(sources[i])] = next(targets[j])
        return row_map
