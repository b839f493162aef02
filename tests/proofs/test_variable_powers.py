"""Powers with a variable exponent: the one-term inequalities behind Minkowski's, Hölder's and the like."""

import re

import pytest

from featproof.proofs.deciding import prover
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting


def decided(text, given):
    names = sorted(set(re.findall(r"\b[A-Za-z]\b", f"{text} {given}")))
    statement = parse_statement(text, tuple(given.split(", ")), Setting(real=tuple(names)))
    return prover.decide(statement, quick=True)


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("x^s <= x*S^(s-1)", "s >= 1, 0 <= x <= S, S > 0"),
        ("(x+y+z)^s <= x^s + y^s + z^s", "0 < s <= 1, x > 0, y > 0, z > 0"),
        ("(X+Y)^s - X^s - Y^s >= (x+y)^s - x^s - y^s", "s >= 1, 0 < x <= X, 0 < y <= Y"),
        ("(x+y)^s/(A+B)^s <= A/(A+B)*x^s/A^s + B/(A+B)*y^s/B^s", "s >= 1, x > 0, y > 0, A > 0, B > 0"),
        ("(w*u + (1-w)*v)^s >= w*u^s + (1-w)*v^s", "0 < s <= 1, 0 < w < 1, u > 0, v > 0"),
        ("C^(1/s) <= T", "s >= 1, C >= 0, T >= 0, C <= T^s"),
        ("x <= (x^s + y^s)^(1/s)", "s > 0, x > 0, y > 0"),
        ("abs(x)^s <= abs(x)*S^(s-1)", "s >= 1, abs(x) <= S, S > 0"),
        ("abs(x-y)^s == abs(y-x)^s", "s > 0"),
    ],
)
def test_a_true_inequality_between_powers_is_proved_in_the_first_round(text, given):
    assert decided(text, given).verdict == "proved"


def test_a_base_of_zero_is_not_lost():
    assert decided("x^s > 0", "s > 0, x >= 0").verdict == "refuted"
