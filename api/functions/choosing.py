"""Which metric to select features with."""

from collections.abc import Iterable
from typing import Any, Unpack

from sklearn.base import is_classifier

from featproof.functions.settings import require_jobs, require_whole, require_whole_or_none
from featproof.functions.splits import load_for, several
from featproof.numeric.selection import choosing, splitting
from featproof.readers.options import LoadKeywords, takes_options
from featproof.reports.views.provenance import Provenance
from featproof.results.choice import Choice
from featproof.symbolic.catalogue import PAPER_METRICS
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.keywords import Let
from featproof.symbolic.typed_metric import MetricLike


@takes_options
def choose(
    X: Any,
    y: Any = None,
    *,
    metrics: MetricLike | Iterable[MetricLike] = (),
    let: Let = (),
    top: int | None = None,
    folds: int = splitting.FOLDS,
    repeats: int = splitting.REPEATS,
    estimator: Any = None,
    cv: Any = None,
    multiway: bool = False,
    min_rows: int = 1,
    seed: int = 0,
    n_jobs: int | None = None,
    **options: Unpack[LoadKeywords],
) -> Choice:
    """Cross-validate keeping each metric's `top` features, against keeping as many at random.

    The metrics default to the misordering paper's five. `estimator` is any scikit-learn classifier. `cv` is
    any splitter, which is given `groups` and replaces `folds` and `repeats`. `options` are those of `load`.
    """
    chosen = several(metrics, let) or list(PAPER_METRICS)
    require_whole(0, seed=seed)
    require_whole(1, repeats=repeats, min_rows=min_rows)
    require_whole_or_none(1, top=top)
    require_whole(2, folds=folds)
    require_jobs(n_jobs)
    if estimator is not None and not _is_classifier(estimator):
        raise InputError("estimator must be a scikit-learn classifier, such as RandomForestClassifier().")
    data = load_for(chosen, X, y, options)
    if data.target.weights is not None:
        raise InputError("choose scores a model on rows that count alike, and takes no sample weights.")

    settings = {"metrics": [x.name for x in chosen], "multiway": multiway, "min_rows": min_rows}
    if cv is None:
        splits = splitting.stratified(data.target, folds, repeats, seed)
        settings |= {"folds": folds, "repeats": repeats}
    else:
        splits = splitting.from_splitter(data.target, cv)
        settings |= {"cv": cv if hasattr(cv, "split") else len(splits)}
    found = choosing.choose(data, chosen, splits, top, estimator, multiway, min_rows, seed, n_jobs)
    return Choice._from(
        found, Provenance.of(X, settings | {"top": found.top, "let": let or None, **options}, seed)
    )


def _is_classifier(estimator: Any) -> bool:
    is_estimator = hasattr(estimator, "__sklearn_tags__") and not isinstance(estimator, type)
    return is_estimator and bool(is_classifier(estimator))
