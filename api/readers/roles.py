"""Which columns are the class, weights, groups and features: as the user says, or else as the file does."""

from dataclasses import dataclass

from featproof.numeric.remedies import remedy, spelled
from featproof.readers.options import Names, ReadOptions, find_columns, listed
from featproof.readers.table import Table
from featproof.symbolic.errors import InputError, shorten

_TARGET_NAMES = ("class", "label", "target")


@dataclass(frozen=True)
class Roles:
    """Places in the table. There is no `target` where the labels come apart from it."""

    target: int | None
    weights: int | None
    groups: int | None
    features: list[int]
    categorical: set[int]


def assign_roles(table: Table, names: list[str], options: ReadOptions, source: str) -> Roles:
    def places(wanted: Names, option: str) -> set[int]:
        return set(find_columns(wanted, names, source, option))

    def single(wanted: str | int | None, option: str, declared: int | None) -> int | None:
        if wanted is None:
            return None if declared in ignored else declared
        if len(found := places(wanted, option)) != 1:
            raise InputError(f"{spelled(option)} takes one column.")
        return found.pop()

    everything, ignored = set(range(len(names))), places(options.ignore, "ignore")
    weights, target = single(options.weights, "weights", table.weights), None
    groups = single(options.groups, "groups", None) if isinstance(options.groups, str | int) else None
    named = set() if options.features is None else places(options.features, "features")
    if table.labels is None:
        target = single(options.target, "target", table.target)
        if target is None:
            possible = everything - ignored - table.ignored - {weights, table.weights, groups}
            target = max(possible, default=0)
            _require_no_rival(target, possible - named, names, source)
        if target == groups:
            raise InputError(f"{shorten(names[target])} cannot be both the target and the groups.")
    if weights is not None and options.weights is None:
        table.notes.append(
            f"The rows are weighted by {shorten(names[weights])}, as the file declares."
            f"{remedy('Count them equally', 'ignore', names[weights])}"
        )

    available = everything - ignored - {target, weights, groups}
    if options.features is not None:
        features = named & available
    else:
        unused = available & {*table.ignored, table.weights}
        features = available - unused
        if unused:
            table.notes.append(
                f"Columns left out for being blank, or marked in the file as no features: {len(unused):,} "
                f"({listed(names[place] for place in sorted(unused))})."
            )
        if not features:
            advice = remedy("If its separator is another, name that", "delimiter") * (table.origin == "text")
            raise InputError(f"{source} has no feature beside the target.{advice}")
    is_all = isinstance(options.categorical, str) and options.categorical == "all"
    categorical = features if is_all else places(options.categorical, "categorical")
    return Roles(target, weights, groups, sorted(features), categorical | table.categorical)


def _require_no_rival(last: int, others: set[int], names: list[str], source: str) -> None:
    """The last column is the target by default, unless another's name says that it is."""
    for place in sorted(others - {last}):
        if names[place].casefold() in _TARGET_NAMES:
            raise InputError(
                f"The target of {source} could be {shorten(names[place])}, by its name, or "
                f"{shorten(names[last])}, as the last column."
                + remedy("Say which", "target", names[place], names[last])
            )
