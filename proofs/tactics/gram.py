"""A polynomial as a sum of squares of any polynomials, each times a product of non-negative variables.

Each such product m has a block m·zᵀQz, where z lists some polynomials and the Gram matrix Q is positive
semidefinite. Floats find the matrices, and rounding makes them exact (Peyrl and Parrilo, 2008). A tight
inequality has singular ones, which rounding would spoil, so z is first cut down to their range.
"""

import math
from collections import defaultdict
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat

from featproof.numeric.arrays import Array
from featproof.proofs.tactics import clock, semidefinite
from featproof.proofs.tactics.forms import Polynomial, exact
from featproof.proofs.tactics.trees import Stuck

MAX_CANDIDATES, MAX_UNKNOWNS, MAX_EQUATIONS = 3000, 1200, 300
MAX_CUTS = 3
SINGULAR = 1e-5  # of the largest eigenvalue
DENOMINATORS = (1, 2, 6, 12, 120, 10**4, 10**7)

Powers = tuple[int, ...]


class _Block(NamedTuple):
    multiplier: Polynomial
    basis: list[Polynomial]


def squares(polynomial: Polynomial, signed: list[bool]) -> list[Polynomial]:
    """Multiples of squares that add up to it. `signed` says of each variable whether it may be negative."""
    blocks = _blocks(polynomial, signed)
    for _ in range(MAX_CUTS + 1):
        equations = _Equations(polynomial, blocks)
        matrices = semidefinite.feasible(equations.coefficients(), equations.totals())
        least = SINGULAR * max(np.abs(matrix).max() for matrix in matrices)
        cut = [_on_its_range(block, matrix, least) for block, matrix in zip(blocks, matrices, strict=True)]
        if all(len(new.basis) == len(old.basis) for new, old in zip(cut, blocks, strict=True)):
            return equations.rounded(matrices)
        blocks = [block for block in cut if block.basis]
    raise Stuck


