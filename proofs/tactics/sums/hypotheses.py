"""What the hypotheses say at given indices. A condition with `all` says that a sum of terms ≥ 0 is 0."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from featproof.proofs.tactics.facts import Fact, assumed, atoms, by_cases, minus
from featproof.proofs.tactics.sums import rules
from featproof.proofs.tactics.sums.context import Context, Equation, put_atoms, replaced
from featproof.proofs.tactics.sums.products import shape, written
from featproof.proofs.tactics.sums.stories import Kind
from featproof.proofs.tactics.trees import EQ, GE, LE, REAL, Claim, Stuck, first
from featproof.symbolic.language.binders import over
from featproof.symbolic.language.statements import ALLOWED_SIGNS
from featproof.symbolic.language.terms import ONE, ZERO, Term, subterms


@dataclass(frozen=True)
class Consequence:
    """`before` is the context that does not yet assume its hypothesis."""

    fact: Fact
    before: Context
    kind: Kind


def consequences(known: Context, *terms: Term) -> Iterator[Consequence]:
    """At the indices that these terms speak of."""
    for before, hypothesis in known.assumed:
        for fact in _unfolded(known, before, hypothesis, terms):
            is_stated = fact is hypothesis or counts_indices(hypothesis.term)
            yield Consequence(fact, before, Kind.GIVEN if is_stated else Kind.VANISHING_TERM)


def _unfolded(known: Context, before: Context, fact: Fact, terms: tuple[Term, ...]) -> Iterator[Fact]:
    if not counts_indices(fact.term):
        yield fact
        fact = _as_a_sum(before, fact)
    if fact.term.op == "sum" and fact.signs <= LE:
        j = before.index(fact.term.args[0], fact.term)
        for index in known.indices.in_play(fact.term.args[0], *terms):
            for general in _at_any_index(before, fact, j):
                yield from _unfolded(known, before, rules.at_index(known, general, j, index), terms)


def _as_a_sum(known: Context, fact: Fact) -> Fact:
    """An inequality that is proved by adding up is an equation only if that sum is 0. Else the same fact."""
    if fact.signs != EQ or all(atom.op != "sum" for atom in atoms(fact.term)):
        return fact
    if (fact.claim, EQ) not in known.unfolded:
        known.unfolded[fact.claim, EQ] = [fact]
        with suppress(Stuck):
            story = first(lambda signs: known.prove(Claim(fact.term, signs)), (GE, LE)).story
            while story.kind is Kind.RESCALED:
                (story,) = story.supports
            if story.kind is Kind.SUM:
                total = story.supports[0].claim.term
                for index in reversed(story.terms):
                    total = over("sum", index, known.indices.size_of[index], total)
                zero = known.scalars.prove(Claim(known.normal(total), EQ), [known.normalised(fact)])
                known.unfolded[fact.claim, EQ] = [known.as_written(zero, total)]
    return known.unfolded[fact.claim, EQ][0]


def counts_indices(term: Term) -> bool:
    return term.op == "sum" and any(atom.op == "holds" for atom in atoms(term.args[2]))


def _at_any_index(known: Context, fact: Fact, j: Term) -> list[Fact]:
    """What follows of the term at j from a sum being at most 0, if no term is negative."""
    if fact.claim not in known.unfolded:
        known.unfolded[fact.claim] = []
        total = fact.term
        pairs, i = [(ONE, total)], known.index(total.args[0], total, j)
        with suppress(Stuck):
            general = known.prove(Claim(rules.general_term(pairs, i), GE)).fact
            others = rules.over_the_others(known, pairs, i, j, general)
            own = known.prove(Claim(rules.term_of(total, j), GE)).fact
            zero = known.scalars.prove(Claim(own.term, EQ), [fact, others, own])
            known.unfolded[fact.claim] = _relations(known, zero)
    return known.unfolded[fact.claim]


def _relations(known: Context, zero: Fact) -> list[Fact]:
    """The relations that must hold, or must fail, for this term to be 0. With none, the fact itself."""
    found = []
    for comparison in (atom for atom in atoms(zero.term) if atom.op == "holds"):
        for value in (ZERO, ONE):
            term = put_atoms(zero.term, {comparison: value})
            domain = known.scalars.abstract([term])
            if 0 not in domain.space().signs(domain.scalar(term)):
                found.append(_relation(known, zero, comparison, value))
    return found or [zero]


def _relation(known: Context, zero: Fact, comparison: Term, impossible: Term) -> Fact:
    """In each case that gives the comparison that value, the term would not be 0."""
    real = known.prove(Claim(minus(*comparison.args), REAL)).fact
    true = ALLOWED_SIGNS[comparison.value]
    claim, cases = Claim(real.term, true if impossible is ZERO else REAL - true), []
    for sign in sorted(REAL):
        case = assumed(Claim(real.term, frozenset({sign})))
        if sign not in claim.signs:
            equation = rules.settled(known, comparison, impossible, case)
            absurd = replaced(zero, put_atoms(zero.term, {comparison: impossible}), [equation])
            case = known.scalars.prove(claim, [absurd, real])
        cases.append(case)
    found = by_cases(real, cases, claim)
    left, right = comparison.args
    return known.scalars.prove(Claim(left, claim.signs), [found]) if right is ZERO else found


def at_most_one(known: Context, comparison: Term) -> Fact:
    real = known.prove(Claim(minus(*comparison.args), REAL)).fact
    return Fact("holds", Claim(minus(ONE, comparison), GE), (real,), (comparison,))


def solved_for(known: Context, atom: Term) -> Equation | None:
    """By an assumed equation, if no atom in it has more indices or is longer, and this one is linear."""
    for found in consequences(known, atom):
        fact, before = found.fact, found.before
        if fact.signs != EQ or any(part.op == "best" for part in subterms(fact.term)):
            continue
        term = before.normal(fact.term)
        unknowns = [x for x in atoms(term) if x.op != "variable"]
        if atom not in unknowns or atom is not max(
            unknowns, key=lambda x: (len(known.indices.free(x)), shape(x))
        ):
            continue
        domain = before.domain(term)
        space, name = domain.space(), domain.variables[atom]
        with suppress(Stuck):
            slope = space.derivative(space.form(domain.scalar(term)), name.value)
            if slope and not slope.powers:
                value = written(domain, space, space.form(name - domain.scalar(term) / slope.constant))
                equal = before.scalars.prove(Claim(minus(atom, value), EQ), [before.normalised(fact)])
                return Equation.by(equal, value)
    return None
