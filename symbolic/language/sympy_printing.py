"""SymPy's expressions and relations as text that the parser reads: 1 - p, not -p + 1."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import sympy
from sympy import Expr
from sympy.printing.str import StrPrinter

from featproof.symbolic.algebra.expressions import with_plain_logs


def _positive_first(expr: Expr) -> list[Expr]:
    return sorted(
        expr.as_ordered_terms(), key=lambda term: (term.could_extract_minus_sign(), not term.is_number)
    )


class _Text(StrPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, expr: Expr, order: Any = None) -> list[Expr]:
        return _positive_first(expr)

    def _print_Abs(self, expr: Expr) -> str:
        return f"abs({self._print(expr.args[0])})"

    def _print_LatticeOp(self, expr: Expr) -> str:
        arguments = self.stringify(sympy.ordered(expr.args), ", ")
        return f"{type(expr).__name__.lower()}({arguments})"

    _print_Max = _print_Min = _print_LatticeOp

    def _print_Sum(self, expr: Expr) -> str:
        loops = (f"for {index} in {self._print(size)}" for index, _, size in reversed(expr.limits))
        return f"sum({self._print(expr.function)} {' '.join(loops)})"

    def _print_greatest(self, expr: Expr) -> str:
        body, index, size = map(self._print, expr.args)
        return f"max({body} for {index} in {size})"

    def _print_Exp1(self, expr: Expr) -> str:
        return "exp(1)"

    def _print_Float(self, expr: Expr) -> str:
        """The digits that were most likely typed: 0.1, not the nearest binary fraction."""
        return repr(float(expr)) if expr == sympy.Float(float(expr)) else str(super()._print_Float(expr))

    def _print_Relational(self, relation: Any) -> str:
        return f"{self._print(relation.lhs)} {relation.rel_op} {self._print(relation.rhs)}"

    def _joined(self, word: str, parts: Iterable[Any]) -> str:
        return f" {word} ".join(f"({self._print(part)})" for part in parts)

    def _print_And(self, logic: Any) -> str:
        return self._joined("and", logic.args)

    def _print_Or(self, logic: Any) -> str:
        return self._joined("or", logic.args)

    def _print_Implies(self, logic: Any) -> str:
        return self._joined("implies", logic.args)

    def _print_Equivalent(self, logic: Any) -> str:
        return " and ".join(f"({self._joined('iff', pair)})" for pair in pairwise(logic.args))

    def _print_Not(self, logic: Any) -> str:
        return f"not ({self._print(logic.args[0])})"


def as_text(expr: Expr) -> str:
    return str(_Text().doprint(with_plain_logs(expr)))