def _blocks(polynomial: Polynomial, signed: list[bool]) -> list[_Block]:
    """Each monomial that may be one of the squares, grouped by which of its exponents are odd."""
    support = {tuple(map(int, powers)) for powers in polynomial.monoms()}
    groups: dict[Powers, list[Powers]] = defaultdict(list)
    for powers in _within_bounds(support, signed):
        groups[tuple(k % 2 for k in powers)].append(powers)
    context, blocks = polynomial.context(), []
    for odd, group in groups.items():
        if kept := _pruned(group, support):
            basis = [context.term(1, [k // 2 for k in powers]) for powers in kept]
            blocks.append(_Block(context.term(1, odd), basis))
    if not blocks or sum(math.comb(len(block.basis) + 1, 2) for block in blocks) > MAX_UNKNOWNS:
        raise Stuck
    return blocks


def _within_bounds(support: set[Powers], signed: list[bool]) -> list[Powers]:
    """The monomials that are never negative, and whose degrees lie within those of the support."""
    lowest, highest = min(map(sum, support)), max(map(sum, support))
    found: list[Powers] = [()]
    for column, is_signed in zip(zip(*support, strict=True), signed, strict=True):
        exponents = [k for k in range(min(column), max(column) + 1) if not (is_signed and k % 2)]
        found = [(*powers, k) for powers in found for k in exponents if sum(powers) + k <= highest]
        if len(found) > MAX_CANDIDATES:
            raise Stuck
    return [powers for powers in found if sum(powers) >= lowest]


def _pruned(group: list[Powers], support: set[Powers]) -> list[Powers]:
    """A square that the polynomial lacks must cancel against a product of two others."""
    while True:
        clock.tick()
        pairs = combinations(group, 2)
        middles = {tuple((i + j) // 2 for i, j in zip(x, y, strict=True)) for x, y in pairs}
        kept = [powers for powers in group if powers in support or powers in middles]
        if kept == group:
            return kept
        group = kept


def _on_its_range(block: _Block, matrix: Array, least: float) -> _Block:
    """The block with a basis that spans only the matrix's range, as far as simple fractions can say it."""
    values, vectors = np.linalg.eigh(matrix)
    rows = vectors[:, values > least].T.copy()
    if len(rows) == len(block.basis):
        return block
    for place, row in enumerate(rows):
        pivot = np.abs(row).argmax()
        row /= row[pivot]
        others = np.arange(len(rows)) != place
        rows[others] -= np.outer(rows[others, pivot], row)
    zero = 0 * block.multiplier
    basis = [sum((_simple(c) * z for c, z in zip(row, block.basis, strict=True)), zero) for row in rows]
    return _Block(block.multiplier, basis)


def _simple(value: float) -> fmpq:
    """The first convergent that floats cannot tell from the value."""
    options = (Fraction(value).limit_denominator(limit) for limit in (1, 4, 12, 60, 1000))
    return exact(next((x for x in options if abs(x - value) < 1e-3), Fraction(value).limit_denominator(1000)))


class _Equations:
    """One for each monomial. An unknown is a block's place, and the row and column of an entry."""

    def __init__(self, polynomial: Polynomial, blocks: list[_Block]) -> None:
        self.polynomial, self.blocks = polynomial, blocks
        self.unknowns: list[tuple[int, int, int]] = []
        self.rows: dict[Powers, dict[int, fmpq]] = defaultdict(dict)
        for place, (multiplier, basis) in enumerate(blocks):
            for i, j in combinations_with_replacement(range(len(basis)), 2):
                for powers, c in (multiplier * basis[i] * basis[j]).terms():
                    self.rows[powers][len(self.unknowns)] = c if i == j else 2 * c
                self.unknowns.append((place, i, j))
        if len(self.rows) > MAX_EQUATIONS or any(powers not in self.rows for powers in polynomial.monoms()):
            raise Stuck

    def totals(self) -> Array:
        return np.array([_float(self.polynomial[powers]) for powers in self.rows])

    def coefficients(self) -> list[Array]:
        found = [np.zeros((len(self.rows), len(basis), len(basis))) for _, basis in self.blocks]
        for number, row in enumerate(self.rows.values()):
            for unknown, c in row.items():
                place, i, j = self.unknowns[unknown]
                found[place][number, i, j] += _float(c) / 2
                found[place][number, j, i] += _float(c) / 2
        return found

    def rounded(self, matrices: list[Array]) -> list[Polynomial]:
        """The free unknowns are rounded, as coarsely as will do, and the equations give the others."""
        count = len(self.unknowns)
        system = fmpq_mat(len(self.rows), count + 1)
        for number, (powers, row) in enumerate(self.rows.items()):
            for unknown, c in (*row.items(), (count, self.polynomial[powers])):
                system[number, unknown] = c
        reduced, rank = system.rref()
        rows = [{k: c for k, c in enumerate(row) if c} for row in reduced.tolist()[:rank]]
        if any(min(row) == count for row in rows):
            raise Stuck
        for denominator in DENOMINATORS:
            values = [fmpq(round(matrices[k][i, j] * denominator), denominator) for k, i, j in self.unknowns]
            for row in rows:
                pivot, *free = (k for k in row if k < count)
                values[pivot] = row.get(count, fmpq(0)) - sum(row[k] * values[k] for k in free)
            if (found := self._completed(values)) is not None:
                return found
        raise Stuck

    def _completed(self, values: list[fmpq]) -> list[Polynomial] | None:
        """Complete the square in each member of each basis in turn. None if a matrix is not semidefinite."""
        entries = dict(zip(self.unknowns, values, strict=True))
        found = []
        for place, (multiplier, basis) in enumerate(self.blocks):
            for i in range(len(basis)):
                later, lead = range(i + 1, len(basis)), entries[place, i, i]
                if lead < 0 or (lead == 0 and any(entries[place, i, j] for j in later)):
                    return None
                if lead > 0:
                    root = sum((entries[place, i, j] / lead * basis[j] for j in later), basis[i])
                    found.append(lead * multiplier * root**2)
                    for j, k in combinations_with_replacement(later, 2):
                        entries[place, j, k] -= entries[place, i, j] * entries[place, i, k] / lead
        return found


def _float(value: fmpq) -> float:
    return int(value.p) / int(value.q)
