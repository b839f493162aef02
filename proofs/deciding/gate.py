"""The one way to a verdict of proved or refuted: the checker accepts evidence of exactly this statement.

Nothing that a search, a tactic or a stored certificate says is believed until it has come through here.
A counterexample is also turned away if it rests on a kink at which a derivative may exist.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from featproof.proofs.checker import certificate, statements
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.steps import confirm_steps
from featproof.proofs.deciding.kinks import why_no_derivative
from featproof.proofs.deciding.translating import as_goal, written_out
from featproof.proofs.deciding.verdicts import Joint, Verdict, undecided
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
    verdict = replace(undecided(statement), trusts=accepted.trusts, accepted=proposed)
    if accepted.verdict != "refuted":
        return replace(verdict, verdict="proved", evidence=_kind_of_proof(accepted))
    point, joint = _point(accepted), tuple((*outcome, count) for outcome, count in accepted.joint)
    scalar = written_out(statement, point, joint)
    found = gathered(describe(scalar, point), statement, scalar, joint)
    if reason := why_no_derivative(statement, point, joint):
        found = replace(found, not_real=reason, needs=None)
    return replace(verdict, verdict="refuted", evidence="counterexample", counterexample=found)


def failing_at(statement: Statement, point: Point, joint: Joint = ()) -> dict[str, Any]:
    """Evidence which proposes that the statement fails at this point."""
    return evidence(statement, {name: number(value) for name, value in point.items()}, joint=joint)


def refutes(statement: Statement, point: Point, joint: Joint = ()) -> bool:
    """Whether the gate would let this counterexample through."""
    try:
        accepted = _accepted(statement, failing_at(statement, point, joint))
        why_no_derivative(statement, point, joint)
    except Rejected:
        return False
    return accepted.verdict == "refuted"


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


def _point(accepted: certificate.Accepted) -> Point:
    require(all(x.op == "number" for x in accepted.point.values()), "its point is not rational")
    return {name: Fraction(int(x.value.p), int(x.value.q)) for name, x in accepted.point.items()}
