"""Terms and propositions as LaTeX, in pieces between which a line may break."""

import re
import textwrap
from decimal import Decimal

from featproof.symbolic.language.printing import (
    ATOM,
    GREEK,
    HALF,
    POWER,
    PRODUCT,
    SUM,
    as_shown,
    as_text,
    fractions,
    is_product,
    is_sum,
    joined_sum,
    signed,
    signed_parts,
)
from featproof.symbolic.language.statements import Logic, Proposition, chain, needs_brackets
from featproof.symbolic.language.terms import Term, mul

WIDEST_PIECE = 62  # characters, as `width` counts them
DEEPEST_PIECE = 24

_RELATIONS = {"==": "=", "!=": r"\neq", "<=": r"\leq", ">=": r"\geq", "<": "<", ">": ">", "≈": r"\approx"}
_CONNECTIVES = {
    "and": r"\text{ and }",
    "or": r"\text{ or }",
    "implies": r"\;\Rightarrow\;",
    "iff": r"\;\Leftrightarrow\;",
}
_OPERATORS = {
    "log": r"\log",
    "ln": r"\ln",
    "log2": r"\log_{2}",
    "exp": r"\exp",
    "max": r"\max",
    "min": r"\min",
}
_PRIMES = {"′": "'", "″": "''", "‴": "'''"}
_LOGARITHMS = ("log", "ln", "log2")


def pieces(content: Term | Proposition) -> list[str]:
    if isinstance(content, Term):
        return _pieces(content)
    if links := chain(content):
        found = _pieces(links[0].left)
        for link in links:
            found += _after(_RELATIONS[link.op], _pieces(link.right))
        return found
    assert isinstance(content, Logic)
    first, *rest = (_between(pieces(x)) if needs_brackets(x, content) else pieces(x) for x in content.parts)
    for part in rest:
        first += [_CONNECTIVES[content.op], *part]
    return _after(r"\text{not }", first) if content.op == "not" else first


def width(term: Term) -> int:
    """About how many characters wide the term is in print."""
    term = signed(term)[1]
    if not term.args:
        return len(as_text(term))
    if is_product(term):
        return sum(max(sum(map(width, above)), sum(map(width, below))) for above, below in fractions(term))
    if term.op == "list" and term.args[0].op == "list":
        return max(map(width, term.args))
    if term.op == "power":
        return width(term.args[0]) + width(term.args[1]) // 2 + 1
    return sum(map(width, term.args)) + 2 * len(term.args) + (term.op != "add") * len(_function(term))


def latex_name(name: str) -> str:
    """One letter in italics, a Greek letter as itself, a word upright; a short ending becomes a subscript."""
    if name[-1:] in _PRIMES:
        return latex_name(name[:-1]) + _PRIMES[name[-1]]
    stem, _, index = name.rpartition("_")
    if not (stem and (index in GREEK or len(index) == 1 or index.isupper() or index.isdigit())):
        stem = name.rstrip("0123456789")
        index = name[len(stem) :]
    return f"{_word(stem)}_{{{_word(index)}}}" if index else _word(stem)


def _word(name: str) -> str:
    if name in GREEK:
        return "\\" + name
    words = re.sub(r"[^A-Za-z0-9]", " ", name)
    if " " in words:
        return rf"\text{{{words}}}"
    return name if len(name) == 1 or name.isdigit() else rf"\mathrm{{{name}}}"


def _after(sign: str, parts: list[str]) -> list[str]:
    return [f"{sign} {parts[0]}", *parts[1:]]


def _between(parts: list[str]) -> list[str]:
    if len(parts) == 1:
        return [_bracketed(parts[0])]
    size = r"\bigg" if any(r"\frac" in part for part in parts) else ""
    opened = _after(size + "[", parts)
    return [*opened[:-1], f"{opened[-1]} {size}]"]


