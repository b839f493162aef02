"""Views of a selection."""

from featproof.numeric.exhibits import Grid, Panel, Series
from featproof.numeric.geometry.subset_search import CurvePoint, Selection
from featproof.reports.document import Block, Bullets, Figure, Text, notes
from featproof.reports.views.audit import data_line
from featproof.reports.views.geometry import bin_table, measures
from featproof.reports.views.tables import as_csv

HEADINGS = ("order", "feature", "column", "position", "held_out_risk", "standard_error")
METHOD = (
    "In each fold the features were picked again on the training rows, and a forest of randomised trees was "
    "fitted to the first so many. The risk is the share of held-out rows that it gets wrong. The Brier score "
    "is the squared error of its probabilities, and decides the size unless that is given."
)


def selection(result: Selection) -> list[Block]:
    lead = f"{len(result.selected):,} of {result.features:,} features: {', '.join(result.selected) or 'none'}"
    if result.search == "joint" and not result.selected:
        lead = f"Keep none of the {result.features:,} features: no subset is shown to beat guessing."
    return [
        Text(lead, "lead"),
        Text(data_line(result.rows, result.features, result.target, result.classes)),
        *(_joint(result) if result.search == "joint" else _consistent(result)),
    ]


def _joint(result: Selection) -> list[Block]:
    measured = Text(f"On the given rows, with numbers in bins of equal frequency, {measures(result)}")
    if result.all_features is None:
        return [*notes(result.notes), measured]
    summary = (
        f"Held-out risk {result.held_out_risk:.3f}, against {result.all_features.held_out_risk:.3f} with all "
        f"features and {result.curve[0].held_out_risk:.3f} by guessing."
    )
    rows = []
    for point in dict.fromkeys([*result.curve, result.all_features]):
        name = {0: "0 (guessing)", result.features: f"all {point.size:,}"}.get(point.size, f"{point.size:,}")
        rows.append((name, *_figures(point), "kept" if point.size == len(result.selected) else ""))
    return [
        Text(summary),
        *notes(result.notes),
        Figure([risk_curve(result)], "The band reaches one standard error either way."),
        Grid.of(("Features", "Held-out risk", "Standard error", "Brier score", ""), rows),
        Text(METHOD),
        measured,
    ]


def _figures(point: CurvePoint) -> list[str]:
    return [f"{value:.3f}" for value in (point.held_out_risk, point.standard_error, point.brier_score)]


def risk_curve(result: Selection) -> Panel:
    assert result.all_features is not None and result.held_out_risk is not None
    sizes, risks = [point.size for point in result.curve], [point.held_out_risk for point in result.curve]
    ends = [0, sizes[-1]]
    series = (
        Series("the first picks", sizes, risks, [point.standard_error for point in result.curve]),
        Series("all features", ends, [result.all_features.held_out_risk] * 2, style="dashed"),
        Series("guessing", ends, [risks[0]] * 2, style="dashed"),
        Series("kept", [len(result.selected)], [result.held_out_risk], style="marks"),
    )
    return Panel("How many features to keep", "features", "held-out risk", series)


def _consistent(result: Selection) -> list[Block]:
    facts = [
        measures(result),
        f"Threshold {result.threshold:.6g}, {'reached' if result.reached else 'not reached'}; "
        f"all features together reach {result.reachable:.6g}.",
        f"{_size(result)} It took {result.evaluations:,} evaluations.",
    ]
    if result.held_out_risk is not None:
        facts.insert(
            1,
            f"Held-out risk {result.held_out_risk:.3g}, selecting again in each fold. Guessing the "
            f"majority has {result.majority_risk:.3g}.",
        )
    return [Bullets(facts), *bin_table(result.bin_edges), *notes(result.notes)]


def _size(result: Selection) -> str:
    if result.at_least == len(result.selected):
        return "No subset with fewer features would do: the search ruled them all out."
    hint = " (--smallest looks for it)" * (result.smallest is None)
    return (
        f"No feature can be dropped, though a smaller subset may exist{hint}. It would need at least "
        f"{result.at_least:,}."
    )


def kept_rows(result: Selection) -> list[tuple[object, ...]]:
    """Each kept feature, with the held-out risk of so many features where the curve has that size."""
    risks = {point.size: (point.held_out_risk, point.standard_error) for point in result.curve}
    kept = zip(result.selected, result.columns, result.positions, strict=True)
    return [(order, *feature, *risks.get(order, (None, None))) for order, feature in enumerate(kept, 1)]


def selection_csv(result: Selection) -> str:
    return as_csv(HEADINGS, kept_rows(result))
