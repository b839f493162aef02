"""What was written for Coq."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from featproof.reports.document import Block
from featproof.reports.views import coq as coq_view
from featproof.results.shown import Shown


@dataclass(frozen=True, repr=False)
class Export(Shown):
    """Each id has its file in `exported`, or a reason in `skipped`.

    `invalid` lists those that were skipped because the certificate is not valid.
    """

    path: Path
    exported: Mapping[str, Path]
    skipped: Mapping[str, str]
    invalid: tuple[str, ...]

    def _blocks(self) -> list[Block]:
        return coq_view.export(self.path, self.exported, self.skipped)
