"""Random `average` and `moment` steps, with each accepted fact held against a plain evaluation.

A round fixes the cells, which may be no counts. A premise is whatever plain evaluation finds true there at
each value of the index i, so an accepted claim must be true there too. Run `make soundness`, or this module
with a count of rounds and a seed.
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from fractions import Fraction

from featproof.proofs.checker import shuffling
from featproof.proofs.checker.binders import at, combination
from featproof.proofs.checker.facts import Sign, Whole
from featproof.proofs.checker.terms import add, make, minus, mul, number, power, variable

from campaigns.random_steps import report
from campaigns.sum_steps import INDEX, ONE, SumRound
from support.plain_shuffling import Point
from support.plain_terms import TooLarge

CELLS = tuple(map(variable, "abcd"))
TP = make("bound", value=0)
VALUES = [*[0, 1, 1, 2, 3] * 4, -1, Fraction(1, 2)]
#: More than every TP that a shuffling of these tables can have.
OVERLAPS = [*range(-1, 13), Fraction(1, 2), Fraction(3, 2)]


class ShufflingRound(SumRound):
    def __init__(self, draw):
        super().__init__(draw)
        values = {cell.value: draw.choice(VALUES) for cell in CELLS}
        self.points = [Point(values | {"i": overlap}) for overlap in OVERLAPS]

    def term(self, depth=2, inside=0):
        draw = self.draw
        if depth == 0 or draw.random() < 0.2:
            return draw.choice([*[TP] * (12 * inside), *CELLS, *CELLS, ONE, number(-1), number(1, 2), INDEX])
        x, y = self.term(depth - 1, inside), self.term(depth - 1, inside)
        return draw.choice([add(x, y), minus(x, y), mul(x, y), power(x, -1), make("abs", x), make("log", x)])

    def cells(self):
        """Mostly the four variables, and sometimes with another term for one."""
        cells = list(CELLS)
        if self.draw.random() < 0.3:
            other = self.draw.choice([*CELLS, ONE, number(-1), number(1, 2)])
            place = self.draw.randrange(4)
            cells[place] = self.draw.choice([other, add(cells[place], other), mul(cells[place], other)])
        return tuple(cells)

    def about_table(self, cells):
        return self.true(*cells, *map(Whole, CELLS))

    def average(self):
        cells, draw = self.cells(), self.draw
        tables = [cells if draw.random() < 0.9 else self.cells() for _ in range(draw.choice([1, 1, 2]))]
        means = [*(make("shuffled", *table, self.term(2, 1)) for table in tables), *[ONE] * draw.randrange(2)]
        weights = [self.term(0) for _ in means]
        each = combination(weights, [x if x is ONE else at(x.args[4], INDEX) for x in means])
        ranging = [claim for claim in shuffling.is_overlap(INDEX, cells) if draw.random() < 0.95]
        ranging += [Sign(minus(INDEX, self.term(0)), frozenset({1}))] * (draw.random() < 0.15)
        pairs = [term for pair in zip(weights, means, strict=True) for term in pair]
        for general in self.true(self.spoilt(each), given=ranging):
            total = self.spoilt(combination(weights, means), 0.05)
            self.offer("average", total, [general, *self.about_table(cells)], [*cells, *pairs], ["i"])

    def moment(self):
        _, b, c, d = cells = self.cells()
        order = self.draw.randrange(-1, 7)
        written = order + self.draw.choice([0] * 8 + [-1, 1])
        rows, mean = add(*cells), make("shuffled", *cells, shuffling.falling(TP, written))
        margins = mul(shuffling.falling(add(b, d), written), shuffling.falling(add(c, d), written))
        premises = [*self.about_table(cells), *self.true(minus(rows, number(order)))]
        for claim in (mean, minus(mul(shuffling.falling(rows, written), mean), margins)):
            self.offer("moment", self.spoilt(claim), premises, cells, number=order)


def campaign(rounds, seed=0):
    """How many steps of each rule were accepted, and the false facts among them."""
    accepted, wrong = Counter(), []
    for place in range(rounds):
        one = ShufflingRound(random.Random(f"{seed}/{place}"))
        for rule in one.draw.choices(["average", "average", "moment"], k=20):
            with suppress(TooLarge):
                getattr(one, rule)()
        for rule, fact in one.facts:
            accepted[rule] += 1
            with suppress(TooLarge):
                if not all(point.holds(fact.claim) for point in one.where(fact.assumptions)):
                    wrong.append(f"round {place}: {rule} gave {fact.claim}, false at {one.points[0].values}")
    return accepted, wrong


if __name__ == "__main__":
    report(*campaign(*map(int, sys.argv[1:])))
