"""The three verdicts, and the evidence that each carries."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from featproof.proofs.tactics.trees import Lemma
from featproof.proofs.telling.step import Step
from featproof.symbolic.language.statements import Kind, Proposition, Relation, Statement
from featproof.symbolic.language.terms import Term

Outcome = Literal["proved", "refuted", "undecided"]
#: A distribution: for each outcome, the random variables' values in the order declared, and then a count.
Joint = tuple[tuple[int, ...], ...]
_NOT_IN_JSON = {"json": False}


@dataclass(frozen=True)
class Counterexample:
    """A point at which the statement fails, with both sides there in decimal and, where short, exactly.

    `values` has every variable, and each array as nested lists. `a` to `d` are None if there is no 2×2 table,
    and `joint` if there are no random variables. `part` counts from 0 through the goal's relations, to the
    one that the sides belong to. `sides` holds them as constant terms, `exact` in simplest form, and `needs`
    is the condition behind `not_real`.
    """

    a: int | None
    b: int | None
    c: int | None
    d: int | None
    left: str
    right: str
    difference: str
    left_exact: str | None = None
    right_exact: str | None = None
    not_real: str | None = None
    values: dict[str, Any] = field(default_factory=dict, hash=False)
    joint: Joint | None = None
    sides: tuple[Term, ...] = field(default=(), metadata=_NOT_IN_JSON)
    part: int = field(default=0, metadata=_NOT_IN_JSON)
    exact: tuple[Term | None, Term | None] = field(default=(None, None), metadata=_NOT_IN_JSON)
    needs: Proposition | None = field(default=None, metadata=_NOT_IN_JSON)

    @property
    def table(self) -> tuple[int, ...]:
        """The four cells, or nothing."""
        return tuple(cell for cell in (self.a, self.b, self.c, self.d) if cell is not None)

    @property
    def numbers(self) -> dict[str, str]:
        """The values that are no arrays."""
        return {name: value for name, value in self.values.items() if isinstance(value, str)}


@dataclass(frozen=True)
class Repair:
    """A small edit of a refuted identity that is proved."""

    edit: str
    statement: str
    written: Proposition | None = field(default=None, compare=False, metadata=_NOT_IN_JSON)


@dataclass(frozen=True)
class ArrayReading:
    """The kind of an array's entries, and its size along each index, as a name or a number."""

    kind: Kind
    sizes: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """What a typed statement was taken to mean. Its LaTeX is written here as the text that it was read as.

    `definitions` are those that it uses, `variables` those beside the cells, and `taken_over` the built-in
    names among them. `notes` say in words what a reader might take in another way.
    `definition_notes` are those of them that say how a definition was read, which claims may share.
    """

    statement: str
    given: tuple[str, ...]
    definitions: tuple[str, ...]
    variables: dict[str, Kind] = field(hash=False)
    empty_cells: bool
    taken_over: tuple[str, ...]
    notes: tuple[str, ...]
    arrays: dict[str, ArrayReading] = field(default_factory=dict, hash=False)
    random: tuple[str, ...] = ()
    definition_notes: tuple[str, ...] = field(default=(), metadata=_NOT_IN_JSON)


@dataclass(frozen=True, repr=False)
class Verdict:
    """`evidence` is `algebra`, `solver` or `intervals` for a proof, and `counterexample` for a refutation.

    `idea` is a proof in one sentence, and `real_because` the signs that make each part of the formula real.
    `trusts` names what the checker relied on beside its own arithmetic. `accepted` is what it accepted,
    and `lemmas` the same proofs, for later claims to use. Only a typed statement has a `reading`.
    `tried` says why a statement is undecided, and `tried_first` what failed before it was decided.
    """

    statement: str
    given: tuple[str, ...]
    verdict: Outcome
    evidence: str | None = None
    steps: tuple[Step, ...] = ()
    counterexample: Counterexample | None = None
    tried: tuple[str, ...] = ()
    repairs: tuple[Repair, ...] = ()
    notes: tuple[str, ...] = ()
    trusts: tuple[str, ...] = ()
    idea: str | None = None
    reading: Reading | None = None
    real_because: tuple[Relation, ...] = field(default=(), metadata=_NOT_IN_JSON)
    tried_first: tuple[str, ...] = field(default=(), compare=False, metadata=_NOT_IN_JSON)
    about: Statement | None = field(default=None, metadata=_NOT_IN_JSON)
    accepted: dict[str, Any] | None = field(default=None, compare=False, metadata=_NOT_IN_JSON)
    lemmas: tuple[Lemma, ...] = field(default=(), compare=False, metadata=_NOT_IN_JSON)


def combined(outcomes: Iterable[Outcome]) -> Outcome:
    """The verdict on several statements together. Where none was checked, nothing is proved."""
    seen = set(outcomes)
    if "refuted" in seen:
        return "refuted"
    return "proved" if seen == {"proved"} else "undecided"


def undecided(statement: Statement, *tried: str) -> Verdict:
    given = statement.given or tuple(map(str, statement.written_given))
    return Verdict(statement.text, given, "undecided", tried=tried, about=statement)
