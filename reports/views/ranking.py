"""Views of a ranking."""

import csv
import io
import math

from featproof.numeric.chance.p_values import LEVEL
from featproof.numeric.chance.tested_ranking import Ranking
from featproof.numeric.exhibits import Grid, Panel, Series
from featproof.numeric.scans.ranking import RankedFeature
from featproof.reports.document import Block, Figure, Text, joined, notes, percent
from featproof.reports.views.audit import STUMPS, data_line

#: How many features are shown.
PRINTED, ON_A_PAGE, PLOTTED, NAMED = 30, 200, 15, 8
#: The fields that only some rankings have, with their headings.
OPTIONAL = {"p_value": "p", "adjusted_p_value": "Adjusted p", "stability": "Stability"}


def measured(result: Ranking) -> list[str]:
    return [name for name in OPTIONAL if getattr(result.ranking[0], name) is not None]


def _beats_chance(entry: RankedFeature) -> bool:
    return entry.adjusted_p_value is not None and entry.adjusted_p_value <= LEVEL


def ranking(result: Ranking, top: int) -> list[Block]:
    extra, shown = measured(result), result.ranking[:top]
    rows = (
        (
            f"{one.rank}{'?' if one.undecided else '=' if one.tied else ''}",
            one.feature,
            f"{one.score:.6g}",
            one.split or "no split",
            percent(one.accuracy),
            *(format(getattr(one, name), ".0%" if name == "stability" else ".3g") for name in extra),
        )
        for one in shown
    )
    remarks = [STUMPS]
    if result.min_rows > 1:
        remarks.append(f"Each branch has at least {result.min_rows:,} rows.")
    if result.resamples:
        remarks.append(
            f"Stability is how often a feature is in the top {result.top} of {result.resamples:,} rankings, "
            "each of a random half of the rows."
        )
    if any(one.tied or one.undecided for one in shown):
        remarks.append("A rank marked = is an exact tie; one marked ? could not be decided.")
    if len(result.ranking) > top:
        remarks.append(
            f"{len(result.ranking) - top:,} more features follow. --top, --csv and --json give them."
        )
    caption = f"Grey bars do not beat shuffled labels at an adjusted p of {LEVEL}." * bool(
        result.permutations
    )
    return [
        Text(f"Features by {result.metric}", "lead"),
        Text(data_line(result.rows, result.features, result.target, result.classes)),
        _against_chance(result),
        *notes(result.notes),
        Figure([score_bars(result, PLOTTED)], caption),
        Grid.of(
            ("Rank", "Feature", "Score", "Best split", "Accuracy", *map(OPTIONAL.__getitem__, extra)), rows
        ),
        Text(" ".join(remarks)),
    ]


def _against_chance(result: Ranking) -> Text:
    if not result.permutations:
        return Text(
            "Noise would be ranked too. --permutations 200 tells which features beat shuffled labels."
        )
    test = f"shuffled labels (adjusted p ≤ {LEVEL}, {result.permutations:,} permutations)"
    if not (real := [one.feature for one in result.ranking if _beats_chance(one)]):
        return Text(f"No feature beats {test}. This order could be chance.", "lead")
    text = f"{len(real):,} of {result.features:,} features beat{'s' * (len(real) == 1)} {test}."
    if not all(map(_beats_chance, result.ranking[: len(real)])):
        more = [f"{len(real) - NAMED:,} more"] * (len(real) > NAMED)
        text += f" That is not the top {len(real):,} by score, but {joined([*real[:NAMED], *more])}."
    return Text(text, "lead")


def score_bars(result: Ranking, top: int) -> Panel:
    """An infinite score has no bar, and says so in its label."""
    bars = (
        Series(
            one.feature if math.isfinite(one.score) else f"({one.score}) {one.feature}",
            [one.score if math.isfinite(one.score) else 0.0],
            [place],
            style="faint bars" if result.permutations and not _beats_chance(one) else "plain bars",
        )
        for place, one in enumerate(result.ranking[:top])
    )
    return Panel("The best features", result.metric, "", tuple(bars))


def ranking_csv(result: Ranking) -> str:
    """A name that a spreadsheet would run as a formula gets an apostrophe before it."""
    after_name = ("score", "split", "threshold", "accuracy", "tied", *measured(result))
    writer = csv.writer(written := io.StringIO())
    writer.writerow(("rank", "feature", *after_name))
    for one in result.ranking:
        feature = "'" * one.feature.startswith(("=", "+", "-", "@", "\t", "\r")) + one.feature
        writer.writerow((one.rank, feature, *(getattr(one, name) for name in after_name)))
    return written.getvalue()
