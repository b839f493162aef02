"""Picking features one by one, each for what it tells beside those already picked."""

import math
from collections.abc import Iterator

import numpy as np

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Dataset, Target
from featproof.numeric.geometry.coded import Coded
from featproof.numeric.geometry.sparse_codes import CodeColumns
from featproof.numeric.selection.cutting import cut_features
from featproof.numeric.selection.evidence import Pool, row_worth
from featproof.numeric.selection.folds import sample_rows

#: Numbers are first put into this many levels of equal frequency, which needs no labels.
LEVELS = 127
#: The features that tell most alone are judged together: this many, or on long data as few as this.
POOL_FEATURES, FEWEST_POOL_FEATURES = 1024, 64
#: They are judged on as many rows as make this many cells, or this many for each row of the data.
POOL_CELLS, POOL_CELLS_PER_ROW, FEWEST_POOL_ROWS = 2**22, 32, 4096
#: A feature stays in a narrowed pool if it tells beside one of this many leading features.
LEADERS = 8
#: Pairs are sought among this many splits of features, on this many rows, and this many are followed up.
PAIR_SPLITS, PAIR_ROWS, PAIRS = 1024, 2048, 4
#: A feature is a near-copy if one that was picked leaves less than this share of its entropy.
NEAR_COPY = 0.5


def picks(data: Dataset, most: int, seed: int) -> list[int]:
    """The whole search, on all of a data set's rows."""
    return list(joint_search(Coded.of(data, LEVELS).codes, data.categorical, data.target, most, seed))


def joint_search(
    levels: CodeColumns, unordered: set[int], target: Target, most: int, seed: int
) -> Iterator[int]:
    """The places of up to `most` features, in order. Each is picked when it is asked for."""
    random = np.random.default_rng(seed)
    bins, told = cut_features(levels, unordered, target)
    cells = max(POOL_CELLS, POOL_CELLS_PER_ROW * len(target.codes))

    def pool_of(places: list[int], count: int) -> Pool:
        rows, _ = sample_rows(target, count, random)
        return Pool(np.stack([bins[place][levels[place][rows]] for place in places]), target.at_rows(rows))

    def room_for(places: list[int]) -> int:
        return max(cells // len(places), FEWEST_POOL_ROWS)

    places = sorted(told, key=lambda place: -told[place])[: max(POOL_FEATURES, 2 * most)]
    needed = max(sum(told[place] > _luck(len(told)) for place in places), most, FEWEST_POOL_FEATURES)
    if room_for(places) < len(target.codes) and needed < len(places):
        # A sample would lose weak features among the noise. So the noise goes, to make room for more rows.
        partners = _partners(pool_of(places, PAIR_ROWS), random)
        places = [places[index] for index in sorted({*range(needed), *partners})]
    pool = pool_of(places, room_for(places))
    return (places[index] for index in _one_by_one(pool, min(most, len(places)), random))


def _luck(features: int) -> float:
    """What the luckiest of so many features of noise would tell."""
    return math.log(features)


def _partners(pool: Pool, random: np.random.Generator) -> set[int]:
    """Features that tell beside a leading one or in a likely pair, beyond what they tell alone."""
    alone, found = pool.alone()[0], set()
    for first in {*range(LEADERS), *_likely_pairs(pool, random)}:
        if len(others := np.flatnonzero(_only_beside(pool, first, alone) > _luck(len(alone)))):
            found |= {first, *others.tolist()}
    return found


def _only_beside(pool: Pool, first: int, alone: Array) -> Array:
    return np.asarray(pool.beside(pool.codes[first])[0] - np.maximum(alone, 0))


def _one_by_one(pool: Pool, count: int, random: np.random.Generator) -> Iterator[int]:
    """A feature scores the least that it tells, alone or beside any one pick.

    As far as it is new, it also scores what it tells on average beyond that, and what it tells only beside
    one pick. The first feature of a pair scores half of what the pair only tells together.
    """
    alone, entropy = pool.alone()
    values = pool.codes.max(axis=1).astype(float) + 1
    luck = _luck(len(alone))
    with_partner = _with_best_partner(pool, alone, random) / 2 - luck
    least, total, together = alone.copy(), np.zeros(len(alone)), np.zeros(len(alone))
    newness, beside_likest = np.where(entropy > 0, 1.0, 0.0), np.zeros(len(alone))
    is_free = np.ones(len(alone), dtype=bool)
    for picked in range(count):
        mean = total / picked if picked else alone
        has_room_for_pair = picked + 2 <= count
        paired = np.maximum(together, with_partner) if has_room_for_pair else together
        scores = least + newness**2 * (mean - least + paired)
        is_useful = is_free & ((newness >= NEAR_COPY) | (beside_likest > luck))
        allowed = np.flatnonzero(is_useful if is_useful.any() else is_free)
        best = int(allowed[scores[allowed].argmax()])
        yield best

        is_free[best] = False
        beside, entropy_left = pool.beside(pool.codes[best])
        # A table of two features has few rows in a cell, and misses weak ones. But beside a pick a feature
        # still tells what it does alone, less at most what it shares with the pick.
        by_chance = (values - 1) * (values[best] - 1) / 2
        shared = row_worth(pool.target) * np.maximum(entropy - entropy_left - by_chance, 0)
        beside = np.maximum(beside, alone - shared)
        least, total = np.minimum(least, beside) if picked else beside, total + beside
        together = np.maximum(together, beside - np.maximum(alone, 0) - luck)
        share_left = entropy_left / np.maximum(entropy, 1e-9)
        beside_likest = np.where(share_left < newness, beside, beside_likest)
        newness = np.minimum(newness, share_left)


def _with_best_partner(pool: Pool, alone: Array, random: np.random.Generator) -> Array:
    """For one feature of each likely pair, what its best partner tells beside it and not alone."""
    found = np.zeros(len(alone))
    for first in _likely_pairs(pool, random):
        found[first] = _only_beside(pool, first, alone).max()
    return found


def _likely_pairs(pool: Pool, random: np.random.Generator) -> list[int]:
    """The first features of the pairs of splits whose product varies most with the class's number."""
    rows, _ = sample_rows(pool.target, PAIR_ROWS, random)
    codes, labels = pool.codes[:PAIR_SPLITS, rows], pool.target.codes[rows]
    # Each feature's most even split comes first, then its next, for as long as there is room.
    splits = []
    for feature, values in enumerate(codes):
        unevenness = np.abs(np.cumsum(np.bincount(values))[:-1] - len(rows) / 2)
        splits += [(turn, feature, limit) for turn, limit in enumerate(np.argsort(unevenness).tolist())]
    if not splits:
        return []
    _, features, limits = np.array(sorted(splits)[:PAIR_SPLITS]).T
    sides = (codes[features] <= limits[:, None]).astype(np.float32)
    sides -= sides.mean(axis=1, keepdims=True)
    products = np.abs((sides * (labels - labels.mean()).astype(np.float32)) @ sides.T)
    strength = np.where(features[:, None] < features, products, 0).max(axis=1)
    return list(dict.fromkeys(features[np.argsort(-strength, kind="stable")].tolist()))[:PAIRS]
