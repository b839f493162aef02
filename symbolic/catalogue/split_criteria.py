"""Criteria for growing trees: how much purer, or how unlike the whole, the branches are."""

from fractions import Fraction

from featproof.symbolic.catalogue import sources
from featproof.symbolic.catalogue.declaring import metric
from featproof.symbolic.catalogue.quantities import (
    affinity,
    branch_entropy,
    class_parts,
    entropy,
    gini_impurity,
    mutual_information,
    share_sum,
)
from featproof.symbolic.catalogue.sources import noting
from featproof.symbolic.language.terms import ONE, Term, log, sqrt, xlogx
from featproof.symbolic.tables import TWO, Row, Table


@metric(convex=True, aliases=("info_gain",), range=(0, 1), source=sources.EPSTEIN)
def information_gain(table: Table) -> Term:
    """Drop in the entropy of the class, in bits."""
    return mutual_information(table) / log(2)


@metric(range=(0, 1), source=sources.IMBTREE)
def gain_ratio(table: Table) -> Term:
    """Information gain over the entropy of the branch."""
    return mutual_information(table) / branch_entropy(table)


@metric(
    convex=True,
    aliases=("gini_gain",),
    range=(0, Fraction(1, 2)),
    source=noting(sources.EPSTEIN, "Its closed form, equation 5, misplaces a square."),
)
def gini(table: Table) -> Term:
    """Drop in Gini impurity from the whole data set to its branches."""
    return gini_impurity(table.whole) - table.mean(gini_impurity)


@metric(range=(0, 1), source=noting(sources.EPSTEIN, "Decision trees use the name for hellinger_tree."))
def hellinger(table: Table) -> Term:
    """Mean Hellinger distance between a branch's class shares and the whole's."""
    return table.mean(lambda branch: sqrt(1 - affinity(branch, table.whole)))


@metric(
    convex=True,
    range=(0, log(2) / 2),
    source=noting(
        sources.EPSTEIN, "Its definition lacks the square root that its tables were computed with."
    ),
)
def bhattacharyya(table: Table) -> Term:
    """Mean Bhattacharyya distance between a branch's class shares and the whole's."""
    return table.mean(lambda branch: -log(affinity(branch, table.whole)))


@metric(
    aliases=("symmetrical_uncertainty", "normalized_mutual_information"),
    range=(0, 1),
    source=sources.SCIKIT_FEATURE,
)
def symmetric_uncertainty(table: Table) -> Term:
    """Twice the information gain, over the sum of the entropies of branch and class."""
    return 2 * mutual_information(table) / (branch_entropy(table) + entropy(table.whole))


@metric(
    convex=True,
    range=(0, Fraction(1, 2)),
    source=noting(
        sources.EPSTEIN,
        "Not in that paper: it weights this distance as the paper weights Hellinger's. "
        "The distance between the two classes is acc2.",
    ),
)
def total_variation(table: Table) -> Term:
    """Mean total variation distance between a branch's class shares and the whole's."""
    return table.mean(lambda branch: share_sum(branch, table.whole, lambda x, y: abs(x - y)) / 2)


@metric(two_classes=True, convex=True, aliases=("dkm",), range=(0, 1), source=sources.CORELEARN)
def kearns_mansour(table: Table) -> Term:
    """Drop in twice the geometric mean of the two class shares."""

    def impurity(row: Row) -> Term:
        return 2 * sqrt(row.share(ONE) * row.share(TWO))

    return impurity(table.whole) - table.mean(impurity)


@metric(two_classes=True, aliases=("hddt",), range=(0, sqrt(2)), source=sources.RIVER)
def hellinger_tree(table: Table) -> Term:
    """Cieslak and Chawla's criterion: the distance between the two classes' spreads over the branches."""

    def gap(branch: Row) -> Term:
        negative, positive = class_parts(branch, table.whole)
        return (sqrt(positive) - sqrt(negative)) ** 2

    return sqrt(table.sum(gap))


@metric(
    two_branches=True,
    range=(0, Fraction(1, 4)),
    source=noting(sources.OC1, "Other programs leave out the division by 4."),
)
def twoing(table: Table) -> Term:
    """CART's twoing rule: the product of the branches' weights and their squared distance, over 4."""
    whole = table.whole

    def against_the_rest(branch: Row) -> Term:
        rest = whole.size - branch.size
        distance = table.classes.sum(
            lambda k: abs(branch.share(k) - (whole.count(k) - branch.count(k)) / rest)
        )
        return branch.size * rest / whole.size**2 * distance**2 / 4

    # Either branch gives the same value.
    return table.sum(against_the_rest) / 2


@metric(
    {"alpha": 2},
    range=(0, Fraction(1, 2)),
    source=noting(sources.IMBTREE, "At alpha = 1 the formula divides by 0; its limit is the gain in nats."),
)
def tsallis_gain(table: Table, alpha: Term) -> Term:
    """Drop in Tsallis entropy of order alpha, 2 unless set."""

    def impurity(row: Row) -> Term:
        return (1 - _power_sum(row, alpha)) / (alpha - 1)

    return impurity(table.whole) - table.mean(impurity)


@metric(
    {"alpha": 2},
    range=(0, 1),
    source=noting(sources.IMBTREE, "At alpha = 1 the formula divides by 0; its limit is information_gain."),
)
def renyi_gain(table: Table, alpha: Term) -> Term:
    """Drop in Rényi entropy of order alpha, 2 unless set, in bits."""

    def impurity(row: Row) -> Term:
        return log(_power_sum(row, alpha)) / (1 - alpha)

    return (impurity(table.whole) - table.mean(impurity)) / log(2)


def _power_sum(row: Row, order: Term) -> Term:
    return row.classes.sum(lambda k: row.share(k) ** order)


@metric(
    two_classes=True,
    aliases=("jeffreys_divergence",),
    range=(0, None),
    source=noting(sources.OPTBINNING, "It keeps natural logarithms, as credit scoring does."),
)
def information_value(table: Table) -> Term:
    """Jeffreys' divergence between the two classes' spreads over the branches, in nats."""

    def part(branch: Row) -> Term:
        negative, positive = class_parts(branch, table.whole)
        return (positive - negative) * log(positive / negative)

    return table.sum(part)


@metric(
    two_classes=True,
    range=(0, 1),
    source=noting(sources.OPTBINNING, "There it is in nats. SciPy's jensenshannon is its square root."),
)
def jensen_shannon(table: Table) -> Term:
    """The Jensen–Shannon divergence between the two classes' spreads over the branches, in bits."""

    def part(branch: Row) -> Term:
        negative, positive = class_parts(branch, table.whole)
        return (xlogx(negative) + xlogx(positive)) / 2 - xlogx((negative + positive) / 2)

    return table.sum(part) / log(2)


@metric(two_classes=True, aliases=("le_cam",), range=(0, 2), source=sources.OPTBINNING)
def triangular_discrimination(table: Table) -> Term:
    """Le Cam's divergence between the two classes' spreads over the branches."""

    def part(branch: Row) -> Term:
        negative, positive = class_parts(branch, table.whole)
        return (positive - negative) ** 2 / (positive + negative)

    return table.sum(part)
