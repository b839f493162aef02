"""The soundness campaign for random variables: verdicts, altered certificates and Shannon's rule.

Each is held against the textbook's sums in plain mpmath. Run this file with --help.
"""

import argparse
import copy
import json
import random
import re
import sys
import tomllib
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path

from featproof import InputError
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.checker.steps import confirm_steps
from featproof.proofs.deciding import certificates, rechecking, theories
from featproof.proofs.deciding.attempts import REJECTED
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

from campaigns import forgeries
from support import by_hand, reference_forms

STORED = Path(__file__).parents[1] / "stored"
RELATIONS = ["<=", ">=", "<", ">", "==", "!="]
REALS = [Fraction(x) for x in ("0", "1", "1/2", "1/3", "9/10", "2", "-1", "1/1000")]
TABLES, DIGITS = 40, 60


@dataclass(frozen=True)
class Case:
    text: str
    given: tuple[str, ...]
    random: tuple[str, ...]
    real: tuple[str, ...] = ()


def as_case(claim):
    return Case(claim["statement"], *(tuple(claim.get(key, ())) for key in ("given", "random", "real")))


def stored_cases():
    for name in ("information.toml", "more-information.toml"):
        claims = tomllib.loads((STORED / name).read_text("utf-8"))["claim"]
        yield from (as_case(claim) for claim in claims if len(claim["random"]) <= 5)


def some(names, draw):
    return ",".join(draw.sample(names, draw.choice([1, 1, 2])))


def information(names, draw):
    given = f"|{some(names, draw)}" * (draw.random() < 0.5)
    first, second = some(names, draw), some(names, draw)
    return f"H({first}{given})" if draw.random() < 0.35 else f"I({first};{second}{given})"


def mutated(case, draw):
    """With a slip of the pen, or a condition more or fewer."""
    other = information(case.random, draw)
    if draw.random() < 0.3:
        added = f"{other} {draw.choice(['== 0', '== 0', '> 0', '!= 0', '<= 1', '>= 1'])}"
        return replace(
            case, given=case.given[1:] if case.given and draw.random() < 0.5 else (*case.given, added)
        )
    call = r"[HI]\([^()]*\)"
    pattern, new = draw.choice([
        (rf"\b({'|'.join(case.random)})\b", draw.choice(case.random)),
        (r"[<>=]=|[<>]", draw.choice(RELATIONS)),
        (call, other),
        (call, rf"(\g<0> {draw.choice('+-')} {other})"),
        (call, rf"{draw.choice(['min', 'max'])}(\g<0>, {other})"),
        (call, rf"({draw.choice(['2', '1/2', '1001/1000', '(1 - 1e-12)'])}*\g<0>)"),
        (call, rf"(\g<0>*{other}/{other})"),
        (r"min|max", draw.choice(["min", "max"])),
        (r"iff|implies", draw.choice(["iff", "implies", "and", "or"])),
    ])  # fmt: skip
    if not (found := list(re.finditer(pattern, case.text))):
        return case
    place = draw.choice(found)
    return replace(case, text=case.text[: place.start()] + place.expand(new) + case.text[place.end() :])


def table(variables, draw):
    """Any small table, or functions of independent bits, at which conditions are often met exactly."""
    if draw.random() < 0.25:
        outcomes = [tuple(draw.randrange(3) for _ in range(variables)) for _ in range(draw.randint(2, 9))]
        return {outcome: draw.choice([1, 2, 3, 7, 1000]) for outcome in outcomes}
    odds = [(1, draw.choice([1, 1, 2, 9])) for _ in range(3)]
    functions = [lambda x: sum(x) % 2, lambda x: sum(x) % 2, lambda x: max(x, default=0), tuple]
    rules = [(draw.choice(functions), draw.sample(range(3), draw.randrange(4))) for _ in range(variables)]
    found = Counter()
    for bits in product((0, 1), repeat=3):
        outcome = tuple(function([bits[k] for k in used]) for function, used in rules)
        found[outcome] += prod(pair[bit] for pair, bit in zip(odds, bits, strict=True))
    return found


def fails(case, weights, values):
    """Whether the conditions hold there, and the statement does not."""

    def holds(text):
        return reference_forms.holds(text, variables=values, digits=DIGITS, joint=(case.random, weights))

    return all(map(holds, case.given)) and not holds(case.text)


def failure(case, draw, tables=TABLES):
    for _ in range(tables):
        point = table(len(case.random), draw), {name: draw.choice(REALS) for name in case.real}
        if fails(case, *point):
            return point
    return None


def fault(case, stored, draw):
    """What independent evaluation has against a certificate's verdict on this statement, if anything."""
    if stored["verdict"] == "proved":
        return (point := failure(case, draw)) and f"it fails at {point}"
    weights = Counter()
    for *outcome, count in stored["joint"]:
        weights[tuple(outcome)] += count
    values = {name: Fraction(stored["terms"][place][1]) for name, place in stored["point"].items()}
    return None if fails(case, weights, values) else f"it does not fail at {weights, values}"


