"""Which parts of a theorem have the user's names. A mistake here cannot change its meaning."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from featproof.proofs.coq.theorems import Definition, Names
from featproof.symbolic.counts import COUNTS
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.built_in import FUNCTIONS
from featproof.symbolic.language.statements import Statement, relations
from featproof.symbolic.language.terms import Term, named, number, substitute, subterms, variable
from featproof.symbolic.language.vocabulary import Vocabulary

#: The built-in functions that Coq has no word for.
_DERIVED = ("log2", "H")


def names_of(statement: Statement) -> Names:
    words = Vocabulary(statement)
    definitions = list(_definitions(words))
    # Where several fit a term, a plain name is better than a function, and a larger function than a smaller.
    definitions.sort(key=lambda one: (bool(one.parameters), -one.body.size))
    sides = [side for x in relations(statement.goal, *statement.assumptions) for side in (x.left, x.right)]
    uses = {}
    for part in subterms(*sides, *(one.body for one in definitions)):
        for definition in definitions:
            if part not in uses and (arguments := _arguments(definition, part)) is not None:
                uses[part] = definition, arguments
    variables = {variable(cell): name for cell, name in words.cells.items()}
    variables |= {x: x.value.removesuffix("'") for one in definitions for x in one.parameters}
    return Names(variables, uses)


def _definitions(words: Vocabulary) -> Iterator[Definition]:
    """One for each name that was written, unless it only stands for a number or a variable.

    A parameter that it does not use is left out, since no term shows what was given for it.
    """
    written = {(x.value, bool(x.args)): None for x in subterms(*words.formulas) if x.op == "name"}
    for name, has_arguments in written:
        with suppress(InputError):  # a function's own parameter, for one, means nothing here
            definition = _definition(words, name, has_arguments)
            if definition and definition.body.args:
                used = tuple(x for x in definition.parameters if x.value in definition.body.variables)
                yield replace(definition, parameters=used)


def _definition(words: Vocabulary, name: str, has_arguments: bool) -> Definition | None:
    if not has_arguments:
        return Definition(name, (), words.scope.written_out(named(name), ""))
    own = words.scope.definitions.get(name)
    if own and own.parameters:
        parameters = tuple(map(_parameter, own.parameters))
    elif own or name not in FUNCTIONS:  # a metric of another table, as in mcc(a, b, c, d + 1)
        cells = {cell: _parameter(words.cells[cell.value]) for cell in COUNTS}
        body = substitute(words.scope.written_out(named(name), ""), cells)
        return Definition(f"{name}_of", tuple(cells.values()), body)
    elif name in _DERIVED:
        parameters = (_parameter("x"),)
    else:
        return None
    return Definition(name, parameters, words.scope.written_out(named(name, *parameters), ""))


def _parameter(name: str) -> Term:
    """No variable of a statement has a prime."""
    return variable(f"{name}'")


def _arguments(definition: Definition, term: Term) -> tuple[Term, ...] | None:
    """Those at which the definition is exactly this term, if there are any."""
    found: dict[Term, Term] = {}
    fitted: set[tuple[Term, Term]] = set()

    def fits(pattern: Term, part: Term) -> bool:
        if pattern in definition.parameters:
            return found.setdefault(pattern, part) is part
        if (pattern, part) in fitted:
            return True
        fitted.add((pattern, part))
        return _shape(pattern) == _shape(part) and all(map(fits, pattern.args, part.args))

    if not definition.parameters:
        return () if definition.body is term else None
    return tuple(found[x] for x in definition.parameters) if fits(definition.body, term) else None


def _shape(term: Term) -> tuple[object, ...]:
    """What decides how a term is written: x^2 is not written as x^w is, nor −1·x as w·x."""
    has_fixed_exponent = term.op == "power" and term.args[1].op == "number"
    is_negated = term.op == "mul" and term.args[0] is number(-1)
    return term.op, term.value, len(term.args), has_fixed_exponent, is_negated
