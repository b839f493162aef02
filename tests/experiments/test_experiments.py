import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

import featproof
from featproof import analysis
from featproof.experiments.geometry import correlation
from featproof.experiments.misordering import (
    boosting,
    landscape,
    landscape_findings,
    methods,
    printed,
    selectors,
)
from featproof.symbolic.catalogue import accuracy, gini, information_gain


@pytest.mark.parametrize(
    ("share", "due"), [(0.5, (0.056, 0.048, 0.008, 0.067)), (0.8, (0.075, 0.059, 0.125, 0.077))]
)
def test_misordering_chances_match_an_independent_simulation(share, due):
    pairs = landscape.Pairs(share, 200_000, seed=0)
    # Each side has a sampling error of about 0.001.
    assert [pairs.rate(metric) for metric in landscape_findings.METRICS] == pytest.approx(due, abs=0.0025)


def test_gradient_maps_match_finite_differences_and_mark_flat_and_infeasible_points():
    def slope(f, p, q):
        return np.array([f(p + 1e-6, q) - f(p - 1e-6, q), f(p, q + 1e-6) - f(p, q - 1e-6)])

    x = slope(lambda p, q: 2 * p * (0.2 - q) ** 2 / (1 - p), 0.15, 0.75)
    y = slope(lambda p, q: p * q + 0.8 - p * (1 - q), 0.15, 0.75)
    found = landscape.misalignment(gini, 0.8, steps=10)
    assert found[7, 1] == pytest.approx(1 - x @ y / np.hypot(*x) / np.hypot(*y), rel=1e-6)
    assert found[1, 1] == landscape.FLAT and np.isnan(found[9, 9])
    assert np.nanmax(landscape.misalignment(accuracy, 0.8)) < 1e-12


def test_boosting_by_gain_is_scikit_learns_adaboost():
    X, y = load_breast_cancer(return_X_y=True)
    train = np.arange(len(y))[np.arange(len(y)) % 5 > 0]
    ours = boosting._boost(featproof.load(X, y), dict(enumerate(X.T)), train, information_gain)
    peer = AdaBoostClassifier(
        DecisionTreeClassifier(criterion="entropy", max_depth=1), n_estimators=10, random_state=0
    )
    assert ours[0] == pytest.approx(list(peer.fit(X[train], y[train]).staged_score(X[train], y[train])))
    assert 0 < sum(ours[2]) < 10


def test_every_selector_finds_the_informative_feature():
    X = np.random.default_rng(0).normal(size=(120, 6))
    problem = selectors.Problem(X, (X[:, 4] > 0).astype(int), seed=0)
    found = {
        name: 4 in select(problem)
        for name, select in selectors.available().items()
        if name != "Random choice"
    }
    assert found == dict.fromkeys(["gain", *printed.TABLE_4], True)


def test_a_wrong_p_value_would_be_marked(monkeypatch):
    assert methods.p_values().status == "reproduced"
    monkeypatch.setitem(printed.TABLE_4, "LASSO", (0.726, 5.89e-15, 90))
    assert methods.p_values().status == "differs"


def test_exceedance_is_the_share_above_the_level_in_each_bin():
    x, share = correlation.exceedance(
        np.array([0.001, 0.009, 0.29, 0.295]), np.array([0.99, 0.5, 0.9, 0.7]), 0.9
    )
    assert (x.tolist(), share.tolist()) == ([0, 0.29], [0.5, 0])


def test_the_analyses_run_on_a_users_own_data_and_metric():
    X, y = make_classification(
        80,
        6,
        n_informative=2,
        n_redundant=0,
        n_clusters_per_class=1,
        class_sep=3,
        shuffle=False,
        random_state=0,
    )
    (recovered,) = analysis.recovery(X, y, relevant=["x0", "x1"], metrics="gini^2").findings
    assert recovered.panels[0].series[0].y[0] == recovered.panels[1].series[0].y[-1] == 1
    assert analysis.boosting(X, y, metric="hellinger", repeats=2).findings[0].panels[0].series[2].y[-1] > 0.9
    assert float(analysis.selection_methods(X, y).findings[0].tables[0].rows[0][1]) > 0.9
    statuses = {one.id: one.status for one in analysis.measure_against_auc(X, y, subsets=10).findings}
    assert statuses["geometry/statement-8a"] == "reproduced"
    assert len(analysis.landscape("abs(a*d - b*c)", pairs=2000).findings[0].panels) == 2
