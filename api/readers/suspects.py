"""Columns that predict the given rows and no new ones: IDs, and copies of the label."""

from dataclasses import replace

import numpy as np

from featproof.numeric.dataset import Dataset
from featproof.numeric.remedies import remedy
from featproof.readers.options import listed
from featproof.symbolic.errors import InputError

_LIKE_IDS = "These columns look like IDs, with another value in nearly every row"
#: In fewer rows, a feature may match the label by chance.
COPIES_FROM = 20


def about_identifiers(names: list[str]) -> list[str]:
    return [f"{_LIKE_IDS}: {listed(names)}.{remedy('Leave them out', 'ignore')}"] if names else []


def for_selecting(data: Dataset) -> Dataset:
    """The data without its IDs, and with a note on any copy of the label."""
    notes = list(data.notes)
    if data.identifiers:
        names = listed(data.names[place] for place in data.identifiers)
        left_out = f"{_LIKE_IDS}, and are left out: {names}.{remedy('To use them, name them', 'features')}"
        notes = [left_out if note.startswith(_LIKE_IDS) else note for note in notes]
        data = data.only(np.setdiff1d(data.places, data.identifiers))
        if not data.groups:
            raise InputError(f"No feature is left. {left_out}")
    if copies := _label_copies(data):
        notes.append(
            "These columns match the target value for value, so they may be copies of it that new rows "
            f"will lack: {listed(data.names[place] for place in copies)}.{remedy('Leave them out', 'ignore')}"
        )
    return replace(data, notes=tuple(notes))


def _label_copies(data: Dataset) -> list[int]:
    """Features that have one value for each class, wherever they are not missing."""
    if data.rows < COPIES_FROM:
        return []
    labels, classes = data.target.codes, len(data.target.classes)
    # A few rows of the two largest classes rule out nearly every feature.
    largest = sorted(data.target.members, key=len)[-2:]
    first, second = (rows[:: max(len(rows) // 16, 1)] for rows in largest)
    suspects = []
    for group in data.groups:
        one, other = (group.values[rows] for rows in (first, second))
        if group.is_sparse:
            one, other = one.toarray(), other.toarray()
        constant = (np.fmin.reduce(one) == np.fmax.reduce(one)) & (
            np.fmin.reduce(other) == np.fmax.reduce(other)
        )
        suspects += group.places[constant & (np.fmin.reduce(one) != np.fmin.reduce(other))].tolist()
    copies = []
    for place, values, _ in data.only(suspects).columns():
        present = values == values
        distinct, codes = np.unique(values[present], return_inverse=True)
        if (
            len(distinct)
            == len(np.unique(codes * classes + labels[present]))
            == len(np.unique(labels[present]))
        ):
            copies.append(place)
    return sorted(copies)
