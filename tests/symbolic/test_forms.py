"""Arrays, sums over indices, random variables and shuffled labels are read as they are meant."""

import pytest
from latex2mathml.converter import convert

from featproof.symbolic.errors import InputError
from featproof.symbolic.language.binders import is_scalar_statement
from featproof.symbolic.language.formula import parse_formula, parse_statement
from featproof.symbolic.language.information import shown_entropy, shown_information
from featproof.symbolic.language.keywords import setting_of
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.terms import named
from featproof.symbolic.language.typesetting import pieces
from featproof.symbolic.language.vocabulary import Vocabulary

from campaigns.form_spellings import outcome
from campaigns.spellings import campaign
from support import expanded, reference_forms

LET = [
    "row(i) = sum(C[i,j] for j in K)",
    r"$u(i) = \frac{x_i}{\sum_j x_j}$",
    "hit = [[C[i,j] + delta(i,1)*delta(j,1) for j in K] for i in K]",
    "loose = x[i]",
    "F_k = 3",
]
ARRAYS = setting_of(LET, real="s, y[n], R[K,K]", count="C[K, K],T[J,K] x[n],w[3]")
RANDOM = setting_of(["D(U, V) = H(U|V) + H(V|U)"], random="X,Y,Z,X1")
CELLS = setting_of(
    ["M = [[a, b, u], [c, d, 1], [2, u, 3]]", "S = shuffled(d^2)", "E(f) = shuffled(f)"], "s", "u"
)
POINT = {
    "K": 3,
    "n": 3,
    "C": [[5, 1, 2], [7, 3, 9], [4, 8, 6]],
    "x": [1, 20, 300],
    "R": [[1, 1, 1], [1, 0, 1], [1, 1, 1]],
}


def test_generated_formulas_have_the_values_of_the_reference():
    tally, faults = campaign(120, outcome=outcome)
    assert faults == []
    assert all(tally[kind, "read"] > 10 for kind in ("arrays", "information", "shuffled", "derivatives"))


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("sum(row(j)*C[j,j] for j in K)", 8 * 5 + 19 * 3 + 18 * 6),
        ("sum(sum(x[i] for i in n)*x[i] for i in n)", 321**2),
        ("sum(x[j] for i in n for j in i)", 3 + 40 + 300),
        ("sum(p*x[p] for p in n)", 941),
        ("mean(C[i,j] for i in K for j in K if i > j)", 19 / 3),
        ("max(C[i,j] for i in K for j in K if i < j)", 9),
        ("min(C[i,j] for i in K for j in K if j < i)", 4),
        ("max(C[i,j] for i in K for j in K if i != 2)", 8),
        ("max(x[i] for i in n if i > n)", None),
        ("mean(x[i] for i in n if i > n)", None),
        ("sum(1/(i - 2) for i in n if i != 2)", 0),
        ("transpose(hit)[1, 2] + hit[1, 1] + x[n]", 7 + 6 + 300),
        ("micro(TN, C)", 3 * 45 - 2 * 45 + 14),
        ("weighted(recall, C)", 14 / 45),
        ("macro(1, R)", None),
        ("macro(TP, [[1, delta(n, 2)], [1, 1]])", None),
        ("tpr(TN(x[1] - 400, 1, 1, 1) + 1, 1, 1, 1)", None),
        ("simple_matching(R)", None),
    ],
)
def test_an_indexed_formula_has_its_value(text, due):
    found = expanded.value(parse_formula(text, ARRAYS), POINT)
    assert found is None if due is None else found == pytest.approx(due)


