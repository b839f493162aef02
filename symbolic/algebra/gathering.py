"""Shortening an expression in sums over branches and classes, in the shares p[j], q[j,k] and m[k].

It uses that the weights p add up to 1, and that m[k] is the mean of q[j,k] under them.
"""

import sympy
from sympy import Expr, IndexedBase, S

from featproof.symbolic.algebra import indexed
from featproof.symbolic.algebra.expressions import to_sympy
from featproof.symbolic.algebra.indexed import depends_on, greatest, total
from featproof.symbolic.tables import CLASSES

j, k, K = map(to_sympy, (indexed.j, indexed.k, CLASSES))
p, q, m = (IndexedBase(name, positive=True)[at] for name, at in (("p", j), ("q", (j, k)), ("m", k)))


def compacted(expr: Expr) -> Expr:
    """With common factors cancelled, and those that are free of an index taken out of its sum."""
    if expr.is_Atom or expr.is_Indexed:
        return expr
    if isinstance(expr, total | greatest):
        return _taken_out(expr.func, compacted(expr.args[0]), *expr.args[1:])
    if isinstance(expr, sympy.Abs):
        return _absolute(compacted(expr.args[0]))
    whole = expr.func(*map(compacted, expr.args))
    if not whole.is_Add:
        return whole
    return _shortest(sympy.factor_terms(whole, clear=True, fraction=False), whole)


def _absolute(expr: Expr) -> Expr:
    """A weight is below 1."""
    factors = sympy.Mul.make_args(_shortest(expr, sympy.factor(expr)))
    return sympy.Mul(*map(sympy.Abs, factors)).xreplace({sympy.Abs(p - 1): 1 - p})


def _taken_out(reduction: type[Expr], body: Expr, index: Expr, size: Expr) -> Expr:
    def stays(factor: Expr) -> bool:
        return depends_on(factor, index) or (reduction is greatest and not factor.is_positive)

    inside, outside = sympy.sift(sympy.Mul.make_args(body), stays, binary=True)
    if inside == [p] and reduction is total:
        return sympy.Mul(*outside)
    return sympy.Mul(*outside) * reduction(sympy.Mul(*inside), index, size)


def gathered(expr: Expr) -> Expr:
    """With the sums that can be taken class by class put under one sum over the classes."""
    if expr.is_Atom or expr.is_Indexed:
        return expr
    if expr.is_Add or isinstance(expr, total):
        terms = sympy.Add.make_args(sympy.Add(*map(_spread, sympy.Add.make_args(expr))))
        of_class = {term: found for term in terms if (found := _of_one_class(term)) is not None}
        if len(of_class) > 1 or (of_class and _over_branches(*of_class)):
            rest = (gathered(term) for term in terms if term not in of_class)
            return sympy.Add(_over_classes(sympy.Add(*of_class.values()), _over_branches(*of_class)), *rest)
    return expr.func(*map(gathered, expr.args))


def _spread(term: Expr) -> Expr:
    """A multiple of a sum over branches, as one sum for each term inside."""
    scale, rest = term.as_coeff_Mul()
    if not (isinstance(rest, total) and rest.args[1] == j):
        return term
    body, index, size = rest.args
    parts = sympy.Add.make_args(sympy.expand_mul(body, deep=False))
    return sympy.Add(*(scale * _taken_out(total, part, index, size) for part in parts))


def _of_one_class(term: Expr) -> Expr | None:
    """The x for which the term is the sum over classes of the mean of x over branches, if that is plain."""
    scale, rest = term.as_coeff_Mul()
    if not isinstance(rest, total):
        return None
    body, index, _ = rest.args
    if index == k:
        return None if body.has(total, greatest) else scale * body
    sums, others = sympy.sift(sympy.Mul.make_args(body), lambda x: x.has(total, greatest), binary=True)
    inner = _of_one_class(sums[0]) if len(sums) == 1 else None
    return None if inner is None else scale * sympy.Mul(*others) / p * inner


def _over_branches(*terms: Expr) -> Expr | None:
    """How many branches there are, if one of these terms sums over them."""
    sizes = (x.args[2] for term in terms for x in term.atoms(total) if x.args[1] == j)
    return next(sizes, None)


def _over_classes(part: Expr, branches: Expr | None) -> Expr:
    if branches is None:
        return _taken_out(total, _tidied(part), k, K)
    # Any multiple of q − m has the mean 0. Taking the tangent at q = m away often leaves a square or a ratio.
    slope = part.diff(q).subs(q, m)
    slopes = [S.Zero] if part.has(sympy.Abs) else [S.Zero, slope, slope.as_coeff_Add()[1]]
    mean_of = _shortest(*(_tidied(part - x * (q - m)) for x in slopes))
    return _taken_out(total, _taken_out(total, p * mean_of, j, branches), k, K)


def _tidied(expr: Expr) -> Expr:
    """Factored, with log x − log y as one logarithm, if that is shorter."""
    factors = sympy.Mul.make_args(sympy.factor(expr))
    return _shortest(expr, sympy.Mul(*map(_as_one_logarithm, factors)))


def _as_one_logarithm(expr: Expr) -> Expr:
    """The share in a branch goes above the bar."""
    if not expr.is_Add or not all(isinstance(x, sympy.log) or isinstance(-x, sympy.log) for x in expr.args):
        return expr
    return -sympy.logcombine(-expr) if -sympy.log(q) in expr.args else sympy.logcombine(expr)


def _shortest(*expressions: Expr) -> Expr:
    """The first of the shortest."""
    return min(expressions, key=sympy.count_ops)
