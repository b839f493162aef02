"""The rules for means under shuffling, and their counterexamples, written by hand.

No step under FALSE follows from its premises, and each breaks one side condition only.
"""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest
from flint import fmpq

from featproof.proofs.checker import shuffling
from featproof.proofs.checker.certificate import confirm
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.checker.steps import confirm_steps
from featproof.proofs.elaboration.certificates import elaborate

from support.by_hand import certificate, real, step, steps

CELLS = ("a", "b", "c", "d")
TABLE = [claim for cell in CELLS for claim in (f"whole({cell})", f"{cell} >= 0")]
MOVED = ("add(a, -d, t)", "add(b, d, -t)", "add(c, d, -t)", "t")
IN_RANGE = [claim for cell in MOVED for claim in (f"whole({cell})", f"{cell} >= 0")]
ROWS = "add(a, b, c, d)"


def mean(body, cells=CELLS):
    return f"shuffled({', '.join(cells)}, {body})"


TP, PAIRS = mean("_0"), mean("_0*(_0 - 1)")


def without(claim, *instead):
    return [*(one for one in TABLE if one != claim), *instead]


def supposing(claim, *assumed):
    """The claim, resting only on `assumed` and on a contradiction that is about no cell."""
    return step("cases", claim, step("arithmetic", "impossible(u)", real("u"), "u > 0", "u < 0", *assumed))


def average(claim, each, *assumed, pairs=("1", TP), cells=CELLS, table=TABLE):
    return step("average", claim, supposing(each, *assumed), *table, terms=[*cells, *pairs], variables=["t"])


def at_cells(first, *cited):
    """That TP has a mean, on a table with another first cell."""
    cells = (first, *CELLS[1:])
    table = [*TABLE, f"{first} >= 0", *cited]
    pairs = ("1", mean("_0", cells))
    return average(f"real(1*{pairs[1]})", "real(1*t)", pairs=pairs, cells=cells, table=table)


def moment(claim, order, *more, table=TABLE):
    return step("moment", claim, *table, *more, terms=CELLS, number=order)


def falling(x, order):
    return f"mul({', '.join([x, *(f'{x} - {k}' for k in range(1, order))])})"


FIRST_MOMENT = f"{ROWS}*{TP} - (b + d)*(c + d)"
SECOND_MOMENT = f"({ROWS}*({ROWS} - 1))*{PAIRS} - ((b + d)*(b + d - 1))*((c + d)*(c + d - 1))"
TOO_HIGH = shuffling.MAX_MOMENT + 1

TRUE = {
    "a mean has the signs of its formula": average(f"1*{TP} >= 0", "1*t >= 0", *IN_RANGE),
    "the mean of 1 is 1": average(f"2*{TP} + w*1 > 0", "2*t + w*1 > 0", pairs=("2", TP, "w", "1")),
    "a cell that is a sum of products": at_cells("(2*a + b*x)", "whole(x)"),
    "the first moment": moment(f"{FIRST_MOMENT} == 0", 1),
    "the second moment": moment(f"{SECOND_MOMENT} == 0", 2),
    "a moment is not negative": moment(f"{PAIRS} >= 0", 2),
    "too few rows": moment(f"{PAIRS} == 0", 2, f"{ROWS} - 2 < 0"),
}

FALSE = {
    "average: stronger signs": average(f"1*{TP} > 0", "1*t >= 0"),
    "average: a premise about another formula": average(f"1*{TP} > 0", "1*(t + 1) > 0"),
    "average: a claim about another mean": average(f"1*{mean('_0 - 9')} >= 0", "1*t >= 0"),
    "average: a cell may be negative": average(
        f"1*{TP} >= 0", "1*t >= 0", table=without("b >= 0", "real(b)")
    ),
    "average: a cell may not be whole": average(f"1*{TP} >= 0", "1*t >= 0", table=without("whole(c)")),
    "average: a part of a cell may not be whole": at_cells("(a + b*x)"),
    "average: a fraction in a cell": at_cells("(a + 1/2)"),
    "average: a quotient for a cell": at_cells("(a/b)"),
    "average: the mean of another table": average(
        f"1*{mean('_0', 'abcb')} >= 0", "1*t >= 0", pairs=("1", mean("_0", "abcb"))
    ),
    "average: no mean at all": average(
        "1*max(a, b, c, d, -1) < 0", "1*-1 < 0", pairs=("1", "max(a, b, c, d, -1)")
    ),
    "average: a weight that moves with TP": average(f"t*{TP} >= 0", "t*t >= 0", pairs=("t", TP)),
    "average: only the shufflings with a true positive": average(f"1*{TP} > 0", "1*t > 0", "t > 0"),
    "average: only the observed TP": average(f"1*{TP} > 0", "1*t > 0", "t - d == 0"),
    "moment: no factors": moment(f"{mean('1')} == 0", -1, f"{ROWS} - -1 < 0"),
    "moment: too many factors": moment(f"{mean(falling('_0', TOO_HIGH))} >= 0", TOO_HIGH),
    "moment: a cell may be negative": moment(f"{TP} >= 0", 1, table=without("d >= 0", "real(d)")),
    "moment: a cell may not be whole": moment(f"{TP} >= 0", 1, table=without("whole(a)")),
    "moment: of another order": moment(f"{FIRST_MOMENT} == 0", 2),
    "moment: of the other class": moment(f"{ROWS}*{TP} - (a + c)*(c + d) == 0", 1),
    "moment: it may be 0": moment(f"{PAIRS} > 0", 2),
    "moment: just enough rows": moment(f"{PAIRS} == 0", 2, f"{ROWS} - 2 <= 0"),
}


