"""A result that can be saved as a page, which says how it was made."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from featproof.numeric.exhibits import Panel
from featproof.reports.document import Block
from featproof.reports.views.provenance import Provenance
from featproof.results.output import PathLike, write
from featproof.results.shown import Shown

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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


def plotted(panel: Panel, ax: "Axes | None") -> "Axes":
    """The panel, on these axes or in a new pyplot figure."""
    from featproof.reports.renderers import figures

    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    figures.draw(panel, ax)
    if ax.get_legend_handles_labels()[1]:
        ax.legend()
    return ax
