"""Terms as SymPy expressions, and back.

SymPy simplifies what it builds, and may guess a sign as it does. So `to_sympy` serves search and display,
whose results are checked; scores are computed from the expressions of guarded.py.
"""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import sympy
from sympy import Expr, Function, Symbol

from featproof.symbolic.counts import NAMES
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language import terms
from featproof.symbolic.language.terms import Term


class xlogx(Function):  # type: ignore[misc]
    """x·log(x), continued to 0 at 0.

    It is a function of its own because SymPy deletes a guard such as Eq(x, 0) on a positive symbol.
    """

    is_real = True

    @classmethod
    def eval(cls, x: Expr) -> Expr | None:
        if x.is_Rational:
            return x * sympy.log(x) if x else x
        return None

    def fdiff(self, argindex: int = 1) -> Expr:
        return sympy.log(self.args[0]) + 1


class xlog(Function):  # type: ignore[misc]
    """x·log(y), and 0 wherever x is 0."""

    is_real = True

    def fdiff(self, argindex: int = 1) -> Expr:
        x, y = self.args
        return sympy.log(y) if argindex == 1 else x / y


class probit(Function):  # type: ignore[misc]
    """The inverse of the standard normal distribution function."""

    is_real = True

    def fdiff(self, argindex: int = 1) -> Expr:
        return sympy.sqrt(2 * sympy.pi) * sympy.exp(self**2 / 2)

    def _eval_evalf(self, prec: int) -> Expr:
        return (sympy.sqrt(2) * sympy.erfinv(2 * self.args[0] - 1))._eval_evalf(prec)


def symbol(name: str) -> Symbol:
    """Built-in quantities and a generic table's totals are positive, and its cells at least 0."""
    if name in NAMES or re.fullmatch(r"n|N_\d+", name):
        return Symbol(name, positive=True)
    return Symbol(name, nonnegative=True) if re.fullmatch(r"n(_\d+)+", name) else Symbol(name, real=True)


BUILDERS: dict[str, Callable[..., Expr]] = {
    "pi": lambda: sympy.pi,
    "add": sympy.Add,
    "mul": sympy.Mul,
    "max": lambda *parts: sympy.Max(*parts, evaluate=False),
    "min": lambda *parts: sympy.Min(*parts, evaluate=False),
    "abs": lambda x: sympy.Abs(x, evaluate=bool(x.is_Rational)),
    "exp": sympy.exp,
    "log": sympy.log,
    "positive": lambda x: x,
    "probit": probit,
    "xlog": lambda x, y: xlogx(x) if x == y else xlog(x, y),
    "power": sympy.Pow,
}


def to_sympy(
    term: Term,
    known: Mapping[Term, Expr] | None = None,
    builders: Mapping[str, Callable[..., Expr]] = BUILDERS,
) -> Expr:
    """`known` gives the expressions of chosen variables or larger parts."""
    done = dict(known or {})
    for part in terms.subterms(term):
        if part in done:
            continue
        if part.op == "number":
            done[part] = sympy.Rational(part.value.numerator, part.value.denominator)
        elif part.op == "variable":
            done[part] = symbol(part.value)
        else:
            done[part] = builders[part.op](*(done[x] for x in part.args))
    return done[term]


_READERS: dict[str, Callable[..., Term]] = {
    "Pi": lambda: terms.PI,
    "Exp1": lambda: terms.exp(1),
    "Add": lambda *parts: terms.add(parts),
    "Mul": lambda *parts: terms.mul(parts),
    "Max": lambda *parts: terms.largest(parts),
    "Min": lambda *parts: terms.smallest(parts),
    "Abs": abs,
    "Pow": pow,
    "exp": terms.exp,
    "log": lambda x, base=None: terms.log(x) if base is None else terms.log(x) / terms.log(base),
    "probit": terms.probit,
    "xlog": terms.xlog,
    "xlogx": terms.xlogx,
    "held": lambda x: x,
}


def from_sympy(expr: Expr) -> Term:
    """A symbol becomes the variable of its name."""
    done: dict[Expr, Term] = {}

    def read(part: Any) -> Term:
        if part not in done:
            done[part] = convert(part)
        return done[part]

    def convert(part: Any) -> Term:
        if part.is_Symbol:
            return terms.variable(part.name)
        if part.is_Rational:
            return terms.number(Fraction(int(part.p), int(part.q)))
        if type(part).__name__ not in _READERS:
            raise InputError(f"A formula cannot hold {shorten(str(part))}.")
        return _READERS[type(part).__name__](*map(read, part.args))

    return read(expr)


def with_plain_logs(expr: Expr) -> Expr:
    """The same expression wherever no cell is empty."""
    return expr.replace(xlogx, lambda x: x * sympy.log(x)).replace(xlog, lambda x, y: x * sympy.log(y))
