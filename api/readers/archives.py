"""A file's bytes, out of any compression or archive, within the limit on size."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import IO, Any

import pyarrow as pa

from featproof.readers.options import listed
from featproof.symbolic.errors import InputError

MAX_BYTES = 2**31
MAX_LAYERS = 3
_COMPRESSED: dict[str, Callable[[Any], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda file: pa.CompressedInputStream(file, "zstd"),
}


def unpacked(path: Path) -> tuple[bytes, str]:
    """The innermost file's content, and its suffix in lower case."""
    require_size(size := path.stat().st_size, path.name)
    with path.open("rb") as file:
        content, name = (
            _limited(file, path.name, size),
            PurePath(re.sub(r"\.tgz$", ".tar.gz", path.name.lower())),
        )
    for _ in range(MAX_LAYERS + 1):
        packed = io.BytesIO(content)
        if name.suffix in _COMPRESSED:
            stream, inner = _COMPRESSED[name.suffix](packed), name.stem
        elif name.suffix == ".zip":
            archive = zipfile.ZipFile(packed)
            inner = _only([entry.filename for entry in archive.infolist() if not entry.is_dir()], path.name)
            stream = archive.open(inner)
        elif name.suffix == ".tar":
            with tarfile.open(fileobj=packed, mode="r:") as tape:
                inner = _only([entry.name for entry in tape if entry.isfile()], path.name)
                stream = tape.extractfile(inner)
            inner = re.sub(r"\.tar\.\w+$", "", inner)  # pandas gives the file the name of its archive
        else:
            return content, name.suffix
        content, name = _limited(stream, path.name), PurePath(inner.lower())
    raise InputError(f"{path.name} is packed more than {MAX_LAYERS} times over. Unpack it first.")


def require_size(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{source} holds more than the limit of {MAX_BYTES / 2**30:g} GiB once unpacked.")


def zipped(content: bytes, source: str) -> zipfile.ZipFile:
    """A format that is itself a zip archive, if it is within the limit."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    require_size(sum(entry.file_size for entry in archive.infolist()), source)
    return archive


def _limited(stream: IO[bytes], source: str, expected: int = 0) -> bytes:
    pieces: list[bytes] = []
    while piece := stream.read(max(expected, 2**24)):
        pieces.append(piece)
        require_size(sum(map(len, pieces)), source)
    return b"".join(pieces)


def _only(names: list[str], source: str) -> str:
    """The one file of an archive, apart from the hidden ones that macOS adds."""
    names = [name for name in names if not PurePath(name).name.startswith(".")]
    if len(names) != 1:
        raise InputError(
            f"{source} should hold one file, and holds {listed(names) or 'none'}. Unpack it first."
        )
    return names[0]
