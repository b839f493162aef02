"""The way from a metric's definition to a form in sums over K classes.

The table T has J branches. Branch j has the weight p[j], and in it class k has the share q[j,k]; among all
rows that class has the share m[k]. A square table has a branch for each class, and d[k] of its rows lie on
the diagonal there. Nothing here is trusted: each form is proved equal to the one before.
"""

from collections.abc import Callable

from featproof.symbolic.algebra.derivation import Form, require_other_names
from featproof.symbolic.algebra.expressions import with_plain_logs
from featproof.symbolic.algebra.gathering import compacted, gathered
from featproof.symbolic.algebra.indexed import from_indexed, j, k, to_indexed, with_entries
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language.statements import Array, Relation
from featproof.symbolic.language.terms import Term, substitute, variable
from featproof.symbolic.metric import Metric
from featproof.symbolic.tables import BRANCHES, CLASSES, TWO, Axis, Row, Table

N = variable("N")
#: The cells, the totals of the rows and of the columns, and the shares. Only their names are used.
T, R, C, p, q, m, d = (Array(name, "positive", ()) for name in "TRCpqmd")
_ORIENTED = (
    "Its rows are branches or predictions, and its columns true classes; scikit-learn has it the other way "
    "round."
)


class ClassDerivation:
    """`counts` is the table that the forms are about, and `definition` the metric of it."""

    def __init__(self, metric: Metric) -> None:
        if metric.two_classes and not metric.any_square:
            raise InputError(
                f"{shorten(metric.name)} is defined for two classes, so it has no form for K of them. "
                "Leave out --classes."
            )
        require_other_names(metric, lambda name: name in tuple("NJKjkTRCpqmd"))
        self.metric = metric
        self.rows = CLASSES if metric.any_square else TWO if metric.two_branches else BRANCHES
        self.counts = Array(T.name, "count", (self.rows, CLASSES))
        self.definition = metric.of_array(self.counts.at, self.rows, CLASSES)

    @property
    def about(self) -> str:
        """The table, in words."""
        if self.metric.any_square:
            return "T is a table of positive counts, with a row for each predicted class of K."
        rows = "two" if self.rows is TWO else "J"
        return f"T is a table of positive counts, with {rows} branches and K classes. {_ORIENTED}"

    def forms(self) -> list[Form]:
        in_counts = self._definition_in(T.at, R.at, C.at)
        in_shares = compacted(with_plain_logs(to_indexed(self._in_shares())))
        forms = [
            Form("Definition", in_counts, self._margins()),
            Form("Change to shares", from_indexed(in_shares), self._shares()),
        ]
        if (by_class := gathered(in_shares)) != in_shares:
            forms.append(Form("Gather the terms of each class", from_indexed(by_class)))
        return forms

    def in_counts(self, form: Term) -> Term:
        """A form with each of its names written out, by the meanings that the steps give."""
        listed = {TWO: Axis.of(2)}
        entries: dict[str, Callable[..., Term]] = {T.name: self.counts.at}
        total, *others = *self._margins(), *self._shares()

        def written_out(term: Term) -> Term:
            return substitute(with_entries(term, entries, listed), {N: rows_in_all})

        def meaning(defined: Relation) -> Callable[..., Term]:
            right = written_out(defined.right)
            return lambda *indices: substitute(right, dict(zip(defined.left.args, indices, strict=True)))

        rows_in_all = with_entries(total.right, entries, listed)
        for defined in others:
            entries[defined.left.value[0]] = meaning(defined)
        return written_out(form)

    def _definition_in(
        self, cell: Callable[[Term, Term], Term], size: Callable[[Term], Term], total: Callable[[Term], Term]
    ) -> Term:
        """The definition, for a table of N rows with these cells, sizes of branches and class totals."""
        classes = Axis(CLASSES)

        def branch(row: Term) -> Row:
            return Row(classes, lambda column: cell(row, column), size(row))

        return self.metric.over(Table(Axis(self.rows), branch, Row(classes, total, N)))

    def _in_shares(self) -> Term:
        def cell(row: Term, column: Term) -> Term:
            on_diagonal = self.metric.any_square and row is column
            return N * d.at(row) if on_diagonal else N * p.at(row) * q.at(row, column)

        return self._definition_in(cell, lambda row: N * p.at(row), lambda column: N * m.at(column))

    def _margins(self) -> tuple[Relation, ...]:
        whole = Table.of_array(T.at, Axis(self.rows), Axis(CLASSES))
        return (
            Relation(N, "==", whole.whole.size),
            Relation(R.at(j), "==", whole.branch(j).size),
            Relation(C.at(k), "==", whole.whole.count(k)),
        )

    def _shares(self) -> tuple[Relation, ...]:
        of_class = Relation(m.at(k), "==", C.at(k) / N)
        if self.metric.any_square:
            return Relation(d.at(k), "==", T.at(k, k) / N), Relation(p.at(k), "==", R.at(k) / N), of_class
        return (
            Relation(p.at(j), "==", R.at(j) / N),
            Relation(q.at(j, k), "==", T.at(j, k) / R.at(j)),
            of_class,
        )
