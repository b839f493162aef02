"""The reader against an evaluator that shares no code with it, on generated spellings.

A careful spelling must be read, and a loose one may be refused. Whatever is read must have the value, or the
truth, of the tree that it was spelled from. Run `make soundness`, or this file with a count and a first seed.
"""

import math
import random
import sys
from collections import Counter

from featproof.symbolic.errors import InputError
from featproof.symbolic.language.formula import parse_formula, parse_statement
from featproof.symbolic.language.statements import Relation, Setting

from support import formulas, spellings

SETTING = Setting(spellings.LET, spellings.REAL, spellings.COUNT)
POINTS = 5


def holds(goal, point):
    if isinstance(goal, Relation):
        return spellings.compare(formulas.value(goal.left, point), goal.op, formulas.value(goal.right, point))
    parts = (holds(part, point) for part in goal.parts)
    match goal.op:
        case "and":
            return all(parts)
        case "or":
            return any(parts)
        case "not":
            return not next(parts)
        case "implies":
            return not next(parts) or next(parts)
    return next(parts) == next(parts)


def or_none(evaluate, content, point):
    try:
        found = evaluate(content, point)
    except (ValueError, ArithmeticError):
        return None
    return found if math.isfinite(found) else None


def outcome(seed):
    """The kind of spelling; one of read, refused, too large, without a value, and FAULT; and the text."""
    draw = random.Random(seed)
    dialect, loose, is_claim = draw.choice(list(spellings.SPELLERS)), draw.random() < 0.4, draw.random() < 0.4
    tree = spellings.random_claim(draw, 2) if is_claim else spellings.random_formula(draw, draw.randint(1, 4))
    text = spellings.SPELLERS[dialect](draw, loose).text(tree)
    kind = f"{dialect}, {'loose' if loose else 'careful'}"
    try:
        read = parse_statement(text, setting=SETTING).goal if is_claim else parse_formula(text, SETTING)
    except InputError as error:
        if "tower" in str(error):
            return kind, "too large", text
        return kind, "refused" if loose else "FAULT", f"{text}: {error}"
    independent, of_terms = (spellings.truth, holds) if is_claim else (spellings.value, formulas.value)
    compared = 0
    for point in (spellings.random_point(draw) for _ in range(POINTS)):
        due, found = or_none(independent, tree, point), or_none(of_terms, read, point)
        if due is None:
            continue
        compared += 1
        # The two round differently, and a sum may cancel.
        if found is None or not math.isclose(found, due, rel_tol=1e-7, abs_tol=1e-7):
            return kind, "FAULT", f"{text} is {due} at {point}, and was read as {found}"
    return kind, "read" if compared else "without a value", text


def campaign(count, first=0, outcome=outcome):
    """How often each kind of spelling had each outcome, and the faults."""
    tally, faults = Counter(), []
    for seed in range(first, first + count):
        kind, result, text = outcome(seed)
        tally[kind, result] += 1
        if result == "FAULT":
            faults.append(f"seed {seed}, {kind}: {text}")
    return tally, faults


def main(outcome):
    tally, faults = campaign(*map(int, sys.argv[1:]), outcome=outcome)
    print(*faults, *(f"{kind}: {n:,} {result}" for (kind, result), n in sorted(tally.items())), sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main(outcome)
