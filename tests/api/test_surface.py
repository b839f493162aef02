"""What earlier releases promised, what a type checker sees, and what each command loads."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from featproof.readers.options import ReadKeywords, ReadOptions

from support import surface

STORED = Path(__file__).parents[1] / "stored"
PROMISED = {line for path in STORED.glob("surface-*.txt") for line in path.read_text("utf-8").splitlines()}


def test_what_was_released_still_holds():
    assert PROMISED and sorted(PROMISED - {*surface.python(), *surface.flags()}) == []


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


#: Every Python process that starts with this on its path, a helper too, logs each module that it loads.
_SITECUSTOMIZE = """
import os, sys
log = open(os.path.join(os.path.dirname(__file__), f"{os.getpid()}.log"), "a", buffering=1)
sys.addaudithook(lambda event, details: event == "import" and print(details[0], file=log))
"""
HEAVY = {
    "sympy", "numpy", "mpmath", "flint", "z3", "scipy", "pandas", "sklearn", "matplotlib", "hypothesis",
    "jinja2", "latex2mathml", "joblib", "pooch", "pyarrow", "openpyxl",
}  # fmt: skip


EXACT = {"sympy", "numpy", "mpmath", "flint"}


@pytest.mark.parametrize(
    ("arguments", "needed", "by_its_helper"),
    [
        (["--help"], set(), set()),
        (["metrics"], set(), set()),
        (["check", "gini >= 0"], set(), EXACT),
        (["check", "gini >= 0", "--empty-cells"], set(), {"numpy", "flint"}),
        (["compare", "gini", "1,2,3,4", "4,3,2,2"], EXACT, set()),
        (["distance", "[[3,3],[5,0]]", "[[6,0],[3,2]]"], {*EXACT, "scipy", "joblib"}, set()),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_command_loads_only_what_it_uses(arguments, needed, by_its_helper, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(_SITECUSTOMIZE)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-m", "featproof", *arguments], env=environment) as command:
        assert command.wait() == 0
    logs = {int(log.stem): set(log.read_text().split()) for log in tmp_path.glob("*.log")}
    own, helpers = logs.pop(command.pid), set().union(*logs.values())
    assert "typer" in own and HEAVY & own <= needed
    assert HEAVY & helpers <= by_its_helper and ("flint" in helpers) == bool(by_its_helper)
