"""Altered certificates about arrays, and whether a plain evaluation contradicts the goal that one holds."""

import copy
import random
from contextlib import suppress
from fractions import Fraction

from featproof.proofs.checker.certificate import read_goal
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.checker.signs import BY_NAME
from featproof.proofs.checker.steps import GENERAL_RULES, THEORY_RULES
from featproof.proofs.checker.terms import read_table

from campaigns import forgeries
from campaigns.forgeries import new_row
from support.plain_sums import Point, is_of_kind, some_value
from support.plain_terms import TooLarge

_BINDERS = ("sum", "greatest", "least")


def change_a_binder(stored, draw):
    """Its operation, size or weight; or an entry's indices, or a comparison. The proof changes with it."""
    places = [
        x for x in forgeries.in_the_goal(stored) if stored["terms"][x][0] in (*_BINDERS, "entry", "holds")
    ]
    if not places:
        return
    place = draw.choice(places)
    row, earlier = stored["terms"][place], stored["terms"][:place]

    def some(*ops):
        return draw.choice([x for x, other in enumerate(earlier) if other[0] in ops] or [0])

    if row[0] == "holds":
        row[1] = draw.choice(sorted(BY_NAME))
    elif row[0] == "entry":
        row[2:] = draw.choice([row[:1:-1], [*row[2:-1], some("bound", "number")]])
    else:
        part = draw.randrange(3)
        row[part] = [draw.choice(_BINDERS), some("variable"), some("holds", "number", "bound")][part]


def change_a_quantifier(stored, draw):
    waiting = [stored["goal"]["claim"], *stored["goal"]["assumptions"]]
    for proposition in waiting:
        waiting += [part for part in proposition if isinstance(part, list)]
    if quantifiers := [one for one in waiting if one[0] in ("all", "any")]:
        chosen = draw.choice(quantifiers)
        chosen[0] = "any" if chosen[0] == "all" else "all"


def widen_an_array(stored, draw):
    """In the goal and in each entry."""
    if arrays := stored["goal"].get("arrays"):
        array = draw.choice(arrays)
        array[1] = draw.choice(["real", "count_or_zero", "positive"])
        for row in stored["terms"]:
            if row[0] == "entry" and row[1][0] == array[0]:
                row[1] = array[:2]


def drop_a_condition(stored, draw):
    stored["goal"]["assumptions"] = stored["goal"]["assumptions"][1:]


def change_a_fact(stored, draw):
    place = draw.randrange(len(stored["facts"]))
    fact, anywhere = stored["facts"][place], range(len(stored["terms"]))
    match draw.choice(["rule", "signs", "terms", "index", "premises"]):
        case "rule":
            fact["rule"] = draw.choice(sorted(GENERAL_RULES | THEORY_RULES))
        case "signs":
            fact["claim"][2:] = [draw.choice(["", "+", "0", "-", "0+"]) for _ in fact["claim"][2:]]
        case "terms":
            fact["terms"] = [draw.choice([x, x, draw.choice(anywhere)]) for x in fact.get("terms", ())]
        case "index":
            names = [row[1] for row in stored["terms"] if row[0] == "variable"]
            fact["variables"] = [draw.choice([x, *names]) for x in fact.get("variables", ())]
        case "premises":
            fact["premises"] = [draw.choice([x, x, draw.randrange(place)]) for x in fact.get("premises", ())]


def drop_a_size(stored, draw):
    """The counterexample with the last value of one index left out."""
    if sizes := [name for name, kind in stored["goal"]["variables"].items() if kind == "size"]:
        size = draw.choice(sizes)
        last = stored["terms"][stored["point"][size]][1]
        stored["point"] = {name: x for name, x in stored["point"].items() if last not in name.split("_")}
        stored["point"][size] = new_row(stored, "number", str(int(last) - 1))


def forged(stored, draw):
    stored = copy.deepcopy(stored)
    changes = [change_a_binder, change_a_binder, forgeries.change_a_term, forgeries.change_a_relation]
    if stored["verdict"] == "refuted":
        draw.choice([*changes, forgeries.move_the_point, drop_a_size])(stored, draw)
        return stored
    changes += [forgeries.graft, widen_an_array]
    changes += [drop_a_condition, change_a_quantifier] * bool(stored["goal"]["assumptions"])
    changes += [change_a_quantifier] * (stored["goal"]["claim"][0] not in BY_NAME)
    draw.choice(changes)(stored, draw)
    for _ in range(draw.choice([0, 0, 1, 2])):
        (change_a_fact if "facts" in stored else forgeries.change_a_step)(stored, draw)
    return stored


def is_wrong(stored):
    """False also where the checker cannot even read the goal, since that would be too easy to reject."""
    try:
        table = read_table(stored["terms"])
        statement = read_goal(stored["goal"], table)
    except (Rejected, LookupError, ValueError):
        return False

    def refutes(point):
        return point.truth(statement.given) is True and point.truth(statement.goal) is not True

    with suppress(TooLarge):
        if stored["verdict"] == "proved":
            return any(map(refutes, _points(statement)))
        values = {name: Fraction(str(table[place].value)) for name, place in stored["point"].items()}
        kinds = {array.name: array.kind for array in statement.arrays} | statement.kinds
        inside = all(
            is_of_kind(x, kinds.get(name) or kinds[name.split("_")[0]]) for name, x in values.items()
        )
        return not (inside and refutes(Point(values)))
    return False


def _points(statement):
    draw = random.Random(3)
    for seed, largest in enumerate([3, *[2] * 8, 3, 3, 3, 4, 5]):
        values = {name: some_value(kind, draw) for name, kind in statement.kinds.items()}
        sizes = [name for name, kind in statement.kinds.items() if kind == "size"]
        yield Point(values | {name: draw.choice([2, largest, largest]) for name in sizes}, seed)
