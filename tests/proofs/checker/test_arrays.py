"""Statements with arrays before the checker: what they must declare, and what gives them a verdict."""

from itertools import product

import pytest

from featproof.proofs.checker import writing_out
from featproof.proofs.checker.certificate import Accepted, confirm, read_goal
from featproof.proofs.checker.command import described
from featproof.proofs.checker.facts import Fact
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.checker.statements import Known, require_proved
from featproof.proofs.checker.steps import confirm_steps
from featproof.proofs.checker.terms import read_table
from featproof.proofs.elaboration.certificates import elaborate

from support.by_hand import certificate, digits, shape, step, steps
from support.plain_sums import Point

X = "sum(n, 1, x[_0])"
SIZES = {"n": "size", "m": "size"}


def goal_of(stored):
    return read_goal(stored["goal"], read_table(stored["terms"]))


def declared(goal, arrays=("x[n]",), variables=SIZES, **more):
    return certificate(variables, goal, {}, arrays=arrays, **more)


def with_arrays(*arrays):
    stored = declared("x[1] > 0")
    size = stored["goal"]["arrays"][0][2]
    return stored | {"goal": stored["goal"] | {"arrays": [[*array, size] for array in arrays]}}


UNDECLARED = [
    ("name is damaged", with_arrays(["x", "real"], ["y, a count", "real"])),
    ("declared twice", with_arrays(["x", "count"], ["x", "real"])),
    ("declared twice", declared("n > 0", ["n[m]"])),
    ("unknown kind", with_arrays(["x", "real"], ["y", "complex"])),
    ("a size is neither", declared("t > 0", ["x[t]"], {"t": "count"})),
    ("a size is neither", declared("n > 0", ["x[1]"])),
    ("a size is neither", declared("n > 0", ["x[5/2]"])),
    ("a size is neither", declared("sum(n - 1, 1, 1) > 0")),
    ("a size is neither", declared("sum(n, 1, least(_0, 1, 1)) > 0")),
    ("a size is neither", declared("all(k, 1, n > 0)")),
    ("undeclared variable", declared("sum(n, 1, i) > 0")),
    ("undeclared variable", declared("all(n, holds(_0 > j), n > 0)")),
    ("undeclared variable", declared("n > 0", given=["any(n, 1, x[_0] > t)"])),
    ("undeclared random variable", declared("entropy(A, B) > 0", random=["A"])),
    ("outside of its binder", declared("_0 > 0")),
    ("outside of its binder", declared("all(n, 1, sum(n, 1, _2) > 0)")),
    ("outside of its binder", declared("shuffled(_0, 1, 1, 1, 1) > 0")),
    ("place of an extreme", declared("best(least(n, 1, x[_0])) > 0")),
    ("out of range", declared("x[3] > 0")),
    ("out of range", declared("x[0] > 0")),
    ("out of range", declared("x[3/2] > 0")),
    ("out of range", declared("x[4] > 0", ["x[3]"])),
    ("out of range", declared("x[m] > 0")),
    ("out of range", declared("sum(m, 1, x[_0]) > 0")),
    ("out of range", declared("sum(n, 1, x[_0 + 1]) > 0")),
    ("out of range", declared(f"{X} > sum(m, 1, x[_0])")),
    ("out of range", declared("all(m, 1, sum(n, 1, x[_1]) > 0)")),
    ("out of range", declared("sum(n, 1, shuffled(1, 1, 1, 1, x[_0])) > 0")),
    ("out of range", declared("sum(n, 1, sum(m, 1, T[_0, _1])) > 0", ["T[n, m]"])),
]


@pytest.mark.parametrize(("reason", "stored"), UNDECLARED, ids=[reason for reason, _ in UNDECLARED])
def test_a_goal_uses_only_what_it_declares(reason, stored):
    with pytest.raises(Rejected, match=reason):
        goal_of(stored)


