"""LaTeX between $ signs, turned into the plain text that it means. What could mean two things is refused."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedToken, v_args

from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.errors import InputError, pointing_at, shorten
from featproof.symbolic.language import latex_logic, syntax
from featproof.symbolic.language.built_in import FUNCTIONS, built_in_names
from featproof.symbolic.language.characters import as_plain
from featproof.symbolic.language.latex_doubts import require_one_reading, without_idle_braces
from featproof.symbolic.language.latex_layout import with_claims_joined
from featproof.symbolic.language.latex_source import regular
from featproof.symbolic.language.latex_tokens import Names, require_built_in, tokens
from featproof.symbolic.language.limits import require_length
from featproof.symbolic.language.printing import as_text, signed
from featproof.symbolic.language.statements import Logic, Proposition, with_sides
from featproof.symbolic.language.syntax import Misplaced, operand
from featproof.symbolic.language.terms import ONE, Term, mul, named, rebuilt
from featproof.symbolic.language.unsupported import unsupported

_GRAMMAR = r"""
?start: implication | implication _IFF implication -> iff
?implication: disjunction | disjunction _IMPLIES implication -> implies
?disjunction: conjunction (_OR conjunction)*
?conjunction: negation (_AND negation)*
?negation: comparison | _NOT negation -> negated
?comparison: sum (RELATION sum)*
           | sum MEMBER OPEN end (_COMMA end)* CLOSE -> member
           | _BEGIN_CASES claim (_ROW claim)* _END_CASES -> system
?end: sum | INFINITY -> infinite | SIGN INFINITY -> infinite
?sum: first (SIGN product)*
?first: product | SIGN product -> signed
product: run (TIMES run)*
run: item+
?item: atom
     | atom HAT script -> raised
     | OPERATOR [_UNDER script] [HAT script] -> operator
?script: NUMBER -> decimal
       | NAME -> name
       | group
?group: _BEGIN sum _END
atom: NUMBER | NAME | FUNCTION
     | OPEN start (_COMMA start)* CLOSE -> brackets
     | group -> grouped
     | FRACTION group group -> fraction
     | _ROOT [ORDER sum CLOSE] group -> root
     | _LEFT_BAR sum _RIGHT_BAR -> bars
     | _BEGIN_MATRIX row (_ROW row)* _END_MATRIX -> matrix
     | _BEGIN_CASES case (_ROW case)* _END_CASES -> cases
row: sum (_CELL sum)*
case: sum _CELL start | sum OTHERWISE
claim: sum (RELATION sum)+ -> comparison

%declare RELATION SIGN TIMES NUMBER NAME FUNCTION OPERATOR OPEN CLOSE ORDER HAT FRACTION
%declare _IFF _IMPLIES _OR _AND _NOT _UNDER _COMMA _BEGIN _END _ROOT _LEFT_BAR _RIGHT_BAR
%declare _BEGIN_MATRIX _END_MATRIX _ROW _CELL _BEGIN_CASES _END_CASES OTHERWISE MEMBER INFINITY STOP
"""
_CASES_ALONE = (
    "A cases block is supported only inside a comparison, and not as a definition or a metric. Write it with "
    "max, min or abs, or put it in the statement."
)
#: Maths inside text inside maths, as in \text{if $a > b$}.
_IN_TEXT = re.compile(r"(\\(?:text|textrm|mbox) ?\{ ?(?:if|when|for) ?)\$([^$]+)\$([.,; ]*)\}")
_MATHS = re.compile(r"\$\$([^$]+)\$\$|\$([^$]+)\$")


def translated(text: str, own: Mapping[str, tuple[str, ...]]) -> str:
    """`own` has the user's names, each with its parameters."""
    with_parameters = (
        x for metric in CATALOGUE.values() if metric.parameters for x in (metric.name, *metric.aliases)
    )
    functions = {*FUNCTIONS, *with_parameters} - set(own) | {name for name in own if own[name]}
    names = Names({*own, *built_in_names()}, functions, own)
    text = _IN_TEXT.sub(r"\1} \2\3", require_length(text).strip())
    if whole := _MATHS.fullmatch(text):
        return _read(whole[1] or whole[2], names)
    return as_plain(_MATHS.sub(lambda maths: f"({_read(maths[1] or maths[2], names)})", text))


def translated_head(text: str) -> str:
    r"""The left side of a definition, such as $F_\beta(x)$, in which each run of letters is one name."""
    latex = regular(text.replace("$", " "))
    try:
        found = tokens(latex, Names())
    except Misplaced as error:
        raise InputError(f"Cannot read {pointing_at(latex, error.place)}. {error.cause}") from None
    return " ".join(")" if token.type == "CLOSE" else token for token in found)


def _read(latex: str, names: Names) -> str:
    latex = regular(latex)
    found: list[Token] = []
    try:
        found = tokens(latex, names)
        return as_text(_parsed(found, latex, names))
    except Misplaced as error:
        place, cause = error.place, error.cause
    for token in found:  # a word such as "floor" is the likelier cause
        if token.type == "NAME" and token not in names.known and (message := unsupported(token)):
            place, cause = token.start_pos or 0, message
    raise InputError(f"Cannot read the LaTeX {pointing_at(latex, place)}. {cause}")


