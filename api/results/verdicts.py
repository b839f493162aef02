"""Results about statements and certificates."""

from pathlib import Path

from featproof.proofs.deciding import certificates, verdicts
from featproof.reports.document import Block
from featproof.reports.views import proof as proof_view
from featproof.results.output import PathLike, as_json, write
from featproof.results.shown import Shown, Submitted


class Verdict(Submitted, verdicts.Verdict):
    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def _blocks(self) -> list[Block]:
        return proof_view.verdict(self)

    def _document(self) -> tuple[str, list[Block]]:
        return "A checked statement", self._blocks()

    def save_certificate(self, path: PathLike) -> Path:
        return write(path, as_json(certificates.certificate(self), indent=2))


class Recheck(Shown, certificates.Recheck):
    def __bool__(self) -> bool:
        return self.valid is True

    def _blocks(self) -> list[Block]:
        return proof_view.recheck(self)
