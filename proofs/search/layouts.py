"""A statement with arrays at given sizes: a point is a row of floats, with a column for each entry."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.checker.writing_out import entry_name
from featproof.proofs.search.points import Point, is_of_kind
from featproof.proofs.tactics.ranges import WHOLE
from featproof.symbolic.language.statements import Kind, Statement
from featproof.symbolic.language.terms import Term

Sizes = Mapping[str, int]

#: The float of a real variable stands for the simplest fraction within this proportion of it.
PRECISION = 1e-14
_LARGEST_COUNT = 2**53
_DENOMINATORS = (10**6, 10**4, 1000, 100, 60, 20, *range(12, 0, -1))


class Layout:
    """A scalar variable is laid out as an array of the shape ()."""

    def __init__(self, statement: Statement, sizes: Sizes) -> None:
        self.sizes = sizes
        self.kinds: dict[str, Kind] = {name: kind for name, kind in statement.variables if kind != "size"}
        self.shapes: dict[str, tuple[int, ...]] = dict.fromkeys(self.kinds, ())
        for array in statement.arrays:
            self.kinds[array.name] = array.kind
            self.shapes[array.name] = tuple(map(self.length, array.sizes))
        self.columns: dict[str, slice] = {}
        self.width = 0
        for name, shape in self.shapes.items():
            self.columns[name] = slice(self.width, self.width + prod(shape))
            self.width += prod(shape)
        self.whole = np.zeros(self.width, dtype=bool)
        for name, kind in self.kinds.items():
            self.whole[self.columns[name]] = kind in WHOLE

    def length(self, size: Term) -> int:
        return self.sizes[size.value] if size.op == "variable" else int(size.value)

    def values(self, name: str, rows: Array) -> Array:
        """An axis for each of its indices, and then one for the points."""
        return np.ascontiguousarray(rows[:, self.columns[name]].T).reshape(*self.shapes[name], len(rows))

    def rounded(self, rows: Array) -> Array:
        """With each count at the nearest whole number that its kind allows."""
        rows = np.where(self.whole, np.round(rows), rows)
        for name, kind in self.kinds.items():
            if kind in WHOLE:
                least = 1 if kind == "count" else 0
                rows[:, self.columns[name]] = np.clip(rows[:, self.columns[name]], least, _LARGEST_COUNT)
        return rows

    def inside(self, rows: Array) -> Array:
        """Whether all of a row's values are in the range of their kinds."""
        found = np.ones(len(rows), dtype=bool)
        for name, kind in self.kinds.items():
            found &= is_of_kind(rows[:, self.columns[name]], kind).all(axis=1)
        return found

    def complexity(self, rows: Array) -> Array:
        """About how many digits it takes to write each row as fractions."""
        below = np.ones(rows.shape)
        reals, found = rows[:, ~self.whole], np.full((len(rows), np.sum(~self.whole)), 1e12)
        for denominator in _DENOMINATORS:
            above = reals * denominator
            found[np.abs(above - np.round(above)) <= PRECISION * np.abs(above)] = denominator
        below[:, ~self.whole] = found
        digits: Array = np.log10(1 + np.abs(rows) * below) + np.log10(below) + 0.1 * (rows < 0)
        return np.asarray(digits.sum(axis=1))

    def exactly(self, row: Array) -> Point:
        point = {name: Fraction(size) for name, size in self.sizes.items()}
        for name, shape in self.shapes.items():
            places = product(*(range(1, length + 1) for length in shape))
            for indices, value in zip(places, row[self.columns[name]].tolist(), strict=True):
                point[entry_name(name, indices)] = _simplest(value)
        return point


def _simplest(value: float) -> Fraction:
    for digits in range(16):
        near = Fraction(value).limit_denominator(10**digits)
        if abs(near - value) <= PRECISION * abs(value):
            return near
    return Fraction(f"{value:.15g}")
