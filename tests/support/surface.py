"""The public surface of the installed featproof, one fact a line.

Run at a release, this file prints what tests/stored/surface-VERSION.txt keeps.
"""

import dataclasses
import importlib
import inspect
import json
import shlex
import tempfile
import typing
from pathlib import Path

import typer
from typer.testing import CliRunner

from featproof.cli import app

MODULES = ["", ".analysis", ".datasets", ".geometry", ".selection", ".testing"]
#: Types that results hold or functions return, with the only attributes of theirs that are public.
OPAQUE = {"Dataset": {"names", "rows", "notes"}, "Relation": set(), "Logic": set()}
TABLE = "x,z,y\n1,u,a\n2,v,b\n3,u,a\n4,v,b\n5,w,a\n6,w,a\n7,u,b\n8,u,a\n9,v,b\n"
RUNS = [
    "check 'gini >= 0' --certificate {folder}/c.json",
    "check 'gini == 2*p*(1-m-q^2)/(1-p)'",
    "recheck {folder}/c.json",
    "derive gini --latex",
    "verify eq5",
    "profile gini --sizes 6,4",
    "compare information_gain 4,4,0,1 1,3,3,2",
    "metrics",
    "audit {folder}/t.csv",
    "rank {folder}/t.csv",
    "distance [[3,3],[5,0]] [[6,0],[3,2]]",
    "measure {folder}/t.csv",
    "select {folder}/t.csv",
    "datasets list --data {folder}",
]


def python():
    for module in (importlib.import_module(f"featproof{name}") for name in MODULES):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            yield path
            if inspect.isclass(value):
                yield from _members(path, value)
            if callable(value) and not (inspect.isclass(value) and issubclass(value, Exception)):
                yield from _arguments(path, value)
            if inspect.isfunction(value):
                yield from _result(f"{path}()", inspect.signature(value).return_annotation)


def _arguments(path, function):
    parameters = inspect.signature(function).parameters.values()
    needed = [x.name for x in parameters if x.default is x.empty and "VAR" not in x.kind.name]
    yield f"{path} needs ({', '.join(needed)})"
    for position, one in enumerate(parameters):
        if "VAR" in one.kind.name:
            yield f"{path} takes {one.kind.description} arguments"
            continue
        if one.kind is not one.KEYWORD_ONLY:
            yield f"{path} takes {one.name} at position {position}"
        if one.default is not one.empty:
            yield f"{path} takes {one.name}={one.default!r}"


def _members(path, kind):
    for name in dir(kind):
        owner = next(base for base in kind.__mro__ if name in vars(base))
        if not name.startswith("_") and owner.__module__.startswith("featproof"):
            if name not in getattr(kind, "__dataclass_fields__", ()):
                yield f"{path}.{name}"
            if inspect.isroutine(member := getattr(kind, name)):
                yield from _arguments(f"{path}.{name}", member)


def _result(path, kind, outer=()):
    """The attributes that a value of this type leads to: its JSON keys, properties and methods."""
    for part in typing.get_args(kind):
        yield from _result(path, part, outer)
    if not (inspect.isclass(kind) and dataclasses.is_dataclass(kind)) or kind in outer:
        return
    if kind.__name__ in OPAQUE:
        present = {*dir(kind), *kind.__dataclass_fields__}
        yield from (f"{path}.{name}" for name in OPAQUE[kind.__name__] & present)
        return
    yield from _members(path, kind)
    for field in dataclasses.fields(kind):
        if field.metadata.get("json", True):
            yield f"{path}.{field.name}"
            yield from _result(f"{path}.{field.name}", field.type, (*outer, kind))


def flags(command=None, path="featproof"):
    command = command or typer.main.get_command(app)
    yield f"$ {path}"
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for position, one in enumerate(arguments):
        yield f"$ {path} takes {'arguments from' if one.nargs < 0 else 'an argument at'} position {position}"
    for one in command.params:
        if one not in arguments:
            takes = "" if one.is_flag else " VALUE" + " ..." * one.multiple
            default = f" (default {one.default})" if one.default else ""
            yield from (f"$ {path} {flag}{takes}{default}" for flag in (*one.opts, *one.secondary_opts))
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")


def json_keys():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "t.csv").write_text(TABLE)
        for line in RUNS:
            arguments = [word.format(folder=folder) for word in shlex.split(line)]
            output = CliRunner().invoke(app, [*arguments, "--json"], catch_exceptions=False).stdout
            yield from _keys(f"--json {arguments[0]} ", json.loads(output))


def _keys(path, value):
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _keys(f"{path}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from _keys(f"{path}[]", item)
    elif value is not None:
        yield f"{path} is {'text' if isinstance(value, str) else 'a number or truth value'}"


if __name__ == "__main__":
    print(*sorted({*python(), *flags(), *json_keys()}), sep="\n")
