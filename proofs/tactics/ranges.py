"""What kinds say of variables, what operations need of their arguments, and how signs combine."""

from collections.abc import Iterable

from featproof.proofs.tactics.trees import EQ, GE, GT, NE, REAL, Claim, Signs
from featproof.symbolic.language.domains import conditions
from featproof.symbolic.language.statements import Kind, Relation, relations
from featproof.symbolic.language.terms import Term

WHOLE: tuple[Kind, ...] = ("count", "count_or_zero", "size")


def bounds(x: Term, kind: Kind) -> list[Claim]:
    """What the kind says of a variable, but for being whole."""
    above = [] if kind == "real" else [Claim(x, GE if kind in ("non_negative", "count_or_zero") else GT)]
    more = {"share": Claim(1 - x, GT), "count": Claim(x - 1, GE), "size": Claim(x - 2, GE)}
    return [*above, more[kind]] if kind in more else above


def realness(term: Term) -> list[Claim]:
    """What makes the term real in the usual way, once its arguments are: 0·log 0 and 0^y go apart."""
    needed: dict[Term, Signs] = {}
    for condition in conditions(term):
        usual = next(relations(condition))
        if usual.op == "<":
            usual = Relation(usual.right, ">", usual.left)
        needed[usual.difference] = needed.get(usual.difference, REAL) & usual.signs
    return [Claim(part, signs) for part, signs in needed.items()]


def times(parts: Iterable[tuple[Signs, int]]) -> Signs:
    """The signs of a product of powers. A divisor is not zero."""
    found = GT
    for signs, k in parts:
        if signs != GT:
            found = frozenset(x * y ** abs(k) for x in found for y in signs if y or k >= 0)
    return found


def plus(parts: Iterable[Signs]) -> Signs:
    distinct = set(parts)
    reached = frozenset().union(*distinct)
    return REAL if reached >= NE else (reached - EQ if any(0 not in x for x in distinct) else reached | EQ)
