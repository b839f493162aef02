"""The public surface of the installed featproof, one fact a line.

Run at a release, this file prints the facts whose every name the manual shows, for
tests/stored/surface-VERSION.txt. A result's attributes are its JSON keys too.
"""

import dataclasses
import importlib
import inspect
import re
import typing
from pathlib import Path

import typer

from featproof.cli import app

MODULES = ["", ".analysis", ".datasets", ".geometry", ".selection", ".testing"]
#: Types that results hold or functions return, with the only attributes of theirs that are public.
OPAQUE = {"Dataset": {"names", "rows", "notes"}, "Relation": set(), "Logic": set()}
#: How many attributes deep a result is followed, as in check().counterexample.left.
DEPTH = 2
#: The words of a fact that are not names.
_WORDING = re.compile(r"^\$|\b(needs|takes|arguments?|at|from|position \d+|VALUE)\b")


def python():
    for module in (importlib.import_module(f"featproof{name}") for name in MODULES):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            yield path
            if inspect.isfunction(value):
                yield from _arguments(path, value)
                yield from _result(f"{path}()", inspect.signature(value).return_annotation, DEPTH)
            elif inspect.isclass(value) and module.__name__ in ("featproof.geometry", "featproof.selection"):
                yield from _arguments(path, value)
                yield from _members(path, value)


def _arguments(path, function):
    parameters = [x for x in inspect.signature(function).parameters.values() if x.name != "self"]
    named = [x for x in parameters if x.kind not in (x.VAR_POSITIONAL, x.VAR_KEYWORD)]
    yield f"{path} needs {sum(x.default is x.empty for x in named)}"
    for position, one in enumerate(named):
        yield f"{path} takes {one.name}"
        if one.kind is not one.KEYWORD_ONLY:
            yield f"{path} takes {one.name} at position {position}"
    for one in parameters:
        if typing.get_origin(one.annotation) is typing.Unpack:
            (keywords,) = typing.get_args(one.annotation)
            yield from (f"{path} takes {name}" for name in keywords.__annotations__)


def _members(path, kind):
    for name in dir(kind):
        owner = next(base for base in kind.__mro__ if name in vars(base))
        if not name.startswith("_") and owner.__module__.startswith("featproof"):
            yield f"{path}.{name}"


def _result(path, kind, depth):
    """The attributes that a value of this type leads to: its JSON keys, properties and methods."""
    for part in typing.get_args(kind):
        yield from _result(path, part, depth)
    if not (depth and inspect.isclass(kind) and dataclasses.is_dataclass(kind)):
        return
    if kind.__name__ in OPAQUE:
        yield from (f"{path}.{x}" for x in OPAQUE[kind.__name__] & {*dir(kind), *kind.__dataclass_fields__})
        return
    fields = {field.name: field for field in dataclasses.fields(kind)}
    yield from (fact for fact in _members(path, kind) if fact.rpartition(".")[2] not in fields)
    for name, field in fields.items():
        if field.metadata.get("json", True):
            yield f"{path}.{name}"
            yield from _result(f"{path}.{name}", field.type, depth - 1)


def flags(command=None, path="featproof"):
    command = command or typer.main.get_command(app)
    yield f"$ {path}"
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for position, one in enumerate(arguments):
        yield f"$ {path} takes {'arguments from' if one.nargs < 0 else 'argument at'} position {position}"
    for one in command.params:
        if one not in arguments:
            takes = "" if one.is_flag else " VALUE" + " ..." * one.multiple
            yield from (f"$ {path} {flag}{takes}" for flag in (*one.opts, *one.secondary_opts))
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")


def _names(text):
    """A flag counts also as the keyword that it is in Python."""
    found = re.findall(r"--?[a-z][a-z-]*|[A-Za-z_]\w*", text)
    return {*found, *(name.lstrip("-").replace("-", "_") for name in found)}


def documented(facts, root):
    pages = (page.read_text("utf-8") for page in (root / "README.md", *(root / "docs").glob("*.md")))
    shown = _names(" ".join(code for page in pages for code in re.findall(r"(?s)```.*?```|`.*?`", page)))
    return {fact for fact in facts if _names(_WORDING.sub("", fact)) <= shown}


if __name__ == "__main__":
    print(*sorted(documented({*python(), *flags()}, Path.cwd())), sep="\n")
