"""From a term to its form, and the derivative of a form."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction

from flint import fmpz

from featproof.proofs.elaboration.primes import small_factors
from featproof.proofs.tactics.forms import CONTEXT, UNIT, Atom, Factor, Form, Ring, fraction
from featproof.proofs.tactics.ranges import times
from featproof.proofs.tactics.trees import GE, GT, LE, LT, Signs, Stuck
from featproof.proofs.tactics.writing import written
from featproof.symbolic.language.terms import PI, Term, exp, log, probit, sqrt

NOTHING = Form(Fraction(0))
MAX_EXP_MULTIPLE = 64
MAX_POWER = 2000


def signs_of(form: Form, of_factor: Callable[[Factor], Signs]) -> Signs:
    sign = frozenset({(form.constant > 0) - (form.constant < 0)})
    return times([(sign, 1), *((of_factor(factor), k) for factor, k in form.powers.items())])


class Normaliser:
    """Logarithms and roots are split over irreducible factors, with absolute values where signs are unknown.

    It raises Stuck on a division by zero, or the logarithm of zero.
    """

    def __init__(self, ring: Ring, signs: Callable[[Factor], Signs], done: dict[Term, Form]) -> None:
        self.ring, self.signs, self.done = ring, signs, done
        self._slopes: dict[tuple[Factor, str], Form] = {}

    def form(self, term: Term) -> Form:
        if term not in self.done:
            self.done[term] = self._form(term)
        return self.done[term]

    def _form(self, term: Term) -> Form:
        if not term.args:
            return Form(term.value) if term.op == "number" else self.ring.atom(term.op, term)
        x = self.form(term.args[0])
        match term.op:
            case "add":
                return self.ring.total(map(self.form, term.args))
            case "mul":
                return math.prod(map(self.form, term.args), start=UNIT)
            case "positive":
                return x
            case "abs":
                return self._power(x, Fraction(1))
            case "max" | "min":
                for y in map(self.form, term.args[1:]):
                    gap = self._power(self.ring.total([x, -y]), Fraction(1))
                    x = self.ring.total([x, y, gap if term.op == "max" else -gap]) * Fraction(1, 2)
                return x
            case "log":
                return self._log(x)
            case "exp":
                return self._exp(x)
            case "probit":
                return self._probit(x)
            case "power" if term.args[1].op == "number":
                k = term.args[1].value
                return x ** int(k) if k.denominator == 1 else self._power(x, k)
        if not x or any(self.signs(factor) <= {0} for factor in x.powers):
            return NOTHING if term.op == "xlog" else self._power_of_zero(term)
        y = self.form(term.args[1])
        if term.op == "xlog":
            return x * self._log(y)
        if 0 in signs_of(x, self.signs):  # exp(y·log x) would be taken for positive
            return self.ring.atom("power", term, x * y)
        return self._exp(y * self._log(x))

    def _power_of_zero(self, term: Term) -> Form:
        """0^0 is 1, so it stays an atom until its exponent is known to be positive."""
        y = self.form(term.args[1])
        return NOTHING if signs_of(y, self.signs) == GT else self.ring.atom("power", term, y)

    def _bases(self, x: Form) -> Iterator[tuple[Form, Fraction]]:
        """Primes and factors, with exponents, whose product is x but for its sign."""
        for whole, way in ((abs(x.constant.numerator), 1), (x.constant.denominator, -1)):
            for prime, k in small_factors(fmpz(whole)):
                yield Form(Fraction(int(prime))), Fraction(way * k)
        for factor, k in x.powers.items():
            if factor.atom and factor.atom.kind in ("root", "abs"):
                share = Fraction(k, factor.atom.order if factor.atom.kind == "root" else 1)
                yield from ((base, j * share) for base, j in self._bases(factor.atom.argument))
            else:
                yield factor.form, Fraction(k)

    def _magnitude(self, base: Form) -> Form:
        """Of a factor that is 0, it could be the factor or its opposite, so it is neither."""
        for factor in base.powers:
            if self.signs(factor) in (LE, LT):
                return -base
            if self.signs(factor) not in (GE, GT):
                return self.ring.atom("abs", abs(written(self.ring, base)), base, 2)
        return base

    def _power(self, x: Form, exponent: Fraction) -> Form:
        """|x| to a power. A root of composite order is a root of a root, so that x^(1/4) squared is √x."""
        if not x:
            return x ** (1 if exponent > 0 else -1)
        result = UNIT
        for base, k in self._bases(x):
            total = k * exponent
            if abs(total) > MAX_POWER or total.denominator > MAX_POWER:
                raise Stuck
            root = base if total % 2 == 0 else self._magnitude(base)
            for prime, repeats in fmpz(total.denominator).factor():
                for _ in range(repeats):
                    term = written(self.ring, root) ** Fraction(1, int(prime))
                    root = self.ring.atom("root", term, root, int(prime))
            result *= root**total.numerator
        return result

    def _log(self, x: Form) -> Form:
        if not x:
            raise Stuck
        return self.ring.total(self._log_of(self._magnitude(base)) * k for base, k in self._bases(x))

    def _log_of(self, base: Form) -> Form:
        for factor in base.powers:
            if factor.atom and factor.atom.kind == "exp":
                return factor.atom.argument
        return self.ring.atom("log", log(written(self.ring, base)), base)

    def _exp(self, x: Form) -> Form:
        """One factor for each monomial of the numerator, over a denominator that leads with 1."""
        below = Form(Fraction(1), {factor: -k for factor, k in x.powers.items() if k < 0})
        below *= 1 / fraction(below.expanded.leading_coefficient())
        result = UNIT
        for powers, c in (x * below).expanded.terms() if x else ():
            multiple = fraction(c)
            inside = abs(multiple) if max(abs(c.p), c.q) > MAX_EXP_MULTIPLE else Fraction(1)
            piece = self.ring.factored(CONTEXT.term(1, powers)) * inside / below
            atom = next((f.atom for f in piece.powers if f.atom and piece == f.form), None)
            if atom and atom.kind == "log":
                base = atom.argument
            else:
                base = self.ring.atom("exp", exp(written(self.ring, piece)), piece)
            result *= self._power(base, multiple / inside)
        return result

    def _probit(self, x: Form) -> Form:
        offset = self.ring.total([x, Form(Fraction(-1, 2))])
        if not offset:
            return NOTHING
        side = 1 if offset.constant > 0 else -1
        argument = x if side == 1 else self.ring.total([UNIT, -x])
        return self.ring.atom("probit", probit(written(self.ring, argument)), argument) * side

    def derivative(self, form: Form, name: str) -> Form:
        moving = ((factor, k) for factor, k in form.powers.items() if name in factor.variables)
        return self.ring.total([form * k / factor.form * self._slope(factor, name) for factor, k in moving])

    def _slope(self, factor: Factor, name: str) -> Form:
        if (factor, name) not in self._slopes:
            atoms = [atom for atom in factor.atoms if name in atom.term.variables]
            inner = [self._atom_slope(atom, name) for atom in atoms]
            outer = [factor.polynomial.derivative(atom.place) for atom in atoms]
            self._slopes[factor, name] = self.ring.total(inner, outer)
        return self._slopes[factor, name]

    def _atom_slope(self, atom: Atom, name: str) -> Form:
        if atom.kind == "variable":
            return UNIT
        itself, inner = self.ring.form_of(atom), self.derivative(atom.argument, name)
        match atom.kind:
            case "log":
                return inner / atom.argument
            case "root":
                return itself * inner / (atom.argument * atom.order)
            case "exp":
                return itself * inner
            case "probit":
                return self.form(sqrt(2 * PI) * exp(atom.term**2 / 2)) * inner
        raise Stuck
