"""A term written as a product of irreducible factors, and what passes between its sign and theirs."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, partial

from featproof.proofs.checker.equations import as_powers
from featproof.proofs.checker.signs import NON_ZERO, ZERO
from featproof.proofs.checker.terms import Term, mul, number
from featproof.proofs.elaboration.derivations import (
    Derived,
    both,
    by_shape,
    carried,
    joined_cases,
    narrowed,
    right_side,
)
from featproof.proofs.elaboration.polynomial_signs import PolynomialSigns
from featproof.proofs.elaboration.polynomials import Polynomial, Ring, raised
from featproof.proofs.elaboration.primes import small_factors

#: The most factors whose signs are taken case by case, to see that a repeated one is a square.
MAX_SPLIT = 4


@dataclass(frozen=True)
class Product:
    """`equation` has the term on its left, and the product on its right."""

    equation: Derived
    known: PolynomialSigns

    @cached_property
    def occurrences(self) -> Counter[Term]:
        """Each factor that is not a number. A root or an absolute value counts as what is inside it."""
        return Counter(base for base in _bases(self.equation.right) if base.op != "number")

    def factors(self) -> list[Derived]:
        """What is known of each factor by itself."""
        return [self.known.of_factor(self.known.ring.polynomial(base)) for base in self.occurrences]

    def signs(self) -> Derived:
        """The term's signs, from those of the factors."""
        return carried(self._signs(self.factors()), self.equation.left, self.equation)

    def passed_on(self, whole: Derived) -> list[Derived]:
        """What a claim about the term says of each factor."""
        factors, product = self.factors(), carried(whole, self.equation.right, self.equation)
        for place, factor in enumerate(factors):
            if len(factor.signs) > 1:
                factors[place] = narrowed(factor, product, partial(self._signs, factors))
        return factors

    def without_zeros(self, whole: Derived) -> list[Derived]:
        """Each factor that a claim about the term keeps from being 0, where that was not known."""
        factors, product = self.factors(), carried(whole, self.equation.right, self.equation)

        def if_zero(case: Derived) -> Derived:
            return by_shape(product, [*factors, case]) if case.signs == ZERO else product

        found = [narrowed(factor, product, if_zero) for factor in factors if 0 in factor.signs]
        return [factor for factor in found if 0 not in factor.signs]

    def _signs(self, factors: list[Derived], *cases: Derived) -> Derived:
        """The product's signs. Each case stands in for what is known of its factor."""
        known = {one.term: one for one in (*factors, *cases)}.values()
        found = by_shape(right_side(self.equation), known)
        repeated = [one for one in known if one.signs >= NON_ZERO and self.occurrences[one.term] > 1]
        if not found.signs >= NON_ZERO or not 0 < len(repeated) <= MAX_SPLIT:
            return found
        return both(found, joined_cases(repeated[0], found.term, partial(self._signs, factors, *cases)))


def factored(ring: Ring, above: Polynomial, below: Polynomial) -> Term:
    """The ratio as a sign, and powers of primes and irreducible polynomials."""
    if above == 0:
        return number(0)
    (top, upper), (bottom, lower) = ring.factor(above), ring.factor(below)
    content = top / bottom
    found = [number(-1)] if content < 0 else []
    for whole, side in ((abs(content.p), 1), (content.q, -1)):
        found += [raised(number(prime), k * side) for prime, k in small_factors(whole)]
    for factors, side in ((upper, 1), (lower, -1)):
        found += [raised(ring.term(factor), k * side) for factor, k in factors]
    return mul(*found)


def _bases(term: Term) -> list[Term]:
    parts = as_powers(term)
    return [term] if parts is None else [base for part, _ in parts for base in _bases(part)]
