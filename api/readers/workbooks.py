"""Excel and OpenDocument workbooks, whose cells keep their types."""

import io
import re
from datetime import date, time, timedelta
from typing import Any

import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum

from featproof.numeric.remedies import remedy
from featproof.readers.archives import zipped
from featproof.readers.columns import as_text
from featproof.readers.grid import COMMENT, Layout, Line
from featproof.readers.options import ReadOptions, listed
from featproof.readers.table import Table, require_cells
from featproof.symbolic.errors import InputError

_DAY_ZERO = {1900: pd.Timestamp("1899-12-31"), 1904: pd.Timestamp("1904-01-01")}
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>')
_UNCOMPUTED = re.compile(rb'<c (?![^>]*t="str")[^>]*><f\b(?:[^>]*/>|[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')


def read_workbook(content: bytes, suffix: str, source: str, options: ReadOptions) -> Table:
    notes = _inspected(content, source) if content.startswith(b"PK") else []
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets = {name: book.get_sheet_by_name(name) for name in names if options.sheet in (None, name)}
    tables = [name for name, sheet in sheets.items() if min(sheet.height, sheet.width) > 1]
    if not sheets or len(tables) > 1:
        raise InputError(f"{source} has the sheets {listed(names)}.{remedy('Name one of them', 'sheet')}")
    sheet = sheets.pop([*tables, *sheets][0])
    rows = _rows(sheet)
    lines = [_line(number, row) for number, row in enumerate(rows, 1)]
    layout = Layout(lines, source, options.header, from_orange=False)
    cells = [rows[line.number - 1] for line in layout.rows(lines[layout.start - 1 :])]
    table = layout.table([_with_long_times(column) for column in zip(*cells, strict=True)], "workbook")
    # calamine gives an error as an empty cell, and only in xlsx can we tell the two apart.
    if suffix not in (".xlsx", ".xlsm") and (blank := (table.values == "").sum()):
        table.notes.append(f"Cells that are empty or show an error, and count as missing: {blank:,}.")
    table.notes += notes
    if skipped := [name for name, other in sheets.items() if other.height]:
        table.notes.append(f"Sheets left out for holding no table: {listed(skipped)}.")
    return table


def _with_long_times(column: tuple[Any, ...]) -> list[Any]:
    """From 24:00 on, a time of day comes as a duration, or as a date just after the workbook's day zero."""
    has_long = any(isinstance(x, timedelta) or (isinstance(x, date) and x.year in _DAY_ZERO) for x in column)
    return list(map(_as_duration, column) if has_long and time in map(type, column) else column)


def _as_duration(cell: Any) -> Any:
    if isinstance(cell, date) and cell.year in _DAY_ZERO:
        return pd.Timestamp(cell) - _DAY_ZERO[cell.year]
    return pd.Timedelta(str(cell)) if isinstance(cell, time) else cell


def _line(number: int, row: list[Any]) -> Line:
    texts = [as_text(cell).strip() for cell in row]
    return Line(number, texts, bool(COMMENT.match(texts[0])))


def _rows(sheet: CalamineSheet) -> list[list[Any]]:
    """Cells that are merged down a column give their value to each of their rows."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left == right < len(row):
                row[left] = rows[top][left]
    return rows


def _inspected(content: bytes, source: str) -> list[str]:
    """Notes on what calamine does not tell. It lays a sheet out in full, so the extent is checked first."""
    archive, uncomputed, errors = zipped(content, source), 0, 0
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]*\.xml", name):
            xml, columns, rows = archive.read(name), {b"A"}, b"0"
            for cell in _FILLED_CELL.finditer(xml):
                columns.add(cell[1])
                rows = cell[2]
            width = max(sum((x - 64) * 26**i for i, x in enumerate(letters[::-1])) for letters in columns)
            require_cells(int(rows), width, source)
            uncomputed += len(_UNCOMPUTED.findall(xml))
            errors += xml.count(b' t="e"')
    notes = [f"Cells of the workbook that show an error, and count as missing: {errors:,}."] if errors else []
    if uncomputed:
        notes.append(
            f"The workbook has {uncomputed:,} formulas with no stored value, which count as missing. "
            "Open it in a spreadsheet program and save it, to compute them."
        )
    return notes
