"""The view of what was written for Coq."""

import shlex
from collections.abc import Mapping
from pathlib import Path

from featproof.reports.document import Block, Card, Command, Text


def export(folder: Path, exported: Mapping[str, Path], skipped: Mapping[str, str]) -> list[Block]:
    blocks: list[Block] = [Text(f"{id}: {path}") for id, path in exported.items()]
    blocks += [Card(id, "skipped", [Text(reason)]) for id, reason in skipped.items()]
    count = f"Exported: {len(exported):,} of {len(exported) + len(skipped):,}."
    if not exported:
        return [*blocks, Text(f"{count} Every certificate was skipped, so nothing was written.", "lead")]
    return [
        *blocks,
        Text(f"{count} Coq has not checked them yet. To have it do so:", "lead"),
        Command(f"cd {shlex.quote(str(folder))} && coq_makefile -f _CoqProject -o CoqMakefile"),
        Command("make -f CoqMakefile"),
    ]
