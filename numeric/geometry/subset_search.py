"""A feature subset within a threshold of consistent: by elimination, then by a search for a smaller one."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from featproof.numeric.geometry.coded import Coded
from featproof.numeric.geometry.elimination import Elimination
from featproof.numeric.geometry.exponent import Exponent, is_exact, raised, root
from featproof.numeric.geometry.size_search import SizeSearch, default_budget
from featproof.numeric.geometry.subset_summary import cautions
from featproof.numeric.remedies import remedy
from featproof.symbolic.errors import InputError


@dataclass(frozen=True)
class CurvePoint:
    """How the first `size` picks do on held-out rows. The standard error is that of the risk."""

    size: int
    held_out_risk: float
    standard_error: float
    brier_score: float


@dataclass(frozen=True, repr=False)
class Selection:
    """`columns` counts the features from 0, and `positions` the columns of the user's own table.

    `reachable` is the measure of all features. If it misses the threshold, `reached` is False and the subset
    is one that matches `reachable` instead. The joint search has no threshold, and gives its own measure.

    `smallest` is None unless a smallest subset was asked for, and False if the budget ran out first. No
    subset with fewer than `at_least` features would do. `majority_risk` is the risk with no feature at all.
    Only the joint search has a `curve`, and `all_features` to hold it against.
    """

    target: str
    classes: tuple[str, ...]
    rows: int
    features: int
    p: Exponent
    selected: tuple[str, ...]
    columns: tuple[int, ...]
    positions: tuple[int, ...]
    measure: float
    power: Fraction | None
    bayes_risk: float
    groups: int
    threshold: float
    reachable: float
    bin_edges: dict[str, tuple[float, ...]]
    notes: tuple[str, ...]
    majority_risk: float
    search: Literal["joint", "consistency"] = "consistency"
    reached: bool = True
    evaluations: int = 0
    smallest: bool | None = None
    at_least: int = 0
    held_out_risk: float | None = None
    curve: tuple[CurvePoint, ...] = ()
    all_features: CurvePoint | None = None


@dataclass(frozen=True)
class Found:
    places: list[int]
    at_least: int
    reachable: Fraction
    evaluations: int


@dataclass(frozen=True)
class Search:
    """How to look for a subset. `budget` counts the subsets measured in the search for a `smallest` one."""

    p: Exponent
    threshold: float | None = None
    smallest: bool = False
    budget: int | None = None

    def __post_init__(self) -> None:
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError(f"The threshold must lie between 0 and 1, not {self.threshold}.")

    @property
    def wanted(self) -> Fraction:
        """The threshold on μ_p^p. Without one, the search gets as near to 0 as the features allow."""
        return raised(Fraction(str(self.threshold or 0)), self.p)

    def find(self, coded: Coded, wanted: Fraction) -> Found:
        start, usual = Elimination(coded, self.p, wanted), default_budget(coded.data.rows)
        if self.smallest:
            smaller = SizeSearch(coded, self.p, start, self.budget or usual, len(start.kept))
        elif math.comb(len(start.order), 2) <= usual // 20:
            # Elimination cannot see two features that only tell together, and all pairs are cheap here.
            smaller = SizeSearch(coded, self.p, start, usual, 2)
        else:
            return Found(sorted(start.kept), min(len(start.kept), 1), start.reachable, start.evaluations)
        evaluations = start.evaluations + smaller.evaluations
        return Found(sorted(smaller.best), smaller.at_least, start.reachable, evaluations)


def described(coded: Coded, places: list[int], p: Exponent) -> Selection:
    """The measures of a subset, however it was found."""
    data, groups = coded.data, coded.groups(places)
    names, power = tuple(data.names[place] for place in places), coded.measure_power(groups, p)
    measure = root(power, p)
    return Selection(
        target=data.target.name,
        classes=data.target.classes,
        rows=data.rows,
        features=len(coded.codes),
        p=p,
        selected=names,
        columns=tuple(places),
        positions=tuple(data.positions[place] for place in places),
        measure=measure,
        power=power if is_exact(p) else None,
        bayes_risk=float(coded.measure_power(groups, 1)),
        groups=int(groups.max()) + 1,
        threshold=measure,
        reachable=measure,
        bin_edges={name: edges for name, edges in coded.edges.items() if name in names},
        notes=data.notes,
        majority_risk=int(data.rows - data.target.totals.max()) / data.rows,
    )


def select(coded: Coded, search: Search) -> Selection:
    p, threshold = search.p, search.threshold
    found = search.find(coded, search.wanted)
    subset, reachable = described(coded, found.places, p), root(found.reachable, p)
    reached = threshold is None or found.reachable <= search.wanted
    smallest = found.at_least == len(found.places) if search.smallest else None

    notes = [*subset.notes, *cautions(coded, found.places, subset.groups, p)]
    if not reached:
        notes.append(
            f"No subset reaches the threshold {threshold:g}: all features together reach "
            f"{reachable:.6g}. The subset shown reaches that."
        )
    if smallest is False:
        notes.append(f"The budget ran out, so a smaller subset may exist.{remedy('Raise it', 'budget')}")
    return replace(
        subset,
        threshold=reachable if threshold is None else threshold,
        reachable=reachable,
        reached=reached,
        evaluations=found.evaluations,
        notes=tuple(notes),
        smallest=smallest,
        at_least=found.at_least,
    )
