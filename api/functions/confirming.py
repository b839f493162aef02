"""What `recheck` and `export` share: each certificate through the checker, and from there to Coq's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from featproof.proofs.coq.project import NotExported, Source
from featproof.proofs.deciding import certificates
from featproof.proofs.deciding.certificates import Recheck
from featproof.proofs.deciding.side_by_side import side_by_side
from featproof.proofs.deciding.time_limit import Stopped, within
from featproof.proofs.deciding.user_claims import UserClaim
from featproof.readers.certificates import certificates_in, read_certificate
from featproof.results.output import PathLike
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.statements import Statement

_IN_THE_HELPER = ("featproof.proofs.coq.exporting",)


@dataclass(frozen=True)
class Checked:
    """`stored` is the certificate as it was read for this result, so no file is read twice."""

    result: Recheck
    stored: dict[str, Any]


def checked_alone(path: PathLike, seconds: float) -> dict[str, Checked]:
    """One file, by its id. If it is no certificate, that is bad input."""
    (id,) = certificates.ids_of([Path(path).name])
    return {id: _checked(read_certificate(path), None, seconds)}


def checked_together(
    path: PathLike, claims: Sequence[UserClaim], seconds: float, jobs: int
) -> dict[str, Checked]:
    """Each claim's certificate and every other one, by id."""
    paths = certificates_in(path)
    due = {certificates.file_name(claim.id): claim for claim in claims}
    names = list(due | paths)
    one = partial(_in_folder, paths=paths, due=due, seconds=seconds)
    found = side_by_side(one, names, "Confirming certificates", jobs)
    return dict(zip(certificates.ids_of(names), found, strict=True))


def in_coq(
    found: Mapping[str, Checked], seconds: float, jobs: int
) -> tuple[dict[str, Source], dict[str, str]]:
    """The source of each certificate that can be exported, and for each other one the reason why not."""
    written = side_by_side(partial(_source, seconds=seconds), list(found.values()), "Writing Coq", jobs)
    by_id = dict(zip(found, written, strict=True))
    sources = {id: one for id, one in by_id.items() if isinstance(one, Source)}
    return sources, {id: str(one) for id, one in by_id.items() if isinstance(one, NotExported)}


def _in_folder(name: str, paths: dict[str, Path], due: dict[str, UserClaim], seconds: float) -> Checked:
    """A fault in one file or claim stays with it."""
    claim = due.get(name)
    try:
        if claim and claim.error:
            raise InputError(f"The claim cannot be read. {claim.error}")
        if name not in paths:
            raise InputError(f"The claim has no certificate: {name} is missing.")
        return _checked(read_certificate(paths[name]), claim, seconds)
    except InputError as error:
        return Checked(Recheck("", (), "", valid=False, reason=str(error)), {})


def _checked(stored: dict[str, Any], claim: UserClaim | None, seconds: float) -> Checked:
    try:
        result = within(seconds, _confirm, stored, seconds, claim)
    except Stopped as stopped:
        result = certificates.unconfirmed(stored, None, f"Checking was stopped by {stopped}.")
    except RecursionError:
        result = certificates.unconfirmed(stored, False, "The certificate is nested too deeply.")
    return Checked(result, stored)


def _confirm(stored: dict[str, Any], seconds: float, claim: UserClaim | None) -> Recheck:
    from featproof.proofs.deciding.rechecking import confirm  # only the helper process loads the prover

    return confirm(stored, seconds, claim)


def _source(checked: Checked, seconds: float) -> Source | NotExported:
    if not checked.result.valid:
        return NotExported(checked.result.reason)
    try:
        return within(seconds, _as_coq, checked.result.about, checked.stored, imports=_IN_THE_HELPER)
    except NotExported as reason:
        return reason
    except Stopped as stopped:
        return NotExported(f"Writing it in Coq was stopped by {stopped}.")
    except RecursionError:
        return NotExported("It is nested too deeply to be written in Coq.")


def _as_coq(statement: Statement, stored: dict[str, Any]) -> Source:
    from featproof.proofs.coq.exporting import as_coq

    return as_coq(statement, stored)
