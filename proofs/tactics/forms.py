"""The search's algebra: a product of irreducible polynomials in variables and atoms, kept factored.

The checker has an algebra of its own, on expanded fractions. The two share no code, so a slip in one is
caught by the other.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from featproof.proofs.tactics import clock
from featproof.proofs.tactics.trees import Stuck
from featproof.symbolic.language.terms import Term

Polynomial = fmpq_mpoly

PLACES = 64
MAX_MONOMIALS = 30_000
CONTEXT = fmpq_mpoly_ctx.get(("g", PLACES), "lex")
TRANSCENDENTAL = ("log", "exp", "probit")


@dataclass(frozen=True, eq=False)
class Atom:
    """A variable, π, or a function of its `argument`: log, root (of this `order`), abs, exp, probit, or
    0 to that power."""

    kind: str
    term: Term
    place: int
    argument: "Form"
    order: int

    @cached_property
    def generator(self) -> Polynomial:
        return CONTEXT.gen(self.place)

    @property
    def varies(self) -> bool:
        return bool(self.term.variables)

    @cached_property
    def raised(self) -> "Form":
        """What a root or an absolute value is when raised to its order."""
        return self.argument**2 if self.kind == "abs" else self.argument


@dataclass(frozen=True, eq=False)
class Factor:
    """An irreducible polynomial. `monomials` has one exponent for each of its `atoms`."""

    polynomial: Polynomial
    atoms: tuple[Atom, ...]

    @cached_property
    def small(self) -> Polynomial:
        return _narrowed(self.polynomial)

    @cached_property
    def monomials(self) -> list[tuple[tuple[int, ...], Fraction]]:
        return [(tuple(map(int, powers)), fraction(c)) for powers, c in self.small.terms()]

    @cached_property
    def variables(self) -> frozenset[str]:
        return frozenset().union(*(atom.term.variables for atom in self.atoms))

    @cached_property
    def atom(self) -> Atom | None:
        """The atom that it is, if it is one."""
        return self.atoms[0] if len(self.polynomial) == 1 else None

    @cached_property
    def all_atoms(self) -> tuple[Atom, ...]:
        """Its atoms and those inside them, innermost first."""
        inner = (x for atom in self.atoms for factor in atom.argument.powers for x in factor.all_atoms)
        return tuple(dict.fromkeys([*inner, *self.atoms]))

    def varying(self, *kinds: str, deep: bool = False) -> list[Atom]:
        return [x for x in (self.all_atoms if deep else self.atoms) if x.kind in kinds and x.varies]

    @cached_property
    def is_polynomial(self) -> bool:
        """Whether it is a polynomial in the variables, with any constants for coefficients."""
        return all(atom.kind == "variable" or not atom.varies for atom in self.atoms)

    @cached_property
    def is_algebraic(self) -> bool:
        return not self.varying(*TRANSCENDENTAL, deep=True)

    @cached_property
    def form(self) -> "Form":
        return Form(Fraction(1), {self: 1})


@dataclass(frozen=True)
class Form:
    constant: Fraction
    powers: dict[Factor, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self.constant != 0

    def __hash__(self) -> int:
        return hash((self.constant, frozenset(self.powers.items())))

    def __mul__(self, other: "Form | int | Fraction") -> "Form":
        if not isinstance(other, Form):
            other = Form(Fraction(other))
        both = {f: self.powers.get(f, 0) + other.powers.get(f, 0) for f in (*self.powers, *other.powers)}
        return _reduced(self.constant if other.constant == 1 else self.constant * other.constant, both)

    def __pow__(self, exponent: int) -> "Form":
        if exponent == 1:
            return self
        if exponent < 0 and not self:
            raise Stuck
        return _reduced(self.constant**exponent, {f: k * exponent for f, k in self.powers.items()})

    def __truediv__(self, other: "Form") -> "Form":
        return self * other**-1

    def __neg__(self) -> "Form":
        return self * -1

    @property
    def variables(self) -> frozenset[str]:
        return frozenset().union(*(factor.variables for factor in self.powers))

    @property
    def expanded(self) -> Polynomial:
        """For a form with no divisors."""
        product = CONTEXT.constant(exact(self.constant))
        for factor, k in self.powers.items():
            for _ in range(k):
                if len(product) * len(factor.polynomial) > 500 * MAX_MONOMIALS:
                    raise Stuck
                product *= factor.polynomial
        return product


UNIT = Form(Fraction(1))


def _reduced(constant: Fraction, powers: dict[Factor, int]) -> Form:
    """A root keeps a power from 0 up to its order, and the rest goes to what is under it."""
    for factor, k in powers.items():
        if factor.atom and factor.atom.order and not 0 <= k < factor.atom.order:
            whole, part = divmod(k, factor.atom.order)
            return Form(constant, powers | {factor: part}) * factor.atom.raised**whole
    return Form(constant, {factor: k for factor, k in powers.items() if k} if constant else {})


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def exact(value: Fraction) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def by_power(polynomial: Polynomial, atom: Atom) -> list[Polynomial]:
    """The coefficients of the atom's powers, from the 0th up."""
    found = []
    while polynomial != 0:
        polynomial, lowest = divmod(polynomial, atom.generator)
        found.append(lowest)
    return found


