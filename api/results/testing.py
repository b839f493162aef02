"""Results of testing a user's code."""

from featproof.proofs.properties import conformance, own_measure
from featproof.reports.document import Block
from featproof.reports.views import testing as testing_view
from featproof.results.shown import Shown


class Conformance(Shown, conformance.Conformance):
    def _blocks(self) -> list[Block]:
        return testing_view.conformance(self)


class LawReport(Shown, own_measure.LawReport):
    def _blocks(self) -> list[Block]:
        return testing_view.laws(self)
