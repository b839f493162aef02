"""A joint distribution in words, where it is made of fair bits, copies, parities and other functions."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations

from featproof.proofs.deciding.verdicts import Joint
from featproof.symbolic.language.terms import Term, named

Sentence = list[str | Term]
#: A variable's value in each outcome.
Column = tuple[int, ...]

_FUNCTIONS: dict[str, Callable[[Sequence[int]], object]] = {
    "the parity of": lambda values: sum(values) % 2,
    "the smaller of": min,
    "the larger of": max,
    "the sum of": sum,
    "the pair of": tuple,
}


def in_words(random: Sequence[str], joint: Joint) -> list[Sentence]:
    """One sentence if some variables are independent and uniform, and the rest simple functions of them."""
    *values, counts = zip(*joint, strict=True)
    columns = dict(zip(random, values, strict=True))
    sources: list[str] = []
    for name in sorted(random, key=lambda name: len(set(columns[name]))):
        if len(set(columns[name])) > 1 and _are_uniform([columns[x] for x in (*sources, name)], counts):
            sources.append(name)
    clauses = _of_sources({name: len(set(columns[name])) for name in random if name in sources})
    for name in random:
        if name not in sources:
            clause = _as_function(columns[name], {x: columns[x] for x in random if x in sources})
            if clause is None:
                return []
            clauses.append([named(name), *clause])
    return [[*_series(clauses, "; ", "; "), "."]]


def _are_uniform(columns: list[Column], counts: Column) -> bool:
    """Whether each combination of their values is as likely as any other."""
    together: Counter[Column] = Counter()
    for outcome, count in zip(zip(*columns, strict=True), counts, strict=True):
        together[outcome] += count
    possible = 1
    for column in columns:
        possible *= len(set(column))
    return len(together) == possible and len(set(together.values())) == 1


def _of_sources(sizes: dict[str, int]) -> list[Sentence]:
    if not sizes:
        return []
    are_bits = set(sizes.values()) == {2}
    uniform = f"uniform on {' and '.join(map(str, sizes.values()))} values"
    if len(sizes) == 1:
        what = " is a fair bit" if are_bits else f" is {uniform}"
    else:
        what = " are independent fair bits" if are_bits else f" are independent, and {uniform}"
    return [[*_names(list(sizes)), what]]


def _as_function(column: Column, sources: dict[str, Column]) -> Sentence | None:
    if len(set(column)) == 1:
        return [" is constant"]
    for name, source in sources.items():
        if column == source:
            return [" is a copy of ", named(name)]
    for names in combinations(sources, 2):
        pairs = list(zip(*(sources[name] for name in names), strict=True))
        for words, function in _FUNCTIONS.items():
            if _is_same(column, [function(pair) for pair in pairs]):
                return [f" is {words} ", *_names(names)]
    for size in range(3, len(sources) + 1):
        for more in combinations(sources, size):
            outcomes = zip(*(sources[name] for name in more), strict=True)
            if list(column) == [sum(outcome) % 2 for outcome in outcomes]:
                return [" is the parity of ", *_names(more)]
    return None


def _is_same(column: Column, values: list[object]) -> bool:
    """A pair is given in the table by a number of its own."""
    if isinstance(values[0], tuple):
        return len(set(column)) == len(set(values)) == len(set(zip(column, values, strict=True)))
    return list(column) == values


def _names(names: Sequence[str]) -> Sentence:
    return _series([[named(name)] for name in names], ", ", " and ")


def _series(items: list[Sentence], between: str, before_last: str) -> Sentence:
    found = list(items[0])
    for place, item in enumerate(items[1:], 2):
        found += [before_last if place == len(items) else between, *item]
    return found
