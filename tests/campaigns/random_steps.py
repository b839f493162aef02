"""Random steps fed straight to the checker, with each fact that it accepts held against plain mpmath.

A step is drawn in the shape of its rule, and then spoilt at random. Its premises are assumed, or come from
earlier facts or the elaborator. The checker is offered every claim about its term, and accepts the
strongest that it can. Run `make soundness`, or this module with a count of rounds and a seed.
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

from featproof.proofs.checker import calculus, equations, logic, reals, solver
from featproof.proofs.checker.facts import Equal, Fact, Sign, Step, Whole, instance_of
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.checker.signs import ANY, BY_NAME, NONE, ZERO
from featproof.proofs.checker.steps import RULES, THEORY_RULES, confirm_steps
from featproof.proofs.checker.terms import add, make, minus, mul, number, power, substitute, variable
from featproof.proofs.elaboration.domain import Domain
from featproof.proofs.elaboration.writing import as_data

from support.plain_terms import TooLarge, holds, sign_at

X, Y = variable("x"), variable("y")
VALUES = [Fraction(text) for text in ("-2", "-1", "-1/2", "0", "1/3", "1/2", "1", "3/2", "2", "3")]
POINTS = [{"x": x, "y": y} for x, y in product(VALUES, repeat=2)]
EXPONENTS = [Fraction(text) for text in ("-2", "-1", "-1/2", "0", "1/3", "1/2", "1", "3/2", "2", "2", "3")]
#: From the strongest claim to the weakest.
SIGNS = [NONE, *sorted(BY_NAME.values(), key=len), ANY]


def constant(value):
    return number(value.numerator, value.denominator)


def subterms(term):
    return [term, *(part for argument in term.args for part in subterms(argument))]


class Round:
    """Some steps about one home point, at which most of what is assumed is true."""

    def __init__(self, draw):
        self.draw, self.home, self.facts = draw, draw.choice(POINTS), []

    def term(self, depth=2):
        draw = self.draw
        if depth == 0 or draw.random() < 0.15:
            return draw.choice([X, X, Y, constant(draw.choice(VALUES))])
        x, y = self.term(depth - 1), self.term(depth - 1)
        return draw.choice(
            [
                *(add(x, y), minus(x, y), mul(x, y), mul(x, y), make("xlog", x, x)),
                *(make("power", x, constant(k)) for k in draw.choices(EXPONENTS, k=3)),
                make(draw.choice(["max", "min", "power", "xlog"]), x, y),
                *(
                    make(op, x)
                    for op in draw.choices(["abs", "exp", "log", "log", "positive", "probit"], k=3)
                ),
            ]
        )

    def spoilt(self, term, chance=0.15):
        """Now and then, with one part changed."""
        if self.draw.random() >= chance:
            return term
        if not term.args or self.draw.random() < 0.3:
            return self.term(1)
        args = list(term.args)
        place = self.draw.randrange(len(args))
        args[place] = self.spoilt(args[place], 1)
        return term.with_args(args)

    def assumed(self, *terms):
        """Most of these, each with its sign at home and perhaps others. None that is not real there."""
        found = []
        for term in terms:
            if (sign := sign_at(term, self.home)) is not None and self.draw.random() < 0.92:
                signs = self.draw.choice([frozenset([sign])] * 4 + [s for s in SIGNS if sign in s])
                found.append(Fact(frozenset([Sign(term, signs)]), Sign(term, signs)))
        return found

    def derived(self, assumptions, terms):
        """What the elaborator sees of most of these terms under the assumptions, as the checker's facts."""
        domain, found = Domain({}), []
        for assumption in assumptions:
            domain.assume(assumption.claim)
        for term in terms:
            with suppress(Rejected):
                found += [domain.evident(term)] * (self.draw.random() < 0.95)
        claims = {one.claim for one in found}
        return [fact for fact in confirm_steps(as_data(found))[0] if fact.claim in claims]

    def offer(self, rule, claim, premises, terms=(), variables=(), number=0):
        """Keep the fact if the checker accepts the step. A term stands for each claim about its signs."""
        for one in [claim] if isinstance(claim, Equal | Sign | Whole) else (Sign(claim, s) for s in SIGNS):
            with suppress(Rejected, LookupError, ValueError):
                rests_on = RULES[rule](Step(one, tuple(premises), tuple(terms), tuple(variables), number))
                fact = Fact(logic.inherited(tuple(premises)) if rests_on is None else rests_on, one)
                self.facts.append((rule, fact))
                return fact
        return None

    def earlier(self, kind):
        found = [fact for _, fact in self.facts if isinstance(fact.claim, kind)]
        return self.draw.choice(found) if found else None

    def real(self):
        term = self.term()
        conditions = [one.term for part in subterms(term) for one in reals.conditions(part) or ()]
        self.offer("real", term, self.assumed(*subterms(term)[1:], *conditions))
        self.offer("real", term, self.assumed(*self.draw.sample(subterms(term), 1), *conditions))

    def part(self):
        term = self.term()
        for part in {*subterms(term), *(minus(number(1), x) for x in term.args)}:
            self.offer("part", part, self.assumed(term, *term.args[: self.draw.randrange(2)]), [term])

    def arithmetic(self):
        term = self.term()
        known = [part for part in subterms(term)[1:] if self.draw.random() < 0.6]
        self.offer("arithmetic", term, self.assumed(term, *known))

    def increasing(self):
        op, x, y = (
            self.draw.choice(["log", "exp", "probit", "power", "power", "abs"]),
            self.term(1),
            self.term(1),
        )
        rest = [self.draw.choice([Y, *map(constant, EXPONENTS)])] * (op == "power")
        first, second = make(op, x, *rest), self.spoilt(make(op, y, *rest))
        claimed, known = self.draw.sample([minus(x, y), minus(first, second)], 2)
        premises = self.assumed(first, second, x, y, *rest, known)
        self.offer("increasing", self.spoilt(claimed), premises, [first, second])

    def identity(self):
        x, y, z = self.term(1), self.term(1), self.term(1)
        left, right = self.draw.choice(
            [
                (mul(x, add(y, z)), add(mul(y, x), mul(x, z))),
                (mul(x, y, power(y, -1)), x),
                (add(power(x, -1), power(y, -1)), mul(add(x, y), power(mul(x, y), -1))),
                (add(x, mul(y, z)), x),
            ]
        )
        using = self.assumed(y)
        if equation := self.earlier(Equal):
            left, right = add(left, equation.claim.left), add(equation.claim.right, right)
            using.append(equation)
        right = self.spoilt(right)
        self.offer("identity", Equal(left, right), [*self.assumed(left, right), *using])

    def powers(self):
        x, y = self.term(1), self.term(1)
        j, k = map(constant, self.draw.choices(EXPONENTS, k=2))
        left, right = self.draw.choice(
            [
                (make("power", mul(x, y), k), mul(make("power", make("abs", x), k), make("power", y, k))),
                (make("power", make("power", x, j), k), power(x, j.value * k.value)),
                (mul(make("power", x, j), make("power", x, k)), power(x, j.value + k.value)),
                (make("exp", add(mul(k, make("log", x)), y)), mul(make("power", x, k), make("exp", y))),
                (make("abs", x), mul(number(-1), x)),
            ]
        )
        right = self.spoilt(right)
        self.offer("powers", Equal(left, right), self.assumed(left, right))

    def unfold(self):
        term = self.draw.choice([self.term(), make("log", make("exp", self.term(1)))])
        self.offer(
            "unfold", Equal(term, self.spoilt(equations.unfolded(term))), self.assumed(term, *term.args)
        )

    def replace(self):
        if equation := self.earlier(Equal):
            around = self.term()
            old, new = (
                substitute(around, {"y": side}) for side in (equation.claim.left, equation.claim.right)
            )
            self.offer("replace", self.spoilt(new), [*self.assumed(old), equation])

    def cases(self):
        term, split = self.term(), self.draw.choice([X, Y, minus(X, Y)])
        for possible in self.assumed(split):
            proofs = []
            for sign in self.draw.choice([sorted(possible.claim.signs)] * 4 + [[0], [1, 0], [1, 1, 1]]):
                case = Sign(split, frozenset([sign]))
                proofs += self.derived([Fact(frozenset([case]), case)], [term])[-1:]
            self.offer("cases", term, [possible, *proofs])

    def instance(self):
        if general := self.earlier(Sign | Equal):
            values = {self.draw.choice("xy"): self.term(1)}
            met = [instance_of(one, values) for one in sorted(general.assumptions, key=str)]
            premises = self.assumed(*values.values(), *(one.term for one in met))
            claim = instance_of(general.claim, values)
            claim = self.spoilt(claim.term) if isinstance(claim, Sign) else claim
            self.offer("instance", claim, [general, *premises], values.values(), values)

    def segment(self):
        """Assumptions about x, most of them linear, and what they come to at some ends."""
        draw, x = self.draw, self.home["x"]
        below, above = ([v for v in VALUES if (v - x) * side >= 0] for side in (-1, 1))
        ends = [
            draw.choice([Y, *map(constant, side * 5), *map(constant, VALUES[::4])]) for side in (below, above)
        ]
        limits = [X, Y, minus(X, Y), minus(mul(X, X), number(1)), minus(X, constant(draw.choice(VALUES)))]
        assumptions = self.assumed(*draw.sample(limits, draw.randrange(3)), *(minus(X, end) for end in ends))
        at_ends = [substitute(one.claim.term, {"x": end}) for one in assumptions for end in ends]
        return assumptions, ends, at_ends

    def taylor(self):
        assumptions, ends, at_ends = self.segment()
        end, term, order = self.draw.choice(ends), self.term(), self.draw.randint(1, 3)
        if self.draw.random() < 0.7:
            term = minus(term, substitute(term, {"x": end}))
        slopes = calculus.derivatives(term, "x", order)
        premises = self.derived(assumptions, [*slopes, *calculus.taylor_terms(slopes, "x", end), *at_ends])
        self.offer("taylor", term, premises, [end], ["x"], order)

    def chord(self):
        (assumptions, (low, high), at_ends), term = self.segment(), self.term()
        slopes, gaps = calculus.derivatives(term, "x", 2), [minus(X, low), minus(high, X), minus(high, low)]
        terms = [*slopes, *calculus.chord_terms(slopes, "x", low, high), *gaps, *at_ends]
        self.offer("chord", term, self.derived(assumptions, terms), [low, high], ["x"])

    def digits(self):
        term = substitute(self.term(3), {name: constant(value) for name, value in self.home.items()})
        self.offer("digits", term, self.assumed(term), number=self.draw.choice([2, 10, 64]))

    def boxes(self):
        term = substitute(self.term(), {"y": X})
        low, high = map(constant, sorted(self.draw.sample(VALUES, 2)))
        premises = self.assumed(term, minus(X, low), minus(high, X), substitute(self.term(1), {"y": X}))
        premises = [
            Fact(one.assumptions, Sign(term, ANY)) if one.claim.term is term else one for one in premises
        ]
        self.offer("boxes", term, premises, [low, high], ["x"], 30)

    def z3(self):
        premises = self.assumed(*(self.term(self.draw.randint(1, 2)) for _ in range(3)))
        supposed = [Sign(self.term(), self.draw.choice(SIGNS[1:])), *[Whole(X)] * self.draw.randrange(2)]
        premises += [Fact(frozenset([claim]), claim) for claim in supposed]
        self.offer("z3", Sign(number(1), ZERO), premises)


def counterexample(fact):
    for point in POINTS:
        with suppress(TooLarge):
            if all(holds(one, point) for one in fact.assumptions) and not holds(fact.claim, point):
                return point
    return None


def campaign(rounds, seed=0):
    """How many steps of each rule were accepted, and the false facts among them."""
    accepted, wrong = Counter(), []
    token = solver.SECONDS.set(0.2)
    for place in range(rounds):
        one = Round(random.Random(f"{seed}/{place}"))
        for rule in one.draw.choices(sorted(RULES.keys() - {"assume", *THEORY_RULES}), k=30):
            with suppress(Rejected, TooLarge):
                getattr(one, rule)()
        for rule, fact in one.facts:
            accepted[rule] += 1
            if point := counterexample(fact):
                given = "; ".join(map(str, fact.assumptions))
                wrong.append(f"round {place}: {rule} gave {fact.claim} from {given}, which fails at {point}")
    solver.SECONDS.reset(token)
    return accepted, wrong


def report(accepted, wrong):
    print(*wrong, ", ".join(f"{rule} {count:,}" for rule, count in sorted(accepted.items())), sep="\n")
    print(f"{len(wrong)} false facts among {accepted.total():,} accepted steps")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    report(*campaign(*map(int, sys.argv[1:])))
