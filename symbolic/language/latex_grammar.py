"""The grammar of LaTeX's tokens. It gives the terms that the same formula has in plain text."""

from functools import cache
from typing import Any

from lark import Lark, Token, v_args

from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language import latex_logic, latex_ranges, looping, syntax
from featproof.symbolic.language.latex_factors import HOW_FAR, Item, Run, factor_at, require_plain_power
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Logic, Proposition
from featproof.symbolic.language.syntax import Misplaced, operand
from featproof.symbolic.language.terms import ONE, Term, mul, named, subterms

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
     | BIG _UNDER limits [HAT script] reach -> big
     | FRACTION _BEGIN DIFFERENTIAL [HAT script] _END _BEGIN by+ _END reach -> derivative_of
reach: run (TIMES run)*
limits: NAME -> one_index
      | _BEGIN start (_COMMA start)* _END
by: DIFFERENTIAL NAME [HAT script]
?script: NUMBER -> decimal
       | NAME -> name
       | group
?group: _BEGIN sum _END
atom: NUMBER | NAME | FUNCTION
     | OPEN start (_COMMA start)* CLOSE -> brackets
     | OPEN start (_COMMA start)* (PARTING arguments)+ CLOSE -> parted_brackets
     | atom _UNDER _BEGIN arguments _END -> entry
     | FRACTION _BEGIN DIFFERENTIAL [HAT script] product _END _BEGIN by+ _END -> derivative
     | group -> grouped
     | FRACTION group group -> fraction
     | _ROOT [ORDER sum CLOSE] group -> root
     | _LEFT_BAR sum _RIGHT_BAR -> bars
     | _BEGIN_MATRIX row (_ROW row)* _END_MATRIX -> matrix
     | _BEGIN_CASES case (_ROW case)* _END_CASES -> cases
arguments: sum (_COMMA sum)*
row: sum (_CELL sum)*
case: sum _CELL start | sum OTHERWISE
claim: sum (RELATION sum)+ -> comparison

