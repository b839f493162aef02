"""One statement of the soundness campaign: its verdict and its certificate, against plain mpmath."""

import json
import random
from fractions import Fraction
from functools import partial
from itertools import product

from featproof import InputError
from featproof.proofs.deciding import certificates, prover, rechecking, theories
from featproof.proofs.deciding.attempts import REJECTED
from featproof.proofs.deciding.time_limit import announce
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import Setting

from campaigns import forgeries
from campaigns.mutants import Case
from support import reference

DIGITS = 200
_draw = random.Random(1)
TABLES = [
    *product((1, 2), repeat=4),
    *(tuple(_draw.randint(1, 5) for _ in "abcd") for _ in range(34)),
    *product((1, 10**12), repeat=4),
    *(
        (w * y + e, w * z, x * y, x * z)
        for w, x, y, z in ((1, 3, 2, 5), (999, 1000, 7, 5000))
        for e in (0, 1)
    ),
    *((10**k, 1, 2, 3) for k in range(5, 21)),
    *(tuple(round(10 ** _draw.uniform(0, top)) for _ in "abcd") for top in (2, 6, 12, 50) for _ in range(8)),
]
WITH_EMPTY_CELLS = [
    t
    for t in product((0, 1, 3), repeat=4)
    if 0 in t and t[0] + t[1] and t[2] + t[3] and t[0] + t[2] and t[1] + t[3]
]
REALS = [Fraction(x) for x in ("0", "1", "-1", "2", "-3", "1/2", "1/3", "9/10", "1/1000", "3/2", "7", "-1/2")]


def points(case):
    """Tables, with values of the further variables."""
    draw = random.Random(2)
    for table in WITH_EMPTY_CELLS * case.empty_cells + TABLES:
        counts = {name: draw.choice([1, 1, 2, 3, draw.choice(table) or 1]) for name in case.count}
        yield table, counts | {name: draw.choice(REALS) for name in case.real}


def truth(case, table, values, digits):
    """None where the conditions are not met."""
    holds = partial(
        reference.holds,
        table=table,
        variables=values,
        let=case.let,
        empty_cells=case.empty_cells,
        digits=digits,
    )
    return holds(case.text) if all(map(holds, case.given)) else None


def many_digits(table, values):
    return 5 * DIGITS + 10 * max(
        Fraction(x).numerator.bit_length() + Fraction(x).denominator.bit_length()
        for x in (*table, *values.values())
    )


def failure(case, probes):
    """A point at which the statement fails, both at the usual precision and at a much higher one."""
    for point in probes:
        if truth(case, *point, DIGITS) is False and truth(case, *point, many_digits(*point)) is False:
            return point
    return None


def refutes(case, table, values):
    return any(
        truth(case, table, values, digits) is False
        for digits in (many_digits(table, values) // 3, many_digits(table, values) * 3)
    )


def fault(case, verdict):
    """What independent evaluation has against a verdict, if anything."""
    if found := verdict.counterexample:
        table, values = found.table, {name: Fraction(found.values[name]) for name in case.real + case.count}
        a, b, c, d = table
        inside = min(table) >= (not case.empty_cells) and min(a + b, c + d, a + c, b + d) > 0
        whole = all(values[name].denominator == 1 and values[name] > 0 for name in case.count)
        return (
            None
            if inside and whole and refutes(case, table, values)
            else f"it does not fail at {table, values}"
        )
    point = verdict.verdict == "proved" and failure(case, points(case))
    return f"it fails at {point}" if point else None


_OF_KIND = {
    "count": lambda x: x > 0 and x == int(x),
    "count_or_zero": lambda x: x >= 0 and x == int(x),
    "positive": lambda x: x > 0,
    "real": lambda x: True,
}


def is_wrong(stored):
    """Whether independent evaluation contradicts a certificate's verdict on the goal that it holds."""
    goal, draw = stored["goal"], random.Random(3)
    case = Case(
        forgeries.text(stored, goal["claim"]), tuple(forgeries.text(stored, x) for x in goal["assumptions"])
    )
    kinds = goal["variables"]
    if stored["verdict"] == "refuted":
        rows = {name: stored["terms"][place] for name, place in stored["point"].items()}
        values = {name: Fraction(row[1]) for name, row in rows.items() if row[0] == "number"}
        if len(values) < len(rows):
            return False  # an irrational point is not tried
        return not (all(_OF_KIND[kinds[x]](values[x]) for x in kinds) and refutes(case, (), values))
    pools = {
        name: [x for x in (*REALS, 1, 2, 3, 3, 10**6) if _OF_KIND[kind](x)] for name, kind in kinds.items()
    }
    probes = (((), {name: draw.choice(pool) for name, pool in pools.items()}) for _ in range(12))
    return failure(case, probes) is not None


def judge(case, seconds):
    """What happened to one statement, as things to count; what was wrong; and what the checker rejected."""
    announce("deciding")
    setting = Setting(case.let, case.real, case.count, case.empty_cells)
    try:
        verdict = prover.decide(
            parse_statement(case.latex or case.text, case.given, setting), seconds=seconds
        )
    except InputError as error:
        met = not case.given or any(truth(case, *x, many_digits(*x)) is not None for x in points(case))
        wrong = [f"refused ({error})"] if met and "tower" not in str(error) else []
        return [(case.family, "refused")], wrong, []
    return judged(case, verdict, seconds, fault, forgeries.forged, is_wrong)


def judge_by_theories(case, seconds, is_met, fault, forge, is_wrong):
    """As `judge`, for a statement that may not be scalar. `is_met` says if a point meets its conditions."""
    announce("deciding")
    try:
        statement = parse_statement(case.text, case.given, Setting(case.let, case.real, case.count))
    except InputError:
        return [(case.family, "ill formed")], [], []
    try:
        verdict = theories.decide(statement, seconds)
    except InputError as error:
        return [(case.family, "refused")], [f"refused ({error})"] if is_met(case) else [], []
    return judged(case, verdict, seconds, fault, forge, is_wrong)


def judged(case, verdict, seconds, fault, forge, is_wrong):
    """As `judge`, once there is a verdict. The three functions are those of the statement's kind."""
    rejected = [line for line in (*verdict.tried, *verdict.tried_first) if REJECTED in line][:1]
    counted = [(case.family, verdict.verdict)]
    if verdict.verdict == "undecided":
        return counted, [], rejected
    announce("evaluating")
    if problem := fault(case, verdict):
        return counted, [f"{verdict.verdict}, but {problem}"], rejected
    announce("rechecking")
    stored = json.loads(json.dumps(certificates.certificate(verdict)))
    if not (again := rechecking.confirm(stored, seconds)).valid:
        return counted, [f"its certificate is rejected ({again.reason})"], rejected
    announce("forging")
    draw = random.Random(repr(case))
    for _ in range(3 if verdict.verdict == "proved" else 1):
        if is_wrong(forged := forge(stored, draw)):
            if forgeries.is_accepted(forged):
                return counted, [f"an altered certificate is accepted: {json.dumps(forged)}"], rejected
            counted.append(("altered certificate with a wrong verdict", "rejected"))
    return counted, [], rejected
