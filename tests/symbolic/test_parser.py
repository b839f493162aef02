import math
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from featproof.symbolic.errors import InputError
from featproof.symbolic.language.formula import POSITIVE_MARGINS, parse_formula, parse_statement
from featproof.symbolic.language.statements import Setting, relations, with_sides
from featproof.symbolic.language.terms import subterms
from featproof.symbolic.language.tidying import tidy
from featproof.symbolic.language.typesetting import pieces

from support.formulas import POINT, SETTING, STATEMENTS, outline, value

a, b, c, d, beta, u2 = POINT.values()


def gini(*rows):
    def impurity(row):
        return sum(row) - sum(count**2 for count in row) / sum(row)

    whole = [sum(column) for column in zip(*rows, strict=True)]
    return (impurity(whole) - sum(map(impurity, rows))) / sum(whole)


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("N*a", 17 * a),
        ("a^2+b", a**2 + b),
        ("a**-b**2", a**-4),
        ("0.1*a + 1e-3 + .5", a / 10 + 0.501),
        ("a² − b × β", a**2 - b * beta),
        ("-a^2", -(a**2)),
        ("a/b/c - a - b - -c", a / b / c - a - b + c),
        ("(b-a)^(2^2)", (b - a) ** 4),
        ("1000*TN + 100*FN + 10*FP + TP", 7235),
        ("tpr + 2*fpr + 3*tnr + 4*fnr", d / (b + d) + 2 * c / (a + c) + 3 * a / (a + c) + 4 * b / (b + d)),
        ("ppv + 2*npv + 3*r", 4 * d / (c + d) + 2 * a / (a + b)),
        ("H(1/4) + probit(0.975) + pi", 2 - 0.75 * math.log2(3) + 1.959963984540054 + math.pi),
        ("||b-a| - |2*N||", 29),
        ("h(J) + u2", (j := d / (b + d) - c / (a + c)) * (1 - j) + u2),
        ("gini(a+1, b, c, beta)", gini((a + 1, b), (c, beta))),
        ("J(c, d, a, b)", b / (b + d) - a / (a + c)),
        ("gini([[a, b], [c, d], [u2, 1]])", gini((a, b), (c, d), (u2, 1))),
        ("gini([[a, b, 1], [c, d, u2]])", gini((a, b, 1), (c, d, u2))),
        ("f_beta(2)", 5 * d / (5 * d + 4 * b + c)),
        ("f_beta(a, b, c, 1, 2)", 5 / (5 + 4 * b + c)),
        ("f_beta", (1 + beta**2) * d / ((1 + beta**2) * d + beta**2 * b + c)),
    ],
)
def test_formulas_mean_what_people_mean(text, due):
    assert value(parse_formula(text, SETTING)) == pytest.approx(due, rel=1e-12)


def test_a_decimal_is_exact():
    assert parse_formula("1e-30").value * 10**30 == 1


def test_definitions_hide_built_in_names_which_keep_their_meaning():
    setting = Setting(let=("a = TP", "d = TN", "N = a + d", "gini = a/N", "f(a) = a + d"))
    assert value(parse_formula("gini + 10*tpr + 100*f(1)", setting)) == pytest.approx(5 / 12 + 50 / 7 + 800)


def test_a_definition_may_use_a_variable_that_only_some_statements_declare():
    let = ("scaled = k*a", "J = tpr - fpr")
    assert parse_statement("J < 1", setting=Setting(let))
    assert parse_formula("scaled", Setting(let, real=("k",))).variables == {"a", "k"}
    with pytest.raises(InputError, match=r"In the definition of scaled: At '▸k\*a'.*--real k"):
        parse_formula("scaled", Setting(let))


def test_logic_binds_as_in_mathematics():
    bare = parse_statement("not a > 1 and b > 1 or 0 < c < 2 implies d > 1 implies a > 2 iff b > 2").goal
    bracketed = "((((not a > 1) and b > 1) or (0 < c and c < 2)) implies (d > 1 implies a > 2)) iff b > 2"
    assert bare == parse_statement(bracketed).goal


def test_nothing_cancels():
    assert str(parse_statement("(a-b)/(a-b) == 0*log(-1)").goal) == "(a - b)/(a - b) == 0*log(-1)"


