"""Boxes in Arb, for an inequality with room to spare; and halving the range of a single variable."""

from fractions import Fraction
from itertools import product

import numpy as np

from featproof.proofs.search.estimates import Estimates
from featproof.proofs.tactics.curves import weights
from featproof.proofs.tactics.domains import limits
from featproof.proofs.tactics.evidence import confirms
from featproof.proofs.tactics.forms import Form
from featproof.proofs.tactics.goals import EITHER_SIDE, Argument, Goal, Inequality, put
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GE, Proof, Stuck, first
from featproof.proofs.tactics.writing import summands
from featproof.symbolic.language.terms import Term, add, number, variable

#: The most boxes, and the points on each side of the trial grid, by the number of variables.
BOXES, GRID = {1: 4000, 2: 12_000, 3: 30_000}, {1: 241, 2: 25, 3: 13}
NARROWEST = Fraction(1, 200)


def _range(space: Space, name: str) -> tuple[Fraction, Fraction]:
    found = [
        (side, end.constant) for side, end, _ in limits(space, space.conditions(), name) if not end.powers
    ]
    lows, highs = ([end for side, end in found if side == wanted] for wanted in (1, -1))
    if not lows or not highs:
        raise Stuck
    return max(lows), min(highs)


def by_boxes(inequality: Inequality) -> Proof:
    space, names = inequality.space, sorted(inequality.names)
    if len(names) not in BOXES:
        raise Stuck
    ranges = {name: _range(space, name) for name in names}
    corners = [dict(zip(names, map(number, ends), strict=True)) for ends in product(*ranges.values())]
    logs = inequality.factor.varying("log")
    vanishing = [x for x in logs if any(not space.form(put(x.term.args[0], corner)) for corner in corners)]

    def with_weight(weight: Form) -> Proof:
        term = add(summands(space.ring, inequality.polynomial, weight, vanishing))
        if term.variables != set(names) or not _has_room(space, term, ranges):
            raise Stuck
        return inequality.through(term, weight, lambda goal: _ask(goal, ranges))

    return first(with_weight, weights(inequality))


def _has_room(space: Space, term: Term, ranges: dict[str, tuple[Fraction, Fraction]]) -> bool:
    axes = [np.linspace(float(low), float(high), GRID[len(ranges)]) for low, high in ranges.values()]
    grid = Estimates({name: x.ravel() for name, x in zip(ranges, np.meshgrid(*axes), strict=True)})
    inside = np.ones(grid.size, dtype=bool)
    for claim in space.conditions():
        if claim.term.variables <= ranges.keys():
            inside &= np.isin(grid.signs(claim.term), [0, *claim.signs])
    values = grid.of(term)[0][inside]
    return bool(len(values) and np.isfinite(values).all() and values.min() > 1e-7 * values.max())


def _ask(goal: Goal, ranges: dict[str, tuple[Fraction, Fraction]]) -> Proof:
    def prove(inner: Goal) -> Proof:
        step = Argument(inner)
        step.require_real(inner.claim.term)
        for name, (low, high) in ranges.items():
            step.show(variable(name) - low, GE, routine=True)
            step.show(high - variable(name), GE, routine=True)
        ends = tuple(number(end) for pair in ranges.values() for end in pair)
        reason = "It holds with room to spare, as interval arithmetic shows box by box"
        return step.conclude("boxes", reason, terms=ends, number=BOXES[len(ranges)])

    lemma = goal.lemma(goal.space.kinds, goal.space.conditions(), goal.claim, prove)
    if not confirms(lemma):
        raise Stuck
    return goal.by_lemma(lemma)


def by_halves(inequality: Inequality) -> Proof:
    (name,) = inequality.names
    low, high = _range(inequality.space, name)
    if high - low < NARROWEST:
        raise Stuck
    return inequality.goal.by_cases(
        variable(name) - (low + high) / 2, EITHER_SIDE, "Take each half of the range"
    )
