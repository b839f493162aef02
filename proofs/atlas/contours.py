"""Lines of equal score in ROC space, for a picture."""

from dataclasses import dataclass

import contourpy
import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.search.estimates import Estimates
from featproof.symbolic.metric import Metric

POINTS, LEVELS = 81, 7


@dataclass(frozen=True, eq=False)
class Contour:
    """Each line is an array of (false positive rate, true positive rate)."""

    score: float
    lines: tuple[Array, ...]


def contours(metric: Metric, sizes: tuple[int, int]) -> tuple[Contour, ...]:
    """From the lowest score up, at round levels that cut the square into about equal areas."""
    rates = np.linspace(0, 1, POINTS).clip(1e-4, 1 - 1e-4)
    fpr, tpr = np.meshgrid(rates, rates)
    cells = (sizes[0] * (1 - fpr), sizes[1] * (1 - tpr), sizes[0] * fpr, sizes[1] * tpr)
    estimates = Estimates({name: cell.ravel() for name, cell in zip("abcd", cells, strict=True)})
    scores = np.ma.masked_invalid(estimates.of(metric.term)[0].reshape(fpr.shape).round(9))
    values = scores.compressed()
    # Accuracy is flat on much of the square, and a line at its least value would only trace rounding.
    inside = values[(values > values.min()) & (values < values.max())]
    cuts = np.quantile(inside, (np.arange(LEVELS) + 0.5) / LEVELS)
    levels = sorted({float(f"{cut:.2g}") for cut in cuts})
    tracer = contourpy.contour_generator(fpr, tpr, scores)
    return tuple(
        Contour(level, tuple(map(np.asarray, tracer.lines(level))))
        for level in levels
        if values.min() < level < values.max()
    )
