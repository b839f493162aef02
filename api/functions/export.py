"""Writing certificates as theorems for Coq."""

from pathlib import Path

from featproof.functions.confirming import checked_alone, checked_together, in_coq
from featproof.proofs.coq.project import HEADING, PROJECT, project
from featproof.proofs.deciding.time_limit import require_time_limit
from featproof.results.export import Export
from featproof.results.output import PathLike, write_all
from featproof.symbolic.errors import InputError


def export(path: PathLike, output: PathLike = "out/coq", *, timeout: float = 120.0, jobs: int = -1) -> Export:
    """Write a certificate, or each one of a folder, as a theorem with its proof. Coq itself is not needed.

    `output` gets a `.v` file for each, the library that they need, and a `_CoqProject`. If nothing can be
    exported, nothing is written.

    >>> import featproof
    >>> path = featproof.check("f1 <= 1").save_certificate("f1.json")
    >>> list(featproof.export(path, "coq").exported)
    ['f1']
    """
    require_time_limit(timeout)
    _require_no_other_project(Path(output, PROJECT))
    found = checked_together(path, (), timeout, jobs) if Path(path).is_dir() else checked_alone(path, timeout)
    sources, skipped = in_coq(found, timeout, jobs)
    written = project(sources)
    if sources:
        write_all({Path(output, name): text for name, text in written.texts.items()})
    return Export(
        path=Path(output),
        exported={id: Path(output, name) for id, name in written.claims.items()},
        skipped=skipped,
        invalid=tuple(id for id, one in found.items() if one.result.valid is False),
    )


def _require_no_other_project(path: Path) -> None:
    try:
        is_anothers = path.is_file() and not path.read_bytes().startswith(HEADING.encode())
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from None
    if is_anothers:
        raise InputError(f"{path} belongs to another Coq project. Name another folder with -o.")
