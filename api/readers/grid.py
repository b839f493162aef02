"""Finding the table among the rows of a text file or a sheet: past titles, comments and empty margins."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple

import numpy as np
import pyarrow as pa

from featproof.numeric.remedies import remedy
from featproof.readers import orange
from featproof.readers.options import listed
from featproof.readers.table import Table
from featproof.readers.written_numbers import is_number
from featproof.symbolic.errors import InputError, shorten

LOOK_AHEAD = 2000
#: Unlike #ff0000, #1 and #N/A, which are values.
COMMENT = re.compile(r"#+(?:[^\W\d]+:?)?\s")


class Line(NamedTuple):
    """A row's cells as stripped text, from which only the layout is judged."""

    number: int
    texts: list[str]
    is_comment: bool

    @property
    def shown(self) -> str:
        return shorten(" ".join(filter(None, self.texts)))


class Layout:
    """Where a table starts and what its columns are called, as the first lines show.

    `header` is None if they must also show whether there is one.
    """

    def __init__(self, lines: Iterable[Line], source: str, header: bool | None, from_orange: bool) -> None:
        lines = (line for line in lines if any(line.texts))
        if not (head := list(islice(lines, 10))):
            raise InputError(f"{source} is empty.")
        head += islice(lines, min(LOOK_AHEAD, 200_000 // len(head[-1].texts)))
        # Where all rows begin like comments, they are data.
        self.has_comments = not all(line.is_comment for line in head[1:])
        width = usual_width([line.texts for line in head if not (self.has_comments and line.is_comment)])[0]
        titles = _first_row(head, width, header)
        first, body = head[titles], head[titles + (header is not False) :]
        under = [] if header is False else [line.texts for line in body[:2]]
        self.declared, self.survey = orange.header_rows(under, from_orange), _survey_rows(under)
        held = "a survey's questions or their IDs" if self.survey else "Orange's declarations"
        extra = len(self.survey or self.declared)
        self.notes = [f"Line {line.number} holds {held}, not data." for line in body[:extra]]
        if not (body := body[extra:]):
            raise InputError(f"{source} has no rows of data.")
        if header is None and not extra:
            _require_header(first, [line.texts for line in body if not line.is_comment], source)
        self.names = [""] * width if header is False else _names(first.texts, body, width, self.notes)
        self.source, self.start, self.skipped = source, body[0].number, head[:titles]
        self.hashed: list[str] = []
        self.first_rows = [x.texts for x in body if len(x.texts) >= len(self.names) and not x.is_comment]

    def rows(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Those that are data. Lines of one cell may follow the table, but not interrupt it."""
        width, stray = len(self.names), None
        for line in (line for line in lines if any(line.texts)):
            fits = len(line.texts) >= width and not any(line.texts[width:])
            hashed = line.texts[0].startswith("#")
            if hashed and self.has_comments and (line.is_comment or not fits):
                self.skipped.append(line)
            elif len(line.texts) == 1 < width:
                self.skipped.append(line)
                stray = stray or line
            elif stray or not fits:
                line = stray or line
                raise InputError(
                    f"Line {line.number} of {self.source} has {len(line.texts)} cells where the table has "
                    f"{width}: {line.shown}. Mend that line.{remedy('Or name the separator', 'delimiter')}"
                )
            else:
                self.hashed += line.texts[:1] if hashed and line.texts[0] != "#N/A" else []
                yield line

    def table(self, columns: list[Any], origin: Literal["text", "workbook"]) -> Table:
        """From the cells of its rows, column by column, without the empty margins."""
        if not columns or not len(columns[0]):
            raise InputError(f"{self.source} has no rows of data.")
        used = [place for place, name in enumerate(self.names) if name or self._has_text(place, columns)]
        inside = slice(used[0], used[-1] + 1)
        names, columns = self.names[inside], columns[inside]
        values = pa.table(columns, names) if origin == "text" else np.array(columns, dtype=object).T
        table = Table(values, list(names), origin, self._all_notes(len(values)))
        if any(self.names):
            table.ignored = set(range(len(names))) - {place - used[0] for place in used}
        else:
            table.names = list(range(1, table.values.shape[1] + 1))
        table.may_list_choices = bool(self.survey)
        orange.declare(table, [row[inside] for row in self.declared])
        return table

    def _has_text(self, place: int, columns: list[Any]) -> bool:
        """Arrow makes a null of NA as of a blank, and the first rows tell which it was."""
        cells = columns[place].drop_null() if isinstance(columns[place], pa.ChunkedArray) else columns[place]
        return any(str(x).strip() for x in cells) or any(row[place] for row in self.first_rows)

    def _all_notes(self, rows: int) -> list[str]:
        """Also on the lines that were skipped, and on the few that perhaps should have been."""
        notes, hashed = list(self.notes), self.hashed
        for line in self.skipped[:5]:
            notes.append(f"Line {line.number} is not part of the table and was skipped: {line.shown}.")
        if len(self.skipped) > 5:
            notes.append(f"In all, {len(self.skipped):,} such lines were skipped.")
        if 0 < len(hashed) <= max(1, rows / 10):
            notes.append(
                f"Rows that begin with # and are read as data: {len(hashed):,} ({listed(hashed, 3)})."
            )
        return notes


def usual_width(rows: list[list[str]]) -> tuple[int, float]:
    """The commonest number of cells above 1, and the share of rows that have it."""
    widths = Counter(len(cells) for cells in reversed(rows) if len(cells) > 1)
    width, times = widths.most_common(1)[0] if widths else (1, 0)
    return width, times / max(len(rows), 1)


def _names(header: list[str], body: list[Line], width: int, notes: list[str]) -> list[str]:
    """One for each column, empty where the header has none."""
    if len(header) == width - 1 and any(line.texts[-1] for line in body if len(line.texts) == width):
        notes.append("The header is one cell short, so the first column is taken to hold row names.")
        return ["", *header]
    last = max(place for place, name in enumerate(header) if name)
    return [*header, *[""] * width][: max(width, last + 1)]


def _survey_rows(rows: list[list[str]]) -> list[list[str]]:
    """Under the names, Qualtrics writes a row of questions and a row of their IDs."""
    ends = [index + 1 for index, row in enumerate(rows) if any(x.startswith('{"ImportId"') for x in row)]
    return rows[: max(ends, default=0)]


def _first_row(head: list[Line], width: int, header: bool | None) -> int:
    """Titles are the leading rows that fill much less of the width than the table does."""
    used = len({place for line in head[-50:] for place, cell in enumerate(line.texts) if cell})
    for index, line in enumerate(head):
        cells, filled = line.texts, sum(map(bool, line.texts))
        if cells[0].startswith("#") and len(cells) != width:
            continue
        if header is False:
            wide = len(cells) >= width and not line.is_comment
        else:
            wide = filled > min(used, width) / 2 and len(cells) >= width - 1
        if wide and (filled > 1 or width == 1):
            if not (len(cells) < width or line.is_comment) or not _begins_with_header(head[index + 1 :]):
                return index
        elif index >= 50 and not line.is_comment:
            break
    return 0


def _begins_with_header(lines: list[Line]) -> bool:
    """Whether a row of words comes first, over rows that have numbers or never repeat those words."""
    if len(lines) < 2 or any(map(is_number, lines[0].texts)):
        return False
    below = {cell for line in lines[1:] for cell in line.texts}
    return below.isdisjoint(lines[0].texts) or any(map(is_number, below))


def _require_header(line: Line, body: list[list[str]], source: str) -> None:
    """Refuse a first row that could as well be data."""
    first, cells = line.texts, [cell for cell in line.texts if cell]
    if len(cells) > 2 and any(
        cells[:-1] == [str(n) for n in range(start, start + len(cells) - 1)] for start in (0, 1)
    ):
        return
    columns = [{row[place] for row in body if place < len(row)} for place in range(len(first))]
    like_data = (
        cell in column or is_number(cell) or (bool(re.search(r"\d", cell)) and len(column) == len(body))
        for cell, column in zip(first, columns, strict=True)
    )
    named_numbers = any(
        re.search(r"[^\W\d]", cell)
        and not is_number(cell)
        and cell not in column
        and all(map(is_number, column - {""}))
        for cell, column in zip(first, columns, strict=True)
    )
    if body and not named_numbers and sum(like_data) > len(first) / 2:
        raise InputError(
            f"The first row of {source} looks like data, not column names: {line.shown}."
            f"{remedy('Say which it is', 'header', False, True)}"
        )
