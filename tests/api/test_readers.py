import gzip
import io

import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from sklearn.datasets import dump_svmlight_file

import featproof
from featproof.readers.files import read_file
from featproof.readers.options import ReadOptions

CLEAN = """größe,colour,seen,class
1.5,red,2024-01-13,yes
2.25,blue,2024-02-01,no
,red,2024-01-20,yes
1004.5,green,2024-03-15,no
0.5,,2024-01-02,yes
3,blue,2024-02-20,no
2.5,red,2024-03-01,no
"""
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def written(separator=",", cell=lambda text: text):
    return "".join(separator.join(map(cell, row)) + "\n" for row in ROWS)


def dated(spelling):
    return written(
        cell=lambda text: f'"{pd.Timestamp(text):{spelling}}"' if text.startswith("2024") else text
    )


def ranked(tmp_path, content, name="data.csv", **options):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    found = featproof.rank(tmp_path / name, **options)
    return found.target, found.classes, found.rows, [(x.feature, x.score, x.split) for x in found.ranking]


def test_the_clean_file_gives_the_right_splits(tmp_path):
    *head, ranking = ranked(tmp_path, CLEAN)
    assert head == ["class", ("no", "yes"), 7]
    assert [(name, split) for name, _, split in ranking] == [
        ("größe", "<= 1.875 or missing"),
        ("seen", "<= 2024-01-20"),
        ("colour", "is blue"),
    ]


