"""A formula that is convex along a line lies below its chord, however many counts the line moves."""

import math
from contextlib import suppress

from featproof.proofs.tactics import domains
from featproof.proofs.tactics.forms import UNIT, Form, Polynomial, fraction
from featproof.proofs.tactics.goals import Argument, Goal, put
from featproof.proofs.tactics.lines import Line, lines
from featproof.proofs.tactics.ranges import bounds, realness
from featproof.proofs.tactics.samples import Samples
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import (
    EQ,
    GE,
    GT,
    LE,
    NE,
    Claim,
    Kinds,
    Proof,
    Signs,
    Stuck,
    first,
    flipped,
)
from featproof.symbolic.language.statements import Kind, Relation
from featproof.symbolic.language.terms import ONE, ZERO, Term, add, mul, substitute, subterms, variable

MAX_SUM = 150


def along_a_line(goal: Goal) -> Proof | None:
    """This is only tried."""
    if goal.claim.signs | EQ in (GE, LE) and goal.claim.signs != EQ and goal.space.samples.count:
        with suppress(Stuck):
            return first(lambda line: _by_its_chord(goal, line), lines(goal))
    return None


def _gap(line: Line, x: Term, value: Term) -> Term:
    """How far the chord lies above a value, at the fraction x of the way."""
    return add([mul([1 - x, line.start]), mul([x, line.end]), -value])


def _by_its_chord(goal: Goal, line: Line) -> Proof:
    space, gap = goal.space, _gap(line, line.place, line.middle)
    signs = next((signs for signs in (GE, LE) if space.samples.allow(Claim(gap, signs))), None)
    if signs is None:
        raise Stuck
    if 0 not in goal.claim.signs:
        with suppress(Stuck):
            return _from_the_gap(goal, line, Claim(gap, signs - EQ))
    return _from_the_gap(goal, line, Claim(gap, signs))


def _from_the_gap(goal: Goal, line: Line, gap: Claim) -> Proof:
    """Nothing else is used of the three values, so any three numbers may stand for them."""
    values = dict(zip(goal.fresh("y", "y", "y"), (line.start, line.middle, line.end), strict=True))
    hidden = {value: variable(name) for name, value in values.items()}
    kinds: Kinds = (*goal.space.kinds, *((name, "real") for name in values))
    claim, known = (Claim(substitute(one.term, hidden), one.signs) for one in (goal.claim, gap))
    assumptions = [*goal.space.conditions(), known]
    if not Samples(kinds, assumptions).allow(claim):
        raise Stuck
    step, plain = Argument(goal), Space(kinds)
    step.add(_below_the_chord(step.aim(gap.term, gap.signs), line))
    multiple = plain.form(claim.term) / plain.form(known.term)
    if not multiple.variables and (0 in gap.signs) == (0 in claim.signs):
        return step.conclude("rewrite", terms=(mul([plain.term(multiple), gap.term]),))
    where = [Relation(variable(name), "==", value) for name, value in values.items()]
    rest = goal.to(space=step.space)
    reason = "This now holds for any three values"
    return step.around(rest.by_lemma(rest.lemma(kinds, assumptions, claim), values, reason, where))


def _below_the_chord(goal: Goal, line: Line) -> Proof:
    """It is shown at every place x of the line, by the second derivative."""
    (name,) = goal.fresh("x")
    x, signs = variable(name), goal.claim.signs
    general = _gap(line, x, put(line.formula, line.point(x)))

    def by_chord(inner: Goal) -> Proof:
        step = Argument(inner)
        for part in subterms(general):
            if part.op == "add" and name in part.variables and part.size <= MAX_SUM:
                _sign_between_the_ends(step, part, name)
        for term in (line.start, line.end, *(put(general, {name: end}) for end in (ZERO, ONE)), general):
            step.require_real(term)
        for part in subterms(general):
            for needed in realness(part) if name in part.variables else ():
                step.show(needed.term, needed.signs - EQ, routine=True)
        step.add(_bend(inner.to(space=step.space), line, x, signs))
        shape = "convex" if signs <= GE else "concave"
        return step.conclude(
            "chord",
            f"It is {shape} along the line, by its second derivative",
            idea=f"The three points lie on a line, along which the formula is {shape}",
            terms=(ZERO, ONE),
            variable=name,
            where=(Relation(x, "==", ZERO), Relation(x, "==", ONE)),
        )

    kinds: Kinds = (*goal.space.kinds, (name, "share"))
    lemma = goal.lemma(kinds, goal.space.conditions(), Claim(general, signs), by_chord)
    where = [Relation(x, "==", line.place)]
    return goal.by_lemma(lemma, {name: line.place}, "Take the point that lies between the other two", where)


