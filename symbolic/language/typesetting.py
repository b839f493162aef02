"""Terms and propositions as LaTeX, in pieces between which a line may break."""

import re
import textwrap
from decimal import Decimal

from featproof.symbolic.language import typeset_indices
from featproof.symbolic.language.index_names import as_written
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
from featproof.symbolic.language.statements import Logic, Proposition, chain, needs_brackets, with_index_names
from featproof.symbolic.language.terms import ONE, Term, mul

WIDEST_PIECE = 62  # characters, as `width` counts them
DEEPEST_PIECE = 24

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
_UNBROKEN = ("over", "indexed", "holds", "parted")
_PRIMES = {"′": "'", "″": "''", "‴": "'''"}
_LOGARITHMS = ("log", "ln", "log2")


def pieces(content: Term | Proposition) -> list[str]:
    if isinstance(content, Term):
        return _pieces(as_written(content))
    return _claim(with_index_names(content))


def _claim(content: Proposition) -> list[str]:
    if links := chain(content):
        found = _pieces(links[0].left)
        for link in links:
            found += _after(typeset_indices.RELATIONS[link.op], _pieces(link.right))
        return found
    assert isinstance(content, Logic)
    if content.over:
        words = r"\text{for all }" if content.op == "all" else r"\text{for some }"
        ranges = typeset_indices.ranges(content.over, _plain)
        return [f"{words} {ranges}", *_after(r":\;", _between(_claim(content.parts[0])))]
    first, *rest = (_between(_claim(x)) if _is_loose(x, content) else _claim(x) for x in content.parts)
    for part in rest:
        first += [_CONNECTIVES[content.op], *part]
    return _after(r"\text{not }", first) if content.op == "not" else first


def _is_loose(part: Proposition, whole: Logic) -> bool:
    """In print, "for all" would seem to reach over what follows it."""
    return needs_brackets(part, whole) or (isinstance(part, Logic) and bool(part.over))


def width(term: Term) -> int:
    """About how many characters wide the term is in print."""
    return _width(as_written(term))


def _width(term: Term) -> int:
    term = signed(term)[1]
    if not term.args:
        return len(as_text(term))
    if is_product(term):
        return sum(max(sum(map(_width, above)), sum(map(_width, below))) for above, below in fractions(term))
    if term.op == "list" and term.args[0].op == "list":
        return max(map(_width, term.args))
    if term.op == "indexed":
        return _width(term.args[0]) + len(term.args) - 1
    if term.op == "over":
        return _width(term.args[0]) + sum(_width(loop.args[0]) + 4 for loop in term.args[1:])
    if term.op == "power":
        return _width(term.args[0]) + _width(term.args[1]) // 2 + 1
    return sum(map(_width, term.args)) + 2 * len(term.args) + (term.op != "add") * len(_function(term))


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
        or _width(term) > WIDEST_PIECE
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
                if below and whole.depth <= DEEPEST_PIECE and _width(whole) <= WIDEST_PIECE:
                    above, below = [whole], []
                for factor in above:
                    inner = _pieces(factor, PRODUCT if factor is whole and is_product(whole) else POWER)
                    found += _after(r"\cdot", inner) if found else inner
                found += _after("/", _pieces(mul(below), POWER)) if below else []
            return found if least <= PRODUCT else _between(found)
        if size.op == "power":
            *base, last = _between(_pieces(size.args[0]))
            return [*base, f"{last}^{{{_exponent(size.args[1])}}}"]
        if size.op == "over" and size.value != "list":
            found = _after(typeset_indices.operator(size, _plain), _between(_pieces(size.args[0])))
            return found if least <= PRODUCT else _between(found)
        if size.op == "diff" and _is_derivative(size):
            found = _after(_differential(size, ""), _between(_pieces(size.args[0])))
            return found if least <= PRODUCT else _between(found)
        if size.args and size.op not in _UNBROKEN:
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
    if term.op == "diff" and _is_derivative(term):
        return _derivative(term)
    return _with_indices(term) if term.op in _UNBROKEN else _applied(term)


