"""A derivative is right where it has a value, and has none where its formula has none or has a kink."""

from fractions import Fraction

import mpmath
import pytest

import featproof
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.formula import parse_formula, parse_statement
from featproof.symbolic.language.keywords import setting_of
from featproof.symbolic.language.typesetting import pieces

from support import expanded

LET = [
    "hits = TP",
    "G = diff(d^3, d)",
    "slope(t) = diff(t^2*s, t)",
    "one(t) = diff(t, t)",
    "D(f) = diff(f, d)",
]
SETTING = setting_of([*LET, "mixed(t) = diff(t*d, d)", "both(f, t) = diff(f, t)"], real="x,s", count="u")
POINT = {"a": 7, "b": 2, "c": 3, "d": 5, "s": Fraction(3, 2)}


def at(text, x=0):
    return expanded.value(parse_formula(text, SETTING), POINT | {"x": Fraction(x)})


@pytest.mark.parametrize("order", [1, 2, 3, 4])
@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("x^3/(1 + x)", lambda x: x**3 / (1 + x)),
        ("sqrt(x)*exp(-x^2)", lambda x: mpmath.sqrt(x) * mpmath.exp(-(x**2))),
        ("x^x + s^x + x^s", lambda x: x**x + 1.5**x + x**1.5),
        ("H(x) + log2(x)", lambda x: (1 - x) * (mpmath.log(x, 2) - mpmath.log(1 - x, 2))),
        ("probit(x)", lambda x: mpmath.sqrt(2) * mpmath.erfinv(2 * x - 1)),
        ("abs(x^5 - 1)", lambda x: 1 - x**5),
        ("(x - 1)*s*abs(x - 1) + abs(x - 1)^5", lambda x: (1 - x) ** 5 - 1.5 * (1 - x) ** 2),
        ("abs(x - 1)^(3/2) + max(0, x)^(5/2) + max(x - 1, 0)^3", lambda x: (1 - x) ** 1.5 + x**2.5),
        ("max(x^5, exp(x), 1)*min(x, 1/x)", lambda x: mpmath.exp(x) * x),
        ("tpr(a, x, c, d)", lambda x: 5 / (x + 5)),
    ],
)
def test_a_derivative_is_the_numerical_one(text, function, order):
    with mpmath.workdps(30):
        due = mpmath.diff(function, mpmath.mpf(3) / 10, order)
    assert float(at(f"diff({text}, x, {order})", "3/10")) == pytest.approx(float(due), rel=1e-12)


@pytest.mark.parametrize(
    ("text", "x", "due"),
    [
        ("diff(abs(x), x)", 0, None),
        ("diff(abs(x), x, 2)", 0, None),
        ("diff(max(x, 1), x)", 1, None),
        ("diff(x^(3/2), x)", 0, None),
        ("diff(x^s, x)", 0, None),
        ("diff((-1)^x, x)", 2, None),
        ("diff(H(x), x)", 1, None),
        ("diff(log(x), x)", -1, None),
        ("diff(log(x), x, 2)", -1, None),
        ("diff(x + log(s - 2), x)", 1, None),
        ("diff(tpr(a, x, c, d), x)", -1, None),
        ("one(1/x)", 0, None),
        ("diff(abs(x)^2, x, 2)", 0, 2),
        ("diff(x*abs(x), x)", 0, 0),
        ("diff(x*abs(x), x, 2)", 0, None),
        ("diff(abs(x)^3, x, 2)", 0, 0),
        ("diff(abs(x)^3, x, 3)", 0, None),
        ("diff(max(x, 0)^(3/2), x)", -1, 0),
        ("diff(max(x, 0)^2 + max(x, 0), x)", 0, None),
        ("diff(max(abs(x) + 1, 0)^2, x)", 0, None),
        ("diff(max(x, x), x)", 0, 1),
        ("diff(max(x, -x, 1 + 3*x), x)", 0, 3),
        ("diff(x*abs(s - 3/2), x)", 1, 0),
        ("diff(x^3, x)", -2, 12),
        ("diff(d^2*b, hits) + diff(c, FP)", 0, 21),
        ("G(a, b, c, 2*d)", 0, 300),
        ("slope(2*x) + slope(x)", 1, 9),
        ("D(d^2)", 0, 10),
    ],
)
def test_a_derivative_has_a_value_just_where_it_should(text, x, due):
    assert at(text, x) == due


def test_a_sum_over_an_index_is_differentiated_term_by_term():
    term = parse_formula("diff(sum(x[i]*s^i for i in n), s, 2)", setting_of(real="s", count="x[n]"))
    assert expanded.value(term, {"n": 3, "x": [1, 10, 100], "s": 2}) == 20 + 1200


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("diff(gini, p)", "by one of the four cells"),
        ("diff(u^2, u)", "a variable from --real"),
        ("diff(x, x, 5)", "from 1 to 4"),
        ("diff(x)", r"diff\(f1, FP\)"),
        ("mixed(d)", "before the derivative is taken, or after"),
        ("both(f1, d)", "before the derivative is taken, or after"),
        ("both(q^2, q)", "before the derivative is taken, or after"),
        (r"$\frac{\partial}{\partial x} x s$", "how far"),
        (r"$\frac{\partial^2 x}{\partial x}$", "orders above and below"),
        (r"$\frac{\partial G}{\partial d}(q)$", "at a value, or a product"),
    ],
)
def test_a_doubtful_derivative_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_formula(text, SETTING)


@pytest.mark.parametrize(
    ("latex", "read"),
    [
        (r"\frac{\mathrm{d}\,\mathrm{f1}}{\mathrm{d}\,FP}", "diff(f1, FP)"),
        (r"\frac{\partial^2 H(x)}{\partial x^2}", "diff(H(x), x, 2)"),
        (r"\frac{\partial}{\partial d} \mathrm{mcc} + 1", "diff(mcc, d) + 1"),
        (r"\frac{\partial^2}{\partial x \partial s}(x^2 s)", "diff(diff(x^2*s, s), x)"),
        (r"\frac{\mathrm{d}}{\mathrm{d} + c}", "d/(d + c)"),
    ],
)
def test_a_quotient_of_differentials_is_read_and_typeset(latex, read):
    written = parse_statement(f"${latex} > 0$", (), SETTING).written
    assert str(written) == f"{read} > 0"
    assert parse_statement(f"${' '.join(pieces(written))}$", (), SETTING).written == written


def test_the_users_own_diff_is_no_derivative():
    statement = parse_statement("diff(a, b) < a", (), setting_of("diff(x, y) = x - y"))
    assert statement.goal.left is parse_formula("a - b") and "partial" not in pieces(statement.written)[0]


def test_a_statement_knows_whether_there_may_be_a_kink():
    assert parse_statement("diff(abs(d - a), d) > 0").kinked
    assert parse_statement("diff(mcc, d) > 0").kinked is None


def test_a_derivative_is_a_metric():
    assert str(featproof.score("diff(tpr, TP)", [[7, 2], [3, 5]])) == "2/49"


def test_a_derivative_that_may_have_a_kink_has_no_profile():
    with pytest.raises(InputError, match="may have a kink"):
        featproof.profile("diff((accuracy - 1/2)^2, d)")
