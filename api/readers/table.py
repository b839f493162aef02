"""What every source becomes first: its cells, in the types that it gave them, and what else it declares."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa

from featproof.numeric.arrays import Array
from featproof.symbolic.errors import InputError

MAX_CELLS = 500_000_000


@dataclass
class Table:
    """`values` is a 2-D array, a CSC matrix, a pandas frame, or an Arrow table of a text file's cells.

    `origin` says how far its text is untyped. In a text file everything is. A workbook tells text from
    numbers, but has no mark for a missing value. Any other source has both.
    """

    values: Any
    names: list[Any] | None = None
    origin: Literal["text", "workbook", "typed"] = "typed"
    notes: list[str] = field(default_factory=list)
    #: Labels that are kept apart from the features, as a table of one column.
    labels: "Table | None" = None
    #: The places of columns whose role the source declares. The user's options come first.
    target: int | None = None
    weights: int | None = None
    ignored: set[int] = field(default_factory=set)
    categorical: set[int] = field(default_factory=set)
    #: Whether 1,2 may well be two ticked choices, and not a number.
    may_list_choices: bool = False


def column_at(values: Any, place: int) -> Any:
    """A frame's column as a series, and any other as an array."""
    if isinstance(values, pd.DataFrame):
        return values.iloc[:, place]
    if isinstance(values, pa.Table):
        return pd.arrays.ArrowExtensionArray(values.column(place))
    return values[:, place] if isinstance(values, np.ndarray) else values[:, [place]].toarray().ravel()


def rows_at(values: Any, rows: Array) -> Any:
    return values.take(rows) if isinstance(values, pd.DataFrame | pa.Table) else values[rows]


def require_cells(rows: int, columns: int, source: str) -> None:
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{source} spans {rows:,} rows and {columns:,} columns, past the limit of {MAX_CELLS:,} cells."
        )
