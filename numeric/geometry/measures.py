"""Measures of how far a joint table is from consistent."""

import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

import sympy
from sympy import Expr

from featproof.numeric.geometry.exponent import Exponent, raised
from featproof.numeric.geometry.joint import Joint
from featproof.symbolic.algebra.expressions import to_sympy
from featproof.symbolic.catalogue.quantities import entropy
from featproof.symbolic.tables import Row


def norm_power(cells: Mapping[int, int], total: int, p: Exponent) -> Fraction:
    """The p-th power of the ℓp norm of cells given as {count: how many}; the norm itself for p = ∞."""
    if p == math.inf:
        return Fraction(max(cells, default=0), total)
    if isinstance(p, int):
        return Fraction(sum(times * count**p for count, times in cells.items()), total**p)
    return sum((times * raised(Fraction(count, total), p) for count, times in cells.items()), Fraction(0))


def measure_power(joint: Joint, p: Exponent) -> Fraction:
    """μ_p^p: the sum of p-th powers of all cells but each row's largest. For p = ∞, their maximum."""
    return norm_power(Counter(count for row in joint.counts for count in sorted(row)[:-1]), joint.total, p)


def bayes_risk(joint: Joint) -> Fraction:
    """The error of the best rule that sees only the row."""
    return Fraction(sum(sum(row) - max(row) for row in joint.counts), joint.total)


def nearest_consistent(joint: Joint, p: Exponent) -> list[list[Fraction]] | None:
    """A nearest consistent table of mass 1, or None where the infimum is not attained.

    Each row keeps its largest cell. For p = 1 that cell takes the row's other mass, at distance 2β. For p = ∞
    the mass goes to new rows, no cell of which exceeds μ_∞. In between, spreading it further always helps.
    """
    if joint.is_consistent:
        return joint.probabilities
    if p not in (1, math.inf):
        return None
    kept = [
        [
            (sum(row, Fraction(0)) if p == 1 else cell) if j == row.index(max(row)) else Fraction(0)
            for j, cell in enumerate(row)
        ]
        for row in joint.probabilities
    ]
    if p == 1:
        return kept
    risk = bayes_risk(joint)
    extra = math.ceil(risk / measure_power(joint, p))
    return kept + [[risk / extra] + [Fraction(0)] * (len(kept[0]) - 1) for _ in range(extra)]


def conditional_entropy(joint: Joint) -> Expr:
    """H(class | row) in bits, exactly."""
    mixed = Counter(tuple(sorted(filter(None, row))) for row in joint.counts)
    nats = (times * sum(row) * to_sympy(entropy(Row.of(row))) for row, times in mixed.items() if len(row) > 1)
    return sympy.Add(*nats) / joint.total / sympy.log(2)
