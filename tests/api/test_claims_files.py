import json
from pathlib import Path

import pytest

import featproof
from featproof.proofs.deciding import checking, user_claims
from featproof.proofs.deciding.verdicts import Verdict
from featproof.readers.claims_file import read_claims
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

EXAMPLE = Path(__file__).parents[2] / "examples/paper.toml"
TRUE, FALSE = "statement = 'a > 0'", "statement = 'a > 1'"


@pytest.fixture
def file(tmp_path):
    def write(*claims, head=""):
        path = tmp_path / "claims.toml"
        path.write_text(head + "".join(f"\n[[claim]]\n{claim}\n" for claim in claims), "utf-8")
        return path

    return write


def test_the_example_is_as_it_expects_and_each_certificate_is_valid(run_json, tmp_path):
    claims = run_json("check", "--file", EXAMPLE, "--certificates", tmp_path)["claims"]
    assert [(x["id"], x["verdict"], x["expect"]) for x in claims][2:] == [
        ("one-more-hit", "proved", "proved"),
        ("mcc-below-f1", "refuted", "refuted"),
    ]
    TN, FN, FP, TP = (int(claims[-1]["counterexample"]["values"][x]) for x in ("TN", "FN", "FP", "TP"))
    margins = (TP + FP) * (TP + FN) * (TN + FP) * (TN + FN)
    assert (TP * TN - FP * FN) / margins**0.5 > 2 * TP / (2 * TP + FP + FN)
    for claim in claims:
        again = featproof.recheck(tmp_path / f"{claim['id']}.json")
        assert (again.valid, again.verdict, list(again.trusts)) == (True, claim["verdict"], claim["trusts"])


@pytest.mark.parametrize(
    ("claims", "status"),
    [
        ([TRUE, FALSE + "\nexpect = 'refuted'"], 0),
        ([TRUE, FALSE], 1),
        ([TRUE + "\nexpect = 'refuted'"], 1),
        ([TRUE, "statement = 'a >'"], 2),
        ([FALSE, "statement = 'a >'"], 1),
    ],
)
def test_the_exit_status_says_whether_the_paper_holds(claims, status, file, run):
    assert run("check", "--file", file(*claims))[0] == status
    assert bool(featproof.check(file=file(*claims))) == (status == 0)


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("statement = 'k*a > 0'", "--real k"),
        ("statement = 'a > 0'\ngiven = ['a < 0']", "No table"),
        ("statment = 'a > 0'", "Did you mean 'statement'"),
        ("source = 'none'", "no statement"),
        ("statement = ['a > 0']", "one piece of text"),
        (TRUE + "\nexpect = 'true'", "'proved' or 'refuted'"),
        (TRUE + "\ngiven = [1]", "list of texts"),
        (TRUE + "\nempty_cells = 'no'", "true or false"),
        (r'statement = "$\frac{a}{b} > 0$"', "single quotes"),
    ],
)
def test_a_bad_claim_is_reported_by_its_id_and_costs_the_others_nothing(claim, cause, file, run):
    path = file(TRUE, f"id = 'bad'\n{claim}", FALSE + "\nexpect = 'refuted'")
    first, bad, last = featproof.check(file=path).claims
    assert [first.verdict, bad.verdict, last.verdict] == ["proved", "invalid", "refuted"]
    assert bad.id == "bad" and cause in bad.error
    assert "INVALID  bad" in run("check", "--file", path)[1]


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        ("title = Notes", "not TOML.*line 1"),
        (r'title = "$\le$"', "single quotes"),
        (r'title = "$\underline{a}$"', "single quotes"),
        (r'title = "On $\tau$"', "single quotes"),
        ("[define]\n" + r'"$\nu$" = "1"', "single quotes"),
        ("[define]\n" + r'x = "$\nu$"', "single quotes"),
        ("title = “Notes”", "curly quotes"),
        ("title = 'Notes’", "curly quotes"),
        ("title = 'It’s' fine", "Text goes between"),
        ("[defines]\nx = '1'", "Did you mean 'define'"),
        ("[define]\nx = 'y'\ny = 'x'", "circular"),
        ("[define]\nx = '1 +'", "definition of x"),
        ("x = " + "[" * 5000, "not TOML"),
    ],
    ids=lambda text: text[:12],
)
def test_a_fault_of_the_whole_file_is_one_message(head, cause, file):
    with pytest.raises(featproof.InputError, match=cause):
        featproof.check(file=file(TRUE, head=head))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_saved_as_windows_saves_it(encoding, tmp_path):
    text = (
        "title = 'Gösgens'\r\n[define]\r\nk = 0.1\r\n[[claim]]\r\nid = 3.10\r\nstatement = '10 × k == 1'\r\n"
    )
    (tmp_path / "p.toml").write_bytes(text.encode(encoding))
    found = featproof.check(file=tmp_path / "p.toml")
    assert bool(found.notes) == ("not as UTF-8" in repr(found)) == (encoding != "utf-8-sig")
    assert (found.title, found.claims[0].id, found.claims[0].verdict) == ("Gösgens", "3.10", "proved")


