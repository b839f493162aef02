"""A set of points, given by variables and assumptions, and what is known or evident on all of it."""

import copy
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from featproof.proofs.checker import balls
from featproof.proofs.checker.algebra import NormalForms, Polynomial, Ratio, Ring, compact, places_in
from featproof.proofs.checker.printing import as_text
from featproof.proofs.checker.signs import (
    ANY,
    NEGATIVE,
    NON_NEGATIVE,
    NON_ZERO,
    POSITIVE,
    ZERO,
    Signs,
    of_power,
    of_product,
    of_sum,
    require,
)
from featproof.proofs.checker.terms import Term, make, minus, number, variable

WHOLE_KINDS = ("count", "count_or_zero")
KINDS = (*WHOLE_KINDS, "real", "positive", "non_negative", "share")
QUICK_BITS, PATIENT_BITS = (64, 512), (4096, 32768)


@dataclass(frozen=True)
class Claim:
    """The term is a real number, with one of these signs."""

    term: Term
    signs: Signs


def bounds(x: Term, kind: str) -> list[Claim]:
    """What a variable's kind says of it, apart from being whole."""
    return {
        "count": [Claim(x, POSITIVE), Claim(minus(x, number(1)), NON_NEGATIVE)],
        "count_or_zero": [Claim(x, NON_NEGATIVE)],
        "real": [],
        "positive": [Claim(x, POSITIVE)],
        "non_negative": [Claim(x, NON_NEGATIVE)],
        "share": [Claim(x, POSITIVE), Claim(minus(number(1), x), POSITIVE)],
    }[kind]


def conditions(term: Term) -> list[Claim] | None:
    """What makes the term real once its arguments are. None where that is no plain list of signs."""
    if term.op == "xlog":
        return [Claim(term.args[0], NON_NEGATIVE)] if term.args[0] is term.args[1] else None
    if term.op == "power":
        base, exponent = term.args
        if exponent.op != "number":
            return None
        if exponent.value.q == 1:
            return [Claim(base, NON_ZERO)] if exponent.value < 0 else []
        return [Claim(base, POSITIVE if exponent.value < 0 else NON_NEGATIVE)]
    if term.op == "probit":
        return bounds(term.args[0], "share")
    return [Claim(term.args[0], POSITIVE)] if term.op in ("log", "positive") else []


