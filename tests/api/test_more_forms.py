"""What a program gets for a statement with arrays or random variables."""

import featproof


def test_a_counterexample_has_each_size_and_array_and_no_cells(run_json):
    found = run_json("check", "C[1,1] <= C[J,K]", "--count", "C[J,K]", status=1)["counterexample"]
    values = found["values"]
    assert (values["J"], values["K"]) == ("2", "2")
    assert [len(row) for row in values["C"]] == [2, 2] and int(values["C"][0][0]) > int(values["C"][1][1])
    assert [found[key] for key in (*"abcd", "joint")] == [None] * 5


def test_a_counterexample_has_a_row_for_each_outcome(run_json):
    found = run_json("check", "H(X) <= H(Y)", "--random", "X,Y", status=1)["counterexample"]
    assert sorted(found["joint"]) == [[0, 0, 1], [1, 0, 1]]
    assert [found[cell] for cell in "abcd"] == [None] * 4


def test_cells_beside_an_array_are_pointed_out():
    beside, alone = (featproof.check(f"C[1,1] > {x}", count="C[K,K]") for x in ("N", "1"))
    assert "not tied to your arrays" in beside.notes[0] and not alone.notes
