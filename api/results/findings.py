"""Results of the long reports and the papers' studies."""

import dataclasses
from pathlib import Path

from featproof.numeric import exhibits
from featproof.numeric.scans import auditing
from featproof.proofs.papers import claims
from featproof.reports.document import Block, Text
from featproof.reports.renderers import html
from featproof.reports.views import papers as paper_view
from featproof.results.output import PathLike, write
from featproof.results.shown import Shown


@dataclasses.dataclass(frozen=True, repr=False)
class Findings(Shown):
    """Tables, figures and statements. `path` is the page that shows them, if one was written."""

    findings: tuple[exhibits.Finding, ...]
    path: Path | None = None

    def _blocks(self) -> list[Block]:
        if self.path:
            return [
                Text(f"Wrote {self.path}", "lead"),
                Text(f"{paper_view.tally(self.findings).capitalize()}."),
            ]
        return paper_view.findings(self.findings)

    def save_html(self, path: PathLike) -> Path:
        return write(path, html.page("Analysis", paper_view.findings(self.findings)))


@dataclasses.dataclass(frozen=True, repr=False)
class Report(Shown):
    path: Path
    claims: tuple[claims.ClaimResult, ...]
    audit: auditing.Audit

    def _blocks(self) -> list[Block]:
        return [*paper_view.summary(self.claims, self.audit), Text(f"Wrote {self.path}", "lead")]
