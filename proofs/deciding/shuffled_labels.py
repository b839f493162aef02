"""Deciding a statement with means under shuffling. As for a scalar one, the searches take turns."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from featproof.proofs.checker.shuffling import MAX_ROWS
from featproof.proofs.deciding import prover
from featproof.proofs.deciding.attempts import Attempts, Example
from featproof.proofs.deciding.time_limit import announce
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.search.points import Point
from featproof.proofs.search.refutation import Refutation
from featproof.proofs.search.shuffled_tables import TableSearch
from featproof.proofs.tactics.facts import assumed
from featproof.proofs.tactics.schedule import Schedule
from featproof.proofs.tactics.shuffles.arguing import Arguing
from featproof.proofs.tactics.shuffles.averaging import Steps
from featproof.proofs.tactics.shuffles.moments import FEWEST_ROWS, closed_form
from featproof.proofs.tactics.shuffles.moves import Move
from featproof.proofs.tactics.shuffles.tables import Names, shuffled_tables
from featproof.proofs.telling import shuffling
from featproof.proofs.telling.failing_shuffling import with_failing_shuffling
from featproof.symbolic.language.binders import is_scalar_statement
from featproof.symbolic.language.statements import Relation, Statement, with_sides
from featproof.symbolic.language.terms import ZERO, Term

SMALL = "a counterexample among small tables"
LARGE = f"a counterexample among tables of up to {MAX_ROWS:,} rows"
CLOSED = "a counterexample to its closed form"
TOO_LARGE = f"the checker cannot confirm a table of more than {MAX_ROWS:,} rows"
EXAMPLE = f"a table of up to {MAX_ROWS:,} rows that meets the conditions"

MOMENTS = replace(
    prover.ALGEBRA, name="a proof by moments, and by polynomials that bound a formula", share=0.2
)
DEEPER = replace(prover.DEEPER, name="such a proof with several derivatives, tighter bounds, or boxes")
SOLVER = replace(prover.SOLVER, name="such a proof with z3 for its polynomial steps")


def decide(statement: Statement, seconds: float, quick: bool = False) -> Verdict:
    """`seconds` sizes the rounds, and is not a hard limit. `quick` leaves out the slow attempts."""
    decision = _Decision(statement, seconds)
    return decision.attempts.concluded(decision.run(quick))


class _Decision:
    def __init__(self, statement: Statement, seconds: float) -> None:
        self.statement, self.seconds = statement, seconds
        self.attempts, self.search = Attempts(statement), TableSearch(statement, shuffled_tables(statement))
        self.names = Names(statement.variables)
        self.schedule = Schedule(frozenset(self.names.taken))

    def run(self, quick: bool) -> Verdict | None:
        if refuted := self._refute(SMALL, self.search.among_small):
            return refuted
        example = self._example()
        stages: list[Callable[[], Verdict | None]] = [
            lambda: self._prove(MOMENTS, example),
            lambda: self._refute(LARGE, self.search.among_large),
            self._refute_closed_form,
            lambda: self._prove(DEEPER, example),
            lambda: self._prove(SOLVER, example),
        ]
        found = (stage() for stage in stages[: 1 if quick else None])
        return next(filter(None, found), None)

    def _refute(self, name: str, search: Callable[[], Point | None]) -> Verdict | None:
        verdict = self.attempts.refute(name, lambda: None if (point := search()) is None else Example(point))
        return verdict and with_failing_shuffling(verdict)

    def _refute_closed_form(self) -> Verdict | None:
        """The scalar search reaches further. But the checker writes out each mean, which limits the rows."""

        def closed(side: Term) -> Term:
            return closed_form(side, self.statement.variables, FEWEST_ROWS) or side

        assumptions = tuple(with_sides(one, closed) for one in self.statement.assumptions)
        scalar = replace(
            self.statement, goal=with_sides(self.statement.goal, closed), assumptions=assumptions
        )
        if not is_scalar_statement(scalar):
            return None
        search = Refutation(scalar)
        point = search.quickly() or search.closely()
        if point is None or self.search.can_write_out(point):
            return self._refute(CLOSED, lambda: point)
        values = ", ".join(f"{name} = {value}" for name, value in point.items())
        announce(CLOSED)
        self.attempts.note(f"{CLOSED}: it seems to fail at {values}, but {TOO_LARGE}")
        return None

    def _example(self) -> Point | None:
        """A point that meets the conditions. Everything follows from conditions that no point meets."""
        absurd = replace(self.statement, goal=Relation(ZERO, ">"))
        search = TableSearch(absurd, self.search.tables)
        point = search.among_small() or search.among_large()
        if point is None and is_scalar_statement(absurd):
            # The scalar prover looks further, and refuses conditions that contradict each other.
            found = prover.decide(absurd, quick=True, seconds=self.seconds).counterexample
            point = {name: Fraction(value) for name, value in found.numbers.items()} if found else None
        if point is None or not search.can_write_out(point):
            announce(EXAMPLE)
            self.attempts.note(f"{EXAMPLE}: none found, so no proof was sought")
            return None
        return point

    def _prove(self, attempt: prover.Round, example: Point | None) -> Verdict | None:
        if example is None:
            return None
        moves: list[Move] = []

        def search() -> dict[str, Any]:
            samples = self.search.samples()
            for path, claim in self.search.obligations:
                steps = Steps(self.names, self.schedule, attempt.fuel, attempt.solver)
                moves.append(Arguing(steps, samples, list(map(assumed, path))).prove(claim))
            return Example(example).beside(self.statement, [move.fact for move in moves])

        verdict = self.attempts.prove(attempt.name, self.seconds * attempt.share, search)
        paths = (path for path, _ in self.search.obligations)
        return verdict and replace(
            verdict,
            steps=shuffling.steps(self.statement, self.names, list(zip(paths, moves, strict=True))),
            idea=shuffling.idea(moves),
        )
