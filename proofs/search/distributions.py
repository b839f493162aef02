"""Joint distributions to try a statement on, many at once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from numpy.random import Generator

from featproof.numeric.arrays import Array

#: About how many outcomes a batch has, in all its distributions together.
BATCH = 60_000
MAX_NETWORK = 256  # outcomes

#: Odd numbers with no pattern. Times these, the values of several variables add up to one code.
_SCRAMBLE = np.random.default_rng(0).integers(0, 2**62, 64) * 2 + 1


@dataclass(frozen=True)
class Distributions:
    """`values[k, v, o]` is variable v in outcome o of distribution k, and `counts[k, o]` is its count."""

    values: Array
    counts: Array

    def __len__(self) -> int:
        return len(self.counts)

    def entropies(self, variables: Sequence[int]) -> Array:
        """In bits."""
        codes = sum(self.values[:, place] * _SCRAMBLE[place] for place in variables)
        order = np.argsort(codes, axis=1)
        codes, counts = (np.take_along_axis(x, order, axis=1) for x in (np.asarray(codes), self.counts))
        is_new = np.ones(codes.shape, dtype=bool)
        is_new[:, 1:] = codes[:, 1:] != codes[:, :-1]
        starts = np.flatnonzero(is_new)
        owner = starts // codes.shape[1]
        shares = np.add.reduceat(counts.ravel(), starts) / counts.sum(axis=1)[owner]
        return np.bincount(owner, -shares * np.log2(np.where(shares > 0, shares, 1)), len(self))

    def joint(self, place: int) -> tuple[tuple[int, ...], ...]:
        """One of them in lowest terms, with each variable's values numbered from 0."""
        counts = self.counts[place].astype(np.int64)
        columns = [np.unique(x[counts > 0], return_inverse=True)[1].tolist() for x in self.values[place]]
        found: Counter[tuple[int, ...]] = Counter()
        for outcome, count in zip(zip(*columns, strict=True), counts[counts > 0].tolist(), strict=True):
            found[outcome] += count
        common = int(np.gcd.reduce(list(found.values())))
        return tuple((*outcome, found[outcome] // common) for outcome in sorted(found))


def of_fair_bits(variables: int, random: Generator) -> Iterator[Distributions]:
    """Each variable is a simple function of a few fair bits, or of dice. Ties and independence are exact."""
    for sources, sides in ((1, 2), (2, 2), (3, 2), (2, 3), (4, 2), (2, 8), (1, 2**7), (1, 2**11)):
        dice = _grid(sources, sides)
        menu, many = _functions(dice, sides), max(BATCH // dice.shape[1], 30)
        values = menu[_selections(len(menu), variables, many, random)]
        yield Distributions(values, np.ones((len(values), dice.shape[1])))


def of_biased_bits(variables: int, random: Generator) -> Iterator[Distributions]:
    for sources in (1, 2, 3, 3, 4, 4):
        bits = _grid(sources, 2)
        menu, many = _functions(bits, 2), min(BATCH // bits.shape[1], 5000)
        odds = random.choice([1, 1, 1, 2, 3, 9, 99, 999], (many, sources, 2))
        counts = np.prod([odds[:, place, bit] for place, bit in enumerate(bits)], axis=0)
        yield Distributions(menu[random.integers(0, len(menu), (many, variables))], counts.astype(float))


def _grid(variables: int, values: int) -> Array:
    """A column for each combination of their values."""
    return np.indices([values] * variables).reshape(variables, -1)


def _functions(dice: Array, sides: int) -> Array:
    """A row for each function of the dice, the simplest first."""
    groups = [list(x) for size in range(1, len(dice) + 1) for x in combinations(range(len(dice)), size)]
    parities = [dice[group].sum(axis=0) % sides for group in groups]
    tuples = [np.ravel_multi_index(tuple(dice[group]), [sides] * len(group)) for group in groups[len(dice) :]]
    pairs = [dice[group] for group in groups if len(group) == 2]
    others = [function(pair, axis=0) for pair in pairs for function in (np.min, np.max, np.sum)]
    return np.array([*parities, 0 * dice[0], *tuples, *others])


def _selections(choices: int, variables: int, many: int, random: Generator) -> Array:
    """A choice for each variable: all ways if they are few, and else some in which choices often recur."""
    if choices**variables <= many:
        return np.array(list(product(range(choices), repeat=variables)))
    found = random.integers(0, choices, (many, variables))
    repeats = random.random((many, variables)) < random.choice([0, 0.3, 0.8], (many, 1))
    return np.where(repeats, random.integers(0, choices, (many, 1)), found)


@dataclass(frozen=True)
class Tables:
    """Distributions on a few outcomes, in which any value or count may change."""

    distributions: Distributions

    @classmethod
    def drawn(cls, variables: int, outcomes: int, many: int, random: Generator) -> "Tables":
        values = random.integers(0, random.integers(2, 4, (many, variables, 1)), (many, variables, outcomes))
        return cls(Distributions(values, random.integers(1, 4, (many, outcomes)).astype(float)))

    def varied(self, places: Array, random: Generator) -> "Tables":
        """Those at these places. Each that repeats the one before it has a small change."""
        values, counts = self.distributions.values[places], self.distributions.counts[places]
        _, variables, outcomes = values.shape
        each = _repeats(places)
        many, outcome = len(each), random.integers(0, outcomes, len(each))
        moved = random.random(many) < 0.4
        variable = random.integers(0, variables, many)
        values[each[moved], variable[moved], outcome[moved]] = random.integers(0, 4, moved.sum())
        scaled = counts[each, outcome] * random.choice([0.5, 0.9, 1, 1, 1.1, 2, 10], many)
        changed = np.clip(np.round(scaled) + random.integers(-1, 2, many), 1, 10**6)
        counts[each[~moved], outcome[~moved]] = changed[~moved]
        return Tables(Distributions(values, counts))


@dataclass(frozen=True)
class Networks:
    """Each variable is drawn given some earlier ones, its parents. So what the network implies is exact.

    `rows[k, v, o]` says which of variable v's rules applies in outcome o, and `rules[k, v, r]` has a count
    for each of its values, out of TOTAL.
    """

    grid: Array
    rows: Array
    rules: Array

    TOTAL = 12

    @classmethod
    def drawn(cls, variables: int, values: int, random: Generator) -> "Networks":
        grid = _grid(variables, values)
        many = max(BATCH // grid.shape[1] // 2, 8)
        rank = random.random((many, variables))
        is_parent = rank[:, None, :] < rank[:, :, None]
        is_parent &= random.random((many, variables, variables)) < random.uniform(0.2, 0.9, (many, 1, 1))
        rows = (is_parent * values ** np.arange(variables)) @ grid
        rules = cls._rules((many, variables, grid.shape[1]), values, random)
        is_function = random.random((many, variables, 1, 1)) < 0.25
        certain = cls.TOTAL * (np.arange(values) == rules.argmax(axis=3, keepdims=True))
        return cls(grid, rows, np.where(is_function, certain, rules))

    @classmethod
    def _rules(cls, shape: tuple[int, ...], values: int, random: Generator) -> Array:
        cuts = np.sort(random.integers(0, cls.TOTAL + 1, (*shape, values - 1)), axis=-1)
        return np.diff(cuts, prepend=0, append=cls.TOTAL, axis=-1)

    @property
    def distributions(self) -> Distributions:
        many, variables, _ = self.rows.shape
        each, variable = np.arange(many)[:, None, None], np.arange(variables)[:, None]
        counts = self.rules[each, variable, self.rows, self.grid].prod(axis=1).astype(float)
        return Distributions(np.broadcast_to(self.grid, self.rows.shape), counts)

    def varied(self, places: Array, random: Generator) -> "Networks":
        """Those at these places. Each that repeats the one before it has one rule drawn again."""
        rows, rules = self.rows[places], self.rules[places]
        _, variables, outcomes = rows.shape
        each = _repeats(places)
        many, variable = len(each), random.integers(0, variables, len(each))
        row = rows[each, variable, random.integers(0, outcomes, many)]
        rules[each, variable, row] = self._rules((many,), rules.shape[3], random)
        return Networks(self.grid, rows, rules)


def _repeats(places: Array) -> Array:
    return 1 + np.flatnonzero(places[1:] == places[:-1])
