"""Derivatives, and the two rules that move one variable along a segment.

Each operation that `derivative` accepts is continuous wherever it is real. So a term that is real all along
a segment, ends included, is continuous on it.
"""

from functools import cache

from featproof.proofs.checker.facts import Sign, Step, as_sign
from featproof.proofs.checker.logic import inherited
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.signs import NON_NEGATIVE, NON_ZERO, POSITIVE, ZERO, of_sum
from featproof.proofs.checker.terms import Term, add, make, minus, mul, number, power, substitute, variable

MAX_ORDER = 4


def derivative(term: Term, name: str) -> Term:
    """Along a segment on which the term and this one are both real, this is the term's slope."""

    @cache
    def slope(part: Term) -> Term:
        if name not in part.variables:
            return number(0)
        match part:
            case Term("variable"):
                return number(1)
            case Term("add", parts):
                return add(*map(slope, parts))
            case Term("mul", factors):
                moving = [i for i, factor in enumerate(factors) if name in factor.variables]
                return add(*[mul(*factors[:i], slope(factors[i]), *factors[i + 1 :]) for i in moving])
        return mul(_outer_slope(part), slope(part.args[0]))

    return slope(term)


def _outer_slope(term: Term) -> Term:
    match term:
        case Term("positive"):
            return number(1)
        case Term("exp"):
            return term
        case Term("log", (x,)):
            return power(x, -1)
        case Term("power", (x, Term("number") as k)):
            return mul(k, power(x, k.value - 1))
        case Term("xlog", (x, y)) if x is y:
            return add(make("log", x), number(1))
        case Term("probit"):
            root = make("power", mul(number(2), make("pi")), number(1, 2))
            return mul(root, make("exp", mul(number(1, 2), term, term)))
    raise Rejected(f"this {term.op} cannot be differentiated")


def taylor(step: Step) -> None:
    """f(x) = Σ f⁽ᵏ⁾(e)·(x − e)ᵏ/k! over k < n, plus f⁽ⁿ⁾(ξ)·(x − e)ⁿ/n! for some ξ between e and x.

    The witness is e, and the number is n. The step cites the signs of these terms, without their k! and with
    x for ξ. That is enough, since what it cites at x holds at ξ too, and ξ − e has the sign of x − e.
    Those terms are real, so f and its derivatives below the nth are real, and continuous, at e too.
    """
    (name,), (end,) = step.variables, step.terms
    require(1 <= step.number <= MAX_ORDER, f"the order of an expansion is from 1 to {MAX_ORDER}")
    _require_segment(step, name, end)
    slopes = derivatives(as_sign(step.claim).term, name, step.number)
    for slope in slopes:
        step.require_real(slope)
    step.require_claim_from(of_sum(map(step.signs, taylor_terms(slopes, name, end))))


def derivatives(term: Term, name: str, order: int) -> list[Term]:
    """The term itself, then each derivative up to this order."""
    found = [term]
    for _ in range(order):
        found.append(derivative(found[-1], name))
    return found


def taylor_terms(slopes: list[Term], name: str, end: Term) -> list[Term]:
    coefficients = [*(substitute(slope, {name: end}) for slope in slopes[:-1]), slopes[-1]]
    return [mul(c, power(minus(variable(name), end), k)) for k, c in enumerate(coefficients)]


def chord(step: Step) -> None:
    """For u ≤ x ≤ v and u < v, (v − u)·f(x) = (v − x)·f(u) + (x − u)·f(v) − (v − u)(x − u)(v − x)·f″(ξ)/2.

    The witnesses are u and v, and ξ lies between them. The step cites the signs of the three terms, the last
    without (v − u)/2 and with x for ξ. The first two are real, so f is real, and continuous, at both ends.
    """
    (name,), (low, high) = step.variables, step.terms
    step.require_signs(minus(variable(name), low), NON_NEGATIVE)
    step.require_signs(minus(high, variable(name)), NON_NEGATIVE)
    step.require_signs(minus(high, low), POSITIVE)
    _require_segment(step, name, low)
    _require_segment(step, name, high)
    slopes = derivatives(as_sign(step.claim).term, name, 2)
    for slope in slopes:
        step.require_real(slope)
    step.require_claim_from(of_sum(map(step.signs, chord_terms(slopes, name, low, high))))


def chord_terms(slopes: list[Term], name: str, low: Term, high: Term) -> list[Term]:
    term, _, bend = slopes
    above, below = minus(variable(name), low), minus(high, variable(name))
    return [
        mul(below, substitute(term, {name: low})),
        mul(above, substitute(term, {name: high})),
        mul(number(-1), above, below, bend),
    ]


def _require_segment(step: Step, name: str, end: Term) -> None:
    """The premises' assumptions, and so the premises, go on holding until the variable reaches the end.

    Each assumption is linear in the variable, and at the end it still holds or is 0. So a premise may fail
    at the end itself.
    """
    require(name not in end.variables, "the end of a segment depends on the variable that moves")
    for assumed in inherited(step.premises):
        if name in assumed.term.variables:
            if not isinstance(assumed, Sign):
                raise Rejected("a whole number cannot move along a line")
            require(_is_linear(assumed.term, name), "an assumption is not linear in the variable that moves")
            require(assumed.signs != NON_ZERO, "an assumption leaves a gap in the segment")
            step.require_signs(substitute(assumed.term, {name: end}), assumed.signs | ZERO)


def _is_linear(term: Term, name: str) -> bool:
    """Whether the term is written as a polynomial of degree at most 1 in the variable."""

    @cache
    def is_linear(whole: Term) -> bool:
        moving = [part for part in whole.args if name in part.variables]
        if whole.op == "add" or (whole.op == "mul" and len(moving) == 1):
            return all(map(is_linear, moving))
        return not moving

    return is_linear(term)
