"""Reading one column: its declared type, or else a guess, and then the options, alike for every source."""

from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from featproof.numeric.arrays import Array
from featproof.numeric.remedies import remedy
from featproof.readers import written_times
from featproof.readers.columns import Column, as_declared
from featproof.readers.guessing import Guesser, Use, first_clash
from featproof.readers.options import ReadOptions, listed
from featproof.readers.table import Table
from featproof.readers.written_numbers import marks, number
from featproof.symbolic.errors import InputError, shorten


class ColumnReader:
    def __init__(self, table: Table, options: ReadOptions) -> None:
        self.options, self.notes, self.guesser = options, table.notes, Guesser(table, options)
        readings = ((word, marks(word)) for word in options.na_words)
        #: The numbers that the user says mean a missing value.
        self.na_numbers = [
            number(word, options.decimal if options.decimal in found else found[0])
            for word, found in readings
            if found
        ]

    def read(self, cells: Any, name: str, use: Use) -> Column:
        declared = as_declared(cells)
        column = self.without_na(declared or self.guesser.column(cells, name, use))
        if use != Use.FEATURE:
            column = column.unordered()
        if column.categories and self.options.case == "fold":
            return _folded(column, column.categories)
        if column.categories and self.options.case is None and not declared:
            self._review_case(column.categories, len(cells), name, use)
        return column

    def is_na(self, numbers: Array) -> Array:
        found = np.zeros(numbers.shape, dtype=bool)
        with np.errstate(over="ignore"):  # the number may be too large for the array's floats
            for value in self.na_numbers:
                found |= numbers == value
        return found

    def without_na(self, column: Column) -> Column:
        words, scale = self.options.na_words, column.scale
        if not words:
            return column
        if scale and scale.kind == "numbers":
            codes = np.flatnonzero(self.is_na(scale.numbers))
        elif scale and isinstance(scale.levels, pd.DatetimeIndex):
            days = written_times.parsed([word.upper() for word in words if len(word) >= 8], "ISO8601")
            codes = np.flatnonzero(scale.levels.isin(days.tz_convert(None)))
        elif (names := scale.levels if scale else column.categories) is not None:
            codes = np.flatnonzero([str(name).strip().casefold() in words for name in names])
        else:
            return column.without(self.is_na(column.values))
        return column.without(np.isin(column.values, codes))

    def _review_case(self, categories: tuple[str, ...], rows: int, name: str, use: Use) -> None:
        """Whether Yes and yes are one value is for the user to say: genotypes Aa and aa are not."""
        keys = [_loosely(text) for text in categories]
        if not (clash := first_clash(keys, categories)):
            return
        message = (
            f"{shorten(name)} has values that differ only in case, spaces or a full stop, such as "
            f"{listed(clash, 3)}."
        )
        merge = remedy("Merge them", "case", "fold")
        if use == Use.LABELS or len(set(keys)) <= rows / 2:
            raise InputError(f"{message}{merge}{remedy('Or keep them apart', 'case', 'keep')}")
        self.notes.append(f"{message} They are kept apart.{merge}")


def _folded(column: Column, categories: tuple[str, ...]) -> Column:
    """Each value takes the commonest of its spellings, or on a tie the one that comes first."""
    codes, first, counts = np.unique(column.values[~np.isnan(column.values)], True, return_counts=True)
    commonest: dict[str, str] = {}
    for code in codes[np.lexsort((first, -counts))].astype(int):
        commonest.setdefault(_loosely(categories[code]), categories[code])
    return column.renamed([commonest.get(_loosely(text)) for text in categories])


def _loosely(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().split()).removesuffix(".")
