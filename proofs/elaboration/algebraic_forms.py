"""Normal forms on one domain, for sums, products, roots, absolute values, max and min.

Two terms with the same form are equal. The converse fails: atoms may be related in ways not known here.
"""

import copy
from functools import reduce
from typing import NamedTuple, Self

from flint import fmpq, fmpz

from featproof.proofs.checker.equations import exponents
from featproof.proofs.checker.fractions import MAX_EXPONENT, Ratio
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import NON_NEGATIVE, NON_POSITIVE, NON_ZERO, Signs
from featproof.proofs.checker.terms import (
    Term,
    fixed_exponent,
    make,
    mul,
    number,
    power,
    whole_exponent,
)
from featproof.proofs.elaboration.derivations import (
    Derived,
    as_difference,
    as_zero,
    both,
    built_from,
    by_shape,
    carried,
    chained,
    identity,
    part_of,
    real_from,
    rewritten,
    right_side,
    same_powers,
    unfolding,
)
from featproof.proofs.elaboration.polynomial_signs import Atom, PolynomialSigns
from featproof.proofs.elaboration.polynomials import (
    ONE,
    Generator,
    Polynomial,
    Ring,
    constant,
    raised,
)
from featproof.proofs.elaboration.products import Product
from featproof.proofs.elaboration.ratios import Form, Ratios, joined


class Base(NamedTuple):
    """What roots and logarithms are taken of: a claim that a term is at least 0, and its polynomial.

    Its sign follows from that of `inside`.
    """

    known: Derived
    polynomial: Polynomial
    inside: Polynomial


