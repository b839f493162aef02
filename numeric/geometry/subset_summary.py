"""The measures of one feature subset of a data set."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy.special import entr

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Target
from featproof.numeric.geometry.coded import Coded
from featproof.numeric.geometry.exponent import Exponent, is_exact, root
from featproof.numeric.geometry.measures import nearest_consistent
from featproof.numeric.geometry.sparse_codes import SparseCodes
from featproof.numeric.remedies import remedy

MAX_LISTED_CELLS = 10_000


@dataclass(frozen=True, repr=False)
class Measurement:
    """`power` is the exact μ_p^p (μ itself for p = ∞), and None where p is not whole.

    `entropy_sum` is Example 3's sum of H(class | feature), which can be above 0 for a consistent subset.
    """

    target: str
    rows: int
    features: tuple[str, ...]
    p: Exponent
    measure: float
    power: Fraction | None
    bayes_risk: float
    groups: int
    conditional_entropy: float
    entropy_sum: float
    nearest_consistent: list[list[Fraction]] | None
    bin_edges: dict[str, tuple[float, ...]]
    notes: tuple[str, ...]


def measure(coded: Coded, p: Exponent) -> Measurement:
    data, groups = coded.data, coded.groups(coded.codes)
    power, count = coded.measure_power(groups, p), int(groups.max()) + 1
    listed = count * len(data.target.classes) <= MAX_LISTED_CELLS
    nearest = nearest_consistent(coded.joint(groups), p) if listed else None
    notes = [*data.notes, *cautions(coded, list(coded.codes), count, p)]
    if not listed:
        notes.append(
            f"The nearest consistent table is not listed: it has more than {MAX_LISTED_CELLS:,} cells."
        )
    elif nearest is None:
        notes.append(
            "No consistent table of mass 1 is nearest: for 1 < p < inf the distance μ_p is not attained."
        )
    return Measurement(
        target=data.target.name,
        rows=data.rows,
        features=tuple(data.names[place] for place in coded.codes),
        p=p,
        measure=root(power, p),
        power=power if is_exact(p) else None,
        bayes_risk=float(coded.measure_power(groups, 1)),
        groups=count,
        conditional_entropy=_conditional_entropy(groups, data.target.codes),
        entropy_sum=sum(_entropy_given(codes, data.target) for codes in coded.codes.stored.values()),
        nearest_consistent=nearest,
        bin_edges=coded.edges,
        notes=tuple(notes),
    )


def cautions(coded: Coded, places: list[int], groups: int, p: Exponent) -> list[str]:
    """Ways in which a small measure can mislead."""
    rows, notes = coded.data.rows, []
    for place in places:
        if rows >= 20 and (distinct := int(coded.codes[place].max()) + 1) > rows / 2:
            notes.append(
                f"{coded.data.names[place]!r} has {distinct:,} values in {rows:,} rows, so like an ID it "
                f"makes any subset look consistent.{remedy('Leave it out', 'ignore')}"
            )
    if rows >= 20 and groups > rows / 4:
        notes.append(
            f"These features cut {rows:,} rows into {groups:,} groups. With so few rows in a group, the risk "
            "on these rows is low whatever their labels, and says little about new ones."
        )
    if p > 1:
        notes.append(
            "For p > 1, fragmentation lowers the measure: noise with n values multiplies it by n^-(1-1/p). "
            "Read it beside the Bayesian risk and the number of groups."
        )
    return notes


def _entropy_given(column: Array | SparseCodes, target: Target) -> float:
    if not isinstance(column, SparseCodes):
        return _conditional_entropy(column, target.codes)
    counts = column.class_counts(target.codes, target.totals)
    sizes = counts.sum(axis=1, keepdims=True)
    return float((sizes * entr(counts / sizes))[counts > 0].sum() / column.length / np.log(2))


def _conditional_entropy(groups: Array, labels: Array) -> float:
    classes = int(labels.max()) + 1
    cells, counts = np.unique(groups.astype(np.int64) * classes + labels, return_counts=True)
    sizes = np.bincount(groups)[cells // classes]
    return float((sizes * entr(counts / sizes)).sum() / len(labels) / np.log(2))
