"""A verdict's evidence as a certificate, and confirming a certificate against the text that it is about."""

from dataclasses import dataclass
from typing import Any

from featproof.proofs.deciding.time_limit import Stopped, within
from featproof.proofs.deciding.verdicts import Verdict
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language.statements import NOTHING_DECLARED

FORMAT, VERSIONS = "featproof-certificate", (1, 2)
#: What a certificate says of its counterexample beside the point. `recheck` confirms each.
SIDES = ("left", "right", "difference", "left_exact", "right_exact")


@dataclass(frozen=True, repr=False)
class Recheck:
    """`valid` is None if a limit of time or memory came first."""

    statement: str
    given: tuple[str, ...]
    verdict: str
    valid: bool | None
    reason: str
    trusts: tuple[str, ...] = ()


def certificate(verdict: Verdict) -> dict[str, Any]:
    if not (verdict.accepted and verdict.about):
        raise InputError("An undecided statement has no evidence to save as a certificate.")
    setting, example = verdict.about.setting or NOTHING_DECLARED, verdict.counterexample
    return {
        "format": FORMAT,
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


def recheck(stored: Any, seconds: float) -> Recheck:
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise InputError(
            "This is not a featproof certificate. Make one with: featproof check --certificate FILE"
        )
    if stored.get("version") not in VERSIONS:
        raise InputError(
            f"The certificate has format version {shorten(str(stored.get('version')))}, and this release "
            f"reads versions up to {VERSIONS[-1]}. Upgrade featproof."
        )
    match stored:
        case {"statement": str(text), "given": list(given), "verdict": str(claimed)} if all(
            isinstance(condition, str) for condition in given
        ):
            try:
                valid, reason, trusts = within(seconds, _confirm, stored, seconds)
            except Stopped as stopped:
                valid, reason, trusts = None, f"Checking was stopped by {stopped}.", ()
            return Recheck(text, tuple(given), claimed, valid, reason, trusts)
    raise InputError("The certificate lacks its statement, its given conditions or its verdict.")


def _confirm(stored: dict[str, Any], seconds: float) -> tuple[bool | None, str, tuple[str, ...]]:
    from featproof.proofs.deciding.rechecking import confirm

    return confirm(stored, seconds)
