"""Whatever a search or a tactic says, only the checker's word makes a verdict."""

from dataclasses import replace
from fractions import Fraction

import pytest

from featproof.proofs.checker.signs import Rejected
from featproof.proofs.deciding import gate, prover
from featproof.proofs.search.refutation import Refutation
from featproof.proofs.tactics.goals import Goal
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

SEARCHES = ("quickly", "closely", "patiently")


def point(*cells):
    return dict(zip("abcd", map(Fraction, cells), strict=True))


def decided(text, *given, **declared):
    return prover.decide(parse_statement(text, given, Setting(**declared)))


@pytest.mark.parametrize("cells", [(1, 2, 3, 4), (-1, 2, 3, -5), ("1/2", 1, 1, 1)])
def test_a_search_that_lies_refutes_nothing(cells, monkeypatch):
    monkeypatch.setattr(Refutation, "quickly", lambda _: point(*cells))
    assert decided("gini >= 0").verdict == "proved"


def test_a_point_outside_the_conditions_is_no_counterexample_and_no_example(monkeypatch):
    for search in SEARCHES:
        monkeypatch.setattr(Refutation, search, lambda _: point(1, 2, 3, 4))
    found = decided("a > b", "a > b + 1")
    assert found.verdict == "undecided" and prover.REJECTED in found.tried[0]


@pytest.mark.parametrize("relabelled", [False, True])
def test_a_tactic_that_lies_proves_nothing(relabelled, monkeypatch):
    """It offers the proof of a true statement, as it is or with the false claim written on it."""
    (lemma,) = decided("gini >= 0").lemmas
    for search in SEARCHES:
        monkeypatch.setattr(Refutation, search, lambda _: None)
    monkeypatch.setattr(
        Goal, "prove", lambda goal: replace(lemma.proof, claim=goal.claim) if relabelled else lemma.proof
    )
    found = decided("gini > 0")
    assert (found.verdict, found.accepted, found.steps) == ("undecided", None, ())
    assert sum(prover.REJECTED in attempt for attempt in found.tried) == 4


@pytest.mark.parametrize(
    ("honest", "other"),
    [
        (("gini >= 0",), ("gini > 0",)),
        (("gini > 0",), ("gini >= 0",)),
        (("a > b", ("a > b + 1",)), ("a > b",)),
        (("a > b",), ("a > b", ("a > b + 1",))),
        (("a > 0",), ("a > 0", (), Setting(empty_cells=True))),
        (("x > 0", (), Setting(count=("x",))), ("x > 0", (), Setting(real=("x",)))),
        (("mcc <= f1", (), Setting(let=("f1 = 2", "mcc = 1"))), ("mcc <= f1",)),
    ],
)
def test_sound_evidence_of_another_statement_is_rejected(honest, other):
    found = prover.decide(parse_statement(*honest))
    assert gate.verdict_on(found.about, found.accepted).verdict == found.verdict != "undecided"
    with pytest.raises(Rejected, match="another goal"):
        gate.verdict_on(parse_statement(*other), found.accepted)


def test_the_counterexample_is_the_point_that_the_checker_accepted():
    statement = parse_statement("a < 5")
    found = gate.verdict_on(statement, gate.failing_at(statement, point(7, 2, 3, 4)))
    assert (found.verdict, found.counterexample.table) == ("refuted", (7, 2, 3, 4))


def test_evidence_cannot_choose_its_verdict():
    for text, other in (("gini >= 0", "refuted"), ("gini > 0", "proved")):
        found = decided(text)
        with pytest.raises(Rejected):
            gate.verdict_on(found.about, found.accepted | {"verdict": other})
