"""Results about a data set's splits."""

from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from featproof.numeric.chance import tested_ranking
from featproof.numeric.scans import auditing
from featproof.numeric.scans.ranking import RankedFeature
from featproof.reports.document import Block
from featproof.reports.views import audit as audit_view
from featproof.reports.views import ranking as ranking_view
from featproof.results.output import PathLike, write
from featproof.results.recorded import Recorded, plotted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Audit(Recorded, auditing.Audit):
    _title = "How metrics and accuracy order this data's splits"

    def _blocks(self) -> list[Block]:
        return audit_view.audit(self)


class Ranking(Recorded, tested_ranking.Ranking):
    _title = "A ranking of features"

    def _blocks(self, top: int | None = None) -> list[Block]:
        return ranking_view.ranking(self, top or max(self.top, ranking_view.PRINTED))

    def _page_blocks(self) -> list[Block]:
        return self._blocks(max(self.top, tested_ranking.MOST_SHOWN))

    def save_csv(self, path: PathLike) -> Path:
        return write(path, ranking_view.ranking_csv(self))

    def to_frame(self) -> "pd.DataFrame":
        """A row for each feature, best first. p-values and stability are there if they were asked for."""
        import pandas as pd

        absent = {"values", *ranking_view.OPTIONAL} - set(ranking_view.measured(self))
        names = [field.name for field in fields(RankedFeature) if field.name not in absent]
        columns: dict[str, Any] = {name: [getattr(one, name) for one in self.ranking] for name in names}
        return pd.DataFrame(columns)

    def plot(self, top: int = ranking_view.PLOTTED, ax: "Axes | None" = None) -> "Axes":
        """The best scores as bars, on these axes or in a new pyplot figure."""
        return plotted(ranking_view.score_bars(self, top), ax)
