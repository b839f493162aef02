"""A metric's derivation, with each step put through the prover and the checker."""

from dataclasses import dataclass, field
from itertools import pairwise

from sympy import Expr

from featproof.proofs.deciding.checking import decide
from featproof.proofs.deciding.time_limit import Stopped, within
from featproof.proofs.deciding.verdicts import Outcome, Verdict, combined
from featproof.symbolic.algebra.derivation import derivation, shortest_form
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language.definitions import read_definitions
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.statements import NOTHING_DECLARED, Relation, Setting, Statement
from featproof.symbolic.language.terms import Term
from featproof.symbolic.metric import Metric

_NOT_IN_JSON = {"json": False}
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
    """`closed_form` is in N, p, q and m. `closed_term`, the form to print, uses r if that is shorter."""

    metric: str
    summary: str
    steps: tuple[DerivationStep, ...]
    closed_form: Expr
    verdict: Outcome
    closed_term: Term = field(metadata=_NOT_IN_JSON)
    given: tuple[str, ...] = ()


def derive(
    metric: Metric, seconds: float, setting: Setting = NOTHING_DECLARED, given: tuple[str, ...] = ()
) -> Derivation:
    around = parse_statement("0 == 0", given, setting)

    def equal(text: str, left: Term, right: Term) -> Verdict:
        goal = Relation(left, "==", right)
        return decide(Statement(text, around.variables, goal, around.assumptions, given), seconds)

    if metric.domain:
        _require_real(metric, equal(metric.name, metric.term, metric.term))
    try:
        forms = within(seconds, derivation, metric)
    except Stopped as stopped:
        raise InputError(f"Simplifying {shorten(metric.name)} was stopped by {stopped}.") from None
    chain = [metric.term, *(form.in_counts for form in forms)]
    outcomes = [equal(metric.name, before, after).verdict for before, after in pairwise(chain)]
    steps = tuple(
        DerivationStep(form.reason, form.expression, outcome, form.term, form.where)
        for form, outcome in zip(forms, outcomes, strict=True)
    )
    renamed = not read_definitions(setting).keys().isdisjoint("abcdNpqmr")
    return Derivation(
        metric=metric.name,
        summary=metric.summary + (_RENAMED if renamed else ""),
        steps=steps,
        closed_form=steps[-1].expression,
        verdict=combined(outcomes),
        closed_term=shortest_form(forms),
        given=given,
    )


def _require_real(metric: Metric, verdict: Verdict) -> None:
    if found := verdict.counterexample:
        others = "".join(
            f", {name} = {value}" for name, value in found.values.items() if name not in list("abcd")
        )
        raise InputError(
            f"{metric.name} is not a real number at the table {found.table}{others}: {found.not_real}. "
            "Leave such values out with --given."
        )
