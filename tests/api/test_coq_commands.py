"""`export`, and `recheck --coq` with a script in Coq's place. tests/proofs/coq/ runs Coq itself."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

import featproof
from featproof.proofs.deciding.certificates import CoqCheck

from campaigns.coq import faults_in

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests/stored"
CLOSED = "echo Closed under the global context"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    featproof.check("a + b > 1").save_certificate(folder / "eq%2F1.json")
    featproof.check("a > 1").save_certificate(folder / "wrong.json")
    return folder


@pytest.fixture
def folder(made, tmp_path):
    return shutil.copytree(made, tmp_path / "proofs")


@pytest.fixture
def coq_that(tmp_path, monkeypatch):
    """Leaves only a coqc on the PATH, which runs the given shell commands on a claim or on the library."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/sleep").symlink_to(shutil.which("sleep"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    def install(on_claim, on_library="true"):
        script = tmp_path / "bin/coqc"
        script.write_text(f'#!/bin/sh\ncase "$*" in *claims/*) {on_claim};; *) {on_library};; esac\n')
        script.chmod(0o755)

    return install


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def spoil(path):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"statement": "a + b > 2"}))


@pytest.mark.usefixtures("coq_that")
def test_export_needs_no_coq_and_writes_a_whole_project(folder, tmp_path, run_json):
    output = tmp_path / "coq"
    found = run_json("export", folder, "-o", output, "--jobs", 1)
    assert found["exported"] == {
        "eq/1": str(output / "claims/eq_1.v"),
        "wrong": str(output / "claims/wrong.v"),
    }
    assert found["skipped"] == {}
    listed = [line for line in (output / "_CoqProject").read_text().splitlines() if line.endswith(".v")]
    assert {output / line for line in listed} == set(output.rglob("*.v"))
    assert "library/Vocabulary.v" in listed and "library/Calculus.v" not in listed


def test_what_coq_cannot_follow_is_skipped_with_its_reason(folder, tmp_path):
    shutil.copy(STORED / "certificate-2-solver.json", folder / "solver.json")
    shutil.copy(STORED / "certificate-1-counterexample.json", folder / "old.json")
    shutil.copy(STORED / "empty-cells-0.1.0/regrouped.json", folder)
    featproof.check("probit(q) < 0").save_certificate(folder / "probit.json")
    result = featproof.export(folder, tmp_path / "coq", jobs=1)
    assert list(result.exported) == ["eq/1", "wrong"] and not result.invalid
    assert "z3" in result.skipped["solver"] and "probit" in result.skipped["probit"]
    assert "Format 1" in result.skipped["old"] and "0·log 0" in result.skipped["regrouped"]
    assert "Exported: 2 of 6." in str(result)


def test_an_export_that_skips_everything_does_not_succeed(tmp_path, run):
    status, output, _ = run("export", STORED / "certificate-2-solver.json", "-o", tmp_path / "coq")
    assert status == 3 and "nothing was written" in output and not (tmp_path / "coq").exists()


def test_an_invalid_certificate_is_not_exported_and_leaves_earlier_output(folder, tmp_path, run_json):
    command = "export", folder / "eq%2F1.json", "-o", tmp_path / "coq"
    run_json(*command)
    before = contents(tmp_path / "coq")
    spoil(folder / "eq%2F1.json")
    found = run_json(*command, status=1)
    assert found["invalid"] == ["eq/1"] and not found["exported"] and contents(tmp_path / "coq") == before


def test_a_file_that_cannot_be_written_leaves_the_others_as_they_were(folder, tmp_path, run):
    (tmp_path / "coq/claims/wrong.v").mkdir(parents=True)
    (tmp_path / "coq/claims/eq_1.v").write_text("earlier")
    status, _, errors = run("export", folder, "-o", tmp_path / "coq", "--jobs", 1)
    assert status == 2 and "wrong.v" in errors
    assert contents(tmp_path / "coq") == {tmp_path / "coq/claims/eq_1.v": b"earlier"}


def test_export_leaves_another_coq_project_alone(folder, tmp_path, run):
    (tmp_path / "_CoqProject").write_text("-Q . Mine")
    status, _, errors = run("export", folder, "-o", tmp_path)
    assert status == 2 and "another Coq project" in errors and not (tmp_path / "claims").exists()


@pytest.mark.usefixtures("coq_that")
def test_without_coq_the_message_says_how_to_install_it(folder, run):
    status, _, errors = run("recheck", folder, "--coq")
    assert status == 2 and "apt-get install coq libcoq-interval" in errors


def test_a_library_that_does_not_compile_is_no_verdict(folder, coq_that, run):
    coq_that(CLOSED, on_library="echo Cannot find Interval >&2; exit 1")
    status, _, errors = run("recheck", folder, "--coq", "--jobs", 1)
    assert status == 2 and "libcoq-interval" in errors and "Cannot find Interval" in errors


@pytest.mark.parametrize(
    ("script", "status", "said", "exit_status"),
    [
        (r"printf 'Axioms:\nClassical_Prop.classic\n  : P\n'", "accepted", "Coq accepts", 0),
        (r"printf 'Axioms:\nClassical_Prop.classic : P\nours : False\n'", "rejected", "assumes ours", 1),
        ("true", "rejected", "did not say what", 1),
        (f"{CLOSED}; echo Error: no >&2; exit 1", "rejected", "Error: no", 1),
        ("echo Error: Out of memory. >&2; exit 1", "stopped", "Out of memory", 3),
        ("exec sleep 60", "stopped", "time limit of 1 s", 3),
    ],
)
def test_only_what_coq_accepts_is_valid(script, status, said, exit_status, folder, coq_that, run_json):
    coq_that(script)
    found = run_json("recheck", folder / "wrong.json", "--coq", "--timeout", 1, status=exit_status)
    assert found["coq"]["status"] == status and said in found["reason"]
    assert (found["verdict"] == "refuted") == (status == "accepted")


def test_a_skipped_certificate_is_never_counted_as_confirmed(folder, coq_that, run_json):
    coq_that(CLOSED)
    shutil.copy(STORED / "certificate-2-solver.json", folder / "solver.json")
    found = run_json("recheck", folder, "--coq", "--jobs", 1, status=3)
    assert found["valid"] is None and found["reason"] == "Valid: 2 of 3. Coq: 2 accepted, 1 skipped."
    spoil(folder / "eq%2F1.json")
    found = run_json("recheck", folder, "--coq", "--jobs", 1, status=1)
    assert found["certificates"]["eq/1"]["coq"]["status"] == "skipped"


def test_the_library_is_package_data():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    patterns = settings["tool"]["setuptools"]["package-data"]["*"]
    files = list((ROOT / "proofs/coq/library").iterdir())
    assert files and all(any(map(path.match, patterns)) for path in files)


def test_the_campaign_fails_on_a_rejection_a_low_share_or_a_slow_median():
    fast, slow = CoqCheck("accepted", "", 1), CoqCheck("accepted", "", 30)
    assert not faults_in({"x": fast, "y": CoqCheck("skipped", "")}, 0.5)
    assert faults_in({"x": fast, "y": CoqCheck("rejected", "")}, 0.5) == ["Coq rejects y"]
    assert "1 of 2" in faults_in({"x": fast, "y": CoqCheck("stopped", "")}, 0.85)[0]
    assert "median" in faults_in({"x": fast, "y": slow}, 1)[0]
