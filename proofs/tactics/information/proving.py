"""Proving the sign of a term in entropies: by one identity if there is one, and else case by case."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain

from featproof.proofs.elaboration.polynomials import MAX_GENERATORS
from featproof.proofs.tactics.clock import tick
from featproof.proofs.tactics.facts import Fact, assumed, atoms, by_cases
from featproof.proofs.tactics.information import numbers
from featproof.proofs.tactics.information.arguments import (
    Argument,
    ByCases,
    ByIdentity,
    FromBothSides,
    Impossible,
)
from featproof.proofs.tactics.information.expanding import expanded, product
from featproof.proofs.tactics.information.identities import Premise, Product, identity
from featproof.proofs.tactics.information.lemmas import PIECEWISE, Choice, Lemmas, choices
from featproof.proofs.tactics.ranges import bounds, realness, times
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, LT, NE, REAL, Claim, Kinds, Stuck, first, flipped
from featproof.symbolic.language.statements import Relation
from featproof.symbolic.language.terms import ZERO, Term, mul, substitute, subterms, variable

ABSURD = Claim(ZERO, GT)


def every_distribution(kinds: Kinds, fuel: int) -> "Case":
    """With fuel, what no identity shows is handed to the scalar tactics."""
    limits = [assumed(bound) for name, kind in kinds for bound in bounds(variable(name), kind)]
    return Case(Lemmas(kinds), fuel).knowing(limits)


class Case:
    """The distributions of the case `before` at which one more fact holds."""

    def __init__(
        self, lemmas: Lemmas, fuel: int, before: "Case | None" = None, fact: Fact | None = None
    ) -> None:
        self.lemmas, self.fuel, self.before, self.fact = lemmas, fuel, before, fact
        self.known: tuple[Fact, ...] = (*before.known, fact) if before and fact else ()
        self._shown: dict[Claim, Argument | None] = {}

    def knowing(self, facts: Iterable[Fact]) -> "Case":
        case = self
        for fact in facts:
            for one in (*_conditions_of_parts(fact), fact):
                if not case._given(Claim(one.term, one.signs)):
                    case = Case(self.lemmas, self.fuel, case, one)
        return case

    def show(self, claim: Claim) -> Argument:
        """Its fact may have fewer signs than the claim allows. Raises Stuck."""
        tick()
        if claim not in self._shown:
            self._shown[claim] = None
            self._shown[claim] = self._given(claim) or first(lambda way: way(claim), self._ways(claim))
        if (found := self._shown[claim]) is None:
            raise Stuck
        return found

    def _given(self, claim: Claim) -> Argument | None:
        same = (fact for fact in self.known if fact.term is claim.term and fact.signs <= claim.signs)
        return next(map(Argument, same), None)

    def _ways(self, claim: Claim) -> Iterator[Callable[[Claim], Argument]]:
        yield self._as_impossible
        if claim.signs == REAL:
            yield lambda claim: Argument(self._real(claim.term))
        elif claim.signs == NE:
            yield lambda claim: self._strictly(claim.term)
            yield lambda claim: self._by_signs(claim, self._real(claim.term))
        else:
            yield self._by_identity
            yield self._from_both_sides if claim.signs == EQ else self._by_splitting
            if self.fuel:
                yield lambda claim: numbers.by_numbers(claim, self.known, self.show, self.lemmas, self.fuel)

    def _needs(self, term: Term) -> list[Argument]:
        """Why each part of it is real."""
        return [self.show(claim) for part in subterms(term) for claim in realness(part)]

    def _real(self, term: Term) -> Fact:
        return self.lemmas.real(term, [need.fact for need in self._needs(term)])

    def _strictly(self, term: Term) -> Argument:
        with suppress(Stuck):
            return self.show(Claim(term, GT))
        return self.show(Claim(term, LT))

    def _as_impossible(self, claim: Claim) -> Argument:
        if self._clash is None:
            raise Stuck
        return Impossible(self.lemmas.anything(claim, self._clash.fact), self._clash)

    @cached_property
    def _clash(self) -> ByIdentity | None:
        """Only a strict condition, or one with a number in it, can fail when every variable is constant."""
        if any(0 not in x.signs or () in x.polynomial for x in self._premises):
            with suppress(Stuck):
                return self._by_identity(ABSURD)
        return None

    def _by_identity(self, claim: Claim) -> ByIdentity:
        quotient, needs = expanded(claim.term), self._needs(claim.term)
        divisors = tuple(quotient.below.elements())
        signed = [self._strictly(divisor) for divisor in divisors]
        signs = times([(claim.signs, 1), *((divisor.fact.signs, 1) for divisor in signed)])
        side = -1 if -1 in signs else 1
        premises = [*self._premises, *self._about_unknowns(claim.term)]
        found = identity(
            product([quotient.above, {(): side}]), signs if side > 0 else flipped(signs), premises
        )
        products = tuple(Product(side * one.weight, one.factors) for one in found)
        fact = self._added_up(claim, products, divisors, [need.fact for need in (*needs, *signed)])
        return ByIdentity(fact, products, divisors, (*needs, *signed))

    def _added_up(
        self, claim: Claim, products: Sequence[Product], divisors: Sequence[Term], using: list[Fact]
    ) -> Fact:
        inverses = [divisor**-1 for divisor in divisors]
        parts = [mul([one.weight, *(factor.term for factor in one.factors), *inverses]) for one in products]
        facts = [[fact for factor in one.factors for fact in factor.facts] for one in products]
        if len(atoms(claim.term, *parts)) <= MAX_GENERATORS:
            return self.lemmas.as_sum(claim, parts, [*using, *chain(*facts)])
        if divisors or 0 not in claim.signs or len(atoms(claim.term)) > MAX_GENERATORS:
            raise Stuck
        return self.lemmas.as_long_sum(claim, parts, facts, using)

    @cached_property
    def _premises(self) -> list[Premise]:
        if not (self.before and self.fact):
            return []
        found = list(self.before._premises)
        with suppress(Stuck):
            found.append(self.before._as_premise(self.fact, is_assumed=True))
            found += self.before._about_unknowns(self.fact.term)
        return found

    def _as_premise(self, fact: Fact, is_assumed: bool) -> Premise:
        """The fact's term, times its divisors."""
        quotient = expanded(fact.term)
        facts = (fact, *(self._strictly(divisor).fact for divisor in quotient.below.elements()))
        signs = times((one.signs, 1) for one in facts)
        return Premise(mul(one.term for one in facts), quotient.above, signs, facts, is_assumed)

    def _about_unknowns(self, term: Term) -> list[Premise]:
        """A max, min or abs bounds its choices. A parameter of any sign may multiply what is 0."""
        facts = [self._real(atom) for atom in atoms(term) if atom.op == "variable"]
        for part in _piecewise(term):
            facts += self.lemmas.gaps(part, [self._real(x) for x in part.args])
        return [self._as_premise(fact, is_assumed=False) for fact in facts]

    def _from_both_sides(self, claim: Claim) -> Argument:
        above, below = self.show(Claim(claim.term, GE)), self.show(Claim(claim.term, LE))
        return FromBothSides(self.lemmas.zero(above.fact, below.fact), (above, below))

    def _by_splitting(self, claim: Claim) -> Argument:
        """On a max, min or abs, or else on a term that is known only not to be 0."""
        if parts := _piecewise(claim.term, *(fact.term for fact in self.known)):
            return self._by_choices(claim, parts[0])
        for fact in self.known:
            if fact.signs == NE and not any(self._given(Claim(fact.term, side)) for side in (LT, GT)):
                return self._by_signs(claim, fact)
        raise Stuck

    def _by_signs(self, claim: Claim, split: Fact) -> Argument:
        hypotheses = [Claim(split.term, frozenset([sign])) for sign in sorted(split.signs)]
        cases = [(x.relation, self.knowing([assumed(x)])._show_or_refute(claim)) for x in hypotheses]
        return ByCases(by_cases(split, [argument.fact for _, argument in cases], claim), tuple(cases))

    def _show_or_refute(self, claim: Claim) -> Argument:
        """Where the term is supposed to be 0, it can only differ from 0 if the case does not arise."""
        if claim.signs == NE and self._given(Claim(claim.term, EQ)):
            absurd = self.show(ABSURD)
            return Impossible(self.lemmas.anything(claim, absurd.fact), absurd)
        with suppress(Stuck):
            return self._as_impossible(claim)
        return self.show(claim)

    def _by_choices(self, claim: Claim, part: Term) -> Argument:
        reals = [self._real(x) for x in part.args]
        gaps = self.lemmas.gaps(part, reals)
        closed = [assumed(Claim(gap.term, EQ)) for gap in gaps[:-1]]
        closed.append(self.lemmas.last_gap(part, reals, [assumed(Claim(x.term, GT)) for x in gaps[:-1]]))
        cases, facts = [], []
        for value, gap in zip(choices(part), closed, strict=True):
            choice = Choice(part, value, (gap, self._real(part), self._real(value)))
            case = self._with_choice(choice, [other for other in gaps if other.term is not gap.term])
            argument = case.show(Claim(substitute(claim.term, {part: value}), claim.signs))
            cases.append((Relation(part, "==", value), argument))
            is_changed = argument.fact.term is not claim.term
            facts.append(
                self.lemmas.without_choice(claim.term, argument.fact, choice) if is_changed else argument.fact
            )
        found = facts[-1]
        for gap, fact in reversed(list(zip(gaps[:-1], facts[:-1], strict=True))):
            found = by_cases(gap, [fact, found], claim)
        return ByCases(found, tuple(cases), part)

    def _with_choice(self, choice: Choice, gaps: Sequence[Fact]) -> "Case":
        """The same facts and these, with no mention of the part that is chosen for."""
        facts = [
            self.lemmas.with_choice(fact, choice) if choice.part in subterms(fact.term) else fact
            for fact in (*self.known, *gaps)
        ]
        return Case(self.lemmas, self.fuel).knowing(facts)


def _piecewise(*terms: Term) -> list[Term]:
    """Innermost first."""
    return [part for part in subterms(*terms) if part.op in PIECEWISE]


def _conditions_of_parts(fact: Fact) -> Iterator[Fact]:
    """What follows from its term's being real, innermost first: that a divisor is not 0, and the like."""
    term = fact.term
    if term.op == "xlog" or not any(map(realness, subterms(term))):
        return
    for part in term.args:
        yield from _conditions_of_parts(Fact("part", Claim(part, REAL), (fact,), (term,)))
    if term.op != "power" or term.args[1].op == "number":
        yield from (Fact("part", claim, (fact,), (term,)) for claim in realness(term))
