import math
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import featproof
from featproof import geometry
from featproof.geometry import CategoricalData, Joint
from featproof.numeric.geometry import assignment
from featproof.proofs.papers.geometry import EXAMPLE_4
from featproof.testing import datasets, tables

from support import golden


def cost(x, y, rows, classes, p):
    def cell(table, i, j):
        return (
            Fraction(table.counts[i][j], table.total)
            if None not in (i, j) and i < len(table.counts) and j < len(table.counts[0])
            else 0
        )

    gaps = [abs(cell(x, i, j) - cell(y, k, n)) for i, k in rows for j, n in classes]
    return max(gaps) if p == math.inf else sum(gap**p for gap in gaps)


def brute_force(x, y, p):
    rows, classes = (
        permutations(range(max(map(len, sizes))))
        for sizes in ((x.counts, y.counts), (x.counts[0], y.counts[0]))
    )
    classes = [list(enumerate(order)) for order in classes]
    return min(cost(x, y, list(enumerate(order)), matched, p) for order in rows for matched in classes)


@pytest.mark.parametrize(("first", "second", "values"), golden.GEOMETRY)
def test_golden_distances_and_measures(first, second, values):
    for p, due in values.items():
        found = (
            featproof.distance(first, second, p).power,
            *(geometry.measure_power(t, p) for t in (first, second)),
        )
        assert found == tuple(map(Fraction, due.split()))


@pytest.mark.parametrize("p", [1, 2, 5, math.inf])
@given(*[tables(max_classes=4) | tables(max_count=10**20)] * 2)
def test_the_distance_is_the_least_over_all_orders_and_its_matching_attains_it(p, x, y):
    found = featproof.distance(x, y, p)
    assert found.power == brute_force(x, y, p) == cost(x, y, found.rows, found.classes, p)


@given(tables(), tables(), st.sampled_from([1.5, 2.25]))
def test_a_fractional_p_agrees_with_brute_force(x, y, p):
    found = featproof.distance(x, y, p)
    assert found.power is None
    assert found.distance == pytest.approx(brute_force(x, y, p) ** (1 / p), rel=1e-12)


def test_a_large_fractional_p_does_not_underflow():
    x, y = [[3, 3], [5, 0]], [[6000, 1], [3000, 2000]]
    low, middle, high = (featproof.distance(x, y, p).distance for p in (301, 300.5, 300))
    assert low < middle < high


@given(st.integers(0, 10**6), st.sampled_from([1, 10**30]))
def test_merged_rows_cost_what_unmerged_ones_do(seed, scale):
    random = np.random.default_rng(seed)
    costs = random.integers(0, 50, (5, 4)).astype(object if scale > 1 else int) * scale + random.integers(
        0, 3, (5, 4)
    )
    supply, demand = (1 + random.multinomial(20 - n, [1 / n] * n) for n in (5, 4))
    flows = assignment._transport(costs, supply, demand), assignment.least_total(costs, supply, demand)
    assert (flows[0] * costs).sum() == (flows[1] * costs).sum()
    assert (flows[0].sum(axis=1) == supply).all() and (flows[0].sum(axis=0) == demand).all()


def test_many_repeated_rows_are_exact():
    assert featproof.distance([[1, 1]] * 20_000, [[1, 0]] * 40_000, 2).power == Fraction(1, 40_000)


def test_past_its_budget_the_search_gives_bounds_that_hold():
    x, y = np.random.default_rng(0).integers(0, 20, (2, 12, 6))
    exact, cut_short = featproof.distance(x, y), featproof.distance(x, y, budget=5)
    assert exact.complete and not cut_short.complete and cut_short.power is None
    assert cut_short.lower <= exact.distance <= cut_short.upper
    assert "budget" in repr(cut_short)


@pytest.mark.parametrize(
    ("table", "p", "cause"),
    [
        ([[1]], 0.5, "at least 1"),
        ([[1]], "nan", "at least 1"),
        ([[1, 2], [3]], 1, "ragged"),
        ([[1, -2]], 1, "negative"),
        ([[0, 0]], 1, "all zero"),
        ([1, 2], 1, "rows of counts"),
        ("[[1,", 1, "not a table"),
        ([["x"]], 1, "not a finite number"),
    ],
)
def test_bad_tables_and_exponents_are_refused(table, p, cause):
    with pytest.raises(featproof.InputError, match=cause):
        featproof.distance(table, [[1]], p)


