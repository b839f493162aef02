"""The keywords that declare names around a formula, as people pass them."""

import re
import sys
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any, TypeAlias

from featproof.symbolic.errors import InputError
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Setting

#: One definition such as "J = tpr - fpr", several, or a mapping such as {"J": "tpr - fpr", "beta": 2}.
Let: TypeAlias = str | Iterable[str] | Mapping[str, Any]
#: "u,v", or ["u", "v"]. An array has its sizes in brackets: "C[K,K]".
Names: TypeAlias = str | Iterable[str]


def setting_of(
    let: Let = (), real: Names = (), count: Names = (), empty_cells: bool = False, random: Names = ()
) -> Setting:
    if isinstance(let, Mapping):
        let = [f"{name} = {body if isinstance(body, Real) else text_of(body)}" for name, body in let.items()]
    return Setting(texts_of(let), _names(real), _names(count), bool(empty_cells), _names(random))


def texts_of(formulas: Any) -> tuple[str, ...]:
    several = isinstance(formulas, Iterable) and not isinstance(formulas, str)
    return tuple(map(text_of, formulas if several else [formulas]))


def text_of(formula: Any) -> str:
    """Text as it is, and what SymPy holds as text."""
    if isinstance(formula, str):
        return formula
    sympy = sys.modules.get("sympy")
    if isinstance(formula, bool) or (sympy and isinstance(formula, sympy.logic.boolalg.BooleanAtom)):
        raise InputError(
            f"Python or SymPy has already reduced this to {formula}. Pass it as text, or write "
            "sympy.Eq(left, right, evaluate=False) for ==, and likewise Ne, Le, Lt, Ge or Gt."
        )
    if sympy and isinstance(formula, sympy.Basic):
        return as_text(formula)
    raise InputError(
        f'A statement, a condition or a definition is text such as "gini >= 0", or a SymPy relation; '
        f"not {type(formula).__name__}."
    )


def _names(names: Names) -> tuple[str, ...]:
    """A comma or a space parts two names, but not inside the brackets of C[K, K]."""
    return tuple(name for text in texts_of(names) for name in re.findall(r"(?:\[[^][]*\]|[^\s,])+", text))
