"""Differentiating from where an inequality is tight: it is monotone or convex from there, or concave
between two ends.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from featproof.proofs.tactics.curves import Curve, Plan, plans, weights
from featproof.proofs.tactics.forms import Form
from featproof.proofs.tactics.goals import EITHER_SIDE, Argument, Goal, Inequality
from featproof.proofs.tactics.ranges import bounds, realness
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, LT, NE, Proof, Stuck, first, flipped
from featproof.symbolic.language.statements import Relation
from featproof.symbolic.language.terms import Term, subterms, variable

TRIED = 3
MAX_MONOMIALS = 1500


def by_slopes(inequality: Inequality) -> Proof:
    if len(inequality.factor.polynomial) > MAX_MONOMIALS or not inequality.space.samples.count:
        raise Stuck
    usual, *others = weights(inequality)
    tried = 0
    for group in ([usual], others):
        curves = [Curve(inequality, weight, name) for weight in group for name in inequality.names]
        found = sorted((plan for curve in curves for plan in _possible(curve)), key=lambda plan: plan.cost)
        with suppress(Stuck):
            return first(_follow, found[: TRIED - min(tried, 1)])
        tried = len(found)
    raise Stuck


def along_the_step(inequality: Inequality) -> Proof:
    name = inequality.goal.along
    inequality = replace(inequality, goal=inequality.goal.to(along=""))
    weight = Form(
        inequality.weight.constant,
        {f: k for f, k in inequality.weight.powers.items() if f.variables != {name}},
    )
    return first(_follow, _possible(Curve(inequality, weight, name))[:2])


def _possible(curve: Curve) -> list[Plan]:
    with suppress(Stuck):
        return list(plans(curve))
    return []


def _follow(plan: Plan) -> Proof:
    curve = plan.curve

    def on_a_line(goal: Goal) -> Proof:
        return goal.restated(goal.space.kinds, curve.conditions, lambda inner: _argue(inner, plan))

    return curve.inequality.through(plan.term, curve.weight, on_a_line)


def _argue(goal: Goal, plan: Plan) -> Proof:
    """The premises that every plan needs: the function is smooth inside, and the ends can be reached."""
    curve, step = plan.curve, Argument(goal)
    step.require_real(plan.term)
    for part in subterms(plan.term):
        for needed in realness(part) if curve.name in part.variables else ():
            step.show(needed.term, needed.signs - EQ, routine=True)
    for end in plan.ends:
        step.require_real(end)
        for claim in (*curve.conditions, *bounds(variable(curve.name), goal.space.kind[curve.name])):
            if curve.name in claim.term.variables:
                step.show(curve.at(claim.term, end), claim.signs | EQ, routine=True)
    proof = _by_chord(step, plan) if len(plan.ends) == 2 else _by_taylor(step, plan)
    rescaled = curve.weight != curve.inequality.weight
    return (
        replace(proof, reason=f"This is the same, times a positive factor. {proof.reason}")
        if rescaled
        else proof
    )


def _at_end(step: Argument, plan: Plan, end: Term) -> bool:
    """Show that it holds at an end. True if the goal is strict, and it holds strictly there."""
    value = plan.curve.at(plan.term, end)
    step.require_real(value)
    value = step.space.term(step.space.form(value))
    if 0 not in step.goal.claim.signs:
        with suppress(Stuck):
            step.show(value, GT)
            return True
    goal = step.aim(value, GE)
    if step.space.form(value):
        # On the edge of a condition such as x ≤ y, a variable and a condition go, so the guess costs nothing.
        is_edge = end.variables and end in (*plan.curve.edges(1), *plan.curve.edges(-1))
        step.add(replace(goal, fuel=max(goal.fuel, 1) if is_edge else goal.fuel).prove())
    return False


def _by_chord(step: Argument, plan: Plan) -> Proof:
    curve, (low, high) = plan.curve, plan.ends
    x = variable(curve.name)
    strict_ends = [_at_end(step, plan, end) for end in plan.ends]
    needs_inside = 0 not in step.goal.claim.signs and not all(strict_ends)
    for gap in (x - low, high - x):
        step.show(gap, GT if needs_inside else GE, routine=True)
    if all(0 in step.space.signs(gap) for gap in (x - low, high - x)):
        step.show(high - low, GT, routine=True)
    step.show(
        curve.space.term(curve.bend),
        LT if needs_inside and not any(strict_ends) else LE,
        routine=not curve.bend,
    )
    shape = "concave" if curve.bend else "linear"
    return step.conclude(
        "chord",
        f"It is {shape}{', by its second derivative' * bool(curve.bend)}, so it is least at one of the ends",
        idea=f"The difference is {shape} in one variable, and the inequality holds at both ends of its range",
        terms=plan.ends,
        variable=curve.name,
        where=(Relation(x, "==", low), Relation(x, "==", high)),
    )


def _by_taylor(step: Argument, plan: Plan) -> Proof:
    curve, (end,) = plan.curve, plan.ends
    x, signs = variable(curve.name), GE if _at_end(step, plan, end) else step.goal.claim.signs
    tight = not step.space.form(curve.at(plan.term, end))
    if signs == GT:
        step.show(x - end, NE, routine=True)
    side, slope = step.space.signs(x - end), curve.space.term(curve.slope)
    if plan.order == 2:
        step.show(curve.space.term(curve.bend), signs)
        reason = "It is convex, by its second derivative, so it is least where its slope is 0"
        idea = (
            "Both sides agree, with their slopes, at one place"
            if tight
            else "It holds where the slopes agree"
        )
        idea += ", and the difference is convex"
    else:
        if side >= NE:
            step.show((x - end) * slope, signs)
        else:
            step.show(slope, signs if side <= GE else flipped(signs))
        reason = "By the sign of its slope it grows away from one place, where it is least"
        idea = "Both sides agree at one place" if tight else "It holds at one place"
        idea += ", and the difference grows away from there"
    where = (Relation(x, "==", end),)
    return step.conclude(
        "taylor", reason, idea=idea, terms=plan.ends, variable=curve.name, number=plan.order, where=where
    )


def between_turns(inequality: Inequality) -> Proof:
    """Split the domain where the function or its slope vanishes, and take each side by itself."""
    space = inequality.space

    def loci() -> Iterator[Term]:
        for name in inequality.names:
            curve = Curve(inequality, inequality.weight, name)
            for end in curve.turns():
                gap = variable(name) - end
                with suppress(Stuck):
                    if space.seen(space.form(gap)) == NE and not all(
                        space.form(curve.at(term, end)) for term in (curve.term(end), space.term(curve.slope))
                    ):
                        yield gap

    gaps = {frozenset(space.form(gap).powers): gap for gap in loci()}
    reason = "Take each side of a place where it is tight or turns"
    return first(lambda gap: inequality.goal.by_cases(gap, EITHER_SIDE, reason), list(gaps.values())[:2])
