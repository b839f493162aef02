"""Repairing a refuted identity. Floats sift the edits; one is offered only once it is proved."""

import math
import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain, islice
from statistics import NormalDist

from featproof.proofs.deciding import prover
from featproof.proofs.deciding.verdicts import Counterexample, Repair
from featproof.proofs.search.edits import edits
from featproof.symbolic.errors import InputError
from featproof.symbolic.language import syntax
from featproof.symbolic.language.formula import parse_statement
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.scope import Scope
from featproof.symbolic.language.statements import Proposition, Relation, Setting, Statement
from featproof.symbolic.language.terms import Term, variable

MAX_PROOFS = 10
POINTS = 4
DRAWS = 2000
_IN_FLOATS: dict[str, Callable[..., float]] = {
    "pi": lambda: math.pi, "add": lambda *x: math.fsum(x), "mul": lambda *x: math.prod(x), "power": math.pow,
    "max": max, "min": min, "abs": abs, "exp": math.exp, "log": math.log, "probit": NormalDist().inv_cdf,
    "positive": lambda x: math.exp(math.log(x)), "xlog": lambda x, y: x and x * math.log(y),
}  # fmt: skip
_NOT_COMPUTABLE = (ArithmeticError, ValueError)  # InputError is among them


class _Point:
    """Values of the variables, and of each term that has been evaluated there."""

    def __init__(self, values: dict[str, float], setting: Setting) -> None:
        self.known = {variable(name): value for name, value in values.items()}
        self.setting = setting

    def value(self, term: Term) -> float:
        if term not in self.known:
            if term.op == "name":
                self.known[term] = self.value(Scope(self.setting).written_out(term, ""))
            elif term.op in ("number", "decimal"):
                self.known[term] = float(term.value)
            elif term.op == "list":
                raise InputError("An edit has left a row outside its table.")
            else:
                self.known[term] = _IN_FLOATS[term.op](*map(self.value, term.args))
        return self.known[term]

    def meets(self, proposition: Proposition) -> bool:
        """Whether it seems to hold; False also where it cannot be computed."""
        try:
            return self._holds(proposition)
        except _NOT_COMPUTABLE:
            return False

    def _holds(self, proposition: Proposition) -> bool:
        if isinstance(proposition, Relation):
            left, right = self.value(proposition.left), self.value(proposition.right)
            sign = 0 if math.isclose(left, right, abs_tol=1e-12) else 1 if left > right else -1
            return sign in proposition.signs
        truths = map(self._holds, proposition.parts)
        match proposition.op:
            case "and":
                return all(truths)
            case "or":
                return any(truths)
            case "not":
                return not next(truths)
            case "implies":
                return not next(truths) or next(truths)
        return next(truths) == next(truths)


def find_repair(statement: Statement, counterexample: Counterexample) -> Repair | None:
    """The first edit of a typed identity that is proved. Its definitions and conditions are left alone."""
    written, setting = statement.written, statement.setting
    if not (setting and isinstance(written, Relation) and written.op == "=="):
        return None
    scope = Scope(setting)
    points = list(islice(_points(statement, setting), POINTS))
    values = {name: Fraction(counterexample.values[name]) for name, _ in statement.variables}
    if all(abs(value) < 10**100 for value in values.values()):
        points.append(_Point({name: float(value) for name, value in values.items()}, setting))
    if not points:
        return None
    candidates = chain(edits(scope.source(statement.text), scope), _constant_factors(written, points[0]))
    for edit, text in islice((x for x in candidates if _balances(x[1], points)), MAX_PROOFS):
        try:
            repaired = parse_statement(text, statement.given, setting)
        except InputError:
            continue
        if prover.decide(repaired, quick=True).verdict == "proved":
            return Repair(edit, text.replace("^", "**"), repaired.written)
    return None


def _points(statement: Statement, setting: Setting) -> Iterator[_Point]:
    """Small values that seem to meet the conditions."""
    draws = random.Random(0)
    for _ in range(DRAWS):
        values = {
            name: draws.randint(-15, 30) / 10 if kind == "real" else draws.randint(1, 12)
            for name, kind in statement.variables
        }
        point = _Point(values, setting)
        if all(map(point.meets, statement.assumptions)):
            yield point


def _balances(text: str, points: list[_Point]) -> bool:
    try:
        edited = syntax.read(text)
    except InputError:
        return False
    return (
        isinstance(edited, Relation)
        and edited.left is not edited.right
        and all(x.meets(edited) for x in points)
    )


def _constant_factors(written: Relation, point: _Point) -> Iterator[tuple[str, str]]:
    try:
        ratio = point.value(written.left) / point.value(written.right)
    except _NOT_COMPUTABLE:
        return
    units = {"": 1, "*log(2)": math.log(2), "/log(2)": 1 / math.log(2), "*sqrt(2)": math.sqrt(2)}
    for unit, size in units.items():
        if math.isfinite(ratio) and (times := Fraction(ratio / size).limit_denominator(100)):
            repaired = f"{as_text(written.left)} == {times}{unit}*({as_text(written.right)})"
            yield f"multiply the right side by {times}{unit}", repaired
