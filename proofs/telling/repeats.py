"""Finding a claim among those already told, also with its variables exchanged or renamed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, permutations, product

import numpy as np

from featproof.proofs.search.estimates import Estimates
from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.ranges import WHOLE, bounds
from featproof.proofs.tactics.trees import Claim, Stuck
from featproof.proofs.telling.domains import facing_up
from featproof.proofs.telling.places import Node
from featproof.proofs.telling.step import Label
from featproof.symbolic.language.terms import Term, variable

MOST_EXCHANGED, MOST_REFLECTED = 6, 3  # variables

#: What to put for each variable that does not stand for itself.
Renaming = dict[str, Term]


@dataclass(frozen=True)
class Citation:
    label: Label
    renaming: Renaming


def earlier_step(node: Node, told: dict[Label, Node]) -> Citation | None:
    """A step that gives this claim, and whose hypotheses are evident here."""
    claim = facing_up(node.claim)
    names = sorted(claim.term.variables)
    alike = {
        label: facing_up(earlier.claim).term
        for label, earlier in told.items()
        if facing_up(earlier.claim).signs <= claim.signs and len(earlier.claim.term.variables) == len(names)
    }
    candidates = [Citation(label, {}) for label, term in alike.items() if term is claim.term]
    if alike and names:
        screen = _Screen(claim.term, list(_images(names, node)))
        candidates += [Citation(label, x) for label, term in alike.items() for x in screen.renamings(term)]
    candidates.sort(key=lambda candidate: len(candidate.renaming))
    return next((x for x in candidates if _gives(told[x.label], x.renaming, node)), None)


class _Screen:
    """Guesses which renamings turn another term into this one, by their values at one point."""

    def __init__(self, term: Term, images: list[tuple[Term, ...]]) -> None:
        point = Estimates(
            {x: np.array([1 / (1.3 + 0.71 * k**1.5)]) for k, x in enumerate(sorted(term.variables))}
        )
        values = {x: point.of(x)[0][0] for x in {x for image in images for x in image}}
        self.value, self.images = point.of(term)[0][0], images
        self.columns = np.array([[values[x] for x in image] for image in images]).T

    def renamings(self, other: Term) -> Iterator[Renaming]:
        names = sorted(other.variables)
        values = Estimates(dict(zip(names, self.columns, strict=True))).of(other)[0]
        for place in np.flatnonzero(np.isclose(values, self.value, rtol=1e-7, atol=0)):
            pairs = zip(names, self.images[place], strict=True)
            yield {name: x for name, x in pairs if x is not variable(name)}


def _images(names: list[str], node: Node) -> Iterator[tuple[Term, ...]]:
    """The variables in each order, with each share also turned into 1 − x."""
    reflects = len(names) <= MOST_REFLECTED
    shares = [name for name in names if reflects and node.place.space.kind[name] == "share"]
    choices = [[variable(x), 1 - variable(x)] if x in shares else [variable(x)] for x in names]
    for order in permutations(choices) if len(names) <= MOST_EXCHANGED else [tuple(choices)]:
        yield from product(*order)


def _gives(earlier: Node, renaming: Renaming, node: Node) -> bool:
    theirs, space = earlier.place.space, node.place.space
    used = earlier.claim.term.variables.union(*(claim.term.variables for claim in theirs.assumptions))
    values = {name: renaming.get(name, variable(name)) for name in used}
    for name, value in values.items():
        if not value.variables <= space.kind.keys():
            return False
        if theirs.kind[name] in WHOLE and space.kind.get(value.value) not in WHOLE:
            return False
    assumed = (Claim(put(claim.term, renaming), claim.signs) for claim in theirs.assumptions)
    in_range = (bound for name, value in values.items() for bound in bounds(value, theirs.kind[name]))
    try:
        if any(next(space.unreal(x.term), None) or not space.holds(x) for x in chain(assumed, in_range)):
            return False
        ours, renamed = facing_up(node.claim).term, put(facing_up(earlier.claim).term, renaming)
        return renamed is ours or space.form(renamed) == space.form(ours)
    except Stuck:
        return False
