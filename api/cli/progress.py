"""Progress on standard error: bars in a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from featproof.numeric.progress import WATCHER

QUIET_SECONDS = 3.0


@contextmanager
def shown_progress() -> Iterator[None]:
    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
    )
    bars = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    last_line, depth = time.monotonic(), 0

    def watch(items: Iterable[Any], description: str, total: int) -> Iterator[Any]:
        nonlocal last_line, depth
        task, depth = bars.add_task(description, total=total or None), depth + 1
        outermost = depth == 1
        try:
            for done, item in enumerate(items):
                quiet = QUIET_SECONDS * (1 if outermost else 10)
                if not console.is_terminal and time.monotonic() - last_line > quiet:
                    print(f"{description}: {done} of {total}", file=sys.stderr)
                    last_line = time.monotonic()
                yield item
                bars.advance(task)
        finally:
            depth -= 1
            bars.remove_task(task)

    token = WATCHER.set(watch)
    try:
        with bars if console.is_terminal else nullcontext():
            yield
    finally:
        WATCHER.reset(token)
