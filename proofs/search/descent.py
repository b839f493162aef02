"""Moving points: towards where a statement is nearly tight, and a failing point towards a small table."""

from collections.abc import Callable

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.search import points
from featproof.proofs.search.estimates import Estimates
from featproof.proofs.search.screening import Screen
from featproof.proofs.tactics.ranges import WHOLE
from featproof.proofs.tactics.trees import GT, Claim, Kinds
from featproof.symbolic.language.terms import Term

SURVIVORS, CHILDREN, GENERATIONS = 24, 25, 22
LARGE = 1e7


def tightest(
    kinds: Kinds, screen: Screen, failure: tuple[Claim, ...], moved: Callable[[Array], Array] = np.asarray
) -> Array:
    """Points where the last relation comes closest to failing, in proportion to the size of its terms.

    Each point is judged by the place to which it is `moved`.
    """
    *before, last = failure
    side, parts = (-1 if last.signs >= GT else 1), _parts(last.term)

    def margin(rows: Array) -> Array:
        estimates = Estimates(points.columns(kinds, moved(rows)))
        value, error = estimates.of(last.term)
        inside = np.any([_meets(estimates, (*way, *before)) for way in screen.ways], axis=0)
        with np.errstate(all="ignore"):
            share = (side * value + 100 * error) / sum(np.abs(estimates.of(part)[0]) for part in parts)
        return np.where(inside & np.isfinite(share), share, np.inf)

    start = points.wide(kinds)[::4]
    whole = np.array([kind in WHOLE for _, kind in kinds])
    # Large copies of the same tables leave room to move by a small proportion.
    larger = np.where(
        whole, np.round(start * LARGE / np.maximum(points.size(kinds, start), 1)[:, None]), start
    )
    return _evolved(kinds, points.by_size(kinds, np.concatenate([start, larger])), margin)


def _parts(term: Term) -> list[Term]:
    """The two sides of a difference, or else its terms."""
    while term.op == "mul" and len(varying := [part for part in term.args if part.variables]) == 1:
        term = varying[0]
    return list(term.args) if term.op == "add" else [term, term**0]


def _meets(estimates: Estimates, path: tuple[Claim, ...]) -> Array:
    found = [np.isin(estimates.signs(claim.term), list(claim.signs)) for claim in path]
    return np.all(found, axis=0) if found else np.ones(estimates.size, dtype=bool)


def _evolved(kinds: Kinds, rows: Array, margin: Callable[[Array], Array]) -> Array:
    """Several lines of descent, kept apart so that one valley does not draw them all."""
    random, whole = np.random.default_rng(0), np.array([kind in WHOLE for _, kind in kinds])
    order = np.argsort(margin(rows), kind="stable")
    best = rows[order[np.minimum(np.arange(SURVIVORS) ** 2, len(rows) - 1)]]
    for _ in range(GENERATIONS):
        shape = (SURVIVORS, CHILDREN, len(kinds))
        steps = random.normal(size=shape) * 10 ** random.uniform(-2.5, 0.2, (*shape[:2], 1))
        # Scaling two cells alike keeps a table as close to independence as it was.
        together = steps[:, :, :1] * random.integers(0, 2, shape)
        steps = np.where(random.random((*shape[:2], 1)) < 0.5, steps, together)
        steps[:, 0] = 0
        moved = best[:, None] * np.exp(steps)
        moved = np.where(whole, np.clip(np.round(moved), best[:, None] > 0, 1e15), moved)
        margins = margin(moved.reshape(-1, len(kinds))).reshape(shape[:2])
        best = moved[np.arange(SURVIVORS), margins.argmin(axis=1)]
    return points.by_size(kinds, best)


def smaller(kinds: Kinds, screen: Screen, row: Array) -> Array:
    """A point with fewer rows and rounder reals at which the statement surely still fails."""
    random, whole = np.random.default_rng(0), np.array([kind in WHOLE for _, kind in kinds])

    def first_failing(rows: Array) -> Array:
        rows = points.by_size(kinds, np.concatenate([rows, row[None]]))
        failing = rows[screen(points.columns(kinds, rows)).failing]
        return failing[0] if len(failing) else row

    for _ in range(8):
        shrink = np.exp(
            -random.random((1500, 1)) * random.choice([0.2, 1, np.log(row.max(initial=2))], (1500, 1))
        )
        scaled = row * np.where(
            random.random((1500, len(kinds))) < random.choice([0.5, 1, 1], (1500, 1)), shrink, 1
        )
        row = first_failing(np.where(whole, np.floor(scaled + random.uniform(-0.5, 1.5, scaled.shape)), row))
    return first_failing(
        np.array([np.where(whole, row, points.rounded(row, digits)) for digits in range(1, 12)])
    )
