"""Checks on the numbers that the data functions take."""

from numbers import Integral

from featproof.numeric.remedies import spelled
from featproof.symbolic.errors import InputError


def require_whole(least: int, **settings: object) -> None:
    for name, value in settings.items():
        if not isinstance(value, Integral) or int(value) < least:
            raise InputError(f"{spelled(name)} must be a whole number, at least {least}, not {value!r}.")


def require_whole_or_none(least: int, **settings: object) -> None:
    require_whole(least, **{name: value for name, value in settings.items() if value is not None})


def require_jobs(n_jobs: int | None) -> None:
    if n_jobs == 0:
        raise InputError(f"{spelled('n_jobs')} may not be 0. Give a number of workers, or -1 for all cores.")
