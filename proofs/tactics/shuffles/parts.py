"""Parts of a formula that are x·log x, log x, √x or |x| of a polynomial x, and polynomial bounds on each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from featproof.proofs.tactics.forms import UNIT, Atom, Form, by_monomial
from featproof.proofs.tactics.goals import ZERO_OR_NOT, Argument, Goal, Tactic
from featproof.proofs.tactics.shuffles.moments import in_moments
from featproof.proofs.tactics.shuffles.tables import Table
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, GE, GT, LT, Claim, Kinds, Proof, Stuck
from featproof.symbolic.counts import COUNTS, N
from featproof.symbolic.language.statements import Kind
from featproof.symbolic.language.terms import Term, add, log, mul, sqrt, substitute, subterms, variable, xlogx

x, u, w = variable("x"), variable("u"), variable("w")

Function = Literal["xlog", "log", "root", "abs"]


@dataclass(frozen=True)
class Law:
    """A function of x lies `above` or below a polynomial in x, whose coefficients depend on u and w."""

    function: Term
    above: bool
    polynomial: Term
    reason: str
    kinds: Kinds
    assumptions: tuple[Claim, ...] = ()

    @property
    def gap(self) -> Term:
        """It is never below 0."""
        lower, upper = (self.polynomial, self.function) if self.above else (self.function, self.polynomial)
        return add([upper, -lower])


#: A law, and formulas for its variables.
_Use = tuple[Law, tuple[Term, ...]]

_FROM_ZERO: Kinds = (("x", "non_negative"), ("u", "positive"))
_POSITIVE: Kinds = (("x", "positive"), ("u", "positive"))
_W: tuple[str, Kind] = "w", "positive"
_WITHIN = Claim(w - x, GE), Claim(w - u, GE)

_TANGENT = "A concave function lies below its tangent"
_TAYLOR = "This is Taylor's formula at u, since neither x nor u is above w"

ENTROPY_TANGENT = Law(
    xlogx(x), False, x * log(u) + x**2 / u - x, "The logarithm lies below its tangent at u", _FROM_ZERO
)
ENTROPY_PARABOLA = Law(
    xlogx(x), True, x * log(u) + (x - u) + (x - u) ** 2 / (2 * w), _TAYLOR, (*_FROM_ZERO, _W), _WITHIN
)
LOG_TANGENT = Law(log(x), False, log(u) + (x - u) / u, _TANGENT, _POSITIVE)
LOG_PARABOLA = Law(
    log(x), False, log(u) + (x - u) / u - (x - u) ** 2 / (2 * w**2), _TAYLOR, (*_POSITIVE, _W), _WITHIN
)
ROOT_TANGENT = Law(sqrt(x), False, (x + u) / (2 * sqrt(u)), _TANGENT, _FROM_ZERO)
ROOT_CHORD = Law(
    sqrt(x), True, x / sqrt(u), "From 0 to u, the root lies above its chord", _FROM_ZERO, (Claim(u - x, GE),)
)
DEVIATION = Law(
    abs(x),
    False,
    abs(u) + ((x - u) ** 2 + w) / (2 * sqrt(w)),
    "By the triangle inequality, and since the root lies below its tangent at w",
    (("x", "real"), ("u", "real"), _W),
)
EITHER_SIGN = [Law(abs(x), True, y, "Drop the absolute value", (("x", "real"),)) for y in (x, -x)]


@dataclass(frozen=True)
class Estimate:
    """A law with formulas for its variables, times a constant weight."""

    law: Law
    weight: Term
    values: tuple[Term, ...]

    def put(self, term: Term) -> Term:
        return substitute(term, dict(zip((x, u, w), self.values, strict=False)))

    @property
    def polynomial(self) -> Term:
        return mul([self.weight, self.put(self.law.polynomial)])

    @property
    def positive_constants(self) -> list[Term]:
        return [v for v, (_, kind) in zip(self.values, self.law.kinds, strict=True) if kind == "positive"]


@dataclass(frozen=True)
class Part:
    """A constant weight, which `adds` if it is positive, times a function of a polynomial."""

    function: Function
    weight: Term
    adds: bool
    inside: Term

    def estimates(self, table: Table, parts: Sequence["Part"], above: bool) -> list[Estimate]:
        """Those that make the whole formula larger, or else those that make it smaller."""
        options = self._from_above(table, parts) if above == self.adds else self._from_below(table)
        return [Estimate(law, self.weight, values) for law, values in options]

    def _from_above(self, table: Table, parts: Sequence["Part"]) -> list[_Use]:
        inside, centre = self.inside, _mean(table, self.inside)
        if self.function == "log":
            return [
                (LOG_TANGENT, (inside, centre)),
                (LOG_PARABOLA, (inside, centre, _ceiling(table, inside))),
            ]
        if self.function == "root":
            return [(ROOT_TANGENT, (inside, centre))]
        if self.function == "abs":
            spread = _mean(table, (inside - centre) ** 2)
            return [(DEVIATION, (inside, centre, spread)), (ROOT_TANGENT, (inside**2, centre**2 + spread))]
        # Jensen's inequality for all the logarithms together, then none, then Jensen's for each alone.
        alike = [part for part in parts if (part.function, part.adds) == (self.function, self.adds)]
        squares = add(part.weight * part.inside**2 / _mean(table, part.inside) for part in alike)
        stretch = _mean(table, squares) / _mean(table, add(part.weight * part.inside for part in alike))
        places = _mean(table, stretch * centre), centre, _mean(table, inside**2 / centre)
        return [(ENTROPY_TANGENT, (inside, place)) for place in places]

    def _from_below(self, table: Table) -> list[_Use]:
        inside = self.inside
        if self.function == "log":
            return []
        if self.function == "xlog":
            return [(ENTROPY_PARABOLA, (inside, _mean(table, inside), _ceiling(table, inside)))]
        if self.function == "root":
            return [(ROOT_CHORD, (inside, _ceiling(table, inside)))]
        squared = inside**2, _ceiling(table, inside) ** 2
        return [*((law, (inside,)) for law in EITHER_SIGN), (ROOT_CHORD, squared)]


def _mean(table: Table, formula: Term) -> Term:
    if (polynomial := in_moments(table, formula)) is None:
        raise Stuck
    return polynomial.mean()


def _ceiling(table: Table, polynomial: Term) -> Term:
    """A constant that it does not exceed in size: every sign is made a plus, and every cell N."""
    space = table.space(polynomial)
    expanded = space.form(polynomial).expanded
    sizes = expanded.context().from_dict({powers: abs(c) for powers, c in expanded.terms()})
    return space.term(
        space.form(substitute(space.term(space.ring.factored(sizes)), dict.fromkeys(COUNTS, N)))
    )


def parts_of(table: Table, formula: Term) -> tuple[Term, list[Part]]:
    """A polynomial in TP, and parts, that add up to the formula. Raises Stuck if it is no such sum."""
    space = table.space(formula)
    form = space.form(formula)
    atoms = dict.fromkeys(atom for factor in form.powers for atom in factor.atoms if atom.kind != "variable")
    varying = [atom for atom in atoms if not table.is_constant(atom.term)]
    above = Form(form.constant, {factor: k for factor, k in form.powers.items() if k > 0})
    rest, parts = Form(0 * form.constant), []
    for powers, coefficient in by_monomial(above.expanded, varying).items():
        weight = space.ring.factored(coefficient) * form / above
        present = [atom for atom, k in zip(varying, powers, strict=True) for _ in range(k)]
        if present:
            parts.append(_part(table, space, weight, present))
        else:
            rest = weight
    if not parts or in_moments(table, space.term(rest)) is None:
        raise Stuck
    return space.term(rest), parts


def _part(table: Table, space: Space, weight: Form, atoms: list[Atom]) -> Part:
    function: Function
    inside = math.prod((atom.argument for atom in atoms), start=UNIT)
    is_logarithm = [atom.kind for atom in atoms] == ["log"]
    if is_logarithm and table.is_constant(space.term(weight)):
        function = "log"
    elif is_logarithm:
        function, weight = "xlog", weight / inside
    elif all(atom.kind == "abs" for atom in atoms):
        function = "abs"
    elif all(atom.kind == "root" and atom.order == 2 for atom in atoms):
        function = "root"
    else:
        raise Stuck
    signs = space.seen(weight)
    if signs not in (GT, LT) or not table.is_constant(space.term(weight)):
        raise Stuck
    return Part(function, space.term(weight), signs == GT, space.term(inside))


def by_estimates(estimates: Sequence[Estimate]) -> Tactic:
    """Proves a bound, from which the formula differs by the gaps of these estimates."""

    def tactic(goal: Goal) -> Proof:
        if goal.space.contradiction:
            return goal.prove()
        logarithms = [part.args[0] for part in subterms(goal.claim.term) if part.op == "xlog"]
        for cell in COUNTS:
            if goal.space.signs(cell) == GE and any(cell.value in term.variables for term in logarithms):
                return goal.by_cases(cell, ZERO_OR_NOT, "A cell is empty, or it is not", tactic)
        return _sum_of_gaps(goal, estimates)

    return tactic


def _sum_of_gaps(goal: Goal, estimates: Sequence[Estimate]) -> Proof:
    step, gaps = Argument(goal), []
    step.require_real(goal.claim.term)
    for estimate in estimates:
        law, gap = estimate.law, estimate.put(estimate.law.gap)
        lemma = goal.lemma(law.kinds, law.assumptions, Claim(law.gap, GE))
        values = {name: estimate.put(variable(name)) for name, _ in law.kinds}
        step.add(step.aim(gap, GE).by_lemma(lemma, values))
        gaps.append(mul([estimate.weight if law.above else -estimate.weight, gap]))
        step.show(gaps[-1], goal.claim.signs, routine=True)
    # A logarithm that an empty cell multiplies is in the gaps, but no longer in the formula.
    rest = step.space.term(step.space.form(goal.claim.term - add(gaps)))
    step.show(rest, EQ, routine=True)
    return step.conclude("rewrite", "Bound each part", terms=(*gaps, rest))
