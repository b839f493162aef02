"""Floats, intervals and exact values against each other, and against an independent reference."""

import math
import operator
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sympy import log, sqrt

import featproof
from featproof.numeric.arithmetic import exact_signs, intervals
from featproof.numeric.scoring.evaluators import Evaluator
from featproof.numeric.scoring.kernels import kernel
from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.counts import COUNTS, a, b
from featproof.symbolic.language import terms
from featproof.symbolic.typed_metric import find_metric
from featproof.testing import splits

from support import reference


def as_counts(rows):
    return np.array(rows).T[:, :, None]


def assert_all_agree(name, rows):
    scorer, due = kernel(CATALOGUE[name], len(rows[0])), reference.score(name, rows)
    _, low, high = scorer.bounds(as_counts(rows))[:, 0]
    assert low <= due + reference.TIE and due - reference.TIE <= high
    if due != reference.mp.inf:
        for interval in (scorer.enclose(rows, 400), intervals.enclose(scorer.exact(rows), 400)):
            assert all(
                reference.sign(reference.mp.mpf(end.numerator) / end.denominator, due) == 0
                for end in intervals.ends(interval)
            )
        if scorer.is_rational:
            above, below = scorer.ratios(as_counts(rows))
            assert sympy.Rational(above[0], below[0]) == scorer.exact(rows)


