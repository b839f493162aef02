"""What a page records about the run that made it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from featproof.numeric.exhibits import Grid
from featproof.reports.document import Block

MAX_LISTED = 50


@dataclass(frozen=True)
class Provenance:
    data: str
    options: dict[str, str]
    seed: int
    version: str

    @classmethod
    def of(cls, data: Any, options: Mapping[str, Any], seed: int) -> "Provenance":
        named = isinstance(data, str | os.PathLike)
        return cls(
            os.fspath(data) if named else f"{type(data).__name__} in memory",
            {name: _written(value) for name, value in options.items() if value is not None},
            seed,
            version("featproof"),
        )

    def block(self) -> Block:
        options = ", ".join(f"{name}={value}" for name, value in self.options.items())
        row = (self.data, options, self.seed, f"featproof {self.version}")
        return Grid.of(("Data", "Options", "Seed", "Version"), [row], "How this page was made")


def _written(value: Any) -> str:
    """Rows' weights or thousands of names would swamp the page, so they are only counted."""
    if hasattr(value, "shape") and value.shape:
        value = list(value) if value.shape[0] <= MAX_LISTED else range(value.shape[0])
    if isinstance(value, list | tuple | range):
        listed = len(value) <= MAX_LISTED
        return f"[{', '.join(map(_written, value))}]" if listed else f"({len(value):,} values)"
    return repr(value) if isinstance(value, str) else " ".join(str(value).split())
