"""Deciding a statement: searches for a counterexample and for a proof take turns, the cheap ones first.

Whatever either finds is a verdict only once it has passed the gate.
"""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from featproof.proofs.deciding import gate
from featproof.proofs.deciding.attempts import Attempts, Example
from featproof.proofs.deciding.obligations import obligations, ways_to_meet
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.search import points
from featproof.proofs.search.points import Point
from featproof.proofs.search.refutation import Refutation
from featproof.proofs.tactics.clock import OutOfTime, limited
from featproof.proofs.tactics.evidence import evidence
from featproof.proofs.tactics.goals import Goal
from featproof.proofs.tactics.schedule import Schedule
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GT, Claim, Lemma, Stuck
from featproof.proofs.telling import narration
from featproof.proofs.telling.shortening import shortened
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.statements import Relation, Statement, kept_apart
from featproof.symbolic.language.terms import ZERO, number

RECURSION_LIMIT = 8000
SHORTENING, TELLING = 1 / 30, 1 / 4  # of the time limit, to find a shorter proof, and to put one in words


@dataclass(frozen=True)
class Round:
    """One search for a proof: how far it goes, and its share of the time limit, in processor time."""

    name: str
    fuel: int
    solver: float
    share: float


ALGEBRA = Round("a proof by algebra, bounds on logarithms, or one derivative", 1, 0, 0.1)
DEEPER = Round("a proof by several derivatives, tighter bounds, or boxes", 2, 0, 0.25)
SOLVER = Round("a proof with z3 for its polynomial steps", 2, 1.5, 0.25)
DEEPEST = Round("a longer proof of any of these kinds", 4, 3, 0.25)

QUICKLY = "a counterexample among small tables, and tables of every scale up to 10^15"
CLOSELY = "a counterexample on the edges of its relations, and where it is nearly tight"
PATIENTLY = "a counterexample among near ties, z3's models and tables of up to 10^400 rows"


def decide(
    statement: Statement,
    quick: bool = False,
    seconds: float = 30,
    lemmas: Sequence[Lemma] = (),
    announced: bool = True,
) -> Verdict:
    """`seconds` sizes the rounds, and is not a hard limit. `quick` leaves out the slow attempts."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
    decision = _Decision(Attempts(statement, announced), seconds, tuple(lemmas), quick)
    return decision.attempts.concluded(decision.run())


class _Decision:
    def __init__(self, attempts: Attempts, seconds: float, lemmas: tuple[Lemma, ...], quick: bool) -> None:
        statement = attempts.statement
        self.attempts, self.statement, self.seconds, self.quick = attempts, statement, seconds, quick
        self.schedule = Schedule(frozenset(dict(statement.variables)), lemmas)
        self.obligations = obligations(statement)
        self.proved: list[Lemma] = []

    def run(self) -> Verdict | None:
        search = Refutation(self.statement)
        if refuted := self._refute(QUICKLY, search.quickly):
            return refuted
        example = self._example()
        stages: list[Callable[[], Verdict | None]] = [
            lambda: self._prove(ALGEBRA, example),
            lambda: self._refute(CLOSELY, search.closely),
            lambda: self._prove(DEEPER, example),
            lambda: self._refute(PATIENTLY, search.patiently),
            lambda: self._prove(SOLVER, example),
            lambda: self._prove(DEEPEST, example),
        ]
        found = (stage() for stage in stages[: 1 if self.quick else None])
        return next(filter(None, found), None)

    def _refute(self, name: str, search: Callable[[], Point | None]) -> Verdict | None:
        return self.attempts.refute(name, lambda: None if (point := search()) is None else Example(point))

    def _example(self) -> Point | None:
        """A point that meets the assumptions. Everything follows from conditions that no point meets."""
        statement = self.statement
        if not statement.assumptions:
            return points.exactly(statement.variables, points.small(statement.variables)[0])
        name = "a point that meets the conditions"
        self.attempts.begin(name)
        search = Refutation(replace(statement, goal=Relation(ZERO, ">")))
        if (point := search.quickly() or search.closely()) is not None:
            self.attempts.note(f"{name}: found")
            return point
        if self._contradictory():
            what = "table of positive integers" if len(statement.variables) == 4 else "value of the variables"
            conditions = " and ".join(kept_apart(statement.given or list(map(str, statement.assumptions))))
            raise InputError(f"No {what} has {conditions}, so there is nothing to check.")
        point = search.patiently()
        self.attempts.note(f"{name}: {'found' if point else 'none found, so no proof was sought'}")
        return point

    def _contradictory(self) -> bool:
        kinds = self.statement.variables
        with suppress(Stuck, OutOfTime), limited(self.seconds * ALGEBRA.share):
            goals = (
                Goal(self.schedule, Space(kinds, way), Claim(ZERO, GT), 1, 1)
                for way in ways_to_meet(self.statement)
            )
            return gate.is_void(self.statement, [goal.prove() for goal in goals])
        return False

    def _prove(self, attempt: Round, example: Point | None) -> Verdict | None:
        if example is None:
            return None
        statement, kinds = self.statement, self.statement.variables

        def search() -> dict[str, Any]:
            for assumptions, claim in self.obligations[len(self.proved) :]:
                goal = Goal(self.schedule, Space(kinds, assumptions), claim, attempt.fuel, attempt.solver)
                self.proved.append(Lemma(kinds, assumptions, goal.prove()))
            if statement.setting and not self.quick:  # only a typed statement's proof is read
                self.proved = shortened(statement, self.proved, min(self.seconds * SHORTENING, 1))
            point = {name: number(value) for name, value in example.items()}
            return evidence(statement, point, [lemma.proof for lemma in self.proved])

        verdict = self.attempts.prove(attempt.name, self.seconds * attempt.share, search, self._be_wary)
        if verdict is None:
            return None
        steps = narration.steps_within(self.seconds * TELLING, statement, self.proved)
        real_because = narration.real_because(statement)
        return replace(
            verdict, steps=steps, idea=steps[0].reason, real_because=real_because, lemmas=tuple(self.proved)
        )

    def _be_wary(self) -> None:
        self.proved, self.schedule = [], Schedule(self.schedule.reserved, self.schedule.lemmas, wary=True)
