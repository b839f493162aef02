"""The joint search: its accuracy against plain selectors, and its time and memory."""

import sys
import time
import tracemalloc
import warnings
from collections.abc import Iterator

import numpy as np
import scipy.sparse
from problems import problem
from scipy.special import xlogy
from sklearn.ensemble import RandomForestClassifier
from timing import Row, at_most

import featproof
from featproof.numeric.selection.folds import folds
from featproof.selection import JointSelector

SIZES, FOLDS, BINS = (10, 20), 5, 5
MAIN_SETS = ("credit-g", "arrhythmia", "soybean", "optdigits", "arcene", "Prostate_GE", "madelon", "BASEHOCK")
OTHER_SETS = ("leukemia", "promoters", "volcanoes", "spambase", "mushroom", "sklearn:breast_cancer")
PEERS = ("CMIM", "JMI", "forest importance")


def as_array(name):
    """The features as numbers, which of them are categories, and the labels. IDs are left out."""
    path = name if ":" in name else next(featproof.datasets.folder().glob(f"*/{name}.[adm]*"), None)
    if path is None:
        return None
    data = featproof.load(path)
    columns = sorted(column for column in data.columns() if column[0] not in data.identifiers)
    X = np.column_stack([values for _, values, _ in columns]).astype(float)
    return X, np.array([is_category for _, _, is_category in columns]), data.target.codes


def equal_frequency(X, is_category):
    """Codes indexed (feature, row). A missing value is a code of its own."""
    codes = []
    for values, keeps_values in zip(X.T, is_category, strict=True):
        present = values[~np.isnan(values)]
        if not keeps_values and len(np.unique(present)) > BINS:
            edges = np.quantile(present, np.arange(1, BINS) / BINS)
            values = np.where(np.isnan(values), BINS, np.searchsorted(edges, values))
        codes.append(np.unique(values, return_inverse=True)[1])
    return np.array(codes)


def entropy_of_class(codes, y):
    """Given each row of codes in turn."""
    shape = len(codes), codes.max() + 1, y.max() + 1
    cells = (np.arange(len(codes))[:, None] * shape[1] + codes) * shape[2] + y
    counts = np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape)
    sizes = counts.sum(axis=2)
    return xlogy(sizes, sizes).sum(axis=1) - xlogy(counts, counts).sum(axis=(1, 2))


def plain_greedy(codes, y, count, combine):
    """CMIM with np.minimum, and JMI with np.add."""
    left = entropy_of_class(codes, y)
    picks = [int(left.argmin())]
    scores = entropy_of_class(0 * codes[:1], y) - left if combine is np.minimum else np.zeros(len(codes))
    while len(picks) < count:
        both = entropy_of_class(codes * (codes[picks[-1]].max() + 1) + codes[picks[-1]], y)
        scores = combine(scores, left[picks[-1]] - both)
        scores[picks] = -np.inf
        picks.append(int(scores.argmax()))
    return picks


def forest(X, y):
    return RandomForestClassifier(random_state=0).fit(X, y)


def accuracies(X, is_category, y):
    """Ours, then each peer's: the mean over folds and sizes."""
    found, most = [], max(SIZES)
    for train, test in folds(y, FOLDS, seed=0):
        known, labels = X[train], y[train]
        codes = equal_frequency(known, is_category)
        orders = [plain_greedy(codes, labels, most, combine) for combine in (np.minimum, np.add)]
        orders.append(np.argsort(-forest(known, labels).feature_importances_))
        for size in SIZES:
            ours = JointSelector(k=size, categorical=is_category).fit(known, labels).order_
            subsets = [np.sort(order[:size]) for order in (ours, *orders)]
            found.append(
                [forest(known[:, kept], labels).score(X[test][:, kept], y[test]) for kept in subsets]
            )
    return 100 * np.mean(found, axis=0)


def accuracy_row(work, scores, least_lead=-np.inf) -> Row:
    ours, *peers = scores
    listed = ", ".join(f"{name} {score:.1f}%" for name, score in zip(PEERS, peers, strict=True))
    lead = ours - max(peers)
    return Row(
        work, f"{ours:.1f}%", listed, f"{lead:+.1f} points on the best", "−0.5 points", lead >= least_lead
    )


def accuracy_on(names) -> Iterator[Row]:
    warnings.filterwarnings("ignore", "These classes have one row each")
    found = []
    for name in names:
        if (arrays := as_array(name)) is None:
            print(f"{name} is skipped: fetch it, or set FEATPROOF_DATA.", file=sys.stderr)
            continue
        found.append(accuracies(*arrays))
        yield accuracy_row(name, found[-1])
    if found:
        yield accuracy_row(f"the mean of these {len(found)}", np.mean(found, axis=0), -0.5)


def accuracy() -> Iterator[Row]:
    """Held-out accuracy of the joint search"""
    yield from accuracy_on(MAIN_SETS)


def other_accuracy() -> Iterator[Row]:
    """Held-out accuracy on other sets"""
    yield from accuracy_on(OTHER_SETS)


def processor_time(job, repeats=3):
    """The least of some runs, and the answer."""
    times = []
    for _ in range(repeats):
        started = time.process_time()
        answer = job()
        times.append(time.process_time() - started)
    return min(times), answer


def peak_bytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def speed() -> Iterator[Row]:
    """The joint search, in processor time"""

    def fitting(X, y):
        return lambda: JointSelector(k=20).fit(X, y)

    X, y = problem(2000, 5000)
    ours, fitted = processor_time(fitting(X, y))
    assert set(fitted.order_) >= set(range(5))
    ranking, _ = processor_time(lambda: featproof.rank(X, y))
    yield at_most("`JointSelector(k=20)` against `rank`, 2000×5000", ours, ranking, 5)

    small = fitting(*problem(2000, 1000))
    base, base_peak = processor_time(small)[0], peak_bytes(small)
    for work, shape in (("10× the rows of 2000×1000", (20_000, 1000)), ("10× its columns", (2000, 10_000))):
        large = fitting(*problem(*shape))
        yield at_most(work, processor_time(large, 1)[0], base, 12)
        peak = peak_bytes(large)
        sizes = f"{peak / 1e6:.0f} MB", f"{base_peak / 1e6:.0f} MB"
        yield Row(
            "the memory for that", *sizes, f"{peak / base_peak:.1f}× as much", "≤ 12×", peak <= 12 * base_peak
        )

    random = np.random.default_rng(0)
    words = scipy.sparse.random_array((50_000, 10_000), density=0.001, random_state=random)
    peak = peak_bytes(fitting(words, random.integers(0, 2, 50_000)))
    share = peak / np.prod(words.shape)
    yield Row(
        "sparse 50,000×10,000",
        f"{peak / 1e6:.0f} MB",
        "",
        f"{share:.2f} bytes a cell",
        "≤ 0.25",
        share <= 0.25,
    )

    X = random.integers(0, 2, (100_000, 1000), dtype=np.uint8)
    y = (X[:, :7].sum(axis=1) > 3) ^ (random.random(len(X)) < 0.05)
    ours, found = processor_time(lambda: featproof.select(X, y), 1)
    assert sorted(found.columns) == list(range(7))
    consistent, _ = processor_time(lambda: featproof.select(X, y, p=1), 1)
    yield at_most("`select` against the consistency search, 100,000×1000", ours, consistent, 1)
