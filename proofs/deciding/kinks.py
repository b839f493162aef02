"""Whether a point at which a derivative's term has no value may be given as a counterexample.

It may if the derivative does not exist there. On each side of the point, every abs, max and min is one of its
smooth branches. A derivative of order n exists only if the two sides agree in their first n derivatives.
"""

from contextlib import suppress
from functools import reduce

from featproof.proofs.checker.rejection import Unsettled
from featproof.proofs.deciding.translating import written_out
from featproof.proofs.deciding.verdicts import Joint
from featproof.proofs.search.constants import decimal, sign_of
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.goals import put
from featproof.proofs.telling.describing import Reader
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.derivatives import derivative
from featproof.symbolic.language.kinks import Kinked, held_in, plain
from featproof.symbolic.language.statements import Statement, relations, with_sides
from featproof.symbolic.language.terms import ZERO, Term, number, rebuilt, substitute

_SIDES = {-1: "below", 1: "above"}


def why_no_derivative(statement: Statement, point: Point, joint: Joint) -> str | None:
    """For a point that the checker accepts as a counterexample. None if it owes nothing to a kink.

    Raises Unsettled if it may be no counterexample, since a derivative may exist there after all.
    """
    if statement.kinked is None:
        return None
    kinked = written_out(statement.kinked, point, joint)
    values = {name: number(value) for name, value in point.items()}
    reader, goal = Reader(values), with_sides(kinked.goal, plain)
    if not all(reader.truth(with_sides(condition, plain)) for condition in kinked.assumptions):
        raise Unsettled("its point is at a kink in a condition, which may not hold there")
    if reader.truth(goal) is not None:
        return None
    relation = list(relations(kinked.goal))[list(relations(goal)).index(reader.last)]
    there = rebuilt(put(relation.difference, values), _with_exponent_worked_out)
    lacking = [held for held in held_in(there) if not _has_value(plain(held))]
    innermost = [Kinked.of(held) for held in lacking if set(lacking).isdisjoint(held_in(*held.args))]
    if not innermost or not all(_has_value(one.formula) for one in innermost):
        return None
    for one in innermost:
        with suppress(_Unknown, InputError):  # the second is for a derivative past the limit on size
            if reason := _edge(one) or _disagreement(one):
                return reason
    raise Unsettled("its point is at a kink of a part of a formula, whose derivative may still exist there")


class _Unknown(Exception):
    """A sign was not found, or a root of 0 is not smooth enough to say."""


class _NoValue(Exception):
    """The formula has none just beside the point."""


def _edge(kinked: Kinked) -> str | None:
    for side, word in _SIDES.items():
        try:
            _Side(kinked, side).branch()
        except _NoValue:
            return f"a derivative does not exist here, since its formula has no value just {word} this point"
        except _Unknown:
            continue
    return None


def _disagreement(kinked: Kinked) -> str | None:
    branches = [_Side(kinked, side).branch() for side in _SIDES]
    for order in range(1, kinked.order + 1):
        below, above = (_at_the_point(branch, kinked.step, order) for branch in branches)
        if below is not above and _sign(above - below):
            what = "slope" if order == 1 else f"derivative of order {order}"
            return (
                f"a derivative does not exist here, since its formula has a kink: the {what} is "
                f"{decimal(below)} from below, and {decimal(above)} from above"
            )
    return None


class _Side:
    """Just beside the point, where the step has this sign."""

    def __init__(self, kinked: Kinked, sign: int) -> None:
        self.kinked, self.step, self.sign = kinked, kinked.step, sign

    def branch(self) -> Term:
        """The formula there, without abs, max and min of the step. It is right to the derivative's order."""
        return rebuilt(self.kinked.moved, self._chosen)

    def _chosen(self, part: Term) -> Term:
        if self.step.value not in part.variables:
            return part
        match part.op, part.args:
            case "abs", (u,):
                return -u if self._sign_of(u) < 0 else u
            case "max", choices:
                return reduce(lambda x, y: y if self._sign_of(x - y) < 0 else x, choices)
            case "min", choices:
                return reduce(lambda x, y: y if self._sign_of(x - y) > 0 else x, choices)
            case "xlog", (u, v) if u is v and self._sign_of(u) < 0:
                raise _NoValue
            case "power", (u, v) if self._is_not_whole(v) and self._sign_of(u) < 0:
                raise _NoValue
        return part

    def _is_not_whole(self, exponent: Term) -> bool:
        if exponent.op == "number":
            return bool(exponent.value.denominator > 1)
        return bool(_sign(_at_the_point(exponent, self.step, 1)))

    def _sign_of(self, term: Term) -> int:
        """That of its first derivative which is not 0. If all are up to the order, either branch will do."""
        for order in range(self.kinked.order + 1):
            if sign := _sign(_at_the_point(term, self.step, order)):
                return sign * self.sign if order % 2 else sign
        return 0


def _at_the_point(term: Term, step: Term, order: int) -> Term:
    """Its derivative of that order."""
    found = plain(derivative(term, step, ZERO, order, ())) if order else substitute(term, {step: ZERO})
    if not _has_value(found):
        raise _Unknown
    return found


def _sign(constant: Term) -> int:
    if (sign := sign_of(constant)) is None:
        raise _Unknown
    return sign


def _has_value(constant: Term) -> bool:
    return Reader({}).broken(constant) is None


def _with_exponent_worked_out(part: Term) -> Term:
    return part.args[0] ** part.args[1] if part.op == "power" else part
