"""Looking for a joint distribution at which a statement fails. Floats propose, and the checker decides."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from featproof.numeric.arrays import Array
from featproof.proofs.search import distributions, points
from featproof.proofs.search.distributions import Distributions, Networks, Tables
from featproof.proofs.search.estimates import Estimates
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.clock import tick
from featproof.proofs.tactics.facts import atoms
from featproof.proofs.tactics.information.numbers import linear_parts
from featproof.symbolic.language.statements import Logic, Proposition, Relation, Statement, relations
from featproof.symbolic.language.terms import Term, substitute, variable

TIE = 1e-11
BEST_OF_BATCH = 3
REACHES = 1, 2, 3, 4, 16, 200, 10**6, 10**6
CLIMBERS, CHANGES, STEPS = 24, 8, 60

Candidate = tuple[Point, tuple[tuple[int, ...], ...]]


@dataclass(frozen=True)
class _Reading:
    """At each point: 1, 0, or NaN if a part is not real; and the room, which is below 0 where it is false."""

    truth: Array
    room: Array


class JointRefutation:
    """Each search gives candidates, the simplest of each batch first."""

    def __init__(self, statement: Statement) -> None:
        self.statement, self.random = statement, np.random.default_rng(0)
        self.given = Logic("and", statement.assumptions)
        self.differences = [relation.difference for relation in relations(statement.goal, self.given)]
        self.entropies = [atom for atom in atoms(*self.differences) if atom.op == "entropy"]
        self.linear = linear_parts(*self.differences)
        self.parameters = self._parameters()

    def among_fair_bits(self) -> Iterator[Candidate]:
        return self._among(distributions.of_fair_bits(len(self.statement.random), self.random))

    def among_small_tables(self) -> Iterator[Candidate]:
        """Random ones, and then the nearest of them to failing, improved step by step."""
        variables, random = len(self.statement.random), self.random
        for outcomes in (3, 4, 6, 9):
            yield from self._climbing(Tables.drawn(variables, outcomes, 2000, random))
        yield from self._among(distributions.of_biased_bits(variables, random))
        for values in (2, 2, 3):
            if values**variables <= distributions.MAX_NETWORK:
                yield from self._climbing(Networks.drawn(variables, values, random))

    def _parameters(self) -> Array:
        """Values for the other variables, the simplest first, that meet the conditions on them alone."""
        kinds = self.statement.variables
        rows = np.concatenate([points.small(kinds), points.wide(kinds)]) if kinds else np.zeros((1, 0))
        for condition in self.statement.assumptions:
            terms = {relation.difference: relation.difference for relation in relations(condition)}
            if kinds and all(atom.op == "variable" for atom in atoms(*terms)):
                estimates = Estimates(points.columns(kinds, rows))
                values = {term: _with_ties(estimates.of(term)[0]) for term in terms}
                rows = rows[_read(condition, values).truth == 1]
        return rows

    def _drawn_parameters(self, many: int, reach: int) -> Array:
        """From this many of the simplest."""
        rows: Array = self.parameters[self.random.integers(0, min(reach, len(self.parameters)), many)]
        return rows

    def _among(self, batches: Iterator[Distributions]) -> Iterator[Candidate]:
        for batch in batches if len(self.parameters) else ():
            entropies = self._entropies(batch)
            for reach in REACHES if self.statement.variables else (1,):
                parameters = self._drawn_parameters(len(batch), reach)
                yield from self._failing(batch, parameters, *self._readings(entropies, parameters))

    def _climbing(self, family: Tables | Networks) -> Iterator[Candidate]:
        if not len(self.parameters):
            return
        parameters = self._drawn_parameters(len(family.distributions), 200)
        for step in range(STEPS):
            batch = family.distributions
            entropies = self._entropies(batch)
            given, goal = self._readings(entropies, parameters)
            yield from self._failing(batch, parameters, given, goal)
            # Room is measured against the entropies, or constant variables would always be nearest.
            scale = sum(entropies.values()) + 1e-3
            distance = np.nan_to_num((goal.room + 100 * np.maximum(-given.room, 0)) / scale, nan=np.inf)
            distance[(given.truth != 1) | (goal.room == 0)] += 1
            if step == 0:
                best = np.argsort(distance, kind="stable")[:CLIMBERS]
            else:
                best = np.arange(0, len(batch), CHANGES) + distance.reshape(-1, CHANGES).argmin(axis=1)
            places = np.repeat(best, CHANGES)
            family, parameters = family.varied(places, self.random), parameters[places]

    def _entropies(self, batch: Distributions) -> dict[Term, Array]:
        found = {}
        for entropy in self.entropies:
            tick()
            found[entropy] = batch.entropies([self.statement.random.index(name) for name in entropy.value])
        return found

    def _readings(self, entropies: dict[Term, Array], parameters: Array) -> tuple[_Reading, _Reading]:
        """Of the conditions and the goal. An information that is 0 but for rounding is made 0 first."""
        columns = points.columns(self.statement.variables, parameters) | {"#": np.zeros(len(parameters))}
        names: dict[Term, Term] = {}
        for term in dict.fromkeys([*self.entropies, *self.linear]):
            value = (
                entropies[term] if term in entropies else Estimates(columns).of(substitute(term, names))[0]
            )
            names[term] = variable(f"#{len(names)}")
            columns[names[term].value] = _with_ties(value)
        estimates = Estimates(columns)
        values = {term: _with_ties(estimates.of(substitute(term, names))[0]) for term in self.differences}
        always = _Reading(np.ones(len(parameters)), np.zeros(len(parameters)))
        return _read(self.given, values) if self.given.parts else always, _read(self.statement.goal, values)

    def _failing(
        self, batch: Distributions, parameters: Array, given: _Reading, goal: _Reading
    ) -> Iterator[Candidate]:
        """Those at which the goal is false come before those at which it has no value."""
        places = np.flatnonzero((given.truth == 1) & (goal.truth != 1))
        order = np.lexsort((batch.counts[places].sum(axis=1), np.isnan(goal.truth[places])))
        for place in places[order[:BEST_OF_BATCH]]:
            yield points.exactly(self.statement.variables, parameters[place]), batch.joint(place)


def _with_ties(values: Array) -> Array:
    return np.where(np.isfinite(values), np.where(np.abs(values) < TIE, 0, values), np.nan)


def _read(proposition: Proposition, values: dict[Term, Array]) -> _Reading:
    if isinstance(proposition, Relation):
        value = values[proposition.difference]
        truth = np.where(np.isnan(value), np.nan, np.isin(np.sign(value), list(proposition.signs)))
        return _Reading(truth, np.where(truth == 1, 1, -1) * np.abs(value))
    first, *rest = (_read(part, values) for part in proposition.parts)
    if proposition.op in ("not", "implies"):
        first = _Reading(1 - first.truth, -first.room)
    for then in rest:
        if proposition.op == "iff":
            truth = 1 - np.abs(first.truth - then.truth)
            room = np.minimum(np.abs(first.room), np.abs(then.room)) * np.where(truth == 1, 1, -1)
        elif proposition.op == "and":
            truth, room = np.where(first.truth == 1, then.truth, first.truth), np.fmin(first.room, then.room)
        else:
            truth, room = np.where(first.truth == 0, then.truth, first.truth), np.fmax(first.room, then.room)
        first = _Reading(truth, room)
    return first
