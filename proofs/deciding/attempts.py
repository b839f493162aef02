"""The searches that are run for one statement. Whatever one finds is a verdict only past the gate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.deciding import gate
from featproof.proofs.deciding.time_limit import announce
from featproof.proofs.deciding.verdicts import Joint, Verdict, undecided
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.clock import OutOfTime, limited
from featproof.proofs.tactics.evidence import evidence
from featproof.proofs.tactics.facts import Fact
from featproof.proofs.tactics.trees import Stuck
from featproof.symbolic.language.statements import Statement
from featproof.symbolic.language.terms import number

REJECTED = "one was found, but the checker rejected it"


@dataclass(frozen=True)
class Example:
    """A value for each variable and each entry of an array, and a distribution of the random variables."""

    point: Point
    joint: Joint = ()

    def beside(self, statement: Statement, facts: Sequence[Fact]) -> dict[str, Any]:
        """Evidence of a proof by these facts, in which this example meets the conditions."""
        point = {name: number(value) for name, value in self.point.items()}
        return evidence(statement, point, facts=facts, joint=self.joint)


class Attempts:
    """Each is announced as it begins and again as it ends, so that a stopped run can say what it did.

    Those that are part of another statement's attempt are not `announced`.
    """

    def __init__(self, statement: Statement, announced: bool = True) -> None:
        self.statement, self.announced = statement, announced
        self.tried: list[str] = []

    def begin(self, name: str) -> None:
        if self.announced:
            announce(name)

    def note(self, outcome: str) -> None:
        self.tried.append(outcome)
        if self.announced:
            announce(outcome)

    def refute(
        self, name: str, search: Callable[[], Example | None], extent: Callable[[], str] = str
    ) -> Verdict | None:
        """`extent` says how far a search that finds none has looked."""
        self.begin(name)
        if (found := search()) is None:
            self.note(f"{name}: the search finished, and found none{extent()}")
            return None
        try:
            return gate.verdict_on(self.statement, gate.failing_at(self.statement, found.point, found.joint))
        except Rejected as reason:
            self.note(f"{name}: {REJECTED}, since {reason}")
            return None

    def prove(
        self,
        name: str,
        seconds: float,
        search: Callable[[], dict[str, Any]],
        if_rejected: Callable[[], None] = lambda: None,
    ) -> Verdict | None:
        """`search` has this processor time to give evidence. It may raise Stuck, with a reason."""
        self.begin(name)
        try:
            with limited(seconds):
                proposed = search()
            return gate.verdict_on(self.statement, proposed)
        except Stuck as reason:
            self.note(f"{name}: {str(reason) or 'none found'}")
        except OutOfTime:
            self.note(f"{name}: none found in its share of the time (--timeout)")
        except Rejected as reason:
            self.note(f"{name}: {REJECTED}, since {reason}")
            if_rejected()
        return None

    def concluded(self, verdict: Verdict | None) -> Verdict:
        if verdict is None:
            return undecided(self.statement, *self.tried)
        return replace(verdict, tried_first=tuple(self.tried))
