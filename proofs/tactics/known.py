"""Using what is already known: a condition, or an earlier claim. Some multiple of it is taken away."""

from collections.abc import Iterator
from contextlib import suppress

from featproof.proofs.tactics.forms import Form
from featproof.proofs.tactics.goals import Argument, Goal
from featproof.proofs.tactics.reductions import written_summands
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, Claim, Lemma, Proof, Stuck, first, flipped
from featproof.symbolic.language.terms import Term, mul

MAX_MULTIPLES = 4

_LESS_A_CONDITION = "Take away a multiple of a condition"


def by_a_condition(goal: Goal) -> Proof:
    return first(
        lambda claim: _less(Argument(goal), claim, _LESS_A_CONDITION),
        goal.space.conditions(),
    )


def by_a_tighter_condition(goal: Goal) -> Proof:
    """The claim is a condition with room to spare, as s > 0 is of s ≥ 1."""
    for claim in goal.space.conditions():
        room = goal.space.form(goal.claim.term - claim.term)
        if claim.signs in (GE, GT) and not room.powers and room.constant > 0:
            parts = claim.term, goal.space.term(room)
            return Argument(goal).conclude("rewrite", "This follows from a condition", terms=parts)
    raise Stuck


def by_a_like_condition(goal: Goal) -> Proof:
    """Only the conditions that are more than polynomials, which no substitution can take in."""
    space = goal.space
    hard = (x for x in space.conditions() if not all(f.is_polynomial for f in space.form(x.term).powers))
    return first(lambda claim: _less(Argument(goal), claim, _LESS_A_CONDITION), hard)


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
        step.add(step.aim(claim.term, claim.signs).by_lemma(lemma, reason="This is an earlier claim"))
        return _less(step, claim, "Take away a multiple of an earlier claim")

    return first(using, goal.search.lemmas)


def _less(step: Argument, known: Claim, reason: str) -> Proof:
    goal, space = step.goal, step.space
    weak = goal.claim.signs | EQ
    if weak not in (GE, LE) or known.signs | EQ not in (GE, LE, EQ):
        raise Stuck
    for multiple in _multiples(space, goal.claim.term, known.term):
        part = mul([space.term(multiple), known.term])
        sign = space.form_signs(multiple)
        signs = known.signs if sign == GT else flipped(known.signs)
        if 0 in sign or not signs <= weak or (len(sign) > 1 and signs != EQ):
            continue
        rest = space.form(goal.claim.term - part)
        due = Claim(space.term(rest), goal.claim.signs if 0 in signs else weak)
        if space.samples.allow(due):
            with suppress(Stuck):
                step.add(step.aim(due.term, due.signs).spending().prove())
                return step.conclude("rewrite", reason, terms=(part, due.term))
    raise Stuck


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