VARIANTS = {
    "semicolons and decimal commas": written(";", lambda text: text.replace(".", ",")),
    "thousands points": written(";", lambda text: text.replace(".", ",").replace("1004", "1.004")),
    "thousands commas": CLEAN.replace("1004.5", '"1,004.5"'),
    "tabs": written("\t"),
    "bars": written("|"),
    "spaces": written("  ", lambda text: text or "?"),
    "quotes": written(cell='"{}"'.format),
    "padding": written(cell=" {}  ".format),
    "NA": written(cell=lambda text: text or "NA"),
    "n/a": written(cell=lambda text: text or "N/a"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": written("\t").encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "title": "Patients, as of March\n\n" + CLEAN,
    "padded title": "Patients,,,\nExported,today,,\n,,,\n" + CLEAN,
    "separator hint": "sep=;\n" + written(";"),
    "comments": "# a, b\n" + CLEAN.replace("no\n", "no\n# checked\n", 1),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "footer": CLEAN + "\nSource: our lab\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "margin": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "day first": dated("%d/%m/%Y"),
    "month first": dated("%m/%d/%Y"),
    "month names": dated("%b %d, %Y"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_file_as_people_save_it_gives_the_clean_result(name, tmp_path):
    assert ranked(tmp_path, VARIANTS[name]) == ranked(tmp_path, CLEAN)


def test_other_formats_give_the_same_result(tmp_path):
    frame, due = pd.read_csv(io.StringIO(CLEAN), parse_dates=["seen"]), ranked(tmp_path, CLEAN)
    frame.to_excel(workbook := io.BytesIO(), index=False, startrow=2, startcol=1)
    arff = (
        "@relation r\n@attribute größe real\n@attribute colour {red,green,blue}\n@attribute seen date "
        "'yyyy-MM-dd'\n@attribute class {yes,no}\n@data\n"
    )
    files = {
        "d.csv.gz": gzip.compress(CLEAN.encode()),
        "d.parquet": frame.to_parquet(),
        "d.xlsx": workbook.getvalue(),
        "d.arff": arff + written(cell=lambda text: text or "?").partition("\n")[2],
    }
    assert {name: ranked(tmp_path, content, name) for name, content in files.items()} == dict.fromkeys(
        files, due
    )


def test_matrix_formats_give_the_same_result(tmp_path):
    X, y = np.array([[0, 1.5], [2, 0], [0, 3], [4, 0.5]]), np.array([1, -1, 1, -1])
    scipy.io.savemat(tmp_path / "d.mat", {"X": scipy.sparse.csc_array(X), "Y": y})
    np.savez(tmp_path / "d.npz", X=X, y=y)
    dump_svmlight_file(X, y, str(tmp_path / "d.txt"), zero_based=False)
    np.savetxt(tmp_path / "d.data", np.column_stack([X, y]))
    (tmp_path / "d.arff").write_text(
        "@relation r\n@attribute 1 real\n@attribute 2 real\n@attribute y {1,-1}\n@data\n{1 1.5}\n{0 "
        "2, 2 -1}\n{1 3}\n{0 4,1 .5,2 -1}\n"
    )
    for path in tmp_path.iterdir():
        assert [(x.feature, x.score, x.split) for x in featproof.rank(path).ranking] == [
            ("1", 1, "<= 1"),
            ("2", 1, "<= 1"),
        ], path


@pytest.mark.parametrize(
    ("content", "message", "remedy"),
    [
        (CLEAN.replace("\n,red", "\nunknown,red"), "'unknown'.*with na=", {"na": "unknown"}),
        (CLEAN.replace("2024-01-02,yes", "2024-01-02,Yes"), "case.*case='fold'", {"case": "fold"}),
        (CLEAN.replace("3,blue", "3,Blue"), "case.*case='fold'", {"case": "fold"}),
        (CLEAN.replace("3,blue,", "3,"), "Line 7 .* 3 cells", None),
        (CLEAN.replace("3,blue,", "3,blue,x,"), "Line 7 .* 5 cells", None),
        (CLEAN.replace("3,blue", '3,"blue'), "Line 7", None),
        (CLEAN + CLEAN, "größe", None),
        (CLEAN.partition("\n")[2], "header=False", None),
        (CLEAN.replace("no\n", "yes\n"), "only one class", None),
        ("x,y\n1/2/2024,a\n3/1/2024,b\n", "date_format=", None),
        ('x,y\n"1,234",a\n999,b\n', "decimal=", None),
        ("x,y\n" + "".join(f"{i % 3},{i / 7}\n" for i in range(40)), "continuous", None),
        ("x;y\n1.234;a\n999;b\n", "decimal=", None),
        ("x,y\n", "no rows", None),
        ("", "empty", None),
        (bytes(range(256)), "encoding=", None),
    ],
    ids=range(16),
)
def test_an_ambiguous_file_gets_a_message_that_names_the_cause(content, message, remedy, tmp_path):
    with pytest.raises(featproof.InputError, match=message):
        ranked(tmp_path, content)
    assert remedy is None or ranked(tmp_path, content, **remedy) == ranked(tmp_path, CLEAN)


@pytest.mark.parametrize("name", ["d.mat", "d.npz", "d.xlsx", "d.parquet", "d.arff", "d.csv.gz", "d.svm"])
def test_a_damaged_file_gets_a_message(name, tmp_path):
    with pytest.raises(featproof.InputError, match=name):
        ranked(tmp_path, b"not what its name says", name)


def test_doubtful_columns_and_dropped_rows_are_pointed_out():
    frame = pd.DataFrame(
        {
            "row": range(24),
            "name": [f"n{i}" for i in range(24)],
            "x": [1, 2, np.nan] * 8,
            "y": ["a", "b ", "b", None] * 6,
        }
    )
    found = featproof.rank(frame.dropna(subset="y"))
    assert any("look like IDs" in note and "'name'" in note for note in found.notes)
    assert any("differ only in spaces" in note for note in found.notes)
    assert any("'row'" in note for note in featproof.rank(frame.fillna({"y": "a"})).notes)
    found = featproof.rank(frame, missing="drop")
    assert found.rows == 12 and {
        "Rows left out for having no label: 6.",
        "Rows left out for a missing value: 6.",
    } <= set(found.notes)


def test_sorted_amounts_are_not_taken_for_shuffled_ids():
    steps = np.arange(400)
    frame = pd.DataFrame({"amount": 10 * steps, "shuffled": steps * 77 % 400, "y": steps // 200})
    assert featproof.load(frame).identifiers == (1,)


def test_without_a_header_an_empty_column_keeps_its_number(tmp_path):
    target, _, _, ranking = ranked(tmp_path, "1,?,5,a\n1,?,6,b\n", "d.data")
    assert (target, ranking[0]) == ("4", ("3", 1, "<= 5.5"))
    assert ranked(tmp_path, "?,5,a\n?,6,b\n", "d.data")[0] == "3"


def test_another_encoding_can_be_named(tmp_path):
    assert ranked(tmp_path, "рост,y\n1,a\n2,b\n".encode("koi8-r"), encoding="koi8-r")[3][0][0] == "рост"


def test_none_is_a_category_and_a_misspelt_column_gets_a_hint(tmp_path):
    assert ranked(tmp_path, "x,y\nNone,a\nsome,b\n")[3] == [("x", 1, "is None")]
    with pytest.raises(featproof.InputError, match="Did you mean 'colour'"):
        ranked(tmp_path, CLEAN, target="color")


SHAPES = {
    "misordering": """ALLAML.mat 72 7130, arcene.mat 200 10001, BASEHOCK.mat 1993 4863, colon.mat 62 2001,
        credit-g.arff 1000 21, gisette_valid.mat 1000 5001, hepatitis.arff 155 20, ionosphere.arff 351 35,
        leukemia.mat 72 7071, madelon.mat 2600 501, Prostate_GE.mat 102 5967, sonar.arff 208 61,
        spambase.arff 4601 58, volcanoes.data 2231 228, vote.arff 435 17""",
    "categorical": """arrhythmia.arff 452 280, audiology.arff 226 70, breast-cancer.arff 286 10,
        car.arff 1728 7, dermatology.arff 366 35, kr-vs-kp.arff 3196 37, lymph.arff 148 19,
        monks-1.test 432 8, monks-2.test 432 8, monks-3.test 432 8, mushroom.arff 8124 23,
        nursery.arff 12960 9, optdigits.arff 5620 65, primary-tumor.arff 339 18, promoters.arff 106 58,
        soybean.arff 683 36, splice.arff 3190 62, tic-tac-toe.arff 958 10, vote.arff 435 17,
        zoo.arff 101 18""",
    "formats": """airline.arff 144 2, car.data 1728 7, FilterTest.arff 21 7, heart_scale 270 14,
        labor.arff 57 17, medical-train.arff 333 1494, quoted_nominal_spaces.arff 6 2,
        ReutersCorn-test.arff 604 2, svmlight_classification.txt 6 22""",
}


@pytest.mark.parametrize(
    "entry", [f"{folder}/{entry.strip()}" for folder, listed in SHAPES.items() for entry in listed.split(",")]
)
def test_public_files_parse_to_their_shapes_and_rank_or_refuse_their_target(entry, data):
    name, rows, columns = entry.split()
    table = read_file(data / name, ReadOptions())
    shape = table.values.shape[0], table.values.shape[1] + bool(table.labels)
    assert shape == (int(rows), int(columns))
    if any(word in name for word in ("monks", "airline")):
        with pytest.raises(featproof.InputError, match="target"):
            featproof.load(data / name)
    else:
        assert featproof.load(data / name).rows == int(rows)
