"""Running a function in a helper process, so that limits of time and memory hold inside SymPy, FLINT and z3.

Helpers are reused, one for each concurrent call. At the time limit a helper's own watchdog ends it. What a
helper prints goes to a scratch file, which is read only to learn why it ended.
"""

import atexit
import contextlib
import faulthandler
import importlib
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable
from typing import IO, Any, TypeVar
from weakref import WeakSet

from featproof.symbolic.errors import InputError
from featproof.symbolic.language.pickling import pickled

T = TypeVar("T")

#: The most address space that a helper may take, in bytes. Only Linux enforces it.
MEMORY_CAP = 4 * 2**30
MAX_TIME_LIMIT = 86_400
#: A helper grows by a megabyte or two with each statement, which would count against later ones.
CALLS_PER_HELPER = 400

#: Ends whatever Python's start-up printed. After it, the helper's output holds only pickles.
_READY = b"featproof helper ready\n"
#: How the watchdog, faulthandler.dump_traceback_later, begins its report.
_WATCHDOG = re.compile(r"Timeout \(\d+:")
#: How Python, FLINT, GMP, z3 and C++ say that memory ran out.
_NO_MEMORY = re.compile(r"MemoryError|allocate memory|out of memory|bad_alloc", re.IGNORECASE)

_idle: dict[int, list["_Helper"]] = {}  # by process, since a forked child must not share them
_running: WeakSet["_Helper"] = WeakSet()  # idle or busy
_answers: IO[bytes] | None = None  # in a helper, the pipe to its caller


class Stopped(Exception):
    """The function did not finish. The message is a phrase that follows "stopped by"."""

    #: What the function had announced by then.
    announced: tuple[str, ...] = ()


class TimeLimit(Stopped):
    """The function did not return in time."""


class OutOfMemory(Stopped):
    """The function asked for more than MEMORY_CAP."""


class HelperCrash(Stopped):
    """The helper crashed or was killed, and so did a second one."""


def require_time_limit(seconds: float) -> None:
    if not 0 < seconds <= MAX_TIME_LIMIT:
        raise InputError(
            f"The time limit must be above 0 and at most {MAX_TIME_LIMIT:,} seconds, not {seconds}."
        )


def within(seconds: float, function: Callable[..., T], *arguments: Any, imports: tuple[str, ...] = ()) -> T:
    """The result of `function(*arguments)`; what it raises is raised here.

    Importing the function's module, and those in `imports`, is not counted against the limit. After a crash,
    one new helper starts again with the whole time.
    """
    request = seconds, MEMORY_CAP, (function.__module__, *imports), pickled((function, arguments))
    idle = _idle.setdefault(os.getpid(), [])
    try:
        helper = idle.pop()
    except IndexError:
        helper = _Helper()
    try:
        failure, result = helper.ask(request)
    except HelperCrash:
        if helper.abandoned:
            raise
        helper = _Helper()
        failure, result = helper.ask(request)
    helper.calls += 1
    if helper.calls < CALLS_PER_HELPER:
        idle.append(helper)
    else:
        helper.stop()
    if failure:
        raise failure
    return result  # type: ignore[no-any-return]


def announce(message: str) -> None:
    """Say what is being done, for `Stopped.announced`. Outside a helper it does nothing."""
    if _answers:
        _answers.write(pickled(message))
        _answers.flush()


class _Helper:
    def __init__(self) -> None:
        environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(str(entry) or os.curdir for entry in sys.path),
            "PYTHONHASHSEED": "0",  # so that SymPy's choices, and the proofs, are the same on every run
            "OPENBLAS_NUM_THREADS": "1",  # each thread would reserve address space
        }
        command = [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"]
        self.printed = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.printed, env=environment
        )
        self.parent, self.ready, self.abandoned = os.getpid(), False, False
        self.calls = 0
        _running.add(self)

    def ask(self, request: tuple[float, int, tuple[str, ...], bytes]) -> tuple[Exception | None, Any]:
        """What the function raised, and what it returned."""
        requests, answers = self.process.stdin, self.process.stdout
        assert requests and answers
        announced = []
        try:
            if self.ready:
                self.printed.truncate(0)
            else:
                self.ready = _READY in iter(answers.readline, b"")
            pickle.dump(request, requests)
            requests.flush()
            while isinstance(answer := pickle.load(answers), str):
                announced.append(answer)
            return answer  # type: ignore[no-any-return]
        except (EOFError, OSError, pickle.UnpicklingError):
            stopped = self._why_it_ended(request[0])
            stopped.announced = tuple(announced)
            self.stop()
            raise stopped from None
        except BaseException:
            self.stop()
            raise

    def _why_it_ended(self, seconds: float) -> Stopped:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(5)
        self.printed.seek(0)
        printed = self.printed.read().decode(errors="replace").strip()
        if _WATCHDOG.search(printed):
            return TimeLimit(f"the time limit of {seconds:g} s (--timeout)")
        if _NO_MEMORY.search(printed):
            return OutOfMemory(f"the memory cap of {MEMORY_CAP / 2**30:g} GiB")
        status = self.process.returncode or 0
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        crash = HelperCrash(f"a crash of the helper process, twice ({cause})")
        crash.add_note(printed[-2000:])
        return crash

    def stop(self) -> None:
        with contextlib.suppress(OSError), self.printed, self.process:
            self.process.kill()


@atexit.register
def _stop_all() -> None:
    for helper in _idle.pop(os.getpid(), []):
        helper.stop()
    for helper in list(_running):  # a daemon thread may be waiting for one
        if helper.parent == os.getpid():
            helper.abandoned = True
            helper.process.kill()


def _serve() -> None:
    global _answers
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.set_int_max_str_digits(0)
    # FLINT and z3 print to descriptor 1, so the answers get a descriptor of their own.
    _answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    _answers.write(b"\n" + _READY)
    _answers.flush()
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        seconds, memory_cap, modules, call = pickle.load(sys.stdin.buffer)
        for module in modules:
            importlib.import_module(module)
        _cap_memory(memory_cap)
        faulthandler.dump_traceback_later(seconds, exit=True)
        answer = _answer(call)
        faulthandler.cancel_dump_traceback_later()
        _answers.write(answer)
        _answers.flush()


def _cap_memory(cap: int) -> None:
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (cap if hard < 0 else min(cap, hard), hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # FLINT aborts at the cap


def _answer(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        return pickled((None, function(*arguments)))
    except Exception as failure:
        from_z3 = type(failure).__name__ == "Z3Exception" and _NO_MEMORY.search(str(failure))
        if isinstance(failure, MemoryError) or from_z3:
            # The libraries may be left in any state, so this helper is not used again.
            os.write(2, b"out of memory")
            os._exit(1)
        if not isinstance(failure, InputError):
            failure.add_note("In the helper process:\n" + "".join(traceback.format_tb(failure.__traceback__)))
        return pickled((failure, None))
