"""Cutting numbers where the labels change, and what each feature then tells by itself."""

from collections.abc import Iterator

import numpy as np
from scipy.special import xlogy

from featproof.numeric.arrays import Array, ranges, run_starts
from featproof.numeric.dataset import Target
from featproof.numeric.geometry.sparse_codes import CodeColumns, SparseCodes
from featproof.numeric.selection.evidence import evidence, row_worth

BLOCK_CELLS = 2**16  # levels times classes, of the features that are cut together


def cut_features(
    levels: CodeColumns, unordered: set[int], target: Target
) -> tuple[dict[int, Array], dict[int, float]]:
    """By place: the bin of each of a feature's levels, and the evidence of those bins."""
    bins, told = {}, {}
    for block in _counted(levels, target):
        counts = np.concatenate(list(block.values()), axis=1)
        lengths = np.array([table.shape[1] for table in block.values()])
        starts = np.cumsum(lengths) - lengths
        is_unordered = np.array([place in unordered for place in block])

        opens = _bin_openings(counts, starts[~is_unordered], lengths[~is_unordered], target)
        opens[starts] = True
        binned = np.add.reduceat(counts, np.flatnonzero(opens), axis=1)
        number = np.cumsum(opens) - 1
        when_cut = np.add.reduceat(_evidence(binned, target), number[starts])
        when_whole = np.add.reduceat(_evidence(counts, target), starts)
        # Numbers may be names of things, with no order that the labels follow.
        stays_whole = is_unordered | (when_whole > np.maximum(when_cut, 0) + np.sqrt(2 * lengths))
        for index, place in enumerate(block):
            own = number[starts[index] : starts[index] + lengths[index]]
            own = np.arange(len(own)) if stays_whole[index] else own - own[0]
            bins[place] = own.astype(np.min_scalar_type(own[-1]))
            told[place] = when_whole[index] if stays_whole[index] else when_cut[index]
    return bins, told


def _counted(levels: CodeColumns, target: Target) -> Iterator[dict[int, Array]]:
    """Features' rows, counted by (class, level), a block of features at a time."""
    classes, cells = len(target.classes), 0
    block: dict[int, Array] = {}
    for place, column in levels.stored.items():
        if isinstance(column, SparseCodes):
            block[place] = column.class_counts(target.codes, target.totals).T
        else:
            counts = np.bincount(
                column * np.int64(classes) + target.codes, minlength=(int(column.max()) + 1) * classes
            )
            block[place] = counts.reshape(-1, classes).T
        cells += block[place].size
        if cells >= BLOCK_CELLS:
            yield block
            block, cells = {}, 0
    if block:
        yield block


def _evidence(counts: Array, target: Target) -> Array:
    worth, shares = row_worth(target), np.maximum(target.totals, 1) / len(target.codes)
    return np.asarray(evidence(worth * counts, worth * counts.sum(axis=0), shares[:, None]).sum(axis=0))


def _bin_openings(counts: Array, starts: Array, lengths: Array, target: Target) -> Array:
    """Whether each level opens a bin. Only the features with these starts and numbers of levels are cut."""
    below = np.ascontiguousarray(np.pad(np.cumsum(counts, axis=1), ((0, 0), (1, 0))))
    opens = np.zeros(counts.shape[1], dtype=bool)
    opens[_label_cuts(below, starts, starts + lengths, target)] = True
    opens[_even_cuts(below.sum(axis=0), starts, len(target.codes))] = True
    return opens


def _label_cuts(below: Array, starts: Array, stops: Array, target: Target) -> Array:
    """Each range of levels is cut where that gains most, and its parts again, while the gain beats chance.

    `below` counts the rows before each level, indexed (class, level).
    """
    sizes = np.arange(len(target.codes) + 1)
    size_logs, worth = xlogy(sizes, sizes), row_worth(target)

    def entropy(counts: Array) -> Array:
        return np.asarray(size_logs.take(counts.sum(axis=0)) - size_logs.take(counts).sum(axis=0))

    found = [starts[:0]]
    while (is_wide := stops - starts > 1).any():
        starts, stops = starts[is_wide], stops[is_wide]
        choices, whole = stops - starts - 1, below[:, stops] - below[:, starts]
        cuts, owner = ranges(starts + 1, choices), np.arange(len(starts)).repeat(choices)
        left = below.take(cuts, axis=1) - below[:, starts].repeat(choices, axis=1)
        remaining = entropy(left) + entropy(whole.repeat(choices, axis=1) - left)
        least = np.minimum.reduceat(remaining, np.cumsum(choices) - choices)
        ties = np.flatnonzero(remaining == least[owner])
        best = cuts[ties[run_starts(owner[ties])]]
        # The price of a cut is that of saying where it is, and one nat for each class's new share.
        pays = worth * (entropy(whole) - least) > np.log(choices) + np.count_nonzero(whole, axis=0)
        found.append(best[pays])
        starts, stops = np.concatenate([starts[pays], best[pays]]), np.concatenate([best[pays], stops[pays]])
    return np.concatenate(found)


def _even_cuts(below: Array, starts: Array, rows: int) -> Array:
    """Cuts into a few bins of about equal frequency, since a feature may tell more beside another."""
    bins = int(np.clip(round(rows ** (1 / 3) / 2), 2, 5))
    middles = (below[:-1] + below[1:]) / 2
    wanted = below[starts, None] + rows * np.arange(1, bins) / bins
    cuts = np.searchsorted(middles, wanted.ravel())
    return cuts[cuts < len(middles)]