@pytest.mark.parametrize("name", reference.METRICS)
@settings(max_examples=settings().max_examples // 2)
@given(splits())
@example((1, 0, 0, 10**12))
@example((0, 1, 3, 3))
@example((10**12, 10**12 + 1, 10**12 - 1, 10**12))
def test_the_evaluators_agree_on_splits(name, split):
    assert_all_agree(name, (split[:2], split[2:]))


@pytest.mark.parametrize("name", [name for name in reference.METRICS if not CATALOGUE[name].two_classes])
@settings(max_examples=settings().max_examples // 4)
@given(
    st.lists(st.tuples(*[st.integers(0, 30)] * 3).filter(any), min_size=2, max_size=4).filter(
        lambda rows: np.sum(rows, 0).all()
    )
)
def test_the_evaluators_agree_on_many_classes_and_branches(name, rows):
    if not (CATALOGUE[name].two_branches and len(rows) > 2):
        assert_all_agree(name, tuple(rows))


BINARY = [
    operator.add,
    operator.sub,
    operator.mul,
    lambda u, v: u / (v**2 + 1),
    lambda u, v: terms.largest([u, v]),
    lambda u, v: terms.xlog(u, abs(v) + terms.PI),
]
OF_POSITIVE = [
    terms.log,
    terms.sqrt,
    terms.xlogx,
    lambda u: u ** Fraction(1, 3),
    lambda u: terms.exp(-u),
    lambda u: 1 / u,
    lambda u: terms.probit(u / (u + 1)),
]
TERMS = st.recursive(
    st.sampled_from([*COUNTS, terms.number(Fraction(1, 3)), terms.number(7)]),
    lambda x: (
        st.builds(lambda f, u, v: f(u, v), st.sampled_from(BINARY), x, x)
        | st.builds(lambda f, u: f(abs(u) + a / b / 1000), st.sampled_from(OF_POSITIVE), x)
    ),
    max_leaves=6,
)


def test_the_float_bound_holds_the_true_value_of_any_expression():
    bounded = []

    @settings(max_examples=settings().max_examples * 3)
    @given(TERMS, splits(empty_cells=False))
    def holds(term, split):
        function = Evaluator(term, COUNTS)
        _, low, high = function.bounds([np.array([x]) for x in split], Fraction(1))[:, 0]
        interval = intervals.enclose(function.expr, 300, dict(zip(function.symbols, split, strict=True)))
        bounded.append(interval is not None and not np.isnan(low))
        if bounded[-1]:
            assert low <= interval.b and interval.a <= high

    holds()
    assert np.mean(bounded) > 0.8  # NaN means that floats cannot tell, which must stay the exception


@pytest.mark.parametrize("share", ["1/2", "1/3", "0.975", "1e-30", "1 - 1e-30"])
def test_probit_has_fifty_right_digits(share):
    with mpmath.workdps(120):
        exact = sympy.sympify(share, rational=True)
        due = mpmath.nstr(mpmath.sqrt(2) * mpmath.erfinv(2 * mpmath.mpf(exact.p) / exact.q - 1), 50)
    assert kernel(find_metric(f"probit({share})")).decimal(((1, 1), (1, 1)), 50) == due.replace(
        "0.0", "0", due == "0.0"
    )


@pytest.mark.parametrize("formula", ["information_gain + 0", "1", "hellinger*1"])
def test_typed_kernels_give_an_array_with_empty_cells(formula):
    tables = [((0, 2), (3, 1)), ((3, 0), (0, 3)), ((1, 1), (2, 2))]
    found = kernel(find_metric(formula)).bounds(np.concatenate([as_counts(t) for t in tables], axis=2))[0]
    due = [1 if formula == "1" else float(reference.score(formula.strip("+*01 "), t)) for t in tables]
    assert found == pytest.approx(due, abs=1e-7)  # Hellinger's root halves the digits at independence


def test_an_overflow_on_the_way_leaves_no_false_bound():
    assert (
        featproof.compare("max(1e290/a^31, 1e-30*b)", (10**10, 1, 1, 1), (10**11, 10**5, 1, 1)).order == ">"
    )


def test_fifty_digits_are_right_and_global_precision_is_untouched():
    found = featproof.compare("log(a/b)", (1, 3, 1, 1), (1, 1, 1, 1))
    assert found.scores[0] == reference.mp.nstr(-reference.mp.log(3), 50)
    assert (mpmath.mp.prec, mpmath.iv.prec) == (53, 53)


BIG, OTHER = sympy.S(10**20 + 39), sympy.S(10**21 + 117)


@pytest.mark.parametrize(
    "zero",
    [
        log(BIG * OTHER) - log(BIG) - log(OTHER),
        sqrt(3 + 2 * sqrt(2)) - 1 - sqrt(2),
        log(3 + 2 * sqrt(2)) - 2 * log(1 + sqrt(2)),
        log(9) / log(4) - log(27) / log(8),
        sqrt(BIG**2 * OTHER) - BIG * sqrt(OTHER),
    ],
)
def test_zeros_are_proved_and_their_neighbours_are_not(zero):
    assert exact_signs.sign(zero) == 0
    assert exact_signs.sign(zero + sympy.Rational(1, 10**300)) == 1
    assert exact_signs.sign(zero - sympy.Rational(1, 10**5000)) in (-1, None)


def test_independence_scores_exactly_zero():
    assert featproof.compare("information_gain", (2, 3, 4, 6), (1, 1, 1, 1)).scores == ("0", "0")


@pytest.mark.parametrize(("first", "second"), [("0,1,3,3", "1,3,2,1"), ("0,3,3,4", "2,1,1,6")])
def test_a_tie_is_not_broken_by_float_noise(first, second):
    found = featproof.compare("information_gain", first, second)
    assert (found.order, found.misordered, found.method, found.difference) == ("=", False, "exact", "0")
    assert found.accuracies[0] != found.accuracies[1]


def test_a_tiny_gap_is_not_a_tie():
    found = featproof.compare("information_gain", (10000, 10001, 9999, 10000), (1, 1, 1, 1))
    assert found.order == ">"
    assert float(found.difference) * math.log(2) == pytest.approx(3.125e-18, rel=1e-3, abs=0)


def test_intervals_give_the_sign_that_floats_get_wrong():
    found = featproof.compare(
        "information_gain",
        "167760436,167760437,832239564,832239563",
        "373878287,373878289,626121713,626121711",
    )
    assert (found.order, found.misordered, found.method) == ("<", False, "intervals")
    assert float(found.difference) == pytest.approx(-1.79e-18, rel=1e-2, abs=0)


def test_large_counts_do_not_overflow():
    counts = as_counts([[3 * 10**9, 10**9], [10**9, 3 * 10**9]])
    assert kernel(CATALOGUE["information_gain"]).bounds(counts)[0, 0] * math.log(2) == pytest.approx(
        0.130812, abs=1e-6
    )


def test_a_perfect_split_has_an_infinite_fisher_score():
    found = featproof.compare("fisher_score", (3, 0, 0, 2), (2, 1, 1, 1))
    assert (found.order, found.scores[0], found.difference, found.accuracies[0]) == (
        ">",
        "inf",
        "inf",
        Fraction(1),
    )


def test_a_gap_past_the_highest_precision_is_undecided():
    assert featproof.compare("log(2) + exp(-N)", (10**5, 1, 1, 1), (10**5, 1, 1, 2)).order == "?"
