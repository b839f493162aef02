"""The risk of subset selection on new rows: the whole search is run again without each fold."""

from dataclasses import replace

import numpy as np

from featproof.numeric.arrays import Array, run_starts
from featproof.numeric.dataset import Target
from featproof.numeric.geometry.coded import Coded
from featproof.numeric.geometry.subset_search import Search, Selection
from featproof.numeric.progress import track
from featproof.numeric.remedies import remedy
from featproof.numeric.selection.folds import whole_folds

#: How far the risk on new rows may lie above that on the given ones before it is pointed out.
FLATTERY = 0.1


def with_held_out_risk(found: Selection, coded: Coded, search: Search, count: int, seed: int) -> Selection:
    labels, wrong = coded.data.target.codes, 0
    for train, test in track(
        list(whole_folds(coded.data.target, count, seed)), "Selecting without each fold"
    ):
        groups = coded.groups(_selected_on(train, found, coded, search))
        wrong += int((_guesses(groups, labels, train)[test] != labels[test]).sum())
    risk, notes = wrong / len(labels), found.notes
    if len(labels) >= 20 and risk > found.bayes_risk + FLATTERY:
        notes += (
            f"The selection does not generalise well: its risk is {found.bayes_risk:.3g} on these rows and "
            f"{risk:.3g} on held-out ones.{remedy('Allow for noise in the labels', 'threshold')}"
            + remedy("Look for fewer features", "smallest", True)
            * (not search.smallest),
        )
    return replace(found, held_out_risk=risk, notes=notes)


def _selected_on(train: Array, found: Selection, coded: Coded, search: Search) -> list[int]:
    whole = coded.data.target
    present, labels = np.unique(whole.codes[train], return_inverse=True)
    if len(present) < 2:
        return []
    target = Target(labels, tuple(whole.classes[code] for code in present))
    kept = np.isin(np.arange(coded.data.rows), train)
    part = Coded(replace(coded.data, groups=(), target=target), coded.codes.where(kept), coded.edges)
    wanted = search.wanted
    if search.threshold is not None and found.reached:
        # A subset that just reaches the threshold on all rows misses it on half of the folds by luck alone.
        # They would then measure a much larger subset than the user's, so the threshold gives way that far.
        wanted = max(wanted, part.measure_power(part.groups(found.columns), search.p))
    return search.find(part, wanted).places


def _guesses(groups: Array, labels: Array, train: Array) -> Array:
    """For each row, the commonest class of its group's training rows.

    A tie, or a group with no such rows, goes to the class that is commoner overall.
    """
    totals = np.bincount(labels[train])
    cells, sizes = np.unique(groups[train] * len(totals) + labels[train], return_counts=True)
    group, label = np.divmod(cells, len(totals))
    order = np.lexsort((-totals[label], -sizes, group))
    winners = order[run_starts(group[order])]
    guess = np.full(groups.max() + 1, totals.argmax())
    guess[group[winners]] = label[winners]
    return guess[groups]
