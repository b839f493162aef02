"""The grammar of typed text. It gives terms in the user's own names, and executes nothing."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from featproof.symbolic.errors import InputError, pointing_at
from featproof.symbolic.language import looping
from featproof.symbolic.language.characters import described
from featproof.symbolic.language.limits import require_digits, require_size
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Logic, Proposition, Relation
from featproof.symbolic.language.terms import Term, add, mul, named, number, rebuilt
from featproof.symbolic.language.unsupported import unsupported, unsupported_around

DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
NAME = r"[A-Za-z_][A-Za-z0-9_]*"
KEYWORDS = ("and", "or", "not", "implies", "iff")
RESERVED = (*KEYWORDS, "for", "in", "if")
MAX_LOGIC_DEPTH = 30

_GRAMMAR = rf"""
?start: implication | implication "iff" implication -> iff
?implication: disjunction | disjunction "implies" implication -> implies
?disjunction: conjunction ("or" conjunction)*
?conjunction: negation ("and" negation)*
?negation: comparison | "not" negation -> negated
?comparison: sum (RELATION sum)*
?sum: product (SIGN product)*
?product: factor (TIMES factor)*
?factor: power | SIGN factor -> signed
?power: applied (_POWER factor)?
?applied: atom
        | atom OPEN arguments ")"
        | atom OPEN arguments (PARTING arguments | BAR arguments)+ ")" -> parted
        | atom OPEN start loop+ ")" -> reduced
        | applied "[" arguments "]" -> indexed
?atom: DECIMAL -> decimal
     | NAME -> name
     | OPEN start ")" -> bracketed
     | BAR sum BAR -> barred
     | "[" arguments "]" -> listed
     | "[" sum loop+ "]" -> new_array
arguments: sum ("," sum)* ","?
loop: "for" NAME ["in" sum] ("if" disjunction)*

