"""The one way to a verdict of proved or refuted: the checker accepts evidence of exactly this statement.

Nothing that a search, a tactic or a stored certificate says is believed until it has come through here.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from featproof.proofs.checker import certificate, statements, terms
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.steps import confirm_steps
from featproof.proofs.deciding.verdicts import Verdict, undecided
from featproof.proofs.elaboration.certificates import elaborate, elaborate_proofs
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.evidence import evidence
from featproof.proofs.tactics.trees import Proof
from featproof.proofs.telling.describing import describe
from featproof.symbolic.language.statements import Proposition, Relation, Statement
from featproof.symbolic.language.terms import ZERO, Term, number


def verdict_on(statement: Statement, proposed: dict[str, Any]) -> Verdict:
    """The verdict that the proposed evidence establishes. Raises Rejected if it establishes none."""
    accepted = _accepted(statement, proposed)
    is_refuted = accepted.verdict == "refuted"
    return replace(
        undecided(statement),
        verdict="refuted" if is_refuted else "proved",
        evidence="counterexample" if is_refuted else _kind_of_proof(accepted),
        counterexample=describe(statement, _point(accepted)) if is_refuted else None,
        trusts=accepted.trusts,
        accepted=proposed,
    )


def failing_at(statement: Statement, point: Point) -> dict[str, Any]:
    """Evidence which proposes that the statement fails at this point."""
    return evidence(statement, {name: number(value) for name, value in point.items()})


def refutes(statement: Statement, point: Point) -> bool:
    """Whether the gate would let this counterexample through."""
    try:
        return _accepted(statement, failing_at(statement, point)).verdict == "refuted"
    except Rejected:
        return False


def is_void(statement: Statement, proofs: Sequence[Proof]) -> bool:
    """Whether the checker confirms that no point meets the conditions, by these proofs of 0 > 0 from them."""
    absurd = replace(statement, goal=Relation(ZERO, ">"))
    try:
        with certificate.refusing_damage():
            facts, _ = confirm_steps(elaborate_proofs(evidence(absurd, {}, proofs)))
            statements.require_proved(_as_goal(absurd), statements.Known(facts))
    except Rejected:
        return False
    return True


def _accepted(statement: Statement, proposed: dict[str, Any]) -> certificate.Accepted:
    accepted = certificate.confirm(proposed, elaborate)
    require(
        accepted.statement == _as_goal(statement), "its evidence is about another goal than its statement"
    )
    return accepted


def _as_goal(statement: Statement) -> statements.Statement:
    """The statement in the checker's own terms. Nothing that wrote the evidence has a part in this."""

    @cache
    def term(part: Term) -> terms.Term:
        if part.op == "number":
            return terms.number(part.value.numerator, part.value.denominator)
        if part.op == "variable":
            return terms.variable(part.value)
        return terms.make(part.op, *map(term, part.args))

    def proposition(part: Proposition) -> statements.Proposition:
        if isinstance(part, Relation):
            return statements.Relation(term(part.left), part.op, term(part.right))
        return statements.Logic(part.op, tuple(map(proposition, part.parts)))

    assumptions = tuple(map(proposition, statement.assumptions))
    return statements.Statement(dict(statement.variables), assumptions, proposition(statement.goal))


def _kind_of_proof(accepted: certificate.Accepted) -> str:
    if accepted.trusts:
        return "solver"
    return "intervals" if "boxes" in accepted.rules else "algebra"


def _point(accepted: certificate.Accepted) -> Point:
    require(all(x.op == "number" for x in accepted.point.values()), "its point is not rational")
    return {name: Fraction(int(x.value.p), int(x.value.q)) for name, x in accepted.point.items()}
