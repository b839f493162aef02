"""The one way to a verdict of proved or refuted: the checker accepts evidence of exactly this statement.

Nothing that a search, a tactic or a stored certificate says is believed until it has come through here.
"""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from featproof.proofs.checker import certificate
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.terms import read_table
from featproof.proofs.deciding.verdicts import Verdict, undecided
from featproof.proofs.elaboration.certificates import elaborate
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.evidence import evidence
from featproof.proofs.telling.describing import describe
from featproof.symbolic.language.statements import Statement
from featproof.symbolic.language.terms import number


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


def _accepted(statement: Statement, proposed: dict[str, Any]) -> certificate.Accepted:
    accepted = certificate.confirm(proposed, elaborate)
    written = evidence(statement, {})
    due = certificate.read_goal(written["goal"], read_table(written["terms"]))
    require(accepted.statement == due, "its evidence is about another goal than its statement")
    return accepted


def _kind_of_proof(accepted: certificate.Accepted) -> str:
    if accepted.trusts:
        return "solver"
    return "intervals" if "boxes" in accepted.rules else "algebra"


def _point(accepted: certificate.Accepted) -> Point:
    require(all(x.op == "number" for x in accepted.point.values()), "its point is not rational")
    return {name: Fraction(int(x.value.p), int(x.value.q)) for name, x in accepted.point.items()}
