"""The checker's mean under shuffling at a point, by its definition. A tiny table is really shuffled."""

from collections import Counter
from functools import cache
from itertools import permutations
from math import comb

from featproof.proofs.checker.terms import add, mul, number

from support import plain_sums
from support.plain_terms import TooLarge

TINY, MAX_ROWS = 7, 200


@cache
def ways(a, b, c, d):
    """For each TP, a number in proportion to the orders of the labels that give it."""
    if a + b + c + d <= TINY:
        return Counter(sum(labels[: c + d]) for labels in permutations([0] * (a + c) + [1] * (b + d)))
    return +Counter({t: comb(c + d, t) * comb(a + b, b + d - t) for t in range(b + d + 1)})


class Point(plain_sums.Point):
    def _computed(self, term, around):
        if term.op != "shuffled":
            return super()._computed(term, around)
        cells = [self.value(cell, around) for cell in term.args[:4]]
        if None in cells or not all(plain_sums.is_of_kind(cell, "count_or_zero") for cell in cells):
            return plain_sums.NO_VALUE
        if sum(cells) > MAX_ROWS:
            raise TooLarge
        found = ways(*map(int, cells))
        values = {t: self._constant(term.args[4], (t, *around)) for t in found}
        return add(*[mul(number(found[t], found.total()), values[t]) for t in found])
