"""The point of a counterexample: its numbers in a sentence, and its tables and distribution as tables."""

from fractions import Fraction
from typing import Any

from featproof.numeric.exhibits import Grid
from featproof.proofs.deciding.verdicts import Counterexample
from featproof.proofs.telling.distributions import in_words
from featproof.reports.document import Block, Formula, Line, Text, listed
from featproof.symbolic.language.statements import Relation, relations
from featproof.symbolic.language.terms import Term, named, number
from featproof.symbolic.language.vocabulary import Vocabulary

MAX_ENTRIES = 400
MAX_OUTCOMES = 40


def tables(found: Counterexample, words: Vocabulary) -> list[Block]:
    """What comes before the sentence on the two sides."""
    blocks: list[Block] = []
    for array in words.statement.arrays:
        blocks += _array(array.name, found.values[array.name], len(array.sizes))
    if found.joint:
        random = words.statement.random
        heading = "Each outcome has a probability in proportion to its count:"
        blocks += [Line(sentence) for sentence in in_words(random, found.joint)]
        if len(found.joint) > MAX_OUTCOMES:
            blocks.append(Text(f"The {len(found.joint):,} outcomes are in --json and in the certificate."))
        else:
            blocks += [Text(heading), Grid.of((*random, "Count"), found.joint)]
    return blocks


def _array(name: str, entries: list[Any], indices: int) -> list[Block]:
    if _count(entries) > MAX_ENTRIES:
        return [Text(f"{name} has {_count(entries):,} entries, which are in --json and in the certificate.")]
    if indices == 1:
        return [Line(["Take ", Relation(named(name), "==", named("", *map(_number, entries))), "."])]
    if indices == 2:
        return [Line(["Take this table for ", named(name), ":"]), _grid(entries)]
    blocks: list[Block] = []
    for place, rows in enumerate(entries, 1):
        blocks += [Text(f"Take this table for {name}[{place}]:"), _grid(rows)]
    return blocks


def _count(entries: list[Any] | str) -> int:
    return 1 if isinstance(entries, str) else sum(map(_count, entries))


def _grid(rows: list[list[str]]) -> Grid:
    columns = (f"Column {j}" for j in range(1, len(rows[0]) + 1))
    return Grid.of(("Row", *columns), ((i, *row) for i, row in enumerate(rows, 1)))


def opening(found: Counterexample, words: Vocabulary) -> list[str | Formula]:
    """At (a, b, c, d) = (1, 1, 1, 2), where q = 1/2,"""
    unused = () if _uses_cells(words) else words.cells
    names = [words.cells.get(name, name) for name in words.variables if name not in unused]
    if not names:
        return ["Here"]
    values = [_number(found.values[name]) for name in names]
    heads = [named(name) for name in names]
    point = (named("", *heads), named("", *values)) if len(names) > 1 else (heads[0], values[0])
    others = [
        Relation(named(name), "==", number(Fraction(value)))
        for name, value in found.numbers.items()
        if name not in names and name in words.written_names and named(name) not in words.sides
    ]
    return [
        "Here, at " if words.statement.arrays or found.joint else "At ",
        Relation(point[0], "==", point[1]),
        *([", where ", *listed(others)] if others else []),
        *([","] if others or words.statement.arrays or found.joint else []),
    ]


def _uses_cells(words: Vocabulary) -> bool:
    """A name's meaning counts too, since the cells may cancel when the statement is written out."""
    stated = relations(words.statement.goal, *words.statement.assumptions)
    terms = [*(side for x in stated for side in (x.left, x.right)), *words.meanings.values()]
    return any(name in words.cells for term in terms for name in term.variables)


def _number(text: str) -> Term:
    """With a long run of zeros at its end, as a power of ten."""
    digits = text.rstrip("0")
    if text.isdigit() and len(text) - len(digits) > 8:
        return Term("decimal", value=f"{digits}e{len(text) - len(digits)}")
    return number(Fraction(text))
