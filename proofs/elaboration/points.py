"""The steps that settle a statement at one point: the sign of each relation reached, or that it has none."""

from collections.abc import Mapping

from featproof.proofs.checker.facts import Sign
from featproof.proofs.checker.reals import conditions
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import ANY, NONE, POSITIVE, Signs
from featproof.proofs.checker.statements import Path, Proposition, Statement, bounds, readings
from featproof.proofs.checker.terms import Term, substitute
from featproof.proofs.elaboration.derivations import Derived, assumed, both, from_contradiction, part_of
from featproof.proofs.elaboration.domain import Domain


class AtPoint:
    def __init__(self, point: Mapping[str, Term]) -> None:
        self.point = point
        self.found: list[Derived] = []

    def show_inside(self, statement: Statement) -> None:
        numbers = Domain({})
        for name, value in self.point.items():
            self.found.append(numbers.real(value))
            self.found += [
                numbers.signs(bound.term) for bound in bounds(value, statement.kinds.get(name, "real"))
            ]
        require(self._truths(statement.given) == {True}, "its point does not meet the assumptions")

    def show_failure(self, goal: Proposition) -> None:
        require(True not in self._truths(goal), "the goal is not shown to fail at its point")

    def _truths(self, proposition: Proposition) -> set[bool]:
        return {truth for _, truth in readings(proposition, (), self._signs)}

    def _signs(self, path: Path, term: Term) -> Signs:
        numbers, there = Domain({}), substitute(term, self.point)
        clash = _not_real(numbers, assumed(there, ANY), set())
        self.found.append(from_contradiction(clash, Sign(there, NONE)) if clash else numbers.signs(there))
        return self.found[-1].signs


def _not_real(numbers: Domain, supposed: Derived, seen: set[Term]) -> Derived | None:
    """A contradiction with the supposition that a constant is real, if one of its conditions surely fails."""
    term = supposed.term
    if term in seen or not term.args:
        return None
    seen.add(term)
    needed = [part_of(supposed, one.term, one.signs) for one in conditions(term) or ()]
    for part in term.args[:1] if term.op == "xlog" else term.args:
        if clash := _not_real(numbers, part_of(supposed, part), seen):
            return clash
    if term.op == "xlog" and not needed and 0 not in (x := numbers.signs(term.args[0])).signs:
        needed = [Derived("part", Sign(term.args[1], POSITIVE), [supposed, x], [term])]
        if clash := _not_real(numbers, needed[0], seen):
            return clash
    for condition in needed:
        if not (clash := both(condition, numbers.signs(condition.term))).signs:
            return clash
    return None
