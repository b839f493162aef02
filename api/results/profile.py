"""A metric's profile."""

from pathlib import Path

from featproof.proofs.properties import profiles
from featproof.reports.document import Block, Text
from featproof.reports.renderers import html
from featproof.reports.views import papers as paper_view
from featproof.reports.views import profile as profile_view
from featproof.results.output import PathLike, write
from featproof.results.shown import Shown


class Profile(Shown, profiles.Profile):
    def _blocks(self) -> list[Block]:
        return profile_view.profile(self)

    def save_html(self, path: PathLike) -> Path:
        """With figures of where the metric misorders, unless a parameter stays symbolic."""
        from featproof.experiments.misordering.landscape_findings import figures

        blocks = self._blocks()
        if not self.about.free:
            blocks += paper_view.findings(figures([self.about]))
        return write(path, html.page("Metric profile", [Text(paper_view.NOTATION, "note"), *blocks]))
