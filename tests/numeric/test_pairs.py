from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import featproof
from featproof.numeric.scans import unique_splits
from featproof.numeric.scans.pairs import PairCount, Splits
from featproof.numeric.scans.unique_splits import every_split
from featproof.numeric.scoring.inversions import inversions
from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.typed_metric import find_metric

from support import reference


@given(st.lists(st.integers(0, 300), max_size=60))
def test_inversions_match_brute_force(values):
    assert inversions(np.array(values, dtype=int)) == sum(x > y for x, y in combinations(values, 2))


@pytest.mark.parametrize("name", reference.METRICS)
@settings(max_examples=settings().max_examples // 8)
@given(st.tuples(st.integers(1, 9), st.integers(1, 9)))
def test_the_fast_count_matches_brute_force(name, sizes):
    splits = every_split(sizes)
    count, tables = PairCount(CATALOGUE[name], splits), splits.tables(np.arange(len(splits)))
    assert (count.misordered, count.settled.undecided) == (reference.misordered(name, tables), 0)


@pytest.mark.parametrize("name", ["information_gain", "gini", "hellinger"])
@settings(max_examples=settings().max_examples // 8)
@given(st.sets(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=2, max_size=14))
def test_counts_and_float_errors_are_exact_where_floats_are_all_noise(name, offsets):
    splits = Splits(np.array(list(offsets)).T + 3 * 10**11, np.array([10**12, 10**12]))
    count, tables = PairCount(CATALOGUE[name], splits), splits.tables(np.arange(len(splits)))
    scored = zip(
        (reference.score(name, table) for table in tables), count.bounds[0], splits.correct, strict=True
    )
    judged = [
        (reference.sign(x, y) * (u - v) < 0, (f - g) * (u - v) < 0)
        for (x, f, u), (y, g, v) in combinations(scored, 2)
    ]
    assert count.misordered == sum(exact for exact, _ in judged)
    assert count.float_errors == sum(exact != plain for exact, plain in judged)


def test_the_closest_and_worst_pairs_are_the_extremes():
    splits = every_split((11, 7))
    count = PairCount(CATALOGUE["information_gain"], splits)
    score, right = count.bounds[0], splits.correct
    wrong = [
        (i, j)
        for i in range(len(splits))
        for j in range(len(splits))
        if score[i] > score[j] + 1e-12 and right[i] < right[j]
    ]
    ((i, j),), ((k, n),) = count.closest(1), count.worst(1)
    assert score[i] - score[j] == min(score[x] - score[y] for x, y in wrong)
    assert right[n] - right[k] == max(right[y] - right[x] for x, y in wrong)


@pytest.mark.parametrize("decimals", [0, 1, 2, 3])
def test_rounding_is_half_to_even_on_the_exact_score(decimals):
    splits = every_split((12, 8))
    exact = [featproof.score("gini", table) for table in splits.tables(np.arange(len(splits)))]
    scored = zip((round(Fraction(x.p, x.q), decimals) for x in exact), splits.correct, strict=True)
    due = sum((x - y) * (u - v) < 0 for (x, u), (y, v) in combinations(scored, 2))
    assert PairCount(CATALOGUE["gini"], splits, decimals).misordered == due


def test_pairs_past_the_highest_precision_are_counted_as_undecided():
    splits = Splits(np.array([[10**5, 10**5], [10**5 + 1, 10**5 + 5]]), np.array([10**6, 10**6]))
    count = PairCount(find_metric("log(2) + exp(-b)"), splits)
    assert (count.misordered, count.settled.undecided) == (0, 1)


def test_accuracy_is_compared_as_a_count():
    assert featproof.audit("sklearn:breast_cancer", metrics="gini").distinct_accuracies == 169


def test_an_audit_of_many_classes_matches_brute_force():
    random = np.random.default_rng(0)
    X, y = random.integers(0, 9, (40, 5)), random.integers(0, 4, 40)
    sides = (X[:, j] <= limit for j in range(5) for limit in np.unique(X[:, j])[:-1])
    tables = {
        tuple(sorted(tuple(np.bincount(y[rows], minlength=4).tolist()) for rows in (s, ~s))) for s in sides
    }
    found = featproof.audit(X, y)
    assert found.unique_splits == len(tables)
    assert {name: x.misordered for name, x in found.metrics.items()} == {
        x: reference.misordered(x, tables) for x in found.metrics
    }


def test_too_many_splits_are_refused_and_a_sample_brackets_the_rate(monkeypatch):
    whole = featproof.audit("sklearn:breast_cancer", metrics="gini")
    monkeypatch.setattr(unique_splits, "MAX_CELLS", 8000)
    with pytest.raises(featproof.InputError, match="--sample"):
        featproof.audit("sklearn:breast_cancer", metrics="gini")
    sampled = featproof.audit("sklearn:breast_cancer", metrics="gini", sample=2000)
    low, high = sampled.metrics["gini"].rate_interval
    assert low < whole.metrics["gini"].rate < high < low + 0.04
    assert sampled.unique_splits == 2000
    assert sampled.estimated_unique_splits == pytest.approx(whole.unique_splits, rel=0.1)


def test_hundreds_of_classes_can_be_audited():
    found = featproof.audit(np.arange(600)[:, None], np.arange(600) // 3, metrics="information_gain")
    assert found.metrics["information_gain"].top_split.score == pytest.approx(1)
