"""One typed table, written to each format and frame that featproof reads."""

import io

import dask.dataframe as dd
import h5py
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import scipy.sparse
import xlwt


def rows_of(frame):
    cells = frame.astype(object).where(frame.notna(), None)
    return [list(frame.columns), *cells.to_numpy().tolist()]


def xlsx(rows, merge=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if merge:
        book.active.merge_cells(merge)
    book.save(file := io.BytesIO())
    return file.getvalue()


def xls(rows):
    book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="YYYY-MM-DD hh:mm:ss")
    sheet = book.add_sheet("data")
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell, *[as_date] * isinstance(cell, pd.Timestamp))
    book.save(file := io.BytesIO())
    return file.getvalue()


def arff(frame):
    def quoted(text):
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'"

    def declared(column):
        if isinstance(column.dtype, pd.CategoricalDtype):
            return "{" + ",".join(map(quoted, column.cat.categories)) + "}"
        return "date" if column.dtype.kind == "M" else "numeric"

    def cell(value):
        if isinstance(value, pd.Timestamp):
            return value.isoformat()
        return "?" if value is None else quoted(value) if isinstance(value, str) else str(value)

    header = "".join(f"@attribute {quoted(name)} {declared(frame[name])}\n" for name in frame)
    return f"@relation r\n{header}@data\n" + "\n".join(",".join(map(cell, row)) for row in rows_of(frame)[1:])


def mat_73(**variables):
    """MATLAB 7.3 is HDF5 behind a header, with arrays transposed and text as UTF-16 code units."""

    def store(group, name, value):
        if scipy.sparse.issparse(value):
            item, kind = group.create_group(name), "double"
            item.update(data=value.data, ir=value.indices.astype("u8"), jc=value.indptr.astype("u8"))
            item.attrs["MATLAB_sparse"] = np.uint64(value.shape[0])
        elif isinstance(value, str):
            item, kind = group.create_dataset(name, data=[[ord(x)] for x in value], dtype="u2"), "char"
        elif isinstance(value, list):
            cells = [store(group.require_group("#refs#"), f"{name}{i}", x).ref for i, x in enumerate(value)]
            item, kind = group.create_dataset(name, data=[cells], dtype=h5py.ref_dtype), "cell"
        else:
            item, kind = group.create_dataset(name, data=value.T, compression="gzip"), "double"
        item.attrs["MATLAB_class"] = np.bytes_(kind)
        return item

    with h5py.File(file := io.BytesIO(), "w", userblock_size=512) as root:
        for name, value in variables.items():
            store(root, name, value)
    return b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM" + file.getvalue()[128:]


def as_polars(frame):
    """With each ordered Categorical as an Enum, which is polars' ordered type."""
    ordered = [name for name in frame if getattr(frame[name].dtype, "ordered", False)]
    return pl.from_pandas(frame).with_columns(
        pl.col(name).cast(pl.String).cast(pl.Enum(frame[name].cat.categories.tolist())) for name in ordered
    )


def polars_parquet(frame):
    as_polars(frame).write_parquet(file := io.BytesIO())
    return file.getvalue()


#: Each holds every type.
TYPED = {
    "pandas with Arrow types": lambda frame: pa.Table.from_pandas(frame).to_pandas(
        types_mapper=pd.ArrowDtype
    ),
    "Arrow table": pa.Table.from_pandas,
    "Arrow batch": pa.RecordBatch.from_pandas,
    "polars": as_polars,
    "lazy polars": lambda frame: as_polars(frame).lazy(),
    "dask": lambda frame: dd.from_pandas(frame, npartitions=2),
    "pandas.parquet": lambda frame: frame.to_parquet(),
    "polars.parquet": polars_parquet,
}
