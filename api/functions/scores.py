"""Questions about the scores of single tables."""

import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from typing import Any

from sympy import Expr

from featproof.numeric.arithmetic.exact_values import as_number
from featproof.numeric.scoring import comparison
from featproof.numeric.scoring.exact_scores import exact_score
from featproof.numeric.scoring.kernels import Rows
from featproof.proofs.deciding.scoring_limits import SECONDS, bounded
from featproof.results.comparison import Comparison
from featproof.symbolic.algebra.guarded import unguarded
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language.keywords import Let, setting_of
from featproof.symbolic.typed_metric import MetricLike, find_metric

MAX_COUNT = 10**100
MAX_DIGITS = 1000


def score(metric: MetricLike, table: Any, *, let: Let = (), timeout: float = SECONDS) -> Expr:
    """The exact score of a table: (a, b, c, d), or rows of class counts.

    Rows are branches or predictions, and columns are true classes; scikit-learn has it the other way round.
    `let` holds definitions and values of parameters, such as "beta = 2".

    >>> import featproof
    >>> featproof.score("f1", (5, 3, 1, 3))
    3/5
    """
    chosen = find_metric(metric, setting_of(let))
    return unguarded(as_number(bounded(timeout, exact_score, chosen, _rows(table))))


def compare(
    metric: MetricLike, first: Any, second: Any, *, digits: int = 50, let: Let = (), timeout: float = SECONDS
) -> Comparison:
    """The certified order of two tables' scores, and whether accuracy orders them the other way.

    >>> import featproof
    >>> featproof.compare("gini", (5, 3, 1, 3), (4, 1, 2, 5)).order
    '<'
    """
    chosen, tables = find_metric(metric, setting_of(let)), (_rows(first), _rows(second))
    if len(tables[0][0]) != len(tables[1][0]):
        raise InputError("The two tables must have the same number of classes.")
    if not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"--digits takes from 1 to {MAX_DIGITS:,}, not {digits}.")
    return Comparison._of(bounded(timeout, comparison.compare, chosen, *tables, digits))


def read_counts(cells: Any) -> tuple[int, ...]:
    counts = []
    for cell in re.findall(r"[^\s,;()\[\]]+", cells) if isinstance(cells, str) else cells:
        try:
            count = Decimal(cell if isinstance(cell, int) else str(cell))
            whole = count.is_finite() and count == count.to_integral_value()
        except InvalidOperation:
            whole = False
        if not whole or not 0 <= count <= MAX_COUNT:
            raise InputError(
                f"Counts are whole numbers from 0 to 10^100, none negative; got {shorten(str(cell))}."
            )
        counts.append(int(count))
    return tuple(counts)


def _rows(table: Any) -> Rows:
    if isinstance(table, str):
        table = re.findall(r"\[([^\[\]]*)\]", table) if table.count("[") > 1 else read_counts(table)
    try:
        table = list(getattr(table, "values", table))
    except TypeError:
        table = []
    if all(isinstance(row, Iterable) for row in table):
        rows = tuple(map(read_counts, table))
    else:
        rows = ((flat := read_counts(table))[:2], flat[2:])
    if len(rows) < 2 or len({len(row) for row in rows}) > 1 or len(rows[0]) < 2:
        raise InputError("A table is four counts a,b,c,d, or rows of class counts such as [[3,1,0],[1,2,4]].")
    if not any(map(any, rows)):
        raise InputError("A table needs at least one count above zero.")
    return rows
