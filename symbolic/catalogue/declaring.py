"""Declaring a metric: its function's name and docstring become its name and summary."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from featproof.symbolic.counts import COUNTS
from featproof.symbolic.language.terms import Term, TermLike, as_term, substitute, variable
from featproof.symbolic.metric import Formula, Metric
from featproof.symbolic.tables import SPLIT, Table

CATALOGUE: dict[str, Metric] = {}
Declaration = Callable[[Callable[..., Term]], Metric]
_TWO_BY_TWO: dict[str, Any] = {"two_branches": True, "two_classes": True, "scores_unsplit": True}


def metric(parameters: Mapping[str, TermLike] | None = None, **traits: Any) -> Declaration:
    """For a function of a table.

    `parameters` gives each one's usual value, and `traits` are the other fields of Metric.
    """

    def declare(definition: Callable[..., Term]) -> Metric:
        name, summary = definition.__name__, definition.__doc__ or ""
        values = tuple((key, as_term(value)) for key, value in (parameters or {}).items())
        CATALOGUE[name] = Metric(name, definition, summary, parameters=values, **traits)
        return CATALOGUE[name]

    return declare


def two_by_two(parameters: Mapping[str, TermLike] | None = None, **traits: Any) -> Declaration:
    """For a formula in a, b, c, d and the names that counts.py builds from them. It takes no table."""

    def declare(formula: Callable[..., Term]) -> Metric:
        @wraps(formula)
        def definition(table: Table, **values: Term) -> Term:
            # Parameters go in with the cells, so that a value that mentions a count keeps its meaning.
            written = formula(**{name: variable(name) for name in values})
            cells = dict(zip(COUNTS, table.cells, strict=True))
            return substitute(written, cells | {variable(name): value for name, value in values.items()})

        return metric(parameters, **_TWO_BY_TWO, **traits)(definition)

    return declare


def square(**traits: Any) -> Declaration:
    """For a function of a square table, whose rows are predictions of the classes in its columns."""

    def declare(formula: Callable[[Table], Term]) -> Metric:
        @wraps(formula)
        def definition(table: Table) -> Term:
            # As for any formula in a, b, c, d, a cell that is itself a sum or a product stays whole.
            return Formula(formula(SPLIT))(table) if table.is_two_by_two else formula(table)

        return metric(**_TWO_BY_TWO, any_square=True, **traits)(definition)

    return declare
