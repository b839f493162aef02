"""The facts that put a closed form for a mean."""

from collections.abc import Sequence
from dataclasses import dataclass

from featproof.proofs.checker.shuffling import MAX_MOMENT
from featproof.proofs.tactics.facts import Fact, combination, minus
from featproof.proofs.tactics.goals import Argument, Goal
from featproof.proofs.tactics.shuffles.averaging import Pairs, Steps, as_sum, each, in_range
from featproof.proofs.tactics.shuffles.margins import in_margins
from featproof.proofs.tactics.shuffles.moments import InMoments, falling, in_moments
from featproof.proofs.tactics.shuffles.tables import Table, means_in
from featproof.proofs.tactics.trees import EQ, LT, Claim, Proof
from featproof.symbolic.counts import d
from featproof.symbolic.language.terms import ONE, ZERO, Term, add, mul, number, substitute, subterms


@dataclass(frozen=True)
class Expansion:
    """A mean's formula as a polynomial in TP, plus constant weights times the formulas of `others`."""

    table: Table
    mean: Term
    polynomial: InMoments
    others: tuple[tuple[Term, Term], ...]

    def value(self, most_rows: int) -> Term:
        others = (mul([weight, self.table.names.of(mean)]) for weight, mean in self.others)
        return self.table.observed(in_margins(self.table, add([self.polynomial.mean(most_rows), *others])))


def expansion(table: Table, mean: Term) -> Expansion | None:
    """The other means are those inside it, as in the mean of (f − shuffled(f))/(1 − shuffled(f))."""
    formula, others = table.formula(mean), []
    for inner in means_in(table.body(mean)):
        part = table.formula(inner)
        if inner.args[:4] == table.cells and part in subterms(formula) and not in_moments(table, part):
            stand_in = table.names.of(table.body(inner))
            without, general = (substitute(formula, {part: value}) for value in (ZERO, stand_in))
            space = table.space(general)
            weight = space.term(space.form((general - without) / stand_in))
            if stand_in.value in weight.variables or not table.is_constant(weight):
                return None
            formula = without
            others.append((weight, inner))
    polynomial = in_moments(table, formula)
    return Expansion(table, mean, polynomial, tuple(others)) if polynomial else None


def equation(steps: Steps, found: Expansion, known: Sequence[Fact], most_rows: int = MAX_MOMENT) -> Fact:
    """That the mean less its closed form is 0.

    The known facts say that N − k > 0 for each k below the polynomial's degree, or else below `most_rows`.
    In that case they also show that there are no more rows.
    """
    table, orders = found.table, found.polynomial.orders
    weights = [table.observed(weight) for weight in found.polynomial.weights] or [ZERO]
    pairs: Pairs = [
        (ONE, found.mean),
        (-weights[0], ONE),
        *((-weights[k], table.mean_of(falling(d, k))) for k in orders),
        *((-table.observed(weight), mean) for weight, mean in found.others),
    ]
    opaque = [table.body(mean) for _, mean in found.others]
    general = steps.scalar(Claim(each(table, pairs), EQ), [*known, *in_range(table)], opaque=opaque)
    used, parts = [steps.average(table, pairs, general)], [combination(pairs)]
    for k in orders:
        if k <= most_rows:
            used.append(steps.moment(table, k))
            parts.append(mul([weights[k] / falling(table.rows, k), used[-1].term]))
        else:
            too_few = steps.scalar(Claim(minus(table.rows, number(k)), LT), known)
            used.append(steps.moment(table, k, too_few))
            parts.append(mul([weights[k], used[-1].term]))
    claim = Claim(minus(found.mean, found.value(most_rows)), EQ)
    return steps.scalar(claim, [*known, *used], as_sum(*map(steps.in_names, parts)))


def by_equation(steps: Steps, claim: Claim, equal: Fact, with_value: Fact) -> Fact:
    """From `equation`'s fact, and the claim with the closed form in place of the mean."""
    name, less_value = steps.in_names(equal.term).args
    value = -less_value if less_value.op == "number" else less_value.args[1]

    def tactic(goal: Goal) -> Proof:
        step = Argument(goal)
        step.premises.append(Proof("evident", Claim(steps.in_names(with_value.term), with_value.signs)))
        return step.conclude("replace", terms=(value,), variable=name.value)

    return steps.scalar(claim, [equal, with_value], tactic)
