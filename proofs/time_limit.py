"""Running a function in a helper process, so that a time limit holds even inside SymPy or z3.

Helpers are reused, one for each concurrent call. At the limit a helper's own watchdog ends it.
"""

import atexit
import contextlib
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")
_idle: dict[int, list[subprocess.Popen[bytes]]] = {}  # by process, since a forked child must not share them


class TimeLimit(Exception):
    """The function did not return in time."""


def within(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    request, idle = pickle.dumps((function, arguments)), _idle.setdefault(os.getpid(), [])
    try:
        helper = idle.pop()
    except IndexError:
        helper = _start()
    assert helper.stdin and helper.stdout
    try:
        pickle.dump((seconds, function, request), helper.stdin)
        helper.stdin.flush()
        failure, result = pickle.load(helper.stdout)
    except BaseException as error:
        _stop(helper)
        if isinstance(error, EOFError | BrokenPipeError):
            raise TimeLimit from None
        raise
    idle.append(helper)
    if failure:
        raise failure
    return result  # type: ignore[no-any-return]


def _start() -> subprocess.Popen[bytes]:
    # The fixed hash seed makes SymPy's choices, and so the proofs, the same on every run.
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "PYTHONHASHSEED": "0"}
    command = [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def _stop(helper: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(BrokenPipeError), helper:
        helper.kill()


@atexit.register
def _stop_all() -> None:
    for helper in _idle.pop(os.getpid(), []):
        _stop(helper)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.set_int_max_str_digits(0)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with open(os.devnull, "w") as nowhere, contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            # The function comes first, alone, so that importing its module is not counted against the limit.
            seconds, _, request = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
            try:
                function, arguments = pickle.loads(request)
                answer = None, function(*arguments)
            except Exception as failure:
                answer = failure, None  # type: ignore[assignment]
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(answer, answers)
            answers.flush()
