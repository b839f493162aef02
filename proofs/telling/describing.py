"""A counterexample for a reader: which relation fails, and both of its sides there."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from featproof.proofs.checker.writing_out import entry_name
from featproof.proofs.deciding.verdicts import Counterexample, Joint
from featproof.proofs.search.constants import decimal, sign_of
from featproof.proofs.search.points import Point
from featproof.proofs.tactics.goals import put
from featproof.proofs.tactics.ranges import WHOLE, realness
from featproof.proofs.tactics.spaces import Space
from featproof.proofs.tactics.trees import Claim, Stuck
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Array, Proposition, Relation, Statement, relations
from featproof.symbolic.language.terms import Term, number, subterms
from featproof.symbolic.language.tidying import tidy

NOT_REAL = "not a real number"
MAX_EXACT_VALUE, MAX_EXACT_LENGTH = 10**6, 80


def describe(statement: Statement, point: Point) -> Counterexample:
    reader = Reader({name: number(value) for name, value in point.items()})
    reader.truth(statement.goal)
    relation = reader.last
    has_table = all(dict(statement.variables).get(name) in WHOLE for name in "abcd")
    a, b, c, d = (int(point[name]) if has_table else None for name in "abcd")
    left, right = (
        NOT_REAL if reader.broken(x) else decimal(reader.at(x)) for x in (relation.left, relation.right)
    )
    found = Counterexample(
        a, b, c, d, left, right, NOT_REAL,
        values={name: str(value) for name, value in point.items()},
        sides=(reader.at(relation.left), reader.at(relation.right)),
        part=list(relations(statement.goal)).index(relation),
    )  # fmt: skip
    if needed := reader.broken(relation.difference):
        reason = f"it needs {needed.relation}, and that is {decimal(reader.at(needed.term))} here"
        return replace(found, not_real=reason, needs=needed.relation)
    short = all(max(abs(x.numerator), x.denominator) <= MAX_EXACT_VALUE for x in point.values())
    first, second = (_exact(reader.at(side)) if short else None for side in (relation.left, relation.right))
    return replace(
        found,
        difference=decimal(reader.at(relation.difference)),
        left_exact=as_text(first, "**") if first else None,
        right_exact=as_text(second, "**") if second else None,
        exact=(first, second),
    )


def gathered(found: Counterexample, statement: Statement, scalar: Statement, joint: Joint) -> Counterexample:
    """A counterexample to `scalar`, the statement with its sums written out, as one to the statement."""

    def nested(array: Array, indices: tuple[int, ...]) -> Any:
        if len(indices) == len(array.sizes):
            return found.values[entry_name(array.name, indices)]
        size = array.sizes[len(indices)]
        length = int(found.values[size.value] if size.variables else size.value)
        return [nested(array, (*indices, index)) for index in range(1, length + 1)]

    values = {name: found.values[name] for name, _ in statement.variables}
    values |= {array.name: nested(array, ()) for array in statement.arrays}
    part = _origins(statement.goal, scalar.goal, 0)[found.part]
    return replace(found, values=values, part=part, joint=joint or None)


def _origins(proposition: Proposition, written_out: Proposition, first: int) -> list[int]:
    """For each relation written out, the number of the one that it comes from. They count from `first`."""
    if isinstance(proposition, Relation) or isinstance(written_out, Relation):
        return [first]
    if proposition.over:
        return [x for part in written_out.parts for x in _origins(proposition.parts[0], part, first)]
    found = []
    for part, written in zip(proposition.parts, written_out.parts, strict=True):
        found += _origins(part, written, first)
        first += len(list(relations(part)))
    return found


class Reader:
    """Reads a proposition at one point. `last` is the relation that settled it."""

    last: Relation

    def __init__(self, values: dict[str, Term]) -> None:
        self.values = values
        self.at, self.broken = cache(self._at), cache(self._broken)

    def _at(self, term: Term) -> Term:
        return put(term, self.values)

    def holds(self, claim: Claim) -> bool:
        return (sign_of(self.at(claim.term)) or 0) in claim.signs

    def _broken(self, term: Term) -> Claim | None:
        """The innermost condition for being real that fails."""
        if term.op == "xlog" and not self.broken(term.args[0]) and not sign_of(self.at(term.args[0])):
            return None
        inner = next(filter(None, map(self.broken, term.args)), None)
        if inner or (term.op == "power" and term.args[1].op != "number"):
            return inner
        return next((claim for claim in realness(term) if not self.holds(claim)), None)

    def truth(self, proposition: Proposition) -> bool | None:
        if isinstance(proposition, Relation):
            self.last = proposition
            if self.broken(proposition.difference):
                return None
            return self.holds(Claim(proposition.difference, proposition.signs))
        op, truth = proposition.op, self.truth(proposition.parts[0])
        for part in proposition.parts[1:]:
            if truth is None or (op != "iff" and truth == (op == "or")):
                return None if truth is None else op != "and"
            then = self.truth(part)
            truth = then == truth if op == "iff" and then is not None else then
        return not truth if op == "not" and truth is not None else truth


def _exact(constant: Term) -> Term | None:
    """The value in simplest form, if that is short."""
    if any(part.op == "power" and part.args[1].op != "number" for part in subterms(constant)):
        return None
    with suppress(Stuck):
        space = Space(())
        value = tidy(space.term(space.form(constant)))
        return value if value.size < MAX_EXACT_LENGTH and len(as_text(value)) <= MAX_EXACT_LENGTH else None
    return None
