"""A proof tree as steps for a reader. Every word comes from a node; routine nodes are passed over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from featproof.proofs.elaboration.trees import SPLITS
from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.trees import REAL, Claim, Lemma, Proof
from featproof.proofs.telling.step import Step
from featproof.symbolic.language.domains import domain
from featproof.symbolic.language.statements import Logic, Proposition, Relation, Statement, relations
from featproof.symbolic.language.terms import Term, add, variable

MAX_STEPS = 200
MAX_SIZE = 20_000

_AT_ONCE = "It follows at once"
_GATHERED = "Move all to one side, and clear factors of known sign"


@dataclass(frozen=True)
class _Place:
    """`meanings` gives a lemma's variables in the statement's, and `cases` is what holds here in those."""

    meanings: dict[str, Term]
    cases: tuple[Relation, ...] = ()
    depth: int = 0

    def stated(self, claim: Claim) -> Relation:
        return Claim(put(claim.term, self.meanings), claim.signs).relation


def steps(statement: Statement, lemmas: Sequence[Lemma]) -> tuple[Step, ...]:
    told: set[object] = set()
    found: list[Step] = []
    needed = [lemma for lemma in lemmas if lemma.proof.claim.signs != REAL]
    for lemma in needed:
        conditions = tuple(claim.relation for claim in lemma.assumptions) * _has_logic(statement)
        found += _told(lemma.proof, _Place({}, conditions, 1), told)
    tops = [step for step in found if step.depth == 1]
    if len(needed) == 1 and len(tops) == 1:
        # A change of variables, or a split into cases, may as well be told of the statement itself.
        opening = next(node for node in _nodes(needed[0].proof) if node.reason)
        if (
            opening.rule in ("instance", "cases", "replace")
            or tops[0].shown == needed[0].proof.claim.relation
        ):
            top = replace(found[0], statement=statement.goal, shown=statement.goal, depth=0)
            return (top, *(replace(step, depth=step.depth - 1) for step in found[1:MAX_STEPS]))
    reason = "Take its parts in turn" if len(needed) > 1 else _GATHERED if found else _AT_ONCE
    return (Step(reason, statement.goal, statement.goal), *found[:MAX_STEPS])


def _has_logic(statement: Statement) -> bool:
    return any(isinstance(part, Logic) for part in (statement.goal, *statement.assumptions))


def _told(proof: Proof, place: _Place, told: set[object], case: tuple[Relation, ...] = ()) -> Iterator[Step]:
    if proof.routine:
        return
    if proof.reason:
        claim = Claim(add(proof.terms), proof.claim.signs) if proof.rule == "rewrite" else proof.claim
        statement: Proposition = place.stated(claim)
        if place.cases:
            given = place.cases[0] if len(place.cases) == 1 else Logic("and", place.cases)
            statement = Logic("implies", (given, statement))
        if sum(x.left.size for x in relations(statement)) > MAX_SIZE:
            return
        shown = Logic("implies", (case[0], claim.relation)) if case else claim.relation
        yield Step(proof.reason, statement, shown, proof.where, place.depth)
        place, case = replace(place, depth=place.depth + 1), ()
    if proof.summary:
        return
    for number, premise in enumerate(proof.premises):
        if proof.rule == "cases":
            here = Claim(proof.terms[0], SPLITS[proof.number][number])
            if premise.rule != "absurd":
                yield from _told(
                    premise, replace(place, cases=(*place.cases, place.stated(here))), told, (here.relation,)
                )
        else:
            yield from _told(premise, place, told, case)
    if (lemma := proof.lemma) and (key := (lemma.assumptions, lemma.proof.claim)) not in told:
        meanings = {
            name: put(x, place.meanings) for (name, _), x in zip(lemma.kinds, proof.terms, strict=True)
        }
        yield from _told(lemma.proof, replace(place, meanings=meanings), told, case)
        told.add(key)


def idea(lemmas: Sequence[Lemma]) -> str:
    """That of the first node that does real work, or else the last reason that is given."""
    nodes = [node for lemma in lemmas for node in _nodes(lemma.proof) if node.reason]
    working = (
        node for node in nodes if node.idea or node.summary or node.rule in ("increasing", "boxes", "z3")
    )
    chosen = next(working, nodes[-1] if nodes else None)
    return chosen.idea or chosen.reason if chosen else _AT_ONCE


def _nodes(proof: Proof) -> Iterator[Proof]:
    if not proof.routine:
        yield proof
        for below in (
            () if proof.summary else (*proof.premises, *([proof.lemma.proof] if proof.lemma else []))
        ):
            yield from _nodes(below)


def real_because(statement: Statement) -> tuple[Relation, ...]:
    positive = [
        variable(name) for name, kind in statement.variables if kind in ("count", "positive", "share")
    ]
    needed = (
        condition for one in relations(statement.goal) for condition in domain(one.difference, positive)
    )
    return tuple(dict.fromkeys(condition for condition in needed if isinstance(condition, Relation)))
