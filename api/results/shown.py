"""What every result can do: print itself, show in a notebook, and become JSON."""

import dataclasses
from pathlib import Path
from typing import Any, Self

from featproof.reports.document import Block
from featproof.reports.renderers import terminal
from featproof.results.output import PathLike, plain, write


class Shown:
    @classmethod
    def _of(cls, record: Any) -> Self:
        return cls(**{field.name: getattr(record, field.name) for field in dataclasses.fields(record)})

    def _blocks(self) -> list[Block]:
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return plain(self)  # type: ignore[no-any-return]

    def __repr__(self) -> str:
        return terminal.as_plain_text(self._blocks())

    def _repr_html_(self) -> str:
        from featproof.reports.renderers import html

        return html.fragment(self._blocks())


class Submitted(Shown):
    """A result that can also be written out whole, for a paper."""

    def _document(self) -> tuple[str, list[Block]]:
        """A title, and what stands under it."""
        raise NotImplementedError

    def to_latex(self) -> str:
        """A document that pdflatex compiles."""
        from featproof.reports.renderers import latex

        return latex.document(*self._document())

    def save_html(self, path: PathLike) -> Path:
        """One page that opens offline."""
        from featproof.reports.renderers import html

        return write(path, html.page(*self._document()))
