from fractions import Fraction

import pytest

from featproof.proofs.deciding import gate, remarks
from featproof.reports.renderers import html, latex, terminal
from featproof.reports.views import proof
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

TABLE = {"K": 2, "C_1_1": 1, "C_1_2": 2, "C_2_1": 3, "C_2_2": 1}
PARITY = (0, 0, 0, 1), (0, 1, 1, 1), (1, 0, 1, 1), (1, 1, 0, 1)


def refuted(text, point, joint=(), **declared):
    statement = parse_statement(text, (), Setting(**declared))
    evidence = gate.failing_at(statement, {name: Fraction(x) for name, x in point.items()}, joint)
    return proof.verdict(remarks.for_the_author(gate.verdict_on(statement, evidence)))


def printed(blocks):
    return " ".join(terminal.as_plain_text(blocks).split())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("macro(f1, C) > 1", "integers, whose rows are predictions and whose columns are true classes."),
        ("information_gain(C) > 1", "integers, whose rows are branches and whose columns are true classes."),
        ("mcc(transpose(C)) > 1", "integers (a metric reads a table's rows as predictions, and its columns"),
        ("sum(C[i,i] for i in K) > 2", "integers. Take"),
    ],
)
def test_a_table_is_shown_with_the_meaning_of_its_rows_where_that_matters(text, said):
    shown = printed(refuted(text, TABLE, count=("C[K,K]",)))
    assert f"for every size K >= 2, and every K×K table C of positive {said}" in shown
    assert "1 1 2 2 3 1 Here, at K = 2," in shown


def test_a_list_is_shown_on_one_line():
    blocks = refuted("sum(x[i] for i in n) > 0", {"n": 2, "x_1": -1, "x_2": "1/2"}, real=("x[n]",))
    assert "and every list x of n real numbers. Take x = (-1, 1/2)." in printed(blocks)


def test_arrays_that_are_alike_are_named_together():
    point = {"n": 2} | {f"{name}_{i}": 1 for name in "xyw" for i in (1, 2)}
    blocks = refuted("sum(w[i]*x[i]*y[i] for i in n) < 0", point, real=("x[n]", "y[n]"), count=("w[n]",))
    assert printed(blocks).count("for every") == 1
    assert "all lists x and y of n real numbers" in printed(blocks)
    assert "every list w of n positive integers" in printed(blocks)


@pytest.mark.parametrize(
    ("text", "shown"),
    [("x > 1", "At x = 0 the"), ("x > tpr - tpr", "At (a, b, c, d, x) = (1, 1, 1, 1, 0)")],
)
def test_a_point_has_the_cells_only_if_the_statement_uses_them(text, shown):
    assert shown in printed(refuted(text, dict.fromkeys("abcd", 1) | {"x": 0}, real=("x",)))


def test_a_distribution_is_shown_in_words_and_as_a_table():
    blocks = refuted("I(X;Y|Z) <= I(X;Y)", {}, PARITY, random=("X", "Y", "Z"))
    assert "X and Y are independent fair bits; Z is the parity of X and Y." in printed(blocks)
    assert "0 0 0 1 0 1 1 1 1 0 1 1 1 1 0 1 Here the left side is 1" in printed(blocks)
    for page in (html.page("", blocks), latex.document("", blocks)):
        assert "is the entropy of the random variables" in page and "Count" in page
        assert "of two shares" not in page


@pytest.mark.parametrize(
    ("joint", "said"),
    [
        (((0, 0, 0, 1), (1, 1, 0, 1)), "X is a fair bit; Y is a copy of X; Z is constant."),
        (((0, 0, 0, 1), (1, 0, 1, 1), (2, 1, 0, 1), (3, 1, 1, 1)), "X is the pair of Y and Z."),
        (((0, 0, 0, 1), (0, 1, 0, 1), (1, 0, 0, 1), (1, 1, 1, 1)), "Z is the smaller of X and Y."),
        (((0, 0, 0, 2), (0, 1, 1, 1), (1, 0, 1, 1), (1, 1, 0, 1)), "many values. Each outcome"),
    ],
)
def test_a_distribution_is_put_in_words_only_where_they_are_true(joint, said):
    assert said in printed(refuted("H(X) > 9", {}, joint, random=("X", "Y", "Z")))
