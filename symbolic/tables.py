"""A table of counts as a metric's definition reads it: rows are branches or predictions, columns are classes.

A definition takes its sums through the table. So the one definition gives the terms written out for a table
that is listed cell by cell, and indexed sums for a table of any size. Indices count from 1.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from featproof.symbolic.counts import a, b, c, d
from featproof.symbolic.language.binders import fresh_index, over, summed
from featproof.symbolic.language.statements import Array
from featproof.symbolic.language.terms import (
    ONE,
    Term,
    TermLike,
    add,
    as_term,
    largest,
    number,
    variable,
)

Item = TypeVar("Item")
TWO = number(2)
#: How many branches and classes a table of any size has.
BRANCHES, CLASSES = variable("J"), variable("K")


class NotListed(Exception):
    """A definition asked for each single branch or class, of a table that has any number of them."""


@dataclass(frozen=True)
class Axis:
    """The branches of a table, or its classes. A sum over an axis that is `listed` is written out."""

    size: Term
    listed: bool = False

    @classmethod
    def of(cls, size: int) -> "Axis":
        return cls(number(size), listed=True)

    @property
    def indices(self) -> tuple[Term, ...]:
        if not self.listed:
            raise NotListed
        return tuple(number(place + 1) for place in range(int(self.size.value)))

    @property
    def is_pair(self) -> bool:
        return self.listed and self.size is TWO

    @property
    def length(self) -> Term:
        """The sum of 1."""
        return self.sum(lambda _: ONE) if self.listed else self.size

    def sum(self, term: Callable[[Term], Term]) -> Term:
        return add(map(term, self.indices)) if self.listed else summed(self.size, term)

    def largest(self, term: Callable[[Term], Term]) -> Term:
        if self.listed:
            return largest(map(term, self.indices))
        index = fresh_index()
        return over("greatest", index, self.size, term(index))


@dataclass(frozen=True)
class _Listed(Generic[Item]):
    items: tuple[Item, ...]

    def __call__(self, index: Term) -> Item:
        return self.items[int(index.value) - 1]


@dataclass(frozen=True)
class Row:
    """The class counts of one branch, or of the whole data set. `count` takes the index of a class."""

    classes: Axis
    count: Callable[[Term], Term]
    size: Term

    @classmethod
    def of(cls, counts: Iterable[TermLike], size: Term | None = None) -> "Row":
        cells = tuple(map(as_term, counts))
        return cls(Axis.of(len(cells)), _Listed(cells), size or add(cells))

    @classmethod
    def of_variables(cls, name: str, classes: int) -> "Row":
        """Its size is a variable too."""
        return cls.of((variable(f"{name}_{k}") for k in range(classes)), variable(name))

    @property
    def counts(self) -> tuple[Term, ...]:
        return tuple(map(self.count, self.classes.indices))

    def share(self, k: Term) -> Term:
        return self.count(k) / self.size


@dataclass(frozen=True)
class Table:
    """`branch` takes the index of a branch, and `whole` holds the class totals."""

    branches: Axis
    branch: Callable[[Term], Row]
    whole: Row

    @classmethod
    def of(cls, rows: Iterable[Iterable[TermLike]]) -> "Table":
        branches = tuple(map(Row.of, rows))
        counts = [branch.counts for branch in branches]
        size = add(count for row in counts for count in row)
        return cls.of_rows(branches, Row.of(map(add, zip(*counts, strict=True)), size))

    @classmethod
    def of_rows(cls, rows: Sequence[Row], whole: Row) -> "Table":
        return cls(Axis.of(len(rows)), _Listed(tuple(rows)), whole)

    @classmethod
    def of_variables(cls, branches: int, classes: int) -> "Table":
        if branches == classes == 2:
            return SPLIT
        return cls.of([variable(f"n_{j}_{k}") for k in range(classes)] for j in range(branches))

    @classmethod
    def of_array(cls, cell: Callable[[Term, Term], Term], branches: Axis, classes: Axis) -> "Table":
        def branch(j: Term) -> Row:
            return Row(classes, lambda k: cell(j, k), classes.sum(lambda k: cell(j, k)))

        def class_total(k: Term) -> Term:
            return branches.sum(lambda j: cell(j, k))

        return cls(branches, branch, Row(classes, class_total, branches.sum(lambda j: branch(j).size)))

    @classmethod
    def generic(cls, classes: int) -> "Table":
        """Branch j of J has n[j] rows, n_0[j], n_1[j], … in each class. The whole has N and N_0, N_1, …."""

        def branch(j: Term) -> Row:
            counts = (Array(f"n_{k}", "count", (BRANCHES,)).at(j) for k in range(classes))
            return Row.of(counts, Array("n", "count", (BRANCHES,)).at(j))

        return cls(Axis(BRANCHES), branch, Row.of_variables("N", classes))

    @property
    def classes(self) -> Axis:
        return self.whole.classes

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(map(self.branch, self.branches.indices))

    @property
    def cells(self) -> tuple[Term, ...]:
        """Row by row: a, b, c, d for a split."""
        return tuple(count for row in self.rows for count in row.counts)

    @property
    def is_two_by_two(self) -> bool:
        return self.branches.is_pair and self.classes.is_pair

    @property
    def diagonal_sum(self) -> Term:
        """Of a square table: how often the prediction is right."""
        return self.classes.sum(lambda k: self.branch(k).count(k))

    def weight(self, j: Term) -> Term:
        """The share of all rows that is in a branch."""
        return self.branch(j).size / self.whole.size

    def sum(self, term: Callable[[Row], Term]) -> Term:
        return self.branches.sum(lambda j: term(self.branch(j)))

    def mean(self, term: Callable[[Row], Term]) -> Term:
        """The mean over branches, weighted by their size."""
        return self.branches.sum(lambda j: self.weight(j) * term(self.branch(j)))


SPLIT = Table.of([(a, b), (c, d)])
