"""The class of each row, its weight and its group."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from featproof.numeric.arrays import Array, dense_ranks
from featproof.numeric.dataset import Target
from featproof.numeric.remedies import spelled
from featproof.readers.columns import Column
from featproof.readers.options import listed
from featproof.symbolic.errors import InputError, shorten

MAX_CLASSES = 1000
MANY_CLASSES = 30


def as_target(column: Column, rows: Array, name: str, advice: str, notes: list[str]) -> Target:
    """Classes in sorted order, from the labels in these rows. `advice` says how to name other labels."""
    values = column.values[rows]
    codes = dense_ranks(values)
    distinct = np.empty(codes.max() + 1, dtype=values.dtype)
    distinct[codes] = values
    if len(distinct) < 2:
        only = column.categories[int(distinct[0])] if column.categories else f"{distinct[0]:g}"
        raise InputError(f"The target {shorten(name)} has only one class, {shorten(only)}.{advice}")
    fractional = values.dtype.kind == "f" and (distinct != np.round(distinct)).any()
    sparse = len(distinct) > len(values) / 2
    if (sparse and len(distinct) > 10) or (fractional and len(distinct) > (2 if sparse else 10)):
        like = "like an ID, a time or free text" if column.categories else "continuous, or like an ID"
        raise InputError(
            f"The target {shorten(name)} has {len(distinct):,} different values in {len(values):,} rows, so "
            f"it looks {like}.{advice} A continuous target must be cut "
            "into classes first."
        )
    if len(distinct) > MAX_CLASSES:
        raise InputError(
            f"The target {shorten(name)} has {len(distinct):,} classes; the limit is {MAX_CLASSES:,}."
        )
    classes = tuple(
        column.categories[int(value)] if column.categories else repr(value).removesuffix(".0")
        for value in distinct.tolist()
    )
    if len(classes) > MANY_CLASSES and not column.categories:
        notes.append(
            f"The target {shorten(name)} has {len(classes)} numbers as classes. Is it really continuous?"
        )
    if len(values) >= 20 and len(lone := np.flatnonzero(np.bincount(codes) == 1)):
        notes.append(f"These classes have one row each: {listed(classes[code] for code in lone)}.")
    return Target(codes, classes, name)


def with_positive(target: Target, positive: object) -> Target:
    """With this class as the second of two. Several others become one."""
    if positive is None:
        return target
    # A label may be given as 1.0 or as true where the class is written 1 or True.
    wanted = str(positive).strip()
    loose = [name for name in target.classes if name.casefold() == wanted.casefold().removesuffix(".0")]
    if wanted not in target.classes and len(loose) != 1:
        raise InputError(
            f"{spelled('positive')} must be a class of {shorten(target.name)}, not {shorten(wanted)}. "
            f"Its classes are {listed(target.classes)}."
        )
    name = wanted if wanted in target.classes else loose[0]
    others = [other for other in target.classes if other != name]
    codes = (target.codes == target.classes.index(name)).astype(target.codes.dtype)
    return replace(target, codes=codes, classes=(others[0] if len(others) == 1 else f"not {name}", name))


def with_groups(target: Target, groups: Any, rows: Array, given_rows: int) -> Target:
    """`groups` has a value for each of the given rows, or for each of the `rows` that are kept."""
    if groups is None:
        return target
    values = np.asarray(groups.values if isinstance(groups, Column) else groups)
    if values.shape not in ((given_rows,), (len(rows),)):
        raise InputError(
            f"There are {given_rows:,} rows, and the groups have the shape {values.shape}. "
            "Give one group a row."
        )
    subjects, distinct = pd.factorize(values[rows] if len(values) == given_rows else values, sort=True)
    if missing := int((subjects < 0).sum()):
        raise InputError(f"The group is missing in {missing:,} of {len(rows):,} rows. Every row needs one.")
    if len(distinct) < 2:
        raise InputError("All rows are in one group, so none can be held out or shuffled.")
    return replace(target, subjects=subjects)


def as_weights(weights: Any, rows: int) -> Array:
    """From a column of the table, or from the user's own sequence."""
    if isinstance(weights, Column):
        if weights.categories or (weights.scale and weights.scale.kind != "numbers"):
            raise InputError("Sample weights must be numbers.")
        weights = [weights.scale.number(code) for code in weights.values] if weights.scale else weights.values
    try:
        values: Array = np.asarray(weights, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError("Sample weights must be numbers.") from None
    if values.shape != (rows,):
        raise InputError(f"There are {rows:,} rows, and the sample weights have the shape {values.shape}.")
    if not (np.isfinite(values) & (values >= 0)).all():
        raise InputError("Sample weights must be finite and not negative, and none may be missing.")
    if not values.any():
        raise InputError("Every sample weight is zero.")
    return values
