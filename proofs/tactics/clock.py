"""A round of the search has a share of processor time, so a busy machine does not change what it finds."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from featproof.proofs.tactics.trees import Stuck

_deadline = ContextVar("deadline", default=float("inf"))


class OutOfTime(Exception):
    """The round has had its share."""


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    token = _deadline.set(time.thread_time() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """One attempt within a round. If only its own time runs out, it is stuck, and the round goes on."""
    try:
        with limited(min(seconds, _deadline.get() - time.thread_time())):
            yield
    except OutOfTime:
        tick()
        raise Stuck from None


def tick() -> None:
    if time.thread_time() > _deadline.get():
        raise OutOfTime
