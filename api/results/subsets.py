"""Results in the ℓp geometry."""

from featproof.numeric.geometry import distance, subset_search, subset_summary
from featproof.reports.document import Block
from featproof.reports.views import geometry as geometry_view
from featproof.results.shown import Shown


class Distance(Shown, distance.Distance):
    def _blocks(self) -> list[Block]:
        return geometry_view.distance(self)


class Measurement(Shown, subset_summary.Measurement):
    def _blocks(self) -> list[Block]:
        return geometry_view.measurement(self)


class Selection(Shown, subset_search.Selection):
    def _blocks(self) -> list[Block]:
        return geometry_view.selection(self)
