"""Moves that bring a normal claim about sums to one that is better to spread over the indices."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from featproof.proofs.tactics.facts import atoms, by_cases
from featproof.proofs.tactics.forms import UNIT, Factor, Form
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.sums import hints, realness, rules
from featproof.proofs.tactics.sums.context import Context, put_atoms, replaced
from featproof.proofs.tactics.sums.products import in_order, inside_functions, monomials, written
from featproof.proofs.tactics.sums.stories import Kind, Shown, Story, told_as
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, NE, REAL, Claim, Stuck
from featproof.symbolic.language.binders import OUTSIDE, opened
from featproof.symbolic.language.terms import Term, add, mul


def is_one_factor(known: Context, claim: Claim) -> bool:
    """Whether it says that one irreducible factor, times a positive product of atoms, is > 0 or ≥ 0."""
    domain = known.domain(claim.term)
    space = domain.space()
    form = space.form(domain.scalar(claim.term))
    return claim.signs in (GT, GE) and list((form / _weight(space, form)).powers.values()) in ([], [1])


def _weight(space: Space, form: Form) -> Form:
    """Its factors that are positive variables. They are kept, so that terms stay on the author's scale."""
    powers = {
        f: k
        for f, k in form.powers.items()
        if f.atom and f.atom.kind == "variable" and space.factor_signs(f) == GT
    }
    return Form(abs(form.constant), powers)


def by_factors(known: Context, claim: Claim, effort: int) -> Shown:
    """Each factor of unknown sign by itself, facing the way that is positive."""
    domain = known.domain(claim.term)
    space = domain.space()
    form = space.form(domain.scalar(claim.term))
    unknown = space.open_factors(form)
    strict = 0 not in claim.signs
    if len(unknown) == 1 and claim.signs != NE and form.powers[unknown[0]] == 1:
        rest = space.form_signs(form / unknown[0].form)
        side = 1 if (rest == GT) == (claim.signs <= GE) else -1
        main = written(domain, space, unknown[0].form * _weight(space, form) * side)
        return known.by_scalars(
            claim, [known.prove(Claim(main, GT if strict else GE), effort)], kind=Kind.RESCALED
        )
    using = []
    for factor in unknown:
        if strict or (form.powers[factor] % 2 and space.factor_signs(factor) >= NE):
            sides = [written(domain, space, factor.form * side) for side in (1, -1)]
            using.append(_either(known, [Claim(side, GT if strict else GE) for side in sides], effort))
    return known.by_scalars(claim, using)


def _either(known: Context, claims: list[Claim], effort: int) -> Shown:
    for claim in claims:
        with suppress(Stuck):
            return known.prove(claim, effort)
    raise Stuck


def both_ways(known: Context, claim: Claim, effort: int) -> Shown:
    return known.by_scalars(claim, [known.prove(Claim(claim.term, signs), effort) for signs in (GE, LE)])


def where_attained(known: Context, claim: Claim, effort: int) -> Shown:
    """A maximum that must be bounded from above is its term at some index. So is such a minimum."""
    domain = known.domain(claim.term)
    space = domain.space()

    def is_against(extreme: Term) -> bool:
        with suppress(Stuck):
            slope = space.derivative(space.form(domain.scalar(claim.term)), domain.variables[extreme].value)
            return (-1 if extreme.op == "greatest" else 1) in space.seen(slope)
        return True

    extremes = [atom for atom in atoms(claim.term) if atom.op in ("greatest", "least") and is_against(atom)]
    if not extremes:
        raise Stuck
    equations = [rules.at_its_best(known, extreme) for extreme in extremes]
    there = known.prove(
        Claim(put_atoms(claim.term, {x.atom: x.value for x in equations}), claim.signs), effort
    )
    story = Story(Kind.ATTAINED, claim, (there.story,), tuple(extremes))
    return Shown(replaced(there.fact, claim.term, equations), story)


def at_a_bound(known: Context, claim: Claim, effort: int) -> Shown:
    """A maximum of sums or of other extremes is at least its term at an index that the claim speaks of."""
    for extreme in (atom for atom in atoms(claim.term) if atom.op in ("greatest", "least")):
        for index in known.indices.in_play(extreme.args[0], claim.term):
            _, term = opened(extreme, index)
            if any(atom.op in OUTSIDE for atom in atoms(term)):
                with suppress(Stuck):
                    bound = known.normalised(rules.bounded(known, extreme, index))
                    there = known.prove(Claim(put_atoms(claim.term, {extreme: term}), claim.signs), effort)
                    using = [Shown(known.normalised(there.fact), there.story), told_as(Kind.EXTREME, bound)]
                    return known.by_scalars(claim, using)
    raise Stuck


