"""A polynomial as a sum of products of informations and of other terms whose signs are known."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb

from featproof.proofs.tactics.facts import Fact, atoms
from featproof.proofs.tactics.information import shannon, weights
from featproof.proofs.tactics.information.expanding import Polynomial, product
from featproof.proofs.tactics.information.shannon import NO_NAMES, Information, Names
from featproof.proofs.tactics.ranges import times
from featproof.proofs.tactics.trees import EQ, GE, GT, Signs, Stuck, flipped
from featproof.symbolic.language.terms import Term

#: Up to this many products, it is quick to offer every information, which gives the shortest identities.
FEW_PRODUCTS = 8000
MAX_PRODUCTS = 30_000


@dataclass(frozen=True, eq=False)
class Premise:
    """A term whose signs follow from the `facts`. The first of them is the one that it stands for."""

    term: Term
    polynomial: Polynomial
    signs: Signs
    facts: tuple[Fact, ...]
    is_assumed: bool


Factor = Information | Premise


@dataclass(frozen=True)
class Product:
    weight: Fraction
    factors: tuple[Factor, ...]

    @property
    def signs(self) -> Signs:
        found = times((factor.signs, power) for factor, power in Counter(self.factors).items())
        return found if self.weight > 0 else flipped(found)


def identity(target: Polynomial, signs: Signs, premises: Sequence[Premise]) -> tuple[Product, ...]:
    """Products that add up to the target, and show that it has the signs: EQ, GE or GT. Raises Stuck."""
    if not target and signs != GT:
        return ()
    search = _Search(target, signs, premises)
    for informations in search.offers():
        if (found := search.among(informations)) is not None:
            return search.exact(search.shortened(found))
    raise Stuck


def _degrees(polynomial: Polynomial) -> tuple[int, int]:
    """Its degree in the unknowns that depend on the distribution, and in the others."""
    random = [sum(map(_is_random, monomial)) for monomial in polynomial]
    others = [len(monomial) - degree for monomial, degree in zip(polynomial, random, strict=True)]
    return max(random, default=0), max(others, default=0)


def _is_random(unknown: Term) -> bool:
    return any(atom.op == "entropy" for atom in atoms(unknown))


#: Products of weight 1 or −1, each with the multiple that HiGHS proposes for it.
_Proposal = dict[Product, float]


class _Search:
    def __init__(self, target: Polynomial, signs: Signs, premises: Sequence[Premise]) -> None:
        self.target, self.signs = target, signs
        degrees = {premise: _degrees(premise.polynomial) for premise in premises}
        self.parameters = [premise for premise, (random, others) in degrees.items() if others and not random]
        self.conditions = {x: random for x, (random, _) in degrees.items() if x not in self.parameters}
        self.degree = max(_degrees(target)[0], 1)
        self.degree_in_parameters = max(others for _, others in (_degrees(target), *degrees.values()))
        polynomials = (target, *(premise.polynomial for premise in premises))
        unknowns = dict.fromkeys(x for polynomial in polynomials for part in polynomial for x in part)
        self.sets: list[Names] = [frozenset(x.value) for x in unknowns if x.op == "entropy"]

    def offers(self) -> Iterator[list[Information]]:
        """Lists of informations to try. The last does all that Shannon's inequalities can."""
        variables = shannon.groups(self.sets)
        if self.signs == EQ and self.degree == 1:
            yield []
        elif self._products(comb(2 ** len(variables), 2)) <= FEW_PRODUCTS:
            yield shannon.among(shannon.unions(variables))
        else:
            chain = [NO_NAMES.union(*variables[: place + 1]) for place in range(len(variables))]
            yield shannon.among([*self.sets, *chain])
            yield shannon.elemental(variables)

    def _products(self, informations: int) -> int:
        """At most how many there are."""
        of_random = comb(informations + len(self.conditions) + self.degree, self.degree)
        return of_random * comb(len(self.parameters) + self.degree_in_parameters, len(self.parameters))

    def among(self, informations: Sequence[Information]) -> _Proposal | None:
        if self._products(len(informations)) > MAX_PRODUCTS:
            return None
        allowed = EQ if self.signs == EQ else GE
        signed = (Product(Fraction(side), x) for x in self._factors(informations) for side in (1, -1))
        products = [one for one in signed if one.signs <= allowed]
        strict = [self.signs == GT and one.signs == GT for one in products]
        found = weights.propose(self.target, list(map(_polynomial, products)), strict)
        return None if found is None else {products[place]: weight for place, weight in found.items()}

    def _factors(self, informations: Sequence[Information]) -> Iterator[tuple[Factor, ...]]:
        degrees: dict[Factor, int] = dict.fromkeys(informations, 1)
        degrees.update(self.conditions.items())
        for of_parameters in _selections(self.parameters, self.degree_in_parameters):
            for of_random in _selections(list(degrees), self.degree):
                if len(of_random) == 1 or sum(degrees[factor] for factor in of_random) <= self.degree:
                    yield *of_parameters, *of_random

    def shortened(self, found: _Proposal) -> _Proposal:
        """Merge its informations into larger ones, for as long as that leaves fewer terms."""
        used = (factor for one in found for factor in one.factors if isinstance(factor, Information))
        shorter = self.among(shannon.merged(list(used)))
        return self.shortened(shorter) if shorter and len(shorter) < len(found) else found

    def exact(self, found: _Proposal) -> tuple[Product, ...]:
        exact = weights.exactly(self.target, list(map(_polynomial, found)), list(found.values()))
        if exact is None:
            raise Stuck
        pairs = zip(found, exact, strict=True)
        products = tuple(Product(one.weight * weight, one.factors) for one, weight in pairs if weight)
        if self.signs == GT and all(one.signs != GT for one in products):
            raise Stuck
        return products


def _selections(factors: Sequence[Factor], most: int) -> Iterator[tuple[Factor, ...]]:
    for count in range(most + 1):
        yield from combinations_with_replacement(factors, count)


def _polynomial(one: Product) -> Polynomial:
    return product([{(): int(one.weight)}, *(factor.polynomial for factor in one.factors)])
