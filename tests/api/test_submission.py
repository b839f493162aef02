"""A folder of certificates, as a referee receives it."""

import json
import shlex
import shutil
import subprocess
import sys
import venv
from importlib.metadata import distribution, version

import pytest

import featproof

PAPER = """
[define]
J = 'tpr - fpr'
[[claim]]
id = 'eq/1'
statement = 'J < 1'
[[claim]]
id = 'wrong'
statement = 'J > 0'
expect = 'refuted'
"""


@pytest.fixture(scope="module")
def submitted(tmp_path_factory):
    root = tmp_path_factory.mktemp("submitted")
    (root / "paper.toml").write_text(PAPER)
    return root, featproof.check(file=root / "paper.toml", certificates=root / "proofs", jobs=1)


@pytest.fixture
def folder(submitted, tmp_path):
    return shutil.copytree(submitted[0] / "proofs", tmp_path / "proofs")


def test_only_python_flint_is_needed_and_one_altered_certificate_fails(folder, tmp_path):
    venv.create(tmp_path / "fresh", symlinks=True)
    (packages,) = tmp_path.glob("fresh/lib/*/site-packages")
    flint = distribution("python-flint")
    for top in {file.parts[0] for file in flint.files}:
        (packages / top).symlink_to(flint.locate_file(top))

    def python(*arguments):
        command = [tmp_path / "fresh/bin/python", "-I", *arguments]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    assert python("-c", "import featproof").returncode == python("-c", "import sympy").returncode == 1
    done = python("checker.pyz", ".")
    assert done.returncode == 0 and "Valid: 2 of 2." in done.stdout and done.stdout.count("goal  ") == 2
    stored = json.loads((folder / "eq%2F1.json").read_text())
    stored["goal"]["claim"][0] = ">"
    (folder / "eq%2F1.json").write_text(json.dumps(stored))
    done = python("checker.pyz", ".")
    assert done.returncode == 1 and "NOT CONFIRMED: eq%2F1.json" in done.stdout
    assert python("checker.pyz", "../fresh").returncode == 1


def test_each_claim_has_its_certificate(submitted, folder, run):
    status, output, _ = run("recheck", str(folder), "--file", str(submitted[0] / "paper.toml"), "--json")
    found = json.loads(output)["certificates"]
    assert status == 0 and {id: x["verdict"] for id, x in found.items()} == {
        "eq/1": "proved",
        "wrong": "refuted",
    }


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("J < 1", "J < 1/2", "another statement"),
        ("tpr - fpr", "tpr + fpr", "other definitions"),
        ("'J < 1'", "'J < 1'\ngiven = 'a > b'", "other conditions"),
        ("'J < 1'", "'J < 1'\nempty_cells = true", "than the claim"),
        ("expect = 'refuted'", "", "expects the claim to be proved"),
        ("'wrong'", "'other'", "other.json is missing"),
        ("statement = 'J < 1'", "", "cannot be read"),
    ],
)
def test_a_certificate_of_another_claim_does_not_count(old, new, reason, folder, tmp_path):
    (tmp_path / "paper.toml").write_text(PAPER.replace(old, new))
    result = featproof.recheck(folder, file=tmp_path / "paper.toml", jobs=1)
    assert result.valid is False and any(reason in one.reason for one in result.certificates.values())


def test_a_damaged_file_fails_the_folder_and_an_empty_folder_is_refused(folder, tmp_path, run):
    (folder / "cut.json").write_text("{")
    status, output, _ = run("recheck", str(folder))
    assert status == 1 and "Valid: 2 of 3." in output
    assert run("recheck", str(tmp_path))[0] == 2


def test_a_stray_file_cannot_stand_in_for_a_claims_certificate(folder, tmp_path):
    (tmp_path / "paper.toml").write_text("[[claim]]\nid = 'thm:1.json'\nstatement = 'a < 0'\n")
    (folder / "eq%2F1.json").rename(folder / "thm:1.json")
    found = featproof.recheck(folder, file=tmp_path / "paper.toml", jobs=1)
    assert found.valid is False and found.reason == "Valid: 2 of 3."


def test_a_files_name_is_not_shown_as_a_statement(folder, run):
    (folder / "eq%2F1.json").rename(folder / "a < 0: proved. By lemma.json")
    assert "VALID  'a < 0: proved. By lemma.json': " in run("recheck", str(folder))[1]


def test_a_deeply_nested_file_fails_alone(folder):
    text = (folder / "wrong.json").read_text().rstrip().removesuffix("}")
    (folder / "wrong.json").write_text(f'{text}, "goal": {"[" * 600}{"]" * 600}}}')
    assert featproof.recheck(folder, jobs=1).reason == "Valid: 1 of 2."


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limits")
def test_the_checker_stops_at_its_limit_of_memory(folder):
    stored = json.loads((folder / "wrong.json").read_text())
    first, count = len(stored["terms"]), 5000
    stored["terms"] += [["variable", f"x{i}"] for i in range(count)] + [["add", *range(first, first + count)]]
    stored["terms"] += [["mul", first + count, first + i] for i in range(count)]
    (folder / "wrong.json").write_text(json.dumps(stored))
    program = (
        "from featproof.proofs.elaboration.certificates import command, main;"
        "command.MAX_MEMORY = 2**28; main()"
    )
    done = subprocess.run([sys.executable, "-c", program, folder], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    assert "memory" in done.stdout and "Valid: 1 of 2." in done.stdout


def test_the_appendix_gives_the_version_the_certificates_and_the_commands(submitted, tmp_path):
    page = submitted[1].save_html(tmp_path / "appendix.html").read_text()
    for text in (page, submitted[1].to_latex()):
        assert all(x in text for x in (f"featproof {version('featproof')}", "%2F1.json", "checker.pyz DIR"))


def test_a_readme_of_the_users_own_is_kept(submitted, folder):
    assert "python checker.pyz ." in (folder / "README.md").read_text()
    (folder / "README.md").write_text("Mine")
    submitted[1].save_certificates(folder)
    assert (folder / "README.md").read_text() == "Mine"


def test_the_readmes_command_carries_what_was_declared_outside_the_file(tmp_path, run, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "CLAIMS.toml").write_text("[[claim]]\nid = 'one'\nstatement = 'w*a < a'")
    featproof.check(file="CLAIMS.toml", real="w", given="-1 < w < 1", certificates=".", jobs=1)
    command = shlex.split((tmp_path / "README.md").read_text().splitlines()[-1])
    assert run(*command[1:])[0] == 0
    assert run(*command[1:5])[0] == 1
