"""What is known or evident of polynomials on one domain."""

import copy
from collections import defaultdict
from math import comb
from typing import NamedTuple

from flint import fmpq

from featproof.proofs.checker.signs import NON_ZERO, NONE, POSITIVE
from featproof.proofs.checker.terms import Term, add, mul
from featproof.proofs.elaboration.derivations import (
    PATIENT_BITS,
    QUICK_BITS,
    Derived,
    both,
    by_digits,
    by_shape,
    carried,
    identity,
    real_from,
)
from featproof.proofs.elaboration.polynomials import Generator, Polynomial, Ring, compact, monomial

#: A polynomial's coefficients, by the exponents of its generators.
Monomials = dict[tuple[int, ...], fmpq]


class Atom(NamedTuple):
    """That a generator is real, and the zeros that tie it, and the roots inside it, to their powers."""

    real: Derived
    relations: frozenset[Derived] = frozenset()


class PolynomialSigns:
    """Each claim that it gives is about the polynomial as `ring.term` writes it."""

    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self.atoms: dict[Term, Atom] = {}
        #: For each variable x that is a share, that 1 − x is above 0.
        self.complements: dict[Term, Derived] = {}
        self.recorded: dict[Term, Derived] = {}
        self._found: dict[Term, Derived] = {}

    def copy(self) -> "PolynomialSigns":
        other = copy.copy(self)
        other.atoms, other.recorded, other._found = dict(self.atoms), dict(self.recorded), dict(self._found)
        return other

    def record(self, known: Derived) -> None:
        before = self.recorded.get(known.term)
        if before is None or not before.signs <= known.signs:
            self.recorded[known.term] = both(before, known) if before else known
            self._found = {}

    def real(self, polynomial: Polynomial) -> Derived:
        atoms = [self.atoms[generator.term].real for generator in self.ring.generators_in(polynomial)]
        return real_from(self.ring.term(polynomial), atoms)

    def relations(self, polynomial: Polynomial) -> frozenset[Derived]:
        return frozenset().union(*[self.atoms[x.term].relations for x in self.ring.generators_in(polynomial)])

    def of(self, polynomial: Polynomial) -> Derived:
        """By its terms if that settles it, and otherwise also by its factors."""
        if polynomial.is_constant():
            return by_shape(self.real(polynomial))
        term = self.ring.term(polynomial)
        if term in self.recorded and len(self.recorded[term].signs) == 1:
            return self.recorded[term]
        found = self.term_by_term(polynomial)
        return found if len(found.signs) == 1 else both(found, self._by_factors(polynomial))

    def _by_factors(self, polynomial: Polynomial) -> Derived:
        content, factors = self.ring.factor(polynomial)
        known = [self.of_factor(factor) for factor, _ in factors]
        product = real_from(monomial(content, [(self.ring.term(f), k) for f, k in factors]), known)
        equation = identity(self.real(polynomial), product, self.relations(polynomial))
        return carried(by_shape(product, known), equation.left, equation)

    def of_factor(self, factor: Polynomial) -> Derived:
        """For an irreducible polynomial."""
        term = self.ring.term(factor)
        if term not in self._found:
            found = self.recorded.get(term) or self.real(factor)
            if len(found.signs) > 1:
                found = both(found, self.term_by_term(factor))
            shares = [x for x in self.ring.generators_in(factor) if x.term in self.complements]
            if len(found.signs) > 1 and shares:
                found = both(found, self._regrouped(factor, shares))
            self._found[term] = found
        return self._found[term]

    def term_by_term(self, polynomial: Polynomial) -> Derived:
        """Add up the signs of the monomials, with the constant atoms gathered into their coefficients."""
        generators = self.ring.generators_in(polynomial)
        if not all(generator.term.variables for generator in generators):
            return self._regrouped(polynomial, [])
        known = [self.of_generator(generator) for generator in generators]
        if all(one.signs == POSITIVE for one in known) and len({c > 0 for c in polynomial.coeffs()}) > 1:
            return self.real(polynomial)  # a short cut, for the usual polynomial with no evident sign
        return by_shape(self.real(polynomial), known)

    def of_generator(self, generator: Generator) -> Derived:
        inside = [self.of(generator.inside)] if generator.order else []
        found = self.atoms[generator.term].real
        if generator.order or generator.term.op == "exp":
            found = by_shape(found, inside)
        return both(self.recorded.get(generator.term, found), found)

    def _regrouped(self, polynomial: Polynomial, shares: list[Generator]) -> Derived:
        """Term by term, with each constant coefficient evaluated, and these shares in the Bernstein basis.

        That basis of degree n has the products xᵏ·(1 − x)ⁿ⁻ᵏ, which are all above 0.
        """
        generators = self.ring.generators_in(polynomial)
        bases = [generator.term for generator in generators]
        known = [self.of_generator(generator) for generator in generators if generator.term.variables]
        monomials = {tuple(map(int, ks)): c for ks, c in compact(polynomial).terms()}
        for share in shares:
            monomials = _with_complement(monomials, bases.index(share.term))
            bases.append(self.complements[share.term].term)
            known.append(self.complements[share.term])
        coefficients = defaultdict(list)
        for ks, c in monomials.items():
            powers = list(zip(bases, ks, strict=True))
            varying = tuple((base, k) for base, k in powers if base.variables)
            coefficients[varying].append(monomial(c, [(base, k) for base, k in powers if not base.variables]))
        reals = [self.atoms[generator.term].real for generator in generators]
        parts, seen = [], NONE
        for varying, constants in coefficients.items():
            coefficient = add(*constants)
            parts.append(mul(coefficient, monomial(fmpq(1), varying)))
            sign = by_digits(real_from(coefficient, reals), *QUICK_BITS, *PATIENT_BITS)
            known += [] if coefficient.op == "number" else [sign]
            seen |= by_shape(real_from(parts[-1], reals), known).signs
            if seen >= NON_ZERO:
                return self.real(polynomial)
        regrouped = real_from(add(*parts), reals)
        equation = identity(self.real(polynomial), regrouped)
        return carried(by_shape(regrouped, known), equation.left, equation)


def _with_complement(monomials: Monomials, place: int) -> Monomials:
    """Multiply each monomial by a power of x + (1 − x), so that all have one degree in those two.

    The exponent of 1 − x comes last.
    """
    degree = max(ks[place] for ks in monomials)
    found: defaultdict[tuple[int, ...], fmpq] = defaultdict(fmpq)
    for ks, c in monomials.items():
        missing = degree - ks[place]
        for j in range(missing + 1):
            found[(*ks[:place], ks[place] + j, *ks[place + 1 :], missing - j)] += c * comb(missing, j)
    return {ks: c for ks, c in found.items() if c != 0}
