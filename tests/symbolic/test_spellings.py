"""Text is read as it is meant. What could mean two things, or cannot be said, is refused by name."""

from pathlib import Path

import pytest

import featproof
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting
from featproof.symbolic.typed_metric import find_metric

from campaigns.spellings import campaign
from support.formulas import value

SETTING = Setting(let=("J = tpr - fpr", "h(x) = x*(1 - x)"), real=("beta", "u_1"))
STORED = Path(__file__).parents[1] / "stored/spellings-0.1.0"
ABSOLUTE = r"\begin{cases} a-b & \text{if } a \ge b \\ b-a & \text{otherwise} \end{cases}"


def test_generated_spellings_have_the_values_of_an_independent_evaluator():
    tally, faults = campaign(2000)
    assert faults == []
    for dialect in ("plain", "unicode", "latex"):
        assert tally[f"{dialect}, careful", "read"] > 300 and tally[f"{dialect}, loose", "refused"] > 20


@pytest.mark.parametrize(
    ("text", "keywords", "verdict"),
    [
        ("2³² < 1000", {}, "refuted"),
        (r"$0 &< N \\ \mathrm{tpr} &> 1$", {}, "refuted"),
        (r"$0 < N \qquad \mathrm{tpr} > 1$", {}, "refuted"),
        (r"$\log_e 2 = 1$", {"let": "log(x) = log2(x)"}, "refuted"),
        (r"$a^ \mathrm{b+c}$ == a^(b+c)", {}, "proved"),
        (r"$u^2_1 \ge 0$", {"real": "u_1"}, "proved"),
        (r"$\mathrm{mcc} \in [-1, 1]$", {}, "proved"),
        (r"$\mathrm{mcc} \in [0, 1]$", {}, "refuted"),
        (f"$|a-b| = {ABSOLUTE}$", {}, "proved"),
        (f"$a-b = {ABSOLUTE}$", {}, "refuted"),
        (r"$0 < \begin{cases} 1 & a < b \\ 2 & a > b \end{cases}$", {}, "refuted"),
    ],
)
def test_a_verdict_is_about_what_the_text_means(text, keywords, verdict):
    assert featproof.check(text, **keywords).verdict == verdict


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("a²³ > b⁻¹⁰ + u₁²", "a^23 > b^-10 + u_1^2"),
        ("a/½ ⩽ 2·10³ ÷ log₂(N)", "a/(1/2) <= 2*10^3/log2(N)"),
        ("a == N\n - b - c - d", "a == N - b - c - d"),
        ("max(a,1,2) > max(1,500)", "max(a, 1, 2) > max(1, 500)"),
        (r"$2³² < \beta²$", "2^32 < beta^2"),
        (r"$\frac\mathrm{b+c}2 > \sqrt \mathrm{a+b}$", "(b + c)/2 > sqrt(a + b)"),
        (r"$\log^2_2 a > a^\frac12$", "log2(a)^2 > a^(1/2)"),
        (r"$\frac{{a + b}}{{\rm TP}} > {(a + b)}^2$", "(a + b)/TP > (a + b)^2"),
        (r"$\frac{ad}{bd} > \frac{d \cdot a}{d \cdot b}$", "a*d/(b*d) > d*a/(d*b)"),
        (r"$\frac{ad-bc}{d(a+b)} < \frac{d}{d+c}$", "(a*d - b*c)/(d*(a + b)) < d/(d + c)"),
        (r"$\begin{align} a &< N, \label{x} \\[2pt] b &< N. \end{align}$", "a < N and b < N"),
        (r"$a &< N & b &< N$", "a < N and b < N"),
        (r"$\begin{cases} a > 0 \\ b > 0 \end{cases}$", "a > 0 and b > 0"),
        (r"$a &= N - b \\ &\quad - c - d \\ &< N$", "a == N - b - c - d < N"),
        (r"$0 < 2\left( b \right. \\ \left. + c \right)$", "0 < 2*(b + c)"),
        ("$a < N % the total\n + 1$", "a < N + 1"),
        (r"$q \in (0, 1] \land a \in [1, \infty)$", "(0 < q <= 1) and 1 <= a"),
        (r"$q \notin \{0, 1\}$", "not (q == 0 or q == 1)"),
        (
            r"$J = \begin{cases} 1, & a < b, \\ 2, & \text{if $a \ge b$.} \end{cases}$",
            "(a < b implies J == 1) and (a >= b implies J == 2) and (a < b or a >= b)",
        ),
        (
            r"$J < \left\{\begin{array}{ll} 1 & a < b \\ 2 & \text{else} \end{array}\right.$",
            "(a < b implies J < 1) and (not a < b implies J < 2)",
        ),
    ],
)
def test_ordinary_spellings_are_read(text, read):
    assert parse_statement(text, setting=SETTING).goal == parse_statement(read, setting=SETTING).goal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a²^3 > 0", "not clear what this raises"),
        ("1½ > 0", "sum or a product"),
        ("0·5 > q", "decimal point or a product"),
        ("1·25² > q", "decimal point or a product"),
        ("max(a, 1,500) > 0", "comma may be part of a number"),
        ("0 <= gini <= 1\n-1 <= mcc", "second claim"),
        ("log²(a) > 0", r"log\(x\)\^2"),
        ("\N{CYRILLIC SMALL LETTER A} > 0", "CYRILLIC SMALL LETTER A"),
        (r"$0 < N \; \mathrm{tpr} > 1$", "second claim"),
        (r"$a &< N \\ -a &< 1$", "second claim"),
        (r"$a &< N \\ +a &< 1$", "second claim"),
        (r"$a < N, \quad a > 1$", "second claim or a condition"),
        (r"$a < N \quad (a > 1)$", "stands apart"),
        (r"$a < N \qquad (3)$", "stands apart"),
        (r"$a < N \; (3)$", "number of the equation"),
        (r"$a > 0 \\ b > 0 \lor c > 0$", "how far this logic reaches"),
        (r"$a > 1 \Rightarrow b > 1 \Rightarrow c > 1$", "second step"),
        (r"$a/\mathrm{b+c} > 0$", "Braces do not show"),
        (r"${ab}^2 > 0$", "Braces do not show"),
        (r"$a{-b} > 0$", "Braces do not show"),
        (r"$1\,000 > a$", "one number or a product"),
        (r"$1{,}000 > a$", "thousands or decimals"),
        (r"$J(q) > 0$", "J at a value, or a product"),
        (r"$a^{(2)} > 0$", "a power, an index or a derivative"),
        (r"$N!=1$", "factorial"),
        (r"$f_beta > 0$", "only one letter"),
        (r"$\phi > \varphi$", "would be one name"),
        (r"$q \in [0, 1, 2]$", "Write an interval"),
    ],
)
def test_text_that_could_mean_two_things_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_statement(text, setting=SETTING)


