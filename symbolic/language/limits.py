"""How large a typed formula may be, as it stands and with its names written out."""

import math
from fractions import Fraction

from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language.terms import Term, rational, subterms

MAX_LENGTH = 4000
MAX_DEPTH = 220
MAX_SIZE = 1_000_000
MAX_EXPANSIONS = 100_000
MAX_DEFINITIONS = 1000
MAX_DEFINITION_DEPTH = 50
MAX_VARIABLES = 32
MAX_ARGUMENTS = 16
MAX_CELLS = 64
MAX_FIXED_SIZE = 64
MAX_DIMENSIONS = 3
MAX_NESTING = 8
MAX_RANDOM = 12
MAX_ORDER = 4
MAX_POWER = 1000
MAX_DIGITS = 1000
MAX_GROWTH = 25_000

TOO_NESTED = f"The formula has indices nested past the limit of {MAX_NESTING} deep."


def require_length(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise InputError(f"The formula has {len(text):,} characters; the limit is {MAX_LENGTH:,}.")
    return text


def require_size(term: Term) -> Term:
    if term.depth > MAX_DEPTH:
        raise InputError(f"The formula is nested more than {MAX_DEPTH} operations deep.")
    if term.size > MAX_SIZE:
        raise InputError(f"With its names written out, the formula is past the limit of {MAX_SIZE:,} parts.")
    return term


def require_nesting(term: Term) -> Term:
    nested: dict[Term, int] = {}
    for part in subterms(term):
        nested[part] = max((nested[x] for x in part.args), default=0) + (
            part.op in ("sum", "greatest", "least")
        )
    if nested[term] > MAX_NESTING:
        raise InputError(TOO_NESTED)
    return term


def require_digits(digits: str) -> None:
    scale = digits.lower().partition("e")[2]
    if len(scale) > 6 or len(digits) + abs(int(scale or 0)) > MAX_DIGITS:
        raise InputError(
            f"The number {shorten(str(digits))} is too long: the limit is {MAX_DIGITS:,} digits."
        )


def require_tame(term: Term) -> Term:
    """Refuses what would have too many digits to work with, even at small counts."""
    digits: dict[Term, float] = {}
    storeys: dict[Term, int] = {}  # of exponentials on top of each other
    for part in subterms(term):
        digits[part] = max((digits[x] for x in part.args), default=1)
        storeys[part] = max((storeys[x] for x in part.args), default=0)
        if part.op == "number":
            digits[part] = max(1, math.log10(max(abs(part.value.numerator), part.value.denominator)))
        elif part.op == "log":
            digits[part], storeys[part] = 1, max(storeys[part] - 1, 0)
        elif part.op in ("power", "exp"):
            exponent = part.args[-1]
            digits[part] = (digits[part.args[0]] if part.op == "power" else 1) * _reach(exponent)
            if exponent.op != "number" or part.op == "exp":
                storeys[part] = max(storeys[part], storeys[exponent] + 1)
            elif exponent.value.denominator > MAX_POWER:
                raise InputError(f"The formula has a root whose order is past the limit of {MAX_POWER}.")
        if storeys[part] > 1:
            raise InputError(
                "The formula has a tower of powers: an exponent may not hold exp or a variable power."
            )
        if digits[part] > MAX_GROWTH:
            raise InputError("The formula has a tower of powers, or a number too long for its power.")
    return term


def _reach(exponent: Term) -> float:
    """The size of an exponent's constants, and at least 1."""
    scale: dict[Term, Fraction] = {}
    for part in subterms(exponent):
        inner = [scale[x] for x in part.args]
        if (value := rational(part)) is not None:
            scale[part] = abs(value)
        elif part.op == "derivative":
            scale[part] = inner[0]
        elif part.op == "mul":
            scale[part] = Fraction(math.prod(inner))
        else:
            scale[part] = max(inner) if part.op in ("add", "abs", "max", "min") else Fraction(1)
    if scale[exponent] > MAX_POWER:
        raise InputError(f"The formula has a tower of powers or an exponent past the limit of {MAX_POWER}.")
    return max(1.0, float(scale[exponent]))
