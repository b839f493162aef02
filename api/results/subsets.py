"""Distances, measures and selections."""

from pathlib import Path
from typing import TYPE_CHECKING

from featproof.numeric.geometry import distance, subset_search, subset_summary
from featproof.reports.document import Block
from featproof.reports.views import geometry as geometry_view
from featproof.reports.views import selection as selection_view
from featproof.results.output import PathLike, write
from featproof.results.recorded import Recorded, plotted
from featproof.results.shown import Shown
from featproof.symbolic.errors import InputError

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Distance(Shown, distance.Distance):
    def _blocks(self) -> list[Block]:
        return geometry_view.distance(self)


class Measurement(Shown, subset_summary.Measurement):
    def _blocks(self) -> list[Block]:
        return geometry_view.measurement(self)


class Selection(Recorded, subset_search.Selection):
    _title = "Which features to keep"

    def _blocks(self) -> list[Block]:
        return selection_view.selection(self)

    def save_csv(self, path: PathLike) -> Path:
        return write(path, selection_view.selection_csv(self))

    def to_frame(self) -> "pd.DataFrame":
        """A row for each feature that is kept, as in the CSV."""
        import pandas as pd

        return pd.DataFrame(selection_view.kept_rows(self), columns=selection_view.HEADINGS)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The held-out risk by size, on these axes or in a new pyplot figure."""
        if not self.curve:
            raise InputError("There is no curve to plot: only the joint search has one, and only with folds.")
        return plotted(selection_view.risk_curve(self), ax)
