"""The mean of a polynomial in TP, from the moments of the hypergeometric distribution."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from featproof.proofs.checker.shuffling import MAX_MOMENT
from featproof.proofs.tactics.facts import minus
from featproof.proofs.tactics.forms import Form
from featproof.proofs.tactics.shuffles.tables import Names, Table, means_in
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import Kinds, Stuck
from featproof.symbolic.counts import N, b, c, d
from featproof.symbolic.language.terms import ONE, ZERO, Term, add, mul, number, substitute

#: With positive cells there are at least this many rows, so moments up to this order never divide by 0.
FEWEST_ROWS = 4


def falling(x: Term, factors: int) -> Term:
    """x·(x − 1)···, as the checker writes it."""
    return mul(minus(x, number(k)) if k else x for k in range(factors))


def moment(order: int) -> Term:
    """The mean of TP's falling product with this many factors, where there are at least as many rows."""
    return falling(b + d, order) * falling(c + d, order) / falling(N, order) if order else ONE


@dataclass(frozen=True)
class InMoments:
    """A formula as the sum of constant `weights` times 1, TP, TP·(TP − 1), and so on."""

    formula: Term
    space: Space
    weights: tuple[Term, ...]

    @property
    def degree(self) -> int:
        return len(self.weights) - 1

    @property
    def orders(self) -> list[int]:
        """Those of the moments that it needs."""
        return [k for k, weight in enumerate(self.weights) if k and weight is not ZERO]

    def mean(self, most_rows: int = MAX_MOMENT) -> Term:
        """A moment of a higher order than there are rows is 0."""
        parts = (mul([weight, moment(k)]) for k, weight in enumerate(self.weights[: most_rows + 1]))
        return self.space.term(self.space.form(add(parts)))


def in_moments(table: Table, formula: Term) -> InMoments | None:
    """None unless, with the margins fixed, the formula is a polynomial in TP."""
    with suppress(Stuck):
        space = table.space(formula)
        form, t = table.along_overlap(space, formula), space.atom(table.overlap.value)
        varying = {factor: k for factor, k in form.powers.items() if t.term.value in factor.variables}
        others = [atom for factor in varying for atom in factor.atoms if atom is not t]
        if min(varying.values(), default=1) < 0 or any(t.term.value in x.term.variables for x in others):
            return None
        if sum(k * factor.polynomial.degrees()[t.place] for factor, k in varying.items()) > MAX_MOMENT:
            return None
        moving = Form(Fraction(1), varying)
        rest, weights = moving.expanded, list[Term]()
        while rest != 0:
            rest, lowest = divmod(rest, t.generator - len(weights))
            weights.append(space.term(space.ring.factored(lowest) * (form / moving)))
        return InMoments(formula, space, tuple(weights))
    return None


def closed_form(term: Term, kinds: Kinds = (), most_degree: int = MAX_MOMENT) -> Term | None:
    """The term with each mean in closed form, or None if one is not that of a polynomial in TP.

    This only proposes. A form of a degree k above 4 needs N ≥ k, and the term itself may have no value.
    `kinds` are those of the variables beside the cells. One that is left out is any real number.
    """
    names = Names((*((name, "real") for name in term.variables), *kinds))
    while means := means_in(term):
        table = Table(means[0].args[:4], names)
        polynomial = in_moments(table, table.formula(means[0]))
        if polynomial is None or polynomial.degree > most_degree:
            return None
        try:
            term = substitute(term, {means[0]: table.observed(polynomial.mean())})
        except Stuck:
            return None
    return term
