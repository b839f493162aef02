"""The derivative of a term, as a term. Where it has a value, that is the derivative's.

It has none where the term has none, and none at a kink: where a part that depends on the variable is
    abs(u), with u = 0, unless an even power is taken of it;
    max or min, with two different arguments tied for it, of which one depends on the variable;
    a power u^v, with u = 0 and v not a whole number as written, or with u ≤ 0 and the variable in v;
    u·log v, as in an entropy, with v ≤ 0.
Everywhere else the term is smooth, so the rules of calculus hold to every order.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from featproof.symbolic.errors import Misused
from featproof.symbolic.language import binders
from featproof.symbolic.language.domains import domain
from featproof.symbolic.language.limits import require_size
from featproof.symbolic.language.terms import (
    ONE,
    PI,
    ZERO,
    Term,
    add,
    exp,
    largest,
    log,
    mul,
    parts_outside,
    rebuilt,
    smallest,
    sqrt,
    substitute,
)


@dataclass(frozen=True)
class Derivative:
    """`has_kinks` says that it may lack a value somewhere although the formula has one."""

    term: Term
    has_kinks: bool


def derivative(formula: Term, by: Term, at: Term, order: int, positive: Collection[Term]) -> Derivative:
    """By the variable `by`, where that is `at`. `positive` are the variables that are known to be above 0."""

    def may_lack_value(term: Term) -> bool:
        return bool(domain(term, positive)) or not binders.is_scalar(term)

    slopes = _Slopes(by)
    found = slopes.of(rebuilt(formula, _without_false_kink))
    guards = list(filter(may_lack_value, dict.fromkeys(slopes.guards)))
    for _ in range(order - 1):
        found = slopes.of(found)
    found = substitute(found, slopes.signs)
    found = substitute(add([found, *(mul([0, guard]) for guard in guards)]), {by: at})
    if may_lack_value(formula_there := substitute(formula, {by: at})):
        found += mul([0, formula_there])
    return Derivative(found, bool(guards))


class _Slopes:
    """`guards` are terms that have no value at the kinks. Away from those, each of the `signs` is constant,
    so a variable stands for it until the last derivative is taken."""

    def __init__(self, by: Term) -> None:
        self.by = by
        self.guards: list[Term] = []
        self.signs: dict[Term, Term] = {}

    def of(self, term: Term) -> Term:
        slopes: dict[Term, Term] = {}
        for part in parts_outside(term, lambda part: part.op in binders.OPAQUE):
            is_constant = self.by.value not in part.variables
            inner = [slopes.get(x, ZERO) for x in part.args]
            slopes[part] = ZERO if is_constant else require_size(self._slope(part, inner))
        return slopes[term]

    def _slope(self, part: Term, slopes: list[Term]) -> Term:
        """`slopes` are those of its arguments."""
        match part.op, part.args:
            case "variable", _:
                return ONE
            case "add" | "positive", _:
                return _sum(slopes)
            case "mul", factors:
                return _sum(
                    _product(*factors[:k], slope, *factors[k + 1 :]) for k, slope in enumerate(slopes)
                )
            case "exp", _:
                return _product(part, slopes[0])
            case "log", (u,):
                return _product(slopes[0], u**-1)
            case "probit", _:
                return _product(slopes[0], sqrt(2 * PI), exp(part**2 / 2))
            case "abs", (u,):
                return _product(self._sign(u), slopes[0])
            case "xlog", (u, v):
                self.guards.append(log(v))
                of_logarithm = slopes[1] if u is v else _product(u, slopes[1], v**-1)
                return _sum([_product(slopes[0], log(v)), of_logarithm])
            case "power", (u, v):
                return self._of_power(u, v, *slopes)
            case "max" | "min", choices:
                moving = [k for k, choice in enumerate(choices) if self.by.value in choice.variables]
                return _sum(_product(self._is_chosen(part, k), slopes[k]) for k in moving)
            case "sum", _:
                return self._of_sum(part)
        raise Misused("A max or min over an index cannot be differentiated.")

    def _of_power(self, base: Term, exponent: Term, of_base: Term, of_exponent: Term) -> Term:
        if exponent.op == "number":
            if exponent.value.denominator > 1:
                self.guards.append(base**-1)
            lower = exponent.value - 1
            return _product(exponent, ONE if lower == 0 else base if lower == 1 else base**lower, of_base)
        self.guards.append(log(base) if self.by.value in exponent.variables else base**-1)
        rate = _sum([_product(of_exponent, log(base)), _product(exponent, of_base, base**-1)])
        return _product(base**exponent, rate)

    def _is_chosen(self, extreme: Term, place: int) -> Term:
        """1 where that argument is the max or min, and 0 where another is."""
        own, others = extreme.args[place], extreme.args[:place] + extreme.args[place + 1 :]
        lead = own - largest(others) if extreme.op == "max" else smallest(others) - own
        return (1 + self._sign(lead)) / 2

    def _sign(self, term: Term) -> Term:
        self.guards.append(term**-1)
        sign = binders.fresh_index()
        self.signs[sign] = term / abs(term)
        return sign

    def _of_sum(self, total: Term) -> Term:
        index, inside = binders.fresh_index(), _Slopes(self.by)
        weight, body = binders.opened(total, index)
        slope = inside.of(body)
        if inside.signs:
            raise Misused("Inside a sum over an index, abs, max and min cannot be differentiated.")
        self.guards += [binders.over("sum", index, total.args[0], guard, weight) for guard in inside.guards]
        return binders.over("sum", index, total.args[0], slope, weight)


def _without_false_kink(part: Term) -> Term:
    """|u|² is u², and max(u, u) is u."""
    if part.op in ("max", "min"):
        return (largest if part.op == "max" else smallest)(dict.fromkeys(part.args))
    if part.op == "power" and part.args[0].op == "abs" and part.args[1].op == "number":
        (inside,), exponent = part.args[0].args, part.args[1]
        return inside**exponent if exponent.value % 2 == 0 else part
    return part


def _sum(parts: Iterable[Term]) -> Term:
    return add(part for part in parts if part is not ZERO)


def _product(*factors: Term) -> Term:
    return ZERO if ZERO in factors else mul(factor for factor in factors if factor is not ONE)
