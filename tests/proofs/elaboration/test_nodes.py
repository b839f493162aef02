"""Each kind of node, on trees written by hand: through the elaborator and the checker, with no search."""

import pytest

from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.elaboration.certificates import try_lemmas
from featproof.proofs.elaboration.nodes import RULES

from support.by_hand import by, evident, lemma, lemmas

X, XY = {"x": "real"}, {"x": "real", "y": "real"}
POSITIVE, SHARE, WHOLE = {"x": "positive"}, {"x": "share"}, {"x": "count"}
WEAK = {"x": "non_negative", "y": "non_negative"}
#: True of whole numbers, and false between 1 and 2.
NO_WHOLE_BETWEEN = by("z3", "(x-1)*(x-2) >= 0", number=1)


def taylor(claim, end, order, *premises):
    return by("taylor", claim, *premises, terms=[end], variable="x", number=order)


def chord(claim, low, high):
    return by("chord", claim, terms=[low, high], variable="x")


def boxes(claim, *ends, most=1000):
    return by("boxes", claim, terms=ends, number=most)


def cases(claim, witness, number, count):
    return by("cases", claim, *[evident(claim)] * count, terms=[witness], number=number)


def increasing(claim, first, second, *premises):
    return by("increasing", claim, *premises, terms=[first, second])


def at_2(claim, premise):
    return by("replace", claim, evident(premise), terms=["2"], variable="x")


def instance(claim, *values):
    return by("instance", claim, terms=values, lemma=0)


TRUE = {
    "a square": [lemma(XY, evident("x^2 - 2*x*y + y^2 >= 0"))],
    "logarithms of factors": [lemma(SHARE, evident("log((1-x)^2*x) == 2*log(1-x) + log(x)"))],
    "the root of a square": [lemma(X, evident("(x^2)^(1/2) == abs(x)"))],
    "exp undoes log": [lemma(POSITIVE, evident("exp(log(x) + 1) == x*exp(1)"))],
    "probit is odd": [lemma(SHARE, evident("probit(x) + probit(1-x) == 0"))],
    "max and min": [lemma(XY, evident("max(x, y) + min(x, y) == x + y"))],
    "a tiny constant": [lemma({}, evident("log(1 + 10^(-40)) - 10^(-41) > 0"))],
    "0 log 0": [lemma(X, evident("xlog(x, x) == 0"), ["x == 0"])],
    "x log x over factors that may be 0": [
        lemma(WEAK, evident("xlog(x*y, x*y) == y*xlog(x, x) + x*xlog(y, y)"))
    ],
    "a factor of x log x that turns out positive": [
        lemma(WEAK, evident("xlog(x, x) == x*log(x)"), ["xlog(x, x) + 1 > 0", "x > 0"])
    ],
    "a base that vanishes, under a later condition": [
        lemma(
            XY,
            evident("(abs(x)*x - y^2)^pi == 0"),
            ["abs(x)*x - y^2 == 0", "real((abs(x)*x - y^2)^pi)", "x > 0"],
        )
    ],
    "an absolute value under a later condition": [
        lemma(XY, evident("x - y > 0"), ["abs(x) - y > 0", "x > 0"])
    ],
    "roots that cancel below the line": [
        lemma(POSITIVE, evident("(1/(x^(1/2) + 1)/(x^(1/2) - 1))^2 + x - x > 0"), ["x^(1/2) - 1 != 0"])
    ],
    "a divisor whose factor is not evident": [
        lemma(POSITIVE, evident("((x + 1)/(x^3 + 1))^2 > 0")),
        lemma(POSITIVE, evident("exp((x + 1)/(x^3 + 1)) == exp(1/(x^2 - x + 1))"), ["real(1/(x^2 - x + 1))"]),
    ],
    "a root of a root": [lemma(POSITIVE, evident("(x^(1/3))^(1/2)*x^(5/6) == x"))],
    "the root of a negative factor": [lemma(X, evident("(-x)^(1/2)*(-4*x)^(1/2) == -2*x"), ["x < 0"])],
    "a variable power": [lemma(POSITIVE, evident("(x + 1)^(x + 1) == (x + 1)*(x + 1)^x"))],
    "probit of a half": [lemma(POSITIVE, evident("probit(x/(2*x)) == 0"))],
    "three arguments of min": [lemma(POSITIVE, evident("min(x + 1, x, 2*x) == x"))],
    "a factor that comes twice": [lemma(XY, evident("(x - y)*(x^2 - y^2)*(x + y) >= 0"))],
    "a bound on a share": [lemma(SHARE, evident("2 - x - x^4 - x^2 + x^3 > 0"))],
    "a constant and a root for z3": [
        lemma(POSITIVE, by("z3", "(x + log(3) - 2*x^(1/2))/(x - 1)^2 > 0"), ["x != 1"])
    ],
    "a sum of squares": [lemma(X, by("rewrite", "x^2 - 2*x + 2 > 0", terms=["(x-1)^2", "1"]))],
    "no point": [lemma(POSITIVE, by("absurd", "1 < 0", terms=["x"]), ["x < 0"])],
    "three cases": [lemma(X, cases("abs(x) - x >= 0", "x", 0, 3))],
    "two cases": [lemma(X, cases("abs(x) - x >= 0", "x", 1, 2))],
    "an equation": [lemma(X, at_2("x^2 - 3 > 0", "1 > 0"), ["x == 2"])],
    "a lemma": [
        lemma(POSITIVE, taylor("x - 1 - log(x) >= 0", "1", 2)),
        lemma(X, instance("exp(x) - 1 - x >= 0", "exp(x)")),
    ],
    "from inside out": [lemma(POSITIVE, increasing("log(x+1) - log(x) > 0", "log(x+1)", "log(x)"))],
    "by squares": [lemma(POSITIVE, increasing("(x+1) - (x^2+1)^(1/2) > 0", "(x+1)^2", "((x^2+1)^(1/2))^2"))],
    "a slope": [lemma(POSITIVE, taylor("log(1+x) > 0", "0", 1))],
    "a slope that changes sign at the end": [lemma(POSITIVE, taylor("x - 1 - log(x) >= 0", "1", 1))],
    "concave between two ends": [lemma(SHARE, chord("-xlog(x, x) > 0", "0", "1"))],
    "room to spare": [lemma(SHARE, boxes("37/100 + xlog(x, x) > 0", "0", "1"))],
    "boxes outside an assumption": [lemma(SHARE, boxes("x - 1/4 > 0", "0", "1"), ["x^2 - 1/4 > 0"])],
    "a polynomial": [lemma(XY, by("z3", "x^2 + y^2 - x*y >= 0"))],
    "whole numbers": [lemma(WHOLE, NO_WHOLE_BETWEEN)],
}

