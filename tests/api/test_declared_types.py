"""A type that the file, the frame or the user declares is kept, and options act alike on every source."""

from dataclasses import replace
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st

import featproof
from featproof.selection import MetricSelector

from support import writers

Y = ["a", "a", "b", "b"]
BIG = 2**60


def frame_of(x):
    return pd.DataFrame({"x": x, "y": pd.Categorical(Y)})


def csv_of(cells):
    return "x,y\n" + "".join(f"{cell},{label}\n" for cell, label in zip(cells, Y, strict=True))


def best(ranking):
    return ranking.ranking[0].score, ranking.ranking[0].split


AWKWARD = [
    "NA",
    "na",
    "?",
    "null",
    "0231",
    "231",
    "2.1",
    "2.10",
    "hid",
    "hId",
    "a,b",
    "it's",
    '"',
    "%",
    "é\n{",
]
KINDS = {
    "big": (st.integers(BIG, BIG + 3), "Int64"),
    "huge": (st.integers(2**64 - 4, 2**64 - 1), "UInt64"),
    "whole": (st.integers(-2, 2), "Int64"),
    "real": (st.sampled_from([1.125, 2.375, 0.1, 1e-9, -1234.5]), "float64"),
    "instant": (st.integers(0, 3).map(lambda n: pd.Timestamp(1_700_000_000 * 10**9 + n)), "M8[ns]"),
    "moment": (
        st.integers(-2, 2).map(lambda n: pd.Timestamp(1_700_000_000 + 40_000 * n, unit="s")),
        "M8[us]",
    ),
    "plain": (st.sampled_from(AWKWARD), pd.CategoricalDtype(AWKWARD)),
    "padded": (st.sampled_from(["a", " a", "a "]), pd.CategoricalDtype(["a", " a", "a "])),
    "ordered": (st.sampled_from(AWKWARD[:6]), pd.CategoricalDtype(AWKWARD[:6], ordered=True)),
}


