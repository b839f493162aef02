import pytest

import featproof
from featproof.proofs.deciding import checking, prover
from featproof.proofs.deciding.checking import decide
from featproof.proofs.deciding.time_limit import TimeLimit
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

from campaigns import mutants
from support import reference

GINI = "2*p*(1-m-q)^2/(1-p)"


def verdict(text, *given, **declared):
    return prover.decide(parse_statement(text, given, Setting(**declared)))


@pytest.mark.parametrize("text", mutants.IDENTITIES + mutants.INEQUALITIES)
def test_true_statements_are_proved_with_steps_that_are_true(text):
    found = verdict(text)
    assert found.verdict == "proved" and found.steps
    for step in found.steps:
        assert all(reference.holds(str(step.statement), table) for table in ((3, 1, 4, 15), (2, 2, 7, 7)))


@pytest.mark.parametrize(
    "text",
    [
        f"gini == {GINI} + 1e-30",
        f"gini == {GINI}*(1 + 1e-40)",
        "total_variation == accuracy - 1/2",
        "max(p, 1e-9) == p",
        "abs(q - 0.31234567) > 1e-12",
        "information_gain > 0",
        "(a-b)/(a-b) == 1",
        "sqrt(a-b)^2 == a-b",
        "0*log(a-2) == 0",
        "log((1-p)^2) == 2*log(p-1)",
        "(a-1000)/(a-1000) == 1",
        "information_gain <= 0.9999",
        "1/0 == 1/0",
        "sqrt(-1)^2 == -1",
        "sqrt((p-q)^2) == p-q",
        "(a^2)^(1/2)*(b-a)^(1/3) == a*(b-a)^(1/3)",
        "log(N) < 50",
        "0/max(-1, 0) < 0",
        "max(sqrt(a-2), 1/(log(4) - 2*log(2))) > 0",
        "abs(log(1+1e-40)-1e-41) < 0",
        "a + log(abs(log(2)*b-b)/b+log(2)) != 12345",
        "2/gini*gini == 2",
        "a^2 != 2*b^2 + 49",
    ],
)
def test_false_statements_are_refuted_by_a_table_that_refutes_them(text):
    found = verdict(text)
    assert found.verdict == "refuted"
    assert not reference.holds(text, found.counterexample.table)


@pytest.mark.parametrize("text", ["(-1)^(2*a) == 1", "0^a == 0", "(a-b)^(2*c) >= 0"])
def test_a_variable_power_of_a_base_below_zero_is_not_called_unreal(text):
    assert decide(parse_statement(text), 2).verdict != "refuted"


@pytest.mark.parametrize(
    "call",
    [
        lambda: featproof.derive("1/0"),
        lambda: featproof.score("(a-b)/(a-b)", (1, 1, 2, 3)),
    ],
)
def test_a_formula_without_a_value_is_refused_elsewhere_too(call):
    with pytest.raises(featproof.InputError):
        call()


@pytest.mark.parametrize(
    "text",
    [
        "information_gain <= 1 + 1e-30",
        "information_gain > -0.1",
        "log(max(b, 1e-7)) == log(b)",
        "max(information_gain, 0) == information_gain",
    ],
)
def test_slack_and_one_sided_extremes_do_not_stop_a_proof(text):
    assert verdict(text).verdict == "proved"


def test_a_corner_beyond_floats_is_found():
    a, b, c, d = verdict("max(p, 1e-60) == p").counterexample.table
    assert (a + b) * 10**60 < a + b + c + d


def test_conditions_restrict_the_domain():
    assert verdict("total_variation == accuracy - 1/2", "m == 1/2").verdict == "proved"
    assert verdict("sqrt(a-b)^2 == a-b", "a >= b").verdict == "proved"
    a, b, c, d = verdict("gini == 0", "m == 37/100").counterexample.table
    assert 100 * (a + c) == 37 * (a + b + c + d) and a * d != b * c


def test_conditions_that_no_table_meets_are_refused():
    with pytest.raises(featproof.InputError, match="No table"):
        verdict("gini == 5", "m > 1")


