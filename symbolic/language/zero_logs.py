"""With empty cells, a product with a logarithm in it is 0 wherever its other factors are.

A product is all that is joined by *, through brackets, definitions and whole powers, so that its value does
not depend on how its factors are grouped.
"""

from collections.abc import Collection, Iterable

from featproof.symbolic.counts import COUNTS, NAMES, N, a, b, c, d
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.domains import domain, plain_signs
from featproof.symbolic.language.limits import require_size
from featproof.symbolic.language.printing import is_reciprocal
from featproof.symbolic.language.terms import (
    PI,
    Term,
    factors_of,
    log,
    mul,
    rational,
    rebuilt,
    substitute,
    subterms,
    xlog,
)

MARGINS = a + b, c + d, a + c, b + d

#: Stands for any positive term. A whole number would not do, since in an exponent its parity counts.
_POSITIVE = PI
#: Stand-ins of the same signs: no count is negative, and a table has a row.
_CELLS = {N: _POSITIVE} | {cell: abs(cell) for cell in COUNTS}
#: Nor is a margin empty, or a share above 1.
_TABLE = _CELLS | dict.fromkeys(MARGINS, _POSITIVE) | {1 - x: abs(a) for x in NAMES.values() if x.op == "mul"}


def with_zero_logs(term: Term, counts: Collection[Term]) -> Term:
    """`counts` are the further variables that are known to be positive."""
    known = _TABLE | dict.fromkeys(counts, _POSITIVE)
    result = rebuilt(term, lambda part: _whole_product(part, known) if part.op == "mul" else part)
    for factors in map(factors_of, subterms(result)):
        if any(map(_is_open_log, factors)) and len(_unguarded_logs(factors, known)) > 1:
            raise InputError(
                "With empty cells, a product may hold only one logarithm that can be log 0 while no factor "
                "is 0: log 1 times log 0 has no agreed value. Check it without --empty-cells."
            )
    return result


def with_zero_logs_by_brackets(term: Term) -> Term:
    """The goal that a certificate of version 0.1.0 holds, in which each bracket is a product of its own."""

    def product(part: Term) -> Term:
        factors = factors_of(part)
        logs = [x for x in factors if x.op == "log" and x.variables and _signs(x.args[0], _CELLS) != {1}]
        weights = [x for x in factors if x.variables and x not in logs]
        return _weighted(factors, weights, logs) if logs and weights else part

    return rebuilt(term, product)


def _whole_product(product: Term, known: dict[Term, Term]) -> Term:
    factors = _with_groups_opened(factors_of(product), known)
    logs = list(filter(_is_open_log, factors))
    if not logs:
        return product
    unguarded = _unguarded_logs(factors, known)
    if len(unguarded) > 1:  # a factor outside these brackets may still guard one
        return mul(factors)
    weights = [x for x in factors if not _is_open_log(x) and not _is_nonzero_constant(x)]
    if unguarded and not weights:  # the other logarithms always have a value, which may be 0
        weights = [x for x in logs if x not in unguarded]
    logs = sorted((x for x in logs if x not in weights), key=lambda x: x in unguarded)
    return _weighted(factors, weights, logs) if weights else product


def _weighted(factors: list[Term], weights: list[Term], logs: list[Term]) -> Term:
    """The product of the factors, as one that is 0 wherever a weight is. The other factors are constants."""
    product = mul(weights)
    for logarithm in logs:
        product = require_size(xlog(product, logarithm.args[0]))
    taken = {*weights, *logs}
    return mul([*(x for x in factors if x not in taken), product])


def _with_groups_opened(factors: list[Term], known: dict[Term, Term]) -> list[Term]:
    """A group such as (b·log a) is opened if it can meet log 0 while a factor outside it is 0."""
    groups = {x for x in factors if x.op != "log" and _unguarded_logs([x], known)}
    if not groups:
        return factors
    vanishing = [x for x in factors if not is_reciprocal(x) and 0 in _signs(x, known)]
    opened = []
    for factor in factors:
        others_vanish = len(vanishing) > (1 if factor in vanishing else 0)
        opened += _ungrouped([factor]) if factor in groups and others_vanish else [factor]
    return opened


def _ungrouped(factors: Iterable[Term]) -> list[Term]:
    """The factors, with each group or whole power that holds a logarithm written as its own factors."""
    found = []
    for factor in factors:
        if factor.op == "xlog":
            found += [*_ungrouped(factors_of(factor.args[0])), log(factor.args[1])]
        elif _is_positive_power(factor) and factor.args[1].value.denominator == 1:
            inside = _ungrouped(factors_of(factor.args[0]))
            found += inside * int(factor.args[1].value) if any(map(_is_open_log, inside)) else [factor]
        else:
            found.append(factor)
    return found


def _unguarded_logs(factors: list[Term], known: dict[Term, Term]) -> set[Term]:
    """The logarithms that may have no value although no factor is 0. In a·log(a/N), a guards it."""
    distinct = set(_ungrouped(factors))
    guards = _bases(distinct)

    def is_harmless(part: Term) -> bool:
        allowed = {0, 1} if part in guards else {1}
        return _signs(part, known) <= allowed and not domain(substitute(part, known))

    logs = filter(_is_open_log, distinct)
    return {x for x in logs if not all(map(is_harmless, factors_of(x.args[0])))}


def _bases(factors: Iterable[Term]) -> set[Term]:
    """Terms whose vanishing makes the product 0: the factors, and those under their positive powers."""
    found = set()
    for factor in factors:
        found.add(factor)
        if _is_positive_power(factor):
            found |= _bases(factors_of(factor.args[0]))
    return found


def _is_positive_power(term: Term) -> bool:
    return term.op == "power" and term.args[1].op == "number" and term.args[1].value > 0


def _is_open_log(term: Term) -> bool:
    """A logarithm whose argument is not plainly a positive number. 1 + b/a is none at a = 0."""
    if term.op != "log":
        return False
    (argument,) = term.args
    if (value := rational(argument)) is not None:
        return value <= 0
    return _signs(argument, _CELLS) != {1} or bool(domain(substitute(argument, _TABLE)))


def _is_nonzero_constant(term: Term) -> bool:
    return not term.variables and (bool(rational(term)) or 0 not in _signs(term, {}))


def _signs(term: Term, known: dict[Term, Term]) -> frozenset[int]:
    stand_in = substitute(term, known)
    return plain_signs(stand_in)[stand_in]
