"""Replacing each involved part of a formula by a fresh variable, of which only the range is known."""

from collections.abc import Iterator
from contextlib import suppress

from featproof.proofs.tactics.goals import Goal
from featproof.proofs.tactics.ranges import bounds
from featproof.proofs.tactics.samples import Samples
from featproof.proofs.tactics.trees import EQ, GE, GT, Claim, Kinds, Proof, Stuck
from featproof.symbolic.language.statements import Kind, Relation
from featproof.symbolic.language.terms import Term, number, substitute, subterms, variable

#: A smaller part is not worth hiding.
LEAST_SIZE = 40
#: With fewer, the coordinates of one table do better.
LEAST_VARIABLES = 6
_KINDS_OF_RATES: tuple[Kind, ...] = ("positive", "share")


def by_ranges_of_parts(goal: Goal) -> Proof | None:
    """It is only tried, and only if the claim seems to hold whatever values in range the parts take."""
    space, parts = goal.space, list(dict.fromkeys(_involved(goal.claim.term)))
    if parts in ([], [goal.claim.term]) or goal.claim.signs == EQ or not space.samples.count:
        return None
    values = dict(zip(goal.fresh(*["h"] * len(parts)), parts, strict=True))
    ranges = [
        Claim(substitute(bound, {part: variable(name)}), GE if 0 in goal.claim.signs else GT)
        for name, part in values.items()
        for bound in (part, 1 - part)
        if space.samples.allow(Claim(bound, GE))
    ]
    kinds: Kinds = (*space.kinds, *((name, "real") for name in values))
    claim = Claim(
        substitute(goal.claim.term, {part: variable(name) for name, part in values.items()}), goal.claim.signs
    )
    assumptions = [*space.conditions(), *ranges]
    if (samples := Samples(kinds, assumptions)).count and samples.allow(claim):
        with suppress(Stuck):
            where = (Relation(variable(name), "==", part) for name, part in values.items())
            return goal.by_lemma(
                goal.lemma(kinds, assumptions, claim), values, "Use only the range of each part", where
            )
    return None


def by_its_rates(goal: Goal) -> Proof | None:
    """A claim about many counts that is written in fewer rates may hold for any rates. This is only tried."""
    space, term = goal.space, goal.claim.term
    if len(term.variables) < LEAST_VARIABLES or not space.samples.count:
        return None
    quotients = list(filter(_is_quotient, subterms(term)))
    rates = [x for x in quotients if not any(map(_is_quotient, subterms(*x.args)))]
    values = dict(zip(goal.fresh(*["h"] * len(rates)), rates, strict=True))
    claim = Claim(substitute(term, {x: variable(name) for name, x in values.items()}), goal.claim.signs)
    if len(claim.term.variables) >= len(term.variables):
        return None
    kept = [entry for entry in space.kinds if entry[0] in claim.term.variables]
    assumptions = [one for one in space.conditions() if one.term.variables <= claim.term.variables]
    for kind in _KINDS_OF_RATES:
        kinds: Kinds = (*kept, *((name, kind) for name in values))
        fits = all(space.samples.allow(bound) for rate in rates for bound in bounds(rate, kind))
        if fits and Samples(kinds, assumptions).allow(claim):
            with suppress(Stuck):
                where = (Relation(variable(name), "==", rate) for name, rate in values.items())
                lemma = goal.lemma(kinds, assumptions, claim)
                return goal.by_lemma(lemma, values, "It holds for any values of the rates", where)
            break
    return None


def _is_quotient(term: Term) -> bool:
    """Whether it is divided by a total."""
    factors = term.args if term.op == "mul" else ()
    divisors = (x.args[0] for x in factors if x.op == "power" and x.args[1] is number(-1))
    return any(divisor.op == "add" and divisor.variables for divisor in divisors)


def _involved(term: Term) -> Iterator[Term]:
    """The outermost roots, logarithms and other functions that are large."""
    is_arithmetic = term.op in ("add", "mul") or (
        term.op == "power" and term.args[1].op == "number" and term.args[1].value.denominator == 1
    )
    if is_arithmetic:
        for part in term.args:
            yield from _involved(part)
    elif term.size >= LEAST_SIZE and term.variables:
        yield term
