"""The exact score of one table."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from featproof.numeric.arithmetic.exact_values import value_at, value_of
from featproof.symbolic.algebra.folding import NotReal, Value
from featproof.symbolic.algebra.limits import NoLimit
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.terms import Term
from featproof.symbolic.metric import Metric
from featproof.symbolic.tables import Table

Counts = Sequence[Sequence[int | Fraction]]


def is_split(rows: Counts) -> bool:
    """Whether there are two branches or more, and no branch or class is empty."""
    return len(rows) > 1 and all(map(any, (*rows, *zip(*rows, strict=True))))


def exact_score(metric: Metric, rows: Counts) -> Value | float:
    """A fraction, a term without variables, or an infinite float.

    Empty branches and classes are left out, except where row k must stay the prediction of class k.
    """
    kept = _without_empty_lines(rows)
    is_large_square = len(rows) == len(rows[0]) > 2
    if metric.any_square and (is_large_square or max(len(kept), len(kept[0])) > 2):
        return _own_value(metric, rows)
    metric.require_shape(len(kept), len(kept[0]))
    if min(len(kept), len(kept[0])) < 2:
        if not metric.scores_unsplit:
            return Fraction(0)
        if metric.generic(len(kept[0])) is None:
            return _own_value(metric, rows)
    term, variables = _term(metric, len(kept), len(kept[0]))
    cells = ",".join(str(count) for row in rows for count in row)
    try:
        return value_at(term, dict(zip(variables, (x for row in kept for x in row), strict=True)))
    except NotReal as error:
        raise InputError(f"{metric.name} is not a real number at the table {cells}: {error}.") from None
    except NoLimit:
        raise InputError(
            f"{metric.name} has no value at the table {cells}, and no limit was found as its empty cells "
            "shrink to 0."
        ) from None


def _own_value(metric: Metric, rows: Counts) -> Value:
    """For a definition that reads each branch: its own value, and 0 where it has none."""
    both = [*rows, [0] * len(rows[0])][: max(len(rows), 2)]
    try:
        return value_of(metric.of(both))
    except NotReal:
        return Fraction(0)


def _without_empty_lines(rows: Counts) -> Counts:
    columns = [column for column in zip(*(row for row in rows if any(row)), strict=True) if any(column)]
    if not columns:
        raise InputError("A table needs at least one count above zero.")
    return list(zip(*columns, strict=True))


@lru_cache(maxsize=256)
def _term(metric: Metric, branches: int, classes: int) -> tuple[Term, tuple[Term, ...]]:
    table = Table.of_variables(branches, classes)
    return metric.over(table), table.cells
