"""The informations I(A; B | C) and H(A | C), none of which is ever negative, and useful lists of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, islice
from math import comb

from featproof.proofs.tactics.facts import Fact, minus
from featproof.proofs.tactics.information.expanding import Polynomial, expanded, is_linear
from featproof.proofs.tactics.trees import GE, Claim, Signs
from featproof.symbolic.language.terms import Term, add, joint_entropy

MAX_PAIRS = 25_000

Names = frozenset[str]
NO_NAMES: Names = frozenset()

_entropy = cache(joint_entropy)


@dataclass(frozen=True)
class Information:
    """I(first; second | given). With no `second`, it is H(first | given)."""

    first: Names
    second: Names
    given: Names

    @classmethod
    def between(cls, x: Names, y: Names) -> "Information":
        """What two different sets share beside their common variables, or what the larger one adds."""
        if x < y or (not y < x and min(y - x) < min(x - y)):
            x, y = y, x
        return cls(x - y, y - x, x & y)

    @property
    def signs(self) -> Signs:
        return GE

    @property
    def sets(self) -> dict[Names, int]:
        """The sets whose entropies it adds or takes away."""
        first, second = self.first | self.given, self.second | self.given
        weights = {first: 1, second: 1, first | second: -1} if self.second else {first: 1}
        return weights | {self.given: -1} if self.given else weights

    @cached_property
    def polynomial(self) -> Polynomial:
        return {(_entropy(names),): weight for names, weight in self.sets.items()}

    @cached_property
    def fact(self) -> Fact:
        """The checker takes H(A | C) as I(A; A | C)."""
        a, b, c = self.first, self.second or self.first, self.given
        term = minus(add([_entropy(a | c), _entropy(b | c)]), add([_entropy(a | b | c), _entropy(c)]))
        claim = Claim(term if self.second or self.given else _entropy(a), GE)
        return Fact("shannon", claim, terms=(_entropy(a), _entropy(b), _entropy(c)))

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (self.fact,)

    @property
    def term(self) -> Term:
        return self.fact.term


def never_negative(entropy: Term) -> Fact:
    return Information(frozenset(entropy.value), NO_NAMES, NO_NAMES).fact


def as_information(term: Term) -> Information | None:
    """The information that a term is equal to, if there is one."""
    if not is_linear(term):
        return None
    polynomial = expanded(term).above
    added = [frozenset(x.value) for (x,), weight in polynomial.items() if weight > 0]
    taken = [frozenset(x.value) for (x,), weight in polynomial.items() if weight < 0]
    if len(added) not in (1, 2):
        return None
    first, second, *_ = *added, *taken, NO_NAMES
    found = Information.between(first, second)
    return found if found.polynomial == polynomial else None


def groups(sets: Sequence[Names]) -> list[Names]:
    """Variables that are always named together count as one."""
    found: defaultdict[tuple[bool, ...], list[str]] = defaultdict(list)
    for name in sorted(NO_NAMES.union(*sets)):
        found[tuple(name in names for names in sets)].append(name)
    return [frozenset(names) for names in found.values()]


def unions(variables: Sequence[Names]) -> Iterator[Names]:
    for size in range(len(variables) + 1):
        yield from (NO_NAMES.union(*chosen) for chosen in combinations(variables, size))


def elemental(variables: Sequence[Names]) -> list[Information]:
    """Each other information of these variables is a sum of some of these (Yeung 1997)."""
    everything = NO_NAMES.union(*variables)
    found = [Information(x, NO_NAMES, everything - x) for x in variables]
    for x, y in combinations(variables, 2):
        others = [other for other in variables if other not in (x, y)]
        found += [Information(x, y, given) for given in unions(others)]
    return found


def among(sets: Iterable[Names]) -> list[Information]:
    """The information between each two of the sets, or between an even selection if they are too many."""
    distinct = dict.fromkeys([NO_NAMES, *sets])
    stride = 1 + comb(len(distinct), 2) // MAX_PAIRS
    return [Information.between(x, y) for x, y in islice(combinations(distinct, 2), 0, None, stride)]


def merged(informations: Sequence[Information]) -> list[Information]:
    """These, and others that need no further entropy. Among them are those that the chain rule makes."""
    sets = dict.fromkeys(names for information in informations for names in information.sets)
    others = (other for other in among(sets) if other.sets.keys() <= sets.keys())
    return list(dict.fromkeys([*informations, *others]))
