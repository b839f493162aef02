import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.feature_selection import SelectFdr, SelectKBest
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import featproof
from featproof.selection import (
    ConsistencySelector,
    JointSelector,
    MetricSelector,
    permutation_score_func,
    score_func,
)

X, y = load_wine(return_X_y=True, as_frame=True)


@pytest.mark.filterwarnings("ignore::UserWarning")
@parametrize_with_checks(
    [
        MetricSelector(k=2),
        MetricSelector(k=2, permutations=3, resamples=1),
        JointSelector(k=2),
        JointSelector(folds=2),
        ConsistencySelector(),
        ConsistencySelector(smallest=True, budget=50, folds=0),
    ]
)
def test_scikit_learns_estimator_checks(estimator, check):
    check(estimator)


def test_each_rule_keeps_the_top_features_by_name():
    ranking = featproof.rank(X, y).ranking
    selectors = (
        MetricSelector(k=3),
        MetricSelector(percentile=20),
        MetricSelector(threshold=ranking[2].score),
        SelectKBest(score_func, k=3),
    )
    for selector in selectors:
        assert set(selector.fit(X, y).get_feature_names_out()) == {entry.feature for entry in ranking[:3]}


def test_two_rules_at_once_are_refused():
    with pytest.raises(ValueError, match="only one"):
        MetricSelector(k=3, threshold=0.1).fit(X, y)


def test_it_can_be_tuned_in_a_pipeline():
    grid = {"metricselector__k": [1, 6], "metricselector__metric": ["gini", "hellinger"]}
    search = GridSearchCV(make_pipeline(MetricSelector(), GaussianNB()), grid, cv=3).fit(X, y)
    assert search.best_params_["metricselector__k"] == 6 and search.best_score_ > 0.9


@pytest.mark.parametrize("selector", [MetricSelector(k=1), JointSelector(k=1), ConsistencySelector()])
def test_frames_with_text_and_missing_values_keep_their_columns(selector):
    frame = pd.DataFrame({"noise": [1, np.nan, 1, np.nan], "word": ["u", "u", None, None]})
    assert selector.set_output(transform="pandas").fit_transform(
        frame, ["a", "a", "b", "b"]
    ).columns.tolist() == ["word"]


def test_weights_change_the_choice():
    features, labels = np.array([[0, 0], [0, 1], [1, 1], [0, 1]]), [0, 0, 1, 1]
    chosen = [
        MetricSelector(k=1).fit(features, labels, w).get_support().tolist()
        for w in ([1, 9, 9, 1], [9, 1, 1, 9])
    ]
    assert chosen == [[True, False], [False, True]]


def test_only_features_that_beat_chance_are_kept():
    random = np.random.default_rng(0)
    labels = random.integers(0, 2, 200)
    features = random.normal(size=(200, 12)) + np.isin(np.arange(12), [3, 8]) * labels[:, None]
    selector = MetricSelector(alpha=0.05, resamples=4).fit(features, labels)
    assert selector.get_support(indices=True).tolist() == [3, 8]
    assert selector.pvalues_[3] == 1 / 1000 and selector.adjusted_pvalues_[0] > 0.05
    assert selector.stability_[[3, 8]].tolist() == [1, 1]
    assert MetricSelector(k=1, alpha=0.05).fit(features, labels).get_support().sum() == 1
    assert SelectFdr(permutation_score_func).fit(features, labels).get_support(indices=True).tolist() == [
        3,
        8,
    ]
    assert not MetricSelector(alpha=0.05).fit(features, random.permutation(labels)).get_support().any()


def test_a_selector_gives_the_advice_that_it_can_take():
    features = np.c_[np.arange(100) / 7, np.arange(100) % 2]
    labels = (np.arange(100) == 0) | (np.arange(100) % 6 == 1)
    with pytest.warns(UserWarning, match="isolates only 2 of 100 rows.*min_rows="):
        MetricSelector("gain_ratio", k=1, min_rows=1).fit(features, labels)
    assert MetricSelector("gain_ratio", k=1, min_rows=10).fit(features, labels).get_support().tolist() == [
        0,
        1,
    ]
