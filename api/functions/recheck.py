"""Confirming saved certificates."""

from pathlib import Path
from typing import Any

from featproof.functions.confirming import Checked, checked_alone, checked_together, in_coq
from featproof.proofs.coq.compiling import checked_by_coq, require_coq
from featproof.proofs.coq.project import project
from featproof.proofs.deciding import certificates
from featproof.proofs.deciding.time_limit import require_time_limit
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
    random: Names = (),
    empty_cells: bool = False,
    coq: bool = False,
    timeout: float = 120.0,
    jobs: int = -1,
) -> Recheck:
    """Confirm a saved certificate against its statement, or each certificate of a folder.

    With `file`, each claim of that claims file must have a certificate of exactly that claim. The keywords
    from `given` to `empty_cells` then apply to every claim, as they do in `check`.

    With `coq`, a certificate is valid only if Coq accepts its theorem too.

    >>> import featproof
    >>> path = featproof.check("f1 <= 1").save_certificate("f1.json")
    >>> featproof.recheck(path).valid
    True
    """
    require_time_limit(timeout)
    if file is None and (given or let or real or count or random or empty_cells):
        raise InputError("Conditions and declarations apply to a claims file. Name one with --file.")
    if coq:
        require_coq()
    if file is None and not Path(path).is_dir():
        (result,) = _results(checked_alone(path, timeout), coq, timeout, jobs).values()
        return result
    setting = setting_of(let, real, count, empty_cells, random)
    claims = read_claims(file, texts_of(given), setting)[1] if file else []
    results = _results(checked_together(path, claims, timeout, jobs), coq, timeout, jobs)
    return Recheck._of(certificates.together(results, len(claims)))


def _results(found: dict[str, Checked], coq: bool, seconds: float, jobs: int) -> dict[str, Recheck]:
    if not coq:
        return {id: Recheck._of(one.result) for id, one in found.items()}
    sources, skipped = in_coq(found, seconds, jobs)
    checks = checked_by_coq(project(sources), seconds, jobs)
    checks |= {id: certificates.CoqCheck("skipped", reason) for id, reason in skipped.items()}
    return {id: Recheck._of(certificates.with_coq(one.result, checks[id])) for id, one in found.items()}
