"""A statement: variables, assumptions and a goal, all in inert terms."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, TypeAlias

from featproof.symbolic.language.index_names import IndexNames
from featproof.symbolic.language.printing import as_text, loops_as_text
from featproof.symbolic.language.terms import ZERO, Term

#: What a variable ranges over: 1, 2, …; 0, 1, …; all reals; x > 0; x ≥ 0; 0 < x < 1; 2, 3, ….
Kind = Literal["count", "count_or_zero", "real", "positive", "non_negative", "share", "size"]

#: The signs of left − right that each relation allows.
ALLOWED_SIGNS = {
    "==": frozenset({0}),
    "!=": frozenset({-1, 1}),
    "<": frozenset({-1}),
    "<=": frozenset({-1, 0}),
    ">": frozenset({1}),
    ">=": frozenset({0, 1}),
}
_BINDING = {"iff": 0, "implies": 1, "or": 2, "and": 3, "not": 4}
#: The connectives that bind less tightly than "and", as words, signs and LaTeX commands.
_LOOSE = re.compile(r"(?<![a-z])(l?or|vee|implies|iff)(?![a-z])|arrow|[∨⇒⇔⟹⟺→↔]", re.IGNORECASE)


@dataclass(frozen=True)
class Relation:
    left: Term
    op: str
    right: Term = ZERO

    @property
    def difference(self) -> Term:
        return self.left if self.right is ZERO else Term("add", (self.left, -self.right))

    @property
    def signs(self) -> frozenset[int]:
        return ALLOWED_SIGNS[self.op]

    def __str__(self) -> str:
        return _text(self)


@dataclass(frozen=True)
class Logic:
    """Parts are read from the left, and one that is not reached need not be real: as in Python.

    `all` and `any` bind an index in their one part. `over` holds its size and weight, as a sum does;
    or, as they were written, their loops.
    """

    op: Literal["and", "or", "not", "implies", "iff", "all", "any"]
    parts: tuple["Proposition", ...]
    over: tuple[Term, ...] = ()

    def __str__(self) -> str:
        return _text(with_index_names(self))


Proposition: TypeAlias = Relation | Logic


@dataclass(frozen=True)
class Setting:
    """What the user declared around a text: `--let`, `--real`, `--count`, `--empty-cells`, `--random`."""

    let: tuple[str, ...] = ()
    real: tuple[str, ...] = ()
    count: tuple[str, ...] = ()
    empty_cells: bool = False
    random: tuple[str, ...] = ()


NOTHING_DECLARED = Setting()


@dataclass(frozen=True)
class Array:
    """Each entry is of the kind. A size is a variable of the kind `size`, or a whole number from 2 up."""

    name: str
    kind: Kind
    sizes: tuple[Term, ...]

    def at(self, *indices: Term) -> Term:
        return Term("entry", indices, (self.name, self.kind))


@dataclass(frozen=True)
class Statement:
    """The goal is real and true at every value of the variables at which the assumptions are.

    `goal` and `assumptions` have every name written out. `written` and `written_given` are the same in the
    user's names, for display. A statement that code builds, and no one typed, has no `setting`.
    It is also about all values of its `arrays`, and all joint distributions of its `random` variables.
    If a derivative in it may have a kink, `kinked` is the statement with each such one held as in kinks.py.
    """

    text: str
    variables: tuple[tuple[str, Kind], ...]
    goal: Proposition
    assumptions: tuple[Proposition, ...] = ()
    given: tuple[str, ...] = ()
    setting: Setting | None = None
    written: Proposition | None = None
    written_given: tuple[Proposition, ...] = ()
    arrays: tuple[Array, ...] = ()
    random: tuple[str, ...] = ()
    kinked: "Statement | None" = field(default=None, compare=False)


def relations(*propositions: Proposition) -> Iterator[Relation]:
    for proposition in propositions:
        if isinstance(proposition, Relation):
            yield proposition
        else:
            yield from relations(*proposition.parts)


def size(proposition: Proposition) -> int:
    return sum(x.left.size + x.right.size for x in relations(proposition))


def with_sides(proposition: Proposition, change: Callable[[Term], Term]) -> Proposition:
    """The proposition with `change` applied to both sides of each relation."""
    if isinstance(proposition, Relation):
        return Relation(change(proposition.left), proposition.op, change(proposition.right))
    return Logic(
        proposition.op, tuple(with_sides(part, change) for part in proposition.parts), proposition.over
    )


def chain(proposition: Proposition) -> list[Relation]:
    """The links of a relation, or of a chain such as 0 <= x <= 1; none for anything else."""
    if isinstance(proposition, Relation):
        return [proposition]
    links = [part for part in proposition.parts if isinstance(part, Relation)]
    if proposition.op != "and" or len(links) < len(proposition.parts):
        return []
    return links if all(first.right is second.left for first, second in pairwise(links)) else []


def needs_brackets(part: Proposition, whole: Logic) -> bool:
    if isinstance(part, Relation) or chain(part):
        return whole.op == "not"
    if part.over:
        return False
    return _BINDING[part.op] <= _BINDING[whole.op] or (part.op, whole.op) == ("and", "or")


def kept_apart(conditions: Sequence[str]) -> list[str]:
    """Typed conditions, each in brackets if an "and" beside it could be read as a part of it."""
    several = len(conditions) > 1
    return [f"({text})" if several and _LOOSE.search(text) else text for text in conditions]


def with_index_names(proposition: Proposition) -> Proposition:
    """As it could have been written, with a name for each bound index."""

    def terms_in(part: Proposition) -> list[Term]:
        if isinstance(part, Relation):
            return [part.left, part.right]
        return [*part.over, *(term for inner in part.parts for term in terms_in(inner))]

    def written(part: Proposition, names: IndexNames) -> Proposition:
        if isinstance(part, Relation):
            return Relation(names.written(part.left), part.op, names.written(part.right))
        loops = part.over
        if loops and loops[0].op != "loop":
            loop, names = names.loop(size=loops[0], weight=loops[1])
            loops = (loop,)
        return Logic(part.op, tuple(written(inner, names) for inner in part.parts), loops)

    return written(proposition, IndexNames.apart_from(*terms_in(proposition)))


def _text(proposition: Proposition) -> str:
    if links := chain(proposition):
        return as_text(links[0].left) + "".join(f" {x.op} {as_text(x.right)}" for x in links)
    assert isinstance(proposition, Logic)
    if proposition.over:
        return f"{proposition.op}({_text(proposition.parts[0])} {loops_as_text(proposition.over)})"
    parts = [f"({_text(x)})" if needs_brackets(x, proposition) else _text(x) for x in proposition.parts]
    return f"not {parts[0]}" if proposition.op == "not" else f" {proposition.op} ".join(parts)
