"""Confirming a stored certificate. Nothing in the file is trusted.

Formats 2 and 3 hold evidence, which the checker confirms; the text must also expand to the goal. Format 1
holds only prose, so its statement is decided again, and its steps are only searched for a counterexample.
"""

from fractions import Fraction
from typing import Any

from featproof.proofs.checker.rejection import Rejected, Unsettled, require
from featproof.proofs.deciding import gate, prover, remarks
from featproof.proofs.deciding.certificates import SIDES, Recheck, unconfirmed
from featproof.proofs.deciding.user_claims import UserClaim
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.search.constants import sign_of
from featproof.proofs.search.refutation import Refutation
from featproof.proofs.tactics.goals import put
from featproof.proofs.telling.describing import NOT_REAL, describe
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language.formula import parse_formula, parse_statement, read_by_brackets
from featproof.symbolic.language.limits import MAX_LENGTH
from featproof.symbolic.language.statements import Setting, Statement
from featproof.symbolic.language.terms import number

_COVERING: dict[str | None, tuple[str, ...]] = {
    "algebra": ("algebra", "intervals", "solver"),
    "intervals": ("intervals", "solver"),
    "solver": ("solver",),
    "counterexample": ("counterexample",),
}
_GENERAL = dict(zip("abcd", map(Fraction, (101, 37, 59, 211)), strict=True))


def confirm(stored: dict[str, Any], seconds: float, claim: UserClaim | None = None) -> Recheck:
    """With a claim, the certificate must be of exactly that claim, and give the verdict that it expects."""
    try:
        statement = parse_statement(stored["statement"], tuple(stored["given"]), _setting(stored))
        if claim:
            _require_of_claim(statement, stored["verdict"], claim)
        if stored["version"] == 1:
            verdict = _decided_again(statement, stored, seconds)
        else:
            verdict = _from_its_evidence(statement, stored, seconds)
        if stored.get("counterexample"):
            _require_as_stated(verdict, stored["counterexample"])
    except Unsettled as reason:
        return unconfirmed(stored, None, f"The certificate is not confirmed: {reason}.")
    except Rejected as reason:
        return unconfirmed(stored, False, f"The certificate is not valid: {reason}.")
    except InputError as error:
        advice = "featproof-checker confirms its evidence alone, and prints the goal that this is about."
        return unconfirmed(stored, False, f"{error} {advice}" if stored["version"] > 1 else str(error))
    verdict = remarks.for_the_author(verdict)
    return Recheck(
        verdict.statement,
        verdict.given,
        claimed=stored["verdict"],
        valid=True,
        reason=_why_valid(verdict, stored["version"]),
        verdict=verdict.verdict,
        trusts=verdict.trusts,
        reading=verdict.reading,
        counterexample=verdict.counterexample,
        about=statement,
    )


def _require_of_claim(statement: Statement, verdict: str, claim: UserClaim) -> None:
    """Both are compared with every name written out, so a changed definition makes another claim."""
    due = parse_statement(claim.statement, claim.given, claim.setting)
    require(statement.goal == due.goal, "it is of another statement than the claim, or of other definitions")
    require(statement.assumptions == due.assumptions, "it has other conditions than the claim")
    require(dict(statement.variables) == dict(due.variables), "it has other variables than the claim")
    require(set(statement.arrays) == set(due.arrays), "it has other arrays than the claim")
    require(set(statement.random) == set(due.random), "it has other random variables than the claim")
    require(verdict == claim.expect, f"the claims file expects the claim to be {claim.expect}")


def _setting(stored: dict[str, Any]) -> Setting:
    declared = [stored.get(key, []) for key in ("let", "real", "count", "random")]
    are_texts = all(isinstance(x, list) and all(isinstance(y, str) for y in x) for x in declared)
    empty_cells = stored.get("empty_cells", False)
    require(are_texts and isinstance(empty_cells, bool), "it is damaged")
    let, real, count, random = map(tuple, declared)
    return Setting(let, real, count, empty_cells, random)


def _why_valid(verdict: Verdict, version: int) -> str:
    if verdict.counterexample:
        confirmed = "The checker confirms that the statement fails at its counterexample."
        return " ".join([confirmed, *remarks.missing_derivative(verdict.counterexample)])
    relied = "It relies on z3 for a polynomial step." if verdict.trusts else "It relies on no solver."
    if version == 1:
        return (
            "Format 1 holds no proof, and the steps written in it are not confirmed. Its statement was "
            f"proved again, through the checker. {relied}"
        )
    return f"The checker accepts its proof. {relied}"


