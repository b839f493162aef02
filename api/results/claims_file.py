"""The verdicts on a claims file."""

from dataclasses import dataclass, field
from pathlib import Path

from featproof.proofs.deciding import user_claims
from featproof.reports.document import Block, notes
from featproof.reports.views import claims_file as claims_view
from featproof.results.output import PathLike
from featproof.results.shown import Submitted
from featproof.results.submission import certificate_path, save_checker
from featproof.results.verdicts import Verdict


class ClaimVerdict(Verdict, user_claims.ClaimVerdict):
    pass


@dataclass(frozen=True, repr=False)
class ClaimsFile(Submitted):
    """True only if each claim has the verdict that the file expects."""

    title: str
    claims: tuple[ClaimVerdict, ...]
    interrupted: bool = False
    notes: tuple[str, ...] = ()
    flags: str = field(default="", metadata={"json": False})

    def __bool__(self) -> bool:
        return all(claim.verdict == claim.expect for claim in self.claims)

    def _blocks(self) -> list[Block]:
        return [*claims_view.summary(self.title, self.claims, self.interrupted), *notes(self.notes)]

    def _document(self) -> tuple[str, list[Block]]:
        return self.title, [*notes(self.notes), *claims_view.appendix(self.claims, self.flags)]

    def save_certificates(self, folder: PathLike) -> list[Path]:
        """ID.json for each decided claim. The checker and its README go beside them."""
        save_checker(folder, self.flags)
        return [x.save_certificate(certificate_path(folder, x.id)) for x in self.claims if x.is_decided]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a claims file. In `so_far`, the claims that were not finished are undecided."""

    def __init__(self, so_far: ClaimsFile) -> None:
        super().__init__()
        self.so_far = so_far