class AlgebraicForms:
    """Each method takes a claim that shows its term to be real. `Forms` adds the other functions."""

    def __init__(self) -> None:
        self.ring = Ring()
        self.known = PolynomialSigns(self.ring)
        self.ratios = Ratios(self.known)
        #: For an xlog or a variable power: that it is 0, or that what it takes the logarithm of is above 0.
        self.admitted: dict[Term, Derived] = {}
        self._forms: dict[Term, Form] = {}
        self._products: dict[Term, Derived] = {}
        #: The factors of which more knowledge would give simpler forms, with the signs that they had.
        self._unsettled: dict[Term, Signs] = {}

    def copy(self) -> Self:
        other = copy.copy(self)
        other.known = self.known.copy()
        other.ratios = Ratios(other.known)
        other.admitted, other._unsettled = dict(self.admitted), dict(self._unsettled)
        other._forms, other._products = dict(self._forms), dict(self._products)
        return other

    def are_outdated(self) -> bool:
        """Whether what is now known would simplify the forms. Outdated ones are still true."""
        return any(self._of_factor(factor).signs != signs for factor, signs in self._unsettled.items())

    def forget(self) -> None:
        self._forms, self._products, self._unsettled = {}, {}, {}

    def of(self, real: Derived) -> Form:
        if real.term not in self._forms:
            self._forms[real.term] = self._compute(real)
        return self._forms[real.term]

    def signs(self, real: Derived) -> Derived:
        return both(real, self.ratios.signs_of(self.of(real), real))

    def equation(self, x: Derived, y: Derived) -> Derived | None:
        """That two terms are equal, if their forms are."""
        if x.term is y.term:
            return identity(x, y)
        first, second = self.of(x), self.of(y)
        return identity(x, y, joined([first, second])) if self.ratios.equal(first, second) else None

    def product(self, real: Derived) -> Product:
        """The term with the same products and powers, and each other part as the product of its factors."""
        term = real.term
        if term not in self._products:
            if term.op in ("mul", "abs", "positive") or fixed_exponent(term) is not None:
                parts = term.args[:1] if term.op == "power" else term.args
                equations = [self.product(part_of(real, part)).equation for part in parts]
                product = make(term.op, *[one.right for one in equations], *term.args[len(parts) :])
                self._products[term] = rewritten(real, product, *equations)
            else:
                self._products[term] = self.ratios.product(self.of(real), real).equation
        return Product(self._products[term], self.known)

    def _compute(self, real: Derived) -> Form:
        term = real.term
        match term.op:
            case "number":
                return Form(Ratio(constant(term.value), ONE))
            case "variable" | "pi":
                return self._atom(Generator(term), real_from(term, []))
            case "add" | "mul":
                parts = [self._forms.get(part) or self.of(part_of(real, part)) for part in term.args]
                combine = self.ratios.plus if term.op == "add" else self.ratios.times
                return Form(reduce(combine, [part.ratio for part in parts]), joined(parts))
            case "positive" | "max" | "min":
                return self._through(unfolding(real))
            case "abs":
                return self._as_powers(self.product(real).equation, by_shape(real))
            case "power" if whole_exponent(term) is not None:
                return self._whole_power(real)
            case "power" if fixed_exponent(term) is not None:
                return self._as_powers(self.product(real).equation, by_shape(real))
        return self._atom(Generator(term), real)

    def _through(self, equation: Derived) -> Form:
        """The form of the left side is that of the right."""
        form = self.of(right_side(equation))
        # Stated again, so that it comes after the equations that its right side needs.
        again = Derived("replace", equation.claim, [equation])
        return Form(form.ratio, form.using | {again})

    def _atom(self, generator: Generator, real: Derived, relations: frozenset[Derived] = frozenset()) -> Form:
        atom = self.known.atoms.setdefault(generator.term, Atom(real, relations))
        self._forms[generator.term] = Form(Ratio(self.ring.generator(generator), ONE), atom.relations)
        return self._forms[generator.term]

    def _of_factor(self, factor: Term) -> Derived:
        if factor.op == "number":
            return built_from(factor, [])
        return self.known.of_factor(self.ring.polynomial(factor))

    def _whole_power(self, real: Derived) -> Form:
        base, exponent = real.term.args[0], int(real.term.args[1].value)
        form = self.of(part_of(real, base))
        ratio = self.ratios.inverse(form, part_of(real, base, NON_ZERO)) if exponent < 0 else form.ratio
        return Form(self.ratios.raised(ratio, abs(exponent)), form.using)

    def _as_powers(self, equation: Derived, whole: Derived) -> Form:
        """The form of a term that is at least 0, from an equation that writes it as a product of factors."""
        product = carried(whole, equation.right, equation)
        if number(0) in (powers := exponents(product.term)):
            return self._through(chained(equation, as_zero(by_shape(product))))
        self.ratios.exclude_zeros(Product(equation, self.known), whole)
        parts = [self._root(factor, exponent) for factor, exponent in powers.items()]
        found = built_from(mul(*[raised(root.term, k) for root, k in parts]), [root for root, _ in parts])
        return self._through(chained(equation, same_powers(product, found)))

    def _root(self, factor: Term, exponent: fmpq) -> tuple[Derived, fmpz]:
        """|factor| to this exponent, as a whole power. A root of composite order is a root of a root."""
        if exponent.q == 1 and exponent.p % 2 == 0:
            return self._as_written(factor), exponent.p
        require(exponent.q <= MAX_EXPONENT, f"it has a root of order past {MAX_EXPONENT:,}")
        base = self._magnitude(factor)
        for prime, times in exponent.q.factor():
            for _ in range(times):
                root = built_from(power(base.known.term, fmpq(1, prime)), [base.known])
                base = self._tied(
                    root, Generator(root.term, int(prime), base.polynomial, base.inside), base.known
                )
        return base.known, exponent.p

    def _as_written(self, factor: Term) -> Derived:
        """What is known of a factor. From here on, its term has its polynomial as its form."""
        polynomial = self.ring.polynomial(factor)
        self._forms[factor] = Form(Ratio(polynomial, ONE), self.known.relations(polynomial))
        return self._of_factor(factor)

    def _magnitude(self, factor: Term) -> Base:
        known, polynomial = self._as_written(factor), self.ring.polynomial(factor)
        if known.signs <= NON_NEGATIVE:
            return Base(known, polynomial, polynomial)
        if known.signs <= NON_POSITIVE:
            return Base(built_from(mul(number(-1), factor), [known]), -polynomial, polynomial)
        self._unsettled[factor] = known.signs
        size, square = built_from(make("abs", factor), [known]), built_from(power(factor, 2), [known])
        return self._tied(size, Generator(size.term, 2, polynomial * polynomial, polynomial), square)

    def _tied(self, atom: Derived, generator: Generator, its_power: Derived) -> Base:
        """A root or an absolute value becomes an atom, with the zero that says what its power is."""
        relation = as_difference(
            same_powers(built_from(power(atom.term, generator.order), [atom]), its_power)
        )
        form = self._atom(generator, atom, self.known.relations(generator.inside) | {relation})
        return Base(atom, form.ratio.above, form.ratio.above)
