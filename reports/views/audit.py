"""Views of an audit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple

from featproof.numeric.exhibits import Grid, Panel, Series
from featproof.numeric.scans.auditing import Audit, MetricAudit, MisorderedPair, NamedSplit
from featproof.reports.document import Block, Bullets, Figure, Fold, Text, cells, joined, notes, percent

STUMPS = "Accuracy here is that of one split on the given rows. It is no promise about a final model."
ADVICE = "A low rate does not make a metric a good selector. `featproof choose` tests that on held-out rows."
#: Classes are called unequal once the largest is this many times its even share.
UNEQUAL = 1.2


def data_line(rows: int, features: int, target: str, classes: Sequence[str]) -> str:
    listed = f"{len(classes)} classes" if len(classes) > 6 else f"classes {joined(classes)}"
    positive = f" The positive class is {classes[1]!r}." if len(classes) == 2 else ""
    return f"{rows:,} rows and {features:,} features. The target is {target!r}, with {listed}.{positive}"


def _split(split: NamedSplit) -> str:
    return f"{split.feature} {split.split}"


def conclusion(result: Audit) -> list[str]:
    """How often the metrics misorder, what their top splits lose, and how far their top features agree."""
    rates = sorted(one.rate for one in result.metrics.values())
    span = " to ".join(dict.fromkeys(map(percent, (rates[0], rates[-1]))))
    who = "The metrics misorder" if len(rates) > 1 else f"{next(iter(result.metrics))} misorders"
    about = "about " if result.estimated_unique_splits else ""
    most = (
        f"The most accurate split is {_split(result.most_accurate)} "
        f"({percent(result.most_accurate.accuracy)})."
    )
    costs = [
        f"{100 * x.top_split_loss:.3g} points with {name}"
        for name, x in result.metrics.items()
        if x.top_split_loss
    ]
    costs += ["nothing with the others" if costs else "nothing"] * (len(costs) < len(result.metrics))
    low, high = (pick(one.top_overlap for one in result.metrics.values()) for pick in (min, max))
    shared = str(low) if low == high else f"{low} to {high}"
    return [
        f"{who} {about}{span} of pairs of splits." if rates[-1] else "No pair of splits is misordered.",
        f"{most} Taking a metric's top split instead costs {joined(costs)}.",
        f"The metrics agree with accuracy on {shared} of the top {len(result.top_features)} features.",
    ]


def _headline(result: Audit) -> list[Block]:
    """What accuracy can tell comes first, since the rates mean little without it."""
    first, *rest = conclusion(result)
    majority = f"The largest class has {percent(result.majority)} of the rows."
    unequal = "The classes are so unequal that a" if result.majority * len(result.classes) > UNEQUAL else "A"
    if result.most_accurate.accuracy <= result.majority:
        lead = (
            f"No split beats guessing the majority. {unequal}ccuracy tells no splits apart, so no pair can "
            "be misordered, and that says nothing about the metrics."
        )
        return [Text(lead, "lead"), Bullets([majority, ADVICE])]
    if 2 * result.told_apart < result.pairs:
        lead = (
            f"{unequal}ccuracy tells few splits apart: {result.above_majority:,} of {result.unique_splits:,} "
            f"beat guessing the majority, and only {percent(result.told_apart / result.pairs)} of pairs "
            "differ in accuracy. The rates say little about the metrics."
        )
        return [Text(lead, "lead"), Bullets([majority, first, *rest, STUMPS, ADVICE])]
    return [Text(first, "lead"), Bullets([majority, *rest, STUMPS, ADVICE])]


def audit(result: Audit) -> list[Block]:
    splits = f"{result.unique_splits:,} unique splits make {result.pairs:,} pairs."
    if result.estimated_unique_splits:
        splits = f"A sample of about {result.estimated_unique_splits:,} unique splits: its {splits}"
    if result.decimals is not None:
        splits += f" Scores are rounded to {result.decimals} decimals before pairs are counted."
    blocks: list[Block] = [
        *_headline(result),
        Text(f"{data_line(result.rows, result.features, result.target, result.classes)} {splits}"),
        *notes(result.notes),
    ]
    if any(one.misordered for one in result.metrics.values()):
        caption = "A misordered pair is any two points of which one lies to the right of and below the other."
        blocks += [_rates(result), Figure(_panels(result), caption)]
    else:
        choosers = defaultdict(list)
        for name, one in result.metrics.items():
            choosers[_split(one.top_split)].append(name)
        tops = (f"{split} by {joined(names)}" for split, names in choosers.items())
        blocks.append(Text(f"The top split is {'; '.join(tops)}."))
    if result.decimals is None:
        blocks.append(_settled(result))
    worst = [_pair(name, pair) for name, one in result.metrics.items() for pair in one.worst[:1]]
    closest = [f"{name}: {pair.gap}" for name, one in result.metrics.items() for pair in one.closest[:1]]
    if worst:
        blocks += [
            Text("The worst pair for each metric:", "lead"),
            Bullets(worst),
            Text("The smallest gap in a misordered pair, with every digit certified:", "lead"),
            Bullets(closest),
        ]
    return [*blocks, *(_details(name, one) for name, one in result.metrics.items())]


def _rates(result: Audit) -> Grid:
    summary = (
        (
            name,
            f"{one.misordered:,}",
            percent(one.rate)
            + (" (95%: {} to {})".format(*map(percent, one.rate_interval)) if one.rate_interval else ""),
            _split(one.top_split),
            percent(one.top_split.accuracy),
            f"{one.top_overlap}/{len(result.top_features)}",
        )
        for name, one in result.metrics.items()
    )
    return Grid.of(("Metric", "Misordered", "Rate", "Top split", "Accuracy", "Top shared"), summary)


def _settled(result: Audit) -> Block:
    if all(one.borderline == one.settled.same_accuracy for one in result.metrics.values()):
        return Text("Floats were enough to order every pair whose accuracies differ.")
    rows = []
    for name, one in result.metrics.items():
        counts = (one.borderline, *astuple(one.settled), one.float_misjudged)
        rows.append((name, *(f"{count:,}" for count in counts)))
    headings = ("Borderline", "Same accuracy", "Exact ties", "Separated", "Undecided", "Floats misjudge")
    return Grid.of(("Metric", *headings), rows, "Pairs that floats cannot order, and how they were settled")


def _pair(name: str, pair: MisorderedPair) -> str:
    return (
        f"{name} prefers {_split(pair.preferred)} ({percent(pair.preferred.accuracy)} accurate) to "
        f"{_split(pair.more_accurate)} ({percent(pair.more_accurate.accuracy)})."
    )


def _details(name: str, result: MetricAudit) -> Fold:
    def table(pairs: Sequence[MisorderedPair], caption: str) -> Grid:
        rows = (
            (
                *(text for s in (pair.preferred, pair.more_accurate) for text in (_split(s), cells(s.table))),
                percent(pair.accuracy_lost),
                pair.gap,
            )
            for pair in pairs
        )
        return Grid.of(
            ("Preferred", "Table", "More accurate", "Table", "Accuracy lost", "Score gap"), rows, caption
        )

    top = Text(f"Top features: {', '.join(result.top_features)}.")
    if not result.worst:
        return Fold(f"{name}: top features", [top])
    return Fold(
        f"{name}: top features, worst and closest pairs",
        [top, table(result.worst, "Worst"), table(result.closest, "Closest")],
    )


def _panels(result: Audit) -> list[Panel]:
    bars = (
        Series(name, [100 * one.rate], [place], style="bars")
        for place, (name, one) in enumerate(result.metrics.items())
    )
    panels = [Panel("Misordered pairs", "% of all pairs", "", tuple(bars))]
    for name, one in result.metrics.items():
        series = [Series("splits", one.cloud[0].tolist(), one.cloud[1].tolist(), style="points")]
        for pair in one.worst[:1]:
            ends = pair.preferred, pair.more_accurate
            series.append(
                Series(
                    "worst pair", [end.score for end in ends], [end.accuracy for end in ends], style="marks"
                )
            )
        panels.append(Panel(name, "score", "accuracy", tuple(series)))
    return panels
