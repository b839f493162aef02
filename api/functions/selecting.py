"""Which features to keep."""

from dataclasses import replace
from typing import Any, Unpack

from featproof.functions.settings import require_whole, require_whole_or_none
from featproof.functions.subsets import unweighted
from featproof.numeric.dataset import Dataset
from featproof.numeric.geometry import subset_search
from featproof.numeric.geometry.coded import Coded
from featproof.numeric.geometry.exponent import exponent
from featproof.numeric.remedies import remedy, spelled
from featproof.numeric.selection import joint_selection
from featproof.numeric.selection.splitting import FOLDS
from featproof.numeric.selection.subset_risk import with_held_out_risk
from featproof.readers.options import LoadKeywords, takes_options
from featproof.readers.suspects import for_selecting
from featproof.reports.views.provenance import Provenance
from featproof.results.subsets import Selection
from featproof.symbolic.errors import InputError


@takes_options
def select(
    X: Any,
    y: Any = None,
    *,
    top: int | None = None,
    p: float | str | None = None,
    threshold: float | None = None,
    bins: int = 5,
    smallest: bool = False,
    budget: int | None = None,
    folds: int = FOLDS,
    seed: int = 0,
    **options: Unpack[LoadKeywords],
) -> Selection:
    """The features to keep, judged together: as many as hold on held-out rows, or the `top` so many.

    `p`, `threshold` or `smallest` asks for the consistency search instead: an irreducible subset with μ_p
    within the threshold, by default what all features together reach. `smallest` searches by size, through
    at most `budget` subsets. Either search is run again without each of the `folds`; 0 folds skips that.

    >>> import featproof
    >>> featproof.select("sklearn:wine", top=2, folds=0).selected
    ('flavanoids', 'proline')
    """
    require_whole(0, folds=folds, seed=seed)
    require_whole(2, bins=bins)
    require_whole_or_none(1, budget=budget, top=top)
    if folds == 1:
        raise InputError(f"{spelled('folds')} must be at least 2, or 0 to skip the held-out risk.")
    by_consistency = p is not None or threshold is not None or smallest
    if by_consistency and top:
        raise InputError(
            f"{spelled('top')} fixes the size of the joint search, while {spelled('p')}, "
            f"{spelled('threshold')} and {spelled('smallest')} ask for the consistency search. Choose one."
        )
    search = subset_search.Search(exponent(1 if p is None else p), threshold, smallest, budget)
    data = selectable(X, y, options)
    if by_consistency:
        coded = Coded.of(data, bins)
        found = subset_search.select(coded, search)
        found = with_held_out_risk(found, coded, search, folds, seed) if folds else found
    else:
        if not folds and not top:
            note = f"The size is chosen on held-out rows, so there were {FOLDS} folds."
            note += remedy("Give a size", "top")
            data, folds = replace(data, notes=(*data.notes, note)), FOLDS
        found = joint_selection.select(data, top, bins, folds, seed)
    settings = {"top": top, "p": p, "threshold": threshold, "smallest": smallest or None, "budget": budget}
    return Selection._from(
        found, Provenance.of(X, {**settings, "bins": bins, "folds": folds, **options}, seed)
    )


def selectable(X: Any, y: Any, options: LoadKeywords) -> Dataset:
    data = unweighted(X, y, options)
    if not data.names:
        raise InputError("There are no features to select from.")
    return for_selecting(data)
