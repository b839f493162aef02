"""The view of a comparison of metrics on held-out rows."""

from featproof.numeric.exhibits import Grid, Panel, Series
from featproof.numeric.selection.choosing import Choice, HeldOut
from featproof.reports.document import Block, Bullets, Figure, Fold, Text, joined, notes, percent
from featproof.reports.views.audit import data_line
from featproof.reports.views.tables import cut_short, without_constants

RANDOM = "random features"


def choice(result: Choice) -> list[Block]:
    ordered = dict(sorted(result.metrics.items(), key=lambda item: -item[1].score))
    rows = [
        (
            cut_short(name),
            *_score(one),
            f"{one.p_value:.2g}",
            "" if one.misordering_rate is None else percent(one.misordering_rate),
            "yes" if name in result.recommended else "no",
        )
        for name, one in ordered.items()
    ]
    table = Grid.of(
        ("Metric", "Held-out AUC", "Standard error", "p", "Misordered", "Recommended"),
        [*rows, (RANDOM, *_score(result.random), "", "", "")],
    )
    method = (
        f"In each of {result.folds} folds, each metric kept its top {result.top:,} on the training rows. The "
        f"model was {result.model}. Guessing has an AUC of 0.5. p tests a metric against random features, "
        "allowing for the number of metrics."
    )
    kept = [f"{name}: {', '.join(one.top_features)}" for name, one in ordered.items()]
    return [
        Text(_advice(result), "lead"),
        _kept(result),
        Text(
            f"{data_line(result.rows, result.features, result.target, result.classes)} "
            f"The largest class has {result.majority:.1%} of the rows."
        ),
        *notes(result.notes),
        *without_constants(table, ("Misordered",)),
        Text(method),
        Figure(
            [score_bars(result), *_against_misordering(result)], "Lines reach one standard error either way."
        ),
        Fold("What each metric selects from all rows", [Bullets(kept)]),
    ]


def _score(one: HeldOut) -> tuple[str, str]:
    return f"{one.score:.3f}", f"{one.standard_error:.3f}"


def _advice(result: Choice) -> str:
    if not result.recommended:
        # Either nothing predicts the class, or so many features do that any few will serve.
        any_will_do = result.random.score - 3 * result.random.standard_error > 0.5
        reason = f", which already reach an AUC of {result.random.score:.3f}" * any_will_do
        return f"No metric is recommended: none is shown to beat randomly chosen features{reason}."
    best, *others = result.recommended
    return f"Select with {best}." + f" {joined(others)} cannot be told from it." * bool(others)


def _kept(result: Choice) -> Text:
    name, best = max(result.metrics.items(), key=lambda item: item[1].score)
    verb = "keeps" if result.recommended else "scores highest, and would keep"
    return Text(f"From all rows, {name} {verb} {joined(best.top_features)}.")


def score_bars(result: Choice) -> Panel:
    ordered = sorted(result.metrics.items(), key=lambda item: -item[1].score)
    bars = (
        Series(
            name,
            [one.score],
            [place],
            [one.standard_error],
            "plain bars" if name in result.recommended else "faint bars",
        )
        for place, (name, one) in enumerate([*ordered, (RANDOM, result.random)])
    )
    return Panel("Held-out scores", "AUC (grey is not recommended)", "", tuple(bars))


def _against_misordering(result: Choice) -> list[Panel]:
    points = [
        Series(name, [100 * one.misordering_rate], [one.score], [one.standard_error], "marks")
        for name, one in result.metrics.items()
        if one.misordering_rate is not None
    ]
    if len(points) < 2:
        return []
    widest = max(point.x[0] for point in points) or 1.0
    chance = Series(RANDOM, [0, widest], [result.random.score] * 2, [result.random.standard_error] * 2)
    return [
        Panel(
            "Does misordering predict the score?", "% of pairs misordered", "held-out AUC", (*points, chance)
        )
    ]
