"""Deciding the claims of a user's paper together. A proved claim is a lemma for later ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from threading import Lock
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


class Docket:
    """Claims, and the verdict so far on each. `keep` is handed each claim as soon as it is decided."""

    def __init__(
        self, claims: Sequence[UserClaim], keep: Callable[[ClaimVerdict], object] | None = None
    ) -> None:
        self.claims, self.keep = claims, keep
        self.verdicts = [
            _undecided(claim, "nothing that finished: the run was interrupted") for claim in claims
        ]
        self._recording, self._is_open = Lock(), True

    def decide(self, seconds: float, jobs: int) -> None:
        """Each claim alone, several at a time; then in order, each undecided one with earlier ones as lemmas.

        So what a claim may use does not depend on which of the others finished first.
        """
        require_time_limit(seconds)
        try:
            places = range(len(self.claims))
            side_by_side(partial(self._try_alone, seconds=seconds), places, "Checking claims", jobs)
            waiting = [i for i, x in enumerate(self.verdicts) if x.verdict == "undecided" and x.about]
            for place in track(waiting, "Trying with lemmas"):
                self._try_with_lemmas(place, seconds * RETRY_SHARE)
        finally:
            # After an interrupt, other threads are still at work. None may be cut off inside `keep`.
            with self._recording:
                self._is_open = False

    def _try_alone(self, place: int, seconds: float) -> None:
        for found in _verdicts(self.claims[place], seconds):
            self._record(place, found)

    def _try_with_lemmas(self, place: int, seconds: float) -> None:
        if lemmas := [earlier for earlier in self.verdicts[:place] if earlier.verdict == "proved"]:
            for found in _verdicts(self.claims[place], seconds, lemmas):
                if found.is_decided:
                    self._record(place, found)

    def _record(self, place: int, found: ClaimVerdict) -> None:
        with self._recording:
            was_decided = self.verdicts[place].is_decided
            if not self._is_open or (was_decided and not found.is_decided):
                return
            if self.keep and found.is_decided and not was_decided:
                self.keep(found)
            self.verdicts[place] = found


def _verdicts(claim: UserClaim, seconds: float, lemmas: Sequence[Verdict] = ()) -> Iterator[ClaimVerdict]:
    try:
        if claim.error:
            raise InputError(claim.error)
        repair = claim.expect == "proved"
        for found in checking.in_stages(claim.statement, claim.given, seconds, repair, claim.setting, lemmas):
            yield _labelled(claim, found)
    except InputError as error:
        yield replace(_undecided(claim), verdict="invalid", error=str(error))
    except Exception as fault:  # of ours; the other claims are still worth their verdicts
        cause = f"a fault in featproof ({shorten(repr(fault), 200)})"
        yield _undecided(claim, f"the work on the claim: stopped by {cause}")


def _undecided(claim: UserClaim, *tried: str) -> ClaimVerdict:
    return _labelled(claim, Verdict(claim.statement, claim.given, "undecided", tried=tried))


def _labelled(claim: UserClaim, found: Verdict) -> ClaimVerdict:
    values = {field.name: getattr(found, field.name) for field in fields(found)}
    return ClaimVerdict(**values, id=claim.id, expect=claim.expect, source=claim.source)
