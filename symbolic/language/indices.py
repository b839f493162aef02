"""The indices that are open while a formula is written out, and the sums and extremes that close them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from featproof.symbolic.errors import Misused
from featproof.symbolic.language import arrays, binders
from featproof.symbolic.language.declarations import FIXED_SIZES
from featproof.symbolic.language.limits import MAX_ARGUMENTS, MAX_DIMENSIONS, MAX_FIXED_SIZE
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import ALLOWED_SIGNS
from featproof.symbolic.language.terms import (
    ONE,
    ZERO,
    Op,
    Term,
    add,
    factors_of,
    holds,
    largest,
    mul,
    smallest,
)

_EXTREMES: dict[str, Op] = {"max": "greatest", "min": "least"}
_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True)
class Range:
    """The variable `index` runs from 1 to `size`, where each of the filters is 1."""

    index: Term
    size: Term
    filters: tuple[Term, ...]

    @property
    def weight(self) -> Term:
        return mul(self.filters)


@dataclass
class _End:
    """How far an index runs, once that is known. One that runs up to another index shares the other's."""

    size: Term | None


class Indices:
    def __init__(self, sizes: dict[Term, str]) -> None:
        """`sizes` are the variables that are sizes, with their names."""
        self._sizes = sizes
        self._names = dict(sizes)
        self._ends: dict[Term, _End] = {}

    def is_index(self, term: Term) -> bool:
        return term in self._ends

    def require_size(self, size: Term) -> Term:
        if size not in self._sizes and not (_is_whole(size) and 2 <= size.value <= MAX_FIXED_SIZE):
            raise Misused(
                f"An index runs up to a size: {FIXED_SIZES}, or a name in the brackets of an array, as in "
                "--count 'x[n]' or --count '[n]'. To stop sooner, add a filter such as 'if i < n'."
            )
        return size

    def new(self, name: str, end: Term | None) -> tuple[Term, Term]:
        """An index that runs up to a size or another index, and the filter that this needs.

        With no end, it takes the size of the first array in which it is used.
        """
        index = binders.fresh_index()
        self._names[index] = name
        if end and self.is_index(end):
            self._ends[index] = self._ends[end]
            return index, holds(index, "<=", end)
        self._ends[index] = _End(end and self.require_size(end))
        return index, ONE

    def entry(self, array: Term, indices: Sequence[Term]) -> Term:
        sizes = arrays.shape(array)
        if not sizes:
            raise Misused(
                "Only an array takes an index in square brackets. Declare one, as in --count 'x[n]', or "
                "write a product with * and ( )."
            )
        if len(indices) != len(sizes):
            due = "one index" if len(sizes) == 1 else f"{len(sizes)} indices"
            raise Misused(f"This array takes {due}, and has {len(indices)}.")
        for index, size in zip(indices, sizes, strict=True):
            self._require_within(index, size)
        return arrays.item(array, *indices)

    def _require_within(self, index: Term, size: Term) -> None:
        if self.is_index(index):
            own = self._ends[index].size = self._ends[index].size or size
            if own is not size:
                name, own_end, end = map(self._shown, (index, own, size))
                raise Misused(f"{name} runs from 1 to {own_end}, and this array's index from 1 to {end}.")
        elif _is_whole(index):
            if not 1 <= index.value <= (size.value if size.op == "number" else 2):
                doubt = ", which may be 2" if size.op != "number" and index.value > 2 else ""
                end = self._shown(size)
                raise Misused(f"The index {index.value} is out of range: it runs from 1 to {end}{doubt}.")
        elif index is not size:
            raise Misused(
                f"An index is one from a 'for', a whole number, or the last, {self._shown(size)}. It cannot "
                "be worked out, as i + 1 is."
            )

    def _shown(self, term: Term) -> str:
        return self._names.get(term) or as_text(term)

    def compared(self, left: Term, relation: str, right: Term) -> Term:
        """1 if the relation holds, and 0 if not."""
        if not all(self.is_index(x) or x in self._sizes or _is_whole(x) for x in (left, right)):
            raise Misused(
                "A filter, or delta, compares only indices, whole numbers and sizes, as in 'if i != j'. For "
                "a condition on values, use 'implies' inside all( )."
            )
        for end, starts_there in (left, relation == "<="), (right, relation == ">="):
            if end.op == "number" and end.value < (1 if starts_there else 0):
                raise Misused(f"Indices count from 1, so no range starts at {end.value}.")
        if left.op == right.op == "number":
            sign = (left.value > right.value) - (left.value < right.value)
            return ONE if sign in ALLOWED_SIGNS[relation] else ZERO
        return holds(left, relation, right)

    def ranges(self, indices: Sequence[Term], weights: Sequence[Term]) -> list[Range]:
        """Those of one `for` after another. Each filter goes to the last of the indices that it needs."""
        filters: list[list[Term]] = [[] for _ in indices]
        factors = [factor for weight in weights for factor in factors_of(weight) if factor is not ONE]
        for factor in factors:
            if factor.value == "<=" and Term("holds", factor.args, "<") in factors:
                continue  # as in 'for j in i if j < i'
            needed = [place for place, index in enumerate(indices) if index.value in factor.variables]
            filters[max(needed, default=0)].append(factor)
        found = []
        for index, own in zip(indices, filters, strict=True):
            if (size := self._ends[index].size) is None:
                raise Misused(without_size(self._names[index]))
            found.append(Range(index, size, tuple(own)))
        return found


