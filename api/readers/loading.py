"""A data set from a file, a frame, an array or a sparse matrix."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Columns, Dataset
from featproof.readers.columns import ColumnReader
from featproof.readers.files import Matrix, read_bundled, read_file
from featproof.readers.labels import as_target, as_weights
from featproof.readers.options import ReadOptions, find_columns, listed
from featproof.symbolic.errors import InputError

_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|key|no)\W*$)|[a-z]I[dD]$|^column 1$")


def load(X: Any, y: Any = None, *, sample_weight: Any = None, **options: Any) -> Dataset:
    """Read a file, a frame, an array or a sparse matrix, for any function that takes data.

    Without `y`, the class is the column that `target` names, or else the last. docs/data.md lists the
    options.
    """
    if isinstance(X, Dataset):
        if y is not None or sample_weight is not None or options:
            raise InputError("This data set is already loaded: give labels, weights and options to load().")
        return X
    settings, source, target = ReadOptions(**options), "The data", "y"
    if isinstance(y, str):
        settings, y = replace(settings, target=y), None
    names: list[str] = []
    if isinstance(X, str) and X.startswith("sklearn:"):
        source, X = X, read_bundled(X.removeprefix("sklearn:"))
    elif isinstance(X, str | os.PathLike):
        source, X = Path(X).name, read_file(Path(X), settings)
        if isinstance(X, Matrix):
            names = [str(X.first + place) for place in range(X.values.shape[-1])]
            X, y, target = X.values, X.labels, X.target
    table = _as_table(X, source)
    notes = list(getattr(table, "attrs", {}).get("notes", ()))
    if hasattr(X, "columns"):
        names = _distinct_names(table.columns, notes)
    names = names or [f"x{place}" for place in range(table.shape[1])]
    reader = ColumnReader(settings, settings.decimal or getattr(table, "attrs", {}).get("decimal"), notes)

    def single(name: str | int, option: str) -> int:
        if len(found := find_columns(name, names, source, option)) != 1:
            raise InputError(f"--{option} takes one column.")
        return found[0]

    left_out = set(find_columns(settings.ignore, names, source, "ignore"))
    if settings.weights is not None:
        left_out.add(place := single(settings.weights, "weights"))
        weights = reader.read(_series(table, place), names[place], False)
        sample_weight = ["text"] if weights.categories else weights.values
    if y is None:
        last = max(set(range(len(names))) - left_out, default=0)
        left_out.add(place := last if settings.target is None else single(settings.target, "target"))
        y, target = _series(table, place), names[place]
    elif getattr(y, "name", None):
        target = str(y.name)
    chosen = (
        range(len(names))
        if settings.features is None
        else find_columns(settings.features, names, source, "features")
    )
    if not (places := sorted(set(chosen) - left_out)) and settings.features is None:
        raise InputError(
            f"{source} has no feature beside the target. Is its separator another (--delimiter)?"
        )
    everything = isinstance(settings.categorical, str) and settings.categorical == "all"
    categorical = set(
        places if everything else find_columns(settings.categorical, names, source, "categorical")
    )

    labels = reader.read(_labels(y, table.shape[0]), target, True, is_target=True)
    keep = labels.values == labels.values
    if not keep.all():
        notes.append(f"Rows left out for having no label: {(~keep).sum():,}.")
    if sample_weight is not None:
        sample_weight = as_weights(sample_weight, len(keep))
        keep &= sample_weight > 0
    rows = np.flatnonzero(keep)
    table = table if keep.all() else table.iloc[rows] if isinstance(table, pd.DataFrame) else table[rows]
    build = _from_frame if isinstance(table, pd.DataFrame) else _from_matrix
    names, flags = (
        [names[place] for place in places],
        np.array([place in categorical for place in places], dtype=bool),
    )
    groups, categories, dates = build(table, places, names, flags, reader)
    if settings.missing == "drop" and (incomplete := _incomplete(groups, len(rows))).any():
        notes.append(f"Rows left out for a missing value: {incomplete.sum():,}.")
        groups, rows = (
            [replace(group, values=group.values[~incomplete]) for group in groups],
            rows[~incomplete],
        )
    if not len(rows):
        raise InputError(f"{source} has no usable rows. {' '.join(notes)}".strip())

    classes = as_target(labels, rows, target, notes)
    classes = classes if sample_weight is None else classes.weighted(sample_weight[rows])
    if ids := [names[place] for place in _identifiers(groups, names, categories)]:
        notes.append(
            f"These columns look like IDs, with another value in nearly every row: {listed(ids)}. "
            "Leave them out with --ignore."
        )
    return Dataset(tuple(names), tuple(groups), classes, categories, dates, tuple(notes))


def _as_table(X: Any, source: str) -> Any:
    if type(X).__module__.startswith("polars"):
        X = (X.collect() if hasattr(X, "collect") else X).to_pandas()
    if scipy.sparse.issparse(X):
        X = scipy.sparse.csc_array(X, copy=True)
        X.sum_duplicates()
    elif not isinstance(X, pd.DataFrame):
        try:
            X = np.ma.filled(X.astype(float), np.nan) if np.ma.isMaskedArray(X) else np.asarray(X)
        except ValueError:
            raise InputError(f"{source} is ragged: its rows differ in length.") from None
    if X.ndim != 2 or 0 in X.shape:
        raise InputError(f"{source} must be a table of rows and columns, and has the shape {X.shape}.")
    return pd.DataFrame(X) if isinstance(X, np.ndarray) and X.dtype.kind not in "biuf" else X


def _distinct_names(columns: Sequence[Any], notes: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for place, column in enumerate(columns):
        name = str(column).strip() or f"column {place + 1}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    if repeated := [name for name, times in seen.items() if times > 1]:
        notes.append(f"Several columns share a name, so the later ones are numbered: {listed(repeated)}.")
    return names


def _series(table: Any, place: int) -> pd.Series:
    if isinstance(table, pd.DataFrame):
        column = table.iloc[:, place]
        return column.sparse.to_dense() if isinstance(column.dtype, pd.SparseDtype) else column
    return pd.Series(
        table[:, place] if isinstance(table, np.ndarray) else table[:, [place]].toarray().ravel()
    )


def _labels(y: Any, rows: int) -> pd.Series:
    if not isinstance(y, pd.Series):
        y = np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)
        y = y[:, 0] if y.ndim == 2 and y.shape[1] == 1 else y
    if y.shape != (rows,):
        raise InputError(
            f"There are {rows:,} rows, and the labels have the shape {y.shape}. Give one label a row."
        )
    return pd.Series(y).infer_objects()


_Built = tuple[list[Columns], dict[int, tuple[str, ...]], frozenset[int]]


def _from_matrix(
    matrix: Any, places: list[int], names: list[str], categorical: Array, reader: ColumnReader
) -> _Built:
    groups = []
    for flag in np.unique(categorical).tolist():
        which = np.flatnonzero(categorical == flag)
        values = matrix if len(which) == matrix.shape[1] else matrix[:, np.array(places)[which]]
        groups.append(Columns(values.astype(np.uint8) if values.dtype == bool else values, which, flag))
    return groups, {}, frozenset()


def _from_frame(
    frame: pd.DataFrame, places: list[int], names: list[str], categorical: Array, reader: ColumnReader
) -> _Built:
    """Columns of one type share a matrix, so that whole numbers are never rounded to floats."""
    types = set(frame.dtypes.iloc[places])
    if len(types) == 1 and isinstance(only := types.pop(), np.dtype) and only.kind in "iuf":
        matrix = (frame if len(places) == frame.shape[1] else frame.iloc[:, places]).to_numpy()
        return _from_matrix(matrix, list(range(len(places))), names, categorical, reader)
    by_type: dict[tuple[Any, bool, bool], dict[int, Any]] = {}
    categories, dates = {}, set()
    for index, (place, dtype) in enumerate(zip(places, frame.dtypes.iloc[places], strict=True)):
        column = reader.read(_series(frame, place), names[index], categorical[index])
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


def _incomplete(groups: list[Columns], rows: int) -> Array:
    incomplete = np.zeros(rows, dtype=bool)
    for group in groups:
        if group.is_sparse:
            incomplete[group.values.indices[np.isnan(group.values.data)]] = True
        else:
            incomplete |= np.isnan(group.values).any(axis=1)
    return incomplete


def _identifiers(
    groups: list[Columns], names: list[str], categories: dict[int, tuple[str, ...]]
) -> list[int]:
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