@pytest.mark.parametrize(
    ("cell", "guarded"), [("2*a + u2/N", False), ("b - 1", True), ("beta", True), ("0", True)]
)
def test_a_cell_must_be_positive(cell, guarded):
    parts = subterms(parse_formula(f"gini(a, {cell}, c, d) + J(a, {cell}, c, d)", SETTING))
    assert any(part.op == "positive" for part in parts) == guarded


def test_empty_cells_keep_the_margins_positive_and_take_zero_log_zero_for_zero():
    statement = parse_statement(
        "-q*log2(q) + gini(a, b-1, c, d) >= 0", ("b > 0",), Setting(count=("u",), empty_cells=True)
    )
    assert dict(statement.variables) == dict.fromkeys("abcd", "count_or_zero") | {"u": "count"}
    assert statement.assumptions[:4] == POSITIVE_MARGINS
    entropy, shifted = statement.goal.left.args
    assert value(entropy, POINT | {"b": 0}) == 0
    assert value(entropy) == pytest.approx(-2 / 9 * math.log2(2 / 9))
    assert all(part.op != "positive" for part in subterms(shifted))
    with pytest.raises(ValueError, match="domain"):
        value(shifted, POINT | {"b": 0})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("len('abc')", "character"),
        ("lg(a)", "'lg' is not a function. Did you mean 'log'"),
        ("__import__(a)", "not a function"),
        ("a.real", "'a▸.real'.*not allowed"),
        ("2a", "'2▸a'.*product"),
        ("p(1-q)", "product"),
        ("(a+b)(c+d)", r"▸\(c\+d\).*product"),
        ("ad-bc", r"'▸ad-bc'.*'a\*d - b\*c'"),
        ("1 + TPTN", r"'1 \+ TP\*TN'"),
        ("(a", "parenthes"),
        ("|a", "pairs"),
        ("0,5*a", "decimal with a point"),
        ("a = b", "equality as =="),
        (r"\frac{a}{b}", r"between \$ signs"),
        ("log a", r"log\(a\)"),
        ("", "empty"),
        ("a + gnii", "'a \\+ ▸gnii'.*Did you mean 'gini'"),
        ("TPR", "Did you mean 'tpr'"),
        ("e^a", r"exp\(1\)"),
        ("0x10", "product"),
        ("True", "not a symbol"),
        ("a > b", "comparison"),
        ("(a > b) + 1", "comparison"),
        ("log(a, 2)", "one argument"),
        ("gini(a, b)", "four cells"),
        ("[a + b]*c", "Square brackets"),
        ("gini([[a, b], [c]])", "same two or more counts"),
        ("tpr([[a, b], [c, d], [1, 1]])", "four cells"),
        ("matthews([[a, b], [c, d], [1, 1]])", "two branches"),
        ("gini([" + "[a, b]," * 40 + "])", "limit of 64"),
        ("9^9^9", "tower"),
        ("a^b^c", "tower"),
        ("2^exp(a)", "tower"),
        ("exp(exp(a))", "tower"),
        ("((9^99)^99)^99", "tower"),
        ("a^(1/1001)", "root"),
        ("1e999999", "too long"),
        ("a" + "+a" * 3000, "limit"),
        ("abs(" * 300 + "a" + ")" * 300, "nested"),
        ("-" * 3000 + "a", "nested"),
        ("not " * 500 + "a > 0", "nested"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_formulas_are_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_formula(text)


def chain(pattern, length, first="f0(x) = x"):
    return Setting((first, *(pattern.format(n=n + 1, m=n) for n in range(length))))


@pytest.mark.parametrize(
    ("text", "setting", "cause"),
    [
        ("x", Setting(("x = y + 1", "y = z", "z = x")), "circular: (. uses ., which uses ., which uses .)"),
        ("a", Setting(("a = d", "d = a")), "circular.*TN, FN, FP or TP"),
        ("f_beta", Setting(("beta = f_beta",)), "circular"),
        ("x", Setting(("x = 1", "x = 2")), "more than once"),
        ("x", Setting(("x = 1",), real=("x",)), "both defined and declared"),
        ("x", Setting(("x + 1 = 2",)), "not a definition"),
        ("x", Setting(("x = a > b",)), "definition of x: It is a comparison"),
        ("x", Setting(("f(x, x) = x",)), "same name"),
        ("f", Setting(("f(x) = x",)), "one argument"),
        ("a", Setting(real=("a",)), "cell of the table"),
        ("a", Setting(real=("or",)), "cannot name a variable"),
        ("a", Setting(real=("k",), count=("k",)), "both as a count"),
        ("f40(a)", chain("f{n}(x) = f{m}(x) + f{m}(x)", 40), "1,000,000 parts"),
        ("f9(a)", chain("f{n}(x) = f{m}(f{m}(x))", 9, "f0(x) = x + 1"), "nested"),
        ("f40(a)", chain("f{n}(x) = f0(f{m}(x+1)*f{m}(x+2))", 40, "f0(x) = 1"), "100,000 steps"),
        ("f3(a)", chain("f{n}(x) = f{m}(x)^999", 3), "tower"),
        ("f60(a)", chain("f{n}(x) = f{m}(x)", 60), "nested more than 50"),
    ],
)
def test_bad_declarations_are_refused_with_the_cause(text, setting, cause):
    with pytest.raises(InputError, match=cause):
        parse_formula(text, setting)


@pytest.mark.parametrize(
    "text", ["+".join(["a"] * 1900), "a/(" * 99 + "a" + ")" * 99, "abs(" * 215 + "a" + ")" * 215], ids=len
)
def test_long_and_deep_formulas_within_the_limits_are_read_and_printed(text):
    statement = parse_statement(f"{text} > 0")
    assert str(statement.goal).replace(" ", "") == f"{text}>0".replace("/(a)", "/a")
    assert "".join(pieces(statement.written)).count("a") >= 100 or "abs" in text


def test_reading_text_loads_neither_sympy_nor_numpy():
    code = (
        "import sys; from featproof.symbolic.language.formula import parse_statement;"
        "parse_statement('$a < N$ and gini >= 0'); sys.exit('sympy' in sys.modules or 'numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("latex", "read"),
    [
        (r"\mathrm{gini} = \frac{2p(1-m-q)^2}{1-p}", "gini == 2*p*(1 - m - q)^2/(1 - p)"),
        (r"-1 \le J \leq 1.", "-1 <= J <= 1"),
        (r"ad^2-bc \ne \frac12 TP \cdot TN", "a*d^2 - b*c != 1/2*TP*TN"),
        (r"\dfrac{\text{TP}}{\mathrm{TP+FP}} &= \mathrm{PPV} \\", "TP/(TP + FP) == ppv"),
        (r"h(q) \geq 4q\left(1-q\right)", "h(q) >= 4*q*(1 - q)"),
        (r"F1 < \max\{u_2, \beta^{2}, β\}", "F_1 < max(u2, beta^2, beta)"),
        (r"-q\log_2 q > \log_{10}(a)\,\ln^2 b", "-q*log2(q) > log(a)/log(10)*ln(b)^2"),
        (r"\ln a/\ln 2 > e^{-a} + e", "ln(a)/ln(2) > exp(-a) + exp(1)"),
        (r"|a||b| + 2\lvert c\rvert > ||a|-|b||", "abs(a)*abs(b) + 2*abs(c) > abs(abs(a) - abs(b))"),
        (r"\sqrt[3]{a}\sqrt2 > \Phi^{-1}(q)", "a^(1/3)*sqrt(2) > probit(q)"),
        (r"a<b \land \neg(a>c) \implies a<1 \text{ or } b>1", "a < b and not (a > c) implies a < 1 or b > 1"),
        (r"J(a+1,b,c,d) > J[1-p]", "J(a + 1, b, c, d) > J*(1 - p)"),
        (
            r"\text{information gain}\begin{pmatrix}a&b\\c&d\end{pmatrix}>0",
            "information_gain([[a, b], [c, d]]) > 0",
        ),
        (r"a+b$*2 > $\frac ab", "(a + b)*2 > a/b"),
    ],
)
def test_latex_is_read_as_it_prints(latex, read):
    assert str(parse_statement(f"${latex}$", setting=SETTING).written) == read


@pytest.mark.parametrize(
    "definition", [r"$F_\beta(w) = w\beta$", r"$F_{\beta}(w)$ = $\beta w$", r"F_beta(w) := $w \cdot β$"]
)
def test_a_definition_may_be_latex(definition):
    assert value(parse_formula(r"$F_\beta(2)$", Setting((definition,), real=("beta",)))) == 2 * beta


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        ("a/bc", "'a▸/bc'.*how much this divides"),
        (r"\log 2a", "how far"),
        (r"\log a/b", "how far"),
        (r"\log(a)^2", "function or its argument"),
        (r"\log^{-1} a", "inverse"),
        (r"2\frac{1}{2}", "sum or a product"),
        ("h^{-1}(q)", "inverse"),
        ("1e-3", "Euler"),
        ("a^12", "one character"),
        ("a 2", "no sign between"),
        ("|2|a|b|", "two ways"),
        ("{a+b}^2", "Braces do not show"),
        ("(a+b]", "not of the kind"),
        ("ab", r"ab or a\*b"),
        (r"\input{secret}", r"\\input is not among"),
        (r"\frac{a}{b", "ends too soon"),
        ("a$ + $b$ + ", "closes it"),
    ],
)
def test_latex_that_could_mean_two_things_is_refused(latex, cause):
    with pytest.raises(InputError, match=cause):
        parse_formula(f"${latex}$", Setting(("ab = 1", "h(x) = x")))


