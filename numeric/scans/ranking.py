"""Features in certified order of their best split's score."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Dataset
from featproof.numeric.scans.best_splits import Finalists, finalists, winners
from featproof.numeric.scans.blocks import over_blocks
from featproof.numeric.scans.screen import Screen
from featproof.numeric.scans.split_rules import Cut, describe, in_own_units, threshold
from featproof.numeric.scoring.kernels import Rows
from featproof.numeric.scoring.ordering import Judge, certified_ranks
from featproof.numeric.scoring.orientation import split_kernel
from featproof.symbolic.metric import Metric


@dataclass(frozen=True, slots=True)
class RankedFeature:
    """`split` is the condition for branch 0. Features that tie exactly share a `rank`.

    `column` counts the features from 0, and `position` the columns of the user's own table. `branches`
    has each branch's rows of each class, or with weights their sum.
    """

    rank: int
    feature: str
    column: int
    score: float
    split: str | None
    threshold: float | None
    accuracy: float
    tied: bool
    undecided: bool
    position: int
    branches: tuple[tuple[float, ...], ...]
    p_value: float | None = None
    adjusted_p_value: float | None = None
    stability: float | None = None
    #: The value of each branch of an unsplit feature, if it is near enough the top to be shown.
    values: tuple[str, ...] = field(default=(), metadata={"json": False})


class Tables:
    """Each feature's table, by place. They stay in arrays, as few are ever asked for."""

    def __init__(self, totals: Array, count: int) -> None:
        self.branches, self._index = np.ones(count, dtype=np.int64), np.zeros(count, dtype=np.int64)
        #: The rows that each table classifies rightly.
        self.correct = np.full(count, totals.max(), dtype=totals.dtype)
        self._counts = {1: totals[:, None, None]}

    def put(self, places: Array, counts: Array) -> None:
        """All the tables that have one number of branches, indexed (class, branch, table)."""
        self._counts[counts.shape[1]] = counts
        self.branches[places], self._index[places] = counts.shape[1], np.arange(len(places))
        self.correct[places] = counts.max(axis=0).sum(axis=0)

    def __getitem__(self, place: int) -> Rows:
        return tuple(map(tuple, self._counts[self.branches[place]][:, :, self._index[place]].T.tolist()))


class BestSplits:
    """Every feature's best split. `order` lists their places from the best, ties going to the earlier one.

    A split counts only if each of its branches holds `min_rows` rows or more, whatever their weights.
    So do the `exceptions`, whose features lead those that they tie with. Features with no split come last.
    """

    def __init__(
        self,
        data: Dataset,
        metric: Metric,
        multiway: bool = False,
        n_jobs: int | None = None,
        min_rows: int = 1,
        exceptions: Sequence[Finalists] = (),
    ) -> None:
        self.data, self.scorer = data, split_kernel(metric, len(data.target.classes))
        self.min_rows, self.excepted = min_rows, [int(place) for one in exceptions for place in one.places]
        target, count = data.target, len(data.names)
        self.tables = Tables(target.totals, count)
        self.cuts: list[Cut | None] = [None] * count
        self.bounds: Any = np.full((3, count), np.nan)
        numeric = not all(group.categorical for group in data.groups)
        screen = Screen(self.scorer.metric, target) if numeric else None
        by_branches: dict[int, list[Finalists]] = defaultdict(list)
        options = (self.scorer, screen, multiway, min_rows)
        for found in chain(over_blocks(finalists, data, n_jobs, "Scoring features", *options), [exceptions]):
            for part in found:
                by_branches[part.counts.shape[1]].append(part)
        for alike in by_branches.values():
            self._settle(Finalists.joined(alike))
        places = data.places
        is_split = ~np.isnan(self.bounds[1, places])
        split, unsplit = places[is_split], places[~is_split]
        if len(unsplit):
            whole = self.scorer.precise_bounds(self.tables[unsplit[0]], target.unit)
            self.bounds[:, unsplit] = np.array(whole)[:, None]
        ranks, undecided = np.full(len(places), -1), np.zeros(len(places), dtype=bool)
        ranks[is_split], undecided[is_split] = certified_ranks(
            Judge(self.scorer, target.unit),
            self.bounds[:, split],
            lambda indices: [self.tables[place] for place in split[indices]],
        )
        descending = np.lexsort((~np.isin(places, self.excepted), -ranks))
        self.order, self.levels = places[descending], -ranks[descending]
        self.undecided = undecided[descending]

    def _settle(self, found: Finalists) -> None:
        best, bounds = winners(
            found.places, found.counts, found.precedence, self.scorer, self.data.target.unit
        )
        places = found.places[best]
        self.bounds[:, places] = bounds
        self.tables.put(places, found.counts[:, :, best])
        for place, index in zip(places.tolist(), best.tolist(), strict=True):
            self.cuts[place] = found.cuts[index]

    def entries(self) -> tuple[RankedFeature, ...]:
        data, total = self.data, int(self.data.target.totals.sum())
        first = np.searchsorted(self.levels, self.levels, "left")
        tied = np.searchsorted(self.levels, self.levels, "right") - first > 1
        bounds = self.bounds[:, self.order]
        scores = self.scorer.polished(bounds, lambda i: self.tables[self.order[i]], data.target.unit)
        # Scores never rise down the list: not by rounding, nor for a feature with no split.
        scores = np.minimum.accumulate(scores)[first]
        entries, branches, correct = [], self.tables.branches.tolist(), self.tables.correct.tolist()
        columns = (self.order, first + 1, scores, tied & ~self.undecided, self.undecided)
        for place, rank, score, is_tied, undecided in zip(
            *(column.tolist() for column in columns), strict=True
        ):
            cut = self.cuts[place]
            limit = threshold(in_own_units(cut, data)) if cut else None
            multiway = f"{branches[place]} values" if branches[place] > 1 else None
            split, accuracy = describe(cut, data, limit) if cut else multiway, correct[place] / total
            name, position = data.names[place], data.positions[place] if data.positions else place
            table = self._in_given_units(self.tables[place])
            entries.append(
                RankedFeature(
                    rank, name, place, score, split, limit, accuracy, is_tied, undecided, position, table
                )
            )
        return tuple(entries)

    def _in_given_units(self, table: Rows) -> tuple[tuple[float, ...], ...]:
        if self.data.target.weights is None:
            return table
        return tuple(tuple(float(count * self.data.target.unit) for count in row) for row in table)
