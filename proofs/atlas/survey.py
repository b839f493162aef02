"""Working out everything that the atlas shows. Nothing is stored between runs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from featproof.numeric.scans.pairs import PairCount
from featproof.numeric.scans.unique_splits import every_split
from featproof.proofs.atlas.contours import Contour, contours
from featproof.proofs.deciding.checking import decide
from featproof.proofs.deciding.side_by_side import side_by_side
from featproof.proofs.deciding.time_limit import within
from featproof.proofs.deciding.verdicts import Verdict
from featproof.proofs.properties.likeness import Family, families
from featproof.proofs.properties.metric_properties import PROPERTIES, Property, decide_property
from featproof.proofs.properties.profiles import Witness, worst_pair
from featproof.proofs.properties.stating import Score, stated
from featproof.symbolic.language.statements import Logic, Relation, Statement
from featproof.symbolic.language.terms import as_term
from featproof.symbolic.metric import Metric

#: Negatives and positives: equal classes, and unequal ones.
CLASS_SIZES = ((50, 50), (80, 20))
CELL_SECONDS = 10.0
COUNTING_SECONDS = 300.0


@dataclass(frozen=True)
class AtSizes:
    """A metric over all splits of a data set with these class sizes."""

    sizes: tuple[int, int]
    pairs: int
    misordered: int
    undecided: int
    rate: float
    worst_regret: float
    worst_pair: Witness | None
    contours: tuple[Contour, ...] = field(metadata={"json": False})


@dataclass(frozen=True)
class Entry:
    """`within_range` is the verdict on the bounds that the metric declares, if it has any."""

    metric: Metric
    properties: dict[str, Property]
    within_range: Verdict | None
    at_sizes: tuple[AtSizes, ...]


@dataclass(frozen=True)
class Survey:
    entries: tuple[Entry, ...]
    families: tuple[Family, ...]
    seconds: float

    @property
    def tally(self) -> Counter[str]:
        return Counter(cell.verdict for entry in self.entries for cell in entry.properties.values())


def survey(metrics: Sequence[Metric], seconds: float, jobs: int) -> Survey:
    places = [(metric, key) for metric in metrics for key in PROPERTIES]
    cells = side_by_side(
        lambda place: decide_property(place[0], place[1], seconds), places, "Deciding cells", jobs
    )
    decided = dict(zip(places, cells, strict=True))
    ranges = side_by_side(lambda metric: _within_range(metric, seconds), metrics, "Checking ranges", jobs)
    counted = side_by_side(
        lambda metric: within(COUNTING_SECONDS, _at_each_size, metric), metrics, "Counting misorderings", jobs
    )
    entries = (
        Entry(metric, {key: decided[metric, key] for key in PROPERTIES}, bounded, at_sizes)
        for metric, bounded, at_sizes in zip(metrics, ranges, counted, strict=True)
    )
    return Survey(tuple(entries), tuple(families(metrics, seconds, jobs)), seconds)


def range_statement(metric: Metric) -> Statement | None:
    score, (low, high) = Score(metric), metric.range
    bounds = [] if low is None else [Relation(as_term(low), "<=", score())]
    bounds += [] if high is None else [Relation(score(), "<=", as_term(high))]
    return stated([score], Logic("and", tuple(bounds)) if bounds[1:] else bounds[0]) if bounds else None


def _within_range(metric: Metric, seconds: float) -> Verdict | None:
    statement = range_statement(metric)
    return decide(statement, seconds) if statement else None


def _at_each_size(metric: Metric) -> tuple[AtSizes, ...]:
    found = []
    for sizes in CLASS_SIZES:
        count = PairCount(metric, every_split(sizes))
        worst, pairs = worst_pair(count), count.splits.pairs
        regret = (worst.correct[1] - worst.correct[0]) / sum(sizes) if worst else 0.0
        counts = pairs, count.misordered, count.settled.undecided
        found.append(
            AtSizes(sizes, *counts, count.misordered / pairs, regret, worst, contours(metric, sizes))
        )
    return tuple(found)