def test_coherence_needs_one_renaming_for_each_feature():
    xor = CategoricalData(("x", "y"), ((0, 0), (0, 1), (1, 0), (1, 1)), (0, 1, 1, 0))
    copy = CategoricalData(xor.features, xor.rows, (0, 0, 1, 1))
    assert geometry.equivalent(xor.project(), copy.project())
    assert not geometry.is_coherent({"x": "x", "y": "y"}, xor, copy)
    assert geometry.is_coherent(
        {"B": "B", "R": "F", "G": "F"}, EXAMPLE_4, EXAMPLE_4.aggregate(["R", "G"], "F")
    )


def test_a_renaming_that_merges_values_is_refused():
    with pytest.raises(featproof.InputError, match="one-to-one"):
        EXAMPLE_4.rename(values={"G": {"M": "F"}})


TWO_CLASSES = datasets(max_rows=14, max_features=5).filter(lambda data: len(set(data.labels)) > 1)


@given(TWO_CLASSES, st.sampled_from([1, 2, 1.5, "inf"]), st.sampled_from([None, 0.1, 0.3]))
def test_a_selection_is_within_the_threshold_and_irreducible(data, p, threshold):
    found = featproof.select(np.array(data.rows), data.labels, p=p, threshold=threshold)

    def power(subset):
        return geometry.measure_power(data.project(subset), p)

    wanted = 0 if threshold is None else Fraction(str(threshold)) ** (1 if p == "inf" else p)
    limit = max(power(data.features), wanted)
    assert power(found.selected) <= limit
    assert all(power(set(found.selected) - {name}) > limit for name in found.selected)
    assert found.reached == (threshold is None or power(data.features) <= wanted)


@given(TWO_CLASSES, st.sampled_from([1, 3, "inf"]))
def test_the_fast_measure_is_that_of_the_projection(data, p):
    found, table = featproof.measure(np.array(data.rows), data.labels, p=p), data.project()
    assert (found.power, found.groups) == (geometry.measure_power(table, p), len(table.counts))
    assert found.conditional_entropy == pytest.approx(float(geometry.conditional_entropy(table)))
    assert geometry.equivalent(geometry.project(np.array(data.rows), data.labels), table)


def test_joint_keys_do_not_overflow():
    for place in (0, 64):
        X = np.ones((2, 65), dtype=int)
        X[1, place] = 0
        assert featproof.measure(X, [0, 1]).bayes_risk == 0


def test_parity_among_noise_gives_a_consistent_irreducible_subset():
    X = np.random.default_rng(0).integers(0, 2, (5000, 53))
    y = X[:, :3].sum(axis=1) % 2
    chosen = list(featproof.select(X, y, p=1).columns)
    assert featproof.measure(X[:, chosen], y).bayes_risk == 0
    assert all(featproof.measure(X[:, [j for j in chosen if j != k]], y).bayes_risk > 0 for k in chosen)


def test_bins_are_of_equal_frequency_and_shown():
    found = featproof.measure(np.arange(100.0)[:, None] ** 2, np.arange(100) >= 40)
    assert found.bin_edges == {"x0": (19.0**2, 39.0**2, 59.0**2, 79.0**2)}
    assert (found.groups, found.bayes_risk) == (5, 0)


def test_selection_warns_of_ids_fragmentation_and_a_missed_threshold():
    names = np.array([[f"row {i // 2 if i < 2 else i}"] for i in range(30)])
    found = featproof.select(names, np.arange(30) % 2, p=2, threshold=0, features="x0")
    assert not found.reached
    assert all(
        any(word in note for note in found.notes) for word in ("an ID", "fragmentation", "No subset reaches")
    )


def test_decimal_probabilities_are_exact():
    assert Joint.of([[0.1, 0.2], [0.3, 0.4]]) == Joint.of([[1, 2], [3, 4]])
