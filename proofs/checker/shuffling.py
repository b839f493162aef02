"""Means over all shufflings of a table's labels. The margins stay, so TP is hypergeometric."""

from collections.abc import Sequence
from math import comb

from flint import fmpq

from featproof.proofs.checker.binders import added_up, at, combination, require_among
from featproof.proofs.checker.facts import Assumption, Assumptions, Sign, Step, Whole
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import ANY, NEGATIVE, NON_NEGATIVE, ZERO
from featproof.proofs.checker.terms import Term, add, make, minus, mul, number, variable

MAX_MOMENT = 32
MAX_ROWS = 10_000

ONE = number(1)


def require_table(step: Step, cells: Sequence[Term]) -> None:
    for cell in cells:
        step.require_signs(cell, NON_NEGATIVE)
        _require_whole(step, cell)


def _require_whole(step: Step, term: Term) -> None:
    """Sums and products of whole numbers are whole."""
    if term.op in ("add", "mul"):
        for part in term.args:
            _require_whole(step, part)
    elif term.op == "number":
        require(term.value.q == 1, "a cell has a fraction in it")
    else:
        step.require_cited([Whole(term)])


def is_overlap(t: Term, cells: Sequence[Term]) -> list[Assumption]:
    """Some shuffling has TP = t exactly if the same margins then leave whole cells, and none below 0."""
    a, b, c, d = cells
    less_d, less_t = mul(number(-1), d), mul(number(-1), t)
    moved = [add(a, less_d, t), add(b, d, less_t), add(c, d, less_t), t]
    return [claim for cell in moved for claim in (Whole(cell), Sign(cell, NON_NEGATIVE))]


def average(step: Step) -> Assumptions:
    """If Σₖ λₖ·fₖ(t) has some signs at each TP = t, then so has Σₖ λₖ·Eₖ, where Eₖ is the mean of fₖ.

    The variable is t. The witnesses are the four cells, and then each λₖ with its Eₖ. The mean of 1 is 1.
    """
    cells, pairs = step.terms[:4], step.terms[4:]
    weights, means, t = pairs[::2], pairs[1::2], variable(step.variables[0])
    require_table(step.beside_first, cells)
    for mean in means:
        require(mean is ONE or (mean.op, mean.args[:4]) == ("shuffled", cells), "it mixes in something else")
    each = combination(weights, [ONE if mean is ONE else at(mean.args[4], t) for mean in means])
    return added_up(step, each, combination(weights, means), is_overlap(t, cells))


def falling(x: Term, factors: int) -> Term:
    """x·(x − 1)···, with this many factors."""
    return mul(*[minus(x, number(k)) if k else x for k in range(factors)])


def moment(step: Step) -> None:
    """The mean of TP's falling product, times that of N, is that of b + d times that of c + d.

    The witnesses are the cells, and the number k is how many factors each product has. If N < k, TP's
    product is 0 at each shuffling.
    """
    a, b, c, d = step.terms
    k, rows = step.number, add(a, b, c, d)
    require(1 <= k <= MAX_MOMENT, f"a moment has from 1 to {MAX_MOMENT} factors")
    require_table(step, step.terms)
    mean = make("shuffled", a, b, c, d, falling(make("bound", value=0), k))
    margins = mul(falling(add(b, d), k), falling(add(c, d), k))
    too_few = step.cited.get(minus(rows, number(k)), ANY) <= NEGATIVE
    product = minus(mul(falling(rows, k), mean), margins)
    require_among(step, [Sign(mean, ZERO if too_few else NON_NEGATIVE), Sign(product, ZERO)])


def chances(cells: Sequence[fmpq]) -> dict[int, fmpq]:
    """Each TP that a shuffling of this table can have, with its probability."""
    require(all(cell.q == 1 and cell >= 0 for cell in cells), "a shuffled table's cells are not counts")
    a, b, c, d = (int(cell.p) for cell in cells)
    require(a + b + c + d <= MAX_ROWS, f"a shuffled table has more than {MAX_ROWS:,} rows")
    ways = comb(a + b + c + d, c + d)
    overlaps = range(max(0, d - a), d + min(b, c) + 1)
    return {t: fmpq(comb(b + d, t) * comb(a + c, c + d - t), ways) for t in overlaps}
