"""Table 4: its p-values rechecked, and its ten methods measured directly."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from scipy import stats
from sklearn.impute import SimpleImputer
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from featproof.experiments.classifiers import CLASSIFIERS, classifiers
from featproof.experiments.misordering import printed, rates, selectors
from featproof.numeric.arrays import Array
from featproof.numeric.dataset import Dataset
from featproof.numeric.exhibits import Finding, Grid, Panel, Series, statement
from featproof.numeric.selection.folds import folds
from featproof.symbolic.errors import InputError

MAX_ROWS, MAX_COLUMNS, FOLDS = 400, 150, 5


def measure(
    data: Dataset, seed: int, size: tuple[int, int, int] = (MAX_ROWS, MAX_COLUMNS, FOLDS)
) -> dict[str, list[float]]:
    """Each method's cross-validated accuracy with each classifier, on a seeded sample of rows and columns."""
    if len(data.target.classes) != 2 or data.target.totals.min() < 5:
        raise InputError("The methods are compared on two classes, with at least 5 rows in each.")
    random, columns = np.random.default_rng(seed), []
    rows = np.concatenate(
        [random.permutation(x)[: max(len(x) * size[0] // data.rows, 5)] for x in data.target.members]
    )
    for _, values, categorical in (
        data.only(random.permutation(len(data.names))[: size[1]]).at_rows(rows).columns()
    ):
        codes = np.unique(values, return_inverse=True)[1]
        columns += (
            [codes == code for code in range(int(codes.max() == 1), codes.max() + 1)]
            if categorical
            else [values]
        )
    X, y = np.array(columns, dtype=float).T, data.target.codes[rows]
    results = Parallel(n_jobs=-1)(
        delayed(_fold)(X, y, train, test, seed) for train, test in folds(y, size[2], seed)
    )
    return {name: (np.sum([fold[name] for fold in results], axis=0) / len(y)).tolist() for name in results[0]}


def _fold(X: Array, y: Array, train: Array, test: Array, seed: int) -> dict[str, list[int]]:
    right = {}
    with warnings.catch_warnings(action="ignore"):
        X = make_pipeline(SimpleImputer(), StandardScaler()).fit(X[train]).transform(X)
        X = X[:, np.ptp(X[train], axis=0) > 0]
        problem = selectors.Problem(X[train], y[train], seed)
        for name, selector in selectors.available().items():
            kept = X[:, selector(problem) or [0]]
            guesses = (
                model.fit(kept[train], y[train]).predict(kept[test])
                for model in classifiers(GaussianNB(), seed)
            )
            right[name] = [int((guess == y[test]).sum()) for guess in guesses]
    return right


def accuracies(measured: Mapping[str, Sequence[float]]) -> Grid:
    return Grid.of(
        ("Method", *CLASSIFIERS), ((name, *(f"{x:.3f}" for x in row)) for name, row in measured.items())
    )


def _p_value(r: float, n: int) -> float:
    return float(2 * stats.t.sf(r * np.sqrt((n - 2) / (1 - r**2)), n - 2))


def p_values() -> Finding:
    rows = []
    for name, (r, p, n) in printed.TABLE_4.items():
        low, high = _p_value(r + 0.0005, n), _p_value(r - 0.0005, n)
        rows.append(
            (
                name,
                r,
                n,
                f"{p:.2e}",
                f"{low:.2e} to {high:.2e}",
                "reproduced" if low <= p <= high else "differs",
            )
        )
    agreeing = sum(row[-1] == "reproduced" for row in rows)
    return Finding(
        "misordering/table4-p-values",
        "Table 4: its p-values",
        "reproduced" if agreeing == len(rows) else "differs",
        f"{agreeing} of {len(rows)} follow from the printed r and n, allowing for r's rounding.",
        (Grid.of(("Method", "r", "n", "Printed p", "Computed p", "Status"), rows),),
    )


def findings(
    accuracy: Mapping[str, Any], measured_rates: rates.Measured, size: tuple[int, int, int]
) -> Iterator[Finding]:
    yield p_values()
    missing = (
        "The accuracies that it collected from other papers are not available. We measure the methods "
        "instead."
    )
    yield Finding("misordering/table4", "Table 4: its correlations", "not reproducible", missing)
    if measured_rates:
        names = ["information_gain", "gini", *(metric.name for metric in rates.OTHER_SCORES)]
        rows = (
            (name, *(f"{one['exact'][metric]:.4f}" for metric in names))
            for name, one in measured_rates.items()
        )
        summary = (
            "Exact rates of the methods that score a split. Symmetric uncertainty orders the features in "
            "FCBF, CFS and INTERACT. For two classes, Fisher score and χ² rank splits as Gini does."
        )
        yield Finding(
            "misordering/table4-rates",
            "Table 4, measured: misordering rates",
            "recomputed",
            summary,
            (Grid.of(("Data set", *names), rows),),
        )
    if len(accuracy) >= 3:
        yield from _correlations(accuracy, size)


def _correlations(accuracy: Mapping[str, Any], size: tuple[int, int, int]) -> Iterator[Finding]:
    points = {
        name: np.concatenate([one[name] for one in accuracy.values()])
        for name in next(iter(accuracy.values()))
    }
    gain = points.pop("gain")
    fits = {name: stats.pearsonr(gain, values) for name, values in points.items()}
    rows = [
        (
            name,
            printed.TABLE_4.get(name, "–")[0],
            f"{fits[name].statistic:.3f}",
            f"{np.mean(points[name] - gain):+.3f}",
        )
        if name in fits
        else (name, printed.TABLE_4[name][0], "not reproducible", "install featproof[experiments]")
        for name in (*printed.TABLE_4, "Random choice")
    ]
    control = fits.pop("Random choice").statistic
    summary = (
        f"{len(accuracy)} two-class sets × 3 classifiers, with selection inside each of {size[2]} folds, on "
        f"at most {size[0]} seeded rows and {size[1]} columns of each. Ranking methods keep "
        f"{selectors.KEEP} features, or half if there are few. Features chosen at random correlate with "
        f"gain at {control:.3f}: that much comes from how hard each set is, and says nothing about "
        "misordering."
    )
    diagonal = Series("", [min(gain), max(gain)], [min(gain), max(gain)], style="dashed")
    panels = (
        Panel(
            name,
            "accuracy by gain",
            "accuracy",
            (Series("", gain.tolist(), y.tolist(), style="marks"), diagonal),
        )
        for name, y in points.items()
    )
    table = Grid.of(("Method", "Printed r", "Our r", "Mean accuracy over gain's"), rows)
    yield Finding(
        "misordering/table4-downstream",
        "Table 4, measured: downstream accuracy",
        "recomputed",
        summary,
        (table,),
        tuple(panels),
    )
    ordered = sorted(fits, key=lambda name: fits[name].statistic)
    yield statement(
        "misordering/statement-4.2a",
        "Every method's downstream accuracy correlates with gain's.",
        all(fit.statistic > 0 and fit.pvalue < 0.05 for fit in fits.values()),
        f"r runs from {fits[ordered[0]].statistic:.3f} to {fits[ordered[-1]].statistic:.3f}; a random "
        f"choice reaches {control:.3f}.",
    )
    yield statement(
        "misordering/statement-4.2b",
        "LASSO and SVM-RFE correlate least.",
        set(ordered[:2]) == {"LASSO", "SVM-RFE"},
        f"The lowest two are {ordered[0]} and {ordered[1]}.",
    )
