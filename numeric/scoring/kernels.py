"""One metric's expression, evaluated three ways: in bounded floats, in intervals, and exactly."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from sympy import Expr

from featproof.numeric.arithmetic import exact_signs, intervals
from featproof.numeric.arithmetic.exact_values import as_number
from featproof.numeric.arithmetic.forms import Forms
from featproof.numeric.arrays import Array
from featproof.numeric.scoring.cases import Cases
from featproof.numeric.scoring.evaluators import Evaluator, evaluator
from featproof.numeric.scoring.exact_scores import exact_score, is_split
from featproof.numeric.scoring.poles import hidden_conditions
from featproof.symbolic.algebra.guarded import guarded
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.binders import fresh_index
from featproof.symbolic.language.terms import Term, substitute
from featproof.symbolic.metric import Metric
from featproof.symbolic.tables import Table

#: One table: rows of whole counts, each to be multiplied by a unit (1, unless rows are weighted).
Rows = tuple[tuple[int, ...], ...]
ONE = Fraction(1)
CHUNK = 16_384  # cells per pass, so that a kernel's temporaries stay in cache


def both_branches(left: Array, totals: Array) -> Array:
    """Counts indexed (class, branch, table), from those of branch 0, indexed (class, table)."""
    counts = np.empty((len(left), 2, left.shape[1]), dtype=left.dtype)
    counts[:, 0], counts[:, 1] = left, totals[:, None] - left
    return counts


def correct_count(table: Rows) -> int:
    """Rows classified rightly when each branch predicts its largest class."""
    return sum(map(max, table))


def rows_of(counts: Array) -> list[Rows]:
    return [tuple(map(tuple, table)) for table in counts.transpose(2, 1, 0).tolist()]


class Kernel:
    """Evaluates a metric on tables with a given number of classes. No branch or class may be empty.

    `generic` is the metric as sums over the branches of `Table.generic`, or None if it cannot be written so.
    """

    def __init__(self, metric: Metric, classes: int) -> None:
        self._fewest_branches = classes if metric.any_square else 2
        metric.require_shape(self._fewest_branches, classes)
        self.metric, self.classes = metric, classes
        self.generic = metric.generic(classes)
        self._score = lru_cache(maxsize=2**14)(lambda rows, unit: exact_score(metric, _scaled(rows, unit)))
        self._by_cell = lru_cache(maxsize=64)(self._cell_evaluator)
        self._hidden = lru_cache(maxsize=64)(lambda branches: hidden_conditions(metric, branches, classes))

    def __reduce__(self) -> tuple[Any, ...]:
        return kernel, (self.metric, self.classes)

    def evaluator(self, branches: int = 2) -> Evaluator:
        """A function of a branch's counts and size and then the whole's, or else of the cells row by row."""
        self.metric.require_shape(branches, self.classes)
        return self._by_cell(branches) if self.generic is None else self._by_branch

    @property
    def is_rational(self) -> bool:
        """Whether the metric is free of roots and logarithms."""
        return self.evaluator(self._fewest_branches).is_rational

    def canonical(self, rows: Rows) -> Rows:
        """One table for all that the expression, as written, cannot tell apart."""
        forms = [rows, tuple(row[::-1] for row in rows)] if self._treats_classes_alike else [rows]
        sortable = self.generic is not None or (len(rows) == 2 and self.treats_branches_alike)
        return min(tuple(sorted(form)) if sortable else form for form in forms)

    @cached_property
    def treats_branches_alike(self) -> bool:
        """Whether the expression, as written, is the same when two branches swap."""
        return self.generic is not None or self._unchanged(lambda cells: cells[::-1])

    @cached_property
    def _treats_classes_alike(self) -> bool:
        return self.classes == 2 and self._unchanged(lambda cells: [row[::-1] for row in cells])

    def _unchanged(self, swap: Callable[[list[tuple[Term, ...]]], list[tuple[Term, ...]]]) -> bool:
        table = Table.of_variables(2, self.classes)
        swapped = Table.of(swap([branch.counts for branch in table.rows]))
        term = self.metric.over(table)
        return bool(
            guarded(term) == guarded(substitute(term, dict(zip(table.cells, swapped.cells, strict=True))))
        )

    def floats(self, counts: Array, unit: Fraction = ONE) -> Array:
        """Rows of plain value, lower bound and upper bound, for counts indexed (class, branch, table).

        Counts may also be floats, taken as exact. Bounds are NaN where floats cannot tell.
        """
        result, function = np.empty((3, counts.shape[2])), self.evaluator(counts.shape[1])
        step = max(CHUNK // counts.shape[1], 1) if self.classes <= 16 else 1024
        for start in range(0, counts.shape[2], step):
            arguments = self._arguments(counts[:, :, start : start + step])
            result[:, start : start + step] = function.bounds(arguments, unit)
        for where, limit in self._limits(counts, np.flatnonzero(np.isnan(result[1])), unit):
            if limit is not None:
                cells = list(_cells(counts[:, :, where]))
                result[:, where] = limit if isinstance(limit, float) else limit.bounds(cells, unit)
        return result

    def bounds(self, counts: Array, unit: Fraction = ONE) -> Array:
        """As `floats`, with intervals wherever floats cannot tell."""
        result = self.floats(counts, unit)
        unknown = np.flatnonzero(np.isnan(result[1]))
        precise = lru_cache(maxsize=None)(self.precise_bounds)
        for index, rows in zip(unknown, rows_of(counts[:, :, unknown]), strict=True):
            result[:, index] = precise(rows, unit)
        return result

    def precise_bounds(self, rows: Rows, unit: Fraction = ONE) -> tuple[float, float, float]:
        for bits in exact_signs.PRECISIONS:
            if (interval := self.enclose(rows, bits, unit)) is not None:
                low, high = intervals.float_ends(interval)
                return low / 2 + high / 2, low, high
            if isinstance(infinite := self._score(rows, unit), float):
                return infinite, infinite, infinite
        cells = ",".join(str(count) for row in rows for count in row)
        raise InputError(
            f"{self.metric.name} cannot be bounded at the table {cells}: a part of it is too large, or too "
            "close to a pole."
        )

    def ratios(self, counts: Array, unit: Fraction = ONE) -> tuple[Array, Array] | None:
        """Exact numerators and denominators of a rational metric; None if any is not finite."""
        result = self.evaluator(counts.shape[1]).ratios(self._arguments(counts.astype(object)), unit)
        for where, limit in self._limits(counts, np.flatnonzero(result[1] == 0), unit):
            if isinstance(limit, Evaluator) and limit.is_rational:
                result[:, where] = limit.ratios(list(_cells(counts[:, :, where])), unit)
        return (result[0], result[1]) if np.all(result[1] != 0) else None

    def keys(self, counts: Array, unit: Fraction, forms: Forms) -> Array:
        """Numbers that are equal only for tables with equal scores; −1 for a table that gets none."""
        keys = self.evaluator(counts.shape[1]).keys(self._arguments(counts), unit, forms)
        for where, limit in self._limits(counts, np.flatnonzero(keys < 0), unit):
            if isinstance(limit, Evaluator):
                keys[where] = limit.keys(list(_cells(counts[:, :, where])), unit, forms)
            elif limit is not None:
                keys[where] = forms.atom(limit)
        return keys

    def enclose(self, rows: Rows, bits: int, unit: Fraction = ONE) -> intervals.Interval:
        """None if the score is infinite, or cannot be bounded at this precision."""
        interval = self._enclose_expression(_scaled(rows, unit), bits) if is_split(rows) else None
        return intervals.enclose(self.exact(rows, unit), bits) if interval is None else interval

    def _enclose_expression(self, cells: Sequence[Sequence[Any]], bits: int) -> intervals.Interval:
        function = self.evaluator(len(cells))
        if self.generic is None:
            values = dict(zip(function.symbols, (x for row in cells for x in row), strict=True))
            return intervals.enclose(function.expr, bits, values)

        def of_row(symbols: Sequence[Expr], counts: Sequence[Any]) -> intervals.Values:
            return dict(zip(symbols, (*counts, sum(counts)), strict=True))

        branch, whole = function.symbols[: self.classes + 1], function.symbols[self.classes + 1 :]
        totals = [sum(column) for column in zip(*cells, strict=True)]
        return intervals.enclose(
            function.expr, bits, of_row(whole, totals), [of_row(branch, x) for x in cells]
        )

    def exact(self, rows: Rows, unit: Fraction = ONE) -> Expr:
        """The exact score as a guarded SymPy number, or ±oo. A table without one is refused."""
        return as_number(self._score(rows, unit))

    def decimal(self, rows: Rows, digits: int, unit: Fraction = ONE) -> str:
        """The score with every digit certified, or "?" if that cannot be done."""
        if math.isinf(value := self.precise_bounds(rows, unit)[0]) and self.enclose(rows, 128, unit) is None:
            return str(value)
        text = exact_signs.significant_digits(
            lambda bits: self.enclose(rows, bits, unit),
            lambda: exact_signs.proved_zero(self.exact(rows, unit)),
            digits,
        )
        return text or "?"

    def polished(self, bounds: Array, table: Callable[[int], Rows], unit: Fraction = ONE) -> Array:
        """Scores to show: the float where its bound vouches for 7 digits, else the true value, rounded."""
        value, low, high = bounds
        with np.errstate(invalid="ignore"):
            loose = np.flatnonzero(high - low > 1e-7 * np.abs(value))
        shown: Array = value.copy()
        decimal = lru_cache(maxsize=None)(self.decimal)
        for index in loose.tolist():
            text = decimal(self.canonical(table(index)), 17, unit)
            shown[index] = shown[index] if text == "?" else float(text)
        return shown

    def require_real(self, counts: Array, unit: Fraction = ONE) -> None:
        """Refuse tables on which the metric is not real although its expression has a value.

        Any other such table gets NaN from `floats`, and is refused by `bounds`.
        """
        self.metric.require_shape(counts.shape[1], self.classes)
        if not (conditions := self._hidden(counts.shape[1])):
            return
        cells, clear = list(_cells(counts)), np.ones(counts.shape[2], dtype=bool)
        for quantity, may_be_negative in conditions:
            _, low, high = quantity.bounds(cells, unit)
            clear &= (low > 0) | ((high < 0) & may_be_negative)
        for where, value in self._by_case(counts, np.flatnonzero(~clear), unit):
            for rows in dict.fromkeys(rows_of(counts[:, :, where]) if value is None else ()):
                self._score(rows, unit)

    def _limits(self, counts: Array, among: Array, unit: Fraction) -> Iterator[tuple[Array, Any]]:
        return self._by_case(counts, among[(counts[:, :, among] == 0).any(axis=(0, 1))], unit)

    def _by_case(self, counts: Array, among: Array, unit: Fraction) -> Iterator[tuple[Array, Any]]:
        if counts.shape[:2] != (2, 2):
            yield among, None
        elif len(among):
            for where, value in self._cases.of(_cells(counts[:, :, among]), unit):
                yield among[where], value

    @cached_property
    def _cases(self) -> Cases:
        return Cases(self.metric.term)

    def _arguments(self, counts: Array) -> list[Array]:
        if self.generic is None:
            return list(_cells(counts))
        # Tables that are scored together have the same class totals.
        totals = counts[:, :, :1].sum(axis=1)
        return [*counts, counts.sum(axis=0), *totals, totals.sum(axis=0)]

    @cached_property
    def _by_branch(self) -> Evaluator:
        assert self.generic is not None
        table = Table.generic(self.classes)
        branch, whole = table.branch(fresh_index()), table.whole
        return evaluator(self.generic, (*branch.counts, branch.size, *whole.counts, whole.size))

    def _cell_evaluator(self, branches: int) -> Evaluator:
        table = Table.of_variables(branches, self.classes)
        return evaluator(self.metric.over(table), table.cells)


@lru_cache(maxsize=256)
def kernel(metric: Metric, classes: int = 2) -> Kernel:
    return Kernel(metric, classes)


def _cells(counts: Array) -> Array:
    """Indexed (cell, table), with the cells row by row."""
    return counts.transpose(1, 0, 2).reshape(counts.shape[0] * counts.shape[1], -1)


def _scaled(rows: Sequence[Sequence[int]], unit: Fraction) -> tuple[tuple[Any, ...], ...]:
    return tuple(tuple(count if unit == 1 else count * unit for count in row) for row in rows)