@pytest.mark.parametrize(
    ("setting", "text", "read"),
    [
        (ARRAYS, r"$\sum_{i,j=1}^K C_{ij} > C_{12}$", "sum(C[k,l] for k in K for l in K) > C[1,2]"),
        (ARRAYS, r"$\sum_i \sum_{j \ne i} C_{i,j} > 0$", "sum(C[i,j] for i in K for j in K if j != i) > 0"),
        (ARRAYS, r"$\max_k \sum_j T_{jk} > 1$", "max(sum(T[j,k] for j in J) for k in K) > 1"),
        (ARRAYS, r"$\sum_i x_iy^2_i + 1 > 0$", "sum(x[i]*y[i]^2 for i in n) + 1 > 0"),
        (ARRAYS, r"$\sum_i u(i) > 0$", "sum(x[i]/sum(x[j] for j in n) for i in n) > 0"),
        (ARRAYS, r"$\sum_i\sum_{j<i} x_j > 0$", "sum(x[j] for i in n for j in n if j < i) > 0"),
        (
            ARRAYS,
            r"$\sum_{i=1}^{n-1} \sum_{j=i+1}^n |x_i - x_j| > 0$",
            "sum(abs(x[i] - x[j]) for i in n for j in n if i < n and j > i) > 0",
        ),
        (
            ARRAYS,
            r"$\sum_{\substack{i=2\\ i\ne n}}^n x_i > 0$",
            "sum(x[i] for i in n if i >= 2 if i != n) > 0",
        ),
        (ARRAYS, r"$\mathrm{mcc}(hit) > \mathrm{mcc}(C)$", "mcc(hit) > mcc(C)"),
        (
            ARRAYS,
            r"all($\sum_{j \ne i} C_{ij} > 0$ for i in K)",
            "all(sum(C[i,j] for j if j != i) > 0 for i)",
        ),
        (RANDOM, r"$|I(X;Y|Z)| \le H(X_1 \mid Y,Z)$", "abs(I(X;Y|Z)) <= H(X1,Y,Z) - H(Z,Y)"),
        (RANDOM, "|I(X;Y|Z)| <= H(|1/2|)", "abs(H(X,Z) + H(Y,Z) - H(X,Y,Z) - H(Z)) <= H(abs(1/2))"),
        (RANDOM, "D(X, Y) > 0", "H(X|Y) + H(Y|X) > 0"),
        (CELLS, r"$\sum_{k=1}^{3} ka > 0$", "1*a + 2*a + 3*a > 0"),
        (CELLS, "all(M[i,j] > 0 for i in 2 for j in i)", "a > 0 and c > 0 and d > 0"),
        (CELLS, "gini(transpose([[a, b], [c, d]])) > 0", "gini(a, c, b, d) > 0"),
    ],
)
def test_two_spellings_are_one_statement(setting, text, read):
    assert parse_statement(text, (), setting).goal == parse_statement(read, (), setting).goal


@pytest.mark.parametrize(
    "text",
    [
        "macro(f1, M) + 2*micro(mcc, M) + 3*weighted(tpr - fpr, M) + mcc(M)",
        "shuffled(information_gain)",
        "shuffled(d*log(d))",
        "shuffled(log(d))",
        "shuffled((mcc - shuffled(mcc))^2) + E(S*a)",
        "S(a, b, c, d + u) + macro(S, M)",
        "shuffled(gini(a, b, c, d + 1))",
    ],
)
def test_a_formula_in_the_cells_has_the_value_of_the_reference(text):
    found = expanded.value(parse_formula(text, CELLS), {"a": 4, "b": 2, "c": 1, "d": 3, "u": 5})
    due = reference_forms.value(text, (4, 2, 1, 3), {"u": 5}, CELLS.let)
    assert found is None if due is None else found == pytest.approx(due)


def test_a_statement_has_the_cells_only_if_it_uses_them():
    statement = parse_statement("x[1] <= sum(x[i] for i in n)", (), setting_of(count="x[n],u"))
    assert statement.variables == (("n", "size"), ("u", "count"))
    assert [array.name for array in statement.arrays] == ["x"]
    assert "d" in dict(parse_statement("x[1] > 0", ("tpr > 0",), setting_of(count="x[n]")).variables)
    assert parse_statement("H(X) >= 0", (), RANDOM).variables == ()
    assert is_scalar_statement(parse_statement("sum(k*a for k in 3) > macro(f1, M)", (), CELLS))


def test_a_size_needs_no_array_and_may_have_the_name_of_a_cell():
    assert parse_statement("sum(i for i in n) > 0", (), setting_of(count="[n]")).variables == (("n", "size"),)
    statement = parse_statement("macro(recall, a) < d", (), setting_of(count="a[d,d]"))
    assert statement.variables == (("d", "size"),) and not Vocabulary(statement).has_table
    assert expanded.value(statement.goal.left, {"d": 2, "a": [[1, 1], [3, 1]]}) == 3 / 8


