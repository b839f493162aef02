"""A short soundness campaign, and that the campaign sees what it looks for."""

import pytest

from featproof.proofs.checker import reals
from featproof.proofs.checker.steps import SCALAR_RULES
from featproof.proofs.deciding.verdicts import Counterexample, Verdict

from campaigns import judging, random_steps, soundness
from campaigns.mutants import Case
from support.by_hand import certificate


def test_a_short_campaign_finds_nothing_wrong():
    tally, wrong = soundness.campaign(60, seed=7)
    assert not wrong
    assert tally["identity", "proved"] and tally["identity", "refuted"]
    assert tally["altered certificate with a wrong verdict", "rejected"] > 10


def test_random_steps_give_no_false_fact():
    accepted, wrong = random_steps.campaign(25)
    assert not wrong and len(accepted) >= len(SCALAR_RULES) + 3


def test_random_steps_catch_a_rule_that_is_wrong(monkeypatch):
    monkeypatch.setattr(reals, "conditions", lambda term: [])
    assert random_steps.campaign(5)[1]


@pytest.mark.parametrize(
    "case",
    [
        Case("gini == 2*p*(1-m-q)^2/(1-p) + 1e-30"),
        Case("abs(log(1+1e-40) - 1e-41) < 0"),
        Case("max(log(1+1/a), 1/(2*a)) == 1/(2*a)", ("a == 10^10",)),
        Case("information_gain > 0"),
        Case("(a-b)/(a-b) == 1 or a == b"),
        Case("gini(a,b-1,c,d) >= 0"),
        Case("x*gini >= 0", real=("x",)),
        Case("q > 0", empty_cells=True),
    ],
    ids=lambda case: case.text,
)
def test_it_catches_a_false_proof(case):
    assert judging.fault(case, Verdict(case.text, case.given, "proved"))


@pytest.mark.parametrize("text", ["log(exp(N)) == N", "exp(-N) > 0", "hellinger(a, b, 2*a, 2*b) == 0"])
def test_it_is_not_misled_by_size_or_rounding(text):
    assert judging.fault(Case(text), Verdict(text, (), "proved")) is None


@pytest.mark.parametrize("case", [Case("gini >= 0"), Case("a > b", ("a > 1",)), Case("exp(-1000*N) > 0")])
def test_it_catches_a_false_counterexample(case):
    example = Counterexample(1, 2, 3, 4, "", "", "")
    assert judging.fault(case, Verdict(case.text, case.given, "refuted", counterexample=example))


@pytest.mark.parametrize(
    ("goal", "verdict", "wrong"),
    [
        ("x^2 > 0", "proved", True),
        ("x^2 >= 0", "proved", False),
        ("x > 0", "refuted", True),
        ("x < 0", "refuted", False),
    ],
)
def test_it_judges_the_goal_that_a_certificate_holds(goal, verdict, wrong):
    assert judging.is_wrong(certificate({"x": "real"}, goal, {"x": 1}, verdict=verdict)) is wrong
