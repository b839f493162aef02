"""A metric's derivation, with each step put through the prover and the checker."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, TypeVar

from sympy import Expr

from featproof.proofs.deciding.checking import decide
from featproof.proofs.deciding.time_limit import Stopped, within
from featproof.proofs.deciding.verdicts import Outcome, combined
from featproof.proofs.tactics.trees import Kinds
from featproof.symbolic.algebra.class_forms import ClassDerivation
from featproof.symbolic.algebra.derivation import Form, derivation, shortest_form, simpler_in_counts
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language.binders import is_scalar
from featproof.symbolic.language.definitions import read_definitions
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import NOTHING_DECLARED, Array, Kind, Relation, Setting, Statement
from featproof.symbolic.language.terms import ZERO, Term
from featproof.symbolic.metric import Metric, formula_metric

_NOT_IN_JSON = {"json": False}
T = TypeVar("T")
_MOMENTS = "Shuffling keeps the margins, and TP is hypergeometric. Put in the mean of each power of TP"
_REAL: Kind = "real"
_RENAMED = " The derivation uses the built-in names, in which a, b, c, d are TN, FN, FP, TP."


@dataclass(frozen=True)
class DerivationStep:
    """`verdict` is on this expression being equal to the one before, or for the first, to the metric.

    `term` is the expression as it is shown, and `where` gives the meaning of the variables that it brings in.
    """

    reason: str
    expression: Expr
    verdict: Outcome
    term: Term = field(metadata=_NOT_IN_JSON)
    where: tuple[Relation, ...] = field(default=(), metadata=_NOT_IN_JSON)


@dataclass(frozen=True, repr=False)
class Derivation:
    """`closed_form` is in N, p, q and m. `closed_term`, the form to print, uses r if that is shorter.

    With `classes` both are sums over a table of any size, in the shares that the steps define.
    """

    metric: str
    summary: str
    steps: tuple[DerivationStep, ...]
    closed_form: Expr
    verdict: Outcome
    closed_term: Term = field(metadata=_NOT_IN_JSON)
    given: tuple[str, ...] = ()
    classes: bool = False


def derive(
    metric: Metric, seconds: float, setting: Setting = NOTHING_DECLARED, given: tuple[str, ...] = ()
) -> Derivation:
    typed = parse_statement("0 == 0", given, setting)
    around = Statement(metric.name, typed.variables, typed.goal, typed.assumptions, given)
    _require_real(metric, around, seconds)
    if is_scalar(metric.term):
        forms = _in_time(seconds, derivation, metric)
    else:
        closed = _in_time(seconds, _without_shuffling, metric, around.variables)
        _require_real(closed, around, seconds)
        first, *others = _in_time(seconds, derivation, closed)
        forms = [replace(first, reason=_MOMENTS), *others]
    steps = _checked(forms, [metric.term, *(form.in_counts for form in forms)], around, seconds)
    renamed = not read_definitions(setting).keys().isdisjoint("abcdNpqmr")
    return Derivation(
        metric=metric.name,
        summary=metric.summary + (_RENAMED if renamed else ""),
        steps=steps,
        closed_form=steps[-1].expression,
        verdict=combined(step.verdict for step in steps),
        closed_term=shortest_form(forms),
        given=given,
    )


def derive_for_classes(metric: Metric, seconds: float) -> Derivation:
    """Each step is proved for all numbers of branches and classes at once."""
    way = ClassDerivation(metric)
    given = tuple(map(str, metric.given))

    def about(kinds: Mapping[str, Kind], *arrays: Array) -> Statement:
        variables = (*kinds.items(), *dict.fromkeys(metric.free, _REAL).items())
        return Statement(metric.name, variables, Relation(ZERO, "=="), metric.given, given, arrays=arrays)

    _require_real(metric, about(dict.fromkeys("abcd", "count")), seconds)
    forms = _in_time(seconds, _class_forms, metric)
    sizes: dict[str, Kind] = {x.value: "size" for x in way.counts.sizes if x.op == "variable"}
    chain = [way.definition, *(way.in_counts(form.term) for form in forms)]
    steps = _checked(forms, chain, about(sizes, way.counts), seconds)
    return Derivation(
        metric=metric.name,
        summary=f"{metric.summary} {way.about}",
        steps=steps,
        closed_form=steps[-1].expression,
        verdict=combined(step.verdict for step in steps),
        closed_term=steps[-1].term,
        given=given,
        classes=True,
    )


def _class_forms(metric: Metric) -> list[Form]:
    return ClassDerivation(metric).forms()


def _without_shuffling(metric: Metric, kinds: Kinds) -> Metric:
    from featproof.proofs.tactics.shuffles.moments import closed_form  # only the helper process loads tactics

    if (term := closed_form(metric.term, kinds)) is None:
        raise InputError(
            f"No closed form was found for {shorten(metric.name)}. There is one where the formula inside "
            "shuffled is a polynomial in TP once the margins are fixed. check may still prove a bound on it."
        )
    return formula_metric(f"The closed form of {metric.name}", simpler_in_counts(term))


def _in_time(seconds: float, find: Callable[..., T], metric: Metric, *arguments: Any) -> T:
    try:
        return within(seconds, find, metric, *arguments)
    except Stopped as stopped:
        raise InputError(f"Simplifying {shorten(metric.name)} was stopped by {stopped}.") from None


def _checked(
    forms: Sequence[Form], chain: Sequence[Term], around: Statement, seconds: float
) -> tuple[DerivationStep, ...]:
    """`chain` is the metric and then each form, written out. `around` has their variables and conditions."""
    steps = []
    for form, (before, after) in zip(forms, pairwise(chain), strict=True):
        outcome = decide(replace(around, goal=Relation(before, "==", after)), seconds).verdict
        steps.append(DerivationStep(form.reason, form.expression, outcome, form.term, form.where))
    return tuple(steps)


def _require_real(metric: Metric, around: Statement, seconds: float) -> None:
    is_real = replace(around, goal=Relation(metric.term, "==", metric.term))
    if metric.domain and (found := decide(is_real, seconds).counterexample):
        others = "".join(
            f", {name} = {value}" for name, value in found.values.items() if name not in list("abcd")
        )
        raise InputError(
            f"{metric.name} is not a real number at the table {found.table}{others}: {found.not_real}. "
            "Leave such values out with --given."
        )
