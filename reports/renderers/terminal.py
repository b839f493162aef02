"""Blocks in a terminal. Users' text is never read as markup, and its control characters are shown escaped."""

import io
import unicodedata
from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text as Styled

from featproof.numeric.exhibits import Grid
from featproof.reports.document import (
    Block,
    Bullets,
    Card,
    Chapter,
    Command,
    Fold,
    Formula,
    Item,
    Line,
    Maths,
    Text,
    Typeset,
)
from featproof.symbolic.language.printing import as_text

_COLOURS = {"proved": "green", "reproduced": "green", "valid": "green", "refuted": "red", "invalid": "red"}


def visible(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cf", "Cs") else char for char in text
    )


def show(blocks: Sequence[Block], console: Console) -> None:
    for part in _parts(blocks):
        # Formulas are left for the terminal to wrap, so that they can be copied whole.
        console.print(part, soft_wrap=isinstance(part, Styled) and part.no_wrap is True)


def as_plain_text(blocks: Sequence[Block]) -> str:
    console = Console(file=(written := io.StringIO()), width=110, color_system=None, force_jupyter=False)
    show(blocks, console)
    return "\n".join(line.rstrip() for line in written.getvalue().splitlines())


def _parts(blocks: Sequence[Block]) -> Iterator[RenderableType]:
    for block in blocks:
        match block:
            case Text():
                yield _toned(block.text, block.tone)
            case Line():
                yield _toned(
                    "".join(x if isinstance(x, str) else _in_prose(x) for x in block.parts), block.tone
                )
            case Item():
                yield from _numbered(block)
            case Bullets():
                yield from (Styled(f"- {visible(item)}") for item in block.items)
            case Maths():
                yield Styled(f"    {visible(block.typed or as_text(block.content))}{block.end}", no_wrap=True)
            case Command():
                yield Styled(f"$ {visible(block.line)}", "dim", no_wrap=True)
            case Grid():
                yield Padding(_table(block), (1, 0), expand=False)
            case Card():
                colour = _COLOURS.get(block.badge, "yellow")
                yield Styled.assemble(
                    (block.badge.upper(), f"bold {colour}"),
                    "  ",
                    (visible(block.typed or block.title), "bold"),
                )
                yield from _parts(block.blocks)
                yield Styled("")
            case Typeset():
                yield from _parts(block.typed)
            case Chapter() | Fold(essential=True):
                yield Styled(visible(block.title), "underline")
                yield from _parts(block.blocks)


def _in_prose(formula: Formula) -> str:
    return as_text(formula).replace("==", "=")


def _toned(text: str, tone: str) -> Styled:
    prefix, style = {"lead": ("", "bold"), "note": ("Note: ", "yellow")}.get(tone, ("", ""))
    return Styled(prefix + visible(text), style)


def _numbered(item: Item) -> Iterator[RenderableType]:
    label = f"{'  ' * item.depth}{item.number}. "
    for part in _parts(item.blocks):
        assert isinstance(part, Styled)
        if part.no_wrap:
            yield Styled(label + part.plain, no_wrap=True)
        elif label.isspace():
            yield Padding(part, (0, 0, 0, len(label)), expand=False)
        else:
            yield Styled(label) + part
        label = " " * len(label)


def _table(grid: Grid) -> Table:
    title = Styled(visible(grid.caption), "italic") if grid.caption else None
    table = Table(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        title=title,
        title_justify="left",
    )
    for heading in grid.headings:
        table.add_column(Styled(visible(heading)), overflow="fold")
    for row in grid.rows:
        table.add_row(*(Styled(visible(cell)) for cell in row))
    return table
