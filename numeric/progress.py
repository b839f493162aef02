"""Long loops report here. Nothing is shown unless the caller has installed a watcher."""

from collections.abc import Callable, Iterable, Sized
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Watcher = Callable[[Iterable[Any], str, int], Iterable[Any]]
WATCHER: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def track(items: Iterable[T], description: str, total: int = 0) -> Iterable[T]:
    watcher = WATCHER.get()
    return (
        watcher(items, description, len(items) if isinstance(items, Sized) else total) if watcher else items
    )
