"""A table's feature columns as groups of numbers, and which rows and columns among them are suspect."""

import re
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Columns
from featproof.readers.columns import ColumnReader

_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|key|no)\W*$)|[a-z]I[dD]$|^column 1$")


def column_at(table: Any, place: int) -> pd.Series:
    if isinstance(table, pd.DataFrame):
        column = table.iloc[:, place]
        return column.sparse.to_dense() if isinstance(column.dtype, pd.SparseDtype) else column
    return pd.Series(
        table[:, place] if isinstance(table, np.ndarray) else table[:, [place]].toarray().ravel()
    )


_Built = tuple[list[Columns], dict[int, tuple[str, ...]], frozenset[int]]


def from_matrix(
    matrix: Any, places: list[int], names: list[str], categorical: Array, reader: ColumnReader
) -> _Built:
    groups = []
    for flag in np.unique(categorical).tolist():
        which = np.flatnonzero(categorical == flag)
        values = matrix if len(which) == matrix.shape[1] else matrix[:, np.array(places)[which]]
        groups.append(Columns(values.astype(np.uint8) if values.dtype == bool else values, which, flag))
    return groups, {}, frozenset()


def from_frame(
    frame: pd.DataFrame, places: list[int], names: list[str], categorical: Array, reader: ColumnReader
) -> _Built:
    """Columns of one type share a matrix, so that whole numbers are never rounded to floats."""
    types = set(frame.dtypes.iloc[places])
    if len(types) == 1 and isinstance(only := types.pop(), np.dtype) and only.kind in "iuf":
        matrix = (frame if len(places) == frame.shape[1] else frame.iloc[:, places]).to_numpy()
        return from_matrix(matrix, list(range(len(places))), names, categorical, reader)
    by_type: dict[tuple[Any, bool, bool], dict[int, Any]] = {}
    categories, dates = {}, set()
    for index, (place, dtype) in enumerate(zip(places, frame.dtypes.iloc[places], strict=True)):
        column = reader.read(column_at(frame, place), names[index], categorical[index])
        if column.categories is not None:
            categories[index] = column.categories
        if column.is_date:
            dates.add(index)
        sparse = isinstance(dtype, pd.SparseDtype)
        key = column.values.dtype, bool(categorical[index]) or column.categories is not None, sparse
        by_type.setdefault(key, {})[index] = (
            scipy.sparse.csc_array(column.values[:, None]) if sparse else column.values
        )
    groups = []
    for (_, flag, sparse), members in by_type.items():
        columns = list(members.values())
        values = scipy.sparse.hstack(columns, format="csc") if sparse else np.stack(columns).T
        groups.append(Columns(values, np.array(list(members)), flag))
    return groups, categories, frozenset(dates)


def incomplete_rows(groups: list[Columns], rows: int) -> Array:
    incomplete = np.zeros(rows, dtype=bool)
    for group in groups:
        if group.is_sparse:
            incomplete[group.values.indices[np.isnan(group.values.data)]] = True
        else:
            incomplete |= np.isnan(group.values).any(axis=1)
    return incomplete


def identifiers(groups: list[Columns], names: list[str], categories: dict[int, tuple[str, ...]]) -> list[int]:
    """Text, or whole numbers that are named like a key or fill a range, with few repeats."""
    found = []
    for group in (group for group in groups if not group.is_sparse and len(group.values) >= 10):
        rows, head = len(group.values), group.values[:32].astype(float)
        whole = (np.isfinite(head) & (head == np.round(head))).all(axis=0)
        with np.errstate(invalid="ignore", over="ignore"):
            span = np.ptp(head, axis=0)
            counting = (np.abs(np.diff(head, axis=0)) == 1).mean(axis=0) > 0.8
        shuffled = (rows / 2 <= span) & (span < rows) & (head.min(axis=0) >= 0) & (head.max(axis=0) <= rows)
        for column in np.flatnonzero(whole & (span >= 0.8 * len(head))).tolist():
            place = int(group.places[column])
            suspect = (
                place in categories or counting[column] or shuffled[column] or _ID_NAME.search(names[place])
            )
            if suspect and len(np.unique(group.values[:, column])) > 0.9 * rows:
                found.append(place)
    return sorted(found)
