"""The features to keep: picked by the joint search, and as many as hold on held-out rows."""

from dataclasses import replace

from featproof.numeric.dataset import Dataset
from featproof.numeric.geometry.coded import Coded
from featproof.numeric.geometry.exponent import root
from featproof.numeric.geometry.subset_search import Selection, described
from featproof.numeric.remedies import remedy
from featproof.numeric.selection.joint_search import LEVELS, joint_search
from featproof.numeric.selection.size_curve import size_curve

#: So many features nearly always tell all rows apart, and then no others need be measured.
MEASURED_FIRST = 64


def select(data: Dataset, top: int | None, bins: int, folds: int, seed: int) -> Selection:
    """With `top`, 0 folds skip the held-out rows. `bins` serve only μ_1, and not the choice."""
    levels, notes = Coded.of(data, LEVELS).codes, list(data.notes)
    unordered = data.categorical
    curve = size_curve(levels, unordered, data.target, top, folds, seed) if folds else None
    size = curve.kept.size if curve else top
    picks = list(joint_search(levels, unordered, data.target, size, seed)) if size else []

    found = described(Coded.of(data.only(picks), bins), picks, 1)
    found = replace(found, search="joint", features=len(levels), reachable=_reachable(data, bins))
    if curve is None:
        return found
    if curve.all_do_better:
        notes.append(
            f"All features together do better than these {len(picks):,}." + remedy("Ask for more", "top")
        )
    return replace(
        found,
        notes=tuple(notes),
        held_out_risk=curve.kept.held_out_risk,
        curve=curve.points,
        all_features=curve.all_features,
    )


def _reachable(data: Dataset, bins: int) -> float:
    """μ_1 of all features. It never rises with more of them, so it is 0 if that of the first few is."""
    for part in (data.only(data.places[:MEASURED_FIRST]), data):
        coded = Coded.of(part, bins)
        if not (power := coded.measure_power(coded.groups(coded.codes), 1)):
            break
    return root(power, 1)
