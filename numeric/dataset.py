"""A data set as the scans see it: groups of columns of numbers, class codes, and exact weights."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any, Literal

import numpy as np
import scipy.sparse

from featproof.numeric.arrays import Array, dense_ranks
from featproof.numeric.scoring.kernels import ONE
from featproof.symbolic.errors import InputError

MAX_WEIGHT = 1e100


@dataclass(frozen=True)
class Columns:
    """Features that share a type: a dense or CSC matrix, and each column's place among all features."""

    values: Any
    places: Array
    categorical: bool = False

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.values, np.ndarray)

    def take(self, which: Any) -> "Columns":
        return Columns(self.values[:, which], self.places[which], self.categorical)


@dataclass(frozen=True)
class Target:
    """Each row's class code and weight. A weight is its whole number here times `unit`, exactly."""

    codes: Array
    classes: tuple[str, ...]
    name: str = "y"
    weights: Array | None = None
    unit: Fraction = ONE
    #: Each row's group, numbered from 0, where rows come in groups that must stay together.
    subjects: Array | None = None

    @property
    def positive(self) -> str | None:
        """The class that a metric of a 2×2 table takes as positive."""
        return self.classes[1] if len(self.classes) == 2 else None

    def at_rows(self, rows: Array) -> "Target":
        weights = None if self.weights is None else self.weights[rows]
        subjects = None if self.subjects is None else dense_ranks(self.subjects[rows])
        return replace(self, codes=self.codes[rows], weights=weights, subjects=subjects)

    def subject_classes(self) -> Array:
        """Each group's commonest class."""
        assert self.subjects is not None
        counts = scipy.sparse.csr_array((np.ones(len(self.codes)), (self.subjects, self.codes)))
        return np.asarray(counts.argmax(axis=1))

    @cached_property
    def members(self) -> list[Array]:
        """The rows of each class."""
        order = np.argsort(self.codes.astype(np.min_scalar_type(len(self.classes))), kind="stable")
        return np.split(order, np.cumsum(np.bincount(self.codes, minlength=len(self.classes)))[:-1])

    @cached_property
    def totals(self) -> Array:
        if self.weights is None:
            return np.array([len(rows) for rows in self.members])
        return np.array([self.weights[rows].sum() for rows in self.members], dtype=self.weights.dtype)

    @cached_property
    def entry_codes(self) -> Array:
        """Each row's code, then each class's own, in the smallest type that holds them."""
        classes = len(self.classes)
        return np.concatenate(
            [self.codes, np.arange(classes)], dtype=np.min_scalar_type(classes), casting="unsafe"
        )

    @property
    def limb_bits(self) -> int:
        return 62 - len(self.codes).bit_length()

    @cached_property
    def limbs(self) -> Array:
        """The weights in int64 digits of base 2^limb_bits, lowest first, indexed (limb, row).

        Sums over rows are taken limb by limb. They fit, and are never carried over to the next limb.
        """
        if self.weights is None:
            return np.ones((1, len(self.codes)), dtype=np.int64)
        shifts = range(0, int(self.weights.max()).bit_length(), self.limb_bits)
        return np.array(
            [(self.weights >> shift) & (2**self.limb_bits - 1) for shift in shifts], dtype=np.int64
        )

    @cached_property
    def limb_totals(self) -> Array:
        """Indexed (limb, class)."""
        if self.weights is None:
            return self.totals[None]
        return np.stack([self.limbs[:, rows].sum(axis=1) for rows in self.members], axis=1)

    def from_limbs(self, sums: Array) -> Array:
        """Sums of limbs, which run along the first axis, as whole numbers of the same type as `totals`."""
        limbs = sums.astype(self.totals.dtype, copy=False)
        return reduce(lambda high, low: (high << self.limb_bits) + low, limbs[::-1])  # type: ignore[no-any-return]

    def weighted(self, weights: Array) -> "Target":
        """With positive float weights, as the exact rationals that they are."""
        if weights.max() > MAX_WEIGHT or weights.min() < 1 / MAX_WEIGHT:
            raise InputError(
                f"Sample weights must be 0, or lie between {1 / MAX_WEIGHT:g} and {MAX_WEIGHT:g}."
            )
        distinct, which = np.unique(weights, return_inverse=True)
        exact = [weight.as_integer_ratio() for weight in distinct.tolist()]
        factor, scale = math.gcd(*(above for above, _ in exact)), max(below for _, below in exact)
        whole = np.array([above // factor * (scale // below) for above, below in exact], dtype=object)
        unit = Fraction(factor, scale)
        fits = whole[-1] * len(weights) < 2**40
        return replace(self, weights=(whole.astype(np.int64) if fits else whole)[which], unit=unit)


@dataclass(frozen=True)
class Scale:
    """What the codes 0, 1, 2, … of an ordered column stand for, where floats cannot hold its values.

    `levels` are the values, in order: times, ordered categories or large integers. `numbers` has each as a
    threshold gives it: in seconds (from 1970, or from midnight), as its code, or as itself.
    """

    kind: Literal["times", "categories", "numbers"]
    levels: Any
    numbers: Array

    def name(self, code: float) -> str:
        name = str(self.levels[int(code)])
        return name.removesuffix(" 00:00:00") if self.kind == "times" else name

    def number(self, code: float) -> float:
        return code if code != code else self.numbers.item(int(code))


@dataclass(frozen=True)
class Dataset:
    """Features and a class, ready to score. NaN marks a missing value.

    `categories` names the codes of a column with no order, and `scales` those of a column with one.
    """

    names: tuple[str, ...]
    groups: tuple[Columns, ...] = field(repr=False)
    target: Target = field(repr=False)
    categories: dict[int, tuple[str, ...]] = field(default_factory=dict, repr=False)
    notes: tuple[str, ...] = ()
    #: Each feature's column in the user's own table, from 0, counting the target and what was left out.
    positions: tuple[int, ...] = field(default=(), repr=False)
    scales: dict[int, Scale] = field(default_factory=dict, repr=False)
    #: The places of features that look like IDs, and that the user did not ask for by name.
    identifiers: tuple[int, ...] = field(default=(), repr=False)

    @property
    def places(self) -> Array:
        """The places of the features that are there, in order."""
        return np.sort(np.concatenate([group.places for group in self.groups]))

    @property
    def categorical(self) -> set[int]:
        """The places of the features whose values have no order."""
        return {place for group in self.groups if group.categorical for place in group.places.tolist()}

    @property
    def rows(self) -> int:
        return len(self.target.codes)

    @property
    def cells(self) -> int:
        """The number of values stored."""
        return sum(group.values.size for group in self.groups)

    def blocks(self, cells: int) -> Iterator[Columns]:
        """The columns, in blocks of about this many stored cells."""
        for group in self.groups:
            width = group.values.shape[1]
            if group.is_sparse:
                used = group.values.indptr[1:] + len(self.target.classes) * np.arange(1, width + 1)
                cuts = np.flatnonzero(np.diff(used // cells, prepend=-1)).tolist()
            else:
                cuts = list(range(0, width, max(cells // self.rows, 1)))
            for start, stop in zip(cuts, [*cuts[1:], width], strict=False):
                yield group.take(slice(start, stop))

    def at_rows(self, rows: Array) -> "Dataset":
        groups = tuple(replace(group, values=group.values[rows]) for group in self.groups)
        return replace(self, groups=groups, target=self.target.at_rows(rows))

    def only(self, places: Sequence[int] | Array) -> "Dataset":
        """With only these features' columns; each keeps its place."""
        if len(places) == len(self.names):
            return self
        groups = (group.take(np.isin(group.places, places)) for group in self.groups)
        return replace(self, groups=tuple(group for group in groups if len(group.places)))

    def columns(self) -> Iterator[tuple[int, Array, bool]]:
        """Each feature's place, its values, and whether it is categorical."""
        for group in self.groups:
            step = max(2**22 // self.rows, 1)
            for start in range(0, len(group.places), step):
                block = group.take(slice(start, start + step))
                values = block.values.toarray() if block.is_sparse else block.values
                for place, column in zip(block.places.tolist(), np.ascontiguousarray(values.T), strict=True):
                    yield place, column, group.categorical