FALSE = {
    "a sign that is not evident": [lemma(X, evident("x >= 0"))],
    "a square may be zero": [lemma(X, evident("x^2 > 0"))],
    "a pole that cancels": [lemma(X, evident("x/x == 1"))],
    "a pole inside a function": [lemma(X, evident("exp(1/x) > 0"))],
    "a root of a negative number": [lemma(X, evident("x^(1/2) >= 0"))],
    "a root of a square is not the number": [lemma(X, evident("(x^2)^(1/2) == x"))],
    "the logarithm of zero": [lemma({"x": "non_negative"}, evident("real(log(x))"))],
    "probit past 1": [lemma(POSITIVE, evident("real(probit(x))"))],
    "a cell that is not positive": [lemma(X, evident("positive(x) == x"))],
    "a tiny constant's sign": [lemma({}, evident("abs(log(1 + 10^(-40)) - 10^(-41)) < 0"))],
    "a variable power of any base": [lemma(XY, evident("x^y > 0"))],
    "a variable power that is assumed": [lemma(XY, evident("x^y > 0"), ["x^y >= 0"])],
    "a power of a product that is zero": [lemma(XY, evident("(x*y)^(y^2+1) > 0"), ["x*y == 0"])],
    "zero to a negative power": [lemma(X, evident("0^x == 0"))],
    "xlog of a pole": [lemma(X, evident("xlog(1/x - 1/x, 1) == 0"))],
    "xlog of a product that is zero": [lemma(XY, evident("xlog(x*y, exp(1/x)) == y"), ["x*y == 0"])],
    "exp of 0 log 0": [lemma(X, evident("x < 1"), ["1-x >= 0", "exp(xlog(1-x, 1-x)) > 0"])],
    "a premise that is false": [lemma(X, by("evident", "x > 0", evident("x > 0")))],
    "a witness with a pole": [lemma(X, by("rewrite", "x^2 > 0", terms=["(x^(-1))^(-2)"]))],
    "rewrite: another sum": [lemma(X, by("rewrite", "x > 0", terms=["1"]))],
    "rewrite: a pole": [lemma(X, by("rewrite", "x/x > 0", terms=["1"]))],
    "absurd: there is a point": [lemma(POSITIVE, by("absurd", "1 < 0", terms=["x"]))],
    "cases: one is missing": [lemma(X, cases("x != 0", "x", 0, 1))],
    "cases: one fails": [lemma(X, cases("x != 0", "x", 0, 3))],
    "cases: another claim": [lemma(X, by("cases", "x > 0", *[evident("1 > 0")] * 2, terms=["x"], number=1))],
    "replace: no equation": [lemma(X, at_2("x - 1 > 0", "1 > 0"))],
    "replace: another claim": [lemma(X, at_2("x - 3 > 0", "1 > 0"), ["x == 2"])],
    "replace: a pole": [lemma(XY, at_2("y/y > 0", "1 > 0"), ["x == 2"])],
    "instance: a false lemma": [lemma(X, evident("x > 0")), lemma(X, instance("x > 0", "x"))],
    "instance: not whole": [
        lemma(WHOLE, NO_WHOLE_BETWEEN),
        lemma(POSITIVE, instance("(x-1)*(x-2) >= 0", "x"), ["x >= 1"]),
    ],
    "instance: out of range": [lemma(POSITIVE, evident("x > 0")), lemma(X, instance("x > 0", "x"))],
    "instance: an assumption": [lemma(X, evident("x > 0"), ["x > 0"]), lemma(X, instance("x > 0", "x"))],
    "instance: another conclusion": [lemma(X, evident("x^2 >= 0")), lemma(X, instance("x >= 0", "x"))],
    "instance: a pole": [lemma({}, evident("1 > 0")), lemma(X, instance("x/x > 0"))],
    "increasing: two functions": [lemma(POSITIVE, increasing("log(x) - exp(x) == 0", "log(x)", "exp(x)"))],
    "increasing: two powers": [lemma(POSITIVE, increasing("x^2 - x^3 == 0", "x^2", "x^3"))],
    "increasing: abs": [lemma(X, increasing("abs(x+1) - abs(x) > 0", "abs(x+1)", "abs(x)"))],
    "increasing: a falling power": [
        lemma(POSITIVE, increasing("(x+1)^(-1) - x^(-1) > 0", "(x+1)^(-1)", "x^(-1)"))
    ],
    "increasing: a negative base": [lemma(X, increasing("(x+1)^2 - x^2 > 0", "(x+1)^2", "x^2"))],
    "increasing: a pole": [lemma(X, increasing("x/x*(exp(x+1) - exp(x)) > 0", "exp(x+1)", "exp(x)"))],
    "increasing: other terms": [lemma(X, increasing("x > 0", "exp(1)", "exp(0)"))],
    "taylor: whole numbers": [
        lemma(WHOLE, taylor("x^3/3 - 3*x^2/2 + 2*x - 5/6 >= 0", "1", 1, NO_WHOLE_BETWEEN))
    ],
    "taylor: a domain in two pieces": [
        lemma(
            X, taylor("x^4/12 - x^2/2 + 2*x/3 - 1/4 >= 0", "1", 2, evident("x^2 - 1 >= 0")), ["x^2 - 1 >= 0"]
        )
    ],
    "taylor: across a pole": [lemma(X, taylor("x^(-2) + 2*x - 3 >= 0", "1", 2), ["x != 0"])],
    "taylor: an end outside": [lemma(POSITIVE, taylor("x^2 - 2*x >= 0", "0", 1), ["x >= 1"])],
    "taylor: not real on the way": [lemma(X, taylor("positive(x) - x + 1 > 0", "1", 1))],
    "taylor: not real at the end": [lemma(POSITIVE, taylor("log(x) > 0", "0", 1))],
    "taylor: a kink": [lemma(POSITIVE, taylor("max(x, x) - x > 0", "1", 2), ["x > 1"])],
    "taylor: xlog of two terms": [lemma(POSITIVE, taylor("xlog(x, 1) - x + 1 > 0", "1", 2), ["x > 1"])],
    "taylor: strict where it is tight": [lemma(POSITIVE, taylor("x - 1 - log(x) > 0", "1", 2))],
    "taylor: an odd remainder": [lemma(X, taylor("exp(x) - 1 - x - x^2/2 >= 0", "0", 3))],
    "chord: convex": [lemma(SHARE, chord("xlog(x, x) >= 0", "0", "1"))],
    "chord: no length": [lemma(X, chord("1 + x == 0", "0", "0"), ["x == 0"])],
    "chord: an end outside": [lemma(SHARE, chord("2*x - x^3 - 1 >= 0", "-2", "1"))],
    "boxes: too sharp": [lemma(SHARE, boxes("36/100 + xlog(x, x) > 0", "0", "1"))],
    "boxes: too few": [lemma(SHARE, boxes("36/100 + xlog(x, x) > 0", "0", "1", most=2))],
    "boxes: too small": [lemma(X, boxes("x + 1 > 0", "0", "1"))],
    "boxes: not real": [lemma(X, boxes("x^(1/2) + 1 > 0", "-1", "1"), ["x >= -1", "1 - x >= 0"])],
    "z3: a false polynomial": [lemma(XY, by("z3", "x^2 + y^2 - 3*x*y >= 0"))],
    "z3: a real variable is not whole": [lemma(POSITIVE, NO_WHOLE_BETWEEN)],
    "z3: a negative denominator": [lemma(X, by("z3", "1/x > 0"), ["x != 0"])],
    "z3: a pole": [lemma(X, by("z3", "x/x > 0"))],
    "z3: constants under abs": [lemma(POSITIVE, by("z3", "x + log(abs(log(2)*x - x)/x + log(2)) != 12345"))],
}

