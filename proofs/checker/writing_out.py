"""A statement at given sizes, as a scalar one: each sum is written out, and each entry is a variable."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import prod

from flint import fmpq

from featproof.proofs.checker.entropies import Joint, entropy_of
from featproof.proofs.checker.facts import sign_of_number
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.shuffling import chances
from featproof.proofs.checker.signs import BY_NAME
from featproof.proofs.checker.statements import Logic, Proposition, Quantified, Relation, Statement
from featproof.proofs.checker.terms import Term, add, make, mul, number, power, variable

MAX_WRITTEN = 2_000_000

NO_VALUE = power(number(0), -1)

#: The value of the index of each binder around a place, from the nearest.
Indices = tuple[int, ...]


def entry_name(array: str, indices: Indices) -> str:
    return "_".join([array, *map(str, indices)])


def written_out(statement: Statement, point: Mapping[str, Term], joint: Joint) -> Statement:
    """It says the same wherever the sizes, the shuffled tables and the distribution are those given.

    So with no point and no distribution it says the same everywhere. It is then rejected if it needs one.
    """
    writer, kinds = _Writer(statement, point, joint), dict(statement.kinds)
    for array in statement.arrays:
        for indices in product(*map(writer.indices, array.sizes)):
            name = entry_name(array.name, indices)
            writer.spend(1)
            require(name not in kinds, f"{name} would name two things")
            kinds[name] = array.kind
    assumptions = tuple(writer.proposition(one, ()) for one in statement.assumptions)
    return Statement(kinds, assumptions, writer.proposition(statement.goal, ()))


class _Writer:
    def __init__(self, statement: Statement, point: Mapping[str, Term], joint: Joint) -> None:
        self.random, self.point, self.joint = statement.random, point, joint
        self.done: dict[tuple[Term, Indices], Term] = {}
        self.work = 0

    def spend(self, work: int) -> None:
        self.work += work
        require(self.work <= MAX_WRITTEN, f"written out, it has more than {MAX_WRITTEN:,} parts")

    def proposition(self, proposition: Proposition, around: Indices) -> Proposition:
        match proposition:
            case Relation(left, op, right):
                return Relation(self.term(left, around), op, self.term(right, around))
            case Quantified(op, size, weight, part):
                parts = [self.proposition(part, inner) for inner, _ in self.running(size, weight, around)]
                if not parts:
                    return Relation(number(0), "==" if op == "all" else "!=", number(0))
                return Logic("and" if op == "all" else "or", tuple(parts))
        return Logic(proposition.op, tuple(self.proposition(part, around) for part in proposition.parts))

    def term(self, term: Term, around: Indices) -> Term:
        if term.is_scalar:
            return term
        key = term, around[: term.reach]
        if key not in self.done:
            self.spend(1)
            self.done[key] = self._written(*key)
        return self.done[key]

    def _written(self, term: Term, around: Indices) -> Term:
        match term:
            case Term("bound"):
                return number(around[term.value])
            case Term("entry", indices):
                return variable(
                    entry_name(term.value[0], tuple(int(self.value(x, around).p) for x in indices))
                )
            case Term("entropy"):
                return entropy_of(term.value, self.random, self.joint)
            case Term("holds", (left, right)):
                difference = number(self.value(left, around) - self.value(right, around))
                return number(1 if sign_of_number(difference) <= BY_NAME[term.value] else 0)
            case Term("sum", (size, weight, body)):
                return add(*[_times(w, self.term(body, i)) for i, w in self.running(size, weight, around)])
            case Term("greatest" | "least" as op, (size, weight, body)):
                parts = [self.term(body, inner) for inner, _ in self.running(size, weight, around)]
                if len(parts) < 2:
                    return parts[0] if parts else NO_VALUE
                return make("max" if op == "greatest" else "min", *parts)
            case Term("shuffled", (*cells, body)):
                weights = chances([self.value(cell, around) for cell in cells])
                return add(*[_times(w, self.term(body, (t, *around))) for t, w in weights.items()])
        return term.with_args(self.term(part, around) for part in term.args)

    def indices(self, size: Term) -> range:
        value = self.value(size, ())
        require(value.q == 1 and value >= 2, "a size is not a whole number from 2 up at its point")
        self.spend(int(value.p))
        return range(1, int(value.p) + 1)

    def running(self, size: Term, weight: Term, around: Indices) -> Iterator[tuple[Indices, fmpq]]:
        """The indices inside a binder at each of its terms, with that term's weight."""
        for index in self.indices(size):
            inner = (index, *around)
            if (value := self.value(weight, inner)) != 0:
                yield inner, value

    def value(self, term: Term, around: Indices) -> fmpq:
        """Of a sum or product of numbers, indices, and variables that are numbers at the point."""
        self.spend(1)
        match self.term(term, around):
            case Term("number") as found:
                return fmpq(found.value)
            case Term("variable") as x if x.value in self.point and self.point[x.value].op == "number":
                return fmpq(self.point[x.value].value)
            case Term("add", parts):
                return sum((self.value(part, around) for part in parts), fmpq(0))
            case Term("mul", factors):
                return prod((self.value(factor, around) for factor in factors), start=fmpq(1))
        raise Rejected("a size, a filter or a shuffled table is not given as a number")


def _times(weight: fmpq, term: Term) -> Term:
    return term if weight == 1 else mul(number(weight), term)
