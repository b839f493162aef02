"""Making the domain simpler: equations solved, counts taken as reals, and what is idle dropped."""

from collections.abc import Iterator
from itertools import product

from featproof.proofs.tactics.forms import Form, by_power
from featproof.proofs.tactics.goals import ZERO_OR_NOT, Argument, Goal, put
from featproof.proofs.tactics.ranges import WHOLE, bounds, realness
from featproof.proofs.tactics.samples import Samples
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, GE, GT, LT, NE, Claim, Kinds, Proof, Stuck, first
from featproof.symbolic.language.statements import Kind, Relation
from featproof.symbolic.language.terms import Term, subterms, variable

MAX_GUARD = 60
_NARROWER: tuple[Kind, ...] = ("share", "positive", "non_negative")


def line(space: Space, term: Term, name: str) -> tuple[Form, Form] | None:
    """Slope and intercept, if the term is linear in the variable."""
    form, x = space.form(term), space.atom(name)
    moving = [factor for factor in form.powers if name in factor.variables]
    if len(moving) != 1 or form.powers[moving[0]] != 1:
        return None
    if any(name in atom.term.variables and atom is not x for atom in moving[0].atoms):
        return None
    parts = [space.ring.factored(c) * form / moving[0].form for c in by_power(moving[0].polynomial, x)]
    return (parts[1], parts[0]) if len(parts) == 2 else None


def solved_equation(goal: Goal) -> Proof | None:
    """An assumed equation that is linear in some variable gives that variable's value."""
    space = goal.space
    if not any(0 in claim.signs for claim in space.assumptions):
        return None
    for claim in (claim for claim in space.conditions() if claim.signs == EQ):
        for name in reversed(space.kind):
            if (found := line(space, claim.term, name)) and 0 not in space.form_signs(found[0]):
                return _replaced(goal, name, space.term(-found[1] / found[0]))
        factors = space.open_factors(space.form(claim.term))
        vanishing = [x for x in factors if x.is_polynomial and space.factor_signs(x) > EQ]
        if vanishing and len(factors) > 1:
            return goal.by_cases(space.term(vanishing[0].form), ZERO_OR_NOT, "One of the factors is 0")
    return None


def _replaced(goal: Goal, name: str, value: Term) -> Proof:
    def moved(claim: Claim) -> Claim:
        return Claim(put(claim.term, {name: value}), claim.signs)

    space = goal.space
    kinds = tuple(entry for entry in space.kinds if entry[0] != name)
    carried = [*space.conditions(), *bounds(variable(name), space.kind[name])]
    bare, step, assumptions = Space(kinds), Argument(goal), []
    step.require_real(value)
    for claim in carried:
        if next(bare.unreal(moved(claim).term), None) or not bare.holds(moved(claim)):
            assumptions.append(moved(claim))
            if moved(claim) != claim:
                known = Proof("evident", claim)
                step.add(Proof("replace", moved(claim), (known,), (value,), name, routine=True))
    lemma = goal.lemma(kinds, assumptions, moved(goal.claim))
    step.premises.append(goal.to(space=step.space, claim=lemma.proof.claim).by_lemma(lemma))
    where = (Relation(variable(name), "==", value),)
    return step.conclude(
        "replace", "The conditions fix a variable", terms=(value,), variable=name, where=where
    )


def counts_as_reals(goal: Goal) -> Proof | None:
    """Most claims hold for all positive reals. Otherwise each count is only known to be at least 1."""
    space = goal.space
    if not any(kind in WHOLE for _, kind in space.kinds):
        return None
    counts = [
        variable(name) for name, kind in space.kinds if kind in WHOLE and space.signs(variable(name)) == GT
    ]
    kinds: Kinds = tuple(
        (name, kind if kind not in WHOLE else "positive" if variable(name) in counts else "non_negative")
        for name, kind in space.kinds
    )
    conditions = [claim for claim in space.assumptions if not (claim.term in counts and claim.signs >= GT)]
    at_least_one = [Claim(x - 1, GE) for x in counts if space.kind[x.value] == "count"]

    def scale_matters() -> bool:
        return bool(at_least_one) and not is_homogeneous(goal, [x.value for x in counts])

    def seems_enough(kept: list[Claim]) -> bool:
        samples = Samples(kinds, [*kept, *conditions])
        return all(map(samples.allow, (goal.claim, *_signs_of_divisors(goal))))

    def choices() -> Iterator[list[Claim]]:
        if _hides_a_threshold(goal) and scale_matters():
            yield at_least_one
        needed = [] if seems_enough([]) else at_least_one
        for bound in list(needed):
            fewer = [other for other in needed if other is not bound]
            needed = fewer if seems_enough(fewer) else needed
        yield needed
        if needed != at_least_one and scale_matters():
            yield at_least_one

    return first(lambda chosen: goal.restated(kinds, [*chosen, *conditions]), choices())


