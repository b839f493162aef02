"""The facts that make a normal term real, and that say which way its absolute values go."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from featproof.proofs.tactics.abstraction import Abstraction
from featproof.proofs.tactics.forms import Factor
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.sums.context import BY_WEIGHTS, PLAINLY, Context, is_variable_power
from featproof.proofs.tactics.sums.stories import Kind, Shown, told_as
from featproof.proofs.tactics.trees import GE, GT, LT, Claim, Signs, Stuck, first
from featproof.symbolic.language.terms import Term, subterms


def conditions(known: Context, term: Term) -> list[Shown]:
    found: list[Shown] = []
    while more := _next_conditions(known, term, found):
        found += more
    return found


def _next_conditions(known: Context, term: Term, found: list[Shown]) -> list[Shown]:
    """A factor's sign is worth more than that of the whole, since it is still known when the rest cancels."""
    domain = known.scalars.abstract([term], [one.fact for one in found])
    space, scalar = domain.space(), domain.scalar(term)

    def new_signs(factors: Iterable[Factor], signs: Signs, effort: int) -> list[Shown]:
        shown = _facing(known, domain, space, factors, signs, effort)
        return [one for one in shown if all(one.fact.claim != old.fact.claim for old in found)]

    needed = next(space.unreal(scalar), None)
    if needed is None:
        entries = {name.value for atom, name in domain.variables.items() if atom.op == "entry"}
        inside = inside_absolute_values(space, scalar)
        return new_signs([x for x in inside if known.hypothesis or not x.variables & entries], GE, PLAINLY)
    powers = [
        x
        for x in subterms(scalar)
        if is_variable_power(x) and x not in space.real and x.args[0] is needed.term
    ]
    if powers and space.signs(needed.term) == GE:
        return _power_of_what_may_be_0(known, domain.restored(powers[0]))
    effort = PLAINLY if 0 in needed.signs else BY_WEIGHTS
    if by_factors := new_signs(space.form(needed.term).powers, GT, effort):
        return by_factors
    with suppress(Stuck):
        return [known.prove(Claim(domain.restored(needed.term), needed.signs))]
    return first(lambda x: _power_of_what_may_be_0(known, domain.restored(x)), powers)


def _facing(
    known: Context, domain: Abstraction, space: Space, factors: Iterable[Factor], signs: Signs, effort: int
) -> Iterator[Shown]:
    """That each factor or its opposite has these signs, where that can be proved."""
    for factor in factors:
        if space.factor_signs(factor) not in (GT, LT):
            sides = (domain.restored(space.term(factor.form * side)) for side in (1, -1))
            with suppress(Stuck):
                yield first(lambda side: known.prove(Claim(side, signs), effort), sides)


def _power_of_what_may_be_0(known: Context, power: Term) -> list[Shown]:
    base, exponent = power.args
    signs = [known.prove(Claim(base, GE)), known.prove(Claim(exponent, GT))]
    real = known.scalars.prove(Claim(power, GE), [one.fact for one in signs])
    return [*signs, told_as(Kind.PLAIN, real)]


def inside_absolute_values(space: Space, term: Term) -> list[Factor]:
    """The factors of unknown sign in each absolute value, max or min."""
    parts = (atom for factor in space.form(term).powers for atom in factor.all_atoms)
    return list(
        dict.fromkeys(factor for atom in parts if atom.kind == "abs" for factor in atom.argument.powers)
    )
