"""That `make decided` sees what it looks for."""

import pytest

from featproof.proofs.deciding import prover
from featproof.proofs.search.refutation import Refutation
from featproof.symbolic.language.formula import parse_statement

from campaigns import decided


@pytest.mark.parametrize(
    ("statement", "least", "faults"),
    [
        ("a > 0", 1, []),
        ("a > 0", 2, ["c.toml has 1 claims decided, not 2"]),
        ("a > 1", 1, ["x is refuted, not proved"]),
    ],
)
def test_a_wrong_verdict_and_a_lower_count_are_faults(statement, least, faults, tmp_path):
    (tmp_path / "c.toml").write_text(f"[[claim]]\nid = 'x'\nstatement = '{statement}'")
    assert decided.claims_faults(tmp_path / "c.toml", least, 1) == faults


def test_a_changed_cell_and_a_changed_family_are_faults():
    cells = {"f1": {"proved": ["monotone", "class_symmetric"]}, "jaccard": {}}
    due = {"cells": cells, "families": [], "rested_on_a_series": []}
    assert decided.atlas_faults(due, list(cells), 1) == [
        "f1/class_symmetric is refuted, not proved",
        "the families are [['f1', 'jaccard']], not []",
    ]


def test_a_rejection_is_listed_although_a_later_attempt_succeeds(monkeypatch, capsys):
    monkeypatch.setattr(Refutation, "quickly", lambda _: dict.fromkeys("abcd", 1))
    monkeypatch.setattr(decided, "within", lambda _, function, statement: function(statement))
    assert decided.listing_rejections(1, prover.decide, parse_statement("gini >= 0")).verdict == "proved"
    assert "REJECTED on the way to gini >= 0" in capsys.readouterr().out
