"""What `check` tells an author: names, notes and repairs."""

from fractions import Fraction

import pytest
import sympy

import featproof
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.keywords import setting_of

from support.formulas import value

RENAMED = {"a": "TP", "b": "FP", "c": "FN", "d": "TN"}


def test_a_counterexample_is_in_the_names_that_were_written():
    found = featproof.check("TP + k*tpr < 5*FN + 9", real="k", given="0 < k < 1")
    values, cells = found.counterexample.values, found.counterexample
    assert (
        [int(values[x]) for x in ("TN", "FN", "FP", "TP")]
        == [int(values[x]) for x in "abcd"]
        == [*cells.table]
    )
    assert Fraction(values["tpr"]) == Fraction(cells.d, cells.b + cells.d) and 0 < Fraction(values["k"]) < 1
    assert "At (TN, FN, FP, TP, k)" in repr(found)


def test_renamed_cells_keep_their_new_meaning_in_a_counterexample():
    found = featproof.check("a < 7", let=RENAMED)
    assert int(found.counterexample.values["a"]) == found.counterexample.d >= 7
    assert int(found.counterexample.values["d"]) == found.counterexample.a
    assert f"At (d, c, b, a) = {found.counterexample.table}" in repr(found)


@pytest.mark.parametrize(
    ("text", "let", "note"),
    [
        ("accuracy == (a+d)/N", (), "each branch predict its larger class"),
        ("$ad < (a+d)^2$", (), "read as: a*d < (a + d)^2"),
        ("J < 1", r"$J = \mathrm{TPR} - \mathrm{FPR}$", "read as: J = tpr - fpr"),
        ("f_beta < 1", (), "f_beta is taken at beta = 2"),
        ("f_beta < 1", "beta = 2", "at your beta"),
        ("tpr(d, c, b, a) == tpr", RENAMED, "in your names is d, c, b, a"),
    ],
)
def test_a_note_says_how_the_text_was_understood(text, let, note):
    assert any(note in said for said in featproof.check(text, let=let).notes)


def test_a_defined_accuracy_gets_no_note_on_the_catalogue():
    (note,) = featproof.check("accuracy > 1/2", let="accuracy = (TP + TN)/N").notes
    assert note.startswith("accuracy has your meaning")


def test_sympy_relations_are_read_by_their_names():
    a, b, k = sympy.symbols("a b k")
    assert featproof.check(sympy.Eq((a + b) ** 2, a**2 + 2 * a * b + b**2)).verdict == "proved"
    assert featproof.check(sympy.Implies(k > 1, (k * a > a) & sympy.Ne(k, 0)), real="k").verdict == "proved"
    assert featproof.check(0.1 * a <= a / 10).verdict == "proved"
    assert featproof.check(sympy.Abs(a - b) > 0, given=a >= b).verdict == "refuted"
    for reduced in (a + b == b, sympy.Eq(a, a)):
        with pytest.raises(featproof.InputError, match="evaluate=False"):
            featproof.check(reduced)


@pytest.mark.parametrize(
    ("text", "declared", "edit"),
    [
        ("gini == 2*p*(1-m-q^2)/(1-p)", {}, "move the exponent 2"),
        ("gini == 2*p*(1-m+q)^2/(1-p)", {}, "a sign"),
        ("gini == 7*p*(1-m-q)^2/(1-p)", {}, "multiply the right side by 2/7"),
        ("tpr == TP/(TP+FP)", {}, "FP to FN"),
        ("ppv == a/(a+c)", {"let": RENAMED}, "c to b"),
        (r"$H(q) = -q\ln q - (1-q)\ln(1-q)$", {}, "base 2"),
        ("f_beta(w) == (1+w^2)*ppv*tpr/(w*ppv+tpr)", {"real": "w", "given": "w > 0"}, "add a square"),
        ("tpr(a, b+u, c, d+v) == (d+u)/(b+d+u+v)", {"count": "u,v"}, "v to u|u to v"),
    ],
)
def test_a_slip_is_repaired_and_the_repair_is_true(text, declared, edit):
    (repair,) = featproof.check(text, **declared).repairs
    assert any(kind in repair.edit for kind in edit.split("|"))
    setting = setting_of(**{key: names for key, names in declared.items() if key != "given"})
    goal = parse_statement(repair.statement, setting=setting).goal
    point = {"a": 3, "b": 1, "c": 4, "d": 15, "u": 9, "v": 2, "w": 0.6}
    assert value(goal.left, point) == pytest.approx(value(goal.right, point))


def test_an_edit_that_balances_only_in_floats_is_not_offered():
    found = featproof.check("tpr + 1e-30 == 1 + fnr")
    assert found.verdict == "refuted" and found.repairs == ()
