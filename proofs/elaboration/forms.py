"""Normal forms on one domain, with logarithms, exponentials and probit rewritten down to atoms."""

from flint import fmpq

from featproof.proofs.checker.equations import exponents
from featproof.proofs.checker.facts import Equal
from featproof.proofs.checker.fractions import Ratio, in_lowest_terms
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import NON_NEGATIVE, POSITIVE, ZERO
from featproof.proofs.checker.terms import (
    Term,
    add,
    fixed_exponent,
    make,
    mul,
    number,
)
from featproof.proofs.elaboration.algebraic_forms import AlgebraicForms
from featproof.proofs.elaboration.derivations import (
    QUICK_BITS,
    Derived,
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
from featproof.proofs.elaboration.polynomials import (
    Generator,
    from_exponents,
)
from featproof.proofs.elaboration.products import Product
from featproof.proofs.elaboration.ratios import Form

MAX_EXP_MULTIPLE = 64


class Forms(AlgebraicForms):
    def _compute(self, real: Derived) -> Form:
        match real.term.op:
            case "log":
                return self._through(self._logarithm(real))
            case "exp":
                return self._exponential(real)
            case "probit":
                return self._probit(real)
            case "xlog" | "power" if fixed_exponent(real.term) is None:
                return self._xlog_or_variable_power(real)
        return super()._compute(real)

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
        term, reason = real.term, self.admitted.get(real.term)
        if reason and reason.term is term:
            return self._through(as_zero(reason))
        x = self.signs(part_of(real, term.args[0]))
        if x.signs <= ZERO:
            exponent = [self.signs(part_of(real, term.args[1]))] if term.op == "power" else []
            if (zero := by_shape(real, [x, *exponent])).signs <= ZERO:
                return self._through(as_zero(zero))
        if term.op == "xlog" and term.args[0] is term.args[1]:
            return self._x_log_x(real, both(x, part_of(real, x.term, NON_NEGATIVE)))
        if reason:
            return self._through(unfolding(real, reason))
        return self._atom(Generator(term), real)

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
            non_zero = product.without_zeros(case)
            strict = [(both(base, by_shape(base, non_zero)), k) for base, k in parts]
            plain = _log_as_sum(case, product.equation, strict)
            added = [_without_added_one(new, old) for new, (old, _) in zip(bases, strict, strict=True)]
            same = chained(plain, rewritten(right_side(plain), total.term, *added))
            return Derived("replace", Equal(real.term, found.term), [unfolding(real, case), same])

        return self._through(by_cases(x, Equal(real.term, found.term), in_case))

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
