"""Which metric selects best: each picks features inside the folds, and a model is scored on the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from scipy import stats

from featproof.numeric.arrays import Array
from featproof.numeric.chance.p_values import LEVEL
from featproof.numeric.chance.tested_ranking import default_top
from featproof.numeric.dataset import Dataset
from featproof.numeric.progress import track
from featproof.numeric.remedies import remedy
from featproof.numeric.scans.pairs import PairCount
from featproof.numeric.scans.unique_splits import unique_splits
from featproof.numeric.selection.models import DEFAULT_MODEL, Fold
from featproof.numeric.selection.rivals import Rival, Selecting
from featproof.numeric.workers import in_parallel
from featproof.symbolic.errors import InputError
from featproof.symbolic.metric import Metric

RANDOM_DRAWS = 5  # subsets in each fold
MAX_SPLITS = 200_000  # misordering rates are estimated from a sample of this many


@dataclass(frozen=True)
class HeldOut:
    """The mean AUC over the folds."""

    score: float
    standard_error: float
    fold_scores: tuple[float, ...]


@dataclass(frozen=True)
class MetricChoice(HeldOut):
    """`p_value` tests that it is no better than random features, allowing for the number of metrics tried.

    `top_features` are those that it selects from all rows. A rival that is no metric has no misordering rate.
    """

    p_value: float
    misordering_rate: float | None
    top_features: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Choice:
    """`recommended` has the best metric, then all that cannot be told from it and score above `random`.

    `selected` has the features that the first of them keeps, and `folds` counts all repeats.
    """

    target: str
    classes: tuple[str, ...]
    positive: str | None
    rows: int
    features: int
    majority: float
    top: int
    folds: int
    model: str
    seed: int
    metrics: dict[str, MetricChoice]
    random: HeldOut
    recommended: tuple[str, ...]
    selected: tuple[str, ...]
    notes: tuple[str, ...]


def choose(
    data: Dataset,
    rivals: Sequence[Rival],
    splits: Sequence[tuple[Array, Array]],
    top: int | None = None,
    estimator: Any = None,
    multiway: bool = False,
    min_rows: int | None = 1,
    seed: int = 0,
    n_jobs: int | None = None,
) -> Choice:
    """`splits` are the folds' training and test rows."""
    features = len(data.places)
    selecting = Selecting(top or default_top(features), multiway, min_rows, seed)
    if selecting.top >= features:
        raise InputError(
            f"Keeping {selecting.top:,} of {features:,} features leaves nothing to choose."
            + remedy("Keep fewer", "top") * (features > 1)
        )
    metrics = [rival for rival in rivals if isinstance(rival, Metric)]
    ranked = [selecting.ranked(data, metric) for metric in metrics]
    if ranked and all((best.tables.branches == 1).all() for best in ranked):
        raise InputError(
            "No feature can be split, so there is nothing to choose."
            + remedy("Allow smaller branches", "min_rows") * any(best.min_rows > 1 for best in ranked)
        )
    rates, notes = _misordering_rates(data, metrics, seed, n_jobs)
    notes += [
        f"{metric.name} ties so many features that {tied} of its top {selecting.top} are picked by the order "
        "of the columns, and its score reflects that order."
        for metric, best in zip(metrics, ranked, strict=True)
        if (tied := selecting.picked_by_position(best)) > selecting.top / 2
    ]

    seeds = np.random.SeedSequence(seed).spawn(len(splits))
    jobs = (
        partial(_scores, Fold(data, train, test, estimator), rivals, selecting, fold_seed)
        for (train, test), fold_seed in zip(splits, seeds, strict=True)
    )
    results = track(in_parallel(jobs, n_jobs, "threads"), "Cross-validating", len(splits))
    *by_rival, by_chance = np.array(list(results)).T
    spread = _Spread(len(splits), float(np.mean([len(test) / len(train) for train, test in splits])))

    found = {
        rival.name: MetricChoice(
            **vars(spread.summary(scores)),
            p_value=min(spread.p_value(scores - by_chance) * len(rivals), 1.0),
            misordering_rate=rates.get(rival.name),
            top_features=tuple(data.names[place] for place in selecting.picks(data, rival)),
        )
        for rival, scores in zip(rivals, by_rival, strict=True)
    }
    recommended = _recommended(found, float(by_chance.mean()), spread)
    return Choice(
        target=data.target.name,
        classes=data.target.classes,
        positive=data.target.positive,
        rows=data.rows,
        features=features,
        majority=int(data.target.totals.max()) / data.rows,
        top=selecting.top,
        folds=len(splits),
        model=DEFAULT_MODEL if estimator is None else " ".join(repr(estimator).split()),
        seed=seed,
        metrics=found,
        random=spread.summary(by_chance),
        recommended=recommended,
        selected=found[recommended[0]].top_features if recommended else (),
        notes=(*data.notes, *notes),
    )


