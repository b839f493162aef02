"""Reading a list of steps, and confirming each by its rule. docs/proofs.md describes their format."""

from collections.abc import Callable
from typing import Any

from featproof.proofs.checker import (
    balls,
    calculus,
    entropies,
    equations,
    logic,
    reals,
    shuffling,
    solver,
    sums,
)
from featproof.proofs.checker.facts import Assumptions, Claim, Equal, Fact, Sign, Step, Whole, terms_of
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.signs import Signs
from featproof.proofs.checker.terms import Term, entry, read_table

MAX_STEPS = 1_000_000

#: A rule raises Rejected unless its step's claim follows. Unless it returns other assumptions, the claim
#: rests on those of all its premises.
Rule = Callable[[Step], Assumptions | None]

#: These take scalar terms only. What they prove of a variable reaches a sum or an entropy by `instance`.
SCALAR_RULES: dict[str, Rule] = {
    "real": reals.real,
    "arithmetic": reals.arithmetic,
    "increasing": reals.increasing,
    "identity": equations.identity,
    "powers": equations.powers,
    "unfold": equations.unfold,
    "taylor": calculus.taylor,
    "chord": calculus.chord,
    "digits": balls.digits,
    "boxes": balls.boxes,
    "z3": solver.z3,
}
#: These never look inside a sum or an entropy, and take any terms.
GENERAL_RULES: dict[str, Rule] = {
    "assume": logic.assume,
    "cases": logic.cases,
    "instance": logic.instance,
    "replace": logic.replace,
    "part": reals.part,
}
THEORY_RULES: dict[str, Rule] = {
    "whole": sums.whole,
    "entry": sums.entry,
    "holds": sums.holds,
    "sum": sums.over_all,
    "others": sums.over_the_others,
    "exchange": sums.exchange,
    "attained": sums.attained,
    "extreme": sums.extreme,
    "shannon": entropies.shannon,
    "average": shuffling.average,
    "moment": shuffling.moment,
}
RULES = GENERAL_RULES | SCALAR_RULES | THEORY_RULES


def confirm_steps(stored: Any) -> tuple[list[Fact], frozenset[str]]:
    """The fact that each step proves, and the rules used. A step can cite only those before it."""
    require(len(stored["steps"]) <= MAX_STEPS, f"it has more than {MAX_STEPS:,} steps")
    table = read_table(stored["terms"])
    facts: list[Fact] = []
    used: set[str] = set()
    all_scalar = all(term.is_scalar for term in table)
    for row in stored["steps"]:
        rule = row["rule"]
        require(rule in RULES, "it uses an unknown rule")
        step = Step(
            read_claim(row["claim"], table),
            tuple(entry(facts, place) for place in row.get("premises", ())),
            tuple(entry(table, place) for place in row.get("terms", ())),
            tuple(map(str, row.get("variables", ()))),
            int(row.get("number", 0)),
        )
        try:
            if not all_scalar:
                _require_fit_terms(rule, step)
            assumptions = RULES[rule](step)
        except Rejected as reason:
            raise type(reason)(f"step {len(facts)} ({rule}) claims {step.claim}, but {reason}") from None
        facts.append(Fact(logic.inherited(step.premises) if assumptions is None else assumptions, step.claim))
        used.add(rule)
    return facts, frozenset(used)


def _require_fit_terms(rule: str, step: Step) -> None:
    own = [*terms_of(step.claim), *step.terms]
    require(all(term.reach == 0 for term in own), "it has an index outside of its binder")
    if rule in SCALAR_RULES:
        cited = [claim for premise in step.premises for claim in (premise.claim, *premise.assumptions)]
        seen = own + [term for claim in cited for term in terms_of(claim)]
        require(all(term.is_scalar for term in seen), "the rule takes scalar terms only")


def read_claim(stored: Any, table: list[Term]) -> Claim:
    match stored:
        case ["sign", term, str(signs)]:
            return Sign(entry(table, term), read_signs(signs))
        case ["equal", left, right]:
            return Equal(entry(table, left), entry(table, right))
        case ["whole", term]:
            return Whole(entry(table, term))
    raise Rejected("a claim is damaged")


def read_signs(text: str) -> Signs:
    return frozenset({"-": -1, "0": 0, "+": 1}[sign] for sign in text)
