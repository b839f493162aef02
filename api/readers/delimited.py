"""Text with cells separated by tabs, semicolons, bars, commas or spaces.

Arrow parses the table. The lines that may not belong to it are picked out, for its `Layout` to judge.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.csv

from featproof.numeric.arrays import Array
from featproof.numeric.remedies import spelled
from featproof.readers.grid import COMMENT, Layout, Line, usual_width
from featproof.readers.options import ReadOptions
from featproof.readers.table import Table
from featproof.readers.written_numbers import is_number
from featproof.symbolic.errors import InputError

DELIMITERS = ("\t", ";", "|", ",", " ")
_NAMED = {"tab": "\t", "\\t": "\t", "space": " "}
_HEADERLESS = (".data", ".test", ".train")
# In these patterns, D stands for the delimiter. A quote opens a cell only at its start.
_QUOTED = r'"(?:[^"]++|"")*+"'
_UNQUOTED = r'[^"]++|(?<=[^D\n])"'
_WELL_QUOTED = rf"(?:{_UNQUOTED}|{_QUOTED}(?=[D\n]))*+"
#: Quotes within one line are read leniently, and those that join lines strictly.
_UP_TO_JOINING_QUOTE = rf'(?:{_UNQUOTED}|"(?:[^"\n]++|"")*+")*+(?P<cell>{_QUOTED}(?=[D\n])|(?P<open>"))?'
#: Spaces before a cell or at a line's end. A quoted cell is matched whole, to be put back.
_PADDING = rf"(?<![^D\n])(?: *({_QUOTED})| +)|(?<! ) +(?=\n)"
_OPEN_QUOTE_IN_COMMENT = r'(#(?<![^\n]#)#*(?:[^\W\d]+:?)?[ \t](?:.*D)? {0,9})"(?=[^"\n]*\n)'
_BEFORE_BLANK_OR_HASH = r'\n(?=[ \t"D]*\n|[ \t"]*#)'


def read_delimited(text: bytes, suffix: str, source: str, options: ReadOptions) -> Table:
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if is_unfinished := not text.endswith(b"\n"):
        text += b"\n"
    delimiter = _NAMED.get(options.delimiter or "", options.delimiter) or _delimiter(text)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"{spelled('delimiter')} takes one character, 'tab' or 'space', not {delimiter!r}.")
    if not delimiter.isascii():  # Arrow takes only one byte
        text = re.sub(f"({_QUOTED})|{delimiter}".encode(), lambda found: found[1] or b"\x1f", text)
        delimiter = "\x1f"
    records = _Records(_tidied(text, delimiter), delimiter, source)
    header = False if options.header is None and suffix in _HEADERLESS else options.header
    layout = Layout(records.lines(range(records.count)), source, header, suffix == ".tab")
    cells = _rows(records, layout, options.missing_words)
    table = layout.table(cells.columns, "text")
    last = records.numbers[-2]
    if is_unfinished and any(x.number == last and _begins_row(x.texts[0], cells[0]) for x in layout.skipped):
        raise InputError(f"{source} is cut short: line {last} stops within its first cell.")
    table.notes += records.about_joined(len(layout.names))[:5]
    table.may_list_choices |= delimiter == ","
    return table


def _pattern(pattern: str, delimiter: str) -> re.Pattern[bytes]:
    return re.compile(pattern.replace("D", re.escape(delimiter)).encode())


def _tidied(text: bytes, delimiter: str) -> bytes:
    """With spaces and quotes as Arrow expects them."""
    if b"#" in text:
        text = _pattern(_OPEN_QUOTE_IN_COMMENT, delimiter).sub(rb"\1'", text)
    if b"\\" in text and not _pattern(_WELL_QUOTED, delimiter).fullmatch(_unpadded(text, delimiter)):
        text = text.replace(b'\\"', b'""')  # as R's write.table escapes a quote
    return _unpadded(text, delimiter)


def _unpadded(text: bytes, delimiter: str) -> bytes:
    """Arrow takes each space of a run for a delimiter, and a quote after a space for a letter."""
    if delimiter == " ":
        text = text.replace(b"\t", b" ")
    elif b'"' not in text or b' "' not in text:
        return text
    return _pattern(_PADDING, delimiter).sub(rb"\1", text)


def _delimiter(text: bytes) -> str:
    """The separator that cuts most lines into the same number of cells. Spaces are the last resort."""
    sample = b"".join(text[:500_000].splitlines(keepends=True)[:200])

    def regularity(delimiter: str) -> float:
        lines = _tidied(sample, delimiter).decode(errors="ignore").split("\n")
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows += csv.reader((line for line in lines if not COMMENT.match(line)), delimiter=delimiter)
        return usual_width([row for row in rows if any(row)])[1] / (2 if delimiter == " " else 1)

    return max(DELIMITERS, key=regularity)


class _Records:
    """The lines of a text, where those that a quoted cell joins count as one."""

    def __init__(self, text: bytes, delimiter: str, source: str) -> None:
        self.text, self.delimiter, self.source = text, delimiter, source
        starts = np.cumsum([0, *map(len, io.BytesIO(text))])
        begins_record = np.ones(len(starts), dtype=bool)
        for found in _pattern(_UP_TO_JOINING_QUOTE, delimiter).finditer(text) if b'"' in text else ():
            first, last = np.searchsorted(starts, found.span("cell"), side="right")
            if found["open"]:
                raise InputError(
                    f"Line {first} of {source} opens a quote and does not close it at the end of a cell."
                )
            begins_record[first:last] = False
        #: Each record's offset and line number, and then those of the text's end.
        self.starts, self.numbers = starts[begins_record], np.flatnonzero(begins_record) + 1
        self.count = len(self.starts) - 1

    def written(self, index: int) -> str:
        return self.text[self.starts[index] : self.starts[index + 1] - 1].decode()

    def lines(self, indices: Iterable[int]) -> Iterator[Line]:
        for index in indices:
            record = self.written(index)
            try:
                cells = list(map(str.strip, next(csv.reader([record], delimiter=self.delimiter)))) or [""]
            except csv.Error:
                raise InputError(
                    f"Line {self.numbers[index]} of {self.source} has a cell past the limit of "
                    f"{csv.field_size_limit():,} characters."
                ) from None
            # Between spaces a comment's first cell is its bare #. A quoted # is a value.
            opening = "# " if cells[0] == "#" and self.delimiter == " " else cells[0]
            yield Line(int(self.numbers[index]), cells, record[:1] != '"' and bool(COMMENT.match(opening)))

    def about_joined(self, width: int) -> list[str]:
        return [
            f"Lines {self.numbers[index]} to {self.numbers[index + 1] - 1} look like rows, but a quote joins "
            "them into one."
            for index in np.flatnonzero(np.diff(self.numbers) > 1).tolist()
            if all(line.count(self.delimiter) == width - 1 for line in self.written(index).split("\n"))
        ]


def _begins_row(cell: str, first_column: pa.ChunkedArray) -> bool:
    """Unlike a footer, it is a number, or begins as a late row does, whatever their digits."""
    begun, *above = (re.sub(r"\d+", "0", x) for x in [cell, *first_column[-500:].drop_null().to_pylist()])
    return is_number(cell) or any(other.strip().startswith(begun) for other in above)


def _rows(records: _Records, layout: Layout, missing: set[str]) -> pa.Table:
    """Arrow's rows, but for the blank, uneven or #-marked ones, of which the layout keeps what it will."""
    body = np.flatnonzero(records.numbers[:-1] >= layout.start)
    spellings = missing | {word.upper() for word in missing} | ({"NaN"} if "nan" in missing else set())
    cells, uneven = _parsed(records, body, len(layout.names), [*spellings, *(f" {x}" for x in spellings)])
    marked = _pattern(_BEFORE_BLANK_OR_HASH, records.delimiter).finditer(records.text)
    doubtful = uneven | np.isin(records.starts[body], [found.end() for found in marked])
    doubtful[0] |= records.written(body[0]).startswith("#")
    if not doubtful.any():
        return cells
    doubtful[np.flatnonzero(~doubtful)[-1:]] = True  # the last row shows which lines are footers
    kept = list(layout.rows(records.lines(body[doubtful])))
    added = [{str(place): x for place, x in enumerate(line.texts) if x not in spellings} for line in kept]
    cells = pa.concat_tables([cells, pa.Table.from_pylist(added, cells.schema)])
    # Back in the order of the file. Arrow's copies of the doubtful rows get the number 0, and go.
    numbers = np.append(np.where(doubtful, 0, records.numbers[body])[~uneven], [line.number for line in kept])
    order = np.argsort(numbers)
    return cells.take(order[numbers[order] > 0])


def _parsed(records: _Records, body: Array, width: int, nulls: list[str]) -> tuple[pa.Table, Array]:
    """The records of this width as columns of text, and which records have another."""
    names, uneven = [str(place) for place in range(width)], np.zeros(len(body), dtype=bool)

    def set_aside(row: pa.csv.InvalidRow) -> str:
        uneven[row.number - 1] = True
        return "skip"

    # Arrow numbers rows only on one thread, and is slow unless a block holds many of them.
    block = min(2**20 + 200 * np.diff(records.starts).max(), 2**30)
    cells = pa.csv.read_csv(
        pa.py_buffer(records.text)[records.starts[body[0]] :],
        pa.csv.ReadOptions(use_threads=False, block_size=block, column_names=names),
        pa.csv.ParseOptions(
            delimiter=records.delimiter,
            newlines_in_values=bool(np.diff(records.numbers).max() > 1),
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pa.csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(names, pa.string()),
            null_values=nulls,
            strings_can_be_null=True,
        ),
    )
    return cells, uneven
