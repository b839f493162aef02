"""Whatever gives a statement its meaning is shown with its verdict."""

import html
import json

import pytest

import featproof

#: A claim's keys, what a terminal must show of it, and what its reading in JSON must hold.
CASES = {
    "a metric taken over": (
        {"statement": "mcc <= f1", "let": ["f1 = 1"]},
        ["f1 = 1", "f1 has your meaning here, and not its built-in one"],
        {"definitions": ["f1 = 1"], "taken_over": ["f1"]},
    ),
    "a definition inside another": (
        {"statement": "J > 1", "let": ["J = two*N", "two = 2", "unused = 3"]},
        ["J = two*N", "two = 2"],
        {"definitions": ["J = two*N", "two = 2"], "taken_over": []},
    ),
    "variables": (
        {"statement": "p*u > 0", "real": ["p"], "count": ["u"], "given": ["p > 1"]},
        ["given p > 1", "for all positive integers u, and all real p", "p has your meaning"],
        {"variables": {"u": "count", "p": "real"}, "given": ["p > 1"], "taken_over": ["p"]},
    ),
    "arrays": (
        {"statement": "sum(x[i]*y[i] for i in n) > 0", "real": ["x[n]", "y[n]"]},
        ["for every size n >= 2, and all lists x and y of n real numbers"],
        {"arrays": {name: {"kind": "real", "sizes": ["n"]} for name in "xy"}, "random": []},
    ),
    "random variables": (
        {"statement": "H(X) >= I(X;Y)", "random": ["X", "Y"]},
        ["for every joint distribution of X and Y"],
        {"arrays": {}, "random": ["X", "Y"]},
    ),
    "empty cells": (
        {"statement": "q > 0", "empty_cells": True},
        ["also with empty cells"],
        {"empty_cells": True},
    ),
    "latex": (
        {"statement": r"$\frac{ad}{N} > 0$"},
        ["The LaTeX was read as: a*d/N > 0"],
        {"statement": "a*d/N > 0"},
    ),
    "a parameter": ({"statement": "f_beta <= 1"}, ["f_beta is taken at beta = 2"], {}),
    "pi": ({"statement": r"$\pi (1 - \pi) \geq 0$"}, ["π is the number 3.14159…"], {}),
}


def flags(claim):
    words = [
        x
        for key in ("let", "real", "count", "random", "given")
        for y in claim.get(key, ())
        for x in (f"--{key}", y)
    ]
    return [claim["statement"], *words, *["--empty-cells"] * claim.get("empty_cells", False)]


def claims_file(claim, verdict, folder):
    definitions = ["{} = '{}'".format(*text.split(" = ")) for text in claim.get("let", ())]
    keys = [f"{key} = {json.dumps(value)}" for key, value in claim.items() if key != "let"]
    lines = ["[define]", *definitions, "[[claim]]", *keys, f"expect = '{verdict}'"]
    (folder / "c.toml").write_text("\n".join(lines))
    return folder / "c.toml"


@pytest.mark.parametrize(("claim", "shown", "reading"), CASES.values(), ids=CASES)
def test_check_a_claims_file_and_recheck_show_the_same_reading(claim, shown, reading, run, tmp_path):
    single = json.loads(run("check", *flags(claim), "--certificate", tmp_path / "c.json", "--json")[1])
    assert reading.items() <= single["reading"].items()
    in_file = ("check", "--file", claims_file(claim, single["verdict"], tmp_path))
    again = ("recheck", tmp_path / "c.json")
    assert json.loads(run(*in_file, "--json")[1])["claims"][0]["reading"] == single["reading"]
    assert json.loads(run(*again, "--json")[1])["reading"] == single["reading"]
    for command in (("check", *flags(claim)), in_file, again):
        output = " ".join(run(*command)[1].split())
        assert [text for text in shown if text not in output] == [] and "unused" not in output


