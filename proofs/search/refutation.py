"""Looking for a counterexample. Floats and z3 only suggest points; the checker confirms each."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.deciding.gate import refutes
from featproof.proofs.deciding.obligations import Path
from featproof.proofs.search import descent, points, solving
from featproof.proofs.search.equations import Equations
from featproof.proofs.search.points import Point
from featproof.proofs.search.screening import Screen
from featproof.proofs.tactics.trees import EQ, NE, Stuck
from featproof.symbolic.language.statements import Statement

MAX_SOLVED = 6000
MAX_PATHS = 3


class Refutation:
    def __init__(self, statement: Statement) -> None:
        self.statement, self.kinds, self.screen = statement, statement.variables, Screen(statement)
        self.paths = [(*way, *failure) for way in self.screen.ways for failure in self.screen.failures]
        self._tried: set[tuple[object, ...]] = set()

    def quickly(self) -> Point | None:
        """Small tables, then tables of every scale, where floats see or suspect a failure."""
        small, wide = (
            self._among(points.small(self.kinds), 6, 1),
            self._among(points.wide(self.kinds), 2, 0, True),
        )
        return (
            self._first(chain(small, wide, self._screened(points.huge(self.kinds), 0)))
            if self.kinds
            else self._first([{}])
        )

    def closely(self) -> Point | None:
        """The edges of its relations, the solutions of its equations, and where it is nearly tight."""
        if not self.kinds:
            return None
        edges = self._screened(solving.on_edges(self.kinds, self.paths), 12)
        return self._first(chain(edges, self._on_equations(), self._tight()))

    def patiently(self) -> Point | None:
        """Points that floats cannot settle, z3's models, and tables of up to 10^400 rows."""
        unsettled = (self._among(rows(self.kinds), 40, 24) for rows in (points.small, points.wide))
        models = (
            solving.from_solver(self.kinds, path, whole) for path in self.paths[:2] for whole in (False, True)
        )
        return self._first(chain(*unsettled, points.huge(self.kinds), chain.from_iterable(models)))

    def _first(self, candidates: Iterable[Point]) -> Point | None:
        for point in candidates:
            if (key := tuple(point.values())) not in self._tried:
                self._tried.add(key)
                if refutes(self.statement, point):
                    return point
        return None

    def _among(self, rows: Array, suspects: int, unsettled: int, shrink: bool = False) -> Iterator[Point]:
        for place in self._chosen(rows, suspects, unsettled):
            row = descent.smaller(self.kinds, self.screen, rows[place]) if shrink else rows[place]
            yield points.exactly(self.kinds, row)
            yield points.exactly(self.kinds, rows[place])
            shrink = False

    def _chosen(self, rows: Array, suspects: int, unsettled: int) -> list[int]:
        """The first points that surely fail, and of each doubtful kind the first few and some others."""
        if not len(rows):
            return []
        found = self.screen(points.columns(self.kinds, rows))
        chosen = [np.flatnonzero(found.failing)[:8]]
        for mask, count in (
            (found.suspect & ~found.failing, suspects),
            (found.unsettled & ~found.suspect, unsettled),
        ):
            places = np.flatnonzero(mask)
            chosen += [
                places[: count // 2],
                places[
                    np.linspace(0, len(places) - 1, min(len(places), count - count // 2) + 2).astype(int)[
                        1:-1
                    ]
                ],
            ]
        return np.unique(np.concatenate(chosen)).tolist()  # type: ignore[no-any-return]

    def _screened(self, candidates: Iterable[Point], doubtful: int) -> Iterator[Point]:
        exact = [
            x for x in islice(candidates, MAX_SOLVED) if all(abs(value) < 10**300 for value in x.values())
        ]
        rows = np.array([[float(x[name]) for name, _ in self.kinds] for x in exact]).reshape(
            -1, len(self.kinds)
        )
        inside = [points.is_of_kind(rows[:, place], kind) for place, (_, kind) in enumerate(self.kinds)]
        order = [i for i in np.argsort(np.abs(rows).sum(axis=1), kind="stable") if all(x[i] for x in inside)]
        yield from (exact[order[place]] for place in self._chosen(rows[order], doubtful, doubtful // 3))

    def _on_equations(self) -> Iterator[Point]:
        """The searches of `quickly` and `_tight` again, among the points that meet the equations."""
        pairs = ((way, failure) for way in self.screen.ways for failure in self.screen.failures)
        with_equations = ((way, x) for way, x in pairs if any(claim.signs == EQ for claim in (*way, *x)))
        for way, failure in islice(with_equations, MAX_PATHS):
            equations = Equations(self.kinds, (*way, *failure))
            if not equations.values:
                continue
            for rows in (points.small, points.wide):
                yield from self._solved(equations, rows(self.kinds))
            if _is_inequality(failure):
                tight = descent.tightest(self.kinds, self.screen, failure, equations.moved)
                yield from self._solved(equations, tight)

    def _solved(self, equations: Equations, rows: Array) -> Iterator[Point]:
        rows = points.by_size(self.kinds, equations.moved(rows))
        for place in self._chosen(rows, 8, 0):
            with suppress(Stuck):
                yield from islice(solving.made_whole(self.kinds, equations.exactly(rows[place])), 1)

    def _tight(self) -> Iterator[Point]:
        for failure in list(filter(_is_inequality, self.screen.failures))[:2]:
            yield from self._among(descent.tightest(self.kinds, self.screen, failure), 0, 0, shrink=True)


def _is_inequality(failure: Path) -> bool:
    return failure[-1].signs not in (EQ, NE, frozenset())
