"""For library authors: assertions, checks of your code against exact values and laws, and strategies."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from featproof.functions.check import check
from featproof.numeric.geometry.categorical import CategoricalData
from featproof.numeric.geometry.joint import Joint
from featproof.proofs.deciding.checking import TIME_LIMIT
from featproof.proofs.deciding.scoring_limits import ready_to_scan
from featproof.proofs.properties import conformance, own_measure
from featproof.proofs.properties.strategies import datasets, relabellings, renamings, splits, subsets, tables
from featproof.results.testing import Conformance, LawReport
from featproof.symbolic.language.keywords import Let, Names, setting_of
from featproof.symbolic.typed_metric import MetricLike, find_metric

if TYPE_CHECKING:
    from sympy import Basic

__all__ = [
    "Conformance",
    "LawReport",
    "assert_implements",
    "assert_proved",
    "check_distance",
    "check_implementation",
    "check_measure",
    "datasets",
    "relabellings",
    "renamings",
    "splits",
    "subsets",
    "tables",
]


def assert_proved(
    statement: "str | Basic",
    given: Any = (),
    *,
    let: Let = (),
    real: Names = (),
    count: Names = (),
    random: Names = (),
    empty_cells: bool = False,
    timeout: float = TIME_LIMIT,
) -> None:
    """Fail with the counterexample if `featproof.check` refutes the statement, or with what it tried.

    >>> from featproof.testing import assert_proved
    >>> assert_proved("J <= 1", let="J = tpr - fpr")
    """
    __tracebackhide__ = True
    found = check(
        statement,
        given,
        let=let,
        real=real,
        count=count,
        random=random,
        empty_cells=empty_cells,
        timeout=timeout,
    )
    if not found:
        raise AssertionError(repr(found))


def assert_implements(
    function: Callable[[Any], Any],
    metric: MetricLike,
    *,
    let: Let = (),
    exact_ties: bool = False,
    cases: int = 300,
    max_count: int = 10**12,
    tolerance: float = 1e-7,
    seed: int = 0,
) -> None:
    """Fail with the smallest table found at which `function(table)` is not the metric, rounding apart.

    `exact_ties` also asks for equal values where scores are equal, and for the right sign beside 0.

    >>> from featproof.testing import assert_implements
    >>> assert_implements(lambda table: table[1, 1] / table[:, 1].sum(), "recall", cases=20)
    """
    __tracebackhide__ = True
    demands = conformance.Demands(tolerance, exact_ties, rounding=1e-13)
    if not (found := _conformance(function, metric, let, cases, max_count, demands, seed)):
        raise AssertionError(repr(found))


def check_implementation(
    function: Callable[[Any], Any],
    metric: MetricLike,
    *,
    let: Let = (),
    exact_ties: bool = True,
    cases: int = 300,
    max_count: int = 10**12,
    tolerance: float = 1e-9,
    seed: int = 0,
) -> Conformance:
    """Hold `function(table)`, where the table is the int64 array [[a, b], [c, d]], against the exact score.

    The result lists every kind of fault found, and is false if there is one.

    >>> from featproof.testing import check_implementation
    >>> def precision(table):
    ...     return table[1, 1] / table[1].sum()
    >>> list(check_implementation(precision, "precision", cases=20).faults)
    []
    """
    demands = conformance.Demands(tolerance, exact_ties)
    return _conformance(function, metric, let, cases, max_count, demands, seed)


def _conformance(
    function: Callable[[Any], Any],
    metric: MetricLike,
    let: Let,
    cases: int,
    max_count: int,
    demands: conformance.Demands,
    seed: int,
) -> Conformance:
    chosen = find_metric(metric, setting_of(let))
    ready_to_scan(chosen)
    return Conformance._of(
        conformance.check_implementation(function, chosen, cases, max_count, demands, seed)
    )


def check_measure(
    measure: Callable[[CategoricalData, tuple[str, ...]], Any], *, cases: int = 200, seed: int = 0
) -> LawReport:
    """Run the laws of a feature selection measure on `measure(data, subset)`.

    >>> from featproof.geometry import bayes_risk
    >>> from featproof.testing import check_measure
    >>> bool(check_measure(lambda data, subset: bayes_risk(data.project(subset)), cases=5))
    True
    """
    return LawReport._of(own_measure.check_measure(measure, cases, seed))


def check_distance(
    power: Callable[[Joint, Joint], Any], p: float | str = 1, *, cases: int = 200, seed: int = 0
) -> LawReport:
    """Run the laws of the quotient metric on `power(first, second)`, which gives d_p to the power p.

    >>> import featproof
    >>> from featproof.testing import check_distance
    >>> bool(check_distance(lambda first, second: featproof.distance(first, second).power, cases=5))
    True
    """
    return LawReport._of(own_measure.check_distance(power, p, cases, seed))