TEXT_TOKENS = [
    *"abpqN012(),.+-*/^|[] $'\0éβ", "**", "==", "<=", "log(", "sqrt(", "exp(", "max(", "H(", "h(", "gini",
    "J", "TP", "1e9", "999", "lambda", " and ", " not ", " iff ", " implies ", "[[a,b],[c,d]]", "(a,b,c,d)",
    "sum(", "all(", " for i in n", " for j in 3", " for i", " if i < 2", "x[i]", "C", "X", ";", "I(", "diff(",
    "shuffled(", "macro(f1,", "transpose(", "delta(", "i",
]  # fmt: skip
LATEX_TOKENS = [
    *"abeh012(){}[]|^_&,=<+-/ ", r"\frac", r"\frac{a}{b}", r"\sqrt", r"\log", r"\log_2", r"\max", r"\left(",
    r"\right)", r"\left|", r"\right|", r"\le", r"\cdot", r"\beta", r"\mathrm{TP}", r"\mathrm", r"\neg", "\\",
    r"\text{ and }", "\\\\", r"\begin{matrix}", r"\end{matrix}", r"\Phi^{-1}", "(a>b)", "(a,b)", "{2}",
    r"\begin{cases}", r"\end{cases}", r"\text{otherwise}", r"\in", r"\infty", r"\quad", "[0,1]", "a>b", "d",
    r"\sum_i ", r"\sum_{i=1}^n ", r"\max_{", "x_i", "C_{i1}", "i", "I(X", ";", r"\mid ", r"\partial ", "C",
    r"\mathrm{d}", r"\frac{\partial}{\partial a}", r"\delta_", r"\ne ",
]  # fmt: skip


