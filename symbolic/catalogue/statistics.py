"""Statistics of the dependence between branch and class in a contingency table."""

from featproof.symbolic.catalogue import sources
from featproof.symbolic.catalogue.declaring import metric
from featproof.symbolic.catalogue.quantities import (
    class_part,
    entropy,
    majority,
    mean_square_contingency,
    mutual_information,
)
from featproof.symbolic.catalogue.sources import noting
from featproof.symbolic.language.terms import Term, smallest, sqrt
from featproof.symbolic.tables import Row, Table


@metric(
    convex=True,
    aliases=("chi2",),
    range=(0, None),
    source=noting(
        sources.SCIPY,
        "On a 2×2 table chi2_contingency applies Yates's correction, unless told not to. "
        "scikit-learn's chi2 sums over one branch only.",
    ),
)
def chi_square(table: Table) -> Term:
    """Pearson's statistic, without continuity correction."""
    return table.whole.size * mean_square_contingency(table)


@metric(two_branches=True, range=(0, None), source=sources.RDIMTOOLS)
def fisher_score(table: Table) -> Term:
    """Between-class over within-class sum of squares of the branch indicator."""
    whole = table.whole

    # Both branches' indicators have the same sums of squares, so summing over them keeps the ratio.
    def between(branch: Row) -> Term:
        mean = branch.size / whole.size
        return table.classes.sum(lambda k: whole.count(k) * (class_part(branch, whole, k) - mean) ** 2)

    def within(branch: Row) -> Term:
        return table.classes.sum(lambda k: branch.count(k) * (1 - class_part(branch, whole, k)))

    return table.sum(between) / table.sum(within)


@metric(convex=True, aliases=("g_test",), range=(0, None), source=sources.SCIPY)
def g_statistic(table: Table) -> Term:
    """The likelihood-ratio statistic: 2N times the information gain in nats."""
    return 2 * table.whole.size * mutual_information(table)


@metric(range=(0, 1), source=sources.SCIPY)
def cramers_v(table: Table) -> Term:
    """Cramér's V: √(χ²/(N·k)), where k is one less than the table's shorter side."""
    if table.classes.is_pair:
        return sqrt(mean_square_contingency(table))
    shorter = smallest([table.branches.length, table.classes.size])
    return sqrt(mean_square_contingency(table) / (shorter - 1))


@metric(aliases=("pearson_c",), range=(0, sqrt(2) / 2), source=sources.PYCM)
def contingency_coefficient(table: Table) -> Term:
    """Pearson's C: the root of χ²/(N + χ²)."""
    return sqrt(mean_square_contingency(table) / (1 + mean_square_contingency(table)))


@metric(range=(0, 1), source=noting(sources.PYCM, "Its lambda A, which predicts the class from the branch."))
def goodman_kruskal_lambda(table: Table) -> Term:
    """The part of guessing's errors that knowing the branch removes."""
    guessed = majority(table.whole)
    return (table.sum(majority) - guessed) / (table.whole.size - guessed)


@metric(
    aliases=("theil_u", "homogeneity"),
    range=(0, 1),
    source=noting(sources.SCIKIT_LEARN, "Hahsler's “uncertainty” divides by the smaller of two entropies."),
)
def uncertainty_coefficient(table: Table) -> Term:
    """Information gain over the entropy of the class."""
    return mutual_information(table) / entropy(table.whole)
