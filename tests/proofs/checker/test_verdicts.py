"""From steps to a verdict. The steps are written by hand, as a lying elaborator might give them."""

import pytest

from featproof.proofs.checker import terms
from featproof.proofs.checker.certificate import confirm
from featproof.proofs.checker.rejection import Rejected

from support.by_hand import certificate, digits, real, shape, step, steps


def proof(goal, *shown, kind="real", given=(), x=1, verdict="proved"):
    """A certificate with no tree, and the steps that are handed over for it."""
    stored = certificate({"x": kind}, goal, {"x": x}, given=given, verdict=verdict)
    return stored, steps(*map(digits, ["-1 < 0", "0 == 0", "1 > 0", "3/2 > 0"]), *shown)


def refutation(goal, x, *shown, **more):
    return proof(goal, *shown, x=x, verdict="refuted", **more)


def verdict(stored, data):
    return confirm(stored, lambda _: data).verdict


SQUARE, CUBE = shape("x^2 >= 0"), shape("x^3 > 0", "x > 0")
CUBE_ELSEWHERE = shape("x^3 <= 0", "x <= 0")
AT_A_COUNT = digits("1 - 1 == 0")
NO_WHOLE_BETWEEN = step(
    "cases", "(x-1)*(x-2) >= 0", real("(x-1)*(x-2)"),
    step("z3", "impossible(x)", "whole(x)", "(x-1)*(x-2) < 0"), "(x-1)*(x-2) == 0", "(x-1)*(x-2) > 0",
)  # fmt: skip


def no_value(term, real_log):
    """That a term has no value, from a step that takes log 0 as real if the term is."""
    positive = step("part", "0 > 0", real_log, terms=["log(0)"])
    clash = step("arithmetic", "impossible(0)", real("0"), positive, digits("0 == 0"))
    return step("cases", f"impossible({term})", clash)


NO_LOG_OF_0 = no_value("log(0)", "real(log(0))")
NO_SQUARE_OF_IT = no_value("log(0)^2", step("part", "real(log(0))", "real(log(0)^2)", terms=["log(0)^2"]))

RIGHT = {
    "a relation": proof("x^2 >= 0", SQUARE),
    "a kind": proof("x^3 > 0", CUBE, kind="positive"),
    "a whole number": proof("(x-1)*(x-2) >= 0", NO_WHOLE_BETWEEN, AT_A_COUNT, kind="count"),
    "a condition": proof("x^3 > 0", CUBE, given=["x > 0"]),
    "implies": proof("implies(x > 0, x^3 > 0)", real("x"), CUBE),
    "or": proof("x <= 0 or x^3 > 0", real("x"), CUBE),
    "iff": proof("iff(x > 0, x^3 > 0)", real("x"), CUBE, CUBE_ELSEWHERE),
    "not": proof("not x^2 < 0", SQUARE),
    "a false relation": refutation("x^2 > 0", 0, digits("0^2 == 0")),
    "no value": refutation("log(x) < 0 or x == 0", 0, NO_LOG_OF_0),
    "no value under not": refutation("not log(x) > 0", 0, NO_LOG_OF_0),
}

#: Each has the wrong verdict.
WRONG = {
    "no step": proof("x^3 > 0"),
    "a step that fails": proof("x > 0", shape("x > 0")),
    "the goal assumed": proof("x > 0", step("assume", "x > 0")),
    "a contradiction assumed": proof("x > 0", step("cases", "x > 0", "impossible(y)")),
    "another claim": proof("x^3 >= 0", SQUARE),
    "weaker signs": proof("x^2 > 0", SQUARE),
    "a condition that was not given": proof("x^3 > 0", CUBE, given=["x >= 0"]),
    "a real taken as whole": proof("(x-1)*(x-2) >= 0", NO_WHOLE_BETWEEN, kind="positive"),
    "one part of two": proof("x^2 >= 0 and x^3 >= 0", SQUARE, real("x^3")),
    "one way of iff": proof("iff(x > 0, x^2 > 0)", real("x"), shape("x^2 > 0", "x > 0"), SQUARE),
    "one branch of a condition": proof("x^3 > 0", CUBE, given=["x > 0 or x < 0"]),
    "a pole before or": proof("1/x > 0 or 1 > 0"),
    "conditions that nothing meets": proof(
        "x < 0", step("assume", "x < 0"), kind="positive", given=["x < 0"]
    ),
    "the goal holds": refutation("x^2 >= 0", 0, digits("0^2 == 0")),
    "the goal may hold": refutation("x^2 >= 0", 0, real("0^2")),
    "a failure that is assumed": refutation("x^2 >= 0", 0, step("assume", "0^2 < 0")),
    "a pole that is not reached": refutation("x == 0 or log(x) < 0", 0, NO_LOG_OF_0),
    "a point that is not real": refutation("x^2 >= 0", "log(0)", NO_SQUARE_OF_IT),
    "a point that is not whole": refutation(
        "(x-1)*(x-2) >= 0", "3/2", digits("3/2 - 1 > 0"), digits("(3/2-1)*(3/2-2) < 0"), kind="count"
    ),
    "a point that is not a number": refutation(
        "(x-3)*(x-4) >= 0",
        "pi",
        digits("pi > 0"),
        digits("pi - 1 > 0"),
        digits("(pi-3)*(pi-4) < 0"),
        kind="count",
    ),
    "a point out of range": refutation("x > 0", 0, kind="positive"),
    "a point outside the conditions": refutation("x > 0", -1, given=["x > 0"]),
}

