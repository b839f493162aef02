"""Claims about random variables: their verdicts, the words of their proofs, and the parts of the search."""

import random
import tomllib
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise

import pytest

from featproof import InputError
from featproof.proofs.checker import entropies
from featproof.proofs.deciding import certificates, theories
from featproof.proofs.deciding.attempts import REJECTED
from featproof.proofs.search import joint_refutation
from featproof.proofs.tactics.information import proving, shannon, weights
from featproof.reports.renderers.terminal import as_plain_text
from featproof.reports.views import proof
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

from campaigns import random_variables as campaign
from campaigns.random_variables import Case

#: One does not follow from Shannon's inequalities. The benchmark and the campaign have the slow ones.
LEFT_OUT = ("zhang-yeung", "max-triangle", "ten-in-a-ring")
CLAIMS = {
    claim["id"]: claim
    for name in ("information.toml", "more-information.toml")
    for claim in tomllib.loads((campaign.STORED / name).read_text("utf-8"))["claim"]
}


def case_of(id):
    return campaign.as_case(CLAIMS[id])


@cache
def decided(case):
    statement = parse_statement(case.text, case.given, Setting(real=case.real, random=case.random))
    verdict = theories.decide(statement, 30)
    assert not any(REJECTED in line for line in (*verdict.tried, *verdict.tried_first))
    return verdict


def printed(case):
    return " ".join(as_plain_text(proof.verdict(decided(case))).split())


@pytest.mark.parametrize("id", [id for id in CLAIMS if id not in LEFT_OUT])
def test_a_stored_claim_is_decided_as_expected(id):
    verdict = decided(case_of(id))
    assert verdict.verdict == CLAIMS[id]["expect"]
    if verdict.counterexample:
        assert campaign.fault(case_of(id), certificates.certificate(verdict), None) is None


def test_a_true_claim_beyond_shannons_inequalities_is_undecided_and_says_why():
    verdict = decided(case_of("zhang-yeung"))
    assert verdict.verdict == "undecided"
    assert any("Shannon's inequalities are not all that is true" in line for line in verdict.tried)


@pytest.mark.parametrize(
    ("id", "said"),
    [
        ("chain-rule", "the two sides are the same"),
        ("vi-triangle", "= 2*I(X; Z | Y) + 2*H(Y | X, Z). No information is negative."),
        ("naive-bayes", "By the conditions, I(X; Z | Y) = 0."),
        ("mifs-between", "(1 - beta)*I(X; Z)"),
        ("half-explained", "An information that is not 0 is positive, so H(Y) > 0."),
    ],
)
def test_a_proof_is_told_as_a_short_identity(id, said):
    assert said in printed(case_of(id))


def test_an_identity_with_too_many_entropies_for_one_lemma_is_added_up_in_parts(monkeypatch):
    monkeypatch.setattr(proving, "MAX_GENERATORS", 11)
    pairs = " + ".join(f"H({x},{y})" for x, y in combinations("XYZWV", 2))
    verdict = decided(Case(f"4*H(X,Y,Z,W,V) <= {pairs}", (), tuple("XYZWV")))
    assert verdict.verdict == "proved" and len(verdict.accepted["lemmas"]) > 2


def test_a_power_that_is_too_large_to_expand_is_taken_whole():
    case = Case("(H(X) + H(Y) + H(Z) + H(X,Y) + H(Y,Z))^40 <= 1", (), tuple("XYZ"))
    assert decided(case).verdict == "refuted"


def test_a_term_may_occur_twice_in_an_identity():
    text = "I(X;Y)/(2*w*H(X) + (1 - w)*H(Y)) <= 1"
    assert decided(Case(text, ("0 < w < 1", "H(X) > 0"), ("X", "Y"), ("w",))).verdict == "proved"


def test_informations_are_merged_where_there_are_too_many_to_offer_them_all():
    assert printed(case_of("shearer-eight")).count("I(") <= 8


