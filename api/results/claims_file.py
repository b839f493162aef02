"""The verdicts on a claims file."""

import re
from dataclasses import dataclass
from pathlib import Path

from featproof.proofs.deciding import user_claims
from featproof.reports.document import Block, notes
from featproof.reports.views import claims_file as claims_view
from featproof.results.output import PathLike, make_folder
from featproof.results.shown import Submitted
from featproof.results.verdicts import Verdict

#: Characters that some file system refuses or reads as a path, and Windows' names for devices.
_UNSAFE = re.compile(r"[^\w .+=,()-]|^[ .-]|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)).", re.IGNORECASE)


class ClaimVerdict(Verdict, user_claims.ClaimVerdict):
    pass


@dataclass(frozen=True, repr=False)
class ClaimsFile(Submitted):
    """True only if each claim has the verdict that the file expects."""

    title: str
    claims: tuple[ClaimVerdict, ...]
    interrupted: bool = False
    notes: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return all(claim.verdict == claim.expect for claim in self.claims)

    def _blocks(self) -> list[Block]:
        return [*claims_view.summary(self.title, self.claims, self.interrupted), *notes(self.notes)]

    def _document(self) -> tuple[str, list[Block]]:
        return self.title, [*notes(self.notes), *claims_view.appendix(self.claims)]

    def save_certificates(self, folder: PathLike) -> list[Path]:
        """ID.json for each decided claim."""
        make_folder(folder)
        return [x.save_certificate(certificate_path(folder, x.id)) for x in self.claims if x.is_decided]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a claims file. In `so_far`, the claims that were not finished are undecided."""

    def __init__(self, so_far: ClaimsFile) -> None:
        super().__init__()
        self.so_far = so_far


def certificate_path(folder: PathLike, id: str) -> Path:
    """What a file's name cannot hold is written as in a URL."""
    name = _UNSAFE.sub(lambda unsafe: "".join(f"%{byte:02X}" for byte in unsafe[0].encode()), id)
    return Path(folder, f"{name}.json")
