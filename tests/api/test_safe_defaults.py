"""IDs, tiny branches, groups, rare classes and the target, in the data commands and the selectors."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.feature_selection import SelectKBest, f_classif
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

import featproof
from featproof.numeric.dataset import Target
from featproof.numeric.selection.folds import whole_folds
from featproof.selection import ConsistencySelector, JointSelector, MetricSelector, score_func

i = np.arange(100)
#: The rows are sorted by class, so their number gives it away.
NUMBERED = pd.DataFrame({"row": i, "noise": i % 3, "weak": (i >= 50) ^ (i % 7 == 0), "other": i % 4})


def text(result):
    return " ".join(repr(result).split())


def test_an_id_is_left_out_with_one_note_unless_it_is_named():
    found = featproof.rank(NUMBERED, i >= 50, permutations=19, resamples=2)
    assert (found.ranking[0].feature, found.ranking[0].column, found.features) == ("weak", 2, 3)
    assert found.identifiers == ("row",) and len(found.notes) == 1 and "are left out: 'row'" in found.notes[0]
    assert featproof.rank(NUMBERED, i >= 50, features="row,weak").ranking[0].feature == "row"
    assert featproof.audit(NUMBERED, i >= 50, metrics="gini").features == 4
    assert featproof.choose(NUMBERED, i >= 50, metrics="gini", repeats=1).metrics["gini"].top_features == (
        "weak",
    )
    with pytest.raises(featproof.InputError, match=r"No feature is left.*features="):
        featproof.select(NUMBERED[["row"]], i >= 50)


@pytest.mark.parametrize(
    "selector", [MetricSelector(k=1), JointSelector(k=1), ConsistencySelector(threshold=0.16)]
)
def test_a_selector_leaves_an_id_out_unless_it_is_named(selector):
    with pytest.warns(UserWarning, match="are left out: 'row'"):
        assert selector.fit(NUMBERED, i >= 50).get_feature_names_out().tolist() == ["weak"]
    selector.set_params(features=["row", "other"])
    with pytest.warns(UserWarning, match="look like IDs"):
        assert selector.fit(NUMBERED.iloc[:, ::-1], i >= 50).get_feature_names_out().tolist() == ["row"]


def test_a_score_function_gives_an_id_the_lowest_score():
    with pytest.warns(UserWarning, match="are left out"):
        scores = score_func(NUMBERED, i >= 50)
    assert len(scores) == 4 and scores[0] == 0 and scores.argmax() == 2


@pytest.mark.parametrize(("name", "identifier"), [("splice", "Instance_name"), ("zoo", "animal")])
def test_public_ids_are_not_selected(data, name, identifier):
    for search in ({"top": 3}, {"p": 1}):
        found = featproof.select(data / f"categorical/{name}.arff", folds=0, **search)
        assert len(found.selected) >= 3 and identifier not in found.selected


def test_the_row_index_of_volcanoes_is_not_chosen(data):
    found = featproof.choose(data / "misordering/volcanoes.data", metrics="gini", top=1, folds=2, repeats=1)
    assert found.metrics["gini"].top_features != ("1",) and "are left out: '1'" in found.notes[0]


@pytest.mark.parametrize("metric", ["gain_ratio", "information_value", "bns"])
def test_a_handful_of_rows_does_not_lead_on_credit(data, metric):
    credit = featproof.load(data / "misordering/credit-g.arff")
    assert featproof.rank(credit, metric=metric).ranking[0].feature == "checking_status"
    assert featproof.rank(credit, metric=metric, min_rows=1).ranking[0].feature != "checking_status"


@pytest.mark.parametrize(("metric", "rows"), [("information_gain", 1), ("gini", 1), ("a*d/(b*c)", 5)])
def test_only_a_metric_that_rewards_tiny_branches_needs_larger_ones(metric, rows):
    assert featproof.rank(NUMBERED[["weak"]], i % 2, metric=metric).min_rows == rows


@pytest.mark.parametrize("metric", ["gain_ratio", "information_value"])
def test_a_rare_class_that_a_feature_isolates_still_leads(metric):
    X, y = np.random.default_rng(0).normal(size=(1000, 6)), np.arange(1000) % 200 == 0
    X[y, 4] += 10
    best = featproof.rank(X, y, metric=metric).ranking[0]
    assert (best.feature, best.branches) == ("x4", ((995, 0), (0, 5)))
    assert featproof.rank(X, y, metric=metric, min_rows=31).ranking[0].branches != best.branches


def test_a_page_records_min_rows_only_if_given_since_that_ends_the_exceptions(tmp_path):
    for given in (None, 5):
        found = featproof.rank(NUMBERED[["weak"]], i % 2, metric="gain_ratio", min_rows=given)
        assert ("min_rows=5" in found.save_html(tmp_path / "r.html").read_text()) == bool(given)


def test_an_unsplit_category_may_have_rare_values_but_not_only_those():
    frame = pd.DataFrame({"nearly constant": i == 1, "colour": np.where(i == 0, 2, i % 2 ^ (i % 5 == 0))})
    found = featproof.rank(
        frame, i % 2, metric="gain_ratio", multiway=True, categorical="all", permutations=19
    )
    assert [(one.split, one.p_value) for one in found.ranking] == [("3 values", 0.05), (None, 1)]
    assert "0 (50: 20% class 1), 1 (49:" in text(found)


def test_an_infinite_score_is_drawn_as_infinite():
    axes = featproof.rank(np.c_[i // 50, i % 3], i >= 50, metric="odds_ratio").plot(ax=Figure().subplots())
    infinite, finite = axes.patches
    assert axes.texts[0].get_text() == "∞" and infinite.get_width() > finite.get_width()


@pytest.mark.parametrize("sizes", [[10] * 20, range(3, 23)])
def test_noise_that_is_constant_within_groups_passes_only_without_them(sizes):
    groups = np.arange(20).repeat(sizes)
    X, y = np.random.default_rng(1).normal(size=(20, 30))[groups], groups % 2

    def passing(X, **options):
        found = featproof.rank(X, y, permutations=99, **options)
        return [one.feature for one in found.ranking if one.adjusted_p_value <= 0.05]

    assert len(passing(X)) > 25 and passing(X, groups=groups) == []
    assert passing(np.c_[X, y + X[:, 0] / 10], groups=groups) == ["x30"]
    assert featproof.select(X, y, groups=groups, folds=3).selected == ()


def test_a_change_within_each_subject_is_found_with_groups():
    random = np.random.default_rng(0)
    X = np.c_[i % 2 + random.normal(size=100) / 2, random.normal(size=100)]
    found = featproof.rank(X, i % 2, groups=i // 2, permutations=39, resamples=4, top=1)
    assert [(one.adjusted_p_value <= 0.05, one.stability) for one in found.ranking] == [(True, 1), (False, 0)]


def test_folds_keep_groups_whole():
    target = Target(i % 3 // 2, ("a", "b"), subjects=i // 7)
    splits = list(whole_folds(target, 4, seed=0))
    assert sorted(np.concatenate([test for _, test in splits])) == list(i)
    assert not any(set(train // 7) & set(test // 7) for train, test in splits)


def test_a_column_of_groups_is_no_feature(tmp_path, run, run_json):
    frame = NUMBERED.drop(columns="row").assign(y=i >= 50, patient=[f"p{row // 5}" for row in i])
    frame.to_csv(file := tmp_path / "d.csv", index=False)
    for command in (["rank"], ["choose", "--metric", "gini", "--repeats", 1], ["select", "--top", 1]):
        found = run_json(*command, file, "--groups", "patient")
        assert (found["target"], found["features"]) == ("y", 3)
    frame.assign(patient=frame.patient.mask(i == 3)).to_csv(file, index=False)
    assert "missing in 1 of 100 rows" in run("rank", file, "--groups", "patient")[2]


@pytest.mark.parametrize("name", ["class", "Label", "TARGET"])
def test_a_target_that_is_not_last_is_ambiguous(tmp_path, run, run_json, name):
    (file := tmp_path / "d.csv").write_text(f"{name},age,sex\nill,60,m\nwell,30,f\nill,70,f\nwell,20,m\n")
    status, _, message = run("rank", file)
    assert status == 2 and all(word in message for word in (repr(name), "'sex'", "--target"))
    assert run_json("rank", file, "--target", name)["target"] == name
    assert run_json("rank", file, "--ignore", name)["target"] == "sex"


def test_the_positive_class_is_shown_and_can_be_set(data, run, run_json):
    file = data / "misordering/credit-g.arff"
    assert "The positive class is 'good'" in " ".join(run("rank", file, "--metric", "f1")[1].split())
    found = run_json("rank", file, "--metric", "f1", "--positive", "bad")
    assert found["positive"] == "bad" and found["ranking"][0]["feature"] == "checking_status"
    counts = max(found["ranking"][0]["branches"], key=lambda branch: branch[1])
    assert found["ranking"][0]["score"] == pytest.approx(2 * counts[1] / (sum(counts) + 300))


def test_one_of_several_classes_can_be_positive():
    assert featproof.rank("sklearn:iris", metric="f1", positive="setosa").classes == ("not setosa", "setosa")
    with pytest.raises(featproof.InputError, match="Its classes are 'setosa', 'versicolor'"):
        featproof.rank("sklearn:iris", positive="rose")


def test_a_copy_of_the_label_gets_a_note():
    frame = pd.DataFrame({"near": (i % 2) ^ (i == 51), "outcome": np.where(i % 2, "yes", "no")})
    (note,) = featproof.rank(frame.assign(outcome=frame.outcome.mask(i == 0)), i % 2).notes
    assert "copies" in note and "'outcome'" in note and "near" not in note


def test_a_level_that_no_p_value_can_reach_is_refused():
    with pytest.raises(featproof.InputError, match="at least 99"):
        MetricSelector(alpha=0.01, permutations=50).fit(NUMBERED, i % 2)


def test_choose_says_how_it_treats_a_rare_class(data):
    found = featproof.choose(data / "categorical/arrhythmia.arff", metrics="gini", top=3, repeats=1)
    assert found.folds == 5 and found.metrics["gini"].score > 0.6
    assert any("to be in every fold: '14' (4), '7' (3), '8' (2)" in note for note in found.notes)


def test_choose_leaves_out_the_folds_that_lack_one_of_two_classes():
    found = featproof.choose(NUMBERED.drop(columns="row"), i < 3, metrics="gini", repeats=1)
    assert found.folds == 3 and any("'True' (3)" in note for note in found.notes)


def test_rivals_are_scored_as_scikit_learn_scores_them_and_the_kept_features_are_shown():
    X = np.random.default_rng(0).normal(size=(200, 10))
    y, cv = (X[:, 3] > 0) ^ (X[:, 8] > 0), StratifiedKFold(3)
    options = {"metrics": "gini", "rivals": ["joint", f_classif], "top": 2, "cv": cv}
    found = featproof.choose(X, y, estimator=GaussianNB(), **options)
    due = cross_val_score(
        make_pipeline(SelectKBest(f_classif, k=2), GaussianNB()), X, y, cv=cv, scoring="roc_auc"
    )
    assert found.metrics["f_classif"].fold_scores == pytest.approx(due)
    assert sorted(found.metrics["joint"].top_features) == ["x3", "x8"]

    found = featproof.choose(X, X[:, 5] > 0, **options | {"cv": 6})
    assert found.selected[0] == "x5" and "keeps x5 and" in text(found)
    widths = [bar.get_width() for bar in found.plot(Figure().subplots()).patches]
    assert len(widths) == 4 and widths[-1] == found.random.score


def test_a_split_shows_its_branches_and_a_constant_column_is_dropped():
    name = "a very long name " * 5 + "with its own end"
    found = featproof.rank(pd.DataFrame({name: i // 50, "u": i % 2}), (i % 10 == 0) & (i >= 50))
    assert found.ranking[0].branches == ((50, 0), (45, 5)) and "50: 0% True 50: 10% True" in text(found)
    assert "Accuracy is 95.00% throughout." in text(found) and text(found).count("95.00%") == 1
    assert name not in text(found) and "own end" in text(found)
