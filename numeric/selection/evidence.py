"""What features tell about the class, by predicting each row from the others that share its values.

That is mutual information, in nats and summed over the rows, with each row left out of its own counts. So a
value that occurs once earns nothing, and many values that tell nothing cost more than they earn.
"""

from dataclasses import dataclass

import numpy as np

from featproof.numeric.arrays import Array, run_lengths, run_starts
from featproof.numeric.dataset import Target

#: A cell's class shares are drawn towards those expected without it, as if by this many more rows.
PRIOR_ROWS = 4


def row_worth(target: Target) -> float:
    """What one row counts for: 1, or less where the rows of a group tend to repeat one class."""
    if target.subjects is None:
        return 1.0
    rows, classes = len(target.codes), len(target.classes)
    sizes = np.bincount(target.subjects)
    alike = np.unique(target.subjects * classes + target.codes, return_counts=True)[1]
    by_chance = float(((target.totals / rows) ** 2).sum())
    # The variance of the class counts, over what it would be if the rows were independent.
    inflation = ((alike**2).sum() - by_chance * (sizes**2).sum()) / (rows * max(1 - by_chance, 1e-9))
    return 1 / max(float(inflation), 1.0)


def left_out_share(alike: Array, rows: Array, expected: Array) -> Array:
    """The chance of a row's class, given the other `rows` of its cell, of which `alike` have that class."""
    others_alike, others = np.maximum(alike - 1, 0), np.maximum(rows - 1, 0)
    return np.asarray((others_alike + PRIOR_ROWS * expected) / (others + PRIOR_ROWS))


def evidence(alike: Array, rows: Array, expected: Array) -> Array:
    """How much better the `alike` rows of a cell are predicted than by the `expected` share."""
    return np.asarray(alike * np.log(left_out_share(alike, rows, expected) / expected))


@dataclass(frozen=True)
class Pool:
    """Features as small codes, indexed (feature, row)."""

    codes: Array
    target: Target

    def alone(self) -> tuple[Array, Array]:
        """For each feature, its evidence and its entropy."""
        return self.beside(np.zeros(self.codes.shape[1], dtype=np.int64))

    def beside(self, given: Array) -> tuple[Array, Array]:
        """For each feature, its evidence once `given` is known, and the entropy that `given` leaves in it."""
        labels, classes, worth = self.target.codes, len(self.target.classes), row_worth(self.target)
        given = given.astype(np.int64)
        sizes = np.bincount(given)
        contexts = given * classes + labels
        width = len(sizes) * classes
        alike = np.bincount(contexts, minlength=width)
        shares = np.maximum(self.target.totals, 1) / len(labels)
        expected = left_out_share(worth * alike, worth * sizes.repeat(classes), np.tile(shares, len(sizes)))

        told, left = [], []
        step = max(2**17 // len(labels), 1)
        for start in range(0, len(self.codes), step):
            block = self.codes[start : start + step]
            values = int(block.max()) + 1
            possible = len(block) * values * width
            # Sums are much quicker in the smallest type that holds them.
            keys = block.astype(np.min_scalar_type(-possible - 1))
            keys += np.arange(len(block), dtype=keys.dtype)[:, None] * values
            keys *= width
            keys += contexts.astype(keys.dtype)
            cells, alike = _tally(keys.ravel(), possible)
            starts = run_starts(cells // classes)
            rows = np.add.reduceat(alike, starts).repeat(run_lengths(starts, len(cells)))
            feature, context = cells // (values * width), cells % width
            told.append(np.bincount(feature, evidence(worth * alike, worth * rows, expected[context])))
            left.append(np.bincount(feature, alike * np.log(sizes[context // classes] / rows)))
        return np.concatenate(told), np.concatenate(left)


def _tally(keys: Array, possible: int) -> tuple[Array, Array]:
    """The keys that occur, in order, and how often."""
    if possible > 4 * len(keys):
        return np.unique(keys, return_counts=True)
    counts = np.bincount(keys)
    occurring = np.flatnonzero(counts)
    return occurring, counts[occurring]
