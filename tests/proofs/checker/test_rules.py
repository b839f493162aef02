"""Each rule on steps written by hand, with no search and no elaborator in front of it.

No step under FALSE follows from its premises, and each breaks one side condition only. `make side-conditions`
deletes each condition in turn, and confirms that some test here then fails.
"""

import pytest
import z3

from featproof.proofs.checker import fractions
from featproof.proofs.checker import steps as reading
from featproof.proofs.checker.rejection import Rejected, Unsettled
from featproof.proofs.checker.steps import RULES, THEORY_RULES, confirm_steps

from support.by_hand import real, shape, step, steps


def identity(left, right, *using):
    return step("identity", f"equal({left}, {right})", f"real({left})", f"real({right})", *using)


def powers(left, right):
    return step("powers", f"equal({left}, {right})", f"{left} >= 0", f"{right} >= 0")


def unfold(left, right, *premises):
    return step("unfold", f"equal({left}, {right})", f"real({left})", *premises)


def increasing(claim, first, second, *premises):
    return step("increasing", claim, f"real({first})", f"real({second})", *premises, terms=[first, second])


def instance(claim, general, value, *premises):
    return step("instance", claim, general, *premises, variables=["x"], terms=[value])


def boxes(claim, low, high, *premises, most=1000):
    return step("boxes", claim, *premises, variables=["x"], terms=[low, high], number=most)


def anything(claim, *assumed):
    """For the rules that move x: the claim, resting only on `assumed` and on a contradiction free of x."""
    return step("cases", claim, step("arithmetic", "impossible(u)", real("u"), "u > 0", "u < 0", *assumed))


def taylor(*assumed, claim="x > 0", end="0", slope="real(1)", last="1*(x - 0)^1 > 0", order=1, at_end=()):
    """x = 0 + 1·(x − 0). The assumptions are the step's own, so that each can break one condition."""
    premises = [real("x"), slope, anything(f"({end})*(x - {end})^0 == 0"), anything(last, *assumed), *at_end]
    return step("taylor", claim, *filter(None, premises), variables=["x"], terms=[end], number=order)


def chord(*assumed, claim="x >= 0", without="", at_ends=()):
    """x on the chord from v to w."""
    needed = ["x - v >= 0", "w - x >= 0", "w - v > 0", "real(x)", "(w - x)*v >= 0", "(x - v)*w >= 0"]
    premises = [anything(one) for one in needed if one != without]
    premises += [anything(without.replace(">= 0", "!= 0").replace("> 0", ">= 0"))] * ("0" in without)
    premises += [anything("mul(-1, x - v, w - x, 0) == 0", *assumed), *map(anything, at_ends)]
    return step("chord", claim, *premises, variables=["x"], terms=["v", "w"])


SQUARE = shape("x^2 >= 0")
CUBE = shape("x^3 > 0", "x > 0")
X_IS_Y = identity("x", "y", "x - y == 0")
IN_RANGE = ("x - 0 >= 0", "1 - x >= 0")
NO_WHOLE_BETWEEN = ("x - 1 > 0", "2 - x > 0")

