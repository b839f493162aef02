"""Shuffles of any target, one at a time: a ranking's own scan, without its sort or its exact comparisons."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Columns, Target
from featproof.numeric.scans.best_splits import multiway_splits
from featproof.numeric.scans.candidates import Candidates
from featproof.numeric.scans.screen import Screen
from featproof.numeric.scans.tallies import Tally
from featproof.numeric.scoring.kernels import Kernel, both_branches

HELD_COUNTS = 2**17  # a call of the kernel costs much, so tables wait for it until they have this many


@dataclass(frozen=True)
class Rescans:
    """A `screen` saves time on numeric columns."""

    scorer: Kernel
    screen: Screen | None
    multiway: bool
    min_rows: int

    def shuffles(self, target: Target, orders: list[Array]) -> list[Target]:
        weights = target.weights
        return [
            replace(target, codes=target.codes[order], weights=None if weights is None else weights[order])
            for order in orders
        ]

    def best(self, block: Columns, targets: list[Target]) -> Array:
        candidates = Candidates(block, len(targets[0].classes), self.min_rows)
        found = np.full((len(block.places), len(targets)), -np.inf)
        #: By number of branches: tables, and the cell of `found` that each is for.
        waiting: dict[int, list[tuple[Array, Array]]] = defaultdict(list)

        def score_waiting() -> None:
            while waiting:
                tables, cells = (np.concatenate(x, axis=-1) for x in zip(*waiting.popitem()[1], strict=True))
                np.maximum.at(found.reshape(-1), cells, self.scorer.bounds(tables, targets[0].unit)[0])

        held = 0
        for shuffle, target in enumerate(targets if len(candidates) else []):
            for counts, columns in self._contenders(Tally(candidates, target)):
                waiting[counts.shape[1]].append((counts, columns * len(targets) + shuffle))
                if (held := held + counts.size) >= HELD_COUNTS:
                    held = 0
                    score_waiting()
        score_waiting()
        return found

    def _contenders(self, tally: Tally) -> Iterator[tuple[Array, Array]]:
        """Tables among which each column's best is sure to be, and their columns."""
        candidates, categorical = tally.candidates, tally.candidates.block.categorical
        if self.multiway and categorical:
            yield from multiway_splits(tally)
            return
        every = np.arange(len(candidates))
        contenders = self.screen.contenders(tally) if self.screen and not categorical else every
        for splits, left in tally.whole_counts(contenders):
            yield both_branches(left, tally.target.totals), candidates.column_of(splits)
