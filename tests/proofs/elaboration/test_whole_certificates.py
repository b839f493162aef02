"""Whole certificates written by hand, through the elaborator: logic, counterexamples, damage and size."""

import pytest

from featproof.proofs.checker import certificate as checker
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.elaboration import trees
from featproof.proofs.elaboration.certificates import elaborate

from support.by_hand import by, certificate, evident, lemma

X, AT_1 = {"x": "real"}, {"x": 1}
DISGUISED_ZERO = "(3 + 2*2^(1/2))^(1/2) - 1 - 2^(1/2)"


def confirm(stored):
    return checker.confirm(stored, elaborate)


def proof(goal, *claims, given=(), point=AT_1):
    return certificate(X, goal, point, *map(evident, claims or [goal]), given=given)


def refutation(goal, x, kind="real", given=()):
    return certificate({"x": kind}, goal, {"x": x}, given=given, verdict="refuted")


RIGHT = {
    "a relation": proof("x^2 >= 0"),
    "a condition": proof("x > 0", given=["x > 0"]),
    "and": proof("x^2 >= 0 and exp(x) > 0", "x^2 >= 0", "exp(x) > 0"),
    "or guards a pole": proof("x == 0 or x^(-2) > 0", "real(x)", "x^(-2) > 0"),
    "implies": proof("implies(x > 0, x^3 > 0)", "real(x)", "x^3 > 0"),
    "iff": proof("iff(x > 0, x^3 > 0)", "real(x)", "x^3 > 0", "x^3 <= 0"),
    "not": proof("not x^2 < 0", "x^2 >= 0"),
    "a false relation": refutation("x^2 > 0", 0),
    "a pole": refutation("x/x == 1", 0),
    "a pole that is reached": refutation("1/x > 0 or x == 0", 0),
    "a pole under not": refutation("not 1/x > 0", 0),
    "an irrational point": refutation("x^2 != 2", "2^(1/2)"),
    "a tiny gap": refutation("log(1 + x) == x", "10^(-400)"),
}

#: Each has the wrong verdict.
WRONG = {
    "another claim": proof("x >= 0", "x^2 >= 0"),
    "no proof": certificate(X, "x >= 0", AT_1),
    "a proof that fails": proof("x >= 0"),
    "one part of two": proof("x^2 >= 0 and x >= 0", "x^2 >= 0"),
    "one way of iff": proof("iff(x > 0, x^2 > 0)", "real(x)", "x^2 > 0", "x^2 <= 0"),
    "one branch of a condition": proof("x > 0", given=["x > 0 or x < 0"]),
    "a case past the limit": proof("x > 0", given=[f"implies(x > 0, {' and '.join(['x > 0'] * 260)})"]),
    "a pole before or": proof("1/x > 0 or 1 > 0", "real(1/x)", "1 > 0"),
    "conditions that nothing meets": certificate(
        {"x": "positive"}, "1 == 2", AT_1, by("absurd", "1 == 2", terms=["x"]), given=["x < 0"]
    ),
    "a lemma that is not proved": certificate(
        X, "x > 0", AT_1, by("instance", "x > 0", terms=["x"], lemma=0), lemmas=[lemma(X, evident("x > 0"))]
    ),
    "the goal holds": refutation("x^2 >= 0", 0),
    "a pole that is not reached": refutation("x == 0 or x^(-2) > 0", 0),
    "a false premise": refutation("implies(x > 0, log(x) < x)", -1),
    "a point that is not real": refutation("x == x", "1/0"),
    "a point that is not whole": refutation("(x-1)*(x-2) >= 0", "3/2", "count"),
    "a point out of range": refutation("x > 0", 0, "count"),
    "a point outside the conditions": refutation("x > 0", -1, given=["x > 1"]),
    "a point where a condition is not real": refutation("x > 0", 0, given=["log(x) < 1"]),
    "a zero in disguise": refutation(f"{DISGUISED_ZERO} == 0", 1),
    "an odd power of −1": refutation("(-1)^(2*x + 1) == -1", 1, "count"),
    "0 log 0": refutation("xlog(x, x^2) == 0", 0, given=["x == 0"]),
}


def changed(**changes):
    return proof("x^2 >= 0") | changes


def with_proof(**changes):
    return changed(proofs=[changed()["proofs"][0] | changes])


EITHER = " or ".join(f"x == {k}" for k in range(1, 18))
DAMAGED = [
    ("damaged", with_proof(witness={"number": float("inf")})),
    ("unknown rule", with_proof(rule="trust")),
    ("does not hold", with_proof(rule="instance", witness={"lemma": 0})),
    ("exponent past", proof("x + 2^100001 > 0")),
    ("root of order past", proof("2^(1/100003)*x + 1 > 0")),
    ("atoms", proof(" + ".join(f"exp(x^{k})" for k in range(100)) + " > 0")),
    ("too many cases", proof(EITHER, "x > 0", given=[EITHER])),
]


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_verdict_is_accepted(name):
    accepted = confirm(RIGHT[name])
    assert (accepted.verdict, accepted.trusts) == (RIGHT[name]["verdict"], ())


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_verdict_is_rejected(name):
    with pytest.raises(Rejected) as rejection:
        confirm(WRONG[name])
    assert "damaged" not in str(rejection.value)


def test_a_solver_in_a_lemma_is_trusted_too():
    used = by("instance", "x^2 >= 0", terms=["x"], lemma=0)
    stored = certificate(X, "x^2 >= 0", AT_1, used, lemmas=[lemma(X, by("z3", "x^2 >= 0"))])
    assert confirm(stored).trusts == ("z3",)


@pytest.mark.parametrize(("reason", "stored"), DAMAGED, ids=[reason for reason, _ in DAMAGED])
def test_a_damaged_or_oversized_certificate_is_refused(reason, stored):
    with pytest.raises(Rejected, match=reason):
        confirm(stored)


def test_too_many_nodes_are_refused(monkeypatch):
    monkeypatch.setattr(trees, "MAX_NODES", 5)
    with pytest.raises(Rejected, match="nodes"):
        confirm(with_proof(premises=changed()["proofs"] * 5))
