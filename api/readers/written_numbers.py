"""Numbers as people write them: with either decimal mark, thousands separators, signs and units."""

import re
from unicodedata import normalize

import numpy as np
import pyarrow as pa

from featproof.numeric.arrays import Array
from featproof.readers.columns import EXACT


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{grouping} '’]\d{{3}})+|[1-9]\d?(?:[{grouping}]\d\d)+[{grouping}]\d{{3}}|\d+"
    return re.compile(
        rf"[+-]?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[+-]?\d+)?|[+-]?inf(?:inity)?",
        re.ASCII | re.IGNORECASE,
    )


_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_SIGN = re.compile(r"\s?([$€£¥%])\s?")
_WITH_UNIT = re.compile(r"(.{0,40}?\d)\s?((?:[^\W\d_]|°)[^\s\d]{0,11}[23]?)")


def _bare(text: str) -> str:
    """Without a currency or percent sign, and with an accountant's (1.5) or 1.5- as -1.5."""
    text = _SIGN.sub("", normalize("NFKC", text).replace("−", "-"), count=1)
    if text.startswith("(") and text.endswith(")"):
        return f"-{text[1:-1]}"
    return f"-{text[:-1]}" if text.endswith("-") else text


def marks(text: str) -> list[str]:
    """The decimal marks with which the text is a number: none, one, or both as for 12 and 1,234."""
    bare = _bare(text)
    return [mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(bare)]


def is_number(text: str) -> bool:
    return bool(marks(text))


def converted(texts: list[str] | pa.ChunkedArray) -> Array | None:
    """All at once, if each is a number as programs write it, and no float would round a whole number."""
    try:
        cells = pa.array(texts, pa.string()) if isinstance(texts, list) else texts
        cells[:200].cast(pa.float64())  # to refuse words quickly
        numbers: Array = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except (pa.ArrowInvalid, UnicodeError):
        return None
    large = cells.filter(~(np.abs(numbers) < EXACT)).drop_null()
    return numbers if all("e" in text.lower() for text in large.to_pylist()) else None


def number(text: str, mark: str) -> int | float:
    """The value of a text that is a number with this mark. Whole numbers stay exact."""
    digits = re.sub(rf"[^\w+{mark}-]", "", _bare(text)).replace(",", ".")
    whole = re.fullmatch(r"([+-]?\d{1,300})(\.0*)?", digits)
    return int(whole[1]) if whole else float(digits)


def sign(text: str) -> str:
    """Its currency or percent sign, if any."""
    found = _SIGN.search(text)
    return found[1] if found else ""


def without_unit(texts: list[str]) -> tuple[list[str], str] | None:
    """The numbers and the unit, if every text is a number and then the same unit, as in 70.5 kg."""
    numbers, units = [], set()
    for text in texts:
        if not (parts := _WITH_UNIT.fullmatch(text)) or not is_number(parts[1]):
            return None
        numbers.append(parts[1])
        units.add(parts[2])
    return (numbers, units.pop()) if len(units) == 1 else None
