"""Statements with `shuffled` or `diff`: the stored ones, changes to them, and others drawn at random."""

import random
import re
import tomllib
from dataclasses import replace
from pathlib import Path

from campaigns.mutants import Case, condition, constant, rewrite, slip, strictness

#: The reference has no formula for these metrics.
SPELT_OUT = {"odds_ratio": "a*d/(b*c)", "yule_q": "(a*d - b*c)/(a*d + b*c)"}
FORMULAS = (
    "TP", "FN", "tpr", "ppv", "f1", "jaccard", "mcc", "youden_j", "cohen_kappa", "scott_pi", "gini",
    "chi_square", "accuracy", "information_gain", "sqrt(TP)", "1/(TP + 1)", "log(1 + FP)", "1/TP",
    "abs(TP - 2)", "(TP - 1)^5",
)  # fmt: skip
SHAPES = (
    "shuffled({f}) {op} shuffled({g})", "shuffled({f}) {op} {k}",
    "shuffled({f}*{g}) {op} shuffled({f})*shuffled({g})", "shuffled(({f})^2) {op} shuffled({f})^2",
    "shuffled({f} - shuffled({f})) {op} 0", "shuffled({f}) {op} {g}", "diff({f}, {x}) {op} 0",
    "diff({f}, {x}, 2) {op} 0", "diff({f}*{g}, {x}) {op} {f}*diff({g}, {x}) + {g}*diff({f}, {x})",
)  # fmt: skip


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
    for change in draw.choices(
        [slip, rewrite, rewrite, constant, strictness, condition], k=draw.choice([1, 2])
    ):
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
