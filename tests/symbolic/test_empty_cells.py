"""0·log 0 is 0 however a product is bracketed, and what version 0.1.0 rightly certified stays valid."""

import itertools
import json
import math
import random
from pathlib import Path
from types import SimpleNamespace

import pytest

import featproof
from featproof.proofs.deciding import rechecking
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.formula import parse_formula, parse_statement, read_by_brackets
from featproof.symbolic.language.statements import Setting

from support.formulas import value

EMPTY = Setting(let=("h(x) = -x*log(x)",), count=("u",), empty_cells=True)
STORED = Path(__file__).parents[1] / "stored/empty-cells-0.1.0"
TABLES = [
    {"a": a, "b": b, "c": c, "d": d, "u": 2}
    for a, b, c, d in itertools.product((0, 1, 3), repeat=4)
    if min(a + b, c + d, a + c, b + d) > 0
]
FACTORS = [
    "a", "a", "b", "c", "2", "0", "(a-d)", "(1/b)", "(a+b)", "u", "(b/(a+b))",
    "log(a)", "log(a)", "log(a)**2", "log(b)", "log(a-d)", "log(u)", "log(b/(a+b))", "log(a/b)",
    "log(1+b/a)", "log(a+b)", "log(0)", "log(1)", "log(1-1/3)", "(1-1**2)",
]  # fmt: skip


@pytest.mark.parametrize(
    "pair",
    [
        ("b*log(a)*a <= a*a*b", "(b*log(a))*a <= a*a*b"),
        ("a*log(a)*log(a) >= 0", "a*log(a)^2 >= 0"),
    ],
)
def test_brackets_do_not_change_a_verdict(pair):
    first, second = (parse_statement(text, setting=EMPTY).goal for text in pair)
    assert first == second
    assert featproof.check(pair[1], empty_cells=True).verdict == "proved"


@pytest.mark.parametrize(
    ("text", "given", "verdict"),
    [
        ("a*log(1+b/a) >= 0", (), "proved"),
        ("a > 0", "a*log(1+b/a) >= 0", "refuted"),
        ("0*log(0) == 0", (), "proved"),
        ("h(q) >= h(0)", (), "proved"),
        ("a > 0", "(1-1^2)*log(a) == 0", "refuted"),
        ("c > 0", "log(a+b)*log(c) == 0", "refuted"),
    ],
)
def test_any_factor_that_is_zero_makes_a_product_zero(text, given, verdict):
    assert featproof.check(text, given=given, let=EMPTY.let, empty_cells=True).verdict == verdict


def value_or_none(term, table):
    try:
        return round(value(term, table), 9)
    except (ValueError, ZeroDivisionError):
        return None


def product_at(factors, table):
    """0 if a factor is, even beside a logarithm that has no value; None if the product has none."""
    values = []
    for factor in factors:
        try:
            values.append(eval(factor, {"log": math.log}, table))
        except (ValueError, ZeroDivisionError):
            if not factor.startswith("log"):
                return None
            values.append(None)
    if None not in values:
        return round(math.prod(values), 9)
    return 0 if 0 in values else None


def bracketed(factors, draw):
    if len(factors) == 1:
        return factors[0]
    cuts = sorted(draw.sample(range(1, len(factors)), draw.randint(1, min(2, len(factors) - 1))))
    groups = (factors[start:end] for start, end in itertools.pairwise([0, *cuts, len(factors)]))
    return "(" + "*".join(bracketed(group, draw) for group in groups) + ")"


def test_every_grouping_of_a_product_has_one_value_and_extends_the_earlier_reading():
    draw, read = random.Random(0), 0
    for _ in range(200):
        factors = draw.choices(FACTORS, k=draw.randint(2, 5))
        text = bracketed(factors, draw)
        try:
            parse_formula("*".join(factors), EMPTY)
        except InputError:
            with pytest.raises(InputError, match="only one logarithm"):
                parse_formula(text, EMPTY)
            continue
        statement, read = parse_statement(f"{text} > 0", setting=EMPTY), read + 1
        earlier = read_by_brackets(statement)
        for table in TABLES:
            found = value_or_none(statement.goal.left, table)
            assert found == product_at(factors, table), (text, table)
            assert value_or_none(earlier.goal.left, table) in (None, found), (text, table)
    assert read > 100


@pytest.mark.parametrize(
    "text", ["c*h(q) - 2*(q*log2(q))", "p*h(1-q)", "h(q)*h(1-r)", "(a*log(a/N))*b", "N*log(a)^2", "a*H(q)"]
)
def test_a_product_whose_brackets_plainly_do_not_matter_keeps_them(text):
    statement = parse_statement(f"{text} >= 0", setting=EMPTY)
    assert statement == read_by_brackets(statement)


@pytest.mark.parametrize("name", ["plain", "regrouped", "regrouped-refuted", "condition"])
def test_a_right_certificate_of_the_first_release_stays_valid(name):
    assert featproof.recheck(STORED / f"{name}.json").valid


@pytest.mark.parametrize("name", ["misread", "misread-power"])
def test_a_refutation_that_rested_on_brackets_is_not_valid(name):
    assert featproof.recheck(STORED / f"{name}.json").valid is False


def test_a_margin_in_an_exponent_is_not_taken_for_an_odd_number():
    with pytest.raises(InputError, match="only one logarithm"):
        parse_formula("b*log(a)*log(0 - (-1)^(a+b))", EMPTY)


def test_a_proof_of_an_earlier_goal_is_no_verdict_on_todays(monkeypatch):
    monkeypatch.setattr(rechecking.prover, "decide", lambda *_, **__: SimpleNamespace(verdict="undecided"))
    stored = json.loads((STORED / "regrouped.json").read_text("utf-8"))
    assert rechecking.confirm(stored, 10).valid is None


def test_an_earlier_proof_does_not_serve_another_text(tmp_path):
    stored = json.loads((STORED / "regrouped.json").read_text("utf-8")) | {"statement": "a*log(a)^2 > 0"}
    (tmp_path / "other.json").write_text(json.dumps(stored))
    assert featproof.recheck(tmp_path / "other.json").valid is False
