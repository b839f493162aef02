"""Data sets of categorical features, and the paper's operations on them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from featproof.numeric.geometry.distance import distance
from featproof.numeric.geometry.joint import Joint
from featproof.symbolic.errors import InputError, did_you_mean

Renaming = Mapping[Hashable, Hashable]
MAX_RENAMING_STEPS = 1_000_000


@dataclass(frozen=True)
class CategoricalData:
    """Examples as tuples of feature values, with a class for each."""

    features: tuple[str, ...]
    rows: tuple[tuple[Hashable, ...], ...]
    labels: tuple[Hashable, ...]

    def __post_init__(self) -> None:
        if len(set(self.features)) < len(self.features):
            raise InputError(f"Feature names must differ, and these do not: {self.features}.")
        if (
            not self.rows
            or len(self.rows) != len(self.labels)
            or {len(r) for r in self.rows} != {len(self.features)}
        ):
            raise InputError(
                "A data set needs at least one row, with one value for each feature and one class."
            )

    def values(self, subset: Iterable[str]) -> list[tuple[Hashable, ...]]:
        """Each example's values of these features."""
        places = []
        for name in subset:
            if name not in self.features:
                raise InputError(f"There is no feature {name!r}.{did_you_mean(name, self.features)}")
            places.append(self.features.index(name))
        return [tuple(row[place] for place in places) for row in self.rows]

    def localise(self, subset: Sequence[str]) -> "CategoricalData":
        """D|S: without the features outside the subset."""
        return CategoricalData(tuple(subset), tuple(self.values(subset)), self.labels)

    def aggregate(self, subset: Sequence[str], name: str) -> "CategoricalData":
        """D∧S: with the subset replaced by one feature, whose values are the subset's tuples."""
        others = [feature for feature in self.features if feature not in subset]
        rows = (
            (*kept, joined) for kept, joined in zip(self.values(others), self.values(subset), strict=True)
        )
        return CategoricalData((*others, name), tuple(rows), self.labels)

    def rename(
        self,
        features: Mapping[str, str] | None = None,
        values: Mapping[str, Renaming] | None = None,
        classes: Renaming | None = None,
    ) -> "CategoricalData":
        """With features, their values and the classes renamed one-to-one. What is not mentioned stays."""
        columns = [
            _renamed([row[0] for row in self.values([name])], (values or {}).get(name, {}))
            for name in self.features
        ]
        return CategoricalData(
            tuple((features or {}).get(name, name) for name in self.features),
            tuple(zip(*columns, strict=True)) if columns else self.rows,
            tuple(_renamed(self.labels, classes or {})),
        )

    def project(self, subset: Iterable[str] | None = None) -> Joint:
        """The joint table of a subset (by default, all features) and the class, in order of first
        appearance."""
        keys = self.values(self.features if subset is None else subset)
        counts = Counter(zip(keys, self.labels, strict=True))
        classes = dict.fromkeys(self.labels)
        return Joint(
            tuple(tuple(counts[key, label] for label in classes) for key in dict.fromkeys(keys)), len(keys)
        )


def _renamed(column: Sequence[Hashable], renaming: Renaming) -> list[Hashable]:
    result = [renaming.get(value, value) for value in column]
    if len(set(result)) < len(set(column)):
        raise InputError("A renaming must be one-to-one, and this one merges values.")
    return result


def is_coherent(mapping: Mapping[str, str], source: CategoricalData, target: CategoricalData) -> bool:
    """Definition 1: whether, after each target feature stands for the source features mapped to it, some
    one-to-one renaming of values and classes makes the two distributions equal.

    >>> from featproof.geometry import CategoricalData, is_coherent
    >>> data = CategoricalData(("x", "y"), ((0, 0), (0, 1), (1, 0)), (0, 1, 1))
    >>> is_coherent({"x": "xy", "y": "xy"}, data, data.aggregate(["x", "y"], "xy"))
    True
    """
    if set(mapping) != set(source.features):
        raise InputError("A mapping must say where each feature of the first data set goes.")
    images = list(dict.fromkeys(mapping.values()))
    joint = distance(source.project(), target.project(images), 1)
    if joint.lower > 0 or (joint.complete and len(images) <= 1):
        return joint.power == 0
    columns = [source.values([name for name in mapping if mapping[name] == image]) for image in images]
    first = Counter(zip(*columns, source.labels, strict=True))
    second = Counter(zip(*(target.values([image]) for image in images), target.labels, strict=True))
    return _renamable(
        {cell: count * len(target.rows) for cell, count in first.items()},
        {cell: count * len(source.rows) for cell, count in second.items()},
    )


def _renamable(first: dict[tuple[Hashable, ...], int], second: dict[tuple[Hashable, ...], int]) -> bool:
    """Backtracking over cells of equal mass, keeping one renaming for each coordinate."""
    cells, steps = list(first), 0
    stack: list[tuple[int, dict[tuple[int, Hashable], Hashable]]] = [(0, {})]
    while stack:
        done, renaming = stack.pop()
        if done == len(cells):
            return len(first) == len(second)
        taken = {(axis, image) for (axis, _), image in renaming.items()}
        for other, mass in second.items():
            pairs = list(zip(enumerate(cells[done]), other, strict=True))
            fits = (
                renaming[key] == image if key in renaming else (key[0], image) not in taken
                for key, image in pairs
            )
            if mass == first[cells[done]] and all(fits):
                stack.append((done + 1, renaming | dict(pairs)))
        if (steps := steps + len(second)) > MAX_RENAMING_STEPS:
            raise InputError(
                f"Coherence was not decided within {MAX_RENAMING_STEPS:,} steps. Try fewer rows."
            )
    return False
