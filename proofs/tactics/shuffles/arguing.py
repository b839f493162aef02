"""Proving a claim about means under shuffling. Each move leaves a simpler claim, until no mean is left."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from featproof.numeric.arrays import Array
from featproof.proofs.checker.shuffling import MAX_MOMENT
from featproof.proofs.search.shuffled_estimates import ShuffledEstimates, breaking
from featproof.proofs.tactics import clock
from featproof.proofs.tactics.facts import Fact, assumed, by_cases, combination, minus
from featproof.proofs.tactics.goals import Argument, Goal, Tactic
from featproof.proofs.tactics.ranges import realness
from featproof.proofs.tactics.shuffles import bounds, evaluating
from featproof.proofs.tactics.shuffles.averaging import Steps, as_sum, by_any_tactic, each, in_range
from featproof.proofs.tactics.shuffles.moments import FEWEST_ROWS, in_moments
from featproof.proofs.tactics.shuffles.moves import Averaged, Bounded, ByAlgebra, Evaluated, InCases, Move
from featproof.proofs.tactics.shuffles.parts import by_estimates
from featproof.proofs.tactics.shuffles.tables import Table, means_in
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, LT, NE, REAL, Claim, Proof, Signs, Stuck
from featproof.symbolic.language.terms import ONE, Term, add, mul, number, substitute, subterms

_NUDGE = Fraction(1, 10**6)
#: A value that floats cannot tell from 0, with less error than this, is taken to be 0.
_TIED = 1e-10
#: Seconds for z3 on the tables of a few rows. It alone knows that counts are whole.
_FOR_FEW_ROWS = 1.5


class Arguing:
    """Under the `known` facts: those of a path, of the cases taken, and what has been `shown` on the way."""

    def __init__(self, steps: Steps, samples: ShuffledEstimates, known: Sequence[Fact]) -> None:
        self.steps, self.samples, self.known = steps, samples, list(known)
        self.shown: dict[Fact, Move] = {}

    def prove(self, claim: Claim) -> Move:
        clock.tick()
        if not self._may_hold(claim):
            raise Stuck
        means = means_in(claim.term)
        if not means:
            return self._by_algebra(claim)
        for mean in means:
            self._show_real(mean)
        expansions = [x for mean in means if (x := evaluating.expansion(self._table(mean), mean))]
        are_polynomials = len(expansions) == len(means)
        if not are_polynomials:
            parts = subterms(self.steps.in_names(claim.term))
            self._show_conditions(condition for part in parts for condition in realness(part))
        if not are_polynomials or any(found.polynomial.degree > FEWEST_ROWS for found in expansions):
            with suppress(Stuck):
                return self._averaged(claim)
        if expansions:
            return self._evaluated(claim, expansions[0])
        for way in (self._bounded, self._by_signs_of_means, self._across_a_kink):
            with suppress(Stuck):
                return way(claim)
        raise Stuck

    def _table(self, mean: Term) -> Table:
        return Table(mean.args[:4], self.steps.names)

    def _about(self, *terms: Term) -> list[Fact]:
        """The known facts that have no other means than these terms have."""
        means = set(means_in(*terms))
        return [fact for fact in self.known if means.issuperset(means_in(fact.term))]

    def _by_algebra(self, claim: Claim) -> Move:
        """The facts about other means are brought in only if they are needed."""
        using = self._about(claim.term)
        try:
            fact = self.steps.scalar(claim, using)
        except Stuck:
            if len(using) == len(self.known):
                raise
            using = [*self.known, *self._closed_forms()]
            fact = self.steps.scalar(claim, using)
        return ByAlgebra(fact, tuple(self.shown[one] for one in using if one in self.shown))

    def _closed_forms(self) -> Iterable[Fact]:
        """Of the means in the known facts. Each is proved without those facts."""
        for mean in means_in(*(fact.term for fact in self.known)):
            self._show_real(mean)
            if found := evaluating.expansion(self._table(mean), mean):
                apart = Arguing(self.steps, self.samples, self._about())
                yield self._kept(apart.prove(Claim(minus(mean, found.value(MAX_MOMENT)), EQ)))

    def _kept(self, move: Move) -> Fact:
        self.shown[move.fact] = move
        return move.fact

    def _learn(self, claim: Claim) -> None:
        if not any(fact.term is claim.term and fact.signs <= claim.signs for fact in self.known):
            self.known.append(self._kept(self.prove(claim)))

    def _show_conditions(self, conditions: Iterable[Claim]) -> None:
        """Those that have a mean in them, which is written by its name. A strict sign says the most."""
        for condition in conditions:
            term = substitute(condition.term, self.steps.names.meanings())
            if means_in(term):
                if len(seen := self._seen(term)) == 1:
                    with suppress(Stuck):
                        self._learn(Claim(term, seen))
                self._learn(Claim(term, condition.signs))

    def _show_real(self, mean: Term) -> None:
        if mean in self.steps.real:
            return
        table = self._table(mean)
        body, formula = table.body(mean), table.formula(mean)
        for inner in means_in(body):
            self._show_real(inner)
        if means_in(body):
            conditions = (x for part in subterms(formula) for x in realness(part))
            constant = (x for x in conditions if table.is_constant(x.term))
            self._show_conditions(Claim(table.observed(x.term), x.signs) for x in constant)
        if in_moments(table, formula):
            general = self.steps.scalar(Claim(mul([ONE, body]), REAL), [*self._about(body), *in_range(table)])
        else:
            general = self.steps.at_every_shuffling(
                table, Claim(mul([ONE, formula]), REAL), self._about(body)
            )
        self.steps.note_real(table, mean, general)

    def _evaluated(self, claim: Claim, found: evaluating.Expansion) -> Move:
        """A moment of an order above the number of rows is 0, so small tables may be cases of their own."""
        table, most_rows = found.table, MAX_MOMENT
        for order in range(2, found.polynomial.degree + 1):
            known, spare = [fact.claim for fact in self.known], minus(table.rows, number(order))
            divisor = Claim(minus(table.rows, number(order - 1)), GT)
            if Claim(spare, LT) in known:
                most_rows = order - 1
                break
            if divisor in known:
                continue
            try:
                self.known.append(self.steps.scalar(divisor, self._about()))
            except Stuck:
                if Claim(spare, GE) in known:
                    raise
                return self._in_cases(claim, spare, solver_below=_FOR_FEW_ROWS)
        equal = evaluating.equation(self.steps, found, self._about(table.body(found.mean)), most_rows)
        value = found.value(most_rows)
        then = self.prove(Claim(substitute(claim.term, {found.mean: value}), claim.signs))
        fact = evaluating.by_equation(self.steps, claim, equal, then.fact)
        return Evaluated(fact, found, most_rows, then)

    def _in_cases(self, claim: Claim, split: Term, solver_below: float = 0) -> Move:
        def in_case(signs: Signs, solver: float = 0) -> Move:
            steps = replace(self.steps, real=dict(self.steps.real), solver=max(self.steps.solver, solver))
            case = Arguing(steps, self.samples, [*self.known, assumed(Claim(split, signs))])
            case.shown = dict(self.shown)
            return case.prove(claim)

        real = self.steps.scalar(Claim(split, REAL), self._about(split))
        below, otherwise = in_case(LT, solver_below), in_case(GE)
        fact = by_cases(real, [below.fact, otherwise.fact, otherwise.fact], claim)
        return InCases(fact, split, below, otherwise)

    def _space(self, term: Term) -> Space:
        """For algebra on a term with its means written by their names, under the facts that bear on it."""
        conditions = [Claim(self.steps.in_names(x.term), x.signs) for x in self._about(term)]
        used = self.steps.in_names(term).variables.union(*(one.term.variables for one in conditions))
        return Space(tuple((name, self.steps.names.kind[name]) for name in sorted(used)), conditions)

    def _averaged(self, claim: Claim) -> Move:
        """A claim G about means Eₖ of fₖ is the mean of G + Σ ∂G/∂Eₖ·(fₖ − Eₖ), which may always hold."""
        means, names = means_in(claim.term), self.steps.names
        table = self._table(means[0])
        if claim.signs >= NE or any(mean.args[:4] != table.cells for mean in means):
            raise Stuck
        space = self._space(claim.term)
        form = space.form(self.steps.in_names(claim.term))
        slopes = [space.term(space.derivative(form, names.of(mean).value)) for mean in means]
        rest = self.steps.in_names(claim.term - combination(zip(slopes, means, strict=True)))
        weights = [substitute(x, names.meanings()) for x in (*slopes, space.term(space.form(rest)))]
        constants = [constant for x in weights if (constant := table.constant(x)) is not None]
        if len(constants) < len(weights):
            raise Stuck
        formulas = [*map(table.formula, means), ONE]
        general = Claim(combination(zip(constants, formulas, strict=True)), claim.signs)
        if not self._may_always_hold(table, general):
            raise Stuck
        known = self._about(*weights, *map(table.body, means))
        at_every = self.steps.at_every_shuffling(table, general, known)
        pairs = list(zip(weights, [*means, ONE], strict=True))
        opaque = [table.body(mean) for mean in means if not in_moments(table, table.formula(mean))]
        restated = self.steps.scalar(
            Claim(each(table, pairs), claim.signs),
            [*known, *in_range(table), at_every],
            as_sum(self.steps.in_names(at_every.term, opaque)),
            opaque,
        )
        total = self.steps.average(table, pairs, restated)
        fact = self.steps.scalar(
            claim, [*self._about(claim.term), total], as_sum(self.steps.in_names(total.term))
        )
        return Averaged(fact, table, at_every)

    def _bounded(self, claim: Claim) -> Move:
        """Put for a mean that of a polynomial which bounds its formula, on the side that is safe."""
        mean = means_in(claim.term)[0]
        table = self._table(mean)
        slope = self._seen(substitute(claim.term, {mean: add([mean, _NUDGE])}) - claim.term)
        if claim.signs | EQ not in (GE, LE) or claim.signs == EQ or len(slope) != 1:
            raise Stuck
        above = not slope <= claim.signs
        for bound in bounds.guesses(table, table.formula(mean), above):
            clock.tick()
            with suppress(Stuck):
                return self._by_bound(claim, mean, bound, LE if above else GE)
        raise Stuck

    def _by_bound(self, claim: Claim, mean: Term, bound: bounds.Bound, signs: Signs) -> Move:
        table = self._table(mean)
        general = Claim(combination([(ONE, table.formula(mean)), (-ONE, bound.polynomial)]), signs)
        other = table.mean_of(bound.polynomial)
        weaker = Claim(substitute(claim.term, {mean: other}), claim.signs)
        if not self._may_always_hold(table, general) or not self._may_hold(weaker):
            raise Stuck
        known = self._about(table.body(mean))
        tactic: Tactic = by_any_tactic
        if isinstance(bound, bounds.ByParts):
            constants = dict.fromkeys(x for estimate in bound.estimates for x in estimate.positive_constants)
            known += [self.steps.scalar(Claim(table.observed(x), GT), known) for x in constants]
            tactic = by_estimates(bound.estimates)
        at_every = self.steps.at_every_shuffling(table, general, known, tactic)
        then = self.prove(weaker)
        gap = self.steps.average(table, [(ONE, mean), (-ONE, other)], at_every)

        def with_room(goal: Goal) -> Proof:
            step, reached = Argument(goal), self.steps.in_names(weaker.term)
            step.require_real(goal.claim.term)
            room = step.space.term(step.space.form(goal.claim.term - reached))
            step.show(room, claim.signs | EQ)
            return step.conclude("rewrite", terms=(reached, room))

        fact = self.steps.scalar(claim, [*self._about(claim.term), gap, then.fact], with_room)
        return Bounded(fact, table, mean, bound, at_every, then)

    def _by_signs_of_means(self, claim: Claim) -> Move:
        with suppress(Stuck):
            return self._by_algebra(claim)
        if claim.signs == NE and len(seen := self._seen(claim.term)) == 1:
            return self.prove(Claim(claim.term, seen))
        for mean in means_in(claim.term):
            if claim.term is not mean and len(seen := self._seen(mean)) == 1:
                with suppress(Stuck):
                    self._learn(Claim(mean, seen | EQ))
                    self._learn(Claim(mean, seen))
        return self._by_algebra(claim)

    def _across_a_kink(self, claim: Claim) -> Move:
        """Take each way that a max, min or abs outside the means can go."""
        space = self._space(claim.term)
        factors = space.form(self.steps.in_names(claim.term)).powers
        for atom in (atom for factor in factors for atom in factor.all_atoms if atom.kind == "abs"):
            return self._in_cases(claim, substitute(space.term(atom.argument), self.steps.names.meanings()))
        raise Stuck

    def _inside(self) -> Array:
        return self.samples.meeting(Claim(fact.term, fact.signs) for fact in self.known)

    def _seen(self, term: Term) -> Signs:
        return frozenset(self.samples.signs(term)[self._inside()].tolist()) - EQ

    def _may_hold(self, claim: Claim) -> bool:
        return not _seems_false(*self.samples.of(claim.term), claim.signs)[self._inside()].any()

    def _may_always_hold(self, table: Table, claim: Claim) -> bool:
        mean = table.mean_of(claim.term)
        broken = _seems_false(*self.samples.at_each_shuffling(mean), claim.signs)
        return not broken[self._inside()[self.samples.shufflings(mean).places]].any()


def _seems_false(value: Array, error: Array, signs: Signs) -> Array:
    tied = (abs(value) <= error) & (error < _TIED)
    return breaking(value, error, signs) | (tied & (0 not in signs))
