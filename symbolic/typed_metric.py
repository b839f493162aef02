"""Finding a metric from whatever the user passed: a name, a typed formula or a SymPy expression."""

from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias, Union

from featproof.symbolic.catalogue import named
from featproof.symbolic.errors import InputError
from featproof.symbolic.language import syntax
from featproof.symbolic.language.formula import parse_formula
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.scope import Scope
from featproof.symbolic.language.statements import NOTHING_DECLARED, Setting
from featproof.symbolic.language.terms import Term
from featproof.symbolic.metric import Metric, formula_metric

if TYPE_CHECKING:
    from sympy import Expr

MetricLike: TypeAlias = Union[str, Metric, "Expr"]


def find_metric(metric: MetricLike, setting: Setting = NOTHING_DECLARED) -> Metric:
    """A catalogue metric takes its parameters from the setting, or as arguments: f_beta(2).

    Nothing is evaluated, and the parser's limits bound the work.
    """
    if isinstance(metric, Metric):
        return metric
    if not isinstance(metric, str) and not hasattr(metric, "free_symbols"):
        raise InputError(f"A metric is a name, a formula or a SymPy expression, not {type(metric).__name__}.")
    return _read(metric.strip() if isinstance(metric, str) else as_text(metric), setting)


@lru_cache(maxsize=256)
def _read(text: str, setting: Setting) -> Metric:
    scope, name = Scope(setting), text.lower().replace("-", "_")
    is_formula = all(part in scope.known() for part in text.split("-")) and "-" in text  # as f-beta may be
    if not (is_formula or scope.is_own(text) or scope.is_own(name)) and (declared := named(name)):
        keys = (key for key, _ in declared.parameters if scope.is_own(key))
        return declared.at({key: parse_formula(key, setting) for key in keys})
    source = scope.source(text)
    term, written = parse_formula(text, setting), syntax.read(source)
    text = source if "$" in text else text  # LaTeX is echoed as it was read
    if isinstance(written, Term) and written.op == "name" and not scope.is_own(written.value):
        declared = named(written.value)
        if declared and len(written.args) == len(declared.parameters):
            pairs = zip(declared.parameters, written.args, strict=True)
            return declared.at({key: scope.written_out(value, source) for (key, _), value in pairs}, text)
    return formula_metric(text, term)
