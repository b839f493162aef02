"""Table 5: AdaBoost, with stumps chosen by a metric or by their error."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from featproof.experiments.misordering import printed
from featproof.numeric.dataset import Dataset
from featproof.numeric.exhibits import Finding, Grid, Panel, Series, statement
from featproof.numeric.progress import track
from featproof.numeric.scans.ranking import BestSplits
from featproof.numeric.scans.split_rules import goes_left
from featproof.numeric.scoring.kernels import correct_count
from featproof.symbolic.catalogue import accuracy
from featproof.symbolic.errors import InputError
from featproof.symbolic.metric import Metric

ROUNDS = 10
WEIGHT_STEPS = 2**24  # stumps are chosen on weights rounded to this many steps of the largest
CURVES = ("train, by {}", "train, by error", "test, by {}", "test, by error")


def measure(data: Dataset, metric: Metric, repeats: int, seed: int) -> dict[str, Any]:
    """Accuracies indexed (split, curve, round) over seeded 80/20 splits, and which rounds were misordered."""
    if len(data.target.classes) != 2:
        raise InputError(f"AdaBoost here takes two classes, and there are {len(data.target.classes)}.")
    columns = {place: values for place, values, _ in data.columns()}
    curves, misordered = [], []
    for repeat in track(range(repeats), "Boosting"):
        random = np.random.default_rng([seed, repeat])
        train = np.sort(
            np.concatenate(
                [random.permutation(rows)[: math.ceil(0.8 * len(rows))] for rows in data.target.members]
            )
        )
        by_metric, by_error = (_boost(data, columns, train, chooser) for chooser in (metric, accuracy))
        curves.append([by_metric[0], by_error[0], by_metric[1], by_error[1]])
        misordered.append(by_metric[2])
    return {"metric": metric.name, "curves": curves, "misordered": misordered}


def _boost(data: Dataset, columns: dict[int, Any], train: Any, metric: Metric) -> list[list[float]]:
    """For each round: training accuracy, test accuracy, and whether a stump with less error was passed
    over."""
    training, labels = data.at_rows(train), 2 * data.target.codes - 1
    test = np.setdiff1d(np.arange(data.rows), train)
    if not len(test):
        raise InputError("There are too few rows to hold a fifth of them back.")
    weights, votes, rounds = np.ones(len(train)), np.zeros(data.rows), []
    for _ in range(ROUNDS):
        steps = np.ceil(weights / weights.max() * WEIGHT_STEPS)
        weighted = replace(training, target=training.target.weighted(steps))
        chosen = BestSplits(weighted, metric, n_jobs=-1)
        table, cut = chosen.tables[chosen.order[0]], chosen.cuts[chosen.order[0]]
        fewest = chosen if metric == accuracy else BestSplits(weighted, accuracy, n_jobs=-1)
        misordered = correct_count(table) < correct_count(fewest.tables[fewest.order[0]])
        left = goes_left(cut, columns[cut.place]) if cut else np.ones(data.rows, dtype=bool)
        guess = np.where(left, *(1 if row[1] > row[0] else -1 for row in (table[0], table[-1])))
        error = np.clip(weights[guess[train] != labels[train]].sum() / weights.sum(), 1e-10, 0.5)
        say = np.log((1 - error) / error) / 2
        votes += say * guess
        weights *= np.exp(-say * guess[train] * labels[train])
        right = np.where(votes > 0, 1, -1) == labels
        rounds.append((float(right[train].mean()), float(right[test].mean()), float(misordered)))
    return [list(column) for column in zip(*rounds, strict=True)]


def finding(name: str, measured: Mapping[str, Any], remark: str = "") -> Finding:
    curves, wrong = np.array(measured["curves"]), np.array(measured["misordered"])
    mean, spread, due = curves.mean(axis=0), curves.std(axis=0), printed.TABLE_5.get(name)
    labels = [curve.format(measured["metric"]) for curve in CURVES]

    def cell(curve: int, round: int) -> str:
        return f"{mean[curve, round]:.3f} ± {spread[curve, round]:.3f}" + (
            f" ({due[curve][round] / 1000:.3f})" if due else ""
        )

    rows = (
        (r + 1, *(cell(curve, r) for curve in range(4)), f"{wrong[:, r].mean():.0%}") for r in range(ROUNDS)
    )
    caption = "Mean ± standard deviation" + (", with the printed value in brackets" if due else "")
    series = (
        Series(labels[i], list(range(1, ROUNDS + 1)), mean[i].tolist(), spread[i].tolist()) for i in range(4)
    )
    summary = (
        f"Over {len(curves)} seeded, stratified 80/20 splits, {wrong.mean():.0%} of rounds pass over a "
        f"stump with less weighted error. After {ROUNDS} rounds, test accuracy is {mean[2, -1]:.3f} by "
        f"{measured['metric']} and {mean[3, -1]:.3f} by error."
    )
    if due:
        gap = np.abs(mean - np.array(due) / 1000).max()
        summary += (
            " The paper's one split is unknown, so its values cannot be matched; they lie within "
            f"{gap:.3f} of our means."
        )
    return Finding(
        f"misordering/table5-{name.split()[0].lower()}",
        f"Table 5: AdaBoost on {name}",
        "recomputed",
        f"{summary} {remark}".strip(),
        (Grid.of(("Round", *labels, "Misordered"), rows, caption),),
        (Panel(name, "round", "accuracy", tuple(series)),),
    )


def statements(measured: Mapping[str, Any]) -> list[Finding]:
    wrong = np.mean([one["misordered"] for one in measured.values()])
    last = np.concatenate([np.array(one["curves"])[:, :, -1] for one in measured.values()])
    wins = [[int((sign * (last[:, i + 1] - last[:, i]) > 0).sum()) for sign in (1, -1)] for i in (0, 2)]
    return [
        statement(
            "misordering/statement-4.3a",
            "Gain misorders in over 60% of boosting rounds.",
            bool(wrong > 0.6),
            f"It does in {wrong:.0%} of rounds, over {len(measured)} sets.",
        ),
        statement(
            "misordering/statement-4.3b",
            "Stumps chosen by error often make the better ensemble.",
            min(wins[0][0], wins[1][0]) >= len(last) / 3,
            f"After {ROUNDS} rounds, of {len(last)} runs, error wins {wins[0][0]} and loses {wins[0][1]} on "
            f"training rows; it wins {wins[1][0]} and loses {wins[1][1]} on test rows, a mean change of "
            f"{np.mean(last[:, 3] - last[:, 2]):+.4f}. We read 'often' as a third of the runs.",
        ),
    ]
