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
        yield np.setdiff1d(dealt, dealt[fold::count]), dealt[fold::count]


def whole_folds(target: Target, count: int, seed: int) -> Iterator[tuple[Array, Array]]:
    """The same, but where rows come in groups, whole groups are dealt out."""
    if target.subjects is None:
        yield from folds(target.codes, count, seed)
        return
    for _, held_out in folds(target.subject_classes(), count, seed):
        is_test = np.isin(target.subjects, held_out)
        yield np.flatnonzero(~is_test), np.flatnonzero(is_test)
