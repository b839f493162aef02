"""Each column's best split in a block, certified."""

from dataclasses import dataclass

import numpy as np

from featproof.numeric.arrays import Array, ranges, run_lengths, run_starts
from featproof.numeric.candidates import Candidates
from featproof.numeric.dataset import Columns, Target
from featproof.numeric.kernels import Kernel, Rows, both_branches, rows_of
from featproof.numeric.ordering import Judge
from featproof.numeric.split_rules import Cut

FAN_OUT = 6
SHORT_CHAIN = 32


@dataclass(frozen=True)
class Best:
    """For the features at `places`: the table, its score's value and bounds, and its cut (None if
    unsplit)."""

    places: list[int]
    tables: list[Rows]
    bounds: Array
    cuts: list[Cut] | list[None]


def best_in_block(block: Columns, target: Target, scorer: Kernel, multiway: bool) -> list[Best]:
    candidates = Candidates(block, target)
    if multiway and block.categorical:
        return _unsplit(candidates, target, scorer)
    if not len(candidates):
        return []
    search = _Search(candidates, target, scorer)
    bounded = scorer.metric.convex and len(target.totals) == 2 and not block.categorical
    if bounded and candidates.lengths.max() > SHORT_CHAIN:
        search.score_promising()
    else:
        for chunk in candidates.in_chunks(np.arange(len(candidates))):
            search.score(chunk)
    return [search.winners()]


class _Search:
    """Keeps the splits whose upper bound reaches the best lower bound in their column."""

    def __init__(self, candidates: Candidates, target: Target, scorer: Kernel) -> None:
        self.candidates, self.target, self.scorer = candidates, target, scorer
        self.floor = np.full(candidates.width, -np.inf)
        self.kept: list[tuple[Array, Array, Array, Array]] = []

    def _bounds(self, left: Array) -> Array:
        counts = both_branches(left, self.target.totals)
        self.scorer.require_real(counts, self.target.unit)
        return self.scorer.bounds(counts, self.target.unit)

    def score(self, splits: Array) -> tuple[Array, Array, Array]:
        left, column = self.candidates.left_counts(splits)
        bounds = self._bounds(left)
        np.maximum.at(self.floor, column, bounds[1])
        keep = np.flatnonzero(bounds[2] >= self.floor[column])
        self.kept.append((splits[keep], column[keep], left[:, keep], bounds[:, keep]))
        return left, column, bounds[2]

    def score_promising(self) -> None:
        """Branch and bound. Between two thresholds the counts stay in a box, and a convex score is
        greatest at one of the box's corners."""
        used = self.candidates.lengths > 0
        low, span = self.candidates.starts[used], self.candidates.lengths[used] - 1
        while len(low):
            parts = np.where(span <= 2 * FAN_OUT, np.maximum(span, 1), FAN_OUT)
            box = np.repeat(np.arange(len(low)), parts + 1)
            step = ranges(np.zeros_like(parts), parts + 1)
            splits = low[box] + span[box] * step // parts[box]
            left, column, high = self.score(splits)
            first = np.flatnonzero((box[1:] == box[:-1]) & (np.diff(splits) > 1))
            corners = np.stack(
                [left[0, np.concatenate([first, first + 1])], left[1, np.concatenate([first + 1, first])]]
            )
            reach = np.maximum(
                self._bounds(corners)[2].reshape(2, -1).max(axis=0), np.maximum(high[first], high[first + 1])
            )
            first = first[reach >= self.floor[column[first]]]
            low, span = splits[first] + 1, splits[first + 1] - splits[first] - 2

    def winners(self) -> Best:
        splits, column, left, bounds = (
            np.concatenate(part, axis=-1) for part in zip(*self.kept, strict=True)
        )
        keep = np.flatnonzero(bounds[2] >= self.floor[column])
        keep = keep[np.unique(splits[keep], return_index=True)[1]]
        chain, _, run = self.candidates.locate(splits[keep])
        keep = keep[np.lexsort((chain, run))]
        splits, column, bounds = splits[keep], column[keep], bounds[:, keep]
        counts = both_branches(left[:, keep], self.target.totals)

        starts = run_starts(column)
        lengths = run_lengths(starts, len(column))
        rivals = np.flatnonzero(np.repeat(lengths > 1, lengths))
        if len(rivals):
            level = np.zeros(len(column), dtype=np.int64)
            judge = Judge(self.scorer, self.target.unit)
            level[rivals] = judge.levels(rows_of(counts[:, :, rivals]), column[rivals])[0]
            starts = np.lexsort((-level, column))[starts]
        cuts = self.candidates.cuts(splits[starts])
        return Best(cuts.place.tolist(), rows_of(counts[:, :, starts]), bounds[:, starts], cuts.unpack())


def _unsplit(candidates: Candidates, target: Target, scorer: Kernel) -> list[Best]:
    """Each categorical column as one table with a branch per value."""
    found = []
    for branches in np.unique(candidates.lengths[candidates.lengths > 0]).tolist():
        columns = np.flatnonzero(candidates.lengths == branches)
        counts, _ = candidates.left_counts(ranges(candidates.starts[columns], candidates.lengths[columns]))
        counts = np.ascontiguousarray(counts.reshape(len(counts), -1, branches).transpose(0, 2, 1))
        places, bounds = candidates.block.places[columns].tolist(), scorer.bounds(counts, target.unit)
        found.append(Best(places, rows_of(counts), bounds, [None] * len(places)))
    return found
