"""Whatever a search or a tactic says, only the checker's word makes a verdict."""

import ast
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.deciding import gate, prover
from featproof.proofs.deciding.attempts import REJECTED
from featproof.proofs.deciding.certificates import certificate
from featproof.proofs.deciding.verdicts import combined
from featproof.proofs.elaboration.certificates import elaborate
from featproof.proofs.search.refutation import Refutation
from featproof.proofs.tactics.evidence import Writer, evidence
from featproof.proofs.tactics.goals import Goal
from featproof.proofs.tactics.trees import GT, Claim, Proof
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting
from featproof.symbolic.language.terms import ONE

ROOT = Path(__file__).parents[2]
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
    assert found.verdict == "undecided" and REJECTED in found.tried[0]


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
    assert sum(REJECTED in attempt for attempt in found.tried) == 4


@pytest.mark.parametrize("lie", ["the steps of a true statement", "with stronger signs", "all assumed"])
def test_an_elaborator_that_lies_proves_nothing(lie, monkeypatch):
    honest, false = decided("gini >= 0").accepted, parse_statement("gini > 0")
    data = elaborate(honest)
    for step in data["steps"] if lie != "the steps of a true statement" else ():
        if step["claim"][2] == "0+":
            step["claim"] = (*step["claim"][:2], "+")
            step["rule"] = "assume" if lie == "all assumed" else step["rule"]
    monkeypatch.setattr(gate, "elaborate", lambda _: data)
    with pytest.raises(Rejected, match="claims" if lie == "with stronger signs" else "goal to be false|real"):
        gate.verdict_on(false, evidence(false, dict.fromkeys("abcd", ONE), proofs=[]))


def test_a_base_that_vanishes_does_not_prove_a_false_statement():
    x = "X = abs(a-b)*(a-b) - (c*d + 100003)^2"
    found = decided("X == 0 and X^d == 0 implies a <= b", let=(x,))
    a, b, c, d = found.counterexample.table
    assert a - b == c * d + 100003


def test_a_condition_in_another_form_is_not_rejected():
    text = "-1 <= (d-(b+d)*(c+d)/N)/(min(b+d,c+d) - max(0,d-a)) <= 1"
    found = decided(text, empty_cells=True)
    assert found.verdict == "proved" and not any(REJECTED in line for line in found.tried_first)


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


def test_no_checks_prove_nothing():
    assert combined([]) == "undecided"


def makes_a_verdict(node):
    """Whether this code makes either word a value, or gives a Verdict another verdict than undecided."""
    if isinstance(node, ast.Constant):
        return node.value in ("proved", "refuted")
    if isinstance(node, ast.Compare | ast.Subscript | ast.pattern):
        return False
    if isinstance(node, ast.Dict):
        return any(map(makes_a_verdict, node.values))
    if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("Verdict", "replace")):
        verdicts = [*node.args[2:3], *(x.value for x in node.keywords if x.arg == "verdict")]
        if any(ast.unparse(x) not in ("'undecided'", "'invalid'") for x in verdicts):
            return True
    return any(map(makes_a_verdict, ast.iter_child_nodes(node)))


def test_nothing_else_in_the_source_makes_a_verdict():
    """reports/ is left out, since it only lays out results, and uses both words as headings."""
    found = {
        (path.name, getattr(node, "name", ""))
        for folder in ("api", "experiments", "numeric", "proofs", "symbolic")
        for path in (ROOT / folder).rglob("*.py")
        if path.parent.name not in ("checker", "elaboration")
        for node in ast.parse(path.read_text("utf-8")).body
        if makes_a_verdict(node)
    }
    assert found == {
        ("gate.py", "verdict_on"),
        ("verdicts.py", "combined"),  # joins verdicts that came through the gate
        ("evidence.py", "evidence"),  # what is proposed to the gate
        ("claims_file.py", "_claim"),  # what a claims file expects
        ("own_measure.py", "_run"),  # an input on which a user's own code breaks a law
        ("user_claims.py", "UserClaim"),
    }


@pytest.mark.parametrize(
    "code", ["Verdict(text, (), word)", "replace(found, verdict=word)", "word = 'refuted' if x else y"]
)
def test_that_scan_sees_a_verdict_being_made(code):
    assert makes_a_verdict(ast.parse(code))


def test_a_writer_of_evidence_that_forgets_the_conditions_refutes_nothing(monkeypatch):
    honest = Writer.goal
    monkeypatch.setattr(Writer, "goal", lambda *given: honest(*given) | {"assumptions": []})
    assert not gate.refutes(parse_statement("a > b", ("a > b",)), point(1, 1, 1, 1))


def test_evidence_cannot_rename_its_statement_in_the_certificate():
    statement = parse_statement("a > b")
    proposed = gate.failing_at(statement, point(1, 1, 1, 1)) | {"statement": "a > 0"}
    assert certificate(gate.verdict_on(statement, proposed))["statement"] == "a > b"


def test_conditions_are_called_contradictory_only_on_the_checkers_word(monkeypatch):
    with pytest.raises(InputError, match="No table"):
        decided("a > 0", "a > b", "a < b")
    for search in SEARCHES:
        monkeypatch.setattr(Refutation, search, lambda _: None)
    monkeypatch.setattr(Goal, "prove", lambda _: Proof("evident", Claim(ONE, GT)))
    assert decided("a > 0", "a > b").verdict == "undecided"


@pytest.mark.parametrize(
    ("text", "given", "holds"),
    [
        ("(c-d)^(a-b) <= 0", ["c == d", "(c-d)^(a-b) >= 0", "a > b"], True),
        ("gini <= (total_variation^2 - (c+d)^2)/(total_variation + (c+d)) + (c+d)", [], True),
        ("(c-d)^a > 0", ["(c-d)^a != 7", "c > d"], True),
        ("((max(a,b) - c - 2)^2)^q < 1", ["max(a,b) - c - 2 == 0"], True),
        ("(c-d)^(a-b) <= 0", ["c == d", "(c-d)^(a-b) >= 0"], False),  # it is 0^0 where a == b
        ("(abs(a-b)*(a-1) == 0 and (abs(a-b)*(a-1))^(1/d) == 0 and a == b) implies a <= b", [], True),
        ("(abs(a-b) - c == 0 and abs(abs(a-b) - c)^(1/d) == 0 and a == b) implies a != b", [], True),
    ],
)
def test_the_search_and_the_checker_agree_on_what_is_real(text, given, holds):
    found = prover.decide(parse_statement(text, tuple(given)), seconds=2)
    assert (found.verdict == "proved") == holds
    assert not any(REJECTED in attempt for attempt in (*found.tried, *found.tried_first))


def test_a_witness_takes_the_sign_of_a_condition_that_it_equals():
    other = "(u, v, a+c-u, b+d-v)"
    setting = Setting(let=("conv = m/(1-ppv)", "lift = d*N/((c+d)*(b+d))"), count=("u", "v"))
    statement = parse_statement(f"conv > conv{other}", ("u < a+c", f"lift > lift{other}"), setting)
    found = prover.decide(statement, seconds=8)
    assert found.verdict == "proved" and not any(REJECTED in line for line in found.tried_first)