NOT_QUOTIENTS = [
    r"$\frac{d^2 H(q)}{dq^2} > 0$", r"$\frac{d}{dq} H(q) > 0$", r"$dH(q)/dq > 0$", r"$(dJ)/(dq) > 0$",
    r"$\frac{{dJ}}{{dq}} > 0$", r"$\frac{d \ln a}{d \ln b} > 0$", r"$\frac{-2dJ}{d(1-q)} > 0$",
    r"$\frac{d\,q^2 + q}{dq} > 0$", r"$\frac{\Delta J}{\Delta q} > 0$", r"$J\,{\rm d}q > 0$",
    "dJ/dq > 0", "d(J)/d(q) > 0", "∂J/∂a > 0",
]  # fmt: skip


@pytest.mark.parametrize("text", NOT_QUOTIENTS)
def test_what_looks_like_a_derivative_is_never_read_as_a_quotient(text):
    with pytest.raises(InputError, match=r"Write a derivative as diff\(f, x\)"):
        parse_statement(text, setting=SETTING)


@pytest.mark.parametrize("text", [r"$\Sigma_i a > 0$", "∑a > 0", "sum_i a > 0", r"$a + \dots + d > 0$"])
def test_a_sum_in_another_notation_is_told_how_to_write_it(text):
    with pytest.raises(InputError, match=r"Write a sum as sum\(x\[i\] for i in n\)"):
        parse_statement(text, setting=SETTING)


UNSUPPORTED = {
    "Primes": ["$H'(q) > 0$", "H'(q) > 0"],
    "Products over an index": [r"$\prod_i a > 0$", "prod(a for i in 3) > 0"],
    "Rounding": ["floor(N/2) > 0", "N//2 > 0", r"$\lfloor N/2 \rfloor > 0$", r"$\mathrm{floor}(N) > 0$"],
    "binomial": [r"$\binom{N}{2} > 0$", "N! > 0", "comb(N, 2) > 0"],
    "Integrals": [r"$\int_0^1 q\,dq > 0$"],
    "Limits": [r"$\lim_{a \to 0} a = 0$", "a < inf"],
    "Exists": ["exists a: a > 0", r"$\exists a: a > 0$"],
    "Accents": [r"$\hat{p} > 0$"],
    "Sets of numbers": [r"$\beta \in \mathbb{R}$"],
}  # fmt: skip


@pytest.mark.parametrize(("what", "text"), [(what, x) for what, texts in UNSUPPORTED.items() for x in texts])
def test_what_cannot_be_said_is_named_as_not_supported(what, text):
    with pytest.raises(InputError, match=f"{what}[^.]* not supported"):
        parse_statement(text, setting=SETTING)


def test_a_cases_block_is_not_supported_in_a_definition():
    with pytest.raises(InputError, match="cases block is supported only inside a comparison"):
        parse_statement("g >= 0", setting=Setting((f"g = ${ABSOLUTE}$",)))


def test_a_word_that_is_not_supported_may_be_defined():
    statement = parse_statement("sign(a) > inf", setting=Setting(("sign(x) = x/abs(x)", "inf = 0")))
    assert value(statement.goal.difference) == 1


@pytest.mark.parametrize(
    ("latex", "let"), [("|a|", "abs(x) = x"), ("e^a", "exp(x) = x"), (r"\Phi^{-1}(q)", "probit(x) = x")]
)
def test_a_notation_does_not_silently_take_the_users_function(latex, let):
    with pytest.raises(InputError, match="uses your own"):
        parse_statement(f"${latex} > 0$", setting=Setting((let,)))


def test_a_hyphen_between_two_defined_names_is_a_minus():
    assert find_metric("f-beta").name == "f_beta"
    assert value(find_metric("f-beta", Setting(("f = 5*a", "beta = 2*a"))).term, {"a": 1}) == 3


@pytest.mark.parametrize("name", ["latex", "lines", "unicode", "refuted", "latex-empty"])
def test_a_certificate_of_text_that_the_first_release_read_rightly_stays_valid(name):
    assert featproof.recheck(STORED / f"{name}.json").valid


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("misread-digits", "another goal"),
        ("misread-lines", "another goal"),
        ("misread-derivative", "derivative"),
        ("doubtful", "p at a value, or a product"),
    ],
)
def test_a_certificate_of_text_that_it_misread_or_guessed_at_is_not_valid(name, cause):
    found = featproof.recheck(STORED / f"{name}.json")
    assert not found.valid and cause in found.reason
