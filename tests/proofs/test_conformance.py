import math

import numpy as np
import pytest
from scipy.stats import chi2_contingency

import featproof
from featproof.testing import assert_implements, assert_proved, check_implementation, check_measure


def exact_gini(table):
    return float(featproof.score("gini", table.astype(int)))


def careless_chi_square(table):
    (a, b), (c, d) = table
    return table.sum() * (a * d - b * c) ** 2 / (table.sum(axis=0).prod() * table.sum(axis=1).prod())


def test_a_correctly_rounded_implementation_passes():
    found = check_implementation(exact_gini, "gini", cases=60)
    assert found.passed and found.largest_error < 1e-16 and found.cases > 30


@pytest.mark.parametrize(
    ("function", "metric", "kind", "largest"),
    [
        (lambda t: exact_gini(t) if t.all() else math.nan, "gini", "nan", 1),
        (lambda t: exact_gini(t) + 0 / int(t.min()), "gini", "exception", 1),
        (lambda t: exact_gini(t) - 1e-17, "gini", "wrong_sign", 1),
        (lambda t: exact_gini(t) * 1.001, "gini", "inaccurate", 1),
        (lambda t: exact_gini(t) + 1e-13 * t[0, 0], "gini", "broken_tie", 2),
        (careless_chi_square, "chi_square", "overflow", 10**10),
    ],
)
def test_each_kind_of_fault_is_found_and_shrunk(function, metric, kind, largest):
    found = check_implementation(function, metric, cases=60)
    assert not found.passed
    assert max(map(max, found.faults[kind].tables)) <= largest


def scipy_chi_square(table):
    return chi2_contingency(table, correction=False).statistic


def float_g(table):
    counts = table.astype(float)
    due = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return 2 * sum(x * math.log(x / y) for x, y in zip(counts.flat, due.flat, strict=True) if x)


def float_hellinger(table):
    whole = table.sum(axis=0) / table.sum()
    gaps = (max(0, 1 - np.sqrt(row / row.sum() * whole).sum()) for row in table)
    return sum(row.sum() * math.sqrt(gap) for row, gap in zip(table, gaps, strict=True)) / table.sum()


@pytest.mark.parametrize(
    ("function", "metric"),
    [(scipy_chi_square, "chi_square"), (float_g, "g_statistic"), (float_hellinger, "hellinger")],
)
def test_the_assertion_accepts_correct_float_code(function, metric):
    assert_implements(function, metric, cases=50)


@pytest.mark.parametrize(
    ("function", "metric", "options", "message"),
    [
        (lambda t: 0.0, "gini", {}, "at 0,1,1,0: gave 0.0, where 0.5 is due"),
        (lambda t: float_g(t) * 1.00001, "g_statistic", {}, "inaccurate"),
        (careless_chi_square, "chi_square", {}, "overflow"),
        (scipy_chi_square, "chi_square", {"exact_ties": True}, "broken_tie at"),
    ],
)
def test_the_assertion_fails_with_a_table(function, metric, options, message):
    with pytest.raises(AssertionError, match=message):
        assert_implements(function, metric, cases=60, **options)


def test_the_assertion_takes_definitions_and_parameters():
    def f2(table):
        (_, fn), (fp, tp) = table.astype(float)
        return 5 * tp / (5 * tp + 4 * fn + fp)

    assert_implements(f2, "f_beta", let={"beta": 2}, cases=10)
    assert_implements(f2, "F(2)", let="F(w) = (1+w^2)*TP/((1+w^2)*TP + w^2*FN + FP)", cases=10)
    with pytest.raises(AssertionError):
        assert_implements(f2, "f_beta", let="beta = 1", cases=5)


def test_a_statement_is_asserted():
    assert_proved("x*gini >= 0", "x > 0", real="x")
    assert_proved("I(X;Y) <= H(X)", random=["X", "Y"])
    with pytest.raises(AssertionError, match=r"(?s)REFUTED.*1, 1, 1, 1"):
        assert_proved("gini > 0")
    with pytest.raises(AssertionError, match="UNDECIDED"):
        assert_proved("hellinger <= 1 - gini/9", timeout=0.001)


def test_a_failed_check_is_false():
    assert not check_implementation(lambda t: 0.0, "gini", cases=10)
    assert not check_measure(lambda data, subset: len(subset), cases=10)
    assert featproof.check("gini >= 0") and not featproof.check("gini > 0")