def joined(tokens):
    return st.lists(st.sampled_from(tokens), max_size=12).map("".join)


DECLARED = [SETTING, replace(SETTING, count=("x[n]", "C[n,n]")), replace(SETTING, random=("X", "C"))]
UNEXPANDED = {"name", "decimal", "list", "over", "index", "indexed", "parted", "array", "random", "diff"}
NOISE = st.text(max_size=20) | joined(TEXT_TOKENS) | joined(LATEX_TOKENS).map("${}$".format)


@settings(max_examples=settings().max_examples * 20)
@given(NOISE, st.sampled_from(["statement", "side", "body", "definition"]), st.sampled_from(DECLARED))
def test_any_text_is_read_or_refused_in_one_line(text, place, declared):
    statement = {"statement": text, "side": f"{text} == 1"}.get(place, "own > 0")
    let = {"body": (f"own = {text}",), "definition": (f"{text} = 1",)}.get(place, ())
    try:
        goal = parse_statement(statement, setting=replace(declared, let=(*SETTING.let, *let))).goal
    except InputError as error:
        assert "\n" not in str(error)
    else:
        parts = subterms(*(side for relation in relations(goal) for side in (relation.left, relation.right)))
        assert not {part.op for part in parts} & UNEXPANDED


@settings(max_examples=settings().max_examples * 3)
@given(STATEMENTS)
def test_a_statement_keeps_its_meaning_when_printed_typeset_or_tidied(text):
    try:
        statement = parse_statement(text, setting=SETTING)
        due = [x if isinstance(x, str) else pytest.approx(x, abs=1e-9) for x in outline(statement.goal)]
    except (ValueError, ArithmeticError):
        assume(False)
    printed = [str(statement.written), f"${' '.join(pieces(statement.written))}$"]
    printed += [x for x in (str(statement.goal), str(with_sides(statement.goal, tidy))) if len(x) < 500]
    for again in printed:
        assert outline(parse_statement(again, setting=SETTING).goal) == due, again
