"""Views of a ranking."""

import numpy as np

from featproof.numeric.chance.p_values import LEVEL
from featproof.numeric.chance.tested_ranking import Ranking
from featproof.numeric.exhibits import Grid, Panel, Series
from featproof.numeric.scans.ranking import RankedFeature
from featproof.reports.document import Block, Figure, Text, joined, notes, percent
from featproof.reports.views.audit import STUMPS, data_line
from featproof.reports.views.tables import as_csv, cut_short, without_constants

#: How many features are shown.
PRINTED, PLOTTED, NAMED = 30, 15, 8
#: How many branches of a split are shown, and how many classes of a branch.
BRANCHES, CLASSES = 4, 2
#: The fields that only some rankings have, with their headings.
OPTIONAL = {"p_value": "p", "adjusted_p_value": "Adjusted p", "stability": "Stability"}


def measured(result: Ranking) -> list[str]:
    return [name for name in OPTIONAL if getattr(result.ranking[0], name) is not None]


def _beats_chance(entry: RankedFeature) -> bool:
    return entry.adjusted_p_value is not None and entry.adjusted_p_value <= LEVEL


def ranking(result: Ranking, top: int) -> list[Block]:
    extra, shown = measured(result), result.ranking[:top]
    sides = ("Branches",) if result.multiway else ("Rows that meet it", "The other rows")
    headings = ("Rank", "Feature", "Score", "Best split", *sides, "Accuracy")
    rows = (
        (
            f"{one.rank}{'?' if one.undecided else '=' if one.tied else ''}",
            cut_short(one.feature),
            f"{one.score:.6g}",
            cut_short(one.split or "no split"),
            *_branches(one, result),
            percent(one.accuracy),
            *(format(getattr(one, name), ".0%" if name == "stability" else ".3g") for name in extra),
        )
        for one in shown
    )
    table = Grid.of((*headings, *map(OPTIONAL.__getitem__, extra)), rows)
    remarks = [STUMPS]
    if result.min_rows > 1 and result.min_rows_by_default:
        remarks.append(
            f"{result.metric} rewards tiny branches, so a split must set {result.min_rows:,} rows apart, "
            "unless it isolates a rare class. --min-rows changes that."
        )
    elif result.min_rows > 1:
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
        *without_constants(table, ("Accuracy",)),
        Text(" ".join(remarks)),
    ]


def _branches(entry: RankedFeature, result: Ranking) -> list[str]:
    """A cell for each of two branches, or where features may be unsplit, one cell for the largest few."""
    if not result.multiway:
        return [_branch(counts, result) for counts in entry.branches] if entry.split else ["", ""]
    if not entry.split:
        return [""]
    named = zip(entry.values or ("met", "not met"), entry.branches, strict=True)
    largest = sorted(named, key=lambda branch: -sum(branch[1]))
    texts = [f"{cut_short(name, 20)} ({_branch(counts, result)})" for name, counts in largest[:BRANCHES]]
    more = f" and {len(largest) - BRANCHES:,} more" if len(largest) > BRANCHES else ""
    return [", ".join(texts) + more]


def _branch(counts: tuple[float, ...], result: Ranking) -> str:
    """Its size, and its share of the positive class or of its commonest classes."""
    size = sum(counts)
    commonest = sorted(np.flatnonzero(counts).tolist(), key=lambda index: -counts[index])[:CLASSES]
    shown = commonest if result.positive is None else [1]
    shares = (f"{_share(counts[index] / size)} {_class_name(result.classes[index])}" for index in shown)
    return f"{size:,.8g}: {', '.join(shares)}"


def _class_name(name: str) -> str:
    return f"class {name}" if name.isdigit() else cut_short(name, 20)


def _share(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    return percent(share) if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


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
    bars = (
        Series(
            one.feature,
            [one.score],
            [place],
            style="faint bars" if result.permutations and not _beats_chance(one) else "plain bars",
        )
        for place, one in enumerate(result.ranking[:top])
    )
    return Panel("The best features", result.metric, "", tuple(bars))


def ranking_csv(result: Ranking) -> str:
    names = ("rank", "feature", "score", "split", "threshold", "accuracy", "tied", *measured(result))
    return as_csv(names, ([getattr(one, name) for name in names] for one in result.ranking))