def test_signs_in_utf8_are_read_as_written(file):
    found = featproof.check(file=file("statement = 'a×d − b×c ≤ N²'"))
    assert (found.claims[0].statement, found.claims[0].verdict, found.notes) == (
        "a×d − b×c ≤ N²",
        "proved",
        (),
    )


@pytest.mark.parametrize("quotes", ['"', '"""'])
@pytest.mark.parametrize(
    "latex",
    [r"\nu", r"\tau", r"\theta", r"\rho", r"\beta", r"\frac{a}{b}", r"a\times b", r"a \\ b", r"\\\nu"],
)
def test_latex_that_an_escape_swallows_is_refused(latex, quotes, file):
    text = f"{quotes}${latex} > 0${quotes}"
    path = file(f"statement = {text}\nreal = 'u, au'", f"{TRUE}\ngiven = [{text}]", TRUE)
    errors = [claim.error for claim in read_claims(path, (), Setting())[1]]
    assert "single quotes" in errors[0] and "single quotes" in errors[1] and not errors[2]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (r'"$\\tau > 0$"', r"$\tau > 0$"),
        (r'"$a \\\\ b$"', r"$a \\ b$"),
        (r"""'$\nu > 0$' # not "$\nu$" """, r"$\nu > 0$"),
        ("'''$a >\nu$'''", "$a >\nu$"),
        ('"""$a >\nu$"""', "$a >\nu$"),
        (r'"a > 0\nand b > 0"', "a > 0\nand b > 0"),
    ],
)
def test_text_that_toml_leaves_whole_is_kept(written, read, file):
    (claim,) = read_claims(file(f"statement = {written}"), (), Setting())[1]
    assert claim.statement == read and not claim.error


def test_ids_become_distinct_file_names_inside_the_folder(file, tmp_path):
    ids = ["../up", "eq/5", "eq%2F5", "con", "Lemma 2", "lemma 2", "a:b\\c"]
    found = featproof.check(file=file(*(f"id = '{id}'\n{TRUE}" for id in ids)))
    assert "earlier claim" in found.claims[5].error
    found.save_certificates(tmp_path / "out")
    names = ["%2E.%2Fup", "eq%2F5", "eq%252F5", "%63on", "Lemma 2", "a%3Ab%5Cc"]
    assert {x.relative_to(tmp_path) for x in tmp_path.rglob("*.json")} == {
        Path(f"out/{x}.json") for x in names
    }
    assert json.loads((tmp_path / "out/eq%2F5.json").read_text())["verdict"] == "proved"


def test_options_apply_to_every_claim(file):
    path = file("statement = 'J*k > 0'", "statement = 'u > 0'\ncount = 'u, v'")
    assert featproof.check(file=path, let="J = tpr - fpr", real="k", given=["k > 0", "a*d > b*c"])


@pytest.mark.parametrize("jobs", [1, 3])
def test_an_undecided_claim_is_tried_again_with_the_proved_ones_before_it(jobs, file, run, monkeypatch):
    needs = {"b > 0": "a > 0", "c > 0": "b > 0", "d > 0": "N > 0"}

    def in_stages(text, given, seconds, repair, setting, lemmas):
        known = text not in needs or needs[text] in [lemma.statement for lemma in lemmas]
        yield Verdict(text, given, "proved" if known else "undecided", about=parse_statement(text))

    monkeypatch.setattr(checking, "in_stages", in_stages)
    docket = user_claims.Docket([user_claims.UserClaim(name, f"{name} > 0") for name in "abcdN"])
    docket.decide(1, jobs)
    verdicts = [x.verdict for x in docket.verdicts]
    assert verdicts == ["proved", "proved", "proved", "undecided", "proved"]
    assert run("check", "--file", file("statement = 'd > 0'"))[0] == 3


def test_a_fault_of_ours_on_one_claim_is_named_and_costs_the_others_nothing(file, monkeypatch):
    real = checking.in_stages
    monkeypatch.setattr(
        checking, "in_stages", lambda text, *rest: 1 / 0 if text == "a > 1" else real(text, *rest)
    )
    faulty, other = featproof.check(file=file(FALSE, TRUE)).claims
    assert (faulty.verdict, other.verdict) == ("undecided", "proved") and "ZeroDivisionError" in faulty.tried[
        0
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "either a statement"),
        (("a > 0", "--file", EXAMPLE), "either a statement"),
        ((EXAMPLE,), "write --file"),
        (("--file", "absent.toml"), "Cannot open"),
        (("--file", EXAMPLE, "--certificate", "x.json"), "--certificates DIR"),
        (("--file", EXAMPLE, "--jobs", 0), "--jobs"),
    ],
)
def test_misused_options_are_named(arguments, cause, run):
    status, _, errors = run("check", *arguments)
    assert status == 2 and cause in errors
