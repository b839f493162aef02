"""Leaving a polynomial question to z3. The checker builds the query, so this only proposes the leaf."""

from featproof.proofs.tactics.domains import is_homogeneous
from featproof.proofs.tactics.evidence import confirms
from featproof.proofs.tactics.goals import Argument, Change, Goal
from featproof.proofs.tactics.ranges import WHOLE
from featproof.proofs.tactics.trees import Proof, Stuck
from featproof.symbolic.language.terms import Term, variable

MAX_ATOMS = 10
MAX_MONOMIALS = 1500


def by_solver(goal: Goal) -> Proof:
    space = goal.space
    whole = any(kind in WHOLE for _, kind in space.kinds)
    factors = space.open_factors(goal.form)
    if not goal.solver or any(
        len(f.all_atoms) > MAX_ATOMS or len(f.polynomial) > MAX_MONOMIALS for f in factors
    ):
        raise Stuck

    def leaf(inner: Goal) -> Proof:
        step = Argument(inner)
        step.require_real(inner.claim.term)
        return step.conclude("z3", "z3 finds that no point breaks this", number=int(whole))

    lemma = goal.lemma(space.kinds, space.assumptions if whole else space.conditions(), goal.claim, leaf)
    if not confirms(lemma, goal.solver):
        raise Stuck
    return goal.by_lemma(lemma)


def without_scale(goal: Goal) -> Proof:
    """If scale does not matter, measure the other variables by the first. That leaves one fewer."""
    space = goal.space
    names = [name for name, kind in space.kinds if kind in ("positive", "non_negative")]
    units = [name for name in names if space.kind[name] == "positive"]
    if len(names) < 2 or not units or not is_homogeneous(goal, names):
        raise Stuck
    unit, others = variable(units[0]), [name for name in names if name != units[0]]
    fresh = dict(zip(others, goal.fresh(*["z"] * len(others)), strict=True))
    old: dict[str, Term] = {name: unit * variable(new) for name, new in fresh.items()}
    new = {new: variable(name) / unit for name, new in fresh.items()}
    kinds = {new: space.kind[name] for name, new in fresh.items()}
    return goal.changed(Change("Only the ratios of the variables matter", kinds, old, new))