def _scores(
    fold: Fold, rivals: Sequence[Rival], selecting: Selecting, seed: np.random.SeedSequence
) -> list[float]:
    """Each rival's AUC in one fold, then the mean of a few random subsets'."""
    known, auc = fold.data.at_rows(fold.train), cache(fold.auc)
    picked = (selecting.picks(known, rival) for rival in rivals)
    scores = [auc(tuple(sorted(places))) for places in picked]
    random = np.random.default_rng(seed)
    draws = (random.choice(known.places, selecting.top, replace=False) for _ in range(RANDOM_DRAWS))
    return [*scores, float(np.mean([auc(tuple(sorted(draw.tolist()))) for draw in draws]))]


@dataclass(frozen=True)
class _Spread:
    """Errors of means over folds.

    Folds share training rows, so they vary less than fresh samples would. As in the corrected resampled
    t-test, the variance of a mean is taken as that of the folds times 1/folds + test rows/training rows.
    """

    folds: int
    test_to_train: float

    def standard_error(self, scores: Array) -> float:
        return float(np.sqrt(scores.var(ddof=1) * (1 / self.folds + self.test_to_train)))

    def summary(self, scores: Array) -> HeldOut:
        return HeldOut(float(scores.mean()), self.standard_error(scores), tuple(scores.tolist()))

    def p_value(self, gains: Array) -> float:
        """One-sided, for the hypothesis that these differences, fold by fold, are not above 0 on average."""
        # The floor keeps differences that are only rounding, or the same in every fold, from dividing by 0.
        return float(stats.t.sf(gains.mean() / max(self.standard_error(gains), 1e-9), self.folds - 1))


def _recommended(found: dict[str, MetricChoice], by_chance: float, spread: _Spread) -> tuple[str, ...]:
    if all(one.p_value > LEVEL for one in found.values()):
        return ()
    above_chance = (name for name, one in found.items() if one.score > by_chance)
    ordered = sorted(above_chance, key=lambda name: -found[name].score)
    behind = {name: np.subtract(found[ordered[0]].fold_scores, found[name].fold_scores) for name in ordered}
    # Any of a metric's rivals might have come out ahead by luck, so the level is shared among them.
    rivals = max(len(found) - 1, 1)
    return tuple(name for name in ordered if rivals * spread.p_value(behind[name]) > LEVEL)


def _misordering_rates(
    data: Dataset, metrics: Sequence[Metric], seed: int, n_jobs: int | None
) -> tuple[dict[str, float], list[str]]:
    if not metrics:
        return {}, []
    sample = max(2 * MAX_SPLITS // len(data.target.classes), 100)
    unique = unique_splits(data, sample, seed, n_jobs)
    pairs = max(unique.splits.pairs, 1)
    rates = {metric.name: PairCount(metric, unique.splits).misordered / pairs for metric in metrics}
    note = f"The misordering rates are estimated from a sample of {sample:,} splits."
    return rates, [note] if unique.estimated else []
