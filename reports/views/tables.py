"""Tables that are quick to read, and CSV that a spreadsheet can open safely."""

import csv
import io
from collections.abc import Iterable, Sequence

from featproof.numeric.exhibits import Grid
from featproof.reports.document import Block, Text


def cut_short(text: str, width: int = 40) -> str:
    """Long names often differ only at their ends, so the middle goes."""
    return text if len(text) <= width else f"{text[: width // 2]}…{text[1 - width // 2 :]}"


def without_constants(table: Grid, optional: Sequence[str]) -> list[Block]:
    """An `optional` column that is the same in all of several rows becomes one sentence under the table."""
    kept, sentences = [], []
    for index, heading in enumerate(table.headings):
        filled = [row[index] for row in table.rows if row[index]]
        if heading in optional and len(filled) > 1 and len(set(filled)) == 1:
            sentences.append(Text(f"{heading} is {filled[0]} throughout."))
        else:
            kept.append(index)
    rows = ([row[index] for index in kept] for row in table.rows)
    return [Grid.of((table.headings[index] for index in kept), rows, table.caption), *sentences]


def as_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    writer = csv.writer(written := io.StringIO())
    writer.writerow(headings)
    writer.writerows(map(_inert, row) for row in rows)
    return written.getvalue()


def _inert(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if is_formula else cell