@st.composite
def typed_tables(draw, rows=8):
    columns = {
        name: pd.Series([draw(values) for _ in range(rows)], dtype=dtype).mask(
            pd.Series(range(rows)).isin(draw(st.sets(st.integers(0, rows - 1), max_size=2)))
        )
        for name, (values, dtype) in KINDS.items()
    }
    classes = draw(st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=2, unique=True))
    return pd.DataFrame(columns).assign(y=pd.Categorical(draw(st.permutations(classes * (rows // 2)))))


@settings(max_examples=settings.default.max_examples // 4)
@given(frame=typed_tables())
def test_one_typed_table_ranks_alike_in_every_format_that_can_hold_it(frame, rank_of):
    @cache
    def due(*without):
        return featproof.rank(frame.drop(columns=list(without)))

    def same(name, write, without=(), **options):
        found = rank_of(write(frame.drop(columns=list(without))), name, **options)
        assert replace(found, notes=()) == replace(due(*without), notes=()), name

    for name, write in writers.TYPED.items():
        same(name, write)
    same("d.arff", writers.arff, ["ordered"])
    # These have no type for categories, so the options declare them.
    as_text = {"categorical": ["plain", "y"], "default_na": False, "case": "keep"}
    same("d.csv", lambda part: part.to_csv(index=False), ["ordered", "padded"], **as_text)
    same(
        "d.tsv",
        lambda part: part.to_csv(index=False, sep="\t", decimal=","),
        ["ordered", "padded"],
        decimal=",",
        **as_text,
    )
    for name, write in {"d.xlsx": writers.xlsx, "d.xls": writers.xls}.items():
        too_fine = ["ordered", "padded", "big", "huge", "instant"]
        same(name, lambda part, write=write: write(writers.rows_of(part)), too_fine, **as_text)


def test_a_workbooks_numbers_do_not_pass_through_text(rank_of):
    rows = [["x", "text", "y"], *zip([1.125, 1.125, 2.375, 2.375], ["0,5", "1,5"] * 2, Y, strict=True)]
    assert best(rank_of(writers.xlsx(rows), "d.xlsx")) == (1, "<= 1.75")
    mixed = [1.125, "0,5", 2.375, "3,5"]
    assert best(rank_of(writers.xlsx([["x", "y"], *zip(mixed, Y, strict=True)]), "d.xlsx")) == (1, "<= 1.75")
    assert best(featproof.rank([[cell] for cell in mixed], Y)) == (1, "<= 1.75")


@pytest.mark.parametrize(
    "x",
    [
        frame_of(pd.array([BIG, None, BIG + 1, BIG + 1], dtype="Int64")),
        frame_of(pd.Series([BIG, None, BIG + 1, BIG + 1], dtype=object)),
        pl.DataFrame({"x": [BIG, None, BIG + 1, BIG + 1], "y": Y}),
        [[BIG, "a"], [None, "a"], [BIG + 1, "b"], [BIG + 1, "b"]],
        np.ma.masked_equal([[BIG, 0], [5, 0], [BIG + 1, 1], [BIG + 1, 1]], 5),
        csv_of([BIG, "NA", BIG + 1, BIG + 1]),
    ],
    ids=["nullable", "objects", "polars", "lists", "masked", "text"],
)
def test_large_integers_stay_apart_beside_a_missing_one(x, rank_of):
    (found,) = rank_of(x).ranking
    assert found.score == 1 and BIG <= found.threshold < BIG + 1 and found.split.endswith("or missing")


@pytest.mark.parametrize(
    ("low", "high", "split"),
    [
        (pd.Timestamp(10**18 + 1), pd.Timestamp(10**18 + 2), "2001-09-09 01:46:40.000000001"),
        (
            pd.Timestamp("2024-01-01T10:00+02:00"),
            pd.Timestamp("2024-01-01T11:00+02:00"),
            "2024-01-01 08:00:00",
        ),
        (pd.Timedelta(10**18), pd.Timedelta(10**18 + 1), "11574 days 01:46:40"),
        (date(1500, 1, 1), date(9999, 12, 31), "1500-01-01"),
        (time(8, 30), time(9), "08:30:00"),
        (pd.Period("2020Q4"), pd.Period("2021Q1"), "2020Q4"),
        (Decimal("1.5"), Decimal("2.5"), "2"),
        (10**30, 10**30 + 1, str(10**30)),
    ],
    ids=str,
)
def test_values_of_any_ordered_type_get_a_threshold(low, high, split, rank_of):
    frame = frame_of([low, low, high, high])
    assert best(featproof.rank(frame)) == (1, f"<= {split}")
    if not isinstance(low, int):
        assert best(rank_of(frame.to_parquet(), "d.parquet")) == (1, f"<= {split}")


def test_arrow_dates_are_dates_and_their_thresholds_are_seconds(rank_of):
    days = pa.array([date(1970, 1, day) for day in (1, 2, 4, 5)], pa.date32())
    frame = frame_of(pd.arrays.ArrowExtensionArray(days))
    for source in (frame, frame.to_parquet(), pa.table({"x": days, "y": Y})):
        (found,) = rank_of(source, "d.parquet").ranking
        assert (found.score, found.split, found.threshold) == (1, "<= 1970-01-02", 2 * 86400)
    assert featproof.measure(frame, bins=2).bin_edges == {"x": (86400,)}


@pytest.mark.parametrize("codes", [("0231", "231"), ("402.1", "402.10"), ("1", "1.0"), ("1000", "1e3")])
def test_codes_declared_categorical_stay_apart(codes, rank_of):
    x = np.repeat(codes, 2).tolist()
    sheet = writers.xlsx(writers.rows_of(frame_of(x)))
    for source, name in ((csv_of(x), "d.csv"), (frame_of(x), ""), (sheet, "d.xlsx")):
        assert best(rank_of(source, name, categorical="x")) == (1, f"is {codes[0]}")


def test_codes_that_nobody_declared_are_pointed_out(rank_of):
    x = ["0231", "0231", "231", "231"]
    assert (
        "'0231', '231' are read as one number. Keep them apart with categorical="
        in rank_of(csv_of(x)).notes[0]
    )
    assert "'00', '0' are read as one number" in rank_of(csv_of(["00", "00", "0", "0"])).notes[0]
    stored = featproof.rank(frame_of(x))
    assert best(stored) == (1, "is 0231") and "read as names" in stored.notes[0]


def test_text_labels_stay_apart_unless_only_their_style_differs(rank_of):
    assert rank_of("x,y\n1,2.1\n2,2.1\n3,2.10\n4,2.10\n").classes == ("2.1", "2.10")
    assert featproof.rank([[1], [2]], ["2.1", "2.10"]).classes == ("2.1", "2.10")
    assert rank_of("x,y\n1,1\n2,2\n3,3\n4,other\n").classes == ("1", "2", "3", "other")
    assert rank_of("x,y\n1,+1\n2,1.0\n3,-1\n4,10\n5,2\n").classes == ("-1", "1", "2", "10")


@pytest.mark.parametrize("values", ["EU,NA,AS", "'?',x,null", "hid,hId,HID", "'a','a ',' a'"])
def test_an_arff_files_values_are_as_declared(values, rank_of):
    rows = "".join(f"{value},{value}\n" for value in values.split(","))
    found = rank_of(
        f"@relation r\n@attribute x {{{values}}}\n@attribute y {{{values}}}\n@data\n{rows}?,?", "d.arff"
    )
    assert set(found.classes) == {value.strip("'") for value in values.split(",")}
    assert (found.rows, found.notes) == (3, ("Rows left out for having no label: 1.",))


@pytest.mark.parametrize("kind", [pd.Categorical, pd.Series, list, np.array, pl.Series, pa.array])
def test_labels_in_memory_have_no_missing_words(kind):
    found = featproof.rank(np.arange(4)[:, None], kind(["Na", "Na", "K", "K"]))
    assert (found.classes, found.rows) == (("K", "Na"), 4)


def test_text_among_a_frames_numbers_can_still_be_missing():
    assert best(featproof.rank(frame_of(["1", "NA", "3", "?"]), missing="drop")) == (1, "<= 2")


def test_the_missing_words_of_a_text_file_can_be_turned_off(tmp_path, run_json):
    (path := tmp_path / "d.csv").write_text("x,y\n1,EU\n2,EU\n3,NA\n4,NA\n5,AS\n6,\n")
    assert run_json("rank", path)["classes"] == ["AS", "EU"]
    assert run_json("rank", path, "--no-default-na")["classes"] == ["AS", "EU", "NA"]


def test_ordered_categories_are_cut_in_their_order():
    sizes = frame_of(pd.Categorical(["S", "M", "L", "XL"], ["S", "M", "L", "XL"], ordered=True))
    assert best(featproof.rank(sizes)) == (1, "<= M")
    assert best(featproof.rank(frame_of(pd.cut([1, 7, 12, 30], [0, 5, 10, 20, 40])))) == (1, "<= (5, 10]")
    assert best(featproof.rank(sizes, categorical="x"))[1] == "is L"
    assert featproof.measure(sizes, bins=2).groups == 4


@pytest.mark.parametrize("na", ["-999", -999, -999.0, [-999], ["-999.0", "other"]], ids=repr)
def test_na_acts_on_every_source_as_on_text(na, rank_of):
    x = [1, 2, 3, -999]
    frame, matrix = frame_of(x), np.column_stack([x, [0, 0, 1, 1]])
    sources = {
        "d.csv": csv_of(x),
        "d.parquet": frame.to_parquet(),
        "d.arff": writers.arff(frame),
        "d.xlsx": writers.xlsx(writers.rows_of(frame)),
        "d.svm": "0 1:1\n0 1:2\n1 1:3\n1 1:-999\n",
        "frame": frame,
        "nullable": frame.convert_dtypes(),
        "array": matrix.astype(np.float32),
        "sparse": scipy.sparse.csr_array(matrix),
    }
    found = {name: best(rank_of(source, name, na=na)) for name, source in sources.items()}
    assert found == dict.fromkeys(sources, (1, "<= 2.5, not missing"))


@pytest.mark.parametrize(
    ("x", "na"),
    [
        (pd.Categorical(["u", "u", "v", "Unknown"]), "unknown"),
        (pd.Categorical(["u", "u", "v", "w"], ordered=True), "w"),
        ([datetime(2020, 1, day) for day in (1, 2, 3)] + [datetime(1900, 1, 1)], "1900-01-01"),
        ([BIG, BIG, BIG + 1, -1], -1),
        (pd.arrays.SparseArray([1, 2, 3, 0]), 0),
    ],
    ids=["categories", "ordered", "dates", "large", "sparse"],
)
def test_na_acts_on_every_type(x, na):
    found = featproof.rank(frame_of(x), na=na, missing="drop")
    assert (found.rows, found.ranking[0].accuracy) == (3, 1)


def test_case_can_be_folded_in_declared_categories():
    frame = frame_of(pd.Categorical(["yes", "Yes", "no", "NO"]))
    assert best(featproof.rank(frame))[0] < 1 == best(featproof.rank(frame, case="fold"))[0]


@pytest.mark.parametrize(
    "which", [[1], 1, -1, [False, True], np.array([False, True]), np.array([1])], ids=repr
)
def test_columns_can_be_given_by_position_or_by_mask(which):
    frame = pd.DataFrame({"u": [1, 1, 1, 2], "v": [2, 2, 1, 3]})
    for X in (frame, frame.to_numpy()):
        assert [one.split for one in featproof.rank(X, Y, categorical=which).ranking] == ["is 2", "<= 1.5"]
        assert MetricSelector(k=1, categorical=which).fit(X, Y).scores_[1] == 1


@pytest.mark.parametrize(("which", "message"), [([2], "position 2"), ([True], "mask")])
def test_a_position_or_a_mask_must_fit_the_table(which, message):
    with pytest.raises(featproof.InputError, match=message):
        featproof.rank(np.eye(4, 2), Y, categorical=which)


def test_a_number_that_names_a_column_is_that_name(rank_of):
    assert rank_of("a,1,5\nb,2,5\n", "d.data", target=1).classes == ("a", "b")


def test_advice_names_only_what_the_caller_takes(tmp_path, run):
    frame = frame_of(["1", "2", "3", "unknown"])
    frame.to_csv(path := tmp_path / "d.csv", index=False)
    status, _, said = run("rank", path)
    assert status == 2 and "with --na." in said and "with --categorical." in said
    with pytest.raises(featproof.InputError, match=r"with na=\..*with categorical=\.$"):
        featproof.rank(frame)
    with pytest.raises(featproof.InputError, match=r"Mend that\. Or .*with categorical=\.$"):
        MetricSelector().fit(frame[["x"]], Y)
    with pytest.raises(featproof.InputError, match=r"only one class, 'a'\.$"):
        featproof.rank(np.eye(2), ["a", "a"])
