"""The ways of picking features that `choose` compares: metrics, the joint search, and score functions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Columns, Dataset
from featproof.numeric.scans.ranking import BestSplits
from featproof.numeric.scans.small_branches import best_splits
from featproof.numeric.selection import joint_search
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.metric import Metric


@dataclass(frozen=True)
class JointSearch:
    name: str = "joint"


@dataclass(frozen=True)
class ScoreFunction:
    """As SelectKBest takes it: from features and labels to scores, or to scores and p-values."""

    name: str
    function: Callable[..., Any]

    def scores(self, data: Dataset) -> Array:
        """In the order of the data's places. The function sees a category as its code."""
        parts = [_filled(group) for group in data.groups]
        is_sparse = any(group.is_sparse for group in data.groups)
        matrix = (
            scipy.sparse.hstack(list(map(scipy.sparse.csc_array, parts)), "csc")
            if is_sparse
            else np.hstack(parts)
        )
        order = np.argsort(np.concatenate([group.places for group in data.groups]))
        try:
            # A constant feature makes some functions divide 0 by 0. Its score of NaN comes last.
            with np.errstate(divide="ignore", invalid="ignore"):
                found = self.function(matrix[:, order], data.target.codes)
            scores = np.asarray(found[0] if isinstance(found, tuple) else found, dtype=float)
        except ValueError as error:
            raise InputError(f"{self.name} cannot score this data: {shorten(str(error), 200)}") from None
        if scores.shape != order.shape:
            raise InputError(f"{self.name} must give one score for each of the {len(order):,} features.")
        return scores


def _filled(group: Columns) -> Any:
    """A missing value becomes its column's mean, or 0 in a sparse matrix."""
    values = group.values.astype(float)
    if group.is_sparse:
        values.data[np.isnan(values.data)] = 0
        return values
    missing = np.isnan(values)
    means = np.nansum(values, axis=0) / np.maximum((~missing).sum(axis=0), 1)
    return np.where(missing, means, values)


Rival = Metric | JointSearch | ScoreFunction


@dataclass(frozen=True)
class Selecting:
    """How each rival picks its features."""

    top: int
    multiway: bool
    min_rows: int | None
    seed: int

    def ranked(self, data: Dataset, metric: Metric) -> BestSplits:
        return best_splits(data, metric, self.multiway, 1, self.min_rows)

    def picks(self, data: Dataset, rival: Rival) -> list[int]:
        if isinstance(rival, JointSearch):
            return joint_search.picks(data, self.top, self.seed)
        if isinstance(rival, ScoreFunction):
            order = data.places[np.argsort(-rival.scores(data), kind="stable")]
        else:
            order = self.ranked(data, rival).order
        return [int(place) for place in order[: self.top]]

    def picked_by_position(self, best: BestSplits) -> int:
        """How many of the picks tie with a feature that is left out."""
        return int((best.levels[: self.top] == best.levels[self.top]).sum())
