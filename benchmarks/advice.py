"""Permutations against as many rankings, and the search for a smallest subset."""

from collections.abc import Iterator

import numpy as np
from timing import Row, seconds, timed

import featproof

PERMUTATIONS = 200
RANKINGS = 10  # timed, and scaled up to as many as there are permutations


def against_rankings(work, X, y, **options) -> Row:
    """The peer is what a user would otherwise do: rank again with shuffled labels, from the same seed."""

    def rankings():
        random = np.random.default_rng(0)
        return [featproof.rank(X, y[random.permutation(len(y))], **options) for _ in range(RANKINGS)]

    def scores(ranking):
        return ranking.to_frame().sort_values("column")["score"].to_numpy()

    (ours, _), (peer, shuffled) = timed(
        lambda: featproof.rank(X, y, permutations=PERMUTATIONS, **options), rankings, repeats=1
    )
    found = featproof.rank(X, y, permutations=RANKINGS, **options)
    as_good = sum(scores(one) >= scores(found) * (1 - 1e-9) for one in shuffled)
    assert np.allclose(found.to_frame().sort_values("column")["p_value"], (1 + as_good) / (1 + RANKINGS))
    peer *= PERMUTATIONS / RANKINGS
    result = f"{ours / peer:.2f}× its time"
    return Row(f"200 permutations, {work}", seconds(ours), seconds(peer), result, "≤ 0.5×", ours <= peer / 2)


def permutations() -> Iterator[Row]:
    """Permutation tests"""
    random = np.random.default_rng(0)
    X, y = random.normal(size=(2600, 500)), random.integers(0, 2, 2600)
    yield against_rankings("gain, 2600×500", X, y)
    yield against_rankings(
        "gain ratio, 6% class, 2600×500", X, random.random(2600) < 0.06, metric="gain_ratio"
    )
    yield against_rankings(
        "gain, 20,000×200", random.normal(size=(20_000, 200)), random.integers(0, 2, 20_000)
    )
    yield against_rankings("gain, 5 classes, 2600×100", X[:, :100], random.integers(0, 5, 2600))
    yield against_rankings("multiway gain, 2600×500", np.floor(X), y, multiway=True, categorical="all")


def parity() -> Iterator[Row]:
    """The smallest subset"""
    random = np.random.default_rng(0)
    X, bits = random.integers(0, 2, (5000, 53)), (7, 20, 44)
    y = X[:, bits].sum(axis=1) % 2 ^ (random.random(len(X)) < 0.05)
    ((ours, found),) = timed(lambda: featproof.select(X, y, threshold=0.06, smallest=True), repeats=1)
    assert found.columns == bits and found.smallest
    result = f"no smaller subset, held-out risk {found.held_out_risk:.3f}"
    yield Row(
        "select --smallest, noisy parity of 3 in 53 bits, 5000 rows",
        seconds(ours),
        "",
        result,
        "60 s",
        ours <= 60,
    )
