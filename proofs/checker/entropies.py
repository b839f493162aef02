"""Random variables: Shannon's inequality, and the entropies of one distribution."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from featproof.proofs.checker.binders import require_among
from featproof.proofs.checker.facts import Sign, Step
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import NON_NEGATIVE
from featproof.proofs.checker.terms import Term, add, entropy, make, minus, mul, number, power

MAX_OUTCOMES = 100_000

#: Each outcome of the random variables, in the order declared, with how many cases it has.
Joint = tuple[tuple[tuple[int, ...], int], ...]


def shannon(step: Step) -> None:
    """H(A) ≥ 0, and I(A; B | C) = H(A, C) + H(B, C) − H(A, B, C) − H(C) ≥ 0, for any three sets.

    The witnesses are H(A), H(B) and H(C). The entropy of the empty set is written 0.
    """
    a, b, c = map(_names, step.terms)
    information = minus(add(entropy(a + c), entropy(b + c)), add(entropy(a + b + c), entropy(c)))
    require_among(step, [Sign(entropy(a), NON_NEGATIVE), Sign(information, NON_NEGATIVE)])


def _names(term: Term) -> tuple[str, ...]:
    require(term.op == "entropy" or term is number(0), "a witness is no entropy")
    return tuple(term.value) if term.op == "entropy" else ()


def read_joint(rows: Any, random: Sequence[str]) -> Joint:
    """Each row has a whole number for each variable's value, and then a count."""
    require(len(rows) <= MAX_OUTCOMES, f"its distribution has more than {MAX_OUTCOMES:,} outcomes")
    for row in rows:
        require(len(row) == len(random) + 1, "an outcome has the wrong number of values")
        require(all(type(value) is int for value in row), "an outcome is not given in whole numbers")
        require(row[-1] > 0, "an outcome's count is not positive")
    return tuple((tuple(values), count) for *values, count in rows)


def entropy_of(names: Sequence[str], random: Sequence[str], joint: Joint) -> Term:
    """Σ p·log₂(1/p) over the outcomes of these among the random variables."""
    require(joint, "it gives no distribution of the random variables")
    places = [random.index(name) for name in names]
    counts: Counter[tuple[int, ...]] = Counter()
    for outcome, count in joint:
        counts[tuple(outcome[place] for place in places)] += count
    total = counts.total()
    times = Counter(counts.values())
    nats = add(*[mul(number(k * n, total), make("log", number(total, n))) for n, k in times.items()])
    return mul(nats, power(make("log", number(2)), -1))
