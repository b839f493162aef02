"""The rules for entries, sums and extremes, on steps written by hand.

No step under FALSE follows from its premises, and each breaks one side condition only.
"""

import pytest

from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.checker.steps import SCALAR_RULES, confirm_steps

from support.by_hand import real, shape, step, steps

X, SIZE = "sum(n, 1, x[_0])", ("whole(n)", "n - 2 >= 0")
FILTERED = "sum(n, holds(_0 > 2), x[_0])"
BY_ROWS, BY_COLUMNS = "sum(m, 1, sum(n, 1, x[_1, _0]))", "sum(n, 1, sum(m, 1, x[_0, _1]))"
TOP, LATE_TOP = "greatest(n, 1, x[_0])", "greatest(n, holds(_0 > 2), x[_0])"


def in_range(index, size="n"):
    return f"whole({index})", f"{index} - 1 >= 0", f"{size} - {index} >= 0"


def granted(claim, *assumed):
    """The claim, resting only on `assumed` and on u ≠ u, which is about no index."""
    return step("cases", claim, step("arithmetic", "impossible(u)", real("u"), "u > 0", "u < 0", *assumed))


def entry(claim, of, *premises):
    return step("entry", claim, *premises, terms=[of])


def holds(claim, *premises):
    return step("holds", claim, *premises, terms=["holds(i < j)"])


def summed(claim, each, *assumed, terms=("n", "1", X), size=SIZE, index="i"):
    return step("sum", claim, granted(each, *assumed), *size, terms=terms, variables=[index])


def others(*assumed, each="1*x[i] > 0", j="j", cited=None, signs="> 0", total=X):
    rest = f"1*({total} - x[{j}])"
    cited = [*SIZE, *in_range(j), f"real({rest})"] if cited is None else cited
    general = granted(each, *assumed)
    return step("others", f"{rest} {signs}", general, *cited, terms=[j, "n", "1", total], variables=["i"])


def exchange(first, second, indices="ij", signs="== 0", is_real=True):
    cited = [f"real({first})"] * is_real
    return step(
        "exchange", f"{first} - {second} {signs}", *cited, terms=[first, second], variables=[*indices]
    )


def attained(claim, of, *premises):
    return step("attained", claim, *premises, terms=[of])


def extreme(claim, of, *premises, j="j"):
    return step("extreme", claim, *premises, terms=[of, j])


COUNT = entry("C[i] > 0", "C[i]")
ONE_COUNT = step("instance", "1*C[i] > 0", shape("1*t > 0", "t > 0"), COUNT, variables=["t"], terms=["C[i]"])
COUNTS = "sum(n, 1, C[_0])"
REST = f"real(1*({X} - x[j]))"
NESTED = "sum(n, 1, sum(n, 1, x[_1, _0]))"
SOME_LATE = "sum(n, holds(_0 > 2), 1)"

TRUE = {
    "whole": step("whole", "whole(-3)", terms=["-3"]),
    "entry: real": entry("real(x[i])", "x[i]"),
    "entry: a count": entry("C[i, 2] - 1 >= 0", "C[i, 2]"),
    "entry: whole": entry("whole(C[1/j])", "C[1/j]", "real(1/j)"),
    "holds: true": holds("holds(i < j) - 1 == 0", "i - j < 0"),
    "holds: false": holds("holds(i < j) == 0", "i - j >= 0"),
    "holds: either": holds("1 - holds(i < j) >= 0", "real(i - j)"),
    "sum: of counts": step(
        "sum", f"1*{COUNTS} > 0", ONE_COUNT, *SIZE, terms=["n", "1", COUNTS], variables="i"
    ),
    "sum: the size is the sum of 1": summed(
        f"2*{X} + w*n >= 0", "2*x[i] + w*1 >= 0", *in_range("i"), terms=["n", "2", X, "w", "n"]
    ),
    "sum: filtered": summed(f"1*{FILTERED} >= 0", "1*(holds(i > 2)*x[i]) >= 0", terms=["n", "1", FILTERED]),
    "sum: the outer of two": summed(f"1*{NESTED} > 0", "1*sum(n, 1, x[i, _0]) > 0", terms=["n", "1", NESTED]),
    "others": others(*in_range("i"), "i - j != 0"),
    "exchange": exchange(BY_ROWS, BY_COLUMNS),
    "attained: its value": attained(f"{TOP} - x[best({TOP})] == 0", TOP, f"real({X})"),
    "attained: its place": attained(f"n - best({TOP}) >= 0", TOP, f"real({X})"),
    "attained: filtered": attained(
        f"holds(best({LATE_TOP}) > 2) != 0", LATE_TOP, f"real({FILTERED})", f"{SOME_LATE} > 0"
    ),
    "extreme: greatest": extreme(f"{TOP} - x[j] >= 0", TOP, f"real({TOP})", *in_range("j")),
    "extreme: least": extreme(
        "x[j] - least(n, 1, x[_0]) >= 0", "least(n, 1, x[_0])", "real(least(n, 1, x[_0]))", *in_range("j")
    ),
    "part: around a sum": step("part", f"{X} > 0", f"real(log({X}))", terms=[f"log({X})"]),
    "replace: a whole sum": step("replace", "2*t > 0", f"2*{X} > 0", granted(f"equal({X}, t)")),
    "instance: under a binder": step(
        "instance",
        "sum(n, 1, sum(m, 1, x[_0])) > 0",
        granted("sum(n, 1, t) > 0"),
        granted("real(sum(m, 1, x[_0]))"),
        granted("u > 0"),
        granted("u < 0"),
        variables=["t"],
        terms=["sum(m, 1, x[_0])"],
    ),
}

