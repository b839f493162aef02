"""Statements with means under shuffling: their verdicts, and what is said beside each."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from featproof import InputError
from featproof.proofs.deciding import theories
from featproof.proofs.deciding.attempts import REJECTED
from featproof.proofs.deciding.translating import as_goal
from featproof.proofs.search.shuffled_estimates import ShuffledEstimates
from featproof.proofs.tactics.shuffles.moments import closed_form
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Setting, Statement, with_sides
from featproof.symbolic.language.vocabulary import Vocabulary

from campaigns import shuffled_labels, shuffling_steps
from campaigns.shuffling_mutants import stored_claims
from support import reference_forms
from support.plain_shuffling import Point

PUBLISHED = stored_claims("chance-and-slopes.toml")
FURTHER = stored_claims("shuffled-labels.toml")
#: Those that are quick. The campaign decides all of them.
QUICK = (
    "overlap-variance", "scott-bias", "centred-jaccard", "mcc-skew", "sixth-moment", "f-beta", "g-mean",
    "gain-fails-late", "jaccard-variance", "more-rows", "beats-chance", "two-equal-cells", "late-pole",
)  # fmt: skip
CLAIMS = PUBLISHED | {name: FURTHER[name] for name in QUICK}
TABLES = [(1, 1, 1, 1), (2, 1, 1, 3), (3, 2, 2, 1)]


def decide(text, *given, **setting):
    return theories.decide(parse_statement(text, given, Setting(**setting)), 30)


@cache
def verdict_on(name):
    case, _ = CLAIMS[name]
    return decide(case.text, *case.given, let=case.let, real=case.real, count=case.count)


@pytest.mark.parametrize("name", CLAIMS)
def test_a_claim_gets_its_verdict_and_the_checker_rejects_nothing_on_the_way(name):
    verdict = verdict_on(name)
    assert verdict.verdict == CLAIMS[name][1]
    assert not verdict.trusts and not any(REJECTED in line for line in verdict.tried_first)


@pytest.mark.parametrize(
    "name",
    ["gini-bias", "gain-bias", "jaccard-baseline", "centred-jaccard", "mcc-skew", "g-mean", "more-rows"],
)
def test_each_step_that_is_told_is_true(name):
    verdict = verdict_on(name)
    assert len(verdict.steps) > 1
    for step in verdict.steps:
        goal = as_goal(Statement("", verdict.about.variables, step.statement)).goal
        for table in TABLES:
            assert Point(dict(zip("abcd", map(Fraction, table), strict=True))).truth(goal), step.reason


def test_a_polynomial_is_told_by_the_moments_of_tp():
    verdict = verdict_on("gini-bias")
    assert [
        as_text(with_sides(step.shown, Vocabulary(verdict.about).folded)) for step in verdict.steps[1:]
    ] == [
        "gini == 2*(d - (b + d)*(c + d)/N)^2/(p*N^2*(1 - p))",
        "shuffled((d - (b + d)*(c + d)/N)^2) == p*m*N^2*(1 - m)*(1 - p)/(N - 1)",
    ]


def test_a_counterexample_says_which_shuffling_has_no_value():
    found = decide("shuffled(1/(TP - 2)) < 9", "a == 5", "d == 3").counterexample
    assert found.table == (5, 1, 1, 3)
    assert found.not_real.startswith("at the shuffled table (4, 2, 2, 2) it needs d - 2 != 0")


def test_a_table_with_too_few_rows_for_a_moment_is_a_case_of_its_own():
    assert decide("shuffled(TP^5) == 6", "N < 5").verdict == "proved"
    falling = "({0})*({0} - 1)*({0} - 2)*({0} - 3)*({0} - 4)".format
    usual = f"shuffled({falling('TP')}) == {falling('b + d')}*{falling('c + d')}/({falling('N')})"
    assert decide(usual).counterexample.table == (1, 1, 1, 1)


def test_a_claim_that_fails_only_past_the_limit_on_rows_is_undecided_and_says_why():
    verdict = decide("shuffled(chi_square) > 1.00001")
    assert verdict.verdict == "undecided" and any("more than 10,000 rows" in line for line in verdict.tried)


def test_nothing_is_proved_from_conditions_that_no_table_meets():
    assert decide("shuffled(mcc) == 1", "shuffled(mcc) > 1").verdict == "undecided"
    with pytest.raises(InputError, match="No table of positive integers has N < 3"):
        decide("shuffled(mcc) == 1", "N < 3")


@pytest.mark.parametrize("formula", ["f1", "gini", "mcc^4", "(TP - shuffled(TP))^3", "abs(b - c)*TP^2"])
def test_a_closed_form_has_the_value_of_the_sum(formula):
    closed = as_text(closed_form(parse_statement(f"shuffled({formula}) > 0").goal.left))
    for table in TABLES:
        assert reference_forms.holds(f"shuffled({formula}) == {closed}", table)


@pytest.mark.parametrize("formula", ["jaccard", "information_gain", "abs(mcc)", "2^TP", "TP^33"])
def test_what_is_no_polynomial_of_a_low_degree_has_no_closed_form(formula):
    assert closed_form(parse_statement(f"shuffled({formula}) > 0").goal.left) is None


@pytest.mark.parametrize("formula", ["information_gain", "(jaccard - shuffled(jaccard))^2", "mcc^3"])
def test_floats_enclose_a_mean_closely(formula):
    tables = [*TABLES, (9000, 3, 7, 2), (12, 4000, 5, 9)]
    estimates = ShuffledEstimates(dict(zip("abcd", np.array(tables, dtype=float).T, strict=True)))
    values, errors = estimates.of(parse_statement(f"shuffled({formula}) > 0").goal.left)
    for table, value, error in zip(tables, values, errors, strict=True):
        assert abs(reference_forms.value(f"shuffled({formula})", table) - value) <= error < 1e-8


def test_a_slice_of_the_campaign_finds_no_wrong_verdict():
    tally, wrong = shuffled_labels.campaign(5, seed=1)
    assert not wrong
    assert {"proved", "refuted", "rejected"} <= {outcome for _, outcome in tally}


def test_random_steps_give_no_false_fact():
    accepted, wrong = shuffling_steps.campaign(12)
    assert not wrong and min(accepted["average"], accepted["moment"]) >= 10