def _parsed(found: list[Token], latex: str, names: Names) -> Term | Proposition:
    has_euler = "e" not in names.own
    for token in found:
        if token.type == "_LEFT_BAR":
            require_built_in("abs", "a pair of bars", names, token.start_pos)
        elif token == "e" and has_euler:
            require_built_in("exp", "e", names, token.start_pos)
    found = without_idle_braces(with_claims_joined(found, latex))
    require_one_reading(found, latex)
    parser = _parser().parse_interactive()
    try:
        for token in found:
            parser.feed_token(token)
        read: Term | Proposition = parser.feed_token(Token("$END", "", len(latex)))
    except UnexpectedToken as error:
        raise Misplaced(_unexpected(error.token), error.token.start_pos) from None
    if isinstance(read, Term) and latex_logic.blocks_in(read):
        raise InputError(_CASES_ALONE)
    if not has_euler:
        return read
    return _with_euler(read) if isinstance(read, Term) else with_sides(read, _with_euler)


def _unexpected(token: Token) -> str:
    if token.type == "INFINITY":
        return "Infinity is supported only as the end of an interval."
    return "This cannot stand here." if token else "It ends too soon. Is a bracket or brace left open?"


def _with_euler(term: Term) -> Term:
    e = named("exp", ONE)

    def exponential(part: Term) -> Term:
        if part.op == "power" and part.args[0] is e:
            return named("exp", part.args[1])
        return e if part is named("e") else part

    return rebuilt(term, exponential)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Reader())


@dataclass(frozen=True)
class _Item:
    """One of several things that stand side by side. `kind` is its token's, or one of BRACKETS, GROUP
    and OTHER.

    `parts` are its value, what its brackets hold, or for an operator its name and then any base.
    """

    kind: str
    place: int | None
    parts: tuple[Any, ...]
    exponent: Term | None = None

    def raising(self, base: Term) -> Term:
        if self.exponent is None:
            return base
        return operand(Term("power", (base, self.exponent)))


@dataclass(frozen=True)
class _Run:
    """Factors side by side. `open_ended` says that the last is an operator with no brackets, as in ln x."""

    factors: list[Any]
    open_ended: bool
    starts_with_operator: bool


