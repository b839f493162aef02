"""Running a function in a helper process, so that a time limit holds even inside SymPy or z3.

The helper is started once and reused. At the limit its own watchdog ends it, and the next call starts another.
"""

import atexit
import contextlib
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")
_lock = threading.Lock()
_helpers: dict[int, subprocess.Popen[bytes]] = {}  # by process, since a forked child must not share one


class TimeLimit(Exception):
    """The function did not return in time."""


def within(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    with _lock:
        helper = _helper()
        assert helper.stdin and helper.stdout
        request = pickle.dumps((function, arguments))
        try:
            pickle.dump((seconds, function, request), helper.stdin)
            helper.stdin.flush()
            failure, result = pickle.load(helper.stdout)
        except (EOFError, BrokenPipeError):
            _stop()
            raise TimeLimit from None
        except BaseException:
            _stop()
            raise
    if failure:
        raise failure
    return result  # type: ignore[no-any-return]


def _helper() -> subprocess.Popen[bytes]:
    if os.getpid() not in _helpers:
        command = [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "PYTHONHASHSEED": "0"}
        _helpers[os.getpid()] = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
    return _helpers[os.getpid()]


@atexit.register
def _stop() -> None:
    if helper := _helpers.pop(os.getpid(), None):
        with contextlib.suppress(BrokenPipeError), helper:
            helper.kill()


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