TRUE = {
    "cases": step("cases", "abs(x) >= 0", "x != 0", *(shape("abs(x) > 0", x) for x in ("x < 0", "x > 0"))),
    "no case left": anything("1 < 0"),
    "an instance": instance("exp(y)^3 > 0", CUBE, "exp(y)", shape("exp(y) > 0")),
    "equals for equals": step("replace", "log(x) + y > 0", "log(y) + y > 0", X_IS_Y),
    "equals in an equation": step("replace", "equal(exp(x), exp(y))", identity("exp(x)", "exp(x)"), X_IS_Y),
    "a root and a quotient": real("x^(1/2)/y", "x >= 0", "y != 0"),
    "0 log of anything": real("xlog(x, 1/x)", "x == 0"),
    "a variable power": real("x^y", "x > 0"),
    "a variable power of 0": real("x^y", "x >= 0", "y >= 0"),
    "a condition": step("part", "1 - x > 0", "real(probit(x))", terms=["probit(x)"]),
    "under xlog": step("part", "y > 0", "real(xlog(x, y))", "x != 0", terms=["xlog(x, y)"]),
    "a sum of products": shape("x^2 + abs(y)*exp(x) + z > 0", "z > 0"),
    "a logarithm rises": increasing("log(x) - log(y) > 0", "log(x)", "log(y)", "x - y > 0"),
    "by squares": increasing("x - y > 0", "x^2", "y^2", "x >= 0", "y >= 0", "x^2 - y^2 > 0"),
    "fractions": identity("1/x - 1/(x + 1)", "1/(x^2 + x)"),
    "a root's square": identity("(x^(1/2) + 1)^2", "x + 2*x^(1/2) + 1", "(x^(1/2))^2 - x == 0"),
    "an equation inside": identity("2*log(x)", "2*y", identity("log(x)", "y", "log(x) - y == 0")),
    "roots of factors": powers("(x^2*y)^(1/2)", "abs(x)*y^(1/2)"),
    "exp of a sum": powers("exp(2*log(x) + y)", "x^2*exp(y)"),
    "max": unfold("max(x, y)", "1/2*add(x, y, abs(x - y))"),
    "min": unfold("min(x, y)", "1/2*(x + y - abs(x - y))"),
    "a power": unfold("x^y", "exp(y*log(x))", "x > 0"),
    "Taylor": taylor("x > 0"),
    "a chord": chord("x - v >= 0", at_ends=["v - v >= 0", "w - v >= 0"]),
    "digits": step("digits", "pi - 3 > 0", real("pi - 3"), number=64),
    "boxes": boxes("37/100 + xlog(x, x) > 0", "0", "1", "real(37/100 + xlog(x, x))", *IN_RANGE),
    "boxes outside a premise": boxes("x - 1/4 > 0", "0", "1", real("x - 1/4"), "x^2 - 1/4 > 0", *IN_RANGE),
    "z3": step("z3", "1 < 0", "x^2 + y^2 - x*y < 0"),
    "z3 with whole numbers": step("z3", "1 < 0", "whole(x)", *NO_WHOLE_BETWEEN),
    "z3 with both": step("z3", "1 < 0", "whole(x)", "x - y^2 - 1 > 0", "2 - x > 0"),
}

