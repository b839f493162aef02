"""The facts of a format 3 certificate as steps. Nearly each is a step already."""

from typing import Any

from featproof.proofs.checker.facts import Equal
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import ZERO
from featproof.proofs.checker.steps import read_claim
from featproof.proofs.checker.terms import Term, entry, minus, number, variable
from featproof.proofs.elaboration.derivations import Derived, assumed, identity, part_of, real_from
from featproof.proofs.elaboration.trees import MAX_NODES


def read_facts(rows: list[Any], table: list[Term], lemmas: list[Derived]) -> list[Derived]:
    """A lemma that a fact names is its first premise. `replace` cites each equation as x − y = 0."""
    require(len(rows) <= MAX_NODES, f"it has more than {MAX_NODES:,} facts")
    facts: list[Derived] = []
    for row in rows:
        premises = [entry(facts, place) for place in row.get("premises", ())]
        if "lemma" in row:
            premises.insert(0, entry(lemmas, row["lemma"]))
        if row["rule"] == "replace":
            premises[1:] = map(_as_equation, premises[1:])
        terms = [entry(table, place) for place in row.get("terms", ())]
        claim, names = read_claim(row["claim"], table), list(map(str, row.get("variables", ())))
        facts.append(Derived(row["rule"], claim, premises, terms, names, int(row.get("number", 0))))
    return facts


def _as_equation(zero: Derived) -> Derived:
    """From x − y = 0 to x = y, by way of variables, since the rule of identities takes no sums."""
    left, negated = zero.term.args
    values, shown = {"x": left}, [zero, part_of(zero, left)]
    if negated.op == "number":
        right = y = number(-negated.value)
    else:
        right, y = negated.args[1], variable("y")
        values["y"] = right
        shown.append(part_of(part_of(zero, negated), right))
    x = variable("x")
    general = identity(real_from(x, []), real_from(y, []), [assumed(minus(x, y), ZERO)])
    return Derived("instance", Equal(left, right), [general, *shown], list(values.values()), list(values))
