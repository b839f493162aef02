"""Results about the catalogue: where a formula stands in it, and the atlas."""

from dataclasses import dataclass
from pathlib import Path

from featproof.proofs.deciding.verdicts import Outcome
from featproof.proofs.properties import likeness
from featproof.reports.document import Block, Text
from featproof.reports.views import catalogue as catalogue_view
from featproof.results.shown import Shown


class Identification(Shown, likeness.Identification):
    def _blocks(self) -> list[Block]:
        return catalogue_view.identification(self)


@dataclass(frozen=True)
class Misordering:
    sizes: tuple[int, int]
    rate: float
    worst_regret: float


@dataclass(frozen=True, repr=False)
class Atlas(Shown):
    """The verdicts of the page at `path`, which holds their evidence. `cells` counts them by verdict."""

    path: Path
    cells: dict[str, int]
    properties: dict[str, dict[str, Outcome]]
    families: tuple[tuple[str, ...], ...]
    misordering: dict[str, tuple[Misordering, ...]]

    def _blocks(self) -> list[Block]:
        summary = catalogue_view.atlas_summary(len(self.properties), self.cells)
        return [Text(summary), Text(f"Wrote {self.path}", "lead")]
