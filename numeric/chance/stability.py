"""How often each feature stays among the best when half of the rows are left out."""

import numpy as np

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Dataset, Target
from featproof.numeric.progress import track
from featproof.numeric.scans.small_branches import best_splits
from featproof.symbolic.metric import Metric


def stability(
    data: Dataset,
    metric: Metric,
    top: int,
    resamples: int,
    seed: int,
    multiway: bool = False,
    min_rows: int | None = 1,
    n_jobs: int | None = None,
) -> Array:
    """By place, the share of resamples in which a feature is among the `top`.

    A resample is half of each class, drawn without replacement: repeated rows would flatter features with
    many values. Features that tie for the last places share them, and one with no split takes none.
    """
    random, kept = np.random.default_rng(seed), np.zeros(len(data.names))
    for _ in track(range(resamples), "Resampling rows"):
        half = data.at_rows(_half_of_the_rows(data.target, random))
        best = best_splits(half, metric, multiway, n_jobs, min_rows and _half(min_rows))
        better, as_good = (np.searchsorted(best.levels, best.levels, side) for side in ("left", "right"))
        has_split = best.tables.branches[best.order] > 1
        kept[best.order] += np.clip((top - better) / (as_good - better), 0, 1) * has_split
    return kept / resamples


def _half_of_the_rows(target: Target, random: np.random.Generator) -> Array:
    """Half of each class's rows, or where rows come in groups, half of its groups."""
    if target.subjects is None:
        return np.sort(
            np.concatenate([random.permutation(rows)[: _half(len(rows))] for rows in target.members])
        )
    by_class = Target(target.subject_classes(), target.classes)
    return np.flatnonzero(np.isin(target.subjects, _half_of_the_rows(by_class, random)))


def _half(count: int) -> int:
    return (count + 1) // 2