def _sign_between_the_ends(step: Argument, term: Term, name: str) -> None:
    """A cell or a total is positive all along the line, since it is at both ends."""
    space, x = step.space, variable(name)
    if next(space.unreal(term), None) or space.holds(Claim(term, GT)):
        return
    if space.samples.allow(Claim(term, GT)) and domains.line(space, term, name):
        ends = [space.term(space.form(put(term, {name: end}))) for end in (ZERO, ONE)]
        inner = Argument(step.aim(term, GT))
        for end in ends:
            inner.show(end, GT, routine=True)
        parts = mul([1 - x, ends[0]]), mul([x, ends[1]])
        step.add(inner.conclude("rewrite", terms=parts, routine=True))


def _bend(goal: Goal, line: Line, x: Term, signs: Signs) -> Proof:
    """The sign of the gap's second derivative, shown at any point and for any lengths of the steps."""
    space = goal.space
    lengths, directions = _directions(goal, line)
    own = {name: _kind(space, ends) for name, ends in line.arguments.items()}
    others = [entry for entry in space.kinds if entry[0] in line.formula.variables]
    kinds: Kinds = (*others, *own.items(), *((name, "real") for name in lengths))
    general = Space(kinds, [one for one in space.conditions() if one.term.variables <= dict(others).keys()])
    while needed := next(general.unreal(line.formula), None):
        general = general.assuming(Claim(needed.term, needed.signs - EQ))
    if 0 not in signs:
        if len(lengths) > 1:
            raise Stuck
        general = general.assuming(Claim(variable(next(iter(lengths))), NE))

    def slope(form: Form) -> Form:
        parts = (general.form(step) * general.derivative(form, name) for name, step in directions.items())
        return general.ring.total(parts)

    opposite = flipped(signs)
    claim = Claim(general.term(-slope(slope(general.form(line.formula)))), opposite)
    values = line.point(x) | lengths
    where = [Relation(variable(name), "==", value) for name, value in values.items()]
    lemma = goal.lemma(kinds, general.assumptions, claim)
    wanted = goal.to(claim=Claim(put(claim.term, values), opposite))
    return wanted.by_lemma(lemma, values, "Name the point and the steps", where)


def _kind(space: Space, values: tuple[Term, Term]) -> Kind:
    """The narrowest that seems to hold both."""
    kinds: tuple[Kind, ...] = ("share", "positive")
    for kind in kinds:
        if all(space.samples.allow(bound) for value in values for bound in bounds(value, kind)):
            return kind
    return "real"


def _directions(goal: Goal, line: Line) -> tuple[dict[str, Term], dict[str, Term]]:
    """Names for independent lengths, and each argument's step as a sum of their multiples."""
    space = goal.space
    steps = {name: space.form(end - start) for name, (start, end) in line.arguments.items()}
    divisors = (Form(UNIT.constant, {f: -k for f, k in x.powers.items() if k < 0}) for x in steps.values())
    below = math.prod(set(divisors), start=UNIT)
    basis: dict[str, Polynomial] = {}
    directions = {}
    for (name, step), fresh in zip(steps.items(), goal.fresh(*["e"] * len(steps)), strict=True):
        rest, parts = (step * below).expanded, []
        for length, polynomial in basis.items():
            if multiple := rest[polynomial.monomial(0)] / polynomial.leading_coefficient():
                rest -= multiple * polynomial
                parts.append(mul([fraction(multiple), variable(length)]))
        if rest != 0:
            basis[fresh] = rest
            parts.append(variable(fresh))
        directions[name] = add(parts)
    return {name: space.term(space.ring.factored(x) / below) for name, x in basis.items()}, directions
