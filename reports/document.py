"""The blocks that every view is made of. The terminal, HTML and LaTeX each render the same blocks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from featproof.numeric.exhibits import Grid, Panel
from featproof.symbolic.language.statements import Proposition
from featproof.symbolic.language.terms import Term

Formula = Term | Proposition


@dataclass(frozen=True)
class Text:
    text: str
    tone: str = "plain"  # or "lead", "note"


@dataclass(frozen=True)
class Line:
    """A sentence with formulas in it."""

    parts: Sequence[str | Formula]
    tone: str = "plain"


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Maths:
    """`typed` is shown in a terminal, if given, in place of the expression as it prints. `end` is the
    stop or comma of the sentence that it stands in."""

    content: Formula
    typed: str = ""
    end: str = ""


@dataclass(frozen=True)
class Command:
    line: str
    on_paper: bool = False  # most only repeat what stands above them, and LaTeX leaves them out


@dataclass(frozen=True)
class Figure:
    panels: Sequence[Panel]
    caption: str = ""


@dataclass(frozen=True)
class Fold:
    """Detail that a page folds away. A terminal leaves it out unless it is `essential`."""

    title: str
    blocks: Sequence["Block"]
    essential: bool = False


@dataclass(frozen=True)
class Item:
    """One numbered step, set in by its depth."""

    number: int
    blocks: Sequence["Block"]
    depth: int = 0


@dataclass(frozen=True)
class Typeset:
    """What a terminal leaves out, since it shows the same as it was typed. It shows `typed` instead."""

    blocks: Sequence["Block"]
    typed: Sequence["Block"] = ()


@dataclass(frozen=True)
class Card:
    """One result: its verdict, then its evidence. `typed` is shown in a terminal in place of the title."""

    title: str
    badge: str
    blocks: Sequence["Block"]
    anchor: str = ""
    typed: str = ""


@dataclass(frozen=True)
class Chapter:
    title: str
    blocks: Sequence["Block"]


Block = Text | Line | Bullets | Maths | Command | Figure | Fold | Item | Typeset | Card | Chapter | Grid


def notes(texts: Iterable[str]) -> list[Block]:
    return [Text(text, "note") for text in texts]


def cells(rows: Iterable[Iterable[object]]) -> str:
    """A table of counts on one line: 1,2,3,4 for a 2×2 split, and rows between bars for others."""
    lines = [",".join(map(str, row)) for row in rows]
    return (",", " | ")[len(lines) != 2 or lines[0].count(",") != 1].join(lines)


def percent(share: float) -> str:
    return f"{share:.2%}" if share == 0 or share >= 1e-3 else f"{share * 100:.2g}%"


def listed(formulas: Sequence[Formula]) -> list[str | Formula]:
    """Parts of a `Line`: x, y and z."""
    parts: list[str | Formula] = [x for formula in formulas for x in (", ", formula)][1:]
    if len(parts) > 1:
        parts[-2] = " and "
    return parts


def joined(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