def test_the_solvers_false_model_of_a_logarithm_is_not_believed():
    assert verdict("log(p*q) == log(p) + log(q)").verdict == "proved"
    assert decide(parse_statement("log(1+p) >= p - p^2/2"), 10).verdict == "proved"


def test_no_sign_is_guessed_from_a_few_digits():
    assert verdict("max(log(1+1/a),1/(2*a)) == 1/(2*a)", "a == 10^10").counterexample.a == 10**10
    assert verdict("max(log(1+1/a), 1/a-1/(2*a^2)) > 1/a-1/(2*a^2)").verdict == "proved"


def test_work_past_the_time_limit_is_undecided_and_the_next_statement_runs():
    terms = ", ".join(f"abs(gini - {i}*hellinger)" for i in range(1, 17))
    found = featproof.check(f"max({terms}) >= hellinger^9/1000", timeout=1)
    assert found.verdict == "undecided" and "time" in " ".join(found.tried)
    assert featproof.check("p < 1").verdict == "proved"


def test_a_stopped_decision_lists_what_finished_and_what_did_not(monkeypatch):
    def stopped(*_, **__):
        limit = TimeLimit("the time limit of 1 s (--timeout)")
        limit.announced = (prover.QUICKLY, f"{prover.QUICKLY}: none", prover.ALGEBRA.name)
        raise limit

    monkeypatch.setattr(checking, "within", stopped)
    during, finished, rest = decide(parse_statement("gini >= 0")).tried
    assert prover.ALGEBRA.name in during and "time limit" in during
    assert finished == f"{prover.QUICKLY}: none" and rest.startswith("no other search")


def test_logic_is_read_from_the_left():
    assert verdict("a != b implies (a-b)/(a-b) == 1").verdict == "proved"
    assert verdict("(a-b)/(a-b) == 1 or a == b").counterexample.not_real
    assert verdict("gini == 0 iff a*d == b*c").verdict == "proved"
    assert verdict("0 <= gini <= 1/4").counterexample.part == 1


def test_empty_cells_can_join_the_domain():
    assert verdict("information_gain >= 0", empty_cells=True).verdict == "proved"
    assert verdict("q*log(q) <= 0", "a > b or c > d", empty_cells=True).verdict == "proved"
    assert verdict("H(x) >= 0", "0 <= x <= 1", real=("x",)).verdict == "proved"
    assert 0 in verdict("q > 0", empty_cells=True).counterexample.table


def test_a_logarithm_that_is_0_counts_as_a_factor_that_is_0():
    assert verdict("log(exp(q))*log(q) <= 0", empty_cells=True).verdict != "refuted"
    with pytest.raises(featproof.InputError, match="only one logarithm"):
        verdict("log(q)*log(1-q) >= 0", empty_cells=True)


@pytest.mark.parametrize("formula", ["f", "f1", "tpr"])
def test_a_cell_must_be_positive_even_if_the_formula_does_not_use_it(formula):
    text, let = f"{formula}(a-1, b, c, d) > 0", ("f = d/(b+d)",)
    assert verdict(text, let=let).counterexample.not_real
    assert verdict(text, "a > 1", let=let).verdict == "proved"


def test_a_tiny_slack_needs_no_solver():
    assert verdict("gini + 1e-30 > 0").evidence == "algebra"


def test_whole_numbers_are_left_to_z3_which_the_verdict_names():
    found = verdict("a >= b + 1", "a > b")
    assert (found.verdict, found.evidence, found.trusts) == ("proved", "solver", ("z3",))


def test_a_refutation_gives_both_values():
    found = featproof.check("gini == 2*p*(1-m-q^2)/(1-p)").counterexample
    assert (found.table, found.left_exact, found.right_exact) == ((1, 1, 1, 1), "0", "1/2")


def test_empty_cells_are_a_note_beside_the_verdict():
    found = featproof.check("q > 0")
    assert found.verdict == "proved" and "at (a, b, c, d) = (2, 0, 5, 4) it seems to fail" in found.notes[0]
    assert "does not confirm, at (TN, FN, FP, TP) = (2, 0, 5, 4)" in featproof.check("FN > 0").notes[0]
