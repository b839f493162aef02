"""A metric's order on a data set's splits, in plain floats with one error bound for many."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce

import numpy as np

from featproof.numeric.arithmetic.balls import ROUNDING
from featproof.numeric.arithmetic.coarse import Coarse, Program
from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Target
from featproof.numeric.scans.tallies import Tally
from featproof.numeric.scoring.separation import CONSTANT, MIXED, SIZE, Separated
from featproof.symbolic.language.terms import Term
from featproof.symbolic.metric import Metric

CARRY_FROM = 4  # classes; a sum over fewer is quicker to add up at each split
TABLE_CHUNK = 2**15


class _Plan:
    """A metric's separated term, as a function of *parts*, each on one axis, and of sums of parts."""

    def __init__(self, metric: Metric, classes: int) -> None:
        separated = Separated(metric, classes)
        self.table, axis = separated.table, separated.axis

        def is_class_sum(term: Term) -> bool:
            is_long_sum = term.op == "add" and len(term.args) >= CARRY_FROM
            return is_long_sum and list(map(axis, term.args)) == list(range(classes))

        self.outer = Program(separated.term, lambda x: axis(x) != MIXED or is_class_sum(x))
        self.sums = [x for x in self.outer.inputs if axis(x) == MIXED]
        self.reads_counts = any(axis(x) >= 0 for x in self.outer.inputs)
        self.axes = {
            x: axis(x) for x in (*self.outer.inputs, *(x for total in self.sums for x in total.args))
        }
        self.parts = {
            part: Program(part, lambda x: x.op == "variable" or axis(x) == CONSTANT)
            for part, own in self.axes.items()
            if own not in (MIXED, CONSTANT)
        }
        inputs = {x for program in (self.outer, *self.parts.values()) for x in program.inputs}
        self.constants = {x: Program(x, lambda x: x.op == "variable") for x in inputs if axis(x) == CONSTANT}


_plan = lru_cache(maxsize=256)(_Plan)


