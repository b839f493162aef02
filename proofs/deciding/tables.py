"""Deciding a statement about arrays of any size. As for a scalar one, the searches take turns."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.deciding import gate, prover
from featproof.proofs.deciding.attempts import Attempts, Example
from featproof.proofs.deciding.obligations import Path, obligations, ways_to_meet
from featproof.proofs.deciding.translating import without_quantifiers, written_out
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.search import any_size
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.clock import OutOfTime, limited
from featproof.proofs.tactics.evidence import evidence
from featproof.proofs.tactics.facts import Fact
from featproof.proofs.tactics.sums.context import BY_WEIGHTS, NESTED
from featproof.proofs.tactics.sums.hypotheses import counts_indices
from featproof.proofs.tactics.sums.logic import impossible
from featproof.proofs.tactics.sums.schedule import Reasoner
from featproof.proofs.tactics.trees import REAL, Claim, Stuck
from featproof.proofs.telling import sums as telling
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.statements import Statement, kept_apart, with_sides
from featproof.symbolic.language.terms import number, substitute, variable

QUICKLY = "a counterexample among simple and random arrays"
PATIENTLY = "a counterexample among arrays that are improved step by step"
EXAMPLE = "arrays that meet the conditions"
ONE_TERM = "a proof for every size, by adding up an inequality between single terms"
ONE_WITHIN_ANOTHER = "a proof for every size, by one such argument within another"

FIXED_SIZES = (2, 3, 4)
#: The scalar tactics get nowhere with more entries than this.
MAX_ENTRIES = 16


def decide(statement: Statement, seconds: float) -> Verdict:
    """`seconds` sizes the searches, and is not a hard limit."""
    decision = _Decision(statement, seconds)
    if verdict := decision.run():
        return decision.attempts.concluded(verdict)
    return replace(decision.attempts.concluded(None), notes=decision.what_is_known())


class _Decision:
    def __init__(self, statement: Statement, seconds: float) -> None:
        self.statement, self.seconds = statement, seconds
        self.sizes = [name for name, kind in statement.variables if kind == "size"]
        self.attempts, self.search = Attempts(statement), any_size.AnySize(statement)
        self.counted = without_quantifiers(statement)
        self.anywhere = Reasoner(statement)
        self.proved_at: list[int] = []

    def run(self) -> Verdict | None:
        if refuted := self._refute(QUICKLY, self.search.quickly, share=0.1):
            return refuted
        example = self._example()
        return (
            self._prove(ONE_TERM, example, BY_WEIGHTS, share=0.3)
            or self._refute(PATIENTLY, self.search.patiently, share=0.17)
            or self._prove(ONE_WITHIN_ANOTHER, example, NESTED, share=0.27)
            or (self._at_fixed_sizes(share=0.15) if self.sizes else self._written_out(example, share=0.3))
        )

    def what_is_known(self) -> tuple[str, ...]:
        if not self.sizes:
            return ()
        sizes = self._all_sizes(", ".join(map(str, self.proved_at))) if self.proved_at else None
        proved = f"It is proved for {sizes}." if sizes else "It was not proved for any fixed size."
        return (f"{proved} No counterexample was found{self._extent()}.",)

    def _extent(self) -> str:
        return f" at the sizes tried, up to {self.search.reached:,}" if self.search.reached else ""

    def _all_sizes(self, size: int | str) -> str:
        return " = ".join([*self.sizes, str(size)])

    def _refute(self, name: str, search: Callable[[], Point | None], share: float) -> Verdict | None:
        def example() -> Example | None:
            with limited(self.seconds * share):
                point = search()
            return None if point is None else Example(point)

        return self.attempts.refute(name, example, self._extent)

    def _example(self) -> Point | None:
        """A point that meets the assumptions. Everything follows from conditions that no point meets."""
        statement = self.statement
        self.attempts.begin(EXAMPLE)
        with limited(self.seconds * 0.15):
            point = any_size.example(statement)
        if point is None and self._contradictory():
            conditions = " and ".join(kept_apart(statement.given or list(map(str, statement.assumptions))))
            raise InputError(f"No value of the variables has {conditions}, so there is nothing to check.")
        self.attempts.note(f"{EXAMPLE}: {'none found, so no proof was sought' if point is None else 'found'}")
        return point

    def _contradictory(self) -> bool:
        with suppress(Stuck, OutOfTime), limited(self.seconds * 0.1):
            facts: list[Fact] = []
            for way in ways_to_meet(self.counted):
                facts.append(impossible(self._assuming(way, facts)))
            return gate.is_void(self.statement, facts=facts)
        return False

    def _assuming(self, path: Path, facts: list[Fact]) -> Reasoner:
        """`facts` gains that each count of indices is real, and may show some claims of the path already."""
        known = self.anywhere
        for claim in path:
            if counts_indices(claim.term):
                facts.append(known.prove(Claim(claim.term, REAL)).fact)
            known = known if known.has_proved(claim) else known.assuming(claim)
        return known

    def _prove(self, name: str, example: Point | None, effort: int, share: float) -> Verdict | None:
        if example is None:
            return None
        parts: list[telling.Part] = []

        def search() -> dict[str, Any]:
            facts: list[Fact] = []
            for path, claim in obligations(self.counted):
                known = self._assuming(path, facts)
                shown = known.conclude(claim, effort)
                facts.append(shown.fact)
                parts.append(telling.Part(known, shown.story))
            return Example(example).beside(self.statement, facts)

        if verdict := self.attempts.prove(name, self.seconds * share, search):
            ways = ways_to_meet(self.counted)
            steps = telling.steps(
                self.statement, self.counted.goal, parts, given=len(ways[0]) if len(ways) == 1 else 0
            )
            return replace(verdict, steps=steps, idea=steps[0].reason)
        return None

    def _written_out(self, example: Point | None, share: float) -> Verdict | None:
        """Where all sizes are fixed, the scalar prover's evidence is evidence of the statement itself."""
        found = self._by_the_scalar_prover("a verdict with its sums written out", {}, share)
        if found is None or found.counterexample or example is None:
            return found
        point = {name: number(value) for name, value in example.items()}
        proofs = [lemma.proof for lemma in found.lemmas]
        verdict = gate.verdict_on(self.statement, evidence(self.statement, point, proofs))
        return replace(verdict, steps=found.steps, idea=found.idea)

    def _at_fixed_sizes(self, share: float) -> Verdict | None:
        """Only a counterexample is a verdict. Each size has half the time of the one before."""
        for place, size in enumerate(FIXED_SIZES, 1):
            sizes = dict.fromkeys(self.sizes, Fraction(size))
            found = self._by_the_scalar_prover(
                f"a verdict for {self._all_sizes(size)}", sizes, share / 2**place
            )
            if found is None or found.counterexample:
                return found
            self.proved_at.append(size)
        return None

    def _by_the_scalar_prover(self, name: str, sizes: Point, share: float) -> Verdict | None:
        """A proof of the scalar statement at these sizes, or a refutation of the statement itself."""
        try:
            scalar = _without_sizes(written_out(self.statement, sizes), sizes)
        except Rejected:  # too large to write out
            return None
        if len(scalar.variables) > MAX_ENTRIES:
            return None
        self.attempts.begin(name)
        quick = bool(sizes)  # for a mere note, the first round has all of the share
        seconds = self.seconds * share / (prover.ALGEBRA.share if quick else 1)
        try:
            found = prover.decide(scalar, quick, seconds, announced=False)
        except InputError:
            self.attempts.note(f"{name}: nothing of that size meets the conditions")
            return None
        self.attempts.note(f"{name}: {found.verdict}")
        if found.counterexample:
            point = {name: Fraction(value) for name, value in found.counterexample.values.items()}
            with suppress(Rejected):
                return gate.verdict_on(self.statement, gate.failing_at(self.statement, point | sizes))
        return found if found.verdict == "proved" else None


def _without_sizes(scalar: Statement, sizes: Point) -> Statement:
    values = {variable(name): number(value) for name, value in sizes.items()}
    goal, *assumptions = (
        with_sides(one, lambda side: substitute(side, values)) for one in (scalar.goal, *scalar.assumptions)
    )
    variables = tuple((name, kind) for name, kind in scalar.variables if name not in sizes)
    return Statement(scalar.text, variables, goal, tuple(assumptions))
