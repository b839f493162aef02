"""identify, and the profile's "ranks like"."""

import numpy as np
import pytest
import sympy
from sklearn.metrics import mutual_info_score

import featproof
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.properties import likeness
from featproof.symbolic.catalogue import CATALOGUE


def orders(names, tables):
    return {featproof.compare(name, *tables).order for name in names}


def test_a_reinvented_metric_is_named_with_its_family(run_json):
    found = run_json("identify", "TP/(TP+FN) + TN/(TN+FP) - 1")
    assert (found["equals"], found["ranks_like"]) == (["youden_j"], ["youden_j", "leverage", "gss"])
    assert not found["new"] and {check["verdict"] for check in found["checks"]} == {"proved"}
    assert {*found["ranks_like"], *found["ranks_unlike"]} == set(CATALOGUE)


def test_a_new_formula_has_two_tables_against_every_metric():
    found = featproof.identify("J - fpr^2", let="J = tpr - fpr")
    assert found.new and not found.ranks_like and "new to this catalogue" in repr(found)
    assert set(found.ranks_unlike) == set(CATALOGUE)
    for name, (first, second) in list(found.ranks_unlike.items())[::4]:
        assert (np.sum(first, axis=0) == np.sum(second, axis=0)).all()
        assert len(orders([name, "tpr - fpr - fpr^2"], (first, second))) == 2


def test_a_difference_too_small_for_the_sample_is_not_called_equal():
    found = featproof.identify("2*d/(2*d+b+c) + 1e-30*a")
    assert not found.equals and not found.ranks_like
    assert found.new and len(orders(["f1", found.formula], found.ranks_unlike["f1"])) == 2


def test_a_rounded_constant_is_not_equal_and_still_ranks_alike():
    found = featproof.identify("0.333333333*3*jaccard")
    assert (found.equals, found.ranks_like) == ((), ("f1", "jaccard"))


def test_a_multiple_ranks_alike_and_a_negative_multiple_does_not():
    b, c, d = sympy.symbols("b c d")
    found = featproof.identify(3 * d / (b + c + d))
    assert (found.equals, found.ranks_like) == ((), ("f1", "jaccard"))
    assert featproof.identify("-jaccard").new


def test_a_candidate_without_a_proof_is_neither_alike_nor_new(monkeypatch, run_json):
    monkeypatch.setattr(likeness, "decide", lambda statement, _: Verdict(statement.text, (), "undecided"))
    found = run_json("identify", "d/(b+c+d)", status=3)
    assert (found["ranks_like"], found["undecided"], found["new"]) == ([], ["f1", "jaccard"], False)


def test_a_formula_with_a_pole_is_refused_and_not_called_new():
    with pytest.raises(featproof.InputError, match="not a real number at the table"):
        featproof.identify("gini*(a-b)/(a-b)")


def test_code_is_identified_as_evidence_only():
    found = featproof.identify(lambda table: np.float32(mutual_info_score(None, None, contingency=table)))
    assert found.appears_to_rank_like == ("information_gain", "g_statistic", "uncertainty_coefficient")
    assert not (found.appears_to_equal or found.equals or found.ranks_like or found.new)
    assert "not proof" in repr(found)
    assert featproof.identify(lambda table: table[1, 1] / table[1].sum()).appears_to_equal == ("precision",)
    assert not featproof.identify(lambda table: 1.0).appears_to_rank_like


@pytest.mark.parametrize(
    ("function", "said"), [(lambda a, b, c, d: a, "one argument"), (lambda table: np.nan, "gave nan")]
)
def test_code_that_gives_no_number_is_refused(function, said):
    with pytest.raises(featproof.InputError, match=said):
        featproof.identify(function)
