"""Polynomials in TP that may lie above or below a formula at every shuffling. These are only guesses."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from featproof.proofs.tactics.shuffles.margins import in_margins
from featproof.proofs.tactics.shuffles.parts import Estimate, parts_of
from featproof.proofs.tactics.shuffles.tables import EXPECTED, Table, with_overlap
from featproof.proofs.tactics.trees import Stuck
from featproof.symbolic.counts import a, b, c, d
from featproof.symbolic.language.terms import ZERO, Term, add, mul, substitute

#: The values of TP that leave a cell empty.
LOW_ENDS, HIGH_ENDS = (ZERO, d - a), (b + d, c + d)


@dataclass(frozen=True)
class Curve:
    """A polynomial that has the formula's value where TP is at each of `ends`.

    One that `touches` also has its value and slope where TP is at its mean.
    """

    polynomial: Term
    touches: bool
    ends: tuple[Term, ...] = ()


@dataclass(frozen=True)
class ByParts:
    """The formula with an estimate in place of each part that is no polynomial."""

    polynomial: Term
    estimates: tuple[Estimate, ...]


Bound = Curve | ByParts


def guesses(table: Table, formula: Term, above: bool) -> Iterator[Bound]:
    with suppress(Stuck):
        yield from _by_parts(table, formula, above)
    with suppress(Stuck):
        yield from _curves(table, formula)


def _by_parts(table: Table, formula: Term, above: bool) -> Iterator[ByParts]:
    """Of more than two parts, each is estimated in the same way."""
    rest, parts = parts_of(table, formula)
    options = [part.estimates(table, parts, above) for part in parts]
    for chosen in product(*options) if len(parts) <= 2 else zip(*options, strict=False):
        yield ByParts(add([rest, *(estimate.polynomial for estimate in chosen)]), chosen)


def _curves(table: Table, formula: Term) -> Iterator[Curve]:
    """The tangent, the chords, and the parabolas that share the tangent and meet the formula at an end."""
    space, t = table.space(formula), table.overlap

    def simplest(term: Term) -> Term:
        return in_margins(table, space.term(space.form(term)))

    at_ends = {}
    for end in (*LOW_ENDS, *HIGH_ENDS):
        with suppress(Stuck):
            at_ends[end] = simplest(with_overlap(formula, end))
    for low, high in product(LOW_ENDS, HIGH_ENDS):
        if low in at_ends and high in at_ends:
            rise = simplest((at_ends[high] - at_ends[low]) / (high - low))
            yield Curve(at_ends[low] + mul([rise, d - low]), False, (low, high))
    derivative = space.term(space.derivative(table.along_overlap(space, formula), t.value))
    value, slope = simplest(with_overlap(formula, EXPECTED)), simplest(substitute(derivative, {t: EXPECTED}))
    tangent = add([value, mul([slope, d - EXPECTED])])
    yield Curve(tangent, True)
    for end, there in at_ends.items():
        bend = simplest((there - value - slope * (end - EXPECTED)) / (end - EXPECTED) ** 2)
        yield Curve(tangent + mul([bend, (d - EXPECTED) ** 2]), True, (end,))