@pytest.mark.parametrize(
    "id",
    [
        "rajski-triangle",
        "interaction-size",
        "data-processing-equality",
        "weighted-normaliser",
        "max-distance",
    ],
)
def test_each_step_and_each_identity_that_is_told_is_true(id):
    case, steps = case_of(id), decided(case_of(id)).steps
    said = pairwise(part for step in steps for part in step.says)
    identities = [part for before, part in said if before == "Written in joint entropies, "]
    assert identities
    told = [replace(case, text=str(identity)) for identity in identities]
    told += [replace(case, text=str(step.shown), given=()) for step in steps[1:]]
    assert not any(campaign.failure(one, random.Random(0), 8) for one in told)


@pytest.mark.parametrize(
    "given", [("H(X) > H(X,Y)",), ("I(X;X|X) != 0",), ("min(H(X), H(Y)) < I(X;Y)",), ("w > 1", "w < H(X|X)")]
)
def test_conditions_that_nothing_meets_are_refused(given):
    with pytest.raises(InputError, match=r"No distribution has .* so there is nothing to check"):
        decided(Case("H(X) >= 0", given, ("X", "Y"), ("w",)))


@pytest.mark.parametrize(
    "case",
    [
        Case("not (0.3 < I(X;Y) < 0.31)", (), ("X", "Y")),
        Case(
            "I(X;Z) == 0 or I(X;Z) >= 1/50",
            ("I(X;Z|Y) == 0", "H(X|Y,Z) > 0", "H(Y|X,Z) > 0"),
            ("X", "Y", "Z"),
        ),
    ],
    ids=lambda case: case.text,
)
def test_a_counterexample_may_need_uneven_counts(case):
    verdict = decided(case)
    assert len({row[-1] for row in verdict.counterexample.joint}) > 1
    assert campaign.fault(case, certificates.certificate(verdict), None) is None


def test_a_distribution_that_only_floats_believe_refutes_nothing(monkeypatch):
    monkeypatch.setattr(joint_refutation, "TIE", 0.6)
    assert decided(Case("H(X) + 1/2 > I(X;Y)", (), ("X", "Y"))).verdict == "proved"


def test_weights_that_do_not_round_are_solved_for():
    columns, small = [{"x": 1, "y": 1}, {"y": 1}], Fraction(1, 10**7 + 19)
    assert weights.exactly({"x": small, "y": 1}, columns, [1e-7, 1.0]) == [small, 1 - small]
    assert weights.exactly({"x": 1, "y": 1 - small}, columns, [1.0, 0.0]) is None
    assert weights.exactly({"x": 1, "z": small}, columns, [1.0, 0.0]) is None


@pytest.mark.parametrize(("variables", "many"), [(1, 1), (2, 3), (3, 9), (4, 28), (5, 85)])
def test_there_are_as_many_elemental_inequalities_as_yeung_counts(variables, many):
    assert len(set(shannon.elemental([frozenset(name) for name in "ABCDE"[:variables]]))) == many


def test_a_short_campaign_finds_nothing_wrong():
    tally, wrong = campaign.campaign(5, seed=3, seconds=1)
    assert not wrong
    assert (
        tally["proved"] and tally["refuted"] and tally["altered certificates with a wrong verdict, rejected"]
    )


def test_the_campaign_sees_a_wrong_verdict():
    stored = certificates.certificate(decided(case_of("naive-bayes")))
    assert campaign.fault(case_of("conditioning-lowers"), stored, random.Random(0))
    stored = certificates.certificate(decided(case_of("conditioning-lowers")))
    assert campaign.fault(case_of("naive-bayes"), stored, None)


def test_the_campaign_sees_a_wrong_rule(monkeypatch):
    monkeypatch.setattr(entropies, "require_among", lambda step, follows: None)
    draw = random.Random(0)
    assert any(campaign.judge_a_step(draw, Counter()) for _ in range(10))
