"""Positive semidefinite matrices that meet linear equations, in floats. They guide and prove nothing.

This is the primal-dual interior point method of Helmberg, Rendl, Vanderbei and Wolkowicz (1996), with no
objective. So it tends to matrices of the greatest rank that the equations allow.
"""

from contextlib import suppress

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.tactics import clock
from featproof.proofs.tactics.trees import Stuck

MAX_STEPS = 60
CENTRING, DAMPING = 0.25, 0.9
EXACT, CLOSE, DIVERGED = 1e-13, 1e-8, 10


def feasible(coefficients: list[Array], totals: Array) -> list[Array]:
    """One matrix X for each array A of `coefficients`, such that Σ ⟨A[i], X⟩ = totals[i] for each i."""
    scale = np.abs(totals).max()
    primal = [np.eye(block.shape[1]) for block in coefficients]
    dual = [np.eye(block.shape[1]) for block in coefficients]
    best, least, size = primal, np.inf, sum(map(len, primal))
    with suppress(np.linalg.LinAlgError), np.errstate(all="ignore"):
        for _ in range(MAX_STEPS):
            clock.tick()
            error = np.abs(totals / scale - _applied(coefficients, primal)).max()
            if error < least:
                best, least = primal, error
            if error < EXACT or not EXACT < _gap(primal, dual) < DIVERGED * size:
                break
            primal, dual = _step(coefficients, totals / scale, primal, dual)
    if least > CLOSE:
        raise Stuck
    return [block * scale for block in best]


def _applied(coefficients: list[Array], matrices: list[Array]) -> Array:
    parts = [np.tensordot(a, x, 2) for a, x in zip(coefficients, matrices, strict=True)]
    total: Array = np.sum(parts, axis=0)
    return total


def _step(
    coefficients: list[Array], totals: Array, primal: list[Array], dual: list[Array]
) -> tuple[list[Array], list[Array]]:
    """A Newton step towards X·Z = μ·I, where X meets the equations and Z is a sum of their multiples."""
    lefts = [np.linalg.cholesky(x) for x in primal]
    rights = [np.linalg.inv(np.linalg.cholesky(z)).T for z in dual]
    target = CENTRING * _gap(primal, dual) / sum(map(len, primal))
    centred = [x + target * right @ right.T for x, right in zip(primal, rights, strict=True)]
    # The usual system is this matrix times its transpose, which would square its condition number.
    scaled = [left.T @ a @ right for a, left, right in zip(coefficients, lefts, rights, strict=True)]
    u, sizes, v = np.linalg.svd(np.hstack([x.reshape(len(x), -1) for x in scaled]), full_matrices=False)
    kept = sizes > EXACT * sizes[0]  # the equations may repeat each other
    u, sizes, v = u[:, kept], sizes[kept], v[kept]
    excess = (_applied(coefficients, centred) - totals) @ u / sizes
    changes = np.split(excess @ v, np.cumsum([x.size for x in primal])[:-1])
    new_primal = []
    for aim, change, left, right in zip(centred, changes, lefts, rights, strict=True):
        moved = aim - left @ change.reshape(aim.shape) @ right.T
        new_primal.append((moved + moved.T) / 2)
    new_dual = [np.tensordot(u @ (excess / sizes), a, 1) for a in coefficients]
    return _towards(primal, new_primal), _towards(dual, new_dual)


def _gap(primal: list[Array], dual: list[Array]) -> float:
    return float(sum(np.vdot(x, z) for x, z in zip(primal, dual, strict=True)))


def _towards(matrices: list[Array], aims: list[Array]) -> list[Array]:
    """As far as they all stay positive definite."""
    length = 1.0
    for matrix, aim in zip(matrices, aims, strict=True):
        root = np.linalg.inv(np.linalg.cholesky(matrix))
        lowest = np.linalg.eigvalsh(root @ (aim - matrix) @ root.T)[0]
        length = min(length, -DAMPING / lowest) if lowest < 0 else length
    return [matrix + length * (aim - matrix) for matrix, aim in zip(matrices, aims, strict=True)]
