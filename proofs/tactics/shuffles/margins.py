"""Formulas of a shuffled table as an author writes them: in N, m and p, and in TP less its mean."""

from fractions import Fraction

from featproof.proofs.tactics.forms import Form, by_power
from featproof.proofs.tactics.shuffles.moments import falling, in_moments
from featproof.proofs.tactics.shuffles.tables import EXPECTED, Table
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GT, Claim, Kinds, Stuck
from featproof.symbolic.counts import COUNTS, N, d, m, p
from featproof.symbolic.language.terms import Term, add, mul, rebuilt, substitute, variable
from featproof.symbolic.language.tidying import tidy

_N, _M, _P, _EXCESS = variable("#N"), variable("#m"), variable("#p"), variable("#excess")
_KINDS: Kinds = (("#N", "positive"), ("#m", "share"), ("#p", "share"), ("#excess", "real"))
#: The cells if the branch said nothing of the class. A constant has the same value there.
_CELLS = _N * _P * _M, _N * _P * (1 - _M), _N * (1 - _P) * _M, _N * (1 - _P) * (1 - _M)
_INDEPENDENT = dict(zip(COUNTS, _CELLS, strict=True))


def in_margins(table: Table, constant: Term) -> Term:
    """N, m and p are written out in it, and can be folded again when it is shown."""
    space = _space(table, constant)
    return _written(space, space.form(substitute(constant, _INDEPENDENT)))


def coefficients(table: Table, polynomial: Term) -> dict[int, Term]:
    """Of the powers of TP less its mean. Those that are 0 are left out."""
    if (expanded := in_moments(table, polynomial)) is None:
        raise Stuck
    space, overlap = _space(table, polynomial), _INDEPENDENT[d] + _EXCESS
    weights = (substitute(weight, _INDEPENDENT) for weight in expanded.weights)
    form = space.form(add(mul([weight, falling(overlap, k)]) for k, weight in enumerate(weights)))
    varying = Form(Fraction(1), {x: k for x, k in form.powers.items() if _EXCESS.value in x.variables})
    parts = by_power(varying.expanded, space.atom(_EXCESS.value))
    found = (space.ring.factored(part) * form / varying for part in parts)
    return {order: _written(space, part) for order, part in enumerate(found) if part}


def centred(table: Table, polynomial: Term) -> Term:
    parts = coefficients(table, polynomial).items()
    return add(mul([coefficient, deviation(order)]) if order else coefficient for order, coefficient in parts)


def central_moment(table: Table, order: int, most_rows: int) -> Term:
    polynomial = in_moments(table, deviation(order))
    assert polynomial
    return in_margins(table, polynomial.mean(most_rows))


def deviation(order: int) -> Term:
    """A power of TP less its mean."""
    return d - EXPECTED if order == 1 else (d - EXPECTED) ** order


def _space(table: Table, formula: Term) -> Space:
    others = table.kinds([formula], "positive")[len(COUNTS) :]
    return Space((*_KINDS, *others), [Claim(_N - 1, GT)])


def _written(space: Space, form: Form) -> Term:
    return substitute(tidy(rebuilt(space.term(form), _rows_first)), {_N: N, _M: m, _P: p})


def _rows_first(term: Term) -> Term:
    """−(N − 1) for 1 − N, with the minus sign outside any whole power, where it can meet the others."""
    if term.op == "add" and len(term.args) == 2 and term.args[0].op == "number" and term.args[1] is -_N:
        return -(_N - term.args[0])
    if term.op == "power" and term.args[1].op == "number" and term.args[1].value.denominator == 1:
        base, exponent = term.args
        if base.op == "mul" and base is -base.args[-1]:
            return mul([(-1) ** int(exponent.value % 2), base.args[-1] ** exponent])
    return term
