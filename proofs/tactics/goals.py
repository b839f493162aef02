"""A claim to be proved, and the moves that every tactic is made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, Protocol

from featproof.proofs.elaboration.trees import SPLITS
from featproof.proofs.tactics.forms import UNIT, Factor, Form, Polynomial
from featproof.proofs.tactics.ranges import WHOLE, bounds
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, LT, NE, Claim, Kinds, Lemma, Proof, Signs, Stuck
from featproof.proofs.tactics.writing import summands
from featproof.symbolic.language.statements import Kind, Relation
from featproof.symbolic.language.terms import Term, add, mul, substitute, variable

#: Ways to split by the sign of a term.
EACH_SIGN, EITHER_SIDE, ZERO_OR_NOT, ABOVE_OR_NOT = (LT, EQ, GT), (LE, GE), (EQ, NE), (LE, GT)


class Search(Protocol):
    #: Names that new variables may not take, and proved claims that may be used.
    reserved: frozenset[str]
    lemmas: tuple[Lemma, ...]

    def prove(self, goal: "Goal") -> Proof: ...


@dataclass(frozen=True)
class Goal:
    """`fuel` is how many more costly guesses may be nested, `solver` the seconds that z3 may have, and
    `along` a variable to differentiate by before all else.
    """

    search: Search
    space: Space
    claim: Claim
    fuel: int
    solver: float = 0
    depth: int = 0
    along: str = ""

    @cached_property
    def form(self) -> Form:
        return self.space.form(self.claim.term)

    def prove(self) -> Proof:
        return self.search.prove(self)

    def to(self, **changes: Any) -> "Goal":
        return replace(self, depth=self.depth + 1, **changes)

    def spending(self) -> "Goal":
        if self.fuel <= 0:
            raise Stuck
        return replace(self, fuel=self.fuel - 1)

    def fresh(self, *wanted: str) -> list[str]:
        """Names like these that no variable has."""
        taken, names = {*self.space.kind, *self.search.reserved}, []
        for letter in wanted:
            # Where x1 is reserved, as it is beside an array x, no numbered x will do.
            stem = next((x for x in (letter, *"zwuv") if f"{x}1" not in self.search.reserved), letter)
            names.append(next(name for k in count() if (name := f"{stem}{k or ''}") not in taken))
            taken.add(names[-1])
        return names

    def by_cases(
        self, term: Term, split: tuple[Signs, ...], reason: str, prove: "Tactic | None" = None
    ) -> Proof:
        step = Argument(self)
        step.require_real(term)
        goals = [self.to(space=step.space.assuming(Claim(term, signs))) for signs in split]
        cases = tuple(map(prove or Goal.prove, goals))
        return step.around(
            Proof("cases", self.claim, cases, (term,), number=SPLITS.index(split), reason=reason)
        )

    def lemma(
        self, kinds: Kinds, assumptions: Iterable[Claim], claim: Claim, prove: "Tactic | None" = None
    ) -> Lemma:
        space = Space(kinds, assumptions)
        return Lemma(kinds, space.assumptions, (prove or Goal.prove)(self.to(space=space, claim=claim)))

    def by_lemma(
        self,
        lemma: Lemma,
        values: Mapping[str, Term] | None = None,
        reason: str = "",
        where: Iterable[Relation] = (),
    ) -> Proof:
        """The claim as an instance of a lemma. A variable without a value stands for itself."""
        step, terms = (
            Argument(self),
            {name: (values or {}).get(name, variable(name)) for name, _ in lemma.kinds},
        )
        for name, kind in lemma.kinds:
            step.require_real(terms[name])
            for bound in bounds(terms[name], kind):
                step.show(bound.term, bound.signs, routine=True)
        for assumed in lemma.assumptions:
            step.show(put(assumed.term, terms), assumed.signs, routine=True)
        if put(lemma.proof.claim.term, terms) is not self.claim.term:
            step.require_real(self.claim.term)
        return step.conclude("instance", reason, terms=tuple(terms.values()), lemma=lemma, where=tuple(where))

    def restated(self, kinds: Kinds, assumptions: Iterable[Claim], prove: "Tactic | None" = None) -> Proof:
        """The same claim, proved on a domain that is at least as wide."""
        return self.by_lemma(self.lemma(kinds, assumptions, self.claim, prove))

    def changed(self, change: "Change") -> Proof:
        space = change.space(self.space)
        claim = Claim(put(self.claim.term, change.old), self.claim.signs)
        lemma = Lemma(space.kinds, space.assumptions, self.to(space=space, claim=claim).prove())
        kept = frozenset().union(*(factor.variables for factor in space.open_factors(space.form(claim.term))))
        where = [Relation(variable(name), "==", value) for name, value in change.new.items() if name in kept]
        return self.by_lemma(lemma, change.new, change.reason, where)


Tactic = Callable[[Goal], Proof]


def put(term: Term, values: Mapping[str, Term]) -> Term:
    return substitute(term, {variable(name): value for name, value in values.items()})


@dataclass(frozen=True)
class Change:
    """New variables of these `kinds`. `old` gives the replaced variables in the new, and `new` the reverse.

    `keep` are the conditions that carry over; by default all do.
    """

    reason: str
    kinds: dict[str, Kind]
    old: dict[str, Term]
    new: dict[str, Term]
    keep: tuple[Claim, ...] | None = None

    def space(self, before: Space) -> Space:
        kinds = tuple(
            ({name: kind for name, kind in before.kinds if name not in self.old} | self.kinds).items()
        )
        if any(before.kind[name] in WHOLE for name in self.old):
            raise Stuck
        carried = before.conditions() if self.keep is None else self.keep
        limits = [bound for name in self.old for bound in bounds(variable(name), before.kind[name])]
        space = Space(kinds)
        for claim in (*carried, *limits):
            moved = Claim(put(claim.term, self.old), claim.signs)
            weak = Claim(moved.term, moved.signs | EQ) if claim in limits else moved
            if next(space.unreal(moved.term), None) or not space.holds(weak):
                space = space.assuming(moved)
        return space


class Argument:
    """The premises of one node, gathered in order. Each is known to those that follow."""

    def __init__(self, goal: Goal) -> None:
        self.goal, self.space = goal, goal.space
        self.premises: list[Proof] = []

    def aim(self, term: Term, signs: Signs) -> Goal:
        return self.goal.to(space=self.space, claim=Claim(term, signs))

    def show(self, term: Term, signs: Signs, routine: bool = False) -> None:
        """A routine premise is left out if it is evident."""
        claim = Claim(term, signs)
        if not routine or next(self.space.unreal(term), None) or not self.space.holds(claim):
            self.add(self.aim(term, signs).prove())

    def add(self, proof: Proof) -> None:
        self.premises.append(proof)
        self.space = self.space.knowing(proof.claim)

    def require_real(self, term: Term) -> None:
        while needed := next(self.space.unreal(term), None):
            self.add(replace(self.aim(needed.term, needed.signs).prove(), routine=True))

    def conclude(self, rule: str, reason: str = "", **witness: Any) -> Proof:
        for term in witness.get("terms", ()):
            self.require_real(term)
        return Proof(rule, self.goal.claim, tuple(self.premises), reason=reason, **witness)

    def around(self, proof: Proof) -> Proof:
        """A proof of the goal that rests on the premises so far."""
        return Proof("evident", self.goal.claim, (*self.premises, proof)) if self.premises else proof


def weighted(space: Space, factor: Factor, side: int, weight: Form) -> Term:
    if weight == UNIT:
        return space.term(factor.form * side)
    return add(summands(space.ring, side * factor.polynomial, weight))


@dataclass(frozen=True)
class Inequality:
    """A goal that says: `side` times one irreducible `factor`, times a positive `weight`, is ≥ 0 or > 0."""

    goal: Goal
    factor: Factor
    side: int
    weight: Form

    @property
    def space(self) -> Space:
        return self.goal.space

    @property
    def signs(self) -> Signs:
        return self.goal.claim.signs

    @property
    def polynomial(self) -> Polynomial:
        return self.side * self.factor.polynomial

    @property
    def names(self) -> list[str]:
        return [name for name in self.space.kind if name in self.factor.variables]

    def term(self, weight: Form = UNIT) -> Term:
        return weighted(self.space, self.factor, self.side, weight)

    def through(self, term: Term, weight: Form, prove: Tactic) -> Proof:
        """Prove the same of `term`, which is the factor times another positive weight."""
        if term is self.goal.claim.term:
            return prove(self.goal)
        step = Argument(self.goal)
        step.require_real(term)
        step.add(prove(step.aim(term, self.signs)))
        return step.conclude("rewrite", terms=(mul([self.space.term(self.weight / weight), term]),))
