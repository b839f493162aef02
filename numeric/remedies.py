"""Advice in a message, in the caller's own terms: a flag at the command line, a keyword in Python."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

_FLAGS = {"n_jobs": "jobs", "decimals": "round", "rivals": "rival"}


@dataclass(frozen=True)
class _Caller:
    command_line: bool = False
    keywords: Collection[str] | None = None


_CALLER: ContextVar[_Caller] = ContextVar("caller", default=_Caller())  # noqa: B039  (it is frozen)


@contextmanager
def called_from(*, command_line: bool = False, keywords: Collection[str] | None = None) -> Iterator[None]:
    """Says who reads the messages. A caller that lists its `keywords` is advised of no others."""
    token = _CALLER.set(_Caller(command_line, keywords))
    try:
        yield
    finally:
        _CALLER.reset(token)


def spelled(keyword: str, value: object = None) -> str:
    """An option, with its value if one is given, as the caller would write it."""
    if not _CALLER.get().command_line:
        return f"{keyword}={'' if value is None else repr(value)}"
    if len(keyword) == 1:
        return f"-{keyword}"
    flag = _FLAGS.get(keyword, keyword).replace("_", "-")
    if value is None or isinstance(value, bool):
        return f"--no-{flag}" if value is False else f"--{flag}"
    return f"--{flag} {value}" if str(value).isalnum() else f"--{flag} '{value}'"


def remedy(action: str, keyword: str, *values: object) -> str:
    """The sentence " ACTION with OPTION.", or nothing if the caller has no such option."""
    keywords = _CALLER.get().keywords
    if keywords is not None and keyword not in keywords:
        return ""
    return f" {action} with {' or '.join(spelled(keyword, value) for value in values or [None])}."
