"""Moves that lose nothing, and bring a goal down to the sign of one irreducible factor.

Each gives None if it does not apply.
"""

from contextlib import suppress

from featproof.proofs.tactics.dividers import divider
from featproof.proofs.tactics.factors import size
from featproof.proofs.tactics.forms import Factor
from featproof.proofs.tactics.goals import (
    EITHER_SIDE,
    ZERO_OR_NOT,
    Argument,
    Goal,
)
from featproof.proofs.tactics.ranges import plus
from featproof.proofs.tactics.trees import EQ, GE, LE, NE, REAL, Claim, Proof, Stuck
from featproof.symbolic.language.terms import Term, add, mul, subterms

MAX_SUMMANDS = 24


def evident(goal: Goal) -> Proof | None:
    space, claim = goal.space, goal.claim
    if space.contradiction:
        return Proof("absurd", claim, terms=(space.contradiction,))
    if next(space.unreal(claim.term), None):
        return None
    if space.facts.get(claim.term, REAL) <= claim.signs:
        return Proof("evident", claim)
    if not space.holds(claim):
        return None
    if not claim.term.variables:
        return Proof("evident", claim, reason="Evaluate it")
    if not goal.form:
        return Proof("evident", claim, reason="Written out and expanded, everything cancels")
    if not space.form_signs(goal.form) <= claim.signs:
        return Proof("evident", claim)
    factored = len([factor for factor in goal.form.powers if not factor.atom]) > 1
    reason = f"{'Factor it: each factor is' if factored else 'It is'} a square, or has terms of one sign"
    reason += ", or has its sign from a condition" * bool(space.assumptions)
    return Argument(goal).conclude("rewrite", reason, terms=(space.term(goal.form),))


def real_parts(goal: Goal) -> Proof | None:
    step = Argument(goal)
    step.require_real(goal.claim.term)
    return step.around(goal.to(space=step.space).prove()) if step.premises else None


def sum_as_written(goal: Goal) -> Proof | None:
    """A sum, as it is written, of parts whose signs are evident."""
    parts = written_summands(goal.claim.term)
    if 1 < len(parts) <= MAX_SUMMANDS and plus(map(goal.space.signs, parts)) <= goal.claim.signs:
        reason = "Each term of the sum has that sign"
        return Argument(goal).conclude("rewrite", reason, terms=tuple(parts))
    return None


def term_by_term(goal: Goal) -> Proof | None:
    """A sum, as it is written, of parts that each have the right sign. This one is only tried."""
    parts, weak = written_summands(goal.claim.term), goal.claim.signs | EQ
    if weak not in (GE, LE) or not 1 < len(parts) <= MAX_SUMMANDS or not goal.space.samples.count:
        return None
    if all(factor.is_polynomial for factor in goal.form.powers):
        return None
    if not all(goal.space.samples.allow(Claim(part, weak)) for part in parts):
        return None
    with suppress(Stuck):
        step = Argument(goal)
        for part in parts:
            step.show(part, weak)
        if 0 not in goal.claim.signs and all(0 in step.space.signs(part) for part in parts):
            _one_strictly(step, parts)
        return step.conclude(
            "rewrite",
            "Take it term by term",
            idea="Each term of the sum has the right sign",
            terms=tuple(parts),
        )
    return None


def without_slack(goal: Goal) -> Proof | None:
    """A constant term that only helps is left out, if the rest seems to hold alone. This is only tried."""
    space, parts, weak = goal.space, written_summands(goal.claim.term), goal.claim.signs | EQ
    if weak not in (GE, LE) or not space.samples.count or not goal.claim.term.variables:
        return None
    for place, slack in reversed(list(enumerate(parts))):
        if not slack.variables and space.holds(Claim(slack, weak - EQ)):
            rest = add([*parts[:place], *parts[place + 1 :]])
            if space.samples.allow(Claim(rest, weak)):
                with suppress(Stuck):
                    step = Argument(goal)
                    step.show(rest, weak)
                    return step.conclude(
                        "rewrite", "It holds even without a constant term", terms=(rest, slack)
                    )
    return None


def _one_strictly(step: Argument, parts: list[Term]) -> None:
    for part in parts:
        with suppress(Stuck):
            return step.show(part, step.goal.claim.signs)
    raise Stuck


def written_summands(term: Term) -> list[Term]:
    if term.op == "add":
        return [x for part in term.args for x in written_summands(part)]
    if term.op == "mul" and len(varying := [part for part in term.args if part.variables]) == 1:
        constants = [part for part in term.args if not part.variables]
        if len(inner := written_summands(varying[0])) > 1:
            return [mul([*constants, x]) for x in inner]
    return [term]


def settled_assumption(goal: Goal) -> Proof | None:
    """An assumption about a product says something of its main factor, once the others' signs are shown."""
    for claim in goal.space.assumptions:
        form = goal.space.form(claim.term)
        if goal.space.form_signs(form) <= claim.signs:
            continue
        unknown = sorted(
            goal.space.open_factors(form), key=lambda factor: (form.powers[factor] > 0, size(factor))
        )
        for factor in unknown[:-1]:
            if len(seen := goal.space.seen(factor.form)) == 1 and goal.space.factor_signs(factor) >= NE:
                with suppress(Stuck):
                    return _without_the_assumption(
                        goal, claim, Claim(goal.space.term(factor.form), seen | EQ)
                    )
    return None


def _without_the_assumption(goal: Goal, assumed: Claim, claim: Claim) -> Proof:
    step = Argument(goal)
    others = [other for other in goal.space.assumptions if other is not assumed]
    step.add(step.aim(claim.term, claim.signs).restated(goal.space.kinds, others))
    return step.around(goal.to(space=step.space).prove())


def absolute_values(goal: Goal) -> Proof | None:
    """Settle the simplest absolute value, max or min: by its argument's sign, or else by cases."""
    space = goal.space
    atoms = (atom for factor in space.open_factors(goal.form) for atom in factor.all_atoms)
    inside = [factor for atom in atoms if atom.kind == "abs" for factor in atom.argument.powers]
    innermost = sorted((x for x in inside if all(atom.kind != "abs" for atom in x.all_atoms)), key=size)
    if not innermost:
        return None
    step = Argument(goal)
    if any(_shows_its_sign(step, factor) for factor in innermost):
        step.add(goal.to(space=step.space).prove())
        return step.conclude("evident", "A max, min or abs always goes the same way")
    split = space.term(divider(space, innermost[0]).form)
    return goal.by_cases(split, EITHER_SIDE, "Take each way that a max, min or abs can go")


def _shows_its_sign(step: Argument, factor: Factor) -> bool:
    if len(seen := step.space.seen(factor.form)) == 1:
        with suppress(Stuck):
            step.show(step.space.term(factor.form), seen | EQ)
            return True
    return False


def zero_under_a_logarithm(goal: Goal) -> Proof | None:
    """x·log x is real at x = 0, but log x is not, so that case goes apart."""
    space = goal.space
    for part in subterms(goal.claim.term):
        for factor in space.form(part.args[0]).powers if part.op == "xlog" else ():
            if factor.is_polynomial and space.factor_signs(factor) in (GE, LE):
                return goal.by_cases(space.term(factor.form), ZERO_OR_NOT, "Take apart the case 0·log 0")
    return None


def empty_or_not(goal: Goal) -> Proof | None:
    for name, kind in goal.space.kinds:
        x = goal.space.atom(name).term
        if kind == "count_or_zero" and name in goal.claim.term.variables and goal.space.signs(x) == GE:
            return goal.by_cases(x, ZERO_OR_NOT, "A cell is empty, or it is not")
    return None
