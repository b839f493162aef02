"""Arrays to try a statement on: those at which inequalities tend to be tight, and random ones of every scale.

Each function gives a batch, whose first axis runs over the arrays drawn.
"""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from featproof.numeric.arrays import Array
from featproof.proofs.search.layouts import Layout
from featproof.proofs.tactics.ranges import WHOLE
from featproof.symbolic.language.statements import Kind

Shape = tuple[int, ...]

_SCALES = (1, 2, 2, 3, 3, 5, 10, 10, 30, 100, 1000, 10**4, 10**6, 10**9, 10**12)
_SCALARS = (0, 1, 1, 2, 2, 3, 0.5, 0.25, 0.75, 0.9, 1.1, 1.5, 4, 10, 0.1, 0.01, 100, -1, -0.5, -2)


def drawn(layout: Layout, count: int, landmarks: Sequence[float], random: Generator) -> Array:
    """Rows for this layout. `landmarks` are numbers that may be the edges of what the conditions allow."""
    rows = np.ones((count, layout.width))
    earlier: dict[Shape, Array] = {}
    for name, kind in layout.kinds.items():
        shape = (count, *layout.shapes[name])
        values = _of_kind(_counts(shape, random), kind, random)
        if len(shape) == 1:
            values = _sometimes(0.7, random.choice([*_SCALARS, *landmarks], count), values, random)
        if landmarks:
            values = _sometimes(0.25, _between(values, landmarks, random), values, random)
        if shape in earlier:
            values = _sometimes(0.5, _akin(earlier[shape], values, random), values, random)
        earlier[shape] = values
        rows[1:, layout.columns[name]] = values.reshape(count, -1)[1:]
    return layout.rounded(rows)


def _each(choices: Sequence[float], shape: Shape, random: Generator) -> Array:
    """One of the choices for each array of a batch."""
    return np.array(choices, dtype=float)[random.integers(len(choices), size=_one_each(shape))]


def _one_each(shape: Shape) -> Shape:
    return (shape[0], *[1] * (len(shape) - 1))


def _sometimes(chance: float, changed: Array, values: Array, random: Generator) -> Array:
    return np.where(random.random(_one_each(values.shape)) < chance, changed, values)


def _one_of(batches: Sequence[Array], shape: Shape, random: Generator) -> Array:
    return np.asarray(np.choose(random.integers(len(batches), size=_one_each(shape)), batches))


def _scattered(shape: Shape, random: Generator) -> Array:
    return np.asarray(np.ceil(_each(_SCALES, shape, random) ** random.random(shape)))


def regions(shape: Shape, random: Generator) -> Array:
    """Masks: one entry, some at random, a corner, a row, a column, a diagonal, a triangle, or blocks."""
    if len(shape) == 1:
        return random.random(shape) < 0.5
    _, *indices = np.indices(shape, sparse=True)
    cuts = [random.integers(length, size=_one_each(shape)) for length in shape[1:]]
    i, j = indices[0], indices[-1]
    noise = random.random(shape)
    masks = [
        noise == noise.max(axis=tuple(range(1, len(shape))), keepdims=True),
        noise < random.random(_one_each(shape)),
        (i <= cuts[0]) & (j <= cuts[-1]),
        i == cuts[0],
        (i == 0) & (j == 0),
    ]
    if len(shape) > 2:
        diagonal, shifted = (i - j) % min(shape[1:]) == 0, (i + cuts[-1]) % shape[-1] == j
        masks += [diagonal, diagonal, shifted, j == cuts[-1], i <= j, (i <= cuts[0]) == (j <= cuts[-1])]
    return np.broadcast_to(_one_of(masks, shape, random), shape).astype(bool)


def _counts(shape: Shape, random: Generator) -> Array:
    """Whole numbers from 1 up."""
    if len(shape) == 1:
        return _scattered(shape, random)
    low = _sometimes(0.3, random.integers(1, 4, shape), np.ones(shape), random)
    high = _each(_SCALES, shape, random) * _sometimes(0.3, random.integers(1, 5, shape), low, random)
    levels = np.where(regions(shape, random), high, low)
    more_levels = levels * np.where(regions(shape, random), _each(_SCALES[:-3], shape, random), 1)
    nearly_constant = _each(_SCALES[:-2], shape, random) + random.integers(0, 2, shape)
    smooth = _falling(shape, random) if len(shape) == 2 else _rank_one(shape, random)
    patterns = [levels, levels, more_levels, nearly_constant, smooth, _scattered(shape, random)]
    values = _one_of(patterns, shape, random)
    values = _sometimes(0.15, np.sort(values, axis=-1), values, random)
    values = _sometimes(0.3, np.flip(values, axis=tuple(range(1, len(shape)))), values, random)
    if len(shape) == 3 and shape[1] == shape[2]:
        values = _sometimes(0.2, np.maximum(values, values.swapaxes(1, 2)), values, random)
    return values


