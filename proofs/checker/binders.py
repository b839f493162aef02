"""What the rules for sums and for shuffled labels share.

A bound index has no name, so terms that differ only in the names of their indices are one term, and no
substitution can capture one. A rule looks inside a binder by putting a variable for its index.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from featproof.proofs.checker.facts import Assumption, Assumptions, Step, as_sign
from featproof.proofs.checker.logic import implies, inherited
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import of_sum
from featproof.proofs.checker.terms import Term, add, mul


def at(part: Term, index: Term) -> Term:
    """An argument in a binder's scope, with this term for the binder's index."""

    @cache
    def walk(term: Term, depth: int) -> Term:
        if term.reach <= depth:
            return term
        if term.op == "bound":
            return index
        return term.with_args(walk(x, depth + inside) for x, inside in term.scoped())

    return walk(part, 0)


def combination(weights: Sequence[Term], terms: Iterable[Term]) -> Term:
    return add(*[mul(weight, term) for weight, term in zip(weights, terms, strict=True)])


def added_up(step: Step, each: Term, total: Term, ranging: Iterable[Assumption]) -> Assumptions:
    """If `each` has some signs wherever the step's variable is in a range, so has a sum of its values there.

    The first premise gives the signs. The caller sees to it that `total` is that sum, with positive weights,
    and that the other premises show the range not to be empty. Nothing else may depend on the variable: no
    witness, and no assumption of the first premise but those in `ranging`.
    """
    general, *others = step.premises
    (name,) = step.variables
    require(as_sign(general.claim).term is each, "its first premise is not about the general term")
    require(as_sign(step.claim).term is total, "the claim is about something else than the total")
    step.require_claim_from(of_sum([as_sign(general.claim).signs]))
    require(all(name not in term.variables for term in step.terms), f"{name} is also used outside the sum")
    left = general.assumptions - set(ranging)
    require(all(name not in one.term.variables for one in left), f"the general term assumes more of {name}")
    return left | inherited(tuple(others))


def require_among(step: Step, follows: Iterable[Assumption]) -> None:
    require(any(implies(one, step.claim) for one in follows), "that is not among what the rule gives")
