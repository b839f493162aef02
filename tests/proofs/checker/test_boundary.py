"""The checker stands alone."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from featproof.proofs.checker import command
from featproof.proofs.checker.certificate import Accepted
from featproof.proofs.checker.statements import Relation, Statement
from featproof.proofs.checker.terms import add, make, mul, number, power, variable

from support.by_hand import by, certificate, evident

CHECKER = Path(__file__).parents[3] / "proofs/checker"
FORGED = Path(__file__).parents[2] / "stored/forged"


def foreign_imports(source, own=("checker",)):
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names]
    inside = tuple(f"featproof.proofs.{folder}." for folder in own)
    outside = {name.partition(".")[0] for name in names if not name.startswith(inside)}
    return outside - sys.stdlib_module_names | outside & {"importlib"}


@pytest.mark.parametrize("path", sorted(CHECKER.glob("*.py")), ids=lambda path: path.name)
def test_it_imports_the_standard_library_flint_and_for_one_rule_z3(path):
    assert foreign_imports(path.read_text("utf-8")) <= {"flint", *["z3"] * (path.name == "solver.py")}


def test_the_elaborator_needs_no_more_than_the_checker():
    sources = [path.read_text("utf-8") for path in CHECKER.with_name("elaboration").glob("*.py")]
    assert set().union(*(foreign_imports(source, ("checker", "elaboration")) for source in sources)) == {
        "flint"
    }


def test_the_import_check_sees_a_foreign_import():
    source = "def f():\n    import sympy.core, json\n    from featproof.proofs import prover"
    assert foreign_imports(source) == {"sympy", "featproof"}


@pytest.fixture
def alone(tmp_path):
    """Runs the console script on a file's content, where these libraries cannot be imported."""

    def run(content, *options, without=("sympy", "mpmath", "numpy", "z3")):
        for name in without:
            (tmp_path / f"{name}.py").write_text("raise ImportError")
        (tmp_path / "c.json").write_text(content if isinstance(content, str) else json.dumps(content))
        script = Path(sys.executable).with_name("featproof-checker")
        environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
        done = subprocess.run(
            [script, tmp_path / "c.json", *options], capture_output=True, text=True, env=environment
        )
        assert not done.stderr
        return done.returncode, done.stdout

    return run


def about_x(goal, proof, **more):
    return certificate({"x": "real"}, goal, {"x": 1}, proof, **more)


def test_it_runs_without_sympy_mpmath_or_numpy_and_prints_the_goal(alone):
    status, output = alone(about_x("x^3 > 0", evident("x^3 > 0"), given=["x > 0"]))
    assert status == 0 and "x^3 > 0" in output and "given  x > 0" in output


def test_it_names_z3_where_it_trusts_it(alone):
    status, output = alone(about_x("x^2 >= 0", by("z3", "x^2 >= 0")), without=("sympy", "mpmath", "numpy"))
    assert status == 0 and "trusts z3" in output


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (about_x("x^3 > 0", evident("x^3 > 0")), "claims x^3 is > 0, but"),
        ('{"format": "featproof-cert', "not JSON"),
        ("[" * 100_000, "nested too deeply"),
        ((CHECKER.parents[1] / "tests/stored/certificate-1-algebra.json").read_text(), "format 2"),
    ],
    ids=["false", "cut short", "deep", "format 1"],
)
def test_anything_else_gets_one_line_and_status_1(content, reason, alone):
    status, output = alone(content)
    assert (status, output.count("\n")) == (1, 1) and reason in output


def test_a_variable_named_pi_does_not_print_as_the_constant(alone):
    status, output = alone((FORGED / "a-variable-named-pi.json").read_text())
    assert status == 0 and "goal   pi() - pi > 0" in output


@pytest.mark.parametrize("name", ["gini-is-negative", "old-z3-accepts"])
def test_a_forgery_that_a_release_accepted_is_not_valid(name, alone):
    status, output = alone((FORGED / f"{name}.json").read_text(), without=("sympy", "mpmath", "numpy"))
    assert status == 1 and output.startswith("NOT VALID")


def test_a_general_term_cannot_vouch_for_its_own_table(alone):
    """Its cell d is −1, so the range of TP is empty, and all is true of the general term, which is d."""
    status, output = alone((FORGED / "an-empty-average.json").read_text())
    assert status == 1 and "(average)" in output and "cites nothing" in output


def test_endless_work_is_stopped(alone):
    goal = "(x + exp(x) + 1)^99999 - 1 > 0"
    status, output = alone(about_x(goal, evident(goal)), "--timeout", "0.05")
    assert status == 1 and "--timeout" in output


@pytest.mark.parametrize("twice", ["minus", "over", "max"])
def test_a_part_that_doubles_at_each_level_prints_shortly(twice):
    term = variable("x")
    for _ in range(40):
        minus, over = mul(number(-1), term), power(term, -1)
        shapes = {"minus": add(number(1), minus, minus), "over": mul(number(1), over, over)}
        term = shapes.get(twice, make("max", term, term))
    statement = Statement({"x": "real"}, (), Relation(number(0), ">", number(0)))
    assert len("".join(command.described(Accepted(statement, "refuted", {"x": term}, frozenset())))) < 3000


def test_work_that_ends_early_is_not_taken_for_valid(tmp_path):
    (tmp_path / "c.json").write_text(json.dumps(about_x("x > 0", evident("x > 0"))))
    assert not command._is_valid(tmp_path / "c.json", _leaving, 30)


def _leaving(stored):
    sys.exit(0)


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "MAX_BYTES", 100)
    monkeypatch.setattr(command, "_limit_this_process", lambda seconds: None)
    (tmp_path / "c.json").write_text(" " * 101)
    with pytest.raises(SystemExit):
        command._work(tmp_path / "c.json", None, 1)
    assert "larger than" in capsys.readouterr().out