def test_the_page_and_the_document_show_it_too(tmp_path):
    claim = {"statement": r"$\mathrm{f1} \geq k$", "let": ["f1 = k"], "real": ["k"], "empty_cells": True}
    for found in (featproof.check(**claim), featproof.check(file=claims_file(claim, "proved", tmp_path))):
        page = html.unescape(found.save_html(tmp_path / "p.html").read_text("utf-8"))
        for text in ("The definitions are", "for all real", "empty cells", "f1 has your meaning", "read as"):
            assert page.count(text) == found.to_latex().count(text) == 1


def test_how_a_shared_definition_was_read_is_shown_once(run, tmp_path):
    claims = [f"[[claim]]\nstatement = '$K \\geq {bound}$'" for bound in (0, -1)]
    (tmp_path / "c.toml").write_text("\n".join(["[define]", r"K = '$\frac{a}{N}$'", *claims]))
    found = featproof.check(file=tmp_path / "c.toml", jobs=1, certificates=tmp_path / "evidence")
    note = "The LaTeX was read as: K = a/N"
    for shown in (str(found), found.to_latex(), run("recheck", tmp_path / "evidence", "--jobs", 1)[1]):
        assert shown.count(note) == 1 and shown.count("was read as") == 3
    assert [note in claim["reading"]["notes"] for claim in found.to_dict()["claims"]] == [True, True]


def test_an_option_in_a_sentence_is_typeset_as_it_is_typed():
    assert r"declare it with \texttt{-{}-real} pi" in featproof.check("pi > 3").to_latex()


def test_a_declared_pi_is_not_called_the_number():
    (note,) = featproof.check("pi > 3", real="pi").notes
    assert note.startswith("pi has your meaning")


@pytest.mark.parametrize(
    ("text", "is_a_cell"),
    [("information_gain([[a,0],[0,d]]) >= 0", True), ("gini(a-1,b,c,d) >= 0", True), ("log(a-1) < a", False)],
)
def test_a_refutation_by_a_cell_that_is_not_positive_says_so(text, is_a_cell):
    found = featproof.check(text)
    assert found.counterexample.not_real and ("cells of a table must be positive" in repr(found)) is is_a_cell


def test_recheck_shows_nothing_of_a_certificate_that_it_does_not_confirm(run, run_json, tmp_path):
    path = featproof.check("mcc <= f1", let="f1 = 1").save_certificate(tmp_path / "c.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"let": []}))
    found = run_json("recheck", path, status=1)
    assert (found["valid"], found["claimed"], found["verdict"], found["reading"]) == (
        False,
        "proved",
        None,
        None,
    )
    assert run("recheck", path)[1].splitlines()[0] == "INVALID  mcc <= f1"


def test_recheck_shows_the_point_that_the_checker_accepted(run, tmp_path):
    path = featproof.check("u < 3", count="u").save_certificate(tmp_path / "c.json")
    stored = json.loads(path.read_text())
    stored["counterexample"]["values"] = {"u": "77"}
    path.write_text(json.dumps(stored))
    assert "At u = 3 " in run("recheck", path)[1]


@pytest.mark.parametrize("loose", ["a > 0 or b > 0", "a > 0 ∨ b > 0", "a < 0 implies b < 0"])
def test_conditions_do_not_run_into_each_other(loose):
    """Unbracketed, they would read as one condition, under which the statement is false."""
    result = featproof.check("a > c", given=[loose, "a > c"])
    assert f"given ({loose}) and a > c" in str(result)
    assert "given${[a" in result.to_latex().replace(" ", "")


def test_recheck_holds_the_side_that_has_a_value_where_the_other_has_none(tmp_path):
    path = featproof.check("a/(a-1) > 0").save_certificate(tmp_path / "c.json")
    stored = json.loads(path.read_text())
    assert featproof.recheck(path).valid
    stored["counterexample"]["right"] = "7"
    path.write_text(json.dumps(stored))
    assert "gives right as '7'" in featproof.recheck(path).reason