FALSE = {
    "assume: an equation": step("assume", "equal(x, y)"),
    "cases: one is missing": step("cases", "x < 0", real("x"), "x < 0"),
    "cases: another claim": step("cases", "x < 0", "x != 0", "x < 0", "x > 0"),
    "cases: another term": step("cases", "y > 0", "x > 0", "x > 0"),
    "cases: of an equation": step("cases", "x > 0", X_IS_Y),
    "instance: a value that is not real": instance("(1/y)^2 >= 0", SQUARE, "1/y"),
    "instance: an assumption": instance("y^3 > 0", CUBE, "y", "y >= 0"),
    "instance: not whole": instance(
        "1 < 0", TRUE["z3 with whole numbers"], "y", "y - 1 > 0", "2 - y > 0", real("y")
    ),
    "instance: another conclusion": instance("y >= 0", SQUARE, "y", real("y")),
    "replace: other signs": step("replace", "x > 0", "y >= 0", X_IS_Y),
    "replace: another term": step("replace", "z > 0", "y > 0", X_IS_Y),
    "replace: another function": step("replace", "log(x) > 0", "exp(y) > 0", X_IS_Y),
    "replace: one more summand": step("replace", "add(x, y, z) > 0", "x + y > 0"),
    "replace: another left side": step("replace", "equal(z, y)", X_IS_Y),
    "replace: another right side": step("replace", "equal(x, z)", X_IS_Y),
    "replace: a sign for an equation": step("replace", "x > 0", "y > 0", "x - y > 0"),
    "real: a sign": step("real", "x > 0"),
    "real: no condition": real("exp(1/x)"),
    "real: a weak condition": real("log(x)", "x >= 0"),
    "real: a negative root of 0": real("x^(-1/2)", "x >= 0"),
    "real: probit past 1": real("probit(x)", "x > 0", real("1 - x")),
    "real: xlog": real("xlog(x, y)", "x >= 0", "y >= 0"),
    "real: an exponent": real("x^(1/y)", "x > 0"),
    "real: a negative base": real("x^y", real("x"), "y > 0"),
    "real: 0 to a negative power": real("x^y", "x >= 0", real("y")),
    "part: of a term that is not real": step("part", "x > 0", terms=["log(x)"]),
    "part: too much": step("part", "x > 0", "real(x^(1/2))", terms=["x^(1/2)"]),
    "part: under 0 log": step("part", "y > 0", "real(xlog(x, y))", "x >= 0", terms=["xlog(x, y)"]),
    "part: real under 0 log": step("part", "real(1/x)", "real(xlog(x, 1/x))", terms=["xlog(x, 1/x)"]),
    "arithmetic: not real": step("arithmetic", "exp(1/x) > 0", real("x")),
    "arithmetic: a square may be 0": shape("x^2 > 0"),
    "arithmetic: opposite signs": shape("x + y != 0", "x > 0", "y < 0"),
    "arithmetic: 0 to the 0": step("arithmetic", "x^y == 0", "real(x^y)", "x == 0", "y >= 0"),
    "arithmetic: a negative base": step("arithmetic", "x^y >= 0", "real(x^y)", "y > 0"),
    "increasing: abs": increasing("abs(x) - abs(y) > 0", "abs(x)", "abs(y)", "x - y > 0"),
    "increasing: two functions": increasing("log(x) - exp(y) > 0", "log(x)", "exp(y)", "x - y > 0"),
    "increasing: two powers": increasing("x^2 - y^3 > 0", "x^2", "y^3", "x > 0", "y > 0", "x - y > 0"),
    "increasing: not real": step(
        "increasing", "log(x) - log(y) > 0", "x - y > 0", terms=["log(x)", "log(y)"]
    ),
    "increasing: a negative base": increasing("x^2 - y^2 > 0", "x^2", "y^2", "x > 0", real("y"), "x - y > 0"),
    "increasing: a falling power": increasing(
        "x - y > 0", "x^-1", "y^-1", "x > 0", "y > 0", "x^-1 - y^-1 > 0"
    ),
    "increasing: other terms": increasing("z > 0", "exp(x)", "exp(y)", "x - y > 0"),
    "increasing: other signs": increasing("exp(x) - exp(y) > 0", "exp(x)", "exp(y)", "x - y >= 0"),
    "identity: a pole on the left": step("identity", "equal(x/x, 1)"),
    "identity: a pole on the right": step("identity", "equal(1, x/x)"),
    "identity: they differ": identity("(x + y)^2", "x^2 + y^2"),
    "identity: no law of logarithms": identity("log(x*y)", "log(x) + log(y)"),
    "identity: a term that is not 0": identity("x", "y", "x - y >= 0"),
    "powers: a negative left side": step("powers", "equal(x, abs(x))", real("x"), "abs(x) >= 0"),
    "powers: a negative right side": step("powers", "equal(abs(x), x)", real("x"), "abs(x) >= 0"),
    "powers: others": powers("(x*y)^(1/2)", "x^(1/2)*y"),
    "powers: exp of a product": powers("exp(x*y)", "exp(x)*exp(y)"),
    "unfold: not real": step("unfold", "equal(positive(x), x)"),
    "unfold: something else": unfold("max(x, y)", "x"),
    "unfold: nothing to unfold": unfold("abs(x)", "x"),
    "unfold: 0 log 0": unfold("xlog(x, x)", "x*log(x)", "x >= 0"),
    "unfold: a power of 0": unfold("x^y", "exp(y*log(x))", "x >= 0"),
    "taylor: other signs": taylor(last="1*(x - 0)^1 >= 0"),
    "taylor: whole numbers": step(
        "taylor", "x > 0", *taylor()["premises"], "whole(x)", variables=["x"], terms=["0"], number=1
    ),
    "taylor: a domain in two pieces": taylor(
        "x^2 - 1 > 0", end="2", last="1*(x - 2)^1 > 0", at_end=[anything("2^2 - 1 > 0")]
    ),
    "taylor: a gap": taylor("x - 1 != 0", at_end=[real("0 - 1")]),
    "taylor: an end outside": taylor("x - 1 > 0", at_end=[real("0 - 1")]),
    "taylor: an end that moves": taylor(end="x*x", last="1*(x - x*x)^1 > 0"),
    "taylor: order 0": step(
        "taylor", "x > 0", real("x"), anything("x*(x - 0)^0 > 0"), variables=["x"], terms=["0"]
    ),
    "taylor: not real on the way": step(
        "taylor",
        "positive(x) > 0",
        anything("positive(1)*(x - 1)^0 > 0"),
        anything("(1*1)*(x - 1)^1 >= 0"),
        variables=["x"],
        terms=["1"],
        number=1,
    ),
    "taylor: a kink": step("taylor", "abs(x) > 0", real("abs(x)"), variables=["x"], terms=["1"], number=1),
    "chord: other signs": chord(claim="x > 0"),
    "chord: below it": chord(without="x - v >= 0"),
    "chord: above it": chord(without="w - x >= 0"),
    "chord: no length": chord(without="w - v > 0"),
    "chord: not real on the way": step(
        "chord", "x >= 0", *chord(without="real(x)")["premises"], variables=["x"], terms=["v", "w"]
    ),
    "chord: the first end outside": chord("x > 0", at_ends=["real(v)", "w > 0"]),
    "chord: the second end outside": chord("x > 0", at_ends=["v > 0", "real(w)"]),
    "digits: not real": step("digits", "xlog(0, 1) + positive(-1) < 0", number=64),
    "digits: another sign": step("digits", "pi - 4 > 0", real("pi - 4"), number=64),
    "digits: too few": step("digits", "pi - 355/113 > 0", real("pi - 355/113"), number=8),
    "digits: too many": step("digits", "pi > 0", real("pi"), number=40_000),
    "boxes: too sharp": boxes("36/100 + xlog(x, x) > 0", "0", "1", "real(36/100 + xlog(x, x))", *IN_RANGE),
    "boxes: too few": boxes("x - 1/4 > 0", "0", "1", real("x - 1/4"), *IN_RANGE, most=2),
    "boxes: not real": boxes("x^(1/2) + 1 > 0", "-1", "1", "x + 1 >= 0", "1 - x >= 0"),
    "boxes: below the box": boxes("x + 1 > 0", "0", "1", real("x + 1"), real("x - 0"), "1 - x >= 0"),
    "boxes: above the box": boxes("2 - x > 0", "0", "1", real("2 - x"), "x - 0 >= 0", real("1 - x")),
    "boxes: an end that is no number": boxes(
        "x + 1 > 0", "0", "y", real("x + 1"), "x - 0 >= 0", "y - x >= 0"
    ),
    "z3: there is a point": step("z3", "1 < 0", "x^2 + y^2 - 3*x*y < 0"),
    "z3: a real variable is not whole": step("z3", "1 < 0", "whole(y)", *NO_WHOLE_BETWEEN),
    "z3: a negative denominator": step("z3", "1 < 0", "1/x < 0"),
    "z3: halves are not whole": step("z3", "1 < 0", "whole(x)", "1/2*x > 0", "1 - 1/2*x > 0"),
}


