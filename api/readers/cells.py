"""What a column of text holds: numbers as people write them, dates, or categories."""

import re
from collections.abc import Iterable
from itertools import product
from unicodedata import normalize

import numpy as np
import pandas as pd

from featproof.numeric.arrays import Array
from featproof.readers.options import ReadOptions, listed
from featproof.symbolic.errors import InputError, shorten

MISSING = ("", "?", "na", "n/a", "#n/a", "nan", "null", "<na>")


def _number_pattern(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{grouping} '’]\d{{3}})+|\d+"
    return re.compile(
        rf"[+-]?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?|[+-]?[iI]nf", re.ASCII
    )


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_UNIT = re.compile(r"\s?[$€£¥%]\s?")
_DAYS = [
    *(f"%Y{s}%m{s}%d" for s in "/."),
    *(
        f"{x}{s}{y}{s}{year}"
        for (x, y), s, year in product([("%d", "%m"), ("%m", "%d")], "/.-", ("%Y", "%y"))
    ),
    *(f"%d{s}{month}{s}{year}" for s, month, year in product(" -", ("%b", "%B"), ("%Y", "%y"))),
    *(f"{month} %d{comma} %Y" for month, comma in product(("%b", "%B"), (",", ""))),
]
_DATE_FORMATS = [
    "ISO8601",
    *(day + time for time in ("", " %H:%M", " %H:%M:%S", " %I:%M %p") for day in _DAYS),
]
_DATE_LIKE = re.compile(r"\d{1,4}[-/. ]\w{1,9}[-/. ]\d{1,4}\b|[A-Za-z]{3,9} \d{1,2},? \d{4}")


def missing_words(options: ReadOptions) -> set[str]:
    extra = options.na.split(",") if isinstance(options.na, str) else options.na
    return {*MISSING, *(str(word).strip().casefold() for word in extra)}


def _bare(text: str) -> str:
    """Without a currency or percent sign, and with an accountant's (1.5) as -1.5."""
    text = _UNIT.sub("", normalize("NFKC", text).replace("−", "-"), count=1)
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text


def is_number(text: str) -> bool:
    return any(pattern.fullmatch(_bare(text)) for pattern in _NUMBER.values())


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that more of these texts can only be read with; None if none tells."""
    votes = 0
    for text in texts:
        if "," in text or "." in text:
            votes += bool(_NUMBER[","].fullmatch(_bare(text))) - bool(_NUMBER["."].fullmatch(_bare(text)))
    return "," if votes > 0 else "." if votes < 0 else None


def numbers(texts: list[str], name: str, file_mark: str | None) -> Array:
    """Each text's number, or NaN if it is not one."""
    mark = decimal_mark(texts) or file_mark
    if mark is None and (unclear := next((text for text in texts if "," in text and is_number(text)), None)):
        raise InputError(
            f"Column {shorten(name)} has {unclear!r}, in which the comma may mark decimals or thousands. "
            "Name the decimal mark with --decimal , or --decimal ."
        )
    mark = mark or "."
    plain = (
        re.sub(rf"[^\w+{mark}-]", "", text) if _NUMBER[mark].fullmatch(text) else "nan"
        for text in map(_bare, texts)
    )
    return np.array([float(text.replace(",", ".")) for text in plain])


def dates(texts: list[str], name: str, date_format: str | None) -> Array | None:
    """Seconds from 1970, or None if the texts are not dates."""
    like = [bool(_DATE_LIKE.match(text)) for text in texts]
    if sum(like) <= len(texts) / 2 and not date_format:
        return None
    example = texts[like.index(True)] if any(like) else texts[0]
    readings = {}
    for spelling in [date_format] if date_format else _DATE_FORMATS:
        try:
            if pd.notna(pd.to_datetime(example, format=spelling, errors="coerce", utc=True)):
                readings[spelling] = seconds(
                    pd.to_datetime(pd.Series(texts), format=spelling, errors="coerce", utc=True)
                )
        except (ValueError, re.error) as error:
            raise InputError(f"--date-format {shorten(spelling)} cannot be used: {error}.") from None
    if not readings:
        return dates(texts, name, None) if date_format else None
    whole = {spelling: values for spelling, values in readings.items() if not np.isnan(values).any()}
    if not whole:
        unread = np.isnan(min(readings.values(), key=lambda values: np.isnan(values).sum()))
        raise InputError(
            f"Column {shorten(name)} has dates like {example!r}, and also "
            f"{listed(np.array(texts)[unread], 3)}. "
            "Mend those, mark them as missing with --na, or use --categorical or --ignore."
        )
    first, *others = whole.values()
    if any(not np.array_equal(first, other) for other in others):
        raise InputError(
            f"Column {shorten(name)} has dates like {example!r}, which can be read day first or month first. "
            f"Say which with --date-format {' or '.join(map(repr, whole))}."
        )
    return first


def seconds(moments: pd.Series) -> Array:
    origin = pd.Timestamp(0, unit="s", tz=moments.dt.tz and "UTC")
    return (moments - origin).dt.total_seconds().to_numpy(dtype=float)  # type: ignore[no-any-return]
