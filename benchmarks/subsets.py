"""The ℓp distance against trying every class map, and subset selection at scale."""

import tracemalloc
from collections.abc import Iterator
from itertools import permutations

import numpy as np
from scipy.optimize import linear_sum_assignment
from timing import Row, at_most, faster, seconds, timed

import featproof


def every_class_map(x, y, p):
    gaps = np.abs((x / x.sum()).T[:, None, :, None] - (y / y.sum()).T[None, :, None, :]) ** p
    costs = (gaps[np.arange(len(gaps)), order].sum(axis=0) for order in permutations(range(len(gaps))))
    return min(cost[linear_sum_assignment(cost)].sum() for cost in costs) ** (1 / p)


def distance_case(x, y, p, repeats):
    (ours, found), (peer, due) = timed(
        lambda: featproof.distance(x, y, p), lambda: every_class_map(x, y, p), repeats=repeats
    )
    assert found.complete and np.isclose(found.distance, due, rtol=1e-9)
    return ours, peer


def distance() -> Iterator[Row]:
    """The ℓp distance"""
    random = np.random.default_rng(0)
    tall = random.integers(0, 100, (2, 1000, 2))
    for p in (1, 2, 5):
        ours, peer = distance_case(*tall, p, 2)
        yield Row(
            f"d_{p}, 1000 rows × 2 classes",
            seconds(ours),
            seconds(peer),
            f"{ours / peer:.1f}× its time",
            "about 1 s",
            ours <= 1.5,
        )
    wide = random.poisson(random.gamma(2, size=(2, 100, 8)) * 40 * 0.6 ** np.arange(8))
    for p in (1, 2):
        yield faster(
            f"d_{p}, 100 rows × 8 classes",
            *distance_case(wide[0], wide[1][:, random.permutation(8)], p, 1),
            20,
        )


def selection() -> Iterator[Row]:
    """The consistency search"""
    random = np.random.default_rng(0)
    X = random.integers(0, 2, (100_000, 1000), dtype=np.uint8)
    y = (X[:, :7].sum(axis=1) > 3) ^ (random.random(len(X)) < 0.05)
    (large, found), (small, _) = timed(
        lambda: featproof.select(X, y, p=1), lambda: featproof.select(X[:10_000], y[:10_000], p=1), repeats=1
    )
    assert featproof.measure(X[:, list(found.columns)], y).bayes_risk == found.reachable
    tracemalloc.start()
    featproof.select(X, y, p=1)
    peak = (X.nbytes + tracemalloc.get_traced_memory()[1]) / 1e9
    tracemalloc.stop()
    yield Row(
        "select -p 1, 100,000×1000",
        seconds(large),
        "",
        f"{peak:.2f} GB with the input",
        "60 s, 2 GB",
        large <= 60 and peak <= 2,
    )
    yield at_most("select -p 1, 10× the rows of 10,000×1000", large, small, 13)
