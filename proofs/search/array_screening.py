"""What floats say of a statement with arrays at many points: where it fails, and how nearly elsewhere."""

from dataclasses import dataclass, replace

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.search.array_estimates import INDEX_AXIS, Around, ArrayEstimates
from featproof.proofs.search.estimates import sure_signs
from featproof.proofs.search.layouts import Layout
from featproof.proofs.tactics.clock import tick
from featproof.symbolic.language.statements import Logic, Proposition, Relation, Statement
from featproof.symbolic.language.terms import ZERO

#: A point that misses the conditions counts as further from a counterexample than any that meets them.
_UNMET = 1000.0
#: Past this, and below its inverse, a tie or a missing value is more likely the floats' doing.
_MODEST = 1000


@dataclass(frozen=True)
class Reading:
    """`truth` is 1, 0, or NaN for no value. It takes what floats cannot tell from 0 for 0, and is then not
    `sure`. `distance` says how far the point is from giving the other truth."""

    truth: Array
    sure: Array
    distance: Array

    def negated(self) -> "Reading":
        return replace(self, truth=1 - self.truth)


@dataclass(frozen=True)
class Screened:
    """`suspect` points fail if a tie is exact or a value is missing. `distance` is from failing."""

    failing: Array
    suspect: Array
    distance: Array


def screen(statement: Statement, layout: Layout, rows: Array) -> Screened:
    tick()
    estimates = ArrayEstimates(layout, rows)
    with np.errstate(all="ignore"):
        given = _read(Logic("and", statement.assumptions), estimates, ())
        goal = _read(statement.goal, estimates, ())
    inside = layout.inside(rows)
    met = inside & (given.truth == 1)
    failing = met & (goal.truth == 0) & goal.sure
    modest = ((np.abs(rows) <= _MODEST) & ((rows == 0) | (np.abs(rows) >= 1 / _MODEST))).all(axis=1)
    distance = np.where(met, np.where(failing, 0, goal.distance), _UNMET + given.distance)
    distance = np.where(inside & np.isfinite(distance), distance, np.inf)
    return Screened(failing, met & (goal.truth != 1) & modest & ~estimates.overflowed, distance)


def _read(proposition: Proposition, estimates: ArrayEstimates, around: Around) -> Reading:
    if isinstance(proposition, Relation):
        return _relation(proposition, estimates, around)
    if proposition.over:
        return _quantified(proposition, estimates, around)
    parts = [_read(part, estimates, around) for part in proposition.parts]
    match proposition.op:
        case "not":
            return parts[0].negated()
        case "and":
            return _all(parts)
        case "or":
            return _all([part.negated() for part in parts]).negated()
        case "implies":
            return _all([parts[0], parts[1].negated()]).negated()
    first, second = parts
    same = 1 - np.abs(first.truth - second.truth)
    return Reading(same, first.sure & second.sure, np.minimum(first.distance, second.distance))


def _relation(relation: Relation, estimates: ArrayEstimates, around: Around) -> Reading:
    left, right = estimates.at(relation.left, around), estimates.at(relation.right, around)
    gap = left - right
    signs = sure_signs(gap.value, gap.radius)
    truth = np.where(np.isfinite(gap.radius), np.isin(signs, list(relation.signs)), np.nan)
    scale = left.size + right.size + (1 if ZERO in (relation.left, relation.right) else 1e-300)
    # A tie leads nowhere, so it does not count as being close.
    return Reading(truth, signs != 0, np.where(signs == 0, 1, gap.size / scale))


def _quantified(quantifier: Logic, estimates: ArrayEstimates, around: Around) -> Reading:
    size, weight = quantifier.over
    around = (estimates.layout.length(size), *around)
    part = _read(quantifier.parts[0], estimates, around)
    if quantifier.op == "any":
        part = part.negated()
    skipped = estimates.spread(estimates.at(weight, around).value == 0, around)
    truth, distance = np.where(skipped, 1, part.truth), np.where(skipped, np.inf, part.distance)
    found = _along_index(Reading(truth, skipped | part.sure, distance))
    return found.negated() if quantifier.op == "any" else found


def _all(parts: list[Reading]) -> Reading:
    def stacked(values: list[Array]) -> Array:
        return np.stack(np.broadcast_arrays(*map(np.atleast_1d, values)), axis=INDEX_AXIS)

    if not parts:
        return Reading(np.ones(1), np.ones(1, dtype=bool), np.ones(1))
    truth, sure = stacked([part.truth for part in parts]), stacked([part.sure for part in parts])
    return _along_index(Reading(truth, sure, stacked([part.distance for part in parts])))


def _along_index(parts: Reading) -> Reading:
    """The "and" of the parts. As they are read in order, the first that is not true decides."""
    untrue = parts.truth != 1
    first = np.expand_dims(untrue.argmax(axis=INDEX_AXIS), INDEX_AXIS)
    truth = np.take_along_axis(parts.truth, first, INDEX_AXIS).squeeze(INDEX_AXIS)
    sure = np.where(truth == 1, parts.sure.all(axis=INDEX_AXIS), (parts.sure & untrue).any(axis=INDEX_AXIS))
    to_true = np.where(untrue, parts.distance, 0).sum(axis=INDEX_AXIS)
    return Reading(truth, sure, np.where(truth == 1, parts.distance.min(axis=INDEX_AXIS), to_true))
