"""Scores at empty cells, at the edge of a formula's domain, and where SymPy would guess a sign."""

import itertools
import json
import math
import operator
import pickle
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats.contingency import association
from sklearn.base import clone

import featproof
from featproof.numeric.arithmetic import intervals
from featproof.numeric.arithmetic.exact_values import as_number, value_at
from featproof.numeric.scans.unique_splits import every_split
from featproof.numeric.scoring.kernels import Kernel, kernel, rows_of
from featproof.numeric.scoring.orientation import orientation_notes, split_kernel
from featproof.proofs.deciding.checking import decide
from featproof.proofs.deciding.time_limit import within
from featproof.proofs.properties import profiles
from featproof.selection import MetricSelector, score_func
from featproof.symbolic.algebra.folding import NotReal
from featproof.symbolic.algebra.limits import NoLimit
from featproof.symbolic.catalogue import CATALOGUE, gini
from featproof.symbolic.counts import COUNTS, a, b
from featproof.symbolic.language import terms
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.keywords import setting_of
from featproof.symbolic.metric import Metric
from featproof.symbolic.typed_metric import find_metric

from support import reference

TINY = "(log(1+1e-40) - 1e-41)"  # 9e-41, which SymPy takes to be negative


@pytest.mark.parametrize(
    ("formula", "table", "due"),
    [
        ("max(log(a*d/(b*c)), 1/N^2)", (100000, 99999, 100001, 100000), 1.0e-10),
        ("max(bhattacharyya, gini/4)", (10**6, 10**6 + 1, 10**6, 10**6), 7.8125e-15),
        (f"abs({TINY})", (1, 1, 1, 1), 9e-41),
        (f"sqrt({TINY}^2)", (1, 1, 1, 1), 9e-41),
        (f"sqrt(a*{TINY})", (10, 1, 1, 1), 3e-20),
        (f"min({TINY}, 0) + 1e-45", (1, 1, 1, 1), 1e-45),
        (f"log({TINY}*b)", (1, 1, 1, 1), math.log(9e-41)),
        (f"abs(b*{TINY} + a)*(a + c)/c", (0, 1, 1, 1), 9e-41),
    ],
)
def test_no_sign_is_left_to_sympy(formula, table, due):
    close = pytest.approx(due, rel=1e-5, abs=0)
    assert float(featproof.score(formula, table)) == close
    assert float(featproof.compare(formula, table, (1, 2, 3, 4)).scores[0]) == close


def test_a_ranking_does_not_rest_on_a_guessed_sign():
    X, y = np.array([[0, 1, 0, 1, 1, 0], [0, 0, 0, 1, 1, 1]]).T, [0, 0, 0, 1, 1, 1]
    best = featproof.rank(X, y, metric=f"gini*abs({TINY})").ranking[0]
    assert (best.column, best.score) == (1, pytest.approx(4.5e-41, rel=1e-6, abs=0))


@pytest.mark.parametrize(
    ("formula", "table", "due"),
    [
        ("a/(a + (b-c)^2)", (0, 2, 2, 1), 1),
        ("a/(a + (b-c)^2)", (0, 2, 3, 1), 0),
        ("(b-c)/a", (0, 2, 3, 1), -sympy.oo),
        ("(b-c)/a", (0, 2, 2, 1), 0),
        ("a*log(a) + b*log(b) + c", (0, 1, 5, 2), 5),
        ("log(a) - log(d) + b", (0, 2, 1, 0), 2),
        ("chi_square/(N - chi_square)", (3, 0, 0, 2), sympy.oo),
        ("(exp(a) - 1 - a)/a^2", (0, 1, 1, 1), sympy.S.Half),
        ("(1 + a)^(1/a)", (0, 1, 1, 1), sympy.E),
        ("1/(1 + exp(-b/a))", (0, 1, 1, 1), 1),
        ("min(exp(b/a), 7)", (0, 1, 1, 1), 7),
        ("a^d + a^pi", (0, 1, 1, 0), 1),
        ("log(-log(a/N))", (0, 1, 1, 1), sympy.oo),
        ("probit(tpr) - probit(fpr)", (0, 1, 1, 1), -sympy.oo),
        ("probit(a/N)^2/log(a)", (0, 1, 1, 1), -2),
    ],
)
def test_the_limit_at_empty_cells_is_taken_at_the_actual_counts(formula, table, due):
    assert featproof.score(formula, table) == due