def by_monomial(polynomial: Polynomial, atoms: Sequence[Atom]) -> dict[tuple[int, ...], Polynomial]:
    """The coefficient of each product of powers of these atoms."""
    if not atoms:
        return {(): polynomial} if polynomial != 0 else {}
    return {
        (k, *powers): coefficient
        for k, part in enumerate(by_power(polynomial, atoms[0]))
        for powers, coefficient in by_monomial(part, atoms[1:]).items()
    }


def _narrowed(polynomial: Polynomial) -> Polynomial:
    """The same polynomial in a ring of only its own atoms, where flint is much faster."""
    names = [f"g{place}" for place, degree in enumerate(polynomial.degrees()) if degree > 0]
    return polynomial.project_to_context(fmpq_mpoly_ctx.get(names, "lex"))


_factorisations: dict[str, tuple[Fraction, list[tuple[Polynomial, int]]]] = {}


def _factorisation(polynomial: Polynomial) -> tuple[Fraction, list[tuple[Polynomial, int]]]:
    """Short polynomials are remembered, since each lemma has a ring of its own and meets them again."""
    if (key := str(polynomial)) in _factorisations:
        return _factorisations[key]
    content, factors = _narrowed(polynomial).factor()
    found = fraction(content), [(factor.project_to_context(CONTEXT), int(k)) for factor, k in factors]
    if len(key) < 2000 and len(_factorisations) < 50_000:
        _factorisations[key] = found
    return found


class Ring:
    """The atoms and factors met so far. A newer atom has an earlier place, and so leads in lex order."""

    def __init__(self) -> None:
        self.atoms: dict[int, Atom] = {}
        self._by_term: dict[Term, Form] = {}
        self._factors: dict[str, Factor] = {}
        self._factored: dict[str, Form] = {}

    def atom(self, kind: str, term: Term, argument: Form = UNIT, order: int = 0) -> Form:
        if term not in self._by_term:
            place = PLACES - 1 - len(self.atoms)
            if place < 0:
                raise Stuck
            self.atoms[place] = Atom(kind, term, place, argument, order)
            self._by_term[term] = self._factor(CONTEXT.gen(place)).form
        return self._by_term[term]

    def form_of(self, atom: Atom) -> Form:
        return self._by_term[atom.term]

    def atoms_in(self, polynomial: Polynomial) -> tuple[Atom, ...]:
        degrees = polynomial.degrees()
        return tuple(atom for place, atom in reversed(self.atoms.items()) if degrees[place] > 0)

    def _factor(self, irreducible: Polynomial) -> Factor:
        if (key := str(irreducible)) not in self._factors:
            self._factors[key] = Factor(irreducible, self.atoms_in(irreducible))
        return self._factors[key]

    def factored(self, polynomial: Polynomial) -> Form:
        clock.tick()
        if len(polynomial) > MAX_MONOMIALS:
            raise Stuck
        if (key := str(polynomial)) not in self._factored:
            for atom in reversed(self.atoms.values()):
                if atom.order and polynomial.degrees()[atom.place] >= atom.order:
                    polynomial %= atom.generator**atom.order - atom.raised.expanded
            content, factors = _factorisation(polynomial)
            parts = (self._split(factor) ** k for factor, k in factors)
            self._factored[key] = math.prod(parts, start=Form(content))
        return self._factored[key]

    def _split(self, irreducible: Polynomial) -> Form:
        """A root may still divide it, as √x divides x + √x."""
        factor = self._factor(irreducible)
        for root in (atom for atom in factor.atoms if atom.order and not factor.atom):
            rest, lowest = divmod(irreducible, root.generator)
            quotient, remainder = divmod(lowest, root.raised.expanded)
            if remainder == 0 and all(c.q == 1 for c in quotient.coeffs()):
                lowered = rest + quotient * root.generator ** (root.order - 1)
                return self.form_of(root) * self.factored(lowered)
        return factor.form

    def total(self, forms: Iterable[Form], weights: Iterable[Any] | None = None) -> Form:
        """The sum of the forms, each times its weight: a polynomial that need not be factored."""
        pairs = zip(forms, weights, strict=True) if weights is not None else ((form, 1) for form in forms)
        terms = [(form, weight) for form, weight in pairs if form and weight != 0]
        if len(terms) == 1 and weights is None:
            return terms[0][0]
        common = {}
        for factor in {factor: None for form, _ in terms for factor in form.powers}:
            least = min(form.powers.get(factor, 0) for form, _ in terms)
            # A sum with a root in it is multiplied out, so that it does not matter how it was built.
            common[factor] = (
                min(least, 0) if not factor.atom and any(x.order for x in factor.atoms) else least
            )
        shared, polynomial = _reduced(Fraction(1), common), CONTEXT.constant(0)
        for form, weight in terms:
            rest = {factor: form.powers.get(factor, 0) - k for factor, k in common.items()}
            polynomial += Form(form.constant, rest).expanded * weight
        return shared * self.factored(polynomial)