def _plain(term: Term) -> str:
    return _latex(term)[0]


def _with_indices(term: Term) -> tuple[str, int]:
    first = term.args[0]
    if term.op == "parted":
        return typeset_indices.parted(term, _plain), SUM
    if term.op == "holds" and term.value != "==":
        return f"[{typeset_indices.comparison(term, _plain)}]", ATOM
    if term.op == "holds":
        return r"\delta" + typeset_indices.subscript(term.args, _plain), ATOM
    if term.op == "indexed":
        return typeset_indices.entry(first, term.args[1:], _plain), ATOM
    if term.value == "list":
        loops = term.args[1:]
        while first.op == "over" and first.value == "list":
            first, loops = first.args[0], loops + first.args[1:]
        return f"{_bracketed(_plain(first))}_{{{typeset_indices.ranges(loops, _plain)}}}", POWER
    # The sign of a sum reaches over a product. Beside that of an extreme, a product would be in doubt.
    body = _held(_latex(first), PRODUCT if term.value == "sum" or _is_one_fraction(first) else POWER)
    if term.value == "shuffled":
        return typeset_indices.operator(term, _plain) + _bracketed(_plain(first), "[", "]"), POWER
    return f"{typeset_indices.operator(term, _plain)} {body}", PRODUCT


def _is_derivative(term: Term) -> bool:
    """Whether the variable and the order are as short as a quotient needs them."""
    return not any(part.args for part in term.args[1:]) and 2 <= len(term.args) <= 3


def _derivative(term: Term) -> tuple[str, int]:
    formula = term.args[0]
    if formula.op == "name" and _width(formula) < WIDEST_PIECE // 2:
        return _differential(term, rf"\, {_plain(formula)}"), POWER
    return _differential(term, "") + _bracketed(_plain(formula)), PRODUCT


def _differential(term: Term, formula: str) -> str:
    by, order = (*term.args[1:], ONE)[:2]
    raised = "" if order is ONE else f"^{{{_plain(order)}}}"
    return rf"\frac{{\partial{raised}{formula}}}{{\partial {_plain(by)}{raised}}}"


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
    return _head(term) + _bracketed(inside), POWER if name in (*_LOGARITHMS, "exp") else ATOM


def _is_bare_logarithm(term: Term) -> bool:
    """One that needs no brackets: of a number, a name or one fraction."""
    if len(term.args) != 1 or _function(term) not in _LOGARITHMS:
        return False
    negative, inside = signed(term.args[0])
    is_name = not inside.args or inside.op == "indexed"
    return not negative and inside.op != "decimal" and (_is_one_fraction(inside) or is_name)


def _is_one_fraction(term: Term) -> bool:
    (_, below), *others = fractions(term)
    return bool(below) and not others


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
            parts += _factors(above)  # no fraction follows these
    return _side_by_side(parts)


def _over_bar(factors: list[Term]) -> str:
    """One side of a fraction, where a fraction of two short terms is written with a slash."""
    parts = fractions(factors[0])
    if len(factors) > 1:
        return _side_by_side(_factors(factors))
    if len(parts) == 1 and len(parts[0][1]) == 1 and not signed(factors[0])[0] and _width(factors[0]) < 20:
        return _side_by_side([*map(_factor, parts[0][0])]) + "/" + _held(_latex(parts[0][1][0]), POWER)
    return _latex(factors[0])[0]


def _factors(factors: list[Term]) -> list[tuple[str, bool]]:
    """Those that end a product. A sum over an index needs no brackets as the last of them."""
    *others, last = factors
    return [*map(_factor, others), (_plain(last), True) if last.op == "over" else _factor(last)]


def _factor(term: Term) -> tuple[str, bool]:
    """The LaTeX, and whether what follows would seem to be part of it."""
    return _held(_latex(term), POWER), _is_bare_logarithm(as_shown(term)) or term.op == "diff"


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
