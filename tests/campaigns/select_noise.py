"""How often `select` keeps a feature of pure noise: `make select-noise`. It fails if that is over 10%.

Each kind of data is drawn afresh for each run, from seeds 0, 1, 2, …
"""

import sys

import numpy as np

import featproof

from campaigns.false_alarms import balanced, labels, mixed, rare_class, share, wide


def grouped(random):
    """200×30, constant within each of 20 groups, as the class is"""
    groups = np.arange(200) // 10
    return random.normal(size=(20, 30))[groups], labels(random, 10, 10)[groups], groups


def keeps_a_feature(kind, seed):
    X, y, *groups = kind(np.random.default_rng([3, seed]))
    return bool(featproof.select(X, y, groups=groups[0] if groups else None, seed=seed).selected)


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 40
    print("| Noise | `select` keeps a feature |\n|---|---|")
    all_kept = []
    for kind in (balanced, rare_class, wide, mixed, grouped):
        kept = [keeps_a_feature(kind, seed) for seed in range(runs)]
        print(f"| {kind.__doc__} | {share(kept)} |", flush=True)
        all_kept += kept
    print(f"| all five | {share(all_kept)} |")
    sys.exit(bool(np.mean(all_kept) > 0.1))
