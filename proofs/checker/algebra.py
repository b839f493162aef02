"""A term as a ratio of polynomials in the variables and in atoms.

An atom is π, an exponential, a probit, or the logarithm, root or absolute value of one irreducible factor.
Wherever a term is real, its ratio has the same value and a denominator that is not zero. So a numerator of
0 proves the term 0. The converse fails: atoms may be related in ways that are not known here.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpz

from featproof.proofs.checker.signs import NON_NEGATIVE, POSITIVE, ZERO, Signs, require
from featproof.proofs.checker.terms import Term, make, minus, number

Polynomial = fmpq_mpoly
Factors = list[tuple[Polynomial, Any]]

MAX_GENERATORS = 64
MAX_EXPONENT = 100_000
MAX_PRODUCT = 200_000_000  # pairs of monomials in one multiplication
MAX_EXP_MULTIPLE = 64

_RING = fmpq_mpoly_ctx.get(("x", MAX_GENERATORS), "lex")
_ONE = _RING.constant(1)


class Ratio(NamedTuple):
    above: Polynomial
    below: Polynomial = _ONE


class Generator(NamedTuple):
    """`term` is what it stands for. A root or absolute value, raised to its `order`, gives its `power`."""

    kind: str
    term: Term
    argument: Ratio
    order: int = 0
    power: Polynomial = _ONE


class Ring:
    """The generators of one proof. Places are given out downwards, so a later one leads in lex order."""

    def __init__(self) -> None:
        self.generators: dict[int, Generator] = {}
        self._places: dict[Term, int] = {}
        self._factored: dict[str, tuple[fmpq, Factors]] = {}

    def generator(self, new: Generator) -> Polynomial:
        if new.term not in self._places:
            require(len(self._places) < MAX_GENERATORS, f"it needs more than {MAX_GENERATORS} atoms")
            self._places[new.term] = MAX_GENERATORS - 1 - len(self._places)
            self.generators[self._places[new.term]] = new
        return _RING.gen(self._places[new.term])

    def has_absolute_value(self, factor: Polynomial) -> bool:
        return any(one.kind == "abs" and one.argument.above == factor for one in self.generators.values())

    def alone(self, polynomial: Polynomial) -> Generator | None:
        """The generator that the polynomial is, if it is one."""
        used = places_in(polynomial) if len(polynomial) == 1 else []
        return self.generators[used[0]] if used and polynomial == _RING.gen(used[0]) else None

    def factor(self, polynomial: Polynomial) -> tuple[fmpq, Factors]:
        if (key := str(polynomial)) not in self._factored:
            constant, factors = compact(polynomial).factor()
            found: Factors = []
            for small, k in factors:
                scale, parts = self._without_roots(small.project_to_context(_RING))
                constant *= scale ** int(k)
                found += [(part, times * int(k)) for part, times in parts]
            self._factored[key] = constant, found
        return self._factored[key]

    def _without_roots(self, factor: Polynomial) -> tuple[fmpq, Factors]:
        """Take out a root that divides in disguise: x + √x is √x·(√x + 1)."""
        for place in places_in(factor):
            atom, root = self.generators[place], _RING.gen(place)
            upper, free = divmod(factor, root)
            if atom.order and free != 0 and free % atom.power == 0:
                rest = upper + free / atom.power * root ** (atom.order - 1)
                if all(c.q == 1 for c in rest.coeffs()):
                    constant, factors = self.factor(rest)
                    return constant, [(root, 1), *factors]
        return fmpq(1), [(factor, 1)]

    def term(self, polynomial: Polynomial) -> Term:
        used = places_in(polynomial)
        return make(
            "add",
            *(self.monomial(c, zip(used, powers, strict=True)) for powers, c in compact(polynomial).terms()),
        )

    def monomial(self, coefficient: fmpq, powers: Iterable[tuple[int, Any]]) -> Term:
        factors = (make("power", self.generators[place].term, number(k)) for place, k in powers if k)
        return make("mul", number(coefficient), *factors)

    def ratio(self, above: Polynomial, below: Polynomial = _ONE) -> Ratio:
        """In lowest terms, with each power of a root or absolute value lowered below its order."""
        above, below = self._lowered(above), self._lowered(below)
        require(below != 0, "it divides by zero")
        common = above.gcd(below)
        common *= (below / common).leading_coefficient()
        return Ratio(above / common, below / common)

    def _lowered(self, polynomial: Polynomial) -> Polynomial:
        degrees = None
        for place, atom in reversed(self.generators.items()):
            if atom.order and (degrees := degrees or polynomial.degrees())[place] >= atom.order:
                polynomial, degrees = polynomial % (_RING.gen(place) ** atom.order - atom.power), None
        return polynomial

    def plus(self, x: Ratio, y: Ratio) -> Ratio:
        if x.below == y.below == 1:
            return Ratio(x.above + y.above)
        shared = x.below.gcd(y.below)
        x_rest, y_rest = x.below / shared, y.below / shared
        return self.ratio(_product(x.above, y_rest) + _product(y.above, x_rest), _product(x.below, y_rest))

    def times(self, x: Ratio, y: Ratio) -> Ratio:
        if x.above == x.below == 1:
            return y
        return self.ratio(_product(x.above, y.above), _product(x.below, y.below))

    def raised(self, x: Ratio, exponent: int) -> Ratio:
        require(abs(exponent) <= MAX_EXPONENT, f"it has an exponent past {MAX_EXPONENT:,}")
        base, result = (x if exponent >= 0 else self.ratio(x.below, x.above)), Ratio(_ONE)
        for bit in bin(abs(exponent))[2:]:
            result = self.times(result, result)
            result = self.times(result, base) if bit == "1" else result
        return result


def _product(x: Polynomial, y: Polynomial) -> Polynomial:
    require(len(x) * len(y) <= MAX_PRODUCT, "a polynomial in it is too large")
    return x * y


def constant(value: Any) -> Ratio:
    return Ratio(_RING.constant(value))


def places_in(polynomial: Polynomial) -> list[int]:
    return [] if polynomial == 0 else [place for place, degree in enumerate(polynomial.degrees()) if degree]


def compact(polynomial: Polynomial) -> Polynomial:
    """The same polynomial, in a ring of only the generators that it uses, where flint is much faster."""
    names = [f"x{place}" for place in places_in(polynomial)]
    return polynomial.project_to_context(fmpq_mpoly_ctx.get(names, "lex"))


class NormalForms:
    """Normal forms on one domain. `signs` tells what is known there of a ratio, to drop absolute values."""

    def __init__(self, ring: Ring, signs: Callable[[Ratio], Signs], done: dict[Term, Ratio]) -> None:
        self.ring, self.signs, self.done = ring, signs, done
        self.vanishing: frozenset[Term] = frozenset()

    def of(self, term: Term) -> Ratio:
        if term not in self.done:
            self.done[term] = self._compute(term)
        return self.done[term]

    def _compute(self, term: Term) -> Ratio:
        ring, args = self.ring, term.args
        match term.op:
            case "number":
                return constant(term.value)
            case "variable" | "pi":
                return Ratio(ring.generator(Generator(term.op, term, constant(0))))
            case "add":
                return reduce(ring.plus, map(self.of, args), constant(0))
            case "mul":
                return reduce(ring.times, map(self.of, args))
            case "positive":
                return self.of(args[0])
            case "abs":
                return self._power(self._factors(args[0]), fmpq(1))
            case "max" | "min":
                return self.of(self._extreme(args, 1 if term.op == "max" else -1))
            case "log":
                return self._log(self._factors(args[0]))
            case "exp":
                return self._exp(self.of(args[0]))
            case "probit":
                return self._probit(args[0])
            case "power" if args[1].op == "number":
                if args[1].value.q == 1:
                    return ring.raised(self.of(args[0]), int(args[1].value.p))
                return self._power(self._factors(args[0]), args[1].value)
        # xlog(0, y), or 0 to a positive power
        if args[0] in self.vanishing or self.signs(self.of(args[0])) <= ZERO:
            return constant(0)
        if term.op == "xlog":
            # Where x is 0 the logarithms may be given any value, since x multiplies them.
            return ring.times(self.of(args[0]), self._log(self._factors(args[1])))
        return self._exp(ring.times(self.of(args[1]), self._log(self._factors(args[0]))))

    def _factors(self, term: Term) -> Factors:
        """Irreducible polynomials and whole numbers, whose powers multiply to the term but for its sign."""
        if term.op in ("mul", "abs", "positive"):
            return [factor for part in term.args for factor in self._factors(part)]
        if term.op == "power" and term.args[1].op == "number" and term.args[1].value:
            return [(factor, k * term.args[1].value) for factor, k in self._factors(term.args[0])]
        found: Factors = []
        for polynomial, side in ((self.of(term).above, 1), (self.of(term).below, -1)):
            content, factors = self.ring.factor(polynomial)
            found += [(factor, fmpq(k * side)) for factor, k in factors]
            for whole, way in ((abs(content.p), side), (content.q, -side)):
                primes = whole.factor_smooth(15, 0) if whole else [(0, 1)]
                found += [(_RING.constant(prime), fmpq(k * way)) for prime, k in primes]
        return found

    def _absolute(self, factor: Polynomial) -> Polynomial:
        for signed in (factor, -factor):
            if self.signs(Ratio(signed)) <= NON_NEGATIVE:
                return signed
        term = make("abs", self.ring.term(factor))
        return self.ring.generator(Generator("abs", term, Ratio(factor), 2, factor * factor))

    def _power(self, factors: Factors, exponent: fmpq) -> Ratio:
        """The product of the factors' absolute values, to a power."""
        result = constant(1)
        for factor, k in factors:
            total = k * exponent
            whole, part = divmod(int(total.p), int(total.q))
            base = root = factor if part == 0 and whole % 2 == 0 else self._absolute(factor)
            require(total.q <= MAX_EXPONENT, f"it has a root of order past {MAX_EXPONENT:,}")
            for prime, times in fmpz(total.q).factor() if base != 0 else ():
                for _ in range(times):
                    term = make("power", self.ring.term(root), number(1, prime))
                    root = self.ring.generator(Generator("root", term, Ratio(root), int(prime), root))
            for x, times in ((base, whole), (root, part)):
                result = self.ring.times(result, self.ring.raised(Ratio(x), times))
        return result

    def _log(self, factors: Factors) -> Ratio:
        logs = (self.ring.times(constant(k), self._log_of(self._absolute(factor))) for factor, k in factors)
        return reduce(self.ring.plus, logs, constant(0))

    def _log_of(self, base: Polynomial) -> Ratio:
        atom = self.ring.alone(base)
        if atom and atom.kind == "root":
            return self.ring.times(constant(fmpq(1, atom.order)), self._log_of(atom.power))
        if atom and atom.kind == "exp":
            return atom.argument
        return Ratio(self.ring.generator(Generator("log", make("log", self.ring.term(base)), Ratio(base))))

    def _exp(self, argument: Ratio) -> Ratio:
        """One factor for each monomial of the numerator."""
        ring, result = self.ring, constant(1)
        for powers, multiple in argument.above.terms():
            inside = abs(multiple) if max(abs(multiple.p), multiple.q) > MAX_EXP_MULTIPLE else fmpq(1)
            piece = ring.ratio(_RING.term(inside, powers), argument.below)
            atom = ring.alone(piece.above) if piece.below == 1 else None
            if atom and atom.kind == "log" and self.signs(atom.argument) <= POSITIVE:
                base = atom.argument.above
            else:
                base = ring.generator(Generator("exp", make("exp", self._written(piece)), piece))
            result = ring.times(result, self._power([(base, fmpq(1))], multiple / inside))
        return result

    def _probit(self, x: Term) -> Ratio:
        """probit(1 − x) is −probit(x), so one atom serves both."""
        offset = self.of(minus(x, number(1, 2))).above
        if offset == 0:
            return constant(0)
        side = 1 if offset.leading_coefficient() > 0 else -1
        argument = self.of(x if side == 1 else minus(number(1), x))
        return Ratio(
            side * self.ring.generator(Generator("probit", make("probit", self._written(argument)), argument))
        )

    def _extreme(self, parts: tuple[Term, ...], side: int) -> Term:
        """The largest part (side 1) or the least (side −1), by max(x, y) = (x + y + |x − y|)/2."""
        result = parts[0]
        for y in parts[1:]:
            gap = make("mul", number(side), make("abs", minus(result, y)))
            result = make("mul", number(1, 2), make("add", result, y, gap))
        return result

    def _written(self, x: Ratio) -> Term:
        return make("mul", self.ring.term(x.above), make("power", self.ring.term(x.below), number(-1)))