@pytest.mark.parametrize(
    "stored",
    [
        declared("y[1] > 0"),
        declared("x[1, 1] > 0"),
        with_arrays(["x", "count"]),
        declared("n > 0") | {"terms": [["bound", -1]]},
        declared("n > 0") | {"terms": [["bound", True]]},
        declared("n > 0") | {"terms": [["entry", ["x]", "real"]]]},
        declared("n > 0") | {"terms": [["pi"], ["holds", "~", 0, 0]]},
        declared("n > 0") | {"terms": [["pi"], ["sum", 0, 0]]},
    ],
    ids=["array", "shape", "kind", "negative level", "true as a level", "name", "relation", "no weight"],
)
def test_a_damaged_term_or_entry_is_refused(stored):
    with pytest.raises(Rejected, match="damaged"):
        confirm(stored, elaborate)


def refutation(goal, *entries, given=(), array="x[n]", **values):
    point = {"n": len(entries)} | {f"{array[0]}_{i}": x for i, x in enumerate(entries, 1)} | values
    variables = {"n": "size"} | {name: "real" for name in values if name != "n"}
    return certificate(variables, goal, point, given=given, arrays=[array], verdict="refuted")


#: Each is false at its point, or has no value there.
REFUTED = {
    "a sum": refutation(f"{X} > 0", 1, -2, 1),
    "the last entry": refutation("x[n] > 0", 1, 1, 0),
    "a weight": refutation("sum(n, _0 - 2, x[_0]) != 2", 1, 5, 3),
    "an empty sum": refutation("sum(n, holds(_0 > 2), x[_0]) != 0", 1, 1),
    "an empty extreme": refutation("greatest(n, holds(_0 > 2), x[_0])^2 >= 0", 1, 1),
    "an extreme of one term": refutation("least(n, holds(_0 != 1), x[_0]) < 2", 1, 2),
    "a least": refutation("least(n, 1, x[_0]) > 1", 1, 2),
    "a term with no value": refutation("sum(n, 1, 1/x[_0]^2) > 0", 1, 0),
    "all": refutation("all(n, 1, x[_0] > 0)", 1, 0),
    "any of none": refutation("any(n, holds(_0 > 2), x[_0] > 0)", 1, 1),
    "a pole before a witness": refutation("any(n, 1, 1/x[_0] > 0)", 0, 1),
    "the inner index": refutation("all(n, 1, all(n, holds(_1 < _0), x[_1] < x[_0]))", 2, 1),
    "a filter on entries": refutation("sum(n, holds(x[_0] > t), 1) > 1", 1, 3, t=2),
}

#: Each holds at its point, or the point is not one of the statement's.
NOT_REFUTED = [
    ("not shown to fail", refutation("sum(n, holds(_0 != 1), 1/x[_0]) > 0", 0, 1)),
    ("not shown to fail", refutation("all(n, holds(_0 > 2), x[_0] > 0)", 0, 0)),
    ("not shown to fail", refutation("any(n, 1, 1/x[_0] > 0)", 1, 0)),
    ("not shown to fail", refutation("greatest(n, 1, x[_0]) > 1", 1, 2)),
    ("not shown to fail", refutation("all(n, 1, all(n, holds(_1 < _0), x[_1] < x[_0]))", 1, 2)),
    ("does not meet", refutation(f"{X} > 0", 1, -1, given=["all(n, 1, x[_0] > 0)"])),
    ("out of range", refutation("C[1] > 0", 0, 1, array="C[n]")),
    ("not a whole number", refutation("C[1] != 3/2", "3/2", 1, array="C[n]")),
    ("from 2 up at its point", refutation(f"{X} != x[1] or n > 1", 1)),
    ("from 2 up at its point", refutation("2*n != 5", 1, 1, 1, 1, 1, n="5/2")),
    ("other variables", refutation("x[1] > 0", 0, 1, n=3)),
    ("other variables", refutation("x[1] > 0", 0, 1, 1, n=2)),
    ("would name two things", refutation("x[1] != x_1", 1, 1, x_1=1)),
    ("not given as a number", refutation("sum(n, holds(_0 < t), 1) == 2", 1, 1, t="pi")),
    ("more than", refutation(f"{X} > 0", 0, 0, n=10**30)),
]


@pytest.mark.parametrize("name", REFUTED)
def test_a_counterexample_is_checked_with_its_sums_written_out(name):
    assert confirm(REFUTED[name], elaborate).verdict == "refuted"


