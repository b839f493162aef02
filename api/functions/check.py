"""Checking a statement, or a file of claims."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from featproof.proofs.deciding import checking, user_claims
from featproof.proofs.deciding.user_claims import Docket, UserClaim
from featproof.readers.claims_file import read_claims
from featproof.results.claims_file import ClaimsFile, ClaimVerdict, Interrupted
from featproof.results.output import PathLike, require_writable
from featproof.results.submission import certificate_path, flags_for, save_checker
from featproof.results.verdicts import Verdict
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.keywords import Let, Names, setting_of, text_of, texts_of

if TYPE_CHECKING:
    from sympy import Basic


@overload
def check(
    statement: "str | Basic",
    given: Any = (),
    *,
    let: Let = (),
    real: Names = (),
    count: Names = (),
    random: Names = (),
    empty_cells: bool = False,
    timeout: float = checking.TIME_LIMIT,
) -> Verdict: ...


@overload
def check(
    *,
    file: PathLike,
    given: Any = (),
    let: Let = (),
    real: Names = (),
    count: Names = (),
    random: Names = (),
    empty_cells: bool = False,
    timeout: float = checking.TIME_LIMIT,
    jobs: int = -1,
    certificates: PathLike | None = None,
) -> ClaimsFile: ...


def check(
    statement: "str | Basic | None" = None,
    given: Any = (),
    *,
    file: PathLike | None = None,
    let: Let = (),
    real: Names = (),
    count: Names = (),
    random: Names = (),
    empty_cells: bool = False,
    timeout: float = checking.TIME_LIMIT,
    jobs: int = -1,
    certificates: PathLike | None = None,
) -> Verdict | ClaimsFile:
    """Decide a statement about every table of positive integers that meets the given conditions.

    The statement and each condition are text or a SymPy relation. `real` and `count` declare variables and
    arrays, such as "C[K,K]", and `random` declares random variables.

    With `file`, decide each claim of a claims file instead, `jobs` at a time; the other keywords then apply
    to every claim, and each claim's certificate is written to the folder `certificates` as soon as it is
    decided, beside the checker.

    >>> import featproof
    >>> featproof.check("f1 <= 1").verdict
    'proved'
    >>> featproof.check("recall <= k*precision", real="k", given="k >= 1").verdict
    'refuted'
    """
    if (statement is None) == (file is None):
        raise InputError('Give either a statement, such as "gini >= 0", or a claims file with --file.')
    conditions, setting = texts_of(given), setting_of(let, real, count, empty_cells, random)
    if file is None:
        if certificates is not None:
            raise InputError("`certificates` is for a claims file. Call save_certificate on the verdict.")
        return Verdict._of(checking.check(text_of(statement), conditions, timeout, setting=setting))
    title, claims, notes = read_claims(file, conditions, setting)
    flags = flags_for(conditions, setting)
    docket = Docket(claims, keep=None if certificates is None else _keeper(certificates, claims, flags))
    try:
        docket.decide(timeout, jobs)
    except KeyboardInterrupt:
        so_far = tuple(map(ClaimVerdict._of, docket.verdicts))
        raise Interrupted(ClaimsFile(title, so_far, interrupted=True, notes=notes, flags=flags)) from None
    return ClaimsFile(title, tuple(map(ClaimVerdict._of, docket.verdicts)), notes=notes, flags=flags)


def _keeper(
    folder: PathLike, claims: list[UserClaim], flags: str
) -> Callable[[user_claims.ClaimVerdict], Path]:
    """What saves a claim's certificate. Each place that it may write to is tested first."""
    paths = {claim.id: certificate_path(folder, claim.id) for claim in claims if not claim.error}
    require_writable(*paths.values())
    save_checker(folder, flags)
    return lambda claim: ClaimVerdict._of(claim).save_certificate(paths[claim.id])