REFUSED = [
    (ARRAYS, "x[3] > 0", "out of range: it runs from 1 to n, which may be 2"),
    (ARRAYS, "w[4] + w[0] > 0", "out of range"),
    (ARRAYS, "sum(x[i + 1] for i in n) > 0", "cannot be worked out"),
    (ARRAYS, "sum(C[i] for i in K) > 0", "takes 2 indices, and has 1"),
    (ARRAYS, "sum(T[j,j] for j in J) > 0", "j runs from 1 to J, and this array's index from 1 to K"),
    (ARRAYS, "sum(row(i) for i in n) > 0", "definition of row.*i runs from 1 to n"),
    (ARRAYS, "sum(loose for i in n) > 0", "definition of loose.*'i' is not an index here"),
    (ARRAYS, "sum(x[i] for i in n if x[i] > 1) > 0", "compares only indices"),
    (ARRAYS, "sum(x[i] for i in n for i in n) > 0", "Two 'for's"),
    (ARRAYS, "sum(1 for i in s) > 0", "runs up to a size"),
    (ARRAYS, "sum(1 for i in L) > 0", "'L' is not a size"),
    (ARRAYS, "sum(i for i) > 0", "No array says how far i runs"),
    (ARRAYS, "max(C[i,j] for i in K for j in K if i < j and j != 2) > 0", "ties two of them"),
    (ARRAYS, "[x[i] for i in n if i > 1][1] > 0", "no 'if'"),
    (ARRAYS, "C > 0", "An array stands where a number is wanted"),
    (ARRAYS, "sum(x) > 0", r"sum\(x\[i\] for i in n\)"),
    (ARRAYS, "z[1] > 0", r"--count 'z\[n\]'"),
    (ARRAYS, "s[1] > 0", "Only an array takes an index"),
    (ARRAYS, "mcc(T) > 0", "square table"),
    (ARRAYS, "f1(C) > 0", r"macro\(f1, "),
    (ARRAYS, "macro(f1, T) > 0", "square table"),
    (ARRAYS, "gini(x) > 0", "two indices"),
    (ARRAYS, "shuffled(gini) > 0", "cannot go with arrays"),
    (ARRAYS, r"$\sum_{i \ne j} C_{ij} > 0$", "'j' is not an index here"),
    (ARRAYS, r"$\sum_m x_m + m > 0$", "may reach over it"),
    (ARRAYS, r"$\max_i y_i \cdot s > 0$", "how far the function reaches"),
    (ARRAYS, r"$1/\sum_i x_i \cdot s > 0$", "how much this divides by"),
    (ARRAYS, r"$\sum_{i=0}^n x_i > 0$", "count from 1"),
    (ARRAYS, r"$\sum_{i \le K} x_i > 0$", "i runs from 1 to K"),
    (ARRAYS, r"$\sum_k F_k > 0$", "the name F_k, or an entry"),
    (setting_of(count="x[n],x1"), "$x_1 > 0$", "the name x1, or an entry"),
    (setting_of("k = 0"), r"$\sum_{i=k}^3 (i + 1) > 0$", "count from 1"),
    (ARRAYS, r"$\sum_i \begin{cases} 1 & i = 1 \\ 0 & \text{else} \end{cases} > 0$", "cases block"),
    (RANDOM, "I(X, Y) > 0", r"I\(X; Y\)"),
    (RANDOM, "I(X; Y; Z) > 0", r"I\(X; Y\)"),
    (RANDOM, "H(X | Y | Z) > 0", r"H\(X \| Y\)"),
    (RANDOM, "H(X + Y) > 0", "X is a random variable"),
    (RANDOM, "H(X | 2) > 0", "each name is a random variable"),
    (RANDOM, "H(W) > 0", "--random W"),
    (RANDOM, "max(1 | 2) > 0", "Only H and I"),
    (CELLS, "S(a/2, b, c, d) > 0", "whole counts"),
    (CELLS, "shuffled(S(a, a, c, d)) > 0", "at other cells"),
    (CELLS, "shuffled(gini(a, b - 1, c, d)) > 0", "sums and products of counts"),
    (CELLS, "shuffled(log(a)*log(b)) > 0", "Shuffling can empty a cell"),
    (CELLS, "shuffled(diff(f1, d)) > 0", "both diff and shuffled"),
    (CELLS, r"$E(\begin{cases} 1 & a > b \\ 0 & \text{else} \end{cases}) > 0$", "cases block inside E"),
    (CELLS, "max(k for k in 3 if k > 3) > 0", "leaves nothing"),
    (CELLS, "sum(1 for k in 65) > 0", "from 2 to 64"),
    (CELLS, "sum(1 for i in 64 for j in 64 for k in 64) > 0", "past the limit"),
    (ARRAYS, "sum(" * 9 + "1" + " for i in n)" * 9 + " > 0", "nested past the limit of 8"),
    (ARRAYS, "macro(TN*" * 8 + "1" + ", hit)" * 8 + " > 0", "nested past the limit of 8"),
    (setting_of(count="a[n]"), "a[1] > tpr", "give your a another name"),
    (setting_of(empty_cells=True), "shuffled(d) > 0", "cannot go with --empty-cells"),
]  # fmt: skip


