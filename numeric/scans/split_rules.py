"""Saying what a split is: a threshold, a category against the rest, or missing values alone."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Dataset


class Kind(IntEnum):
    THRESHOLD = 0
    MISSING_RIGHT = 1
    MISSING_LEFT = 2
    CATEGORY = 3


_MISSING_GO: dict[int, str] = {Kind.MISSING_LEFT: " or missing", Kind.MISSING_RIGHT: ", not missing"}


class Cut(NamedTuple):
    """A split of the feature at `place`: between the values `low` and `high`, or of the category `low`."""

    place: int
    kind: int
    low: Any
    high: Any


@dataclass(frozen=True)
class Cuts:
    """Many cuts, as arrays."""

    place: Array
    kind: Array
    low: Array
    high: Array

    def take(self, which: Any) -> "Cuts":
        return Cuts(self.place[which], self.kind[which], self.low[which], self.high[which])

    def unpack(self) -> list[Cut]:
        return list(map(Cut, self.place.tolist(), self.kind.tolist(), self.low.tolist(), self.high.tolist()))


def threshold(cut: Cut) -> float | None:
    """A number t with low ≤ t < high: the midpoint, in few digits if they stay close to it."""
    low, high = cut.low, cut.high
    if cut.kind == Kind.CATEGORY or high != high:
        return None
    middle = low / 2 + high / 2
    short = float(f"{middle:.7g}")
    if low <= short < high and abs(short - middle) <= (high / 2 - low / 2) / 8:
        return short
    return middle if low <= middle < high else low  # type: ignore[no-any-return]


def in_own_units(cut: Cut, data: Dataset) -> Cut:
    """The cut between the column's own values, where the scans saw codes for them."""
    scale = data.scales.get(cut.place)
    return cut._replace(low=scale.number(cut.low), high=scale.number(cut.high)) if scale else cut


def goes_left(cut: Cut, values: Array) -> Array:
    missing = values != values
    if cut.kind == Kind.CATEGORY:
        return missing if cut.low != cut.low else values == cut.low  # type: ignore[no-any-return]
    if cut.high != cut.high:
        return ~missing  # type: ignore[no-any-return]
    return (values <= threshold(cut)) | (missing & (cut.kind == Kind.MISSING_LEFT))  # type: ignore[no-any-return]


def describe(cut: Cut, data: Dataset, limit: float | None) -> str:
    """The condition for branch 0, given the cut's `threshold`."""
    if cut.kind == Kind.CATEGORY:
        return f"is {category_name(cut.low, cut.place, data)}"
    if limit is None:
        return "is not missing"
    if not (scale := data.scales.get(cut.place)):
        text = _number(limit)
    else:
        text = _number(threshold(in_own_units(cut, data))) if scale.kind == "numbers" else scale.name(cut.low)
    return f"<= {text}{_MISSING_GO.get(cut.kind, '')}"


def category_name(value: float, place: int, data: Dataset) -> str:
    if value != value:
        return "missing"
    names = data.categories.get(place)
    return names[int(value)] if names else _number(value)


def _number(value: float | None) -> str:
    return repr(value).removesuffix(".0")
