"""The properties of metrics, against what is known of them and against exact scores."""

from fractions import Fraction
from itertools import product
from math import comb

import pytest

import featproof
from featproof.numeric.scans.pairs import PairCount
from featproof.numeric.scans.unique_splits import every_split
from featproof.proofs.properties import profiles
from featproof.proofs.properties.metric_properties import OF_SPLITS, PROPERTIES, decide_property
from featproof.proofs.properties.perfect_split import CLOSE_ENOUGH
from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.typed_metric import find_metric

from support import golden, reference

OF_CLASSIFIERS = (
    "transpose_symmetric",
    "monotone",
    "strongly_monotone",
    "skew_insensitive",
    "null_invariant",
)
#: The tables at which each property compares a score with that of a, b, c, d, and the order that it needs.
NEEDS = {
    "transpose_symmetric": lambda a, b, c, d, **_: {(a, c, b, d): "="},
    "monotone": lambda a, b, c, d, **_: {(a, b - 1, c, d + 1): ">", (a + 1, b, c - 1, d): ">"},
    "strongly_monotone": lambda a, b, c, d, **_: {
        (a + 1, b, c, d): ">", (a, b, c, d + 1): ">", (a, b + 1, c, d): "<", (a, b, c + 1, d): "<"
    },
    "null_invariant": lambda a, b, c, d, u, **_: {(u, b, c, d): "="},
}  # fmt: skip


def decided(name, key):
    return decide_property(find_metric(name), key, 60)


@pytest.mark.parametrize(
    ("name", "holding"),
    [
        ("yule_q", {"transpose_symmetric", "monotone", "strongly_monotone", "skew_insensitive"}),
        ("f1", {"transpose_symmetric", "monotone", "null_invariant"}),
        ("youden_j", {"monotone", "strongly_monotone", "skew_insensitive"}),
        ("cohen_kappa", {"transpose_symmetric", "monotone"}),
        ("recall", {"skew_insensitive", "null_invariant"}),
        ("gini", set()),
    ],
)
def test_the_properties_of_classifiers(name, holding):
    for key in OF_CLASSIFIERS:
        found = decided(name, key)
        assert found.verdict == ("proved" if key in holding else "refuted"), key
        if found.counterexample and key in NEEDS:
            values = {name: Fraction(value) for name, value in found.counterexample.values.items()}
            tables = NEEDS[key](**{name: int(value) for name, value in values.items()}).items()
            base = found.counterexample.table
            assert any(featproof.compare(name, x, base).order != due for x, due in tables if all(x))


@pytest.mark.parametrize(
    ("formula", "key"),
    [
        ("d", "monotone"),
        ("a", "monotone"),
        ("a + d - c", "strongly_monotone"),
        ("a + d - b", "strongly_monotone"),
        ("tpr + a", "skew_insensitive"),
        ("fpr + d", "skew_insensitive"),
    ],
)
def test_every_part_of_a_property_counts(formula, key):
    assert decided(formula, key).verdict == "refuted"


@pytest.mark.parametrize("formula", ["odds_ratio", "d/(b+d) * (b+c)/(b+c)", "fisher_score", "ndm"])
def test_without_a_value_at_the_perfect_split_the_tables_close_to_it_are_compared(formula):
    found = decided(formula, "greatest_at_perfect_split")
    assert found.verdict == "proved"
    assert all(x.accepted and x.statement.endswith("(a + c - y, x, y, b + d - x)") for x in found.checks)


@pytest.mark.parametrize("formula", ["min(b,c)/max(b,c)", "b/(b+c)", "-odds_ratio"])
def test_no_verdict_rests_on_a_limit_at_the_perfect_split(formula):
    (check,) = decided(formula, "greatest_at_perfect_split").checks
    assert check.verdict == "undecided" and "no value" in check.tried[0]


def test_each_meaning_of_close_enough_leaves_every_table_some_room():
    for cases, table in product(CLOSE_ENOUGH, product((1, 2, 9), repeat=4)):
        tiny = ("x = 1/100", "y = 1/100")
        assert any(all(reference.holds(str(one), table, let=tiny) for one in case) for case in cases)


def exact_baseline(formula, table):
    a, b, c, d = table
    weights = {t: comb(b + d, d + t) * comb(a + c, c - t) for t in range(-min(a, d), min(b, c) + 1)}
    scores = (
        weight * featproof.score(formula, (a + t, b - t, c - t, d + t)) for t, weight in weights.items()
    )
    return sum(scores) / sum(weights.values())


