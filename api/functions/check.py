"""Checking a statement, a file of claims, or a certificate."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from featproof.proofs.deciding import certificates, checking, user_claims
from featproof.proofs.deciding.time_limit import require_time_limit
from featproof.readers.claims_file import read_claims
from featproof.results.claims_file import ClaimsFile, ClaimVerdict
from featproof.results.output import PathLike
from featproof.results.verdicts import Recheck, Verdict
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.keywords import Let, Names, setting_of, text_of, texts_of

if TYPE_CHECKING:
    from sympy import Basic

MAX_CERTIFICATE_BYTES = 50_000_000


@overload
def check(
    statement: "str | Basic",
    given: Any = (),
    *,
    let: Let = (),
    real: Names = (),
    count: Names = (),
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
    empty_cells: bool = False,
    timeout: float = checking.TIME_LIMIT,
    jobs: int = -1,
) -> ClaimsFile: ...


def check(
    statement: "str | Basic | None" = None,
    given: Any = (),
    *,
    file: PathLike | None = None,
    let: Let = (),
    real: Names = (),
    count: Names = (),
    empty_cells: bool = False,
    timeout: float = checking.TIME_LIMIT,
    jobs: int = -1,
) -> Verdict | ClaimsFile:
    """Decide a statement about every table of positive integers that meets the given conditions.

    The statement and each condition are text or a SymPy relation. With `file`, decide each claim of a claims
    file instead, `jobs` at a time; the other keywords then apply to every claim.
    """
    if (statement is None) == (file is None):
        raise InputError('Give either a statement, such as "gini >= 0", or a claims file with --file.')
    conditions, setting = texts_of(given), setting_of(let, real, count, empty_cells)
    if file is None:
        return Verdict._of(checking.check(text_of(statement), conditions, timeout, setting=setting))
    title, claims = read_claims(file, conditions, setting)
    return ClaimsFile(title, tuple(map(ClaimVerdict._of, user_claims.decide_all(claims, timeout, jobs))))


def recheck(path: PathLike, *, timeout: float = 120.0) -> Recheck:
    """Confirm a saved certificate against its statement."""
    require_time_limit(timeout)
    try:
        if Path(path).stat().st_size > MAX_CERTIFICATE_BYTES:
            raise InputError(
                f"{path} is larger than the limit of {MAX_CERTIFICATE_BYTES:,} bytes for a certificate."
            )
        stored = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a JSON certificate: {error}.") from None
    return Recheck._of(certificates.recheck(stored, timeout))