FALSE = {
    "whole: a fraction": step("whole", "whole(1/2)", terms=["1/2"]),
    "whole: a variable": step("whole", "whole(x)", terms=["x"]),
    "whole: another term": step("whole", "whole(x)", terms=["1"]),
    "entry: no entry": entry("real(log(0))", "log(0)"),
    "entry: an index with no value": entry("real(x[1/j])", "x[1/j]"),
    "entry: a real taken as positive": entry("x[i] > 0", "x[i]"),
    "entry: a real taken as whole": entry("whole(x[i])", "x[i]"),
    "entry: another array": entry("x[i] > 0", "C[i]"),
    "entry: an index outside of its binder": entry("real(x[_0])", "x[_0]", granted("real(u)")),
    "holds: no comparison": step("holds", "max(i, j) >= 0", "real(i - j)", terms=["max(i, j)"]),
    "holds: sides with no value": holds("holds(i < j) >= 0"),
    "holds: coinciding indices": holds("holds(i < j) > 0", "i - j <= 0"),
    "holds: perhaps true": holds("holds(i < j) == 0", "i - j != 0"),
    "holds: true taken as false": holds("holds(i < j) == 0", "i - j < 0"),
    "holds: false taken as true": holds("holds(i < j) > 0", "i - j > 0"),
    "sum: a size that is not whole": summed(f"1*{X} > 0", "1*x[i] > 0", size=SIZE[1:]),
    "sum: an empty range": summed(f"1*{X} > 0", "1*x[i] > 0", size=["whole(n)", "n >= 0"]),
    "sum: size 1": summed("1*1 > 0", "1*1 > 0", terms=["1", "1", "1"], size=["whole(1)", "1 - 2 < 0"]),
    "sum: of another size": summed(
        "1*sum(m, 1, x[_0]) > 0", "1*x[i] > 0", terms=["n", "1", "sum(m, 1, x[_0])"]
    ),
    "sum: an extreme taken as a sum": summed(
        f"1*{TOP} + -1*{X} == 0", "1*x[i] + -1*x[i] == 0", terms=["n", "1", TOP, "-1", X]
    ),
    "sum: another general term": summed(f"1*{X} > 0", "1*C[i] > 0"),
    "sum: one term for all": summed(f"1*{X} > 0", "1*x[1] > 0"),
    "sum: another total": summed("1*sum(n, 1, y[_0]) > 0", "1*x[i] > 0"),
    "sum: stronger signs": summed(f"1*{X} > 0", "1*x[i] >= 0"),
    "sum: terms that may cancel": summed(f"1*{X} != 0", "1*x[i] != 0"),
    "sum: a filter left out": summed(f"1*{FILTERED} > 0", "1*x[i] > 0", terms=["n", "1", FILTERED]),
    "sum: a weight that holds the index": summed(f"x[i]*{X} >= 0", "x[i]*x[i] >= 0", terms=["n", "x[i]", X]),
    "sum: a captured index": summed(
        "1*sum(n, 1, x[_0] - x[i]) == 0", "1*(x[i] - x[i]) == 0", terms=["n", "1", "sum(n, 1, x[_0] - x[i])"]
    ),
    "sum: the size as the index": summed(f"1*{X} > 0", "1*x[n] > 0", index="n"),
    "sum: the inner index for the outer": summed(
        f"1*{NESTED} > 0", "1*sum(n, 1, x[_0, i]) > 0", terms=["n", "1", NESTED]
    ),
    "sum: the diagonal for a row": summed(
        f"1*{NESTED} > 0", "1*sum(n, 1, x[i, i]) > 0", terms=["n", "1", NESTED]
    ),
    "sum: a term with no value at 1": summed(
        "real(1*sum(n, 1, 1/(_0 - 1)))",
        "real(1*(1/(i - 1)))",
        "i - 1 > 0",
        terms=["n", "1", "sum(n, 1, 1/(_0 - 1))"],
    ),
    "sum: the range of another size": summed(f"1*{X} > 0", "1*x[i] > 0", *in_range("i", "m")),
    "sum: an index left out": summed(f"1*{X} > 0", "1*x[i] > 0", "i - j != 0"),
    "others: size 1": others(cited=["whole(n)", *in_range("j"), REST]),
    "others: a place that is not whole": others(cited=[*SIZE, *in_range("j")[1:], REST]),
    "others: a place below 1": others(cited=[*SIZE, "whole(j)", "n - j >= 0", REST]),
    "others: a place past the size": others(cited=[*SIZE, *in_range("j", "m"), REST]),
    "others: place 3, which size 2 lacks": others(j="3", cited=[*SIZE, "whole(3)", "3 - 1 > 0", REST]),
    "others: no value at that place": others(cited=[*SIZE, *in_range("j")]),
    "others: the place is the index": others("i - i != 0", j="i"),
    "others: another index left out": others("i - k != 0"),
    "others: only the later indices": others("i - j > 0"),
    "others: stronger signs": others(each="1*x[i] >= 0"),
    "exchange: no value": exchange(BY_ROWS, BY_COLUMNS, is_real=False),
    "exchange: one name for both": exchange(NESTED, "sum(n, 1, sum(n, 1, x[_0, _0]))", "ii"),
    "exchange: a captured index": exchange("sum(m, 1, sum(n, 1, x[i, _0]))", BY_COLUMNS),
    "exchange: a captured index on the right": exchange(BY_ROWS, "sum(n, 1, sum(m, 1, x[_0, j]))"),
    "exchange: the sizes stay": exchange(BY_ROWS, "sum(m, 1, sum(n, 1, x[_0, _1]))"),
    "exchange: the indices stay": exchange(BY_ROWS, "sum(n, 1, sum(m, 1, x[_1, _0]))"),
    "exchange: an inner size that moves": exchange(
        "sum(m, 1, sum(_0 + 1, 1, 1))", "sum(i + 1, 1, sum(m, 1, 1))"
    ),
    "exchange: an outer filter": exchange("sum(m, holds(_0 > 1), sum(n, 1, x[_1, _0]))", BY_COLUMNS),
    "exchange: an inner filter": exchange("sum(m, 1, sum(n, holds(_0 > _1), x[_1, _0]))", BY_COLUMNS),
    "exchange: an outer extreme": exchange("least(m, 1, sum(n, 1, x[_1, _0]))", BY_COLUMNS),
    "exchange: an inner extreme": exchange("sum(m, 1, least(n, 1, x[_1, _0]))", BY_COLUMNS),
    "exchange: other signs": exchange(BY_ROWS, BY_COLUMNS, signs="> 0"),
    "attained: a sum": attained(f"{X} - x[best({X})] == 0", X, f"real({X})"),
    "attained: a term with no value": attained(
        "real(least(n, 1, 1/x[_0]))", "least(n, 1, 1/x[_0])", f"real({X})"
    ),
    "attained: an empty range": attained(
        f"real({LATE_TOP})", LATE_TOP, f"real({FILTERED})", f"{SOME_LATE} >= 0"
    ),
    "attained: at a chosen place": attained(f"{TOP} - x[1] == 0", TOP, f"real({X})"),
    "attained: at another's place": attained(f"{TOP} - x[best({LATE_TOP})] == 0", TOP, f"real({X})"),
    "attained: never at the end": attained(f"n - best({TOP}) > 0", TOP, f"real({X})"),
    "extreme: a sum": extreme(f"x[j] - {X} >= 0", X, f"real({X})", *in_range("j")),
    "extreme: no value": extreme(f"{TOP} - x[j] >= 0", TOP, *in_range("j")),
    "extreme: out of range": extreme(f"{TOP} - x[j] >= 0", TOP, f"real({TOP})", *in_range("j", "m")),
    "extreme: between two indices": extreme(f"{TOP} - x[j] >= 0", TOP, f"real({TOP})", *in_range("j")[1:]),
    "extreme: filtered out": extreme(
        f"{LATE_TOP} - x[j] >= 0", LATE_TOP, f"real({LATE_TOP})", *in_range("j"), "holds(j > 2) >= 0"
    ),
    "extreme: the wrong way": extreme(f"x[j] - {TOP} >= 0", TOP, f"real({TOP})", *in_range("j")),
    "extreme: strictly": extreme(f"{TOP} - x[j] > 0", TOP, f"real({TOP})", *in_range("j")),
    "part: of a sum whose range is empty": step(
        "part", "real(1/t)", "real(sum(n, 0, 1/t))", terms=["sum(n, 0, 1/t)"]
    ),
    "assume: an index outside of its binder": step("assume", "sum(n, 1, x[_1]) > 0"),
    "instance: an index put under a binder": step(
        "instance",
        "sum(n, 1, _0) > 0",
        granted("sum(n, 1, t) > 0"),
        granted("u > 0"),
        granted("u < 0"),
        variables=["t"],
        terms=["_0"],
    ),
    "instance: a sum with no value": step(
        "instance", f"{X}^2 >= 0", shape("t^2 >= 0"), variables=["t"], terms=[X]
    ),
    "real: a sum": real(X),
    "replace: one sum for another": step("replace", f"{X} > 0", f"{COUNTS} > 0"),
    "replace: one array for another": step("replace", "x[i] > 0", "C[i] > 0"),
    "replace: one comparison for another": step("replace", "holds(i < j) > 0", "holds(i > j) > 0"),
}


