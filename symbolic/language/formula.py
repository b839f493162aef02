"""Typed formulas and statements as inert terms. Reading them evaluates nothing, and decides no sign."""

from dataclasses import replace

from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language import syntax
from featproof.symbolic.language.definitions import CELLS
from featproof.symbolic.language.kinks import has_kinks, or_at_a_kink, plain
from featproof.symbolic.language.scope import Scope
from featproof.symbolic.language.statements import (
    NOTHING_DECLARED,
    Kind,
    Proposition,
    Relation,
    Setting,
    Statement,
    with_sides,
)
from featproof.symbolic.language.terms import Term
from featproof.symbolic.language.zero_logs import MARGINS, with_zero_logs, with_zero_logs_by_brackets

POSITIVE_MARGINS = tuple(Relation(margin, ">") for margin in MARGINS)


def parse_formula(text: str, setting: Setting = NOTHING_DECLARED) -> Term:
    scope = Scope(setting)
    source = scope.source(text)
    written = syntax.read(source)
    if not isinstance(written, Term):
        raise InputError(f"{shorten(text)} is a comparison, and a formula is wanted here.")
    return _with_empty_cells(scope.written_out(written, source), scope)


def parse_statement(text: str, given: tuple[str, ...] = (), setting: Setting = NOTHING_DECLARED) -> Statement:
    scope = Scope(setting)
    written, goal = _proposition(text, scope)
    conditions = [_proposition(condition, scope) for condition in given]
    cell: Kind = "count_or_zero" if setting.empty_cells else "count"
    has_cells = scope.uses_cells or not (scope.declared.has_sizes or scope.declared.random)
    statement = Statement(
        text=text,
        variables=(*((name, cell) for name in CELLS if has_cells), *scope.variables.items()),
        goal=goal,
        assumptions=(*(POSITIVE_MARGINS if setting.empty_cells else ()), *(x for _, x in conditions)),
        given=tuple(given),
        setting=setting,
        written=written,
        written_given=tuple(x for x, _ in conditions),
        arrays=tuple(scope.declared.arrays.values()),
        random=tuple(scope.declared.random),
    )
    if not has_kinks(goal, *statement.assumptions):
        return statement
    assumptions = tuple(map(or_at_a_kink, statement.assumptions))
    goal = with_sides(goal, plain)
    return replace(statement, goal=goal, assumptions=assumptions, kinked=statement)


def read_by_brackets(statement: Statement) -> Statement:
    """A typed statement with empty cells, expanded as in a certificate of version 0.1.0."""
    assert statement.setting and statement.written
    scope = Scope(statement.setting)

    meanings = (scope.proposition(x, "") for x in (statement.written, *statement.written_given))
    goal, *conditions = (with_sides(x, with_zero_logs_by_brackets) for x in meanings)
    return replace(statement, goal=goal, assumptions=(*POSITIVE_MARGINS, *conditions))


def _proposition(text: str, scope: Scope) -> tuple[Proposition, Proposition]:
    """As it was written, and with its names written out."""
    source = scope.source(text)
    written = syntax.read(source)
    if isinstance(written, Term):
        scope.written_out(written, source)  # an unknown name is the likelier slip
        raise InputError(f"{shorten(text)} compares nothing. Write LEFT == RIGHT, or use <=, <, >=, >.")
    written = with_sides(written, lambda side: syntax.with_derivatives(side, scope.known()))
    return written, with_sides(scope.proposition(written, source), lambda x: _with_empty_cells(x, scope))


def _with_empty_cells(term: Term, scope: Scope) -> Term:
    return with_zero_logs(term, scope.counts) if scope.empty_cells else term
