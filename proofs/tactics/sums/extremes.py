"""The normal form of a maximum or a minimum: a positive factor and a constant term are taken out of it."""

from featproof.proofs.tactics.facts import Fact, atoms, minus
from featproof.proofs.tactics.sums import normal_forms, rules
from featproof.proofs.tactics.sums.context import Context, Equation, put_atoms, replaced
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, Claim
from featproof.symbolic.language.binders import opened, over
from featproof.symbolic.language.terms import ONE, Term, add, mul


def without_constants(known: Context, extreme: Term) -> Equation | None:
    if extreme in known.separated:
        return None
    size = extreme.args[0]
    i = known.index(size, extreme)
    weight, body = opened(extreme, i)
    pairs = normal_forms.separate(known, known.normal(body), i)
    moving = [pair for pair in pairs if pair[1] is not ONE]
    if len(moving) == 1 and known.is_evident(Claim(moving[0][0], GT)):
        ((factor, term),), constants = moving, [x for x, product in pairs if product is ONE]
    else:
        factor, term, constants = ONE, known.normal(body), []
    inner = over(extreme.op, i, size, term, weight)
    known.separated.add(inner)
    if inner is extreme:
        return None
    value = add([inner if factor is ONE else mul([factor, inner]), *constants])

    def derive() -> Fact:
        """Each of the two bounds its own term at the index where the other is attained."""
        facts = []
        for own, other in ((extreme, inner), (inner, extreme)):
            facts += [rules.at_its_best(known, own).fact, rules.bounded(known, other, rules.best(own))]
        facts = [_with_normal_terms(known, fact, extreme) for fact in facts]
        real = known.real(value)
        sides = [known.scalars.prove(Claim(minus(extreme, value), signs), facts + real) for signs in (GE, LE)]
        return known.scalars.prove(Claim(minus(extreme, value), EQ), sides)

    return Equation(extreme, value, derive)


def _with_normal_terms(known: Context, fact: Fact, extreme: Term) -> Fact:
    """But for the extreme itself, whose equation this is for."""
    while equations := [found for x in atoms(fact.term) if x is not extreme and (found := known.equation(x))]:
        fact = replaced(fact, put_atoms(fact.term, {one.atom: one.value for one in equations}), equations)
    return fact
