"""Opening a data file of any supported kind."""

import io
import re
from contextlib import suppress
from pathlib import Path

import pyarrow as pa

from featproof.numeric.remedies import remedy
from featproof.readers import matrices
from featproof.readers.archives import require_size, unpacked
from featproof.readers.arff import read_arff
from featproof.readers.decoding import as_utf8
from featproof.readers.delimited import read_delimited
from featproof.readers.frames import as_table, from_arrow
from featproof.readers.options import ReadOptions, listed
from featproof.readers.table import Table, require_cells
from featproof.symbolic.errors import InputError, shorten

BUNDLED = ("breast_cancer", "digits", "iris", "wine")
_LIBSVM = (".libsvm", ".svm", ".svmlight")
_LIBSVM_ROW = re.compile(r"^[ \t]*[-+\d.,eE]+(?:[ \t]+(?:qid|\d+):[-+\w.]+)+[ \t]*(?:#.*)?\r?$", re.MULTILINE)


def read_file(path: Path, options: ReadOptions) -> Table:
    try:
        return _parse(*unpacked(path), path.name, options)
    except (InputError, MemoryError):
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    except Exception as error:  # each library has its own exceptions for a damaged file
        raise InputError(
            f"Cannot read {path.name} as {path.suffix or 'text'}: {shorten(str(error), 200)}."
        ) from error


def read_bundled(name: str) -> Table:
    """One of the data sets that come with scikit-learn."""
    from sklearn import datasets

    if name not in BUNDLED:
        raise InputError(f"scikit-learn's bundled sets are {listed(BUNDLED)}, not {shorten(name)}.")
    bunch = getattr(datasets, f"load_{name}")(as_frame=True)
    return as_table(bunch.data.assign(target=bunch.target_names[bunch.target]), name)


def _parse(content: bytes, suffix: str, source: str, options: ReadOptions) -> Table:
    match suffix:
        case ".parquet" | ".pq":
            return _parquet(content, source)
        case ".xlsx" | ".xlsm" | ".xlsb" | ".xls" | ".ods":
            from featproof.readers.workbooks import read_workbook

            return read_workbook(content, suffix, source, options)
        case ".mat":
            return matrices.read_mat(content, source, options)
        case ".npz":
            return matrices.read_npz(content, source, options)
    text, notes = as_utf8(content, source, options.encoding, remedy("Name another encoding", "encoding"))
    head = text[:100_000].decode(errors="ignore")
    if suffix == ".arff" or re.search(r"^@relation\s", head, re.IGNORECASE | re.MULTILINE):
        table = read_arff(text.decode(), source)
    elif suffix in _LIBSVM or (suffix not in (".csv", ".tsv", ".tab") and _LIBSVM_ROW.search(head)):
        table = matrices.read_libsvm(text.decode(), source)
    else:
        table = read_delimited(text, suffix, source, options)
    table.notes[:0] = notes
    return table


def _parquet(content: bytes, source: str) -> Table:
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(io.BytesIO(content), coerce_int96_timestamp_unit="us", page_checksum_verification=True)
    about = file.metadata
    require_size(sum(about.row_group(index).total_byte_size for index in range(about.num_row_groups)), source)
    require_cells(about.num_rows, about.num_columns, source)
    if not about.num_rows:
        raise InputError(f"{source} has no rows of data.")
    stored = file.read()
    # The times of Spark and Impala are in nanoseconds, which Arrow holds only from 1678 to 2261.
    for name in {one.path for one in file.schema if one.physical_type == "INT96"} & {*stored.column_names}:
        with suppress(pa.ArrowInvalid):
            stored[name].cast(pa.timestamp("ns"))
            exact = ParquetFile(io.BytesIO(content)).read([name])[name]
            stored = stored.set_column(stored.column_names.index(name), name, exact)
    return from_arrow(stored)
