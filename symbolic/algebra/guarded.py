"""Terms as SymPy expressions in which SymPy has no sign to decide.

SymPy settles Max, Min, Abs, and the roots and logarithms of numbers, from a two-digit evaluation that can be
wrong. Here the first three are functions that it knows nothing about, and whatever stands under a root, a
logarithm or an exponential is wrapped in `held`, unless it is plainly made of positive parts.
"""

from collections.abc import Callable, Iterable
from functools import cmp_to_key, lru_cache, partial

import sympy
from sympy import Basic, Expr, Function

from featproof.symbolic.algebra.expressions import BUILDERS, probit, symbol, to_sympy, xlog, xlogx
from featproof.symbolic.language.terms import Term, substitute, subterms, variable

#: SymPy factors a number under a root, which is slow for long ones.
MAX_FACTORED_BITS = 96
MAX_FACTORED_ORDER = 12
MAX_PLAIN_EXPONENT = 1000
#: SymPy's assumptions take exponential time on a continued fraction, unless guards cut it up.
MAX_NESTING = 2


class Inert(Function):  # type: ignore[misc]
    """A function that SymPy can neither simplify nor evaluate."""

    def _eval_evalf(self, prec: int) -> None:
        return None


class held(Inert):
    """Its argument."""


class Abs(Inert):
    pass


class Max(Inert):
    pass


class Min(Inert):
    pass


class branch_sum(Function):  # type: ignore[misc]
    """A sum over the generic table's branches. An evaluator takes its terms one for each actual branch."""

    is_real = True


@lru_cache(maxsize=4096)
def guarded(term: Term) -> Expr:
    """In a sum over the generic table's branches, an entry such as n_0[j] becomes the symbol n_0."""
    entries = {part: variable(part.value[0]) for part in subterms(term) if part.op == "entry"}
    term = substitute(term, entries) if entries else term
    try:
        return to_sympy(term, builders=_GUARDED)
    except ValueError:
        # SymPy 1.14 fails to factor some products of two close numbers, as it does under a root.
        return to_sympy(term, builders={**_GUARDED, "power": partial(_power, factored=False)})


def unguarded(expr: Expr) -> Expr:
    """The same value in SymPy's own functions, left unevaluated wherever there was a guard."""
    # SymPy's evalf takes the logarithm of a number that rounds to 1 for 0. It does see a difference cancel.
    near_one = (x for x in expr.atoms(sympy.log) if x.args[0].is_Rational and abs(x.args[0] - 1) * 10**12 < 1)
    return _unguarded(expr.xreplace({x: sympy.log(x.args[0].p) - sympy.log(x.args[0].q) for x in near_one}))


def as_written(term: Term) -> Expr:
    """The term in SymPy's own functions, with each root left whole."""
    builders: dict[str, Callable[..., Expr]] = {
        **_GUARDED,
        "power": partial(_power, factored=False),
        "abs": Abs,
        "xlog": lambda x, y: x * _log(y),
    }
    return _unguarded(to_sympy(term, builders=builders))


def _unguarded(expr: Expr) -> Expr:
    if not expr.has(Inert):
        return expr
    parts = [_unguarded(part) for part in expr.args]
    if isinstance(expr, held):
        return parts[0]
    if expr.is_Add or expr.is_Mul:
        parts = _in_order(x for part in parts for x in expr.func.make_args(part))
    function = getattr(sympy, type(expr).__name__) if isinstance(expr, Inert) else expr.func
    return function(*parts, evaluate=False)


def _in_order(parts: Iterable[Expr]) -> list[Expr]:
    return sorted(parts, key=cmp_to_key(Basic.compare))


def _is_plain(expr: Expr) -> bool:
    if expr.is_Rational:
        return bool(expr >= 0) and int(max(expr.p, expr.q)).bit_length() <= MAX_FACTORED_BITS
    if expr.is_Pow:
        return bool(expr.exp.is_Integer) and _is_plain(expr.base)
    if expr.is_Add or expr.is_Mul:
        return all(map(_is_plain, expr.args))
    return bool(expr.is_Symbol and expr.is_nonnegative)


def _nesting(expr: Expr) -> int:
    """How many sums stand inside each other, down to the nearest guard."""
    if isinstance(expr, Inert):
        return 0
    return int(expr.is_Add) + max(map(_nesting, expr.args), default=0)


def _hold(expr: Expr) -> Expr:
    return expr if _is_plain(expr) else held(expr)


def _log(x: Expr) -> Expr:
    return sympy.log(x if x.is_Rational and x > 0 else _hold(x))


def _exp(x: Expr) -> Expr:
    return sympy.exp(x if x.is_Rational else held(x))


def _probit(x: Expr) -> Expr:
    """A share and its complement are written alike, so that their ties cancel."""
    if not x.is_Rational:
        return probit(held(x))
    return sympy.sign(1 - 2 * x) * probit(min(x, 1 - x))


def _power(base: Expr, exponent: Expr, factored: bool = True) -> Expr:
    if not exponent.is_Rational or abs(exponent) > MAX_PLAIN_EXPONENT:
        return sympy.Pow(held(base), exponent if exponent.is_Rational else held(exponent))
    if exponent.is_Integer:
        return (held(base) if _nesting(base) > MAX_NESTING else base) ** exponent
    return (_hold(base) if factored and exponent.q <= MAX_FACTORED_ORDER else held(base)) ** exponent


def _branch_sum(x: Expr) -> Expr:
    """Evaluators add along an axis of branches, which a summand that is the same in all would lack."""
    if any(one.name.startswith("n") for one in x.free_symbols):
        return branch_sum(x)
    return x * branch_sum(held(symbol("n")) / symbol("n"))


def _extreme(function: type[Inert]) -> Callable[..., Expr]:
    """Its arguments are put in order, so that an expression shows when a swap leaves it unchanged."""
    return lambda *parts: function(*_in_order(set(parts))) if len(set(parts)) > 1 else parts[0]


_GUARDED: dict[str, Callable[..., Expr]] = {
    **BUILDERS,
    "max": _extreme(Max),
    "min": _extreme(Min),
    "abs": lambda x: Abs(-x if x.could_extract_minus_sign() else x),
    "exp": _exp,
    "log": _log,
    "probit": _probit,
    "xlog": lambda x, y: xlogx(x) if x == y else xlog(x, y),
    "power": _power,
    "sum": lambda size, weight, x: _branch_sum(weight * x),
}
