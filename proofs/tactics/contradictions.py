"""Cases that are split off because one of them cannot arise, or because a condition leaves a gap."""

from contextlib import suppress

from featproof.proofs.tactics.dividers import divider
from featproof.proofs.tactics.goals import (
    ABOVE_OR_NOT,
    EACH_SIGN,
    ZERO_OR_NOT,
    Argument,
    Goal,
    Inequality,
)
from featproof.proofs.tactics.samples import Samples
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, GE, LT, NE, REAL, Claim, Proof, Stuck, first


def by_contradiction(goal: Goal) -> Proof | None:
    """No sample meets the assumptions, so one of them may be refuted by the others. This is only tried."""
    space = goal.space
    if space.samples.count:
        return None

    def refuting(claim: Claim) -> Proof:
        others = [other for other in space.assumptions if other is not claim]
        opposite = Claim(claim.term, REAL - claim.signs)
        samples = Samples(space.kinds, others)
        if not (samples.count or claim.signs == NE) or not samples.allow(opposite):
            raise Stuck
        step = Argument(goal)
        step.premises.append(goal.to(claim=opposite).restated(space.kinds, others))
        return step.conclude("absurd", "This case cannot arise", terms=(claim.term,))

    with suppress(Stuck):
        return first(refuting, sorted(space.assumptions, key=lambda claim: -claim.term.size)[:4])
    return None


def under_an_equation(goal: Goal) -> Proof | None:
    """The assumptions leave a set too thin for any sample, and cannot be solved. This is only tried."""
    space, term = goal.space, goal.claim.term
    if space.samples.count or {term, -term} & space.facts.keys():
        return None
    is_thin = any(claim.signs == EQ for claim in space.assumptions)
    if is_thin or (goal.claim.signs == EQ and any(0 in claim.signs for claim in space.assumptions)):
        with suppress(Stuck):
            return contraposed(goal)
    return None


def contraposed(goal: Goal) -> Proof:
    """Suppose the claim false, and refute an assumption."""
    space, term, signs = goal.space, goal.claim.term, goal.claim.signs
    if not space.assumptions or any(claim.term in (term, -term) for claim in space.assumptions):
        raise Stuck
    side = -term if signs in (GE, LT) else term
    return goal.by_cases(side, ZERO_OR_NOT if signs in (EQ, NE) else ABOVE_OR_NOT, "Suppose it false")


def never_zero(goal: Goal) -> Proof:
    """That a term is not 0 is beyond any sample, so suppose that it is."""
    if goal.claim.signs != NE:
        raise Stuck
    return contraposed(goal)


def across_a_divide(inequality: Inequality) -> Proof:
    """Under a condition with roots or logarithms, split on a polynomial that decides it and the claim."""
    goal, space, factor = inequality.goal, inequality.space, inequality.factor
    plain = [
        claim for claim in space.conditions() if all(f.is_polynomial for f in space.form(claim.term).powers)
    ]
    if len(plain) == len(space.conditions()):
        raise Stuck
    wider = Space(space.kinds, plain)
    for whole in wider.open_factors(wider.form(space.term(factor.form))):
        split = divider(wider, whole)
        if split.is_polynomial and wider.seen(split.form) == NE:
            term = wider.term(split.form)
            seen = space.seen(space.form(term))
            if space.signs(term) >= NE and len(seen) == 1:
                side = max(seen) * (1 if 0 not in goal.claim.signs else -1)
                return goal.by_cases(term * side, ABOVE_OR_NOT, "Take the cases")
    raise Stuck


def off_the_divide(goal: Goal) -> Proof:
    """A condition x ≠ y leaves two sides."""
    for claim in goal.space.conditions():
        if claim.signs == NE:
            return goal.by_cases(claim.term, EACH_SIGN, "Take the cases")
    raise Stuck