@pytest.mark.parametrize(
    ("formula", "table", "reason"),
    [
        ("1/(a-a)", (0, 1, 1, 1), "divides by zero"),
        ("(b-c)/(b-c)", (0, 2, 2, 1), "divides by zero"),
        ("sqrt(a-b)^2", (1, 5, 0, 1), "root of a negative"),
        ("0*log(c-b)", (0, 2, 1, 1), "logarithm"),
        ("sqrt(a-b)", (10**30, 10**30 + 1, 1, 1), "root of a negative"),
        ("gain_ratio/information_gain", (1, 2, 2, 4), "divides by zero"),
        ("probit(a/b)", (2, 1, 1, 1), "probit"),
        ("1/(gini - gini)", (0, 1, 2, 3), "no limit was found"),
    ],
)
def test_a_table_outside_the_domain_is_refused_with_the_reason(formula, table, reason):
    with pytest.raises(featproof.InputError, match=reason):
        featproof.score(formula, table)
    with pytest.raises(featproof.InputError, match=reason):
        featproof.compare(formula, table, table)


@pytest.mark.parametrize("ask", [featproof.rank, featproof.audit])
@pytest.mark.parametrize("formula", ["(b-c)/(b-c)", "sqrt(a-b)^2"])
def test_a_scan_refuses_a_split_outside_the_domain_at_an_empty_cell(ask, formula):
    with pytest.raises(featproof.InputError, match="not a real number"):
        ask([[0], [1], [1]], [1, 0, 1], **{"metric" if ask is featproof.rank else "metrics": formula})


def _pole(table):
    return 2 / gini.over(table)


def _cancelled_pole(table):
    return gini.over(table) / gini.over(table)


def test_a_statement_fails_at_a_declared_metrics_pole(monkeypatch):
    monkeypatch.setitem(CATALOGUE, "inverse_gini", Metric("inverse_gini", _pole))
    found = decide(parse_statement("inverse_gini*gini == 2"))
    assert found.verdict == "refuted" and found.counterexample.not_real


@pytest.mark.parametrize("definition", [_pole, _cancelled_pole])
def test_a_declared_metric_has_poles_as_a_typed_one_does(definition):
    declared = Metric("declared", definition)
    assert len(declared.domain) == 1
    with pytest.raises(featproof.InputError, match="divides by zero"):
        featproof.score(declared, (1, 2, 2, 4))
    with pytest.raises(featproof.InputError, match="divides by zero"):
        featproof.rank([[0], [0], [1], [1]], [0, 1, 0, 1], metric=declared)


@pytest.mark.parametrize(
    "name", ["kearns_mansour", "hellinger", "hellinger_tree", "matthews", "bhattacharyya"]
)
@pytest.mark.parametrize("s", [10**10, 10**13, 10**99])
def test_big_counts_have_a_value(name, s):
    rows = (6 * s, 3 * s + 1), (2 * s + 2, s + 2)
    with reference.mp.workdps(600):
        due = reference.mp.nstr(reference.score(name, rows), 15, min_fixed=-5)
    assert intervals.decimal(intervals.enclose(featproof.score(name, rows), 4000), 15) == due
    assert featproof.compare(name, rows, (1, 1, 1, 1), digits=15).scores[0] == due


@pytest.mark.parametrize(
    "formula",
    [
        "a/(a + (b-c)^2)",
        "(a*d - b*c)/(a*b*c*d)",
        "(b - 2*c)*log(a) + (d - 3)/b",
        "min(b/a, 2)*log(1 + a)/a",
        "a^(b/N)/(a + abs(log(b + 1) - log(c + 1)))",
        "bns",
    ],
)
def test_whole_arrays_take_the_same_limits_as_single_tables(formula):
    scorer, counts = kernel(find_metric(formula)), every_split((5, 4)).counts
    counts = counts[:, :, (counts == 0).any(axis=(0, 1))]
    for rows, (_, low, high) in zip(rows_of(counts), scorer.bounds(counts).T, strict=True):
        assert low <= float(featproof.score(formula, rows)) <= high, rows
        assert low == high or high - low < 1e-9


