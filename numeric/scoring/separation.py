"""A metric's term, regrouped so that most of it depends on one count at a time.

For given class totals, class k's count in branch 0 fixes its count in branch 1, and branch 0's size fixes
branch 1's. Each of these is an *axis*. Products are multiplied out and logarithms split until what can be is
a sum of pieces, each a function of one class's axis times a function of the size. Information gain becomes
Σ Fₖ(nₖ) + H(n).

Wherever the new term is a real number, the old one is too, and it is a rising function of the new one.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from featproof.symbolic.language.domains import domain, plain_signs
from featproof.symbolic.language.terms import (
    ONE,
    Term,
    add,
    log,
    mul,
    positive,
    rebuilt,
    subterms,
    variable,
    xlog,
)
from featproof.symbolic.metric import Metric
from featproof.symbolic.tables import Row, Table

#: The axes that are not a class's number: the branch's size, none at all, and several.
SIZE, CONSTANT, MIXED = -1, -2, -3
MAX_GROWTH = 8  # a product is multiplied out only if that gives at most so many pieces for each axis


class _Piece(NamedTuple):
    """own · size₀^powers[0] · size₁^powers[1] · shared. `own` is on the axis `axis`, a class's or none."""

    axis: int
    own: Term
    powers: tuple[int, int] = (0, 0)
    shared: Term = ONE


class Separated:
    """`term` is written in the variables of `table`, and orders splits as the metric does."""

    def __init__(self, metric: Metric, classes: int) -> None:
        whole, *branches = (Row.of_variables(name, classes) for name in ("N", "left", "right"))
        self.table = Table.of_rows(branches, whole)
        self._axes = {x.value: k for branch in branches for k, x in enumerate(branch.counts)}
        self._axes |= {branch.size.value: SIZE for branch in branches}
        core = _core(_with_margins(metric.over(self.table), self.table), whole)
        self.term = rebuilt(_Regrouping(self.table, self.axis).of(core), self._gathered)

    def axis(self, term: Term) -> int:
        found = {self._axes[name] for name in term.variables if name in self._axes}
        return MIXED if len(found) > 1 else found.pop() if found else CONSTANT

    def _gathered(self, term: Term) -> Term:
        """A product, with one factor for each axis."""
        if term.op != "mul":
            return term
        factors: dict[int, list[Term]] = defaultdict(list)
        for part in term.args:
            is_scaled = part.op == "mul" and len(part.args) == 2 and self.axis(part.args[0]) == CONSTANT
            for factor in part.args if is_scaled else [part]:
                factors[self.axis(factor)].append(factor)
        constants, mixed = factors.pop(CONSTANT, []), factors.pop(MIXED, [])
        groups = [mul(group) for group in factors.values()]
        if constants:
            groups[:1] = [mul([mul(constants), *groups[:1]])]
        return mul([*groups, *mixed])


def _with_margins(term: Term, table: Table) -> Term:
    """With each sum of all the counts of a branch, of a class or of the table written as that margin."""
    left, right = table.rows
    margins = {frozenset(row.counts): row.size for row in (table.whole, left, right)}
    margins |= {
        frozenset((x, y)): z for x, y, z in zip(left.counts, right.counts, table.whole.counts, strict=True)
    }
    margins |= dict.fromkeys(map(frozenset, (table.cells, (left.size, right.size))), table.whole.size)

    def named(part: Term) -> Term:
        is_plain_sum = part.op == "add" and len(set(part.args)) == len(part.args)
        return margins.get(frozenset(part.args), part) if is_plain_sum else part

    return rebuilt(term, named)


def _core(term: Term, whole: Row) -> Term:
    """Without the rising functions around it, which cost time and may underflow.

    Where the term is the largest or least of several, only functions that are around all of them go.
    """
    totals = (*whole.counts, whole.size)
    parts = list(term.args) if term.op in ("max", "min") else [term]
    while True:
        peeled = [_peeled(part, totals) for part in parts]
        if len({wrapper for wrapper, _ in peeled}) > 1 or peeled[0][0] is None:
            return Term(term.op, tuple(parts)) if len(parts) > 1 else parts[0]
        parts = [inner for _, inner in peeled]


def _peeled(term: Term, totals: tuple[Term, ...]) -> tuple[Term | None, Term]:
    """The term as a strictly rising function, written with a blank, of an inner term; None if it is not."""
    constants = {x.value for x in totals}
    varying = [x for x in term.args if not x.variables <= constants]
    if len(varying) != 1:
        return None, term
    inner, others = varying[0], [x for x in term.args if x is not varying[0]]
    if any(domain(x, totals) for x in others):
        return None, term
    wrapper = Term(term.op, (variable("_"), *others))
    exponent = term.args[1].value if term.op == "power" and term.args[1].op == "number" else 0
    is_scaled = term.op == "mul" and all(plain_signs(x, totals)[x] == {1} for x in others)
    if term.op in ("add", "exp") or is_scaled or (exponent > 0 and exponent % 2 == 1):
        return wrapper, inner
    if exponent > 0 and exponent % 2 == 0:
        return wrapper, abs(inner)
    return (wrapper, positive(inner)) if exponent > 0 or term.op == "log" else (None, term)


