"""The training and test rows of each fold: our own, or those of a user's splitter."""

from typing import Any

import numpy as np
from sklearn.model_selection import check_cv

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Target
from featproof.numeric.selection.folds import whole_folds
from featproof.symbolic.errors import InputError, shorten

FOLDS, REPEATS = 5, 2
Splits = list[tuple[Array, Array]]


def stratified(target: Target, count: int = FOLDS, repeats: int = REPEATS, seed: int = 0) -> Splits:
    """Folds that keep each group whole, but for any that have no AUC."""
    seeds = np.random.SeedSequence(seed).generate_state(repeats).tolist()
    splits = [split for one in seeds for split in whole_folds(target, count, one)]
    usable = [split for split in splits if _has_a_score(target, *split)]
    if len(usable) < 2:
        rarest = shorten(target.classes[int(target.totals.argmin())])
        raise InputError(
            f"The class {rarest} has too few rows, or groups, to lie among both the training and the test "
            "rows of two folds, so there is no score."
        )
    return usable


def scored_classes(target: Target, train: Array, test: Array) -> Array:
    """The classes that have both training and test rows."""
    return np.intersect1d(target.codes[train], target.codes[test])


def _has_a_score(target: Target, train: Array, test: Array) -> bool:
    is_mixed = all(np.ptp(target.codes[rows]) for rows in (train, test))
    return is_mixed and len(scored_classes(target, train, test)) > 0


def about_rare_classes(target: Target, splits: Splits, drawn: int) -> list[str]:
    """`drawn` counts the folds that were left out too."""
    times = np.bincount(
        np.concatenate([scored_classes(target, *split) for split in splits]), minlength=len(target.classes)
    )
    rare = np.flatnonzero(times < drawn)
    if not len(rare):
        return []
    names = ", ".join(f"{shorten(target.classes[code], 30)} ({target.totals[code]:,})" for code in rare[:8])
    return [
        f"These classes have too few rows, or groups, to be in every fold: {names}"
        + f" and {len(rare) - 8:,} more" * (len(rare) > 8)
        + ". Their rows are kept, but a class counts in a fold's AUC only if it has training and test rows "
        "there, and a fold with no AUC is left out."
    ]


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
        if target.subjects is not None and np.isin(*(target.subjects[part] for part in split)).any():
            raise InputError(
                f"Fold {number} has rows of one group on both sides. Leave cv out, or use a splitter that "
                "keeps groups whole, such as StratifiedGroupKFold."
            )
        for part, members in zip(("training", "test"), split, strict=True):
            counts = np.bincount(target.codes[members], minlength=len(target.classes))
            if not counts.all():
                absent = target.classes[counts.argmin()]
                raise InputError(
                    f"Fold {number} has no {part} row of the class {shorten(absent)}, so it has no AUC. "
                    "Use a stratified splitter, or fewer folds."
                )
    return splits
