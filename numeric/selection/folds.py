"""Seeded folds for cross-validation."""

from collections.abc import Iterator

import numpy as np

from featproof.numeric.arrays import Array


def folds(labels: Array, count: int, seed: int) -> Iterator[tuple[Array, Array]]:
    """Training and test rows. Classes are dealt out evenly, even those with fewer rows than there are
    folds."""
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    dealt = shuffled[np.argsort(labels[shuffled], kind="stable")]
    for fold in range(min(count, len(labels))):
        yield np.setdiff1d(dealt, dealt[fold::count]), dealt[fold::count]