def assumptions_of(conclusion):
    facts, _ = confirm_steps(steps(conclusion))
    return sorted(map(str, facts[-1].assumptions))


def test_every_rule_is_tried():
    assert (
        {one["rule"] for one in FALSE.values()}
        == {"assume", *(one["rule"] for one in TRUE.values())}
        == RULES.keys() - THEORY_RULES.keys()
    )


@pytest.mark.parametrize("name", TRUE)
def test_a_sound_step_is_accepted(name):
    data = steps(TRUE[name])
    facts, rules = confirm_steps(data)
    assert len(facts) == len(data["steps"]) and TRUE[name]["rule"] in rules


@pytest.mark.parametrize("name", FALSE)
def test_a_step_that_does_not_follow_is_rejected(name):
    data = steps(FALSE[name])
    with pytest.raises(Rejected, match=rf"^step {len(data['steps']) - 1} \({FALSE[name]['rule']}\) claims"):
        confirm_steps(data)


def test_a_rejection_gives_the_step_its_claim_and_what_is_missing():
    with pytest.raises(Rejected) as rejection:
        confirm_steps(steps(FALSE["real: a weak condition"]))
    assert str(rejection.value) == "step 1 (real) claims log(x) is real, but it cites nothing for x is > 0"


def test_a_fact_rests_on_the_assumptions_of_its_premises():
    assert assumptions_of(shape("x*y > 0", "x > 0", "y > 0")) == ["x is > 0", "y is > 0"]


