import csv
import os
import signal
import subprocess
import sys

import pytest

import featproof

from support import golden

TABLE = "x,=cmd|<b>[red]\x1b[2J$,y\n1,<script>$^$,a\n2,b,b\n3,<script>$^$,a\n4,b,b\n5,c,a\n"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    return tmp_path / "t.csv"


@pytest.mark.parametrize("name", golden.FILES)
def test_golden_audits(name, data, run_json):
    options, splits, misordered = golden.FILES[name]
    found = run_json("audit", data / "misordering" / name, *options.split())
    assert (found["unique_splits"], found["pairs"]) == (splits, splits * (splits - 1) // 2)
    assert [(x["misordered"], x["undecided"]) for x in found["metrics"].values()] == [
        (count, 0) for count in misordered
    ]


def test_rounding_gives_the_papers_row_for_madelon(data, run_json):
    found = run_json("audit", data / "misordering/madelon.mat", "--round", 4)["metrics"]
    assert [round(x["rate"], 4) for x in found.values()] == [0.0739, 0.1428, 0.0683, 0.0001, 0.0455]


def test_select_finds_the_three_features_of_monk_1(data, run_json):
    found = run_json(
        "select",
        data / "categorical/monks-1.test",
        "--no-header",
        "--target",
        1,
        "--ignore",
        8,
        "--categorical",
        "all",
    )
    assert (sorted(found["selected"]), found["measure"], found["reached"]) == (["2", "3", "6"], 0, True)


def test_json_has_the_documented_keys(table, run_json):
    assert run_json("check", "gini == 1", status=1)["counterexample"].keys() >= set("abcd")
    assert run_json("check", "-gini <= 0", "--given", "m == 1/2")["verdict"] == "proved"
    assert run_json("derive", "gini", "--latex").keys() >= {"steps", "closed_form", "latex"}
    assert run_json("verify", "misordering/eq5")["claims"][0]["verdict"] == "refuted"
    assert run_json("compare", "information_gain", "4,4,0,1", "1,3,3,2")["misordered"] is True
    assert run_json("rank", table, "--metric", "fisher_score")["ranking"][0]["score"] == "inf"
    assert run_json("audit", table, "--metric", "gini", "--metric", "max(gini, 0)")["metrics"].keys() == {
        "gini",
        "max(gini, 0)",
    }
    assert run_json("measure", table, "--features", "x", "--bins", 2, "-p", 2)["power"] == "2/25"
    assert [
        run_json("distance", "[[3,3],[5,0]]", "[[6,0],[3,2]]", "-p", p)["power"] for p in (1, "inf", 1.5)
    ] == ["2/11", "1/11", None]
    assert run_json("distance", table, table, "--features", "x", "--second-features", "x")["power"] == "0"
    assert run_json("metrics")["metrics"] == featproof.metrics()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("check", "gini == 2*p*("), "parenthes"),
        (("check", "gini = 1"), "=="),
        (("check", "9^9^9^9 == 1"), "tower"),
        (("check", "gini == 1", "--timeout", "0"), "time limit"),
        (("derive", "ginni"), "Did you mean 'gini'"),
        (("verify", "eq55"), "Did you mean"),
        (("compare", "gini", "-1,2,3,4", "1,2,3,4"), "negative"),
        (("compare", "gini", "1,2,3", "1,2,3,4"), "four counts"),
        (("compare", "log(a-b)", "1,2,3,4", "1,2,3,4"), "not a real number"),
        (("profile", "gini", "--sizes", "5"), "two class sizes"),
        (("profile", "gini", "--sizes", "1000000,1000000"), "at most"),
        (("audit", "absent.csv"), "No such file"),
        (("audit", "sklearn:wine", "--metric", "matthews"), "two classes"),
        (("audit", "sklearn:wine", "--round", "-1"), "decimals"),
        (("rank", "sklearn:breast_cancer", "--metric", "log(a-b)"), "not a real number"),
        (("select", "sklearn:wine", "-p", "0.5"), "at least 1"),
        (("reproduce", "--data", "absent"), "no data folder"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, cause, run):
    status, output, errors = run(*arguments)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_undecided_is_status_3(run):
    assert run("check", "hellinger <= 1 - gini/9", "--timeout", "0.2")[0] == 3


def test_users_text_stays_text(table, tmp_path, run):
    output = (
        run("rank", table, "--csv", tmp_path / "r.csv")[1]
        + run("audit", table, "--html", tmp_path / "a.html")[1]
    )
    assert "\x1b" not in output and "<b>[red]" in output
    page = (tmp_path / "a.html").read_text()
    assert "<script" not in page and "<b>" not in page and "&lt;b&gt;" in page and "\x1b" not in page
    with (tmp_path / "r.csv").open(newline="") as file:
        assert not any(cell.startswith("=") for row in csv.reader(file) for cell in row)


def test_a_failed_run_leaves_earlier_output_and_the_data_whole(table, tmp_path, run):
    (tmp_path / "r.csv").write_text("earlier")
    assert run("rank", table, "--target", "absent", "--csv", tmp_path / "r.csv")[0] == 2
    assert run("rank", table, "--csv", table)[0] == 2
    assert ((tmp_path / "r.csv").read_text(), table.read_text()) == ("earlier", TABLE)


def test_help_loads_no_sympy():
    loaded = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "featproof", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "audit" in loaded.stdout and "sympy" not in loaded.stderr and "numpy" not in loaded.stderr


def test_ctrl_c_stops_long_work_cleanly(tmp_path):
    command = [sys.executable, "-m", "featproof", "report", "-o", tmp_path]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        assert "Checking claims" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130 and not list(tmp_path.iterdir())
