"""What `select` and `JointSelector` keep by default, on data whose right answer is known."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from matplotlib.figure import Figure

import featproof
from featproof.numeric.dataset import Target
from featproof.numeric.selection.evidence import Pool
from featproof.numeric.selection.folds import sample_rows
from featproof.selection import JointSelector

i = np.arange(1000)


def noise(columns, rows=1000):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(rows, columns))).add_prefix("n")


@pytest.mark.parametrize(
    ("feature", "y"),
    [
        pytest.param(i // 10, i >= 950, id="a tail that equal bins would erase"),
        pytest.param(pd.Categorical(i % 40), i % 2, id="categories that no one split parts"),
        pytest.param(i // 10, (i >= 450) & (i < 550), id="a band in the middle"),
    ],
)
def test_a_whole_feature_is_kept_alone(feature, y):
    found = featproof.select(noise(4).assign(real=feature), y, folds=3)
    assert found.selected == ("real",) and found.held_out_risk < 0.005


def test_numbers_that_name_things_are_left_whole():
    assert JointSelector(k=1).fit(noise(20).assign(store=i % 40), i % 2).order_.tolist() == [20]


def test_a_pair_that_only_tells_together_is_found():
    X = noise(300).to_numpy()
    assert sorted(JointSelector(k=2).fit(X, (X[:, 7] > 0) ^ (X[:, 200] > 0)).order_) == [7, 200]
    codes = np.random.default_rng(0).integers(0, 4, (1000, 60))
    selector = JointSelector(k=2, categorical="all").fit(codes, (codes[:, 9] + codes[:, 50]) % 2)
    assert sorted(selector.order_) == [9, 50]


def test_near_copies_and_many_values_come_after_weak_features():
    random, X = np.random.default_rng(1), noise(3)
    y = 2 * X.n0 + 0.6 * X.n1 + 0.6 * X.n2 + random.logistic(size=1000) > 0
    for copy in range(4):
        X[f"copy {copy}"] = X.n0 + 0.1 * random.normal(size=1000)
    X["postcode"] = pd.Categorical(random.integers(0, 400, 1000))
    first, *others = X.columns[JointSelector(k=3).fit(X, y).order_]
    assert first.startswith(("n0", "copy")) and sorted(others) == ["n1", "n2"]


def test_on_long_data_weak_features_and_a_pair_are_not_lost_by_sampling_rows():
    random = np.random.default_rng(0)
    X = random.integers(0, 2, (40_000, 800), dtype=np.int8)
    odds = 0.15 * X[:, :10].sum(axis=1) + (X[:, 500] ^ X[:, 700]) - 1.25
    picked = JointSelector(k=12).fit(X, odds + random.logistic(size=len(X)) > 0).order_
    assert sorted(picked) == [*range(10), 500, 700]


def test_on_few_rows_every_feature_that_helps_is_kept():
    X = noise(20, rows=400)
    y = X.iloc[:, :8].sum(axis=1) + np.random.default_rng(1).logistic(size=400) > 0
    kept = featproof.select(X, y).columns
    assert set(kept) >= set(range(8)) and len(kept) <= 10


def test_evidence_is_each_rows_class_predicted_from_the_others():
    random = np.random.default_rng(0)
    codes, labels = random.integers(0, 3, (2, 40)), random.integers(0, 2, 40)

    def share(row, cell, expected):
        others = labels[cell & (np.arange(40) != row)]
        return ((others == labels[row]).sum() + 4 * expected) / (len(others) + 4)

    due = 0
    for row in range(40):
        same, same_given = codes == codes[:, [row]]
        without = share(row, same_given, np.mean(labels == labels[row]))
        due += np.log(share(row, same & same_given, without) / without)
    told, entropy_left = Pool(codes, Target(labels, ("no", "yes"))).beside(codes[1])
    assert told[0] == pytest.approx(due) and entropy_left[1] == 0


def test_a_sample_keeps_rare_classes_whole_and_weighs_the_others():
    target = Target(np.repeat([0, 1, 2], [900, 10, 90]), ("a", "b", "c"))
    rows, weights = sample_rows(target, 110, np.random.default_rng(0))
    assert np.bincount(target.codes[rows]).tolist() == [50, 10, 50]
    assert np.bincount(target.codes[rows], weights) == pytest.approx([900, 10, 90])


def test_wide_noise_which_picking_outside_the_folds_would_fit_gives_nothing():
    found = featproof.select(noise(300, rows=80), np.arange(80) % 2)
    assert found.selected == () and found.held_out_risk == found.measure == 0.5
    assert all(point.held_out_risk > 0.35 for point in found.curve)
    assert repr(found).startswith("Keep none of the 300 features")


def test_credit_is_not_memorised(data):
    found = featproof.select(data / "misordering/credit-g.arff")
    assert found.selected[0] == "checking_status" and len(found.selected) <= 10
    assert found.held_out_risk < found.majority_risk - 0.025


def test_good_features_of_madelon_are_judged_good(data):
    assert featproof.select(data / "misordering/madelon.mat", top=6, folds=2).held_out_risk < 0.22


def test_the_command_writes_a_page_and_a_csv(tmp_path, run_json):
    frame = noise(3, rows=200).rename(columns={"n0": "=<b>"}).assign(id=range(200))
    frame = frame[["id", "n1", "=<b>", "n2"]].assign(y=frame["=<b>"] > 0.3)
    frame.to_csv(file := tmp_path / "d.csv", index=False)
    page, table = tmp_path / "s.html", tmp_path / "s.csv"
    found = run_json("select", file, "--top", 2, "--html", page, "--csv", table)
    assert found["selected"][0] == "=<b>" and (found["columns"][0], found["features"]) == (2, 3)
    assert [point["size"] for point in found["curve"]] == [0, 1, 2] and found["all_features"]["size"] == 3
    assert found["held_out_risk"] == found["curve"][2]["held_out_risk"] < 0.1
    assert found["curve"][0]["standard_error"] == pytest.approx(0.035, abs=0.002)
    assert found["measure"] == featproof.measure(file, features=found["selected"]).measure
    assert pd.read_csv(table)["feature"][0] == "'=<b>"
    assert "=&lt;b&gt;" in page.read_text() and "top=2" in page.read_text()


def test_the_plot_has_the_curve_beside_all_features_and_guessing():
    found = featproof.select(noise(2, rows=60), noise(2, rows=60).n1 > 0, folds=2)
    lines = {line.get_label(): line.get_ydata() for line in found.plot(Figure().subplots()).lines}
    assert list(lines["the first picks"]) == [point.held_out_risk for point in found.curve]
    assert lines["all features"][0] == found.all_features.held_out_risk
    assert lines["guessing"][0] == found.curve[0].held_out_risk
    assert found.to_frame()["feature"].tolist() == ["n1"]


@pytest.mark.parametrize("option", [{"p": 1}, {"threshold": 0.1}, {"smallest": True}])
def test_the_consistency_search_is_asked_for_by_its_options(option):
    X, y = np.arange(40)[:, None] % [2, 3], np.arange(40) % 2
    assert featproof.select(X, y, **option).search == "consistency"
    with pytest.raises(featproof.InputError, match="Choose one"):
        featproof.select(X, y, top=1, **option)


def test_a_fixed_size_needs_no_folds():
    X, y = noise(5, rows=60), np.arange(60) % 2
    found, selector = featproof.select(X, y, top=3, folds=0), JointSelector(k=3).fit(X, y)
    assert (found.curve, found.held_out_risk, selector.selection_) == ((), None, None)
    assert found.columns == tuple(selector.order_) and JointSelector(k=9).fit(X, y).get_support().all()


def test_a_sparse_matrix_stays_sparse_and_selects_as_its_dense_copy():
    random = np.random.default_rng(0)
    X = scipy.sparse.random_array((40_000, 2_000), density=0.001, random_state=random, format="csc")
    y = X[:, [5, 900]].sum(axis=1) > 0
    tracemalloc.start()
    picked = JointSelector(k=2).fit(X, y).order_
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sorted(picked) == [5, 900] and peak < 40_000 * 2_000 / 2  # half a byte a cell

    small = random.integers(0, 3, (120, 4)) * (random.random((120, 4)) < 0.5)
    dense, sparse = (
        featproof.select(kind(small), small[:, 2] > 0, folds=2) for kind in (np.array, scipy.sparse.csr_array)
    )
    assert sparse.selected == dense.selected == ("x2",) and sparse.held_out_risk == 0
