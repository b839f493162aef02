"""What an earlier release rightly decided stays decided."""

import json
from pathlib import Path

import pytest

import featproof
from featproof.proofs.deciding.checking import decide
from featproof.symbolic.language.formula import parse_statement

STORED = Path(__file__).parents[1] / "stored/decided-0.1.0.jsonl"
DECIDED = [json.loads(line) for line in STORED.read_text("utf-8").splitlines()]
CLAIMS = {
    "proved": "eq2 eq3 eq4 table1 monotonicity-inequality spreading-cost example3 example5",
    "refuted": "eq5 eq6 eq7 bhattacharyya-definition example9",
}


@pytest.mark.parametrize("known", DECIDED, ids=lambda known: known["statement"][:60])
def test_a_statement_of_its_tests_or_docs(known):
    found = decide(parse_statement(known["statement"], tuple(known.get("given", ()))))
    assert found.verdict == known["verdict"], found.tried


@pytest.mark.parametrize(
    ("name", "verdict"), [(x, verdict) for verdict in CLAIMS for x in CLAIMS[verdict].split()]
)
def test_a_claim_of_its_report(name, verdict):
    (found,) = featproof.verify(name).claims
    assert found.verdict == verdict
    assert found.checks and all(one.accepted for one in found.checks)
    if verdict == "refuted":
        assert found.correction.verdict == "proved"
    if name == "eq6":
        assert "proved to be 0" in found.notes[0]