def assumptions_of(conclusion):
    found = sorted(map(str, confirm_steps(steps(conclusion))[0][-1].assumptions))
    return [text for text in found if not text.startswith("u is")]


@pytest.mark.parametrize("name", TRUE)
def test_a_step_that_follows_is_accepted(name):
    assert TRUE[name]["rule"] in confirm_steps(steps(TRUE[name]))[1]


@pytest.mark.parametrize("name", FALSE)
def test_a_step_that_does_not_follow_is_rejected(name):
    data = steps(FALSE[name])
    with pytest.raises(Rejected, match=rf"^step {len(data['steps']) - 1} \({FALSE[name]['rule']}\) claims"):
        confirm_steps(data)


@pytest.mark.parametrize("rule", SCALAR_RULES)
@pytest.mark.parametrize(
    "parts",
    [
        {"claim": f"{X} > 0"},
        {"terms": ["x[1]"]},
        {"premises": [entry("C[1] > 0", "C[1]")]},
        {"premises": [step("cases", "t > 0", f"impossible({X})")]},
    ],
    ids=["claim", "witness", "premise", "assumption"],
)
def test_a_scalar_rule_is_never_shown_a_sum_or_an_entry(rule, parts):
    with pytest.raises(Rejected, match="takes scalar terms only"):
        confirm_steps(steps(step(rule, "t > 0") | parts))


def test_a_sum_discharges_the_range_of_its_index_and_nothing_else():
    conclusion = summed(f"1*{X} > 0", "1*x[i] > 0", *in_range("i"), "j - 1 >= 0")
    assert assumptions_of(conclusion) == ["j - 1 is >= 0", "n - 2 is >= 0", "n is whole"]


def test_the_range_of_an_index_stays_assumed_where_another_premise_needs_it():
    size = ["whole(n)", granted("n - 2 >= 0", "n - i >= 0")]
    assert assumptions_of(summed(f"1*{X} > 0", "1*x[i] > 0", size=size)) == ["n - i is >= 0", "n is whole"]


def test_a_rejection_names_the_indices_of_its_claim():
    with pytest.raises(Rejected, match=r"claims 1\*sum\(x\[@1\] for @1 in n\) is > 0, but it only shows"):
        confirm_steps(steps(FALSE["sum: stronger signs"]))
