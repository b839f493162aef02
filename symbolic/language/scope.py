"""What each name means, and a written formula with all its names written out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from featproof.symbolic import catalogue
from featproof.symbolic.counts import COUNTS
from featproof.symbolic.errors import InputError, did_you_mean, pointing_at, shorten
from featproof.symbolic.language import terms
from featproof.symbolic.language.built_in import FUNCTIONS, QUANTITIES, built_in_names
from featproof.symbolic.language.definitions import (
    Definition,
    declared_variables,
    plain_source,
    read_definitions,
)
from featproof.symbolic.language.limits import (
    MAX_ARGUMENTS,
    MAX_CELLS,
    MAX_EXPANSIONS,
    require_size,
    require_tame,
)
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Setting
from featproof.symbolic.language.terms import Term, rational, substitute, subterms
from featproof.symbolic.language.unsupported import unsupported, unsupported_around
from featproof.symbolic.metric import Metric

_CURES = {
    "e": "Write exp(1) for Euler's number.",
    "n": "The number of rows is N.",
    "log10": "Write log(x)/log(10).",
    "log_10": "Write log(x)/log(10).",
}


class _Misused(Exception):
    """What is wrong with the name in hand."""


class Scope:
    """The user's names hide the built-in ones, which keep their meaning inside each other."""

    def __init__(self, setting: Setting) -> None:
        self.definitions = read_definitions(setting)
        self.variables = declared_variables(setting)
        self.empty_cells = setting.empty_cells
        self._expanded: dict[tuple[str, tuple[Term, ...]], Term] = {}
        self._work = 0
        self._setting_parameters: set[str] = set()
        for name in self.variables.keys() & self.definitions.keys():
            raise InputError(f"{name} is both defined and declared as a variable. Rename one of them.")

    def written_out(self, written: Term, source: str) -> Term:
        """`source` is the text that `written` was read from, for messages."""
        return require_tame(self._expand(written, source, {}, ""))

    def is_own(self, name: str) -> bool:
        return name in self.variables or name in self.definitions

    def known(self) -> list[str]:
        return [*self.variables, *self.definitions, *built_in_names()]

    def source(self, text: str) -> str:
        """The text as it is read: on one line, with its LaTeX turned into plain text."""
        parameters = {name: definition.parameters for name, definition in self.definitions.items()}
        return plain_source(text, {**dict.fromkeys(self.variables, ()), **parameters})

    def _expand(self, written: Term, source: str, bound: Mapping[str, Term], inside: str) -> Term:
        done: dict[Term, Term] = {}
        parts = list(subterms(written))
        self._spend(len(parts))
        for part in parts:
            arguments = tuple(done[x] for x in part.args)
            try:
                done[part] = require_size(self._meaning(part, arguments, bound))
            except _Misused as error:
                place = _place_of(part, source)
                cause = self._missing_products(written, part, bound) or str(error)
                cause = unsupported_around(source, place) or cause
                raise InputError(f"{inside}At {pointing_at(source, place)}: {cause}") from None
        if done[written].op == "list":
            raise InputError(f"{inside}{_ROWS}")
        return done[written]

    def _missing_products(self, written: Term, fault: Term, bound: Mapping[str, Term]) -> str | None:
        """The cure for ad - bc, if that is the fault."""
        known = [*bound, *self.known()]
        folded = {name.casefold() for name in known}

        def spelt_out(part: Term) -> Term:
            if part.op != "name" or part.args or part.value.casefold() in folded:
                return part
            factors = re.findall(r"T[PN]|F[PN]|.", part.value)
            is_product = set(factors) <= set(known) and len(set(factors)) == len(factors)
            return terms.mul(map(terms.named, factors)) if is_product else part

        if spelt_out(fault) is fault or unsupported(fault.value):
            return None
        cure = shorten(as_text(terms.rebuilt(written, spelt_out)), 200)
        return f"{fault.value!r} is not a name. Write each product with *, as in {cure}."

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_EXPANSIONS:
            raise InputError(f"Writing out the definitions is past the limit of {MAX_EXPANSIONS:,} steps.")

    def _meaning(self, part: Term, arguments: tuple[Term, ...], bound: Mapping[str, Term]) -> Term:
        if part.op == "name":
            return self._named(part.value, arguments, bound)
        if part.op == "decimal":
            return terms.number(Fraction(Decimal(part.value)))
        if part.op != "list":
            _require_numbers(arguments)
        if part.op == "power":
            return arguments[0] ** _folded(require_tame(arguments[1]))
        return Term(part.op, arguments, part.value)

    def _named(self, name: str, arguments: tuple[Term, ...], bound: Mapping[str, Term]) -> Term:
        if name in bound or name in self.variables:
            if arguments:
                raise _Misused(f"{name!r} is not a function. Write a product with *.")
            return bound.get(name) or terms.variable(name)
        if definition := self.definitions.get(name):
            if not definition.parameters:
                return self._at_cells(name, self._defined(definition, ()), arguments)
            _require_arguments(name, arguments, len(definition.parameters))
            return self._defined(definition, arguments)
        if name in QUANTITIES:
            return self._at_cells(name, QUANTITIES[name], arguments)
        if name in FUNCTIONS:
            if name not in ("min", "max"):
                _require_arguments(name, arguments, 1)
            elif not 2 <= len(arguments) <= MAX_ARGUMENTS:
                raise _Misused(f"{name} takes from 2 to {MAX_ARGUMENTS} arguments.")
            _require_numbers(arguments)
            return FUNCTIONS[name](*arguments)
        if metric := catalogue.named(name):
            return self._scored(metric, arguments, bound)
        raise _Misused(self._unknown(name, bool(arguments), [*bound, *self.known()]))

    def _defined(self, definition: Definition, arguments: tuple[Term, ...]) -> Term:
        key = definition.name, arguments
        if key not in self._expanded:
            bound = dict(zip(definition.parameters, arguments, strict=True))
            inside = f"In the definition of {definition.name}: "
            self._expanded[key] = self._expand(definition.body, definition.source, bound, inside)
        return self._expanded[key]

    def _at_cells(self, name: str, term: Term, arguments: tuple[Term, ...]) -> Term:
        if not arguments:
            return term
        rows = _rows(name, arguments)
        if [len(row) for row in rows] != [2, 2]:
            raise _Misused(f"{name} is a formula in four cells. Only the catalogue's metrics take more.")
        parts = list(subterms(term))
        self._spend(len(parts))
        cells = dict(zip(COUNTS, map(self._cell, (*rows[0], *rows[1])), strict=True))
        return _needing(substitute(term, cells), cells.values())

    def _scored(self, metric: Metric, arguments: tuple[Term, ...], bound: Mapping[str, Term]) -> Term:
        """The arguments are a table, values of the metric's parameters, or a table and then values."""
        names = [name for name, _ in metric.parameters]
        table, values = _table_and_values(arguments, len(names))
        if values:
            _require_numbers(values)
            metric = metric.at(dict(zip(names, values, strict=True)))
        elif hidden := [name for name in names if name in bound]:
            call = f"{metric.name}({', '.join(names)})"
            raise _Misused(f"{metric.name} may or may not take this definition's {hidden[0]}. Write {call}.")
        else:
            metric = metric.at({name: self._parameter(metric, name) for name in names if self.is_own(name)})
        rows = [[self._cell(cell) for cell in row] for row in _rows(metric.name, table)] if table else []
        term = require_size(metric.of(rows) if rows else metric.term)
        self._spend(len(list(subterms(term))) if arguments else 0)
        return _needing(term, (cell for row in rows for cell in row))

    def _parameter(self, metric: Metric, name: str) -> Term:
        """The user's own value of one of a metric's parameters."""
        if name in self._setting_parameters:
            raise _Misused(f"The definitions are circular: {name} uses {metric.name}, which takes {name}.")
        self._setting_parameters.add(name)
        value = self._named(name, (), {})
        self._setting_parameters.remove(name)
        return value

    def _cell(self, cell: Term) -> Term:
        """The cell, as a term that is real only where it may be a cell."""
        if self._plainly_positive(cell):
            return cell
        return terms.sqrt(cell) ** 2 if self.empty_cells else terms.positive(cell)

    def _plainly_positive(self, term: Term) -> bool:
        """Built from counts and positive numbers by + * /. Where cells may be empty, it may then be 0."""
        if term.op == "variable":
            return self.variables.get(term.value) != "real"
        if term.op == "number":
            return bool(term.value > 0)
        if term.op == "power":
            return term.args[1].value == -1 and self._plainly_positive(term.args[0])
        return term.op == "positive" or (
            term.op in ("add", "mul") and all(map(self._plainly_positive, term.args))
        )

    def _unknown(self, name: str, applied: bool, known: list[str]) -> str:
        if cause := unsupported(name):
            return f"{name!r} is not defined. {cause}"
        hint = f" {_CURES[name]}" if name in _CURES else did_you_mean(name, known)
        if applied:
            return f"{name!r} is not a function.{hint} Define it, as in --let '{name}(x) = x^2'."
        how = f"Define it with --let, or declare it with --real {name} or --count {name}"
        return f"{name!r} is not a symbol or a metric.{hint} {how} (in a file: real = ['{name}'])."


