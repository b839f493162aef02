"""The model that judges a choice of features, and its score on held-out rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Dataset

DEFAULT_MODEL = "logistic regression on each feature's deciles or categories"
MAX_CATEGORIES = 50


@dataclass(frozen=True)
class Fold:
    """Training and test rows. `estimator` is None for the default model."""

    data: Dataset
    train: Array
    test: Array
    estimator: Any

    def auc(self, places: tuple[int, ...]) -> float:
        """Fits the model to these features on the training rows, and scores it on the test rows."""
        labels, inputs = self.data.target.codes, self._inputs(places)
        if self.estimator is None:
            model = LogisticRegression(C=0.1, max_iter=1000)
            known, new = inputs[self.train], inputs[self.test]
        else:
            model = clone(self.estimator)
            known, new = pd.DataFrame(inputs[self.train]), pd.DataFrame(inputs[self.test])
        model.fit(known, labels[self.train])
        learnt = np.unique(labels[self.train])
        return mean_auc(labels[self.test], _class_scores(model, new, learnt), learnt)

    def _inputs(self, places: tuple[int, ...]) -> Array:
        """Numbers for every row, by an encoding that only the training rows have shaped."""
        parts = []
        for _, values, categorical in self.data.only(places).columns():
            if categorical:
                parts.append(_indicators(values, self.train))
            else:
                parts.append(_steps(values, self.train) if self.estimator is None else values[:, None])
        return np.hstack(parts, dtype=np.float64)


def _indicators(values: Array, train: Array) -> Array:
    """A column for each of the commonest categories. Missing is a category too."""
    categories, counts = np.unique(values[train], return_counts=True)
    common = categories[np.argsort(-counts, kind="stable")[:MAX_CATEGORIES]]
    return (values[:, None] == common) | ((values != values)[:, None] & (common != common))  # type: ignore[no-any-return]


def _steps(values: Array, train: Array) -> Array:
    """A column for being above each decile, and one for being missing."""
    missing = values != values
    known = np.sort(values[train][~missing[train]])
    cuts = known
    if len(known):
        # Nothing lies above the largest value, so a cut there moves down to the next.
        highest = max(np.searchsorted(known, known[-1]) - 1, 0)
        cuts = np.unique(known[np.minimum(np.arange(1, 10) * len(known) // 10, highest)])
    return np.column_stack([values[:, None] > cuts, missing])


def _class_scores(model: Any, inputs: Any, classes: Array) -> Array:
    """Indexed (row, class), and higher where the class is likelier."""
    for method in ("predict_proba", "decision_function"):
        if hasattr(model, method):
            scores = np.asarray(getattr(model, method)(inputs))
            return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
    return np.asarray(model.predict(inputs))[:, None] == classes  # type: ignore[no-any-return]


def mean_auc(labels: Array, scores: Array, classes: Array) -> float:
    """The area under the ROC curve of each class against the rest, averaged. Any constant guess gets 1/2.

    `scores` has a column for each of the `classes`, of which only those among the labels count.
    """
    present = np.isin(classes, labels)
    scores, is_class = scores[:, present], labels[:, None] == classes[present]
    members = is_class.sum(axis=0)
    pairs_won = (rankdata(scores, axis=0) * is_class).sum(axis=0) - members * (members + 1) / 2
    return float(np.mean(pairs_won / (members * (len(labels) - members))))