def without_size(index: str) -> str:
    return (
        f"No array says how far {index} runs. Give its size: 'for {index} in K', or in LaTeX "
        f"_{{{index}=1}}^{{K}}."
    )


def reduced(reduction: str, ranges: Sequence[Range], body: Term) -> Term:
    """The sum, mean, max or min of the body, or the list of its values."""
    if reduction == "list":
        if ranges[0].filters:
            raise Misused("A new array runs up to a size, and not up to an index.")
        return _array(Term("array", (ranges[0].size, ranges[0].index, body)), [body])
    arrays.require_numbers(body)
    if reduction == "sum":
        return _nested("sum", ranges, body)
    if reduction == "mean":
        is_filtered = any(one.filters for one in ranges)
        terms = _nested("sum", ranges, ONE) if is_filtered else mul(one.size for one in ranges)
        return _nested("sum", ranges, body) / terms
    return _nested(_EXTREMES[reduction], _without_empty_turns(reduction, ranges), body)


def written_out(reduction: str, values: Sequence[Term]) -> Term:
    """The same, of values that are known one by one."""
    if reduction == "list":
        return _array(Term("list", tuple(values)), values)
    arrays.require_numbers(*values)
    if reduction == "sum":
        return add(values)
    if not values:
        raise Misused(f"The filter leaves nothing to take the {reduction} of.")
    if reduction == "mean":
        return add(values) / len(values)
    if len(values) > MAX_ARGUMENTS:
        raise Misused(f"Written out, this {reduction} has more arguments than the limit of {MAX_ARGUMENTS}.")
    return largest(values) if reduction == "max" else smallest(values)


def _array(array: Term, items: Sequence[Term]) -> Term:
    arrays.require_numbers(*(item for item in items if not arrays.is_array(item)))
    if len(arrays.shape(array)) > MAX_DIMENSIONS:
        raise Misused(f"The array has more indices than the limit of {MAX_DIMENSIONS}.")
    return array


def _nested(op: Op, ranges: Sequence[Range], body: Term) -> Term:
    for one in reversed(ranges):
        body = binders.over(op, one.index, one.size, body, one.weight)
    return body


def _without_empty_turns(reduction: str, ranges: Sequence[Range]) -> list[Range]:
    """An extreme over i < j is one over i of one over j, so i must skip the turn in which there is no j."""
    found = list(ranges)
    for place in reversed(range(1, len(found))):
        inner, earlier = found[place], [one.index for one in found[:place]]
        if not any(index.value in inner.weight.variables for index in earlier):
            continue
        if inner.weight.op != "holds":
            raise Misused(
                f"In a {reduction} over several indices, a filter that ties two of them must be one "
                "comparison, such as i < j, and the only filter on the later index."
            )
        (left, right), relation = inner.weight.args, inner.weight.value
        if right is inner.index:
            left, relation, right = right, _TURNED.get(relation, relation), left
        outer = found[earlier.index(right)]
        filters = (*outer.filters, *_room_for(inner, relation, outer))
        found[earlier.index(right)] = replace(outer, filters=filters)
    return found


def _room_for(inner: Range, relation: str, outer: Range) -> list[Term]:
    """The filters under which some inner index has this relation to the outer one. Each size is 2 or more."""
    if relation == ">":
        return [holds(outer.index, "<", inner.size)]
    if relation == "<":
        return [holds(outer.index, ">", 1)]
    if relation in (">=", "==") and inner.size is not outer.size:
        return [holds(outer.index, "<=", inner.size)]
    return []


def _is_whole(term: Term) -> bool:
    return term.op == "number" and term.value.denominator == 1
