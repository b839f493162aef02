"""The catalogue's values against other people's code, or else against the sources' formulas."""

import math
import warnings
from functools import cache
from itertools import product

import numpy as np
import pycm
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial import distance
from sklearn import feature_selection
from sklearn import metrics as learn

import featproof
from featproof.symbolic.catalogue import CATALOGUE


def labels(table):
    """The class and the branch of each row."""
    branches, classes = np.indices(np.shape(table)).reshape(2, -1)
    return np.repeat(classes, np.ravel(table)), np.repeat(branches, np.ravel(table))


def spreads(table):
    return (np.array(table) / np.sum(table, axis=0)).T


@cache
def matrix(table):
    return pycm.ConfusionMatrix(matrix=np.transpose(table).tolist())


def of_positives(name):
    return lambda table: getattr(matrix(table), name)[1]


def overall(name):
    return lambda table: getattr(matrix(table), name)


def on_labels(function, **options):
    return lambda table: function(*labels(table), **options)


def drop(impurity):
    def gain(table):
        sizes = np.sum(table, axis=1)
        return impurity(np.sum(table, axis=0)) - sizes @ [impurity(np.array(x)) for x in table] / sizes.sum()

    return gain


def anova(table):
    classes, branches = labels(table)
    statistic = feature_selection.f_classif(branches[:, None].astype(float), classes)[0][0]
    return statistic * classes.max() / (len(classes) - classes.max() - 1)


def risk_ratio(table):
    (a, b), (c, d) = table
    return stats.contingency.relative_risk(d, c + d, b, a + b).relative_risk


PYCM = {
    **{
        name: of_positives(theirs)
        for name, theirs in {
            "mcc": "MCC", "precision": "PPV", "recall": "TPR", "specificity": "TNR", "f1": "F1",
            "jaccard": "J", "youden_j": "Y", "markedness": "MK", "g_mean": "GM", "lift": "LS",
            "f_beta": "F2", "yule_q": "Q",
            "positive_likelihood_ratio": "PLR", "odds_ratio": "DOR", "cosine": "OOC", "kulczynski": "AUPR",
            "all_confidence": "BB", "pointwise_mutual_information": "IS", "simple_matching": "ACC",
        }.items()
    },
    **{
        name: overall(theirs)
        for name, theirs in {
            "cohen_kappa": "Kappa", "scott_pi": "PI", "gwet_ac1": "AC1", "chi_square": "Chi_Squared",
            "cramers_v": "V", "contingency_coefficient": "C", "goodman_kruskal_lambda": "LambdaA",
            "information_gain": "MutualInformation", "uncertainty_coefficient": "RCI",
        }.items()
    },
    "d_prime": lambda table: matrix(table).sensitivity_index()[1],
}  # fmt: skip
SCIKIT_LEARN = {
    "mcc": on_labels(learn.matthews_corrcoef),
    "cohen_kappa": on_labels(learn.cohen_kappa_score),
    "precision": on_labels(learn.precision_score),
    "recall": on_labels(learn.recall_score),
    "f1": on_labels(learn.f1_score),
    "f_beta": on_labels(learn.fbeta_score, beta=2),
    "jaccard": on_labels(learn.jaccard_score),
    "simple_matching": on_labels(learn.accuracy_score),
    "youden_j": on_labels(learn.balanced_accuracy_score, adjusted=True),
    "positive_likelihood_ratio": lambda table: learn.class_likelihood_ratios(*labels(table))[0],
    "information_gain": lambda table: learn.mutual_info_score(*labels(table)) / math.log(2),
    "symmetric_uncertainty": on_labels(learn.normalized_mutual_info_score),
    "uncertainty_coefficient": on_labels(learn.homogeneity_score),
    "gain_ratio": on_labels(learn.completeness_score),
    "fisher_score": anova,
}
SCIPY = {
    "chi_square": lambda table: stats.chi2_contingency(table, correction=False).statistic,
    "g_statistic": lambda table: stats.chi2_contingency(table, False, "log-likelihood").statistic,
    "cramers_v": lambda table: stats.contingency.association(table, "cramer"),
    "contingency_coefficient": lambda table: stats.contingency.association(table, "pearson"),
    "odds_ratio": lambda table: stats.contingency.odds_ratio(table, kind="sample").statistic,
    "relative_risk": risk_ratio,
    "yule_q": lambda table: 1 - distance.yule(*labels(table)),
    "rogers_tanimoto": lambda table: 1 - distance.rogerstanimoto(*labels(table)),
    "support": lambda table: 1 - distance.russellrao(*labels(table)),
    "jensen_shannon": lambda table: distance.jensenshannon(*spreads(table), base=2) ** 2,
    "information_value": lambda table: stats.entropy(*spreads(table)) + stats.entropy(*spreads(table)[::-1]),
    "hellinger_tree": lambda table: distance.euclidean(*np.sqrt(spreads(table))),
    "bns": lambda table: np.ptp(stats.norm.ppf(spreads(table)[:, 1])),
    "acc2": lambda table: distance.cityblock(*spreads(table)) / 2,
}  # fmt: skip
PEERS = {"PyCM": PYCM, "scikit-learn": SCIKIT_LEARN, "SciPy": SCIPY}


