"""The scalar lemmas that turn what the search has found into facts for the checker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

from featproof.proofs.tactics.abstraction import Scalars
from featproof.proofs.tactics.facts import Fact, assumed, by_cases, minus
from featproof.proofs.tactics.goals import Goal, Tactic
from featproof.proofs.tactics.information.expanding import Polynomial, expanded, total, written
from featproof.proofs.tactics.information.shannon import never_negative
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, REAL, Claim, Kinds, Lemma, Proof
from featproof.symbolic.language.terms import ZERO, Term, mul, substitute, variable

PIECEWISE = ("max", "min", "abs")


def choices(part: Term) -> tuple[Term, ...]:
    """What a max, min or abs may be equal to."""
    return (part.args[0], mul([-1, part.args[0]])) if part.op == "abs" else part.args


@dataclass(frozen=True)
class Choice:
    """A max, min or abs is equal to this value. The facts say that both are real, and that their gap is 0."""

    part: Term
    value: Term
    facts: tuple[Fact, ...]


class Lemmas:
    def __init__(self, kinds: Kinds) -> None:
        self.scalars = Scalars(kinds, never_negative)

    def spare(self, many: int) -> list[Term]:
        names = (name for number in count(1) if (name := f"u{number}") not in self.scalars.kind)
        return [variable(name) for name in islice(names, many)]

    def as_sum(self, claim: Claim, parts: Sequence[Term], using: Sequence[Fact]) -> Fact:
        """The term is the sum of these parts, whose signs are plain from the facts."""
        domain = self.scalars.abstract([claim.term, *parts], list(dict.fromkeys(using)))
        goal, witnesses = Claim(domain.scalar(claim.term), claim.signs), tuple(map(domain.scalar, parts))
        proof = Proof("rewrite", goal, terms=witnesses) if parts else Proof("evident", goal)
        return domain.instance(Lemma(domain.kinds, domain.assumptions, proof))

    def as_long_sum(
        self, claim: Claim, parts: Sequence[Term], facts: Sequence[Sequence[Fact]], using: Sequence[Fact]
    ) -> Fact:
        """The same for polynomials with too many unknowns for one lemma. Each part has its own facts.

        They are added one at a time, in an order that keeps the sum so far short.
        """
        left = list(range(len(parts)))
        so_far: Polynomial = {}
        done: list[Fact] = []
        while left:
            sums = {place: total([so_far, expanded(parts[place]).above]) for place in left}
            place = min(left, key=lambda place: len(sums[place]))
            left.remove(place)
            so_far, addends = sums[place], [*(fact.term for fact in done), parts[place]]
            partial = Claim(written(so_far), claim.signs) if left else claim
            done = [self.as_sum(partial, addends, [*done, *facts[place], *using])]
        return done[0]

    def real(self, term: Term, using: Sequence[Fact]) -> Fact:
        return self.as_sum(Claim(term, REAL), (), using)

    def applied(
        self,
        claim: Claim,
        conditions: Sequence[Claim],
        values: Mapping[Term, Term],
        premises: Sequence[Fact],
        tactic: Tactic = Goal.prove,
    ) -> Fact:
        """A lemma on spare variables, with these values for them.

        The premises show that the values are real and meet the conditions.
        """
        supposed = [assumed(condition) for condition in conditions]
        general = self.scalars.prove(claim, supposed, tactic=tactic)
        return replace(
            general,
            claim=Claim(substitute(claim.term, values), claim.signs),
            premises=(*(x for x in general.premises if x not in supposed), *premises),
            terms=(*general.terms, *values.values()),
            variables=(*general.variables, *(name.value for name in values)),
        )

    def zero(self, above: Fact, below: Fact) -> Fact:
        """From the facts that a term is at least 0 and at most 0."""
        (u,) = self.spare(1)
        return self.applied(
            Claim(u, EQ), [Claim(u, GE), Claim(u, LE)], {u: above.term}, [above, below], _evident
        )

    def anything(self, claim: Claim, absurd: Fact) -> Fact:
        """From the fact that 0 > 0."""
        nothing = Claim(ZERO, frozenset())
        clash = self.applied(nothing, [Claim(ZERO, GT)], {}, [absurd], _absurd)
        return by_cases(clash, [], claim)

    def gaps(self, part: Term, reals: Sequence[Fact]) -> list[Fact]:
        """A max, min or abs bounds each of its choices. `reals` say that its arguments are real."""
        gaps, values = self._general_gaps(part)
        return [self.applied(Claim(gap, GE), [], values, reals) for gap in gaps]

    def last_gap(self, part: Term, reals: Sequence[Fact], others: Sequence[Fact]) -> Fact:
        """It is 0 if the others are above 0."""
        (*first, last), values = self._general_gaps(part)
        return self.applied(Claim(last, EQ), [Claim(gap, GT) for gap in first], values, [*reals, *others])

    def _general_gaps(self, part: Term) -> tuple[list[Term], dict[Term, Term]]:
        values = dict(zip(self.spare(len(part.args)), part.args, strict=True))
        general = Term(part.op, tuple(values))
        return [_gap(general, general, choice) for choice in choices(general)], values

    def with_choice(self, fact: Fact, choice: Choice) -> Fact:
        """The fact with the choice in place of the max, min or abs."""
        extreme, chosen = self.spare(2)
        return self._exchanged(fact, fact.term, choice, extreme, chosen)

    def without_choice(self, term: Term, fact: Fact, choice: Choice) -> Fact:
        """From a fact on the term with the choice put in, the same on the term itself."""
        extreme, chosen = self.spare(2)
        return self._exchanged(fact, term, choice, chosen, extreme)

    def _exchanged(self, fact: Fact, term: Term, choice: Choice, old: Term, new: Term) -> Fact:
        extreme, chosen = self.spare(2)
        before, after = (Claim(substitute(term, {choice.part: x}), fact.signs) for x in (old, new))

        def by_replacing(goal: Goal) -> Proof:
            known = Proof("evident", Claim(substitute(goal.claim.term, {new: old}), fact.signs))
            return Proof("replace", goal.claim, (known,), (old,), new.value)

        conditions = [Claim(_gap(choice.part, extreme, chosen), EQ), before]
        values = {extreme: choice.part, chosen: choice.value}
        return self.applied(after, conditions, values, [fact, *choice.facts], by_replacing)


def _gap(part: Term, extreme: Term, choice: Term) -> Term:
    return minus(choice, extreme) if part.op == "min" else minus(extreme, choice)


def _evident(goal: Goal) -> Proof:
    return Proof("evident", goal.claim)


def _absurd(goal: Goal) -> Proof:
    return Proof("absurd", goal.claim, terms=(ZERO,))
