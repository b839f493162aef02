"""What surveys, spreadsheets and databases export, and files that did not arrive whole."""

import io
from datetime import datetime, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest
import scipy.io
import xlwt

import featproof

from support import writers

Y = list("aabb")


def best(ranking):
    return ranking.ranking[0].score, ranking.ranking[0].split


def saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


def csv_of(rows, **options):
    return pd.DataFrame(rows).to_csv(index=False, header=False, **options)


QUESTIONS = [["Q1", "Q2"], ["How old are you,\nin years?", "Which?"], ['{"ImportId":"QID1"}'] * 2]
SURVEYS = {
    "d.csv": csv_of,
    "d.tsv": lambda rows: csv_of(rows, sep="\t").encode("utf-16"),
    "d.xlsx": writers.xlsx,
}


@pytest.mark.parametrize("name", SURVEYS)
def test_a_surveys_questions_and_ids_are_skipped_with_a_note(name, rank_of):
    found = rank_of(SURVEYS[name]([*QUESTIONS, *zip([1, 2, 3, 4], Y, strict=True)]), name)
    assert (found.rows, found.ranking[0].feature, best(found)) == (4, "Q1", (1, "<= 2.5"))
    assert sum("survey's questions" in note for note in found.notes) == 2


@pytest.mark.parametrize("name", SURVEYS)
@pytest.mark.parametrize("cells", [["1,2", "2,3", "1", "3"], ["3,1", "2,11", "1", "3"]], ids=str)
def test_ticked_choices_are_not_taken_for_decimals(name, cells, rank_of):
    head = QUESTIONS[:1] if name == "d.csv" else QUESTIONS
    content = SURVEYS[name]([*head, *zip(cells, Y, strict=True)])
    with pytest.raises(featproof.InputError, match=r"list of choices.*decimal=','.*categorical="):
        rank_of(content, name)
    assert rank_of(content, name, decimal=",").ranking[0].split.startswith("<=")
    assert rank_of(content, name, categorical="Q1").ranking[0].split.startswith("is ")


@pytest.mark.parametrize(
    "content",
    [
        "x;y\n1,2;a\n2,3;a\n3;b\n4;b\n",
        'x,y\n"0,5",a\n"2,3",a\n3,b\n4,b\n',
        'x,u,y\n"1,2","0,5",a\n"2,3",1,a\n3,"0,5",b\n4,1,b\n',
    ],
    ids=["semicolons", "a value below 1", "another column"],
)
def test_decimal_commas_that_cannot_be_choices_are_numbers(content, rank_of):
    assert best(rank_of(content)) == (1, "<= 2.65")


@pytest.mark.parametrize("epoch", [datetime(1899, 12, 30), datetime(1904, 1, 1)], ids=["1900", "1904"])
@pytest.mark.parametrize("long_format", ["h:mm", "[h]:mm"])
def test_a_workbooks_times_go_on_past_midnight(epoch, long_format, rank_of):
    book = openpyxl.Workbook()
    book.epoch = epoch
    book.active.append(["x", "y"])
    for hours, label in zip([6, 24, 30, 50], Y, strict=True):
        book.active.append([hours / 24, label])
        book.active.cell(book.active.max_row, 1).number_format = "h:mm" if hours < 24 else long_format
    (found,) = rank_of(saved(book.save), "d.xlsx").ranking
    assert (found.score, found.threshold) == (1, timedelta(hours=27).total_seconds())


def test_an_error_cell_in_an_old_workbook_is_noted(rank_of):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for row, (x, y) in enumerate([("x", "y"), (1, "a"), (2, "a"), (3, "b"), (None, "b")]):
        sheet.write(row, 1, y)
        if x:
            sheet.write(row, 0, x)
    sheet.row(4).set_cell_error(0, "#DIV/0!")
    found = rank_of(saved(book.save), "d.xls")
    assert best(found) == (1, "<= 2.5, not missing")
    assert found.notes == ("Cells that are empty or show an error, and count as missing: 1.",)