def _signs_of_divisors(goal: Goal) -> Iterator[Claim]:
    """No sample meets the 0 of a divisor such as N − 1, but some would see it change sign."""
    for part in subterms(goal.claim.term):
        for needed in realness(part):
            for signs in (GT, LT) if needed.signs == NE else ():
                if goal.space.samples.allow(Claim(needed.term, signs)):
                    yield Claim(needed.term, signs)


def _hides_a_threshold(goal: Goal) -> bool:
    """Whether a max, min or abs turns at a place that no whole counts reach, and perhaps no sample either."""
    if not any(part.op in ("max", "min", "abs") for part in subterms(goal.claim.term)):
        return False
    turning = (atom for factor in goal.form.powers for atom in factor.all_atoms if atom.kind == "abs")
    return any(len(goal.space.seen(atom.argument)) == 1 for atom in turning)


def is_homogeneous(goal: Goal, names: list[str]) -> bool:
    """Whether scaling these variables only scales the claim and the conditions."""
    space, scaled = goal.space, {name: 2 * variable(name) for name in names}
    terms = filter(space.form, (goal.claim.term, *(claim.term for claim in space.conditions())))
    return not any(
        (space.form(put(term, scaled)) / space.form(term)).variables & set(names) for term in terms
    )


def needed_conditions(goal: Goal) -> list[Claim]:
    """The conditions without which some sample breaks the claim, and those that samples cannot judge."""
    space = goal.space
    kept = space.conditions()
    guarded = (x.term for part in subterms(goal.claim.term) for x in realness(part)) if kept else ()
    poles = {factor for term in guarded if term.size < MAX_GUARD for factor in space.form(term).powers}
    for claim in reversed(list(kept)):
        # A strict condition may be all that keeps a strict claim from being tight.
        if (
            0 not in claim.signs | goal.claim.signs
            or claim.signs == NE
            or poles & space.form(claim.term).powers.keys()
        ):
            continue
        fewer = [other for other in kept if other is not claim]
        if (samples := Samples(goal.space.kinds, fewer)).count and samples.allow(goal.claim):
            kept = fewer
    return kept


def with_narrower_kinds(goal: Goal) -> Proof:
    """A real that the conditions keep above 0, or between 0 and 1, is a variable of that kind."""
    space, kinds = goal.space, dict(goal.space.kinds)
    conditions = space.conditions()
    for name in (name for name, kind in space.kinds if kind in ("real", "positive")):
        for kind in _NARROWER:
            if all(map(space.holds, due := bounds(variable(name), kind))):
                kinds[name], conditions = kind, [claim for claim in conditions if claim not in due]
                break
    if kinds == space.kind:
        raise Stuck
    return goal.restated(tuple(kinds.items()), conditions)


def with_fewer_conditions(goal: Goal) -> Proof:
    if len(kept := needed_conditions(goal)) == len(goal.space.conditions()):
        raise Stuck
    return goal.restated(goal.space.kinds, kept)


def fewer_variables(goal: Goal) -> Proof | None:
    """Leave out the variables that the claim does not have, if it seems to hold without them."""
    space, used = goal.space, goal.claim.term.variables
    kinds = tuple(entry for entry in space.kinds if entry[0] in used)
    if len(kinds) == len(space.kinds):
        return None
    conditions = space.conditions()
    kept = [claim for claim in conditions if claim.term.variables <= used]
    if len(kept) < len(conditions) and not Samples(kinds, kept).allow(goal.claim):
        if all(factor.is_polynomial for factor in goal.form.powers):
            return None
        for name in (name for name in space.kind if name not in used):
            conditions = _projected(space, conditions, name)
        kept = [claim for claim in conditions if claim.term.variables <= used]
        if not Samples(kinds, kept).allow(goal.claim):
            return None
    return goal.restated(kinds, kept) if len(kept) == len(conditions) or space.samples.count else None


def limits(space: Space, conditions: list[Claim], name: str) -> Iterator[tuple[int, Form, Claim]]:
    """Each bound that a linear condition sets on the variable: +1 for a lower one and −1 for an upper."""
    for claim in (*conditions, *bounds(variable(name), space.kind[name])):
        found = line(space, claim.term, name) if claim.signs in (GE, GT) else None
        if found and space.positive(found[0]):
            yield max(space.form_signs(found[0])), -found[1] / found[0], claim


def _projected(space: Space, conditions: list[Claim], name: str) -> list[Claim]:
    """Each lower bound of the variable is below each upper bound."""
    found = [claim for claim in conditions if name not in claim.term.variables]
    for (side, low, above), (other, high, below) in product(list(limits(space, conditions, name)), repeat=2):
        gap = space.ring.total([high, -low])
        if side > other and gap.variables and (above in conditions or below in conditions):
            found.append(Claim(space.term(gap), above.signs & below.signs))
    return found