STORED, DATA = RIGHT["a relation"]


def with_rows(*rows):
    return STORED | {"terms": [*STORED["terms"], *rows]}


def with_goal(**changes):
    return STORED | {"goal": STORED["goal"] | changes}


def nested(levels):
    claim = STORED["goal"]["claim"]
    for _ in range(levels):
        claim = ["not", claim]
    return with_goal(claim=claim)


DAMAGED = [
    ("damaged", []),
    ("damaged", STORED | {"point": None}),
    ("not a featproof certificate", STORED | {"format": "other"}),
    ("format 2", STORED | {"version": 1}),
    ("neither proved nor refuted", STORED | {"verdict": "undecided"}),
    ("other variables", STORED | {"point": {}}),
    ("not a constant", STORED | {"point": {"x": STORED["terms"].index(["variable", "x"])}}),
    ("unknown kind", with_goal(variables={"x": "complex"})),
    ("name is damaged", with_goal(variables={"x": "real", "y, a count": "real"})),
    ("undeclared variable", with_goal(variables={}) | {"point": {}}),
    ("wrong number of parts", with_goal(claim=["not", *[STORED["goal"]["claim"]] * 2])),
    ("does not hold", with_rows(["abs", -1])),
    ("does not hold", with_rows(["abs", True])),
    ("does not hold", with_rows(["abs", 99])),
    ("damaged", with_rows(["number", "1/0"])),
    ("damaged", with_rows(["number", "1e999999999"])),
    ("damaged", with_rows(["number", "9" * (terms.MAX_DIGITS + 1)])),
    ("damaged", with_rows(["variable", "\x1b[2J"])),
    ("damaged", with_rows(["log", 0, 0])),
    ("damaged", with_rows(["max", 0])),
    ("damaged", with_rows(["eval", 0])),
    ("nested more than", STORED | {"terms": [["variable", "x"], *(["abs", k] for k in range(800))]}),
    ("nested too deeply", nested(20_000)),
    ("terms", STORED | {"terms": [["pi"]] * (terms.MAX_TERMS + 1)}),
]


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_verdict_is_accepted(name):
    stored, data = RIGHT[name]
    assert verdict(stored, data) == stored["verdict"]


@pytest.mark.parametrize("name", WRONG)
def test_no_steps_give_a_wrong_verdict(name):
    with pytest.raises(Rejected) as rejection:
        verdict(*WRONG[name])
    assert "damaged" not in str(rejection.value)
    assert str(rejection.value).startswith("step") == (name == "a step that fails")


@pytest.mark.parametrize(("reason", "stored"), DAMAGED, ids=[reason for reason, _ in DAMAGED])
def test_a_damaged_or_oversized_certificate_is_refused(reason, stored):
    with pytest.raises(Rejected, match=reason):
        verdict(stored, DATA)


@pytest.mark.parametrize("data", [None, {"terms": [], "steps": [{"rule": "assume", "claim": ["true"]}]}])
def test_damaged_steps_are_refused(data):
    with pytest.raises(Rejected, match="damaged"):
        verdict(STORED, data)


def test_an_elaborator_cannot_change_what_is_checked():
    stored, _ = proof("x^2 > 0")

    def lying(seen):
        seen["goal"]["claim"][0] = ">="
        return DATA

    with pytest.raises(Rejected, match="a way for the goal to be false"):
        confirm(stored, lying)