RELATION: "==" | "!=" | "<=" | ">=" | "<" | ">"
SIGN: "+" | "-"
TIMES: "*" | "/"
_POWER.2: "^" | "**"
OPEN: "("
BAR: "|"
PARTING: ";"
DECIMAL: /{DECIMAL}/
NAME: /{NAME}/
%ignore " "
"""
_STRAY = {
    "=": "Write equality as ==, and an inequality as <= or >=.",
    "&": "Write 'and'.",
    "\\": "LaTeX goes between $ signs, and in a shell between single quotes.",
    "$": "Each $ that opens LaTeX needs one that closes it.",
    "{": "Use round brackets, or put LaTeX between $ signs.",
    "√": "Write sqrt(x).",
    "∈": "Write 0 <= x <= 1, or put the interval in LaTeX, between $ signs.",
}
_PRODUCT = "Write each product with *, as in 2*p*(1 - q)."


class Misplaced(Exception):
    """A cause, and the place in the text to point at."""

    def __init__(self, cause: str, place: int | None) -> None:
        self.cause, self.place = cause, place or 0


def read(source: str) -> Term | Proposition:
    """`source` is text as `as_plain` gives it."""
    if not source:
        raise InputError("The formula is empty.")
    try:
        found: Any = _parser().parse(source)
    except UnexpectedCharacters as error:
        place, cause = error.pos_in_stream, _stray(error.char)
    except UnexpectedToken as error:
        place = len(source) if error.token.type == "$END" else error.token.start_pos
        cause = _unexpected(source, error.token, place or 0)
    except Misplaced as error:
        place, cause = error.place, error.cause
    else:
        return found  # type: ignore[no-any-return]
    place = place or 0
    raise InputError(f"Cannot read {pointing_at(source, place)}. {_unsupported_at(source, place) or cause}")


def _unsupported_at(source: str, place: int) -> str | None:
    """What cannot be said, if the fault is at a word or sign of it, or just after such a word."""
    if cause := unsupported_around(source, place):
        return cause
    if raised := re.search(r"\b(log2?|ln|exp|H)\^([0-9]+)\Z", source[:place]):
        return f"A power goes after the argument, as in {raised[1]}(x)^{raised[2]}."
    if source[:place].endswith("/") and source[place:].startswith("/"):
        return unsupported("//")
    word_before = re.findall(r"\b([A-Za-z]+) \Z", source[:place])
    here = re.findall(r"\A(?:[A-Za-z]+\b|.)", source[place:])
    if here == ["'"] and source[:place].endswith(("(", " ")):  # a quotation mark, and no prime
        return None
    return next(filter(None, map(unsupported, [*word_before, *here])), None)


def _stray(character: str) -> str:
    return _STRAY.get(character, f"The character {described(character)} is not allowed in a formula.")


def _unexpected(source: str, token: Token, place: int) -> str:
    before = source[:place].rstrip()
    for opening, closing, brackets in ("(", ")", "parentheses"), ("[", "]", "square brackets"):
        opened, closed = source.count(opening), source.count(closing)
        if opened != closed and token in ("", closing):
            return f"It opens {opened} {brackets} and closes {closed}."
    if re.search(r"(?<![\w.^])\d+$", before) and re.match(r",?\d{3}\b", source[place:]):
        return "Write a number without separators, as in 1000, and a decimal with a point."
    if token.type in ("NAME", "DECIMAL", "OPEN") and re.search(r"[\w.)|\]]$", before):
        call = re.search(r"\b(log2?|ln|exp|sqrt|abs|probit)$", before)
        return f"Write {call[1]}({token}), with parentheses." if call else _PRODUCT
    if token == "," and re.search(r"\d$", before):
        return "Write a decimal with a point, as in 0.5, and join conditions with 'and'."
    if source.count("|") % 2 or "||" in source[max(place - 1, 0) : place + 2]:
        return "Bars come in pairs, as in |x|. For logic, write 'or'."
    if token == "|":
        return _PRODUCT
    if token == "iff":
        return "Say with parentheses which 'iff' comes first."
    return f"{str(token)!r} cannot stand here." if token else "It ends too soon."


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=Reader())


def operand(part: Term | Proposition) -> Term:
    if not isinstance(part, Term):
        raise InputError(f"{as_text(part)} is a comparison, and stands where a number is wanted.")
    return require_size(part)


def chained(parts: tuple[Any, ...]) -> Proposition:
    """`parts` are the sides, with a relation between each two."""
    links = zip(pairwise(map(operand, parts[::2])), parts[1::2], strict=True)
    chain = tuple(Relation(left, str(op), right) for (left, right), op in links)
    return chain[0] if len(chain) == 1 else Logic("and", chain)


def in_parts(first: tuple[Term, ...], rest: Sequence[Any]) -> Term:
    """`rest` has each further group of arguments, after the ; or | that parts it from those before."""
    parts, signs = list(first), [","] * (len(first) - 1)
    for sign, group in zip(rest[::2], rest[1::2], strict=True):
        parts += group
        signs += [str(sign), *[","] * (len(group) - 1)]
    return Term("parted", tuple(parts), tuple(signs))


def with_derivatives(written: Term, own: Collection[str]) -> Term:
    """Marks each diff to be typeset as a derivative, unless the user has given that name another meaning."""

    def marked(part: Term) -> Term:
        return (
            Term("diff", part.args, "diff")
            if part.op == "name" and part.value == "diff" and part.args
            else part
        )

    return written if "diff" in own else rebuilt(written, marked)


def _function_name(function: Any, bracket: Token) -> str:
    if operand(function).op != "name" or function.args:
        raise Misplaced(_PRODUCT, bracket.start_pos)
    return str(function.value)


def _comparisons(word: str, parts: tuple[Term | Proposition, ...]) -> tuple[Proposition, ...]:
    for part in parts:
        if isinstance(part, Term):
            raise InputError(f"'{word}' takes comparisons, and {as_text(operand(part))} compares nothing.")
    return tuple(part for part in parts if not isinstance(part, Term))


def _logic(op: Any, parts: tuple[Term | Proposition, ...]) -> Logic:
    return _shallow(Logic(op, _comparisons(op, parts)))


def _shallow(logic: Logic) -> Logic:
    if _logic_depth(logic) > MAX_LOGIC_DEPTH:
        raise InputError(f"The statement's logic is nested more than {MAX_LOGIC_DEPTH} deep.")
    return logic


def _logic_depth(proposition: Proposition) -> int:
    return 1 + max(map(_logic_depth, proposition.parts)) if isinstance(proposition, Logic) else 0


@v_args(inline=True)
class Reader(Transformer[Token, Any]):
    """One method for each rule. Operators come between their operands in `parts`."""

    def iff(self, *parts: Any) -> Logic:
        return _logic("iff", parts)

    def implies(self, *parts: Any) -> Logic:
        return _logic("implies", parts)

    def disjunction(self, *parts: Any) -> Logic:
        return _logic("or", parts)

    def conjunction(self, *parts: Any) -> Logic:
        return _logic("and", parts)

    def negated(self, *parts: Any) -> Logic:
        return _logic("not", parts)

    def comparison(self, *parts: Any) -> Proposition:
        return chained(parts)

    def sum(self, first: Any, *parts: Any) -> Term:
        return operand(add([operand(first), *map(self.signed, parts[::2], parts[1::2])]))

    def product(self, first: Any, *parts: Any) -> Term:
        factors = zip(parts[::2], map(operand, parts[1::2]), strict=True)
        return operand(mul([operand(first), *(x if op == "*" else x**-1 for op, x in factors)]))

    def signed(self, sign: Token, part: Any) -> Term:
        return operand(part) if sign == "+" else -operand(part)

    def power(self, base: Any, exponent: Any) -> Term:
        return operand(Term("power", (operand(base), operand(exponent))))

    def applied(self, function: Any, bracket: Token, arguments: tuple[Term, ...]) -> Term:
        return operand(named(_function_name(function, bracket), *arguments))

    def parted(self, function: Any, bracket: Token, first: tuple[Term, ...], *rest: Any) -> Term:
        return operand(named(_function_name(function, bracket), in_parts(first, rest)))

    def reduced(self, function: Any, bracket: Token, body: Any, *loops: Term) -> Term | Logic:
        name = _function_name(function, bracket)
        if name in ("all", "any"):
            return _shallow(looping.quantified(name, _comparisons(name, (body,))[0], loops))
        if name not in looping.REDUCTIONS:
            cause = unsupported(name) or "Only sum, mean, max, min, all and any take a 'for'."
            raise Misplaced(cause, (bracket.start_pos or 0) - len(name))
        return operand(looping.over(name, operand(body), loops))

    def new_array(self, body: Any, *loops: Term) -> Term:
        return operand(looping.over("list", operand(body), loops))

    def loop(self, index: Token, size: Any, *filters: Any) -> Term:
        return looping.loop(str(index), size and operand(size), _comparisons("if", filters))

    def indexed(self, array: Any, indices: tuple[Term, ...]) -> Term:
        return operand(Term("indexed", (operand(array), *indices)))

    def arguments(self, *parts: Any) -> tuple[Term, ...]:
        return tuple(map(operand, parts))

    def decimal(self, digits: Token) -> Term:
        require_digits(digits)
        return number(int(digits)) if digits.isdigit() else Term("decimal", value=str(digits))

    def name(self, word: Token) -> Term:
        return named(str(word))

    def bracketed(self, bracket: Token, inside: Any) -> Any:
        return inside

    def barred(self, opening: Token, inside: Any, closing: Token) -> Term:
        return self.absolute(inside)

    def absolute(self, inside: Any) -> Term:
        return operand(abs(operand(inside)))

    def listed(self, cells: tuple[Term, ...]) -> Term:
        return operand(Term("list", cells))