def _falling(shape: Shape, random: Generator) -> Array:
    """Vectors that fall in a line, as a power of the index, or geometrically."""
    index = np.arange(1.0, shape[1] + 1)
    powers = index ** -_each((0.5, 1, 1, 1.5, 2, 3), shape, random)
    geometric = _each((0.1, 0.5, 0.7, 0.9, 0.97), shape, random) ** index
    curved = np.ceil(_each(_SCALES[7:], shape, random) * _one_of([powers, geometric], shape, random))
    return _sometimes(0.2, index[::-1], np.maximum(curved, 1), random)


def _rank_one(shape: Shape, random: Generator) -> Array:
    """Tables whose rows are in proportion, or nearly."""
    values = np.ones(shape)
    for axis in range(1, len(shape)):
        along = tuple(length if place in (0, axis) else 1 for place, length in enumerate(shape))
        values = values * np.ceil(np.sqrt(_scattered(along, random)))
    return _sometimes(0.4, values + regions(shape, random), values, random)


def _of_kind(counts: Array, kind: Kind, random: Generator) -> Array:
    shape = counts.shape
    if kind in ("count_or_zero", "non_negative", "real"):
        counts = _sometimes(0.4, counts - 1, counts, random)
    if kind in WHOLE:
        return counts
    values = counts / _each((1, 1, 1, 1, 2, 10, 1000, 10**6), shape, random)
    if len(shape) > 1:
        values = _sometimes(0.25, _normalised(counts, random), values, random)
    if kind == "share":
        return np.where(values < 1, values, values / (1 + values))
    if kind == "real":
        values = _sometimes(0.35, np.where(regions(shape, random), -values, values), values, random)
        values = _sometimes(0.1, -values, values, random)
    return values


def _normalised(counts: Array, random: Generator) -> Array:
    """The entries add up to 1: all of them, each row or each column. Or their squares do."""
    every = tuple(range(1, counts.ndim))
    shares = [counts / np.maximum(counts.sum(axis=axis, keepdims=True), 1) for axis in (every, 1, -1)]
    # Mirroring a unit vector in the plane across these counts keeps its entries rational.
    unit = np.zeros(counts.shape[1:])
    unit.flat[0] = 1
    squares = np.maximum((counts**2).sum(axis=every, keepdims=True), 1)
    mirrored = unit - 2 * counts * (counts * unit).sum(axis=every, keepdims=True) / squares
    return _one_of([*shares, np.abs(mirrored)], counts.shape, random)


def _between(values: Array, landmarks: Sequence[float], random: Generator) -> Array:
    """Moved to start at a landmark, or cut off at two, or stretched from one to another."""
    first, second = (_each([0, *landmarks], values.shape, random) for _ in range(2))
    every = tuple(range(1, values.ndim))
    above = values - values.min(axis=every, keepdims=True)
    share = np.round(above / np.maximum(above.max(axis=every, keepdims=True), 1e-300), 2)
    inward = np.clip(share, 0.01, 0.99)
    moved = [first + above, first + values, np.clip(values, first, second)]
    stretched = [first + (second - first) * part for part in (share, inward)]
    return _one_of([*moved, *stretched], values.shape, random)


def _akin(other: Array, own: Array, random: Generator) -> Array:
    """Equal to the other array, in proportion, above it, below it, nearly equal, or in another order."""
    shape = own.shape
    multiple = other * _each((2, 3, 10, -1), shape, random)
    nearly = other + regions(shape, random)
    relatives = [other, multiple, nearly, other + np.abs(own), np.minimum(other, own), other - np.abs(own)]
    if len(shape) > 1:
        relatives += [np.flip(other, axis=-1), np.roll(other, 1, axis=-1)]
    return _one_of(relatives, shape, random)
