"""A short soundness campaign for tables of any size, and that the campaign sees what it looks for."""

from dataclasses import replace

import pytest

from featproof.proofs.checker import sums
from featproof.proofs.deciding.verdicts import Counterexample, Verdict

from campaigns import any_size, sum_forgeries, sum_judging, sum_steps
from campaigns.sum_mutants import stored_case
from support.any_size_claims import CLAIMS
from support.by_hand import certificate


def test_a_short_campaign_finds_nothing_wrong():
    tally, wrong = any_size.campaign(5, seed=12)
    assert not wrong
    assert {"proved", "refuted"} <= {outcome for _, outcome in tally}
    assert tally["altered certificate with a wrong verdict", "rejected"]


def test_random_steps_give_no_false_fact():
    accepted, wrong = sum_steps.campaign(15)
    assert not wrong and accepted.keys() == set(sum_steps.RULES)


def test_random_steps_catch_a_rule_that_is_wrong(monkeypatch):
    monkeypatch.setattr(sums, "is_size", lambda size: [])
    assert sum_steps.campaign(10)[1]


@pytest.mark.parametrize("id", ["entropy-two-bits", "mean-and-top", "shares-squares", "centred", "no-value"])
def test_it_catches_a_false_proof(id):
    case = stored_case(CLAIMS[id])
    case = replace(case, text=case.text.replace("20*", "11*"))  # the reference goes up to size 12
    assert sum_judging.fault(case, Verdict(case.text, case.given, "proved"))


@pytest.mark.parametrize(
    ("entries", "is_right"), [(["1"] * 5, True), (["1"] * 4, False), (["1/2"] * 5, False)]
)
def test_it_judges_a_counterexample(entries, is_right):
    case = stored_case(CLAIMS["entropy-two-bits"])
    example = Counterexample(*[None] * 4, "", "", "", values={"n": str(len(entries)), "x": entries})
    verdict = Verdict(case.text, case.given, "refuted", counterexample=example)
    assert (sum_judging.fault(case, verdict) is None) is is_right


@pytest.mark.parametrize(
    ("goal", "verdict", "wrong"),
    [
        ("sum(n, 1, x[_0]^2) > 0", "proved", True),
        ("sum(n, 1, x[_0]^2) >= 0", "proved", False),
        ("any(n, 1, x[_0] > 0)", "refuted", True),
        ("all(n, 1, x[_0] > 0)", "refuted", False),
    ],
)
def test_it_judges_the_goal_that_a_certificate_holds(goal, verdict, wrong):
    point = {"n": 2, "x_1": 1, "x_2": 0}
    stored = certificate({"n": "size"}, goal, point, arrays=["x[n]"], verdict=verdict)
    assert sum_forgeries.is_wrong(stored) is wrong
