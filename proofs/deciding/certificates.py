"""A verdict's evidence as a certificate, and what is found when one is checked again."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal
from urllib.parse import unquote

from featproof.proofs.deciding.verdicts import Counterexample, Outcome, Reading, Verdict
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.statements import NOTHING_DECLARED, Statement

#: What a certificate says of its counterexample beside the point. `recheck` confirms each.
SIDES = ("left", "right", "difference", "left_exact", "right_exact")
_EVIDENCE = ("goal", "point", "joint", "proofs", "facts", "lemmas", "terms")
#: Characters that some file system refuses or reads as a path, and Windows' names for devices.
_UNSAFE = re.compile(r"[^\w .+=,()-]|^[ .-]|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)).", re.IGNORECASE)


@dataclass(frozen=True)
class CoqCheck:
    """Coq is `stopped` by a limit of time or memory, and never sees a certificate that is `skipped`."""

    status: Literal["accepted", "rejected", "stopped", "skipped"]
    reason: str
    seconds: float | None = None
    axioms: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class Recheck:
    """`valid` is None if a limit of time or memory came first, or Coq was asked for and could not be used.

    `statement`, `given` and `claimed` are what the file says. The fields after `reason` are what was
    confirmed, and are empty unless it is valid. A folder has only `valid`, `reason` and `trusts`, and in
    `certificates` the result for each id. `coq` is there whenever Coq was asked for, except for a folder.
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
    certificates: Mapping[str, "Recheck"] | None = None
    coq: CoqCheck | None = None


def file_name(id: str) -> str:
    """Of a claim's certificate. What a file's name cannot hold is written as in a URL."""
    name = _UNSAFE.sub(lambda unsafe: "".join(f"%{byte:02X}" for byte in unsafe[0].encode()), id)
    return f"{name}.json"


def ids_of(names: Sequence[str]) -> list[str]:
    """The claims whose certificates have these file names, or the names if two would share an id."""
    decoded = {name: unquote(name.removesuffix(".json")) for name in names}
    ids = [id if file_name(id) == name else name for name, id in decoded.items()]
    return ids if len(set(ids)) == len(ids) else list(names)


def with_coq(result: Recheck, coq: CoqCheck) -> Recheck:
    """What the checker found valid stays so only if Coq accepts it."""
    if not result.valid:
        return replace(result, coq=coq)
    if coq.status == "accepted":
        return replace(result, reason=f"{result.reason} {coq.reason}", coq=coq)
    valid = False if coq.status == "rejected" else None
    reason = f"The checker accepts it, but Coq has not confirmed it. {coq.reason}"
    return Recheck(result.statement, result.given, result.claimed, valid, reason, coq=coq)


def together(found: Mapping[str, Recheck], claims: int) -> Recheck:
    """The result for a folder, whose certificates were held against this many claims."""
    outcomes = [one.valid for one in found.values()]
    valid = False if False in outcomes else None if None in outcomes else True
    reason = f"Valid: {outcomes.count(True):,} of {len(found):,}."
    if statuses := Counter(one.coq.status for one in found.values() if one.coq):
        reason += f" Coq: {', '.join(f'{count:,} {status}' for status, count in sorted(statuses.items()))}."
    if valid and claims:
        reason += f" Each claim of the file has a certificate of exactly that claim ({claims:,} in all)."
    trusts = sorted({solver for one in found.values() for solver in one.trusts})
    return Recheck("", (), "", valid, reason, trusts=tuple(trusts), certificates=found)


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
        **({"random": list(setting.random)} if setting.random else {}),
        "verdict": verdict.verdict,
        "evidence": verdict.evidence,
        "trusts": list(verdict.trusts),
        "counterexample": example and {key: getattr(example, key) for key in (*"abcd", *SIDES)},
    } | {key: verdict.accepted[key] for key in _EVIDENCE if key in verdict.accepted}
