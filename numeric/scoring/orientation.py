"""Which branch of a split is called 0 is arbitrary, so a split is scored by its better orientation."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from featproof.numeric.scoring.kernels import Kernel, kernel
from featproof.symbolic.algebra.guarded import guarded
from featproof.symbolic.algebra.normal_form import NormalForm
from featproof.symbolic.counts import BRANCHES_SWAPPED
from featproof.symbolic.language.terms import Term, largest, substitute, subterms
from featproof.symbolic.metric import Formula, Metric
from featproof.symbolic.tables import Table

#: A longer formula, or one with a higher power, is scored both ways without first asking whether they agree.
MAX_COMPARED_PARTS, MAX_COMPARED_POWER = 80, 8


@dataclass(frozen=True)
class _BothWays:
    metric: Metric

    def __call__(self, table: Table) -> Term:
        mirror = Table.of(branch.counts for branch in reversed(table.rows))
        return largest([self.metric.over(table), self.metric.over(mirror)])


@lru_cache(maxsize=256)
def oriented(metric: Metric, classes: int = 2) -> Metric:
    """The metric itself if it is shown to treat its branches alike; else the larger of its two readings."""
    metric.require_splits_of(classes)
    scorer = kernel(metric, classes)
    if scorer.treats_branches_alike or (classes == 2 and not _changes(scorer) and _proved_alike(metric.term)):
        return metric
    both = _BothWays(metric)
    definition = Formula(both(Table.of_variables(2, 2))) if isinstance(metric.definition, Formula) else both
    return replace(metric, definition=definition, parameters=(), two_branches=True, any_square=False)


def split_kernel(metric: Metric, classes: int = 2) -> Kernel:
    """The kernel that scores a data set's splits."""
    return kernel(oriented(metric, classes), classes)


def orientation_notes(metric: Metric, classes: int = 2) -> tuple[str, ...]:
    if oriented(metric, classes) == metric:
        return ()
    changes = "changes" if _changes(kernel(metric, classes)) else "may change"
    return (
        f"{metric.name} {changes} when the branches swap, so each split is scored by its better orientation.",
    )


def _changes(scorer: Kernel) -> bool:
    """Whether one of a few seeded tables certainly scores otherwise than its mirror image."""
    counts = np.random.default_rng(0).integers(1, 40, (scorer.classes, 2, 64))
    (_, low, high), (_, mirror_low, mirror_high) = scorer.floats(counts), scorer.floats(counts[:, ::-1])
    return bool(np.any((low > mirror_high) | (high < mirror_low)))


def _proved_alike(term: Term) -> bool:
    powers: dict[Term, float] = {}
    for part in subterms(term):
        own = 1.0
        if part.op == "power":
            own = max(abs(part.args[1].value), 1) if part.args[1].op == "number" else math.inf
        powers[part] = own * max((powers[x] for x in part.args), default=1)
    if len(powers) > MAX_COMPARED_PARTS or powers[term] > MAX_COMPARED_POWER:
        return False
    mirror = substitute(term, BRANCHES_SWAPPED)
    try:
        return NormalForm().is_zero(guarded(term) - guarded(mirror))
    except (NotImplementedError, ZeroDivisionError, ValueError):
        return False
