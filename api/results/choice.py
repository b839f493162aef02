"""The result of comparing metrics on held-out rows."""

from typing import TYPE_CHECKING

from featproof.numeric.selection import choosing
from featproof.reports.document import Block
from featproof.reports.views import choice as choice_view
from featproof.results.recorded import Recorded, plotted

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Choice(Recorded, choosing.Choice):
    _title = "Which metric to select with"

    def _blocks(self) -> list[Block]:
        return choice_view.choice(self)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The held-out scores with their standard errors, on these axes or in a new pyplot figure."""
        return plotted(choice_view.score_bars(self), ax)
