"""What a metric is: one definition over a table of counts, and the shapes of table that it accepts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sympy import Expr, S

from featproof.symbolic.counts import SPLIT, Table
from featproof.symbolic.errors import InputError


@dataclass(frozen=True)
class Metric:
    """A score of a table of counts; higher is better.

    `convex` says that, for given class totals, the score is a convex function of one branch's counts. A
    scan may then skip thresholds that lie between poor ones. The tests hold each such declaration to that.
    """

    name: str
    definition: Callable[[Table], Expr] = field(repr=False)
    summary: str = ""
    two_branches: bool = False
    two_classes: bool = False
    convex: bool = False
    scores_unsplit: bool = False

    @cached_property
    def expr(self) -> Expr:
        """The score of the split a, b, c, d."""
        return self.definition(SPLIT)

    def require_shape(self, branches: int, classes: int) -> None:
        if self.two_classes and classes > 2:
            raise InputError(
                f"{self.name} is defined for two classes, and there are {classes}. "
                "Choose another metric, such as information_gain."
            )
        if self.two_branches and branches > 2:
            raise InputError(
                f"{self.name} is defined for two branches, and there are {branches}. "
                "Choose another metric, or score two-way splits."
            )

    def exact(self, rows: Sequence[Sequence[Any]]) -> Expr:
        """The exact score of rows of counts. Empty branches and classes are left out."""
        columns = [column for column in zip(*(row for row in rows if any(row)), strict=True) if any(column)]
        if not columns:
            raise InputError("A table needs at least one count above zero.")
        self.require_shape(len(columns[0]), len(columns))
        if min(len(columns), len(columns[0])) < 2 and not self.scores_unsplit:
            return S.Zero
        value = self.definition(Table.of(zip(*columns, strict=True)))
        return S.Infinity if value is S.ComplexInfinity else value
