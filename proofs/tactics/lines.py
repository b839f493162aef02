"""Finding in a claim one formula at three points of a line, such as one metric of three tables.

The three terms are compared as they are written. The places where they differ are the formula's arguments.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, permutations

from featproof.proofs.tactics.goals import Goal
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import GT, Stuck
from featproof.symbolic.language.terms import Term, exp, log, mul, subterms, variable

LEAST_SIZE = 12  # of the formula
MAX_REST = 60  # the size of the claim around the three terms
MAX_DEPTH = 5  # at which they lie in it
MAX_ALIKE = 20
MAX_ARGUMENT = 30

Triple = tuple[Term, Term, Term]


@dataclass(frozen=True)
class Line:
    """The `formula` at three points. The middle one lies at the fraction `place` of the way.

    `arguments` has the values of the formula's own variables at the start and at the end.
    """

    formula: Term
    arguments: dict[str, tuple[Term, Term]]
    start: Term
    middle: Term
    end: Term
    place: Term

    def point(self, x: Term) -> dict[str, Term]:
        return {name: mul([1 - x, u]) + mul([x, v]) for name, (u, v) in self.arguments.items()}


def lines(goal: Goal) -> Iterator[Line]:
    for triple in _like_terms(goal.claim.term):
        with suppress(Stuck):
            yield _line(goal, triple)


def _like_terms(whole: Term) -> Iterator[Triple]:
    """Three parts that begin alike and make up most of the whole, the outermost first."""
    repeats = Counter(_outer_parts(whole))
    alike = defaultdict(list)
    for part in repeats:
        alike[part.op, len(part.args)].append(part)
    for parts in alike.values():
        for x, y, z in combinations(parts[:MAX_ALIKE], 3):
            if 0 < whole.size - sum(part.size * repeats[part] for part in (x, y, z)) <= MAX_REST:
                yield x, y, z


def _outer_parts(whole: Term) -> Iterator[Term]:
    """The large parts, level by level."""
    level = [whole]
    for _ in range(MAX_DEPTH):
        level = [part for term in level for part in term.args if part.size >= LEAST_SIZE and part.variables]
        yield from level


def _line(goal: Goal, triple: Triple) -> Line:
    arguments: dict[Triple, str] = {}

    def common(x: Term, y: Term, z: Term) -> Term:
        """What the terms share, written so that it can be differentiated."""
        if x is y is z:
            return x
        if x.op == y.op == z.op == "mul":
            fewest = min(len(part.args) for part in (x, y, z))
            x, y, z = (_regrouped(part, fewest) for part in (x, y, z))
        if not x.args or x.op == "positive" or len({(part.op, len(part.args)) for part in (x, y, z)}) > 1:
            values = _bare(x), _bare(y), _bare(z)
            if any(value.size > MAX_ARGUMENT or _has_a_function(value) for value in values):
                raise Stuck
            if values not in arguments:
                arguments[values] = goal.fresh(*["z"] * (len(arguments) + 1))[-1]
            return variable(arguments[values])
        parts = tuple(map(common, x.args, y.args, z.args))
        if x.op == "power" and parts[1].op != "number":
            return exp(mul([parts[1], log(parts[0])]))
        if x.op == "xlog":
            return mul([parts[0], log(parts[1])])
        return Term(x.op, parts)

    formula = common(*triple)
    if formula.size < LEAST_SIZE:
        raise Stuck
    for start, middle, end in permutations(range(3)):
        points = [(values[start], values[middle], values[end]) for values in arguments]
        if start < end and (place := _place(goal.space, points)):
            ends = {name: (values[start], values[end]) for values, name in arguments.items()}
            return Line(formula, ends, triple[start], triple[middle], triple[end], place)
    raise Stuck


def _regrouped(product: Term, count: int) -> Term:
    """The product with this many factors: an argument such as u/2 may have joined those that follow it."""
    leading = len(product.args) - count + 1
    return mul([mul(product.args[:leading]), *product.args[leading:]])


def _has_a_function(term: Term) -> bool:
    return any(part.op in ("log", "xlog", "exp", "probit") for part in subterms(term))


def _bare(term: Term) -> Term:
    return term.args[0] if term.op == "positive" else term


def _place(space: Space, points: list[Triple]) -> Term | None:
    """How far along the middle point is, if that is the same for each argument, and between 0 and 1."""
    places = set()
    for start, middle, end in points:
        gone, length = space.form(middle - start), space.form(end - start)
        if length:
            places.add(space.term(gone / length))
        elif gone:
            return None
    if len(places) != 1:
        return None
    (place,) = places
    return place if all(space.seen(space.form(part)) == GT for part in (place, 1 - place)) else None
