"""The conditions of a metric's domain that evaluating its expression would not reveal.

A divisor or a logarithm that is still in the expression gives NaN wherever it fails. One that SymPy has
cancelled, as in (a-b)/(a-b), does not; nor does a radicand that is below 0 by less than its rounding error.
"""

from contextlib import suppress

import sympy
from sympy import Expr

from featproof.numeric.arithmetic.exact_values import sign_at
from featproof.numeric.scoring.evaluators import Evaluator, evaluator
from featproof.symbolic.algebra.expressions import probit
from featproof.symbolic.algebra.folding import NotReal
from featproof.symbolic.algebra.guarded import guarded, held
from featproof.symbolic.language.binders import is_scalar
from featproof.symbolic.language.domains import domain
from featproof.symbolic.language.statements import Logic, Relation
from featproof.symbolic.language.terms import Term, subterms
from featproof.symbolic.metric import Formula, Metric
from featproof.symbolic.tables import Table


def hidden_conditions(metric: Metric, branches: int, classes: int) -> list[tuple[Evaluator, bool]]:
    """Functions of the cells that must be above 0, each with whether below 0 will also do."""
    table, generic = Table.of_variables(branches, classes), metric.generic(classes)
    # The tests hold each declared metric to having no negative radicand.
    hidden = _hidden(generic or metric.over(table), roots_count=isinstance(metric.definition, Formula))
    if hidden and generic:
        hidden = _conditions(metric.over(table))
    return [
        (evaluator(-x.difference if x.op == "<" else x.difference, table.cells), x.op == "!=") for x in hidden
    ]


def _hidden(term: Term, roots_count: bool) -> list[Relation]:
    expr = guarded(term)
    divisors = {_bare(x.base) for x in expr.atoms(sympy.Pow) if x.exp.is_Rational and x.exp < 0}
    radicands = {_bare(x.base) for x in expr.atoms(sympy.Pow) if not x.exp.is_Integer}
    shares = {_bare(x.args[0]) for x in expr.atoms(probit)}
    shown = {
        "!=": divisors,
        ">": {_bare(x.args[0]) for x in expr.atoms(sympy.log)} | shares,
        "<": shares,
        ">=": set() if roots_count else radicands,
    }
    return [x for x in _conditions(term) if guarded(x.left) not in shown[x.op]]


def _conditions(term: Term) -> list[Relation]:
    """Of two conditions either of which will do, only the first, which is the usual one."""
    counts = (part for part in subterms(term) if part.op in ("variable", "entry"))
    found = (x.parts[0] if isinstance(x, Logic) else x for x in domain(term, counts))
    return [x for x in found if isinstance(x, Relation) and not _holds_always(x)]


def _holds_always(condition: Relation) -> bool:
    """Such as one on the value of a parameter."""
    is_constant = not condition.left.variables and is_scalar(condition.left)
    with suppress(NotReal):
        return is_constant and sign_at(condition.difference, {}) in condition.signs
    return False


def _bare(expr: Expr) -> Expr:
    return expr.args[0] if isinstance(expr, held) else expr
