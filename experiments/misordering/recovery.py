"""Figures 10 and 11, and Table 6: how well a metric's top features recover the known relevant ones."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from featproof.experiments.misordering import printed, rates
from featproof.numeric.dataset import Dataset
from featproof.numeric.exhibits import Finding, Panel, Series, Status, statement
from featproof.numeric.scans.ranking import BestSplits
from featproof.symbolic.metric import Metric

GAIN, HELLINGER, BHATTACHARYYA = _IN_TABLE_6 = "information_gain", "hellinger", "bhattacharyya"


def measure(data: Dataset, relevant: Sequence[int], metrics: Sequence[Metric]) -> dict[str, list[int]]:
    """For each metric and each n, how many of its top n features are relevant."""
    return {
        x.name: np.cumsum(np.isin(BestSplits(data, x, n_jobs=-1).order, relevant)).tolist() for x in metrics
    }


def mean_recall(hits: Sequence[int], top: int | None = None) -> float:
    return float(np.mean(hits[:top]) / hits[-1])


def finding(id: str, title: str, hits: Mapping[str, Sequence[int]], remark: str = "") -> Finding:
    counts = {name: np.array(found) for name, found in hits.items()}
    any_curve = next(iter(counts.values()))
    top = np.arange(1, len(any_curve) + 1)
    panels = (
        Panel(
            what,
            "top n features",
            what,
            tuple(
                Series(name, top.tolist(), (x / (top if what == "precision" else x[-1])).tolist())
                for name, x in counts.items()
            ),
            log_x=True,
        )
        for what in ("precision", "recall")
    )
    areas = ", ".join(f"{name} {mean_recall(found):.3f}" for name, found in hits.items())
    summary = (
        f"{any_curve[-1]} of {len(top):,} features are relevant. Recall, averaged over all n: {areas}. "
        f"{remark}"
    )
    return Finding(id, title, "recomputed", summary.strip(), panels=tuple(panels))


def table6(measured: Mapping[str, Any], remark: str) -> Finding:
    table = rates.rate_table(printed.TABLE_6, measured, _IN_TABLE_6, "Printed, rounded and exact rates")
    exact = (
        rates.agrees(text, measured[name]["exact"][x])
        for name in measured
        for x, text in zip(_IN_TABLE_6, printed.TABLE_6[name], strict=True)
    )
    summary = " ".join(
        f"On {name}, Bhattacharyya's rate against gain's is {one['rounded'][BHATTACHARYYA]:.4f} to "
        f"{one['rounded'][GAIN]:.4f} with scores rounded, and {one['exact'][BHATTACHARYYA]:.4f} to "
        f"{one['exact'][GAIN]:.4f} with exact ones."
        for name, one in measured.items()
    )
    status: Status = "reproduced" if all(exact) else "differs"
    return Finding(
        "misordering/table6",
        "Table 6: rates on Madelon and Gisette-small",
        status,
        f"{summary} {remark}".strip(),
        (table,),
    )


def statements(
    hits: Mapping[str, Mapping[str, Sequence[int]]], measured: Mapping[str, Any]
) -> Iterator[Finding]:
    def told(values: Mapping[str, float]) -> str:
        return ", ".join(f"{name} {value:.4f}" for name, value in values.items()) + "."

    for name, found in hits.items():
        id, exact = f"misordering/statement-4.4-{name.lower()}", measured[name]["exact"]
        label = name if name == "Madelon" else f"{name} (our stand-in for it)"
        overall = {metric: mean_recall(found[metric]) for metric in _IN_TABLE_6}
        gap = np.abs(np.subtract(found["gini"], found[GAIN])).mean() / found[GAIN][-1]
        yield statement(
            f"{id}-a",
            f"On {label}, Gini's curve all but covers gain's.",
            bool(gap < 0.02),
            f"Their recalls differ by {gap:.4f} on average.",
        )
        yield statement(
            f"{id}-b",
            f"On {label}, Bhattacharyya has the best recall overall.",
            max(overall.values()) == overall[BHATTACHARYYA],
            f"Mean recall: {told(overall)}",
        )
        yield statement(
            f"{id}-c",
            f"On {label}, Bhattacharyya misorders less than gain.",
            exact[BHATTACHARYYA] < exact[GAIN],
            f"Exact rates: {told({metric: exact[metric] for metric in _IN_TABLE_6})}",
        )
        if name == "Madelon":
            early = {metric: mean_recall(found[metric], found[metric][-1]) for metric in _IN_TABLE_6}
            yield statement(
                f"{id}-d",
                "On Madelon, Hellinger has the best recall among the first features.",
                early[HELLINGER] > max(early[GAIN], early[BHATTACHARYYA]),
                f"Mean recall up to n = {found[GAIN][-1]}: {told(early)}",
            )
        else:
            yield statement(
                f"{id}-d",
                f"On {label}, Hellinger does poorly despite its low rate.",
                min(overall.values()) == overall[HELLINGER],
                f"Mean recall: {told(overall)}",
            )