def _from_its_evidence(statement: Statement, stored: dict[str, Any], seconds: float) -> Verdict:
    try:
        verdict = gate.verdict_on(statement, stored)
    except Rejected:
        if not stored.get("empty_cells") or read_by_brackets(statement) == statement:
            raise
        earlier = gate.verdict_on(read_by_brackets(statement), stored)
        return _carried_over(statement, _as_described(earlier, stored), seconds)
    return _as_described(verdict, stored)


def _as_described(verdict: Verdict, stored: dict[str, Any]) -> Verdict:
    # It may say that it needs more than it does: a case that cannot arise is not looked into.
    said = stored.get("trusts", [])
    require(said == ["z3"] or said == list(verdict.trusts), "it misstates what its proof relies on")
    kind = stored.get("evidence")
    require(kind in (None, *_COVERING[verdict.evidence]), "it misstates the kind of its evidence")
    return verdict


def _carried_over(statement: Statement, earlier: Verdict, seconds: float) -> Verdict:
    """From a goal of version 0.1.0, where 0·log 0 was 0 only within one pair of brackets.

    The verdict must be on today's goal, so a counterexample is tried on that, and a proof is found again.
    """
    if found := earlier.counterexample:
        point = {name: Fraction(value) for name, value in found.values.items()}
        return gate.verdict_on(statement, gate.failing_at(statement, point))
    again = prover.decide(statement, seconds=seconds / 2)
    require(again.verdict != "refuted", "its statement is false")
    if again.verdict != "proved":
        raise Unsettled("its proof is of an earlier reading of 0·log 0, and it was not proved again")
    return again


def _decided_again(statement: Statement, stored: dict[str, Any], seconds: float) -> Verdict:
    match stored:
        case {"verdict": "refuted", "evidence": "counterexample", "counterexample": dict(example)}:
            whole = all(type(example.get(cell)) is int for cell in "abcd")
            require(whole, "its counterexample is not a table of positive integers")
            point = {cell: Fraction(example[cell]) for cell in "abcd"}
            return gate.verdict_on(statement, gate.failing_at(statement, point))
        case {"verdict": "proved", "evidence": "algebra" | "solver" | "intervals", "steps": [_, *_]}:
            verdict = prover.decide(statement, seconds=seconds / 2)
            require(verdict.verdict != "refuted", "its statement is false")
            for place, step in enumerate(stored["steps"], 1):
                _require_unrefuted(step, place, statement.given)
            if verdict.verdict == "undecided":
                raise Unsettled("format 1 holds no proof, and its statement was not decided again")
            return verdict
    raise Rejected("it holds no evidence of the kind that its verdict needs")


def _require_unrefuted(step: Any, place: int, given: tuple[str, ...]) -> None:
    """The verdict does not rest on the steps, but a false one shows that the file was altered."""
    require(
        isinstance(step, dict) and isinstance(step.get("statement"), str), f"step {place} has no statement"
    )
    if len(step["statement"]) <= MAX_LENGTH:
        statement = parse_statement(step["statement"], given)
        # A step was only said to hold wherever it is real. One that is not real at a general table is void.
        point = Refutation(statement).quickly()
        if (
            point is not None
            and describe(statement, point).not_real
            and not gate.refutes(statement, _GENERAL)
        ):
            return
        require(point is None, f"step {place} is false: {shorten(step['statement'])}")


def _require_as_stated(verdict: Verdict, stated: Any) -> None:
    found = verdict.counterexample
    if not (found and isinstance(stated, dict)):
        raise Rejected("its counterexample is damaged, or stands beside a proof")
    for key in (*"abcd", *SIDES):
        said, value = stated.get(key), getattr(found, key)
        if said in (None, value, "?") or (found.not_real and value in (None, NOT_REAL)):
            continue
        # An exact value may be written in many ways.
        side = dict(zip(("left_exact", "right_exact"), found.sides, strict=True)).get(key)
        values = {name: number(Fraction(x)) for name, x in found.numbers.items()}
        same = side is not None and sign_of(put(side - parse_formula(str(said)), values)) == 0
        require(same, f"it gives {key} as {shorten(str(said))}, but that is {value}")
