"""A data set from a file, a frame, an array or a sparse matrix."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pyarrow as pa

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Dataset
from featproof.numeric.remedies import remedy
from featproof.readers import features
from featproof.readers.column_reader import ColumnReader
from featproof.readers.files import read_bundled, read_file
from featproof.readers.frames import as_labels, as_table
from featproof.readers.guessing import Use
from featproof.readers.labels import as_target, as_weights, with_groups, with_positive
from featproof.readers.options import ReadKeywords, ReadOptions, listed, takes_options
from featproof.readers.roles import assign_roles
from featproof.readers.suspects import about_identifiers
from featproof.readers.table import Table, column_at, rows_at
from featproof.symbolic.errors import InputError


@takes_options
def load(X: Any, y: Any = None, *, sample_weight: Any = None, **options: Unpack[ReadKeywords]) -> Dataset:
    """Read a file, a frame, an array or a sparse matrix, for any function that takes data.

    Without `y`, the class is the column that `target` names, or else the last. docs/data.md lists the
    options.

    >>> import featproof
    >>> wine = featproof.load("sklearn:wine", features="hue,proline")
    >>> wine.rows, wine.names
    (178, ('hue', 'proline'))
    """
    if isinstance(X, Dataset):
        groups, positive = options.pop("groups", None), options.pop("positive", None)
        if y is not None or sample_weight is not None or options or isinstance(groups, str | int):
            raise InputError("This data set is already loaded: give labels, weights and options to load().")
        if groups is None and positive is None:
            return X
        return replace(
            X, target=with_groups(with_positive(X.target, positive), groups, np.arange(X.rows), X.rows)
        )
    settings = ReadOptions(**options)
    if isinstance(y, str):
        settings, y = replace(settings, target=y), None
    data = _read(X, y, sample_weight, settings)
    pa.default_memory_pool().release_unused()  # or Arrow keeps the room that a file's text took
    return data


def _read(X: Any, y: Any, sample_weight: Any, settings: ReadOptions) -> Dataset:
    source, table = _opened(X, settings)
    if y is not None and table.labels is None:
        table.labels = as_labels(y, table.values.shape[0])
    if sample_weight is not None:
        table.ignored |= {table.weights} if table.weights is not None else set()
        table.weights = None
    names, notes = _names(table, settings, source), table.notes
    roles, reader = assign_roles(table, names, settings, source), ColumnReader(table, settings)

    if table.labels:
        cells, target = column_at(table.labels.values, 0), str((table.labels.names or ["y"])[0])
        advice = "" if y is not None else remedy("Name other labels", "target")
    else:
        assert roles.target is not None
        cells, target = column_at(table.values, roles.target), names[roles.target]
        advice = remedy("Name the column of class labels", "target")
    labels = reader.read(cells, target, Use.CATEGORIES if roles.target in roles.categorical else Use.LABELS)
    rows = _kept(np.arange(len(cells)), labels.values == labels.values, "having no label", notes)
    if roles.weights is not None:
        sample_weight = reader.read(column_at(table.values, roles.weights), names[roles.weights], Use.FEATURE)
    if sample_weight is not None:
        sample_weight = as_weights(sample_weight, len(cells))
        rows = _kept(rows, sample_weight[rows] > 0, "having no weight", notes)
    _require_rows(rows, source, notes)

    values = table.values
    if len(rows) < len(cells):
        values = rows_at(values, rows)
    names = [names[place] for place in roles.features]
    found = features.read(values, roles.features, names, roles.categorical, reader)
    notes += features.about_empty(found, names)
    if settings.missing == "drop":
        complete = ~features.incomplete_rows(found.groups, len(rows))
        rows = _kept(rows, complete, "a missing value", notes)
        found.groups = [replace(group, values=group.values[complete]) for group in found.groups]
        _require_rows(rows, source, notes)

    groups = settings.groups
    if roles.groups is not None:
        groups = reader.read(column_at(table.values, roles.groups), str(groups), Use.CATEGORIES)
    classes = with_positive(as_target(labels, rows, target, advice, notes), settings.positive)
    classes = with_groups(classes, groups, rows, len(cells))
    classes = classes if sample_weight is None else classes.weighted(sample_weight[rows])
    identifiers = features.identifiers(found, names)
    notes += about_identifiers([names[place] for place in identifiers])
    return Dataset(
        tuple(names),
        tuple(found.groups),
        classes,
        found.categories,
        notes=tuple(notes),
        positions=tuple(roles.features),
        scales=found.scales,
        identifiers=tuple(identifiers) if settings.features is None else (),
    )


def _opened(X: Any, settings: ReadOptions) -> tuple[str, Table]:
    """A name for the data in messages, and the data itself."""
    if isinstance(X, str) and X.startswith("sklearn:"):
        return X, read_bundled(X.removeprefix("sklearn:"))
    if isinstance(X, str | os.PathLike):
        return Path(X).name, read_file(Path(X), settings)
    return "The data", as_table(X, "The data")


def _names(table: Table, settings: ReadOptions, source: str) -> list[str]:
    width = table.values.shape[1]
    if settings.names is None:
        return _distinct(table.names, table.notes) if table.names else [f"x{place}" for place in range(width)]
    given = settings.names.split(",") if isinstance(settings.names, str) else list(settings.names)
    if len(given) != width:
        raise InputError(f"{source} has {width:,} columns, and {len(given):,} names are given.")
    return _distinct(given, table.notes)


def _distinct(columns: Iterable[Any], notes: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for place, column in enumerate(columns):
        name = str(column).strip() or f"column {place + 1}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    if repeated := [name for name, times in seen.items() if times > 1]:
        notes.append(f"Several columns share a name, so the later ones are numbered: {listed(repeated)}.")
    return names


def _kept(rows: Array, keep: Array, reason: str, notes: list[str]) -> Array:
    if not keep.all():
        notes.append(f"Rows left out for {reason}: {(~keep).sum():,}.")
    return rows[keep]


def _require_rows(rows: Array, source: str, notes: list[str]) -> None:
    if not len(rows):
        raise InputError(f"{source} has no usable rows. {' '.join(notes)}")
