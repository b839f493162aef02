"""Equality cases, convexity along a line, sums of squares, and counterexamples that meet equations."""

from fractions import Fraction

import pytest
from flint import fmpq_mpoly_ctx

from featproof.proofs.deciding import prover
from featproof.proofs.search.refutation import Refutation
from featproof.proofs.tactics import gram
from featproof.proofs.tactics.trees import Stuck
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

from support import reference


def statement(text, given=(), real="", count="", let=()):
    return parse_statement(text, given, Setting(let, tuple(real.split()), tuple(count.split())))


def nodes(proof):
    yield proof
    for inner in (*proof.premises, *([proof.lemma.proof] if proof.lemma else ())):
        yield from nodes(inner)


def ideas(*arguments, **keywords):
    """Of a proof that the first round finds."""
    found = prover.decide(statement(*arguments, **keywords), quick=True)
    assert found.verdict == "proved", found.tried
    return " ".join(node.reason for lemma in found.lemmas for node in nodes(lemma.proof))


@pytest.mark.parametrize(
    "text",
    [
        "information_gain == 0 iff a*d == b*c",
        "information_gain > 0 iff a*d != b*c",
        "bns == 0 iff tpr == fpr",
        "information_value == 0 iff a*d == b*c",
        "cohen_kappa == mcc iff (b == c or a*d == b*c)",
    ],
)
def test_an_equality_case_is_proved_by_contraposition(text):
    assert "Suppose it false" in ideas(text)


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("gini <= max(gini(a,b-u,c,d+u), gini(a,b+v,c,d-v))", ("u < b", "v < d")),
        ("2*kearns_mansour < kearns_mansour(a,b-1,c,d+1) + kearns_mansour(a,b+1,c,d-1)", ("b > 1", "d > 1")),
        ("2*gini((a+u)/2,b,(a+2*c-u)/2,d) <= gini + gini(u,b,a+c-u,d)", ("u < a+c",)),
    ],
)
def test_a_metric_is_convex_along_a_line_that_moves_two_counts(text, given):
    assert "convex along the line" in ideas(text, given, count="u v")


@pytest.mark.parametrize(
    "text",
    [
        "(u*x + v*y + w*z)^2 <= (u^2 + v^2 + w^2)*(x^2 + y^2 + z^2)",
        "x^4 + y^4 + z^4 + w^4 >= 4*x*y*z*w",
        "(x^2 + y^2 + z^2)^2 >= 3*(x^3*y + y^3*z + z^3*x)",
    ],
)
def test_a_polynomial_in_reals_of_either_sign_is_a_sum_of_squares(text):
    assert "sum of squares" in ideas(text, real="u v w x y z")


def test_squares_add_up_exactly_and_are_not_found_for_motzkins_polynomial():
    x, y = fmpq_mpoly_ctx.get(("x", "y"), "lex").gens()
    tight = (x**2 - 3 * x * y + 2) ** 2 + 5 * (x * y - y**2) ** 2
    assert sum(gram.squares(tight, [True, True])) == tight
    with pytest.raises(Stuck):
        gram.squares(x**4 * y**2 + x**2 * y**4 - 3 * x**2 * y**2 + 1, [True, True])


def test_a_claim_in_few_rates_of_many_counts_is_proved_for_any_rates():
    rates = ("A = a/(a+u)", "B = b/(b+v)", "C = c/(c+w)", "D = d/(d+x)", "E = a/(a+b)", "F = c/(c+d)")
    text, let = "hm(A+B+C, D+E+F) >= hm(A,D) + hm(B,E) + hm(C,F)", ("hm(y,z) = 2*y*z/(y+z)", *rates)
    assert "any values of the rates" in ideas(text, count="u v w x", let=let)


def test_two_point_convexity_follows_from_bernoullis_inequality():
    given = ("s >= 1", "x > 0", "y > 0")
    assert "Bernoulli" in ideas("(x+y)^s <= 2^(s-1)*(x^s + y^s)", given, real="s x y")


def test_a_constant_that_is_sharp_at_an_irrational_point_hides_a_square():
    assert "square as a factor" in ideas("q*(1-q)*(1-2*q) <= sqrt(3)/18")


def test_a_multiple_of_a_product_that_is_assumed_follows_in_one_step():
    assert "multiple of a condition" in ideas("(x-y)*(u-v)/2 >= 0", ("(x-y)*(u-v) >= 0",), real="u v x y")


def test_a_divisor_keeps_the_counts_at_least_one():
    assert "cancels" in ideas("1/(a+b+c+d-1) == 1/(N-1)")


def test_the_absolute_value_of_zero_does_not_mislead_the_search():
    assert "fix a variable" in ideas("(X == 0 and a >= b) implies H(X) == 0", let=("X = abs(a-b) + (a-b)",))


def test_two_tables_with_the_same_classes_are_found_that_two_metrics_order_differently():
    text = "gini > gini(u,v,w,x) implies information_gain >= information_gain(u,v,w,x)"
    point = Refutation(statement(text, ("a+c == u+w", "b+d == v+x"), count="u v w x")).closely()
    (a, b, c, d), (u, v, w, x) = ([int(point[name]) for name in names] for names in ("abcd", "uvwx"))
    assert (a + c, b + d) == (u + w, v + x)
    other = f"({u},{v},{w},{x})"
    assert reference.holds(f"gini > gini{other} and information_gain < information_gain{other}", (a, b, c, d))


def test_a_near_miss_is_found_on_an_equation_between_reals():
    given = ("x > 0", "y > 0", "z > 0", "x + y + z == 1")
    point = Refutation(statement("x*y*z <= 0.037", given, real="x y z")).closely()
    x, y, z = (point[name] for name in "xyz")
    assert x + y + z == 1 and x * y * z > Fraction("0.037")
