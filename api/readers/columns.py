"""One column of a frame as numbers, with anything doubtful about it pointed out."""

from collections import Counter
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
import pandas as pd

from featproof.numeric.arrays import Array
from featproof.readers import cells
from featproof.readers.options import ReadOptions, listed
from featproof.symbolic.errors import InputError, shorten

STRAY_SHARE = 0.1


@dataclass(frozen=True)
class Column:
    """Numbers, with NaN for missing. With `categories` they are codes into it, in sorted order."""

    values: Array
    categories: tuple[str, ...] | None = None
    is_date: bool = False


@dataclass
class ColumnReader:
    options: ReadOptions
    decimal: str | None
    notes: list[str]

    def read(self, series: pd.Series, name: str, categorical: bool, is_target: bool = False) -> Column:
        kind = series.dtype.kind
        if kind == "c":
            raise InputError(f"Column {shorten(name)} holds complex numbers, which have no order.")
        if kind in "iuf":
            return Column(
                series.to_numpy(dtype=float, na_value=np.nan) if series.hasnans else series.to_numpy()
            )
        if kind == "M" and not is_target:
            return Column(cells.seconds(series), is_date=True)
        if kind == "m":
            return Column(series.dt.total_seconds().to_numpy(dtype=float))
        try:
            codes, distinct = pd.factorize(series)
        except TypeError:
            raise InputError(
                f"Column {shorten(name)} holds lists or records. Leave it out with --ignore."
            ) from None
        raw = [
            value.decode(errors="replace") if isinstance(value, bytes) else str(value) for value in distinct
        ]
        texts, missing = [normalize("NFC", text.strip()) for text in raw], cells.missing_words(self.options)
        if padded := [
            text for text, times in Counter(texts).items() if times > 1 and text.casefold() not in missing
        ]:
            self.notes.append(
                f"In {shorten(name)}, values that differ only in spaces are one: {listed(padded, 3)}."
            )
        present = [index for index, text in enumerate(texts) if text.casefold() not in missing]
        rows = np.bincount(codes + 1, minlength=len(texts) + 1)[1:][present]
        declared = isinstance(series.dtype, pd.CategoricalDtype)
        found = self._interpret(
            [texts[index] for index in present], rows, name, categorical, declared, is_target
        )
        lookup = np.full(len(texts) + 1, np.nan, dtype=found.values.dtype)
        lookup[present] = found.values
        return Column(lookup[codes], found.categories, found.is_date)

    def _interpret(
        self, texts: list[str], rows: Array, name: str, categorical: bool, declared: bool, is_target: bool
    ) -> Column:
        """The column's distinct texts, which `rows` counts."""
        words = np.array([not cells.is_number(text) for text in texts], dtype=bool)
        if not words.any() and not (declared or (categorical and not is_target)):
            values = cells.numbers(texts, name, self.decimal)
            if np.isnan(values).any():
                odd = listed(np.array(texts)[np.isnan(values)], 3)
                raise InputError(
                    f"Column {shorten(name)} mixes decimal points and commas, as in {odd}. Mend those."
                )
            return Column(values)
        if not (declared or categorical):
            if (moments := cells.dates(texts, name, self.options.date_format)) is not None:
                return Column(moments, is_date=True)
            stray, numeric = rows[words].sum(), rows[~words].sum()
            odd = listed(np.array(texts)[words], 3)
            if numeric > stray and (
                stray <= max(1, STRAY_SHARE * rows.sum()) or (~words).sum() > 10 * words.sum()
            ):
                raise InputError(
                    f"Column {shorten(name)} holds numbers, and in {stray:,} of its rows {odd}. Mark that "
                    "as missing with --na, or name the column in --categorical or --ignore."
                )
            if numeric:
                self.notes.append(
                    f"{shorten(name)} mixes numbers with words ({odd}), so it is read as categories."
                )
        texts = self._cased(texts, rows, name, is_target)
        categories = sorted(set(texts), key=lambda text: (text.casefold(), text))
        code = {text: index for index, text in enumerate(categories)}
        width = np.float32 if len(categories) < 2**24 else np.float64
        return Column(np.array([code[text] for text in texts], dtype=width), tuple(categories))

    def _cased(self, texts: list[str], rows: Array, name: str, is_target: bool) -> list[str]:
        """Whether Yes and yes are one value is for the user to say: genotypes Aa and aa are not."""
        spellings: dict[str, list[str]] = {}
        for index in np.argsort(-rows, kind="stable"):
            spellings.setdefault(_loosely(texts[index]), []).append(texts[index])
        clash = next(
            (list(dict.fromkeys(forms)) for forms in spellings.values() if len(set(forms)) > 1), None
        )
        if not clash or self.options.case == "keep":
            return texts
        if self.options.case == "fold":
            return [spellings[_loosely(text)][0] for text in texts]
        message = (
            f"{shorten(name)} has values that differ only in case, spaces or a full stop, such as "
            f"{listed(clash, 3)}."
        )
        if is_target or len(spellings) <= rows.sum() / 2:
            raise InputError(f"{message} Merge them with --case fold, or keep them apart with --case keep.")
        self.notes.append(f"{message} They are kept apart; --case fold merges them.")
        return texts


def _loosely(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().split()).removesuffix(".")
