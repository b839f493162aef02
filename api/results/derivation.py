"""A metric's derivation."""

from featproof.proofs.deciding import deriving
from featproof.reports.document import Block
from featproof.reports.views import proof as proof_view
from featproof.reports.views import statement as statement_view
from featproof.results.shown import Submitted


class Derivation(Submitted, deriving.Derivation):
    def _blocks(self) -> list[Block]:
        return proof_view.derivation(self)

    def _document(self) -> tuple[str, list[Block]]:
        if self.classes:
            return "A form for K classes", self._blocks()
        return "A closed form", [statement_view.SHARES, *self._blocks()]