TERMS = st.recursive(
    st.sampled_from([a, a, b, terms.ONE, terms.number(2)]),
    lambda x: (
        st.builds(
            lambda f, u, v: f(u, v),
            st.sampled_from([operator.add, operator.sub, operator.mul, operator.truediv, terms.xlog]),
            x,
            x,
        )
        | st.builds(lambda f, u: f(u), st.sampled_from([terms.log, terms.sqrt, terms.exp, abs]), x)
        | st.builds(lambda u, v: terms.smallest([u, v]), x, x)
    ),
    max_leaves=7,
)


def near(term, small):
    return sum(intervals.ends(intervals.enclose(as_number(value_at(term, {a: small, b: 2})), 8192))) / 2


@given(st.lists(TERMS, min_size=5, max_size=5))
def test_a_limit_is_what_the_values_approach(drawn):
    for term in (x / y for x, y in itertools.pairwise(drawn) if "exp" not in repr(x) + repr(y)):
        try:
            found = value_at(term, {a: 0, b: 2})
            far, close = near(term, Fraction(1, 10**20)), near(term, Fraction(1, 10**200))
        except (NotReal, NoLimit):
            continue
        if isinstance(found, float):
            assert (close > far) == (found > 0)
        else:
            limit = sum(intervals.ends(intervals.enclose(as_number(found), 8192))) / 2
            assert abs(close - limit) <= 0.7 * abs(far - limit) + Fraction(1, 10**1000)


def test_no_declared_metric_has_a_negative_radicand():
    """Scans rely on this, and look for negative radicands only in typed formulas."""
    tables = [*itertools.product((1, 2, 7), repeat=4), (10**9, 10**9 + 1, 10**9, 10**9)]
    radicands = {
        x.left for metric in CATALOGUE.values() for x in metric.domain if getattr(x, "op", "") == ">="
    }
    assert radicands
    for radicand, table in itertools.product(radicands, tables):
        value_at(terms.sqrt(radicand), dict(zip(COUNTS, table, strict=True)))


@pytest.mark.parametrize("multiway", [False, True])
def test_a_sum_of_the_same_term_for_each_branch_counts_the_branches(multiway):
    x, y = list("uuuvvvwwwuvw"), [0, 0, 0, 1, 1, 2, 2, 2, 0, 1, 1, 2]
    table = [[3, 1, 0], [0, 3, 1], [1, 0, 3]] if multiway else [[3, 1, 0], [1, 3, 4]]
    found = featproof.rank([[value] for value in x], y, metric="cramers_v", multiway=multiway)
    assert found.ranking[0].score == pytest.approx(association(table))


@pytest.mark.parametrize("metric", ["mcc", "twoing", "a/(a+b)"])
def test_a_metric_of_two_branches_refuses_more(metric):
    with pytest.raises(featproof.InputError, match="defined for two branches"):
        featproof.rank([[value] for value in "uuvvww"], [0, 1, 0, 0, 1, 1], metric=metric, multiway=True)


SIGNED = "(a*d-b*c)/sqrt((a+b)*(c+d)*(a+c)*(b+d))"


def test_a_split_is_scored_by_its_better_orientation():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(40, 4)), random.integers(0, 2, 40)
    signed, absolute = (featproof.rank(X, y, metric=metric) for metric in (SIGNED, "matthews"))
    assert [(x.column, x.split) for x in signed.ranking] == [(x.column, x.split) for x in absolute.ranking]
    assert "better orientation" in signed.notes[0] and not absolute.notes
    audit = featproof.audit(X, y, metrics=[SIGNED, "matthews"])
    assert audit.metrics[SIGNED].misordered == audit.metrics["matthews"].misordered > 0
    assert "better orientation" in audit.notes[0]


def test_a_profile_counts_by_the_better_orientation(monkeypatch):
    # The proofs in a profile are slow, and have tests of their own.
    monkeypatch.setattr(profiles, "properties", lambda *_: {})
    monkeypatch.setattr(profiles, "_with_likeness", lambda described, *_: described)
    found = featproof.profile(SIGNED, (20, 10))
    assert found.misordered == 224
    assert any("better orientation" in note for note in found.notes)


@pytest.mark.parametrize("formula", ["2*p*(1-m-q)^2/(1-p)", "bns", "abs(tpr - fpr)"])
def test_a_formula_that_is_symmetric_in_disguise_gets_no_note(formula):
    assert not orientation_notes(find_metric(formula))