class _Regrouping:
    def __init__(self, table: Table, axis: Callable[[Term], int]) -> None:
        self.table, self.axis, self.sizes = table, axis, [branch.size for branch in table.rows]
        #: None for a part that is not a sum of pieces.
        self.pieces: dict[Term, list[_Piece] | None] = {}
        self.written: dict[Term, Term] = {}

    def of(self, term: Term) -> Term:
        for part in subterms(term):
            self.pieces[part] = self._pieces(part, self.axis(part))
        return self._written(term)

    def _pieces(self, part: Term, axis: int) -> list[_Piece] | None:
        if axis not in (SIZE, MIXED):
            return [_Piece(axis, part)]
        if part in self.sizes:
            return [self._size(part)]
        args = [found for x in part.args if (found := self.pieces[x]) is not None]
        split = self._operation(part, args) if len(args) == len(part.args) else None
        if axis == SIZE and (split is None or len(split) > 1):
            return [_Piece(CONSTANT, ONE, shared=part)]
        return split

    def _operation(self, part: Term, args: list[list[_Piece]]) -> list[_Piece] | None:
        match part.op, args:
            case "add", _:
                return self._with_sizes(_collected([piece for pieces in args for piece in pieces]))
            case "mul", _:
                return _product(args)
            case "power", ([piece], _) if part.args[1].op == "number":
                return [self._power(piece, part.args[1].value)]
            case "power", (pieces, _) if part.args[1].op == "number" and part.args[1].value == 2:
                return _product([pieces, pieces])
            case "log", ([piece],):
                return [_Piece(piece.axis, log(piece.own)), self._log_of_rest(piece)]
            case "xlog", (pieces, [piece]) if _share_axes(pieces, [piece]):
                own = [x._replace(axis=max(x.axis, piece.axis), own=xlog(x.own, piece.own)) for x in pieces]
                return [*own, *(_times(x, self._log_of_rest(piece)) for x in pieces)]
        return None

    def _with_sizes(self, pieces: list[_Piece]) -> list[_Piece]:
        """With the sum of all of a branch's counts written as its size."""
        for branch in self.table.rows:
            for first in [x for x in pieces if x.own is branch.counts[0]]:
                summed = {first._replace(axis=k, own=count) for k, count in enumerate(branch.counts)}
                if summed <= set(pieces):
                    size = _times(first._replace(axis=CONSTANT, own=ONE), self._size(branch.size))
                    pieces = [*(x for x in pieces if x not in summed), size]
        return pieces

    def _size(self, size: Term) -> _Piece:
        return _Piece(CONSTANT, ONE, (1, 0) if size is self.sizes[0] else (0, 1))

    def _power(self, piece: _Piece, exponent: Fraction) -> _Piece:
        def raised(x: Term) -> Term:
            return x if x is ONE else x**exponent

        if exponent.denominator > 1:
            return _Piece(piece.axis, raised(piece.own), shared=raised(self._rest(piece)))
        powers = piece.powers[0] * int(exponent), piece.powers[1] * int(exponent)
        return _Piece(piece.axis, raised(piece.own), powers, raised(piece.shared))

    def _log_of_rest(self, piece: _Piece) -> _Piece:
        return _Piece(CONSTANT, ONE, shared=log(self._rest(piece)))

    def _rest(self, piece: _Piece) -> Term:
        """All of a piece that is on the size's axis."""
        sizes = (size if n == 1 else size**n for size, n in zip(self.sizes, piece.powers, strict=True) if n)
        return _mul(*sizes, piece.shared)

    def _written(self, part: Term) -> Term:
        if part not in self.written:
            if (pieces := self.pieces[part]) is not None:
                self.written[part] = self._sum(pieces)
            else:
                self.written[part] = Term(part.op, tuple(map(self._written, part.args)), part.value)
        return self.written[part]

    def _sum(self, pieces: list[_Piece]) -> Term:
        """For each function of the size, its product with one sum over classes; then all that is left."""
        by_rest: dict[Term, list[_Piece]] = defaultdict(list)
        for piece in _collected(pieces):
            by_rest[self._rest(piece)].append(piece)
        products, left_over = [], []
        for rest, group in by_rest.items():
            left_over += [_mul(x.own, rest) for x in group if x.axis == CONSTANT]
            if owns := [x.own for x in group if x.axis != CONSTANT]:
                products.append(_mul(add(owns), rest))
        return add([*products, add(left_over)] if left_over else products)


def _mul(*factors: Term) -> Term:
    return mul(x for x in factors if x is not ONE)


def _times(x: _Piece, y: _Piece) -> _Piece:
    powers = x.powers[0] + y.powers[0], x.powers[1] + y.powers[1]
    return _Piece(max(x.axis, y.axis), _mul(x.own, y.own), powers, _mul(x.shared, y.shared))


def _axes_in(pieces: list[_Piece]) -> int:
    return len({x.axis for x in pieces})


def _share_axes(first: list[_Piece], second: list[_Piece]) -> bool:
    """Whether no piece of the one is on another class's axis than a piece of the other."""
    mine, theirs = ({x.axis for x in pieces} - {CONSTANT} for pieces in (first, second))
    return not mine or not theirs or len(mine | theirs) == 1


def _product(factors: list[list[_Piece]]) -> list[_Piece] | None:
    found = factors[0]
    for factor in factors[1:]:
        if len(found) * len(factor) > MAX_GROWTH * _axes_in([*found, *factor]) or not _share_axes(
            found, factor
        ):
            return None
        found = _collected([_times(x, y) for x in found for y in factor])
    return found


def _collected(pieces: list[_Piece]) -> list[_Piece]:
    """One piece for each axis and function of the size."""
    owns: dict[_Piece, list[Term]] = defaultdict(list)
    for piece in pieces:
        owns[piece._replace(own=ONE)].append(piece.own)
    return [key._replace(own=add(parts)) for key, parts in owns.items()]
