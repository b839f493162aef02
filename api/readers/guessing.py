"""The one place where a type is guessed: for a column of text, or of text among typed cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from itertools import islice
from numbers import Real
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from featproof.numeric.arrays import Array
from featproof.numeric.remedies import remedy
from featproof.readers import written_numbers as written
from featproof.readers import written_times
from featproof.readers.columns import Column, as_text, of_names, of_numbers, of_times
from featproof.readers.options import ReadOptions, listed
from featproof.readers.table import Table, column_at
from featproof.symbolic.errors import InputError, shorten

STRAY_SHARE = 0.1
_MAY_HAVE_ORDER = re.compile(r"[-+<>≤≥~($€£]?\s?\d|.{0,12}\b(19|20)\d\d$")
_BELOW_THOUSAND = r"^-?\d{2,3}$"


class Use(Enum):
    """What the user has said that a column is."""

    FEATURE = auto()
    CATEGORIES = auto()
    LABELS = auto()


@dataclass
class Guesser:
    table: Table
    options: ReadOptions

    def column(self, cells: Any, name: str, use: Use) -> Column:
        """What Arrow does not convert is judged by its distinct values, of which only text is read."""
        if isinstance(cells, pd.arrays.ArrowExtensionArray):  # from a text file
            texts = pa.chunked_array(pa.array(cells))
            if use == Use.FEATURE and (numbers := self.plain_numbers(texts)) is not None:
                return Column(numbers)
            cells = pd.arrays.ArrowExtensionArray(pc.utf8_trim_whitespace(texts))
        else:
            cells = np.asarray(cells, dtype=object)
        try:
            codes, distinct = pd.factorize(cells)
        except TypeError:
            raise _unusable(name, "lists or records") from None
        values = [as_text(x).strip() if isinstance(x, str | bytes) else x for x in distinct.tolist()]
        missing = self._missing_words(values, name, use)
        present = np.array(
            [not isinstance(x, str) or x.casefold() not in missing for x in values], dtype=bool
        )
        codes = np.append(np.where(present, np.cumsum(present) - 1, -1), -1)[codes]
        values = [value for value, kept in zip(values, present.tolist(), strict=True) if kept]
        return self._typed(values, np.bincount(codes + 1)[1:], name, use).take(codes)

    def plain_numbers(self, texts: pa.ChunkedArray) -> Array | None:
        """A text file's cells as numbers, if Arrow converts them and they cannot be dates, thousands, or
        codes like 0231."""
        mark = self.options.decimal or self._file_mark
        if _any_match(texts[:200], r"^\s|\s$"):
            texts = pc.ascii_trim_whitespace(texts)
        points = mark != "." and pc.any(pc.match_substring(texts, ".")).as_py()
        if self.options.date_format or (points and (mark == "," or _any_match(texts, _BELOW_THOUSAND))):
            return None
        numbers = written.converted(pc.replace_substring(texts, ",", ".") if mark == "," else texts)
        # Only a number from 1 up, or one that begins with 00, has a zero that it does not need.
        if numbers is None or _any_start(texts.filter(numbers >= 1), "0") or _any_start(texts, "00"):
            return None
        return numbers

    def _missing_words(self, values: list[Any], name: str, use: Use) -> set[str]:
        """A frame has its own mark for a missing value, so among its words NA is one more word."""
        if self.table.origin != "typed":
            return self.options.missing_words
        certain = {"", "?", *self.options.na_words} & self.options.missing_words
        texts = [x for x in values if isinstance(x, str) and x.casefold() not in certain]
        doubtful = [text for text in texts if text.casefold() in self.options.missing_words]
        others = [text for text in texts if text not in doubtful][:100]
        measured = sum(written.is_number(text) or written_times.looks_like_time(text) for text in others)
        if not doubtful or (use != Use.CATEGORIES and measured >= len(others) / 2):
            return self.options.missing_words
        self.table.notes.append(
            f"In {shorten(name)}, the text {listed(doubtful)} is a value like any other."
            f"{remedy('Mark it as missing', 'na')}"
        )
        return certain

    def _typed(self, values: list[Any], counts: Array, name: str, use: Use) -> Column:
        """The column of these distinct values, which `counts` counts."""
        texts = [value for value in values if isinstance(value, str)]
        kinds = set(map(type, values)) - {str}
        if any(issubclass(kind, complex | np.complexfloating) for kind in kinds):
            raise _unusable(name, "complex numbers, which have no order")
        spelling = self.options.date_format
        if spelling and use == Use.FEATURE and all(issubclass(kind, date) for kind in kinds):
            times = written_times.in_format(texts, name, spelling)
            if times is not None:
                return of_times(_moments(_merged(values, times)))
        if all(map(_is_numeric, kinds)) and (numbers := self._numbers(texts, name, use)) is not None:
            try:
                column = of_numbers(_merged(values, numbers) if kinds else numbers)
            except OverflowError:
                raise _unusable(name, "numbers past the limit of 1e308") from None
            if not self._are_codes(values, column, name, use):
                return column
        elif use == Use.FEATURE:
            if (times := self._times(values, texts, kinds, name)) is not None:
                return of_times(times)
            if not kinds and (found := written.without_unit(texts)):
                self.table.notes.append(f"{shorten(name)} is read as numbers, in the unit {found[1]!r}.")
                return of_numbers(self._numbers(found[0], name, use))
            self._review_words(values, counts, name)
        return self._categories(values, name, use)

    def _numbers(self, texts: list[str], name: str, use: Use) -> Any:
        """The texts as numbers, or None if any is not one."""
        plain = written.converted(texts)
        if use == Use.CATEGORIES or (plain is None and not all(map(written.is_number, texts))):
            return plain
        mark = self._mark(texts, name)
        if plain is not None and mark == ".":
            return plain
        if odd := [text for text in texts if mark not in written.marks(text)]:
            raise InputError(
                f"Column {shorten(name)} mixes decimal points and commas, as in {listed(odd, 3)}. Mend those."
            )
        numbers = [written.number(text, mark) for text in texts]
        signs = {written.sign(text): text for text, value in zip(texts, numbers, strict=True) if value}
        if len(signs) > (1 if "%" in signs or "" not in signs else 2):
            raise InputError(
                f"Column {shorten(name)} mixes units, as in {listed(signs.values())}. Mend those."
            )
        return numbers

    def _mark(self, texts: list[str], name: str) -> str:
        """The column's decimal mark. If either fits, as in 1.234: the user's, or else the file's."""
        if mark := next(self._telling_marks(texts), None):
            return mark
        example = next((text for text in texts if "," in text or "." in text), "")
        if _may_be_choices(example) and (self.options.decimal or self._file_mark) != ",":
            raise InputError(
                f"Column {shorten(name)} has {example!r}, which may be a number or a list of choices."
                f"{remedy('Read it as a number', 'decimal', ',')}{remedy('Or as a category', 'categorical')}"
            )
        if self.options.decimal or not example:
            return self.options.decimal or "."
        if self._file_mark == "," and "." in example:
            self.table.notes.append(
                f"Other columns have decimal commas, so in {shorten(name)} the point of {example!r} is read "
                f"as marking thousands.{remedy('Overrule that', 'decimal', '.')}"
            )
        # Beside 987, 1.234 may well be the larger.
        doubtful = "," in example or any(re.match(_BELOW_THOUSAND, text) for text in texts)
        if doubtful and not self._file_mark:
            raise InputError(
                f"Column {shorten(name)} has {example!r}, whose mark may set off decimals or thousands."
                f"{remedy('Name the decimal mark', 'decimal', '.', ',') or ' Convert it to numbers.'}"
            )
        return self._file_mark or "."

    def _telling_marks(self, texts: Iterable[str]) -> Iterator[str]:
        """The mark of each text that can only be a number with that one."""
        for text in (text for text in texts if "," in text or "." in text):
            if len(marks := written.marks(text)) == 1 and not (
                self.table.may_list_choices and _may_be_choices(text)
            ):
                yield marks[0]

    @cached_property
    def _file_mark(self) -> str | None:
        """The decimal mark that most of the first rows' text can only be read with."""
        if self.table.origin == "typed":
            return None
        columns = range(min(self.table.values.shape[1], 200))
        cells = np.column_stack([column_at(self.table.values, place)[:2000] for place in columns]).ravel()
        votes = Counter(islice(self._telling_marks(x.strip() for x in cells if isinstance(x, str)), 2000))
        return None if votes["."] == votes[","] else votes.most_common(1)[0][0]

    def _are_codes(self, values: list[Any], numbers: Column, name: str, use: Use) -> bool:
        """Whether texts that read as numbers are names all the same, as 0231 and 231 may be."""
        padded = any(isinstance(value, str) and re.match(r"0\d", value) for value in values)
        if use != Use.FEATURE and padded:
            return True
        loose_text = use == Use.FEATURE and self.table.origin == "text"
        if (loose_text and not padded) or len(np.unique(numbers.values)) == len(values):
            return False
        spellings = [as_text(value) for value in values]
        if use != Use.CATEGORIES:  # +1, 1 and 1.0 are how programs differ, not how codes do
            spellings = [re.sub(r"^\+|[.,]0+$|^-(?=[0.,]+$)", "", text) for text in spellings]
        if not (alike := first_clash(numbers.values.tolist(), spellings)):
            return False
        if loose_text:
            said = f"are read as one number.{remedy('Keep them apart', 'categorical')}"
            self.table.notes.append(f"In {shorten(name)}, {listed(alike, 3)} {said}")
        elif use != Use.CATEGORIES:
            said = "are different texts, so its values are read as names and not as numbers."
            self.table.notes.append(f"In {shorten(name)}, {listed(alike, 3)} {said}")
        return not loose_text

    def _times(self, values: list[Any], texts: list[str], kinds: set[type], name: str) -> Any:
        """The values as times of one kind, or None if they are not."""
        if not texts and any(all(issubclass(kind, one) for kind in kinds) for one in (time, timedelta)):
            return values
        if not all(issubclass(kind, date | np.datetime64) for kind in kinds):
            return None
        times = written_times.guessed(texts, name, self.table.notes) if texts else []
        if not kinds:
            return times
        if not texts or isinstance(times, pd.DatetimeIndex):
            return _moments(_merged(values, times))
        if len(texts) < len(values) / 2:
            example = next(value for value in values if not isinstance(value, str))
            raise written_times.stray_among_dates(name, example, texts)
        return None

    def _review_words(self, values: list[Any], counts: Array, name: str) -> None:
        """Refuses a stray word among numbers, and points out categories that may have had an order."""
        numeric = np.array(
            [written.is_number(x) if isinstance(x, str) else _is_numeric(type(x)) for x in values]
        )
        words = [as_text(value) for value, is_number in zip(values, numeric, strict=True) if not is_number]
        stray = counts[~numeric].sum()
        few = stray <= max(1, STRAY_SHARE * counts.sum()) or numeric.sum() > 10 * len(words)
        if few and counts[numeric].sum() > stray:
            raise InputError(
                f"Column {shorten(name)} holds numbers, and in {stray:,} of its rows {listed(words, 3)}."
                f"{remedy('Mark that as missing', 'na') or ' Mend that.'}"
                f"{remedy('Or read the column as categories', 'categorical')}"
            )
        if numeric.any():
            self.table.notes.append(
                f"{shorten(name)} mixes numbers with words ({listed(words, 3)}), so it is read as categories."
            )
        elif len(words) > 2 and sum(bool(_MAY_HAVE_ORDER.match(word)) for word in words) > len(words) / 2:
            self.table.notes.append(
                f"{shorten(name)} has values like {listed(words[:2])}, read as categories in no order."
            )

    def _categories(self, values: list[Any], name: str, use: Use) -> Column:
        names = [normalize("NFC", as_text(value)) for value in values]
        if padded := [text for text, times in Counter(names).items() if times > 1]:
            self.table.notes.append(
                f"In {shorten(name)}, values that differ only in spaces are one: {listed(padded, 3)}."
            )
        if self.options.case != "keep" and {text.casefold() for text in names} <= {"true", "false"}:
            names = [text.capitalize() for text in names]
        return of_names(names)


