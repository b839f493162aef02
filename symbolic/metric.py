"""What a metric is: one definition over a table of counts, and the shapes of table that it accepts."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from importlib import import_module
from typing import Any

from featproof.symbolic.counts import COUNTS
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.domains import domain
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Proposition, relations
from featproof.symbolic.language.terms import (
    Term,
    TermLike,
    as_term,
    number,
    substitute,
    subterms,
)
from featproof.symbolic.tables import BRANCHES, SPLIT, TWO, Axis, NotListed, Table


@dataclass(frozen=True)
class Source:
    """Where a definition was confirmed. `note` says where sources disagree, or how we depart from them."""

    citation: str
    link: str = ""
    note: str = ""


@dataclass(frozen=True)
class Formula:
    """A definition that is given as a term in a, b, c, d."""

    term: Term

    def __call__(self, table: Table) -> Term:
        return substitute(self.term, dict(zip(COUNTS, table.cells, strict=True)))


@dataclass(frozen=True)
class Metric:
    """A score of a table of counts; higher is better.

    `definition` takes the table, and each of `parameters` by keyword. `range` holds the bounds of the score
    of a split, with None where it has none. `scores_unsplit` says that the definition also scores a table
    with one branch or one class, which otherwise scores 0. `any_square` says that, in spite of `two_branches`
    and `two_classes`, it takes a square table of any size, whose rows are predictions of the classes.

    `convex` says that, for given class totals, the score is a convex function of one branch's counts. A
    scan may then skip thresholds that lie between poor ones. The tests hold each such declaration to that.

    `given` holds conditions on the parameters that stay symbolic. `has_kinks` says that a derivative in a
    typed formula may have a kink.
    """

    name: str
    definition: Callable[..., Term] = field(repr=False)
    summary: str = ""
    two_branches: bool = False
    two_classes: bool = False
    convex: bool = False
    scores_unsplit: bool = False
    aliases: tuple[str, ...] = ()
    parameters: tuple[tuple[str, Term], ...] = ()
    range: "tuple[TermLike | None, TermLike | None]" = (None, None)
    source: Source | None = None
    any_square: bool = False
    given: tuple[Proposition, ...] = ()
    has_kinks: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        """A declaration takes its function's name in the module, so the function travels as that name."""
        values = {item.name: getattr(self, item.name) for item in fields(self)}
        home = self.definition.__module__, getattr(self.definition, "__name__", "")
        if isinstance(getattr(import_module(home[0]), home[1], None), Metric):
            del values["definition"]
            return _declared, (*home, values)
        return Metric, tuple(values.values())

    def over(self, table: Table) -> Term:
        return self.definition(table, **dict(self.parameters))

    def generic(self, classes: int) -> Term | None:
        """The score as sums over any number of branches; None if the definition reads single branches."""
        if self.any_square:
            return None
        try:
            term = self.over(Table.generic(classes))
        except NotListed:
            return None
        counts_them = any(BRANCHES in part.args for part in subterms(term) if part.op != "sum")
        return None if counts_them else term

    @cached_property
    def term(self) -> Term:
        """The score of the split a, b, c, d."""
        return self.over(SPLIT)

    @cached_property
    def free(self) -> tuple[str, ...]:
        """The names of the parameters that stay symbolic."""
        names = self.term.variables.union(*(x.difference.variables for x in relations(*self.given)))
        return tuple(sorted(names - {count.value for count in COUNTS}))

    @cached_property
    def domain(self) -> tuple[Proposition, ...]:
        """The conditions for `term` to be real at positive counts, innermost first."""
        return domain(self.term, COUNTS)

    def of(self, rows: Iterable[Iterable[TermLike]]) -> Term:
        """The score of any table, given as rows of class counts."""
        cells = [tuple(row) for row in rows]
        if len(cells) < 2 or len(cells[0]) < 2 or any(len(row) != len(cells[0]) for row in cells):
            raise InputError(
                f"{self.name} takes a table of two rows or more, each with the same two or more counts."
            )
        self.require_shape(len(cells), len(cells[0]))
        return self.over(Table.of(cells))

    def of_array(self, cell: Callable[[Term, Term], Term], rows: Term, columns: Term) -> Term:
        """The score of a table of any size, in indexed sums. Rows are branches or predictions.

        `cell` takes a row's index and a column's. Each size is a variable or a number. One that the metric
        needs to be 2 is written out.
        """
        if self.any_square:
            self._require_square(rows, columns)
            return self.over(Table.of_array(cell, Axis(rows), Axis(columns)))
        shape = f"{as_text(rows)}×{as_text(columns)}"
        if self.two_classes and columns is not TWO:
            advice = f" macro({self.name}, …) averages it over the classes." if self.two_branches else ""
            raise InputError(f"{self.name} is defined for two classes, and the table is {shape}.{advice}")
        if self.two_branches and rows is not TWO:
            raise InputError(f"{self.name} is defined for two branches, and the table is {shape}.")
        branches, classes = Axis(rows, listed=self.two_branches), Axis(columns, listed=self.two_classes)
        return self.over(Table.of_array(cell, branches, classes))

    def at(self, values: Mapping[str, TermLike], name: str = "") -> "Metric":
        """The metric with those of its parameters that `values` names set to them, numbers or not."""
        parameters = tuple((key, as_term(values.get(key, value))) for key, value in self.parameters)
        if parameters == self.parameters:
            return replace(self, name=name) if name else self
        # What was declared of the usual values need not hold of others.
        return replace(self, name=name or self.name, parameters=parameters, convex=False, range=(None, None))

    def require_shape(self, branches: int, classes: int) -> None:
        if self.any_square:
            self._require_square(number(max(branches, 2)), number(max(classes, 2)))
        elif self.two_classes and classes > 2:
            raise InputError(
                f"{self.name} is defined for two classes, and there are {classes}. "
                "Choose another metric, such as information_gain."
            )
        elif self.two_branches and branches > 2:
            raise InputError(
                f"{self.name} is defined for two branches, and there are {branches}. "
                "Choose another metric, or score two-way splits."
            )

    def require_splits_of(self, classes: int) -> None:
        """A split's branches are not predictions of the classes, even where there are as many."""
        if self.any_square and classes > 2:
            raise InputError(
                f"{self.name} scores splits of two classes, and there are {classes}. With more it needs a "
                "prediction of each class, which a split is not. Choose another metric, such as "
                "information_gain."
            )
        self.require_shape(2, classes)

    def _require_square(self, rows: Term, columns: Term) -> None:
        if rows is not columns:
            raise InputError(
                f"{self.name} takes a square table, with a row for each predicted class, and this one is "
                f"{as_text(rows)}×{as_text(columns)}."
            )


def formula_metric(text: str, term: Term) -> Metric:
    return Metric(text, Formula(term), "A typed formula.", two_branches=True, two_classes=True)


def _declared(module: str, name: str, values: dict[str, Any]) -> Metric:
    return Metric(definition=getattr(import_module(module), name).definition, **values)
