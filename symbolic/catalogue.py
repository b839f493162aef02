"""The metrics, each written once. Closed forms, kernels and typeset maths all come from here."""

from collections.abc import Callable, Iterable

from sympy import Abs, Add, Expr, Max, log, sqrt

from featproof.symbolic.counts import Row, Table, xlogx
from featproof.symbolic.metric import Metric

CATALOGUE: dict[str, Metric] = {}


def metric(**traits: bool) -> Callable[[Callable[[Table], Expr]], Metric]:
    def declare(definition: Callable[[Table], Expr]) -> Metric:
        name = definition.__name__
        CATALOGUE[name] = Metric(name, definition, definition.__doc__ or "", **traits)
        return CATALOGUE[name]

    return declare


def largest(values: Iterable[Expr]) -> Expr:
    """Max, without SymPy's pairwise comparison of symbols, which is quadratic in the number of classes."""
    values = tuple(values)
    return max(values) if all(value.is_Rational for value in values) else Max(*values, evaluate=False)


def entropy(row: Row) -> Expr:
    """In nats."""
    return -Add(*map(xlogx, row.shares))


def mutual_information(table: Table) -> Expr:
    """In nats."""
    return entropy(table.whole) - table.mean(entropy)


def branch_entropy(table: Table) -> Expr:
    """In nats."""
    return -table.sum(lambda branch: xlogx(branch.size / table.whole.size))


def gini_impurity(row: Row) -> Expr:
    return 1 - Add(*(share**2 for share in row.shares))


def share_sum(branch: Row, whole: Row, term: Callable[[Expr, Expr], Expr]) -> Expr:
    """The sum over classes of a term in the branch's share and the whole's share."""
    return Add(*map(term, branch.shares, whole.shares))


def affinity(branch: Row, whole: Row) -> Expr:
    """The Bhattacharyya coefficient."""
    return share_sum(branch, whole, lambda x, y: sqrt(x * y))


def class_parts(branch: Row, whole: Row) -> list[Expr]:
    """The part of each class that falls in the branch."""
    return [count / total for count, total in zip(branch.counts, whole.counts, strict=True)]


def mean_square_contingency(table: Table) -> Expr:
    return table.mean(lambda branch: share_sum(branch, table.whole, lambda x, y: (x - y) ** 2 / y))


@metric(convex=True, scores_unsplit=True)
def accuracy(table: Table) -> Expr:
    """Share of rows that are in their branch's largest class."""
    return table.sum(lambda branch: largest(branch.counts)) / table.whole.size


@metric(convex=True)
def information_gain(table: Table) -> Expr:
    """Drop in the entropy of the class, in bits."""
    return mutual_information(table) / log(2)


@metric()
def gain_ratio(table: Table) -> Expr:
    """Information gain over the entropy of the branch."""
    return mutual_information(table) / branch_entropy(table)


@metric(convex=True)
def gini(table: Table) -> Expr:
    """Drop in Gini impurity from the whole data set to its branches."""
    return gini_impurity(table.whole) - table.mean(gini_impurity)


@metric()
def hellinger(table: Table) -> Expr:
    """Mean Hellinger distance between a branch's class shares and the whole's."""
    return table.mean(lambda branch: sqrt(1 - affinity(branch, table.whole)))


@metric(convex=True)
def bhattacharyya(table: Table) -> Expr:
    """Mean Bhattacharyya distance between a branch's class shares and the whole's."""
    return table.mean(lambda branch: -log(affinity(branch, table.whole)))


@metric(convex=True)
def chi_square(table: Table) -> Expr:
    """Pearson's statistic, without continuity correction."""
    return table.whole.size * mean_square_contingency(table)


@metric()
def symmetric_uncertainty(table: Table) -> Expr:
    """Twice the information gain, over the sum of the entropies of branch and class."""
    return 2 * mutual_information(table) / (branch_entropy(table) + entropy(table.whole))


@metric(two_branches=True)
def fisher_score(table: Table) -> Expr:
    """Between-class over within-class sum of squares of the branch indicator."""
    whole = table.whole

    # Both branches' indicators have the same sums of squares, so summing over them keeps the ratio.
    def between(branch: Row) -> Expr:
        means = zip(whole.counts, class_parts(branch, whole), strict=True)
        return Add(*(size * (mean - branch.size / whole.size) ** 2 for size, mean in means))

    def within(branch: Row) -> Expr:
        means = zip(branch.counts, class_parts(branch, whole), strict=True)
        return Add(*(count * (1 - mean) for count, mean in means))

    return table.sum(between) / table.sum(within)


@metric(convex=True)
def total_variation(table: Table) -> Expr:
    """Mean total variation distance between a branch's class shares and the whole's."""
    return table.mean(lambda branch: share_sum(branch, table.whole, lambda x, y: Abs(x - y)) / 2)


@metric(two_classes=True, convex=True)
def kearns_mansour(table: Table) -> Expr:
    """Drop in twice the geometric mean of the two class shares."""

    def impurity(row: Row) -> Expr:
        return 2 * sqrt(row.shares[0] * row.shares[1])

    return impurity(table.whole) - table.mean(impurity)


@metric(two_classes=True)
def hellinger_tree(table: Table) -> Expr:
    """Cieslak and Chawla's criterion: the distance between the two classes' spreads over the branches."""

    def gap(branch: Row) -> Expr:
        negative, positive = class_parts(branch, table.whole)
        return (sqrt(positive) - sqrt(negative)) ** 2

    return sqrt(table.sum(gap))


@metric(two_classes=True, two_branches=True)
def matthews(table: Table) -> Expr:
    """Absolute Matthews correlation between branch and class."""
    return sqrt(mean_square_contingency(table))


@metric(convex=True, scores_unsplit=True)
def balanced_accuracy(table: Table) -> Expr:
    """Mean over classes of the part classified rightly, when each branch makes its best prediction."""
    return table.sum(lambda branch: largest(class_parts(branch, table.whole))) / len(table.whole.counts)


@metric(convex=True)
def g_statistic(table: Table) -> Expr:
    """The likelihood-ratio statistic: 2N times the information gain in nats."""
    return 2 * table.whole.size * mutual_information(table)


PAPER_METRICS = (information_gain, gain_ratio, gini, hellinger, bhattacharyya)
