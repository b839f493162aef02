"""The walk that writes out a formula's loops and names, within the limits. scope.py says what names mean."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from featproof.symbolic.errors import InputError, Misused, pointing_at
from featproof.symbolic.language import arrays, binders, indices, misuses, terms
from featproof.symbolic.language.limits import (
    MAX_EXPANSIONS,
    MAX_NESTING,
    TOO_NESTED,
    require_size,
    require_tame,
)
from featproof.symbolic.language.statements import Logic, Proposition, Relation
from featproof.symbolic.language.terms import ONE, Term, parts_outside, rational
from featproof.symbolic.language.unsupported import unsupported_around


@dataclass(frozen=True)
class Place:
    """Where a written formula stands. `bound` has the values of the parameters and indices there.

    `source` is the text that it was read from, and `inside` begins a message about it.
    """

    source: str
    bound: Mapping[str, Term] = field(default_factory=dict)
    inside: str = ""

    def binding(self, values: Mapping[str, Term]) -> "Place":
        return replace(self, bound={**self.bound, **values})


@dataclass
class Writer:
    """`named` takes a written name and its arguments' values. Without `keeps_sums`, loops are unrolled."""

    named: Callable[[Term, tuple[Term, ...], Place], Term]
    known: Callable[[], list[str]]
    indices: indices.Indices
    keeps_sums: bool
    _work: int = 0
    _open_loops: int = 0

    def value(self, written: Term, place: Place) -> Term:
        """A number, an array or a random variable."""
        done: dict[Term, Term] = {}
        parts = parts_outside(written, lambda part: part.op == "over")
        self.spend(len(parts))
        for part in parts:
            with self.blaming(part, written, place):
                if part.op == "over":
                    meaning = self._over(part, place)
                else:
                    meaning = self._meaning(part, tuple(done[x] for x in part.args), place)
            done[part] = require_size(meaning)
        return done[written]

    def number(self, written: Term, place: Place) -> Term:
        value = self.value(written, place)
        with self.blaming(written, written, place):
            arrays.require_numbers(value)
        return require_tame(value)

    def proposition(self, written: Proposition, place: Place) -> Proposition:
        if isinstance(written, Relation):
            return Relation(self.number(written.left, place), written.op, self.number(written.right, place))
        if not written.over:
            return Logic(written.op, tuple(self.proposition(part, place) for part in written.parts))
        with self.blaming(written.over[0], written.over[0], place), self._nesting(written.over):
            return self._quantified(written.op, written.parts[0], written.over, place)

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_EXPANSIONS:
            raise InputError(f"Writing out the definitions is past the limit of {MAX_EXPANSIONS:,} steps.")

    @contextmanager
    def blaming(self, part: Term, written: Term, place: Place) -> Iterator[None]:
        """Turns what is wrong with a part of a written formula into a message that points at it."""
        try:
            yield
        except Misused as error:
            start = misuses.place_of(part, written, place.source)
            cause = misuses.misplaced_name(written, part, [*place.bound, *self.known()]) or str(error)
            cause = unsupported_around(place.source, start) or cause
            raise InputError(f"{place.inside}At {pointing_at(place.source, start)}: {cause}") from None

    def _meaning(self, part: Term, arguments: tuple[Term, ...], place: Place) -> Term:
        match part.op:
            case "name" | "diff":
                return self.named(part, arguments, place)
            case "index" if part.value in place.bound:
                return place.bound[part.value]
            case "index":
                raise Misused(f"{part.value} is an index, and has a value only inside its own loop.")
            case "decimal":
                return terms.number(Fraction(Decimal(part.value)))
            case "indexed":
                self.spend(len(parts_outside(arguments[0], lambda part: part.op == "list")))
                return self.indices.entry(arguments[0], arguments[1:])
            case "holds":
                return self.indices.compared(arguments[0], part.value, arguments[1])
            case "list":
                arrays.require_numbers(*(x for x in arguments if not arrays.is_array(x)))
            case _ if part.op != "parted":
                arrays.require_numbers(*arguments)
        if part.op == "power":
            return arguments[0] ** _folded(require_tame(arguments[1]))
        return Term(part.op, arguments, part.value)

    def _over(self, written: Term, place: Place) -> Term:
        body, *loops = written.args
        with self._nesting(loops):
            if not self.keeps_sums:
                values = [self.value(body, turn) for turn in self._turns(loops, place)]
                return indices.written_out(written.value, values)
            opened, weights, inside = self._opened(loops, place)
            value = self.value(body, inside)
            return indices.reduced(written.value, self.indices.ranges(opened, weights), value)

    def _quantified(self, op: Any, part: Proposition, loops: Sequence[Term], place: Place) -> Proposition:
        if not self.keeps_sums:
            parts = tuple(self.proposition(part, turn) for turn in self._turns(loops, place))
            if not parts:
                raise Misused(f"The filter leaves nothing for '{op}' to be about.")
            return Logic("and" if op == "all" else "or", parts) if len(parts) > 1 else parts[0]
        opened, weights, inside = self._opened(loops, place)
        found = self.proposition(part, inside)
        for one in reversed(self.indices.ranges(opened, weights)):
            found = binders.quantified(op, one.index, one.size, found, one.weight)
        return found

    def _opened(self, loops: Sequence[Term], place: Place) -> tuple[list[Term], list[Term], Place]:
        """A variable for each loop, their filters, and the place inside them all."""
        opened, weights = [], []
        for loop in loops:
            index, bound = self.indices.new(loop.value, self._end(loop, place))
            place = place.binding({loop.value: index})
            opened.append(index)
            weights += [bound, self.value(loop.args[0], place)]
        return opened, weights, place

    def _turns(self, loops: Sequence[Term], place: Place) -> Iterator[Place]:
        """The place inside the loops, for each choice of their indices that the filters let through."""
        if not loops:
            yield place
            return
        loop = loops[0]
        if (end := self._end(loop, place)) is None:
            raise Misused(indices.without_size(loop.value))
        for index in arrays.places(end if end is ONE else self.indices.require_size(end)):
            turn = place.binding({loop.value: index})
            if rational(self.value(loop.args[0], turn)):
                yield from self._turns(loops[1:], turn)

    def _end(self, loop: Term, place: Place) -> Term | None:
        if len(loop.args) == 1:
            return None
        size = loop.args[1]
        if size.op == "name" and not size.args and size.value not in (*place.bound, *self.known()):
            raise Misused(misuses.not_a_size(size.value))
        return self.value(size, place)

    @contextmanager
    def _nesting(self, loops: Sequence[Term]) -> Iterator[None]:
        self._open_loops += len(loops)
        try:
            if self._open_loops > MAX_NESTING:
                raise InputError(TOO_NESTED)
            yield
        finally:
            self._open_loops -= len(loops)


def _folded(exponent: Term) -> Term:
    """The exponent as one number, if it is made of numbers by + − * / and whole powers."""

    def fold(part: Term) -> Term:
        value = rational(part)
        if part.op == "power" and all(x.op == "number" for x in part.args):
            base, times = (x.value for x in part.args)
            value = base**times if times.denominator == 1 and (base or times >= 0) else None
        return part if value is None else terms.number(value)

    folded = exponent if exponent.variables else terms.rebuilt(exponent, fold)
    return folded if folded.op == "number" else exponent
