"""A time limit, exhausted memory and a crash are told apart, whatever surrounds the helper process."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from featproof.proofs.deciding import checking, time_limit
from featproof.proofs.deciding.time_limit import HelperCrash, OutOfMemory, TimeLimit, announce, within
from featproof.symbolic.language.terms import log, variable

from support import helper_jobs as jobs

_WHERE_MEMORY_IS_CAPPED = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


@pytest.fixture
def new_helper():
    time_limit._stop_all()
    yield
    time_limit._stop_all()


def test_a_time_limit_keeps_what_was_announced_and_the_next_call_runs():
    with pytest.raises(TimeLimit, match=r"0\.5 s") as raised:
        within(0.5, jobs.spin)
    assert raised.value.announced == ("first", "second")
    assert within(30, jobs.same, 7) == 7


def test_announcing_outside_a_helper_prints_nothing(capfd):
    announce("unheard")
    assert capfd.readouterr() == ("", "")


def test_named_imports_are_not_under_the_limit(new_helper, tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time\ntime.sleep(0.6)")
    monkeypatch.syspath_prepend(tmp_path)
    assert "slow_to_import" in within(0.5, jobs.loaded, imports=("slow_to_import",))


def test_unpickling_is_under_the_limit():
    with pytest.raises(TimeLimit):
        within(0.2, jobs.same, jobs.SlowToUnpickle())


@_WHERE_MEMORY_IS_CAPPED
@pytest.mark.parametrize(
    "job", [jobs.fill_with_python, jobs.fill_with_gmp, jobs.fill_with_flint, jobs.fill_with_z3]
)
def test_exhausted_memory_is_named(job, capfd):
    with pytest.raises(OutOfMemory, match="4 GiB"):
        within(60, job)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("how", ["SIGKILL", "SIGSEGV", "SIGABRT", "exit"])
def test_a_crash_is_named_whatever_an_earlier_call_printed(how):
    assert within(30, jobs.chatter) == "answer"
    with pytest.raises(HelperCrash, match="crash") as raised:
        within(30, jobs.die, how)
    assert raised.value.announced == ("about to end",)


def test_a_helper_killed_at_work_is_replaced(tmp_path):
    assert within(30, jobs.die_once, tmp_path / "died") == "second helper"


def test_a_helper_is_replaced_before_earlier_calls_fill_its_memory(new_helper, monkeypatch):
    monkeypatch.setattr(time_limit, "CALLS_PER_HELPER", 2)
    first, second, third = (within(30, os.getpid) for _ in range(3))
    assert first == second != third


def test_a_helper_killed_while_idle_is_replaced():
    first = within(30, os.getpid)
    os.kill(first, signal.SIGKILL)
    assert within(30, os.getpid) != first


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        (jobs.be_killed, "crash"),
        pytest.param(jobs.fill_with_python, "memory cap", marks=_WHERE_MEMORY_IS_CAPPED),
    ],
)
def test_a_verdict_names_the_fault_and_no_time_limit(job, cause, monkeypatch, run_json):
    monkeypatch.setattr(checking, "_decide", job)
    tried = " ".join(run_json("check", "a > 0", status=3)["tried"])
    assert cause in tried and "time limit" not in tried


def test_an_exception_is_raised_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        within(30, divmod, 1, 0)


def test_a_path_object_in_sys_path_and_a_sitecustomize_that_prints(new_helper, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\nprint('hello', end='', flush=True)\nprint('later')\nsys.modules['greeted'] = sys"
    )
    monkeypatch.setattr(sys, "path", [Path(tmp_path), *sys.path])
    assert "greeted" in within(30, jobs.loaded)


def test_a_helper_loads_no_library_of_its_own_accord(new_helper):
    assert not within(30, jobs.loaded) & {"sympy", "mpmath", "numpy", "flint", "z3"}


def test_a_deep_term_with_shared_parts_goes_there_and_back():
    terms = [variable("x")]
    for _ in range(3000):
        terms.append(log(terms[-1]) + terms[-1])
    assert within(30, jobs.same, terms[::-1]) == terms[::-1]


@pytest.mark.parametrize(
    "arguments", [["--help"], ["check", "a>0"], ["check", "a<0", "--json"]], ids=" ".join
)
def test_a_closed_pipe_does_not_pass_for_a_refutation(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "featproof", *arguments], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_busy_helper_ends_with_its_program(tmp_path):
    """The helper holds the write end of a named pipe, so reading ends when the helper does."""
    os.mkfifo(pipe := tmp_path / "pipe")
    program = (
        "import sys, threading\nfrom support import helper_jobs\n"
        "from featproof.proofs.deciding.time_limit import within\n"
        "threading.Thread(target=within, args=(600, helper_jobs.hold, sys.argv[1]), daemon=True).start()\n"
        "input()"
    )
    command, folder = [sys.executable, "-c", program, pipe], Path(jobs.__file__).parents[1]
    with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=folder) as process, pipe.open() as held:
        process.communicate(b"\n")
        assert select.select([held], [], [], 30)[0] and held.read() == ""
