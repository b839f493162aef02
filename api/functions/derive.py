"""Deriving a metric's closed form."""

from typing import Any

from featproof.proofs.deciding import checking, deriving
from featproof.proofs.deciding.time_limit import require_time_limit
from featproof.results.derivation import Derivation
from featproof.symbolic.language.keywords import Let, Names, setting_of, texts_of
from featproof.symbolic.typed_metric import MetricLike, find_metric, read_metric


def derive(
    metric: MetricLike,
    *,
    classes: bool = False,
    let: Let = (),
    real: Names = (),
    given: Any = (),
    timeout: float = checking.TIME_LIMIT,
) -> Derivation:
    """The way from a metric's definition to its closed form in (p, q, m), each step proved.

    With `classes` it leads to sums over any number of classes, and of branches where the metric allows.
    `let` holds definitions, `real` the parameters that stay symbolic, and `given` conditions on them.

    >>> import featproof
    >>> featproof.derive("recall").closed_form
    (-m - p*q + 1)/(1 - m)
    """
    require_time_limit(timeout)
    setting = setting_of(let, real)
    if classes:
        chosen = find_metric(metric, setting, texts_of(given))
        return Derivation._of(deriving.derive_for_classes(chosen, timeout))
    return Derivation._of(deriving.derive(read_metric(metric, setting), timeout, setting, texts_of(given)))
