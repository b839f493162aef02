"""The result of comparing two tables."""

from featproof.numeric.scoring import comparison
from featproof.reports.document import Block
from featproof.reports.views import comparison as comparison_view
from featproof.results.shown import Shown


class Comparison(Shown, comparison.Comparison):
    def _blocks(self) -> list[Block]:
        return comparison_view.comparison(self)
