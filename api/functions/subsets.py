"""Questions about feature subsets, in the ℓp geometry."""

from typing import Any, Unpack

from featproof.numeric.dataset import Dataset
from featproof.numeric.geometry import subset_summary
from featproof.numeric.geometry.coded import Coded
from featproof.numeric.geometry.exponent import exponent
from featproof.numeric.geometry.joint import Joint
from featproof.readers.loading import load
from featproof.readers.options import LoadKeywords, takes_options
from featproof.results.subsets import Measurement
from featproof.symbolic.errors import InputError


@takes_options
def measure(
    X: Any, y: Any = None, *, p: float | str = 1, bins: int = 5, **options: Unpack[LoadKeywords]
) -> Measurement:
    """μ_p of the features (all, or those named in `features`), beside the Bayesian risk.

    >>> import featproof
    >>> featproof.measure([["x"], ["x"], ["y"], ["y"]], [0, 1, 1, 1]).bayes_risk
    0.25
    """
    order = exponent(p)
    return Measurement._of(subset_summary.measure(Coded.of(unweighted(X, y, options), bins), order))


@takes_options
def project(X: Any, y: Any = None, *, bins: int = 5, **options: Unpack[LoadKeywords]) -> Joint:
    """The point of a data set's features (all, or those named in `features`) in the quotient space.

    >>> from featproof.geometry import project
    >>> project([["x"], ["x"], ["y"], ["y"]], [0, 1, 1, 1]).counts
    ((1, 1), (0, 2))
    """
    coded = Coded.of(unweighted(X, y, options), bins)
    return coded.joint(coded.groups(coded.codes))


def unweighted(X: Any, y: Any, options: LoadKeywords) -> Dataset:
    data = load(X, y, **options)
    if data.target.weights is not None:
        # Weights that the caller did not give are the file's, and a note says how to leave those out.
        message = "Subsets are judged by counting rows, and take no sample weights."
        raise InputError(" ".join([message, *data.notes]))
    return data
