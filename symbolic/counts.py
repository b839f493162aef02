"""Tables of class counts, and the change of variables between (a, b, c, d) and (p, q, m).

Branch 0 holds a negatives and b positives; branch 1 holds c and d.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import sympy
from sympy import Add, Expr, Function, S, Symbol

a, b, c, d = COUNTS = sympy.symbols("a b c d", positive=True)
N, p, q, m = sympy.symbols("N p q m", positive=True)
SYMBOLS = {str(symbol): symbol for symbol in (*COUNTS, N, p, q, m)}

IN_COUNTS = {N: a + b + c + d, p: (a + b) / (a + b + c + d), q: b / (a + b), m: (a + c) / (a + b + c + d)}
IN_SHARES = {a: N * p * (1 - q), b: N * p * q, c: N * (m - p * (1 - q)), d: N * (1 - m - p * q)}
BRANCHES_SWAPPED = {a: c, b: d, c: a, d: b}
CLASSES_SWAPPED = {a: b, b: a, c: d, d: c}

BRANCH_SIZE = Symbol("n", positive=True)


class xlogx(Function):  # type: ignore[misc]
    """x·log(x), continued to 0 at 0.

    It is a function of its own because SymPy deletes a guard such as Eq(x, 0) on a positive symbol.
    """

    is_real = True

    @classmethod
    def eval(cls, x: Expr) -> Expr | None:
        if x.is_number:
            return S.Zero if x == 0 else x * sympy.log(x)
        return None

    def fdiff(self, argindex: int = 1) -> Expr:
        return sympy.log(self.args[0]) + 1


class branch_sum(Function):  # type: ignore[misc]
    """The sum of its argument over all branches, however many there are."""

    is_real = True


def in_counts(expr: Expr) -> Expr:
    return expr.xreplace(IN_COUNTS)


def with_plain_logs(expr: Expr) -> Expr:
    """The same expression wherever no cell is empty."""
    return expr.replace(xlogx, lambda x: x * sympy.log(x))


@dataclass(frozen=True)
class Row:
    """The class counts of one branch, or of the whole data set."""

    counts: tuple[Expr, ...]
    size: Expr

    @classmethod
    def of(cls, counts: Iterable[Any]) -> "Row":
        cells = tuple(sympy.sympify(count, strict=True) for count in counts)
        return cls(cells, Add(*cells))

    @property
    def shares(self) -> tuple[Expr, ...]:
        return tuple(count / self.size for count in self.counts)


@dataclass(frozen=True)
class Table:
    """Rows of class counts. Without branches it stands for any number of them, summed by `branch_sum`."""

    whole: Row
    branches: tuple[Row, ...] = ()

    @classmethod
    def of(cls, rows: Iterable[Iterable[Any]]) -> "Table":
        branches = tuple(Row.of(row) for row in rows)
        columns = zip(*(branch.counts for branch in branches), strict=True)
        return cls(Row.of(Add(*column) for column in columns), branches)

    @classmethod
    def generic(cls, classes: int) -> "Table":
        return cls(Row(sympy.symbols(f"N_:{classes}", positive=True), N))

    @property
    def any_branch(self) -> Row:
        """The symbols that stand for a branch inside `branch_sum`."""
        return Row(sympy.symbols(f"n_:{len(self.whole.counts)}", nonnegative=True), BRANCH_SIZE)

    def sum(self, term: Callable[[Row], Expr]) -> Expr:
        if self.branches:
            return Add(*map(term, self.branches))
        return branch_sum(term(self.any_branch))

    def mean(self, term: Callable[[Row], Expr]) -> Expr:
        """The mean over branches, weighted by their size."""
        return self.sum(lambda branch: branch.size / self.whole.size * term(branch))

    def written_out(self, generic: Expr) -> Expr:
        """An expression over the generic table, with its sums written out over this table's branches."""
        pattern = Table.generic(len(self.whole.counts))

        def at(symbols: Row, values: Row) -> dict[Expr, Expr]:
            return dict(zip((*symbols.counts, symbols.size), (*values.counts, values.size), strict=True))

        def total(term: Expr) -> Expr:
            return self.sum(lambda branch: term.xreplace(at(pattern.any_branch, branch)))

        return generic.replace(branch_sum, total).xreplace(at(pattern.whole, self.whole))


SPLIT = Table.of([(a, b), (c, d)])
