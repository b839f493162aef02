"""The names that a statement's author used, so that its proof and counterexample can speak in them."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import count

from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.catalogue import named as named_metric
from featproof.symbolic.counts import COUNTS, NAMES, N
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.built_in import FUNCTIONS, QUANTITIES
from featproof.symbolic.language.definitions import CELLS, Definition, names_in
from featproof.symbolic.language.scope import Scope
from featproof.symbolic.language.statements import NOTHING_DECLARED, Statement, relations
from featproof.symbolic.language.terms import Term, named, number, rational, substitute, subterms, variable
from featproof.symbolic.language.tidying import tidy
from featproof.symbolic.metric import Metric

CONFUSION = ("TN", "FN", "FP", "TP")
_SHORT = 200  # parts of a term


class Vocabulary:
    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.scope = Scope(statement.setting or NOTHING_DECLARED)
        self.variables = [name for name, _ in statement.variables]
        self.has_table = set(CELLS) <= {name for name, kind in statement.variables if kind != "size"}
        typed = relations(*filter(None, [statement.written]), *statement.written_given)
        #: The sides of the statement and of its conditions, as they were written.
        self.sides = [side for relation in typed for side in (relation.left, relation.right)]
        self.written_names = names_in(*self.sides)

    @cached_property
    def definitions(self) -> list[Definition]:
        """Those that the statement uses, itself or through others, in the order given."""
        used, waiting = set(), list(self.written_names)
        while waiting:
            name = waiting.pop()
            if name in self.scope.definitions and name not in used:
                used.add(name)
                waiting += self.scope.definitions[name].uses
            elif not self.scope.is_own(name) and (metric := named_metric(name)):
                waiting += [parameter for parameter, _ in metric.parameters if self.scope.is_own(parameter)]
        return [definition for name, definition in self.scope.definitions.items() if name in used]

    @property
    def formulas(self) -> list[Term]:
        return [*self.sides, *(definition.body for definition in self.definitions)]

    @cached_property
    def names(self) -> list[str]:
        """Each name in the statement, and then in the definitions that it uses."""
        inner = (name for definition in self.definitions for name in definition.uses)
        return list(dict.fromkeys([*self.written_names, *inner]))

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        """The catalogue's metrics among the names."""
        built_in = (name for name in self.names if not self.scope.is_own(name) and name not in QUANTITIES)
        return {name: metric for name in built_in if (metric := named_metric(name))}

    @cached_property
    def meanings(self) -> dict[Term, Term]:
        """What each written name stands for, with its arguments. A statement that code built has none."""
        if self.statement.setting is None:
            return {}
        bodies = (definition.body for definition in self.definitions if not definition.parameters)
        written = [x for x in subterms(*self.sides, *bodies) if x.op in ("name", "diff")]
        own = [x for x in written if self.scope.is_own(x.value) or x.value not in FUNCTIONS or x.value == "H"]
        scope, found = Scope(self.statement.setting), {}
        for part in own:
            # An array has no one value, nor has row(i). Past the limit on writing out, the rest go unnamed.
            with suppress(InputError):
                found[part] = scope.written_out(part, "")
        return found

    @cached_property
    def cells(self) -> dict[str, str]:
        """The author's name for each of a, b, c, d."""
        if not self.has_table:
            return {}
        letters = [x for x in self.names if x in CELLS]
        confusion = any(map(self.scope.is_own, CELLS)) or (not letters and set(self.names) & set(CONFUSION))
        found = {}
        for cell, letter, word in zip(COUNTS, CELLS, CONFUSION, strict=True):
            renamed = [name for name in self.scope.definitions if self._renames(name) is cell]
            built_in = [
                x for x in ((word, letter) if confusion else (letter, word)) if not self.scope.is_own(x)
            ]
            found[letter] = next(iter([*renamed, *built_in]), f"cell_{letter}")
        return found

    def _renames(self, name: str) -> Term | None:
        """The built-in quantity that a definition such as a = TP gives another name."""
        definition = self.scope.definitions[name]
        body = definition.body
        if definition.parameters or body.op != "name" or body.args:
            return None
        if body.value in self.scope.definitions:
            return self._renames(body.value)
        return None if self.scope.is_own(body.value) else NAMES.get(body.value)

    def with_cells(self, term: Term) -> Term:
        return substitute(term, {variable(cell): named(name) for cell, name in self.cells.items()})

    def renamed(self, term: Term) -> Term:
        """A term of a proof, with the author's names for the cells and for their total."""
        return tidy(substitute(term, self._renaming(term)))

    def folded(self, term: Term) -> Term:
        """The same, with each part that the author had a name for written as that name."""
        return tidy(substitute(term, self._names_of_parts | self._renaming(term)))

    @cached_property
    def _names_of_parts(self) -> dict[Term, Term]:
        if self.statement.setting is None:
            return {x.term: named(name) for name, x in reversed(CATALOGUE.items()) if self.has_table}
        return {meaning: written for written, meaning in reversed(self.meanings.items()) if meaning.args}

    def _renaming(self, term: Term) -> dict[Term, Term]:
        found = {variable(cell): named(name) for cell, name in self.cells.items()}
        if self.has_table and not self.scope.is_own("N") and "N" not in self.variables:
            found[N] = named("N")
        for name in term.variables - set(self.variables):
            if (
                name in self.scope.definitions
            ):  # the proof chose a name that the author uses for another thing
                free = (x for index in count() if not self.scope.is_own(x := f"{name}_{index}"))
                found[variable(name)] = named(next(free))
        return found

    def point(self, values: Mapping[str, str]) -> dict[str, str]:
        """The variables' values under the author's names, and under their own where those mean nothing else.
        Then come the other written names whose values there are short fractions."""
        found = {self.cells.get(name, name): value for name, value in values.items()}
        found |= {name: value for name, value in values.items() if name not in self.scope.definitions}
        at = {variable(name): number(Fraction(value)) for name, value in values.items()}
        for name in self.written_names:
            meaning = self.meanings.get(named(name))
            value = rational(substitute(meaning, at)) if meaning and meaning.size < _SHORT else None
            if value is not None and max(abs(value.numerator), value.denominator) < 10**12:
                found.setdefault(name, str(value))
        return found
