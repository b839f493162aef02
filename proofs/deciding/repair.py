"""Repairing a refuted identity. Floats sift the edits; one is offered only once it is proved."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice

import numpy as np

from featproof.proofs.deciding import prover
from featproof.proofs.deciding.verdicts import Counterexample, Repair
from featproof.proofs.search import points
from featproof.proofs.search.edits import edits
from featproof.proofs.search.estimates import Estimates
from featproof.proofs.search.screening import Screen
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.scope import Scope
from featproof.symbolic.language.statements import Relation, Setting, Statement
from featproof.symbolic.language.terms import ZERO

MAX_PROOFS = 10
POINTS = 16
_UNITS = {"": 1, "*log(2)": math.log(2), "/log(2)": 1 / math.log(2), "*sqrt(2)": math.sqrt(2)}


def find_repair(statement: Statement, counterexample: Counterexample) -> Repair | None:
    """The first edit of a typed identity that is proved. Its definitions and conditions are left alone."""
    goal, written, setting = statement.goal, statement.written, statement.setting
    if not (setting and isinstance(goal, Relation) and isinstance(written, Relation) and goal.op == "=="):
        return None
    scope, sample = Scope(setting), _sample(statement, counterexample)
    if not sample.size:
        return None
    candidates = chain(edits(scope.source(statement.text), scope), _constant_factors(written, goal, sample))
    likely = ((edit, text) for edit, text in candidates if _balances(text, setting, sample))
    for edit, text in islice(likely, MAX_PROOFS):
        repaired = parse_statement(text, statement.given, setting)
        if prover.decide(repaired, quick=True).verdict == "proved":
            return Repair(edit, text.replace("^", "**"), repaired.written)
    return None


def _sample(statement: Statement, counterexample: Counterexample) -> Estimates:
    """Small points that seem to meet the conditions, and the counterexample if floats can hold it."""
    kinds, rows = statement.variables, points.small(statement.variables)
    # 0 > 0 fails wherever the conditions are met.
    inside = Screen(replace(statement, goal=Relation(ZERO, ">")))(points.columns(kinds, rows)).suspect
    rows = np.random.default_rng(0).permutation(rows[inside])[:POINTS]
    values = [Fraction(counterexample.values[name]) for name, _ in kinds]
    if all(abs(value) < 10**100 for value in values):
        rows = np.vstack([rows, list(map(float, values))])
    return Estimates(points.columns(kinds, rows))


def _balances(text: str, setting: Setting, sample: Estimates) -> bool:
    """Whether its two sides are written differently, are real, and seem equal at every point."""
    try:
        edited = parse_statement(text, (), setting)
    except InputError:
        return False
    goal, written = edited.goal, edited.written
    if not (isinstance(goal, Relation) and isinstance(written, Relation)) or written.left is written.right:
        return False
    gaps, _ = sample.of(goal.difference)
    return bool(np.isfinite(gaps).all() and not sample.signs(goal.difference).any())


def _constant_factors(written: Relation, goal: Relation, sample: Estimates) -> Iterator[tuple[str, str]]:
    ratios, _ = sample.of(goal.left / goal.right)
    usable = ratios[np.isfinite(ratios) & (sample.signs(goal.right) != 0)]
    if not len(usable):
        return
    for unit, size in _UNITS.items():
        if times := (Fraction(usable[0]) / Fraction(size)).limit_denominator(100):
            repaired = f"{as_text(written.left)} == {times}{unit}*({as_text(written.right)})"
            yield f"multiply the right side by {times}{unit}", repaired
