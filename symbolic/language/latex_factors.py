"""Things that stand side by side in LaTeX: which are factors, and which are a function's arguments."""

from dataclasses import dataclass
from typing import Any

from featproof.symbolic.language.printing import signed
from featproof.symbolic.language.syntax import Misplaced, operand
from featproof.symbolic.language.terms import Term, named

HOW_FAR = "It is not clear how far the function reaches. Put its argument in brackets."


@dataclass(frozen=True)
class Item:
    """One of several things that stand side by side. `kind` is its token's, or one of BRACKETS, GROUP,
    ENTRY, DERIVATIVE, OTHER, and LOOSE_SUM for a sum over an index whose last factor is free of the index.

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
class Run:
    """Factors side by side. `open_ended` says that the last is an operator with no brackets, as in ln x.

    `may_end_sooner` says that it is a LOOSE_SUM, which has one value only as long as nothing divides by it.
    """

    factors: list[Any]
    open_ended: bool
    starts_with_operator: bool
    may_end_sooner: bool


def require_plain_power(exponent: Term | None, place: int | None) -> None:
    """Of a function's name, as in ln²x."""
    if exponent is not None and (exponent.op != "number" or exponent.value < 1):
        raise Misplaced("This may be a power or an inverse. Raise the whole of it, in brackets.", place)


def factor_at(item: Item, waiting: list[Item]) -> tuple[Any, bool]:
    """The factor that begins with this item, taking what it applies to from `waiting`; and whether it is
    open-ended."""
    if item.kind == "OPERATOR":
        return _operated(item, waiting)
    if item.kind in ("NAME", "FUNCTION") and waiting and waiting[0].kind == "BRACKETS":
        arguments = waiting[0].parts
        is_table = len(arguments) > 1 or operand(arguments[0]).op in ("list", "parted")
        if item.kind == "FUNCTION" or is_table:
            require_plain_power(item.exponent, item.place)
            call = operand(named(item.parts[0].value, *map(operand, arguments)))
            return waiting.pop(0).raising(item.raising(call)), False
        if not arguments[0].args and not signed(arguments[0])[0]:
            name = item.parts[0].value
            cause = f"This may be {name} at a value, or a product. Give {name} a parameter, or add \\cdot."
            raise Misplaced(cause, waiting[0].place)
    if item.kind == "DERIVATIVE" and waiting and waiting[0].kind == "BRACKETS":
        raise Misplaced(r"This may be the derivative at a value, or a product. Add \cdot.", waiting[0].place)
    if len(item.parts) > 1:
        return operand(item.raising(Term("list", tuple(map(operand, item.parts))))), False
    return item.parts[0] if item.exponent is None else item.raising(operand(item.parts[0])), False


def _operated(operator: Item, waiting: list[Item]) -> tuple[Term, bool]:
    name, base = operator.parts
    if not waiting or waiting[0].kind == "OPERATOR":
        raise Misplaced(f"\\{name} needs an argument, in brackets.", operator.place)
    item = waiting.pop(0)
    if item.kind == "LOOSE_SUM":
        raise Misplaced(HOW_FAR, item.place)
    closed = item.kind in ("BRACKETS", "GROUP")
    if closed and item.exponent is not None and name not in ("max", "min"):
        raise Misplaced("This may raise the function or its argument. Add brackets.", item.place)
    arguments = item.parts if closed else (factor_at(item, waiting)[0],)
    value = operand(named(name, *map(operand, arguments)))
    if base is not None:
        value = named("log2", *value.args) if base.value == 2 else value / named("log", operand(base))
    return operator.raising(item.raising(value) if closed else value), not closed