@v_args(inline=True)
class _Reader(syntax.Reader):
    def comparison(self, *parts: Any) -> Proposition:
        return latex_logic.by_cases(syntax.chained(parts))

    def system(self, *claims: Proposition) -> Proposition:
        return self.conjunction(*claims) if len(claims) > 1 else claims[0]

    def member(self, x: Term, sign: Token, opening: Token, *rest: Any) -> Proposition:
        *ends, closing = rest
        x, ends = operand(x), list(map(operand, ends))
        endless = latex_logic.INFINITY
        if str(opening) == str(closing) == "{" and not {endless, -endless} & set(ends):
            inside = latex_logic.in_set(x, ends)
        elif (
            "{" not in (opening, closing)
            and len(ends) == 2
            and ends[0] is not endless
            and ends[1] is not -endless
        ):
            inside = latex_logic.in_interval(x, ends[0], ends[1], opening, closing)
        else:
            raise Misplaced(
                r"Write an interval such as [0, 1), or a set such as \{0, 1\}.", opening.start_pos
            )
        inside = latex_logic.by_cases(inside)
        return inside if sign == "in" else Logic("not", (inside,))

    def infinite(self, *parts: Token) -> Term:
        return -latex_logic.INFINITY if parts[0] == "-" else latex_logic.INFINITY

    def case(self, value: Term, condition: Any) -> tuple[Term, Proposition | None]:
        if isinstance(condition, Term):
            raise InputError(f"The condition of a case, {shorten(as_text(condition))}, compares nothing.")
        return operand(value), None if isinstance(condition, Token) else condition

    def cases(self, *rows: tuple[Term, Proposition | None]) -> _Item:
        return _Item("OTHER", None, (operand(latex_logic.cases(rows)),))

    def atom(self, token: Token) -> _Item:
        value = self.decimal(token) if token.type == "NUMBER" else self.name(token)
        return _Item(token.type, token.start_pos, (value,))

    def brackets(self, opening: Token, *inside: Any) -> _Item:
        *parts, closing = inside
        if opening != str(closing):
            raise Misplaced("This bracket is not of the kind that is open.", closing.start_pos)
        return _Item("BRACKETS", opening.start_pos, tuple(parts))

    def grouped(self, inside: Term) -> _Item:
        if operand(inside).op == "add":
            raise InputError(f"Braces do not show in print. Put {shorten(as_text(inside))} in brackets.")
        return _Item("GROUP", None, (inside,))

    def fraction(self, command: Token, above: Term, below: Term) -> _Item:
        return _Item("OTHER", command.start_pos, (operand(mul([operand(above), operand(below) ** -1])),))

    def root(self, opening: Token | None, order: Term | None, closing: Token | None, inside: Term) -> _Item:
        value = (
            named("sqrt", operand(inside)) if order is None else Term("power", (operand(inside), ONE / order))
        )
        return _Item("OTHER", None, (operand(value),))

    def bars(self, inside: Term) -> _Item:
        return _Item("OTHER", None, (self.absolute(inside),))

    def row(self, *cells: Any) -> Term:
        return self.listed(self.arguments(*cells))

    def matrix(self, *rows: Term) -> _Item:
        return _Item("BRACKETS", None, (self.listed(rows),))

    def raised(self, item: _Item, hat: Token, exponent: Term) -> _Item:
        return _Item(item.kind, hat.start_pos, item.parts, operand(exponent))

    def operator(self, name: Token, base: Term | None, hat: Token | None, exponent: Term | None) -> _Item:
        if base is not None and name in ("max", "min"):
            raise Misplaced(f"\\{name} over an index is not supported. List its arguments.", name.start_pos)
        if base is not None and name != "log":
            raise Misplaced(f"\\{name} takes no subscript.", name.start_pos)
        _require_plain_power(exponent, name.start_pos)
        return _Item("OPERATOR", name.start_pos, (str(name), base), exponent)

    def run(self, *items: _Item) -> _Run:
        waiting, factors, open_ended = list(items), [], False
        before: _Item | None = None
        while waiting:
            item = waiting.pop(0)
            if open_ended and item.kind != "OPERATOR":
                raise Misplaced(_HOW_FAR, item.place or items[0].place)
            if before and item.kind == "NUMBER":
                raise Misplaced(r"A number follows a factor with no sign between. Add \cdot.", item.place)
            factor, open_ended = _factor(item, waiting)
            factors.append(factor)
            before = item
        return _Run(factors, open_ended, items[0].kind == "OPERATOR")

    def product(self, first: Any, *parts: Any) -> Any:
        factors, before = list(first.factors), first
        for sign, run in zip(parts[::2], parts[1::2], strict=True):
            if sign == "/" and before.open_ended and not run.starts_with_operator:
                raise Misplaced(_HOW_FAR, sign.start_pos)
            if sign == "/" and len(run.factors) > 1:
                cause = r"It is not clear how much this divides by. Add brackets, or write \frac."
                raise Misplaced(cause, sign.start_pos)
            factors += run.factors if sign == "*" else [operand(run.factors[0]) ** -1]
            before = run
        return operand(mul(map(operand, factors))) if len(factors) > 1 else factors[0]


_HOW_FAR = "It is not clear how far the function reaches. Put its argument in brackets."


def _require_plain_power(exponent: Term | None, place: int | None) -> None:
    """Of a function's name, as in ln²x."""
    if exponent is not None and (exponent.op != "number" or exponent.value < 1):
        raise Misplaced("This may be a power or an inverse. Raise the whole of it, in brackets.", place)


def _factor(item: _Item, waiting: list[_Item]) -> tuple[Any, bool]:
    """The factor that begins with this item, taking what it applies to from `waiting`; and whether it is
    open-ended."""
    if item.kind == "OPERATOR":
        return _operated(item, waiting)
    if item.kind in ("NAME", "FUNCTION") and waiting and waiting[0].kind == "BRACKETS":
        arguments = waiting[0].parts
        is_table = len(arguments) > 1 or operand(arguments[0]).op == "list"
        if item.kind == "FUNCTION" or is_table:
            _require_plain_power(item.exponent, item.place)
            call = operand(named(item.parts[0].value, *map(operand, arguments)))
            return waiting.pop(0).raising(item.raising(call)), False
        if not arguments[0].args and not signed(arguments[0])[0]:
            name = item.parts[0].value
            cause = f"This may be {name} at a value, or a product. Give {name} a parameter, or add \\cdot."
            raise Misplaced(cause, waiting[0].place)
    if len(item.parts) > 1:
        return operand(item.raising(Term("list", tuple(map(operand, item.parts))))), False
    return item.parts[0] if item.exponent is None else item.raising(operand(item.parts[0])), False


def _operated(operator: _Item, waiting: list[_Item]) -> tuple[Term, bool]:
    name, base = operator.parts
    if not waiting or waiting[0].kind == "OPERATOR":
        raise Misplaced(f"\\{name} needs an argument, in brackets.", operator.place)
    item = waiting.pop(0)
    closed = item.kind in ("BRACKETS", "GROUP")
    if closed and item.exponent is not None and name not in ("max", "min"):
        raise Misplaced("This may raise the function or its argument. Add brackets.", item.place)
    arguments = item.parts if closed else (_factor(item, waiting)[0],)
    value = operand(named(name, *map(operand, arguments)))
    if base is not None:
        value = named("log2", *value.args) if base.value == 2 else value / named("log", operand(base))
    return operator.raising(item.raising(value) if closed else value), not closed
