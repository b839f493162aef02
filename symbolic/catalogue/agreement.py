"""Agreement between the branch and the class, read as two raters."""

from collections.abc import Callable

from featproof.symbolic.catalogue import sources
from featproof.symbolic.catalogue.declaring import square, two_by_two
from featproof.symbolic.catalogue.sources import noting
from featproof.symbolic.counts import a, b, c, d
from featproof.symbolic.language.terms import ONE, Term
from featproof.symbolic.tables import SPLIT, Table

#: Gives a rater's share of answers for the class with this index.
Shares = Callable[[Term], Term]


def agreed(table: Table) -> Term:
    return table.diagonal_sum / table.whole.size


def beyond(table: Table, chance: Term) -> Term:
    """The part of the way from agreement by chance to full agreement."""
    return (agreed(table) - chance) / (1 - chance)


def pooled(table: Table) -> Shares:
    """The shares in both raters' answers together."""
    return lambda k: (table.weight(k) + table.whole.share(k)) / 2


def completed(table: Table, shares: Shares) -> Shares:
    """The same shares. The second of two is written as 1 less the first."""
    return lambda k: 1 - shares(ONE) if table.classes.is_pair and k is not ONE else shares(k)


@square(aliases=("observed_agreement",), range=(0, 1), source=sources.PYCM)
def simple_matching(table: Table) -> Term:
    """Share of rows on which branch and class agree: a classifier's accuracy."""
    return agreed(table)


@square(aliases=("kappa",), range=(-1, 1), source=sources.PYCM)
def cohen_kappa(table: Table) -> Term:
    """Cohen's κ: agreement beyond that of two independent raters."""
    predicted, actual = completed(table, table.weight), completed(table, table.whole.share)
    return beyond(table, table.classes.sum(lambda k: predicted(k) * actual(k)))


@square(range=(-1, 1), source=sources.PYCM)
def scott_pi(table: Table) -> Term:
    """Scott's π: agreement beyond that of two independent raters with the pooled shares."""
    share = completed(table, pooled(table))
    return beyond(table, table.classes.sum(lambda k: share(k) ** 2))


@two_by_two(range=(-1, 1), source=sources.PYCM)
def gwet_ac1() -> Term:
    """Gwet's AC1: agreement beyond a chance level that falls as the pooled shares grow unequal."""
    negative = pooled(SPLIT)(ONE)
    return beyond(SPLIT, 2 * negative * (1 - negative))


@two_by_two(
    range=(0, 1), source=noting(sources.SCIPY, "SciPy gives the dissimilarity, which is 1 less this.")
)
def rogers_tanimoto() -> Term:
    """Share of agreement, with each disagreement counted twice."""
    return (a + d) / (a + d + 2 * (b + c))
