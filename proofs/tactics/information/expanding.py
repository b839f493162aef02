"""Terms as quotients of polynomials. A part that is no number, sum, product or whole power is an unknown."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from featproof.proofs.tactics.clock import tick
from featproof.proofs.tactics.trees import Stuck
from featproof.symbolic.language.terms import Term, add, mul

MAX_MONOMIALS = 20_000

#: A product of unknowns, each as often as it is a factor, in one fixed order.
Monomial = tuple[Term, ...]
Polynomial = dict[Monomial, int | Fraction]


@dataclass(frozen=True)
class Quotient:
    """`below` has the power of each divisor. A divisor is itself a polynomial, and is not cancelled."""

    above: Polynomial
    below: Counter[Term]


def total(parts: Iterable[Polynomial]) -> Polynomial:
    found: Polynomial = {}
    for part in parts:
        for monomial, coefficient in part.items():
            found[monomial] = found.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in found.items() if coefficient}


def product(factors: Iterable[Polynomial]) -> Polynomial:
    found: Polynomial = {(): 1}
    for factor in factors:
        tick()
        if len(found) * len(factor) > MAX_MONOMIALS:
            raise Stuck
        found = total(
            {tuple(sorted(first + second, key=id)): a * b for second, b in factor.items()}
            for first, a in found.items()
        )
    return found


@lru_cache(maxsize=10_000)
def expanded(term: Term) -> Quotient:
    """A part that is too large to expand is an unknown too."""
    try:
        return _expanded(term)
    except Stuck:
        return Quotient({(term,): 1}, Counter())


def _expanded(term: Term) -> Quotient:
    if term.op == "number":
        value = int(term.value) if term.value.denominator == 1 else term.value
        return Quotient({(): value} if value else {}, Counter())
    if term.op == "add":
        return _sum([expanded(part) for part in term.args])
    if term.op == "mul":
        return _product([expanded(part) for part in term.args])
    if term.op == "power" and term.args[1].op == "number" and term.args[1].value.denominator == 1:
        base, exponent = term.args[0], int(term.args[1].value)
        return _product([expanded(base) if exponent >= 0 else _inverse(base)] * abs(exponent))
    return Quotient({(term,): 1}, Counter())


def _product(factors: list[Quotient]) -> Quotient:
    return Quotient(product(x.above for x in factors), sum((x.below for x in factors), Counter()))


def _sum(parts: list[Quotient]) -> Quotient:
    common: Counter[Term] = Counter()
    for part in parts:
        common |= part.below
    return Quotient(total(product([x.above, _multiplied(common - x.below)]) for x in parts), common)


def _inverse(term: Term) -> Quotient:
    if term.op == "mul":
        return _product([_inverse(factor) for factor in term.args])
    quotient = expanded(term)
    above = _multiplied(quotient.below)
    if list(quotient.above) == [()]:
        return Quotient(product([above, {(): 1 / Fraction(quotient.above[()])}]), Counter())
    return Quotient(above, Counter([written(quotient.above) if quotient.below else term]))


def _multiplied(divisors: Counter[Term]) -> Polynomial:
    return product(expanded(divisor).above for divisor in divisors.elements())


def written(polynomial: Polynomial) -> Term:
    return add(mul([weight, *sorted(monomial, key=repr)]) for monomial, weight in polynomial.items())


def is_linear(term: Term) -> bool:
    """Whether it is a sum of multiples of joint entropies, and not 0."""
    quotient = expanded(term)
    of_entropies = all(len(monomial) == 1 and monomial[0].op == "entropy" for monomial in quotient.above)
    return of_entropies and bool(quotient.above) and not quotient.below
