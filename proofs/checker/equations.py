"""The rules that give equations. With the signs of `arithmetic`, they are all that is known of functions."""

from collections import defaultdict
from functools import cache

from flint import fmpq

from featproof.proofs.checker.facts import Equal, Sign, Step, as_equation
from featproof.proofs.checker.fractions import Fractions
from featproof.proofs.checker.rejection import Rejected, require
from featproof.proofs.checker.signs import NON_NEGATIVE, POSITIVE, ZERO
from featproof.proofs.checker.terms import Term, add, make, minus, mul, number


def identity(step: Step) -> None:
    """Two real terms are equal if they are the same rational function, with every other subterm a variable.

    The cited equations are used in turn, each to put its right side for its left. Then the difference may
    be reduced by multiples of the terms that are cited as 0, again in turn.
    """
    claim = as_equation(step.claim)
    step.require_real(claim.left)
    step.require_real(claim.right)
    if claim.left is claim.right:
        return
    claims = [premise.claim for premise in step.premises]
    equations = [(one.left, one.right) for one in claims if isinstance(one, Equal)]
    zeros = [one.term for one in claims if isinstance(one, Sign) and one.signs == ZERO]
    difference = minus(claim.left, claim.right)
    fractions = Fractions([difference, *zeros], equations)
    rest = fractions.of(difference).above
    for zero in zeros:
        if (multiple := fractions.of(zero).above) != 0:
            rest %= multiple
    require(rest == 0, "the two sides differ as rational functions")


def powers(step: Step) -> None:
    """Two terms ≥ 0 are equal if, but for signs, they are products of the same powers of the same terms.

    This is |xy| = |x||y|, (xy)^k = x^k·y^k, (x^j)^k = x^(jk), x^j·x^k = x^(j+k), exp(x + y) = exp x·exp y,
    exp(kx) = (exp x)^k and exp(log x) = x, for numbers j and k.
    """
    claim = as_equation(step.claim)
    step.require_signs(claim.left, NON_NEGATIVE)
    step.require_signs(claim.right, NON_NEGATIVE)
    require(exponents(claim.left) == exponents(claim.right), "the two sides are different powers")


def exponents(term: Term) -> dict[Term, fmpq]:
    """Wherever the term is real, its absolute value is the product of each |key| to its exponent.

    Exponents may cancel. That loses no 0, since in a real term a base of 0 has no negative exponent.
    """

    @cache
    def of(whole: Term) -> dict[Term, fmpq]:
        if (parts := as_powers(whole)) is None:
            return {whole: fmpq(1)}
        total: defaultdict[Term, fmpq] = defaultdict(fmpq)
        for part, outer in parts:
            for base, inner in of(part).items():
                total[base] += inner * outer
        return {base: exponent for base, exponent in total.items() if exponent != 0}

    return of(term)


def as_powers(term: Term) -> list[tuple[Term, fmpq]] | None:
    """Simpler terms with exponents, whose product is this one but for signs. None if there are none."""
    one = fmpq(1)
    match term:
        case Term("number") if abs(term.value) == 1:
            return []
        case Term("mul" | "abs" | "positive", factors):
            return [(factor, one) for factor in factors]
        case Term("power", (x, Term("number") as k)):
            return [(x, k.value)]
        case Term("exp", (Term("add", parts),)):
            return [(make("exp", part), one) for part in parts]
        case Term("exp", (Term("mul", (Term("number") as k, x)),)):
            return [(make("exp", x), k.value)]
        case Term("exp", (Term("number") as k,)) if k.value == 0:
            return []
        case Term("exp", (Term("log", (x,)),)):
            return [(x, one)]
    return None


def unfold(step: Step) -> None:
    """A real term equals what `unfolded` gives for it. For xlog and a power, the logarithm must be real."""
    claim = as_equation(step.claim)
    step.require_real(claim.left)
    require(claim.right is unfolded(claim.left), "the term unfolds to something else")
    if claim.left.op == "xlog":
        step.require_signs(claim.left.args[1], POSITIVE)
    if claim.left.op == "power":
        step.require_signs(claim.left.args[0], POSITIVE)


def unfolded(term: Term) -> Term:
    match term:
        case Term("positive", (x,)):
            return x
        case Term("max", (x, y)):
            return mul(number(1, 2), add(x, y, make("abs", minus(x, y))))
        case Term("min", (x, y)):
            return mul(number(1, 2), minus(add(x, y), make("abs", minus(x, y))))
        case Term("max" | "min" as op, (x, y, *others)):
            return make(op, make(op, x, y), *others)
        case Term("xlog", (x, y)):
            return mul(x, make("log", y))
        case Term("power", (x, y)):
            return make("exp", mul(y, make("log", x)))
        case Term("log", (Term("exp", (x,)),)):
            return x
        case Term("probit", (x,)):
            return mul(number(-1), make("probit", minus(number(1), x)))
    raise Rejected(f"there is nothing to unfold in {term.op}")
