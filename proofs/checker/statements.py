"""Statements with and, or, not, implies and iff, and whether some facts prove or refute one.

Parts are read from the left, and one that is not reached need not be real. A statement says that wherever
each variable is of its kind and its assumptions are real and true, its goal is real and true. So a point at
which the goal has no value refutes it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from featproof.proofs.checker import printing
from featproof.proofs.checker.facts import Assumption, Assumptions, Fact, Sign, Whole
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.signs import ANY, BY_NAME, NON_NEGATIVE, POSITIVE, Signs
from featproof.proofs.checker.terms import Term, minus, number, substitute, variable

WHOLE_KINDS = ("count", "count_or_zero")
KINDS = {
    "count": "a whole number from 1 up",
    "count_or_zero": "a whole number from 0 up",
    "real": "a real number",
    "positive": "a real number above 0",
    "non_negative": "a real number from 0 up",
    "share": "a real number strictly between 0 and 1",
}


def bounds(x: Term, kind: str) -> list[Sign]:
    """What a variable's kind says of it, apart from being whole."""
    return {
        "count": [Sign(x, POSITIVE), Sign(minus(x, number(1)), NON_NEGATIVE)],
        "count_or_zero": [Sign(x, NON_NEGATIVE)],
        "real": [],
        "positive": [Sign(x, POSITIVE)],
        "non_negative": [Sign(x, NON_NEGATIVE)],
        "share": [Sign(x, POSITIVE), Sign(minus(number(1), x), POSITIVE)],
    }[kind]


@dataclass(frozen=True)
class Relation:
    left: Term
    op: str
    right: Term

    @property
    def claim(self) -> Sign:
        return Sign(self.left if self.right is number(0) else minus(self.left, self.right), BY_NAME[self.op])


@dataclass(frozen=True)
class Logic:
    op: str
    parts: tuple["Relation | Logic", ...]


Proposition = Relation | Logic


@dataclass(frozen=True)
class Statement:
    kinds: Mapping[str, str]
    assumptions: tuple[Proposition, ...]
    goal: Proposition

    @property
    def given(self) -> Proposition:
        return Logic("and", self.assumptions)


#: What was found of each relation on the way to a place in a proposition.
Path = tuple[Sign, ...]
#: The signs that a relation's term may have at the end of a path.
Possible = Callable[[Path, Term], Signs]


def readings(proposition: Proposition, path: Path, possible: Possible) -> Iterator[tuple[Path, bool]]:
    """Each way in which reading it can go on from a path, with the truth that results."""
    match proposition:
        case Relation():
            term, true = proposition.claim.term, proposition.claim.signs
            left = possible(path, term)
            if left & true:
                yield (*path, Sign(term, true)), True
            if left - true:
                yield (*path, Sign(term, ANY - true)), False
        case Logic("not", (part,)):
            yield from ((way, not truth) for way, truth in readings(part, path, possible))
        case Logic("implies", (first, second)):
            yield from readings(Logic("or", (Logic("not", (first,)), second)), path, possible)
        case Logic("iff", (first, second)):
            for way, truth in readings(first, path, possible):
                yield from ((further, then == truth) for further, then in readings(second, way, possible))
        case Logic(op, ()):
            yield path, op == "and"
        case Logic(op, (first, *rest)):
            deciding = op == "or"  # a true part decides "or", and a false one decides "and"
            for way, truth in readings(first, path, possible):
                if truth == deciding:
                    yield way, truth
                else:
                    yield from readings(Logic(op, tuple(rest)), way, possible)


class Known:
    """The proved facts about signs, by their term."""

    def __init__(self, facts: list[Fact]) -> None:
        self.about: defaultdict[Term, list[tuple[Assumptions, Signs]]] = defaultdict(list)
        for fact in facts:
            if isinstance(fact.claim, Sign):
                self.about[fact.claim.term].append((fact.assumptions, fact.claim.signs))

    def signs(self, term: Term, *assumed: Assumption) -> Signs:
        """What the facts leave of a term's signs under these assumptions. They must show that it is real."""
        found = [signs for needed, signs in self.about[term] if needed <= set(assumed)]
        if not found:
            raise Rejected(f"no step shows that {printing.briefly(term)} is real")
        return ANY.intersection(*found)


def require_proved(statement: Statement, known: Known) -> None:
    """However the assumptions come true, each relation that is reached is real, and the goal comes true."""
    kinds: list[Assumption] = []
    for name, kind in statement.kinds.items():
        kinds += bounds(variable(name), kind)
        if kind in WHOLE_KINDS:
            kinds.append(Whole(variable(name)))
    for way, met in readings(statement.given, (), lambda path, term: ANY):
        if met:
            ends = readings(statement.goal, way, lambda path, term: known.signs(term, *kinds, *path))
            require(all(truth for _, truth in ends), "its steps leave a way for the goal to be false")


def require_inside(statement: Statement, point: Mapping[str, Term], known: Known) -> None:
    """The point gives each variable a number of its kind, and meets the assumptions."""
    require(point.keys() == statement.kinds.keys(), "its point has other variables than the statement")
    for name, value in point.items():
        require(not value.variables, f"{name} is not a constant at its point")
        known.signs(value)
        if statement.kinds[name] in WHOLE_KINDS:
            require(value.op == "number" and value.value.q == 1, f"{name} is not a whole number at its point")
        for bound in bounds(value, statement.kinds[name]):
            require(known.signs(bound.term) <= bound.signs, f"{name} is out of range at its point")
    ends = readings(statement.given, (), lambda path, term: known.signs(substitute(term, point)))
    require(all(truth for _, truth in ends), "its point does not meet the assumptions")


def require_refuted(statement: Statement, point: Mapping[str, Term], known: Known) -> None:
    """The goal cannot come true at the point. For that, each relation that is reached would be real."""

    def if_real(path: Path, term: Term) -> Signs:
        there = substitute(term, point)
        return known.signs(there, Sign(there, ANY))

    ends = readings(statement.goal, (), if_real)
    require(not any(truth for _, truth in ends), "its steps leave a way for the goal to hold at its point")