_ROWS = "Square brackets hold the rows of a table, as in gini([[a, b], [c, d]]). To group, use ( )."


def _needing(term: Term, cells: Iterable[Term]) -> Term:
    """The same value, but real only where the cells that the formula does not use are real too."""
    used = set(subterms(term))
    unused = [cell for cell in cells if cell.args and cell not in used and cell.op not in ("add", "mul")]
    return terms.add([term, *(0 * cell for cell in unused)])


def _place_of(part: Term, source: str) -> int:
    call = r" ?\(" if part.args else r"(?! ?\()"
    found = re.search(rf"\b{part.value}\b{call}" if part.op == "name" else r"\[", source)
    return found.start() if found else 0


def _require_numbers(arguments: Sequence[Term]) -> None:
    if any(argument.op == "list" for argument in arguments):
        raise _Misused(_ROWS)


def _require_arguments(name: str, arguments: tuple[Term, ...], due: int) -> None:
    if len(arguments) != due:
        cure = " For another base, write log(x)/log(10)." if name == "log" and arguments else ""
        count = "one argument" if due == 1 else f"{due} arguments"
        raise _Misused(f"{name} takes {count} in parentheses, and has {len(arguments) or 'none'}.{cure}")
    _require_numbers(arguments)


def _table_and_values(
    arguments: tuple[Term, ...], parameters: int
) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    in_table = 1 if arguments and arguments[0].op == "list" else 4
    if len(arguments) == in_table + parameters:
        return arguments[:in_table], arguments[in_table:]
    return ((), arguments) if len(arguments) == parameters and in_table == 4 else (arguments, ())


