"""The papers' experiments, on your own metric or data. `options` are those of `featproof.load`."""

from collections.abc import Iterable
from typing import Any, TypeAlias, Unpack

from featproof.experiments.geometry import correlation
from featproof.experiments.misordering import boosting as boosted
from featproof.experiments.misordering import landscape_findings, methods
from featproof.experiments.misordering import recovery as recovered
from featproof.functions.splits import one, several
from featproof.numeric.dataset import Dataset
from featproof.numeric.exhibits import Finding
from featproof.numeric.geometry.coded import Coded
from featproof.readers.loading import load
from featproof.readers.options import LoadKeywords, Names, find_columns, takes_options
from featproof.results.findings import Findings
from featproof.symbolic.errors import InputError
from featproof.symbolic.typed_metric import MetricLike

__all__ = ["boosting", "landscape", "measure_against_auc", "recovery", "selection_methods"]

Metrics: TypeAlias = MetricLike | Iterable[MetricLike]


def landscape(metrics: Metrics = (), *, pairs: int = landscape_findings.PAIRS, seed: int = 0) -> Findings:
    """Where, how often and by how much metrics misorder over the (p, q) plane.

    >>> from featproof import analysis
    >>> print(analysis.landscape("abs(a*d - b*c)", pairs=2000))  # doctest: +SKIP
    """
    _at_least(1000, pairs=pairs)
    return Findings(
        tuple(landscape_findings.figures(several(metrics) or landscape_findings.METRICS, pairs, seed))
    )


@takes_options
def boosting(
    X: Any,
    y: Any = None,
    *,
    metric: MetricLike = "information_gain",
    repeats: int = 10,
    seed: int = 0,
    **options: Unpack[LoadKeywords],
) -> Findings:
    """AdaBoost with stumps chosen by a metric, against stumps chosen by error, over seeded 80/20 splits.

    >>> from featproof import analysis
    >>> from sklearn.datasets import load_breast_cancer
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> print(analysis.boosting(X, y, metric="hellinger", repeats=2))  # doctest: +SKIP
    """
    _at_least(1, repeats=repeats)
    measured = boosted.measure(_unweighted(X, y, options), one(metric), repeats, seed)
    return Findings((boosted.finding("this data", measured),))


@takes_options
def recovery(
    X: Any, y: Any = None, *, relevant: Names, metrics: Metrics = (), **options: Unpack[LoadKeywords]
) -> Findings:
    """Precision and recall of the known relevant features among each metric's top n.

    >>> from featproof import analysis
    >>> found = analysis.recovery("sklearn:wine", relevant=["proline", "hue"], metrics="gini")
    >>> found.findings[0].title
    'Recovery of the relevant features'
    """
    data = load(X, y, **options)
    places = find_columns(relevant, data.names, "The data", "relevant")
    _at_least(1, relevant=len(places))
    hits = recovered.measure(data, places, several(metrics) or landscape_findings.METRICS)
    return Findings((recovered.finding("recovery", "Recovery of the relevant features", hits),))


@takes_options
def selection_methods(X: Any, y: Any = None, *, seed: int = 0, **options: Unpack[LoadKeywords]) -> Findings:
    """Cross-validated accuracy after each of ten selection methods, after gain, and after a random choice.

    >>> from featproof import analysis
    >>> from sklearn.datasets import load_breast_cancer
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> print(analysis.selection_methods(X, y))  # doctest: +SKIP
    """
    table = methods.accuracies(methods.measure(_unweighted(X, y, options), seed))
    summary = (
        f"On at most {methods.MAX_ROWS} seeded rows and {methods.MAX_COLUMNS} columns, in {methods.FOLDS} "
        "folds."
    )
    return Findings(
        (Finding("selection-methods", "Accuracy after selection", "recomputed", summary, (table,)),)
    )


@takes_options
def measure_against_auc(
    X: Any, y: Any = None, *, subsets: int = 60, bins: int = 5, seed: int = 0, **options: Unpack[LoadKeywords]
) -> Findings:
    """How μ_1 to μ_5 of random feature subsets go with three classifiers' AUC.

    >>> from featproof import analysis
    >>> from sklearn.datasets import load_breast_cancer
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> print(analysis.measure_against_auc(X, y, subsets=10))  # doctest: +SKIP
    """
    _at_least(6, subsets=subsets)
    measured = correlation.measure(Coded.of(_unweighted(X, y, options), bins), subsets, seed)
    return Findings(tuple(correlation.findings({"this data": measured}, seed, resamples=200)))


def _at_least(least: int, **values: int) -> None:
    for name, value in values.items():
        if value < least:
            raise InputError(f"This analysis needs at least {least:,} for {name}, and has {value}.")


def _unweighted(X: Any, y: Any, options: LoadKeywords) -> Dataset:
    data = load(X, y, **options)
    if data.target.weights is not None or data.target.totals.min() < 2:
        raise InputError("This analysis takes no sample weights, and needs at least two rows in each class.")
    return data
