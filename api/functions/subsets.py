"""Questions about feature subsets, in the ℓp geometry."""

from typing import Any, Unpack

from featproof.functions.settings import require_whole, require_whole_or_none
from featproof.numeric.geometry import subset_search, subset_summary
from featproof.numeric.geometry.coded import Coded
from featproof.numeric.geometry.exponent import exponent
from featproof.numeric.geometry.joint import Joint
from featproof.numeric.remedies import spelled
from featproof.numeric.selection.subset_risk import with_held_out_risk
from featproof.readers.loading import load
from featproof.readers.options import LoadKeywords, takes_options
from featproof.results.subsets import Measurement, Selection
from featproof.symbolic.errors import InputError


@takes_options
def measure(
    X: Any, y: Any = None, *, p: float | str = 1, bins: int = 5, **options: Unpack[LoadKeywords]
) -> Measurement:
    """μ_p of the features (all, or those named in `features`), beside the Bayesian risk."""
    order = exponent(p)
    return Measurement._of(subset_summary.measure(_coded(X, y, bins, options), order))


@takes_options
def select(
    X: Any,
    y: Any = None,
    *,
    p: float | str = 1,
    threshold: float | None = None,
    bins: int = 5,
    smallest: bool = False,
    budget: int | None = None,
    folds: int = 5,
    seed: int = 0,
    **options: Unpack[LoadKeywords],
) -> Selection:
    """An irreducible subset with μ_p within the threshold, by default what all features together reach.

    `smallest` searches by size, through at most `budget` subsets. The search is run again without each of the
    `folds`, for the held-out risk; 0 folds skips that.
    """
    require_whole(0, folds=folds, seed=seed)
    require_whole_or_none(1, budget=budget)
    if folds == 1:
        raise InputError(f"{spelled('folds')} must be at least 2, or 0 to skip the held-out risk.")
    search = subset_search.Search(exponent(p), threshold, smallest, budget)
    coded = _coded(X, y, bins, options)
    if not coded.codes:
        raise InputError("There are no features to select from.")
    found = subset_search.select(coded, search)
    return Selection._of(with_held_out_risk(found, coded, search, folds, seed) if folds else found)


@takes_options
def project(X: Any, y: Any = None, *, bins: int = 5, **options: Unpack[LoadKeywords]) -> Joint:
    """The point of a data set's features (all, or those named in `features`) in the quotient space."""
    coded = _coded(X, y, bins, options)
    return coded.joint(coded.groups(coded.codes))


def _coded(X: Any, y: Any, bins: int, options: LoadKeywords) -> Coded:
    data = load(X, y, **options)
    if data.target.weights is not None:
        # Weights that the caller did not give are the file's, and a note says how to leave those out.
        raise InputError(" ".join(["The ℓp measures count rows, and take no sample weights.", *data.notes]))
    return Coded.of(data, bins)