def test_a_case_discharges_only_what_holds_in_it():
    assert assumptions_of(TRUE["cases"]) == ["x is != 0"]
    both = step("cases", "x > 0", "x >= 0", "x > 0", "x > 0")
    assert assumptions_of(both) == ["x is > 0", "x is >= 0"]
    assert assumptions_of(step("cases", "y > 0", "x > 0", "y > 0")) == ["x is > 0", "y is > 0"]


def test_an_instance_rests_on_what_meets_the_assumptions():
    assert assumptions_of(instance("y^3 > 0", CUBE, "y", "y > 0")) == ["y is > 0"]


def test_a_step_cites_only_earlier_ones():
    data = steps(step("replace", "x > 0", "x > 0"))
    data["steps"][1]["premises"] = [1]
    with pytest.raises(Rejected, match="does not hold"):
        confirm_steps(data)


@pytest.mark.parametrize(
    ("reason", "conclusion"),
    [
        ("unknown rule", step("trust", "x > 0")),
        ("exponent past", identity("x^100001", "x")),
        ("degree past", identity("x^100000*x^100000", "x")),
        ("divides by zero", identity("1/(x - x)", "x")),
        ("unknowns", identity(f"add({', '.join(f'x{k}' for k in range(300))})", "x")),
        ("order of an expansion", taylor(order=5)),
        ("too small to halve", boxes("x > 0", "0", "1", real("x"), *IN_RANGE)),
    ],
)
def test_a_step_past_a_limit_is_refused(reason, conclusion):
    with pytest.raises(Rejected, match=reason):
        confirm_steps(steps(conclusion))


@pytest.mark.parametrize(
    ("module", "limit", "reason"),
    [
        (fractions, "MAX_PRODUCT", "too large"),
        (fractions, "MAX_BITS", "too large"),
        (reading, "MAX_STEPS", "steps"),
    ],
)
def test_too_much_work_is_refused(module, limit, reason, monkeypatch):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(Rejected, match=reason):
        confirm_steps(steps(TRUE["fractions"]))


def test_a_z3_that_is_known_to_be_unsound_is_not_run(monkeypatch):
    monkeypatch.setattr(z3, "get_version", lambda: (4, 15, 4, 0))
    with pytest.raises(Unsettled, match="upgrade z3-solver"):
        confirm_steps(steps(TRUE["z3"]))


def test_no_answer_from_z3_settles_nothing(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda self: z3.unknown)
    with pytest.raises(Unsettled, match="no answer"):
        confirm_steps(steps(TRUE["z3"]))


def test_whole_and_real_unknowns_that_no_premise_links_are_asked_apart(monkeypatch):
    asked = []
    monkeypatch.setattr(z3.Solver, "check", lambda self: asked.append(self.sexpr()) or z3.sat)
    with pytest.raises(Rejected, match="finds a point"):
        confirm_steps(steps(step("z3", "1 < 0", "whole(n)", "1/2*n - 1 > 0", "x^2 + x*y + y == 0", "x > 0")))
    assert sorted(("Int" in text, "Real" in text or "to_real" in text) for text in asked) == [
        (False, True),
        (True, False),
    ]
