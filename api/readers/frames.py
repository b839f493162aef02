"""Data in memory: frames of any library that narwhals knows, arrays, lists and sparse matrices."""

from collections.abc import Mapping, Sized
from typing import Any

import narwhals
import numpy as np
import pandas as pd
import pyarrow as pa
import scipy.sparse

from featproof.readers.columns import NULLABLE
from featproof.readers.table import Table
from featproof.symbolic.errors import InputError, shorten


def as_table(data: Any, source: str) -> Table:
    try:
        table = _converted(data)
    except InputError:
        raise
    except (ValueError, pa.ArrowException) as error:
        raise InputError(f"{source} cannot be read as a table: {shorten(str(error), 200)}.") from None
    if table.values.ndim != 2 or 0 in table.values.shape:
        raise InputError(
            f"{source} must be a table of rows and columns, and has the shape {table.values.shape}."
        )
    return table


def _converted(data: Any) -> Table:
    if scipy.sparse.issparse(data) and data.ndim == 2:
        matrix = scipy.sparse.csc_array(data, copy=True)
        matrix.sum_duplicates()
        return Table(matrix)
    if hasattr(data, "__dask_graph__"):
        data = data.compute()
    if isinstance(data, Mapping) or (isinstance(data, np.ndarray) and data.dtype.names):
        data = pd.DataFrame(data)
    if isinstance(data, pd.DataFrame):
        return Table(data, list(data.columns))
    if isinstance(data, pa.RecordBatch):
        data = pa.table(data)
    frame = narwhals.from_native(data, pass_through=True)
    if isinstance(frame, narwhals.DataFrame | narwhals.LazyFrame):
        stored = frame.lazy().collect().to_arrow()
        # The columns are those that the user sees, whatever pandas once noted about an index.
        named = [name for name in stored.column_names if not name.startswith("__index_level_")]
        return from_arrow(stored.select(named).replace_schema_metadata())
    return Table(_as_array(data))


def _as_array(data: Any) -> Any:
    """Numbers in a list stay numbers, though NumPy would make them text beside text."""
    if isinstance(data, list | tuple) and len({len(row) for row in data if isinstance(row, Sized)}) > 1:
        raise InputError("The data is ragged: its rows differ in length.")
    if np.ma.isMaskedArray(data):
        return data.filled(np.nan) if data.dtype.kind == "f" else np.array(data.tolist(), dtype=object)
    array = np.asarray(data)
    if isinstance(data, list | tuple) and array.dtype.kind not in "biumM":
        return np.array(data, dtype=object)
    return array


def from_arrow(stored: pa.Table) -> Table:
    """A named index that pandas stored is a column too, but never the class unless the user says so."""
    frame, notes = stored.to_pandas(types_mapper=NULLABLE.get), []
    for column in (stored.schema.pandas_metadata or {}).get("columns", ()):
        if column["pandas_type"] != "categorical" or (name := column["name"]) not in frame:
            continue
        # Parquet itself keeps only text as categories.
        if not column["metadata"]["ordered"]:
            frame[name] = frame[name].astype("category")
        elif not isinstance(frame[name].dtype, pd.CategoricalDtype):
            notes.append(
                f"{shorten(name)} was saved as ordered categories, but Parquet keeps their order only if "
                "they are text. They are read in ascending order; for another, save them as text."
            )
    levels = [level for level, name in enumerate(frame.index.names) if name is not None]
    index = frame.index.to_frame().iloc[:, levels]
    whole = pd.concat([part.reset_index(drop=True) for part in (frame, index)], axis=1)
    return Table(whole, list(whole.columns), notes=notes, target=frame.shape[1] - 1 if levels else None)


def as_labels(y: Any, rows: int) -> Table:
    """Labels given apart from the features, as a table of one column."""
    if isinstance(y, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        series = pd.Series(y)
        y = series.to_frame(series.name or "y")
    elif isinstance(y, pa.Array | pa.ChunkedArray):
        y = pa.table({"y": y})
    elif isinstance(series := narwhals.from_native(y, series_only=True, pass_through=True), narwhals.Series):
        y = series.alias(series.name or "y").to_frame().to_native()
    elif not hasattr(y, "columns") and not scipy.sparse.issparse(y):
        y = np.array(y, dtype=object) if isinstance(y, list | tuple) else np.asanyarray(y)
        y = y[:, None] if y.ndim == 1 else y
    table = _converted(y)
    if table.values.shape != (rows, 1):
        shape = table.values.shape[:1] if table.values.shape[1:] == (1,) else table.values.shape
        raise InputError(
            f"There are {rows:,} rows, and the labels have the shape {shape}. Give one label a row."
        )
    return table
