"""Text in any encoding gives the right letters, and a result names any encoding but UTF-8."""

import pytest

import featproof


def table(name, cells=(1, 2, 3, 4), labels="aabb"):
    return f"{name},y\n" + "".join(f"{cell},{label}\n" for cell, label in zip(cells, labels, strict=True))


@pytest.mark.parametrize(
    ("cells", "split"), [(["€10", "€20", "€30", "€40"], "<= 25"), (["−1", "1", "3", "5"], "<= 2")], ids=str
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_signs_in_utf8_belong_to_their_numbers(cells, split, encoding, rank_of):
    found = rank_of(table("x", cells).encode(encoding))
    assert (found.ranking[0].score, found.ranking[0].split, found.notes) == (1, split, ())


@pytest.mark.parametrize("name", ["é", "Ã©", "m²", "×", "№", "日", "😀", "a~{b~}", "+AGE-", "\x1b$Bb\x1b(B"])
def test_valid_utf8_is_never_read_as_anything_else(name, rank_of):
    found = rank_of(table(name))
    assert (found.ranking[0].feature, found.notes) == (name, ())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding, rank_of):
    content = "x,y\n" + "1,plain\n" * 20_000 + "2,café\n" * 20_000
    assert rank_of(content.encode(encoding)).classes == ("café", "plain")


@pytest.mark.parametrize(
    ("name", "classes", "encoding", "called"),
    [
        ("größe", "ab", "cp1252", "windows-1252"),
        ("город", ("Казань", "Москва"), "cp1251", "windows-1251"),
        ("город", ("Казань", "Москва"), "koi8-r", "koi8-u"),
        ("都市①", ("大阪", "東京"), "cp932", "shift_jis"),
        ("城市", ("上海", "北京"), "gbk", "gb18030"),
        ("도시", ("부산", "서울"), "cp949", "euc-kr"),
        ("เมือง", ("กรุงเทพ", "เชียงใหม่"), "cp874", "windows-874"),
        ("größe", "ab", "utf-16", "utf-16le"),
    ],
)
def test_another_encoding_is_found_and_named(name, classes, encoding, called, rank_of):
    found = rank_of(table(name, labels=sorted([*classes] * 2)).encode(encoding))
    assert (found.ranking[0].feature, found.ranking[0].score, found.classes) == (name, 1, tuple(classes))
    assert found.notes == (f"d.csv is read as {called}, not as UTF-8. Name another encoding with encoding=.",)


def test_a_russian_header_in_windows_1251(rank_of):
    found = rank_of("город,класс\nМосква,да\nКазань,нет\n".encode("cp1251"))
    assert (found.ranking[0].feature, found.target) == ("город", "класс")


@pytest.mark.parametrize("rows", [4, 400])
@pytest.mark.parametrize("cell", ["£{}", "{} £", "{} µg"])
def test_a_sign_that_every_row_repeats_in_windows_1252(cell, rows, rank_of):
    content = table("x", [cell.format(10 * row) for row in range(rows)], sorted("ab" * (rows // 2)))
    assert rank_of(content.encode("cp1252")).ranking[0].split == f"<= {5 * rows - 5}"


@pytest.mark.parametrize(
    ("saved", "named"),
    [
        ("utf-8-sig", "utf-8-sig"),
        ("utf-8", "utf-8-sig"),
        ("utf-8-sig", "UTF8"),
        ("cp1250", "windows-1250"),
        ("utf-32", "utf-32"),
    ],
)
def test_a_named_encoding_is_used(saved, named, rank_of):
    assert rank_of(table("Łódź").encode(saved), encoding=named).ranking[0].feature == "Łódź"


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (table("x"), {"encoding": "klingon"}, "no encoding 'klingon'"),
        (table("x", "123é").encode("cp1252"), {"encoding": "utf-8"}, "Line 5 .* another encoding"),
        ("x,y\n1,é\n2,ü".encode()[:-1], {}, "Line 3 .* damaged"),
        (table("x") + "\0" * 9, {}, "Line 6 .* zero byte"),
    ],
    ids=["unknown", "wrong", "cut within a letter", "zeros"],
)
def test_text_that_cannot_be_decoded_is_refused(content, options, message, rank_of):
    with pytest.raises(featproof.InputError, match=message):
        rank_of(content, **options)
