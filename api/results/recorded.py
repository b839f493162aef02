"""A result that can be saved as a page, which says how it was made."""

from pathlib import Path
from typing import Any, Self

from featproof.reports.document import Block
from featproof.reports.views.provenance import Provenance
from featproof.results.output import PathLike, write
from featproof.results.shown import Shown


class Recorded(Shown):
    """The provenance is no field, so that equal results from two copies of a file have the same JSON."""

    _title: str
    _provenance: Provenance | None = None

    @classmethod
    def _from(cls, record: Any, provenance: Provenance) -> Self:
        result = cls._of(record)
        result._provenance = provenance
        return result

    def _page_blocks(self) -> list[Block]:
        return self._blocks()

    def save_html(self, path: PathLike) -> Path:
        from featproof.reports.renderers import html

        record = [self._provenance.block()] if self._provenance else []
        return write(path, html.page(self._title, [*self._page_blocks(), *record]))
