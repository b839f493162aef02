"""Claims, and the proof trees that tactics build for the checker."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from featproof.symbolic.language.statements import ALLOWED_SIGNS, Kind, Relation
from featproof.symbolic.language.terms import Term

T = TypeVar("T")
Found = TypeVar("Found")
Signs = frozenset[int]
Kinds = tuple[tuple[str, Kind], ...]

EQ, NE, LT, LE, GT, GE = (ALLOWED_SIGNS[op] for op in ("==", "!=", "<", "<=", ">", ">="))
REAL = EQ | NE


class Stuck(Exception):
    """This way leads to no proof."""


@dataclass(frozen=True)
class Claim:
    """The term is a real number with one of these signs."""

    term: Term
    signs: Signs

    @property
    def relation(self) -> Relation:
        if self.signs == REAL:
            return Relation(self.term, "==", self.term)
        return Relation(self.term, next(op for op, signs in ALLOWED_SIGNS.items() if signs == self.signs))


@dataclass(frozen=True, eq=False)
class Proof:
    """A node, as elaboration/nodes.py reads it. The last five fields are only for a person.

    A node with no `reason` is not told, though its premises are. `where` follows the reason, and `idea` is
    for a node that does the real work. Nothing is told of a `routine` premise, nor of a `summary`'s premises.
    """

    rule: str
    claim: Claim
    premises: tuple["Proof", ...] = ()
    terms: tuple[Term, ...] = ()
    variable: str = ""
    number: int = 0
    lemma: "Lemma | None" = None
    reason: str = ""
    where: tuple[Relation, ...] = ()
    idea: str = ""
    routine: bool = False
    summary: bool = False


@dataclass(frozen=True, eq=False)
class Lemma:
    """A proof on a domain of its own."""

    kinds: Kinds
    assumptions: tuple[Claim, ...]
    proof: Proof


def flipped(signs: Signs) -> Signs:
    return frozenset(-sign for sign in signs)


def first(attempt: Callable[[T], Found], options: Iterable[T]) -> Found:
    """The proof from the first option that gives one."""
    for option in options:
        with suppress(Stuck):
            return attempt(option)
    raise Stuck
