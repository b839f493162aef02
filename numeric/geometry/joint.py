"""A joint table: a point of the quotient space, up to the order of its rows and columns."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

from featproof.symbolic.errors import InputError, shorten

_SHAPE = "A table is rows of counts, such as [[3,3],[5,0]]."


@dataclass(frozen=True)
class Joint:
    """Rows are value combinations and columns are classes. A cell's probability is its count over `total`."""

    counts: tuple[tuple[int, ...], ...]
    total: int

    @classmethod
    def of(cls, rows: "Joint | Iterable[Iterable[Any]]") -> "Joint":
        """From counts or probabilities, divided by their own sum. A float stands for the decimal it prints
        as."""
        if isinstance(rows, Joint):
            return rows
        try:
            cells = [[_exact(cell) for cell in row] for row in getattr(rows, "values", rows)]
        except TypeError:
            raise InputError(_SHAPE) from None
        if len(widths := sorted({len(row) for row in cells})) > 1:
            raise InputError(f"The table is ragged: its rows have from {widths[0]} to {widths[-1]} cells.")
        scale = math.lcm(*(cell.denominator for row in cells for cell in row))
        counts = tuple(tuple(int(cell * scale) for cell in row) for row in cells)
        if not (total := sum(map(sum, counts))):
            raise InputError("The table is empty or all zero, so it has no distribution.")
        return cls(counts, total)

    @property
    def probabilities(self) -> list[list[Fraction]]:
        return [[Fraction(count, self.total) for count in row] for row in self.counts]

    @property
    def is_consistent(self) -> bool:
        """Whether the row determines the class."""
        return all(sum(count > 0 for count in row) <= 1 for row in self.counts)


def _exact(cell: Any) -> int | Fraction:
    if isinstance(cell, bool) or not isinstance(cell, Real) or cell != cell or cell in (math.inf, -math.inf):
        raise InputError(
            f"The table has the cell {shorten(str(cell))}, which is not a finite number. {_SHAPE}"
        )
    if cell < 0:
        raise InputError(f"The table has the negative count {cell}.")
    if isinstance(cell, Integral):
        return int(cell)
    return (
        Fraction(int(cell.numerator), int(cell.denominator))
        if isinstance(cell, Rational)
        else Fraction(str(cell))
    )
