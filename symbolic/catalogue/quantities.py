"""Quantities that the definitions of several metrics share."""

from collections.abc import Callable

from featproof.symbolic.language.terms import Term, sqrt, xlogx
from featproof.symbolic.tables import Row, Table


def entropy(row: Row) -> Term:
    """In nats."""
    return -row.classes.sum(lambda k: xlogx(row.share(k)))


def mutual_information(table: Table) -> Term:
    """In nats."""
    return entropy(table.whole) - table.mean(entropy)


def branch_entropy(table: Table) -> Term:
    """In nats."""
    return -table.branches.sum(lambda j: xlogx(table.weight(j)))


def gini_impurity(row: Row) -> Term:
    return 1 - row.classes.sum(lambda k: row.share(k) ** 2)


def majority(row: Row) -> Term:
    """The count of the largest class."""
    return row.classes.largest(row.count)


def share_sum(branch: Row, whole: Row, term: Callable[[Term, Term], Term]) -> Term:
    """The sum over classes of a term in the branch's share and the whole's share."""
    return whole.classes.sum(lambda k: term(branch.share(k), whole.share(k)))


def affinity(branch: Row, whole: Row) -> Term:
    """The Bhattacharyya coefficient."""
    return share_sum(branch, whole, lambda x, y: sqrt(x * y))


def class_part(branch: Row, whole: Row, k: Term) -> Term:
    """The part of a class that falls in the branch."""
    return branch.count(k) / whole.count(k)


def class_parts(branch: Row, whole: Row) -> list[Term]:
    return [class_part(branch, whole, k) for k in whole.classes.indices]


def mean_square_contingency(table: Table) -> Term:
    return table.mean(lambda branch: share_sum(branch, table.whole, lambda x, y: (x - y) ** 2 / y))


def correlation(table: Table) -> Term:
    """Of prediction and class in a square table, with each written as a vector of indicators.

    For two classes the covariance and both variances have a factor 2, and are written with it cancelled.
    """
    if table.is_two_by_two:
        a, b, c, d = table.cells
        return (a * d - b * c) / sqrt((a + b) * (c + d) * (a + c) * (b + d))
    classes, total, actual = table.classes, table.whole.size, table.whole.count

    def predicted(k: Term) -> Term:
        return table.branch(k).size

    def variance(margin: Callable[[Term], Term]) -> Term:
        return total**2 - classes.sum(lambda k: margin(k) ** 2)

    covariance = total * table.diagonal_sum - classes.sum(lambda k: predicted(k) * actual(k))
    return covariance / sqrt(variance(predicted) * variance(actual))
