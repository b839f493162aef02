"""A polynomial as a sum of squares, each times a product of variables that are not negative.

Squares of binomials come first, since they read best. That is the inequality of the arithmetic and geometric
means, used many times, and linear programming finds the weights.
"""

import math
from fractions import Fraction
from itertools import combinations

from featproof.proofs.tactics import gram
from featproof.proofs.tactics.forms import Polynomial, exact
from featproof.proofs.tactics.goals import Argument, Inequality
from featproof.proofs.tactics.gram import Powers
from featproof.proofs.tactics.ranges import plus
from featproof.proofs.tactics.trees import GE, Proof, Stuck

MAX_MONOMIALS = 300
RATIOS = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1))


def of_binomials(inequality: Inequality, most: float = math.inf) -> Proof:
    factor = inequality.factor
    coefficients = {powers: inequality.side * c for powers, c in factor.monomials}
    squares = _weighted_squares(coefficients, _signed(inequality), factor.small)
    if len(squares) > most:
        raise Stuck
    return _as_a_sum(inequality, squares)


def of_polynomials(inequality: Inequality) -> Proof:
    if not all(atom.varies for atom in inequality.factor.atoms):
        raise Stuck
    return _as_a_sum(inequality, gram.squares(inequality.side * inequality.factor.small, _signed(inequality)))


def _signed(inequality: Inequality) -> list[bool]:
    """For each atom, whether it may be negative."""
    if len(inequality.factor.monomials) > MAX_MONOMIALS:
        raise Stuck
    return [not inequality.space.signs(atom.term) <= GE for atom in inequality.factor.atoms]


def _as_a_sum(inequality: Inequality, squares: list[Polynomial]) -> Proof:
    """The squares that are monomials, and what the squares leave, are written as one last term."""
    space, context = inequality.space, inequality.polynomial.context()
    parts = [square.project_to_context(context) for square in squares if len(square) > 1]
    rest = inequality.polynomial - sum(parts)
    forms = [space.ring.factored(part) * inequality.weight for part in (*parts, rest) if part != 0]
    if not plus(map(space.form_signs, forms)) <= inequality.signs:
        raise Stuck
    reason = "It is a sum of squares" + " and of positive terms" * (rest != 0)
    terms = tuple(map(space.term, forms))
    return Argument(inequality.goal).conclude("rewrite", reason, idea=reason, terms=terms)


def _weighted_squares(
    coefficients: dict[Powers, Fraction], signed: list[bool], like: Polynomial
) -> list[Polynomial]:
    """Squares m·(i·x ± j·y)² that absorb each monomial that may be negative, and no more than the others."""
    odd = [x for x in coefficients if any(k % 2 and may for k, may in zip(x, signed, strict=True))]
    due = {*odd, *(powers for powers, c in coefficients.items() if c < 0)}
    options = []
    for x, y in combinations([powers for powers in coefficients if powers not in due], 2):
        middle = tuple((i + j) // 2 for i, j in zip(x, y, strict=True))
        if middle in due and all((i + j) % 2 == 0 for i, j in zip(x, y, strict=True)):
            side = 1 if coefficients[middle] > 0 else -1
            options += [{x: i * i, y: j * j, middle: 2 * side * i * j} for i, j in RATIOS]
    if not options or not due <= {powers for option in options for powers in option}:
        raise Stuck
    from scipy.optimize import linprog

    # A monomial of either sign is bounded from both sides, so that none of it is left.
    limits = [*((powers, 1) for powers in coefficients), *((powers, -1) for powers in odd)]
    uses = [[side * option.get(powers, 0) for option in options] for powers, side in limits]
    most = [float(side * coefficients[powers]) for powers, side in limits]
    costs = [sum(map(abs, option.values())) for option in options]
    found = linprog(costs, A_ub=uses, b_ub=most, method="highs-ds")
    if not found.success:
        raise Stuck
    weights = (Fraction(weight).limit_denominator(10_000) for weight in found.x)
    return [
        exact(w) * like.context().from_dict(option) for w, option in zip(weights, options, strict=True) if w
    ]
