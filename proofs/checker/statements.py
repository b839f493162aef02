"""Statements with and, or, not, implies, iff, all and any, and whether some facts prove or refute one.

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
from featproof.proofs.checker.signs import ANY, BY_NAME, NON_NEGATIVE, NON_ZERO, POSITIVE, ZERO, Signs
from featproof.proofs.checker.terms import Term, make, minus, mul, number, substitute, variable

WHOLE_KINDS = ("count", "count_or_zero", "size")
KINDS = {
    "count": "a whole number from 1 up",
    "count_or_zero": "a whole number from 0 up",
    "real": "a real number",
    "positive": "a real number above 0",
    "non_negative": "a real number from 0 up",
    "share": "a real number strictly between 0 and 1",
    "size": "a whole number from 2 up",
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
        "size": [Sign(x, POSITIVE), Sign(minus(x, number(2)), NON_NEGATIVE)],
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
    parts: tuple["Proposition", ...]


@dataclass(frozen=True)
class Quantified:
    """`all` or `any`: the "and" or the "or" of its part at each index from 1 up whose weight is not 0."""

    op: str
    size: Term
    weight: Term
    part: "Proposition"

    @property
    def claim(self) -> Sign:
        """Wherever its term is real, this says the same: no index fails, or some index succeeds."""
        counted = indicator(Logic("not", (self.part,)) if self.op == "all" else self.part)
        if self.weight is not number(1):
            counted = mul(self.weight, counted)  # with its weight squared, no index can cancel another
        return Sign(make("sum", self.size, self.weight, counted), ZERO if self.op == "all" else NON_ZERO)


Proposition = Relation | Logic | Quantified


def indicator(proposition: Proposition) -> Term:
    """Wherever this term is real, it is 1 if the proposition is true, and 0 if it is false."""
    match proposition:
        case Relation(left, op, right):
            return make("holds", left, right, value=op)
        case Quantified(op):
            return make("holds", proposition.claim.term, number(0), value="==" if op == "all" else "!=")
        case Logic("not", (part,)):
            return minus(number(1), indicator(part))
        case Logic("implies", (first, second)):
            return indicator(Logic("or", (Logic("not", (first,)), second)))
        case Logic("iff", parts):
            return make("holds", *map(indicator, parts), value="==")
        case Logic("or", parts):
            return minus(number(1), mul(*[indicator(Logic("not", (part,))) for part in parts]))
    return mul(*map(indicator, proposition.parts))


@dataclass(frozen=True)
class Array:
    name: str
    kind: str
    sizes: tuple[Term, ...]


@dataclass(frozen=True)
class Statement:
    kinds: Mapping[str, str]
    assumptions: tuple[Proposition, ...]
    goal: Proposition
    arrays: tuple[Array, ...] = ()
    random: tuple[str, ...] = ()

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
        case Relation() | Quantified():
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


def counts_of_indices(proposition: Proposition) -> Iterator[Term]:
    """The terms that `readings` takes in place of the quantifiers."""
    if isinstance(proposition, Quantified):
        yield proposition.claim.term
    elif isinstance(proposition, Logic):
        for part in proposition.parts:
            yield from counts_of_indices(part)


def require_proved(statement: Statement, known: Known) -> None:
    """However the assumptions come true, each relation that is reached is real, and the goal comes true."""
    kinds: list[Assumption] = []
    for name, kind in statement.kinds.items():
        kinds += bounds(variable(name), kind)
        if kind in WHOLE_KINDS:
            kinds.append(Whole(variable(name)))
    counts = set(counts_of_indices(statement.given))

    def when_assumed(path: Path, term: Term) -> Signs:
        """`all` and `any` can have a truth where their count has no value, so that must be ruled out."""
        return known.signs(term, *kinds, *path) if term in counts else ANY

    for way, met in readings(statement.given, (), when_assumed):
        if met:
            ends = readings(statement.goal, way, lambda path, term: known.signs(term, *kinds, *path))
            require(all(truth for _, truth in ends), "its steps leave a way for the goal to be false")


def require_inside(statement: Statement, point: Mapping[str, Term], known: Known) -> None:
    """The point gives each variable a number of its kind, and meets the assumptions."""
    require(point.keys() == statement.kinds.keys(), "its point has other variables than the statement")
    for name, value in point.items():
        require(value.is_scalar and not value.variables, f"{name} is not a constant at its point")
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
