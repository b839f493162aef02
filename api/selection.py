"""Feature selectors for scikit-learn."""

import math
import warnings
from functools import partial
from numbers import Integral, Real
from typing import Any, Self, Unpack

import narwhals
import numpy as np
import pandas as pd
from narwhals.dependencies import is_into_dataframe, is_polars_dataframe
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from featproof.functions.selecting import select, selectable
from featproof.functions.settings import require_whole, require_whole_or_none
from featproof.functions.splits import rank
from featproof.numeric.arrays import Array
from featproof.numeric.remedies import called_from
from featproof.numeric.selection.joint_search import picks
from featproof.readers.options import LoadKeywords, Names
from featproof.results.splits import Ranking
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.keywords import Let
from featproof.symbolic.typed_metric import MetricLike

__all__ = ["ConsistencySelector", "JointSelector", "MetricSelector", "permutation_score_func", "score_func"]

PERMUTATIONS = 999


class _RankKeywords(LoadKeywords, total=False):
    let: Let
    multiway: bool
    min_rows: int | None
    seed: int
    n_jobs: int | None


_SCORING: _RankKeywords = {"n_jobs": None, "case": "keep"}


def score_func(
    X: Any, y: Any, *, metric: MetricLike = "information_gain", **options: Unpack[_RankKeywords]
) -> Array:
    """Each feature's best score, for SelectKBest and its kin. `options` are those of `featproof.rank`.

    >>> from sklearn.datasets import load_wine
    >>> from sklearn.feature_selection import SelectKBest
    >>> from featproof.selection import score_func
    >>> X, y = load_wine(return_X_y=True, as_frame=True)
    >>> SelectKBest(score_func, k=2).fit(X, y).get_feature_names_out().tolist()
    ['flavanoids', 'od280/od315_of_diluted_wines']
    """
    return _scored(X, y, metric, 0, options)[0]


def permutation_score_func(
    X: Any,
    y: Any,
    *,
    metric: MetricLike = "information_gain",
    permutations: int = PERMUTATIONS,
    **options: Unpack[_RankKeywords],
) -> tuple[Array, Array]:
    """Each feature's best score, and its p-value against shuffled labels, for SelectFdr and SelectFpr.

    No p-value is below 1/(permutations + 1). `options` are those of `featproof.rank`.

    >>> from featproof.selection import permutation_score_func
    >>> X, y = [[row / 10, row % 2] for row in range(40)], [0] * 20 + [1] * 20
    >>> scores, p_values = permutation_score_func(X, y, permutations=99)
    >>> p_values.tolist()
    [0.01, 1.0]
    """
    require_whole(1, permutations=permutations)
    return _scored(X, y, metric, permutations, options)


def _scored(
    X: Any, y: Any, metric: MetricLike, permutations: int, options: _RankKeywords
) -> tuple[Array, Array]:
    ranking = rank(X, y, metric=metric, permutations=permutations, **_SCORING | options)
    _warn(ranking.notes)
    width = ranking.features + len(ranking.identifiers)
    columns = [one.column for one in ranking.ranking]
    return _spread(ranking, "score", columns, width), _spread(ranking, "p_value", columns, width)


def _warn(notes: tuple[str, ...]) -> None:
    for note in notes:
        warnings.warn(note, UserWarning, stacklevel=4)


def _spread(ranking: Ranking, field: str, columns: list[int], width: int) -> Array:
    """Each entry's value, at its column. One that was left out scores no more than any, and has p = 1."""
    values = np.array([getattr(one, field) for one in ranking.ranking], dtype=float)
    spread = np.full(width, 1.0 if field.endswith("p_value") else min(values.min(), 0.0))
    spread[columns] = values
    return spread


def _collected(X: Any) -> Any:
    """A lazy frame's rows, and anything else as it is."""
    frame = narwhals.from_native(X, pass_through=True)
    return frame.collect().to_native() if isinstance(frame, narwhals.LazyFrame) else X


def _heading(X: Any) -> Any:
    """A frame's column names in a pandas frame, where every version of scikit-learn finds them."""
    if hasattr(X, "iloc") or not is_into_dataframe(X):
        return X
    return pd.DataFrame(columns=narwhals.from_native(X).columns)