def either_way(known: Context, claim: Claim, effort: int) -> Shown:
    """By the sign of what stands in an absolute value, a max or a min that no index has a part in."""
    domain = known.domain(claim.term)
    space = domain.space()
    for inside in realness.inside_absolute_values(space, domain.scalar(claim.term)):
        term = written(domain, space, inside.form)
        if not known.indices.free(term):
            above, below = (known.assuming(Claim(term, signs)).prove(claim, effort) for signs in (GE, LE))
            fact = by_cases(known.prove(Claim(term, REAL)).fact, [below.fact, above.fact, above.fact], claim)
            return Shown(fact, Story(Kind.EITHER_WAY, claim, (above.story, below.story), (term,)))
    raise Stuck


def vanishing_or_not(known: Context, claim: Claim, effort: int) -> Shown:
    """A sum of terms ≥ 0 is positive, or all its terms are 0."""
    for atom in inside_functions(claim.term):
        if atom.op == "sum" and (split := known.about(atom)).signs == GE:
            cases = [known.assuming(Claim(atom, signs)).prove(claim, effort) for signs in (EQ, GT)]
            fact = by_cases(split, [case.fact for case in cases], claim)
            return Shown(
                fact, Story(Kind.VANISHING_OR_NOT, claim, tuple(case.story for case in cases), (atom,))
            )
    raise Stuck


def undone(known: Context, claim: Claim, effort: int, smaller_side: bool) -> Shown:
    """With a root on that side raised away, or with logarithms taken away from both sides."""
    domain = known.domain(claim.term)
    space = domain.space()
    form = space.form(domain.scalar(claim.term))
    form /= _weight(space, form)
    found = list(_without_logarithms(space, form)) if smaller_side else []
    for simpler, positive in (*found, *_without_a_root(space, form, -1 if smaller_side else 1)):
        claims = [Claim(in_order(domain.restored(term)), GE) for term in positive]
        claims.append(Claim(in_order(domain.restored(simpler)), claim.signs))
        if all(map(known.allows, claims)):
            with suppress(Stuck):
                given = [hint.derive() for hint in hints.stated(known, claim.term)]
                return known.by_scalars(
                    claim, [*given, *(known.prove(one, effort) for one in claims)], fuel=2
                )
    raise Stuck


#: A term whose sign is enough, and others that must be at least 0 for that.
_Simpler = tuple[Term, list[Term]]


def _without_logarithms(space: Space, form: Form) -> Iterator[_Simpler]:
    sides = {True: UNIT, False: UNIT}
    for part in monomials(space, form):
        atom = next(iter(part.powers)).atom if list(part.powers.values()) == [1] else None
        if not atom or atom.kind != "log" or part.constant.denominator > 1:
            return
        sides[part.constant > 0] *= atom.argument ** abs(int(part.constant))
    yield space.term(sides[True]) - space.term(sides[False]), []


def _without_a_root(space: Space, form: Form, side: int) -> Iterator[_Simpler]:
    """A piece of this sign with a root in it goes to one side, and both sides are raised."""
    pieces = monomials(space, form)
    for piece in pieces:
        orders = {order for factor in piece.powers if (order := _order(space, factor))}
        if len(orders) != 1 or not space.form_signs(piece * side) <= GE:
            continue
        (order,) = orders
        other = space.term(space.ring.total(part * -side for part in pieces if part is not piece))
        raised = space.term(space.form(space.term(piece * side) ** order)) - other**order
        yield mul([side, raised]), [other] if side < 0 or order.op != "number" else []


def _order(space: Space, factor: Factor) -> Term | None:
    """The s of a factor x^(1/s)."""
    atom = factor.atom
    if atom and atom.kind == "root" and atom.varies:
        return space.term(Form(Fraction(atom.order)))
    if atom and atom.kind == "exp":
        logs = [f for f in atom.argument.powers if f.atom and f.atom.kind == "log"]
        if len(logs) == 1 and all(k < 0 for f, k in atom.argument.powers.items() if f is not logs[0]):
            return space.term(logs[0].form / atom.argument)
    return None


def solved_forms(known: Context, claim: Claim) -> Iterator[Claim]:
    """The claim over the coefficient of a sum that it holds once, where that is a positive sum of terms."""
    domain = known.domain(claim.term)
    space = domain.space()
    form = space.form(domain.scalar(claim.term))
    for atom, name in domain.variables.items():
        with suppress(Stuck):
            slope = space.derivative(form, name.value)
            is_a_sum = any(not factor.atom for factor in slope.powers)
            is_linear = atom.op == "sum" and name.value not in slope.variables
            if is_linear and is_a_sum and (positive := space.positive(slope)):
                own = slope / positive * space.form(name)
                parts = own, space.ring.total([form / positive, -own])
                yield Claim(add(written(domain, space, part) for part in parts), claim.signs)
