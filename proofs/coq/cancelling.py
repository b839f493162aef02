"""Hints for the rule `identity`. Coq finds no common factor itself, and only checks those it is given."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import reduce

from flint import fmpq, fmpq_mpoly

from featproof.proofs.checker.facts import Claim, Equal, Sign
from featproof.proofs.checker.fractions import Fractions, Ratio
from featproof.proofs.checker.signs import ZERO
from featproof.proofs.checker.terms import Term, minus, whole_exponent


@dataclass(frozen=True)
class Use:
    """From here on, put the right side for the left."""

    left: Term
    right: Term


@dataclass(frozen=True)
class Keep:
    """The term comes up again, so work it out once."""

    term: Term


@dataclass(frozen=True)
class Reduce:
    """The term in lowest terms, as factors with whole coefficients."""

    term: Term
    above: list[fmpq_mpoly]
    below: list[fmpq_mpoly]


Hint = Use | Keep | Reduce


@dataclass(frozen=True)
class Identity:
    """`scale` times the numerator of the difference is the sum of the multiples of the terms that are 0."""

    unknowns: list[Term]
    hints: list[Hint]
    scale: int
    multiples: list[tuple[fmpq_mpoly, Term]]


def identity(claim: Equal, premises: list[Claim]) -> Identity:
    """It goes through the step in the checker's order."""
    if claim.left is claim.right:
        return Identity([], [], 1, [])
    equations = [(one.left, one.right) for one in premises if isinstance(one, Equal)]
    zeros = [one.term for one in premises if isinstance(one, Sign) and one.signs == ZERO]
    difference = minus(claim.left, claim.right)
    fractions = _Traced([difference, *zeros], equations)
    if fractions.of(difference).above == 0:
        return Identity(fractions.unknowns, fractions.hints(difference), 1, [])
    rest, quotients = fractions.numerator(difference), []
    for zero in zeros:
        if (numerator := fractions.numerator(zero)) != 0:
            quotient, rest = divmod(rest, numerator)
            quotients.append((quotient, zero))
    scale = math.lcm(*(int(x.q) for quotient, _ in quotients for x in quotient.coeffs()))
    multiples = [(quotient * scale, zero) for quotient, zero in quotients]
    return Identity(fractions.unknowns, fractions.hints(None), scale, multiples)


class _Traced(Fractions):
    """Notes each term that is worked out. With the hints, Coq's denominators stay in irreducible factors."""

    def __init__(self, terms: list[Term], equations: list[tuple[Term, Term]]) -> None:
        self._trace: list[Hint] = []
        self._uses: Counter[Term] = Counter()
        self._factored: set[Term] = set()
        super().__init__(terms, equations)
        # Start again, to note where each equation comes in.
        self._trace, self._uses = [], Counter()
        self.done = {x: Ratio(self.ring.gen(place), self.one) for place, x in enumerate(self.unknowns)}
        self._factored = set(self.unknowns)
        for left, right in equations:
            self.done[left] = self.of(right)
            self._trace.append(Use(left, right))
            self._factored.discard(left)

    def hints(self, last: Term | None) -> list[Hint]:
        """Without those that would save nothing."""
        return [
            hint
            for hint in self._trace
            if isinstance(hint, Use)
            or (hint.term is not last and (isinstance(hint, Reduce) or self._uses[hint.term] > 1))
        ]

    def numerator(self, term: Term) -> fmpq_mpoly:
        """Exactly as Coq will have it."""
        return math.prod(self._reduce(term, self.of(term)).above, start=self.one)

    def of(self, term: Term) -> Ratio:
        self._uses[term] += 1
        if term in self.done or term.op == "number":
            return super().of(term)
        ratio = super().of(term)
        parts = [self.done[part] for part in (term.args[:1] if term.op == "power" else term.args)]
        if (whole_exponent(term) or 0) < 0 and term.args[0].op != "number":
            if term.args[0] not in self._factored:
                self._reduce(term.args[0], parts[0])
        elif term.op != "power" and ratio.below.total_degree() < _degree_below(term.op, parts):
            self._reduce(term, ratio)
            return ratio
        self._trace.append(Keep(term))
        return ratio

    def _reduce(self, term: Term, ratio: Ratio) -> Reduce:
        (top, above), (bottom, below) = _factors(ratio.above), _factors(ratio.below)
        constant = top / bottom
        above += [self.one * constant.p] if constant.p != 1 else []
        below += [self.one * constant.q] if constant.q != 1 else []
        hint = Reduce(term, above, below)
        self._trace.append(hint)
        self._factored.add(term)
        return hint


def _degree_below(op: str, parts: list[Ratio]) -> int:
    """Of the denominator of a sum or a product, if nothing cancels."""
    if op == "mul":
        return sum(int(part.below.total_degree()) for part in parts)
    common = reduce(lambda x, y: x * (y / x.gcd(y)), (part.below for part in parts))
    return int(common.total_degree())


def _factors(polynomial: fmpq_mpoly) -> tuple[fmpq, list[fmpq_mpoly]]:
    """Flint gives each factor whole coefficients with no common divisor, of which the first is positive."""
    constant, factors = polynomial.factor()
    return constant, [factor for factor, times in factors for _ in range(times)]
