"""The two rules that use Arb's ball arithmetic. A term is enclosed only where it is known to be real."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, reduce
from operator import add, mul
from threading import RLock

from flint import arb, ctx, fmpq

from featproof.proofs.checker.facts import Sign, Step, as_sign
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import ANY, NEGATIVE, NON_NEGATIVE, POSITIVE, ZERO, Signs
from featproof.proofs.checker.terms import Term, fixed_exponent, minus, variable, whole_exponent

MAX_BITS = 32_768
MAX_BOXES = 1_000_000
MAX_HALVINGS = 100  # of each side of a box

Box = list[tuple[fmpq, fmpq]]

#: Arb's precision is global. It affects how narrow a ball is, never whether it holds the value.
_precision = RLock()


@contextmanager
def precision(bits: int) -> Iterator[None]:
    with _precision, ctx.workprec(bits):
        yield


def digits(step: Step) -> None:
    """A real constant has the sign of a ball that holds it. The number is the precision, in bits."""
    term = as_sign(step.claim).term
    step.require_real(term)
    require(2 <= step.number <= MAX_BITS, f"a precision is from 2 to {MAX_BITS:,} bits")
    with precision(step.number):
        step.require_claim_from(signs_on(term, {}))


def boxes(step: Step) -> None:
    """A claim holds if each part of a box that covers the points shows it, or goes against a premise.

    The witnesses are the least and the greatest value of each variable in turn. The box is halved until Arb
    settles each part, and the number says how many parts may be tried.
    """
    claim, names = as_sign(step.claim), step.variables
    step.require_real(claim.term)
    require(all(end.op == "number" for end in step.terms), "the ends of a box must be numbers")
    ends = list(zip(step.terms[::2], step.terms[1::2], strict=True))
    for name, (low, high) in zip(names, ends, strict=True):
        step.require_signs(minus(variable(name), low), NON_NEGATIVE)
        step.require_signs(minus(high, variable(name)), NON_NEGATIVE)
    limits = [Sign(x, signs) for x, signs in step.cited.items() if signs != ANY and x.variables <= set(names)]

    def is_settled(box: Box) -> bool:
        balls = {name: arb(low).union(arb(high)) for name, (low, high) in zip(names, box, strict=True)}
        if signs_on(claim.term, balls) <= claim.signs:
            return True
        return any(signs_on(limit.term, balls).isdisjoint(limit.signs) for limit in limits)

    waiting: list[tuple[int, Box]] = [(0, [(low.value, high.value) for low, high in ends])]
    with precision(128):
        for _ in range(min(step.number, MAX_BOXES)):
            halvings, box = waiting.pop()
            if not is_settled(box):
                require(halvings < MAX_HALVINGS * len(box), "a part of the box is too small to halve")
                waiting += [(halvings + 1, half) for half in _halves(box, halvings % len(box))]
            if not waiting:
                break
    require(not waiting, "some parts of the box are not settled")


def _halves(box: Box, side: int) -> list[Box]:
    low, high = box[side]
    middle = (low + high) / 2
    return [[*box[:side], half, *box[side + 1 :]] for half in ((low, middle), (middle, high))]


def signs_on(term: Term, box: Mapping[str, arb]) -> Signs:
    ball = enclose(term, box)
    if ball > 0:
        return POSITIVE
    if ball < 0:
        return NEGATIVE
    return ZERO if ball.is_zero() else ANY


def enclose(term: Term, box: Mapping[str, arb]) -> arb:
    """A ball that holds the term's value at each point of the box where it is real. It may be NaN."""

    @cache
    def ball(part: Term) -> arb:
        return box[part.value] if part.op == "variable" else _apply(part, *map(ball, part.args))

    return ball(term)


def _apply(term: Term, *x: arb) -> arb:
    match term.op:
        case "add":
            return reduce(add, x)
        case "mul":
            return reduce(mul, x)
        case "number":
            return arb(term.value)
        case "power":
            return _power(term, *x)
        case "pi":
            return arb.pi()
        case "max":
            return reduce(arb.max, x)
        case "min":
            return reduce(arb.min, x)
        case "abs":
            return abs(x[0])
        case "exp":
            return x[0].exp()
        case "log":
            return x[0].log()
        case "positive":
            return x[0]
        case "probit":
            return _monotone(lambda end: -arb(2).sqrt() * (2 * end).erfcinv(), x[0])
        case "xlog" if term.args[0] is term.args[1]:
            return _x_log_x(x[0])
    return x[0] if x[0].is_zero() else x[0] * x[1].log()


def _power(term: Term, base: arb, exponent: arb) -> arb:
    whole, fixed = whole_exponent(term), fixed_exponent(term)
    if whole is not None and whole > 0 and base.contains(0):
        # Arb's own power is NaN on a ball that holds 0 off its centre.
        top = base.abs_upper() ** whole
        return top.union(-top if whole % 2 else arb(0))
    if whole is not None:
        return base**whole
    if fixed is not None and fixed > 0:
        return _monotone(lambda end: end if end.is_zero() else end**exponent, base)
    return (exponent * base.log()).exp()


def _monotone(function: Callable[[arb], arb], x: arb) -> arb:
    """For a monotone function of an argument that is at least 0."""
    low = x.lower() if x > 0 else arb(0)
    return function(low).union(function(x.upper()))


def _x_log_x(x: arb) -> arb:
    """It falls to its least value at 1/e, and rises from there."""
    turn = arb(-1).exp()
    ends = _monotone(lambda end: end if end.is_zero() else end * end.log(), x)
    return ends.union(-turn) if x.overlaps(turn) else ends
