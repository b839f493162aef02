"""What an experiment hands to a report: tables and plots as plain numbers, and how they compare with
print."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

Status = Literal["reproduced", "differs", "recomputed", "not reproducible"]


@dataclass(frozen=True)
class Series:
    """Bars each have a colour of their own. Plain bars share one, and faint bars are grey."""

    label: str
    x: Sequence[float]
    y: Sequence[float]
    error: Sequence[float] | None = None
    style: Literal["line", "dashed", "points", "marks", "bars", "plain bars", "faint bars"] = "line"


@dataclass(frozen=True, eq=False)
class Panel:
    """One plot. `image` is a map over the unit square, in which NaN is infeasible and −1 is flat accuracy."""

    title: str
    x_label: str
    y_label: str
    series: tuple[Series, ...] = ()
    image: Sequence[Sequence[float]] | None = None
    log_x: bool = False


@dataclass(frozen=True)
class Grid:
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    caption: str = ""

    @classmethod
    def of(cls, headings: Iterable[str], rows: Iterable[Iterable[object]], caption: str = "") -> "Grid":
        return cls(tuple(headings), tuple(tuple(map(str, row)) for row in rows), caption)


@dataclass(frozen=True, repr=False)
class Finding:
    """A figure, table or statement of a paper, with what we compute beside it."""

    id: str
    title: str
    status: Status
    summary: str
    tables: tuple[Grid, ...] = ()
    panels: tuple[Panel, ...] = ()
    is_statement: bool = False


def statement(id: str, said: str, holds: bool, computed: str) -> Finding:
    """One of a paper's qualitative statements, in our words, against the numbers that bear on it."""
    return Finding(id, said, "reproduced" if holds else "differs", computed, is_statement=True)


def absent(id: str, title: str, needs: str) -> Finding:
    return Finding(id, title, "not reproducible", f"This needs {needs}, which the data folder lacks.")