def _rows(name: str, arguments: tuple[Term, ...]) -> list[tuple[Term, ...]]:
    if len(arguments) == 4:
        rows: list[tuple[Term, ...]] = [arguments[:2], arguments[2:]]
    elif len(arguments) == 1 and arguments[0].op == "list" and all(x.op == "list" for x in arguments[0].args):
        rows = [row.args for row in arguments[0].args]
    else:
        raise _Misused(
            f"{name} is not a function of these arguments. Write a product with *, "
            f"or give it four cells, as in {name}(a, b, c, d + 1)."
        )
    for row in rows:
        _require_numbers(row)
    if sum(map(len, rows)) > MAX_CELLS:
        raise _Misused(f"The table has more cells than the limit of {MAX_CELLS}.")
    return rows


def _folded(exponent: Term) -> Term:
    """The exponent as one number, if it is made of numbers by + − * / and whole powers."""

    def fold(part: Term) -> Term:
        value = rational(part)
        if part.op == "power" and all(x.op == "number" for x in part.args):
            base, times = (x.value for x in part.args)
            value = base**times if times.denominator == 1 and (base or times >= 0) else None
        return part if value is None else terms.number(value)

    folded = exponent if exponent.variables else terms.rebuilt(exponent, fold)
    return folded if folded.op == "number" else exponent
