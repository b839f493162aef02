"""The smallest branch that a ranking allows by default.

A few rows are often of one class by luck, and some metrics put such a branch above any broad split.
"""

import math

import numpy as np

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Dataset, Target
from featproof.numeric.scans.best_splits import Finalists
from featproof.numeric.scans.ranking import BestSplits
from featproof.numeric.scoring.kernels import both_branches
from featproof.numeric.scoring.orientation import split_kernel
from featproof.symbolic.catalogue import information_gain
from featproof.symbolic.metric import Metric

#: Fewer rows of a class than this are set apart by chance too often to count as isolated.
FEWEST_ISOLATED = 3


def rewards_tiny_branches(metric: Metric, classes: int) -> bool:
    """Whether 5 rows of one class, among 5,000 of each, score above a broad split that tells far more."""
    left = np.zeros((classes, 3), dtype=np.int64)
    left[0, 0] = left[-1, 1] = 5
    left[:, 2] = np.linspace(2000, 3000, classes)
    *tiny, broad = split_kernel(metric, classes).floats(both_branches(left, np.full(classes, 5000)))[0]
    return any(score > broad for score in tiny)


def default_min_rows(metric: Metric, data: Dataset) -> int:
    """1, or for a metric that rewards tiny branches the square root of the rows, up to 5% of them."""
    if not rewards_tiny_branches(metric, len(data.target.classes)):
        return 1
    return max(min(data.rows // 20, math.isqrt(data.rows)), 1)


def best_splits(
    data: Dataset, metric: Metric, multiway: bool, n_jobs: int | None, min_rows: int | None
) -> BestSplits:
    """A given `min_rows` holds for every branch. The default makes two exceptions.

    One is a split that isolates a rare class. The other is an unsplit category with some rare values, so long
    as enough rows lie outside its commonest.
    """
    if min_rows is not None:
        return BestSplits(data, metric, multiway, n_jobs, min_rows)
    least = default_min_rows(metric, data)
    has_rare_class = any(len(rows) < 2 * least for rows in data.target.members)
    exceptions = (
        _exceptions(data, multiway, n_jobs, least) if least > 1 and (multiway or has_rare_class) else []
    )
    return BestSplits(data, metric, multiway, n_jobs, least, exceptions)


def _exceptions(data: Dataset, multiway: bool, n_jobs: int | None, least: int) -> list[Finalists]:
    """Among the features' most informative splits, of any size, those that count all the same."""
    by_gain, found = BestSplits(data, information_gain, multiway, n_jobs), []
    totals = data.target.totals
    for place in np.flatnonzero(by_gain.tables.branches > 1).tolist():
        table, cut = np.array(by_gain.tables[place], dtype=totals.dtype), by_gain.cuts[place]
        is_broad = int(totals.sum() - table.sum(axis=1).max()) * data.rows >= least * int(totals.sum())
        counts = cut is None if is_broad else _isolates_a_class(table, data.target)
        if counts:
            found.append(Finalists(np.array([place]), table.T[:, :, None], np.array([-1]), [cut]))
    return found


def _isolates_a_class(table: Array, target: Target) -> bool:
    """Whether most of a class lies outside the largest branch, and is most of what lies there."""
    apart = target.totals - table[table.sum(axis=1).argmax()]
    commonest = int(apart.argmax())
    count, total = int(apart[commonest]), int(target.totals[commonest])
    is_enough = count * len(target.members[commonest]) >= FEWEST_ISOLATED * total
    return is_enough and 2 * count > max(total, int(apart.sum()))