@pytest.mark.parametrize("name", TRUE)
def test_a_step_that_follows_is_accepted(name):
    assert TRUE[name]["rule"] in confirm_steps(steps(TRUE[name]))[1]


@pytest.mark.parametrize("name", FALSE)
def test_a_step_that_does_not_follow_is_rejected(name):
    data = steps(FALSE[name])
    with pytest.raises(Rejected, match=rf"^step {len(data['steps']) - 1} \({FALSE[name]['rule']}\) claims"):
        confirm_steps(data)


def test_an_average_discharges_the_range_of_tp_and_nothing_else():
    facts, _ = confirm_steps(steps(average(f"1*{TP} >= 0", "1*t >= 0", *IN_RANGE, "w > 0")))
    assert set().union(*(one.term.variables for one in facts[-1].assumptions)) == {*CELLS, "u", "w"}


def test_a_general_term_that_is_cited_again_keeps_the_range_of_tp():
    general = supposing("1*t >= 0", *IN_RANGE)
    twice = step(
        "average", f"1*{TP} >= 0", general, general, *TABLE, terms=[*CELLS, "1", TP], variables=["t"]
    )
    facts, _ = confirm_steps(steps(twice))
    assert any("t" in one.term.variables for one in facts[-1].assumptions)


def refutation(claim, *cells):
    kinds, point = dict.fromkeys(CELLS, "real"), dict(zip(CELLS, cells, strict=True))
    return confirm(certificate(kinds, claim, point, verdict="refuted") | {"version": 3}, elaborate)


def test_a_counterexample_is_the_exact_sum():
    assert refutation(f"{TP} != 12/7", 1, 2, 3, 1).verdict == "refuted"
    with pytest.raises(Rejected, match="not shown to fail"):
        refutation(f"{TP} == 12/7", 1, 2, 3, 1)


def test_one_shuffling_with_no_value_refutes():
    assert refutation(f"{mean('1/_0')} > 0", 1, 1, 1, 1).verdict == "refuted"
    with pytest.raises(Rejected, match="not shown to fail"):
        refutation(f"{mean('1/_0')} > 0", 1, 1, 1, 2)


@pytest.mark.parametrize("cell", ["3/2", "-1"])
def test_a_counterexample_shuffles_only_counts(cell):
    with pytest.raises(Rejected, match="cells are not counts"):
        refutation(f"{TP} < 0", 2, cell, 2, 2)


def test_a_counterexample_has_a_limited_number_of_rows():
    assert refutation(f"{TP} < 0", shuffling.MAX_ROWS - 3, 1, 1, 1).verdict == "refuted"
    with pytest.raises(Rejected, match="more than 10,000 rows"):
        refutation(f"{TP} < 0", shuffling.MAX_ROWS - 2, 1, 1, 1)


def test_the_chances_are_those_of_the_orders_that_the_labels_can_have():
    for a, b, c, d in (table for table in product(range(4), repeat=4) if sum(table) <= 6):
        orders = list(permutations([0] * (a + c) + [1] * (b + d)))
        overlaps = Counter(sum(labels[: c + d]) for labels in orders)
        found = shuffling.chances([fmpq(cell) for cell in (a, b, c, d)])
        assert {t: Fraction(str(x)) for t, x in found.items()} == {
            t: Fraction(ways, len(orders)) for t, ways in overlaps.items()
        }
