"""The limits of a sum or an extreme in LaTeX, as the loops that they stand for."""

from collections.abc import Sequence

from featproof.symbolic.language import looping
from featproof.symbolic.language.statements import Proposition, Relation, chain
from featproof.symbolic.language.syntax import Misplaced
from featproof.symbolic.language.terms import ONE, Term

_WAYS = r"Write the limits as in \sum_{i=1}^{n}, \sum_{1 \le i \le n}, \sum_i or \sum_{j \ne i}."


class _Unclear(Exception):
    pass


def loops(below: Sequence[Term | Proposition], above: Term | None, place: int | None) -> list[Term]:
    """`below` is what stands under the sign, split at its commas: indices, then one range, then filters."""
    try:
        return _loops(list(below), above)
    except _Unclear as error:
        raise Misplaced(f"{error} {_WAYS}".strip(), place) from None


def _loops(below: list[Term | Proposition], above: Term | None) -> list[Term]:
    indices: list[Term] = []
    while below and isinstance(first := below[0], Term):
        indices += first.args if first.op == "mul" else [first]  # as in \sum_{ij}
        below.pop(0)
    filters = [part for part in below if not isinstance(part, Term)]
    if len(filters) < len(below):
        raise _Unclear
    links = chain(filters[0]) if filters else []
    bounds: list[Relation] = []
    if links and not (indices and _is_filter(links, indices)):
        index, size, bounds = _range(links, above)
        if indices and (bounds or links[0].op != "=="):
            raise _Unclear("It is not clear which indices this bounds.")
        indices, filters, above = [*indices, index], filters[1:], size
    if not indices or any(index.op != "name" or index.args for index in indices):
        raise _Unclear
    size, ends = _up_to(indices, above)
    *outer, last = indices
    found = [looping.loop(index.value, size, []) for index in outer]
    if filters and len(further := chain(filters[0])) == 2 and further[0].left is ONE:
        return [*found, looping.loop(last.value, size, [*bounds, *ends]), *_loops([*filters], None)]
    return [*found, looping.loop(last.value, size, [*bounds, *ends, *filters])]


def _is_filter(links: list[Relation], indices: list[Term]) -> bool:
    return links[0].op != "==" or links[0].left in indices


def _range(links: list[Relation], above: Term | None) -> tuple[Term, Term | None, list[Relation]]:
    """The index, how far it runs, and the filters that bound it further."""
    first = links[0]
    if len(links) == 2 and above is None and {link.op for link in links} <= {"<", "<="}:
        index, last = first.right, links[1]
        start = _from(index, ">" if first.op == "<" else ">=", first.left)
        return index, last.right, start + ([last] if last.op == "<" else [])
    if len(links) > 1:
        raise _Unclear("Give each index a sign of its own.")
    if first.op == "==" and above is None:
        raise _Unclear("This has no upper limit.")
    if first.op in ("==", ">=", ">"):
        return first.left, above, _from(first.left, ">" if first.op == ">" else ">=", first.right)
    if first.op == "!=" or above is not None:
        return first.left, above, [first]
    return first.left, first.right, [first] if first.op == "<" else []


def _from(index: Term, relation: str, start: Term) -> list[Relation]:
    if relation == ">=" and start.op == "add" and len(start.args) == 2 and start.args[1] is ONE:
        return _from(index, ">", start.args[0])
    if start.op != "number":
        return [Relation(index, relation, start)]
    first = start.value + (relation == ">")
    if first < 1:
        raise _Unclear("Indices count from 1.")
    return [Relation(index, relation, start)] if first > 1 else []


def _up_to(indices: list[Term], end: Term | None) -> tuple[Term | None, list[Relation]]:
    """The size, and the filters with which an end such as n − 1 stops short of it."""
    if end and end.op == "add" and len(end.args) == 2 and end.args[1] is -ONE:
        return end.args[0], [Relation(index, "<", end.args[0]) for index in indices]
    return end, []
