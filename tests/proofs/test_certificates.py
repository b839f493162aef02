import json
from pathlib import Path

import pytest
import z3

import featproof
from featproof.proofs.deciding import rechecking

STORED = Path(__file__).parents[1] / "stored"
KINDS = {
    "algebra": ("gini == 2*p*(1-m-q)^2/(1-p)", ()),
    "solver": ("a >= b + 1", ("a > b",)),
    "intervals": ("-q*log(q) < 0.37", ()),
    "counterexample": ("gini == 2*p*(1-m-q^2)/(1-p)", ()),
}


def stored(version, kind):
    return json.loads((STORED / f"certificate-{version}-{kind}.json").read_text())


@pytest.fixture
def valid(tmp_path, run_json):
    def recheck(certificate, status):
        (tmp_path / "c.json").write_text(json.dumps(certificate))
        return run_json("recheck", tmp_path / "c.json", status=status)["valid"]

    return recheck


@pytest.mark.parametrize("kind", KINDS)
def test_a_fresh_certificate_is_valid(kind, tmp_path):
    found = featproof.check(*KINDS[kind])
    again = featproof.recheck(found.save_certificate(tmp_path / "c.json"))
    assert (found.evidence, again.valid, again.trusts) == (kind, True, found.trusts)


def test_a_certificate_carries_its_definitions_and_variables(tmp_path):
    found = featproof.check("f(k) > 0", "k > 0", let="f(x) = x*tpr", real="k")
    assert featproof.recheck(found.save_certificate(tmp_path / "c.json")).valid is True


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("version", [1, 2])
def test_stored_certificates_of_every_format_stay_valid(version, kind):
    assert featproof.recheck(STORED / f"certificate-{version}-{kind}.json").valid is True


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("algebra", lambda c: {"statement": c["statement"] + " + 1e-30"}),
        ("algebra", lambda c: {"verdict": "refuted"}),
        ("algebra", lambda c: {"statement": "gini*(a-b)/(a-b) == 2*p*(1-m-q)^2/(1-p)"}),
        ("algebra", lambda c: {"statement": "1 == 2", "given": ["a < 0"]}),
        ("solver", lambda c: {"given": []}),
        ("intervals", lambda c: {"statement": "-q*log(q) < 0.36"}),
        ("counterexample", lambda c: {"statement": KINDS["algebra"][0]}),
        ("counterexample", lambda c: {"given": ["a > 1"]}),
        ("counterexample", lambda c: {"verdict": "proved", "evidence": "algebra"}),
        ("counterexample", lambda c: {"counterexample": c["counterexample"] | {"right": "0.25"}}),
        ("counterexample", lambda c: {"counterexample": c["counterexample"] | {"right_exact": "1/4"}}),
        ("counterexample", lambda c: {"counterexample": c["counterexample"] | {"a": 0}}),
    ],
)
def test_an_altered_certificate_fails(version, kind, change, valid):
    assert valid(stored(version, kind) | change(stored(version, kind)), 1) is False


@pytest.mark.parametrize(
    "change",
    [
        {"steps": [{"reason": "", "statement": "p == q"}]},
        {"statement": "a > 0", "steps": [{"reason": "", "statement": "1/0 == 1"}]},
        {"steps": []},
        {"steps": [3]},
    ],
)
def test_format_1_with_a_false_or_missing_step_fails(change, valid):
    assert valid(stored(1, "algebra") | change, 1) is False


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("algebra", {"statement": "gini >= 0"}),
        ("algebra", {"let": ["m = 1/2"]}),
        ("algebra", {"let": 3}),
        ("algebra", {"empty_cells": True}),
        ("algebra", {"proofs": []}),
        ("algebra", {"empty_cells": "true"}),
        ("algebra", {"counterexample": {"a": 1, "b": 1, "c": 1, "d": 1}}),
        ("solver", {"trusts": []}),
        ("solver", {"evidence": "algebra"}),
    ],
)
def test_format_2_must_be_about_its_text(kind, change, valid):
    assert valid(stored(2, kind) | change, 1) is False


def test_a_solver_that_gives_no_answer_does_not_make_a_certificate_invalid(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda _: z3.unknown)
    found = rechecking.confirm(stored(2, "solver"), 10)
    assert (found.valid, found.verdict) == (None, None) and "no answer" in found.reason


def test_prose_is_no_proof_in_format_2(valid):
    step = {"reason": "It is so", "statement": "information_gain >= 0"}
    assert (
        valid(stored(1, "algebra") | {"version": 2, "statement": step["statement"], "steps": [step]}, 1)
        is False
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not a JSON"),
        ("[" * 100_000, "not a JSON"),
        ("[]", "not a featproof"),
        ('{"format": "featproof-certificate", "version": 99}', "Upgrade"),
    ],
    ids=range(4),
)
def test_other_files_are_refused(text, cause, tmp_path):
    (tmp_path / "c.json").write_text(text)
    with pytest.raises(featproof.InputError, match=cause):
        featproof.recheck(tmp_path / "c.json")
