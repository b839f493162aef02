"""Misordering rates on real data: Tables 2, 3 and 6, Figures 8 and 9, and the statements of section 4.1."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from scipy import stats

from featproof.experiments.misordering import printed
from featproof.numeric.dataset import Dataset
from featproof.numeric.exhibits import Finding, Grid, Panel, Series, Status, absent, statement
from featproof.numeric.scans.pairs import PairCount
from featproof.numeric.scans.unique_splits import unique_splits
from featproof.symbolic.catalogue import PAPER_METRICS, chi_square, fisher_score, symmetric_uncertainty

#: The split scores among Table 4's methods. FCBF and INTERACT order features by symmetric uncertainty.
OTHER_SCORES = (fisher_score, chi_square, symmetric_uncertainty)
NAMES = tuple(metric.name for metric in PAPER_METRICS)
TOLERANCE = 0.00015
#: What `measure` gives, by data set.
Measured = Mapping[str, Any]


def measure(data: Dataset) -> dict[str, Any]:
    splits = unique_splits(data, n_jobs=-1).splits
    pairs = splits.pairs
    return {
        "shape": [round(float(splits.totals.max() / data.rows), 3), data.rows, len(data.names), len(splits)],
        "exact": {x.name: PairCount(x, splits).misordered / pairs for x in (*PAPER_METRICS, *OTHER_SCORES)},
        "rounded": {x.name: PairCount(x, splits, 4).misordered / pairs for x in PAPER_METRICS},
    }


def agrees(text: str, value: float) -> bool:
    """Within TOLERANCE, or the precision to which the rate is printed."""
    return abs(float(text) - value) <= max(TOLERANCE, 0.5 * 10.0 ** -len(text.partition(".")[2]))


def findings(measured: Measured) -> list[Finding]:
    if len(measured) < 3:
        return [
            absent(
                "misordering/table2",
                "Tables 2 and 3, and Figures 8 and 9",
                "at least three of the paper's sets",
            )
        ]
    return [_table2(measured), _table3(measured), *_regressions(measured), *_statements(measured)]


def _table2(measured: Measured) -> Finding:
    rows, differing = [], []
    for name, due in printed.TABLE_2.items():
        if name not in measured:
            rows.append((name, *map(str, due), "not reproducible"))
            continue
        found = measured[name]["shape"]
        differing += [name] * (tuple(found) != due)
        cells = (str(x) if x == y else f"{y} (printed {x})" for x, y in zip(due, found, strict=True))
        rows.append((name, *cells, "differs" if name in differing else "reproduced"))
    summary = (
        f"{len(measured) - len(differing)} of the {len(measured)} sets at hand match exactly. Colon and "
        "Leukemia are read as categorical."
    )
    if differing:
        summary += f" We know of no convention under which {' and '.join(differing)} would."
    if missing := [name for name in printed.TABLE_2 if name not in measured]:
        summary += f" Not in this run, and shown as printed: {', '.join(missing)}."
    table = Grid.of(("Data set", "Majority", "Rows", "Features", "Unique splits", "Status"), rows)
    return Finding(
        "misordering/table2",
        "Table 2: the data sets",
        "differs" if differing else "reproduced",
        summary,
        (table,),
    )


def rate_table(
    due: Mapping[str, Sequence[str]], measured: Measured, names: Sequence[str], caption: str
) -> Grid:
    rows: list[tuple[str, ...]] = []
    for name, texts in due.items():
        rows.append((name, "printed", *texts))
        for kind in ("rounded", "exact") if name in measured else ():
            values = zip(texts, (measured[name][kind][metric] for metric in names), strict=True)
            rows.append(
                ("", kind, *(f"{value:.4f}" + " *" * (not agrees(text, value)) for text, value in values))
            )
    return Grid.of(
        ("Data set", "Scores", *names),
        rows,
        f"{caption}; * is off by more than {TOLERANCE} and the printed precision",
    )


def _table3(measured: Measured) -> Finding:
    same = [name for name in measured if measured[name]["shape"][3] == printed.TABLE_2[name][3]]
    cells = [
        (name, metric, text)
        for name in same
        for metric, text in zip(NAMES, printed.TABLE_3[name], strict=True)
    ]
    off = {
        kind: [
            (name, metric, text)
            for name, metric, text in cells
            if not agrees(text, measured[name][kind][metric])
        ]
        for kind in ("rounded", "exact")
    }
    misses = "; ".join(
        f"{name}'s {x} is {measured[name]['rounded'][x]:.4f}, printed {text}"
        for name, x, text in off["rounded"]
    )
    summary = (
        f"On the {len(same)} sets whose splits match Table 2, {len(cells) - len(off['exact'])} of "
        f"{len(cells)} rates agree when scores are exact, and {len(cells) - len(off['rounded'])} when they "
        f"are first rounded to four decimals{f' ({misses})' if misses else ''}. Rounding turns misorderings "
        "into ties. That the paper rounded is our inference."
    )
    table = rate_table(printed.TABLE_3, measured, NAMES, "Printed, rounded and exact rates")
    status: Status = "differs" if off["exact"] or len(same) < len(measured) else "reproduced"
    return Finding("misordering/table3", "Table 3: misordering rates", status, summary, (table,))


def _points(
    measured: Measured | None, column: int, metric: str, without: str = ""
) -> tuple[list[float], list[float]]:
    """A column of Table 2 against a rate: ours, or the printed ones if `measured` is None."""
    if measured is not None:
        return [one["shape"][column] for one in measured.values()], [
            one["exact"][metric] for one in measured.values()
        ]
    names = [name for name in printed.TABLE_2 if name != without]
    return [printed.TABLE_2[name][column] for name in names], [
        float(printed.TABLE_3[name][NAMES.index(metric)]) for name in names
    ]


def _scatter(measured: Measured, column: int, metric: str, label: str) -> Panel:
    series = []
    for name, source in (("printed", None), ("exact", measured)):
        x, y = _points(source, column, metric)
        fit, along = stats.linregress(x, y), np.geomspace(min(x), max(x), 40)
        line = Series(
            f"fit, R² = {fit.rvalue**2:.3f}",
            along.tolist(),
            (fit.intercept + fit.slope * along).tolist(),
            style="dashed",
        )
        series += [Series(name, x, y, style="marks"), line]
    return Panel(metric, label, "misordering rate", tuple(series), log_x=column == 3)


def _regressions(measured: Measured) -> Iterator[Finding]:
    def r_squared(*which: Any) -> float:
        return float(stats.linregress(*_points(*which)).rvalue ** 2)

    refit, due = r_squared(None, 0, "hellinger"), printed.R_SQUARED["hellinger against skew"]
    yield Finding(
        "misordering/figure8",
        "Figure 8: rates against class skew",
        "reproduced" if abs(refit - due) <= 0.005 else "differs",
        f"For Hellinger the paper gives R² = {due}. Its own tables give {refit:.3f}, and our exact "
        f"rates {r_squared(measured, 0, 'hellinger'):.3f}.",
        panels=tuple(
            _scatter(measured, 0, metric, "majority share") for metric in ("hellinger", "information_gain")
        ),
    )
    refit, due = r_squared(None, 3, NAMES[0]), printed.R_SQUARED["gain against unique splits"]
    yield Finding(
        "misordering/figure9",
        "Figure 9: gain's rate against unique splits",
        "reproduced" if abs(refit - due) <= 0.005 else "differs",
        f"The paper gives R² = {due}. Its own tables give {refit:.3f}, or "
        f"{r_squared(None, 3, NAMES[0], 'Gisette'):.3f} without Gisette; our exact rates give "
        f"{r_squared(measured, 3, NAMES[0]):.3f}. The fits are linear, drawn on a logarithmic axis.",
        panels=(_scatter(measured, 3, NAMES[0], "unique splits"),),
    )


def _statements(measured: Measured) -> Iterator[Finding]:
    exact = np.array([[one["exact"][metric] for metric in NAMES] for one in measured.values()])
    own = np.array(list(printed.TABLE_3.values()), dtype=float)
    gain, ratio, gini = exact[:, :3].T
    yield statement(
        "misordering/statement-4.1a",
        "Every metric misorders on real data.",
        bool((exact > 0).all()),
        f"The smallest exact rate is {exact.min():.4f}.",
    )
    yield statement(
        "misordering/statement-4.1b",
        "Rates run from 1.8% to 14.3%.",
        round(own.min(), 3) == 0.018 and round(own.max(), 3) == 0.143,
        f"Its own Table 3 runs from {own.min():.2%} to {own.max():.1%}, and our exact rates from "
        f"{exact.min():.2%} to {exact.max():.1%}.",
    )
    near = float((np.abs(exact - 0.06) <= 0.03).mean())
    yield statement(
        "misordering/statement-4.1c", "Most rates are about 6%.", near > 0.5,
        f"The median exact rate is {np.median(exact):.1%}, and {near:.0%} of them lie between 3% and 9%.",
    )  # fmt: skip
    yield statement(
        "misordering/statement-4.1d", "Gini never misorders more than gain.", bool((gini <= gain).all()),
        f"So on {(gini <= gain).sum()} of {len(gain)} sets, with exact scores.",
    )  # fmt: skip
    lowest, highest = (int((pick(exact[:, :3], axis=1) == ratio).sum()) for pick in (np.min, np.max))
    yield statement(
        "misordering/statement-4.1e",
        "Gain ratio is sometimes best and sometimes worst.",
        lowest > 0 and highest > 0,
        f"Among gain, gain ratio and Gini, it is lowest on {lowest} sets and highest on {highest}.",
    )
    fits = {name: stats.linregress(*_points(measured, 0, name)) for name in NAMES}
    by_size = stats.linregress(*_points(measured, 3, NAMES[0]))

    def told(fit: Any) -> str:
        return f"r = {fit.rvalue:.2f}, p = {fit.pvalue:.2g}"

    yield statement(
        "misordering/statement-4.1f",
        "The rates of gain and Gini do not move with skew.",
        min(fits[NAMES[0]].pvalue, fits["gini"].pvalue) > 0.05,
        f"Gain: {told(fits[NAMES[0]])}. Gini: {told(fits['gini'])}.",
    )
    for id, said, fit in (
        ("g", "Hellinger's rate rises with skew.", fits["hellinger"]),
        ("h", "More unique splits mean more misordering.", by_size),
    ):
        computed = f"On {len(measured)} sets, {told(fit)}; we ask for p < 0.05."
        yield statement(
            f"misordering/statement-4.1{id}", said, bool(fit.slope > 0 and fit.pvalue < 0.05), computed
        )
