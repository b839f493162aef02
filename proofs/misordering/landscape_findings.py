"""Figures 1 to 7 of the misordering paper, for any metrics, and the statements of its section 3."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise

import numpy as np

from featproof.numeric.arrays import Array
from featproof.numeric.progress import track
from featproof.proofs import prover
from featproof.proofs.exhibits import Finding, Grid, Panel, Series, statement
from featproof.proofs.misordering.landscape import ROWS, Pairs, binned, misalignment, simulated_rates
from featproof.symbolic.catalogue import accuracy, bhattacharyya, gini, hellinger, information_gain
from featproof.symbolic.metric import Metric

METRICS = (information_gain, gini, hellinger, bhattacharyya)
BALANCED, SKEWED = ENDS = 0.5, 0.8
SHARES = (0.5, 0.55, 0.6, 0.8)
PAIRS = 150_000
BINS = 25
DOTS = 2000
MISALIGNED = 0.1  # 1 − cos θ, an angle of 26°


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
    return _figures(Study(metrics, pairs, seed))


def section3(pairs: int, seed: int) -> list[Finding]:
    study = Study(METRICS, pairs, seed)
    crossover, between = _crossover(pairs // 2, seed)
    return [
        *_figures(study),
        crossover,
        *_local_statements(study),
        *_global_statements(study, between),
        *_extent_statements(study),
    ]


def _figures(study: Study) -> list[Finding]:
    makers = (_figure1, _figure2, _figures3and4, _figure5, _figure6, _figure7)
    return [make(study) for make in track(makers, "Mapping misorderings")]


def _figure1(study: Study) -> Finding:
    title = "Figure 1: where a metric's gradient leaves accuracy's"
    if any(prover.attempt(study.map, metric, BALANCED) is None for metric in study.metrics):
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
        "θ is the angle between the two gradients in (p, q), from SymPy's derivatives. Where both "
        "branches have the "
        "same majority class, accuracy is flat and its gradient has no direction."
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
        f"{study.count:,} pairs of splits for each m, with (p, q) uniform on the feasible region, "
        "binned by the first "
        "split. Bands are 95% intervals. Pairs of equal accuracy count as not misordered, and stay in "
        "the denominator."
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


def _crossover(count: int, seed: int) -> tuple[Finding, tuple[float, float]]:
    shares = np.arange(50, 63) / 100
    sampled = (Pairs(share, count, seed) for share in track(shares, "Locating the crossover"))
    rates = np.array([[pairs.rate(metric) for metric in METRICS] for pairs in sampled])
    mine, others = rates[:, METRICS.index(hellinger)], np.delete(rates, METRICS.index(hellinger), axis=1)
    low, high = (
        float(np.interp(0, mine - rival, shares)) for rival in (others.min(axis=1), others.max(axis=1))
    )
    errors = 1.96 * np.sqrt(rates * (1 - rates) / count)
    series = (
        Series(x.name, shares.tolist(), rates[:, i].tolist(), errors[:, i].tolist())
        for i, x in enumerate(METRICS)
    )
    summary = f"Hellinger stops misordering least at m ≈ {low:.3f}, and misorders most from m ≈ {high:.3f}."
    panel = Panel("Hellinger's crossover", "m", "chance of misordering", tuple(series))
    return Finding(
        "misordering/crossover",
        "Figure 4: Hellinger's crossover, located",
        "recomputed",
        summary,
        (),
        (panel,),
    ), (low, high)


def _listed(values: dict[Metric, float]) -> str:
    return ", ".join(f"{metric.name} {value:.3f}" for metric, value in values.items())


def _changes(before: dict[Metric, float], after: dict[Metric, float]) -> str:
    return ", ".join(f"{metric.name} {before[metric]:.3f} to {after[metric]:.3f}" for metric in before)


def _local_statements(study: Study) -> Iterator[Finding]:
    even, skewed = ({x: float(study.sloped(x, share).mean()) for x in METRICS} for share in ENDS)
    yield statement(
        "misordering/statement-3.1a",
        "With balanced classes, Bhattacharyya's gradient is the most misaligned and Hellinger's the least.",
        max(even.values()) == even[bhattacharyya] and min(even.values()) == even[hellinger],
        f"Mean 1 − cos θ at m = 0.5: {_listed(even)}.",
    )
    yield statement(
        "misordering/statement-3.1b",
        "With skewed classes, Hellinger's gradient is the most misaligned.",
        max(skewed.values()) == skewed[hellinger],
        f"Mean 1 − cos θ at m = 0.8, where accuracy is not flat: {_listed(skewed)}.",
    )
    even, skewed = (
        {x: float((study.sloped(x, share) > MISALIGNED).mean()) for x in METRICS} for share in ENDS
    )
    flat = study.map(gini, SKEWED)
    yield statement(
        "misordering/statement-3.1c",
        "Regions of misalignment grow with skew, for every metric.",
        all(skewed[x] > even[x] for x in METRICS),
        f"Share of the sloped region with 1 − cos θ > {MISALIGNED}, from m = 0.5 to 0.8: "
        f"{_changes(even, skewed)}. "
        f"Accuracy is flat on {(flat < 0).sum() / np.isfinite(flat).sum():.0%} of the feasible region "
        "at m = 0.8.",
    )
    alike = [
        np.corrcoef(study.sloped(x, s), study.sloped(y, s))[0, 1]
        for s in ENDS
        for x, y in combinations(METRICS, 2)
    ]
    yield statement(
        "misordering/statement-3.1d",
        "The misaligned regions are much the same for all metrics.",
        min(alike) > 0.5,
        f"Correlations between two metrics' maps run from {min(alike):.2f} to {max(alike):.2f}; we ask "
        "for 0.5.",
    )


def _global_statements(study: Study, crossover: tuple[float, float]) -> Iterator[Finding]:
    rates = {share: {x: study.pairs(share).rate(x) for x in METRICS} for share in SHARES}
    untied = {share: {x: study.pairs(share).rate_without_ties(x) for x in METRICS} for share in SHARES}

    def rises(table: dict[float, dict[Metric, float]]) -> bool:
        return all(table[low][x] < table[high][x] for low, high in pairwise(SHARES) for x in METRICS)

    yield statement(
        "misordering/statement-3.1e",
        "Misordering grows as the classes skew.",
        rises(rates),
        f"From m = 0.6 to 0.8: {_changes(rates[0.6], rates[0.8])}. With pairs of equal accuracy left out, it "
        f"{'does' if rises(untied) else 'does not'} rise at every step.",
    )
    yield statement(
        "misordering/statement-3.2a",
        "Bhattacharyya misorders more than gain, and gain more than Gini, balanced or skewed.",
        all(rates[s][bhattacharyya] > rates[s][information_gain] > rates[s][gini] for s in ENDS),
        f"m = 0.5: {_listed(rates[BALANCED])}. m = 0.8: {_listed(rates[SKEWED])}.",
    )
    even, skewed = rates[BALANCED], rates[SKEWED]
    yield statement(
        "misordering/statement-3.2b",
        "Hellinger misorders least with balanced classes, and most with skewed ones.",
        min(even.values()) == even[hellinger] and max(skewed.values()) == skewed[hellinger],
        f"Its chance is {even[hellinger]:.3f} at m = 0.5 and {skewed[hellinger]:.3f} at m = 0.8.",
    )
    spread = {axis: [np.std(study.curve(x, s, axis)[1]) for s in ENDS for x in METRICS] for axis in "pq"}
    flatter = sum(x < y for x, y in zip(spread["p"], spread["q"], strict=True))
    yield statement(
        "misordering/statement-3.2c",
        "The curves against p are flatter than those against q.",
        flatter > len(spread["p"]) / 2,
        f"So in {flatter} of {len(spread['p'])} cases; the mean standard deviation of a curve is "
        f"{np.mean(spread['p']):.3f} against p and {np.mean(spread['q']):.3f} against q.",
    )
    yield statement(
        "misordering/statement-3.2d",
        "Hellinger crosses over between m = 0.55 and m = 0.6.",
        0.55 < crossover[1] < 0.6,
        "It passes the lowest of the others at m ≈ {:.3f} and the highest at m ≈ {:.3f}.".format(*crossover),
    )
    fits = []
    for share in ENDS:
        (centres, simulated, _), (axis, curve, _) = (
            study.simulation(share),
            study.curve(METRICS[0], share, "q"),
        )
        fits.append(np.corrcoef(simulated, np.interp(centres, axis, curve))[0, 1])
    yield statement(
        "misordering/statement-3.2e",
        "Simulated splits follow the shape of the continuous curve.",
        min(fits) > 0.9,
        "The two correlate at {:.3f} for m = 0.5 and {:.3f} for m = 0.8.".format(*fits),
    )


def _extent_statements(study: Study) -> Iterator[Finding]:
    def span(metric: Metric, share: float, of: Metric) -> float:
        pairs = study.pairs(share)
        return float(np.ptp(pairs.scores(of)[::2][pairs.misordered(metric)]))

    covered = [
        span(x, s, of) / np.ptp(study.pairs(s).scores(of))
        for s in ENDS
        for x in METRICS
        for of in (x, accuracy)
    ]
    yield statement(
        "misordering/statement-3.3a",
        "Misordering is not confined to a narrow range of scores or error rates.",
        min(covered) > 0.5,
        f"Misordered splits span at least {min(covered):.0%} of the sampled range of each score and of "
        "the error rate.",
    )
    even, skewed = ({x: span(x, share, accuracy) for x in METRICS} for share in ENDS)
    yield statement(
        "misordering/statement-3.3b",
        "The region of misordering shrinks with skew.",
        all(skewed[x] < even[x] for x in METRICS),
        f"Span of error rates, from m = 0.5 to 0.8: {_changes(even, skewed)}.",
    )
    gaps = np.concatenate(
        [np.abs(study.pairs(s).gaps(x)[study.pairs(s).misordered(x)]) for s in ENDS for x in METRICS]
    )
    yield statement(
        "misordering/statement-3.4a",
        "Misordering is not a matter of rounding error.",
        bool((gaps > 1e-9).mean() > 0.99),
        f"{(gaps > 1e-9).mean():.2%} of misordered pairs differ in score by more than 1e-9; the median "
        f"is {np.median(gaps):.2g}.",
    )
    scores, errors = ([{x: study.extents(x, s)[i] for x in METRICS} for s in ENDS] for i in (0, 1))
    yield statement(
        "misordering/statement-3.4b",
        "Misordered pairs differ more, in score and in error, when the classes are skewed.",
        all(after[x] > before[x] for before, after in (scores, errors) for x in METRICS),
        f"Largest gap in score, from m = 0.5 to 0.8: {_changes(*scores)}. In error: {_changes(*errors)}.",
    )
