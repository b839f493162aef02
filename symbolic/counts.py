"""Tables of class counts, and the names that are built from the four counts of a split.

Branch 0 holds a negatives and b positives; branch 1 holds c and d. Read as a classifier, branch 1 predicts
positive, so a, b, c, d are TN, FN, FP, TP.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from featproof.symbolic.language.terms import Term, TermLike, add, as_term, rebuilt, substitute, variable

a, b, c, d = COUNTS = variable("a"), variable("b"), variable("c"), variable("d")
N = a + b + c + d
p, q, m, r = (a + b) / N, b / (a + b), (a + c) / N, d / (c + d)
tpr, fpr, tnr, fnr, ppv, npv = d / (b + d), c / (a + c), a / (a + c), b / (b + d), r, a / (a + b)

#: Each built-in name of a quantity, in counts.
NAMES = {
    "a": a, "b": b, "c": c, "d": d, "N": N, "p": p, "q": q, "m": m, "r": r,
    "TN": a, "FN": b, "FP": c, "TP": d,
    "tpr": tpr, "fpr": fpr, "tnr": tnr, "fnr": fnr, "ppv": ppv, "npv": npv,
}  # fmt: skip

#: The variables N, p, q, m, which stand for themselves in a closed form, and each count in them.
SHARES = _N, _p, _q, _m = variable("N"), variable("p"), variable("q"), variable("m")
IN_SHARES = {a: _N * _p * (1 - _q), b: _N * _p * _q, c: _N * (_m - _p * (1 - _q)), d: _N * (1 - _m - _p * _q)}

BRANCHES_SWAPPED = {a: c, b: d, c: a, d: b}


@dataclass(frozen=True)
class Row:
    """The class counts of one branch, or of the whole data set."""

    counts: tuple[Term, ...]
    size: Term

    @classmethod
    def of(cls, counts: Iterable[TermLike]) -> "Row":
        cells = tuple(map(as_term, counts))
        return cls(cells, add(cells))

    @property
    def shares(self) -> tuple[Term, ...]:
        return tuple(count / self.size for count in self.counts)

    def as_values_of(self, pattern: "Row") -> dict[Term, Term]:
        return dict(zip((*pattern.counts, pattern.size), (*self.counts, self.size), strict=True))


class NeedsBranches(Exception):
    """A definition asked a generic table for its single branches."""


@dataclass(frozen=True)
class Table:
    """Rows of class counts. Without rows it stands for any number of them, summed by `branch_sum`."""

    whole: Row
    rows: tuple[Row, ...] = ()

    @classmethod
    def of(cls, rows: Iterable[Iterable[TermLike]]) -> "Table":
        branches = tuple(map(Row.of, rows))
        columns = zip(*(branch.counts for branch in branches), strict=True)
        size = add(count for branch in branches for count in branch.counts)
        return cls(Row(tuple(map(add, columns)), size), branches)

    @classmethod
    def generic(cls, classes: int) -> "Table":
        return cls(Row(tuple(variable(f"N_{k}") for k in range(classes)), variable("N")))

    @classmethod
    def of_variables(cls, branches: int, classes: int) -> "Table":
        if branches == classes == 2:
            return SPLIT
        return cls.of([variable(f"n_{j}_{k}") for k in range(classes)] for j in range(branches))

    @property
    def branches(self) -> tuple[Row, ...]:
        if not self.rows:
            raise NeedsBranches
        return self.rows

    @property
    def any_branch(self) -> Row:
        """The variables that stand for a branch inside `branch_sum`."""
        return Row(tuple(variable(f"n_{k}") for k in range(len(self.whole.counts))), variable("n"))

    @property
    def cells(self) -> tuple[Term, ...]:
        """Row by row: a, b, c, d for a split. A definition that reads them needs two branches."""
        return tuple(count for branch in self.branches for count in branch.counts)

    def sum(self, term: Callable[[Row], Term]) -> Term:
        if self.rows:
            return add(map(term, self.branches))
        summand, branch = term(self.any_branch), self.any_branch
        if not any(x.variables <= summand.variables for x in (*branch.counts, branch.size)):
            raise NeedsBranches  # the sum only counts them
        return Term("branch_sum", (summand,))

    def mean(self, term: Callable[[Row], Term]) -> Term:
        """The mean over branches, weighted by their size."""
        return self.sum(lambda branch: branch.size / self.whole.size * term(branch))

    def written_out(self, generic: Term) -> Term:
        """A term over the generic table, with its sums written out over this table's branches."""
        pattern = Table.generic(len(self.whole.counts))

        def total(part: Term) -> Term:
            if part.op != "branch_sum":
                return part
            return self.sum(lambda branch: substitute(part.args[0], branch.as_values_of(pattern.any_branch)))

        return substitute(rebuilt(generic, total), self.whole.as_values_of(pattern.whole))


SPLIT = Table.of([(a, b), (c, d)])