@pytest.mark.parametrize(("name", "baseline"), [("cohen_kappa", 0), ("lift", 1)])
def test_a_constant_baseline_is_proved_with_its_value(name, baseline):
    (check,) = decided(name, "constant_baseline").checks
    assert (check.verdict, check.statement) == ("proved", f"shuffled({name}) == {baseline}")
    assert exact_baseline(name, (3, 1, 4, 15)) == baseline


@pytest.mark.parametrize("name", ["scott_pi", "yule_q", "gini"])
def test_a_baseline_that_varies_is_refuted_by_a_table_with_another(name):
    found = decided(name, "constant_baseline").counterexample
    assert exact_baseline(name, found.table) != exact_baseline(name, (1, 1, 1, 1))


def test_no_value_at_a_shuffling_refutes_a_baseline_only_if_the_score_there_is_infinite():
    assert decided("odds_ratio", "constant_baseline").counterexample.not_real
    (check,) = decided("youden_j*d/d", "constant_baseline").checks
    assert check.verdict == "undecided" and "no value at some shuffling" in check.tried[0]


@pytest.mark.parametrize("key", [key for key in PROPERTIES if key != "greatest_at_perfect_split"])
def test_a_statement_is_shown_as_text_that_check_decides_the_same_way(key):
    (*_, check) = decided("lift", key).checks
    kinds = dict(check.about.variables)
    declared = {"real": ["k"] * ("k" in kinds), "count": ["u"] * ("u" in kinds)}
    given = [*check.given, *["k > 0"] * ("k" in kinds)]
    assert featproof.check(check.statement, given, **declared).verdict == check.verdict


@pytest.mark.parametrize("sizes", golden.ALL_TABLES)
@pytest.mark.parametrize("index", range(5))
def test_golden_profiles(sizes, index, run_json, monkeypatch):
    monkeypatch.setattr(profiles, "properties", lambda *_: {})
    monkeypatch.setattr(profiles, "_with_likeness", lambda described, *_: described)
    splits, misordered, regret = golden.ALL_TABLES[sizes]
    found = run_json("profile", golden.METRICS[index], "--sizes", sizes)
    due = splits * (splits - 1) // 2, misordered[index], regret[index], 0
    assert (found["pairs"], found["misordered"], found["worst_regret_in_examples"], found["undecided"]) == due


def test_a_profile_names_the_metrics_that_rank_alike_and_a_smallest_misordering():
    found = featproof.profile("abs(a*d - b*c)^3/((a+b)*(c+d))^1.5", (6, 4), timeout=60)
    assert set(found.ranks_like) == {
        "gini", "chi_square", "fisher_score", "matthews", "twoing", "tsallis_gain", "cramers_v",
        "contingency_coefficient",
    }  # fmt: skip
    tables = found.ranks_unlike["information_gain"]
    assert featproof.compare("gini", *tables).order != featproof.compare("information_gain", *tables).order
    assert found.properties["scale_invariant"].verdict == "refuted"
    pair = found.smallest_pair
    assert featproof.compare("gini", pair.preferred, pair.more_accurate).misordered
    fewer = (every_split((n, pair.examples - 1 - n)) for n in range(1, pair.examples - 1))
    assert not any(PairCount(CATALOGUE["gini"], splits).misordered for splits in fewer)


def test_each_property_can_be_refuted():
    found = featproof.profile("a*b - c", (3, 3))
    assert {one.verdict for one in found.properties.values()} == {"refuted"}


@pytest.mark.parametrize("name", reference.METRICS)
def test_the_properties_of_split_criteria(name):
    """Each exception is known apart from the prover: Hellinger's by the reference's own evaluation."""
    exceptions = {
        "accuracy": "zero_exactly_on_independence",
        "balanced_accuracy": "zero_exactly_on_independence",
        "chi_square": "scale_invariant",
        "g_statistic": "scale_invariant",
        "hellinger": "greatest_at_perfect_split",
    }
    found = profiles.properties(CATALOGUE[name], 60, OF_SPLITS)
    assert {key: one.verdict for key, one in found.items()} == {
        key: "refuted" if key == exceptions.get(name) else "proved" for key in found
    }
    if example := found["greatest_at_perfect_split"].counterexample:
        w, x, y, z = example.table
        assert reference.score(name, [(w, x), (y, z)]) > reference.score(name, [(w + y, 0), (0, x + z)])


def test_a_formula_that_is_not_always_real_is_refuted_and_not_counted():
    found = featproof.profile("1/(a-b)", (4, 4))
    assert found.properties["non_negative"].counterexample.not_real
    assert found.misordered is None and "not counted" in found.notes[-1] and "refuted" in repr(found)
