"""Claims about tables of any size: their verdicts, their certificates, and the words of their proofs."""

import json
from functools import cache

import pytest

import featproof
from featproof import InputError
from featproof.proofs.deciding import certificates, theories
from featproof.proofs.deciding.attempts import REJECTED
from featproof.proofs.tactics.sums.schedule import Reasoner
from featproof.proofs.tactics.trees import GE, Claim, Stuck
from featproof.reports.renderers.terminal import as_plain_text
from featproof.reports.views import proof
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

from support.any_size_claims import CLAIMS

#: One for each way of proving. `make decided` has the whole file.
QUICK = (
    "micro-f1", "macro-f1-gap", "worst-recall", "recall-monotone", "kappa-mcc-equal", "gain-sign",
    "gain-transposed", "chi-top", "risk-monotone", "gibbs", "pinsker", "cauchy-schwarz", "l2-triangle",
    "lp-triangle", "off-diagonal", "some-above-mean", "squares-vanish", "second-best", "fixed-three",
)  # fmt: skip
LISTS = Setting(real=("x[n]", "y[n]"))


@cache
def decided(text, given=(), setting=LISTS, seconds=60):
    verdict = theories.decide(parse_statement(text, given, setting), seconds)
    assert not any(REJECTED in line for line in (*verdict.tried, *verdict.tried_first))
    return verdict


def stored(id):
    return decided(CLAIMS[id].statement, CLAIMS[id].given, CLAIMS[id].setting)


def printed(verdict):
    return " ".join(as_plain_text(proof.verdict(verdict)).split())


@pytest.mark.parametrize("id", QUICK)
def test_a_stored_claim_is_proved(id):
    assert stored(id).verdict == CLAIMS[id].expect == "proved"


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("sum(x[i]^2 for i in n) >= 1/n", ("sum(x[i] for i in n) == 1",)),
        ("sum(x[i]*log(x[i]) for i in n) <= 0", ("all(0 < x[i] <= 1 for i in n)",)),
        ("max(2*x[i] + 1 for i in n) == 2*max(x[i] for i in n) + 1", ()),
        ("sum((x[i] - y[i])^2 for i in n) == 0 iff all(x[i] == y[i] for i in n)", ()),
        (
            "n*sum(x[i]*y[i] for i in n) >= sum(x[i] for i in n)*sum(y[i] for i in n)",
            ("all((x[i] - x[j])*(y[i] - y[j]) >= 0 for i in n for j in n)",),
        ),
    ],
)
def test_conditions_and_extremes_are_used(text, given):
    assert decided(text, given).verdict == "proved"


@pytest.mark.parametrize(
    "false", ["sum(x[i]*y[i] for i in n)", "4*sum(x[i]^2 for i in n) - sum(x[i] for i in n)^2"]
)
def test_with_no_search_in_front_the_tactics_are_stuck_on_a_false_claim(false):
    statement = parse_statement(f"{false} >= 0", (), LISTS)
    with pytest.raises(Stuck):
        Reasoner(statement).prove(Claim(statement.goal.difference, GE))


def test_a_proof_is_one_term_and_then_the_sum():
    text = printed(stored("gibbs"))
    assert "For each i, y[i]/Y + x[i]/X*log(x[i]*Y/(y[i]*X)) >= x[i]/X by step 1. Sum over i" in text
    assert text.index("X = sum(x[i] for i in n)") < text.index("For each i")


def test_a_lemmas_variable_does_not_look_like_an_entry():
    assert "log(z) >= 1 - 1/z" in printed(stored("gibbs")) and "x1" not in printed(stored("gibbs"))


def test_the_place_of_an_extreme_is_defined_before_it_is_used():
    text = printed(stored("risk-monotone"))
    assert text.index("Let m be an index at which") < text.index("T[j, m]")


def test_each_step_is_true_as_it_stands():
    claim = CLAIMS["macro-jaccard"]
    steps = stored("macro-jaccard").steps
    assert len(steps) > 1
    for step in steps[1:]:
        assert decided(str(step.statement), (), claim.setting).verdict == "proved"


def test_a_certificate_for_every_size_has_format_3_and_is_confirmed(tmp_path):
    certificate = certificates.certificate(stored("cauchy-schwarz"))
    assert (certificate["version"], certificate["goal"]["variables"]) == (3, {"n": "size"})
    (tmp_path / "c.json").write_text(json.dumps(certificate))
    assert featproof.recheck(tmp_path / "c.json").valid
    certificate["real"] = ["x[3]", "y[3]", "[n]"]
    (tmp_path / "c.json").write_text(json.dumps(certificate))
    assert featproof.recheck(tmp_path / "c.json").valid is False


def test_an_undecided_claim_says_how_far_it_got():
    verdict = decided("sum(i for i in n) == n*(n + 1)/2", (), Setting(count=("[n]",)))
    assert verdict.verdict == "undecided"
    assert "proved for n = 2, 3, 4." in verdict.notes[0] and "up to 1,000" in verdict.notes[0]


def test_fixed_sizes_are_also_written_out():
    pairs = "sum((x[i] - x[j])^2 for i in 3 for j in 3 if i < j)"
    text = f"{pairs} == 3*sum(x[i]^2 for i in 3) - sum(x[i] for i in 3)^2"
    verdict = decided(text, (), Setting(real=("x[3]",)))
    assert verdict.verdict == "proved" and "facts" not in certificates.certificate(verdict)


def test_conditions_that_nothing_meets_are_refused():
    with pytest.raises(InputError, match="nothing to check"):
        decided("x[1] > 5", ("all(x[i] > 0 for i in n)", "sum(x[i] for i in n) < 0"), seconds=10)
