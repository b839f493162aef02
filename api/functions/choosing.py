"""Which metric to select features with."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from sklearn.base import is_classifier
from sklearn.feature_selection import chi2, f_classif, mutual_info_classif

from featproof.functions.settings import require_jobs, require_whole, require_whole_or_none
from featproof.functions.splits import load_for, several
from featproof.numeric.remedies import spelled
from featproof.numeric.selection import choosing, splitting
from featproof.numeric.selection.rivals import JointSearch, ScoreFunction
from featproof.readers.options import LoadKeywords, takes_options
from featproof.readers.suspects import for_selecting
from featproof.reports.views.provenance import Provenance
from featproof.results.choice import Choice
from featproof.symbolic.catalogue import PAPER_METRICS
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language.keywords import Let
from featproof.symbolic.typed_metric import MetricLike

RivalLike = str | Callable[..., Any]
_SCORE_FUNCTIONS = {
    "f_classif": f_classif,
    "chi2": chi2,
    "mutual_info_classif": partial(mutual_info_classif, random_state=0),
}


@takes_options
def choose(
    X: Any,
    y: Any = None,
    *,
    metrics: MetricLike | Iterable[MetricLike] = (),
    let: Let = (),
    rivals: RivalLike | Iterable[RivalLike] = (),
    top: int | None = None,
    folds: int = splitting.FOLDS,
    repeats: int = splitting.REPEATS,
    estimator: Any = None,
    cv: Any = None,
    multiway: bool = False,
    min_rows: int | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
    **options: Unpack[LoadKeywords],
) -> Choice:
    """Cross-validate keeping each metric's `top` features, against keeping as many at random.

    The metrics default to the misordering paper's five. `rivals` run beside them: "joint", the search of
    `select`, and scikit-learn score functions or their names. `estimator` is any scikit-learn classifier.
    `cv` is any splitter, which is given the `groups` and replaces `folds` and `repeats`. `options` are those
    of `load`, with `groups` and `positive` among them.

    >>> import featproof
    >>> featproof.choose("sklearn:breast_cancer", metrics="gini", top=1).recommended  # doctest: +SKIP
    ('gini',)
    """
    chosen = several(metrics, let) or list(PAPER_METRICS)
    require_whole(0, seed=seed)
    require_whole(1, repeats=repeats)
    require_whole_or_none(1, top=top, min_rows=min_rows)
    require_whole(2, folds=folds)
    require_jobs(n_jobs)
    if estimator is not None and not _is_classifier(estimator):
        raise InputError("estimator must be a scikit-learn classifier, such as RandomForestClassifier().")
    others = _rivals(rivals, [metric.name for metric in chosen])
    data = for_selecting(load_for(chosen, X, y, options))
    if data.target.weights is not None:
        raise InputError("choose scores a model on rows that count alike, and takes no sample weights.")

    settings: dict[str, Any] = {
        "metrics": [x.name for x in chosen],
        "multiway": multiway,
        "min_rows": min_rows,
    }
    settings["rivals"] = [x.name for x in others] or None
    if cv is None:
        splits = splitting.stratified(data.target, folds, repeats, seed)
        data = replace(
            data, notes=(*data.notes, *splitting.about_rare_classes(data.target, splits, folds * repeats))
        )
        settings |= {"folds": folds, "repeats": repeats}
    else:
        splits = splitting.from_splitter(data.target, cv)
        settings |= {"cv": cv if hasattr(cv, "split") else len(splits)}
    with warnings.catch_warnings():
        # f_classif would list them in every fold.
        warnings.filterwarnings("ignore", r"(?s)Features .* are constant")
        found = choosing.choose(
            data, [*chosen, *others], splits, top, estimator, multiway, min_rows, seed, n_jobs
        )
    return Choice._from(
        found, Provenance.of(X, settings | {"top": found.top, "let": let or None, **options}, seed)
    )


def _rivals(given: RivalLike | Iterable[RivalLike], taken: list[str]) -> list[JointSearch | ScoreFunction]:
    found: list[JointSearch | ScoreFunction] = []
    for rival in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        if callable(rival):
            name = getattr(
                rival.func if isinstance(rival, partial) else rival, "__name__", type(rival).__name__
            )
            is_taken = name in (*taken, *(other.name for other in found))
            found.append(ScoreFunction(f"{name} ({len(found) + 1})" if is_taken else name, rival))
        elif rival == JointSearch.name:
            found.append(JointSearch())
        elif rival in _SCORE_FUNCTIONS:
            found.append(ScoreFunction(rival, _SCORE_FUNCTIONS[rival]))
        else:
            raise InputError(
                f"{spelled('rivals')} takes joint, {', '.join(_SCORE_FUNCTIONS)} or, in Python, any score "
                f"function; not {shorten(str(rival))}."
            )
    return list(dict.fromkeys(found))


def _is_classifier(estimator: Any) -> bool:
    is_estimator = hasattr(estimator, "__sklearn_tags__") and not isinstance(estimator, type)
    return is_estimator and bool(is_classifier(estimator))