def from_the_sources(table):
    """In each source's own terms, which are seldom ours."""
    (tn, fn), (fp, tp) = table
    n = tn + fn + fp + tp
    x, y, both, tpr, fpr = (fp + tp) / n, (fn + tp) / n, tp / n, tp / (tp + fn), fp / (fp + tn)
    confidence, odds = both / x, tp * tn / (fp * fn)
    violated, expected = (fp + fn) / n, x * (1 - y) + y * (1 - x)
    return {
        "leverage": both - x * y,
        "conviction": (1 - y) / (1 - confidence),
        "added_value": confidence - y,
        "certainty_factor": (confidence - y) / (1 - y),
        "klosgen": math.sqrt(both) * (confidence - y),
        "j_measure": x * stats.entropy([confidence, 1 - confidence], [y, 1 - y], base=2),
        "zhang": (both - x * y) / max(both * (1 - x), x * (y - both)),
        "yule_y": (math.sqrt(odds) - 1) / (math.sqrt(odds) + 1),
        "laplace": (tp + 1) / (n * x + 2),
        "sebag_schoenauer": confidence / (1 - confidence),
        "collective_strength": (1 - violated) / (1 - expected) * expected / violated,
        "ndm": max(tpr, fpr) / min(tpr, fpr) - 1,
        "odds_numerator": tp * tn / ((tp + fn) * (fp + tn)),
        "power_score": (1 - fpr) ** 5 - (1 - tpr) ** 5,
        "gss": tp / n * tn / n - fp / n * fn / n,
        "ngl": math.sqrt(n) * np.corrcoef(*labels(table))[0, 1],
        "dfs": confidence / (2 - tpr + fpr) + (1 - confidence) / (2 - fpr + tpr),
        "triangular_discrimination": (tpr - fpr) ** 2 * (1 / (tpr + fpr) + 1 / (2 - tpr - fpr)),
        **of_any_classes(table),
    }


def of_any_classes(table):
    sizes = np.sum(table, axis=1)
    shares = np.array(table) / sizes[:, None]
    return {
        "twoing": sizes.prod() / sizes.sum() ** 2 * np.abs(shares[0] - shares[1]).sum() ** 2 / 4,
        "tsallis_gain": drop(lambda row: 1 - row @ row / row.sum() ** 2)(table),
        "renyi_gain": drop(lambda row: -math.log2(row @ row / row.sum() ** 2))(table),
    }


def tables(branches=2, classes=2):
    return st.tuples(*[st.tuples(*[st.integers(1, 60)] * classes)] * branches)


def ours(name, table):
    return float(featproof.score(name, table))


def close(value):
    """The root of a rounded zero keeps half the digits."""
    return pytest.approx(value, rel=1e-9, abs=1e-7)


def theirs(function, table):
    with warnings.catch_warnings(action="ignore"):
        value = function(table)
    return math.nan if value == "None" else float(value)


