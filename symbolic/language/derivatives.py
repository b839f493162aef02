"""The derivative of a term, as a term. Where it has a value, that is the derivative's.

It has none where the term has none, and none at a kink: where a part that depends on the variable is
    abs(u), with u = 0;
    max or min, with two different arguments tied for it, of which one depends on the variable;
    a power u^v, with u = 0 and v not a whole number as written, or with u ≤ 0 and the variable in v;
    u·log v, as in an entropy, with v ≤ 0.
Everywhere else the term is smooth, so the rules of calculus hold to every order. At a kink of a part,
the whole may still have a derivative. That is found for u·|u|, whole powers of |u|, and max(u, 0) to a
number. kinks.py says what is done about the rest.
"""

from collections.abc import Collection, Iterable

from featproof.symbolic.errors import Misused
from featproof.symbolic.language import binders
from featproof.symbolic.language.domains import domain
from featproof.symbolic.language.kinks import Kinked, plain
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


def derivative(formula: Term, by: Term, at: Term, order: int, positive: Collection[Term]) -> Term:
    """By the variable `by`, where that is `at`. `positive` are the variables that are known to be above 0.

    If it may have a kink, it is held with its formula.
    """

    def may_lack_value(term: Term) -> bool:
        return bool(domain(term, positive)) or not binders.is_scalar(term)

    def there(term: Term) -> Term:
        return substitute(term, {by: at})

    slopes, bare = _Slopes(by), plain(formula)
    found = rebuilt(bare, _without_false_kink)
    for _ in range(order):
        found = slopes.of(found)
    guards = list(filter(may_lack_value, dict.fromkeys(slopes.guards)))
    found = substitute(found, {sign: u / abs(u) for sign, u in slopes.signs.items()})
    found = there(add([found, *(mul([0, guard]) for guard in guards)]))
    if may_lack_value(there(bare)):
        found += mul([0, there(bare)])
    if not guards and bare is formula:
        return found
    step = binders.fresh_index()
    moved = substitute(bare, {by: at + step})
    return Kinked(order, found, there(formula), moved, step, tuple(map(there, guards))).held()


class _Slopes:
    """`guards` are terms that have no value at the kinks. Away from those, the sign of a term is constant,
    so a variable stands for it until the last derivative is taken. `signs` has the term of each."""

    def __init__(self, by: Term) -> None:
        self.by = by
        self.guards: list[Term] = []
        self.signs: dict[Term, Term] = {}

    def of(self, term: Term) -> Term:
        slopes: dict[Term, Term] = {}
        for part in parts_outside(term, lambda part: part.op in binders.OPAQUE):
            if self.by.value not in part.variables:
                slope = ZERO
            elif (u := _hinge_of(part)) is not None:
                slope = _by_power_rule(part.args[0], part.args[1], slopes[u])
            else:
                slope = self._slope(part, [slopes.get(x, ZERO) for x in part.args])
            slopes[part] = require_size(slope)
        self.guards += [u**-1 for sign, u in self.signs.items() if sign.value in slopes[term].variables]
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
            return _by_power_rule(base, exponent, of_base)
        self.guards.append(log(base) if self.by.value in exponent.variables else base**-1)
        rate = _sum([_product(of_exponent, log(base)), _product(exponent, of_base, base**-1)])
        return _product(base**exponent, rate)

    def _is_chosen(self, extreme: Term, place: int) -> Term:
        """1 where that argument is the max or min, and 0 where another is."""
        own, others = extreme.args[place], extreme.args[:place] + extreme.args[place + 1 :]
        lead = own - largest(others) if extreme.op == "max" else smallest(others) - own
        return (1 + self._sign(lead)) / 2

    def _sign(self, term: Term) -> Term:
        sign = binders.fresh_index()
        self.signs[sign] = term
        return sign

    def _of_sum(self, total: Term) -> Term:
        index, inside = binders.fresh_index(), _Slopes(self.by)
        weight, body = binders.opened(total, index)
        slope = inside.of(body)
        if inside.signs:
            raise Misused("Inside a sum over an index, abs, max and min cannot be differentiated.")
        self.guards += [binders.over("sum", index, total.args[0], guard, weight) for guard in inside.guards]
        return binders.over("sum", index, total.args[0], slope, weight)


def _by_power_rule(base: Term, exponent: Term, of_base: Term) -> Term:
    lower = exponent.value - 1
    return _product(exponent, ONE if lower == 0 else base if lower == 1 else base**lower, of_base)


def _hinge_of(part: Term) -> Term | None:
    """The u of max(u, 0)^p, for a number p > 1. Its slope is p·max(u, 0)^(p−1)·u′, also where u is 0."""
    if part.op != "power":
        return None
    base, exponent = part.args
    if base.op != "max" or exponent.op != "number" or exponent.value <= 1:
        return None
    others = [choice for choice in base.args if choice is not ZERO]
    return others[0] if len(others) == 1 else None


def _without_false_kink(part: Term) -> Term:
    """max(u, u) is u, and |u|² is u². Odd powers of |u|, and u·|u|, are written in powers of hinges."""
    match part.op, part.args:
        case "max" | "min", choices:
            return (largest if part.op == "max" else smallest)(dict.fromkeys(choices))
        case "power", (base, exponent) if base.op == "abs" and exponent.op == "number":
            (u,) = base.args
            if exponent.value % 2 == 0:
                return u**exponent
            if exponent.value % 2 == 1 and exponent.value > 1:
                return largest([u, 0]) ** exponent + largest([-u, 0]) ** exponent
        case "mul", factors:
            for u in (u for u in factors if abs(u) in factors):
                others = list(factors)
                others.remove(u)
                others.remove(abs(u))
                return mul([*others, largest([u, 0]) ** 2 - largest([-u, 0]) ** 2])
    return part


def _sum(parts: Iterable[Term]) -> Term:
    return add(part for part in parts if part is not ZERO)


def _product(*factors: Term) -> Term:
    return ZERO if ZERO in factors else mul(factor for factor in factors if factor is not ONE)
