"""A statement in the checker's own terms, and back. Nothing that writes evidence has a part in this."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any, cast

from featproof.proofs.checker import statements, terms, writing_out
from featproof.proofs.checker.entropies import read_joint
from featproof.proofs.deciding.verdicts import Joint
from featproof.proofs.search.points import Point
from featproof.symbolic.language.binders import is_scalar_statement
from featproof.symbolic.language.statements import Logic, Proposition, Relation, Statement
from featproof.symbolic.language.terms import PI, Term, number


def as_goal(statement: Statement) -> statements.Statement:
    @cache
    def term(part: Term) -> terms.Term:
        if part.op == "number":
            return terms.number(part.value.numerator, part.value.denominator)
        return terms.make(part.op, *map(term, part.args), value=None if part is PI else part.value)

    def proposition(part: Proposition) -> statements.Proposition:
        if isinstance(part, Relation):
            return statements.Relation(term(part.left), part.op, term(part.right))
        if part.over:
            size, weight = map(term, part.over)
            return statements.Quantified(part.op, size, weight, proposition(part.parts[0]))
        return statements.Logic(part.op, tuple(map(proposition, part.parts)))

    arrays = (statements.Array(x.name, x.kind, tuple(map(term, x.sizes))) for x in statement.arrays)
    return statements.Statement(
        dict(statement.variables),
        tuple(map(proposition, statement.assumptions)),
        proposition(statement.goal),
        tuple(arrays),
        statement.random,
    )


def written_out(statement: Statement, point: Point, joint: Joint = ()) -> Statement:
    """The scalar statement that the checker takes it for, at the sizes and the shuffled table in `point`."""
    if is_scalar_statement(statement):
        return statement
    values = {name: terms.number(x.numerator, x.denominator) for name, x in point.items()}
    goal = writing_out.written_out(as_goal(statement), values, read_joint(joint, statement.random))
    variables = cast(Any, tuple(goal.kinds.items()))
    return _with_parts_of(replace(statement, variables=variables, arrays=(), random=()), goal)


def without_quantifiers(statement: Statement) -> Statement:
    """Each `all` and `any` as the checker reads it in a proof: as the sign of a count of indices."""
    return _with_parts_of(statement, as_goal(statement))


def _with_parts_of(statement: Statement, goal: statements.Statement) -> Statement:
    term = _reader()

    def proposition(part: statements.Proposition) -> Proposition:
        if isinstance(part, statements.Relation):
            return Relation(term(part.left), part.op, term(part.right))
        if isinstance(part, statements.Quantified):
            return Relation(term(part.claim.term), "==" if part.op == "all" else "!=")
        return Logic(cast(Any, part.op), tuple(map(proposition, part.parts)))

    return replace(
        statement, goal=proposition(goal.goal), assumptions=tuple(map(proposition, goal.assumptions))
    )


def _reader() -> Callable[[terms.Term], Term]:
    @cache
    def term(part: terms.Term) -> Term:
        if part.op == "number":
            return number(Fraction(int(part.value.p), int(part.value.q)))
        return PI if part.op == "pi" else Term(cast(Any, part.op), tuple(map(term, part.args)), part.value)

    return term
