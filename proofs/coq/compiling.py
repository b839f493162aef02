"""Running Coq on an exported folder, and holding what each theorem assumes against a list."""

import contextlib
import math
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from featproof.proofs.coq.project import PATHS, Project
from featproof.proofs.deciding.certificates import CoqCheck
from featproof.proofs.deciding.side_by_side import side_by_side
from featproof.proofs.deciding.time_limit import MEMORY_CAP
from featproof.symbolic.errors import InputError

#: All that a theorem may assume. Coq's standard library builds the real numbers and the logarithm on these.
AXIOMS = (
    "ClassicalDedekindReals.sig_forall_dec",
    "ClassicalDedekindReals.sig_not_dec",
    "Classical_Prop.classic",
    "FunctionalExtensionality.functional_extensionality_dep",
)
LIBRARY_SECONDS = 600

_INSTALL = (
    "Install Coq and its Interval library. On Debian or Ubuntu: sudo apt-get install coq libcoq-interval. "
    "With opam: opam install coq.8.16.1 coq-interval."
)
_NO_ROOM = re.compile(r"out of memory|not enough memory|stack overflow", re.IGNORECASE)
_LONGEST_MESSAGE = 300


def require_coq() -> None:
    if not shutil.which("coqc"):
        raise InputError(f"--coq needs the program coqc, which is not on the PATH. {_INSTALL}")


def checked_by_coq(project: Project, seconds: float, jobs: int = -1) -> dict[str, CoqCheck]:
    """What Coq makes of each claim, within this time for each. The library is compiled afresh."""
    with _scratch(project) as coq:
        for count, stage in enumerate(project.library, 1):
            doing = f"Compiling the Coq library, part {count} of {len(project.library)}"
            side_by_side(partial(_compile_library, coq), stage, doing, jobs)
        paths = list(project.claims.values())
        found = side_by_side(partial(_check_claim, coq, seconds), paths, "Running Coq", jobs)
    return dict(zip(project.claims, found, strict=True))


class _Coq:
    """Runs coqc in one folder, for several threads at once."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._started: list[subprocess.Popen[str]] = []

    def compile(self, path: str, seconds: float) -> subprocess.CompletedProcess[str]:
        """Raises TimeoutExpired at the time limit."""
        command = ["coqc", "-q", "-noglob", "-w", "none", *PATHS, path]
        with subprocess.Popen(
            command,
            cwd=self._folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            self._started.append(process)
            try:
                _limit(process.pid, seconds)
                output, errors = process.communicate(timeout=seconds)
            finally:
                process.kill()
        return subprocess.CompletedProcess(command, process.returncode, output, errors)

    def stop(self) -> None:
        for process in self._started:
            process.kill()


@contextlib.contextmanager
def _scratch(project: Project) -> Iterator[_Coq]:
    """Neither a file nor a process is left behind, even after Ctrl-C."""
    with tempfile.TemporaryDirectory(prefix="featproof-", ignore_cleanup_errors=True) as folder:
        for path, text in project.texts.items():
            Path(folder, path).parent.mkdir(exist_ok=True)
            Path(folder, path).write_text(text, "utf-8")
        coq = _Coq(folder)
        try:
            yield coq
        finally:
            coq.stop()


def _limit(pid: int, seconds: float) -> None:
    """The limit on processor time ends a run whose caller was killed."""
    if sys.platform == "linux":
        import resource

        for kind, most in ((resource.RLIMIT_AS, MEMORY_CAP), (resource.RLIMIT_CPU, math.ceil(seconds) + 1)):
            with contextlib.suppress(OSError):  # it has ended, or a lower limit is in force
                resource.prlimit(pid, kind, (most, most))


def _compile_library(coq: _Coq, path: str) -> None:
    try:
        done = coq.compile(path, LIBRARY_SECONDS)
    except subprocess.TimeoutExpired:
        raise InputError(f"Coq did not compile featproof's {path} within {LIBRARY_SECONDS} s.") from None
    except OSError as error:
        raise InputError(f"Cannot run coqc: {error.strerror}. {_INSTALL}") from None
    if done.returncode:
        raise InputError(
            f"Coq cannot compile featproof's {path}, which is written for Coq 8.16. {_INSTALL} "
            f"Coq said: {_message(done)}"
        )


def _check_claim(coq: _Coq, seconds: float, path: str) -> CoqCheck:
    start = time.monotonic()
    try:
        done = coq.compile(path, seconds)
    except subprocess.TimeoutExpired:
        return CoqCheck(
            "stopped", f"Coq was stopped by the time limit of {seconds:g} s (--timeout).", seconds
        )
    took = round(time.monotonic() - start, 2)
    if done.returncode < 0 or (done.returncode and _NO_ROOM.search(done.stderr)):
        return CoqCheck("stopped", f"Coq did not finish: {_message(done)}", took)
    if done.returncode:
        return CoqCheck("rejected", f"Coq rejects the proof: {_message(done)}", took)
    axioms = assumptions_in(done.stdout)
    if axioms is None:
        return CoqCheck("rejected", "Coq did not say what the theorem assumes.", took)
    if others := [name for name in axioms if name not in AXIOMS]:
        return CoqCheck("rejected", f"The theorem assumes {', '.join(others)}.", took, axioms)
    return CoqCheck("accepted", "Coq accepts the theorem.", took, axioms)


def assumptions_in(output: str) -> tuple[str, ...] | None:
    """The names in the answer to `Print Assumptions`, or None if the output is anything else.

    Each entry begins a line, and the rest of it is indented.
    """
    match output.strip().splitlines():
        case ["Closed under the global context"]:
            return ()
        case ["Axioms:", *lines] if lines:
            return tuple(sorted(line.split()[0] for line in lines if line[:1].strip()))
    return None


def _message(done: subprocess.CompletedProcess[str]) -> str:
    words = " ".join(done.stderr.split()) or f"it ended with status {done.returncode}."
    return words if len(words) <= _LONGEST_MESSAGE else f"{words[:_LONGEST_MESSAGE]}…"
