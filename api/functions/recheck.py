"""Confirming saved certificates."""

from functools import partial
from pathlib import Path
from typing import Any

from featproof.proofs.deciding import certificates
from featproof.proofs.deciding.side_by_side import side_by_side
from featproof.proofs.deciding.time_limit import Stopped, require_time_limit, within
from featproof.proofs.deciding.user_claims import UserClaim
from featproof.readers.certificates import certificates_in, read_certificate
from featproof.readers.claims_file import read_claims
from featproof.results.output import PathLike
from featproof.results.verdicts import Recheck
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.keywords import Let, Names, setting_of, texts_of


def recheck(
    path: PathLike,
    *,
    file: PathLike | None = None,
    given: Any = (),
    let: Let = (),
    real: Names = (),
    count: Names = (),
    empty_cells: bool = False,
    timeout: float = 120.0,
    jobs: int = -1,
) -> Recheck:
    """Confirm a saved certificate against its statement, or each certificate of a folder.

    With `file`, each claim of that claims file must have a certificate of exactly that claim. The keywords
    from `given` to `empty_cells` then apply to every claim, as they do in `check`.
    """
    require_time_limit(timeout)
    if file is None and (given or let or real or count or empty_cells):
        raise InputError("Conditions and declarations apply to a claims file. Name one with --file.")
    if file is None and not Path(path).is_dir():
        return Recheck._of(_confirmed(read_certificate(path), None, timeout))
    paths = certificates_in(path)
    claims = read_claims(file, texts_of(given), setting_of(let, real, count, empty_cells))[1] if file else []
    due = {certificates.file_name(claim.id): claim for claim in claims}
    names = list(due | paths)
    one = partial(_in_folder, paths=paths, due=due, seconds=timeout)
    found = side_by_side(one, names, "Confirming certificates", jobs)
    by_id = dict(zip(certificates.ids_of(names), map(Recheck._of, found), strict=True))
    return Recheck._of(certificates.together(by_id, len(claims)))


def _in_folder(
    name: str, paths: dict[str, Path], due: dict[str, UserClaim], seconds: float
) -> certificates.Recheck:
    """A fault in one file or claim stays with it."""
    claim = due.get(name)
    try:
        if claim and claim.error:
            raise InputError(f"The claim cannot be read. {claim.error}")
        if name not in paths:
            raise InputError(f"The claim has no certificate: {name} is missing.")
        return _confirmed(read_certificate(paths[name]), claim, seconds)
    except InputError as error:
        return certificates.Recheck("", (), "", valid=False, reason=str(error))


def _confirmed(stored: dict[str, Any], claim: UserClaim | None, seconds: float) -> certificates.Recheck:
    try:
        return within(seconds, _confirm, stored, seconds, claim)
    except Stopped as stopped:
        return certificates.unconfirmed(stored, None, f"Checking was stopped by {stopped}.")
    except RecursionError:
        return certificates.unconfirmed(stored, False, "The certificate is nested too deeply.")


def _confirm(stored: dict[str, Any], seconds: float, claim: UserClaim | None) -> certificates.Recheck:
    from featproof.proofs.deciding.rechecking import confirm  # only the helper process loads the prover

    return confirm(stored, seconds, claim)
