"""Weka's ARFF, with dense and sparse rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from featproof.symbolic.errors import InputError, shorten

MAX_CELLS = 500_000_000
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[^\s,{{}}%]+|[,{{}}]")
_JAVA_DATE = {
    "yyyy": "%Y",
    "yy": "%y",
    "MMM": "%b",
    "MM": "%m",
    "dd": "%d",
    "HH": "%H",
    "mm": "%M",
    "ss": "%S",
    "'": "",
}


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: str
    #: The values of a nominal attribute, or a date's format.
    detail: list[str]


def read_arff(text: str, source: str) -> pd.DataFrame:
    lines = ((number, line.strip()) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1))
    lines = ((number, line) for number, line in lines if line and not line.startswith("%"))
    attributes = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if not line.lower().startswith("@relation"):
            attributes.append(_attribute(line, f"Line {number} of {source}"))
    columns: list[tuple[list[int], list[str | None]]] = [([], []) for _ in attributes]
    numbers: list[int] = []
    for number, line in lines:
        for place, value in _cells(line, len(attributes), f"Line {number} of {source}"):
            columns[place][0].append(len(numbers))
            columns[place][1].append(value)
        numbers.append(number)
    if not numbers:
        raise InputError(f"{source} has no rows after @data.")
    if len(numbers) * len(attributes) > MAX_CELLS:
        raise InputError(
            f"{source} spans more than {MAX_CELLS:,} cells. Save it as LIBSVM, which stays sparse."
        )
    series = (
        _column(attribute, *cells, numbers, source)
        for attribute, cells in zip(attributes, columns, strict=True)
    )
    frame = pd.DataFrame(dict(enumerate(series)))
    frame.columns = [attribute.name for attribute in attributes]
    return frame


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if not token.startswith("%")]


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[-1] != token[0]:
        return token
    return re.sub(
        r"\\(.)", lambda escape: {"n": "\n", "t": "\t", "r": "\r"}.get(escape[1], escape[1]), token[1:-1]
    )


def _fields(tokens: list[str]) -> list[list[str]]:
    """Tokens between commas. Without any comma, each token is a field."""
    if "," not in tokens:
        return [[token] for token in tokens]
    fields: list[list[str]] = [[]]
    for token in tokens:
        if token == ",":
            fields.append([])
        else:
            fields[-1].append(token)
    return fields


def _value(field: list[str]) -> str | None:
    return None if field in ([], ["?"]) else " ".join(map(_unquoted, field))


def _attribute(line: str, where: str) -> _Attribute:
    declared = _ATTRIBUTE.fullmatch(line)
    if not declared or not (tokens := _tokens(declared[2])):
        raise InputError(f"{where} should declare an @attribute or begin the @data: {shorten(line)}.")
    name, kind = _unquoted(declared[1]), tokens[0].lower()
    if kind == "{" and tokens[-1] == "}":
        return _Attribute(name, "nominal", [_value(field) or "?" for field in _fields(tokens[1:-1])])
    if kind not in ("numeric", "real", "integer", "string", "date"):
        raise InputError(f"{where} declares the type {shorten(declared[2])}, which featproof does not read.")
    return _Attribute(name, kind, list(map(_unquoted, tokens[1:])))


def _cells(line: str, width: int, where: str) -> list[tuple[int, str | None]]:
    tokens = _tokens(line)
    if "{" in tokens[1:]:
        raise InputError(
            f"{where} gives its row a weight. Put weights in a column, and name it with --weights."
        )
    if tokens[0] == "{" and tokens[-1] == "}":
        fields = _fields([*tokens[1:-1], ","])[:-1] if len(tokens) > 2 else []
        places = [int(field[0]) if len(field) > 1 and field[0].isdecimal() else width for field in fields]
        if max(places, default=0) >= width or len(set(places)) < len(places):
            raise InputError(
                f"{where} should pair distinct indices below {width} with values: {shorten(line)}."
            )
        return [(place, _value(field[1:])) for place, field in zip(places, fields, strict=True)]
    fields = _fields(tokens)
    if len(fields) < width or any(fields[width:]):
        raise InputError(f"{where} has {len(fields)} values, and {width} attributes are declared.")
    return list(enumerate(map(_value, fields[:width])))


def _column(
    attribute: _Attribute, rows: list[int], texts: list[str | None], lines: list[int], source: str
) -> Any:
    """A cell that a sparse row leaves out is 0, which for a nominal attribute is its first value."""
    if attribute.kind == "string":
        return pd.Categorical(pd.Series(texts, index=rows, dtype=object).reindex(range(len(lines))))
    values = list(dict.fromkeys(attribute.detail))
    parse = _parser(attribute.kind, values)
    parsed: dict[str | None, float] = {None: np.nan}
    for text, row in zip(texts, rows, strict=True):
        try:
            if text is not None and text not in parsed:
                parsed[text] = parse(text)
        except (ValueError, KeyError):
            raise InputError(
                f"Line {lines[row]} of {source} has {shorten(str(text))}, which is not a {attribute.kind} "
                f"value that {shorten(attribute.name)} declares."
            ) from None
    filled = np.zeros(len(lines))
    filled[rows] = [parsed[text] for text in texts]
    if attribute.kind == "nominal":
        return pd.Categorical.from_codes(np.nan_to_num(filled, nan=-1).astype(int), values)
    if attribute.kind == "date":
        return pd.to_datetime(filled, unit="s")
    return filled if len(rows) == len(lines) else pd.arrays.SparseArray(filled, fill_value=0.0)


def _parser(kind: str, detail: list[str]) -> Callable[[str], float]:
    """From a cell to a number: a nominal value's index, or a date's seconds from 1970."""
    if kind == "nominal":
        return {
            form: code for code, value in enumerate(detail) for form in (value.strip(), value)
        }.__getitem__
    if kind == "date":
        spelling = (
            re.sub("|".join(_JAVA_DATE), lambda part: _JAVA_DATE[part[0]], " ".join(detail)) or "ISO8601"
        )
        return lambda text: float(pd.to_datetime(text, format=spelling, utc=True).timestamp())
    return float
