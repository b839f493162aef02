"""Results as strict JSON values, and files that are either whole or untouched."""

import dataclasses
import json
import math
import os
import stat
import sys
import uuid
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from featproof.symbolic.errors import InputError
from featproof.symbolic.language.printing import as_text
from featproof.symbolic.language.statements import Logic, Relation
from featproof.symbolic.language.terms import Term

PathLike = str | os.PathLike[str]


def plain(value: Any) -> Any:
    """Infinity becomes "inf", NaN becomes null, and exact numbers and formulas become text."""
    numpy, sympy = (
        sys.modules.get("numpy"),
        sys.modules.get("sympy"),
    )  # no value is theirs unless they are loaded
    if numpy and isinstance(value, numpy.generic | numpy.ndarray):
        value = value.tolist()
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if isinstance(value, Fraction):
        # Decimal writes integers of any length, which str refuses to.
        return "/".join(str(Decimal(part)) for part in value.as_integer_ratio()).removesuffix("/1")
    if isinstance(value, Term | Relation | Logic) or (sympy and isinstance(value, sympy.Basic)):
        return as_text(value, power="**")
    if dataclasses.is_dataclass(value):
        kept = (field.name for field in dataclasses.fields(value) if field.metadata.get("json", True))
        return {name: plain(getattr(value, name)) for name in kept}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, tuple | list) else str(value)


def as_json(value: Any, indent: int | None = None) -> str:
    return json.dumps(plain(value), allow_nan=False, indent=indent) + "\n"


def make_folder(path: PathLike) -> Path:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {path}: {error.strerror}.") from None
    return Path(path)


def require_writable(*paths: PathLike | None) -> None:
    """Refuse now, before any work, what `write` would refuse after it."""
    for path in filter(None, paths):
        with _draft_for(path) as draft:
            draft.touch()


def write(path: PathLike, content: str | bytes) -> Path:
    """Write beside the destination, then move into place."""
    write_all({Path(path): content})
    return Path(path)


def write_all(contents: Mapping[Path, str | bytes]) -> None:
    """No file is moved into place until all have been written."""
    with ExitStack() as stack:
        drafts = {}
        for path, content in contents.items():
            drafts[path] = stack.enter_context(_draft_for(path))
            encoded = content.encode(errors="backslashreplace") if isinstance(content, str) else content
            drafts[path].write_bytes(encoded)
        for path, draft in drafts.items():
            draft.replace(path.resolve())


@contextmanager
def _draft_for(path: PathLike) -> Iterator[Path]:
    """A free name beside the destination, under which nothing is left behind."""
    target = Path(path).resolve()
    draft = make_folder(target.parent) / f".featproof-{uuid.uuid4().hex}.tmp"
    try:
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(target.stat().st_mode):
                raise InputError(f"Cannot write {path}: it is not a regular file.")
        yield draft
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
