"""Scoring by what a user typed, under the time limit and the memory cap.

Single tables are scored in the helper process. A data set is too large to send there, so the formula is
first tried there on a few tables: what the scan adds grows only with the data.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from featproof.numeric.scoring.kernels import both_branches
from featproof.numeric.scoring.orientation import split_kernel
from featproof.proofs.deciding.time_limit import Stopped, TimeLimit, require_time_limit, within
from featproof.symbolic.catalogue import CATALOGUE
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.metric import Formula, Metric

T = TypeVar("T")
SECONDS = 30.0


def bounded(seconds: float, function: Callable[..., T], metric: Metric, *arguments: Any) -> T:
    """`function(metric, *arguments)`: in the helper process, unless the metric is wholly our own."""
    require_time_limit(seconds)
    if not _is_typed(metric):
        return function(metric, *arguments)
    try:
        return within(seconds, function, metric, *arguments)
    except Stopped as stopped:
        raise InputError(f"Scoring by {shorten(metric.name)} was stopped by {stopped}.") from None


@lru_cache(maxsize=256)
def ready_to_scan(metric: Metric) -> Metric:
    try:
        if _is_typed(metric):
            within(SECONDS, _rehearse, metric)
    except Stopped as stopped:
        cause = f"a time limit of {SECONDS:g} s" if isinstance(stopped, TimeLimit) else stopped
        raise InputError(f"Preparing {shorten(metric.name)} for a scan was stopped by {cause}.") from None
    return metric


def _is_typed(metric: Metric) -> bool:
    """Whether a user's text went into it, as its formula or as a parameter."""
    usual = CATALOGUE.get(metric.name)
    changed = bool(metric.parameters) and (usual is None or usual.parameters != metric.parameters)
    return changed or isinstance(metric.definition, Formula)


def _rehearse(metric: Metric) -> None:
    """Score a table with each pattern of empty cells. Only a data set's own tables can get it refused."""
    scorer, totals = split_kernel(metric), np.array([1009, 613])
    for left in ((211, 97), (0, 97), (211, 0), (1009, 97), (211, 613), (0, 613), (1009, 0)):
        counts = both_branches(np.array(left)[:, None], totals)
        with suppress(InputError):
            scorer.require_real(counts)
            scorer.bounds(counts)
    with suppress(InputError):
        scorer.exact(((211, 97), (798, 516)))
