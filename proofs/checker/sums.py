"""The rules for tables of any size: entries, sums and extremes over an index."""

from featproof.proofs.checker.binders import added_up, at, combination, require_among
from featproof.proofs.checker.facts import Assumption, Assumptions, Sign, Step, Whole
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import ANY, BY_NAME, NEGATIVE, NON_NEGATIVE, NON_ZERO, POSITIVE, ZERO
from featproof.proofs.checker.statements import WHOLE_KINDS, bounds
from featproof.proofs.checker.terms import Term, make, minus, mul, number, variable

ONE = number(1)


def is_size(size: Term) -> list[Assumption]:
    return [Whole(size), Sign(minus(size, number(2)), NON_NEGATIVE)]


def in_range(index: Term, size: Term) -> list[Assumption]:
    return [Whole(index), Sign(minus(index, ONE), NON_NEGATIVE), Sign(minus(size, index), NON_NEGATIVE)]


def whole(step: Step) -> None:
    """A number with no denominator is whole."""
    (x,) = step.terms
    require(x.op == "number" and x.value.q == 1, "it is not written as a whole number")
    require_among(step, [Whole(x)])


def entry(step: Step) -> None:
    """An entry of an array is of the array's kind."""
    (x,) = step.terms
    require(x.op == "entry", "the witness is no entry")
    for index in x.args:
        if index.op != "variable":
            step.require_real(index)
    _, kind = x.value
    require_among(step, [Sign(x, ANY), *bounds(x, kind), *([Whole(x)] if kind in WHOLE_KINDS else [])])


def holds(step: Step) -> None:
    """holds(x, y) is 1 or 0, and the sign of x − y may say which."""
    (x,) = step.terms
    require(x.op == "holds", "the witness is no comparison")
    found = step.signs(minus(*x.args))
    if found <= BY_NAME[x.value]:
        require_among(step, [Sign(x, POSITIVE), Sign(minus(x, ONE), ZERO)])
    elif found.isdisjoint(BY_NAME[x.value]):
        require_among(step, [Sign(x, ZERO), Sign(minus(x, ONE), NEGATIVE)])
    else:
        require_among(step, [Sign(x, NON_NEGATIVE), Sign(minus(ONE, x), NON_NEGATIVE)])


def term_of(total: Term, size: Term, index: Term) -> Term:
    """What this index adds to a sum of this size. The size itself is the sum of 1."""
    if total is size:
        return ONE
    require(total.op == "sum" and total.args[0] is size, "a witness is no sum of that size")
    _, weight, body = total.args
    return at(body, index) if weight is ONE else mul(at(weight, index), at(body, index))


def over_all(step: Step) -> Assumptions:
    """If Σₖ λₖ·fₖ(i) has some signs at each index i, then so has Σₖ λₖ·Sₖ, where Sₖ is the sum of fₖ.

    The variable is i. The witnesses are the size, and then each λₖ with its Sₖ.
    """
    size, *pairs = step.terms
    weights, totals, i = pairs[::2], pairs[1::2], variable(step.variables[0])
    step.beside_first.require_cited(is_size(size))
    each = combination(weights, [term_of(total, size, i) for total in totals])
    return added_up(step, each, combination(weights, totals), in_range(i, size))


def over_the_others(step: Step) -> Assumptions:
    """The same with the term at an index j split off: from each i ≠ j, to Σₖ λₖ·(Sₖ − fₖ(j)).

    The witnesses start with j. A size is at least 2, so there is another index.
    """
    j, size, *pairs = step.terms
    weights, totals, i = pairs[::2], pairs[1::2], variable(step.variables[0])
    step.beside_first.require_cited([*is_size(size), *in_range(j, size)])
    each = combination(weights, [term_of(total, size, i) for total in totals])
    rest = combination(weights, [minus(total, term_of(total, size, j)) for total in totals])
    step.beside_first.require_real(rest)
    return added_up(step, each, rest, [*in_range(i, size), Sign(minus(i, j), NON_ZERO)])


def exchange(step: Step) -> None:
    """Σᵢ Σⱼ f(i, j) = Σⱼ Σᵢ f(i, j), where no term has a weight. The witnesses are the two sides."""
    first, second = step.terms
    i, j = map(variable, step.variables)
    require(i is not j, "it gives two indices one name")
    require((first.variables | second.variables).isdisjoint(step.variables), "an index is used outside too")
    step.require_real(first)
    rows, columns, term = _double_sum(first, i, j)
    require(_double_sum(second, j, i) == (columns, rows, term), "the sums differ in more than their order")
    require_among(step, [Sign(minus(first, second), ZERO)])


def _double_sum(outer: Term, i: Term, j: Term) -> tuple[Term, Term, Term]:
    """The outer size, the inner size, and the term at i and j."""
    require(outer.op == "sum" and outer.args[1] is ONE, "a witness is no plain sum")
    inner = at(outer.args[2], i)
    require(inner.op == "sum" and inner.args[1] is ONE, "a witness is no sum of plain sums")
    return outer.args[0], inner.args[0], at(inner.args[2], j)


def attained(step: Step) -> None:
    """An extreme is real if the sum of the same terms is, and there is a term. It is the term at `best`."""
    (x,) = step.terms
    require(x.op in ("greatest", "least"), "the witness is no extreme")
    size, weight, body = x.args
    step.require_real(make("sum", *x.args))
    if weight is not ONE:
        step.require_signs(make("sum", size, weight, ONE), NON_ZERO)
    best = make("best", x)
    there = [Sign(minus(x, at(body, best)), ZERO), Sign(at(weight, best), NON_ZERO), *in_range(best, size)]
    require_among(step, [Sign(x, ANY), Sign(best, ANY), *there])


def extreme(step: Step) -> None:
    """An extreme bounds the term at each index that it runs over. The witnesses are the two."""
    x, j = step.terms
    require(x.op in ("greatest", "least"), "the witness is no extreme")
    size, weight, body = x.args
    step.require_real(x)
    step.require_cited(in_range(j, size))
    step.require_signs(at(weight, j), NON_ZERO)
    gap = minus(x, at(body, j)) if x.op == "greatest" else minus(at(body, j), x)
    require_among(step, [Sign(gap, NON_NEGATIVE)])
