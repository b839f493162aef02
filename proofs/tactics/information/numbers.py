"""For roots, logarithms and squares: the scalar tactics, with a number in place of each information."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, permutations

from featproof.proofs.tactics.facts import Fact, minus
from featproof.proofs.tactics.information.arguments import Argument, ByNumbers
from featproof.proofs.tactics.information.expanding import expanded, is_linear
from featproof.proofs.tactics.information.lemmas import PIECEWISE, Lemmas
from featproof.proofs.tactics.trees import EQ, GE, GT, REAL, Claim, Stuck
from featproof.symbolic.language.terms import Term, add, parts_outside, substitute

MAX_NUMBERS = 8

Show = Callable[[Claim], Argument]


def linear_parts(*terms: Term) -> list[Term]:
    """The largest parts that are sums of multiples of joint entropies."""
    found = (part for term in terms for part in parts_outside(term, is_linear) if is_linear(part))
    return list(dict.fromkeys(found))


def by_numbers(claim: Claim, known: Sequence[Fact], show: Show, lemmas: Lemmas, fuel: int) -> Argument:
    """Offers their signs, then also their order, and then which are at most the sum of two others."""
    if all(map(_is_for_identities, (claim.term, *(fact.term for fact in known)))):
        raise Stuck
    conditions = [fact for fact in known if not is_linear(fact.term)]
    numbers = _distinct(linear_parts(claim.term, *(fact.term for fact in conditions)))
    if len(numbers) > MAX_NUMBERS:
        raise Stuck
    values = dict(zip(lemmas.spare(len(numbers)), numbers, strict=True))
    names = {number: name for name, number in values.items()}
    needs: list[Argument] = []
    for more in (_signs(numbers, show), _order(numbers, show), _triangles(numbers, show)):
        before = len(needs)
        needs += more
        if len(needs) > before or not numbers:
            facts = [*(need.fact for need in needs), *conditions]
            general = Claim(substitute(claim.term, names), claim.signs)
            supposed = [Claim(substitute(fact.term, names), fact.signs) for fact in facts]
            with suppress(Stuck):
                fact = lemmas.applied(
                    general, supposed, values, facts, lambda goal: replace(goal, fuel=fuel).prove()
                )
                return ByNumbers(fact, tuple(needs))
    raise Stuck


def _is_for_identities(term: Term) -> bool:
    """Whether it is linear but for max, min and abs, so that the scalar tactics can add nothing."""
    quotient = expanded(term)
    if quotient.below or any(len(monomial) > 1 for monomial in quotient.above):
        return False
    unknowns = [x for monomial in quotient.above for x in monomial if x.args]
    return all(x.op in PIECEWISE and all(map(_is_for_identities, x.args)) for x in unknowns)


def _distinct(parts: list[Term]) -> list[Term]:
    """Leave out a sum or multiple of the others."""
    return [part for part in parts if not _is_made_of(part, [x for x in parts if x is not part])]


def _is_made_of(term: Term, parts: list[Term]) -> bool:
    return term in parts or (term.op != "entropy" and all(_is_made_of(x, parts) for x in term.args))


def _strongest(term: Term, show: Show, *signs: frozenset[int]) -> Iterator[Argument]:
    for allowed in signs:
        with suppress(Stuck):
            yield show(Claim(term, allowed))
            return


def _signs(numbers: list[Term], show: Show) -> Iterator[Argument]:
    for number in numbers:
        yield from _strongest(number, show, GT, EQ, GE, REAL)


def _at_least(x: Term, y: Term, show: Show) -> bool:
    return any(_strongest(minus(x, y), show, GE))


def _order(numbers: list[Term], show: Show) -> Iterator[Argument]:
    """Only neighbours are compared, as the rest follows."""
    above = [pair for pair in permutations(numbers, 2) if _at_least(*pair, show)]
    strictly = [(x, y) for x, y in above if (y, x) not in above]
    for x, y in above:
        if (x, y) not in strictly and numbers.index(x) < numbers.index(y):
            yield show(Claim(minus(x, y), EQ))
        elif (x, y) in strictly and not any({(x, z), (z, y)} <= set(strictly) for z in numbers):
            yield from _strongest(minus(x, y), show, GT, GE)


def _triangles(numbers: list[Term], show: Show) -> Iterator[Argument]:
    for x in numbers:
        smaller = [y for y in numbers if y is not x and not _at_least(y, x, show)]
        for pair in combinations(smaller, 2):
            yield from _strongest(minus(add(pair), x), show, EQ, GE)
