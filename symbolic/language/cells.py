"""Formulas and metrics at other cells: those of a written table, of an array, or of one class of either."""

from collections.abc import Callable, Iterable, Sequence

from featproof.symbolic.counts import COUNTS
from featproof.symbolic.errors import InputError, Misused
from featproof.symbolic.language import arrays, terms
from featproof.symbolic.language.binders import summed
from featproof.symbolic.language.limits import MAX_CELLS, require_size
from featproof.symbolic.language.terms import ONE, Term, add, substitute, subterms
from featproof.symbolic.metric import Metric

_TWO = terms.number(2)
#: TN, FN, FP and TP.
_Four = Sequence[Term]


class Cells:
    """A cell may be any positive number, or with `may_be_empty` also 0. Elsewhere a formula has no value."""

    def __init__(self, may_be_empty: bool, is_real: Callable[[Term], bool]) -> None:
        """`is_real` tells the variables that are not counts."""
        self.may_be_empty = may_be_empty
        self.is_real = is_real

    def formula_at(self, name: str, formula: Term, table: Sequence[Term]) -> Term:
        rows = _rows(name, table)
        if [len(row) for row in rows] != [2, 2]:
            raise Misused(_FOUR_CELLS.format(name=name))
        cells = [self._cell(cell) for row in rows for cell in row]
        return self._needing(self._at(formula, cells), cells)

    def metric_at(self, metric: Metric, table: Sequence[Term]) -> Term:
        is_two_by_two = metric.two_branches and metric.two_classes
        if table[0].op == "array" and not (is_two_by_two and arrays.shape(table[0]) == (_TWO, _TWO)):
            return self._of_array(metric, table)
        rows = [[self._cell(cell) for cell in row] for row in _rows(metric.name, table)]
        return self._needing(metric.of(rows), (cell for row in rows for cell in row))

    def _of_array(self, metric: Metric, table: Sequence[Term]) -> Term:
        sizes = arrays.shape(table[0])
        if len(table) > 1 or len(sizes) != 2:
            raise Misused(f"{metric.name} takes one table: an array with two indices.")
        try:
            return metric.of_array(lambda i, j: self._cell(arrays.item(table[0], i, j)), *sizes)
        except InputError as error:
            raise Misused(str(error)) from None

    def average(self, kind: str, formula: Term, table: Term) -> Term:
        """Of a formula in the four cells, with each class in turn as the positive one."""
        sizes = arrays.shape(table)
        if len(sizes) != 2 or sizes[0] is not sizes[1] or sizes[0] is ONE:
            raise Misused(f"{kind} takes a square table, with a row for each predicted class.")
        if table.op == "list":
            _rows(kind, [table])
        classes = _Classes(table, self._cell)

        def score(k: Term) -> Term:
            return self._at(formula, classes.against_rest(k))

        if kind == "micro":
            found = self._at(formula, [classes.total_of_cell(place) for place in range(4)])
        elif kind == "macro":
            found = classes.sum(score) / sizes[0]
        else:
            found = classes.sum(lambda k: classes.column(k) / classes.total * score(k))
        is_plain = all(map(self._plainly_positive, classes.as_given()))
        return found if is_plain else add([found, 0 * classes.total])

    def _at(self, formula: Term, cells: _Four) -> Term:
        if any(part.op == "shuffled" for part in subterms(formula)) and not all(map(self._is_count, cells)):
            raise Misused("A shuffled table has whole counts: each cell must be a sum or product of counts.")
        return require_size(substitute(formula, dict(zip(COUNTS, cells, strict=True))))

    def _needing(self, term: Term, cells: Iterable[Term]) -> Term:
        """The same value, but real only where the cells that the formula does not use are real too."""
        used = set(subterms(term))
        may_lack_a_value = ("positive", "holds", "power") if self.may_be_empty else ("positive", "holds")

        def is_left_out(cell: Term) -> bool:
            if cell.op in ("add", "mul"):  # it may have been merged into a larger one
                return any(part.op in may_lack_a_value and part not in used for part in subterms(cell))
            return bool(cell.args) and cell not in used

        return add([term, *(0 * cell for cell in cells if is_left_out(cell))])

    def _is_count(self, term: Term) -> bool:
        if term.op in ("add", "mul"):
            return all(map(self._is_count, term.args))
        if term.op == "number":
            return bool(term.value > 0 and term.value.denominator == 1)
        return term.op == "variable" and not self.is_real(term)

    def _cell(self, cell: Term) -> Term:
        """The cell, as a term that is real only where it may be a cell."""
        if self._plainly_positive(cell):
            return cell
        return terms.sqrt(cell) ** 2 if self.may_be_empty else terms.positive(cell)

    def _plainly_positive(self, term: Term) -> bool:
        """Built from counts and positive numbers by + * /. Where cells may be empty, it may then be 0."""
        match term.op:
            case "variable":
                return not self.is_real(term)
            case "entry":
                return bool(term.value[1] == "count")
            case "number":
                return bool(term.value > 0)
            case "power":
                return term.args[1].value == -1 and self._plainly_positive(term.args[0])
            case "sum":
                return term.args[1] is ONE and self._plainly_positive(term.args[2])
            case "add":
                always = [part for part in term.args if not self._is_switched(part)]
                return bool(always) and all(map(self._plainly_positive, always))
            case "mul":
                return all(map(self._plainly_positive, term.args))
        return term.op == "positive"

    def _is_switched(self, term: Term) -> bool:
        """A product such as 2*delta(i, 1), which is positive or 0."""
        factors = term.args if term.op == "mul" else (term,)
        others = [factor for factor in factors if factor.op != "holds"]
        return len(others) < len(factors) and all(map(self._plainly_positive, others))


