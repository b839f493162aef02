"""The page and the LaTeX document of a statement, a claims file and a derivation."""

import html
import re
import shutil
import subprocess

import pytest

import featproof
from featproof.reports.renderers import latex
from featproof.symbolic.language.formula import parse_formula, parse_statement
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Setting
from featproof.symbolic.language.syntax import read
from featproof.symbolic.language.tidying import Abbreviations, tidy
from featproof.symbolic.language.typesetting import pieces

needs_tex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs pdflatex and pdftotext"
)
MARKUP = r"\input{x} <script>5% & $y_1^2$ #} --let"
CLAIMS = f"""
title = '{MARKUP}'
[define]
MCC = '(TP*TN - FP*FN)/sqrt((TP+FP)*(TP+FN)*(TN+FP)*(TN+FN))'
"h_w(x)" = '-x*log2(x) - (1-x)*log2(1-x)'
[[claim]]
id = '[{MARKUP}'
source = 'Gösgens, χ² ≥ 0, 中 {MARKUP}'
statement = '-1 <= MCC <= 1'
[[claim]]
statement = 'h_w(q) <= 1 and not |q| > 1'
[[claim]]
statement = 'gini([[a, b], [c, d], [u, v]]) >= gini(a, b, c + u, d + v)'
count = ['u', 'v']
[[claim]]
statement = 'hellinger < beta*1e-3'
real = ['beta']
given = ['beta > 1']
[[claim]]
statement = 'log(a - b) < N'
[[claim]]
statement = 'gini == 2*p*(1-m-q^2)/(1-p)'
[[claim]]
statement = '{MARKUP}'
"""


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    path = tmp_path_factory.mktemp("paper") / "claims.toml"
    path.write_text(CLAIMS, "utf-8")
    return featproof.check(file=path)


def compiled(document, folder):
    """The text of the PDF, which must have nothing that runs over the margin."""
    (folder / "d.tex").write_text(document, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "d.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0 and r"Overfull \hbox" not in done.stdout, done.stdout
    return subprocess.check_output(["pdftotext", "d.pdf", "-"], cwd=folder, encoding="utf-8")


@needs_tex
def test_the_appendix_compiles_and_users_text_stays_text(paper, tmp_path):
    assert [x.verdict for x in paper.claims] == [*["proved"] * 3, *["refuted"] * 3, "invalid"]
    text = "".join(compiled(paper.to_latex(), tmp_path).split())
    assert text.count(r"\input{x}<script>5%&$y_1") >= 4 and "--let" in text and "[U+4E2D]" in text
    assert text.count("Thecheckeracceptedthisproof") == 3


@needs_tex
@pytest.mark.parametrize(
    "command",
    [
        ("check", "hellinger < 1e-3"),
        ("derive", "information_gain"),
        ("derive", "accuracy"),
        ("derive", "gini^2 × p"),
    ],
    ids=" ".join,
)
def test_a_statement_and_a_derivation_compile(command, tmp_path, run):
    assert "A split puts" in compiled(run(*command, "--latex")[1], tmp_path)


def test_every_character_is_escaped_to_what_latex_prints():
    assert latex.escape(r"a_b^2 \input{x} 5%") == r"a\_b\^{}2 \textbackslash{}input\{x\} 5\%"


def test_the_page_is_typeset_and_users_text_stays_text(paper, tmp_path):
    page = paper.save_html(tmp_path / "p.html").read_text("utf-8")
    assert "<script" not in page and html.unescape(page).count(MARKUP) >= 5
    cards = re.findall(r"<article.*?</article>", page, re.DOTALL)
    assert len(cards) == 7 and len(set(re.findall(r'<article[^>]* id="(.*?)"', page))) == 7
    assert all("<math" in card and not re.search(r"sqrt\(|\*|\\frac|==", card) for card in cards[1:-1])


def test_a_proof_gives_its_idea_first_and_what_it_trusts_last():
    found = featproof.check("H(q) <= 1")
    lines = repr(found).splitlines()
    assert lines[1] == "Proof" and lines[2].lower().startswith(found.idea.lower()[:40])
    assert sum("real number" in line for line in lines) <= 1
    assert any(line.startswith("1. ") for line in lines) and "relied on no solver" in repr(found)


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("4/9*TV^4 - 2.001*a2", r"\frac{4}{9} \, \mathrm{TV}^{4} - 2.001 a_{2}"),
        ("-x*log2(x)*y", r"-x \log_{2} x \cdot y"),
        ("(a/b)/(c/d)", r"\frac{a/b}{c/d}"),
        ("TP*TN*(1 - q)^(3/4)*2", r"\mathrm{TP} \cdot \mathrm{TN} \cdot (1 - q)^{3/4} \cdot 2"),
        ("F_beta*1e-40", r"F_{\beta} \cdot 10^{-40}"),
        ("a - (b - c) + (-d)^2", "a - (b - c) + (-d)^{2}"),
    ],
)
def test_formulas_are_typeset_as_people_write_them(text, due):
    assert " ".join(pieces(read(text))) == due


def test_a_generated_term_is_tidied():
    assert (
        as_text(tidy(parse_formula("1/b*(-a + 1)*log(c)*(1/2)*4 + (0 + (c + d))")))
        == "2*(1 - a)/b*log(c) + c + d"
    )


def test_a_long_polynomial_is_named_once_and_a_wide_formula_can_break():
    long = " + ".join(f"{n}*a^{n}*b" for n in range(2, 30))
    goal = parse_statement(f"log({long})/({long}) > P1", setting=Setting(real=("P1",))).goal
    names = Abbreviations(["P1"])
    short, (meaning,) = names.shortened(goal)
    assert (str(short), str(meaning)) == ("log(P2)/P2 > P1", f"P2 == {long}")
    assert names.shortened(goal) == (short, [])
    assert max(map(len, pieces(goal))) < 40
