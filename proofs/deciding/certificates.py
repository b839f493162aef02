"""A verdict's evidence as a certificate, and what is found when one is checked again."""

from dataclasses import dataclass, field
from typing import Any

from featproof.proofs.deciding.verdicts import Counterexample, Outcome, Reading, Verdict
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.statements import NOTHING_DECLARED, Statement

#: What a certificate says of its counterexample beside the point. `recheck` confirms each.
SIDES = ("left", "right", "difference", "left_exact", "right_exact")


@dataclass(frozen=True, repr=False)
class Recheck:
    """`valid` is None if a limit of time or memory came first.

    `statement`, `given` and `claimed` are what the file says. The fields after `reason` are what was
    confirmed, and are empty unless it is valid.
    """

    statement: str
    given: tuple[str, ...]
    claimed: str
    valid: bool | None
    reason: str
    verdict: Outcome | None = None
    trusts: tuple[str, ...] = ()
    reading: Reading | None = None
    counterexample: Counterexample | None = None
    about: Statement | None = field(default=None, metadata={"json": False})


def unconfirmed(stored: dict[str, Any], valid: bool | None, reason: str) -> Recheck:
    return Recheck(stored["statement"], tuple(stored["given"]), stored["verdict"], valid, reason)


def certificate(verdict: Verdict) -> dict[str, Any]:
    if not (verdict.accepted and verdict.about):
        raise InputError("An undecided statement has no evidence to save as a certificate.")
    setting, example = verdict.about.setting or NOTHING_DECLARED, verdict.counterexample
    return {
        "format": verdict.accepted["format"],
        "version": verdict.accepted["version"],
        "statement": verdict.statement,
        "given": list(verdict.given),
        "let": list(setting.let),
        "real": list(setting.real),
        "count": list(setting.count),
        "empty_cells": setting.empty_cells,
        "verdict": verdict.verdict,
        "evidence": verdict.evidence,
        "trusts": list(verdict.trusts),
        "counterexample": example and {key: getattr(example, key) for key in (*"abcd", *SIDES)},
    } | verdict.accepted
