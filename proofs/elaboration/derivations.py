"""A claim with the steps that lead to it, and the short arguments that recur."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

from featproof.proofs.checker import balls
from featproof.proofs.checker.equations import unfolded
from featproof.proofs.checker.facts import Claim, Equal, Sign, as_equation, as_sign
from featproof.proofs.checker.reals import conditions, signs_by_shape
from featproof.proofs.checker.signs import ANY, NONE, ZERO, Signs
from featproof.proofs.checker.terms import Term, minus, number

QUICK_BITS, PATIENT_BITS = (64, 512), (4096, 32768)

_serials = count()


@dataclass(eq=False, slots=True)
class Derived:
    """A step, as the checker will read it. Making one checks nothing. A later one has a greater `serial`."""

    rule: str
    claim: Claim
    premises: Sequence["Derived"] = ()
    terms: Sequence[Term] = ()
    variables: Sequence[str] = ()
    number: int = 0
    serial: int = field(default_factory=_serials.__next__)

    @property
    def term(self) -> Term:
        return as_sign(self.claim).term

    @property
    def signs(self) -> Signs:
        return as_sign(self.claim).signs

    @property
    def left(self) -> Term:
        return as_equation(self.claim).left

    @property
    def right(self) -> Term:
        return as_equation(self.claim).right


def in_order(steps: Iterable[Derived]) -> list[Derived]:
    return sorted(steps, key=lambda step: step.serial)


def assumed(term: Term, signs: Signs) -> Derived:
    return Derived("assume", Sign(term, signs))


def real_from(term: Term, premises: Iterable[Derived]) -> Derived:
    """The premises are the term's conditions, or show that parts of it are real."""
    return Derived("real", Sign(term, ANY), in_order(premises))


def part_of(real: Derived, part: Term, signs: Signs = ANY) -> Derived:
    """An argument or a condition of a real term."""
    return Derived("part", Sign(part, signs), [real], [real.term])


def by_shape(real: Derived, known: Iterable[Derived] = ()) -> Derived:
    """The signs of a real term, from those of some of its parts."""
    cited = {one.term: one for one in known}
    signs = signs_by_shape(real.term, {term: one.signs for term, one in cited.items()})
    return real if signs == ANY else Derived("arithmetic", Sign(real.term, signs), [real, *cited.values()])


def built_from(term: Term, known: Sequence[Derived]) -> Derived:
    """The signs of a term that is made of these, where their signs also show that it is real."""
    premises, seen, waiting = list(known), {one.term for one in known}, [term]
    while waiting:
        if (part := waiting.pop()) not in seen:
            seen.add(part)
            premises += [built_from(condition.term, known) for condition in conditions(part) or ()]
            waiting += part.args
    return by_shape(real_from(term, premises), known)


def both(first: Derived, second: Derived) -> Derived:
    """What two claims about one term come to."""
    if first.signs <= second.signs:
        return first
    if second.signs <= first.signs:
        return second
    return Derived("arithmetic", Sign(first.term, first.signs & second.signs), [first, first, second])


def by_digits(real: Derived, *precisions: int) -> Derived:
    """The sign of a constant, if one of these precisions settles it."""
    for bits in precisions:
        with balls.precision(bits):
            signs = balls.signs_on(real.term, {})
        if signs != ANY:
            return Derived("digits", Sign(real.term, signs), [real], number=bits)
    return real


def by_cases(split: Derived, claim: Claim, prove: Callable[[Derived], Derived]) -> Derived:
    """`prove` gets the assumption that the split's term has one sign, for each that it may have."""
    proofs = [prove(assumed(split.term, frozenset([sign]))) for sign in sorted(split.signs)]
    return Derived("cases", claim, [split, *proofs])


def from_contradiction(impossible: Derived, claim: Claim) -> Derived:
    return Derived("cases", claim, [impossible])


def joined_cases(split: Derived, term: Term, find: Callable[[Derived], Derived]) -> Derived:
    """The signs that `find` leaves a term in any case of the split. It may also find a contradiction."""
    proofs = [find(assumed(split.term, frozenset([sign]))) for sign in sorted(split.signs)]
    signs = NONE.union(*[proof.signs for proof in proofs])
    return Derived("cases", Sign(term, signs), [split, *proofs])


def narrowed(part: Derived, whole: Derived, signs_given: Callable[[Derived], Derived]) -> Derived:
    """The part, without the signs that would leave the whole none of those that it is known to have."""

    def in_case(case: Derived) -> Derived:
        found = both(signs_given(case), whole)
        return case if found.signs else found

    found = joined_cases(part, part.term, in_case)
    return part if found.signs == part.signs else found


def identity(left: Derived, right: Derived, using: Iterable[Derived] = ()) -> Derived:
    """That two real terms are equal. It may use equations, and terms that are 0.

    Earlier equations go first, since later ones may rest on them, and so do the zeros of deeper terms.
    """
    steps = in_order(using)
    equations = [one for one in steps if isinstance(one.claim, Equal)]
    zeros = sorted((one for one in steps if isinstance(one.claim, Sign)), key=_leading_depth, reverse=True)
    reals = [real_from(one.term, [one]) if one.signs == ZERO else one for one in (left, right)]
    return Derived("identity", Equal(left.term, right.term), [*reals, *equations, *zeros])


def _leading_depth(zero: Derived) -> int:
    return (zero.term.args[0] if zero.term.args else zero.term).depth


def as_zero(zero: Derived) -> Derived:
    """From the sign 0 to the equation."""
    return identity(zero, real_from(number(0), []), [zero])


def as_difference(equation: Derived) -> Derived:
    """From the equation to the sign 0 of left less right."""
    zero, gap = built_from(number(0), []), real_from(minus(equation.left, equation.right), [equation])
    return carried(zero, gap.term, identity(gap, zero, [equation]))


def carried(known: Derived, term: Term, *equations: Derived) -> Derived:
    """The same signs for another term, which differs only by these equations."""
    return known if term is known.term else Derived("replace", Sign(term, known.signs), [known, *equations])


def rewritten(real: Derived, term: Term, *equations: Derived) -> Derived:
    """That a real term equals another, which differs only by these equations."""
    return Derived("replace", Equal(real.term, term), [identity(real, real), *equations])


def chained(first: Derived, *others: Derived) -> Derived:
    """x = y and y = z give x = z. Each later equation may be either way round."""
    for other in others:
        end = other.right if other.left is first.right else other.left
        first = Derived("replace", Equal(first.left, end), [first, other])
    return first


def unfolding(real: Derived, *conditions: Derived) -> Derived:
    return Derived("unfold", Equal(real.term, unfolded(real.term)), [real, *conditions])


def same_powers(left: Derived, right: Derived) -> Derived:
    return Derived("powers", Equal(left.term, right.term), [left, right])


def right_side(equation: Derived) -> Derived:
    return real_from(equation.right, [equation])
