"""A large data set as small integer codes, with numeric columns cut into bins of equal frequency."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from featproof.numeric.arrays import Array, dense_ranks, run_lengths, run_starts
from featproof.numeric.dataset import Dataset
from featproof.numeric.geometry.exponent import Exponent
from featproof.numeric.geometry.joint import Joint
from featproof.numeric.geometry.measures import norm_power
from featproof.symbolic.errors import InputError

MAX_TABLE_CELLS = 20_000_000


@dataclass(frozen=True)
class Coded:
    """`edges` has the largest value in each bin but the last, for every column that was cut."""

    data: Dataset
    codes: dict[int, Array]
    edges: dict[str, tuple[float, ...]]

    @classmethod
    def of(cls, data: Dataset, bins: int) -> "Coded":
        if bins < 2:
            raise InputError(f"Numeric columns need at least 2 bins, not {bins}.")
        codes, edges = {}, {}
        for place, values, categorical in data.columns():
            code = dense_ranks(values)
            missing = values != values
            if not categorical and int(code.max()) + 1 - missing.any() > bins:
                ordered = np.sort(values[~missing])
                cuts = ordered[(np.arange(1, bins) * len(ordered) - 1) // bins]
                # A cut at the largest value would leave nothing above it, so it moves down one value.
                cuts = np.unique(np.minimum(cuts, ordered[np.searchsorted(ordered, ordered[-1]) - 1]))
                code = np.where(missing, len(cuts) + 1, np.searchsorted(cuts, values))
                edges[data.names[place]] = tuple(cuts.tolist())
            codes[place] = code.astype(np.min_scalar_type(code.max()))
        return cls(data, dict(sorted(codes.items())), edges)

    def groups(self, places: Iterable[int]) -> Array:
        """A number for each row, equal where rows agree on all these features."""
        groups = np.zeros(self.data.rows, dtype=np.int64)
        for place in places:
            if groups.max() + 1 < len(groups):
                groups = refined(groups, self.codes[place])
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
        """As `measures.measure_power`, without building the table."""
        classes = len(self.data.target.classes)
        cells = np.sort(groups * classes + self.data.target.codes)
        starts = run_starts(cells)
        sizes = run_lengths(starts, len(cells))
        largest = np.maximum.reduceat(sizes, run_starts(cells[starts] // classes))
        times = np.bincount(sizes) - np.bincount(largest)
        return norm_power({int(size): int(times[size]) for size in np.flatnonzero(times)}, len(cells), p)


def refined(groups: Array, codes: Array) -> Array:
    """Groups split by one more feature. Renumbering at each step keeps the keys from overflowing."""
    return dense_ranks(groups * (int(codes.max()) + 1) + codes)
