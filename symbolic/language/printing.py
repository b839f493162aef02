"""Terms as text that the parser reads, and the layout that LaTeX shares with it."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from featproof.symbolic.language.index_names import as_condition, as_written
from featproof.symbolic.language.terms import ONE, Term, log, mul, number

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon "
    "phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", strict=True))
HALF = number(Fraction(1, 2))

#: How tightly each kind of formula holds together.
SUM, PRODUCT, POWER, ATOM = range(4)


def as_text(content: Any, power: str = "^") -> str:
    """A term, a proposition or a SymPy expression. `power` is the sign for a power: ^ or **."""
    if isinstance(content, Term):
        return _text(as_written(content))[0].replace("^", power)
    if not hasattr(content, "free_symbols"):  # a proposition prints itself
        return str(content).replace("^", power)
    from featproof.symbolic.language import sympy_printing

    return sympy_printing.as_text(content).replace("**", power)


def as_shown(term: Term) -> Term:
    """The term as a person writes it, where `positive` and `xlog` go without saying."""
    while term.op == "positive":
        term = term.args[0]
    return mul([term.args[0], log(term.args[1])]) if term.op == "xlog" else term


def signed(term: Term) -> tuple[bool, Term]:
    """Whether a term is written with a minus sign in front, and the term without it."""
    term = as_shown(term)
    if term.op == "number" and term.value < 0:
        return True, -term
    if term.op == "decimal" and term.value.startswith("-"):
        return True, Term("decimal", value=term.value[1:])
    if term.op == "mul":
        negative, first = signed(term.args[0])
        if negative:
            return True, mul(term.args[1:] if first is ONE else (first, *term.args[1:]))
    return False, term


def fractions(term: Term) -> list[tuple[list[Term], list[Term]]]:
    """A product as fractions side by side, each with its factors above and below the line."""
    found: list[tuple[list[Term], list[Term]]] = [([], [])]
    for factor in _factors(term):
        if is_reciprocal(factor):
            base, exponent = factor.args
            if found[-1][1] and _has_bar(base):  # a fraction over a fraction
                above, below = found.pop()
                found.append(([mul([*(above or [ONE]), mul(below) ** -1])], []))
            found[-1][1].append(base if exponent.value == -1 else base**-exponent.value)
        elif found[-1][1]:
            found.append(([factor], []))
        else:
            found[-1][0].append(factor)
    return [(above or [ONE], below) for above, below in found]


def is_reciprocal(term: Term) -> bool:
    return term.op == "power" and term.args[1].op == "number" and term.args[1].value < 0


def _has_bar(term: Term) -> bool:
    return any(map(is_reciprocal, _factors(term)))


def is_product(term: Term) -> bool:
    return term.op == "mul" or is_reciprocal(term) or (term.op == "number" and term.value.denominator > 1)


def _factors(term: Term) -> list[Term]:
    term = as_shown(term)
    if signed(term)[0]:
        return [term]
    if term.op == "number" and term.value.denominator > 1:
        return [number(term.value.numerator), number(term.value.denominator) ** -1]
    return [x for part in term.args for x in _factors(part)] if term.op == "mul" else [term]


def signed_parts(term: Term) -> list[tuple[str, Term]]:
    """The parts of a sum or of a negative term, each after its sign. A leading plus is left out."""
    negative, size = signed(term)
    parts = [(True, size)] if negative else map(signed, size.args)
    (sign, first), *rest = [("-" if minus else "+", part) for minus, part in parts]
    return [(sign.strip("+"), first), *rest]


def is_sum(term: Term) -> bool:
    negative, size = signed(term)
    return negative or size.op == "add"


def joined_sum(term: Term, write: Callable[[Term], str]) -> str:
    """a - b + c, with each part as `write` gives it."""
    (sign, first), *rest = signed_parts(term)
    text = sign + write(first)
    for sign, part in rest:
        text += f" {sign} {write(part)}"
    return text


def _held(written: tuple[str, int], least: int) -> str:
    return written[0] if written[1] >= least else f"({written[0]})"


def _text(term: Term) -> tuple[str, int]:
    """The text, and how tightly it holds together."""
    term = as_shown(term)
    if is_sum(term):
        return joined_sum(term, lambda part: _held(_text(part), PRODUCT)), SUM
    if is_product(term):
        text = ""
        for above, below in fractions(term):
            for factor in above:
                text += "*" + _held(_text(factor), POWER)
            if below:
                text += "/" + _held(_text(mul(below)), POWER)
        return text[1:], PRODUCT
    if term.op == "power" and term.args[1] is not HALF:
        return f"{_held(_text(term.args[0]), ATOM)}^{_held(_text(term.args[1]), ATOM)}", POWER
    if term.op == "power":
        return f"sqrt({_text(term.args[0])[0]})", ATOM
    if term.op in ("over", "indexed", "holds", "parted"):
        return _with_indices(term), ATOM
    if not term.args:
        return str(Decimal(term.value.numerator) if term.op == "number" else term.value), ATOM
    inside = ", ".join([text for text, _ in map(_text, term.args)])
    return (
        f"[{inside}]" if term.op == "list" else f"{term.value if term.op == 'name' else term.op}({inside})",
        ATOM,
    )


def _with_indices(term: Term) -> str:
    first, *rest = term.args
    if term.op == "over":
        inside = f"{_text(first)[0]} {loops_as_text(rest)}"
        return f"[{inside}]" if term.value == "list" else f"{term.value}({inside})"
    if term.op == "indexed":
        return f"{_held(_text(first), ATOM)}[{', '.join(_text(index)[0] for index in rest)}]"
    if term.op == "parted":
        signs = (" | " if sign == "|" else f"{sign} " for sign in term.value)
        return _text(first)[0] + "".join(sign + _text(x)[0] for sign, x in zip(signs, rest, strict=True))
    return f"delta({_text(first)[0]}, {_text(rest[0])[0]})" if term.value == "==" else f"[{_compared(term)}]"


def loops_as_text(loops: Sequence[Term]) -> str:
    words = []
    for loop in loops:
        weight, *size = loop.args
        words += ["for", loop.value]
        if size:
            words += ["of" if size[0].op == "list" else "in", _text(size[0])[0]]
        if weight is not ONE:
            words += ["if", as_condition(weight, _compared, str)]
    return " ".join(words)


def _compared(holds: Term) -> str:
    return f"{_text(holds.args[0])[0]} {holds.value} {_text(holds.args[1])[0]}"
