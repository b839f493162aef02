"""What the trusted printer writes. test_with_coq.py has Coq read it."""

import re

import pytest

from featproof.proofs.coq.naming import names_of
from featproof.proofs.coq.project import Source, project
from featproof.proofs.coq.theorems import Definition, Names, claim, theorem
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Relation, Setting, Statement
from featproof.symbolic.language.terms import variable

REALS = Setting(real=("x", "y", "z"))


def lines_of(text, *given, setting=REALS):
    statement = parse_statement(text, given, setting)
    return [line.strip() for line in claim(statement, names_of(statement)).splitlines()]


def after_the_cells(text, *given):
    return " ".join(lines_of(text, *given)[5:])


def test_a_claim_has_the_users_names_and_conditions_and_says_that_it_is_defined():
    setting = Setting(let=("F(w) = TP/(TP + w*FN)",), real=("k",))
    assert lines_of("F(k) < 1", "k > 0", setting=setting) == [
        "forall TN FN FP TP k : R,",
        "let F (w : R) := TP / (TP + w * FN) in",
        *(f"whole {cell} /\\ {cell} >= 1 ->" for cell in ("TN", "FN", "FP", "TP")),
        "k > 0 ->",
        "TP + k * FN <> 0 /\\",
        "F k < 1",
    ]


def test_no_argument_is_shown_that_was_not_written():
    lines = lines_of("f(u, u) > 0", setting=Setting(let=("f(x, y) = x^2 + 1",), real=("u",)))
    assert lines[1] == "let f (x : R) := x ^ 2 + 1 in" and lines[-1] == "f u > 0"


def test_with_empty_cells_only_the_margins_are_positive():
    lines = lines_of("a >= 0", setting=Setting(empty_cells=True))
    assert lines[1] == "whole a /\\ a >= 0 ->"
    assert lines[5:] == ["a + b > 0 ->", "c + d > 0 ->", "a + c > 0 ->", "b + d > 0 ->", "a >= 0"]


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("x - (y - z) != x - y - z", "x - (y - z) <> x - y - z"),
        ("(-x)^2 == -x^2", "(- x) ^ 2 = - x ^ 2"),
        ("(x*y)^2 <= x*(y + z)", "(x * y) ^ 2 <= x * (y + z)"),
        ("max(x, y, z) > abs(min(x, 0.5))", "Rmax (Rmax x y) z > Rabs (Rmin x (1 / 2))"),
        ("x/(y*z) > 0", r"y * z <> 0 /\ x / (y * z) > 0"),
        ("x^-2 > 0", r"x <> 0 /\ / x ^ 2 > 0"),
        ("sqrt(x) > log(y)", r"x >= 0 /\ y > 0 /\ sqrt x > ln y"),
        ("x^y > exp(pi)", r"power_defined x y /\ power x y > exp PI"),
        ("x == 0 or 1/x != 0", r"((~ x = 0) -> x <> 0) /\ (x = 0 \/ 1 / x <> 0)"),
        ("(x > 0 implies y > 0) implies z > 0", "((x > 0 -> y > 0) -> z > 0)"),
    ],
)
def test_a_goal_keeps_its_brackets_and_gains_its_conditions(text, due):
    assert after_the_cells(text) == due


def test_that_a_condition_is_defined_is_assumed():
    assert after_the_cells("x > 0", "1/x > 2") == "x <> 0 -> 1 / x > 2 -> x > 0"


def test_no_name_hides_a_word_of_coqs_or_another_name():
    wishes = ["whole", "whole'", "fun", "x : R, True -> forall y", "1", "é", "è"]
    statement = Statement("", tuple((name, "real") for name in wishes), Relation(variable("whole"), ">"))
    assert claim(statement, Names({}, {})).split() == [
        *("forall", "whole'", "whole_", "fun'", "x___R__True____forall_y", "v1", "v_", "v_'", ":", "R,"),
        *("whole'", ">", "0"),
    ]


def test_a_name_cannot_stand_for_another_term():
    statement = parse_statement("a + b > 0")
    wrong = Definition("total", (), variable("a"))
    with pytest.raises(ValueError, match="total does not stand for this term"):
        claim(statement, Names({}, {statement.goal.left: (wrong, ())}))


@pytest.mark.parametrize("text", ["*) Axiom no : False. (*", "(*)", "**))((**", 'a"b', "a\n*\n)", "é\0*)"])
def test_a_users_text_stays_in_its_comment(text):
    statement = Statement(text, (), Relation(variable("a"), ">"), given=(text,))
    comment = theorem(statement, "proved", Names({}, {}), [], "").partition("\n\nFrom Coq")[0]
    assert re.findall(r'\(\*|\*\)|"|[^\n -~]', comment) == ["(*", "*)"] and comment.endswith(" *)")


def test_any_id_gets_a_plain_file_name_of_its_own():
    ids = ["eq/1", "EQ-1", "../up", "-arg x\n", "5", "x" * 300]
    paths = project(dict.fromkeys(ids, Source("", ()))).claims
    names = ["eq_1", "EQ_1_2", "claim____up", "claim__arg_x_", "claim_5", "x" * 80]
    assert list(paths.values()) == [f"claims/{name}.v" for name in names]
