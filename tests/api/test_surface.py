"""What earlier releases promised, what a type checker sees, and what each command loads."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from featproof.readers.options import ReadKeywords, ReadOptions

from support import surface

STORED = Path(__file__).parents[1] / "stored"
PROMISED = {line for path in STORED.glob("surface-*.txt") for line in path.read_text("utf-8").splitlines()}
KEPT_ANOTHER_WAY = {
    "featproof.check needs (statement)",  # or else a file
    "$ featproof rank --top VALUE (default 30)",  # the option has no default, and 30 are shown
}


@pytest.mark.parametrize(
    ("start", "facts"), [("featproof", surface.python), ("$", surface.flags), ("--json", surface.json_keys)]
)
def test_what_was_released_still_holds(start, facts):
    promised = {line for line in PROMISED if line.startswith(start)}
    assert promised and sorted(promised - set(facts()) - KEPT_ANOTHER_WAY) == []


RIGHT = """
import featproof
from featproof import testing

verdict: featproof.Verdict = featproof.check("gini >= 0", timeout=5)
audited: featproof.Audit = featproof.audit("t.csv", metrics="gini", target="y", na="?")
testing.assert_implements(lambda table: 0.0, "gini", exact_ties=True)
"""
MISTYPED = [
    'featproof.chek("gini >= 0")',
    'featproof.check("gini >= 0", timout=5)',
    "verdict.counterexampel",
    "featproof.verify(case=5)",
    'featproof.audit("t.csv", metric="gini")',
    'featproof.rank("t.csv", traget="y")',
    'featproof.load("t.csv", traget="y")',
    'featproof.measure("t.csv", traget="y")',
    'featproof.select("t.csv", header="no")',
    'featproof.geometry.project("t.csv", traget="y")',
    'featproof.analysis.boosting("t.csv", traget="y")',
    'featproof.choose("t.csv", traget="y")',
    'featproof.selection.score_func([[1]], [1], metrc="gini")',
    'testing.assert_implements(abs, "gini", ties=True)',
]


def test_a_users_mypy_catches_each_slip_and_nothing_else(tmp_path):
    (tmp_path / "program.py").write_text(RIGHT + "\n".join(MISTYPED))
    # The libraries' own types take long to read, and have no part in these slips.
    (tmp_path / "mypy.ini").write_text(
        "[mypy]\nfollow_imports = skip\n[mypy-featproof.*]\nfollow_imports = silent\n"
        "[mypy-numpy.*]\nfollow_imports_for_stubs = True\n"
    )
    command = [sys.executable, "-m", "mypy", "program.py"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    lines = (tmp_path / "program.py").read_text().splitlines()
    found = {lines[int(number) - 1] for number in re.findall(r"program.py:(\d+): error", output)}
    assert found == set(MISTYPED), output


def test_the_typed_keywords_are_the_options_of_the_readers():
    assert ReadKeywords.__annotations__ == ReadOptions.__annotations__


_LOADING = """
import atexit, json, sys
from featproof.cli import main
atexit.register(lambda: print(json.dumps(list(sys.modules)), file=sys.stderr))
main()
"""
HEAVY = {
    "sympy", "numpy", "mpmath", "flint", "z3", "scipy", "pandas", "sklearn", "matplotlib", "hypothesis",
    "jinja2", "latex2mathml", "joblib", "pooch", "pyarrow", "openpyxl",
}  # fmt: skip


@pytest.mark.parametrize(
    ("arguments", "needed"),
    [
        (["--help"], set()),
        (["metrics"], set()),
        (["check", "gini >= 0"], set()),
        (["compare", "gini", "1,2,3,4", "4,3,2,2"], {"sympy", "numpy", "mpmath", "flint"}),
        (
            ["distance", "[[3,3],[5,0]]", "[[6,0],[3,2]]"],
            {"sympy", "numpy", "mpmath", "flint", "scipy", "joblib"},
        ),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_command_loads_only_what_it_uses(arguments, needed):
    done = subprocess.run(
        [sys.executable, "-c", _LOADING, *arguments], capture_output=True, text=True, check=True
    )
    assert HEAVY.intersection(json.loads(done.stderr)) <= needed