def _pieces(term: Term, least: int = SUM) -> list[str]:
    """A sum breaks between its terms. Anything else breaks only if it is too wide or deep for a line."""
    negative, size = signed(term)
    if (
        (size.op == "add" and not negative and least == SUM)
        or term.depth > DEEPEST_PIECE
        or width(term) > WIDEST_PIECE
    ):
        if is_sum(term):
            found: list[str] = []
            for sign, part in signed_parts(term):
                inner = _pieces(part, PRODUCT)
                found += _after(sign, inner) if sign else inner
            return found if least == SUM else _between(found)
        if is_product(size):
            found = []
            for above, below in fractions(size):
                whole = mul([*above, *(x**-1 for x in below)])
                if below and whole.depth <= DEEPEST_PIECE and width(whole) <= WIDEST_PIECE:
                    above, below = [whole], []
                for factor in above:
                    inner = _pieces(factor, PRODUCT if factor is whole and is_product(whole) else POWER)
                    found += _after(r"\cdot", inner) if found else inner
                found += _after("/", _pieces(mul(below), POWER)) if below else []
            return found if least <= PRODUCT else _between(found)
        if size.op == "power":
            *base, last = _between(_pieces(size.args[0]))
            return [*base, f"{last}^{{{_exponent(size.args[1])}}}"]
        if size.args:
            inside = [_pieces(argument) for argument in size.args]
            for argument in inside[:-1]:
                argument[-1] += ","
            return _after(_head(size), _between([piece for argument in inside for piece in argument]))
        if size.op == "number":
            return textwrap.wrap(as_text(size), WIDEST_PIECE // 2)
    return [_held(_latex(term), least)]


def _bracketed(latex: str, opening: str = "(", closing: str = ")") -> str:
    tall = re.search(r"\\(frac|left|begin|sum)", latex)
    return rf"\left{opening}{latex}\right{closing}" if tall else f"{opening}{latex}{closing}"


def _held(written: tuple[str, int], least: int) -> str:
    return written[0] if written[1] >= least else _bracketed(written[0])


def _function(term: Term) -> str:
    return str(term.value) if term.op == "name" else term.op


def _head(term: Term) -> str:
    if term.op == "log":
        return r"\ln"
    if term.op == "branch_sum":
        return r"\sum_{\text{branches}}"
    return (
        ""
        if term.op == "list" or term.value == ""
        else _OPERATORS.get(_function(term)) or latex_name(_function(term))
    )


def _latex(term: Term) -> tuple[str, int]:
    """The LaTeX, and how tightly it holds together."""
    term = as_shown(term)
    if is_sum(term):
        return joined_sum(term, lambda part: _held(_latex(part), PRODUCT)), SUM
    if is_product(term):
        return _product(term), PRODUCT
    if term.op == "power" and term.args[1] is not HALF:
        return f"{_held(_latex(term.args[0]), ATOM)}^{{{_exponent(term.args[1])}}}", POWER
    if not term.args:
        return _leaf(term)
    return _applied(term)


def _leaf(term: Term) -> tuple[str, int]:
    if term.op == "number":
        return str(Decimal(term.value.numerator)), ATOM
    if term.op != "decimal":
        return latex_name(term.value), ATOM
    digits, _, scale = term.value.lower().partition("e")
    if not scale:
        return digits, ATOM
    ten = f"10^{{{int(scale)}}}"
    return (ten, POWER) if digits == "1" else (rf"{digits} \times {ten}", PRODUCT)


def _applied(term: Term) -> tuple[str, int]:
    name, first = _function(term), term.args[0]
    if term.op == "list" and first.op != "list":
        return _bracketed(", ".join(_latex(cell)[0] for cell in term.args), "[", "]"), ATOM
    if term.op == "list":
        rows = (" & ".join(_latex(cell)[0] for cell in row.args) for row in term.args)
        return r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}", SUM
    if term.op == "power" or (name == "sqrt" and len(term.args) == 1):
        return rf"\sqrt{{{_latex(first)[0]}}}", POWER
    inside = ", ".join([latex for latex, _ in map(_latex, term.args)])
    if name == "abs":
        return rf"\left|{inside}\right|", ATOM
    if _is_bare_logarithm(term):
        return f"{_head(term)} {inside}", POWER
    if term.op == "branch_sum":
        return _head(term) + _bracketed(inside, "[", "]"), POWER
    return _head(term) + _bracketed(inside), POWER if name in (*_LOGARITHMS, "exp") else ATOM


def _is_bare_logarithm(term: Term) -> bool:
    """One that needs no brackets: of a number, a name or one fraction."""
    if len(term.args) != 1 or _function(term) not in _LOGARITHMS:
        return False
    negative, inside = signed(term.args[0])
    parts = fractions(inside)
    return (
        not negative and inside.op != "decimal" and (bool(parts[0][1] and not parts[1:]) or not inside.args)
    )


def _exponent(term: Term) -> str:
    parts = fractions(term)
    if len(parts) == 1 and all(len(side) == 1 and not signed(side[0])[1].args for side in parts[0]):
        return "/".join(_latex(side[0])[0] for side in parts[0])
    return _latex(term)[0]


def _product(term: Term) -> str:
    parts = []
    for above, below in fractions(term):
        if below:
            parts.append((rf"\frac{{{_over_bar(above)}}}{{{_over_bar(below)}}}", False))
        else:
            parts += map(_factor, above)
    return _side_by_side(parts)


def _over_bar(factors: list[Term]) -> str:
    """One side of a fraction, where a fraction of two short terms is written with a slash."""
    parts = fractions(factors[0])
    if len(factors) > 1:
        return _side_by_side([*map(_factor, factors)])
    if len(parts) == 1 and len(parts[0][1]) == 1 and not signed(factors[0])[0] and width(factors[0]) < 20:
        return _side_by_side([*map(_factor, parts[0][0])]) + "/" + _held(_latex(parts[0][1][0]), POWER)
    return _latex(factors[0])[0]


def _factor(term: Term) -> tuple[str, bool]:
    """The LaTeX, and whether what follows would seem to be part of it."""
    return _held(_latex(term), POWER), _is_bare_logarithm(as_shown(term))


def _side_by_side(factors: list[tuple[str, bool]]) -> str:
    latex, open_ended = factors[0]
    for factor, next_open_ended in factors[1:]:
        word_before = re.search(r"\\(mathrm|text)\{[^{}]*\}(_\{\w+\})?$", latex)
        word_after = factor.startswith((r"\mathrm", r"\text"))
        mixed_number = latex[-1].isdigit() and factor.startswith(r"\frac")
        called = word_before and (factor.startswith(("(", r"\left(")) or word_before[1] == "text")
        if open_ended or factor[0] in "0123456789." or mixed_number or called or (word_before and word_after):
            latex += r" \cdot "
        else:
            latex += r" \, " if word_before or word_after else " "
        latex, open_ended = latex + factor, next_open_ended
    return latex
