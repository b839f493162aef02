"""The training and test rows of each fold: our own, or those of a user's splitter."""

from typing import Any

import numpy as np
from sklearn.model_selection import check_cv

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Target
from featproof.numeric.remedies import remedy
from featproof.numeric.selection.folds import whole_folds
from featproof.symbolic.errors import InputError, shorten

FOLDS, REPEATS = 5, 2
Splits = list[tuple[Array, Array]]


def stratified(target: Target, count: int = FOLDS, repeats: int = REPEATS, seed: int = 0) -> Splits:
    rarest = int(target.totals.argmin())
    if (rows := int(target.totals[rarest])) < count:
        raise InputError(
            f"The class {shorten(target.classes[rarest])} has {rows} row{'s' * (rows > 1)}, too few for "
            f"{count} folds, each of which needs one. Merge it with another class, or leave its rows out."
            + remedy("Or use fewer folds", "folds", rows)
            * (rows > 1)
        )
    seeds = np.random.SeedSequence(seed).generate_state(repeats).tolist()
    return [split for one in seeds for split in whole_folds(target, count, one)]


def from_splitter(target: Target, cv: Any) -> Splits:
    """`cv` is anything that scikit-learn takes under that name."""
    rows = np.arange(len(target.codes))
    try:
        given = check_cv(cv, target.codes, classifier=True).split(
            rows[:, None], target.codes, target.subjects
        )
        splits = [(rows[train], rows[test]) for train, test in given]
    except (ValueError, IndexError) as error:
        raise InputError(f"cv cannot split the {len(rows):,} usable rows: {error}") from None
    if len(splits) < 2:
        raise InputError("cv must give at least two folds, or there is no standard error.")
    for number, split in enumerate(splits, 1):
        for part, members in zip(("training", "test"), split, strict=True):
            counts = np.bincount(target.codes[members], minlength=len(target.classes))
            if not counts.all():
                absent = target.classes[counts.argmin()]
                raise InputError(
                    f"Fold {number} has no {part} row of the class {shorten(absent)}, so it has no AUC. "
                    "Use a stratified splitter, or fewer folds."
                )
    return splits
