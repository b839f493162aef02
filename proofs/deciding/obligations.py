"""What a proof of a statement must show: plain claims under plain assumptions, in the checker's order."""

from collections.abc import Iterator
from itertools import islice

from featproof.proofs.elaboration.trees import MAX_OBLIGATIONS
from featproof.proofs.tactics.trees import REAL, Claim, Signs
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.statements import Logic, Proposition, Relation, Statement
from featproof.symbolic.language.terms import Term

Path = tuple[Claim, ...]


def readings(proposition: Proposition, truth: bool) -> Iterator[Path]:
    """What is found along each way of reading it, from the left, that ends in this truth value."""
    return (path for path, found in _bounded(_paths(proposition)) if found == truth)


def _paths(proposition: Proposition) -> Iterator[tuple[Path, bool]]:
    if isinstance(proposition, Relation):
        for truth, signs in ((True, proposition.signs), (False, REAL - proposition.signs)):
            yield (Claim(proposition.difference, signs),), truth
        return
    op, (first, *rest) = proposition.op, proposition.parts
    for path, truth in _paths(first):
        if op == "not" or (op == "implies" and not truth):
            yield path, not truth
        elif not rest or (op in ("and", "or") and truth == (op == "or")):
            yield path, truth
        else:
            for more, then in _paths(Logic(op if op == "or" else "and", tuple(rest))):
                yield (*path, *more), truth == then if op == "iff" else then


def _bounded(paths: Iterator[tuple[Path, bool]]) -> list[tuple[Path, bool]]:
    found = list(islice(paths, MAX_OBLIGATIONS + 1))
    if len(found) > MAX_OBLIGATIONS:
        raise InputError(f"The statement's logic has more than {MAX_OBLIGATIONS} cases. Split it up.")
    return found


def ways_to_meet(statement: Statement) -> list[Path]:
    return list(readings(Logic("and", statement.assumptions), True)) if statement.assumptions else [()]


def obligations(statement: Statement) -> list[tuple[Path, Claim]]:
    """Each relation that is reached must be real, and must not have a sign that makes the goal false."""
    due: dict[tuple[Path, Term], Signs] = {}
    for truth in (True, False):
        for path in readings(statement.goal, truth):
            for place, claim in enumerate(path):
                due.setdefault((path[:place], claim.term), REAL)
            if not truth:
                due[path[:-1], path[-1].term] -= path[-1].signs
    return [
        ((*way, *before), Claim(term, signs))
        for way in ways_to_meet(statement)
        for (before, term), signs in due.items()
    ]
