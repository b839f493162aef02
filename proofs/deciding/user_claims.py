"""Deciding the claims of a user's paper together. A proved claim is a lemma for later ones."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import Literal

from featproof.numeric.progress import track
from featproof.proofs.deciding import checking
from featproof.proofs.deciding.side_by_side import side_by_side
from featproof.proofs.deciding.time_limit import require_time_limit
from featproof.proofs.deciding.verdicts import Outcome, Verdict
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language.statements import NOTHING_DECLARED, Setting

Expectation = Literal["proved", "refuted"]


@dataclass(frozen=True)
class UserClaim:
    """`error` says why the claim could not be read."""

    id: str
    statement: str = ""
    given: tuple[str, ...] = ()
    setting: Setting = NOTHING_DECLARED
    source: str = ""
    expect: Expectation = "proved"
    error: str | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class ClaimVerdict(Verdict):
    """The verdict on one claim of a file. It is `invalid` if the claim is at fault, and `error` says how."""

    verdict: Outcome | Literal["invalid"]  # type: ignore[assignment]
    id: str
    expect: Expectation
    source: str = ""
    error: str | None = None

    @property
    def is_decided(self) -> bool:
        return self.verdict in ("proved", "refuted")

    @property
    def is_unexpected(self) -> bool:
        return self.is_decided and self.verdict != self.expect


#: Of the time limit. Lemmas are tried first, so a second attempt needs less time than the first.
RETRY_SHARE = 0.4


def decide_all(claims: Sequence[UserClaim], seconds: float, jobs: int) -> list[ClaimVerdict]:
    """Each claim alone, several at a time; then in order, each undecided one with the proved ones before it.

    So what a claim may use does not depend on which of the others finished first.
    """
    require_time_limit(seconds)
    decided = side_by_side(partial(_decide, seconds=seconds), claims, "Checking claims", jobs)
    for place in track([i for i, x in enumerate(decided) if x.verdict == "undecided"], "Trying with lemmas"):
        lemmas = [earlier for earlier in decided[:place] if earlier.verdict == "proved"]
        if lemmas and decided[place].about:
            again = _decide(claims[place], seconds * RETRY_SHARE, lemmas)
            decided[place] = again if again.is_decided else decided[place]
    return decided


def _decide(claim: UserClaim, seconds: float, lemmas: Sequence[Verdict] = ()) -> ClaimVerdict:
    labelled = partial(ClaimVerdict, id=claim.id, expect=claim.expect, source=claim.source)
    try:
        if claim.error:
            raise InputError(claim.error)
        repair = claim.expect == "proved"
        found = checking.check(claim.statement, claim.given, seconds, repair, claim.setting, tuple(lemmas))
    except InputError as error:
        return labelled(claim.statement, claim.given, verdict="invalid", error=str(error))
    except Exception as fault:  # of ours; the other claims are still worth their verdicts
        tried = f"the work on the claim: stopped by a fault in featproof ({shorten(repr(fault), 200)})"
        return labelled(claim.statement, claim.given, verdict="undecided", tried=(tried,))
    return labelled(**{field.name: getattr(found, field.name) for field in fields(found)})
