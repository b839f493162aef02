"""Finding and reading certificates. What they say is not confirmed here."""

import json
from pathlib import Path
from typing import Any

from featproof.proofs.checker import FORMAT, MAX_BYTES, VERSION
from featproof.results.output import PathLike
from featproof.symbolic.errors import InputError, shorten


def certificates_in(path: PathLike) -> dict[str, Path]:
    """The JSON files of a folder, or the one file, by name."""
    if not Path(path).exists():
        raise InputError(f"Cannot open {path}: there is no such file or folder.")
    found = sorted(Path(path).glob("*.json")) if Path(path).is_dir() else [Path(path)]
    if not found:
        raise InputError(f"{path} holds no certificate. Write them with: featproof check --certificates DIR")
    return {one.name: one for one in found}


def read_certificate(path: PathLike) -> dict[str, Any]:
    stored = _read(path)
    _require_certificate(stored)
    return dict(stored)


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
