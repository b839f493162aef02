"""Neither Ctrl-C nor a path that cannot be written costs work that was done."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

import featproof
from featproof.proofs.deciding import checking

#: Work on this goes on until its time limit.
HARD = f"max({', '.join(f'abs(gini - {i}*hellinger)' for i in range(1, 17))}) >= hellinger^9/1000"


@pytest.fixture
def claims(tmp_path):
    texts = {"true": "gini >= 0", "false": "gini > 0", "hard": HARD, "unreached": "a > 0"}
    path = tmp_path / "claims.toml"
    path.write_text("".join(f"[[claim]]\nid = '{id}'\nstatement = '{text}'\n" for id, text in texts.items()))
    return path


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT to a process group")
def test_ctrl_c_keeps_the_certificates_and_shows_the_verdicts_so_far(claims, tmp_path):
    folder, page = tmp_path / "proofs", tmp_path / "page.html"
    page.write_text("earlier")
    options = ["--file", claims, "--certificates", folder, "--html", page, "--jobs", "1", "--timeout", "100"]
    with subprocess.Popen(
        [sys.executable, "-m", "featproof", "check", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        while not (folder / "false.json").exists() and process.poll() is None:
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        output, errors = process.communicate(timeout=60)
    assert process.returncode == 130 and "Traceback" not in errors
    assert "PROVED  true: gini >= 0" in output and "REFUTED  false: gini > 0" in output
    assert "Interrupted. So far: 1 proved, 1 refuted and 2 undecided." in output
    assert {x.name: featproof.recheck(x).valid for x in folder.glob("*.json")} == {
        "true.json": True,
        "false.json": True,
    }
    assert page.read_text() == "earlier"


def test_a_certificate_is_written_before_the_notes_are_sought(claims, tmp_path, monkeypatch, run_json):
    real = checking.within

    def within(seconds, function, *arguments, **keywords):
        if function is checking._empty_cell_note:
            assert json.loads((tmp_path / "true.json").read_text())["verdict"] == "proved"
            seen.append(function)
            raise ZeroDivisionError
        return real(seconds, function, *arguments, **keywords)

    seen = []
    monkeypatch.setattr(checking, "within", within)
    claims.write_text("[[claim]]\nid = 'true'\nstatement = 'gini >= 0'")
    assert featproof.check(file=claims, certificates=tmp_path) and seen


def test_ctrl_c_while_the_page_is_made_still_shows_the_verdict(tmp_path, monkeypatch, run):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(featproof.Verdict, "save_html", interrupted)
    status, output, _ = run("check", "a > 0", "--html", tmp_path / "page.html")
    assert status == 130 and output.startswith("PROVED")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check --file claims.toml --certificates file/proofs", "Cannot make the folder"),
        ("check --file claims.toml --certificates file", "Cannot make the folder"),
        ("check --file claims.toml --certificates folder", "hard.json: it is not a regular file"),
        ("check --file claims.toml --html folder", "not a regular file"),
        ("check --file claims.toml --html claims.toml", "named twice"),
        ("check --file claims.toml --html out --certificates out", "named twice"),
        ("check a>0 --certificate file/c.json", "Cannot make the folder"),
        (f"check a>0 --html {'x' * 300}", "Cannot write"),
        ("check a>0 --html out --certificate out", "named twice"),
        ("derive gini --html folder", "not a regular file"),
        ("profile gini --html folder", "not a regular file"),
    ],
    ids=lambda text: text[:50],
)
def test_a_path_that_cannot_be_written_is_refused_before_any_work(arguments, cause, claims, run, monkeypatch):
    monkeypatch.chdir(claims.parent)
    (claims.parent / "file").touch()
    (claims.parent / "folder/hard.json").mkdir(parents=True)
    monkeypatch.setattr(checking, "within", lambda *_, **__: pytest.fail("the work began"))
    status, output, errors = run(*arguments.split())
    assert (status, output) == (2, "") and cause in errors
    assert not list(claims.parent.rglob("*.tmp"))
