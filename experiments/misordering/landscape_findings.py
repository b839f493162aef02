"""Figures 1 to 7 of the misordering paper, for any metrics."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from featproof.experiments.misordering.landscape import ROWS, Pairs, binned, misalignment, simulated_rates
from featproof.numeric.arrays import Array
from featproof.numeric.exhibits import Finding, Grid, Panel, Series
from featproof.numeric.progress import track
from featproof.symbolic.catalogue import accuracy, bhattacharyya, gini, hellinger, information_gain
from featproof.symbolic.metric import Metric

METRICS = (information_gain, gini, hellinger, bhattacharyya)
BALANCED, SKEWED = ENDS = 0.5, 0.8
SHARES = (0.5, 0.55, 0.6, 0.8)
PAIRS = 150_000
BINS = 25
DOTS = 2000


class Study:
    """The measurements behind the figures, each made once."""

    def __init__(self, metrics: Sequence[Metric], pairs: int, seed: int) -> None:
        self.metrics, self.count, self.seed = metrics, pairs, seed
        self.pairs = cache(lambda share: Pairs(share, pairs, seed))
        self.map = cache(misalignment)
        self.simulation = cache(lambda share: binned(*simulated_rates(metrics[0], share, 5000, seed), BINS))

    def curve(self, metric: Metric, share: float, axis: str) -> tuple[Array, Array, Array]:
        pairs = self.pairs(share)
        return binned(getattr(pairs, axis), pairs.misordered(metric).astype(float), BINS)

    def sloped(self, metric: Metric, share: float) -> Array:
        """The misalignments at the feasible points where accuracy is not flat."""
        values = self.map(metric, share)
        return values[values >= 0]

    def extents(self, metric: Metric, share: float) -> tuple[float, float]:
        """The largest gaps in score and in accuracy among misordered pairs."""
        pairs = self.pairs(share)
        score, right = (
            np.abs(pairs.gaps(x)[pairs.misordered(metric)]).max(initial=0) for x in (metric, accuracy)
        )
        return float(score), float(right)


def figures(metrics: Sequence[Metric], pairs: int = PAIRS, seed: int = 0) -> list[Finding]:
    return all_figures(Study(metrics, pairs, seed))


def all_figures(study: Study) -> list[Finding]:
    makers = (_figure1, _figure2, _figures3and4, _figure5, _figure6, _figure7)
    return [make(study) for make in track(makers, "Mapping misorderings")]


def _has_gradient(study: Study, metric: Metric) -> bool:
    try:
        study.map(metric, BALANCED)
    except (NotImplementedError, ArithmeticError, ValueError):
        return False
    return True


def _figure1(study: Study) -> Finding:
    title = "Figure 1: where a metric's gradient leaves accuracy's"
    if not all(_has_gradient(study, metric) for metric in study.metrics):
        return Finding(
            "misordering/figure1",
            title,
            "not reproducible",
            "SymPy gives no usable derivative of this formula.",
        )
    panels = (
        Panel(f"{metric.name}, m = {share}", "p", "q", image=np.round(study.map(metric, share), 4).tolist())
        for share in ENDS
        for metric in study.metrics
    )
    summary = (
        "θ is the angle between the two gradients in (p, q), from SymPy's derivatives. Where both branches "
        "have the same majority class, accuracy is flat and its gradient has no direction."
    )
    return Finding("misordering/figure1", title, "recomputed", summary, panels=tuple(panels))


def _curves(study: Study, share: float, axis: str) -> Panel:
    series = (
        Series(metric.name, *(x.tolist() for x in study.curve(metric, share, axis)))
        for metric in study.metrics
    )
    return Panel(f"m = {share}", axis, "chance of misordering", tuple(series))


def _figure2(study: Study) -> Finding:
    summary = (
        f"{study.count:,} pairs of splits for each m, with (p, q) uniform on the feasible region, binned by "
        "the first split. Bands are 95% intervals. Pairs of equal accuracy count as not misordered, and "
        "stay in the denominator."
    )
    panels = tuple(_curves(study, share, "p") for share in ENDS)
    return Finding(
        "misordering/figure2",
        "Figure 2: the chance of misordering against p",
        "recomputed",
        summary,
        panels=panels,
    )


def _figures3and4(study: Study) -> Finding:
    def rates(share: float) -> list[str]:
        pairs = study.pairs(share)
        both = (
            f"{pairs.rate(metric):.3f} ({pairs.rate_without_ties(metric):.3f})" for metric in study.metrics
        )
        return [str(share), f"{(pairs.gaps(accuracy) == 0).mean():.1%}", *both]

    error = max(
        1.96 * np.sqrt(r * (1 - r) / study.count)
        for s in SHARES
        for r in map(study.pairs(s).rate, study.metrics)
    )
    caption = (
        f"Over all pairs, within ±{error:.4f} at 95%; in brackets, with pairs of equal accuracy left out"
    )
    table = Grid.of(
        ("m", "Equal accuracy", *(metric.name for metric in study.metrics)), map(rates, SHARES), caption
    )
    return Finding(
        "misordering/figures3-4",
        "Figures 3 and 4: the chance of misordering against q, as the classes skew",
        "recomputed",
        "Sampled as for figure 2. Figure 3 is the first and the last panel.",
        (table,),
        tuple(_curves(study, share, "q") for share in SHARES),
    )


def _figure5(study: Study) -> Finding:
    metric, panels = study.metrics[0], []
    for share in ENDS:
        curve = Series("continuous", *(x.tolist() for x in study.curve(metric, share, "q")))
        centres, means, errors = (x.tolist() for x in study.simulation(share))
        dots = Series("simulated", centres, means, errors, "marks")
        panels.append(Panel(f"{metric.name}, m = {share}", "q", "chance of misordering", (curve, dots)))
    summary = (
        f"5,000 random splits of a data set of {ROWS:,} rows, each against all the others, in bins of at "
        "least 30."
    )
    return Finding(
        "misordering/figure5",
        "Figure 5: a simulation with whole counts",
        "recomputed",
        summary,
        panels=tuple(panels),
    )


def _dots(label: str, x: Array, y: Array) -> Series:
    return Series(label, np.round(x[:DOTS], 6).tolist(), np.round(y[:DOTS], 6).tolist(), style="points")


def _figure6(study: Study) -> Finding:
    panels = []
    for share in ENDS:
        pairs = study.pairs(share)
        for metric in study.metrics:
            score, error, wrong = (
                pairs.scores(metric)[::2],
                1 - pairs.scores(accuracy)[::2],
                pairs.misordered(metric),
            )
            series = (
                _dots("any split", score, error),
                _dots("in a misordered pair", score[wrong], error[wrong]),
            )
            panels.append(Panel(f"{metric.name}, m = {share}", "score", "error rate", series))
    summary = f"Up to {DOTS:,} splits of each kind."
    return Finding(
        "misordering/figure6",
        "Figure 6: where misordered splits lie",
        "recomputed",
        summary,
        panels=tuple(panels),
    )


def _figure7(study: Study) -> Finding:
    panels = []
    for share in ENDS:
        pairs = study.pairs(share)
        for metric in study.metrics:
            gaps = (np.abs(pairs.gaps(x)[pairs.misordered(metric)]) for x in (metric, accuracy))
            panels.append(
                Panel(
                    f"{metric.name}, m = {share}", "gain in score", "rise in error rate", (_dots("", *gaps),)
                )
            )
    summary = (
        f"Up to {DOTS:,} misordered pairs: how much higher the preferred split scores, and how much more "
        "it errs."
    )
    return Finding(
        "misordering/figure7",
        "Figure 7: how large misorderings are",
        "recomputed",
        summary,
        panels=tuple(panels),
    )
