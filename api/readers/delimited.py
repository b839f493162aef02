"""Text with cells separated by tabs, semicolons, bars, commas or spaces."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import pandas as pd

from featproof.readers.grid import Line, read_grid, usual_width
from featproof.readers.options import ReadOptions
from featproof.symbolic.errors import InputError

DELIMITERS = ("\t", ";", "|", ",", " ")
_NAMED = {"tab": "\t", "\\t": "\t", "space": " "}


def read_delimited(text: str, source: str, options: ReadOptions, header: bool | None) -> pd.DataFrame:
    delimiter = _NAMED.get(options.delimiter or "", options.delimiter) or _delimiter(text[:2_000_000], source)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"--delimiter takes one character, 'tab' or 'space', not {delimiter!r}.")
    return read_grid(_lines(text, delimiter, source), source, options, header)


def _lines(text: str, delimiter: str, source: str) -> Iterator[Line]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num - number > 20 and any(cell.count(delimiter) > 20 for cell in cells):
                raise csv.Error("a quote is opened and not closed")
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"Line {number} of {source} cannot be read: {error}.") from None


def _delimiter(text: str, source: str) -> str:
    """The separator that cuts most lines into the same number of cells. Spaces are the last resort."""

    def regularity(delimiter: str) -> float:
        rows: list[list[str]] = []
        with suppress(InputError):
            rows += (
                cells
                for _, cells in islice(_lines(text, delimiter, source), 200)
                if any(map(str.strip, cells))
            )
        return usual_width(rows)[1] / (2 if delimiter == " " else 1)

    return max(DELIMITERS, key=regularity)
