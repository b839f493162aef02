"""The rules on where a term is real, and on the signs that its shape gives it."""

from collections.abc import Mapping
from functools import cache

from featproof.proofs.checker.facts import Sign, Step, as_sign, sign_of_number
from featproof.proofs.checker.rejection import require
from featproof.proofs.checker.signs import (
    ANY,
    NON_NEGATIVE,
    NON_ZERO,
    POSITIVE,
    ZERO,
    Signs,
    of_product,
    of_sum,
    of_whole_power,
)
from featproof.proofs.checker.terms import SCALAR, Term, fixed_exponent, minus, number, whole_exponent


def conditions(term: Term) -> list[Sign] | None:
    """Where its arguments are real, a term is real exactly if these hold.

    None for the two terms whose conditions are no such list: xlog of two different terms, and a power whose
    exponent is not a number.
    """
    match term:
        case Term("log" | "positive", (x,)):
            return [Sign(x, POSITIVE)]
        case Term("probit", (x,)):
            return [Sign(x, POSITIVE), Sign(minus(number(1), x), POSITIVE)]
        case Term("xlog", (x, y)):
            return [Sign(x, NON_NEGATIVE)] if x is y else None
        case Term("power", (x, Term("number") as exponent)):
            if exponent.value.q == 1:
                return [Sign(x, NON_ZERO)] if exponent.value < 0 else []
            return [Sign(x, POSITIVE if exponent.value < 0 else NON_NEGATIVE)]
        case Term("power"):
            return None
    return []


def real(step: Step) -> None:
    """A term is real if each part of it is cited as real, or has real arguments and meets its conditions."""
    step.require_claim_from(ANY)
    waiting, seen = [as_sign(step.claim).term], set(step.cited)
    while waiting:
        part = waiting.pop()
        if part in seen:
            continue
        seen.add(part)
        needed = conditions(part)
        if needed is not None:
            for condition in needed:
                step.require_signs(condition.term, condition.signs)
            waiting += part.args
        elif part.op == "xlog":
            if not step.signs(part.args[0]) <= ZERO:
                step.require_signs(part.args[1], POSITIVE)
        elif step.signs(part.args[0]) <= POSITIVE:
            waiting.append(part.args[1])
        else:
            step.require_signs(part.args[0], NON_NEGATIVE)
            step.require_signs(part.args[1], NON_NEGATIVE)


def part(step: Step) -> None:
    """If the witness is real, its arguments are real and it meets its conditions.

    In xlog(x, y), y is above 0 if x is not 0. Nothing else follows of y.
    """
    (whole,) = step.terms
    require(whole.op in SCALAR, "only a scalar operation needs its arguments to be real")
    step.require_real(whole)
    follows = conditions(whole) or []
    if whole.op == "xlog":
        x, y = whole.args
        follows.append(Sign(y, POSITIVE) if step.cited.get(x, ANY) <= NON_ZERO else Sign(x, ANY))
    else:
        follows += [Sign(argument, ANY) for argument in whole.args]
    require(step.claim in follows, "that is no argument or condition of the term")


def arithmetic(step: Step) -> None:
    """The signs of a real term follow from those of its parts.

    The first premise shows that the term is real. The others give the signs of some parts, or of the whole.
    """
    term = as_sign(step.claim).term
    Step(step.claim, step.premises[:1]).require_real(term)
    step.require_claim_from(signs_by_shape(term, Step(step.claim, step.premises[1:]).cited))


def signs_by_shape(term: Term, known: Mapping[Term, Signs]) -> Signs:
    """The signs that a term may have where it is real. It is not looked into past a part that is known."""

    @cache
    def signs(part: Term) -> Signs:
        if part in known:
            return known[part]
        match part.op:
            case "number":
                return sign_of_number(part)
            case "add":
                return of_sum(map(signs, part.args))
            case "mul":
                return of_product(map(signs, part.args))
            case "power":
                return _of_power(part, *map(signs, part.args))
            case "abs":
                return frozenset(map(abs, signs(part.args[0])))
            case "exp" | "positive":
                return POSITIVE
            case "xlog":
                return ZERO if signs(part.args[0]) <= ZERO else ANY
        return ANY

    return signs(term)


def _of_power(term: Term, base: Signs, exponent: Signs) -> Signs:
    if (whole := whole_exponent(term)) is not None:
        return of_whole_power(base, whole)
    found: set[int] = set()
    if 1 in base or 0 in exponent:
        found |= POSITIVE
    if 0 in base and 1 in exponent:
        found |= ZERO
    if -1 in base and fixed_exponent(term) is None:  # the exponent may be whole
        found |= NON_ZERO
    return frozenset(found)


def increasing(step: Step) -> None:
    """f(x) − f(y) has the sign of x − y, where f is log, exp, probit, or a positive power of x, y ≥ 0.

    The witnesses are f(x) and f(y). The claim is about one of the two differences, and cites the other.
    """
    first, second = step.terms
    require(first.op in ("log", "exp", "probit", "power"), f"{first.op} is not increasing")
    require(first.op == second.op and first.args[1:] == second.args[1:], "it compares two functions")
    for image in (first, second):
        step.require_real(image)
        if image.op == "power":
            step.require_signs(image.args[0], NON_NEGATIVE)
            step.require_signs(image.args[1], POSITIVE)
    inner, outer = minus(first.args[0], second.args[0]), minus(first, second)
    term = as_sign(step.claim).term
    require(term in (inner, outer), "the claim is about neither difference")
    step.require_claim_from(step.signs(outer if term is inner else inner))