class _Classes:
    """A square table, with a row for each predicted class and a column for each true one."""

    def __init__(self, table: Term, as_cell: Callable[[Term], Term]) -> None:
        self.table, self.as_cell = table, as_cell
        self.size = arrays.shape(table)[0]
        self.total = self.sum(self.row)

    def as_given(self) -> list[Term]:
        """Each cell of a written table. Those of an array are all alike, so their sum stands for them."""
        if self.table.op == "array":
            return [self.sum(lambda i: self.sum(lambda j: arrays.item(self.table, i, j)))]
        return [cell for row in self.table.args for cell in row.args]

    def sum(self, term: Callable[[Term], Term]) -> Term:
        return (
            summed(self.size, term) if self.table.op == "array" else add(map(term, arrays.places(self.size)))
        )

    def cell(self, i: Term, j: Term) -> Term:
        return self.as_cell(arrays.item(self.table, i, j))

    def row(self, k: Term) -> Term:
        return self.sum(lambda j: self.cell(k, j))

    def column(self, k: Term) -> Term:
        return self.sum(lambda i: self.cell(i, k))

    def against_rest(self, k: Term) -> _Four:
        hit = self.cell(k, k)
        if self.table.op == "array":
            row, column = self.row(k), self.column(k)
            return self.total - row - column + hit, column - hit, row - hit, hit
        rest = [other for other in arrays.places(self.size) if other is not k]
        neither = add(self.cell(i, j) for i in rest for j in rest)
        return neither, add(self.cell(i, k) for i in rest), add(self.cell(k, j) for j in rest), hit

    def total_of_cell(self, place: int) -> Term:
        return self.sum(lambda k: self.against_rest(k)[place])


_FOUR_CELLS = (
    "{name} is a formula in four cells. Only the catalogue's metrics take more; to average it over the "
    "classes of a square table, write macro({name}, C)."
)


def _rows(name: str, arguments: Sequence[Term]) -> list[Sequence[Term]]:
    """Four cells, or one table, as rows of cells."""
    table = arguments[0]
    if len(arguments) == 4:
        rows = [arguments[:2], arguments[2:]]
    elif len(arguments) == 1 and table.op == "list" and all(x.op == "list" for x in table.args):
        rows = [row.args for row in table.args]
    elif len(arguments) == 1 and arrays.is_array(table) and len(arrays.shape(table)) == 2:
        if arrays.shape(table) != (_TWO, _TWO):
            raise Misused(_FOUR_CELLS.format(name=name))
        rows = [[arrays.item(table, i, j) for j in (ONE, _TWO)] for i in (ONE, _TWO)]
    else:
        raise Misused(
            f"{name} is not a function of these arguments. Write a product with *, "
            f"or give it four cells, as in {name}(a, b, c, d + 1)."
        )
    for row in rows:
        arrays.require_numbers(*row)
    if sum(map(len, rows)) > MAX_CELLS:
        raise Misused(f"The table has more cells than the limit of {MAX_CELLS}.")
    return rows
