"""Terms and conditions that bind an index: building them, and looking inside.

A bound index has no name. It is written as how many binders lie between it and its own, so that sums which
differ only in the name of their index are one term, and no substitution can capture an index. To work on
what is inside, open the binder at a variable, and bind that variable again afterwards.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import count
from typing import Literal

from featproof.symbolic.language.statements import Logic, Proposition, Relation, Statement, relations
from featproof.symbolic.language.terms import ONE, Op, Term, subterms, variable

#: For each binder, how many of its first arguments lie outside its index's scope.
OUTSIDE: dict[Op, int] = {"sum": 1, "greatest": 1, "least": 1, "shuffled": 4}
#: What the scalar rules and tactics never see. To them, each of these is a variable.
OPAQUE = frozenset({*OUTSIDE, "entry", "bound", "holds", "best", "entropy"})

_serials = count()

#: Gives a term's replacement at a depth of binders, or None to look further into it.
_Change = Callable[[Term, int], Term | None]


def fresh_index() -> Term:
    """A variable that is in no other term, and that no one can type."""
    return variable(f"#{next(_serials)}")


def over(op: Op, index: Term, size: Term, body: Term, weight: Term = ONE) -> Term:
    """The `sum`, `greatest` or `least` of the body, as the variable `index` runs from 1 to the size."""
    return Term(op, (size, _changed(weight, _binding(index)), _changed(body, _binding(index))))


def summed(size: Term, term: Callable[[Term], Term]) -> Term:
    index = fresh_index()
    return over("sum", index, size, term(index))


def shuffled(cells: tuple[Term, ...], overlap: Term, body: Term) -> Term:
    """The mean of the body over the shufflings of a table's labels. The variable `overlap` is their TP."""
    return Term("shuffled", (*cells, _changed(body, _binding(overlap))))


@lru_cache(maxsize=10_000)
def opened(binder: Term, at: Term) -> tuple[Term, ...]:
    """What lies in its scope, with `at` for its index: a weight and a body. `shuffled` has no weight."""
    return tuple(_changed(part, _opening(at)) for part in binder.args[OUTSIDE[binder.op] :])


def quantified(
    op: Literal["all", "any"], index: Term, size: Term, part: Proposition, weight: Term = ONE
) -> Logic:
    binding = _binding(index)
    return Logic(op, (_changed_throughout(part, binding),), (size, _changed(weight, binding)))


def opened_condition(quantifier: Logic, at: Term) -> tuple[Term, Proposition]:
    """The weight and the part of an `all` or `any`, with `at` for its index."""
    opening = _opening(at)
    return _changed(quantifier.over[1], opening), _changed_throughout(quantifier.parts[0], opening)


def is_scalar(*terms: Term) -> bool:
    return not any(part.op in OPAQUE for part in subterms(*terms))


def is_scalar_statement(statement: Statement) -> bool:
    """Whether the scalar rules alone can decide it."""
    whole = Logic("and", (statement.goal, *statement.assumptions))
    if statement.arrays or statement.random or "size" in dict(statement.variables).values():
        return False
    return not _has_quantifier(whole) and is_scalar(*(relation.difference for relation in relations(whole)))


def _has_quantifier(proposition: Proposition) -> bool:
    if isinstance(proposition, Relation):
        return False
    return bool(proposition.over) or any(map(_has_quantifier, proposition.parts))


def _binding(index: Term) -> _Change:
    def change(part: Term, depth: int) -> Term | None:
        if part is index:
            return Term("bound", value=depth)
        return None if index.value in part.variables else part

    return change


def _opening(at: Term) -> _Change:
    return lambda part, depth: at if part.op == "bound" and part.value == depth else None


def _changed(term: Term, change: _Change, depth: int = 0) -> Term:
    @cache
    def walk(part: Term, depth: int) -> Term:
        if (found := change(part, depth)) is not None:
            return found
        outside = OUTSIDE.get(part.op, len(part.args))
        args = (walk(x, depth if place < outside else depth + 1) for place, x in enumerate(part.args))
        return Term(part.op, tuple(args), part.value)

    return walk(term, depth)


def _changed_throughout(proposition: Proposition, change: _Change, depth: int = 0) -> Proposition:
    if isinstance(proposition, Relation):
        left, right = (_changed(side, change, depth) for side in (proposition.left, proposition.right))
        return Relation(left, proposition.op, right)
    bounds = proposition.over
    if bounds:
        depth += 1
        bounds = bounds[0], _changed(bounds[1], change, depth)
    parts = tuple(_changed_throughout(part, change, depth) for part in proposition.parts)
    return Logic(proposition.op, parts, bounds)
