"""One step of a proof, as a reader is given it, and the parts that its sentences are made of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TypeAlias

from featproof.symbolic.language.statements import Logic, Proposition, Relation, with_sides
from featproof.symbolic.language.terms import Term

_NOT_IN_JSON = {"json": False}


class Label:
    """Stands for a step, whose number is known only once the proof is laid out."""


@dataclass(frozen=True)
class NewLine:
    """Between two cases."""


@dataclass(frozen=True)
class Let:
    """Defines a symbol for the rest of the step. Unless it is `spelled_out`, the words say what it is."""

    name: Term
    value: Term
    spelled_out: bool = True


@dataclass(frozen=True)
class Value:
    """A term that is equal to each of these others, which the words only point to."""

    term: Term
    of: tuple[Term, ...]


@dataclass(frozen=True)
class Supposing:
    """A condition that is not asserted, and what is said under it."""

    condition: Proposition
    says: "Words" = ()


#: A proposition among the words is asserted, and a term is only mentioned.
Part: TypeAlias = str | Term | Proposition | Label | NewLine | Let | Value | Supposing
Words: TypeAlias = tuple[Part, ...]


@dataclass(frozen=True)
class Step:
    """One claim of a proof, and why it holds. A step comes before those that support it, which lie deeper.

    `statement` is true as it stands, in the variables and under the conditions of the statement proved.
    `shown` is the same in the variables that the proof has chosen. Below the first step it has all its
    hypotheses but `ranges`, the limits that the statement sets on its variables. `says` is the argument in
    full, and `reason` sums it up. A step that says nothing is told by its reason, and `where` gives what that
    speaks of. `any_real` are its own variables that have no limits.
    One that is `beyond_paper` leaves some of its work to the certificate.
    """

    reason: str
    statement: Proposition
    shown: Proposition = field(metadata=_NOT_IN_JSON)
    where: tuple[Relation, ...] = field(default=(), metadata=_NOT_IN_JSON)
    depth: int = 0
    says: Words = field(default=(), compare=False, metadata=_NOT_IN_JSON)
    label: Label = field(default_factory=Label, compare=False, metadata=_NOT_IN_JSON)
    ranges: tuple[Proposition, ...] = field(default=(), metadata=_NOT_IN_JSON)
    any_real: tuple[Term, ...] = field(default=(), metadata=_NOT_IN_JSON)
    beyond_paper: bool = field(default=False, metadata=_NOT_IN_JSON)

    @property
    def cited(self) -> list[Label]:
        return [part for part in flattened(self.says) if isinstance(part, Label)]

    def with_terms(self, change: Callable[[Term], Term]) -> "Step":
        """The step with `change` applied to each of its formulas, as when a variable stands for a sum."""
        return replace(
            self,
            statement=with_sides(self.statement, change),
            shown=with_sides(self.shown, change),
            where=tuple(Relation(change(x.left), x.op, change(x.right)) for x in self.where),
            says=tuple(part_with_terms(part, change) for part in self.says),
            any_real=tuple(map(change, self.any_real)),
            ranges=tuple(with_sides(x, change) for x in self.ranges),
        )


def part_with_terms(part: Part, change: Callable[[Term], Term]) -> Part:
    match part:
        case Term():
            return change(part)
        case Relation() | Logic():
            return with_sides(part, change)
        case Let():
            return Let(change(part.name), change(part.value), part.spelled_out)
        case Value():
            return Value(change(part.term), tuple(map(change, part.of)))
        case Supposing():
            says = tuple(part_with_terms(inner, change) for inner in part.says)
            return Supposing(with_sides(part.condition, change), says)
    return part


def flattened(words: Words) -> Iterator[Part]:
    """Each part, and after a supposition those that are said under it."""
    for part in words:
        yield part
        if isinstance(part, Supposing):
            yield from flattened(part.says)


def joined(phrases: list[Words], last: str = " and ") -> Words:
    """x, y and z."""
    words: list[Part] = []
    for place, phrase in enumerate(phrases):
        if place:
            words.append(last if place == len(phrases) - 1 else ", ")
        words += phrase
    return tuple(words)


def all_of(parts: list[Proposition]) -> Proposition:
    return parts[0] if len(parts) == 1 else Logic("and", tuple(parts))


def under(given: Sequence[Proposition], claim: Proposition) -> Proposition:
    """The claim with its hypotheses, if it has any."""
    return Logic("implies", (all_of(list(given)), claim)) if given else claim


def since(phrases: list[Words], opening: str = ", since ") -> Words:
    """The phrases after an opening, or nothing if there are none."""
    return (opening, *joined(_cited_once(list(dict.fromkeys(phrases))), ", and ")) if phrases else ()


def _cited_once(phrases: list[Words]) -> list[Words]:
    """Neighbours that come from one step share the citation: X and Y by step 1."""
    merged: list[Words] = []
    for source, run in groupby(phrases, key=_source):
        alike = list(run)
        merged += [(*joined([phrase[:1] for phrase in alike]), *source)] if source else alike
    return merged


def _source(phrase: Words) -> Words:
    """The citation, if the phrase is only one formula and the step that gives it."""
    return phrase[1:] if len(phrase) == 3 and isinstance(phrase[-1], Label) else ()
