"""The model that judges a subset: a small forest of extremely randomised trees."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import scipy.sparse
from sklearn import config_context
from sklearn.tree import ExtraTreeClassifier

from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Target
from featproof.numeric.geometry.sparse_codes import CodeColumns, SparseCodes
from featproof.numeric.selection.folds import sample_rows

TREES, TREE_ROWS = 25, 2000
#: A node is split by the best of at least this many random splits.
SPLITS_TRIED = 6


class Forest:
    """Each tree has its own sample of the training rows, which is the same for every subset."""

    def __init__(
        self, levels: CodeColumns, unordered: set[int], target: Target, train: Array, seed: int
    ) -> None:
        random, known = np.random.default_rng(seed), target.at_rows(train)
        samples = (sample_rows(known, TREE_ROWS, random) for _ in range(TREES))
        self._samples = [(train[rows], weights if np.ptp(weights) else None) for rows, weights in samples]
        self._target, self._seed = target, int(random.integers(2**32))
        # With small leaves, features that are only noise would seem to help, by smoothing the trees.
        self._split_rows = max(2 * math.isqrt(min(len(train), TREE_ROWS)) // len(target.classes), 2)
        self._columns = dict(levels.stored)
        for place in unordered:
            if not isinstance(codes := levels.stored[place], SparseCodes):
                self._columns[place] = _in_order_of_class(codes, train, known.codes)

    def chances(self, places: Iterable[int], test: Array) -> Array:
        """Each class's probability by these features, indexed (test row, class)."""
        matrix, random = self._matrix(places), np.random.RandomState(self._seed)
        tried = max(math.isqrt(matrix.shape[1]), SPLITS_TRIED)
        if matrix.shape[1] < tried:
            # A tree tries one split of each column. Without repeats, noise would help by adding tries.
            matrix = matrix[:, np.arange(tried) % matrix.shape[1]]
        new, total = _rows(matrix, test, "csr"), np.zeros((len(test), len(self._target.classes)))
        # Checking its input takes a small tree longer than growing does.
        with config_context(skip_parameter_validation=True, assume_finite=True):
            for rows, weights in self._samples:
                tree = ExtraTreeClassifier(
                    max_features=tried, min_samples_split=self._split_rows, random_state=random
                )
                tree.fit(_rows(matrix, rows, "csc"), self._target.codes[rows], weights, check_input=False)
                total[:, tree.classes_] += tree.predict_proba(new, check_input=False)
        return total / TREES

    def _matrix(self, places: Iterable[int]) -> Any:
        """It is sparse if any of the features is."""
        parts = CodeColumns({place: self._columns[place] for place in places}).as_categories()
        if any(part.is_sparse for part in parts):
            return scipy.sparse.hstack([scipy.sparse.csr_array(part.values) for part in parts], format="csr")
        return parts[0].values


def _in_order_of_class(codes: Array, train: Array, labels: Array) -> Array:
    """Categories numbered by the mean class of their training rows, so that a threshold can part them."""
    count = int(codes.max()) + 1
    sums = np.bincount(codes[train], labels - labels.mean(), minlength=count)
    means = sums / (np.bincount(codes[train], minlength=count) + 1)
    return np.argsort(np.argsort(means, kind="stable")).astype(codes.dtype)[codes]


def _rows(matrix: Any, rows: Array, sparse_format: str) -> Any:
    """Some rows, in the types that scikit-learn's trees take unchecked."""
    if not scipy.sparse.issparse(matrix):
        return matrix.T.take(rows, axis=1).T.astype(np.float32)
    part = matrix[rows].astype(np.float32).asformat(sparse_format)
    part.sort_indices()
    part.indices, part.indptr = part.indices.astype(np.int32), part.indptr.astype(np.int32)
    return part
