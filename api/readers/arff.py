"""Weka's ARFF, with dense and sparse rows and row weights, and KEEL's additions to its header."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from featproof.readers import java_dates
from featproof.readers.columns import EXACT
from featproof.readers.table import Table, require_cells
from featproof.symbolic.errors import InputError, shorten

WEIGHT = "row weight"
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{|[a-z]+)(.*)", re.IGNORECASE)
_ROLE = re.compile(r"@(in|out)puts?\s(.*)", re.IGNORECASE)
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^\s,{{}}%]+|[^%])*+")
_WORD = re.compile(rf"{_QUOTED}|[^\s,]+")
_BEFORE_COMMA = re.compile(rf"((?:{_WORD.pattern}|\s)*+),")
_WEIGHT = re.compile(r"(?<=.)\{\s*([^\s{}]+)\s*\}$")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
#: Only when unquoted. The second is KEEL's.
_MISSING = ("", "?", "<null>")


@dataclass
class _Attribute:
    name: str
    kind: str
    #: The values of a nominal attribute.
    values: list[str] = field(default_factory=list)
    date_format: str = ""
    #: The text in each row that gives it a value, or None where that is missing.
    texts: dict[int, str | None] = field(default_factory=dict)


def read_arff(text: str, source: str) -> Table:
    uncommented = (_BEFORE_COMMENT.findall(line)[0].strip() for line in re.split(r"\r\n?|\n", text))
    lines = ((number, line) for number, line in enumerate(uncommented, 1) if line)
    attributes, inputs, outputs = _header(lines, source)
    numbers: list[int] = []
    weights = _Attribute(WEIGHT, "numeric")
    for row, (number, line) in enumerate(lines):
        where = f"Line {number} of {source}"
        weight = _WEIGHT.search(line)  # a row may end with its weight in braces, and otherwise weighs 1
        weights.texts[row] = weight[1] if weight else "1"
        values = line[: weight.start()].rstrip().removesuffix(",").rstrip() if weight else line
        for place, value in _cells(values, len(attributes), where):
            attributes[place].texts[row] = None if value in _MISSING else _unquoted(value, where)
        numbers.append(number)
    if not numbers:
        raise InputError(f"{source} has no rows after @data.")
    require_cells(len(numbers), len(attributes), source)

    table = Table(None, target=outputs[-1] if outputs else None)
    table.ignored = set(range(len(attributes))) - {*inputs, table.target} if inputs else set(outputs[:-1])
    if any(_number(str(text)) != 1 for text in set(weights.texts.values())):
        table.weights = len(attributes)
        attributes.append(weights)
    table.names = [attribute.name for attribute in attributes]
    table.values = pd.DataFrame(
        {place: _column(one, numbers, source) for place, one in enumerate(attributes)}
    )
    return table


def _header(lines: Iterator[tuple[int, str]], source: str) -> tuple[list[_Attribute], list[int], list[int]]:
    """The attributes, and the places of those that KEEL names as inputs and as outputs."""
    attributes: list[_Attribute] = []
    roles: dict[str, list[int]] = {"in": [], "out": []}
    for number, line in lines:
        where = f"Line {number} of {source}"
        if line.lower().startswith("@data"):
            break
        if role := _ROLE.fullmatch(line):
            places = {attribute.name: place for place, attribute in enumerate(attributes)}
            for name in _names(role[2], where):
                if name not in places:
                    raise InputError(f"{where} names {shorten(name)}, which no @attribute declares.")
                roles[role[1].lower()].append(places[name])
        elif not line.lower().startswith("@relation"):
            attributes.append(_attribute(line, where))
    return attributes, roles["in"], roles["out"]


def _attribute(line: str, where: str) -> _Attribute:
    if not (declared := _ATTRIBUTE.fullmatch(line)):
        raise InputError(f"{where} should declare an @attribute or begin the @data: {shorten(line)}.")
    name, kind, rest = _unquoted(declared[1], where), declared[2].lower(), declared[3].strip()
    if kind == "{" and rest.endswith("}"):
        return _Attribute(name, "nominal", _names(rest[:-1], where))
    if kind in ("numeric", "real", "integer", "string"):
        return _Attribute(name, "string" if kind == "string" else "numeric")
    if kind == "date":
        try:
            return _Attribute(name, kind, date_format=java_dates.strptime_format(_unquoted(rest, where)))
        except ValueError as error:
            raise InputError(
                f"{where} has {error} in a date format, which featproof does not read."
            ) from None
    raise InputError(f"{where} declares {shorten(declared[2] + declared[3])}, which featproof does not read.")


def _fields(text: str) -> list[str]:
    """The values between commas. Without any comma, spaces separate them."""
    fields = _BEFORE_COMMA.findall(text + ",")
    return list(map(str.strip, fields)) if len(fields) > 1 else _WORD.findall(text)


def _names(text: str, where: str) -> list[str]:
    return [_unquoted(name, where) for name in _fields(text) if name]


def _unquoted(text: str, where: str) -> str:
    if not text.startswith(("'", '"')):
        return " ".join(text.split())
    if not text[1:].endswith(text[0]):
        raise InputError(f"{where} opens a quote and does not close it: {shorten(text)}.")
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text[1:-1])


def _cells(line: str, width: int, where: str) -> Iterable[tuple[int, str]]:
    if line.startswith("{"):
        inside, closed, rest = line[1:].rpartition("}")
        if not closed or rest.strip(", \t"):
            raise InputError(f"{where} opens a sparse row and does not end with its brace: {shorten(line)}.")
        pairs = [pair.split(maxsplit=1) for pair in _fields(inside + ",")[:-1] if pair]
        cells = {int(pair[0]): pair[1] for pair in pairs if len(pair) > 1 and pair[0].isdecimal()}
        if max(cells, default=0) >= width or len(cells) < len(pairs):
            raise InputError(
                f"{where} should pair distinct indices below {width} with values: {shorten(line)}."
            )
        return cells.items()
    fields = _fields(line)
    if len(fields) < width and "\t" in line:  # commas and tabs both separate values
        fields = _WORD.findall(line)
    if len(fields) < width or any(fields[width:]):
        raise InputError(f"{where} has {len(fields)} values, and {width} attributes are declared.")
    return enumerate(fields[:width])


def _column(attribute: _Attribute, lines: list[int], source: str) -> Any:
    """A cell that a sparse row leaves out is 0: a nominal attribute's first value, or the start of 1970."""
    texts = list(set(attribute.texts.values()) - {None})
    readings, left_out = _readings(attribute, texts)
    reading = dict(zip(texts, readings, strict=True))
    for row, text in attribute.texts.items():
        if text is not None and reading[text] is None:
            raise InputError(
                f"Line {lines[row]} of {source} has {shorten(text)}, "
                f"which is not a {attribute.kind} value that {shorten(attribute.name)} declares."
            )
    values = np.full(len(lines), left_out, dtype=object)
    values[list(attribute.texts)] = list(map(reading.get, attribute.texts.values()))
    if attribute.kind == "date":
        return pd.to_datetime(values, utc=True)
    if attribute.kind != "numeric":
        return pd.Categorical(values)
    if int in map(type, readings):
        return values
    sparse = len(attribute.texts) < len(lines)
    return pd.arrays.SparseArray(values.astype(float), fill_value=0.0) if sparse else values.astype(float)


def _readings(attribute: _Attribute, texts: list[Any]) -> tuple[list[Any], Any]:
    """Each text's value, or None if it has none, and the value of a cell that is left out."""
    if attribute.kind == "numeric":
        return list(map(_number, texts)), 0.0
    if attribute.kind == "date":
        moments = java_dates.moments(texts, attribute.date_format)
        return [None if one is pd.NaT else one for one in moments], pd.Timestamp(0, unit="s", tz="UTC")
    if attribute.kind == "string":
        return texts, None
    known = {value.strip(): value for value in attribute.values} | {one: one for one in attribute.values}
    return list(map(known.get, texts)), next(iter(attribute.values), None)


def _number(text: str) -> int | float | None:
    """An int only where a float would round it."""
    try:
        value = float(text)
    except ValueError:
        return None
    return int(text) if EXACT <= abs(value) < np.inf and text.lstrip("+-").isdecimal() else value
