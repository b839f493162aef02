"""Formulas of a shuffled table as an author writes them: in N, m and p, and in TP less its mean."""

from collections.abc import Mapping
from fractions import Fraction

from featproof.proofs.tactics.forms import Form, by_power
from featproof.proofs.tactics.shuffles.moments import falling, in_moments
from featproof.proofs.tactics.shuffles.tables import EXPECTED, Table
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GT, Claim, Kinds
from featproof.symbolic.counts import COUNTS, N, d, m, p
from featproof.symbolic.language.terms import Term, add, mul, rebuilt, substitute, variable
from featproof.symbolic.language.tidying import tidy

_N, _M, _P, _EXCESS = variable("#N"), variable("#m"), variable("#p"), variable("#excess")
_KINDS: Kinds = (("#N", "positive"), ("#m", "share"), ("#p", "share"), ("#excess", "real"))
#: The cells if the branch said nothing of the class. A constant has the same value there.
_CELLS = _N * _P * _M, _N * _P * (1 - _M), _N * (1 - _P) * _M, _N * (1 - _P) * (1 - _M)
_INDEPENDENT = dict(zip(COUNTS, _CELLS, strict=True))


class Centred:
    """It takes and gives formulas. `shares` has a name to write for those of N, m and p that may have one."""

    def __init__(self, table: Table, shares: Mapping[Term, Term]) -> None:
        self.table = table
        self.shares = {own: shares.get(term, term) for own, term in ((_N, N), (_M, m), (_P, p))}

    def constant(self, formula: Term) -> Term:
        space = self._space(formula)
        return self._written(space, space.form(substitute(formula, _INDEPENDENT)))

    def coefficients(self, polynomial: Term) -> dict[int, Term]:
        """Of the powers of TP less its mean. Those that are 0 are left out."""
        expanded, space = in_moments(self.table, polynomial), self._space(polynomial)
        assert expanded
        weights = (substitute(weight, _INDEPENDENT) for weight in expanded.weights)
        overlap = _INDEPENDENT[d] + _EXCESS
        form = space.form(add(mul([weight, falling(overlap, k)]) for k, weight in enumerate(weights)))
        varying = Form(Fraction(1), {x: k for x, k in form.powers.items() if _EXCESS.value in x.variables})
        parts = by_power(varying.expanded, space.atom(_EXCESS.value))
        found = (space.ring.factored(part) * form / varying for part in parts)
        return {order: self._written(space, part) for order, part in enumerate(found) if part}

    def moment(self, order: int, most_rows: int) -> Term:
        polynomial = in_moments(self.table, deviation(order))
        assert polynomial
        return self.constant(polynomial.mean(most_rows))

    def _space(self, formula: Term) -> Space:
        others = self.table.kinds([formula], "positive")[len(COUNTS) :]
        return Space((*_KINDS, *others), [Claim(_N - 1, GT)])

    def _written(self, space: Space, form: Form) -> Term:
        return substitute(tidy(rebuilt(space.term(form), _rows_first)), self.shares)


def deviation(order: int) -> Term:
    """A power of TP less its mean."""
    return d - EXPECTED if order == 1 else (d - EXPECTED) ** order


def in_deviations(coefficients: Mapping[int, Term]) -> Term:
    return add(mul([x, deviation(order)]) if order else x for order, x in coefficients.items())


def _rows_first(term: Term) -> Term:
    """−(N − 1) for 1 − N, with the minus sign outside any whole power, where it can meet the others."""
    if term.op == "add" and len(term.args) == 2 and term.args[0].op == "number" and term.args[1] is -_N:
        return -(_N - term.args[0])
    if term.op == "power" and term.args[1].op == "number" and term.args[1].value.denominator == 1:
        base, exponent = term.args
        if base.op == "mul" and base is -base.args[-1]:
            return mul([(-1) ** int(exponent.value % 2), base.args[-1] ** exponent])
    return term