class Domain:
    """The points at which each variable is of its kind, and each assumption holds."""

    def __init__(self, kinds: Mapping[str, str]) -> None:
        self.kinds, self.ring = kinds, Ring()
        self.forms = NormalForms(self.ring, self.ratio_signs, {})
        self.assumptions: list[Claim] = []
        self.facts: dict[Term, Signs] = {}
        self._real: set[Term] = set()
        self._factors: dict[str, Signs] = {}
        self._unused: list[Term] = []
        for name, kind in kinds.items():
            for bound in bounds(variable(name), kind):
                self.assume(bound)

    def copy(self) -> "Domain":
        other = copy.copy(self)
        for field in ("assumptions", "facts", "_real", "_factors", "_unused"):
            setattr(other, field, copy.copy(getattr(self, field)))
        other.forms = NormalForms(self.ring, other.ratio_signs, dict(self.forms.done))
        other.forms.vanishing = self.forms.vanishing
        return other

    def assume(self, claim: Claim) -> None:
        """Narrow the domain to the points at which the claim holds."""
        self._take_as_real(claim.term)
        self.assumptions.append(claim)
        self._note(claim)

    def learn(self, claim: Claim) -> None:
        """Record a claim that is proved on the whole domain."""
        self._take_as_real(claim.term)
        self._note(claim)

    def _take_as_real(self, term: Term) -> None:
        if term in self._real:
            return
        needed = conditions(term)
        for part in term.args[:1] if term.op == "xlog" else term.args:
            self._take_as_real(part)
        if needed is None or term.op == "variable":
            self.require_real(term)
        for condition in needed or ():
            self._note(condition)
        self._real.add(term)

    def require_real(self, term: Term) -> None:
        """Confirm that every part of the term is a real number, at every point."""
        if term in self._real:
            return
        require(term.op != "variable" or term.value in self.kinds, "a term has an undeclared variable")
        needed = conditions(term)
        if term.op == "xlog" and needed is None:
            self.require_real(term.args[0])
            if self._vanishes(term.args[0]):
                self._real.add(term)
                return
            needed = [Claim(term.args[1], POSITIVE)]
        for part in term.args:
            self.require_real(part)
        if needed is None:
            base, exponent = term.args
            vanishes = self._vanishes(base) and self.signs(exponent) <= POSITIVE
            require(vanishes or self.holds(Claim(base, POSITIVE)), "a variable power needs a positive base")
        for condition in needed or ():
            require(self.holds(condition), f"it does not show that {as_text(term)[:200]} is a real number")
        self._real.add(term)

    def _vanishes(self, term: Term) -> bool:
        """Once seen, this is kept as a fact: a later normal form may no longer show it."""
        if self.ratio_signs(self.forms.of(term)) <= ZERO:
            self.forms.vanishing |= {term}
        return term in self.forms.vanishing

    def holds(self, claim: Claim) -> bool:
        """Whether a claim about a real term is known or evident."""
        known = self.facts.get(claim.term, ANY)
        if known <= claim.signs or self.signs(claim.term) <= claim.signs:
            return True
        return self.all_evident(claim.term) <= claim.signs

    def all_evident(self, term: Term) -> Signs:
        """As `signs`, and also with equal factors from different parts of a product brought together."""
        sign, factors = self._product(term)
        powers = (
            of_power(self._factor_signs(f) - (ZERO if divides else frozenset()), k)
            for f, k, divides in factors
        )
        return self.signs(term) & of_product([sign, *powers])

    def contradicted(self, term: Term) -> bool:
        """Whether what is known of the term, or of a factor of it, goes against what is evident."""
        factors = (factor for factor, _, _ in self._product(term)[1])
        clashes = (not self._factor_signs(factor) & self._term_by_term(factor) for factor in factors)
        return not self.all_evident(term) or any(clashes)

    def _product(self, term: Term) -> tuple[Signs, list[tuple[Polynomial, int, bool]]]:
        """The sign of a constant, and irreducible factors: each with its power, and whether it divides."""
        signs, waiting = [], [(term, 1, False)]
        found: dict[str, tuple[Polynomial, int, bool]] = {}
        while waiting:
            part, times, divides = waiting.pop()
            if part.op in ("mul", "positive"):
                waiting += [(x, times, divides) for x in part.args]
            elif part.op == "abs" or (part.op == "power" and part.args[1].op == "number"):
                # A root or an absolute value has the sign of its argument's square.
                k = part.args[1].value if part.op == "power" else 2
                power = abs(int(k)) if k == int(k) else 2
                waiting += [(part.args[0], times * power, divides or k < 0)] if k else []
            else:
                for polynomial, below in zip(self.forms.of(part), (divides, True), strict=True):
                    content, factors = self.ring.factor(polynomial)
                    signs.append(of_power(frozenset({(content > 0) - (content < 0)}), times))
                    for factor, k in factors:
                        _, before, divided = found.get(str(factor), (factor, 0, False))
                        found[str(factor)] = factor, before + k * times, divided or below
        return of_product(signs), list(found.values())

    def equal(self, x: Term, y: Term) -> bool:
        """Whether two real terms have the same normal form."""
        return x is y or self.forms.of(minus(x, y)).above == 0

    def signs(self, term: Term) -> Signs:
        """The signs that a real term may have: a product's by its factors, a sum's by its normal form."""
        known = self.facts.get(term, ANY)
        if len(known) <= 1:
            return known
        if not term.variables and (found := balls.constant_signs(term, *QUICK_BITS)) != ANY:
            return known & found
        match term.op:
            case "mul":
                return known & of_product(map(self.signs, term.args))
            case "power" if term.args[1].op == "number":
                return known & of_power(self.signs(term.args[0]), int(term.args[1].value.p))
        return known & self.ratio_signs(self.forms.of(term))

    def ratio_signs(self, ratio: Ratio) -> Signs:
        return of_product([self._polynomial_signs(ratio.above), self._polynomial_signs(ratio.below) - ZERO])

    def _polynomial_signs(self, polynomial: Polynomial) -> Signs:
        if polynomial.is_constant():
            return ZERO if polynomial == 0 else POSITIVE if polynomial.leading_coefficient() > 0 else NEGATIVE
        if len(found := self._factors.get(str(polynomial), ANY)) == 1:
            return found
        if len(found := self._term_by_term(polynomial)) == 1:
            return found
        content, factors = self.ring.factor(polynomial)
        parts = (of_power(self._factor_signs(factor), k) for factor, k in factors)
        return found & of_product([POSITIVE if content > 0 else NEGATIVE, *parts])

    def _factor_signs(self, factor: Polynomial) -> Signs:
        known = self._factors.get(str(factor), ANY)
        if len(known) > 1:
            known &= self._term_by_term(factor)
        if len(known) > 1 and "share" in self.kinds.values():
            known &= self._term_by_term(self._without_upper_bounds(factor))
        return known

    def _without_upper_bounds(self, polynomial: Polynomial) -> Polynomial:
        """Put 1/(1 + t) for each share and clear denominators. The new t > 0 takes the share's place."""
        ring = polynomial.context()
        for place in places_in(polynomial):
            if self.kinds.get(self.ring.generators[place].term.value) == "share":
                x, result = ring.gen(place), ring.constant(0)
                while polynomial != 0:
                    polynomial, lowest = divmod(polynomial, x)
                    result = result * (1 + x) + lowest
                polynomial = result
        return polynomial

    def _term_by_term(self, polynomial: Polynomial) -> Signs:
        """Add up the signs of the monomials, with the constant atoms gathered into their coefficients."""
        places = places_in(polynomial)
        varying = {at: self._generator_signs(at) for at in places if self.ring.generators[at].term.variables}
        if len(varying) == len(places) and all(signs == POSITIVE for signs in varying.values()):
            return of_sum({POSITIVE if c > 0 else NEGATIVE for c in polynomial.coeffs()})
        if len(varying) == len(places):
            return of_sum(
                of_product(
                    [POSITIVE if c > 0 else NEGATIVE, *map(of_power, varying.values(), map(int, powers))]
                )
                for powers, c in compact(polynomial).terms()
            )
        coefficients = defaultdict(list)
        for powers, c in compact(polynomial).terms():
            by_place = dict(zip(places, map(int, powers), strict=True))
            monomial = tuple(by_place.pop(place) for place in varying)
            coefficients[monomial].append(self.ring.monomial(c, by_place.items()))
        return of_sum(
            of_product(
                [
                    balls.constant_signs(make("add", *parts), *QUICK_BITS, *PATIENT_BITS),
                    *map(of_power, varying.values(), monomial),
                ]
            )
            for monomial, parts in coefficients.items()
        )

    def _generator_signs(self, place: int) -> Signs:
        atom, known = self.ring.generators[place], self._factors.get(f"x{place}", ANY)
        if atom.kind in ("root", "abs"):
            return known & frozenset(map(abs, self._polynomial_signs(atom.argument.above)))
        return known & POSITIVE if atom.kind == "exp" else known

    def _note(self, claim: Claim) -> None:
        """Record a fact, and draw from the facts whatever they now say about single irreducible factors."""
        if claim.signs >= self.facts.get(claim.term, ANY):
            return
        self.facts[claim.term] = self.facts.get(claim.term, ANY) & claim.signs
        self._unused.append(claim.term)
        before = None
        while before != self._factors:
            before = dict(self._factors)
            waiting, self._unused = self._unused, []
            for term in waiting:
                if not self._use(term):
                    self._unused.append(term)

    def _use(self, term: Term) -> bool:
        """Pass a fact on to its factors. False if it may say more once more is known."""
        sign, factors = self._product(term)
        if sign == ZERO:
            return True
        settled, open_factors = [self.facts[term], sign], []
        for factor, k, divides in factors:
            if divides or 0 not in self.facts[term]:
                self._narrow(factor, NON_ZERO)
            self._narrow(factor, self._factor_signs(factor))
            if (power := of_power(self._factor_signs(factor), k)) in (POSITIVE, NEGATIVE):
                settled.append(power)
            else:
                open_factors.append((factor, k))
        if len(open_factors) == 1:
            factor, k = open_factors[0]
            self._narrow(factor, frozenset(sign for sign in ANY if sign**k in of_product(settled)))
        return len(open_factors) <= 1

    def _narrow(self, factor: Polynomial, signs: Signs) -> None:
        before = self._factors.get(str(factor), ANY)
        self._factors[str(factor)] = after = before & signs
        if before >= NON_ZERO and not after >= NON_ZERO and self.ring.has_absolute_value(factor):
            # Normal forms that hold its absolute value are still true, but no longer the simplest.
            self.forms.done.clear()
            self._unused = list(self.facts)
