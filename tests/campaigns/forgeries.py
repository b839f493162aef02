"""Altered certificates, for the soundness campaign.

Each has another goal than the certificate that it comes from, and what is left of that one's evidence.
"""

import copy
from fractions import Fraction

from featproof.proofs.checker import solver
from featproof.proofs.checker.certificate import confirm
from featproof.proofs.checker.rejection import Rejected
from featproof.proofs.elaboration.certificates import elaborate
from featproof.proofs.elaboration.nodes import RULES

_SIGNS = {"==": "0", "!=": "-+", "<": "-", "<=": "-0", ">": "+", ">=": "0+"}
_OTHER_OPERATION = {"add": "mul", "mul": "add", "max": "min", "min": "max", "log": "exp", "abs": "positive"}


def _nodes(stored):
    nodes = [*stored.get("proofs", ()), *(lemma["proof"] for lemma in stored.get("lemmas", ()))]
    for node in nodes:
        nodes += node.get("premises", ())
    return nodes


def _relations(proposition):
    op, *parts = proposition
    inner = [part for part in parts if isinstance(part, list)]
    return [proposition] if op in _SIGNS else [x for part in inner for x in _relations(part)]


def new_row(stored, *row):
    stored["terms"].append(list(row))
    return len(stored["terms"]) - 1


def in_the_goal(stored):
    """The places of its terms, and of their parts."""
    places = [place for relation in _relations(stored["goal"]["claim"]) for place in relation[1:]]
    for place in places:
        op, *parts = stored["terms"][place]
        places += [x for x in parts if op != "bound" and isinstance(x, int) and x not in places]
    return places


def change_a_term(stored, draw):
    """One that the goal holds, and so wherever the proof holds it too."""
    row = stored["terms"][draw.choice(in_the_goal(stored))]
    if row[0] == "number":
        row[1] = str(Fraction(row[1]) + draw.choice([1, -1, Fraction(1, 1000), Fraction(-1, 10**30)]))
    elif row[0] == "variable":
        row[1] = draw.choice(list(stored["goal"]["variables"]))
    else:
        row[0] = _OTHER_OPERATION.get(row[0], row[0])


def change_a_relation(stored, draw):
    """And each step that claimed the same signs."""
    relation = draw.choice(_relations(stored["goal"]["claim"]))
    old, relation[0] = relation[0], draw.choice([op for op in _SIGNS if op != relation[0]])
    for node in _nodes(stored):
        if set(node["claim"][1]) == set(_SIGNS[old]) and (node in stored["proofs"] or draw.random() < 0.8):
            node["claim"] = [node["claim"][0], _SIGNS[relation[0]]]
    facts = [fact for fact in stored.get("facts", ()) if set(fact["claim"][2:]) == {_SIGNS[old]}]
    for fact in facts[-draw.choice([1, 2, len(facts)]) :]:
        fact["claim"][2] = _SIGNS[relation[0]]


def widen_the_domain(stored, draw):
    scopes = [stored["goal"], *(lemma for lemma in stored.get("lemmas", ()) if draw.random() < 0.5)]
    if stored["goal"]["assumptions"] and draw.random() < 0.7:
        for scope in scopes:
            scope["assumptions"] = scope["assumptions"][1:]
    else:
        name = draw.choice(list(stored["goal"]["variables"]))
        kind = draw.choice(["real", "count_or_zero", "positive"])
        for scope in scopes:
            scope["variables"] = {x: kind if x == name else old for x, old in scope["variables"].items()}


def graft(stored, draw):
    """The proof as it is, under a goal whose left side has moved a little or gained a pole."""
    relation = _relations(stored["goal"]["claim"])[-1]
    if draw.random() < 0.5:
        moved = new_row(stored, "number", draw.choice(["-1/1000", "1/1000", f"-1/{10**30}", f"1/{10**30}"]))
        relation[1] = new_row(stored, "add", relation[1], moved)
    else:
        name = next(iter(stored["goal"]["variables"]), "a")
        x, minus_one = new_row(stored, "variable", name), new_row(stored, "number", "-1")
        gap = new_row(stored, "add", x, new_row(stored, "number", "-3"))
        relation[1] = new_row(stored, "mul", relation[1], gap, new_row(stored, "power", gap, minus_one))
    term, right = relation[1], stored["terms"][relation[2]]
    if right[0] != "number":
        term = new_row(
            stored, "add", term, new_row(stored, "mul", new_row(stored, "number", "-1"), relation[2])
        )
    elif right[1] != "0":
        term = new_row(stored, "add", term, new_row(stored, "number", str(-Fraction(right[1]))))
    if stored.get("proofs"):
        old = stored["proofs"][-1]["claim"]
        for node in _nodes(stored):
            if node["claim"] == old:
                node["claim"] = [term, old[1]]
    if stored.get("facts"):
        stored["facts"][-1]["claim"][1] = term


def change_a_step(stored, draw):
    node = draw.choice(_nodes(stored))
    witness, anywhere = node.setdefault("witness", {}), range(len(stored["terms"]))
    match draw.choice(["rule", "terms", "number", "premises"]):
        case "rule":
            node["rule"] = draw.choice(sorted(RULES))
            witness.setdefault("terms", [draw.choice([node["claim"][0], draw.choice(anywhere)])])
            witness.setdefault("variable", draw.choice(list(stored["point"])))
        case "terms":
            witness["terms"] = [draw.choice([x, draw.choice(anywhere)]) for x in witness.get("terms", ())]
        case "number":
            witness["number"] = draw.randrange(-1, 4)
        case "premises":
            node["premises"] = node.get("premises", [])[:-1]


def move_the_point(stored, draw):
    value = draw.choice(["0", "1", "2", "3", "-1", "3/2"])
    stored["point"][draw.choice(list(stored["point"]))] = new_row(stored, "number", value)


def forged(stored, draw):
    stored = copy.deepcopy(stored)
    if stored["verdict"] == "refuted":
        draw.choice([change_a_term, change_a_relation, move_the_point])(stored, draw)
        return stored
    draw.choice([change_a_term, change_a_relation, widen_the_domain, graft, graft])(stored, draw)
    for _ in range(draw.choice([0, 0, 1, 2])):
        change_a_step(stored, draw)
    return stored


def is_accepted(stored):
    token = solver.SECONDS.set(0.2)
    try:
        confirm(stored, elaborate)
    except Rejected:
        return False
    finally:
        solver.SECONDS.reset(token)
    return True


def term_text(stored, place):
    op, *parts = stored["terms"][place]
    if op in ("number", "variable", "pi"):
        return f"({parts[0] if parts else op})"
    texts = [term_text(stored, part) for part in parts]
    sign = {"add": "+", "mul": "*", "power": "^"}.get(op)
    return f"({sign.join(texts)})" if sign else f"{op}({', '.join(texts)})"


def text(stored, proposition):
    """A stored proposition, for the reference to evaluate."""
    op, *parts = proposition
    texts = [term_text(stored, part) if op in _SIGNS else f"({text(stored, part)})" for part in parts]
    return f"not {texts[0]}" if op == "not" else f" {op} ".join(texts)
