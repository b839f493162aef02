"""A large data set as small integer codes, with numeric columns cut into bins of equal frequency."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from featproof.numeric.arrays import Array, dense_ranks, run_lengths, run_starts
from featproof.numeric.dataset import Columns, Dataset
from featproof.numeric.geometry.exponent import Exponent
from featproof.numeric.geometry.joint import Joint
from featproof.numeric.geometry.measures import norm_power
from featproof.numeric.geometry.sparse_codes import CodeColumns, SparseCodes, dictionary_ranks
from featproof.numeric.scans.sorting import sort_columns
from featproof.symbolic.errors import InputError

MAX_TABLE_CELLS = 20_000_000
BLOCK_CELLS = 2**20


@dataclass(frozen=True)
class Coded:
    """`edges` has the largest value in each bin but the last, for every column that was cut."""

    data: Dataset
    codes: CodeColumns
    edges: dict[str, tuple[float, ...]]

    @classmethod
    def of(cls, data: Dataset, bins: int) -> "Coded":
        if bins < 2:
            raise InputError(f"Numeric columns need at least 2 bins, not {bins}.")
        codes: dict[int, Array | SparseCodes] = {}
        edges = {}
        ordinal = {place for place, scale in data.scales.items() if scale.kind == "categories"}
        for block in data.blocks(BLOCK_CELLS):
            places = block.places.tolist()
            most = [None if block.categorical or place in ordinal else bins for place in places]
            for place, (column, cuts) in zip(places, _codes(block, most), strict=True):
                codes[place], scale = column, data.scales.get(place)
                if cuts:
                    edges[data.names[place]] = tuple(map(scale.number, cuts) if scale else cuts)
        return cls(data, CodeColumns(dict(sorted(codes.items()))), edges)

    def groups(self, places: Iterable[int]) -> Array:
        """A number for each row, equal where rows agree on all these features, in dictionary order."""
        groups = np.zeros(self.data.rows, dtype=np.int64)
        columns: list[Any] = [self.codes.stored[place] for place in places]
        for kind, run in groupby(columns, type):
            for codes in [dictionary_ranks(list(run))] if kind is SparseCodes else run:
                if groups.max() + 1 < len(groups):
                    groups = refined(groups, codes)
        return groups

    def joint(self, groups: Array) -> Joint:
        classes, count = len(self.data.target.classes), int(groups.max()) + 1
        if count * classes > MAX_TABLE_CELLS:
            raise InputError(
                f"{count:,} groups × {classes:,} classes is past the limit of {MAX_TABLE_CELLS:,} cells."
            )
        cells = np.bincount(groups * classes + self.data.target.codes, minlength=count * classes)
        return Joint(tuple(map(tuple, cells.reshape(count, classes).tolist())), len(groups))

    def measure_power(self, groups: Array, p: Exponent) -> Fraction:
        """As `measures.measure_power`, without writing out a large table."""
        classes = len(self.data.target.classes)
        labels, count = self.data.target.codes, int(groups.max()) + 1
        if count * classes <= 4 * len(groups):  # so few cells that counting them all beats sorting the rows
            sizes = np.bincount(labels * np.int64(count) + groups, minlength=count * classes)
            largest = sizes.reshape(classes, count).max(axis=0)
        else:
            cells = np.sort(groups * classes + labels)
            starts = run_starts(cells)
            sizes = run_lengths(starts, len(cells))
            largest = np.maximum.reduceat(sizes, run_starts(cells[starts] // classes))
        if p == 1:
            return Fraction(len(groups) - int(largest.sum()), len(groups))
        times = np.bincount(sizes) - np.bincount(largest)
        occurring = np.flatnonzero(times[1:]) + 1
        return norm_power({int(size): int(times[size]) for size in occurring}, len(groups), p)


def _binned(up_to: Array, has_missing: bool, bins: int | None) -> tuple[Array, Array]:
    """The code of each distinct value, and which values end a bin. `up_to` counts the rows up to each."""
    present = len(up_to) - has_missing
    if not bins or present <= bins:
        return np.arange(len(up_to), dtype=np.min_scalar_type(len(up_to) - 1)), np.arange(0)
    cuts = up_to.searchsorted((np.arange(1, bins) * up_to[present - 1] - 1) // bins, "right")
    opens = np.zeros(len(up_to), dtype=np.min_scalar_type(bins))
    # A cut at the largest value would leave nothing above it, so it moves down one value.
    opens[np.minimum(cuts, present - 2) + 1] = 1
    cuts = opens[1:].nonzero()[0]
    opens[present:] = 1
    return opens.cumsum(dtype=opens.dtype), cuts


def _codes(block: Columns, bins: list[int | None]) -> Iterator[tuple[Array | SparseCodes, list[float]]]:
    """Each column's codes and the edges of its bins. None for its number of bins leaves it whole."""
    return _sparse_codes(block.values, bins) if block.is_sparse else _dense_codes(block.values, bins)


def _dense_codes(matrix: Array, bins: list[int | None]) -> Iterator[tuple[Array, list[float]]]:
    orders, lasts = (found.reshape(matrix.shape[::-1]) for found in sort_columns(matrix))
    for values, order, last, most in zip(matrix.T, orders, lasts, bins, strict=True):
        ends = last.nonzero()[0]
        largest = values[order[-1]]
        codes, cuts = _binned(ends + 1, bool(largest != largest), most)
        by_row = np.empty(len(values), dtype=codes.dtype)
        by_row[order] = codes if len(ends) == len(values) else codes.repeat(np.diff(ends, prepend=-1))
        yield by_row, values[order[ends[cuts]]].tolist()


def _sparse_codes(matrix: Any, bins: list[int | None]) -> Iterator[tuple[SparseCodes, list[float]]]:
    for (start, stop), most in zip(pairwise(matrix.indptr), bins, strict=True):
        rows, values = matrix.indices[start:stop], matrix.data[start:stop]
        zeros = matrix.shape[0] - len(rows)
        # One more entry stands for all the zeros.
        distinct, ranks = np.unique(np.pad(values, (0, int(zeros > 0))), return_inverse=True)
        times = np.bincount(ranks)
        times[ranks[-1]] += max(zeros - 1, 0)
        codes, cuts = _binned(times.cumsum(), bool(distinct[-1] != distinct[-1]), most)
        usual, codes = int(codes[ranks[-1]]), codes[ranks[: len(rows)]]
        unusual = codes != usual
        yield SparseCodes(matrix.shape[0], rows[unusual], codes[unusual], usual), distinct[cuts].tolist()


def refined(groups: Array, codes: Array) -> Array:
    """Groups split by one more feature. Renumbering at each step keeps the keys from overflowing."""
    return dense_ranks(groups * (int(codes.max()) + 1) + codes)
