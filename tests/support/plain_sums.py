"""The checker's sums, entries and quantifiers at a point, by the definitions in its terms.py and no more."""

import random
from dataclasses import dataclass, field
from fractions import Fraction

from featproof.proofs.checker.facts import Equal, Whole
from featproof.proofs.checker.signs import BY_NAME
from featproof.proofs.checker.statements import Quantified, Relation
from featproof.proofs.checker.terms import add, make, minus, mul, number, power

from support.plain_terms import TooLarge, sign_at, value_at

NO_VALUE = power(number(0), -1)
MAX_SIZE = 200

_OF_KIND = {
    "count": lambda x: x >= 1 and x == int(x),
    "count_or_zero": lambda x: x >= 0 and x == int(x),
    "size": lambda x: x >= 2 and x == int(x),
    "real": lambda x: True,
    "positive": lambda x: x > 0,
    "non_negative": lambda x: x >= 0,
    "share": lambda x: 0 < x < 1,
}
_VALUES = [Fraction(text) for text in ("-2", "-1", "-1/2", "0", "0", "1/3", "1/2", "1", "1", "2", "3", "7")]


def is_of_kind(value, kind):
    return _OF_KIND[kind](value)


def some_value(kind, draw):
    return draw.choice([x for x in _VALUES if is_of_kind(x, kind)])


@dataclass
class Point:
    """An entry that `values` lacks, such as x_1_2, is drawn by the seed. With the seed 0, it is 0 or 1."""

    values: dict
    seed: int = 0
    _done: dict = field(default_factory=dict, repr=False)

    def value(self, term, around=()):
        """None where the term is not real. `around` has the indices of the binders, from the nearest."""
        return value_at(self._constant(term, around), {})

    def sign(self, term, around=()):
        return sign_at(self._constant(term, around), {})

    def holds(self, claim):
        if isinstance(claim, Equal):
            return self.sign(minus(claim.left, claim.right)) == 0
        if isinstance(claim, Whole):
            return (value := self.value(claim.term)) is not None and value == int(value)
        return self.sign(claim.term) in claim.signs

    def truth(self, proposition, around=()):
        """None where a part that is reached has no value."""
        if isinstance(proposition, Relation):
            sign = self.sign(minus(proposition.left, proposition.right), around)
            return None if sign is None else sign in BY_NAME[proposition.op]
        if isinstance(proposition, Quantified):
            indices = self._running(proposition.size, proposition.weight, around)
            parts = (
                [None] if indices is None else (self.truth(proposition.part, (i, *around)) for i in indices)
            )
        else:
            parts = (self.truth(part, around) for part in proposition.parts)
        if proposition.op in ("and", "all", "or", "any"):
            neutral = proposition.op in ("and", "all")
            return next((truth for truth in parts if truth is not neutral), neutral)
        if (first := next(parts)) is None:
            return None
        if proposition.op == "iff":
            return None if (second := next(parts)) is None else first == second
        return not first or (proposition.op == "implies" and next(parts))

    def _running(self, size, weight, around):
        """The indices whose weight is not 0. None if the size is no size, or a weight is not real."""
        length = self.value(size, around)
        if length is None or not is_of_kind(length, "size"):
            return None
        if length > MAX_SIZE:
            raise TooLarge
        signs = {i: self.sign(weight, (i, *around)) for i in range(1, int(length) + 1)}
        return None if None in signs.values() else [i for i, sign in signs.items() if sign]

    def _constant(self, term, around):
        """A scalar term with no variable, and the same value."""
        key = term, around[: term.reach]
        if key not in self._done:
            self._done[key] = self._computed(*key)
        return self._done[key]

    def _computed(self, term, around):
        match term.op:
            case "variable":
                return _number(self.values[term.value])
            case "bound":
                return number(around[term.value])
            case "entry":
                indices = [self.value(index, around) for index in term.args]
                return NO_VALUE if None in indices else _number(self._entry(*term.value, indices))
            case "holds":
                truth = self.truth(Relation(term.args[0], term.value, term.args[1]), around)
                return NO_VALUE if truth is None else number(int(truth))
            case "sum":
                size, weight, body = term.args
                if (indices := self._running(size, weight, around)) is None:
                    return NO_VALUE
                return add(*[self._constant(mul(weight, body), (i, *around)) for i in indices])
            case "best":
                place = self._best(term.args[0], around)
                return NO_VALUE if place is None else number(place)
            case "greatest" | "least":
                place = self._best(term, around)
                return NO_VALUE if place is None else self._constant(term.args[2], (place, *around))
        return make(term.op, *[self._constant(part, around) for part in term.args], value=term.value)

    def _best(self, extreme, around):
        if extreme.op not in ("greatest", "least"):
            return None
        size, weight, body = extreme.args
        values = {i: self.value(body, (i, *around)) for i in self._running(size, weight, around) or ()}
        if not values or None in values.values():
            return None
        return (max if extreme.op == "greatest" else min)(values, key=values.get)

    def _entry(self, array, kind, indices):
        name = "_".join([array, *(f"{float(index):g}" for index in indices)])
        if name in self.values:
            return self.values[name]
        if not self.seed and kind != "share":
            return 0 if is_of_kind(0, kind) else 1
        return some_value(kind, random.Random(f"{self.seed}/{name}"))


def _number(value):
    return number(value.numerator, value.denominator)
