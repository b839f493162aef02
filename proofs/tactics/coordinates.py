"""Choosing coordinates in which the domain is a unit cube, and the claim has few variables."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from featproof.proofs.tactics.domains import is_homogeneous, needed_conditions
from featproof.proofs.tactics.goals import Change, Goal, Inequality, put
from featproof.proofs.tactics.trees import Proof, Stuck, first
from featproof.symbolic import counts
from featproof.symbolic.language.statements import Kind
from featproof.symbolic.language.terms import ONE, Term, subterms, variable

_CELLS = ("a", "b", "c", "d")

#: Why a system is used, its three shares, and the share of the rows that these give each cell.
_SYSTEMS: tuple[tuple[str, tuple[str, ...], Callable[[Term, Term, Term], list[Term]]], ...] = (
    (
        "Use the rates within each class",
        ("tpr", "fpr", "m"),
        lambda tpr, fpr, m: [m * (1 - fpr), (1 - m) * (1 - tpr), m * fpr, (1 - m) * tpr],
    ),
    (
        "Use the shares within each branch",
        ("q", "r", "p"),
        lambda q, r, p: [p * (1 - q), p * q, (1 - p) * (1 - r), (1 - p) * r],
    ),
    (
        "Fix the margins",
        ("p", "q", "m"),
        lambda p, q, m: [p * (1 - q), p * q, m - p * (1 - q), 1 - m - p * q],
    ),
)


class _Cost(NamedTuple):
    variables: int
    conditions: int
    monomials: int


def by_coordinates(goal: Goal, most_variables: float = math.inf) -> Proof:
    """Try the systems that leave the fewest variables first, then any that leaves no condition."""
    costed = []
    for change in _table_systems(goal):
        with suppress(Stuck):
            costed.append((_cost(goal, change), change))
    costed.sort(key=lambda entry: entry[0])
    usable = [(cost, change) for cost, change in costed if cost.variables <= most_variables]
    best = (
        change for cost, change in usable if cost.variables == usable[0][0].variables or not cost.conditions
    )
    return first(goal.changed, best)


def _cost(goal: Goal, change: Change) -> _Cost:
    space = change.space(goal.space)
    factors = space.open_factors(space.form(put(goal.claim.term, change.old)))
    names = frozenset().union(*(factor.variables for factor in factors))
    conditions = [claim for claim in space.conditions() if claim.term.variables <= names]
    return _Cost(len(names), len(conditions), sum(len(factor.polynomial) for factor in factors))


def _table_systems(goal: Goal) -> Iterator[Change]:
    if any(goal.space.kind.get(name) != "positive" for name in _CELLS):
        return
    keep = tuple(needed_conditions(goal))
    for reason, stems, cells in _SYSTEMS:
        *shares, size = names = goal.fresh(*stems, "N")
        kinds: dict[str, Kind] = {name: "positive" if name == size else "share" for name in names}
        old = zip(_CELLS, cells(*map(variable, shares)), strict=True)
        new = {name: counts.NAMES[stem] for name, stem in zip(names, (*stems, "N"), strict=True)}
        yield Change(reason, kinds, {cell: variable(size) * share for cell, share in old}, new, keep)


def before_expanding(goal: Goal) -> Proof | None:
    """Powers with a variable exponent multiply in number when split over counts, so take shares first."""
    powers = (x for x in subterms(goal.claim.term) if x.op == "power" and x.args[1].op != "number")
    if any(len(power.args[0].variables & set(_CELLS)) > 1 for power in powers):
        with suppress(Stuck):
            if is_homogeneous(goal, list(_CELLS)):
                return by_coordinates(goal)
    return None


def by_their_ratio(inequality: Inequality) -> Proof:
    positive = [name for name in inequality.names if inequality.space.kind[name] == "positive"]
    if len(positive) != 2 or not is_homogeneous(inequality.goal, positive):
        raise Stuck
    return by_shares(inequality)


def by_shares(inequality: Inequality) -> Proof:
    """Two positive variables become their sum and a share of it. A last one becomes x/(1 + x)."""
    goal, space = inequality.goal, inequality.space
    positive = [name for name in inequality.names if space.kind[name] == "positive"]
    if len(positive) == 1:
        x, (share,) = variable(positive[0]), goal.fresh("u")
        old = {x.value: variable(share) / (1 - variable(share))}
        return goal.changed(Change("Bring the range to 0…1", {share: "share"}, old, {share: x / (1 + x)}))
    if not positive or (len(positive) > 2 and not is_homogeneous(goal, positive)):
        raise Stuck
    arguments = {atom.argument for atom in inequality.factor.all_atoms}
    pairs = [(variable(x), variable(y)) for x, y in combinations(positive, 2)]
    x, y = max(pairs, key=lambda pair: space.form(pair[0] + pair[1]) in arguments)
    usual_name = next((name for name, term in counts.NAMES.items() if term is y / (x + y)), "u")
    share, total = goal.fresh(usual_name, "n")
    u, n = variable(share), variable(total)
    old, new = {x.value: n * (1 - u), y.value: n * u}, {share: y / (x + y), total: x + y}
    return goal.changed(Change("Write it in one share", {share: "share", total: "positive"}, old, new))


def by_variable_step(inequality: Inequality) -> Proof:
    """A step such as d + 1 becomes d + t, and the claim is shown for steps of every length."""
    goal, space = inequality.goal, inequality.space
    positive = [name for name, kind in space.kinds if kind == "positive"]
    if len(positive) < 2 or is_homogeneous(goal, positive):
        raise Stuck
    (step,) = goal.fresh("t")
    old = {name: variable(name) / variable(step) for name in positive}
    kinds: dict[str, Kind] = dict.fromkeys((*positive, step), "positive")
    return goal.to(along=step).changed(
        Change("Show it for a step of any length, and then take", kinds, old, {step: ONE})
    )
