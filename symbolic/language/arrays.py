"""Arrays while a formula is written out. None is left in a statement: only sums of entries are.

An array is a `list` of its items, or an `array` with a formula for its item at any index.
"""

from collections.abc import Callable
from functools import lru_cache

from featproof.symbolic.errors import Misused
from featproof.symbolic.language.binders import fresh_index
from featproof.symbolic.language.terms import Term, number, substitute

ROWS = "Square brackets hold the rows of a table, as in gini([[a, b], [c, d]]). To group, use ( )."


def is_array(value: Term) -> bool:
    return value.op in ("list", "array")


def require_numbers(*values: Term) -> None:
    for value in values:
        if value.op == "list":
            raise Misused(ROWS)
        if value.op == "array":
            raise Misused("An array stands where a number is wanted. Take an entry, as in x[i], or a metric.")
        if value.op == "random":
            name = value.value
            raise Misused(f"{name} is a random variable, and a number is wanted, such as H({name}).")
        if value.op == "parted":
            raise Misused("Only H and I, of random variables, take ; or | between their arguments.")


def from_formula(sizes: tuple[Term, ...], entry: Callable[..., Term]) -> Term:
    """`entry` takes an index for each size."""
    indices = [fresh_index() for _ in sizes]
    found = entry(*indices)
    for size, index in zip(reversed(sizes), reversed(indices), strict=True):
        found = Term("array", (size, index, found))
    return found


@lru_cache(maxsize=1000)
def shape(value: Term) -> tuple[Term, ...]:
    """Its size along each index; none for a number."""
    if value.op == "array":
        return value.args[0], *shape(value.args[2])
    if value.op != "list":
        return ()
    first, *others = map(shape, value.args)
    if any(other != first for other in others):
        raise Misused("The rows of a table must all have the same length.")
    return number(len(value.args)), *first


def item(value: Term, *indices: Term) -> Term:
    """The indices are known to be in range."""
    for index in indices:
        if value.op == "array":
            value = substitute(value.args[2], {value.args[1]: index})
        elif index.op == "number":
            value = value.args[int(index.value) - 1]
        else:
            raise Misused(
                "Beside a declared array, a table that is written out takes only numbers as indices."
            )
    return value


def places(size: Term) -> list[Term]:
    """Each index of a size that is a number."""
    return [number(place) for place in range(1, int(size.value) + 1)]


def transposed(table: Term) -> Term:
    if len(shape(table)) != 2:
        raise Misused("transpose takes a table: an array with two indices.")
    rows, columns = shape(table)
    if table.op == "array":
        return from_formula((columns, rows), lambda j, i: item(table, i, j))
    if columns.op != "number":
        raise Misused("transpose takes a table that is written out in full, or not at all.")
    lines = (Term("list", tuple(item(table, i, j) for i in places(rows))) for j in places(columns))
    return Term("list", tuple(lines))
