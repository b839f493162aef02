"""One statement with `shuffled` or `diff`: its verdict and its certificate, against plain mpmath."""

import copy
import random
from contextlib import suppress
from fractions import Fraction
from itertools import product

from featproof.proofs.checker.certificate import read_goal
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.checker.terms import read_table

from campaigns import forgeries, judging, sum_forgeries
from support import reference_forms
from support.plain_shuffling import Point
from support.plain_sums import is_of_kind, some_value
from support.plain_terms import TooLarge

TABLES = [
    *product((1, 2), repeat=4),
    *(tuple(random.Random(seed).choices(range(1, 7), k=4)) for seed in range(24)),
    *((3, 3, 3, 3), (5, 2, 2, 5), (1, 4, 4, 9), (25, 25, 25, 25), (40, 1, 1, 40), (1, 30, 20, 1)),
    *(
        tuple(rows if place == large else 2 for place in range(4))
        for large in range(4)
        for rows in (60, 10**5)
    ),
]


def points(case):
    draw = random.Random(2)
    for table in TABLES:
        counts = {name: draw.choice([1, 1, 2, 3, 8]) for name in case.count}
        yield table, counts | {name: draw.choice(judging.REALS) for name in case.real}


def truth(case, table, values, digits):
    """None where the conditions are not met."""

    def holds(text):
        return reference_forms.holds(text, table, values, case.let, digits=digits)

    return holds(case.text) if all(map(holds, case.given)) else None


def fault(case, verdict):
    """What independent evaluation has against a verdict, if anything."""
    if found := verdict.counterexample:
        values = {name: Fraction(found.values[name]) for name in case.real + case.count}
        counts = [*found.table, *(values[name] for name in case.count)]
        fails = any(truth(case, found.table, values, digits) is False for digits in (120, 1500))
        is_inside = all(is_of_kind(count, "count") for count in counts)
        return None if fails and is_inside else f"it does not fail at {found.table, values}"
    for point in points(case):
        if all(truth(case, *point, digits) is False for digits in (80, 500)):
            return f"it fails at {point}"
    return None


def change_a_table(stored, draw):
    """Another cell in one mean, or in each. The proof changes with it."""
    means = [row for row in stored["terms"] if row[0] == "shuffled"]
    place, other = draw.sample(range(1, 5), 2)
    for row in means if draw.random() < 0.5 else means[:1]:
        row[place] = row[other]


def change_an_order(stored, draw):
    for fact in stored.get("facts", ()):
        if fact["rule"] == "moment" and draw.random() < 0.5:
            fact["number"] += draw.choice([-1, 1])


def forged(stored, draw):
    if not any(row[0] == "shuffled" for row in stored["terms"]):
        return forgeries.forged(stored, draw)
    stored = copy.deepcopy(stored)
    changes = [change_a_table, forgeries.change_a_term, forgeries.change_a_relation]
    if stored["verdict"] == "refuted":
        draw.choice([*changes, forgeries.move_the_point])(stored, draw)
        return stored
    draw.choice([*changes, forgeries.graft, forgeries.widen_the_domain])(stored, draw)
    for _ in range(draw.choice([0, 0, 1, 2])):
        draw.choice([sum_forgeries.change_a_fact, change_an_order])(stored, draw)
    return stored


def is_wrong(stored):
    """Whether plain evaluation contradicts a certificate's verdict on the goal that it holds."""

    def refutes(values):
        point = Point(values)
        is_inside = all(is_of_kind(values[name], kind) for name, kind in statement.kinds.items())
        return is_inside and point.truth(statement.given) is True and point.truth(statement.goal) is not True

    with suppress(Rejected, TooLarge):
        table, draw = read_table(stored["terms"]), random.Random(3)
        statement = read_goal(stored["goal"], table)
        if stored["verdict"] == "refuted":
            return not refutes({name: Fraction(str(table[x].value)) for name, x in stored["point"].items()})
        tried = ({name: some_value(kind, draw) for name, kind in statement.kinds.items()} for _ in range(12))
        return any(map(refutes, tried))
    return False


def _has_a_point(case):
    return any(truth(case, *point, 120) is not None for point in points(case))


def judge(case, seconds):
    return judging.judge_by_theories(case, seconds, _has_a_point, fault, forged, is_wrong)
