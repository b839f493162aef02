"""Derivatives whose terms lack a value at a kink of a part, although the whole may be smooth there.

While a statement is read, each is held as a `derivative` term, which keeps its formula beside it. The checker
gets the plain term, so two things keep a verdict right. A proof must also cover the kinks of the conditions,
and the gate takes no kink as a counterexample unless the derivative is shown not to exist there.
"""

from typing import NamedTuple

from featproof.symbolic.errors import InputError
from featproof.symbolic.language import binders
from featproof.symbolic.language.statements import Logic, Proposition, Relation, relations, with_sides
from featproof.symbolic.language.terms import Term, rebuilt, subterms


class Kinked(NamedTuple):
    """`term` is the derivative, and `formula` the value of what is differentiated. `moved` is that value
    where its variable has moved by `step`. Each of the `guards` is some log(u) or 1/u, or a sum of those."""

    order: int
    term: Term
    formula: Term
    moved: Term
    step: Term
    guards: tuple[Term, ...]

    def held(self) -> Term:
        return Term("derivative", (self.term, self.formula, self.moved, self.step, *self.guards), self.order)

    @staticmethod
    def of(held: Term) -> "Kinked":
        term, formula, moved, step, *guards = map(plain, held.args)
        return Kinked(held.value, term, formula, moved, step, tuple(guards))


def plain(term: Term) -> Term:
    return rebuilt(term, lambda part: part.args[0] if part.op == "derivative" else part)


def held_in(*terms: Term) -> list[Term]:
    """Inner ones first."""
    return [part for part in subterms(*terms) if part.op == "derivative"]


def has_kinks(*propositions: Proposition) -> bool:
    return bool(held_in(*(relation.difference for relation in relations(*propositions))))


def or_at_a_kink(condition: Proposition) -> Proposition:
    """A plain condition that holds wherever this one does, and at each of its kinks."""
    if not has_kinks(condition):
        return condition
    if isinstance(condition, Logic) and condition.op == "and":
        return Logic("and", tuple(map(or_at_a_kink, condition.parts)))
    if isinstance(condition, Logic) or not binders.is_scalar(plain(condition.difference)):
        raise InputError(
            "A derivative that may have a kink can be in a condition only as a plain comparison, without "
            "arrays. Move this condition into the statement: CONDITION implies CLAIM."
        )
    guards = dict.fromkeys(guard for one in held_in(condition.difference) for guard in Kinked.of(one).guards)
    kinks = (Relation(guard.args[0], "<=" if guard.op == "log" else "==") for guard in guards)
    return Logic("or", (*kinks, with_sides(condition, plain)))
