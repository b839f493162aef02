"""Arithmetic on normal forms: ratios of polynomials, each with the steps that tie it to its term."""

from collections.abc import Iterable
from typing import NamedTuple

from featproof.proofs.checker.fractions import MAX_EXPONENT, Ratio, in_lowest_terms, ratio_product, ratio_sum
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import NON_ZERO
from featproof.proofs.checker.terms import Term, mul, power
from featproof.proofs.elaboration.derivations import (
    Derived,
    built_from,
    carried,
    identity,
)
from featproof.proofs.elaboration.polynomial_signs import PolynomialSigns
from featproof.proofs.elaboration.polynomials import ONE, Polynomial
from featproof.proofs.elaboration.products import Product, factored


class Form(NamedTuple):
    """With the equations and zeros in `using`, the checker sees that the term equals the ratio."""

    ratio: Ratio
    using: frozenset[Derived] = frozenset()


def joined(forms: Iterable[Form]) -> frozenset[Derived]:
    return frozenset().union(*[form.using for form in forms])


class Ratios:
    """Every ratio is in lowest terms and lowered, and each factor of its denominator is known not to be 0."""

    def __init__(self, known: PolynomialSigns) -> None:
        self.known, self.ring = known, known.ring

    def plus(self, x: Ratio, y: Ratio) -> Ratio:
        return self._lowered(ratio_sum(x, y))

    def times(self, x: Ratio, y: Ratio) -> Ratio:
        return self._lowered(ratio_product(x, y))

    def raised(self, x: Ratio, exponent: int) -> Ratio:
        """For an exponent from 0 up."""
        require(exponent <= MAX_EXPONENT, f"it has an exponent past {MAX_EXPONENT:,}")
        if exponent <= 1:
            return x if exponent else Ratio(ONE, ONE)
        half = self.raised(x, exponent // 2)
        square = self.times(half, half)
        return self.times(square, x) if exponent % 2 else square

    def inverse(self, form: Form, non_zero: Derived) -> Ratio:
        if not form.ratio.above.is_constant():
            self.exclude_zeros(self.product(form, non_zero), non_zero)
        return in_lowest_terms(form.ratio.below, form.ratio.above)

    def _lowered(self, x: Ratio) -> Ratio:
        above, below = self.ring.lowered(x.above), self.ring.lowered(x.below)
        if above is x.above and below is x.below:
            return x
        if below is not x.below:
            # Such as (√x + 1)(√x − 1), which becomes x − 1: the new factors are not 0 either.
            non_zero = self._of_denominator(x.below)
            form = Form(Ratio(below, ONE), self.known.relations(x.below))
            self.exclude_zeros(self.product(form, non_zero), non_zero)
        return in_lowest_terms(above, below)

    def exclude_zeros(self, product: Product, whole: Derived) -> None:
        for factor in product.without_zeros(whole):
            self.known.record(factor)

    def equal(self, x: Form, y: Form) -> bool:
        first, second = x.ratio, y.ratio
        return (
            first == second or self.ring.lowered(first.above * second.below - second.above * first.below) == 0
        )

    def signs(self, x: Ratio) -> Derived:
        """The signs of the ratio, as `written` gives it."""
        if x.below == 1:
            return self.known.of(x.above)
        return built_from(self.written(x), [self.known.of(x.above), self._of_denominator(x.below)])

    def _of_denominator(self, below: Polynomial) -> Derived:
        found = self.known.of(below)
        require(found.signs <= NON_ZERO, "a denominator is not shown to differ from 0")
        return found

    def written(self, x: Ratio) -> Term:
        above = self.ring.term(x.above)
        return above if x.below == 1 else mul(above, power(self.ring.term(x.below), -1))

    def signs_of(self, form: Form, real: Derived) -> Derived:
        """The signs of a term, from its form."""
        found = self.signs(form.ratio)
        return carried(found, real.term, identity(real, found, form.using))

    def product(self, form: Form, real: Derived) -> Product:
        """A term as the product of the factors of its form."""
        above, below = form.ratio
        parts = [factor for side in (above, below) for factor, _ in self.ring.factor(side)[1]]
        product = built_from(factored(self.ring, above, below), [self.known.of_factor(x) for x in parts])
        return Product(identity(real, product, form.using), self.known)
