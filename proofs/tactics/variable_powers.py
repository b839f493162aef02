"""Powers with a variable exponent: a base that may be 0, a root of variable order, and bounds by lines.

In a normal form x^s is exp(s·log x), so such a factor is a sum of products of exponentials, each with an
algebraic coefficient.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice, product
from typing import NamedTuple

from featproof.proofs.tactics.dividers import log_ratio
from featproof.proofs.tactics.forms import UNIT, Form, by_monomial
from featproof.proofs.tactics.goals import ZERO_OR_NOT, Argument, Goal, Inequality, put
from featproof.proofs.tactics.monotone import is_exponential
from featproof.proofs.tactics.samples import Samples
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, GE, GT, LT, Claim, Kinds, Proof, Stuck, first
from featproof.symbolic.language.statements import Relation
from featproof.symbolic.language.terms import ONE, Term, add, log, mul, substitute, subterms, variable

MAX_MAGNITUDES = 3
MAX_TERMS = 7
MAX_CHOICES = 64


def zero_base(goal: Goal) -> Proof | None:
    """x^s is real at x = 0, but is not exp(s·log x) there, so that case goes apart."""
    space = goal.space
    for base in _bases(goal.claim.term, *(claim.term for claim in space.assumptions)):
        if next(space.unreal(base), None):
            return None
        if space.signs(base) in (GT, EQ):
            continue
        if space.signs(base) != GE:
            with suppress(Stuck):
                step = Argument(goal)
                step.add(replace(step.aim(base, GT).prove(), routine=True))
                return step.around(goal.to(space=step.space).prove())
        vanishing = base.args[0] if base.op == "abs" else base
        if space.signs(vanishing) > EQ:
            return goal.by_cases(vanishing, ZERO_OR_NOT, "The base of a power is 0, or it is not")
    return None


def by_magnitudes(goal: Goal) -> Proof | None:
    """Absolute values that are bases become variables, tied by triangle inequalities. This is only tried."""
    space = goal.space
    sizes = [base for base in _bases(goal.claim.term) if base.op == "abs"]
    if not 0 < len(sizes) <= MAX_MAGNITUDES or not space.samples.count:
        return None
    values = dict(zip(goal.fresh(*["u"] * len(sizes)), sizes, strict=True))
    names = {size: variable(name) for name, size in values.items()}
    triangles = (Claim(y + z - x, GE) for x in sizes for y, z in combinations(sizes, 2) if x not in (y, z))
    claim, *known = (
        Claim(substitute(one.term, names), one.signs)
        for one in (goal.claim, *space.assumptions, *filter(space.samples.allow, triangles))
    )
    kinds: Kinds = (*space.kinds, *((name, "non_negative") for name in values))
    if any(size.variables & claim.term.variables for size in sizes) or not Samples(kinds, known).allow(claim):
        return None
    for triangle in known[len(space.assumptions) :]:
        fewer = [one for one in known if one is not triangle]
        known = fewer if Samples(kinds, fewer).allow(claim) else known
    where = [Relation(variable(name), "==", size) for name, size in values.items()]
    with suppress(Stuck):
        return goal.by_lemma(goal.lemma(kinds, known, claim), values, "Name the absolute values", where)
    return None


def _bases(*terms: Term) -> list[Term]:
    """Of the powers with a variable exponent, the smallest first."""
    powers = (part for part in subterms(*terms) if part.op == "power" and part.args[1].op != "number")
    return sorted(dict.fromkeys(power.args[0] for power in powers), key=lambda base: base.size)


class _Summand(NamedTuple):
    """A product of exponentials, and the algebraic coefficient that it has in a sum."""

    coefficient: Form
    exponential: Form


def _summands(inequality: Inequality) -> list[_Summand]:
    ring = inequality.space.ring
    atoms = list(filter(is_exponential, inequality.factor.atoms))
    found = []
    for powers, coefficient in by_monomial(inequality.polynomial, atoms).items():
        parts = (ring.form_of(atom) ** k for atom, k in zip(atoms, powers, strict=True))
        found.append(_Summand(ring.factored(coefficient), math.prod(parts, start=UNIT)))
    if not atoms or len(found) > MAX_TERMS:
        raise Stuck
    return found


def raised_sides(inequality: Inequality) -> Proof:
    """Two sides that are products, of which one has a root of order s, are both raised to the power s."""
    space = inequality.space
    summands = [one.coefficient * one.exponential for one in _summands(inequality)]
    sides = {space.form_signs(summand): summand for summand in summands}
    if len(summands) != 2 or sides.keys() != {GT, LT}:
        raise Stuck
    x, y = space.term(sides[GT]), space.term(-sides[LT])
    order = _order_of_roots(space, sides[GT] / -sides[LT])

    def prove(goal: Goal) -> Proof:
        step = Argument(goal)
        step.show(order, GT, routine=True)
        step.show(space.term(space.form(x**order - y**order)), goal.claim.signs)
        return step.conclude("increasing", "Raise both sides to the same power", terms=(x**order, y**order))

    return inequality.through(x - y, UNIT, prove)


def _order_of_roots(space: Space, ratio: Form) -> Term:
    """What the exponents of a product of powers are divided by."""
    logarithm = space.form(log(space.term(ratio)))
    divisors = Form(UNIT.constant, {factor: -k for factor, k in logarithm.powers.items() if k < 0})
    if not divisors.variables or len(seen := space.seen(divisors)) != 1:
        raise Stuck
    return space.term(divisors * max(seen))


class _Bound(NamedTuple):
    """A line in place of t^k. The `gap` between the two is at least 0 wherever the `conditions` hold."""

    reason: str
    line: Term
    gap: Term
    conditions: tuple[Claim, ...]


class _Power(NamedTuple):
    """coefficient·base^exponent, where the exponent seems positive."""

    coefficient: Term
    base: Term
    exponent: Term


def bounded_by_lines(inequality: Inequality) -> Proof:
    """Divide by one of the terms. Each other one is then a power, which is bounded by a tangent or chord."""
    summands = _summands(inequality)
    if len(summands) < 3:
        raise Stuck
    signs = [inequality.space.seen(one.coefficient) for one in summands]
    alone = [one for one, sign in zip(summands, signs, strict=True) if signs.count(sign) == 1]
    return first(lambda divisor: _relative_to(inequality, summands, divisor), alone)


def _relative_to(inequality: Inequality, summands: list[_Summand], divisor: _Summand) -> Proof:
    goal, space = inequality.goal, inequality.space
    size = space.positive(divisor.coefficient) or UNIT
    constant = space.term(divisor.coefficient / size)
    powers = [
        _as_power(space, one.coefficient / size, one.exponential / divisor.exponential)
        for one in summands
        if one is not divisor
    ]
    t, k = goal.fresh("t", "k")
    values = [{t: power.base, k: power.exponent} for power in powers]
    options = [
        list(_fitting(space, power, variable(t), variable(k), value))
        for power, value in zip(powers, values, strict=True)
    ]

    def with_bounds(bounds: tuple[_Bound, ...]) -> Proof:
        chosen = list(zip(powers, bounds, values, strict=True))
        rest = add([*(mul([x.coefficient, put(bound.line, value)]) for x, bound, value in chosen), constant])
        if not space.samples.allow(Claim(rest, inequality.signs)):
            raise Stuck

        def prove(divided: Goal) -> Proof:
            step, parts = Argument(divided), []
            step.show(rest, inequality.signs)
            for power, bound, value in chosen:
                step.add(_by_bound(step, bound, value))
                side = max(space.seen(space.form(power.coefficient)))
                magnitude = power.coefficient if side > 0 else -power.coefficient
                step.show(magnitude, GE, routine=True)
                parts.append(mul([magnitude, put(bound.gap, value)]))
            reason = "Bound each power by a line"
            return step.conclude("rewrite", reason, idea=reason, terms=(*parts, rest))

        whole = add([*(mul([x.coefficient, x.base**x.exponent]) for x in powers), constant])
        return inequality.through(whole, UNIT / (size * divisor.exponential), prove)

    return first(with_bounds, islice(product(*options), MAX_CHOICES))


def _as_power(space: Space, coefficient: Form, exponential: Form) -> _Power:
    """Its logarithm is the exponent times the logarithm of the base."""
    logarithm = space.form(log(space.term(exponential)))
    for factor in logarithm.powers:
        exponent = logarithm / factor.form
        if (ratio := log_ratio(space, factor)) and len(seen := space.seen(exponent)) == 1:
            side = max(seen)
            base = (ratio[0] / ratio[1]) ** side
            return _Power(space.term(coefficient), space.term(base), space.term(exponent * side))
    raise Stuck


def _fitting(space: Space, power: _Power, t: Term, k: Term, values: dict[str, Term]) -> Iterator[_Bound]:
    """The bounds that seem to apply: from below if the coefficient is positive, and else from above."""
    seen = space.seen(space.form(power.coefficient))
    if len(seen) == 1:
        for bound in _bounds(t, k, from_below=seen == GT):
            if all(space.samples.allow(Claim(put(x.term, values), x.signs)) for x in bound.conditions):
                yield bound


def _bounds(t: Term, k: Term, from_below: bool) -> list[_Bound]:
    convex, concave = Claim(k - 1, GE), Claim(1 - k, GE)
    large, small = Claim(t - 1, GE), Claim(1 - t, GE)
    tangent = ONE + k * (t - 1)
    bernoulli = "This is Bernoulli's inequality"
    chord = "A power is monotone in its exponent"
    if from_below:
        return [
            _Bound(bernoulli, tangent, t**k - tangent, (convex,)),
            _Bound(chord, t, t**k - t, (convex, large)),
            _Bound(chord, t, t**k - t, (concave, small)),
        ]
    return [
        _Bound(bernoulli, tangent, tangent - t**k, (concave,)),
        _Bound(chord, t, t - t**k, (convex, small)),
        _Bound(chord, t, t - t**k, (concave, large)),
    ]


def _by_bound(step: Argument, bound: _Bound, values: dict[str, Term]) -> Proof:
    kinds: Kinds = tuple((name, "positive") for name in values)
    lemma = step.goal.to(fuel=1).lemma(kinds, bound.conditions, Claim(bound.gap, GE))
    where = [Relation(variable(name), "==", value) for name, value in values.items()]
    cited = step.aim(put(bound.gap, values), GE).by_lemma(lemma, values, bound.reason, where)
    return replace(cited, summary=True)
