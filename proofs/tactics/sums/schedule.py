"""The order in which the tactics for sums are tried."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from featproof.proofs.tactics import clock
from featproof.proofs.tactics.facts import Fact, assumed, atoms, minus
from featproof.proofs.tactics.sums import (
    extremes,
    hints,
    hypotheses,
    logic,
    normal_forms,
    realness,
    reshaping,
    signs,
    spreading,
)
from featproof.proofs.tactics.sums.context import (
    BY_WEIGHTS,
    NESTED,
    PLAINLY,
    Context,
    Equation,
    is_variable_power,
)
from featproof.proofs.tactics.sums.screening import SIZES, SampleArrays
from featproof.proofs.tactics.sums.stories import Kind, Shown, Story
from featproof.proofs.tactics.trees import EQ, NE, Claim, Stuck, first
from featproof.symbolic.language.binders import OPAQUE
from featproof.symbolic.language.statements import Statement
from featproof.symbolic.language.terms import ZERO, Term

MAX_OPEN = 60


class Reasoner(Context):
    def __init__(
        self, statement: Statement, parent: Context | None = None, hypothesis: Fact | None = None
    ) -> None:
        super().__init__(statement, parent, hypothesis)
        self._studied: set[Term] = set()
        self._equations: dict[Term, Equation | None] = {}
        self._conditions: dict[Term, list[Shown]] = {}
        self._proved: dict[Claim, Shown] = {}
        self._failed: dict[Claim, int] = {}
        self._open: set[Claim] = set()
        self._narrower: dict[Claim, Reasoner] = {}

    def assuming(self, claim: Claim) -> "Reasoner":
        if claim not in self._narrower:
            self._narrower[claim] = Reasoner(self.statement, self, assumed(claim))
        return self._narrower[claim]

    def about(self, atom: Term) -> Fact:
        is_passing = atom.op == "sum" and atom not in self.separated and atom in self.known
        if atom not in self._studied and not is_passing:
            self._studied.add(atom)
            try:
                self.known[atom] = signs.about(self, atom)
            except BaseException:
                self._studied.remove(atom)
                raise
        if atom in self.known:
            return self.known[atom]
        if self.parent is None:
            raise Stuck
        return self.parent.about(atom)  # a hypothesis has put it into its own terms

    def equation(self, atom: Term) -> Equation | None:
        if atom not in self._equations:
            self._equations[atom] = None  # it stays as it is within its own value
            try:
                found = self._equation(atom)
            finally:
                del self._equations[atom]
            is_circular = found and atom in atoms(found.value)
            self._equations[atom] = None if is_circular else found
        return self._equations[atom]

    def _equation(self, atom: Term) -> Equation | None:
        if atom.args and atom.op not in OPAQUE:
            return normal_forms.simplified(self, atom)
        if atom.op in ("greatest", "least"):
            return extremes.without_constants(self, atom)
        if atom.op == "holds":
            return normal_forms.settled_comparison(self, atom)
        if atom.op == "sum" and (
            found := normal_forms.linear(self, atom) or normal_forms.reordered(self, atom)
        ):
            return found
        if atom.op not in ("sum", "entry") or not self.hypothesis:
            return None
        if self.about(atom).signs == EQ:
            return Equation(atom, ZERO, lambda: self.scalars.prove(Claim(minus(atom, ZERO), EQ)))
        return hypotheses.solved_for(self, atom)

    def conditions(self, term: Term) -> list[Shown]:
        if term not in self._conditions:
            self._conditions[term] = realness.conditions(self, term)
        return self._conditions[term]

    def allows(self, claim: Claim) -> bool:
        return all(samples.allow(claim, self.indices.free(claim.term)) for samples in self._samples)

    @cached_property
    def _samples(self) -> list[SampleArrays]:
        assumed = [Claim(fact.term, fact.signs) for fact in self.hypotheses]
        return [SampleArrays(self.statement, assumed, sizes) for sizes in SIZES]

    def has_proved(self, claim: Claim) -> bool:
        return Claim(self.normal(claim.term), claim.signs) in self._proved

    def prove(self, claim: Claim, effort: int = BY_WEIGHTS) -> Shown:
        clock.tick()
        normal = Claim(self.normal(claim.term), claim.signs)
        if normal not in self._proved:
            if self._failed.get(normal, -1) >= effort or normal in self._open or len(self._open) > MAX_OPEN:
                raise Stuck
            self._open.add(normal)
            try:
                self._proved[normal] = self._prove_normal(normal, effort)
            except Stuck:
                self._failed[normal] = effort
                raise
            finally:
                self._open.remove(normal)
        found = self._proved[normal]
        story = found.story
        if hypotheses.counts_indices(claim.term) and claim.signs == EQ:
            story = Story(Kind.EACH_INDEX, claim, tuple(logic.at_each_index(self, claim.term)))
        elif hypotheses.counts_indices(claim.term) and claim.signs == NE:
            story = replace(story.supports[0] if story.supports else story, claim=claim)
        return Shown(self.as_written(found.fact, claim.term), story)

    def conclude(self, claim: Claim, effort: int) -> Shown:
        """A claim that the statement's logic comes to. An `iff` asks for one way contraposed."""
        with suppress(Stuck):
            return logic.contraposed(self, claim, effort)
        return self.prove(claim, effort)

    def _prove_normal(self, claim: Claim, effort: int) -> Shown:
        if self.is_evident(claim):
            return self.by_scalars(claim)
        if not self.allows(claim):
            raise Stuck
        for way in self._ways(claim, effort):
            with suppress(Stuck):
                if found := way():
                    return found
        raise Stuck

    def _ways(self, claim: Claim, effort: int) -> Iterator[Callable[[], Shown | None]]:
        kinds = {atom.op for atom in atoms(claim.term)}
        has_binders = bool(kinds & {"sum", "greatest", "least"})
        fuel = 1 if effort == PLAINLY else 2

        def by_a_solved_form(solved: Claim) -> Shown:
            return self.by_scalars(claim, [spreading.by_weights(self, solved, 1, effort)], kind=Kind.RESCALED)

        yield lambda: hints.by_hints(self, claim, fuel)
        if claim.signs == EQ:
            yield lambda: reshaping.both_ways(self, claim, effort) if has_binders else None
            return
        if not reshaping.is_one_factor(self, claim):
            yield lambda: reshaping.by_factors(self, claim, effort)
            return
        yield lambda: reshaping.where_attained(self, claim, effort)
        yield lambda: reshaping.at_a_bound(self, claim, effort)
        yield lambda: logic.at_a_witness(self, claim, effort)
        yield lambda: spreading.term_by_term(self, claim, PLAINLY)
        if effort == PLAINLY or "sum" not in kinds:
            return
        if any(is_variable_power(one.fact.term) for one in self.conditions(claim.term)):
            yield lambda: reshaping.vanishing_or_not(self, claim, effort)  # 0^s has no slope
        yield lambda: reshaping.either_way(self, claim, effort)
        if effort == NESTED:
            yield lambda: spreading.term_by_term(self, claim, BY_WEIGHTS)
        yield lambda: reshaping.undone(self, claim, effort, smaller_side=True)
        yield lambda: first(by_a_solved_form, reshaping.solved_forms(self, claim))
        yield lambda: spreading.by_weights(self, claim, 1, effort)
        yield lambda: reshaping.undone(self, claim, effort, smaller_side=False)
        yield lambda: spreading.by_weights(self, claim, 2, effort)
        yield lambda: reshaping.vanishing_or_not(self, claim, effort)
