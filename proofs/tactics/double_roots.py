"""A polynomial that is tight at an irrational point has a square as a factor, which factoring over the
rationals does not see. Euclid's algorithm finds it, as what the polynomial shares with its derivative.
"""

from featproof.proofs.tactics.forms import Atom, Form, Polynomial, Ring, by_power
from featproof.proofs.tactics.goals import Argument, Inequality
from featproof.proofs.tactics.trees import GE, Proof, Stuck
from featproof.symbolic.language.terms import mul

MAX_DEGREE = 8

#: Of the powers of one variable, from the 0th up. The last is not 0.
Coefficients = list[Form]


def hidden_square(inequality: Inequality) -> Proof:
    space, factor = inequality.space, inequality.factor
    ring, x = space.ring, space.atom(inequality.names[0])
    has_a_root = any(atom.order for atom in factor.atoms)
    if not has_a_root or inequality.signs != GE or len(inequality.names) > 2:
        raise Stuck
    whole = _coefficients(ring, inequality.polynomial, x)
    if len(whole) > MAX_DEGREE + 1:
        raise Stuck
    shared, rest = whole, _coefficients(ring, inequality.polynomial.derivative(x.place), x)
    while rest:
        shared, rest = rest, _divided(ring, shared, rest)[1]
        shared = [c / shared[-1] for c in shared]
    once, _ = _divided(ring, whole, shared)
    twice, left = _divided(ring, once, shared)
    if len(shared) < 2 or left:
        raise Stuck
    root, other = (
        space.term(ring.total(c * ring.form_of(x) ** k for k, c in enumerate(part)))
        for part in (shared, twice)
    )
    step = Argument(inequality.goal)
    step.show(other, GE, routine=True)
    reason = "It has a square as a factor"
    return step.conclude("rewrite", reason, idea=reason, terms=(mul([root**2, other]),))


def _coefficients(ring: Ring, polynomial: Polynomial, x: Atom) -> Coefficients:
    return [ring.factored(part) for part in by_power(polynomial, x)]


def _divided(ring: Ring, dividend: Coefficients, divisor: Coefficients) -> tuple[Coefficients, Coefficients]:
    """The quotient and the remainder."""
    quotient: Coefficients = []
    rest = list(dividend)
    while len(rest) >= len(divisor):
        quotient.insert(0, rest.pop() / divisor[-1])
        for place, c in enumerate(divisor[:-1], len(rest) - len(divisor) + 1):
            rest[place] = ring.total([rest[place], -c * quotient[0]])
    while rest and not rest[-1]:
        rest.pop()
    return quotient, rest
