"""Files as other programs write them are read, and whatever is left out of them is counted."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import scipy.io
import scipy.sparse

import featproof
from featproof.readers import archives

from support import writers

CSV = "x,y\n1,a\n2,a\n3,b\n4,b\n"
X, LABELS = np.array([[1.0, 0], [2, 5], [3, 0], [4, 5]]), np.array([[0.0], [0], [1], [1]])


def best(ranking):
    return ranking.rows, ranking.ranking[0].score, ranking.ranking[0].split


RIGHT = (4, 1, "<= 2.5")


def saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


def zipped(content, names=("folder/d.csv", "__MACOSX/folder/._d.csv")):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content)
    return file.getvalue()


def taped(content):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        (entry := tarfile.TarInfo("d.csv")).size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return file.getvalue()


PACKERS = {
    "d.csv.gz": gzip.compress,
    "d.csv.bz2": bz2.compress,
    "D.CSV.XZ": lzma.compress,
    "d.csv.zst": lambda content: pa.compress(content, "zstd", asbytes=True),
    "d.csv.zip": zipped,
    "d.zip": zipped,
    "d.tar.gz": taped,
    "d.tgz": taped,
}


@pytest.mark.parametrize("name", PACKERS)
def test_a_packed_file_is_read_within_the_limit(name, rank_of, monkeypatch):
    assert best(rank_of(PACKERS[name](CSV.encode()), name)) == RIGHT
    monkeypatch.setattr(archives, "MAX_BYTES", 20_000)
    with pytest.raises(featproof.InputError, match="once unpacked"):
        rank_of(PACKERS[name](CSV.encode() + b"4,b\n" * 10_000), name)


ZEROS = {"X": np.zeros((2, 10_000)), "Y": np.eye(2, 1)}
SELF_PACKED = {
    "d.xlsx": lambda: writers.xlsx([["x" * 30_000]]),
    "d.npz": lambda: saved(lambda file: np.savez_compressed(file, **ZEROS)),
    "d.mat": lambda: saved(lambda file: scipy.io.savemat(file, ZEROS, do_compression=True)),
    "d73.mat": lambda: writers.mat_73(**ZEROS),
    "d.parquet": lambda: pd.DataFrame({"x": ["x" * 30_000]}).to_parquet(compression="gzip"),
}


@pytest.mark.parametrize("name", SELF_PACKED)
def test_the_limit_holds_for_formats_that_pack_themselves(name, rank_of, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 20_000)
    content = SELF_PACKED[name]()
    assert len(content) < 20_000
    with pytest.raises(featproof.InputError, match="once unpacked"):
        rank_of(content, name)


@pytest.mark.parametrize(
    "save", [writers.mat_73, lambda **given: saved(lambda file: scipy.io.savemat(file, given))]
)
@pytest.mark.parametrize(
    "values", [X, X[:, :1], scipy.sparse.csc_array(X)], ids=["dense", "single", "sparse"]
)
def test_matlab_files_old_and_new(save, values, rank_of):
    assert best(rank_of(save(X=values, Y=LABELS), "d.mat")) == RIGHT
    assert rank_of(save(X=values, Y=["no", "no", "yes", "yes"]), "d.mat").classes == ("no", "yes")


ARFF = "@relation r\n@attribute x real\n@attribute y {a,b}\n"
READ = {
    "d.xls": writers.xls([["x", "y"], [1, "a"], [2, "a"], [3, "b"], [4, "b"]]),
    "merged.xlsx": writers.xlsx([["x", "y"], [1, "a"], [2], [3, "b"], [4, "b"]], merge="B2:B3"),
    "long field.csv": 'x,t,y\n1,"' + "one, two, three, four\n" * 25 + '",a\n2,u,a\n3,u,b\n4,v,b\n',
    "R.csv": '"x","t","y"\n1,"say \\"hi, you\\"","a"\n2,"5\\"","a"\n3,"u","b"\n4,"5\\"","b"\n',
    "R.txt": '"x" "t" "y"\n1 "say \\"hi you\\"" "a"\n2 "u" "a"\n3 "u" "b"\n4 "v" "b"\n',
    "backslash.csv": 'x,t,y\n1,"C:\\",a\n2,"D:\\",a\n3,"C:\\",b\n4,"D:\\",b\n',
    "inches.csv": 'x,t,y\n1,a 5" nail,a\n2,u,a\n3,u,b\n4,a 6" nail,b\n',
    "hashes.csv": 't,x,y\n#ff0000,1,a\n#1,2,a\n"# of legs",3,b\n#N/A,4,b\n',
    "padded quotes.csv": 'x, t, y\n1, "u, \\"v\\"", a\n2, u, a\n3, u, b\n4, "u, \\"v\\"", b\n',
    "some trailing separators.csv": "x,y\n1,a,\n2,a\n3,b,,\n4,b\n",
    "hash in a cell.csv": 'x,t,y\n1,"u\n# v\n\n# w",a\n2,u,a\n3,u,b\n4,v,b\n',
    "accounts.csv": 'x,y\n7.5-,a\n$2,a\n$3,b\n"$1,000",b\n',
    "savetxt.csv": "# " + CSV,
    "unsorted.svm": "0 2:7 1:1\n0 1:2 # second\n1 3:1 1:3\n1 2:7 1:4\n",
    "sparse commas.arff": ARFF + "@data\n{0 1},\n{0 2},\n{0 3, 1 b},\n{0 4, 1 b}\n",
    "tabs.arff": "@relation r\n@attribute t string\n"
    + ARFF[12:]
    + "@data\nu,1\ta\nu\t2\ta\nu,3,b % c\nu,4,b",
}


@pytest.mark.parametrize("name", READ)
def test_an_ordinary_file_is_read_whole(name, rank_of):
    found = rank_of(READ[name], name)
    assert (best(found), found.notes) == (RIGHT, ())


NOTED = {
    "comment.csv": (CSV.replace("3,b", "# batch 2, rerun\n3,b"), "Line 4 .* skipped: '# batch 2 rerun'"),
    "quote in comment.csv": (CSV.replace("3,b", '# cut, "short\n3,b'), "Line 4 .* skipped"),
    "tight comment.csv": (CSV.replace("3,b", "#batch 2, rerun\n3,b"), "Line 4 .* skipped"),
    "comment.txt": (CSV.replace(",", " ").replace("3 b", "# rerun\n3 b"), "Line 4 .* skipped"),
    "lone error.csv": (CSV.replace("3,b", "#N/A\n3,b"), "Line 4 .* skipped"),
    "comment above.csv": ("# batch 2, rerun\n" + CSV, "Line 1 .* skipped"),
    "many comments.csv": ("# remark\n" * 70 + CSV, "In all, 70 such lines"),
    "comment.xlsx": (
        writers.xlsx([["x", "y"], [1, "a"], ["# b", "c"], [2, "a"], [3, "b"], [4, "b"]]),
        "Line 3",
    ),
    "orange.tab": ("x\ty\nc\td\n\tclass\n" + CSV[4:].replace(",", "\t"), "Line 2 holds Orange.*Line 3"),
    "no flags.tab": ("x\ty\ncontinuous\ta b\n\t\n" + CSV[4:].replace(",", "\t"), "Line 2 holds Orange"),
    "no types.tab": ("y\tx\n\t\nclass\t\na\t1\na\t2\nb\t3\nb\t4\n", "Line 3 holds Orange"),
    "error.xlsx": (
        writers.xlsx([["x", "y"], [1, "a"], [2, "a"], [3, "b"], [4, "b"], [5, "#REF!"]]),
        "error.*: 1",
    ),
    "orange.csv": (
        "y,x,id\ndiscrete,continuous,string\nclass,,meta\na,1,k\na,2,l\nb,3,m\nb,4,n\n",
        r"no features: 1 \('id'\)",
    ),
    "keel.dat": (
        "@relation r\n@attribute y {a, b}\n@attribute x integer[1,4]\n@attribute u real [0.0, 1.0]\n"
        "@inputs x\n@outputs y\n@data\na, 1, 0\na, 2, <null>\nb, 3, 1\nb, 4, 1\n",
        r"no features: 1 \('u'\)",
    ),
    "formulas.xlsx": (
        writers.xlsx([["x", "twice", "y"], *([n, f"=2*A{n + 1}", "ab"[n > 2]] for n in range(1, 5))]),
        "4 formulas with no stored value.* no values: 'twice'",
    ),
    "blank column.csv": (CSV.replace(",", ",,"), r"blank.*: 1 \('column 2'\)"),
    "unit.csv": ("x,y\n1 kg,a\n2 kg,a\n3.0 kg,b\n40 kg,b\n", "'x' is read as numbers, in the unit 'kg'"),
    "queries.svm": ("0 qid:1 1:1\n0 qid:1 1:2\n1 qid:2 1:3\n1 qid:2 1:4\n", "qid"),
    "two quotes.csv": ('x,t,y\n1,"u,a\n9,u",a\n2,u,a\n3,u,b\n4,u,b\n', "Lines 2 to 3 look like rows"),
}


@pytest.mark.parametrize("name", NOTED)
def test_what_is_left_out_is_noted(name, rank_of):
    content, note = NOTED[name]
    found = rank_of(content, name)
    assert best(found) == RIGHT and re.search(note, " ".join(found.notes)), found.notes


def twenty_rows(changes):
    return "x,y,t\n" + "".join(f"{n},{'ab'[n % 2]},{changes.get(n, 'u')}\n" for n in range(1, 21))


REFUSED = {
    "open quote.csv": (twenty_rows({15: '"u'}), "Line 16 .* opens a quote"),
    "open quote last.csv": (twenty_rows({20: '"u'}).strip(), "Line 21 .* opens a quote"),
    "open quote among quotes.csv": (twenty_rows({15: '"u', 18: '"v"'}), "Line 16 .* opens a quote"),
    "open quote first.csv": (twenty_rows({1: '"u'}), "Line 2 .* opens a quote"),
    "open quote.txt": (twenty_rows({15: '"u'}).replace(",", " "), "Line 16 .* opens a quote"),
    "long cell.csv": (twenty_rows({3: "u" * 140_000}), "Line 4 .* limit of 131,072"),
    "open quote.arff": (ARFF + "@data\n1,'a\n2,b\n", "Line 5 .* opens a quote"),
    "cut.arff": (ARFF.replace("real", "string") + "@data\nu,a\nv,b\n{0 u, b", "Line 7 .* sparse row"),
    "undeclared.arff": (ARFF + "@data\n1,a\n2,B\n", "Line 6 .* 'B'"),
    "weight.arff": (ARFF + "@data\n1,a,{heavy}\n2,b\n", "Line 5 .* 'heavy'"),
    "week.arff": (ARFF.replace("real", "date yyyy-ww") + "@data\n2020-01,a\n", "Line 2 .* ww"),
    "repeated.svm": ("0 1:1\n1 1:2 1:3\n", "Line 2 .* distinct"),
    "two labels.svm": ("0,1 1:1\n", "Line 1 .* one label"),
    "two files.zip": (zipped(CSV, ["train.csv", "test.csv"]), "'train.csv', 'test.csv'"),
    "units.csv": ("x,y\n5%,a\n0.06,b\n", "mixes units"),
    "far cell.xlsx": (writers.xlsx([{"A": 1}, *[[]] * 40_000, {"XFD": 1}]), "limit of 500,000,000 cells"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_bad_input_gets_one_message_and_status_2(name, tmp_path, run):
    content, message = REFUSED[name]
    (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    status, output, said = run("rank", path)
    assert (status, output, said.count("\n")) == (2, "", 1) and re.search(message, said), said


def test_lines_keep_their_numbers_past_joined_cells_and_in_a_long_file(rank_of):
    content = 'x,t,y\n1,"u\nv",a\n' + "1,u,a\n2,v,b\n" * 100_000 + "\n# late\n2,v,b,\n"
    found = rank_of(content)
    assert found.rows == 200_002 and found.notes[0].startswith("Line 200005 is not part")
    with pytest.raises(featproof.InputError, match=r"Line 200007 .* 2 cells"):
        rank_of(content + "2,v\n2,v,b\n")


def test_a_separator_may_be_any_character(rank_of):
    assert best(rank_of('x§y\n"u§v"§a\nw§b\n', delimiter="§")) == (2, 1, "is u§v")


def test_each_of_many_columns_keeps_its_own_values(tmp_path):
    numbers = np.random.default_rng(0).normal(size=(200, 600)).round(2)
    numbers[numbers > 2] = np.nan
    frame = pd.DataFrame(numbers).add_prefix("x").assign(x300=["u", "v"] * 100, y=[0, 1] * 100)
    frame.to_csv(tmp_path / "d.csv", index=False)
    read, due = (
        {place: x for place, x, _ in featproof.load(one).columns()} for one in (tmp_path / "d.csv", frame)
    )
    np.testing.assert_equal(read, due)


def test_comments_are_told_from_rows_of_words(rank_of):
    words = "x,y\nu,a\nu,a\nv,b\nv,b\n"
    assert best(rank_of("# batch 2, rerun\n" + words)) == best(rank_of("# " + words)) == (4, 1, "is u")
    assert best(rank_of(words.replace("u,", "# 1,").replace("v,", "# 2,"))) == (4, 1, "is # 1")
    assert rank_of(words + "#w,b\n").notes == ("Rows that begin with # and are read as data: 1 ('#w').",)


def test_data_that_only_looks_like_oranges_declarations_is_data(rank_of):
    assert rank_of("x,y\nc,d\nm,c\nc,d\nm,c\n").rows == 4


def test_orange_declares_categories_and_weights(rank_of):
    found = rank_of("x\tw\ty\nd\tc\td\n\tweight\tclass\n2\t3\ta\n1\t1\tb\n3\t2\tb\n", "d.tab")
    assert best(found) == (3, 1, "is 2")


@pytest.mark.parametrize("index", [[1, 2, 3, 4], [0.5, 2, 3, 9], pd.RangeIndex(1, 5)], ids=repr)
def test_a_named_index_in_parquet_is_a_column(index, rank_of):
    frame = pd.DataFrame({"u": [1, 2, 1, 2], "y": list("aabb")}, index=pd.Index(index, name="x"))
    assert best(rank_of(frame.to_parquet(), "d.parquet")) == RIGHT
    assert rank_of(frame.rename_axis(None).to_parquet(), "d.parquet").features == 1


@pytest.mark.parametrize(
    ("cells", "limit"),
    [
        ([f"2024-01-01T{hour}:00:00" for hour in range(10, 14)], "2024-01-01 11:00:00"),
        ([f"2024-01-01T{hour}:00:00Z" for hour in range(10, 14)], "2024-01-01 11:00:00"),
        ([f"2024-01-01T12:00+0{hours}:00" for hours in (4, 3, 2, 1)], "2024-01-01 09:00:00"),
        (["08:30", "9:15", "10:00", "23:59"], "09:15:00"),
        (["9:00 AM", "11:30 AM", "1:00 PM", "9:00 PM"], "11:30:00"),
        (["2019-12", "2020-03", "2020-11", "2021-01"], "2020-03-01"),
        (["Dec 2019", "Mar 2020", "Nov 2020", "Jan 2021"], "2020-03-01"),
        (["9 kg", "70.5 kg", "80.5 kg", "101 kg"], "75.5"),
        (["-3°C", "9°C", "11°C", "20°C"], "10"),
    ],
    ids=lambda value: value[0],
)
def test_ordered_text_gets_thresholds(cells, limit, rank_of):
    assert best(rank_of(pd.DataFrame({"x": cells, "y": list("aabb")}).to_csv(index=False))) == (
        4,
        1,
        f"<= {limit}",
    )


@pytest.mark.parametrize(
    "cells", ["70 kg,150 lb,80 kg", "2020-Q1,2020-Q2,2020-Q3", "2011-12,2012-13,2013-14", "59:10,61:05,70:00"]
)
def test_text_whose_order_is_not_understood_is_pointed_out(cells, rank_of):
    (note,) = rank_of(pd.DataFrame({"x": cells.split(","), "y": list("aab")}).to_csv(index=False)).notes
    assert note.startswith("'x' has values like") and "no order" in note


@pytest.mark.parametrize(
    ("pattern", "cells", "limit"),
    [
        ("M/d/yyyy", "2/1/2020,10/3/2020,1/2/2021,1/12/2021", "2020-10-03"),
        (
            '"yyyy-MM-dd HH:mm:ss.SSS"',
            ",".join(f"2020-01-01 10:00:00.{n}" for n in ("001", "5", "010", "100")),
            "2020-01-01 10:00:00.005000",
        ),
        (
            "\"yyyy-MM-dd'T'HH:mmZ\"",
            ",".join(f"2020-01-01T12:00+0{n}00" for n in (4, 3, 2, 1)),
            "2020-01-01 09:00:00",
        ),
        (
            "'d MMMM yy h:mm a'",
            "1 May 65 9:00 AM,1 May 65 1:00 PM,1 May 99 1:00 AM,1 May 05 1:00 AM",
            "1965-05-01 13:00:00",
        ),
        ("", ",".join(f"2020-01-01T10:00:0{n}" for n in range(4)), "2020-01-01 10:00:01"),
    ],
    ids=["short fields", "milliseconds", "zones", "names", "default"],
)
def test_arff_dates_follow_javas_patterns(pattern, cells, limit, rank_of):
    rows = "".join(f"'{cell}',{label}\n" for cell, label in zip(cells.split(","), "aabb", strict=True))
    assert best(rank_of(ARFF.replace("real", f"date {pattern}") + "@data\n" + rows, "d.arff")) == (
        4,
        1,
        f"<= {limit}",
    )


def test_arff_rows_carry_their_weights(rank_of):
    content = ARFF + "@data\n1,a,{6}\n{0 2, 1 b}, {2.5}\n3,a\n4,b {0}\n"
    found = rank_of(content, "d.arff")
    assert (
        found.ranking
        == featproof.rank([[1], [2], [3]], list("aba"), sample_weight=[6, 2.5, 1], names="x").ranking
    )
    assert (
        "weighted by 'row weight'" in found.notes[0]
        and found.notes[1] == "Rows left out for having no weight: 1."
    )
    assert (
        rank_of(content, "d.arff", ignore="row weight").to_dict()
        == rank_of("x,y\n1,a\n2,b\n3,a\n4,b").to_dict()
    )


def test_a_measure_says_how_to_leave_a_files_weights_out(tmp_path):
    (path := tmp_path / "d.arff").write_text(ARFF + "@data\n1,a,{6}\n2,b\n")
    with pytest.raises(featproof.InputError, match="ignore='row weight'"):
        featproof.measure(path)
    assert featproof.measure(path, ignore="row weight").bayes_risk == 0


def test_points_read_as_thousands_on_other_columns_word_are_pointed_out(rank_of):
    content = "x;u;y\n1.125;0,5;a\n2.375;0,5;b\n"
    found = rank_of(content)
    assert found.ranking[0].threshold == 1750 and "decimal='.'" in found.notes[0]
    assert rank_of(content, decimal=".").ranking[0].threshold == 1.75