%declare RELATION SIGN TIMES NUMBER NAME FUNCTION OPERATOR OPEN CLOSE ORDER HAT FRACTION
%declare _IFF _IMPLIES _OR _AND _NOT _UNDER _COMMA _BEGIN _END _ROOT _LEFT_BAR _RIGHT_BAR
%declare _BEGIN_MATRIX _END_MATRIX _ROW _CELL _BEGIN_CASES _END_CASES OTHERWISE MEMBER INFINITY STOP
%declare BIG DIFFERENTIAL PARTING
"""


@cache
def parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Reader())


@v_args(inline=True)
class _Reader(syntax.Reader):
    def comparison(self, *parts: Any) -> Proposition:
        return latex_logic.by_cases(syntax.chained(parts))

    def sum(self, first: Any, *parts: Any) -> Term:
        total, indices = super().sum(first, *parts), set[str]()
        for sign, before, term in zip(parts[::2], (first, *parts[1::2]), parts[1::2], strict=False):
            indices.update(part.value for part in subterms(before) if part.op == "loop")
            if any(part.op == "name" and part.value in indices for part in subterms(term)):
                cause = "The sum before this sign may reach over it, since its index follows. Add brackets."
                raise Misplaced(cause, sign.start_pos)
        return total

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

    def cases(self, *rows: tuple[Term, Proposition | None]) -> Item:
        return Item("OTHER", None, (operand(latex_logic.cases(rows)),))

    def atom(self, token: Token) -> Item:
        value = self.decimal(token) if token.type == "NUMBER" else self.name(token)
        return Item(token.type, token.start_pos, (value,))

    def brackets(self, opening: Token, *inside: Any) -> Item:
        *parts, closing = inside
        if opening != str(closing):
            raise Misplaced("This bracket is not of the kind that is open.", closing.start_pos)
        return Item("BRACKETS", opening.start_pos, tuple(parts))

    def parted_brackets(self, opening: Token, *inside: Any) -> Item:
        *parts, closing = inside
        first = next(place for place, part in enumerate(parts) if isinstance(part, Token))
        return self.brackets(opening, syntax.in_parts(self.arguments(*parts[:first]), parts[first:]), closing)

    def entry(self, array: Item, indices: tuple[Term, ...]) -> Item:
        if len(array.parts) > 1 or array.kind not in ("NAME", "FUNCTION", "BRACKETS"):
            raise Misplaced("Only an array takes a subscript.", array.place)
        return Item("ENTRY", array.place, (self.indexed(array.parts[0], indices),))

    def one_index(self, name: Token) -> tuple[Term]:
        return (self.name(name),)

    def limits(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    def reach(self, first: Run, *parts: Any) -> tuple[Term, list[Any]]:
        """The product that follows the sign of a sum, and its factors."""
        body = _without_cases(self.product(first, *parts))
        return body, [factor for run in (first, *parts[1::2]) for factor in run.factors]

    def big(self, sign: Token, below: Any, hat: Token | None, above: Term | None, reach: Any) -> Item:
        body, factors = reach
        loops = latex_ranges.loops(below, above and operand(above), sign.start_pos)
        indices = {named(loop.value) for loop in loops}
        may_end_sooner = len(factors) > 1 and indices.isdisjoint(subterms(factors[-1]))
        if may_end_sooner and sign in ("max", "min"):
            raise Misplaced(HOW_FAR, sign.start_pos)
        kind = "LOOSE_SUM" if may_end_sooner else "OTHER"
        return Item(kind, sign.start_pos, (operand(looping.over(str(sign), body, loops)),))

    def by(self, sign: Token, name: Token, hat: Token | None, order: Term | None) -> tuple[Term, Term]:
        return self.name(name), order or ONE

    def derivative(self, command: Token, sign: Token, hat: Any, order: Any, formula: Any, *by: Any) -> Item:
        orders = [times for _, times in by]
        if any(x.op != "number" for x in orders) or sum(x.value for x in orders) != (order or ONE).value:
            raise Misplaced("The orders above and below the line do not agree.", command.start_pos)
        formula = _without_cases(formula)
        for variable, times in reversed(by):
            formula = named("diff", formula, variable, *([] if times is ONE else [times]))
        return Item("DERIVATIVE", command.start_pos, (operand(formula),))

    def derivative_of(self, command: Token, sign: Token, hat: Any, order: Any, *rest: Any) -> Item:
        *by, (formula, factors) = rest
        if len(factors) > 1:
            raise Misplaced(HOW_FAR, command.start_pos)
        return self.derivative(command, sign, hat, order, formula, *by)

    def grouped(self, inside: Term) -> Item:
        if operand(inside).op == "add":
            raise InputError(f"Braces do not show in print. Put {shorten(as_text(inside))} in brackets.")
        return Item("GROUP", None, (inside,))

    def fraction(self, command: Token, above: Term, below: Term) -> Item:
        return Item("OTHER", command.start_pos, (operand(mul([operand(above), operand(below) ** -1])),))

    def root(self, opening: Token | None, order: Term | None, closing: Token | None, inside: Term) -> Item:
        value = (
            named("sqrt", operand(inside)) if order is None else Term("power", (operand(inside), ONE / order))
        )
        return Item("OTHER", None, (operand(value),))

    def bars(self, inside: Term) -> Item:
        return Item("OTHER", None, (self.absolute(inside),))

    def row(self, *cells: Any) -> Term:
        return self.listed(self.arguments(*cells))

    def matrix(self, *rows: Term) -> Item:
        return Item("BRACKETS", None, (self.listed(rows),))

    def raised(self, item: Item, hat: Token, exponent: Term) -> Item:
        return Item(item.kind, hat.start_pos, item.parts, operand(exponent))

    def operator(self, name: Token, base: Term | None, hat: Token | None, exponent: Term | None) -> Item:
        if base is not None and name != "log":
            raise Misplaced(f"\\{name} takes no subscript.", name.start_pos)
        require_plain_power(exponent, name.start_pos)
        return Item("OPERATOR", name.start_pos, (str(name), base), exponent)

    def run(self, *items: Item) -> Run:
        waiting, factors, open_ended = list(items), [], False
        before: Item | None = None
        while waiting:
            item = waiting.pop(0)
            if open_ended and item.kind != "OPERATOR":
                raise Misplaced(HOW_FAR, item.place or items[0].place)
            if before and item.kind == "NUMBER":
                raise Misplaced(r"A number follows a factor with no sign between. Add \cdot.", item.place)
            factor, open_ended = factor_at(item, waiting)
            factors.append(factor)
            before = item
        return Run(factors, open_ended, items[0].kind == "OPERATOR", items[-1].kind == "LOOSE_SUM")

    def product(self, first: Any, *parts: Any) -> Any:
        factors, before = list(first.factors), first
        for sign, run in zip(parts[::2], parts[1::2], strict=True):
            if sign == "/" and before.open_ended and not run.starts_with_operator:
                raise Misplaced(HOW_FAR, sign.start_pos)
            if sign == "/" and (len(run.factors) > 1 or run.may_end_sooner):
                cause = r"It is not clear how much this divides by. Add brackets, or write \frac."
                raise Misplaced(cause, sign.start_pos)
            factors += run.factors if sign == "*" else [operand(run.factors[0]) ** -1]
            before = run
        return operand(mul(map(operand, factors))) if len(factors) > 1 else factors[0]


def _without_cases(part: Any) -> Term:
    if latex_logic.blocks_in(operand(part)):
        raise InputError("A cases block is not supported under a sum or a derivative.")
    return operand(part)
