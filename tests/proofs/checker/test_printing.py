"""What the checker prints of a goal has the goal's value, so two different goals never print alike."""

import random

from featproof.proofs.checker.printing import Printer
from featproof.proofs.checker.terms import add, mul, read_table, variable

from campaigns.random_steps import POINTS, Round
from support.by_hand import real, steps
from support.plain_terms import TINY, TooLarge, value_at


def read_back(printer, term):
    text = printer.text(term)
    for name, part in reversed(printer.named.items()):
        text = text.replace(name, f"({part})")
    data = steps(real(text))
    return read_table(data["terms"])[data["steps"][0]["claim"][1]]


def test_a_printed_term_reads_back_with_the_same_value():
    draw, compared, named = random.Random(0), 0, 0
    for _ in range(300):
        shared, other = Round(draw).term(4), Round(draw).term(3)
        term = add(shared, mul(other, shared))
        printer = Printer([term])
        again = read_back(printer, term)
        named += len(printer.named)
        for point in draw.sample(POINTS, 10):
            try:
                due, found = value_at(term, point), value_at(again, point)
            except TooLarge:
                continue
            assert found is None if due is None else abs(found - due) < TINY, printer.text(term)
            compared += due is not None
    assert compared > 200 and named > 10


def test_a_goal_that_doubles_at_each_level_is_printed_whole_and_short():
    term = variable("x")
    for _ in range(50):
        term = mul(add(term, variable("y")), term)
    printer = Printer([term])
    assert len(printer.text(term) + "".join(printer.named.values())) < 10_000
