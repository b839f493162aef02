"""What the hypotheses say at given indices. A condition with `all` says that a sum of terms ≥ 0 is 0."""

from collections.abc import Iterator
from contextlib import suppress

from featproof.proofs.tactics.facts import Fact, assumed, atoms, by_cases, minus
from featproof.proofs.tactics.sums import rules
from featproof.proofs.tactics.sums.context import Context, Equation
from featproof.proofs.tactics.sums.products import shape, written
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, REAL, Claim, Stuck
from featproof.symbolic.language.statements import ALLOWED_SIGNS
from featproof.symbolic.language.terms import ONE, Term


def consequences(known: Context, *terms: Term) -> Iterator[tuple[Context, Fact]]:
    """At the indices that these terms speak of. Each comes with the context that does not yet assume it."""
    if known.parent and known.hypothesis:
        yield from consequences(known.parent, *terms)
        for fact in _unfolded(known.parent, known.hypothesis, terms):
            yield known.parent, fact


def _unfolded(known: Context, fact: Fact, terms: tuple[Term, ...]) -> Iterator[Fact]:
    if not counts_indices(fact.term):
        yield fact
    if fact.term.op == "sum" and fact.signs <= LE:
        for index in known.indices.in_play(fact.term.args[0], *terms):
            key = fact.claim, index
            if key not in known.unfolded:
                known.unfolded[key] = []
                with suppress(Stuck):
                    known.unfolded[key] = _relations(known, _vanishing_term(known, fact, index))
            for inner in known.unfolded[key]:
                yield from _unfolded(known, inner, terms)


def counts_indices(term: Term) -> bool:
    return term.op == "sum" and any(atom.op == "holds" for atom in atoms(term.args[2]))


def _vanishing_term(known: Context, fact: Fact, index: Term) -> Fact:
    total = fact.term
    pairs, i = [(ONE, total)], known.index(total.args[0], total, index)
    general = known.prove(Claim(rules.general_term(pairs, i), GE)).fact
    others = rules.over_the_others(known, pairs, i, index, general)
    own = known.prove(Claim(rules.term_of(total, index), GE)).fact
    return known.scalars.prove(Claim(own.term, EQ), [fact, others, own])


def _relations(known: Context, zero: Fact) -> list[Fact]:
    """The relations that are settled by this term being 0. If none is, the fact itself."""
    comparisons = [atom for atom in atoms(zero.term) if atom.op == "holds"]
    using = [zero, *(at_most_one(known, comparison) for comparison in comparisons)]
    found = []
    for comparison in comparisons:
        true = ALLOWED_SIGNS[comparison.value]
        for value, signs in ((GT, true), (EQ, REAL - true)):
            with suppress(Stuck):
                found.append(_relation(known, known.scalars.prove(Claim(comparison, value), using), signs))
                break
    return found or [zero]


def at_most_one(known: Context, comparison: Term) -> Fact:
    real = known.prove(Claim(minus(*comparison.args), REAL)).fact
    return Fact("holds", Claim(minus(ONE, comparison), GE), (real,), (comparison,))


def _relation(known: Context, truth: Fact, signs: frozenset[int]) -> Fact:
    """With any other sign, the comparison would have the other value."""
    comparison = truth.term
    real = known.prove(Claim(minus(*comparison.args), REAL)).fact
    claim, cases = Claim(real.term, signs), []
    for sign in sorted(REAL):
        case = assumed(Claim(real.term, frozenset({sign})))
        if sign not in signs:
            other = Fact("holds", Claim(comparison, GE - truth.signs), (case,), (comparison,))
            case = known.scalars.prove(claim, [truth, other])
        cases.append(case)
    found = by_cases(real, cases, claim)
    left, right = comparison.args
    return known.scalars.prove(Claim(left, signs), [found]) if right.value == 0 else found


def solved_for(known: Context, atom: Term) -> Equation | None:
    """By an assumed equation in which this is the longest atom, and has a number for its coefficient."""
    for before, fact in consequences(known, atom):
        if fact.signs != EQ:
            continue
        term = before.normal(fact.term)
        unknowns = [x for x in atoms(term) if x.op != "variable"]
        if atom not in unknowns or atom is not max(unknowns, key=shape):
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
