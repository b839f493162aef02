"""A typed column, and how each declared type becomes one with no two values merged."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import time
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Scale

#: Floats hold every whole number below this.
EXACT = 2**53
#: Left to itself, Arrow hands these to pandas as floats once a value is missing.
NULLABLE = {pa.int64(): pd.Int64Dtype(), pa.uint64(): pd.UInt64Dtype()}


@dataclass(frozen=True)
class Column:
    """Numbers, with NaN for missing. With `categories` or a `scale`, they are codes into it."""

    values: Array
    categories: tuple[str, ...] | None = None
    scale: Scale | None = None

    def without(self, missing: Array) -> "Column":
        """With the values in these rows missing."""
        if not missing.any():
            return self
        if self.values.dtype.kind in "iu" and not fit_floats(self.values[~missing]):
            return _ranked_numbers(self.values).without(missing)
        return replace(self, values=np.where(missing, np.nan, self.values))

    def take(self, rows: Array) -> "Column":
        """The values in these rows, where row -1 gives a missing one."""
        values = self.values if len(self.values) else np.zeros(1)
        return replace(self, values=values[rows]).without(rows < 0)

    def renamed(self, names: Sequence[str | None]) -> "Column":
        """As categories, with a name for each code. Equal names merge, and None is missing."""
        return of_names(names).take(np.nan_to_num(self.values, nan=-1).astype(np.intp))

    def unordered(self) -> "Column":
        """With the levels of its scale as plain categories."""
        if not self.scale:
            return self
        names = tuple(self.scale.name(code) for code in range(len(self.scale.numbers)))
        return self.renamed(names) if self.scale.kind == "categories" else Column(self.values, names)


def fit_floats(values: Array) -> bool:
    return not values.size or (values.min() > -EXACT and values.max() < EXACT)


def of_names(names: Sequence[str | None]) -> Column:
    """Categories, coded in sorted order so that every source breaks ties alike."""
    categories = sorted({name for name in names if name is not None}, key=lambda x: (x.casefold(), x))
    code: dict[str | None, int] = {name: index for index, name in enumerate(categories)}
    width = np.float32 if len(categories) < 2**24 else np.float64
    return Column(np.array([code.get(name, np.nan) for name in names], dtype=width), tuple(categories))


def of_numbers(numbers: Any) -> Column:
    """From an array of numbers, or from a list of any kinds of number."""
    if isinstance(numbers, np.ndarray):
        return Column(numbers)
    if (whole := np.array(numbers)).dtype.kind in "iu":
        return Column(whole)
    floats = np.array(numbers, dtype=float)
    if fit_floats(floats[np.isfinite(floats)]) and len(np.unique(floats)) == len(set(numbers)):
        return Column(floats)
    return _ranked_numbers(np.array([x.item() if isinstance(x, np.generic) else x for x in numbers], object))


def _ranked_numbers(values: Array) -> Column:
    levels, codes = np.unique(values, return_inverse=True)
    numbers = np.array([x if isinstance(x, int) else float(x) for x in levels.tolist()], dtype=object)
    return Column(codes.astype(float), scale=Scale("numbers", levels, numbers))


def of_times(times: Any) -> Column:
    """From moments, durations or times of day. Moments with a time zone are compared in UTC."""
    codes, levels = pd.factorize(pd.Index(times), sort=True)
    if isinstance(levels, pd.DatetimeIndex):
        levels = levels.tz_convert(None) if levels.tz else levels
        spans = levels.to_numpy() - np.datetime64(0, "s")
    elif len(levels) and isinstance(levels[0], time):
        spans = pd.to_timedelta([str(level.replace(tzinfo=None)) for level in levels]).to_numpy()
    else:
        spans = pd.to_timedelta(levels).to_numpy()
    scale = Scale("times", levels, spans / np.timedelta64(1, "s"))
    return Column(np.arange(len(levels), dtype=float), scale=scale).take(codes)


def as_declared(cells: Any) -> Column | None:
    """The column that the type of a series or an array declares. None for text, truth values and objects."""
    dtype = cells.dtype
    if isinstance(dtype, pd.ArrowDtype) and dtype.kind != "U":
        return as_declared(pa.array(cells).to_pandas(types_mapper=NULLABLE.get))
    if isinstance(dtype, pd.SparseDtype):
        return as_declared(cells.sparse.to_dense())
    if isinstance(dtype, pd.PeriodDtype | pd.IntervalDtype):
        return _of_categories(pd.Categorical(cells, ordered=True))
    if isinstance(dtype, pd.CategoricalDtype):
        return _of_categories(cells.array)
    if dtype.kind in "iuf" and isinstance(dtype, np.dtype):
        return Column(np.asarray(cells))
    if dtype.kind in "iuf":
        return Column(cells.to_numpy(dtype.numpy_dtype, na_value=0)).without(cells.isna().to_numpy())
    return of_times(cells) if dtype.kind in "mM" else None


def _of_categories(values: pd.Categorical) -> Column:
    names = [as_text(value) for value in values.categories]
    if len(set(names)) < len(names):  # such as 1 and "1"
        names = [repr(value) for value in values.categories]
    codes = np.arange(len(names), dtype=float)
    levels = Column(codes, scale=Scale("categories", names, codes)) if values.ordered else of_names(names)
    return levels.take(values.codes)


def as_text(value: object) -> str:
    """A value's name. A workbook stores 3 as 3.0, and it is still called 3."""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
