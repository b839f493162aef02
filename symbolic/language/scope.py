"""What each name means, and a written formula with all its names written out."""

from featproof.symbolic import catalogue
from featproof.symbolic.counts import COUNTS
from featproof.symbolic.errors import InputError, Misused
from featproof.symbolic.language import arrays, information, misuses
from featproof.symbolic.language.arrays import require_numbers
from featproof.symbolic.language.binders import fresh_index
from featproof.symbolic.language.built_in import FORMS, FUNCTIONS, OF_FORMULAS, QUANTITIES, built_in_names
from featproof.symbolic.language.cells import Cells
from featproof.symbolic.language.declarations import declared
from featproof.symbolic.language.definitions import (
    CELLS,
    Definition,
    has_latex,
    plain_source,
    read_definitions,
)
from featproof.symbolic.language.derivatives import derivative
from featproof.symbolic.language.indices import Indices
from featproof.symbolic.language.kinks import plain
from featproof.symbolic.language.limits import MAX_ARGUMENTS, MAX_ORDER, require_nesting, require_size
from featproof.symbolic.language.shuffling import shuffled_mean
from featproof.symbolic.language.statements import Logic, Proposition, Relation, Setting
from featproof.symbolic.language.terms import ONE, Term, substitute, subterms, variable
from featproof.symbolic.language.writing_out import Place, Writer
from featproof.symbolic.metric import Metric

_Arguments = tuple[Term, ...]


