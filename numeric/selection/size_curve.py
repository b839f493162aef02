"""How many features to keep: the joint search runs without each fold, and is judged on it size by size."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Target
from featproof.numeric.geometry.sparse_codes import CodeColumns
from featproof.numeric.geometry.subset_search import CurvePoint
from featproof.numeric.progress import track
from featproof.numeric.selection.folds import sample_rows, whole_folds
from featproof.numeric.selection.forest import Forest
from featproof.numeric.selection.joint_search import joint_search

SIZES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 140, 200)
TEST_ROWS = 2000  # in a fold
#: The curve ends once this many sizes in a row have not been worth keeping.
PATIENCE = 3
#: A fall in the Brier score matters if it is this share of guessing's, and this share of all that is gained.
SHARE_OF_GUESSING, SHARE_OF_GAIN = 0.002, 0.01
#: One size beats another by this many standard errors of their difference. That keeps noise out.
ERRORS_TO_BEAT = 1.65
#: More features are worth keeping for less: this many standard errors of their own score. A useful feature
#: that is dropped costs more than a useless one that is kept.
ERRORS_TO_KEEP = 0.5


@dataclass(frozen=True)
class Curve:
    """`points` begin with guessing, at size 0. `kept` is the one for the size to keep."""

    points: tuple[CurvePoint, ...]
    all_features: CurvePoint
    kept: CurvePoint
    all_do_better: bool


def size_curve(
    levels: CodeColumns, unordered: set[int], target: Target, top: int | None, folds: int, seed: int
) -> Curve:
    """Up to the size `top`, or else for as long as more features help."""
    most = min(top or SIZES[-1], len(levels))
    parts = [
        _Fold(levels, unordered, target, train, test, most, seed)
        for train, test in whole_folds(target, folds, seed)
    ]
    held_out = _HeldOut(target, parts)
    whole = held_out.losses([part.chances(levels) for part in track(parts, "Judging all features")])

    by_size = {0: held_out.losses([part.guesses for part in parts])}
    for size in track([*(size for size in SIZES if size < most), most], "Judging each size"):
        if size == len(levels):
            by_size[size] = whole
        else:
            by_size[size] = held_out.losses([part.chances(part.first(size)) for part in parts])
        kept = top or held_out.size_to_keep(by_size)
        has_levelled = sum(other > kept for other in by_size) >= PATIENCE
        does_better = held_out.is_worth_more_features if kept else held_out.beats
        if has_levelled and not does_better(whole, by_size[kept]):
            break
    kept = most if top else held_out.size_to_keep(by_size)
    points = {size: held_out.point(size, losses) for size, losses in by_size.items()}
    all_do_better = held_out.beats(whole, by_size[kept])
    return Curve(tuple(points.values()), held_out.point(len(levels), whole), points[kept], all_do_better)


class _Fold:
    """A search and a forest that have seen only the training rows, and a sample of the others."""

    def __init__(
        self,
        levels: CodeColumns,
        unordered: set[int],
        target: Target,
        train: Array,
        test: Array,
        most: int,
        seed: int,
    ) -> None:
        is_known = np.isin(np.arange(len(target.codes)), train)
        known = target.at_rows(np.flatnonzero(is_known))
        self._search = joint_search(levels.where(is_known), unordered, known, most, seed)
        self._picks: list[int] = []
        self._forest = Forest(levels, unordered, target, train, seed)
        sampled, self.weights = sample_rows(target.at_rows(test), TEST_ROWS, np.random.default_rng(seed))
        self.test = test[sampled]
        self.guesses = np.tile(known.totals / len(train), (len(self.test), 1))

    def first(self, size: int) -> list[int]:
        self._picks += islice(self._search, size - len(self._picks))
        return self._picks

    def chances(self, places: Iterable[int]) -> Array:
        return self._forest.chances(places, self.test)


@dataclass(frozen=True)
class _Losses:
    """For each held-out row: whether its class was missed, and the squared error of its probabilities."""

    wrong: Array
    brier: Array


class _HeldOut:
    """The test rows of all folds. The rows of a group count as one draw in a standard error."""

    def __init__(self, target: Target, parts: list[_Fold]) -> None:
        rows = np.concatenate([part.test for part in parts])
        weights = np.concatenate([part.weights for part in parts])
        self._weights, self._labels = weights / weights.sum(), target.codes[rows]
        self._draws = rows if target.subjects is None else target.subjects[rows]
        self._guesses = np.concatenate([part.guesses for part in parts])
        self._needed = np.eye(len(target.classes))[self._labels] - self._guesses
        self._by_guessing = self._mean((self._needed**2).sum(axis=1))

    def losses(self, by_fold: list[Array]) -> _Losses:
        """A forest is too sure of weak features, so its probabilities are drawn towards guessing by the one
        factor that suits them best. That leaves the risk as it is."""
        chances = np.concatenate(by_fold)
        moved = chances - self._guesses
        along, length = (self._mean((moved * other).sum(axis=1)) for other in (self._needed, moved))
        factor = np.clip(along / length, 0, 1) if length else 0
        brier = ((self._needed - factor * moved) ** 2).sum(axis=1)
        return _Losses((chances.argmax(axis=1) != self._labels).astype(float), brier)

    def beats(self, one: _Losses, other: _Losses) -> bool:
        return self._leads(one, other, ERRORS_TO_BEAT * self._standard_error(other.brier - one.brier))

    def is_worth_more_features(self, larger: _Losses, smaller: _Losses) -> bool:
        return self._leads(larger, smaller, ERRORS_TO_KEEP * self._standard_error(larger.brier))

    def _leads(self, one: _Losses, other: _Losses, margin: float) -> bool:
        """By more than the margin, and by enough to matter."""
        score = self._mean(one.brier)
        matters = max(SHARE_OF_GUESSING * self._by_guessing, SHARE_OF_GAIN * (self._by_guessing - score))
        return self._mean(other.brier) - score > max(margin, matters)

    def size_to_keep(self, by_size: dict[int, _Losses]) -> int:
        """The smallest that beats guessing and is about as good as the best, or else 0."""
        best = min(by_size.values(), key=lambda losses: self._mean(losses.brier))
        if not self.beats(best, by_size[0]):
            return 0
        useful = (size for size, losses in by_size.items() if self.beats(losses, by_size[0]))
        return min(size for size in useful if not self.is_worth_more_features(best, by_size[size]))

    def point(self, size: int, losses: _Losses) -> CurvePoint:
        risk, error = self._mean(losses.wrong), self._standard_error(losses.wrong)
        return CurvePoint(size, round(risk, 12), round(error, 12), self._mean(losses.brier))

    def _mean(self, values: Array) -> float:
        return float(self._weights @ values)

    def _standard_error(self, values: Array) -> float:
        by_draw = np.bincount(self._draws, self._weights * (values - self._mean(values)))
        return float(np.sqrt((by_draw**2).sum()))
