"""The one way to a verdict of proved or refuted: the checker accepts evidence of exactly this statement.

Nothing that a search, a tactic or a stored certificate says is believed until it has come through here.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from featproof.proofs.checker import certificate, statements
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.steps import confirm_steps
from featproof.proofs.deciding.translating import as_goal, written_out
from featproof.proofs.deciding.verdicts import Counterexample, Joint, Verdict, undecided
from featproof.proofs.elaboration.certificates import elaborate, elaborate_proofs
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.evidence import evidence
from featproof.proofs.tactics.facts import Fact
from featproof.proofs.tactics.trees import Proof
from featproof.proofs.telling.describing import describe, gathered
from featproof.symbolic.language.statements import Relation, Statement
from featproof.symbolic.language.terms import ZERO, number


def verdict_on(statement: Statement, proposed: dict[str, Any]) -> Verdict:
    """The verdict that the proposed evidence establishes. Raises Rejected if it establishes none."""
    accepted = _accepted(statement, proposed)
    is_refuted = accepted.verdict == "refuted"
    return replace(
        undecided(statement),
        verdict="refuted" if is_refuted else "proved",
        evidence="counterexample" if is_refuted else _kind_of_proof(accepted),
        counterexample=_described(statement, accepted) if is_refuted else None,
        trusts=accepted.trusts,
        accepted=proposed,
    )


def failing_at(statement: Statement, point: Point, joint: Joint = ()) -> dict[str, Any]:
    """Evidence which proposes that the statement fails at this point."""
    return evidence(statement, {name: number(value) for name, value in point.items()}, joint=joint)


def refutes(statement: Statement, point: Point, joint: Joint = ()) -> bool:
    """Whether the gate would let this counterexample through."""
    try:
        return _accepted(statement, failing_at(statement, point, joint)).verdict == "refuted"
    except Rejected:
        return False


def is_void(statement: Statement, proofs: Sequence[Proof] = (), facts: Sequence[Fact] = ()) -> bool:
    """Whether the checker confirms that no point meets the conditions, since 0 > 0 follows from them."""
    absurd = replace(statement, goal=Relation(ZERO, ">"))
    try:
        with certificate.refusing_damage():
            proved, _ = confirm_steps(elaborate_proofs(evidence(absurd, {}, proofs, facts)))
            statements.require_proved(as_goal(absurd), statements.Known(proved))
    except Rejected:
        return False
    return True


def _accepted(statement: Statement, proposed: dict[str, Any]) -> certificate.Accepted:
    accepted = certificate.confirm(proposed, elaborate)
    require(accepted.statement == as_goal(statement), "its evidence is about another goal than its statement")
    return accepted


def _kind_of_proof(accepted: certificate.Accepted) -> str:
    if accepted.trusts:
        return "solver"
    return "intervals" if "boxes" in accepted.rules else "algebra"


def _described(statement: Statement, accepted: certificate.Accepted) -> Counterexample:
    point, joint = _point(accepted), tuple((*outcome, count) for outcome, count in accepted.joint)
    scalar = written_out(statement, point, joint)
    return gathered(describe(scalar, point), statement, scalar, joint)


def _point(accepted: certificate.Accepted) -> Point:
    require(all(x.op == "number" for x in accepted.point.values()), "its point is not rational")
    return {name: Fraction(int(x.value.p), int(x.value.q)) for name, x in accepted.point.items()}
