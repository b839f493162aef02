"""Measurements saved as a long run goes, so that an interrupted run can resume."""

import hashlib
import json
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from featproof.reports.renderers.html import slug
from featproof.results.output import as_json, write

FORMAT, VERSION = "featproof-checkpoint", 1


def remember(folder: Path, name: str, file: Path, settings: Any, compute: Callable[[], Any]) -> Any:
    """The saved measurement, if this release made it from the same file and settings; otherwise a new one.

    Only numbers are saved. Every status and verdict is worked out from them again.
    """
    with file.open("rb") as data:
        inputs = [version("featproof"), hashlib.file_digest(data, "sha256").hexdigest(), settings]
    heading = {"format": FORMAT, "version": VERSION, "inputs": json.loads(as_json(inputs))}
    path = folder / f"{slug(name)}-{hashlib.sha256(as_json(inputs).encode()).hexdigest()[:8]}.json"
    try:
        saved = json.loads(path.read_bytes())
        if all(saved[key] == value for key, value in heading.items()):
            return saved["measurement"]
    except (OSError, ValueError, KeyError, TypeError):
        pass  # absent or damaged, so it is measured again
    text = as_json(heading | {"measurement": compute()})
    write(path, text)
    return json.loads(text)["measurement"]
