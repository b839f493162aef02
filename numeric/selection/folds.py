"""Seeded folds for cross-validation."""

from collections.abc import Iterator

import numpy as np

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Target


def folds(labels: Array, count: int, seed: int) -> Iterator[tuple[Array, Array]]:
    """Training and test rows. Classes are dealt out evenly, even those with fewer rows than there are
    folds."""
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    dealt = shuffled[np.argsort(labels[shuffled], kind="stable")]
    for fold in range(min(count, len(labels))):
        yield np.delete(np.arange(len(labels)), dealt[fold::count]), dealt[fold::count]


def whole_folds(target: Target, count: int, seed: int) -> Iterator[tuple[Array, Array]]:
    """The same, but where rows come in groups, whole groups are dealt out."""
    if target.subjects is None:
        yield from folds(target.codes, count, seed)
        return
    for _, held_out in folds(target.subject_classes(), count, seed):
        is_test = np.isin(target.subjects, held_out)
        yield np.flatnonzero(~is_test), np.flatnonzero(is_test)


def sample_rows(target: Target, most: int, random: np.random.Generator) -> tuple[Array, Array]:
    """About `most` of the rows, in order, and how many rows each stands for. Small classes are kept whole."""
    sizes = target.totals
    ascending = np.sort(sizes)
    # What is left once the smaller classes are taken is shared equally among the others.
    shares = (most - (np.cumsum(ascending) - ascending)) // np.arange(len(sizes), 0, -1)
    taken = np.minimum(sizes, max(shares.max(), 2))
    drawn = [
        random.choice(rows, size, replace=False) for rows, size in zip(target.members, taken, strict=True)
    ]
    rows = np.sort(np.concatenate(drawn))
    return rows, (sizes / np.maximum(taken, 1))[target.codes[rows]]
