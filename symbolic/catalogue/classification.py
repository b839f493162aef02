"""Scores of a split that is read as a classifier."""

from fractions import Fraction

from featproof.symbolic.catalogue import sources
from featproof.symbolic.catalogue.declaring import metric, square, two_by_two
from featproof.symbolic.catalogue.quantities import class_part, correlation, majority, mean_square_contingency
from featproof.symbolic.catalogue.sources import noting
from featproof.symbolic.counts import b, c, d, fpr, npv, ppv, tnr, tpr
from featproof.symbolic.language.terms import Term, probit, sqrt
from featproof.symbolic.tables import Row, Table


@metric(
    convex=True,
    scores_unsplit=True,
    range=(Fraction(1, 2), 1),
    source=noting(sources.EPSTEIN, "A classifier's accuracy, (a+d)/N, is simple_matching."),
)
def accuracy(table: Table) -> Term:
    """Share of rows that are in their branch's largest class."""
    return table.sum(majority) / table.whole.size


@metric(
    convex=True,
    scores_unsplit=True,
    range=(Fraction(1, 2), 1),
    source=noting(
        sources.SCIKIT_LEARN,
        "There the predictions are given, so a score can fall below 1/2. "
        "Text selection uses the name for acc2.",
    ),
)
def balanced_accuracy(table: Table) -> Term:
    """Mean over classes of the part classified rightly, when each branch makes its best prediction."""

    def largest_part(branch: Row) -> Term:
        return table.classes.largest(lambda k: class_part(branch, table.whole, k))

    return table.sum(largest_part) / table.classes.size


@metric(
    two_classes=True,
    two_branches=True,
    range=(0, 1),
    source=noting(sources.PYCM, "The coefficient itself has a sign, which mcc keeps."),
)
def matthews(table: Table) -> Term:
    """Absolute Matthews correlation between branch and class; mcc keeps the sign."""
    return sqrt(mean_square_contingency(table))


@square(aliases=("phi", "matthews_corrcoef"), range=(-1, 1), source=sources.PYCM)
def mcc(table: Table) -> Term:
    """Matthews correlation between branch and class, with its sign; matthews is its absolute value."""
    return correlation(table)


@two_by_two(aliases=("confidence",), range=(0, 1), source=sources.PYCM)
def precision() -> Term:
    """Share of predicted positives that are positive; a rule's confidence."""
    return ppv


@two_by_two(aliases=("sensitivity",), range=(0, 1), source=sources.PYCM)
def recall() -> Term:
    """Share of positives that are predicted positive."""
    return tpr


@two_by_two(range=(0, 1), source=sources.PYCM)
def specificity() -> Term:
    """Share of negatives that are predicted negative."""
    return tnr


@two_by_two(aliases=("f1_score", "dice"), range=(0, 1), source=sources.PYCM)
def f1() -> Term:
    """Harmonic mean of precision and recall."""
    return 2 * d / (2 * d + b + c)


@two_by_two({"beta": 2}, aliases=("fbeta",), range=(0, 1), source=sources.PYCM)
def f_beta(beta: Term) -> Term:
    """Harmonic mean of precision and recall, with recall weighted by beta²; beta is 2 unless set."""
    return (1 + beta**2) * d / ((1 + beta**2) * d + beta**2 * b + c)


@two_by_two(range=(0, 1), source=sources.PYCM)
def jaccard() -> Term:
    """True positives, over the rows that are positive or predicted so."""
    return d / (b + c + d)


@two_by_two(aliases=("informedness",), range=(-1, 1), source=sources.PYCM)
def youden_j() -> Term:
    """Youden's J: recall plus specificity, less 1."""
    return tpr + tnr - 1


@two_by_two(aliases=("difference_of_confidence",), range=(-1, 1), source=sources.PYCM)
def markedness() -> Term:
    """The two predictive values, less 1."""
    return ppv + npv - 1


@two_by_two(range=(0, 1), source=noting(sources.PYCM, "Its GM. Its G, of precision and recall, is cosine."))
def g_mean() -> Term:
    """Geometric mean of recall and specificity."""
    return sqrt(tpr * tnr)


@two_by_two(aliases=("probability_ratio",), range=(0, None), source=sources.SCIKIT_LEARN)
def positive_likelihood_ratio() -> Term:
    """True positive rate over false positive rate."""
    return tpr / fpr


@two_by_two(aliases=("sensitivity_index",), source=sources.PYCM)
def d_prime() -> Term:
    """Signal detection's d′: the gap between the probits of the true and false positive rates."""
    return probit(tpr) - probit(fpr)
