"""Polynomials in the variables and in atoms: their factors, and how each is written as a term.

An atom is π, an exponential, a probit, or the logarithm, root or absolute value of one irreducible factor.
Nothing here depends on what is assumed.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.terms import Term, add, mul, number, power

Polynomial = fmpq_mpoly
Factors = list[tuple[Polynomial, int]]

MAX_GENERATORS = 64

_RING = fmpq_mpoly_ctx.get(("x", MAX_GENERATORS), "lex")
ONE = _RING.constant(1)


class Generator(NamedTuple):
    """`term` is what it stands for. A root or an absolute value, raised to its `order`, gives its `power`.

    The sign of either follows from that of `inside`.
    """

    term: Term
    order: int = 0
    power: Polynomial = ONE
    inside: Polynomial = ONE


class Ring:
    """The generators of one proof. Places are given out downwards, so a later one leads in lex order."""

    def __init__(self) -> None:
        self.generators: dict[int, Generator] = {}
        self._places: dict[Term, int] = {}
        self._factored: dict[str, tuple[fmpq, Factors]] = {}
        self._terms: dict[str, Term] = {}
        self._polynomials: dict[Term, Polynomial] = {}

    def generator(self, new: Generator) -> Polynomial:
        if new.term not in self._places:
            require(len(self._places) < MAX_GENERATORS, f"it needs more than {MAX_GENERATORS} atoms")
            self._places[new.term] = MAX_GENERATORS - 1 - len(self._places)
            self.generators[self._places[new.term]] = new
            self._polynomials[new.term] = _RING.gen(self._places[new.term])
        return self._polynomials[new.term]

    def generators_in(self, polynomial: Polynomial) -> list[Generator]:
        return [self.generators[place] for place in places_in(polynomial)]

    def factor(self, polynomial: Polynomial) -> tuple[fmpq, Factors]:
        """A constant, and irreducible factors with their powers, whose product lowers to the polynomial."""
        if polynomial.is_constant():
            return polynomial.leading_coefficient(), []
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
            if not atom.order:
                continue
            upper, free = divmod(factor, root)
            if free != 0 and free % atom.power == 0:
                rest = upper + free / atom.power * root ** (atom.order - 1)
                if all(c.q == 1 for c in rest.coeffs()):
                    constant, factors = self.factor(rest)
                    return constant, [(root, 1), *factors]
        return fmpq(1), [(factor, 1)]

    def lowered(self, polynomial: Polynomial) -> Polynomial:
        """With each power of a root or an absolute value brought below its order."""
        degrees = None
        for place, atom in reversed(self.generators.items()):
            if atom.order and (degrees := degrees or polynomial.degrees())[place] >= atom.order:
                polynomial, degrees = polynomial % (_RING.gen(place) ** atom.order - atom.power), None
        return polynomial

    def term(self, polynomial: Polynomial) -> Term:
        if (key := str(polynomial)) not in self._terms:
            atoms = [generator.term for generator in self.generators_in(polynomial)]
            monomials = compact(polynomial).terms()
            self._terms[key] = add(*[monomial(c, zip(atoms, ks, strict=True)) for ks, c in monomials])
            self._polynomials[self._terms[key]] = polynomial
        return self._terms[key]

    def polynomial(self, term: Term) -> Polynomial:
        """The polynomial that was written as this term."""
        return constant(term.value) if term.op == "number" else self._polynomials[term]


def monomial(coefficient: fmpq, powers: Iterable[tuple[Term, Any]]) -> Term:
    factors = [raised(term, k) for term, k in powers if k != 0]
    return mul(*factors) if coefficient == 1 else mul(number(coefficient), *factors)


def raised(term: Term, exponent: Any) -> Term:
    return term if exponent == 1 else power(term, exponent)


def constant(value: Any) -> Polynomial:
    return _RING.constant(value)


def from_exponents(coefficient: fmpq, exponents: Any) -> Polynomial:
    return _RING.term(coefficient, exponents)


def places_in(polynomial: Polynomial) -> list[int]:
    if polynomial.is_constant():
        return []
    return [place for place, degree in enumerate(polynomial.degrees()) if degree]


def compact(polynomial: Polynomial) -> Polynomial:
    """The same polynomial, in a ring of only the generators that it uses, where flint is much faster."""
    names = [f"x{place}" for place in places_in(polynomial)]
    return polynomial.project_to_context(fmpq_mpoly_ctx.get(names, "lex"))
