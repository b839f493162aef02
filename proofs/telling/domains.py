"""The hypotheses of a claim as a reader takes them in, and what is seen from them at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from featproof.proofs.tactics.domains import line
from featproof.proofs.tactics.ranges import plus, times
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import EQ, GE, GT, LE, LT, NE, REAL, Claim, Kinds, Signs, flipped
from featproof.symbolic.language.statements import Kind, Logic, Proposition, Relation
from featproof.symbolic.language.terms import Term, add, number, variable
from featproof.symbolic.language.tidying import is_polynomial

LONGEST_LIMIT, LONGEST_GLANCE = 40, 9  # parts of a term
MOST_CONDITIONS = 6


@dataclass(frozen=True)
class End:
    value: Fraction
    is_open: bool


@dataclass(frozen=True)
class Range:
    """The numbers between which one variable lies."""

    low: End | None = None
    high: End | None = None

    def above(self, end: End) -> "Range":
        ends = filter(None, (self.low, end))
        return Range(max(ends, key=lambda x: (x.value, x.is_open)), self.high)

    def below(self, end: End) -> "Range":
        ends = filter(None, (self.high, end))
        return Range(self.low, min(ends, key=lambda x: (x.value, not x.is_open)))

    def stated(self, name: str) -> list[Proposition]:
        x, low, high = variable(name), self.low, self.high
        if high is None:
            return [Relation(x, ">" if low.is_open else ">=", number(low.value))] if low else []
        upper = Relation(x, "<" if high.is_open else "<=", number(high.value))
        if low is None:
            return [upper]
        return [Logic("and", (Relation(number(low.value), "<" if low.is_open else "<=", x), upper))]

    def narrowing(self, kind: Kind) -> Kind:
        """The kind that says most of a variable in this range."""
        if kind not in ("real", "positive", "non_negative") or not self.low or self.low.value < 0:
            return kind
        if self.low == End(Fraction(0), is_open=False):
            return "non_negative"
        return "share" if self.below(_BELOW_ONE) == self else "positive"


_ABOVE_ZERO, _BELOW_ONE = End(Fraction(0), is_open=True), End(Fraction(1), is_open=True)
_FROM_ZERO = Range(End(Fraction(0), is_open=False))
_RANGES: dict[Kind, Range] = {
    "real": Range(),
    "share": Range(_ABOVE_ZERO, _BELOW_ONE),
    "non_negative": _FROM_ZERO,
    "count_or_zero": _FROM_ZERO,
}


class Domain:
    """Variables and assumptions, sorted into a range for each variable and the `conditions` that are left."""

    def __init__(self, kinds: Kinds, assumptions: Iterable[Claim]) -> None:
        self.ranges = {name: _RANGES.get(kind, Range(_ABOVE_ZERO)) for name, kind in kinds}
        self.conditions: list[Claim] = []
        unlimited, limits = Space(kinds), []
        for claim in assumptions:
            if limit := self._taken_as_limit(unlimited, claim):
                limits.append(limit)
            else:
                self.conditions.append(claim)
        for claim in [x for x in self.conditions if x.signs == NE and _is_short(unlimited, x.term)]:
            # x ≠ 0 opens the end of x ≥ 0.
            signs = Space(kinds, limits).signs(claim.term) - EQ
            if limit := self._taken_as_limit(unlimited, Claim(claim.term, signs)):
                limits.append(limit)
                self.conditions.remove(claim)
        self.kinds: Kinds = tuple((name, self.ranges[name].narrowing(kind)) for name, kind in kinds)
        #: What holds here is seen at once.
        self.bare = Space(self.kinds, limits)

    def summed_to(self, claim: Claim) -> list[Claim] | None:
        """The few conditions that add up to a short claim, with the ranges and some terms of evident sign."""
        claim = facing_up(claim)
        if claim.signs not in (GE, GT) or claim.term.size > LONGEST_LIMIT or not is_polynomial(claim.term):
            return None
        plain = Space(self.kinds)
        known = [x for x in (*self.bare.assumptions, *self.conditions) if x.signs in (GE, GT, LE, LT)]
        usable = [x for x in known if is_polynomial(x.term)][-MOST_CONDITIONS:]
        for chosen in (x for count in (1, 2, 3) for x in combinations(usable, count)):
            parts = list(map(facing_up, chosen))
            rest = add([claim.term, *(-part.term for part in parts)])
            if plus([plain.signs(rest), *(part.signs for part in parts)]) <= claim.signs:
                return [x for x in chosen if x in self.conditions]
        return None

    def _taken_as_limit(self, space: Space, claim: Claim) -> Claim | None:
        """Narrows the range of a variable, if that is all that the claim says."""
        if claim.signs not in (GE, GT, LE, LT) or not _is_short(space, claim.term):
            return None
        claim = main_factor(space, claim)
        if len(claim.term.variables) != 1:
            return None
        (name,) = claim.term.variables
        found = line(space, claim.term, name)
        if not found or found[0].powers or found[1].powers:
            return None
        slope, intercept = (form.constant for form in found)
        end = End(-intercept / slope, is_open=0 not in claim.signs)
        is_lower = (slope > 0) == (claim.signs <= GE)
        self.ranges[name] = self.ranges[name].above(end) if is_lower else self.ranges[name].below(end)
        return claim


def _is_short(space: Space, term: Term) -> bool:
    return term.size <= LONGEST_LIMIT and not next(space.unreal(term), None)


def facing_up(claim: Claim) -> Claim:
    """−x ≥ 0 for x ≤ 0."""
    return Claim(-claim.term, flipped(claim.signs)) if claim.signs in (LE, LT) else claim


def main_factor(space: Space, claim: Claim) -> Claim:
    """The same claim without its factors of evident sign, if that leaves one."""
    form = space.form(claim.term)
    unknown = space.open_factors(form)
    if len(unknown) != 1 or form.powers[unknown[0]] != 1:
        return claim
    side = max(space.form_signs(form / unknown[0].form))
    if claim.signs in (LE, LT):
        return Claim(space.term(unknown[0].form * -side), flipped(claim.signs))
    return Claim(space.term(unknown[0].form * side), claim.signs)


def by_shape(bare: Space, term: Term) -> Signs:
    """The signs that a term shows as it is written, with no factoring: as a sum of squares does."""
    if not term.variables or (term.size <= LONGEST_GLANCE and is_polynomial(term)):
        return bare.signs(term)
    first = term.args[0]
    match term.op:
        case "add":
            return plus(by_shape(bare, part) for part in term.args)
        case "mul":
            return times((by_shape(bare, part), 1) for part in term.args)
        case "power" if term.args[1].op == "number" and term.args[1].value.denominator == 1:
            return times([(by_shape(bare, first), int(term.args[1].value))])
        case "power" if term.args[1].op == "number":
            return GT if by_shape(bare, first) == GT else GE
        case "log" if first.size <= LONGEST_GLANCE and is_polynomial(first):
            return bare.signs(first - 1)
    return {"abs": GE, "exp": GT}.get(term.op, REAL)
