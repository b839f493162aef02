"""Confirming a saved certificate."""

import json
from pathlib import Path
from typing import Any

from featproof.proofs.checker import FORMAT, MAX_BYTES, VERSION
from featproof.proofs.deciding import certificates
from featproof.proofs.deciding.time_limit import Stopped, require_time_limit, within
from featproof.results.output import PathLike
from featproof.results.verdicts import Recheck
from featproof.symbolic.errors import InputError, shorten


def recheck(path: PathLike, *, timeout: float = 120.0) -> Recheck:
    """Confirm a saved certificate against its statement."""
    require_time_limit(timeout)
    stored = _read(path)
    _require_certificate(stored)
    try:
        return Recheck._of(within(timeout, _confirm, stored, timeout))
    except Stopped as stopped:
        return Recheck._of(certificates.unconfirmed(stored, None, f"Checking was stopped by {stopped}."))


def _read(path: PathLike) -> Any:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes for a certificate.")
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a JSON certificate: {error}.") from None


def _require_certificate(stored: Any) -> None:
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise InputError(
            "This is not a featproof certificate. Make one with: featproof check --certificate FILE"
        )
    if stored.get("version") not in range(1, VERSION + 1):
        raise InputError(
            f"The certificate has format version {shorten(str(stored.get('version')))}, and this release "
            f"reads versions up to {VERSION}. Upgrade featproof."
        )
    given = stored.get("given")
    texts = [stored.get("statement"), stored.get("verdict"), *given] if isinstance(given, list) else [None]
    if not all(isinstance(text, str) for text in texts):
        raise InputError("The certificate lacks its statement, its given conditions or its verdict.")


def _confirm(stored: dict[str, Any], seconds: float) -> certificates.Recheck:
    from featproof.proofs.deciding.rechecking import confirm  # only the helper process loads the prover

    return confirm(stored, seconds)
