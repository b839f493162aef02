"""A term written as a product of irreducible factors, and what passes between its sign and theirs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from flint import fmpq

from featproof.proofs.checker.equations import bases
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

#: The most factors whose signs are taken case by case, to see that a repeated one is a square.
MAX_SPLIT = 4


@dataclass(frozen=True)
class Product:
    """`equation` has the term on its left, and the product on its right."""

    equation: Derived
    known: PolynomialSigns

    @property
    def occurrences(self) -> Counter[Term]:
        """Each factor that is not a number. A root or an absolute value counts as what is inside it."""
        return Counter(base for base, _ in bases(self.equation.right, fmpq(1)) if base.op != "number")

    def factors(self) -> list[Derived]:
        """What is known of each factor by itself."""
        return [self.known.of_factor(self.known.ring.polynomial(base)) for base in self.occurrences]

    def signs(self) -> Derived:
        """The term's signs, from those of the factors."""
        return carried(self._signs(self.factors()), self.equation.left, self.equation)

    def passed_on(self, whole: Derived) -> Iterator[Derived]:
        """What a claim about the term says of each factor."""
        factors, product = self.factors(), carried(whole, self.equation.right, self.equation)
        for place, factor in enumerate(factors):
            if len(factor.signs) > 1:
                others = factors[:place] + factors[place + 1 :]
                factors[place] = narrowed(
                    factor, product, lambda case, rest=others: self._signs([case, *rest])
                )
            yield factors[place]

    def without_zeros(self, whole: Derived) -> Iterator[Derived]:
        """Each factor that a claim about the term keeps from being 0, where that was not known."""
        product, real = carried(whole, self.equation.right, self.equation), right_side(self.equation)
        factors = self.factors()
        for factor in (factor for factor in factors if 0 in factor.signs):
            others = [other for other in factors if other is not factor]

            def if_zero(case: Derived, others: list[Derived] = others) -> Derived:
                return by_shape(real, [case, *others]) if case.signs == ZERO else real

            if (found := narrowed(factor, product, if_zero)) is not factor:
                yield found

    def _signs(self, factors: list[Derived]) -> Derived:
        found, occurrences = by_shape(right_side(self.equation), factors), self.occurrences
        repeated = [one for one in factors if one.signs >= NON_ZERO and occurrences[one.term] > 1]
        if not found.signs >= NON_ZERO or not 0 < len(repeated) <= MAX_SPLIT:
            return found
        others = [one for one in factors if one is not repeated[0]]
        return both(found, joined_cases(repeated[0], found.term, lambda case: self._signs([case, *others])))


def factored(ring: Ring, above: Polynomial, below: Polynomial) -> Term:
    """The ratio as a sign, and powers of primes and irreducible polynomials."""
    if above == 0:
        return number(0)
    (top, upper), (bottom, lower) = ring.factor(above), ring.factor(below)
    content = top / bottom
    found = [number(-1)] if content < 0 else []
    for whole, side in ((abs(content.p), 1), (content.q, -1)):
        found += [raised(number(prime), k * side) for prime, k in whole.factor_smooth(15, 0)]
    for factors, side in ((upper, 1), (lower, -1)):
        found += [raised(ring.term(factor), k * side) for factor, k in factors]
    return mul(*found)