#: Proofs that a rule does not take, whether or not their claims are true, with its reason.
ILL_FORMED = {
    "depends on the variable": lemma(POSITIVE, taylor("x > 0", "x/2", 1)),
    "order of an expansion": lemma(POSITIVE, taylor("exp(x) > 0", "0", 5)),
    "outside the chord": lemma(POSITIVE, chord("1 + 0*x > 0", "2", "3")),
    "may lie outside": lemma(POSITIVE, chord("1 + 0*x > 0", "0", "3")),
    "a point may lie": lemma(SHARE, chord("1 + 0*x > 0", "1/2", "1")),
    "wrong number of ends": lemma(SHARE, boxes("x + 1 > 0", "0", "1", "2")),
    "must be numbers": lemma(SHARE, boxes("x + 1 > 0", "0", "pi")),
    "divides by zero": lemma(X, evident("1 > 0"), ["1/(x - x) + 1 > 0"]),
}


def rules_in(node):
    return {node["rule"]}.union(*map(rules_in, node["premises"]))


@pytest.mark.parametrize("group", [TRUE, FALSE], ids=["true", "false"])
def test_every_rule_is_tried(group):
    assert {rule for stated in group.values() for one in stated for rule in rules_in(one["proof"])} == set(
        RULES
    )


@pytest.mark.parametrize("name", TRUE)
def test_a_sound_proof_is_accepted(name):
    try_lemmas(lemmas(*TRUE[name]))


@pytest.mark.parametrize("name", FALSE)
def test_a_proof_of_a_false_claim_is_rejected(name):
    with pytest.raises(Rejected) as rejection:
        try_lemmas(lemmas(*FALSE[name]))
    assert "damaged" not in str(rejection.value)


@pytest.mark.parametrize("reason", ILL_FORMED)
def test_a_proof_outside_its_rule_is_rejected(reason):
    with pytest.raises(Rejected, match=reason):
        try_lemmas(lemmas(ILL_FORMED[reason]))
