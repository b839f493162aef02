"""The rules of logic. The first three return the assumptions that their claim rests on."""

from functools import cache

from featproof.proofs.checker.facts import (
    Assumption,
    Assumptions,
    Claim,
    Equal,
    Fact,
    Sign,
    Step,
    as_equation,
    as_sign,
    instance_of,
)
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.signs import NONE
from featproof.proofs.checker.terms import SCALAR, Term


def assume(step: Step) -> Assumptions:
    """A claim holds wherever it is assumed."""
    if isinstance(step.claim, Equal):
        raise Rejected("an equation is assumed as the sign of a difference")
    return frozenset([step.claim])


def cases(step: Step) -> Assumptions:
    """If a term has one of some signs, and the claim holds in the case of each, then the claim holds.

    The first premise gives the signs. One more follows for each, from the least. A case may assume that the
    term has its sign, and may end in a contradiction. With no sign left, any claim follows.
    """
    split, *proofs = step.premises
    term, signs = as_sign(split.claim).term, as_sign(split.claim).signs
    require(len(proofs) == len(signs), "it does not have one case for each sign")
    left = set(split.assumptions)
    for sign, proof in zip(sorted(signs), proofs, strict=False):
        require(implies(proof.claim, step.claim), "a case proves something else")
        left |= {assumed for assumed in proof.assumptions if not _holds_in_case(assumed, term, sign)}
    return frozenset(left)


def _holds_in_case(assumed: Assumption, term: Term, sign: int) -> bool:
    return isinstance(assumed, Sign) and assumed.term is term and sign in assumed.signs


def instance(step: Step) -> Assumptions:
    """What holds at every point also holds with real terms put for its variables.

    The first premise is the general fact. The others show that the terms are real and meet its assumptions.
    """
    general, *others = step.premises
    values = dict(zip(step.variables, step.terms, strict=True))
    shown = step.beside_first
    for value in values.values():
        shown.require_real(value)
    for assumed in general.assumptions:
        needed = instance_of(assumed, values)
        if not any(implies(other.claim, needed) for other in others):
            raise Rejected(f"it cites nothing for {needed}")
    require(instance_of(general.claim, values) == step.claim, "the general fact says something else")
    return inherited(shown.premises)


def inherited(premises: tuple[Fact, ...]) -> Assumptions:
    return frozenset().union(*[premise.assumptions for premise in premises])


def implies(known: Claim, wanted: Claim) -> bool:
    if isinstance(known, Sign) and known.signs == NONE:
        return True
    if isinstance(known, Sign) and isinstance(wanted, Sign):
        return known.term is wanted.term and known.signs <= wanted.signs
    return known == wanted


def replace(step: Step) -> None:
    """Equals may stand for equals, in any places outside of sums and entries.

    The claim is the first premise, but for places where one has a side of a later premise and the other has
    its other side.
    """
    known, *equations = (premise.claim for premise in step.premises)
    equal = [{as_equation(one).left, as_equation(one).right} for one in equations]

    @cache
    def alike(x: Term, y: Term) -> bool:
        if x is y or {x, y} in equal:
            return True
        same_shape = x.op == y.op and len(x.args) == len(y.args) > 0
        return same_shape and x.op in SCALAR and all(map(alike, x.args, y.args))

    if isinstance(step.claim, Equal):
        old = as_equation(known)
        require(alike(old.left, step.claim.left), "the left sides differ in more than what is equal")
        require(alike(old.right, step.claim.right), "the right sides differ in more than what is equal")
    else:
        step.require_claim_from(as_sign(known).signs)
        require(alike(as_sign(known).term, step.claim.term), "the terms differ in more than what is equal")
