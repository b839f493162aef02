"""Random steps in the shape of each rule for sums, with each accepted fact held against a plain evaluation.

A round fixes the arrays and all variables but the index i. A premise is whatever plain evaluation finds true
there at each i, so an accepted claim must be true there too. Run `make soundness`, or this module with a
count of rounds and a seed.
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from fractions import Fraction

from featproof.proofs.checker import sums
from featproof.proofs.checker.binders import at, combination
from featproof.proofs.checker.facts import Equal, Fact, Sign, Whole
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.checker.signs import BY_NAME, NON_ZERO
from featproof.proofs.checker.terms import add, make, minus, mul, number, power, substitute, variable

from campaigns.random_steps import SIGNS, Round, report, subterms
from support.plain_sums import Point, some_value
from support.plain_terms import TooLarge

INDEX, J, M, N, T = map(variable, "ijmnt")
ONE = number(1)
HALF = Fraction(1, 2)
INDICES = [*range(-1, 7), HALF, 3 * HALF]
RULES = (
    "whole",
    "entry",
    "holds",
    "sum",
    "others",
    "exchange",
    "attained",
    "extreme",
    "part",
    "replace",
    "instance",
)


class SumRound(Round):
    def __init__(self, draw):
        super().__init__(draw)
        sizes = {name: draw.choice([2, 2, 2, 3, 3, 4, 4, 1, 0, 5 * HALF]) for name in "mn"}
        values = sizes | {"j": draw.choice([1, 1, 2, 2, 3, 4, 0, 3 * HALF]), "t": some_value("real", draw)}
        seed = draw.randrange(20)
        self.points = [Point(values | {"i": index}, seed) for index in INDICES]

    def index(self, inside):
        bound = [make("bound", value=level) for level in range(inside)]
        return self.draw.choice([*bound * 8, J, J, ONE, number(2), N, INDEX])

    def size(self):
        return self.draw.choice([N, N, N, N, M, M, number(2), number(3), add(M, ONE)])

    def weight(self, inside):
        comparison = make("holds", make("bound", value=0), self.index(inside), value=self.relation())
        return self.draw.choice([ONE, ONE, ONE, comparison, comparison, self.term(0, inside)])

    def relation(self):
        return self.draw.choice(sorted(BY_NAME))

    def binder(self, op, size, depth=1, inside=0):
        return make(op, size, self.weight(inside + 1), self.term(depth, inside + 1))

    def term(self, depth=2, inside=0):
        draw = self.draw
        if depth == 0 or draw.random() < 0.25:
            vector = make("entry", self.index(inside), value=("x", "real"))
            table = make("entry", self.index(inside), self.index(inside), value=("C", "count"))
            return draw.choice([vector, vector, table, table, self.index(inside), T, number(-1)])
        if draw.random() < 0.25:
            return self.binder(draw.choice(["sum", "greatest", "least"]), self.size(), depth - 1, inside)
        x, y = self.term(depth - 1, inside), self.term(depth - 1, inside)
        partial = [power(x, -1), make("log", x)]
        return draw.choice([add(x, y), minus(x, y), mul(x, y), power(x, 2), make("abs", x), *partial])

    def spoilt(self, term, chance=0.15):
        if self.draw.random() < chance / 2 and term.op in ("sum", "greatest", "least"):
            return make(self.draw.choice(["sum", "greatest", "least"]), self.size(), *term.args[1:])
        return super().spoilt(term, chance)

    def true(self, *claims, given=()):
        """Most of those that hold at each i that is `given`. A term stands for its strongest signs."""
        found = []
        for claim in claims:
            term = claim.term if isinstance(claim, Whole) else claim
            points = self.where(given) if "i" in term.variables or given else self.points[:1]
            if isinstance(claim, Whole):
                found += [claim] * all(point.holds(claim) for point in points)
            elif None not in (signs := {point.sign(term) for point in points}):
                found.append(Sign(term, next(one for one in SIGNS if signs <= one)))
        return [Fact(frozenset(given), claim) for claim in found if self.draw.random() < 0.95]

    def where(self, given):
        return [point for point in self.points if all(map(point.holds, given))]

    def about(self, claims):
        return self.true(*(claim if isinstance(claim, Whole) else claim.term for claim in claims))

    def whole(self):
        x = self.draw.choice([number(3), number(3, 2), J, N])
        self.offer("whole", Whole(self.spoilt(x)), [], [x])

    def entry(self):
        kind = self.draw.choice(["count", "count_or_zero", "real", "positive", "share"])
        x = make("entry", self.term(1), value=(kind, kind))
        for claim in (self.spoilt(x), Whole(x), minus(x, ONE), minus(ONE, x)):
            self.offer("entry", claim, self.true(*x.args), [x])

    def holds(self):
        x = make("holds", self.term(1), self.term(0), value=self.relation())
        for claim in (self.spoilt(x), minus(x, ONE), minus(ONE, x)):
            self.offer("holds", claim, self.true(self.spoilt(minus(*x.args))), [x])

    def totals(self, size):
        count = self.draw.randint(1, 2)
        weights = [self.draw.choice([ONE, ONE, number(-1), T, self.term(1)]) for _ in range(count)]
        totals = [self.draw.choice([size, *[self.binder("sum", size, 2)] * 4]) for _ in range(count)]
        return weights, totals

    def general(self, size, weights, totals, *more):
        """The premise about one term, which assumes most of the range, and now and then too much."""
        given = [claim for claim in (*sums.in_range(INDEX, size), *more) if self.draw.random() < 0.95]
        if self.draw.random() < 0.15:
            given.append(Sign(minus(INDEX, self.draw.choice([ONE, J, M])), self.draw.choice(SIGNS[1:])))
        each = combination(weights, [sums.term_of(total, size, INDEX) for total in totals])
        return self.true(self.spoilt(each, 0.05), given=given)

    def sum(self):
        size = self.size()
        weights, totals = self.totals(size)
        premises = [*self.general(size, weights, totals), *self.about(sums.is_size(size))]
        totals = [self.spoilt(total) for total in totals]
        claim = self.spoilt(combination(weights, totals), 0.05)
        self.offer("sum", claim, premises, [size, *_paired(weights, totals)], ["i"])

    def others(self):
        size, j = self.size(), self.index(0)
        weights, totals = self.totals(size)
        rest = combination(weights, [minus(total, sums.term_of(total, size, j)) for total in totals])
        general = self.general(size, weights, totals, Sign(minus(INDEX, j), NON_ZERO))
        premises = [*general, *self.about([*sums.is_size(size), *sums.in_range(j, size)]), *self.true(rest)]
        self.offer("others", self.spoilt(rest, 0.05), premises, [j, size, *_paired(weights, totals)], ["i"])

    def exchange(self):
        rows, columns, body = self.size(), self.size(), self.term(1, inside=2)
        weight = self.draw.choice([ONE, ONE, self.weight(1)])
        first = make("sum", rows, ONE, make("sum", columns, weight, body))
        second = self.spoilt(make("sum", columns, ONE, make("sum", rows, ONE, _swapped(body))), 0.3)
        names = self.draw.choice(["kl", "kl", "kl", "ij", "kk"])
        if names == "kk":
            second = make("sum", columns, ONE, make("sum", rows, ONE, _swapped(body, only_outer=True)))
        self.offer("exchange", minus(first, second), self.true(first), [first, second], names)

    def attained(self):
        x = self.spoilt(self.binder(self.draw.choice(["greatest", "least"]), self.size()))
        if x.op in ("sum", "greatest", "least"):
            (size, weight, body), best = x.args, make("best", x)
            premises = self.true(make("sum", *x.args), make("sum", size, weight, ONE))
            there = [minus(x, at(body, best)), at(weight, best), minus(best, ONE), minus(size, best)]
            for claim in (x, Whole(best), *map(self.spoilt, there)):
                self.offer("attained", claim, premises, [x])

    def extreme(self):
        x, j = self.binder(self.draw.choice(["greatest", "least"] * 4 + ["sum"]), self.size()), self.index(0)
        size, weight, body = x.args
        premises = [*self.true(x, at(weight, j)), *self.about(sums.in_range(j, size))]
        for claim in (minus(x, at(body, j)), minus(at(body, j), x)):
            self.offer("extreme", self.spoilt(claim), premises, [x, j])

    def part(self):
        term = self.draw.choice([self.term(), self.binder("sum", self.size())])
        for part in term.args:
            if part.reach == 0:
                self.offer("part", part, self.true(term), [term])

    def replace(self):
        old = self.term()
        x = self.draw.choice([part for part in subterms(old) if part.reach == 0])
        y = self.draw.choice([add(x, number(0)), mul(ONE, x)])
        equations = [Fact(frozenset(), Equal(x, y)) for _ in self.true(x)]
        new = _with_other_values(_replaced(old, x, y), self.draw)
        self.offer("replace", self.spoilt(new), [*self.true(old), *equations])

    def instance(self):
        """What holds of i for a reason, since an instance may put anything for it."""
        x, value = make("entry", INDEX, value=("C", "count")), self.term(1)
        if general := self.offer("entry", x, [], [x]):
            claim = self.spoilt(substitute(x, {"i": value}))
            self.offer("instance", claim, [general, *self.true(value)], [value], ["i"])


def _paired(weights, totals):
    return [term for pair in zip(weights, totals, strict=True) for term in pair]


def _swapped(term, depth=0, only_outer=False):
    """With the indices of the two binders around it exchanged, or with the inner one for both."""
    if term.op == "bound" and term.value >= depth:
        return make("bound", value=depth if only_outer else 2 * depth + 1 - term.value)
    return term.with_args(_swapped(part, depth + inside, only_outer) for part, inside in term.scoped())


def _replaced(term, old, new):
    return new if term is old else term.with_args(_replaced(part, old, new) for part in term.args)


def _with_other_values(term, draw):
    """Now and then, with another array for an entry, or another relation for a comparison."""
    other = {"entry": ("y", "real"), "holds": "=="}.get(term.op, term.value)
    parts = [_with_other_values(part, draw) for part in term.args]
    return make(term.op, *parts, value=other if draw.random() < 0.1 else term.value)


def campaign(rounds, seed=0):
    """How many steps of each rule were accepted, and the false facts among them."""
    accepted, wrong = Counter(), []
    for place in range(rounds):
        one = SumRound(random.Random(f"{seed}/{place}"))
        for rule in one.draw.choices([*RULES, "sum", "others", "others"], k=30):
            with suppress(Rejected, TooLarge):
                getattr(one, rule)()
        for rule, fact in one.facts:
            accepted[rule] += 1
            with suppress(TooLarge):
                if failing := [point for point in one.where(fact.assumptions) if not point.holds(fact.claim)]:
                    wrong.append(f"round {place}: {rule} gave {fact.claim}, which fails at {failing[0]}")
    return accepted, wrong


if __name__ == "__main__":
    report(*campaign(*map(int, sys.argv[1:])))
