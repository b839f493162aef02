"""Loops as they are written: `for j in K if j != i`, and the sums, arrays and conditions over them."""

from collections.abc import Callable, Sequence
from typing import Any

from featproof.symbolic.errors import InputError
from featproof.symbolic.language.statements import Logic, Proposition, Relation
from featproof.symbolic.language.terms import ONE, Term, holds, mul, named, substitute, unless

REDUCTIONS = ("sum", "mean", "max", "min")


def loop(index: str, size: Term | None, filters: Sequence[Proposition]) -> Term:
    if size is named(index):
        raise InputError(f"{index} cannot be both an index and its size. Give the index another name.")
    weight = mul(map(_weight, filters))
    return Term("loop", (weight, size) if size else (weight,), index)


def over(reduction: str, body: Term, loops: Sequence[Term]) -> Term:
    if reduction == "list" and (len(loops) > 1 or loops[0].args[0] is not ONE):
        raise InputError(
            "Each [ ] of a new array takes one 'for' and no 'if': [[... for j in K] for i in K]."
        )
    bound_loops, with_indices = _binding(loops)
    return Term("over", (with_indices(body), *bound_loops), reduction)


def quantified(op: Any, part: Proposition, loops: Sequence[Term]) -> Logic:
    bound_loops, with_indices = _binding(loops)

    def throughout(inner: Proposition) -> Proposition:
        if isinstance(inner, Relation):
            return Relation(with_indices(inner.left), inner.op, with_indices(inner.right))
        return Logic(inner.op, tuple(map(throughout, inner.parts)), tuple(map(with_indices, inner.over)))

    return Logic(op, (throughout(part),), bound_loops)


def _binding(loops: Sequence[Term]) -> tuple[tuple[Term, ...], Callable[[Term], Term]]:
    """The loops with their indices told from other names, and what does the same for a term inside them."""
    indices: dict[Term, Term] = {}
    found = []
    for one in loops:
        if named(one.value) in indices:
            raise InputError(f"Two 'for's have the index {one.value}. Give each its own.")
        indices[named(one.value)] = Term("index", value=one.value)
        found.append(substitute(one, indices))
    return tuple(found), lambda term: substitute(term, indices)


def _weight(condition: Proposition) -> Term:
    """1 where the condition holds, and 0 elsewhere."""
    if isinstance(condition, Relation):
        return holds(condition.left, condition.op, condition.right)
    weights = list(map(_weight, condition.parts))
    if condition.op == "and":
        return mul(weights)
    if condition.op == "or":
        return unless(mul(map(unless, weights)))
    if condition.op == "not":
        return unless(weights[0])
    raise InputError(f"After 'if', comparisons join with and, or and not, and not with '{condition.op}'.")