def first_clash(keys: Iterable[object], texts: Iterable[str]) -> list[str]:
    """The first few different texts that share a key, if any do."""
    sharing: dict[object, dict[str, None]] = {}
    for key, text in zip(keys, texts, strict=True):
        sharing.setdefault(key, {})[text] = None
    return next((list(texts) for texts in sharing.values() if len(texts) > 1), [])


def _may_be_choices(text: str) -> bool:
    """Whether it is like two ticked boxes of a survey: numbered from 1, and either in order or few."""
    if not re.fullmatch(r"[1-9]\d?,[1-9]\d?", text):
        return False
    first, second = map(int, text.split(","))
    return first < second or second < first < 10


def _any_match(texts: pa.Array, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(texts, pattern)).as_py())


def _any_start(texts: pa.Array, start: str) -> bool:
    return bool(pc.any(pc.starts_with(texts, start)).as_py())


def _is_numeric(kind: type) -> bool:
    return issubclass(kind, Real | Decimal) and not issubclass(kind, bool | np.timedelta64)


def _merged(values: list[Any], readings: Any) -> list[Any]:
    """The values, with each text replaced by its reading."""
    remaining = iter(readings)
    return [next(remaining) if isinstance(value, str) else value for value in values]


def _moments(values: list[Any]) -> pd.DatetimeIndex:
    """In UTC, and in nanoseconds only if need be, since those span only the years 1678 to 2261."""
    stamps = [pd.Timestamp(value) for value in values]
    unit = "ns" if any(stamp.nanosecond for stamp in stamps) else "us"
    return pd.DatetimeIndex(np.array([stamp.as_unit(unit).to_datetime64() for stamp in stamps]))


def _unusable(name: str, what: str) -> InputError:
    return InputError(f"Column {shorten(name)} holds {what}.{remedy('Leave it out', 'ignore')}")
