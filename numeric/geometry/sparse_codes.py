"""The codes of sparse columns, in time and memory that follow the stored values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Columns


@dataclass(frozen=True)
class SparseCodes:
    """Of `length` rows, those in `rows` have `codes`. All others have the code `usual`."""

    length: int
    rows: Array
    codes: Array
    usual: int

    def dense(self) -> Array:
        codes = np.full(self.length, self.usual, dtype=self.codes.dtype)
        codes[self.rows] = self.codes
        return codes

    def class_counts(self, labels: Array, totals: Array) -> Array:
        """Rows, counted by code and class."""
        counts = np.zeros((int(self.codes.max(initial=self.usual)) + 1, len(totals)), dtype=np.int64)
        np.add.at(counts, (self.codes, labels[self.rows]), 1)
        counts[self.usual] += totals - counts.sum(axis=0)
        return counts


@dataclass(frozen=True)
class CodeColumns(Mapping[int, Array]):
    """Each feature's code for every row. A sparse column is written out only while it is in use."""

    stored: dict[int, Array | SparseCodes]

    def __getitem__(self, place: int) -> Array:
        column = self.stored[place]
        return column.dense() if isinstance(column, SparseCodes) else column

    def __iter__(self) -> Iterator[int]:
        return iter(self.stored)

    def __len__(self) -> int:
        return len(self.stored)

    def where(self, kept: Array) -> "CodeColumns":
        """With only the rows at which `kept` is true."""
        renumbered, kept_rows = np.cumsum(kept) - 1, np.flatnonzero(kept)
        columns: dict[int, Array | SparseCodes] = {}
        for place, column in self.stored.items():
            if isinstance(column, SparseCodes):
                stays = kept[column.rows]
                rows, length = renumbered[column.rows[stays]], int(renumbered[-1]) + 1
                columns[place] = SparseCodes(length, rows, column.codes[stays], column.usual)
            else:
                columns[place] = column.take(kept_rows)
        return CodeColumns(columns)

    def as_categories(self) -> tuple[Columns, ...]:
        """For the scans. A sparse column's usual code becomes 0, so that it stays sparse."""
        sparse = {place: x for place, x in self.stored.items() if isinstance(x, SparseCodes)}
        dense = {place: x for place, x in self.stored.items() if not isinstance(x, SparseCodes)}
        groups = []
        if dense:
            groups.append(Columns(np.stack(list(dense.values())).T, np.array(list(dense)), categorical=True))
        if columns := list(sparse.values()):
            values = np.concatenate([x.codes.astype(np.int64) - x.usual for x in columns])
            rows = np.concatenate([x.rows for x in columns])
            starts = np.cumsum([0, *(len(x.rows) for x in columns)])
            matrix = scipy.sparse.csc_array((values, rows, starts), (columns[0].length, len(columns)))
            groups.append(Columns(matrix, np.array(list(sparse)), categorical=True))
        return tuple(groups)


def dictionary_ranks(columns: Sequence[SparseCodes]) -> Array:
    """Each row's rank when the rows are sorted by the first column, then the second, and so on.

    Two rows first differ where one leaves the usual code. Leaving it downwards sorts first, and the
    sooner the earlier; leaving it upwards sorts last, and the sooner the later.
    """
    below, end, above = 0, 1, 2
    entries: list[list[tuple[int, int, int]]] = [[] for _ in range(columns[0].length)]
    for index, column in enumerate(columns):
        for row, code in zip(column.rows.tolist(), column.codes.tolist(), strict=True):
            entries[row].append((below, index, code) if code < column.usual else (above, -index, code))
    keys = [(*row, (end, 0, 0)) for row in entries]
    rank = {key: index for index, key in enumerate(sorted(set(keys)))}
    return np.array([rank[key] for key in keys])
