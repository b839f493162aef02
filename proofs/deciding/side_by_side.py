"""Several decisions at once. The threads only wait, since each decision runs in a helper process."""

import os
from collections.abc import Callable, Sequence
from multiprocessing.pool import ThreadPool
from typing import TypeVar

from featproof.numeric.progress import track
from featproof.symbolic.errors import InputError

T = TypeVar("T")
R = TypeVar("R")


def side_by_side(function: Callable[[T], R], items: Sequence[T], description: str, jobs: int = -1) -> list[R]:
    """The function's result for each item, in order. With −1 for `jobs`, every core is used."""
    if jobs < 1 and jobs != -1:
        raise InputError(f"--jobs takes a number from 1 up, or -1 for every core; not {jobs}.")
    with ThreadPool(max(min(len(items), jobs if jobs > 0 else _cores()), 1)) as pool:
        return list(track(pool.imap(function, items), description, len(items)))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