@pytest.mark.parametrize(("reason", "stored"), NOT_REFUTED, ids=[reason for reason, _ in NOT_REFUTED])
def test_nothing_else_is_a_counterexample(reason, stored):
    with pytest.raises(Rejected, match=reason):
        confirm(stored, elaborate)


@pytest.mark.parametrize("goal", [f"{X} > 0", "all(n, 1, all(n, 1, all(n, 1, n < 0)))"])
def test_writing_out_is_limited(goal, monkeypatch):
    monkeypatch.setattr(writing_out, "MAX_WRITTEN", 14)
    with pytest.raises(Rejected, match="more than 14 parts"):
        confirm(refutation(goal, 0, 0), elaborate)


def verdict(stored, *shown):
    """By these steps, and those that place the point n = 2 with entries of 1."""
    data = steps(*map(digits, ["2 > 0", "2 - 2 == 0", "1 > 0", "1 - 1 == 0"]), *shown)
    return confirm(stored, lambda _: data).verdict


def test_an_entry_is_no_value_for_a_point():
    stored = certificate({"y": "real"}, "y < 0", {"y": "C[1]"}, verdict="refuted")
    with pytest.raises(Rejected, match="not a constant"):
        verdict(stored, step("entry", "C[1] > 0", terms=["C[1]"]))


def about_counts(goal, size="n"):
    return certificate({"n": "size"}, goal, {"n": 2, "C_1": 1, "C_2": 1}, arrays=[f"C[{size}]"])


def test_a_proof_of_one_size_is_no_proof_of_all():
    two_terms = shape("C_1 + C_2 > 0", "C_1 > 0", "C_2 > 0")
    assert verdict(about_counts("sum(2, 1, C[_0]) > 0", size=2), two_terms) == "proved"
    with pytest.raises(Rejected, match="not given as a number"):
        verdict(about_counts("sum(n, 1, C[_0]) > 0"), two_terms)


def test_facts_prove_a_statement_for_every_size():
    count, total = step("entry", "C[i] > 0", terms=["C[i]"]), "sum(n, 1, C[_0])"
    each = step("instance", "1*C[i] > 0", shape("1*t > 0", "t > 0"), count, variables="t", terms=["C[i]"])
    summed = step(
        "sum", f"1*{total} > 0", each, "whole(n)", "n - 2 >= 0", variables="i", terms=["n", "1", total]
    )
    assert verdict(about_counts(f"1*{total} > 0") | {"facts": []}, summed) == "proved"
    with pytest.raises(Rejected, match="a way for the goal to be false"):
        verdict(about_counts(f"1*{total} < 0") | {"facts": []}, summed)


def require_proved_by(stored, *facts):
    """A fact is its claim, and then what it assumes."""

    def claims(texts):
        return [fact.claim for fact in confirm_steps(steps(*(step("assume", text) for text in texts)))[0]]

    known = [Fact(frozenset(assumed), claim) for claim, *assumed in map(claims, facts)]
    require_proved(goal_of(stored), Known(known))


FAILING, PASSING = "sum(n, 1, 1 - holds(x[_0] > 0))", "sum(n, 1, holds(1/x[_0] > 0))"


def test_a_quantifier_is_proved_by_its_count_of_indices():
    require_proved_by(declared("all(n, 1, x[_0] > 0)"), [f"{FAILING} == 0", "whole(n)", "n - 2 >= 0"])
    require_proved_by(declared("any(n, 1, 1/x[_0] > 0)"), [f"{PASSING} > 0"])
    with pytest.raises(Rejected, match="a way for the goal to be false"):
        require_proved_by(declared("all(n, 1, x[_0] > 0)"), [f"{FAILING} >= 0"])
    with pytest.raises(Rejected, match="no step shows"):
        require_proved_by(declared("all(n, 1, x[_0] > 0)"), [f"{FAILING} == 0", "n - 3 >= 0"])


