"""Passing over the nodes that only restate a claim, to the one that does the work.

They clear factors of known sign, change the variables, or drop what is idle. A reader is given all of a run
of them as one equation.
"""

from dataclasses import dataclass, replace

from featproof.proofs.tactics.forms import UNIT, Form
from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.ranges import times
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.telling.places import Node, Place
from featproof.symbolic.language.statements import Kind
from featproof.symbolic.language.terms import ONE, Term, mul


@dataclass(frozen=True)
class Change:
    """`new` gives new variables in the old, and `old` the reverse. A solved equation has only `old`."""

    before: Place
    new: dict[str, Term]
    old: dict[str, Term]


@dataclass(frozen=True)
class Reduction:
    """Its first term is that of `end`, times `weight`, times the factors that are `kept` in old variables.

    `aside` are the other premises on the way, and `cleared` the factors of the weight where each arose.
    `kinds` has every variable that was met.
    """

    end: Node
    kinds: dict[str, Kind]
    weight: Term = ONE
    changes: tuple[Change, ...] = ()
    aside: tuple[Node, ...] = ()
    cleared: tuple[tuple[Place, Form], ...] = ()
    kept: tuple[tuple[Place, Form], ...] = ()

    @property
    def space(self) -> Space:
        """One in which the weight can be written."""
        space = self.end.place.space
        return space if self.weight.variables <= space.kind.keys() else Space(tuple(self.kinds.items()))

    def to(self, end: Node, aside: tuple[Node, ...]) -> "Reduction":
        return replace(self, end=end, kinds=self.kinds | end.place.space.kind, aside=(*self.aside, *aside))

    def changed(self, change: Change) -> "Reduction":
        """The weight goes into the new variables, but for factors whose sign would then be hard to see."""
        weight, kept = self.weight, self.kept
        for place, form in self.cleared if change.new else ():
            unseen = Form(UNIT.constant, {x: k for x, k in form.powers.items() if not place.shows_sign_of(x)})
            if unseen != UNIT:
                weight, kept = mul([weight, place.space.term(unseen) ** -1]), (*kept, (place, unseen))
        return replace(
            self,
            weight=put(weight, change.old),
            kept=kept,
            cleared=() if change.new else self.cleared,
            changes=(*self.changes, change),
        )


def reduced(node: Node, with_changes: bool = False) -> Reduction:
    found = Reduction(node, node.place.space.kind)
    while further := _one_further(found, with_changes):
        found = further
    return found


def _one_further(found: Reduction, with_changes: bool) -> Reduction | None:
    node, proof = found.end, found.end.proof
    if node.is_absurd or proof.summary or node.is_plain:
        return None
    if proof.rule == "instance" and not node.values:
        return found.to(node.lemma, node.premises)
    if proof.rule == "evident" and node.premises[-1].claim == node.claim:
        return found.to(node.premises[-1], node.premises[:-1])
    if proof.rule == "rewrite" and len(proof.terms) == 1:
        return _to_its_main_factor(found)
    if proof.rule == "replace" and with_changes:
        solved = Change(node.place, {}, {proof.variable: proof.terms[0]})
        last = Node(proof.premises[-1], node.place)
        if last.proof.rule == "instance" and not last.values:
            return found.changed(solved).to(last.lemma, ())
    if proof.rule == "instance" and with_changes and not node.values.keys() & found.kinds.keys():
        old = _substitution(node.claim.term, node.lemma.claim.term)
        old = {name: value for name, value in old.items() if name not in node.lemma.place.space.kind}
        return found.changed(Change(node.place, node.values, old)).to(node.lemma, node.premises)
    return None


def _to_its_main_factor(found: Reduction) -> Reduction | None:
    node = found.end
    hard = [premise for premise in node.premises if not premise.is_plain and not premise.proof.routine]
    if not hard:
        return None
    main, space = max(hard, key=lambda premise: premise.claim.term.size), node.after.space
    if not space.form(main.claim.term):
        return None
    weight = space.form(node.claim.term) / space.form(main.claim.term)
    if not times([(space.form_signs(weight), 1), (main.claim.signs, 1)]) <= node.claim.signs:
        return None
    further = found.to(main, tuple(premise for premise in node.premises if premise is not main))
    if weight == UNIT:
        return further
    return replace(
        further,
        weight=mul([found.weight, space.term(weight)]),
        cleared=(*found.cleared, (node.after, weight)),
    )


def _substitution(before: Term, after: Term) -> dict[str, Term]:
    """What was put for the variables of one term to make the other."""
    found: dict[str, Term] = {}
    waiting, seen = [(before, after)], set()
    while waiting:
        x, y = waiting.pop()
        if x is y or x in seen:
            continue
        seen.add(x)
        if x.op == "variable":
            found[x.value] = y
        elif x.op == y.op and len(x.args) == len(y.args):
            waiting += zip(x.args, y.args, strict=True)
        else:
            return {}
    return dict(sorted(found.items()))
