"""The soundness campaign for shuffled labels and derivatives: verdicts against plain sums and differences.

Run `make soundness`, or this file with --help. The stored claims come first, and then changes to them.
"""

import copy
import random
import re
import tomllib
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product
from pathlib import Path

from featproof import InputError
from featproof.proofs.checker.certificate import read_goal
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.checker.terms import read_table
from featproof.proofs.deciding import theories
from featproof.proofs.deciding.time_limit import announce
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

from campaigns import forgeries, judging, soundness, sum_forgeries
from campaigns.mutants import Case, condition, constant, rewrite, slip, strictness
from support import reference_forms
from support.plain_shuffling import Point
from support.plain_sums import is_of_kind, some_value
from support.plain_terms import TooLarge

EFFORT = 6.0
#: The reference has no formula for these metrics.
SPELT_OUT = {"odds_ratio": "a*d/(b*c)", "yule_q": "(a*d - b*c)/(a*d + b*c)"}
FORMULAS = (
    "TP", "FN", "tpr", "ppv", "f1", "jaccard", "mcc", "youden_j", "cohen_kappa", "scott_pi", "gini", "chi_square",
    "accuracy", "information_gain", "sqrt(TP)", "1/(TP + 1)", "log(1 + FP)", "1/TP", "abs(TP - 2)", "(TP - 1)^5",
)  # fmt: skip
SHAPES = (
    "shuffled({f}) {op} shuffled({g})", "shuffled({f}) {op} {k}", "shuffled({f}*{g}) {op} shuffled({f})*shuffled({g})",
    "shuffled(({f})^2) {op} shuffled({f})^2", "shuffled({f} - shuffled({f})) {op} 0", "shuffled({f}) {op} {g}",
    "diff({f}, {x}) {op} 0", "diff({f}, {x}, 2) {op} 0", "diff({f}*{g}, {x}) {op} {f}*diff({g}, {x}) + {g}*diff({f}, {x})",
)  # fmt: skip
TABLES = [
    *product((1, 2), repeat=4),
    *(tuple(random.Random(seed).choices(range(1, 7), k=4)) for seed in range(24)),
    *((3, 3, 3, 3), (5, 2, 2, 5), (1, 4, 4, 9), (25, 25, 25, 25), (40, 1, 1, 40), (1, 30, 20, 1)),
    *(tuple(rows if place == large else 2 for place in range(4)) for large in range(4) for rows in (60, 10**5)),
]


def stored_claims(name):
    """Each case by its id, with the verdict that is expected."""
    stored = tomllib.loads((Path(__file__).parents[1] / "stored" / name).read_text("utf-8"))
    found = {}
    for claim in stored["claim"]:
        text = claim["statement"]
        let = tuple(f"{head} = {body}" for head, body in stored.get("define", {}).items() if head in text)
        declared = {key: tuple(claim.get(key, ())) for key in ("given", "real", "count")}
        found[claim["id"]] = Case(text, let=let, **declared), claim["expect"]
    return found


def _drawn(draw, claims):
    if draw.random() < 0.4:
        f, g = draw.choices(FORMULAS, k=2)
        op, k = draw.choice(["<", "<=", "==", ">=", ">", "!="]), draw.choice(["0", "1", "1/2", "-1", "N"])
        case = Case(draw.choice(SHAPES).format(f=f, g=g, op=op, k=k, x=draw.choice("abcd")))
        return condition(case, draw) if draw.random() < 0.3 else case
    case = draw.choice(claims)
    for change in draw.choices([slip, rewrite, rewrite, constant, strictness, condition], k=draw.choice([1, 2])):
        case = change(case, draw)
    return case


def mutants(seed):
    """Different statements without end. With the seed 0, the stored claims come first as they are."""
    stored = stored_claims("chance-and-slopes.toml") | stored_claims("shuffled-labels.toml")
    claims = [replace(case, text=_spelt_out(case.text)) for case, _ in stored.values()]
    draw, seen, waiting = random.Random(seed), set(), [] if seed else list(claims)
    while True:
        if (case := waiting.pop() if waiting else _drawn(draw, claims)) not in seen:
            seen.add(case)
            yield replace(case, family="diff" if "diff" in case.text else "shuffled")


def _spelt_out(text):
    return re.sub(r"\w+", lambda name: SPELT_OUT.get(name[0], name[0]), text)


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


def judge(case, seconds):
    """What happened to one statement, as things to count; what was wrong; and what the checker rejected."""
    announce("deciding")
    try:
        statement = parse_statement(case.text, case.given, Setting(case.let, case.real, case.count))
    except InputError:
        return [(case.family, "ill formed")], [], []
    try:
        verdict = theories.decide(statement, seconds)
    except InputError as error:
        is_met = any(truth(case, *point, 120) is not None for point in points(case))
        return [(case.family, "refused")], [f"refused ({error})"] * is_met, []
    return judging.judged(case, verdict, seconds, fault, forged, is_wrong)


def campaign(count, seed=0):
    return soundness.campaign(count, seed, seconds=EFFORT, mutants=mutants, judge=judge)


if __name__ == "__main__":
    soundness.main(__doc__, mutants, judge, EFFORT)