class Scope:
    """The user's names hide the built-in ones, which keep their meaning inside each other.

    `uses_cells` says that what has been written out so far depends on a, b, c or d.
    """

    def __init__(self, setting: Setting) -> None:
        self.definitions = read_definitions(setting)
        self.declared = declared(setting)
        self.variables = self.declared.variables
        self.empty_cells = setting.empty_cells
        self.uses_cells = False
        for name in self.definitions:
            if name in self.declared.roles:
                raise InputError(f"{name} is both defined and declared as a variable. Rename one of them.")
            self.declared.require_no_entry(name)
        #: A size may have the name of a cell, so another variable stands for it until the end.
        self._stand_ins = {variable(name): fresh_index() for name in self.variables if name in CELLS}
        self._reals = {variable(name) for name, kind in self.variables.items() if kind == "real"}
        self._cells = Cells(self.empty_cells, self._reals.__contains__)
        sizes = {self._variable(name): name for name, kind in self.variables.items() if kind == "size"}
        self._writer = Writer(self._named, self.known, Indices(sizes), self.declared.has_sizes)
        self._expanded: dict[tuple[str, _Arguments], Term] = {}
        self._setting_parameters: set[str] = set()
        self._forms_used: set[str] = set()

    def written_out(self, written: Term, source: str) -> Term:
        """`source` is the text that `written` was read from, for messages."""
        return plain(self._finished(self._writer.number(written, Place(source))))

    def proposition(self, written: Proposition, source: str) -> Proposition:
        """A derivative that may have a kink is still held with its formula."""

        def finished(part: Proposition) -> Proposition:
            if isinstance(part, Relation):
                return Relation(self._finished(part.left), part.op, self._finished(part.right))
            return Logic(part.op, tuple(map(finished, part.parts)), tuple(map(self._finished, part.over)))

        return finished(self._writer.proposition(written, Place(source)))

    def is_own(self, name: str) -> bool:
        return name in self.declared.roles or name in self.definitions

    def known(self) -> list[str]:
        return [*self.declared.names, *self.definitions, *built_in_names()]

    @property
    def counts(self) -> list[Term]:
        """The variables beside the cells that are positive."""
        return [self._variable(name) for name, kind in self.variables.items() if kind != "real"]

    def source(self, text: str) -> str:
        """The text as it is read: on one line, with its LaTeX turned into plain text."""
        parameters = {name: definition.parameters for name, definition in self.definitions.items()}
        bodies = (definition.body for definition in self.definitions.values()) if has_latex(text) else ()
        has_forms = any(part.value in OF_FORMULAS for part in subterms(*bodies))
        return plain_source(text, self.declared, parameters, parameters if has_forms else ())

    def _finished(self, term: Term) -> Term:
        if not term.variables.isdisjoint(CELLS):
            self.uses_cells = True
            for name in filter(self.declared.roles.__contains__, CELLS):
                raise InputError(f"The statement uses the four cells, so give your {name} another name.")
        if not self.declared.has_sizes:
            return term
        return require_nesting(substitute(term, {stand_in: x for x, stand_in in self._stand_ins.items()}))

    def _variable(self, name: str) -> Term:
        return self._stand_ins.get(variable(name), variable(name))

    def _named(self, written: Term, arguments: _Arguments, place: Place) -> Term:
        name = written.value
        is_entropy = name in ("H", "I") and name in self.declared.random and bool(arguments)
        if name in place.bound or (name in self.declared.roles and not is_entropy):
            if arguments:
                cure = f"Write {name}[i]" if name in self.declared.arrays else "Write a product with *"
                raise Misused(f"{name!r} is not a function. {cure}.")
            return place.bound.get(name) or self._declared(name)
        if definition := self.definitions.get(name):
            if not definition.parameters:
                return self._at_cells(name, self._defined(definition, ()), arguments)
            _require_arguments(name, arguments, len(definition.parameters))
            return self._defined(definition, arguments)
        if name in QUANTITIES:
            return self._at_cells(name, QUANTITIES[name], arguments)
        if (name == "I" and arguments) or (name == "H" and information.is_of_random_variables(arguments)):
            return information.in_joint_entropies(name, arguments)
        if name in FUNCTIONS:
            return _applied(name, arguments)
        if metric := catalogue.named(name):
            return self._scored(metric, arguments, place)
        if name in FORMS and arguments:
            return self._form(written, arguments, place)
        raise Misused(misuses.unknown(name, bool(arguments), [*place.bound, *self.known()]))

    def _declared(self, name: str) -> Term:
        if array := self.declared.arrays.get(name):
            return arrays.from_formula(tuple(self._stand_ins.get(x, x) for x in array.sizes), array.at)
        return Term("random", value=name) if name in self.declared.random else self._variable(name)

    def _defined(self, definition: Definition, arguments: _Arguments) -> Term:
        key = definition.name, arguments
        if key not in self._expanded:
            bound = dict(zip(definition.parameters, arguments, strict=True))
            place = Place(definition.source, bound, f"In the definition of {definition.name}: ")
            self._expanded[key] = self._writer.value(definition.body, place)
        return self._expanded[key]

    def _at_cells(self, name: str, term: Term, arguments: _Arguments) -> Term:
        if not arguments:
            return term
        if arrays.is_array(term):
            raise Misused(f"{name} is an array. Its indices go in square brackets: {name}[i].")
        require_numbers(term)
        self._spend_on(term)
        return self._cells.formula_at(name, term, arguments)

    def _scored(self, metric: Metric, arguments: _Arguments, place: Place) -> Term:
        """The arguments are a table, values of the metric's parameters, or a table and then values."""
        names = [name for name, _ in metric.parameters]
        table, values = _table_and_values(arguments, len(names))
        if values:
            require_numbers(*values)
            metric = metric.at(dict(zip(names, values, strict=True)))
        elif hidden := [name for name in names if name in place.bound]:
            call = f"{metric.name}({', '.join(names)})"
            raise Misused(f"{metric.name} may or may not take this definition's {hidden[0]}. Write {call}.")
        else:
            metric = metric.at({name: self._parameter(metric, name) for name in names if self.is_own(name)})
        term = self._cells.metric_at(metric, table) if table else metric.term
        return self._spend_on(term) if arguments else term

    def _parameter(self, metric: Metric, name: str) -> Term:
        """The user's own value of one of a metric's parameters."""
        if name in self._setting_parameters:
            raise Misused(f"The definitions are circular: {name} uses {metric.name}, which takes {name}.")
        self._setting_parameters.add(name)
        try:
            value = self._named(Term("name", value=name), (), Place(""))
        finally:
            self._setting_parameters.remove(name)
        require_numbers(value)
        return value

    def _spend_on(self, term: Term) -> Term:
        self._writer.spend(len(list(subterms(require_size(term)))))
        return term

    def _form(self, written: Term, arguments: _Arguments, place: Place) -> Term:
        name = written.value
        self._forms_used.add(name)
        if {"diff", "shuffled"} <= self._forms_used:
            raise Misused("A statement cannot have both diff and shuffled.")
        if name in ("diff", "shuffled") and self.empty_cells:
            raise Misused(f"{name} cannot go with --empty-cells.")
        self._spend_on(arguments[0])
        match name, arguments:
            case "delta", (left, right):
                return self._writer.indices.compared(left, "==", right)
            case "transpose", (table,):
                return arrays.transposed(table)
            case "macro" | "micro" | "weighted", (formula, table) if not arrays.is_array(formula):
                require_numbers(formula)
                return self._spend_on(self._cells.average(name, formula, table))
            case "shuffled", (formula,):
                if self.declared.has_sizes or self.declared.random:
                    raise Misused(
                        "shuffled is for the four cells, and cannot go with arrays or random variables."
                    )
                require_numbers(formula)
                return shuffled_mean(formula, self.counts)
            case "diff", (_, _) | (_, _, _):
                return self._spend_on(self._derivative(written, arguments, place))
        raise Misused(f"{name} is written as in {FORMS[name]}.")

    def _derivative(self, written: Term, arguments: _Arguments, place: Place) -> Term:
        require_numbers(*arguments)
        formula, by, order = (*arguments, ONE)[:3]
        if order.op != "number" or order.value not in range(1, MAX_ORDER + 1):
            raise Misused(f"The order of a derivative is a whole number from 1 to {MAX_ORDER}.")
        at, letter = by, written.args[1]
        if letter.op == "name" and letter.value in place.bound:  # as in slope(x) = diff(h(x), x)
            formula, (by,) = self._with_free_parameters(written.args[0], [letter.value], place)
            may_be_meant = at.op == "variable" or by.value not in formula.variables
            is_doubtful = may_be_meant and not at.variables.isdisjoint(formula.variables)
        elif by in COUNTS or by in self._reals:
            moving = [x for x, value in place.bound.items() if by.value in value.variables]
            held, free = self._with_free_parameters(written.args[0], moving, place) if moving else (ONE, [])
            is_doubtful = by.value in held.variables and any(x.value in held.variables for x in free)
        else:
            raise Misused(
                "A derivative is taken by one of the four cells, a variable from --real, or a parameter of "
                "the definition that it is in."
            )
        if is_doubtful:
            raise Misused(
                "It is not clear whether the definition's argument is put in before the derivative is taken, "
                "or after. Write this derivative where it is used."
            )
        return derivative(formula, by, at, int(order.value), [*COUNTS, *self.counts])

    def _with_free_parameters(self, written: Term, names: list[str], place: Place) -> tuple[Term, list[Term]]:
        """The formula with a new real variable for each of these parameters that is a number; and those."""
        free = {name: fresh_index() for name in names if not arrays.is_array(place.bound[name])}
        self._reals.update(free.values())
        return self._writer.value(written, place.binding(free)), list(free.values())


def _applied(name: str, arguments: _Arguments) -> Term:
    require_numbers(*arguments)
    if name not in ("min", "max"):
        _require_arguments(name, arguments, 1)
    elif not 2 <= len(arguments) <= MAX_ARGUMENTS:
        raise Misused(f"{name} takes from 2 to {MAX_ARGUMENTS} arguments.")
    return FUNCTIONS[name](*arguments)


def _require_arguments(name: str, arguments: _Arguments, due: int) -> None:
    if len(arguments) != due:
        cure = " For another base, write log(x)/log(10)." if name == "log" and arguments else ""
        count = "one argument" if due == 1 else f"{due} arguments"
        raise Misused(f"{name} takes {count} in parentheses, and has {len(arguments) or 'none'}.{cure}")


def _table_and_values(arguments: _Arguments, parameters: int) -> tuple[_Arguments, _Arguments]:
    in_table = 1 if arguments and arrays.is_array(arguments[0]) else 4
    if len(arguments) == in_table + parameters:
        return arguments[:in_table], arguments[in_table:]
    return ((), arguments) if len(arguments) == parameters and in_table == 4 else (arguments, ())
