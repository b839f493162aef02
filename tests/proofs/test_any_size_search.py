"""The search for counterexamples among arrays of any size."""

from fractions import Fraction

import pytest

from featproof.proofs.deciding import gate
from featproof.proofs.search import any_size
from featproof.proofs.search.any_size import AnySize, example
from featproof.proofs.tactics.clock import limited
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

from support.any_size_claims import CLAIMS

#: For false claims, the least sizes at which they fail, worked out by hand.
LEAST = {
    "macro-f1-same": {"K": 2},
    "mcc-floor": {"K": 3},
    "mcc-monotone": {"K": 3},
    "gini-transposed": {"J": 2, "K": 2},
    "kl-symmetric": {"n": 2},
    "lp-below-one": {"n": 2},
    "entropy-two-bits": {"n": 5},
    "entropy-below-ten": {"n": 10},  # by a tie
    "squares-hundred": {"n": 100},
    "trace-twelve": {"K": 12},
    "harmonic": {"n": 31},
    "weighted-squares": {"n": 7},
    "shares-squares": {"n": 9},
    "unit-length": {"n": 10},
    "centred": {"n": 3},
    "hundred-rows": {"n": 12},
    "balanced-symmetric": {"K": 3},
    "bounded-spread": {"n": 11},
    "own-mean": {"n": 2},
    "implied": {"n": 6},
    "no-value": {"n": 7},
    "pole": {"n": 2},
    "empty-filter": {"n": 2},
    "fixed-twelve": {},
}


def statement_of(id):
    claim = CLAIMS[id]
    return parse_statement(claim.statement, claim.given, claim.setting)


@pytest.mark.parametrize("id", LEAST)
def test_a_false_claim_is_refuted_at_its_least_sizes(id):
    search = AnySize(statement_of(id))
    point = search.quickly() or search.patiently()
    assert gate.refutes(search.statement, point)
    assert {name: point[name] for name in search.names} == LEAST[id]


def test_a_counterexample_has_small_entries():
    assert sorted(AnySize(statement_of("kl-symmetric")).quickly().values()) == [1, 1, 1, 2, 2]


@pytest.mark.parametrize("id", ["micro-mcc", "macro-jaccard", "kappa-mcc-equal", "gibbs", "lp-triangle"])
def test_the_ties_of_a_true_claim_are_not_put_to_the_checker(id, monkeypatch):
    monkeypatch.setattr(any_size, "refutes", lambda *_: pytest.fail("the checker was asked"))
    search = AnySize(statement_of(id))
    assert search.quickly() is None
    assert search.reached >= 12


def test_a_search_ends_when_its_time_is_up():
    search = AnySize(statement_of("kl-symmetric"))
    with limited(-1):
        assert search.quickly() is None and search.patiently() is None
    assert search.reached == 0


def test_an_example_meets_equations_exactly():
    given = ["sum(x[i] for i in n) == 1", "sum(i*x[i] for i in n) == 7/3", "all(x[i] > 0 for i in n)"]
    point = example(parse_statement("x[1] < 1", given, Setting(real=("x[n]",))))
    x = [point[f"x_{i}"] for i in (1, 2, 3)]
    assert point["n"] == 3 and min(x) > 0
    assert (sum(x), x[0] + 2 * x[1] + 3 * x[2]) == (1, Fraction(7, 3))


def test_a_table_too_large_to_write_out_is_not_searched():
    loops = " ".join(f"for {index} in 64" for index in "ijkl")
    statement = parse_statement(f"sum(x[i]*x[j]*x[k]*x[l] {loops}) < 0", (), Setting(count=("x[64]",)))
    assert AnySize(statement).patiently() is None