@pytest.mark.parametrize(("setting", "text", "cause"), REFUSED, ids=[text for _, text, _ in REFUSED])
def test_a_misuse_is_refused_with_its_cause(setting, text, cause):
    with pytest.raises(InputError, match=cause):
        parse_statement(text, (), setting)


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        ({"count": "x[1]"}, "from 2 to 64"),
        ({"count": "x[n+1]"}, "each size is a name"),
        ({"count": "x[n"}, r"an array as C\[K,K\]"),
        ({"count": "x[n,n,n,n]"}, "limit of 3"),
        ({"count": "x[n],n"}, "both as a size and as a count"),
        ({"count": "x[n]", "real": "x[n]"}, "x is declared both"),
        ({"count": "C[K,K],C_1_2"}, "an entry of C"),
        ({"count": "x[n],x_1[n]"}, "an entry of x"),
        ({"count": "x[n]", "random": "X"}, "both arrays and random variables"),
        ({"count": "x[n]", "empty_cells": True}, "--empty-cells is for the four cells"),
        ({"random": [f"X{k}" for k in range(13)]}, "the limit is 12"),
        ({"random": "X", "let": "X = 1"}, "both defined and declared"),
    ],
)
def test_a_faulty_declaration_is_refused_with_its_cause(declared, cause):
    with pytest.raises(InputError, match=cause):
        parse_statement("1 > 0", (), setting_of(**declared))


@pytest.mark.parametrize(
    ("setting", "text", "printed", "typeset"),
    [
        (
            ARRAYS,
            "row(1) > max(x[p] for p in n if p == 1 or p == n)",
            "sum(C[1, k] for k in K) > max(x[i] for i in n if i == 1 or i == n)",
            r"\sum_{k=1}^{K} C_{1k} > \max_{1 \leq i \leq n,\, i = 1\text{ or }i = n} x_{i}",
        ),
        (
            ARRAYS,
            "any(sum(x[j]*x[i] for j in n) > 1 for i in n if i != 2)",
            "any(sum(x[j]*x[i] for j in n) > 1 for i in n if i != 2)",
            r"\text{for some } 1 \leq i \leq n,\, i \neq 2 :\; [ \sum_{j=1}^{n} x_{j} x_{i} > 1 ]",
        ),
        (setting_of(count="n_0[J]"), "n_0[J] > 0", "n_0[J] > 0", "n_{0,J} > 0"),
        (RANDOM, "H(X|Y) > 0", "H(X, Y) - H(Y) > 0", "H(X, Y) - H(Y) > 0"),
        (CELLS, "S > 0", "shuffled(d^2) > 0", r"\mathrm{shuffled}(d^{2}) > 0"),
    ],
)
def test_an_expanded_statement_prints_reads_back_and_typesets(setting, text, printed, typeset):
    goal = parse_statement(text, (), setting).goal
    assert str(goal) == printed and parse_statement(printed, (), setting).goal == goal
    assert " ".join(pieces(goal)) == typeset
    assert "\\" not in "".join(map(convert, pieces(goal)))


def test_informations_are_shown_as_they_are_typed():
    assert as_text(shown_information("XZ", "Y", "W")) == "I(X, Z; Y | W)"
    assert pieces(shown_entropy("X", "Y")) == [r"H(X \mid Y)"]
    assert shown_entropy("XY") is parse_statement("H(X, Y) > 0", (), RANDOM).written.left


def test_the_vocabulary_takes_no_index_for_a_name():
    words = Vocabulary(parse_statement("sum(row(p) for p in K) > mcc(hit)", (), ARRAYS))
    assert "p" not in words.names and not words.has_table
    assert words.folded(words.statement.goal.right) is named("mcc", named("hit"))
