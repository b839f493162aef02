"""Using what is already known: a condition, or an earlier claim. Some multiple of it is taken away."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from featproof.proofs.tactics.forms import Form
from featproof.proofs.tactics.goals import Argument, Goal
from featproof.proofs.tactics.reductions import written_summands
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, Claim, Lemma, Proof, Stuck, first, flipped
from featproof.symbolic.language.terms import Term, mul

MAX_MULTIPLES = 4
#: For a goal that a condition may settle at once. That keeps proofs short, but slows a deep search.
MAX_MONOMIALS, MAX_DEPTH = 30, 8

_LESS_A_CONDITION = "Take away a multiple of a condition"


def by_a_condition(goal: Goal) -> Proof:
    return first(
        lambda claim: _less(_citing(goal, claim), claim, _LESS_A_CONDITION),
        goal.space.conditions(),
    )


def at_once_by_a_condition(goal: Goal) -> Proof:
    """A multiple of a condition leaves a rest whose sign is evident, as s ≥ 1 does of s > 0."""
    space = goal.space
    if goal.depth <= MAX_DEPTH and all(len(x.polynomial) <= MAX_MONOMIALS for x in goal.form.powers):
        for claim in space.conditions():
            for part, rest in _differences(space, goal.claim, claim):
                if space.holds(rest):
                    terms = (part, rest.term) if space.form(rest.term) else (part,)
                    return _citing(goal, claim).conclude("rewrite", _LESS_A_CONDITION, terms=terms)
    raise Stuck


def _citing(goal: Goal, condition: Claim) -> Argument:
    """A product may be listed among the conditions in another way than it was assumed."""
    step = Argument(goal)
    if not goal.space.holds(condition):
        step.add(Proof("evident", condition, routine=True))
    return step


def by_a_like_condition(goal: Goal) -> Proof:
    """Only the conditions that are more than polynomials, which no substitution can take in."""
    space = goal.space
    hard = (x for x in space.conditions() if not all(f.is_polynomial for f in space.form(x.term).powers))
    return first(lambda claim: _less(_citing(goal, claim), claim, _LESS_A_CONDITION), hard)


def by_an_earlier_claim(goal: Goal) -> Proof:
    """Each lemma is used at most once along a chain."""

    def using(lemma: Lemma) -> Proof:
        claim = lemma.proof.claim
        fits = all(goal.space.kind.get(name) == kind for name, kind in lemma.kinds)
        if (
            not fits
            or claim.term in goal.space.facts
            or not all(map(goal.space.samples.allow, lemma.assumptions))
        ):
            raise Stuck
        step = Argument(goal)
        cited = step.aim(claim.term, claim.signs).by_lemma(lemma, reason="This is an earlier claim")
        step.add(replace(cited, summary=True))
        return _less(step, claim, "Take away a multiple of an earlier claim")

    return first(using, goal.search.lemmas)


def _less(step: Argument, known: Claim, reason: str) -> Proof:
    for part, rest in _differences(step.space, step.goal.claim, known):
        if step.space.samples.allow(rest):
            with suppress(Stuck):
                step.add(step.aim(rest.term, rest.signs).spending().prove())
                return step.conclude("rewrite", reason, terms=(part, rest.term))
    raise Stuck


def _differences(space: Space, wanted: Claim, known: Claim) -> Iterator[tuple[Term, Claim]]:
    """Multiples of what is known that have the wanted sign, each with what is then due of the rest."""
    weak = wanted.signs | EQ
    if weak not in (GE, LE) or known.signs | EQ not in (GE, LE, EQ):
        return
    for multiple in _multiples(space, wanted.term, known.term):
        part = mul([space.term(multiple), known.term])
        sign = space.form_signs(multiple)
        signs = known.signs if sign == GT else flipped(known.signs)
        if 0 not in sign and signs <= weak and (len(sign) == 1 or signs == EQ):
            yield (
                part,
                Claim(space.term(space.form(wanted.term - part)), wanted.signs if 0 in signs else weak),
            )


def _multiples(space: Space, wanted: Term, known: Term) -> Iterator[Form]:
    """Those that cancel a part that both are written with, or an atom of their main factors."""
    ours, theirs = (
        [form for x in written_summands(term) if (form := space.form(x)).variables]
        for term in (wanted, known)
    )
    found = [x / y for x in ours for y in theirs if not (x / y).variables]
    whole, other = space.form(wanted), space.form(known)
    if whole.powers and other.powers:
        main, their_main = (
            max(form.powers, key=lambda f: (form.powers[f] > 0, len(f.polynomial))) for form in (whole, other)
        )
        scale = whole / main.form / (other / their_main.form)
        shared = [atom for atom in their_main.atoms if atom in main.atoms and atom.varies]
        for atom in (atom for atom in shared if atom.kind != "variable" or main.is_polynomial):
            x, y = (space.ring.factored(f.polynomial.derivative(atom.place)) for f in (main, their_main))
            found.append(scale * x / y)
    yield from list(dict.fromkeys(found))[:MAX_MULTIPLES]
