"""The result of checking the papers' claims."""

from featproof.proofs.papers import claims
from featproof.reports.document import Block
from featproof.reports.views import verification as verification_view
from featproof.results.shown import Shown


class Verification(Shown, claims.Verification):
    def _blocks(self) -> list[Block]:
        return verification_view.verification(self)