@pytest.mark.parametrize("peer", PEERS)
@settings(max_examples=settings().max_examples // 2)
@given(tables())
@example(((2, 3), (4, 6)))
def test_values_agree_with_a_peer(peer, table):
    due = {name: theirs(function, table) for name, function in PEERS[peer].items()}
    # SciPy takes the root of a Jensen–Shannon divergence that has rounded below 0.
    due = {name: 0 if name == "jensen_shannon" and math.isnan(x) else x for name, x in due.items()}
    assert {name: ours(name, table) for name in due} == close(due)


@given(tables())
def test_values_agree_with_the_formulas_of_the_sources(table):
    due = from_the_sources(table)
    assert {name: ours(name, table) for name in due} == close(due)


@given(tables(2, 3), tables(4, 3), tables(3, 2))
def test_larger_tables_agree(wide, large, tall):
    assert {name: ours(name, wide) for name in of_any_classes(wide)} == close(of_any_classes(wide))
    for name, table in (
        *product(("cramers_v", "contingency_coefficient"), (wide, large, tall)),
        ("information_value", tall),
    ):
        assert ours(name, table) == close(SCIPY[name](table))


ON_SQUARES = {
    "mcc": (on_labels(learn.matthews_corrcoef), overall("Overall_MCC")),
    "cohen_kappa": (on_labels(learn.cohen_kappa_score), overall("Kappa")),
    "scott_pi": (overall("PI"),),
    "simple_matching": (on_labels(learn.accuracy_score), overall("Overall_ACC")),
}


@settings(max_examples=20)
@given(st.integers(3, 6).flatmap(lambda size: tables(size, size)))
@example(((5, 1, 0), (1, 4, 2), (0, 0, 0)))  # a class that is never predicted
@example(((0, 0, 0), (3, 0, 1), (1, 0, 4)))  # without its empty lines this would be another table
@example(((0, 2, 0), (0, 0, 2), (2, 0, 0)))
def test_square_tables_agree(table):
    for name, peers in ON_SQUARES.items():
        shown = float(featproof.compare(name, table, table, digits=12).scores[0])
        for peer in peers:
            assert [ours(name, table), shown] == close([theirs(peer, table)] * 2), name


def test_mcc_is_0_where_one_class_is_always_predicted_as_in_scikit_learn():
    table = ((0, 0, 0), (3, 2, 1), (0, 0, 0))
    assert ours("mcc", table) == theirs(ON_SQUARES["mcc"][0], table) == 0


@pytest.mark.parametrize("name", ON_SQUARES)
def test_what_is_not_a_square_table_of_predictions_is_refused(name):
    for table in ([[1, 2, 3], [4, 5, 6]], [[0, 0, 0], [1, 2, 3], [4, 5, 6], [7, 8, 9]]):
        with pytest.raises(featproof.InputError, match="takes a square table"):
            featproof.score(name, table)
    three = np.arange(30) % 3
    with pytest.raises(featproof.InputError, match="splits of two classes, and there are 3"):
        featproof.rank(three.astype(str)[:, None], three, metric=name, multiway=True)


def test_each_metric_is_held_against_something():
    in_the_mpmath_reference = {
        "accuracy", "balanced_accuracy", "gini", "hellinger", "bhattacharyya", "total_variation",
        "kearns_mansour", "matthews",
    }  # fmt: skip
    held = {*PYCM, *SCIKIT_LEARN, *SCIPY, *from_the_sources(((1, 2), (3, 4))), *in_the_mpmath_reference}
    assert held == set(CATALOGUE)


#: Every split of up to four rows, fewest first.
SMALL = sorted(
    (
        ((a, b), (c, d))
        for a, b, c, d in product(range(4), repeat=4)
        if a + b + c + d <= 4 and all((a + b, c + d, a + c, b + d))
    ),
    key=np.sum,
)
#: The functions whose names suggest one of our metrics, and which compute something else.
NAMESAKES = {
    "accuracy": on_labels(learn.accuracy_score),
    "balanced_accuracy": on_labels(learn.balanced_accuracy_score),
    "matthews": on_labels(learn.matthews_corrcoef),
    "chi_square": lambda table: stats.chi2_contingency(table).statistic,
    "chi2": lambda table: feature_selection.chi2(labels(table)[1][:, None], labels(table)[0])[0][0],
}


def smallest_disagreements(functions):
    found = {}
    for name, function in functions.items():
        differing = (x for x in SMALL if ours(name, x) != close(theirs(function, x)))
        if table := next(differing, None):
            found[name] = ",".join(map(str, np.ravel(table)))
    return found


@pytest.mark.parametrize(
    ("functions", "listed"),
    [
        (
            PYCM,
            dict.fromkeys(("yule_q", "positive_likelihood_ratio"), "1,0,0,1")
            | dict.fromkeys(("odds_ratio", "pointwise_mutual_information", "d_prime"), "0,1,1,0"),
        ),
        (SCIKIT_LEARN, {"positive_likelihood_ratio": "1,0,0,1", "fisher_score": "0,1,1,0"}),
        (SCIPY, {}),
        (NAMESAKES, dict.fromkeys(NAMESAKES, "0,1,1,0")),
    ],
    ids=[*PEERS, "namesakes"],
)
def test_the_disagreements_are_those_that_the_manual_lists(functions, listed):
    assert smallest_disagreements(functions) == listed


@pytest.mark.parametrize("name", ["f1", "jaccard", "precision", "recall", "mcc", "cohen_kappa"])
@pytest.mark.parametrize("table", [((0, 0), (3, 5)), ((3, 5), (0, 0)), ((3, 0), (5, 0))])
def test_a_constant_prediction_or_class_scores_as_in_scikit_learn(name, table):
    assert ours(name, table) == close(theirs(SCIKIT_LEARN[name], table))


@pytest.mark.parametrize(
    ("name", "table", "score"),
    [
        ("added_value", "1,13,5,1", "-8/15"),
        ("certainty_factor", "1,6,1,1", "-5/4"),
        ("sebag_schoenauer", "1,1,1,2", "2"),
    ],
)
def test_the_tables_that_lie_outside_a_sources_range(name, table, score):
    assert str(featproof.score(name, table)) == score
    assert f"{table} scores {score}".replace("-", "−") in CATALOGUE[name].source.note
