"""A metric whose parameters stay symbolic: values that they may take, and the metrics to hold it against."""

import random
from dataclasses import replace
from fractions import Fraction

from featproof.proofs.deciding.checking import decide
from featproof.proofs.deciding.time_limit import within
from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.statements import Kind, Relation, Statement
from featproof.symbolic.language.terms import ONE, ZERO, variable
from featproof.symbolic.metric import Metric

Values = dict[str, Fraction]
GATE = ("featproof.proofs.deciding.gate",)
#: At a value such as 0, 1 or 2, a formula is often another metric as well. These are tried before those.
_UNUSUAL = tuple(map(Fraction, ("7/3", "3/7", "5/7", "2/11", "10/7", "31/3", "-3/7", "-7/3")))
_GUESSES = 50


def rivals(metric: Metric) -> list[Metric]:
    """The catalogue, and each of its metrics that has a parameter, with one of this metric's in its place."""
    found = list(CATALOGUE.values())
    for usual in (x for x in CATALOGUE.values() if len(x.parameters) == 1):
        ((key, _),) = usual.parameters
        for name in metric.free:
            found.append(
                replace(usual.at({key: variable(name)}, f"{usual.name}({name})"), given=metric.given)
            )
    return found


def allowed_values(metric: Metric, seconds: float) -> Values:
    """One value of each free parameter, such that they meet the conditions."""
    if not metric.free:
        return {}
    variables: tuple[tuple[str, Kind], ...] = tuple((name, "real") for name in metric.free)
    conditions = tuple(map(str, metric.given))
    # Its counterexamples are the values that meet the conditions.
    absurd = Statement("0 == 1", variables, Relation(ZERO, "==", ONE), metric.given, conditions)
    if values := within(seconds, _unusual_counterexample, absurd, imports=GATE):
        return values
    if found := decide(absurd, seconds).counterexample:
        return {name: Fraction(found.values[name]) for name in metric.free}
    raise InputError(f"No rational values were found that meet the conditions {', '.join(conditions)}.")


def _unusual_counterexample(statement: Statement) -> Values | None:
    from featproof.proofs.deciding.gate import refutes  # only the helper process loads the checker

    choice = random.Random(0).choice
    guesses = ({name: choice(_UNUSUAL) for name, _ in statement.variables} for _ in range(_GUESSES))
    return next((values for values in guesses if refutes(statement, values)), None)


def scope_notes(metric: Metric) -> tuple[str, ...]:
    if not metric.free:
        return ()
    names = ", ".join(metric.free)
    given = f" with {' and '.join(map(str, metric.given))}" if metric.given else ""
    return (
        f"What is proved holds for all real {names}{given}. A counterexample is at one value, and at another "
        f"the answer may differ; set a value with --let.",
    )
