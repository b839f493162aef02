"""What someone who scores a data set's splits by a metric should know of it."""

import numpy as np

from featproof.numeric.remedies import remedy
from featproof.numeric.scoring.kernels import both_branches
from featproof.numeric.scoring.orientation import orientation_notes, split_kernel
from featproof.symbolic.metric import Metric


def cautions(metric: Metric, classes: int, has_min_rows: bool) -> list[str]:
    notes = list(orientation_notes(metric, classes))
    if _favours_one_row(metric, classes):
        notes.append(
            f"{metric.name} can be infinite where a cell is empty, so any branch that lacks a class ties "
            "with a perfect split, above all finite scores."
            + (remedy("Set the smallest branch", "min_rows") if has_min_rows else "")
            + " To keep scores finite, add 1/2 to each cell, as in odds_ratio(a+1/2, b+1/2, c+1/2, d+1/2)."
        )
    return notes


def _favours_one_row(metric: Metric, classes: int) -> bool:
    """Whether a split that sets one row of the first or the last class apart scores infinity."""
    one_row = np.zeros((classes, 2), dtype=np.int64)
    one_row[0, 0] = one_row[-1, 1] = 1
    low = split_kernel(metric, classes).floats(both_branches(one_row, np.arange(classes) + 10))[1]
    return bool(np.isposinf(low).any())
