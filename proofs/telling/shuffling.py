"""A proof about means under shuffling, as steps: the margins stay, and TP has these moments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from featproof.proofs.tactics.facts import Fact
from featproof.proofs.tactics.shuffles import margins
from featproof.proofs.tactics.shuffles.bounds import Curve
from featproof.proofs.tactics.shuffles.moves import Averaged, Bounded, ByAlgebra, Evaluated, InCases, Move
from featproof.proofs.tactics.shuffles.parts import Estimate
from featproof.proofs.tactics.shuffles.tables import EXPECTED, Names, Table, means_in
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GE, LT, REAL, Claim
from featproof.proofs.telling import narration
from featproof.proofs.telling.step import Step, under
from featproof.symbolic.counts import COUNTS, d, m, p
from featproof.symbolic.language.statements import Proposition, Relation, Statement, with_sides
from featproof.symbolic.language.terms import Term, add, mul, named, substitute, variable
from featproof.symbolic.language.tidying import balanced
from featproof.symbolic.language.vocabulary import Vocabulary

_BY_MOMENTS = "Shuffling keeps the margins, so the formula is a polynomial in TP, whose moments are known"
_AVERAGED = "It is the mean of a claim that holds on every shuffled table, even with an empty cell"
_BOUNDED = "Bound the formula by a polynomial in TP at every shuffling, and take the mean of that"
_POWER_BY_POWER = "Take the mean of each power of TP"
_MOMENTS = {1: "its mean", 2: "its variance"}
_SHARES = {"m": m, "p": p}

#: The path that a move assumes, and the move.
Part = tuple[Sequence[Claim], Move]


def steps(statement: Statement, names: Names, parts: Sequence[Part]) -> tuple[Step, ...]:
    """The first is the statement itself."""
    given = {Claim(x.difference, x.signs) for x in statement.assumptions if isinstance(x, Relation)}
    teller, goal = _Teller(Vocabulary(statement), names), statement.goal
    needed: list[Part] = []
    for path, move in (part for part in parts if part[1].fact.signs != REAL):
        needed.append(([claim for claim in path if claim not in given], move))
        if not needed[-1][0]:
            given.add(Claim(move.fact.term, move.fact.signs))
    if isinstance(goal, Relation) and len(needed) == 1 and not needed[0][0]:
        first, *rest = teller.told(needed[0][1])
        return (replace(first, statement=goal, shown=goal), *rest)
    found = (step for supposed, move in needed for step in teller.below(*supposed).told(move))
    return (Step("Take its parts in turn", goal, goal), *found)


def idea(moves: Sequence[Move]) -> str:
    """That of the first move that has to do with a mean."""
    for move in moves:
        match move:
            case Evaluated():
                return _BY_MOMENTS
            case Averaged():
                return _AVERAGED
            case Bounded():
                return _BOUNDED
            case InCases():
                return idea([move.otherwise, move.below])
            case ByAlgebra() if move.using:
                return idea(move.using)
    return "It follows whatever the values of the means are"


@dataclass(frozen=True)
class _Teller:
    """`supposed` is what is assumed here beyond the statement's conditions."""

    words: Vocabulary
    names: Names
    supposed: tuple[Claim, ...] = ()
    depth: int = 0

    def below(self, *cases: Claim) -> "_Teller":
        return replace(self, supposed=(*self.supposed, *cases), depth=self.depth + 1)

    def told(self, move: Move) -> Iterator[Step]:
        claim, below = Claim(move.fact.term, move.fact.signs).relation, self.below()
        match move:
            case ByAlgebra():
                yield from self._scalar(move.fact)
                for used in move.using:
                    yield from below.told(used)
            case Averaged():
                yield self._step("Average a claim about each shuffled table", claim)
                yield from below._scalar(move.at_every, move.table)
            case Evaluated() if _is_only_cancelling(move.then):
                yield self._step(_POWER_BY_POWER, claim)
                yield from below._polynomial(move)
                yield from below._moments(move)
            case Evaluated():
                yield self._step("Put in the closed form of the mean", claim)
                yield below._step(
                    _POWER_BY_POWER, Relation(move.expansion.mean, "==", move.expansion.value(move.most_rows))
                )
                yield from below.below()._polynomial(move)
                yield from below.below()._moments(move)
                yield from below.told(move.then)
            case Bounded():
                yield self._step("Compare the formula with a polynomial", claim)
                yield from below._bounded(move)
            case InCases():
                yield self._step("Take the cases", claim)
                yield from self.below(Claim(move.split, LT)).told(move.below)
                yield from self.below(Claim(move.split, GE)).told(move.otherwise)

    def _scalar(self, fact: Fact, table: Table | None = None) -> Iterator[Step]:
        """The steps of the lemma that the fact is an instance of. With a table, it is about formulas."""
        assert fact.lemma
        lemma, meanings = fact.lemma, self.names.meanings()
        conditions = tuple(claim.relation for claim in lemma.assumptions)
        goal = balanced(lemma.proof.claim.relation)
        about = replace(self.words.statement, variables=lemma.kinds, goal=goal, assumptions=conditions)
        shown = {x: self._shown(meanings[x]) for name, _ in lemma.kinds if (x := variable(name)) in meanings}

        def restored(term: Term) -> Term:
            return table.observed(term) if table else substitute(term, meanings)

        for step in narration.steps(about, [lemma]):
            stated = self._under(with_sides(step.statement, restored))
            with_means = step.with_terms(lambda term: self._shown(substitute(term, shown)))
            if not step.depth:
                with_means = replace(with_means, shown=self._supposing(with_means.shown))
            yield replace(with_means, statement=stated, depth=self.depth + step.depth)

    def _polynomial(self, move: Evaluated) -> Iterator[Step]:
        found, table = move.expansion, move.expansion.table
        formula = table.formula(found.mean)
        if formula is not d:
            others = [
                mul([margins.in_margins(table, weight), table.formula(mean)]) for weight, mean in found.others
            ]
            written = add([margins.centred(table, found.polynomial.formula), *others])
            yield self._on(table, "Write it by TP and the margins", Relation(formula, "==", written))

    def _moments(self, move: Evaluated) -> Iterator[Step]:
        table = move.expansion.table
        for order in filter(None, margins.coefficients(table, move.expansion.polynomial.formula)):
            mean = table.mean_of(margins.deviation(order) if order > 1 else d)
            value = margins.central_moment(table, order, move.most_rows) if order > 1 else EXPECTED
            moment = _MOMENTS.get(order, f"its central moment of order {order}")
            claim = Relation(mean, "==", table.observed(value))
            yield self._step(f"TP is hypergeometric, and this is {moment}", claim)

    def _bounded(self, move: Bounded) -> Iterator[Step]:
        table, bound, then = move.table, move.bound, move.then
        op = ">=" if move.at_every.signs == GE else "<="
        if isinstance(bound, Curve):
            first, *rest = self._scalar(move.at_every, table)
            yield from (replace(first, says=(f"{_named(bound)}.", *first.says)), *rest)
        else:
            claim = Relation(table.formula(move.mean), op, margins.centred(table, bound.polynomial))
            yield self._on(table, "At every shuffling, bound each part that is no polynomial", claim)
            yield from (self.below()._estimate(table, estimate) for estimate in bound.estimates)
        if isinstance(then, Evaluated) and then.expansion.mean is table.mean_of(bound.polynomial):
            yield self._step(
                "Take the mean of each side", Relation(move.mean, op, then.expansion.value(then.most_rows))
            )
            yield from self.below()._moments(then)
            then = then.then
        if not _is_only_cancelling(then):
            yield from self.told(then)

    def _estimate(self, table: Table, estimate: Estimate) -> Step:
        law, (inside, *constants) = estimate.law, estimate.values
        values = [table.observed(x) for x in (inside, *(margins.in_margins(table, y) for y in constants))]
        there = replace(estimate, values=tuple(values))
        claim = Relation(there.put(law.function), ">=" if law.above else "<=", there.put(law.polynomial))
        symbols = [variable(name) for name, _ in law.kinds]
        general = replace(estimate, values=tuple(symbols))
        return replace(
            self._step(law.reason, claim),
            shown=Relation(general.put(law.function), claim.op, general.put(law.polynomial)),
            where=tuple(
                Relation(symbol, "==", self._shown(value))
                for symbol, value in zip(symbols, values, strict=True)
            ),
        )

    def _on(self, table: Table, reason: str, claim: Relation) -> Step:
        """A claim about formulas, at the table that is observed."""
        return self._step(reason, Relation(table.observed(claim.left), claim.op, table.observed(claim.right)))

    def _step(self, reason: str, claim: Relation) -> Step:
        return Step(reason, self._under(claim), self._supposing(balanced(claim)), depth=self.depth)

    def _supposing(self, claim: Proposition) -> Proposition:
        return with_sides(self._under(claim), self._shown)

    def _shown(self, term: Term) -> Term:
        """With shuffled(f) for each mean that the author did not write, and with m and p by their names."""
        own, table = self.words.meanings.values(), Table(COUNTS, self.names)
        found = {x: named(name) for name, x in _SHARES.items() if not self.words.scope.is_own(name)}
        for mean in means_in(term):
            is_new = mean.args[:4] == COUNTS and mean not in own
            found[mean] = (
                named("shuffled", self._shown(table.observed(table.formula(mean)))) if is_new else mean
            )
        return substitute(term, found | {x: x for x in own if x not in found})

    def _under(self, claim: Proposition) -> Proposition:
        return under([balanced(case.relation) for case in self.supposed], claim)


def _is_only_cancelling(move: Move) -> bool:
    """Whether the sides of its claim have no mean in them, and are the same when they are written out."""
    if not isinstance(move, ByAlgebra) or means_in(move.fact.term) or move.fact.lemma is None:
        return False
    proof = move.fact.lemma.proof
    divisors = [premise.claim for premise in proof.premises if premise.routine]
    return not Space(move.fact.lemma.kinds, divisors).form(proof.claim.term)


def _named(bound: Curve) -> str:
    if not bound.touches:
        return "The right side is the chord between two tables that have an empty cell"
    curve = "a parabola that touches the left" if bound.ends else "the tangent"
    return f"The right side is {curve} where TP is at its mean"
