import math

import pytest

import featproof
from featproof.testing import check_implementation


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