@pytest.mark.parametrize("store_schema", [False, True])
def test_int96_times_keep_their_range_and_their_nanoseconds(store_schema, rank_of):
    far = [datetime(1, 1, 1), datetime(2020, 1, 1), datetime(9999, 12, 31), datetime(9999, 12, 31)]
    stored = pa.table({"far": far, "fine": pa.array([1, 2, 3, 4], pa.timestamp("ns")), "y": Y})
    options = {"use_deprecated_int96_timestamps": True, "store_schema": store_schema}
    content = saved(lambda file: pa.parquet.write_table(stored, file, **options))
    far, fine = rank_of(content, "d.parquet").ranking
    assert (far.score, far.split) == (1, "<= 2020-01-01")
    assert (datetime(1970, 1, 1) + timedelta(seconds=far.threshold)).year == 6009  # halfway to 9999
    assert (fine.score, fine.split) == (1, "<= 1970-01-01 00:00:00.000000002")


def test_an_order_that_parquet_does_not_keep_is_pointed_out(rank_of):
    def parquet(values, order):
        return pd.DataFrame({"x": pd.Categorical(values, order, ordered=True), "y": Y}).to_parquet()

    # No reader can tell these two apart.
    assert parquet([3, 1, 2, 2], [3, 1, 2]) == parquet([3, 1, 2, 2], [1, 2, 3])
    (note,) = rank_of(parquet([3, 1, 2, 2], [3, 1, 2]), "d.parquet").notes
    assert "'x' was saved as ordered categories" in note and "save them as text" in note
    as_text = rank_of(parquet(list("3122"), list("312")), "d.parquet")
    assert (best(as_text), as_text.notes) == ((1, "<= 1"), ())


FRAME = pd.DataFrame({"x": np.random.default_rng(0).random(400), "y": [0, 1] * 200})
PACKED = ["d.csv.gz", "d.csv.bz2", "d.csv.xz", "d.csv.zip", "d.csv.tar", "d.csv.tar.gz"]
WRITERS = {
    **dict.fromkeys(PACKED, lambda path: FRAME.to_csv(path, index=False)),
    "d.csv.zst": lambda path: path.write_bytes(pa.compress(FRAME.to_csv().encode(), "zstd", asbytes=True)),
    "d.parquet": FRAME.to_parquet,
    "d.xlsx": lambda path: path.write_bytes(writers.xlsx(writers.rows_of(FRAME))),
    "d.xls": lambda path: path.write_bytes(writers.xls(writers.rows_of(FRAME))),
    "d.npz": lambda path: np.savez(path, y=FRAME.y, X=FRAME[["x"]]),
    "d.mat": lambda path: scipy.io.savemat(path, {"y": FRAME.y.to_numpy(), "X": FRAME[["x"]].to_numpy()}),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_that_is_cut_short_is_refused(name, tmp_path):
    WRITERS[name](path := tmp_path / name)
    whole = path.read_bytes().rstrip(b"\0")
    assert featproof.load(path).rows == 400
    for share in (0.3, 0.6, 0.9):
        path.write_bytes(whole[: int(share * len(whole))])
        with pytest.raises(featproof.InputError, match=name):
            featproof.load(path)


def test_parquet_that_fails_its_checksum_is_refused(rank_of):
    content = FRAME.to_parquet(compression=None, write_page_checksum=True)
    with pytest.raises(featproof.InputError, match="checksum"):
        rank_of(content.replace(FRAME.x[7].tobytes(), bytes(8)), "d.parquet")


@pytest.mark.parametrize("kept", range(1, 12))
def test_text_that_stops_before_its_last_cell_is_refused(kept, rank_of):
    with pytest.raises(featproof.InputError, match=r"(?i)line 4"):
        rank_of("x,t,y\n1,u,a\n2,v,b\n" + '12.5,"u, v",a'[:kept])


@pytest.mark.parametrize(("cell", "begun"), [("green", "gre"), ("2024-01-13", "2024-1"), ("P017", "P1")])
def test_a_row_that_stops_in_its_first_cell_is_told_from_a_footer(cell, begun, rank_of):
    whole = f"x,y\n{cell},a\n{cell},b\n"
    with pytest.raises(featproof.InputError, match="cut short: line 4"):
        rank_of(whole + begun)
    for footer in ("Source: our lab", "31.12.2024"):
        assert f"skipped: '{footer}'" in rank_of(whole + footer).notes[0]
