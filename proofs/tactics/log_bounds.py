"""Rational bounds on logarithms, starting from ln x ≥ 1 − 1/x.

The logarithms are gathered count by count, as Σ count·ln(ratio). Bounding each ratio then gives Gibbs' and
the log-sum inequality, and with them Jensen's for entropies. Each bound is a lemma, proved on the spot.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from featproof.proofs.tactics.forms import CONTEXT, UNIT, Atom, Form, Polynomial, fraction
from featproof.proofs.tactics.goals import EACH_SIGN, Argument, Goal, Inequality
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GE, GT, NE, Claim, Lemma, Proof, Stuck, first
from featproof.symbolic.language.statements import Relation
from featproof.symbolic.language.terms import ONE, Term, add, log, mul, variable

MAX_EXPONENT = 4
MAX_RATIOS = 12

#: Weights and ratios.
Gathered = list[tuple[Form, Form]]


def _excess(x: Term, tightness: int) -> Term:
    """ln x less a lower bound: the convergents of its continued fraction that lie below it everywhere."""
    bounds = (
        1 - 1 / x,
        (x - 1) * (5 * x + 1) / (2 * x * (x + 2)),
        (x - 1) * (10 * x**2 + 19 * x + 1) / (3 * x * (x**2 + 6 * x + 3)),
    )
    return log(x) - bounds[tightness]


def bounded_logarithms(inequality: Inequality, tightness: int = 0) -> Proof:
    if not tightness and any(inequality.space.kind[name] == "share" for name in inequality.names):
        raise Stuck  # a derivative does as much
    options = (
        (gathered, root) for root in (1, 2)[: 1 + (not tightness)] for gathered in _gatherings(inequality)
    )
    return first(lambda option: _bound(inequality, *option, tightness), options)


def _gatherings(inequality: Inequality) -> Iterator[Gathered]:
    space, polynomial = inequality.space, inequality.polynomial
    logs = [atom for atom in inequality.factor.atoms if atom.kind == "log"]
    weights = {atom: polynomial.derivative(atom.place) for atom in logs}
    varying = [atom for atom in logs if atom.varies]
    if not varying or any(set(space.ring.atoms_in(weights[atom])) & set(varying) for atom in varying):
        return
    common = CONTEXT.constant(0)
    for atom in varying:
        common = common.gcd(weights[atom])
    shared = space.positive(space.ring.factored(common))
    common = shared.expanded if shared else CONTEXT.constant(1)
    atoms = {x for atom in varying for x in space.ring.atoms_in(divmod(weights[atom], common)[0])}
    shares = [x for x in inequality.factor.atoms if x in atoms and space.kind.get(x.term.value) == "share"]
    exponents: dict[Form, dict[Atom, Fraction]] = defaultdict(dict)
    for atom in (*varying, *(atom for atom in logs if not atom.varies)):
        quotient, remainder = divmod(weights[atom], common)
        for count, multiple in _counts(space, quotient, shares) if remainder == 0 else ():
            if atom.varies or count in exponents:
                exponents[count][atom] = multiple
    if len(exponents) <= MAX_RATIOS:
        # The logarithms of constants may join the ratios, or stay outside.
        for chosen in dict.fromkeys((tuple(logs), tuple(varying))):
            with suppress(Stuck):
                yield [_gathered(inequality, common * x.expanded, k, chosen) for x, k in exponents.items()]


def _counts(space: Space, polynomial: Polynomial, shares: list[Atom]) -> Iterator[tuple[Form, Fraction]]:
    """Its monomials, with their multiples. For a share x, each has a factor x or 1 − x in place of 1."""
    if not shares:
        for powers, c in polynomial.terms():
            yield space.ring.factored(CONTEXT.term(1, powers)), fraction(c)
        return
    share, *others = shares
    at_zero = polynomial.subs({share.place: 0})
    sides = (
        (1 - share.generator, at_zero),
        (share.generator, (polynomial - at_zero) / share.generator + at_zero),
    )
    for side, part in sides:
        for count, multiple in _counts(space, part, others):
            yield space.ring.factored(side) * count, multiple


def _gathered(
    inequality: Inequality, weight: Polynomial, exponents: dict[Atom, Fraction], chosen: tuple[Atom, ...]
) -> tuple[Form, Form]:
    varying = [k for atom, k in exponents.items() if atom.varies]
    unit = Fraction(math.gcd(*(k.numerator for k in varying)), math.lcm(*(k.denominator for k in varying)))
    powers = {atom: int(k / unit) for atom, k in exponents.items() if atom in chosen}
    form = inequality.space.ring.factored(weight) * unit * inequality.weight
    if max(map(abs, powers.values())) > MAX_EXPONENT or not inequality.space.form_signs(form) <= GE:
        raise Stuck
    return form, math.prod((atom.argument**k for atom, k in powers.items()), start=UNIT)


def _bound(inequality: Inequality, gathered: Gathered, root: int, tightness: int) -> Proof:
    goal, space = inequality.goal, inequality.space
    ratios = [
        space.term(ratio) if root == 1 else space.term(ratio) ** Fraction(1, root) for _, ratio in gathered
    ]
    excesses = [
        mul([space.term(w * root), _excess(x, tightness)]) for (w, _), x in zip(gathered, ratios, strict=True)
    ]
    if not space.samples.allow(Claim(goal.claim.term - add(excesses), GE)):
        raise Stuck
    step = Argument(goal)
    lemma = _lemma(goal, tightness, strict=False)
    (name,) = dict(lemma.kinds)
    for x in ratios:
        step.add(step.aim(_excess(x, tightness), GE).by_lemma(lemma, {name: x}))
    rest = space.term(step.space.form(goal.claim.term - add(excesses)))
    reason = "Gather the logarithms count by count"
    bound = "a tighter bound than ln x ≥ 1 − 1/x" if tightness else "ln x ≥ 1 − 1/x"
    idea = f"Gather the logarithms count by count, and use {bound}"
    with suppress(Stuck):
        step.show(rest, inequality.signs)
        return step.conclude("rewrite", reason, idea=idea, terms=(*excesses, rest))
    if 0 in inequality.signs:
        raise Stuck
    step.show(rest, GE)
    strict = _lemma(goal, tightness, strict=True)
    sure = [x for (w, _), x in zip(gathered, ratios, strict=True) if space.form_signs(w) == GT]
    step.add(first(lambda x: step.aim(_excess(x, tightness), GT).by_lemma(strict, {name: x}), sure))
    return step.conclude("rewrite", reason, idea=idea, terms=(*excesses, rest))


def _lemma(goal: Goal, tightness: int, strict: bool) -> Lemma:
    """The excess is 0 at 1, and falls towards 1 from either side."""
    (name,) = goal.fresh("x")
    x, excess = variable(name), _excess(variable(name), tightness)

    def from_one(inner: Goal) -> Proof:
        if inner.space.contradiction:
            return inner.prove()
        reason = "By the sign of its slope it is least at one place, where it is 0"
        return Argument(inner).conclude(
            "taylor", reason, terms=(ONE,), variable=name, number=1, where=(Relation(x, "==", ONE),)
        )

    lemma = goal.lemma(((name, "positive"),), (), Claim(excess, GE), from_one)
    if not strict:
        return lemma

    def on_a_side(inner: Goal) -> Proof:
        sides = inner.space.assumptions[1:]
        return (
            inner.prove() if inner.space.contradiction else inner.restated(inner.space.kinds, sides, from_one)
        )

    def apart(inner: Goal) -> Proof:
        return inner.by_cases(x - 1, EACH_SIGN, "", on_a_side)

    return goal.lemma(lemma.kinds, [Claim(x - 1, NE)], Claim(excess, GT), apart)
