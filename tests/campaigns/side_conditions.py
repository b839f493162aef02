"""Delete each of the checker's side conditions in turn, and confirm that a test then fails.

Run `make side-conditions`. A side condition is a call of `require`, of another `require_…` or of `confirm…`
that stands as a statement, one half of an `and` in a `require`, or an `if` that only raises.
The files on disk are not changed. Name some of the checker's files to try only theirs.
"""

import argparse
import ast
import copy
import multiprocessing
import os
import re
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CHECKER, TESTS = ROOT / "proofs/checker", ROOT / "tests/proofs/checker"
_GUARD = re.compile(r"([\w.]+\.)?_?(require|confirm)\w*")


def deletions(path):
    """Each condition's line and text, with the module as it is without it."""
    module = ast.parse(path.read_text("utf-8"))
    for place, node in enumerate(ast.walk(module)):
        match node:
            case ast.Expr(value=ast.Call() as call) if _GUARD.fullmatch(name := ast.unparse(call.func)):
                halves = call.args[0].values if name == "require" and _is_and(call.args[0]) else []
                for half in range(len(halves)) or [None]:
                    without = copy.deepcopy(module)
                    same = list(ast.walk(without))[place]
                    if half is None:
                        same.value = ast.Constant(None)
                    else:
                        same.value.args[0].values[half] = ast.Constant(True)
                    text = ast.unparse(call if half is None else halves[half])
                    yield node.lineno, text, ast.fix_missing_locations(without)
            case ast.If(body=[ast.Raise()]):
                without = copy.deepcopy(module)
                list(ast.walk(without))[place].test = ast.Constant(False)
                yield node.lineno, ast.unparse(node.test), ast.fix_missing_locations(without)


def _is_and(node):
    return isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And)


def _run_tests(path, module):
    read = SourceFileLoader.get_code

    def get_code(loader, name):
        ours = module and Path(loader.path).resolve() == path
        return compile(module, path, "exec") if ours else read(loader, name)

    SourceFileLoader.get_code = get_code
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.exit(pytest.main(["-x", "--noconftest", "--assert=plain", "--tb=no", *_tests_for(path)]))


def _tests_for(path):
    """The file's own tests come first. Those of the console script would read the files on disk."""
    tests = sorted(TESTS.glob("test_*.py"), key=lambda test: not path or test.name != f"test_{path.name}")
    unread = f"{TESTS}/test_boundary.py::test_a_file_past_the_limit_is_refused_unread"
    return [*(str(test) for test in tests if test.name != "test_boundary.py"), unread]


def outcome(path=None, module=None):
    tests = multiprocessing.Process(target=_run_tests, args=(path, module))
    tests.start()
    tests.join(120)
    tests.kill()
    return tests.exitcode


if __name__ == "__main__":
    every = sorted(path.name for path in CHECKER.glob("*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", metavar="FILE", help="such as sums.py; default: all")
    chosen = parser.parse_args().files or every
    if unknown := set(chosen) - set(every):
        parser.error(f"the checker has no file {min(unknown)}")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    if outcome() != pytest.ExitCode.OK:
        sys.exit("The checker's tests fail as it stands.")
    tried = missed = 0
    for path in (CHECKER / name for name in chosen):
        for line, text, module in deletions(path):
            tried += 1
            if outcome(path, module) != pytest.ExitCode.TESTS_FAILED:
                missed += 1
                print(f"{path.name}:{line}: no test fails without {text}", flush=True)
    print(f"A test fails for {tried - missed} of {tried} deleted side conditions.")
    sys.exit(missed > 0)