@pytest.mark.parametrize(("metric", "warned"), [("odds_ratio", True), ("d/c", True), ("fisher_score", False)])
def test_a_one_row_branch_is_not_ranked_first_in_silence(metric, warned):
    X, y = np.array([[1] + [0] * 11, [1] * 5 + [0] * 5 + [1, 0]]).T, [1] * 6 + [0] * 6
    ranking, audit = featproof.rank(X, y, metric=metric), featproof.audit(X, y, metrics=metric)
    assert (ranking.ranking[0].column == 0) == warned
    assert any("infinite" in note and "min_rows=" in note for note in ranking.notes) == warned
    assert any("infinite" in note and "min_rows" not in note for note in audit.notes) == warned


def test_the_smoothing_that_the_note_suggests_keeps_scores_finite():
    found = featproof.rank([[0], [0], [1]], [0, 0, 1], metric="odds_ratio(a+1/2, b+1/2, c+1/2, d+1/2)")
    assert found.ranking[0].score == pytest.approx(15)
    assert not any("infinite" in note for note in found.notes)


def test_one_table_is_scored_as_it_stands():
    assert featproof.score(SIGNED, (1, 3, 3, 1)) == -sympy.S.Half


@pytest.mark.parametrize(
    ("metric", "let", "due"),
    [
        ("f_beta", "beta = 3", Fraction(40, 61)),
        ("f_beta(3)", (), Fraction(40, 61)),
        ("h(J)", {"J": "tpr - fpr", "h(x)": "x^2"}, Fraction(1, 144)),
        ("gini", "gini = TP", 4),
        (sympy.Symbol("k") * sympy.Symbol("q"), {"k": 0.5}, Fraction(1, 3)),
    ],
)
def test_definitions_and_parameters(metric, let, due):
    assert featproof.score(metric, (1, 2, 3, 4), let=let) == due


def test_definitions_reach_scans_selectors_and_commands(run, tmp_path):
    random = np.random.default_rng(1)
    X, y, let = random.normal(size=(30, 3)), random.integers(0, 3, 30), {"alpha": "k + 1", "k": 2}
    due = featproof.rank(X, y, metric="tsallis_gain(3)").ranking
    assert featproof.rank(X, y, metric="tsallis_gain", let=let).ranking == due
    selector = pickle.loads(pickle.dumps(clone(MetricSelector("tsallis_gain", k=1, let=let)).fit(X, y)))
    assert selector.scores_.max() == score_func(X, y, metric="tsallis_gain", let=let).max() == due[0].score

    (path := tmp_path / "data.csv").write_text("x,y\n" + "".join(f"{i},{i % 3 // 2}\n" for i in range(9)))
    audit = json.loads(run("audit", path, "--metric", "G,gini", "--let", "G = 2*gini", "--json")[1])[
        "metrics"
    ]
    assert audit["G"]["top_split"]["score"] == pytest.approx(2 * audit["gini"]["top_split"]["score"])
    rank = json.loads(run("rank", path, "--metric", "G", "--let", "G = 2*gini", "--json")[1])
    assert rank["ranking"][0]["score"] == audit["G"]["top_split"]["score"]


@pytest.mark.parametrize("metric", ["J^2", "f_beta", "mcc", "gini"])
def test_a_kernel_travels_with_its_definitions(metric):
    scorer = split_kernel(find_metric(metric, setting_of(["J = tpr - 2*fpr", "beta = 3"])))
    rows = ((5, 2), (1, 4))
    assert within(30, Kernel.decimal, scorer, rows, 20) == scorer.decimal(rows, 20)


def test_a_parameter_keeps_a_metric_open_to_any_table():
    table = [[3, 1, 0], [1, 2, 4], [2, 2, 2]]
    assert featproof.score("tsallis_gain(2)", table) == featproof.score("gini", table)
    assert featproof.score("tsallis_gain", table, let="alpha = 3") != featproof.score("gini", table)


def test_a_deeply_nested_formula_is_scored():
    assert featproof.compare("1/(a+" * 49 + "b" + ")" * 49, (0, 2, 3, 4), (1, 1, 1, 1)).scores[0] == "0.5"


def test_work_on_a_typed_formula_stops_at_the_time_limit():
    slow = "+".join(f"1/(a^{1000 - k} + b^{999 - k})" for k in range(60))
    with pytest.raises(featproof.InputError, match="stopped by the time limit"):
        featproof.score(slow, (10**100 - 1, 10**99 + 7, 1, 1), timeout=0.5)
