"""Timing our code and a peer's side by side."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

LONG = 5  # seconds


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    peer: str
    result: str
    target: str
    met: bool


def timed(
    *jobs: Callable[[], Any], repeats: int = 5, clock: Callable[[], float] = time.perf_counter
) -> list[tuple[float, Any]]:
    """Each job's least time and its answer: after a warm-up, and taking turns so that all meet the same
    machine."""
    answers, times = [None] * len(jobs), [float("inf")] * len(jobs)
    for repeat in range(repeats + 1):
        for index, job in enumerate(jobs):
            if repeat and times[index] > LONG:
                continue  # warming up makes no difference to a job this long
            started = clock()
            answers[index] = job()
            times[index] = min(times[index], clock() - started)
    return list(zip(times, answers, strict=True))


def seconds(value: float) -> str:
    return f"{value:.3g} s"


def faster(work: str, ours: float, peer: float, target: float) -> Row:
    return Row(
        work,
        seconds(ours),
        seconds(peer),
        f"{peer / ours:.1f}× faster",
        f"{target}×",
        peer / ours >= target,
    )


def at_most(work: str, ours: float, peer: float, target: float) -> Row:
    return Row(
        work,
        seconds(ours),
        seconds(peer),
        f"{ours / peer:.1f}× its time",
        f"≤ {target}×",
        ours / peer <= target,
    )
