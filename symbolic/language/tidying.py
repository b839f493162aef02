"""Terms that a program built, rearranged as a person would write them. Their values do not change."""

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import count, groupby
from typing import overload

from featproof.symbolic.language.printing import HALF, as_shown, is_reciprocal, signed
from featproof.symbolic.language.statements import Logic, Proposition, Relation, chain, relations, with_sides
from featproof.symbolic.language.terms import (
    ONE,
    ZERO,
    Term,
    add,
    mul,
    named,
    number,
    rebuilt,
    substitute,
    subterms,
)
from featproof.symbolic.language.typesetting import WIDEST_PIECE, width

SHORT_POLYNOMIAL, LONG_POLYNOMIAL = 20, 45  # characters, as `width` counts them
_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def tidy(term: Term) -> Term:
    """1 − p for −p + 1; one coefficient, one root and one bar in a product; and numbers worked out."""
    return rebuilt(term, _tidied)


@overload
def balanced(proposition: Relation) -> Relation: ...
@overload
def balanced(proposition: Proposition) -> Proposition: ...
def balanced(proposition: Proposition) -> Proposition:
    """x ≥ y for x − y ≥ 0, and x ≥ 0 for −x ≤ 0."""
    if isinstance(proposition, Logic):
        if chain(proposition):
            return proposition
        return Logic(proposition.op, tuple(map(balanced, proposition.parts)), proposition.over)
    left, op = proposition.left, proposition.op
    if proposition.right is ZERO and left.op == "add" and len(left.args) == 2:
        first, (is_taken_away, second) = left.args[0], signed(left.args[1])
        if is_taken_away:
            turned = first.op == "number" and second.op != "number"
            return Relation(second, _TURNED.get(op, op), first) if turned else Relation(first, op, second)
    if proposition.right is ZERO and left.op == "mul" and left.args[0] is -ONE:
        return Relation(mul(left.args[1:]), _TURNED.get(op, op))
    return proposition


def _tidied(term: Term) -> Term:
    term = as_shown(term)
    if term.op == "log" and term.args[0] is ONE:
        return ZERO
    if term.op == "sum" and signed(term.args[-1])[0]:
        return -Term("sum", (*term.args[:-1], signed(term.args[-1])[1]), term.value)
    arrange = {"add": _sum, "mul": _product, "power": _power, "exp": _exponential}.get(term.op)
    return arrange(term) if arrange else term


def _parts(term: Term, op: str) -> list[Term]:
    return [x for part in term.args for x in (part.args if part.op == op else [part])]


def _sum(term: Term) -> Term:
    parts = _parts(term, "add")
    numbers = [place for place, part in enumerate(parts) if part.op == "number"]
    if numbers:
        parts[numbers[0]] = number(sum(parts[place].value for place in numbers))
    parts = [part for place, part in enumerate(parts) if place not in numbers[1:] and part is not ZERO]
    if parts and signed(parts[0])[0] and (added := [part for part in parts if not signed(part)[0]]):
        first = next((part for part in added if part.op == "number"), added[0])
        parts.remove(first)
        parts.insert(0, first)
    return add(parts)


def _power(term: Term) -> Term:
    base, exponent = term.args
    if exponent is ONE:
        return base
    if exponent.op != "number" or exponent.value.denominator > 1:
        return term
    if base.op == "number" and abs(exponent.value) <= 4 and (base.value or exponent.value > 0):
        return number(base.value**exponent.value)
    if base.op == "mul" and base.args[0] is -ONE:
        size = _power(mul(base.args[1:]) ** exponent)
        return _product(-size) if exponent.value % 2 else size
    if base.op == "power" and _is_counting_number(base.args[1]):
        return base.args[0] ** (base.args[1] * exponent)
    if _is_root(base, HALF) and exponent.value == 2:
        return base.args[0]
    if exponent.value == -1 and is_reciprocal(base):
        return _power(base.args[0] ** -base.args[1])
    if exponent.value == -1 and base.op == "mul" and any(map(is_reciprocal, base.args)):
        return _product(mul(_power(x**-1) for x in base.args))
    return term


def _is_counting_number(term: Term) -> bool:
    return term.op == "number" and term.value > 0 and term.value.denominator == 1


def _exponential(term: Term) -> Term:
    """xʸ for exp(y·log x)."""
    (inside,) = term.args
    logs = [x for x in inside.args if x.op == "log"] if inside.op == "mul" else []
    if len(logs) != 1:
        return term
    return logs[0].args[0] ** mul(x for x in inside.args if x is not logs[0])


def _is_root(term: Term, exponent: Term) -> bool:
    return term.op == "power" and term.args[1] is exponent


def _product(term: Term) -> Term:
    factors = _parts(term, "mul")
    scale = Fraction(math.prod(x.value for x in factors if x.op == "number"))
    rest = _gathered([x for x in factors if x.op != "number"])
    if not rest or not scale:
        return number(scale)
    if scale == -1 and len(rest) == 1 and rest[0].op == "add" and all(signed(x)[0] for x in rest[0].args):
        return _sum(add(_product(-x) if x.op != "number" else -x for x in rest[0].args))
    below = [x for x in rest if is_reciprocal(x)]
    heavy = [x for x in rest if x not in below and _is_heavy(x)]
    above = [x for x in rest if x not in below and x not in heavy]
    # A logarithm or a root stands after a fraction that is its weight, and above any other.
    weighted = above and not any(_is_heavy(x.args[0]) or x.args[1].value % 1 for x in below)
    weighted = weighted and any(x.args[0].op != "number" for x in heavy)
    above = [number(scale.numerator)] * (scale.numerator != 1) + above
    below = [number(scale.denominator) ** -1] * (scale.denominator != 1) + below
    return mul([*above, *below, *heavy] if weighted else [*above, *heavy, *below])


