"""Normal forms on one domain: each function is rewritten, by the checker's laws, down to atoms.

Two terms with the same form are equal. The converse fails, since atoms may be related in ways not known here.
"""

import copy
from functools import reduce
from typing import NamedTuple

from flint import fmpq, fmpz

from featproof.proofs.checker.equations import exponents
from featproof.proofs.checker.facts import Equal
from featproof.proofs.checker.fractions import MAX_EXPONENT, Ratio, in_lowest_terms
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import NON_NEGATIVE, NON_POSITIVE, NON_ZERO, POSITIVE, ZERO, Signs
from featproof.proofs.checker.terms import (
    Term,
    add,
    fixed_exponent,
    make,
    mul,
    number,
    power,
    whole_exponent,
)
from featproof.proofs.elaboration.derivations import (
    QUICK_BITS,
    Derived,
    as_difference,
    as_zero,
    both,
    built_from,
    by_cases,
    by_digits,
    by_shape,
    carried,
    chained,
    identity,
    joined_cases,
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
    from_exponents,
    raised,
)
from featproof.proofs.elaboration.products import Product
from featproof.proofs.elaboration.ratios import Form, Ratios, joined

MAX_EXP_MULTIPLE = 64


class Base(NamedTuple):
    """What roots and logarithms are taken of: a claim that a term is at least 0, and its polynomial.

    Its sign follows from that of `inside`.
    """

    known: Derived
    polynomial: Polynomial
    inside: Polynomial


class Forms:
    """Each method takes a claim that shows its term to be real."""

    def __init__(self) -> None:
        self.ring = Ring()
        self.known = PolynomialSigns(self.ring)
        self.ratios = Ratios(self.known)
        #: What made an xlog or a variable power real: the sign of one of its arguments.
        self.admitted: dict[Term, Derived] = {}
        self._forms: dict[Term, Form] = {}
        self._products: dict[Term, Derived] = {}
        #: The factors of which more knowledge would give simpler forms, with the signs that they had.
        self._unsettled: dict[Term, Signs] = {}

    def copy(self) -> "Forms":
        other = copy.copy(self)
        other.known = self.known.copy()
        other.ratios = Ratios(other.known)
        other.admitted, other._unsettled = dict(self.admitted), dict(self._unsettled)
        other._forms, other._products = dict(self._forms), dict(self._products)
        return other

    def refresh(self) -> bool:
        """Drop the forms if what is now known would simplify them. They stay true, so this is only for that."""
        if all(self._of_factor(factor).signs == signs for factor, signs in self._unsettled.items()):
            return False
        self._forms, self._products, self._unsettled = {}, {}, {}
        return True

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
            case "log":
                return self._through(self._logarithm(real))
            case "exp":
                return self._exponential(real)
            case "probit":
                return self._probit(real)
            case "power" if whole_exponent(term) is not None:
                return self._whole_power(real)
            case "power" if fixed_exponent(term) is not None:
                return self._as_powers(self.product(real).equation, by_shape(real))
        return self._xlog_or_variable_power(real)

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

    # Roots and absolute values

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

    # Logarithms

    def _logarithm(self, real: Derived) -> Derived:
        """That it equals a sum of multiples of atoms."""
        argument = part_of(real, real.term.args[0], POSITIVE)
        product = self.product(argument)
        self.ratios.exclude_zeros(product, argument)
        parts = self._logarithms_of_factors(product)
        for base, _ in parts:
            self._log_atom(base)
        return _log_as_sum(argument, product.equation, parts)

    def _logarithms_of_factors(self, product: Product) -> list[tuple[Derived, fmpq]]:
        powers = exponents(product.equation.right)
        require(number(0) not in powers, "it takes the logarithm of zero")
        return [(self._magnitude(factor).known, k) for factor, k in powers.items()]

    def _log_atom(self, base: Derived) -> None:
        log = real_from(make("log", base.term), [base])
        if base.term.op == "exp":
            self._forms[log.term] = self._through(unfolding(log))
        else:
            self._atom(Generator(log.term), log)

    def _xlog_or_variable_power(self, real: Derived) -> Form:
        (x, y), reason = real.term.args, self.admitted.get(real.term)
        first = reason if reason and reason.signs <= ZERO else self.signs(part_of(real, x))
        if first.signs <= ZERO and real.term.op == "xlog":
            return self._through(as_zero(by_shape(real, [first])))
        if first.signs <= ZERO:
            zero = by_shape(real, [first, self.admitted.get(y) or self.signs(part_of(real, y))])
            if zero.signs <= ZERO:
                return self._through(as_zero(zero))
        if real.term.op == "xlog" and x is y:
            return self._x_log_x(real, both(first, part_of(real, x, NON_NEGATIVE)))
        if reason and reason.signs <= POSITIVE:
            return self._through(unfolding(real, reason))
        return self._atom(Generator(real.term), real)

    def _x_log_x(self, real: Derived, x: Derived) -> Form:
        """A factor u of x that may be 0 gets the atom log(u + 0^u), which is log u wherever that is real."""
        if x.signs <= POSITIVE:
            return self._through(unfolding(real, x))
        product = self.product(x)
        self.ratios.exclude_zeros(product, x)
        parts, bases = self._logarithms_of_factors(product), []
        for (base, _), factor in zip(parts, exponents(product.equation.right), strict=True):
            if 0 in base.signs:
                self._unsettled[factor] = self._of_factor(factor).signs
            bases.append(_never_zero(base) if 0 in base.signs else base)
            self._log_atom(bases[-1])
        total = _sum_of_logarithms([(base, k) for base, (_, k) in zip(bases, parts, strict=True)])
        found = real_from(mul(x.term, total.term), [x, total])

        def in_case(case: Derived) -> Derived:
            if case.signs == ZERO:
                return chained(as_zero(by_shape(real, [case])), as_zero(by_shape(found, [case])))
            non_zero = list(product.without_zeros(case))
            strict = [(both(base, by_shape(base, non_zero)), k) for base, k in parts]
            plain = _log_as_sum(case, product.equation, strict)
            added = [_without_added_one(new, old) for new, (old, _) in zip(bases, strict, strict=True)]
            same = chained(plain, rewritten(right_side(plain), total.term, *added))
            return Derived("replace", Equal(real.term, found.term), [unfolding(real, case), same])

        return self._through(by_cases(x, Equal(real.term, found.term), in_case))

    # Exponentials and probit

    def _exponential(self, real: Derived) -> Form:
        """One factor for each monomial of the argument's numerator."""
        argument = part_of(real, real.term.args[0])
        form, parts, reals = self.of(argument), [], []
        for ks, multiple in form.ratio.above.terms():
            inside = abs(multiple) if max(abs(multiple.p), multiple.q) > MAX_EXP_MULTIPLE else fmpq(1)
            piece = self._exponent(in_lowest_terms(from_exponents(inside, ks), form.ratio.below))
            parts.append(mul(number(multiple / inside), piece.term))
            reals.append(piece)
        equation = identity(argument, real_from(add(*parts), reals), form.using)
        return self._as_powers(rewritten(real, make("exp", equation.right), equation), by_shape(real))

    def _exponent(self, piece: Ratio) -> Derived:
        """A logarithm that exp undoes, or else the argument of an atom."""
        written = self.ratios.signs(piece)
        if written.term.op == "log" and not _may_be_of_zero(written.term):
            return written
        # Three factors, so that the checker's rule on powers does not look inside.
        argument = real_from(mul(number(1), number(1), written.term), [written])
        self._atom(Generator(atom := make("exp", argument.term)), real_from(atom, [argument]))
        return argument

    def _probit(self, real: Derived) -> Form:
        """probit(1 − x) is −probit(x), so one atom serves both."""
        argument = part_of(real, real.term.args[0])
        form = self.of(argument)
        offset = 2 * form.ratio.above - form.ratio.below
        if offset.leading_coefficient() < 0:
            return self._through(unfolding(real))
        written = identity(argument, self.ratios.signs(form.ratio), form.using)
        equation = rewritten(real, make("probit", written.right), written)
        if offset == 0:
            return self._through(chained(equation, as_zero(by_digits(right_side(equation), *QUICK_BITS))))
        self._atom(Generator(equation.right), right_side(equation))
        return self._through(equation)


