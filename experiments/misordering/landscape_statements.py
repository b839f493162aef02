"""The statements of the misordering paper's section 3, each put to a numerical test."""

from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from featproof.experiments.misordering.landscape import Pairs
from featproof.experiments.misordering.landscape_findings import (
    BALANCED,
    ENDS,
    METRICS,
    SHARES,
    SKEWED,
    Study,
    all_figures,
)
from featproof.numeric.exhibits import Finding, Panel, Series, statement
from featproof.numeric.progress import track
from featproof.symbolic.catalogue import accuracy, bhattacharyya, gini, hellinger, information_gain
from featproof.symbolic.metric import Metric

MISALIGNED = 0.1  # 1 − cos θ, an angle of 26°


def section3(pairs: int, seed: int) -> list[Finding]:
    study = Study(METRICS, pairs, seed)
    crossover, between = _crossover(pairs // 2, seed)
    return [
        *all_figures(study),
        crossover,
        *_local_statements(study),
        *_global_statements(study, between),
        *_extent_statements(study),
    ]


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
        f"{_changes(even, skewed)}. Accuracy is flat on {(flat < 0).sum() / np.isfinite(flat).sum():.0%} of "
        "the feasible region at m = 0.8.",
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
