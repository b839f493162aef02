"""Section 8 of the geometry paper: how μ_p of random feature subsets goes with classifiers' AUC."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
from scipy import stats
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import CategoricalNB
from sklearn.preprocessing import OneHotEncoder

from featproof.experiments.classifiers import CLASSIFIERS, classifiers
from featproof.numeric.arrays import Array
from featproof.numeric.exhibits import Finding, Grid, Panel, Series, statement
from featproof.numeric.geometry.coded import Coded
from featproof.numeric.geometry.exponent import root
from featproof.numeric.progress import track
from featproof.numeric.selection.folds import folds
from featproof.numeric.workers import in_parallel

EXPONENTS = (1, 2, 3, 4, 5)
LEVELS = (0.95, 0.90, 0.85, 0.80)
FOLDS = 10
RESAMPLES = 1000
#: The columns of a measurement: groups, then μ_1 to μ_5, then each classifier's AUC.
GROUPS, FIRST_AUC = 0, 1 + len(EXPONENTS)


def measure(coded: Coded, subsets: int, seed: int) -> list[list[float]]:
    random, X = np.random.default_rng(seed), np.stack(list(coded.codes.values()), axis=1)
    chosen = [random.permutation(X.shape[1])[: random.integers(1, X.shape[1] + 1)] for _ in range(subsets)]
    jobs = (partial(_areas, X[:, subset], coded.data.target.codes, seed) for subset in chosen)
    areas = track(in_parallel(jobs, -1), "Classifying subsets", subsets)
    rows = []
    for area, subset in zip(areas, chosen, strict=True):
        groups = coded.groups(subset)
        rows.append(
            [int(groups.max()) + 1, *(root(coded.measure_power(groups, p), p) for p in EXPONENTS), *area]
        )
    return rows


def _areas(X: Array, y: Array, seed: int) -> list[float]:
    """Class-weighted one-against-rest AUC of the scores pooled over the folds, for each classifier."""
    hot, classes = OneHotEncoder(dtype=np.float32).fit_transform(X), int(y.max()) + 1
    models = classifiers(CategoricalNB(min_categories=X.max(axis=0).astype(int) + 1), seed)
    areas = []
    for model, inputs in zip(models, (X, hot.toarray(), hot), strict=True):
        # A class that a fold's training rows lack scores below all others.
        scores = np.full((len(y), classes), -1e9)
        for train, test in folds(y, FOLDS, seed):
            with warnings.catch_warnings(action="ignore"):
                model.fit(inputs[train], y[train])
            found = getattr(model, "predict_proba", None) or model.decision_function
            values = found(inputs[test])
            scores[np.ix_(test, model.classes_)] = (
                np.stack([-values, values], axis=1) if values.ndim == 1 else values
            )
        areas.append(
            float(
                np.average(
                    [roc_auc_score(y == k, scores[:, k]) for k in range(classes)], weights=np.bincount(y)
                )
            )
        )
    return areas


def exceedance(measure: Array, area: Array, level: float) -> tuple[Array, Array]:
    """P_t(x): among subsets whose measure is in [x, x + 0.01), the share whose AUC exceeds t."""
    which = np.floor(np.round(measure * 100, 9)).astype(int)
    used = np.flatnonzero(np.bincount(which))
    return used / 100, np.bincount(which, area > level)[used] / np.bincount(which)[used]


def _pearson(x: Array, y: Array) -> float:
    return float(np.corrcoef(x, y)[0, 1]) if np.ptp(x) > 1e-12 and np.ptp(y) > 1e-12 else np.nan


def _pooled(rows: Array, p: int, area: int) -> float:
    return _pearson(rows[:, p], rows[:, area])


def _ranked(rows: Array, p: int, area: int) -> float:
    return _pearson(stats.rankdata(rows[:, p]), stats.rankdata(rows[:, area]))


def _groups_fixed(rows: Array, p: int, area: int) -> float:
    """The partial correlation, given a cubic in the logarithm of the number of groups."""
    basis = np.vander(np.log(rows[:, GROUPS]), 4)
    return _pearson(
        *(values - basis @ np.linalg.lstsq(basis, values)[0] for values in (rows[:, p], rows[:, area]))
    )


def _of_curves(rows: Array, p: int, area: int) -> float:
    found = [
        r for level in LEVELS if not np.isnan(r := _pearson(*exceedance(rows[:, p], rows[:, area], level)))
    ]
    return float(np.mean(found)) if found else np.nan


_STATISTICS: dict[str, Callable[[Array, int, int], float]] = {
    "μ_p with AUC": _pooled,
    "μ_p with AUC, by ranks": _ranked,
    "μ_p with AUC, the number of groups held fixed": _groups_fixed,
    "x with P_t(x), averaged over t": _of_curves,
}


class _Estimates:
    """One statistic for each classifier and p, with a bootstrap over data sets (or subsets, for one set)."""

    def __init__(
        self, sets: list[Array], statistic: Callable[[Array, int, int], float], resamples: int, seed: int
    ) -> None:
        def of(rows: Array) -> list[list[float]]:
            return [[statistic(rows, p, FIRST_AUC + i) for p in EXPONENTS] for i in range(len(CLASSIFIERS))]

        units = sets if len(sets) > 1 else list(sets[0][:, None])
        draws = np.random.default_rng(seed).integers(len(units), size=(resamples, len(units)))
        self.value = np.array(of(np.concatenate(sets)))
        self.resampled = np.array([of(np.concatenate([units[i] for i in draw])) for draw in draws])

    def told(self, pick: Callable[[Array], Array]) -> tuple[str, float, float]:
        with warnings.catch_warnings(action="ignore"):
            low, high = np.nanquantile(pick(self.resampled), [0.025, 0.975])
        return f"{pick(self.value):+.2f} [{low:+.2f}, {high:+.2f}]", low, high

    def advantage(self, classifier: int) -> tuple[str, float, float]:
        """The mean for p > 1, minus p = 1. Below 0 means that p > 1 correlates more strongly."""
        return self.told(lambda x: x[..., classifier, 1:].mean(axis=-1) - x[..., classifier, 0])

    def grid(self, caption: str) -> Grid:
        def cell(i: int, p: int) -> str:
            return self.told(lambda x: x[..., i, p - 1])[0]

        def row(i: int) -> list[str]:
            return [CLASSIFIERS[i], *(cell(i, p) for p in EXPONENTS), self.advantage(i)[0]]

        return Grid.of(
            ("Classifier", *(f"p = {p}" for p in EXPONENTS), "p > 1 minus p = 1"),
            map(row, range(len(CLASSIFIERS))),
            caption,
        )


def findings(
    measured: Mapping[str, Any], seed: int, resamples: int = RESAMPLES, remark: str = ""
) -> Iterator[Finding]:
    sets = [np.array(rows) for rows in measured.values()]
    rows = np.concatenate(sets)
    method = (
        f"{len(sets[0])} seeded subsets of uniformly drawn size from each of: {', '.join(measured)}. AUC is "
        f"one class against the rest, weighted by class size, on the pooled scores of {FOLDS} folds. An "
        f"entropy tree stands in for C4.5. {remark}"
    )
    for i, name in enumerate(CLASSIFIERS):
        area = rows[:, FIRST_AUC + i]
        dots = (
            Panel(
                f"p = {p}",
                "measure",
                "AUC",
                (Series("", rows[:, p].tolist(), area.tolist(), style="points"),),
            )
            for p in EXPONENTS
        )
        summary = method.strip() if i == 0 else "Sampled as for figure 1."
        yield Finding(
            f"geometry/figure{i + 1}",
            f"Figure {i + 1}: AUC against μ_p, {name}",
            "recomputed",
            summary,
            panels=tuple(dots),
        )
    for i, name in enumerate(CLASSIFIERS):
        curves = (
            Panel(
                f"p = {p}",
                "measure x",
                "share with AUC above t",
                tuple(
                    Series(
                        f"t = {t}", *(x.tolist() for x in exceedance(rows[:, p], rows[:, FIRST_AUC + i], t))
                    )
                    for t in LEVELS
                ),
            )
            for p in EXPONENTS
        )
        summary = "Bins are 0.01 wide, and many hold only a few subsets."
        yield Finding(
            f"geometry/figure{i + 4}",
            f"Figure {i + 4}: P_t(x), {name}",
            "recomputed",
            summary,
            panels=tuple(curves),
        )
    estimates = {
        name: _Estimates(sets, statistic, resamples, seed)
        for name, statistic in track(_STATISTICS.items(), "Resampling")
    }
    unit = "data sets" if len(sets) > 1 else "subsets"
    summary = (
        f"The paper's table was lost when its text was extracted. Brackets give 95% intervals from "
        f"{resamples:,} resamplings of the {unit}."
    )
    tables = tuple(found.grid(f"Correlation of {name}") for name, found in estimates.items())
    yield Finding("geometry/correlations", "Section 8.4: the correlations", "recomputed", summary, tables)

    pooled, _, fixed, of_curves = estimates.values()
    yield statement(
        "geometry/statement-8a", "Every μ_p falls as AUC rises.", bool((pooled.value < 0).all()),
        f"The correlations run from {pooled.value.min():+.2f} to {pooled.value.max():+.2f}.",
    )  # fmt: skip
    for id, said, found in (
        ("b", "For p > 1, μ_p correlates with AUC more strongly than μ_1 does.", pooled),
        ("c", "For p > 1, P_t(x) falls with x more clearly than for p = 1.", of_curves),
        (
            "d",
            "With the number of groups held fixed, p > 1 correlates more strongly (our own check).",
            fixed,
        ),
    ):
        gaps = [found.advantage(i) for i in range(len(CLASSIFIERS))]
        listed = "; ".join(f"{name} {gap[0]}" for name, gap in zip(CLASSIFIERS, gaps, strict=True))
        computed = (
            f"The correlation for p > 1 minus that for p = 1: {listed}. We ask for every interval to lie "
            "below 0."
        )
        yield statement(f"geometry/statement-8{id}", said, all(high < 0 for _, _, high in gaps), computed)
    among, with_first = (
        min(_pearson(rows[:, p], rows[:, q]) for p in EXPONENTS[1:] for q in others)
        for others in (EXPONENTS[1:], (1,))
    )
    yield statement(
        "geometry/statement-8e",
        "The measures for p > 1 behave alike, and μ_1 differently.",
        among > with_first,
        f"They correlate at {among:.2f} or more with each other, and as little as {with_first:.2f} with μ_1.",
    )