def _gathered(factors: list[Term]) -> list[Term]:
    """Without those that stand both above and below the bar, and with square roots put under one sign."""
    for factor in [x for x in factors if is_reciprocal(x)]:
        if (inverse := _power(factor.args[0] ** -factor.args[1])) in factors:
            factors.remove(inverse)
            factors.remove(factor)
    for root in [x for x in factors if _is_root(x, HALF)]:
        factors = _with_root_below(factors, root)
    for exponent in (HALF, -HALF):
        if len(roots := [x for x in factors if _is_root(x, exponent)]) > 1:
            inside = _product(mul(x.args[0] for x in roots))
            factors = [*(x for x in factors if x not in roots), inside**exponent]
    return factors


def _with_root_below(factors: list[Term], root: Term) -> list[Term]:
    """1/√x for √x/x, if each factor of x stands below the bar."""
    rest, (inside, _) = [x for x in factors if x is not root], root.args
    is_below_as_a_whole = any(is_reciprocal(x) and x.args[0] is inside for x in rest)
    for part in inside.args if inside.op == "mul" and not is_below_as_a_whole else [inside]:
        below = next(
            (x for x in rest if is_reciprocal(x) and x.args[0] is part and x.args[1].value <= -1), None
        )
        if below is None:
            return factors
        place, power = rest.index(below), below.args[1].value + 1
        rest[place : place + 1] = [part**power] if power else []
    return [*rest, inside**-HALF]


def _is_heavy(factor: Term) -> bool:
    """Whether it is a function's value, a root, or a sum with a logarithm or a fraction in it."""
    if factor.op == "add":
        return any(x.args[0].op != "number" for x in subterms(factor) if x.op == "log" or is_reciprocal(x))
    return factor.op == "log" or _is_root(factor, HALF) or (factor.op == "name" and bool(factor.args))


def is_polynomial(term: Term) -> bool:
    def allowed(part: Term) -> bool:
        if part.op == "power":
            whole = part.args[1].op == "number" and part.args[1].value.denominator == 1
            return whole and (part.args[1].value > 0 or part.args[0].op == "number")
        return not part.args or part.op in ("add", "mul")

    return all(map(allowed, subterms(term)))


class Abbreviations:
    """Names for the long sums of one proof or derivation: P1, P2, … for polynomials, and E1, … for others."""

    def __init__(self, taken: Iterable[str]) -> None:
        self.taken = set(taken)
        self.names: dict[Term, Term] = {}

    def shortened(self, formula: Term | Proposition) -> tuple[Term | Proposition, list[Relation]]:
        """The formula with its long sums named, and the meaning of each name that is new."""
        known = len(self.names)
        if isinstance(formula, Term):
            short: Term | Proposition = self._shortened(formula, {formula})
        else:
            sides = dict.fromkeys(side for x in relations(formula) for side in (x.left, x.right))
            shortened = {side: self._shortened(side, set(sides)) for side in sides}
            short = with_sides(formula, shortened.__getitem__)
        return short, [Relation(name, "==", term) for term, name in list(self.names.items())[known:]]

    def _shortened(self, side: Term, sides: set[Term]) -> Term:
        done: dict[Term, Term] = {}
        for part in subterms(side):
            short = Term(part.op, tuple(done[x] for x in part.args), part.value)
            if short.op == "add" and short not in self.names:
                wide = width(short)
                if is_polynomial(part) and wide > (2 * WIDEST_PIECE if part in sides else LONG_POLYNOMIAL):
                    self._name(short, "P")
                elif part not in sides and wide > WIDEST_PIECE:
                    self._name(short, "E")
            if short.op == "mul" and any(map(is_reciprocal, short.args)):
                short = self._narrowed(short)
            if short.op == "mul":
                short = self._with_names_last(short)
            done[part] = self.names.get(short, short)
        return done[side]

    def _narrowed(self, fraction: Term) -> Term:
        """Too wide for one bar, it has its widest polynomial factors named, and those of one width alike."""
        factors = (x.args[0] if x.op == "power" else x for x in fraction.args)
        sums = [x for x in factors if x.op == "add" and is_polynomial(x) and width(x) > SHORT_POLYNOMIAL]
        for _, widest in groupby(sorted(sums, key=width, reverse=True), key=width):
            if width(fraction) <= WIDEST_PIECE:
                break
            for factor in widest:
                if factor not in self.names:
                    self._name(factor, "P")
                fraction = substitute(fraction, {factor: self.names[factor]})
        return fraction

    def _with_names_last(self, product: Term) -> Term:
        """(x + y)·P1, since P1·(x + y) is typeset like the value of a function."""
        names = set(self.names.values())

        def is_named(factor: Term) -> bool:
            return (factor.args[0] if factor.op == "power" else factor) in names

        if not any(map(is_named, product.args)):
            return product
        return Term("mul", tuple(sorted(product.args, key=lambda x: (is_reciprocal(x), is_named(x)))))

    def _name(self, term: Term, letter: str) -> None:
        name = next(name for index in count(1) if (name := f"{letter}{index}") not in self.taken)
        self.taken.add(name)
        self.names[term] = named(name)
