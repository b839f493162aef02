"""The folder that Coq works in: a file for each claim, and as much of the library as they need."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from importlib.resources import files

PROJECT = "_CoqProject"
HEADING = "# Written by featproof export."
#: What tells Coq where the files are.
PATHS = ("-Q", "library", "Featproof", "-Q", "claims", "Claims")
_REQUIRED = re.compile(r"^From Featproof Require Export ([\w ]+)\.$", re.MULTILINE)
_LONGEST_NAME = 80


class NotExported(Exception):
    """The message says why."""


@dataclass(frozen=True)
class Source:
    """The text of a claim's file, and the modules of the library that it names."""

    text: str
    modules: tuple[str, ...]


@dataclass(frozen=True)
class Project:
    """`texts` has every file, by its path in the folder, and `claims` has the path for each id.

    `library` has the library's paths in stages. A file needs only those of earlier stages.
    """

    texts: dict[str, str]
    claims: dict[str, str]
    library: list[list[str]]


def project(sources: Mapping[str, Source]) -> Project:
    stages = _in_stages(module for source in sources.values() for module in source.modules)
    claims = _paths(sources)
    texts = {_library_path(module): _library_text(module) for stage in stages for module in stage}
    texts |= {claims[id]: source.text for id, source in sources.items()}
    texts[PROJECT] = "\n".join([HEADING, " ".join(PATHS[:3]), " ".join(PATHS[3:]), *texts, ""])
    return Project(texts, claims, [list(map(_library_path, stage)) for stage in stages])


def _library_path(module: str) -> str:
    return f"library/{module}.v"


def _library_text(module: str) -> str:
    return files("featproof.proofs.coq").joinpath(_library_path(module)).read_text("utf-8")


def _in_stages(modules: Iterable[str]) -> list[list[str]]:
    """These modules, and those that they need."""
    needs: dict[str, list[str]] = {}
    waiting = list(modules)
    while waiting:
        if (module := waiting.pop()) not in needs:
            needs[module] = " ".join(_REQUIRED.findall(_library_text(module))).split()
            waiting += needs[module]
    sorter, stages = TopologicalSorter(needs), []
    sorter.prepare()
    while sorter.is_active():
        stages.append(sorted(sorter.get_ready()))
        sorter.done(*stages[-1])
    return stages


def _paths(ids: Iterable[str]) -> dict[str, str]:
    """A file's name must be an identifier of Coq's, and differ from the others in more than its case."""
    paths: dict[str, str] = {}
    taken: set[str] = set()
    for id in ids:
        stem = re.sub(r"^(?![A-Za-z])", "claim_", re.sub(r"\W", "_", id[:_LONGEST_NAME], flags=re.ASCII))
        name, count = stem, 1
        while name.lower() in taken:
            count += 1
            name = f"{stem}_{count}"
        taken.add(name.lower())
        paths[id] = f"claims/{name}.v"
    return paths
