"""The result of comparing metrics on held-out rows."""

from featproof.numeric.selection import choosing
from featproof.reports.document import Block
from featproof.reports.views import choice as choice_view
from featproof.results.recorded import Recorded


class Choice(Recorded, choosing.Choice):
    _title = "Which metric to select with"

    def _blocks(self) -> list[Block]:
        return choice_view.choice(self)
