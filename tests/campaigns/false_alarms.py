"""How often `choose` and `rank` find something in pure noise: `make false-alarms`.

Each kind of data is drawn afresh for each run, from seeds 0, 1, 2, … `rank` gets ten times as many runs.
"""

import sys

import numpy as np
import pandas as pd
from scipy.stats import binomtest

import featproof


def labels(random, *sizes):
    return random.permutation(np.repeat(np.arange(len(sizes)), sizes))


def balanced(random):
    """200×20 continuous, equal classes"""
    return random.normal(size=(200, 20)), labels(random, 100, 100)


def rare_class(random):
    """400×20 continuous and four-valued, 6% class"""
    return np.hstack([random.normal(size=(400, 12)), random.integers(0, 4, (400, 8))]), labels(
        random, 376, 24
    )


def wide(random):
    """60×200 correlated, equal classes"""
    return random.normal(size=(60, 200)) + random.normal(size=(60, 20)).repeat(10, axis=1), labels(
        random, 30, 30
    )


def mixed(random):
    """150×16 numbers and categories, 10% missing, three classes"""
    numbers = pd.DataFrame(random.exponential(size=(150, 8))).add_prefix("n")
    words = pd.DataFrame(random.integers(0, [2, 2, 3, 3, 5, 5, 10, 30], (150, 8))).astype("category")
    frame = pd.concat([numbers, words.add_prefix("c")], axis=1)
    return frame.mask(random.random(frame.shape) < 0.1), labels(random, 75, 50, 25)


def recommends(kind, seed):
    return bool(featproof.choose(*kind(np.random.default_rng([1, seed])), seed=seed).recommended)


def finds_a_feature(kind, seed):
    found = featproof.rank(*kind(np.random.default_rng([2, seed])), permutations=99, seed=seed, n_jobs=1)
    return any(one.adjusted_p_value <= 0.05 for one in found.ranking)


def share(alarms):
    low, high = binomtest(sum(alarms), len(alarms)).proportion_ci()
    return f"{sum(alarms)} of {len(alarms)}: {np.mean(alarms):.1%} ({low:.1%} to {high:.1%})"


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 60
    print("| Noise | `choose` recommends a metric | An adjusted p-value is 0.05 or less |\n|---|---|---|")
    all_chosen, all_ranked = [], []
    for kind in (balanced, rare_class, wide, mixed):
        chosen = [recommends(kind, seed) for seed in range(runs)]
        ranked = [finds_a_feature(kind, seed) for seed in range(10 * runs)]
        print(f"| {kind.__doc__} | {share(chosen)} | {share(ranked)} |", flush=True)
        all_chosen += chosen
        all_ranked += ranked
    print(f"| all four | {share(all_chosen)} | {share(all_ranked)} |")
    too_often = (binomtest(sum(x), len(x), 0.05, "greater").pvalue < 0.01 for x in (all_chosen, all_ranked))
    sys.exit(any(too_often))
