"""Deciding a statement about random variables: searches for a distribution and for a proof take turns."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from featproof.proofs.deciding import gate
from featproof.proofs.deciding.attempts import Attempts, Example
from featproof.proofs.deciding.obligations import Path, obligations, ways_to_meet
from featproof.proofs.deciding.time_limit import announce
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.search.joint_refutation import Candidate, JointRefutation
from featproof.proofs.tactics.clock import OutOfTime, limited
from featproof.proofs.tactics.facts import assumed
from featproof.proofs.tactics.information.arguments import Shown
from featproof.proofs.tactics.information.proving import ABSURD, every_distribution
from featproof.proofs.tactics.trees import Claim, Stuck
from featproof.proofs.telling import informations
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.statements import Statement, kept_apart

FAIR_BITS = "a counterexample among copies, parities and other functions of a few fair bits"
SMALL_TABLES = "a counterexample among small tables and networks, improved step by step"
IDENTITY = "a proof from Shannon's inequalities and their products"
NUMBERS = "a proof from the signs and the order of its informations"
NOT_SHANNON = "none found. Shannon's inequalities are not all that is true, so the statement may still hold"

#: How many distributions of one search the checker is asked about.
MAX_CANDIDATES = 20


def decide(statement: Statement, seconds: float) -> Verdict:
    """`seconds` sizes the searches, and is not a hard limit."""
    decision = _Decision(statement, seconds)
    return decision.attempts.concluded(decision.run())


class _Decision:
    def __init__(self, statement: Statement, seconds: float) -> None:
        self.statement, self.seconds = statement, seconds
        self.obligations = obligations(statement)
        self.shown: list[Shown] = []
        self.attempts = Attempts(statement)

    def run(self) -> Verdict | None:
        search = JointRefutation(self.statement)
        if refuted := self._refute(FAIR_BITS, search.among_fair_bits):
            return refuted
        example = self._example()
        return (
            self._prove(IDENTITY, example, fuel=0, share=0.5)
            or self._refute(SMALL_TABLES, search.among_small_tables)
            or self._prove(NUMBERS, example, fuel=2, share=0.25)
        )

    def _refute(self, name: str, search: Callable[[], Iterator[Candidate]]) -> Verdict | None:
        return self.attempts.refute(name, lambda: _confirmed(self.statement, search()))

    def _example(self) -> Example | None:
        """One that meets the assumptions. Everything follows from conditions that nothing meets."""
        statement, name = self.statement, "a distribution that meets the conditions"
        absurd = replace(statement, goal=ABSURD.relation)
        search = JointRefutation(absurd)
        if not statement.assumptions:
            return _confirmed(absurd, search.among_fair_bits())
        announce(name)
        found = _confirmed(absurd, search.among_fair_bits())
        if not found and self._contradictory():
            conditions = " and ".join(kept_apart(statement.given or list(map(str, statement.assumptions))))
            raise InputError(f"No distribution has {conditions}, so there is nothing to check.")
        found = found or _confirmed(absurd, search.among_small_tables())
        self.attempts.note(f"{name}: {'found' if found else 'none found, so no proof was sought'}")
        return found

    def _contradictory(self) -> bool:
        with suppress(Stuck, OutOfTime), limited(self.seconds * 0.25):
            anywhere = every_distribution(self.statement.variables, fuel=1)
            cases = [anywhere.knowing(map(assumed, way)) for way in ways_to_meet(self.statement)]
            return gate.is_void(self.statement, facts=[case.show(ABSURD).fact for case in cases])
        return False

    def _prove(self, name: str, example: Example | None, fuel: int, share: float) -> Verdict | None:
        if example is None:
            return None

        def search() -> dict[str, Any]:
            anywhere = every_distribution(self.statement.variables, fuel)
            for path, claim in self.obligations[len(self.shown) :]:
                hypotheses = self._needed(path)
                try:
                    argument = anywhere.knowing(map(assumed, hypotheses)).show(claim)
                except Stuck:
                    raise Stuck("" if fuel else NOT_SHANNON) from None
                self.shown.append(Shown(hypotheses, claim, argument))
            return example.beside(self.statement, [one.argument.fact for one in self.shown])

        if verdict := self.attempts.prove(name, self.seconds * share, search, self.shown.clear):
            steps = informations.steps(self.statement, self.shown)
            return replace(verdict, steps=steps, idea=steps[0].reason)
        return None

    def _needed(self, path: Path) -> Path:
        """Less what is proved already, as the first link of a chain is when the second is reached."""
        kept: list[Claim] = []
        for claim in path:
            if not any(one.claim == claim and set(one.hypotheses) <= set(kept) for one in self.shown):
                kept.append(claim)
        return tuple(kept)


def _confirmed(statement: Statement, candidates: Iterator[Candidate]) -> Example | None:
    asked = islice(candidates, MAX_CANDIDATES)
    return next(
        (Example(point, joint) for point, joint in asked if gate.refutes(statement, point, joint)), None
    )
