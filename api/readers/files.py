"""Opening a data file of any supported kind."""

import gzip
import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse

from featproof.readers.arff import read_arff
from featproof.readers.delimited import read_delimited
from featproof.readers.grid import read_grid
from featproof.readers.options import ReadOptions, listed
from featproof.symbolic.errors import InputError, shorten

MAX_BYTES = 2**31
MAX_FEATURES = 5_000_000
BUNDLED = ("breast_cancer", "digits", "iris", "wine")
_HEADERLESS = (".data", ".test", ".train")
_LIBSVM_ROW = re.compile(r"^[ \t]*[-+\d.,eE]+(?:[ \t]+(?:qid|\d+):[-+\w.]+)+[ \t]*(?:#.*)?\r?$", re.MULTILINE)


@dataclass(frozen=True)
class Matrix:
    """Features and labels that a file stores apart. Columns are named by number, from `first`."""

    values: Any
    labels: Any
    target: str
    first: int = 1


def read_file(path: Path, options: ReadOptions) -> pd.DataFrame | Matrix:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(
                f"{path.name} is larger than the limit of 2 GiB. Pass its contents as an array instead."
            )
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            raw = b"".join(islice(iter(lambda: file.read(2**24), b""), MAX_BYTES // 2**24 + 1))
        if len(raw) > MAX_BYTES:
            raise InputError(f"{path.name} unpacks to more than the limit of 2 GiB.")
        return _parse(raw, suffix, path.name, options)
    except InputError:
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    except Exception as error:  # each library has its own exceptions for a damaged file
        raise InputError(
            f"Cannot read {path.name} as {suffix or 'text'}: {shorten(str(error), 200)}."
        ) from error


def read_bundled(name: str) -> pd.DataFrame:
    """One of the data sets that come with scikit-learn."""
    from sklearn import datasets

    if name not in BUNDLED:
        raise InputError(f"scikit-learn's bundled sets are {listed(BUNDLED)}, not {shorten(name)}.")
    bunch = getattr(datasets, f"load_{name}")(as_frame=True)
    return bunch.data.assign(target=bunch.target_names[bunch.target])


def _parse(raw: bytes, suffix: str, source: str, options: ReadOptions) -> pd.DataFrame | Matrix:
    if suffix in (".xlsx", ".xlsm", ".npz"):
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise InputError(f"{source} unpacks to more than the limit of 2 GiB.")
    match suffix:
        case ".parquet" | ".pq":
            return pd.read_parquet(io.BytesIO(raw))
        case ".xlsx" | ".xlsm":
            return _workbook(raw, source, options)
        case ".xls" | ".ods":
            raise InputError(
                f"{source} is in a spreadsheet format that featproof does not read. Save it as xlsx or CSV."
            )
        case ".mat":
            return _variables(scipy.io.loadmat(io.BytesIO(raw)), source, options)
        case ".npz":
            return _variables(np.load(io.BytesIO(raw), allow_pickle=False), source, options)
    encodings = [options.encoding] if options.encoding else ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
    decoded = charset_normalizer.from_bytes(raw, cp_isolation=encodings, threshold=10).best()
    if decoded is None or "\0" in (text := str(decoded).removeprefix("\ufeff")):
        raise InputError(
            f"{source} is not text in {' or '.join(encodings)}. Name its encoding with --encoding."
        )
    if suffix == ".arff" or re.search(r"^@relation\s", text[:100_000], re.IGNORECASE | re.MULTILINE):
        return read_arff(text, source)
    if suffix in (".libsvm", ".svm", ".svmlight") or (
        suffix not in (".csv", ".tsv") and _LIBSVM_ROW.search(text[:100_000])
    ):
        return _libsvm(text, source)
    header = False if options.header is None and suffix in _HEADERLESS else options.header
    return read_delimited(text, source, options, header)


def _workbook(raw: bytes, source: str, options: ReadOptions) -> pd.DataFrame:
    sheets = pd.read_excel(io.BytesIO(raw), sheet_name=None, header=None, dtype=object, na_filter=False)
    tables = [name for name, sheet in sheets.items() if min(sheet.shape) > 1] or list(sheets)[:1]
    if options.sheet not in sheets and (options.sheet or len(tables) > 1):
        raise InputError(f"{source} has the sheets {listed(sheets)}. Name one of them with --sheet.")
    rows = sheets[options.sheet or tables[0]].to_numpy().tolist()
    return read_grid(
        enumerate(([str(cell) for cell in row] for row in rows), 1), source, options, options.header
    )


def _variables(stored: Mapping[str, Any], source: str, options: ReadOptions) -> Matrix:
    names = [name for name in stored if not name.startswith("__")]

    def named(wanted: str) -> str:
        if not (found := [name for name in (wanted, wanted.lower(), wanted.upper()) if name in names]):
            raise InputError(
                f"{source} has no variable {shorten(wanted)}, only {listed(names)}. "
                "It needs features in X, and labels in Y or the variable that --target names."
            )
        return found[0]

    target = named(str(options.target or "Y"))
    labels = stored[target].toarray() if scipy.sparse.issparse(stored[target]) else stored[target]
    if labels.dtype == object:  # a MATLAB cell array wraps each label in an array of its own
        labels = np.array(["".join(map(str, np.ravel(cell))) for cell in labels.ravel()])
    return Matrix(stored[named("X")], np.squeeze(labels), target)


def _libsvm(text: str, source: str) -> Matrix:
    from sklearn.datasets import load_svmlight_file

    values, labels = load_svmlight_file(io.BytesIO("\n".join(text.splitlines()).encode()), zero_based=True)
    if values.shape[1] > MAX_FEATURES:
        raise InputError(f"{source} has {values.shape[1]:,} features; the limit is {MAX_FEATURES:,}.")
    first = 0 if 0 in values.indices else 1
    return Matrix(values[:, first:], labels, "label", first)