def held_by(stored):
    """The goal of a certificate, as text."""
    rows = [["variable", f"H({','.join(row[1])})"] if row[0] == "entropy" else row for row in stored["terms"]]
    goal = stored["goal"]
    text, *given = (forgeries.text({"terms": rows}, x) for x in (goal["claim"], *goal["assumptions"]))
    return Case(text, tuple(given), tuple(goal["random"]), tuple(goal["variables"]))


def change_an_entropy(stored, draw):
    """In the goal and the proof alike."""
    row = draw.choice([row for row in stored["terms"] if row[0] == "entropy"])
    row[1] = some(stored["goal"]["random"], draw).split(",")


def change_a_relation(stored, draw):
    """And the facts that claimed the same signs as the last one."""
    forgeries.change_a_relation(stored, draw)
    if facts := stored.get("facts"):
        old, new = facts[-1]["claim"][2], draw.choice(["+", "-", "0", "0+", "-0", "-+", ""])
        for fact in facts:
            if fact["claim"][2] == old and (fact is facts[-1] or draw.random() < 0.7):
                fact["claim"][2] = new


def drop_a_condition(stored, draw):
    """And, half of the time, make Shannon's rule give what was assumed."""
    stored["goal"]["assumptions"] = stored["goal"]["assumptions"][1:]
    entropies = [place for place, row in enumerate(stored["terms"]) if row[0] == "entropy"]
    for fact in stored["facts"]:
        if fact["rule"] == "assume" and draw.random() < 0.5:
            fact.update(rule="shannon", terms=draw.choices(entropies, k=3))


def change_an_outcome(stored, draw):
    row = draw.choice(stored["joint"])
    row[draw.randrange(len(row))] += 1


def forged(stored, draw):
    stored = copy.deepcopy(stored)
    own = drop_a_condition if stored["verdict"] == "proved" else change_an_outcome
    draw.choice([change_an_entropy, change_a_relation, own])(stored, draw)
    return stored


def judge(case, seconds, tally):
    """Counts what happens to one statement, and gives what was wrong."""
    draw = random.Random(repr(case))
    statement = parse_statement(case.text, case.given, Setting(real=case.real, random=case.random))
    try:
        verdict = theories.decide(statement, seconds)
    except InputError as error:
        tally["refused"] += 1
        return failure(replace(case, text="0 > 0"), draw) and f"refused ({error})"
    tally[verdict.verdict] += 1
    for line in (*verdict.tried, *verdict.tried_first):
        if REJECTED in line:
            tally["found by the search, and rejected"] += 1
            print(f"{case}: {line}", flush=True)
    if verdict.verdict == "undecided":
        return None
    stored = json.loads(json.dumps(certificates.certificate(verdict)))
    if problem := fault(case, stored, draw):
        return f"{verdict.verdict}, but {problem}"
    if not (again := rechecking.confirm(stored, seconds)).valid:
        return f"its certificate is rejected ({again.reason})"
    for _ in range(3):
        altered = forged(stored, draw)
        if fault(held_by(altered), altered, draw):
            if forgeries.is_accepted(altered):
                return f"an altered certificate is accepted: {json.dumps(altered)}"
            tally["altered certificates with a wrong verdict, rejected"] += 1
    return None


def judge_a_step(draw, tally):
    """A step in the shape of Shannon's rule, often spoilt. If it is accepted, its claim must be true."""
    names = ("X", "Y", "Z", "W")
    a, b, c = (draw.sample(names, draw.randrange(3)) for _ in range(3))
    sets = [a, b, c, a + c, b + c, a + b + c, c]
    if draw.random() < 0.5:
        sets[draw.randrange(len(sets))] = draw.sample(names, draw.randrange(3))
    terms = [f"entropy({','.join(x)})" if x else "0" for x in sets]
    term = draw.choice([terms[0], *["({} + {}) - ({} + {})".format(*terms[3:])] * 3])
    claim = f"{term} {draw.choice([*RELATIONS, *['>='] * 6])} 0"
    try:
        confirm_steps(by_hand.steps(by_hand.step("shannon", claim, terms=terms[:3])))
    except Rejected:
        tally["steps rejected"] += 1
        return None
    tally["steps accepted"] += 1
    point = failure(Case(claim.replace("entropy", "H"), (), names), draw)
    return point and f"the step {claim} is accepted, but fails at {point}"


def campaign(count, seed=0, seconds=4.0):
    """What was counted, and what was wrong."""
    draw, cases, tally, wrong = random.Random(seed), list(stored_cases()), Counter(), []
    for _ in range(count):
        case = draw.choice(cases)
        for _ in range(draw.choice([1, 1, 2])):
            case = mutated(case, draw)
        problem = judge(case, seconds, tally)
        for found in filter(None, [problem and f"{case}: {problem}", judge_a_step(draw, tally)]):
            wrong.append(found)
            print(found, flush=True)
    return tally, wrong


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, help="how many statements, and how many steps")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    tally, wrong = campaign(options.count, options.seed)
    print("; ".join(f"{n:,} {outcome}" for outcome, n in sorted(tally.items())))
    print(f"{len(wrong)} wrong of {options.count:,}")
    sys.exit(bool(wrong))
