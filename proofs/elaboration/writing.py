"""Derivations as the plain data that the checker reads. Only the steps that they use are written, once."""

from collections.abc import Iterable
from typing import Any

from featproof.proofs.checker.facts import Claim, Equal, Sign, Whole
from featproof.proofs.checker.signs import Signs
from featproof.proofs.checker.terms import Term
from featproof.proofs.elaboration.derivations import Derived, in_order


def as_data(conclusions: Iterable[Derived]) -> dict[str, Any]:
    writer = _Writer()
    for step in in_order(_used_by(conclusions)):
        writer.step(step)
    return {"terms": writer.terms, "steps": writer.steps}


def _used_by(conclusions: Iterable[Derived]) -> set[Derived]:
    used, waiting = set(), list(conclusions)
    while waiting:
        if (step := waiting.pop()) not in used:
            used.add(step)
            waiting += step.premises
    return used


def signs_text(signs: Signs) -> str:
    return "".join("-0+"[sign + 1] for sign in sorted(signs))


def row_head(op: str, value: Any) -> list[Any]:
    """What a term's row holds before the places of its arguments."""
    if op in ("number", "variable", "holds"):
        return [op, str(value)]
    if op in ("entry", "entropy"):
        return [op, list(value)]
    return [op, value] if op == "bound" else [op]


class _Writer:
    def __init__(self) -> None:
        self.terms: list[list[Any]] = []
        self.steps: list[dict[str, Any]] = []
        self._term_places: dict[Term, int] = {}
        self._step_places: dict[Derived, int] = {}
        self._written: dict[tuple[Any, ...], int] = {}

    def term(self, term: Term) -> int:
        if term not in self._term_places:
            self.terms.append([*row_head(term.op, term.value), *map(self.term, term.args)])
            self._term_places[term] = len(self.terms) - 1
        return self._term_places[term]

    def claim(self, claim: Claim) -> tuple[Any, ...]:
        match claim:
            case Sign(term, signs):
                return "sign", self.term(term), signs_text(signs)
            case Equal(left, right):
                return "equal", self.term(left), self.term(right)
            case Whole(term):
                return "whole", self.term(term)

    def step(self, step: Derived) -> None:
        row = {
            "rule": step.rule,
            "claim": self.claim(step.claim),
            "premises": tuple(self._step_places[premise] for premise in step.premises),
            "terms": tuple(map(self.term, step.terms)),
            "variables": tuple(step.variables),
            "number": step.number,
        }
        place = self._written.setdefault(tuple(row.values()), len(self.steps))
        if place == len(self.steps):
            self.steps.append(row)
        self._step_places[step] = place
