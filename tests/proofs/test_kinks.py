"""A kink of a part is a counterexample only where the derivative does not exist, and no proof drops one."""

from fractions import Fraction

import pytest

from featproof.proofs.checker.rejection import Unsettled
from featproof.proofs.deciding import gate, prover, rechecking, remarks
from featproof.proofs.deciding.verdicts import undecided
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.keywords import setting_of

LET = ["huber(t) = min(abs(t), 1)*(abs(t) - min(abs(t), 1)/2)", "slope(t) = diff(sqrt(t^4) + abs(t - 1), t)"]


def statement(text, *given):
    return parse_statement(text, given, setting_of(LET, real="x,s"))


def at(text, x, *given):
    """The verdict that this x gives, with each cell 1 and s = 2."""
    about = statement(text, *given)
    point = dict.fromkeys("abcd", Fraction(1)) | {"x": Fraction(x), "s": Fraction(2)}
    return gate.verdict_on(about, gate.failing_at(about, point))


def decided(text, *given):
    return prover.decide(statement(text, *given), quick=True, announced=False)


@pytest.mark.parametrize(
    ("formula", "x"),
    [
        ("diff(abs(x)*exp(x)*x^3, x, 3)", 0),
        ("diff(abs(x)^s, x)", 0),
        ("diff(min(x, 0)^2, x)", 0),
        ("diff(huber(x), x)", 0),
        ("diff(huber(x), x)", -1),
        ("diff(huber(x), x, 2)", 0),
        ("diff(sqrt(x^4), x)", 0),
        ("diff((x^2)^(3/4), x)", 0),
        ("diff(sqrt(abs(x))^4, x)", 0),
        ("diff(sqrt(max(x, 0)), x)", -1),
        ("diff(H(x^2), x)", 0),
        ("diff(max(x, 0) + min(x, 0), x, 4)", 0),
        ("diff(max(x, x + x^3), x, 2)", 0),
        ("diff((accuracy - 1/2)^2, d)", 0),
        ("diff(matthews^2, d)", 0),
        ("slope(x - 2)", 2),
    ],
)
def test_a_point_where_the_derivative_exists_is_no_counterexample(formula, x):
    with pytest.raises(Unsettled, match="may still exist"):
        at(f"{formula} < 100", x)


@pytest.mark.parametrize(
    ("formula", "x", "reason"),
    [
        ("diff(abs(x), x)", 0, "kink: the slope is -1 from below, and 1 from above"),
        ("diff(min(x, 2 - x, 5), x, 2)", 1, "kink: the slope is 1 from below, and -1 from above"),
        ("diff(abs(x)^(s - 1), x)", 0, "kink: the slope is -1 from below"),
        ("diff(huber(x), x, 2)", 1, "order 2 is 1 from below, and 0 from above"),
        ("diff(abs(x)^3, x, 3)", 0, "order 3 is -6 from below, and 6 from above"),
        ("diff(accuracy^2, d)", 0, "slope is -0.125 from below, and 0.125 from above"),
        ("diff(diff(abs(x), x), s)", 0, "kink"),
        ("diff(sqrt(x^4), x) + diff(abs(x), x)", 0, "kink"),
        ("slope(x + 1)", 0, "slope is 1 from below, and 3 from above"),
        ("diff(x^(3/2), x)", 0, "no value just below"),
        ("diff(x^x, x)", 0, "no value just below"),
        ("diff(H(x), x)", 1, "no value just above"),
        ("diff(log(abs(x)), x)", 0, "it needs abs"),
        ("diff(abs(x), x)/(x - 1)", 1, "it needs x - 1"),
    ],
)
def test_a_point_where_it_does_not_exist_is_one_and_says_why(formula, x, reason):
    assert reason in at(f"{formula} < 100", x).counterexample.not_real


def test_a_kink_that_is_not_reached_does_not_matter():
    assert at("x != 0 and diff(sqrt(x^4), x) > 0", 0).counterexample.not_real is None


def test_a_kink_is_examined_in_an_array():
    point = {"K": Fraction(2)} | {f"C_{i}_{j}": Fraction(1) for i in (1, 2) for j in (1, 2)}
    true, false = (
        parse_statement(f"macro(diff({formula}, d), C) < 100", (), setting_of(count="C[K,K]"))
        for formula in ("accuracy", "(accuracy - 1/2)^2")
    )
    assert gate.refutes(true, point) and not gate.refutes(false, point)


def test_the_search_goes_on_past_a_false_kink():
    found = decided("diff(sqrt(x^4), x) > -3").counterexample
    assert found.not_real is None and Fraction(found.values["x"]) <= Fraction(-3, 2)


@pytest.mark.parametrize(
    "text", ["diff(x*abs(x), x) >= 0", "diff(abs(x)^3, x, 2) == 6*abs(x)", "diff(max(1 - x, 0)^2, x) <= 0"]
)
def test_the_usual_smooth_forms_are_proved(text):
    assert decided(text).verdict == "proved"


@pytest.mark.parametrize(
    ("text", "given", "due"),
    [
        ("x != 0", ["diff(sqrt(x^4), x) >= 0"], "undecided"),
        ("x != 0", ["0 <= diff(min(x, 0)^2, x) <= 1"], "undecided"),
        ("x > 0", ["diff(abs(x), x) > 0"], "undecided"),
        ("x > 0", ["diff(abs(x), x) > 0", "x != 0"], "proved"),
        ("x < 1/4", ["diff(sqrt(x), x) > 1"], "proved"),
        ("x < 1", ["diff(abs(x), x) > 0"], "refuted"),
    ],
)
def test_the_kinks_of_a_condition_are_neither_dropped_nor_taken_to_meet_it(text, given, due):
    assert decided(text, *given).verdict == due


@pytest.mark.parametrize(
    "condition", ["not diff(abs(x), x) < 0", "sum(diff(abs(log(x)), x) for i in n if i > 2) == 0"]
)
def test_a_kink_is_refused_in_a_condition_that_may_hold_without_its_derivative(condition):
    with pytest.raises(InputError, match="Move this condition into the statement"):
        parse_statement("x > 0", (condition,), setting_of(real="x", count="[n]"))


@pytest.mark.parametrize(
    ("text", "valid", "reason"),
    [("diff(sqrt(x^4), x) == 2*x", None, "may still exist"), ("diff(abs(x), x) <= 1", True, "has a kink")],
)
def test_recheck_confirms_only_a_true_kink(text, valid, reason):
    point = dict.fromkeys("abcd", Fraction(1)) | {"x": Fraction(0), "s": Fraction(0)}
    stored = gate.failing_at(statement(text), point) | {"statement": text, "given": [], "real": ["x", "s"]}
    result = rechecking.confirm(stored, 10)
    assert result.valid is valid and reason in result.reason


def test_an_undecided_verdict_speaks_of_kinks_only_if_there_may_be_one():
    kinked, smooth = (
        remarks.for_the_author(undecided(statement(f"diff({formula}, x) > 0"))).notes
        for formula in ("sqrt(x^4)", "x^4")
    )
    assert "kink" in kinked[0] and not smooth
