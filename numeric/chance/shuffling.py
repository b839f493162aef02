"""Each feature's best score under shuffled labels. A column is sorted once for a whole batch of shuffles."""

from functools import partial
from typing import Any, Protocol

import numpy as np

from featproof.numeric.arrays import Array, ranges
from featproof.numeric.chance.lanes import MAX_BAND_CELLS, Band, Lanes
from featproof.numeric.chance.rescans import Rescans
from featproof.numeric.dataset import Columns, Dataset, Target
from featproof.numeric.progress import track
from featproof.numeric.scans.screen import Screen
from featproof.numeric.scoring.kernels import Kernel
from featproof.numeric.workers import in_parallel

BATCH_LABELS = 2**23  # shuffled labels held at once
BLOCK_CELLS = 2**17
#: Working out a score for the band costs about as much as scanning this many values.
SCORE_COST = 16


class _Scan(Protocol):
    def shuffles(self, target: Target, orders: list[Array]) -> Any:
        """The shuffles as `best` takes them. In each, row i has the label and weight of row order[i]."""

    def best(self, block: Columns, shuffles: Any, /) -> Array:
        """Best scores, indexed (column, shuffle), and −∞ for a column with no split."""


def shuffled_scores(
    data: Dataset,
    scorer: Kernel,
    permutations: int,
    seed: int,
    multiway: bool = False,
    min_rows: int = 1,
    n_jobs: int | None = None,
) -> Array:
    """Best scores in floats, indexed (feature, shuffle). All features meet the same shuffles."""
    scan, random = _quickest(data, scorer, permutations, multiway, min_rows), np.random.default_rng(seed)
    # Batches are whole multiples of 8 shuffles, so that lanes fill 64-bit words. The surplus is dropped.
    drawn, step = -(-permutations // 8) * 8, max(BATCH_LABELS // data.rows // 8, 1) * 8
    blocks, scores = list(data.blocks(BLOCK_CELLS)), np.full((len(data.names), drawn), -np.inf)
    for start in track(range(0, drawn, step), "Shuffling labels"):
        orders = [_order(data.target, random) for _ in range(min(step, drawn - start))]
        shuffles = scan.shuffles(data.target, orders)
        jobs = (partial(scan.best, block, shuffles) for block in blocks)
        results = in_parallel(jobs, n_jobs if len(blocks) > 1 else 1, "threads")
        for block, found in zip(blocks, track(results, "Scoring shuffles", len(blocks)), strict=True):
            scores[block.places, start : start + step] = found
    return scores[:, :permutations]


def _order(target: Target, random: np.random.Generator) -> Array:
    """For each row, the row whose label it takes.

    Where rows come in groups, each group takes the labels of another, in random order. They are thinned or
    repeated to fit its size, so the totals of the classes may change.
    """
    if target.subjects is None:
        return random.permutation(len(target.codes))
    sizes = np.bincount(target.subjects)
    starts, donors = np.cumsum(sizes) - sizes, random.permutation(len(sizes))
    mixed = np.lexsort((random.random(len(target.codes)), target.subjects))
    turns = ranges(np.zeros_like(sizes), sizes) % sizes[donors].repeat(sizes)
    order = np.empty_like(mixed)
    order[np.argsort(target.subjects, kind="stable")] = mixed[starts[donors].repeat(sizes) + turns]
    return order


def _quickest(data: Dataset, scorer: Kernel, permutations: int, multiway: bool, min_rows: int) -> _Scan:
    target, numeric = data.target, not all(group.categorical for group in data.groups)
    keeps_totals = target.subjects is None or not np.ptp(np.bincount(target.subjects))
    if len(target.classes) == 2 and target.weights is None and keeps_totals:
        band_cells = data.rows * Band.width_for(target.totals)
        if band_cells <= min(data.cells * permutations / SCORE_COST, MAX_BAND_CELLS):
            band = Band(scorer, target.totals) if numeric or not multiway else None
            return Lanes(scorer, target.totals, band, multiway, min_rows)
    # A screen is made for the totals of the classes.
    screen = Screen(scorer.metric, target) if numeric and keeps_totals else None
    return Rescans(scorer, screen, multiway, min_rows)
