"""Terms with sums over a table's branches and classes: writing them out, and as SymPy expressions."""

from collections.abc import Callable, Mapping
from functools import cache

import sympy
from sympy import Expr, Function, Indexed, IndexedBase

from featproof.symbolic.algebra.expressions import from_sympy, symbol, to_sympy
from featproof.symbolic.algebra.guarded import as_written
from featproof.symbolic.language.binders import opened, over
from featproof.symbolic.language.statements import Array
from featproof.symbolic.language.terms import Term, substitute, subterms, variable
from featproof.symbolic.tables import CLASSES, Axis

#: The index of a branch, and of a class.
j, k = variable("j"), variable("k")


class total(Function):  # type: ignore[misc]
    """total(x, index, size) is the sum of x, as the index runs from 1 to the size."""

    is_real = True


class greatest(Function):  # type: ignore[misc]
    """Likewise the largest x."""

    is_real = True


def with_entries(term: Term, entries: Mapping[str, Callable[..., Term]], listed: Mapping[Term, Axis]) -> Term:
    """The term with each entry replaced by what its array's name gives for its indices.

    A sum whose size is in `listed` is written out along that axis.
    """

    @cache
    def walk(part: Term) -> Term:
        if part.op == "entry":
            return entries[part.value[0]](*part.args)
        if part.op not in ("sum", "greatest"):
            return Term(part.op, tuple(map(walk, part.args)), part.value)
        axis = listed.get(part.args[0], Axis(part.args[0]))
        reduction = axis.sum if part.op == "sum" else axis.largest
        return reduction(lambda index: walk(opened(part, index)[1]))

    return walk(term)


def to_indexed(term: Term, scalar: Callable[[Term], Expr] = to_sympy) -> Expr:
    """Entries are positive. `scalar` converts what lies between them and the sums."""
    inner = [part for part in subterms(term) if part.op in ("entry", "sum", "greatest")]
    stand_ins = {part: variable(f"#part{place}") for place, part in enumerate(inner)}
    outline = substitute(term, stand_ins)

    def converted(part: Term) -> Expr:
        if part.op == "entry":
            return IndexedBase(part.value[0], positive=True)[tuple(map(to_sympy, part.args))]
        size = part.args[0]
        index = k if size is CLASSES else j
        reduction = total if part.op == "sum" else greatest
        return reduction(to_indexed(opened(part, index)[1], scalar), to_sympy(index), to_sympy(size))

    outermost = {x.value: part for part, x in stand_ins.items() if x.value in outline.variables}
    return scalar(outline).xreplace({symbol(name): converted(part) for name, part in outermost.items()})


def from_indexed(expr: Expr) -> Term:
    inner = sympy.ordered(expr.atoms(Indexed, total, greatest))
    stand_ins = {part: sympy.Symbol(f"#part{place}") for place, part in enumerate(inner)}
    outline = from_sympy(expr.xreplace(stand_ins))

    def converted(part: Expr) -> Term:
        if isinstance(part, Indexed):
            return Array(part.base.name, "positive", ()).at(*map(from_sympy, part.indices))
        body, index, size = map(from_indexed, part.args)
        return over("sum" if isinstance(part, total) else "greatest", index, size, body)

    outermost = {x.name: part for part, x in stand_ins.items() if x.name in outline.variables}
    return substitute(outline, {variable(name): converted(part) for name, part in outermost.items()})


def as_expression(term: Term) -> Expr:
    """In SymPy's own functions and sums, with no sign guessed."""
    return to_indexed(term, as_written).replace(total, lambda x, index, size: sympy.Sum(x, (index, 1, size)))


def depends_on(expr: Expr, index: Expr) -> bool:
    if isinstance(expr, total | greatest) and expr.args[1] == index:
        return False
    return expr == index or any(depends_on(part, index) for part in expr.args)
