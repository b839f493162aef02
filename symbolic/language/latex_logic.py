"""Intervals, sets and `cases` blocks, as the comparisons that they stand for."""

from collections.abc import Sequence

from featproof.symbolic.errors import InputError
from featproof.symbolic.language.statements import Logic, Proposition, Relation, relations, with_sides
from featproof.symbolic.language.terms import Term, named, substitute, subterms

INFINITY = named("∞")
MAX_CASES = 16
MAX_BLOCKS = 2


def in_interval(x: Term, low: Term, high: Term, opening: str, closing: str) -> Proposition:
    """A bracket is "[" at an end that belongs to the interval, and "(" at one that does not."""
    bounds = []
    if low is not -INFINITY:
        bounds.append(Relation(low, "<=" if opening == "[" else "<", x))
    if high is not INFINITY:
        bounds.append(Relation(x, "<=" if closing == "[" else "<", high))
    if not bounds:
        raise InputError("An interval needs a finite end.")
    return _all(bounds)


def in_set(x: Term, members: Sequence[Term]) -> Proposition:
    return _any([Relation(x, "==", member) for member in members])


def cases(rows: Sequence[tuple[Term, Proposition | None]]) -> Term:
    """Each row has a value and its condition, which is None for "otherwise"."""
    values, conditions = zip(*rows, strict=True)
    if len(rows) > MAX_CASES:
        raise InputError(f"A cases block has more rows than the limit of {MAX_CASES}.")
    if None in conditions[:-1] or conditions == (None,):
        raise InputError("In a cases block, 'otherwise' comes last, after a row with a condition.")
    if any(map(_has_blocks_logic, filter(None, conditions))):
        raise InputError("The condition of a case cannot hold 'implies', or cases of its own.")
    return Term("cases", values, conditions)


def blocks_in(*terms: Term) -> list[Term]:
    return [part for part in subterms(*terms) if part.op == "cases"]


def by_cases(comparison: Proposition) -> Proposition:
    """Some row's condition holds, and the comparison holds with the value of each row that applies."""
    blocks = blocks_in(*(side for x in relations(comparison) for side in (x.left, x.right)))
    if not blocks:
        return comparison
    if len(blocks) > MAX_BLOCKS:
        raise InputError(f"A comparison has more cases blocks than the limit of {MAX_BLOCKS}.")
    block = blocks[-1]  # which is inside no other
    covered = _any([condition for condition in block.value if condition])

    def row(value: Term, condition: Proposition | None) -> Proposition:
        claim = by_cases(with_sides(comparison, lambda side: substitute(side, {block: value})))
        return Logic("implies", (condition or Logic("not", (covered,)), claim))

    rows = list(map(row, block.args, block.value))
    return _all([*rows, covered] if block.value[-1] else rows)


def _has_blocks_logic(condition: Proposition) -> bool:
    """`by_cases` makes an implication, so none in a condition means that blocks do not multiply there."""
    return isinstance(condition, Logic) and (
        condition.op == "implies" or any(map(_has_blocks_logic, condition.parts))
    )


def _all(parts: Sequence[Proposition]) -> Proposition:
    return parts[0] if len(parts) == 1 else Logic("and", tuple(parts))


def _any(parts: Sequence[Proposition]) -> Proposition:
    return parts[0] if len(parts) == 1 else Logic("or", tuple(parts))