def test_a_condition_whose_count_may_have_no_value_gives_nothing():
    """Where the count is real, so is each 1/xᵢ. But x = (1, 0) meets the condition."""
    stored = declared("x[2] != 0", given=["any(n, 1, 1/x[_0] > 0)"])
    fact = ["x[2] != 0", f"{PASSING} != 0"]
    with pytest.raises(Rejected, match="no step shows"):
        require_proved_by(stored, fact)
    require_proved_by(stored, fact, [f"real({PASSING})"])


@pytest.mark.parametrize("quantifier", ["all", "any"])
@pytest.mark.parametrize("weight", ["1", "holds(_0 > 2)", "2*_0 - 3"])
@pytest.mark.parametrize(
    "part",
    [
        "x[_0] > 0",
        "not x[_0] == 1",
        "x[_0] > 0 and x[1] > 0",
        "x[_0] > 0 or 1/x[1] < 0",
        "implies(x[_0] > 0, x[1] > 0)",
        "iff(x[_0] > 0, x[1] > 0)",
        "all(n, holds(_0 != _1), x[_0] <= x[_1])",
        "any(n, holds(_0 < _1), x[_0] == x[_1])",
    ],
)
def test_a_count_that_is_real_gives_the_truth_of_its_quantifier(quantifier, weight, part):
    goal = goal_of(declared(f"{quantifier}(n, {weight}, {part})")).goal
    for entries in [*product((-1, 0, 1), repeat=2), *product((-1, 1), repeat=3)]:
        point = Point({"n": len(entries)} | {f"x_{i}": x for i, x in enumerate(entries, 1)})
        if entries[0] != 0 or point.value(goal.claim.term) is not None:
            assert point.holds(goal.claim) is point.truth(goal), entries


def printed(stored):
    return "\n".join(described(Accepted(goal_of(stored), "proved", {}, frozenset())))


def test_different_goals_print_differently():
    terms = [
        *(f"{op}(n, 1, x[_0])" for op in ("sum", "greatest", "least")),
        *(f"sum(n, {weight}, x[_0])" for weight in ("2", "holds(_0 < 2)", "holds(_0 <= 2)", "holds(2 < _0)")),
        *(f"sum(n, 1, sum(n, 1, T[{indices}]))" for indices in ("_0, _1", "_1, _0", "_0, _0", "_1, _1")),
        *(f"sum(n, 1, {body})" for body in ("x[_0] + 1", "x[1]", "x[n]", "x_1", "_0", "i", "1")),
        *(f"sum(n, 1, x[_0]*sum(n, 1, x[{index}]))" for index in ("_0", "_1")),
        *(f"shuffled({cells}, _0)" for cells in ("1, 2, 1, 1", "1, 1, 2, 1")),
        *(f"{X} + 1", "sum(m, 1, 1)", "entropy(A)", "entropy(A, B)"),
    ]
    goals = [
        *(f"{term} > 0" for term in terms),
        *(f"{op}(n, {weight}, x[_0] > 0)" for op in ("all", "any") for weight in ("1", "holds(_0 > 1)")),
        *(f"all(n, 1, any(n, 1, {part}))" for part in ("x[_0] > x[_1]", "x[_1] > x[_0]")),
        *(f"all(n, 1, sum(n, 1, x[{index}]) > 0)" for index in ("_0", "_1")),
        *("not all(n, 1, x[_0] > 0)", "all(n, 1, not x[_0] > 0)"),
        *("all(n, 1, x[_0] > 0 or n > 3)", "all(n, 1, x[_0] > 0) or n > 3"),
    ]
    setting = {
        "arrays": ["x[n]", "T[n, n]"],
        "variables": SIZES | {"i": "real", "x_1": "real"},
        "random": "AB",
    }
    assert len({printed(declared(goal, **setting)) for goal in goals}) == len(goals)


def test_a_goal_is_printed_with_its_arrays_and_indices():
    text = printed(declared("all(n, holds(_0 > 1), sum(3, 1, T[_1, _0]) > 0)", ["T[n, 3]"]))
    assert "for    T[n, 3], each entry a whole number from 1 up" in text
    assert "goal   all(sum(T[@1, @2] for @2 in 3) > 0 for @1 in n with weight [@1 > 1])" in text