class _Selector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    def _validated(self, X: Any, y: Any) -> tuple[Any, Any]:
        """A frame is passed on as it is, since its columns have types of their own."""
        X = _collected(X)
        if hasattr(X, "columns") and y is not None:
            validate_data(self, _heading(X), y, skip_check_array=True)
            return X, y
        X, y = validate_data(self, X, y, accept_sparse=True, dtype=None, ensure_all_finite=False)
        check_classification_targets(y)
        return X, y

    def transform(self, X: Any) -> Any:
        """The kept columns. A frame's are picked before it becomes an array, so their types may be any."""
        X = _collected(X)
        if not is_into_dataframe(X):
            return super().transform(X)
        kept = self.get_support(indices=True)
        validate_data(self, _heading(X), reset=False, skip_check_array=True)
        # What scikit-learn makes of one row shows which container `set_output` asks for.
        row = pd.DataFrame(
            np.zeros((1, self.n_features_in_)), columns=getattr(self, "feature_names_in_", None)
        )
        wanted = super().transform(row)
        if is_polars_dataframe(wanted) and is_polars_dataframe(X):
            return X[:, kept]
        frame = (X if hasattr(X, "iloc") else narwhals.from_native(X).to_pandas()).iloc[:, kept]
        return frame.to_numpy() if isinstance(wanted, np.ndarray) else frame

    def _keep(self, columns: Any, notes: tuple[str, ...]) -> Self:
        _warn(notes)
        self.support_ = np.isin(np.arange(self.n_features_in_), columns)
        return self

    def _get_support_mask(self) -> Array:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


class MetricSelector(_Selector):
    """Keeps the features whose best split scores highest. Exact ties go to the earlier column.

    Give at most one of `k` (10 by default, or "all"), `percentile`, and `threshold`, the least score kept.
    `alpha` keeps only features whose adjusted p-value is at most that: all of them, unless one of those three
    is given too. It takes 999 `permutations` by default. The other options are those of `featproof.rank`.

    After `fit`, `ranking_` is the result of `rank`. `scores_`, `pvalues_`, `adjusted_pvalues_` and
    `stability_` have a value for each column, or are None if they were not asked for.

    >>> from sklearn.datasets import load_wine
    >>> from featproof.selection import MetricSelector
    >>> X, y = load_wine(return_X_y=True, as_frame=True)
    >>> MetricSelector("gini", k=2).fit(X, y).get_feature_names_out().tolist()
    ['color_intensity', 'proline']
    """

    def __init__(
        self,
        metric: MetricLike = "information_gain",
        *,
        k: int | str | None = None,
        percentile: float | None = None,
        threshold: float | None = None,
        multiway: bool = False,
        categorical: Names = (),
        n_jobs: int | None = None,
        alpha: float | None = None,
        min_rows: int | None = None,
        permutations: int = 0,
        resamples: int = 0,
        seed: int = 0,
        let: Let = (),
        features: Names | None = None,
        positive: object = None,
    ) -> None:
        self.metric, self.k, self.percentile, self.threshold = metric, k, percentile, threshold
        self.multiway, self.categorical, self.n_jobs = multiway, categorical, n_jobs
        self.alpha, self.min_rows, self.seed = alpha, min_rows, seed
        self.permutations, self.resamples, self.let = permutations, resamples, let
        self.features, self.positive = features, positive

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        self._check_rules()
        X, y = self._validated(X, y)
        with called_from(keywords=self.get_params()):
            self.ranking_ = found = rank(
                X,
                y,
                metric=self.metric,
                let=self.let,
                multiway=self.multiway,
                min_rows=self.min_rows,
                permutations=self.permutations or (0 if self.alpha is None else PERMUTATIONS),
                resamples=self.resamples,
                top=self._count() or None,
                seed=self.seed,
                n_jobs=self.n_jobs,
                categorical=self.categorical,
                features=self.features,
                positive=self.positive,
                groups=groups,
                sample_weight=sample_weight,
                case="keep",
            )
        positions = [entry.position for entry in found.ranking]
        by_column = partial(_spread, found, columns=positions, width=self.n_features_in_)
        self.scores_ = by_column("score")
        self.pvalues_ = by_column("p_value") if found.permutations else None
        self.adjusted_pvalues_ = by_column("adjusted_p_value") if found.permutations else None
        self.stability_ = by_column("stability") if found.resamples else None

        columns = np.array(positions)
        if self.threshold is not None:
            columns = columns[self.scores_[columns] >= self.threshold]
        if self.alpha is not None and self.adjusted_pvalues_ is not None:
            columns = columns[self.adjusted_pvalues_[columns] <= self.alpha]
        return self._keep(columns[: self._count()], found.notes)

    def _count(self) -> int | None:
        """The most features to keep, or None if that is left to their scores and p-values."""
        if self.percentile is not None:
            return math.ceil(round(self.percentile * int(self.n_features_in_) / 100, 9))
        if self.k is not None:
            return None if self.k == "all" else int(self.k)
        return 10 if self.threshold is None and self.alpha is None else None

    def _check_rules(self) -> None:
        if sum(rule is not None for rule in (self.k, self.percentile, self.threshold)) > 1:
            raise InputError("Give only one of k, percentile and threshold.")
        if not (self.k in (None, "all") or (isinstance(self.k, Integral) and self.k >= 0)):
            raise InputError(f'k must be a whole number from 0 up, or "all"; got {self.k!r}.')
        if not (
            self.percentile is None or (isinstance(self.percentile, Real) and 0 <= self.percentile <= 100)
        ):
            raise InputError(f"percentile must lie between 0 and 100; got {self.percentile!r}.")
        if not (self.alpha is None or (isinstance(self.alpha, Real) and 0 < self.alpha <= 1)):
            raise InputError(f"alpha must lie above 0 and be at most 1; got {self.alpha!r}.")
        require_whole(0, permutations=self.permutations)
        if self.alpha is not None and self.alpha < 1 / ((self.permutations or PERMUTATIONS) + 1):
            raise InputError(
                f"With {self.permutations or PERMUTATIONS:,} permutations no p-value can fall to "
                f"alpha={self.alpha:g}, so nothing would be kept. Set permutations to at least "
                f"{math.ceil(1 / self.alpha) - 1:,}."
            )