def _sum_of_logarithms(parts: list[tuple[Derived, fmpq]]) -> Derived:
    total = add(*[mul(number(k), make("log", base.term)) for base, k in parts])
    return real_from(total, [base for base, _ in parts])


def _log_as_sum(argument: Derived, product: Derived, parts: list[tuple[Derived, fmpq]]) -> Derived:
    """log x = Σ k·log u, because x = exp(Σ k·log u). `product` writes x as the product of the u^k."""
    total = _sum_of_logarithms(parts)
    exponential = built_from(make("exp", total.term), [total])
    same = chained(product, same_powers(carried(argument, product.right, product), exponential))
    logarithm = real_from(make("log", argument.term), [argument])
    inside = rewritten(logarithm, make("log", exponential.term), same)
    return chained(inside, unfolding(right_side(inside)))


def _never_zero(base: Derived) -> Derived:
    """That u + 0^u is above 0, for u ≥ 0."""
    term = add(base.term, make("power", number(0), base.term))
    return joined_cases(base, term, lambda case: by_shape(real_from(term, [case]), [case]))


def _may_be_of_zero(log: Term) -> bool:
    return any(part.op == "power" and part.args[0] is number(0) for part in log.args[0].args)


def _without_added_one(new: Derived, positive: Derived) -> Derived:
    """That u + 0^u is u, for u > 0."""
    if new.term is positive.term:
        return identity(new, positive)
    vanishing = by_shape(real_from(new.term.args[1], [positive]), [positive])
    return identity(new, positive, [vanishing])
