"""The conclusions that audit, choose, rank and select draw, on data whose right answer is known."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from matplotlib.figure import Figure
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression, RidgeClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

import featproof
from featproof.numeric.selection import choosing
from featproof.numeric.selection.models import mean_auc
from featproof.selection import ConsistencySelector, MetricSelector


@pytest.fixture(scope="module")
def rare_class():
    """4,000 rows, 6% positives, 60 continuous noise columns, then five weak four-valued signals."""
    random = np.random.default_rng(0)
    y = random.random(4000) < 0.06
    shifted = random.choice(4, (4000, 5), p=[0.15, 0.2, 0.28, 0.37])
    signals = np.where(y[:, None], shifted, random.integers(0, 4, (4000, 5)))
    return featproof.load(np.hstack([random.normal(size=(4000, 60)), signals]), y)


@pytest.fixture(scope="module")
def one_signal():
    random = np.random.default_rng(0)
    y = random.integers(0, 2, 150)
    return random.normal(size=(150, 12)) + 1.5 * np.outer(y, np.arange(12) == 4), y


def text(result):
    return " ".join(repr(result).split())


def test_with_a_rare_class_audit_gives_no_advice(rare_class, tmp_path):
    found = featproof.audit(rare_class, metrics="gain_ratio,gini")
    assert found.least_misordering == ("gain_ratio",) and found.told_apart < found.pairs / 1000
    assert text(found).startswith("The classes are so unequal that accuracy tells few splits apart")
    assert "93.80% of the rows" in text(found) and "featproof choose" in text(found)
    assert "trust" not in found.save_html(tmp_path / "a.html").read_text()


def test_with_a_rare_class_choose_rejects_the_metric_that_misorders_least(rare_class):
    found = featproof.choose(rare_class, metrics="gain_ratio,information_gain", top=5, repeats=1)
    ratio, gain = found.metrics.values()
    assert found.recommended == ("information_gain",) and ratio.misordering_rate < gain.misordering_rate
    assert ratio.score < 0.57 and found.random.score < 0.57 and gain.score > 0.66


def test_with_a_rare_class_rank_points_out_tiny_branches_and_min_rows_cures_them(rare_class):
    assert (
        "isolates only 2 of 4,000 rows"
        in featproof.rank(rare_class, metric="gain_ratio", min_rows=1).notes[0]
    )
    found = featproof.rank(rare_class, metric="gain_ratio", min_rows=400)
    assert not found.notes and sum(one.column >= 60 for one in found.ranking[:5]) >= 4


def test_where_no_split_beats_guessing_audit_says_so_and_prints_no_zeros():
    found = featproof.audit(np.arange(200)[:, None] % [4, 5, 7], np.arange(200) < 20)
    assert (found.above_majority, found.told_apart) == (0, 0)
    assert text(found).startswith("No split beats guessing the majority. The classes are so unequal")
    assert "0.00%" not in text(found).replace("90.00%", "") and "<table" not in found._repr_html_()


def test_choose_scores_what_scikit_learn_scores_for_the_same_pipeline(one_signal):
    cv = StratifiedKFold(4, shuffle=True, random_state=0)
    for model in (GaussianNB(), RidgeClassifier()):
        found = featproof.choose(*one_signal, metrics="gini", top=3, estimator=model, cv=cv)
        pipeline = make_pipeline(MetricSelector("gini", k=3, min_rows=1), model)
        due = cross_val_score(pipeline, *one_signal, cv=cv, scoring="roc_auc")
        assert found.metrics["gini"].fold_scores == pytest.approx(due)
        assert found.metrics["gini"].standard_error == pytest.approx(
            due.std(ddof=1) * (1 / 4 + 1 / 3) ** 0.5, 0.01
        )


def test_the_score_of_several_classes_is_scikit_learns():
    random = np.random.default_rng(0)
    labels, scores = random.integers(0, 3, 50), random.dirichlet([1, 1, 1], 5)[random.integers(0, 5, 50)]
    assert mean_auc(labels, scores, np.arange(3)) == pytest.approx(
        roc_auc_score(labels, scores, multi_class="ovr")
    )


def test_guessing_the_majority_earns_nothing(one_signal):
    found = featproof.choose(*one_signal, metrics="gini", estimator=DummyClassifier(), repeats=1)
    assert (found.metrics["gini"].score, found.random.score, found.recommended) == (0.5, 0.5, ())


def test_choose_recommends_nothing_on_wide_noise_which_selection_outside_the_folds_would_fit():
    random = np.random.default_rng(0)
    found = featproof.choose(random.normal(size=(80, 500)), np.arange(80) % 2, metrics="gini", repeats=1)
    assert found.recommended == () and found.metrics["gini"].score < 0.65
    assert text(found).startswith("No metric is recommended")


def test_choose_takes_mixed_and_missing_values_and_recommends_all_that_tie(tmp_path, run_json):
    random = np.random.default_rng(0)
    y = random.integers(0, 3, 120)
    frame = pd.DataFrame(random.normal(size=(120, 8))).mask(random.random((120, 8)) < 0.2).add_prefix("n")
    frame = frame.assign(word=np.array(["<b>", "v", None])[y], label=y)
    frame.to_csv(file := tmp_path / "d.csv", index=False)
    arguments = ("--metric", "gini", "--metric", "chi_square", "--top", 1, "--seed", 3, "--repeats", 1)
    found = run_json("choose", file, *arguments, "--ignore", "n0", "--html", tmp_path / "c.html")
    assert found["recommended"] == ["gini", "chi_square"] and found["metrics"]["gini"]["score"] == 1
    assert found["random"].keys() >= {"score", "standard_error"}
    page = (tmp_path / "c.html").read_text()
    assert all(fact in page for fact in (str(file), "ignore=", "top=1", "<td>3</td>", "featproof 0."))


def test_choose_says_when_the_order_of_the_columns_did_the_selecting():
    X, y = np.arange(200)[:, None] % [4, 5, 7], np.arange(200) < 20
    (note,) = featproof.choose(X, y, metrics="accuracy", folds=2, repeats=1).notes
    assert note.startswith("accuracy ties so many features")


def test_a_metric_below_random_features_is_not_recommended_however_wide_its_error():
    def metric(p_value, *scores):
        return choosing.MetricChoice(np.mean(scores), 0, scores, p_value, 0, ())

    found = {"good": metric(0.01, 0.7, 0.7), "near": metric(1, 0.9, 0.4), "poor": metric(1, 0.8, 0.1)}
    assert choosing._recommended(found, 0.5, choosing._Spread(2, 1)) == ("good", "near")


def test_a_splitter_is_given_the_groups(one_signal):
    found = featproof.choose(*one_signal, metrics="gini", cv=GroupKFold(3), groups=np.arange(150) % 3)
    assert found.folds == 3 and found.metrics["gini"].top_features[0] == "x4"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"groups": np.arange(30) // 3}, "The class 'True' has too few rows, or groups"),
        ({"cv": 3, "groups": np.arange(30) % 5}, "one group on both sides"),
        ({"rivals": "relief"}, "takes joint, f_classif"),
        ({"rivals": lambda X, y: [1]}, "one score for each of the 4 features"),
        ({"cv": KFold(3)}, "Fold 1 has no training row of the class 'True'"),
        ({"cv": GroupKFold(2)}, "cv cannot split the 30 usable rows"),
        ({"cv": GroupKFold(2), "groups": [1, 2]}, "Give one group a row"),
        ({"folds": 3, "top": 4}, "Keeping 4 of 4 features leaves nothing to choose"),
        ({"folds": 3, "min_rows": 16}, "No feature can be split.*min_rows="),
        ({"seed": None}, "whole number"),
        ({"folds": 1}, "at least 2"),
        ({"estimator": LinearRegression()}, "classifier"),
        ({"sample_weight": np.arange(1, 31)}, "no sample weights"),
        ({"metric": "gini"}, "Did you mean 'metrics'"),
    ],
)
def test_choose_says_what_is_wrong(options, cause):
    with pytest.raises(featproof.InputError, match=cause):
        featproof.choose(np.arange(120).reshape(30, 4) % 7, np.arange(30) < 3, **options)


def test_a_ranking_gives_a_frame_a_plot_and_positions_in_the_users_table(tmp_path, run, run_json):
    (file := tmp_path / "d.csv").write_text(
        "id,y,u,$v^$\n" + "".join(f"{i},{i % 2},{i % 3},{i % 2}\n" for i in range(30))
    )
    found = featproof.rank(file, target="y", ignore="id", permutations=19)
    frame = found.to_frame()
    assert frame[["feature", "column", "position"]].to_numpy().tolist() == [["$v^$", 1, 3], ["u", 0, 2]]
    assert "p_value" in frame and "stability" not in frame
    axes = found.plot(ax=Figure().subplots())
    axes.figure.savefig(tmp_path / "bars.png")
    assert [bar.get_width() for bar in axes.patches] == frame["score"].tolist()

    flags = ("--target", "y", "--permutations", 19, "--resamples", 2, "--min-rows", 2, "--seed", 5)
    best = run_json("rank", file, *flags, "--html", tmp_path / "r.html", "--csv", tmp_path / "r.csv")[
        "ranking"
    ][0]
    assert (best["p_value"], best["adjusted_p_value"], best["stability"]) == (0.05, 0.05, 1)
    assert pd.read_csv(tmp_path / "r.csv").columns[-3:].tolist() == [
        "p_value",
        "adjusted_p_value",
        "stability",
    ]
    assert all(fact in (tmp_path / "r.html").read_text() for fact in (str(file), "min_rows=2", "<td>5</td>"))
    assert "--permutations must be a whole number" in run("rank", file, "--permutations", -1)[2]


def test_a_sparse_matrix_takes_names():
    matrix = scipy.sparse.csr_array([[1, 0], [1, 0], [1, 2], [0, 2]])
    assert featproof.rank(matrix, [0, 0, 1, 1], names=["the", "spam"]).ranking[0].feature == "spam"


def test_a_group_for_each_row_gets_a_warning_and_a_held_out_risk_of_guessing():
    random = np.random.default_rng(0)
    found = featproof.select(random.integers(0, 5, (20_000, 20)), random.integers(0, 2, 20_000), p=1)
    assert found.bayes_risk == 0 and found.groups > 19_900
    assert found.held_out_risk == pytest.approx(0.5, abs=0.015)
    assert "groups" in found.notes[0] and "does not generalise" in found.notes[1]


@pytest.mark.parametrize("smallest", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_noisy_xor_keeps_both_of_its_bits(seed, smallest):
    random = np.random.default_rng(seed)
    X, flipped = random.integers(0, 2, (1000, 20)), np.arange(1000) < 50
    selector = ConsistencySelector(threshold=0.05, smallest=smallest).fit(X, X[:, 2] ^ X[:, 5] ^ flipped)
    found = selector.selection_
    assert (found.selected, found.smallest, found.notes) == (("x2", "x5"), smallest or None, ())
    assert found.held_out_risk == found.bayes_risk == 0.05


def test_the_luckiest_pair_of_noise_does_not_flatter_the_held_out_risk():
    risks = []
    for seed in range(6):
        random = np.random.default_rng(seed)
        X, y = random.integers(0, 3, (100, 25)), np.arange(100) % 2
        found = featproof.select(X, y, threshold=0.36, smallest=True)
        risks.append((found.bayes_risk, found.held_out_risk))
    given, held_out = np.mean(risks, axis=0)
    assert given <= 0.36 and held_out > 0.44


@pytest.mark.parametrize("p", [1, 2, "inf"])
@pytest.mark.parametrize("container", [np.array, scipy.sparse.csr_array])
def test_no_subset_is_smaller_than_the_smallest(p, container):
    for seed in range(4):
        random = np.random.default_rng(seed)
        X, y = random.integers(-1, 1 + seed % 2, (24, 7)), random.integers(0, 3, 24)
        coded = featproof.geometry.CategoricalData(tuple(range(7)), tuple(map(tuple, X)), tuple(y))

        def power(subset, coded=coded):
            return featproof.geometry.measure_power(coded.project(subset), p)

        found = featproof.select(container(X), y, p=p, smallest=True, folds=2)
        smaller = combinations(range(7), len(found.columns) - 1)
        assert found.smallest and power(found.columns) == power(range(7))
        assert all(power(subset) > power(range(7)) for subset in smaller)


def test_a_search_that_runs_out_of_budget_says_so(tmp_path, run_json):
    X = np.random.default_rng(1).integers(0, 2, (300, 30))
    pd.DataFrame(X).add_prefix("x").assign(y=X[:, [3, 11, 20]].sum(axis=1) % 2).to_csv(
        file := tmp_path / "d.csv", index=False
    )
    short = run_json("select", file, "--smallest", "--budget", 100, "--folds", 0, status=3)
    assert (short["smallest"], short["at_least"], short["held_out_risk"]) == (False, 2, None)
    assert len(short["selected"]) > 3 and "--budget" in short["notes"][-1]
    whole = run_json("select", file, "--smallest", "--folds", 2)
    assert (whole["selected"], whole["smallest"], whole["held_out_risk"]) == (["x3", "x11", "x20"], True, 0)
