"""How to read a data set, and finding the columns that a user names."""

import functools
import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ParamSpec, TypedDict, TypeVar

import numpy as np

from featproof.numeric.arrays import Array
from featproof.numeric.remedies import remedy, spelled
from featproof.symbolic.errors import InputError, did_you_mean, shorten

P = ParamSpec("P")
T = TypeVar("T")
#: Columns by name, by position, or as a mask with one truth value for each.
Names = str | int | Sequence[str | int] | Array
MISSING_WORDS = frozenset({"?", "na", "n/a", "#n/a", "nan", "null", "<na>"})


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Each is a command-line flag, and a keyword of every function that takes data. See docs/data.md."""

    target: str | int | None = None
    names: str | Iterable[object] | None = None
    features: Names | None = None
    ignore: Names = ()
    categorical: Names = ()
    weights: str | int | None = None
    groups: Any = None
    positive: object = None
    missing: str = "split"
    case: str | None = None
    na: str | float | Iterable[object] | None = ()
    default_na: bool = True
    header: bool | None = None
    delimiter: str | None = None
    decimal: str | None = None
    date_format: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        choices = {"missing": ("split", "drop"), "case": ("fold", "keep"), "decimal": (".", ",")}
        for name, allowed in choices.items():
            if (value := getattr(self, name)) is not None and value not in allowed:
                raise InputError(
                    f"{spelled(name)} takes {allowed[0]!r} or {allowed[1]!r}, not {shorten(str(value))}."
                )

    @functools.cached_property
    def na_words(self) -> set[str]:
        """What `na` lists, as stripped text in lower case."""
        if self.na is None:
            return set()
        words = self.na.split(",") if isinstance(self.na, str) else self.na
        return {str(word).strip().casefold() for word in (words if isinstance(words, Iterable) else [words])}

    @functools.cached_property
    def missing_words(self) -> set[str]:
        """All that means missing in untyped text, in lower case."""
        return {"", *self.na_words, *(MISSING_WORDS if self.default_na else ())}


class ReadKeywords(TypedDict, total=False):
    """The fields of ReadOptions, as keywords that a type checker knows."""

    target: str | int | None
    names: str | Iterable[object] | None
    features: Names | None
    ignore: Names
    categorical: Names
    weights: str | int | None
    groups: Any
    positive: object
    missing: str
    case: str | None
    na: str | float | Iterable[object] | None
    default_na: bool
    header: bool | None
    delimiter: str | None
    decimal: str | None
    date_format: str | None
    encoding: str | None
    sheet: str | None


class LoadKeywords(ReadKeywords, total=False):
    sample_weight: Any


class KeywordError(InputError, TypeError):
    """A keyword that the function does not take."""


def takes_options(function: Callable[P, T]) -> Callable[P, T]:
    """For a function that passes `**options` on to `load`: answers a mistyped keyword with the right one."""
    own = [name for name in inspect.signature(function).parameters if name != "options"]
    known = [*own, *LoadKeywords.__annotations__]

    @functools.wraps(function)
    def checked(*arguments: P.args, **keywords: P.kwargs) -> T:
        for name in keywords:
            if name not in known:
                hint = did_you_mean(name, known) or f" It takes {', '.join(dict.fromkeys(known))}."
                raise KeywordError(f"{function.__name__}() has no keyword {shorten(name)}.{hint}")
        return function(*arguments, **keywords)

    return checked


def find_columns(wanted: Names, names: Sequence[str], source: str, option: str) -> list[int]:
    """The places of columns. A string may list several names, with commas between; case need not match.

    Whole numbers are positions from 0, unless each is a column's name, as in a file with no header.
    """
    entries: list[Any] = (
        [wanted] if isinstance(wanted, str) or not isinstance(wanted, Iterable) else list(wanted)
    )
    if not entries or wanted is None:
        return []
    if all(isinstance(entry, bool | np.bool_) for entry in entries):
        if len(entries) != len(names):
            raise InputError(f"{source} has {len(names):,} columns, and the mask has {len(entries):,}.")
        return np.flatnonzero(entries).tolist()
    exact = {name: place for place, name in enumerate(names)}
    folded = Counter(name.casefold() for name in names)
    loose = {name.casefold(): place for name, place in exact.items() if folded[name.casefold()] == 1}
    numbers = [entry for entry in entries if isinstance(entry, int | np.integer)]
    places = []
    if any(str(number) not in exact for number in numbers):
        if outside := [number for number in numbers if not -len(names) <= number < len(names)]:
            raise InputError(
                f"{source} has {len(names):,} columns, so {spelled(option)} finds no position {outside[0]}."
            )
        places = [int(number) % len(names) for number in numbers]
        entries = [entry for entry in entries if entry not in numbers]
    for entry in (str(entry).strip() for entry in entries):
        for name in [entry] if entry in exact else filter(None, map(str.strip, entry.split(","))):
            place = exact.get(name, loose.get(name.casefold()))
            if place is None:
                hint = did_you_mean(name, names[:5000]) or f" Its columns are {listed(names)}."
                raise InputError(f"{source} has no column {shorten(name)}.{hint}{remedy('Name it', option)}")
            places.append(place)
    return places


def listed(items: Iterable[object], most: int = 8) -> str:
    texts = [str(item) for item in items]
    shown = ", ".join(shorten(text, 30) for text in texts[:most])
    return shown + (f" and {len(texts) - most:,} more" if len(texts) > most else "")
