"""Finding a metric from whatever the user passed: a name, a typed formula or a SymPy expression."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias, Union

from featproof.symbolic.catalogue import named
from featproof.symbolic.counts import COUNTS
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language import syntax
from featproof.symbolic.language.binders import OPAQUE, is_scalar
from featproof.symbolic.language.formula import parse_formula, parse_statement
from featproof.symbolic.language.kinks import has_kinks
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.scope import Scope
from featproof.symbolic.language.statements import NOTHING_DECLARED, Relation, Setting, relations
from featproof.symbolic.language.terms import Term, subterms
from featproof.symbolic.metric import Metric, formula_metric

if TYPE_CHECKING:
    from sympy import Expr

MetricLike: TypeAlias = Union[str, Metric, "Expr"]


def find_metric(metric: MetricLike, setting: Setting = NOTHING_DECLARED, given: Sequence[str] = ()) -> Metric:
    """A metric that can score a table. `given` holds conditions on the parameters that stay symbolic."""
    found = read_metric(metric, setting)
    if not is_scalar(found.term):
        raise InputError(
            f"{shorten(found.name)} holds a mean under shuffling, which only check and derive take. "
            "Where derive finds its closed form, use that here."
        )
    if found.has_kinks:
        raise InputError(
            f"{shorten(found.name)} holds a derivative that may have a kink. Only check and derive take it."
        )
    if not given:
        return found
    conditions = parse_statement("0 == 0", tuple(given), setting).assumptions
    for text, condition in zip(given, conditions, strict=True):
        sides = [x.difference for x in relations(condition)]
        if not is_scalar(*sides) or not set(COUNTS).isdisjoint(subterms(*sides)):
            raise InputError(
                f"Here a condition is on parameters that --real declares, and {shorten(text)} is not. "
                "For a claim about only some tables, use check."
            )
    return replace(found, given=conditions)


def read_metric(metric: MetricLike, setting: Setting = NOTHING_DECLARED) -> Metric:
    """A catalogue metric takes its parameters from the setting, or as arguments: f_beta(2).

    A formula may hold `shuffled`. Nothing is evaluated, and the parser's limits bound the work.
    """
    if isinstance(metric, Metric):
        return metric
    if not isinstance(metric, str) and not hasattr(metric, "free_symbols"):
        raise InputError(f"A metric is a name, a formula or a SymPy expression, not {type(metric).__name__}.")
    return _read(metric.strip() if isinstance(metric, str) else as_text(metric), setting)


@lru_cache(maxsize=256)
def _read(text: str, setting: Setting) -> Metric:
    scope, name = Scope(setting), text.lower().replace("-", "_")
    if scope.declared.has_sizes:
        raise InputError("Here --real declares single numbers. Only check takes arrays.")
    is_formula = all(part in scope.known() for part in text.split("-")) and "-" in text  # as f-beta may be
    if not (is_formula or scope.is_own(text) or scope.is_own(name)) and (declared := named(name)):
        keys = (key for key, _ in declared.parameters if scope.is_own(key))
        return declared.at({key: parse_formula(key, setting) for key in keys})
    source = scope.source(text)
    term, written = parse_formula(text, setting), syntax.read(source)
    if any(part.op in OPAQUE - {"shuffled", "bound"} for part in subterms(term)):
        raise InputError(f"{shorten(text)} is not a formula in a, b, c, d alone. Only check takes it.")
    text = source if "$" in text else text  # LaTeX is echoed as it was read
    if isinstance(written, Term) and written.op == "name" and not scope.is_own(written.value):
        declared = named(written.value)
        if declared and len(written.args) == len(declared.parameters):
            pairs = zip(declared.parameters, written.args, strict=True)
            return declared.at({key: scope.written_out(value, source) for (key, _), value in pairs}, text)
    is_kinked = isinstance(written, Term) and has_kinks(scope.proposition(Relation(written, "=="), source))
    return replace(formula_metric(text, term), has_kinks=is_kinked)
