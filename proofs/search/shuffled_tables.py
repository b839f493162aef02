"""Looking for a counterexample to a statement with means under shuffling. The checker confirms each."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.checker.shuffling import MAX_ROWS
from featproof.proofs.deciding.gate import refutes
from featproof.proofs.deciding.obligations import obligations
from featproof.proofs.search import points, solving
from featproof.proofs.search.estimates import Estimates
from featproof.proofs.search.points import Point
from featproof.proofs.search.shuffled_estimates import ShuffledEstimates, breaking, how_many
from featproof.proofs.tactics.ranges import WHOLE
from featproof.proofs.tactics.trees import EQ
from featproof.symbolic.language.binders import is_scalar
from featproof.symbolic.language.statements import Statement
from featproof.symbolic.language.terms import Term, add

#: How many shufflings floats take at a time, and in all for the large tables.
BATCH, BUDGET = 20_000, 1_500_000
#: How many points of one batch go to the checker: those that surely fail, and those that fail if tied.
FAILING, SUSPECTS = 3, 4
MAX_SOLVED = 2000
MULTIPLIED, FACTORS = 12, (10, 30, 100, 300, 1000, 2500)
#: Tables of at most this many shufflings guide the search for a proof.
SAMPLES, SAMPLE_LENGTH = 400, 60


class TableSearch:
    """`tables` have the cells of each table that is shuffled, none of which may have too many rows."""

    def __init__(self, statement: Statement, tables: Collection[tuple[Term, ...]]) -> None:
        self.statement, self.kinds, self.tables = statement, statement.variables, tables
        self.obligations = obligations(statement)
        self.whole = np.array([kind in WHOLE for _, kind in self.kinds])

    def among_small(self) -> Point | None:
        return self._first(self._small)

    def among_large(self) -> Point | None:
        """Each scale has a like share of the work, so there are fewer tables with many shufflings."""
        lengths = self._lengths(self._large)
        scales = np.log2(lengths).astype(int)
        share = BUDGET / (scales.max(initial=0) + 1)
        chances = share / np.bincount(scales, lengths)[scales]
        return self._first(self._large[np.random.default_rng(0).random(len(lengths)) < chances], shrink=True)

    def samples(self) -> ShuffledEstimates:
        """The smallest tables, and others of each size, that may meet the conditions."""
        short = self._large[self._lengths(self._large) <= SAMPLE_LENGTH]
        spread = [rows[:: len(rows) // SAMPLES + 1] for rows in (self._small, short)]
        return self._estimates(np.concatenate([self._small[:SAMPLES], *spread]))

    def can_write_out(self, point: Point) -> bool:
        if max(map(abs, point.values()), default=0) > 10**300:
            return False
        return bool(self._fits(self._as_rows([point]))[0])

    @cached_property
    def _small(self) -> Array:
        """Among them are some that are solved to meet the equations in the conditions."""
        paths = {tuple(x for x in path if is_scalar(x.term)) for path, _ in self.obligations}
        equations = [path for path in paths if any(claim.signs == EQ for claim in path)]
        solved = islice(solving.on_edges(self.kinds, equations), MAX_SOLVED)
        rows = np.concatenate([points.small(self.kinds), self._as_rows(filter(self.can_write_out, solved))])
        return self._possible(points.by_size(self.kinds, rows))

    @cached_property
    def _large(self) -> Array:
        """Among them are multiples of the smallest, which often still meet an equation in the conditions."""
        multiples = (self._small[:MULTIPLIED] * np.where(self.whole, factor, 1) for factor in FACTORS)
        rows = np.concatenate([points.wide(self.kinds), *multiples])
        return self._possible(points.by_size(self.kinds, rows))

    def _possible(self, rows: Array) -> Array:
        """Those that the checker can write out, and that no condition without a mean rules out."""
        rows = rows[self._fits(rows)]
        estimates = self._estimates(rows)
        ways = ([claim for claim in path if is_scalar(claim.term)] for path, _ in self.obligations)
        return rows[np.any([estimates.meeting(way) for way in ways], axis=0)]

    def _first(self, rows: Array, shrink: bool = False) -> Point | None:
        if not len(rows):
            return None
        batches = np.cumsum(self._lengths(rows)) // BATCH
        suspects = SUSPECTS
        for batch in np.split(rows, np.flatnonzero(np.diff(batches)) + 1):
            failing, suspect = self._screened(batch)
            sure = (self._smaller(row) if shrink else row for row in batch[failing][:FAILING])
            doubtful = batch[suspect][:suspects]
            suspects -= len(doubtful)
            for row in chain(sure, doubtful):
                if refutes(self.statement, point := points.exactly(self.kinds, row)):
                    return point
        return None

    def _screened(self, rows: Array) -> tuple[Array, Array]:
        """Where the statement surely fails, and where it fails if what floats cannot tell from 0 is 0."""
        estimates = self._estimates(rows)
        failing, suspect = np.zeros((2, len(rows)), dtype=bool)
        for path, claim in self.obligations:
            reached = estimates.meeting(path)
            failing |= reached & breaking(*estimates.of(claim.term), claim.signs)
            suspect |= reached & ~estimates.meeting([claim])
        return failing, suspect & ~failing

    def _smaller(self, row: Array) -> Array:
        """A point with fewer rows at which the statement surely still fails."""
        while len(nearby := self._possible(points.by_size(self.kinds, np.array(list(self._reduced(row)))))):
            failing, _ = self._screened(nearby)
            if not failing.any():
                break
            row = nearby[failing][0]
        return row

    def _reduced(self, row: Array) -> Iterator[Array]:
        """The point with one count, or with every count, made smaller by at least 1."""
        for chosen in (self.whole, *np.diag(self.whole)[self.whole]):
            for ratio in (0.5, 0.9, 0.98, 1 - 1 / MAX_ROWS):
                yield np.where(chosen, np.floor(row * ratio), row)

    def _fits(self, rows: Array) -> Array:
        estimates = Estimates(points.columns(self.kinds, rows))
        totals = [estimates.of(add(table))[0] for table in self.tables]
        return np.max(totals, axis=0) <= MAX_ROWS  # type: ignore[no-any-return]

    def _lengths(self, rows: Array) -> Array:
        estimates = Estimates(points.columns(self.kinds, rows))
        lengths = [how_many(*(estimates.of(cell)[0] for cell in table)) for table in self.tables]
        return np.sum(lengths, axis=0)  # type: ignore[no-any-return]

    def _estimates(self, rows: Array) -> ShuffledEstimates:
        return ShuffledEstimates(points.columns(self.kinds, rows))

    def _as_rows(self, found: Iterable[Point]) -> Array:
        rows = [[float(point[name]) for name, _ in self.kinds] for point in found]
        return np.array(rows).reshape(-1, len(self.kinds))
