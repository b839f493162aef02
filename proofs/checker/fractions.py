"""Terms as ratios of polynomials. Each subterm that is no number, sum, product or whole power is a variable.

Wherever a term is real, its ratio has the same value, and a denominator that is not 0.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.terms import Term, whole_exponent

MAX_UNKNOWNS = 256
MAX_EXPONENT = 100_000
MAX_BITS = 20_000_000  # of a number that is multiplied
MAX_PRODUCT = 200_000_000  # pairs of monomials in one multiplication


class Ratio(NamedTuple):
    above: fmpq_mpoly
    below: fmpq_mpoly


class Fractions:
    """For these terms. Each equation puts its right side for its left, in them and in the later equations."""

    def __init__(self, terms: Sequence[Term], equations: Sequence[tuple[Term, Term]] = ()) -> None:
        self.unknowns: list[Term] = []
        seen: set[Term] = set()
        for left, right in equations:
            self._find_unknowns(right, seen)
            seen.add(left)
        for term in terms:
            self._find_unknowns(term, seen)
        require(len(self.unknowns) <= MAX_UNKNOWNS, f"it has more than {MAX_UNKNOWNS} unknowns")
        # The order does not affect what is true. In this one, r² − x leads with r² if r is the root of x.
        self.unknowns.sort(key=lambda unknown: -unknown.depth)
        self.ring = fmpq_mpoly_ctx.get(("x", max(len(self.unknowns), 1)), "lex")
        self.one = self.ring.constant(1)
        self.done = {x: Ratio(self.ring.gen(place), self.one) for place, x in enumerate(self.unknowns)}
        for left, right in equations:
            self.done[left] = self.of(right)

    def _find_unknowns(self, term: Term, seen: set[Term]) -> None:
        if term not in seen:
            seen.add(term)
            if term.op in ("number", "add", "mul") or whole_exponent(term) is not None:
                for part in term.args:
                    self._find_unknowns(part, seen)
            else:
                self.unknowns.append(term)

    def of(self, term: Term) -> Ratio:
        if term not in self.done:
            match term.op:
                case "number":
                    self.done[term] = Ratio(self.ring.constant(term.value), self.one)
                case "add":
                    self.done[term] = reduce(ratio_sum, map(self.of, term.args))
                case "mul":
                    self.done[term] = reduce(ratio_product, map(self.of, term.args))
                case _:
                    self.done[term] = ratio_power(self.of(term.args[0]), int(term.args[1].value))
        return self.done[term]


def ratio_sum(x: Ratio, y: Ratio) -> Ratio:
    if x.below == y.below:
        return in_lowest_terms(x.above + y.above, x.below)
    shared = x.below.gcd(y.below)
    x_rest, y_rest = x.below / shared, y.below / shared
    return in_lowest_terms(_times(x.above, y_rest) + _times(y.above, x_rest), _times(x.below, y_rest))


def ratio_product(x: Ratio, y: Ratio) -> Ratio:
    return in_lowest_terms(_times(x.above, y.above), _times(x.below, y.below))


def ratio_power(x: Ratio, exponent: int) -> Ratio:
    require(abs(exponent) <= MAX_EXPONENT, f"it has an exponent past {MAX_EXPONENT:,}")
    if exponent < 0:
        return ratio_power(in_lowest_terms(x.below, x.above), -exponent)
    if exponent <= 1:
        return Ratio(x.above**exponent, x.below**exponent)
    half = ratio_power(x, exponent // 2)
    square = Ratio(_times(half.above, half.above), _times(half.below, half.below))
    return ratio_product(square, x) if exponent % 2 else square


def in_lowest_terms(above: fmpq_mpoly, below: fmpq_mpoly) -> Ratio:
    if below.is_one():
        return Ratio(above, below)
    require(below != 0, "it divides by zero")
    common = above.gcd(below) * below.leading_coefficient()
    return Ratio(above / common, below / common)


def _times(x: fmpq_mpoly, y: fmpq_mpoly) -> fmpq_mpoly:
    require(len(x) * len(y) <= MAX_PRODUCT, "a polynomial in it is too large")
    require(x.total_degree() + y.total_degree() <= MAX_EXPONENT, f"it has a degree past {MAX_EXPONENT:,}")
    require(x.leading_coefficient().height_bits() <= MAX_BITS, "a number in it is too large")
    return x * y
