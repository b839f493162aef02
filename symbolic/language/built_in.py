"""The names that need no definition, beside those of the catalogue's metrics."""

from collections.abc import Callable

from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.counts import NAMES
from featproof.symbolic.language import terms
from featproof.symbolic.language.terms import Term, log, xlogx

QUANTITIES = {**NAMES, "pi": terms.PI}
FUNCTIONS: dict[str, Callable[..., Term]] = {
    "log": log,
    "ln": log,
    "log2": lambda x: log(x) / log(2),
    "exp": terms.exp,
    "sqrt": terms.sqrt,
    "abs": abs,
    "min": lambda *parts: terms.smallest(parts),
    "max": lambda *parts: terms.largest(parts),
    "H": lambda x: -(xlogx(x) + xlogx(1 - x)) / log(2),
    "probit": terms.probit,
}
#: Functions of more than numbers, each with an example. Their names are free for a user's own variables.
FORMS = {
    "delta": "delta(i, j)",
    "transpose": "transpose(C)",
    "macro": "macro(f1, C)",
    "micro": "micro(f1, C)",
    "weighted": "weighted(f1, C)",
    "shuffled": "shuffled(gini)",
    "diff": "diff(f1, FP), or diff(f1, FP, 2) for the second derivative",
    "sum": "sum(x[i] for i in n)",
    "mean": "mean(x[i] for i in n)",
    "all": "all(x[i] > 0 for i in n)",
    "any": "any(x[i] > 0 for i in n)",
}
#: Those of them that take a formula as a whole, and not its value at the table in hand.
OF_FORMULAS = ("macro", "micro", "weighted", "shuffled", "diff")


def built_in_names() -> list[str]:
    aliases = (alias for metric in CATALOGUE.values() for alias in metric.aliases)
    return [*QUANTITIES, *FUNCTIONS, *CATALOGUE, *aliases]
