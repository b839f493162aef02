import json
from pathlib import Path

import pytest

import featproof

STORED = Path(__file__).parents[1] / "stored"
KINDS = {
    "algebra": ("gini == 2*p*(1-m-q)^2/(1-p)", ()),
    "solver": ("total_variation == accuracy - 1/2", ("m == 1/2",)),
    "intervals": ("-q*log(q) < 0.37", ()),
    "counterexample": ("gini == 2*p*(1-m-q^2)/(1-p)", ()),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_fresh_certificate_is_valid(kind, tmp_path):
    found = featproof.check(*KINDS[kind])
    assert found.evidence == kind
    assert featproof.recheck(found.save_certificate(tmp_path / "c.json")).valid is True


@pytest.mark.parametrize("kind", KINDS)
def test_certificates_of_format_version_1_stay_valid(kind):
    assert featproof.recheck(STORED / f"certificate-1-{kind}.json").valid is True


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("algebra", lambda c: {"statement": c["statement"] + " + 1e-30"}),
        ("algebra", lambda c: {"statement": "gini >= 0"}),
        ("algebra", lambda c: {"steps": [{"reason": "", "statement": "p == q"}, *c["steps"]]}),
        ("algebra", lambda c: {"steps": []}),
        ("algebra", lambda c: {"steps": [3]}),
        ("algebra", lambda c: {"verdict": "refuted"}),
        ("algebra", lambda c: {"statement": "gini*(a-b)/(a-b) == 2*p*(1-m-q)^2/(1-p)"}),
        ("solver", lambda c: {"given": []}),
        ("intervals", lambda c: {"statement": "-q*log(q) < 0.36"}),
        ("intervals", lambda c: {"subdivision": "0"}),
        ("intervals", lambda c: {"subdivision": c["subdivision"][:-1]}),
        ("intervals", lambda c: {"subdivision": c["subdivision"] + "0"}),
        ("counterexample", lambda c: {"statement": KINDS["algebra"][0]}),
        ("counterexample", lambda c: {"given": ["a > 1"]}),
        ("counterexample", lambda c: {"verdict": "proved", "evidence": "algebra"}),
        ("counterexample", lambda c: {"counterexample": c["counterexample"] | {"right": "0.25"}}),
        ("counterexample", lambda c: {"counterexample": c["counterexample"] | {"right_exact": "1/4"}}),
        ("counterexample", lambda c: {"counterexample": c["counterexample"] | {"a": 0}}),
    ],
)
def test_an_altered_certificate_fails(kind, change, tmp_path, run_json):
    stored = json.loads((STORED / f"certificate-1-{kind}.json").read_text())
    (tmp_path / "c.json").write_text(json.dumps(stored | change(stored)))
    assert run_json("recheck", tmp_path / "c.json", status=1)["valid"] is False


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
