"""A metric's profile: its properties, the metrics that rank like it, and what its misorderings cost."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from featproof.numeric.scans.pairs import PairCount
from featproof.numeric.scans.unique_splits import MAX_CELLS, every_split
from featproof.numeric.scoring.kernels import Rows
from featproof.numeric.scoring.orientation import orientation_notes
from featproof.proofs.deciding.scoring_limits import ready_to_scan
from featproof.proofs.deciding.side_by_side import side_by_side
from featproof.proofs.deciding.time_limit import Stopped
from featproof.proofs.properties.likeness import identify
from featproof.proofs.properties.metric_properties import PROPERTIES, Property, decide_property
from featproof.proofs.properties.parameters import Values, rivals, scope_notes
from featproof.proofs.properties.stating import Score
from featproof.symbolic.errors import InputError
from featproof.symbolic.metric import Metric

PROPERTY_SECONDS = 10.0
SEARCH_ROWS = 24


@dataclass(frozen=True)
class Witness:
    """The metric scores `preferred` strictly higher, though it classifies fewer rows rightly."""

    preferred: Rows
    more_accurate: Rows
    scores: tuple[str, str]
    correct: tuple[int, int]
    examples: int


@dataclass(frozen=True, repr=False)
class Profile:
    """Each of `ranks_like` is proved to order any two tables of the same class sizes as this metric does.

    `ranks_unlike` has two tables for each metric that does not, and `ranks_undecided` are neither.

    The counts are None for a formula that is not a real number on some split of these sizes, or that has a
    symbolic parameter. `unlike_at` then has that parameter's value for each of `ranks_unlike`.
    """

    metric: str
    properties: dict[str, Property]
    sizes: tuple[int, int]
    unique_splits: int
    pairs: int
    misordered: int | None = None
    undecided: int | None = None
    rate: float | None = None
    worst_regret_in_examples: int | None = None
    worst_regret: float | None = None
    worst_pair: Witness | None = None
    smallest_pair: Witness | None = None
    ranks_like: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    ranks_unlike: dict[str, tuple[Rows, Rows]] = field(default_factory=dict)
    ranks_undecided: tuple[str, ...] = ()
    unlike_at: dict[str, Values] = field(default_factory=dict)
    about: Metric = field(kw_only=True, metadata={"json": False})


def properties(
    metric: Metric, seconds: float = PROPERTY_SECONDS, keys: Iterable[str] = PROPERTIES, jobs: int = -1
) -> dict[str, Property]:
    keys = list(keys)
    found = side_by_side(lambda key: decide_property(metric, key, seconds), keys, "Checking properties", jobs)
    return dict(zip(keys, found, strict=True))


def profile(metric: Metric, sizes: tuple[int, int], seconds: float = PROPERTY_SECONDS) -> Profile:
    if min(sizes) < 1 or (sizes[0] + 1) * (sizes[1] + 1) > MAX_CELLS:
        raise InputError(
            f"Class sizes must be at least 1, with a product of at most {MAX_CELLS:,}; got {sizes}."
        )
    splits, found = every_split(sizes), properties(metric, seconds)
    described = Profile(
        metric.name, found, sizes, len(splits), splits.pairs, notes=scope_notes(metric), about=metric
    )
    return _with_misorderings(_with_likeness(described, metric, seconds), metric)


def _noting(described: Profile, note: str) -> Profile:
    return replace(described, notes=(*described.notes, note))


def _with_likeness(described: Profile, metric: Metric, seconds: float) -> Profile:
    try:
        found = identify(metric, seconds)
    except InputError as error:
        return _noting(described, f"{error} It is not compared with the catalogue.")
    except Stopped as stopped:
        return _noting(described, f"Comparing it with the catalogue was stopped by {stopped}.")
    itself = [x.name for x in rivals(metric) if Score(x)() is Score(metric)()]
    return replace(
        described,
        ranks_like=tuple(name for name in found.ranks_like if name not in itself),
        unlike_at=found.unlike_at,
        ranks_unlike=found.ranks_unlike,
        ranks_undecided=found.undecided,
    )


def _with_misorderings(described: Profile, metric: Metric) -> Profile:
    if metric.free:
        return _noting(described, "Misorderings are counted only where each parameter has a value.")
    try:
        count = PairCount(ready_to_scan(metric), every_split(described.sizes))
    except InputError as error:
        return _noting(described, f"{error} Its misorderings are not counted.")
    notes, worst = [*described.notes, *orientation_notes(metric, 2)], worst_pair(count)
    try:
        if not (smallest := smallest_misordering(metric)):
            notes.append(f"No misordered pair was found among data sets of up to {SEARCH_ROWS} rows.")
    except InputError as error:
        smallest = None
        notes.append(f"{error} The search for its smallest misordering ended there.")
    regret = worst.correct[1] - worst.correct[0] if worst else 0
    return replace(
        described,
        misordered=count.misordered,
        undecided=count.settled.undecided,
        rate=count.misordered / max(described.pairs, 1),
        worst_regret_in_examples=regret,
        worst_regret=regret / sum(described.sizes),
        worst_pair=worst,
        smallest_pair=smallest,
        notes=tuple(notes),
    )


def worst_pair(count: PairCount) -> Witness | None:
    for pair in count.worst(1):
        first, second = count.splits.tables(np.array(pair))
        scores = count.kernel.decimal(first, 10), count.kernel.decimal(second, 10)
        correct = int(count.splits.correct[pair[0]]), int(count.splits.correct[pair[1]])
        return Witness(first, second, scores, correct, int(count.splits.totals.sum()))
    return None


def smallest_misordering(metric: Metric) -> Witness | None:
    sizes = (
        (rows - positives, positives) for rows in range(2, SEARCH_ROWS + 1) for positives in range(1, rows)
    )
    return next(filter(None, (worst_pair(PairCount(metric, every_split(size))) for size in sizes)), None)
