"""The audit of a data set: how often each metric misorders its splits, and what that costs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from featproof.numeric.arrays import Array, pairs_within
from featproof.numeric.dataset import Dataset
from featproof.numeric.progress import track
from featproof.numeric.scans.pairs import PairCount, Settled, Splits
from featproof.numeric.scans.ranking import BestSplits
from featproof.numeric.scans.split_rules import Cut, describe, threshold
from featproof.numeric.scans.unique_splits import UniqueSplits, rate_interval, unique_splits
from featproof.numeric.scoring.kernels import Rows, correct_count, kernel
from featproof.numeric.scoring.orientation import split_kernel
from featproof.symbolic.catalogue import accuracy
from featproof.symbolic.metric import Metric

DIGITS = 50
EXAMPLES = 3
CLOUD = 2500


@dataclass(frozen=True)
class NamedSplit:
    """With sample weights, `table` counts in units of the weights' greatest common divisor."""

    feature: str
    split: str
    table: Rows
    score: float
    accuracy: float


@dataclass(frozen=True)
class MisorderedPair:
    """`gap` is the preferred split's score minus the other's; each of its digits is certified."""

    preferred: NamedSplit
    more_accurate: NamedSplit
    accuracy_lost: float
    gap: str


@dataclass(frozen=True)
class MetricAudit:
    misordered: int
    undecided: int
    borderline: int
    rate: float
    rate_interval: tuple[float, float] | None
    settled: Settled
    float_misjudged: int
    closest: tuple[MisorderedPair, ...]
    worst: tuple[MisorderedPair, ...]
    top_split: NamedSplit
    top_split_loss: float
    top_features: tuple[str, ...]
    top_overlap: int
    #: Score and accuracy of up to CLOUD splits, for figures.
    cloud: Array = field(repr=False, compare=False, metadata={"json": False})


@dataclass(frozen=True, repr=False)
class Audit:
    """With a sample, `unique_splits` and `pairs` count the sample, and `estimated_unique_splits` is set.

    `above_majority` counts the unique splits that are more accurate than guessing the majority, and
    `told_apart` the pairs whose accuracies differ: no others can be misordered.
    """

    target: str
    classes: tuple[str, ...]
    rows: int
    features: int
    majority: float
    unique_splits: int
    estimated_unique_splits: int | None
    pairs: int
    distinct_accuracies: int
    decimals: int | None
    least_misordering: tuple[str, ...]
    most_accurate: NamedSplit
    top_features: tuple[str, ...]
    metrics: dict[str, MetricAudit]
    notes: tuple[str, ...]
    above_majority: int
    told_apart: int


def audit(
    data: Dataset,
    metrics: Sequence[Metric],
    decimals: int | None = None,
    top: int = 10,
    sample: int | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> Audit:
    for metric in metrics:
        metric.require_splits_of(len(data.target.classes))
    unique = unique_splits(data, sample, seed, n_jobs)
    splits = unique.splits

    def leaders(metric: Metric, bounds: Array) -> tuple[NamedSplit, list[int]]:
        unsplit = split_kernel(metric, len(splits.totals)).precise_bounds((tuple(splits.totals.tolist()),))[2]
        places = unique.contenders(bounds[1], bounds[2], unsplit, min(top, len(data.names)), len(data.names))
        return _leaders(BestSplits(data.only(places), metric, n_jobs=n_jobs), top)

    most_accurate, by_accuracy = leaders(
        accuracy, kernel(accuracy, len(splits.totals)).bounds(splits.counts, splits.unit)
    )
    pairs = splits.pairs
    found = {}
    for metric in track(metrics, "Counting pairs"):
        count = PairCount(metric, splits, decimals)
        top_split, features = leaders(metric, count.bounds)
        rate = count.misordered / max(pairs, 1)
        shown = np.unique(np.linspace(0, len(splits) - 1, CLOUD).astype(int))
        found[metric.name] = MetricAudit(
            misordered=count.misordered,
            undecided=count.settled.undecided,
            borderline=count.settled.total,
            rate=rate,
            rate_interval=rate_interval(rate, len(splits)) if unique.estimated else None,
            settled=count.settled,
            float_misjudged=count.float_errors,
            closest=tuple(_pair(data, unique, count, pair, DIGITS) for pair in count.closest(EXAMPLES)),
            worst=tuple(_pair(data, unique, count, pair, 6) for pair in count.worst(EXAMPLES)),
            top_split=top_split,
            top_split_loss=_lost(top_split.table, most_accurate.table),
            top_features=tuple(data.names[place] for place in features),
            top_overlap=len(set(features) & set(by_accuracy)),
            cloud=_cloud(count, splits, count.order[shown]),
        )
    fewest = min(result.misordered for result in found.values())
    return Audit(
        target=data.target.name,
        classes=data.target.classes,
        rows=data.rows,
        features=len(data.names),
        majority=int(splits.totals.max()) / int(splits.totals.sum()),
        unique_splits=len(splits),
        estimated_unique_splits=unique.estimated,
        pairs=pairs,
        distinct_accuracies=int(splits.accuracy_ranks.max()) + 1,
        decimals=decimals,
        least_misordering=tuple(name for name, result in found.items() if result.misordered == fewest),
        most_accurate=most_accurate,
        top_features=tuple(data.names[place] for place in by_accuracy),
        metrics=found,
        notes=data.notes,
        above_majority=int((splits.correct > splits.totals.max()).sum()),
        told_apart=pairs - pairs_within(np.bincount(splits.accuracy_ranks)),
    )


def _leaders(best: BestSplits, top: int) -> tuple[NamedSplit, list[int]]:
    """The best split of all, and the places of the top features."""
    place, cut = next((place, cut) for place in best.order if (cut := best.cuts[place]))
    table = best.tables[place]
    score = best.scorer.polished(best.bounds[:, [place]], lambda _: table, best.data.target.unit)[0]
    return _named(best.data, cut, table, score), best.order[:top].tolist()


def _named(data: Dataset, cut: Cut, table: Rows, score: float) -> NamedSplit:
    share = correct_count(table) / sum(map(sum, table))
    return NamedSplit(data.names[cut.place], describe(cut, data, threshold(cut)), table, float(score), share)


def _lost(chosen: Rows, better: Rows) -> float:
    return (correct_count(better) - correct_count(chosen)) / sum(map(sum, chosen))


def _pair(
    data: Dataset, unique: UniqueSplits, count: PairCount, pair: tuple[int, int], digits: int
) -> MisorderedPair:
    tables = unique.splits.tables(np.array(pair))
    scores = count.kernel.polished(count.bounds[:, pair], tables.__getitem__, data.target.unit)
    first, second = (_named(data, unique.cut(pair[i]), tables[i], scores[i]) for i in (0, 1))
    _, low, high = count.bounds[:, pair].tolist()
    ends = {f"{end:.{digits}g}" for end in (low[0] - high[1], high[0] - low[1])}
    gap = ends.pop() if len(ends) == 1 else count.judge.difference(tables[0], tables[1], digits)
    return MisorderedPair(first, second, _lost(*tables), gap)


def _cloud(count: PairCount, splits: Splits, shown: Array) -> Array:
    return np.stack([count.bounds[0][shown], (splits.correct[shown] / splits.totals.sum()).astype(float)])
