"""Rows of text cells, as a spreadsheet holds them, to a frame: past titles, blank rows and empty columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import pandas as pd

from featproof.readers.cells import decimal_mark, is_number, missing_words
from featproof.readers.options import ReadOptions
from featproof.symbolic.errors import InputError, shorten

#: A row's line number and its cells.
Line = tuple[int, list[str]]
LOOK_AHEAD = 2000
#: The key in a frame's attrs for the notes and the decimal mark that reading it gave.
FOUND = "featproof"
# Before 3.1, pandas' default parser may round a number to the neighbouring float.
_EXACT_FLOATS = {"float_precision": "round_trip"} if pd.__version__.startswith(("2.", "3.0.")) else {}


def read_grid(lines: Iterator[Line], source: str, options: ReadOptions, header: bool | None) -> pd.DataFrame:
    """`header` is None if the file must show whether it has one."""
    rows = ((number, cells) for number, raw in lines if any(cells := [cell.strip() for cell in raw]))
    head = list(islice(rows, LOOK_AHEAD))
    if not head:
        raise InputError(f"{source} is empty.")
    width = usual_width([cells for _, cells in head])[0]
    start = _first_row(head, width, header)
    notes = [
        f"Line {number} is above the table and was skipped: {_quoted(cells)}."
        for number, cells in head[:start][:5]
    ]
    first, body = head[start][1], head[start + 1 :]
    if header is None:
        _require_header(first, [cells for _, cells in body], source)
    if header is False:
        names, body = [str(place + 1) for place in range(width)], head[start:]
    elif len(first) == width - 1 and any(cells[-1] for _, cells in body if len(cells) == width):
        names = ["", *first]
        notes.append("The header is one cell short, so the first column is taken to hold row names.")
    else:
        names = [*first, *[""] * (width - len(first))][: max(width, _filled(first))]

    buffer = io.StringIO()
    csv.writer(buffer).writerows(_checked(chain(body, rows), len(names), source, notes))
    if not buffer.tell():
        raise InputError(f"{source} has no rows of data.")
    buffer.seek(0)
    decimal = options.decimal or decimal_mark(cell for _, cells in body for cell in cells[:200])
    if decimal is None:
        _require_plain_points([cells for _, cells in body], source)
    frame = pd.read_csv(
        buffer,
        header=None,
        keep_default_na=False,
        na_values=sorted({form for word in missing_words(options) for form in (word, word.upper())}),
        decimal=decimal or ".",
        low_memory=False,
        **_EXACT_FLOATS,
    )
    filled = np.flatnonzero(frame.notna().any()).tolist()
    if header is False:  # an empty column inside the table keeps its number
        used = list(range(filled[0], filled[-1] + 1)) if filled else []
    else:
        used = sorted({*filled, *(place for place, name in enumerate(names) if name)})
    frame = frame[used]
    frame.columns = [str(n + 1) if header is False else names[place] for n, place in enumerate(used)]
    frame.attrs[FOUND] = notes, decimal
    return frame


def usual_width(rows: list[list[str]]) -> tuple[int, float]:
    """The commonest number of cells above 1, and the share of rows that have it."""
    widths = Counter(len(cells) for cells in reversed(rows) if len(cells) > 1)
    width, times = widths.most_common(1)[0] if widths else (1, 0)
    return width, times / max(len(rows), 1)


def _filled(cells: list[str]) -> int:
    return max(place for place, cell in enumerate(cells) if cell) + 1


def _quoted(cells: list[str]) -> str:
    return shorten(" ".join(filter(None, cells)))


def _first_row(head: list[Line], width: int, header: bool | None) -> int:
    """Titles are the leading rows that fill much less of the width than the table does."""
    used = len({place for _, cells in head[-50:] for place, cell in enumerate(cells) if cell})
    for index, (_, cells) in enumerate(head[:50]):
        filled = sum(map(bool, cells))
        comment = cells[0].startswith("#") and len(cells) != width
        wide = (
            len(cells) >= width
            if header is False
            else filled > min(used, width) / 2 and len(cells) >= width - 1
        )
        short_title = (
            len(cells) < width
            and any(_all_words(row) for _, row in head[index + 1 : index + 2])
            and not all(_all_words(row) for _, row in head[index + 1 :])
        )
        if wide and (filled > 1 or width == 1) and not comment and not short_title:
            return index
    return 0


def _all_words(cells: list[str]) -> bool:
    return not any(map(is_number, cells))


def _require_header(first: list[str], body: list[list[str]], source: str) -> None:
    """Refuse a first row that could as well be data."""
    cells = [cell for cell in first if cell]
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
    if body and sum(like_data) > len(first) / 2 and not named_numbers:
        raise InputError(
            f"The first row of {source} looks like data, not column names: {_quoted(first)}. "
            "Say which it is with --no-header or --header."
        )


def _require_plain_points(body: list[list[str]], source: str) -> None:
    """In a file whose points all have three digits after them, 1.234 beside 987 may well be the larger."""
    for column in zip(*body, strict=False):
        dotted = next((cell for cell in column if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", cell)), None)
        if dotted and any(re.fullmatch(r"-?\d{2,3}", cell) for cell in column):
            raise InputError(
                f"{source} has {dotted!r}, in which the point may mark decimals or thousands. "
                "Name the decimal mark with --decimal . or --decimal ,"
            )


def _checked(rows: Iterator[Line], width: int, source: str, notes: list[str]) -> Iterator[list[str]]:
    """Rows of the table's width. Lines of one cell may follow the table, but not interrupt it."""
    below: list[Line] = []
    stray: Line | None = None
    for number, cells in rows:
        if len(cells) < width and (cells[0].startswith("#") or len(cells) == 1):
            below.append((number, cells))
            if not stray and not cells[0].startswith("#"):
                stray = number, cells
            continue
        if stray:
            number, cells = stray
        if len(cells) < width or any(cells[width:]):
            raise InputError(
                f"Line {number} of {source} has {len(cells)} cells where the table has {width}: "
                f"{_quoted(cells)}. Mend that line, or name the separator with --delimiter."
            )
        yield cells[:width]
    notes += [
        f"Line {number} is not part of the table and was skipped: {_quoted(cells)}."
        for number, cells in below[:5]
    ]