class JointSelector(_Selector):
    """Keeps `k` features that tell most together, or by default as many as help on held-out rows.

    This is the default search of `featproof.select`, whose options it takes. With `k` there are no folds.
    After `fit`, `order_` has the kept columns in the order in which they were picked. `selection_` has the
    result of `select`, or is None with `k`.

    >>> from sklearn.datasets import load_wine
    >>> from featproof.selection import JointSelector
    >>> X, y = load_wine(return_X_y=True, as_frame=True)
    >>> JointSelector(k=2).fit(X, y).get_feature_names_out().tolist()
    ['flavanoids', 'proline']
    """

    def __init__(
        self,
        k: int | None = None,
        *,
        categorical: Names = (),
        features: Names | None = None,
        folds: int = 5,
        seed: int = 0,
    ) -> None:
        self.k, self.categorical, self.features, self.folds, self.seed = k, categorical, features, folds, seed

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        require_whole_or_none(0, k=self.k)
        require_whole(0, seed=self.seed)
        X, y = self._validated(X, y)
        options: LoadKeywords = {
            "categorical": self.categorical,
            "features": self.features,
            "groups": groups,
            "case": "keep",
        }
        with called_from(keywords=self.get_params()):
            if self.k is None:
                found = select(X, y, folds=self.folds, seed=self.seed, **options)
                positions, notes = list(found.positions), found.notes
            else:
                found, data = None, selectable(X, y, options)
                positions, notes = (
                    [data.positions[place] for place in picks(data, self.k, self.seed)],
                    data.notes,
                )
        self.selection_, self.order_ = found, np.array(positions, dtype=np.int64)
        return self._keep(self.order_, notes)


class ConsistencySelector(_Selector):
    """Keeps an irreducible subset whose μ_p is within `threshold`, by default what all features reach.

    The options are those of `featproof.select`. After `fit`, `selection_` has its result.

    >>> from featproof.selection import ConsistencySelector
    >>> X = [[0, 0, 0], [0, 0, 1], [0, 1, 0], [0, 1, 1]] * 10
    >>> ConsistencySelector().fit(X, [0, 1, 1, 0] * 10).get_feature_names_out().tolist()
    ['x1', 'x2']
    """

    def __init__(
        self,
        p: float | str = 1,
        *,
        threshold: float | None = None,
        bins: int = 5,
        categorical: Names = (),
        smallest: bool = False,
        budget: int | None = None,
        folds: int = 5,
        seed: int = 0,
        features: Names | None = None,
    ) -> None:
        self.p, self.threshold, self.bins, self.categorical = p, threshold, bins, categorical
        self.smallest, self.budget, self.folds, self.seed = smallest, budget, folds, seed
        self.features = features

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        X, y = self._validated(X, y)
        options = self.get_params()
        with called_from(keywords=options):
            self.selection_ = select(X, y, groups=groups, case="keep", **options)
        return self._keep(self.selection_.positions, self.selection_.notes)
