"""The objects of Shin and Angulo's theory: data sets, their operations, and points of the quotient space."""

from fractions import Fraction
from typing import Any

from sympy import Expr

from featproof.functions.distance import as_joint
from featproof.functions.subsets import project
from featproof.numeric.geometry import distance, measures
from featproof.numeric.geometry.categorical import CategoricalData, is_coherent
from featproof.numeric.geometry.exponent import exponent
from featproof.numeric.geometry.joint import Joint

__all__ = [
    "CategoricalData",
    "Joint",
    "bayes_risk",
    "conditional_entropy",
    "equivalent",
    "is_coherent",
    "measure_power",
    "nearest_consistent",
    "project",
]


def equivalent(first: Any, second: Any) -> bool:
    """Whether two tables are equal up to scale, order, and empty rows and classes.

    >>> from featproof.geometry import equivalent
    >>> equivalent([[1, 2], [3, 0]], [[0, 6], [4, 2]])
    True
    """
    return distance.equivalent(as_joint(first), as_joint(second))


def measure_power(table: Any, p: float | str = 1) -> Fraction:
    """μ_p to the power p (μ itself for inf): exact for whole p, and otherwise to 200 bits.

    >>> from featproof.geometry import measure_power
    >>> measure_power([[3, 1], [2, 4]], p=2)
    Fraction(1, 20)
    """
    return measures.measure_power(as_joint(table), exponent(p))


def bayes_risk(table: Any) -> Fraction:
    """The error of the best rule that sees only the row.

    >>> from featproof.geometry import bayes_risk
    >>> bayes_risk([[3, 1], [2, 4]])
    Fraction(3, 10)
    """
    return measures.bayes_risk(as_joint(table))


def conditional_entropy(table: Any) -> Expr:
    """H(class | row) in bits, exactly.

    >>> from featproof.geometry import conditional_entropy
    >>> conditional_entropy([[1, 1], [2, 0]])
    1/2
    """
    return measures.conditional_entropy(as_joint(table))


def nearest_consistent(table: Any, p: float | str = 1) -> list[list[Fraction]] | None:
    """A nearest consistent table of mass 1; None for 1 < p < inf, where no table is nearest.

    >>> from featproof.geometry import nearest_consistent
    >>> [[str(cell) for cell in row] for row in nearest_consistent([[3, 1], [0, 4]])]
    [['1/2', '0'], ['0', '1/2']]
    """
    return measures.nearest_consistent(as_joint(table), exponent(p))
