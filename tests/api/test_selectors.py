import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import featproof
from featproof.selection import ConsistencySelector, MetricSelector, score_func

X, y = load_wine(return_X_y=True, as_frame=True)


@pytest.mark.filterwarnings("ignore::UserWarning")
@parametrize_with_checks([MetricSelector(k=2), ConsistencySelector()])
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


@pytest.mark.parametrize("selector", [MetricSelector(k=1), ConsistencySelector()])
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