class QuickScores:
    """Numbers that order splits as a metric does, for one target's class totals.

    Without weights an axis takes few values, so each part is worked out once at all of them and looked up.
    Any method raises FloatingPointError if floats cannot hold a step.
    """

    def __init__(self, metric: Metric, target: Target) -> None:
        self.plan, self.totals = _plan(metric, len(target.classes)), target.limb_totals
        self.units = [float(2 ** (target.limb_bits * i) * target.unit) for i in range(len(self.totals))]
        whole = self.plan.table.whole
        totals = {x: self._floats(self._total(k)) for k, x in (*enumerate(whole.counts), (SIZE, whole.size))}
        self.constants = {x: program.run(totals.__getitem__) for x, program in self.plan.constants.items()}
        self.tables = {x: self._table(x) for x in self.plan.parts} if target.weights is None else {}

    def of_counts(self, counts: Array) -> Coarse:
        """At branch 0's counts, indexed (limb, class, split)."""
        return self._chunk(_on_axes(counts), {})

    def of_every_split(self, tally: Tally) -> Iterator[Coarse]:
        """At all of a numeric block's splits, a piece at a time."""
        splits = range(len(tally.candidates))
        pieces = list(tally.pieces(splits, tally.classes if self.plan.reads_counts else 2))
        if self.plan.reads_counts:
            on_axes = (_on_axes(counts) for counts in tally.counts(splits))
        else:
            on_axes = ({SIZE: tally.sizes(piece)} for piece in pieces)
        sums = {x: self._carried(x, tally) for x in self.plan.sums}
        for piece, counts in zip(pieces, on_axes, strict=True):
            yield self._chunk(
                counts, {x: total.at(slice(piece.start, piece.stop)) for x, total in sums.items()}
            )

    def _chunk(self, counts: Mapping[int, Array], sums: Mapping[Term, Coarse]) -> Coarse:
        """`counts` has branch 0's limbs on each axis, and `sums` the sums over classes, if carried."""
        variables: dict[int, dict[Term, Coarse]] = {}

        def on_axis(part: Term) -> Coarse:
            axis = self.plan.axes[part]
            if axis == CONSTANT:
                return self.constants[part]
            if self.tables:
                return self.tables[part].at(counts[axis][0])
            if axis not in variables:
                variables[axis] = self._variables(axis, counts[axis])
            return self._evaluated(part, variables[axis])

        def value_of(part: Term) -> Coarse:
            if self.plan.axes[part] != MIXED:
                return on_axis(part)
            return sums[part] if sums else reduce(Coarse.__add__, map(on_axis, part.args))

        score = self.plan.outer.run(value_of)
        if np.ndim(score.value):
            return score
        return Coarse(np.full(counts[SIZE].shape[1], score.value), score.relative, score.absolute, False)

    def _carried(self, total: Term, tally: Tally) -> Coarse:
        """A sum over classes, in fixed point: adding and taking away its parts is then exact."""
        values, at_zero = np.empty(len(tally.codes)), np.empty(tally.classes)
        start, reach, error, positive = 0, 0.0, 0.0, True
        for code, (part, counts) in enumerate(zip(total.args, tally.own_counts(), strict=True)):
            from_zero = np.concatenate([np.zeros((len(counts), 1), dtype=np.int64), counts], axis=1)
            if self.tables:
                found = self.tables[part].at(from_zero[0])
            else:
                found = self._evaluated(part, self._variables(code, from_zero))
            at_zero[code], values[start : start + counts.shape[1]] = found.value[0], found.value[1:]
            start += counts.shape[1]
            reach, error, positive = reach + found.ceiling, error + found.radius, positive and found.positive
        if not reach < 1e300:
            raise FloatingPointError("a sum is too large for floats")

        scale, unknown = 2.0 ** min(61 - math.frexp(reach)[1], 900), np.isnan(values)
        with np.errstate(invalid="ignore"):  # a NaN becomes any integer, and is taken away again
            values = (values * scale).astype(np.int64)
            sums = tally.class_sum(values, (at_zero * scale).astype(np.int64)) / scale
        if unknown.any() or np.isnan(at_zero).any():
            sums[tally.class_sum(unknown.astype(np.int64), np.isnan(at_zero).astype(np.int64)) > 0] = np.nan
        return Coarse(sums, ROUNDING, error + tally.classes / scale, positive)

    def _evaluated(self, part: Term, variables: Mapping[Term, Coarse]) -> Coarse:
        return self.plan.parts[part].run(lambda x: variables[x] if x in variables else self.constants[x])

    def _variables(self, axis: int, counts: Array) -> dict[Term, Coarse]:
        """An axis's variable in each branch, given its limbs in branch 0."""
        left, right = (row.size if axis == SIZE else row.counts[axis] for row in self.plan.table.rows)
        total = self._total(axis)
        ceiling = self._floats(total).reach
        return {left: self._floats(counts, ceiling), right: self._floats(total[:, None] - counts, ceiling)}

    def _total(self, axis: int) -> Array:
        return self.totals.sum(axis=1) if axis == SIZE else self.totals[:, axis]

    def _floats(self, limbs: Array, ceiling: float | None = None) -> Coarse:
        """No limb is negative, so their sum keeps its relative accuracy."""
        value = reduce(
            np.add, (limb.astype(float) * unit for limb, unit in zip(limbs, self.units, strict=True))
        )
        return Coarse(value, (len(limbs) + 2) * ROUNDING, 0.0, True, ceiling)

    def _table(self, part: Term) -> Coarse:
        axis = self.plan.axes[part]
        counts = np.arange(self._total(axis)[0] + 1)[None]
        pieces = [
            self._evaluated(part, self._variables(axis, counts[:, start : start + TABLE_CHUNK]))
            for start in range(0, counts.size, TABLE_CHUNK)
        ]
        relative, absolute = max(x.relative for x in pieces), max(x.absolute for x in pieces)
        return Coarse(
            np.concatenate([x.value for x in pieces]),
            relative,
            absolute,
            pieces[0].positive,
            max(x.reach for x in pieces),
        )


def _on_axes(counts: Array) -> dict[int, Array]:
    by_class = counts.transpose(1, 0, 2)
    return {SIZE: reduce(np.add, by_class), **dict(enumerate(by_class))}
