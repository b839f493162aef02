"""Each sum as a combination of sums of one product each, so that equal sums become one atom.

What is free of the index is pulled out, a delta picks its term, and of the two orders of a double sum the
shorter is taken.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from featproof.proofs.tactics.facts import Fact, assumed, atoms, minus
from featproof.proofs.tactics.forms import UNIT, Form
from featproof.proofs.tactics.sums import rules
from featproof.proofs.tactics.sums.context import Context, Equation, put_atoms, replaced
from featproof.proofs.tactics.sums.indices import is_plain_sum
from featproof.proofs.tactics.sums.products import factors, monomials, product, shape, written
from featproof.proofs.tactics.sums.rules import term_of
from featproof.proofs.tactics.trees import EQ, NE, REAL, Claim, Stuck
from featproof.symbolic.language.binders import over
from featproof.symbolic.language.statements import ALLOWED_SIGNS
from featproof.symbolic.language.terms import ONE, ZERO, Term, add, mul, subterms


def linear(known: Context, total: Term) -> Equation | None:
    """None if there is nothing to pull out."""
    if total in known.separated:
        return None
    size = total.args[0]
    i = known.index(size, total)
    body = known.normal(term_of(total, i))
    for atom in atoms(body):
        if (apart := _picked_by(atom, i)) is not None:
            return _without_delta(known, total, i, atom, apart)
    pairs = [
        (weight, size if x is ONE else over("sum", i, size, x)) for weight, x in separate(known, body, i)
    ]
    known.separated.update(part for _, part in pairs)
    if total in known.separated and len(pairs) == 1:
        return None
    value = add(part if weight is ONE else mul([weight, part]) for weight, part in pairs)

    def derive() -> Fact:
        difference = [(ONE, total), *((-weight, part) for weight, part in pairs)]
        general = known.prove(Claim(rules.general_term(difference, i), EQ)).fact
        return rules.restated(
            known, Claim(minus(total, value), EQ), rules.over_all(known, difference, i, general)
        )

    return Equation(total, value, derive)


def separate(known: Context, body: Term, i: Term) -> list[tuple[Term, Term]]:
    """Pairs of a weight that is free of the index and a product that is not. They add up to the body."""
    domain = known.scalars.abstract([*sorted(atoms(body), key=shape), body], known.real(body))
    space = domain.space()
    for name in domain.variables.values():
        space.form(name)  # so that polynomials face the same way in whichever term they are met
    moving = {name.value for atom, name in domain.variables.items() if i.value in atom.variables}
    weights: dict[Form, list[Form]] = {}
    forms = [space.form(domain.scalar(summand)) for summand in _summands(body, i)]
    for part in (
        x for form in forms for x in monomials(space, form, lambda atom: bool(atom.term.variables & moving))
    ):
        own = Form(Fraction(1), {f: k for f, k in part.powers.items() if f.variables & moving})
        rest = Form(part.constant, {f: k for f, k in part.powers.items() if f not in own.powers})
        weights.setdefault(own, []).append(rest)
    pairs = []
    for own, parts in weights.items():
        term = written(domain, space, own)
        if term.op == "mul" and term.args[0].op == "number":  # a factor was turned round
            parts, term = [part * term.args[0].value for part in parts], mul(term.args[1:])
        if next(space.unreal(domain.scalar(term)), None):  # x·log x was split where x may be 0
            return [(ONE, body)]
        if weight := space.ring.total(parts):
            pairs.append((ONE if weight == UNIT else written(domain, space, weight), term))
    return pairs


def _summands(term: Term, i: Term) -> list[Term]:
    """As it is written, so that fractions keep their own denominators."""
    if term.op == "add":
        return [summand for part in term.args for summand in _summands(part, i)]
    moving = [part for part in term.args if i.value in part.variables]
    if term.op == "mul" and len(moving) == 1:
        fixed = [part for part in term.args if part is not moving[0]]
        return [mul([*fixed, summand]) for summand in _summands(moving[0], i)]
    return [term]


def _picked_by(atom: Term, i: Term) -> Term | None:
    """The j of delta(i, j), or of its opposite."""
    if atom.op != "holds" or atom.value not in ("==", "!=") or i not in atom.args:
        return None
    apart = atom.args[1] if atom.args[0] is i else atom.args[0]
    return None if i.value in apart.variables or (apart.args and apart.op != "best") else apart


def _without_delta(known: Context, total: Term, i: Term, delta: Term, apart: Term) -> Equation:
    """The sum differs in one term from that in which the delta is as at all other indices."""
    elsewhere = ZERO if delta.value == "==" else ONE
    body = known.normal(term_of(total, i))
    plain = over("sum", i, total.args[0], put_atoms(body, {delta: elsewhere}))
    value = add([plain, term_of(total, apart), -term_of(plain, apart)])

    def derive() -> Fact:
        pairs = [(ONE, total), (-ONE, plain)]
        unequal = known.scalars.prove(Claim(minus(*delta.args), NE), [assumed(Claim(minus(i, apart), NE))])
        settled = rules.settled(known, delta, elsewhere, unequal)
        each = rules.general_term(pairs, i)
        normal = known.normal(each)
        zero = known.prove(Claim(put_atoms(normal, {delta: elsewhere}), EQ)).fact
        general = known.as_written(replaced(zero, normal, [settled]), each)
        others = rules.over_the_others(known, pairs, i, apart, general)
        return rules.restated(known, Claim(minus(total, value), EQ), others)

    return Equation(total, value, derive)


def simplified(known: Context, term: Term) -> Equation | None:
    if (value := known.gathered(term)) is term:
        return None
    return Equation(term, value, lambda: known.scalars.prove(Claim(minus(term, value), EQ), known.real(term)))


def settled_comparison(known: Context, comparison: Term) -> Equation | None:
    """1 or 0, if its relation or the opposite can be proved."""
    difference = minus(*comparison.args)
    true = ALLOWED_SIGNS[comparison.value]
    for value, signs in ((ONE, true), (ZERO, REAL - true)):
        with suppress(Stuck):
            relation = known.prove(Claim(difference, signs))
            known.settled[comparison] = relation.story
            return rules.settled(known, comparison, value, relation.fact)
    return None


def reordered(known: Context, total: Term) -> Equation | None:
    """For a separated sum: the same in the other order, if that is shorter."""
    for nested, swapped, i, j in other_orders(known, total):
        value = other.value if (other := linear(known, swapped)) else swapped
        if _length(value) < _length(total):
            return Equation(total, value, partial(_by_exchange, known, total, value, nested, swapped, i, j))
    return None


def _length(term: Term) -> tuple[object, ...]:
    """A row's total or a column's counts for less than another sum."""
    return sum(part.op == "sum" and not is_plain_sum(part) for part in subterms(term)), shape(term)


def _by_exchange(
    known: Context, total: Term, value: Term, nested: Term, swapped: Term, i: Term, j: Term
) -> Fact:
    exchange = rules.exchanged(known, nested, swapped, i, j)
    steps = [step for one in (nested, swapped) if (step := linear(known, one))]
    term = put_atoms(exchange.term, {step.atom: step.value for step in steps})
    return rules.restated(known, Claim(minus(total, value), EQ), replaced(exchange, term, steps))


def other_orders(known: Context, total: Term) -> Iterator[tuple[Term, Term, Term, Term]]:
    """For each sum that is a factor of its term: it as a plain double sum, that swapped, and both indices."""
    size = total.args[0]
    i = known.index(size, total)
    powers = factors(term_of(total, i))
    for inner, k in powers.items():
        if inner.op == "sum" and k > 0 and i.value in inner.variables:
            j = known.index(inner.args[0], total, i)
            cell = product(factors(mul([product(powers), inner**-1, term_of(inner, j)])))
            nested = over("sum", i, size, over("sum", j, inner.args[0], cell))
            yield nested, over("sum", j, inner.args[0], over("sum", i, size, cell)), i, j


def general_terms(known: Context, total: Term, index: Term) -> list[Term]:
    """The normal terms at this index that add up to a separated sum, or to a size."""
    size = known.indices.size_of[index]
    if total.op != "sum":
        return [ONE] if total is size else []
    orders = [total, *(swapped for _, swapped, _, _ in other_orders(known, total))]
    return list(dict.fromkeys(known.normal(term_of(x, index)) for x in orders if x.args[0] is size))
