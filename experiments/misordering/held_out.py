"""Beyond the paper: does the metric that misorders least select the features that predict best?"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from scipy import stats

from featproof.experiments.misordering.rates import NAMES
from featproof.numeric.dataset import Dataset
from featproof.numeric.exhibits import Finding, Grid, Panel, Series
from featproof.numeric.selection import choosing, splitting
from featproof.numeric.selection.models import DEFAULT_MODEL
from featproof.symbolic.catalogue import PAPER_METRICS

#: The share to which the smaller class is thinned, and the fewest rows that it may be left with.
RARE, FEWEST_RARE_ROWS = 0.06, 30
_VARIANTS = {"given": "the sets as they are", "thinned": f"one class thinned to {RARE:.0%}"}


def measure(data: Dataset, seed: int, repeats: int) -> dict[str, Any]:
    """What `choose` finds on the set and on a thinned copy, for each that has rows enough."""
    target, variants = data.target, {}
    if target.totals.min() >= splitting.FOLDS:
        variants["given"] = data
    rare_rows = round(int(target.totals.max()) * RARE / (1 - RARE))
    if len(target.classes) == 2 and FEWEST_RARE_ROWS <= rare_rows < target.totals.min():
        smaller, larger = sorted(target.members, key=len)
        kept = np.random.default_rng(seed).choice(smaller, rare_rows, replace=False)
        variants["thinned"] = data.at_rows(np.sort(np.concatenate([larger, kept])))
    return {variant: _compared(rows, seed, repeats) for variant, rows in variants.items()}


def _compared(data: Dataset, seed: int, repeats: int) -> dict[str, Any]:
    splits = splitting.stratified(data.target, repeats=repeats, seed=seed)
    found = choosing.choose(data, PAPER_METRICS, splits, seed=seed)
    return {
        "majority": found.majority,
        "rates": [one.misordering_rate for one in found.metrics.values()],
        "scores": [one.score for one in found.metrics.values()],
        "random": found.random.score,
        "recommended": list(found.recommended),
    }


def findings(measured: Mapping[str, Mapping[str, Any]]) -> Iterator[Finding]:
    for variant, what in _VARIANTS.items():
        if sets := {name: one[variant] for name, one in measured.items() if variant in one}:
            yield Finding(
                f"misordering/held-out-{variant}",
                f"Beyond the paper: misordering against held-out AUC, with {what}",
                "recomputed",
                _summary(sets),
                (_table(sets),),
                (_panel(sets),),
            )


def _least(one: Mapping[str, Any]) -> int:
    return int(np.argmin(one["rates"]))


def _summary(sets: Mapping[str, Any]) -> str:
    ahead = [one["scores"][_least(one)] - np.mean(one["scores"]) for one in sets.values()]
    winner, wins = Counter(NAMES[_least(one)] for one in sets.values()).most_common(1)[0]
    advised = [one for one in sets.values() if one["recommended"]]
    rejected = sum(NAMES[_least(one)] not in one["recommended"] for one in advised)
    text = (
        f"On each of {len(sets)} sets, each metric keeps ten features (or a quarter, if fewer) inside each "
        f"fold, for {DEFAULT_MODEL}. The metric that misorders least ({winner} on {wins} sets) scores "
        f"{np.mean(ahead):+z.3f} in AUC against the mean of the five, on average. Some metric beats random "
        f"features on {len(advised)} sets, and on {rejected} of those the least misordering one is not "
        "recommended."
    )
    varied = [one for one in sets.values() if np.ptp(one["rates"]) and np.ptp(one["scores"])]
    if len(varied) < 3:
        return text
    agreement = [stats.spearmanr(one["rates"], one["scores"]).statistic for one in varied]
    return (
        f"{text} On the {len(varied)} sets where the metrics differ in both, the rank correlation of rate "
        f"with AUC averages {np.mean(agreement):+z.2f}, with a standard error of {stats.sem(agreement):.2f}. "
        "It would be −1 if less misordering always meant better features."
    )


def _table(sets: Mapping[str, Any]) -> Grid:
    def row(name: str, one: Mapping[str, Any]) -> tuple[str, ...]:
        scores = (
            f"{score:.3f}" + " *" * (metric in one["recommended"])
            for metric, score in zip(NAMES, one["scores"], strict=True)
        )
        return name, f"{one['majority']:.2f}", NAMES[_least(one)], *scores, f"{one['random']:.3f}"

    return Grid.of(
        ("Data set", "Majority", "Misorders least", *NAMES, "random"),
        (row(name, one) for name, one in sets.items()),
        "Held-out AUC; * is recommended. Of metrics that misorder equally, the first counts as least",
    )


def _panel(sets: Mapping[str, Any]) -> Panel:
    rates, scores = (np.array([one[key] for one in sets.values()]) for key in ("rates", "scores"))
    rates, scores = (values - values.mean(axis=1, keepdims=True) for values in (100 * rates, scores))
    series = (
        Series(name, rates[:, index].tolist(), scores[:, index].tolist(), style="marks")
        for index, name in enumerate(NAMES)
    )
    return Panel("Each metric against its set's mean", "% of pairs misordered", "held-out AUC", tuple(series))
