"""A table's feature columns as groups of numbers, and which rows and columns among them are suspect."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import scipy.sparse

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Columns, Scale
from featproof.readers.column_reader import ColumnReader
from featproof.readers.columns import Column, fit_floats
from featproof.readers.guessing import Use
from featproof.readers.options import listed
from featproof.readers.table import column_at

_BATCH_CELLS = 50_000
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|key|no)\W*$)|[a-z]I[dD]$|^column 1$")


@dataclass
class Features:
    """As in a `Dataset`."""

    groups: list[Columns] = field(default_factory=list)
    categories: dict[int, tuple[str, ...]] = field(default_factory=dict)
    scales: dict[int, Scale] = field(default_factory=dict)


def read(
    values: Any, places: list[int], names: list[str], categorical: set[int], reader: ColumnReader
) -> Features:
    """The columns at these places of a table's values."""
    flags = np.isin(places, list(categorical))
    matrix = _as_matrix(values, places, reader)
    if matrix is None:
        return _by_column(values, places, names, flags, reader)
    found = Features()
    for flag in np.unique(flags).tolist():
        which = np.flatnonzero(flags == flag)
        found.groups.append(Columns(matrix if len(which) == len(places) else matrix[:, which], which, flag))
    return found


def _as_matrix(values: Any, places: list[int], reader: ColumnReader) -> Any:
    """Numbers that share one type are read at once, and copied only if they must be. None for any others."""
    some = len(places) < values.shape[1]
    if isinstance(values, pd.DataFrame):
        dtype, *others = set(values.dtypes.iloc[places]) or [None]
        if others or not isinstance(dtype, np.dtype) or dtype.kind not in "iuf":
            return None
        matrix = (values.iloc[:, places] if some else values).to_numpy()
    elif hasattr(values, "dtype") and values.dtype.kind in "biuf":
        matrix = values[:, places] if some else values
        matrix = matrix.astype(np.uint8) if matrix.dtype == bool else matrix
    else:
        return None
    if not reader.na_numbers:
        return matrix
    sparse = scipy.sparse.issparse(matrix)
    stored = matrix.data if sparse else matrix
    if (stored.dtype.kind != "f" and not fit_floats(stored)) or (sparse and 0 in reader.na_numbers):
        return None
    stored = np.where(reader.is_na(stored), np.nan, stored)
    return scipy.sparse.csc_array((stored, matrix.indices, matrix.indptr), matrix.shape) if sparse else stored


def _by_column(
    values: Any, places: list[int], names: list[str], flags: Array, reader: ColumnReader
) -> Features:
    """Columns of one type share a matrix, so that whole numbers are never rounded to floats."""
    found = Features()
    if isinstance(values, pa.Table):
        found.groups += _plain_numbers([values.column(place) for place in places], flags, reader)
    done = {index for group in found.groups for index in group.places.tolist()}
    by_type: dict[tuple[Any, bool, bool], dict[int, Any]] = {}
    for index, (place, flag) in enumerate(zip(places, flags.tolist(), strict=True)):
        if index in done:
            continue
        cells = column_at(values, place)
        column = reader.read(cells, names[index], Use.CATEGORIES if flag else Use.FEATURE)
        if column.categories is not None:
            found.categories[index] = column.categories
        if column.scale:
            found.scales[index] = column.scale
        sparse = isinstance(cells.dtype, pd.SparseDtype) or scipy.sparse.issparse(values)
        key = column.values.dtype, flag or column.categories is not None, sparse
        by_type.setdefault(key, {})[index] = (
            scipy.sparse.csc_array(column.values[:, None]) if sparse else column.values
        )
    for (_, flag, sparse), members in by_type.items():
        columns = list(members.values())
        matrix = scipy.sparse.hstack(columns, format="csc") if sparse else np.stack(columns).T
        found.groups.append(Columns(matrix, np.array(list(members)), flag))
    return found


def _plain_numbers(columns: list[pa.ChunkedArray], flags: Array, reader: ColumnReader) -> list[Columns]:
    """Short columns of text are converted many at once, since each call to Arrow has its cost."""
    wanted, rows = np.flatnonzero(~flags), len(columns[0]) if columns else 1
    matrix, step = np.empty((len(wanted), rows)), 1 + _BATCH_CELLS // rows
    done: list[int] = []
    for batch in (wanted[start : start + step].tolist() for start in range(0, len(wanted), step)):
        texts = pa.chunked_array(chunk for index in batch for chunk in columns[index].chunks)
        if (numbers := reader.guesser.plain_numbers(texts)) is not None:
            numbers = reader.without_na(Column(numbers)).values
            matrix[len(done) : len(done) + len(batch)] = numbers.reshape(-1, rows)
            done += batch
    return [Columns(matrix[: len(done)].T, np.array(done))] if done else []


def incomplete_rows(groups: list[Columns], rows: int) -> Array:
    incomplete = np.zeros(rows, dtype=bool)
    for group in groups:
        if group.is_sparse:
            incomplete[group.values.indices[np.isnan(group.values.data)]] = True
        else:
            incomplete |= np.isnan(group.values).any(axis=1)
    return incomplete


def about_empty(features: Features, names: list[str]) -> list[str]:
    empty = []
    for group in features.groups:
        values = group.values
        first = values[[0]].toarray()[0] if group.is_sparse else values[0]
        suspects = np.flatnonzero(first != first)
        missing = (values[:, suspects] != values[:, suspects]).sum(axis=0)
        empty += group.places[suspects[missing == values.shape[0]]].tolist()
    return (
        [f"These columns have no values: {listed(names[place] for place in sorted(empty))}."] if empty else []
    )


def identifiers(features: Features, names: list[str]) -> list[int]:
    """Text, or whole numbers that are named like a key or fill a range, with few repeats."""
    found = []
    for group in (group for group in features.groups if not group.is_sparse and len(group.values) >= 10):
        rows, head = len(group.values), group.values[:32].astype(float)
        whole = (np.isfinite(head) & (head == np.round(head))).all(axis=0)
        with np.errstate(invalid="ignore", over="ignore"):
            span = np.ptp(head, axis=0)
            counting = (np.abs(np.diff(head, axis=0)) == 1).mean(axis=0) > 0.8
        for column in np.flatnonzero(whole & (span >= 0.8 * len(head))).tolist():
            place, values = int(group.places[column]), group.values[:, column]
            shuffled = span[column] >= rows / 2 and np.nanmin(values) >= 0 and np.nanmax(values) <= rows
            # The codes of a scale fill a range whatever its values are.
            fills = place not in features.scales and (counting[column] or shuffled)
            suspect = place in features.categories or fills or _ID_NAME.search(names[place])
            if suspect and len(np.unique(values)) > 0.9 * rows:
                found.append(place)
    return sorted(found)
