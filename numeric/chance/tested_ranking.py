"""A ranking of features, with what tells its real entries from lucky ones."""

from dataclasses import dataclass, replace

import numpy as np

from featproof.numeric.chance.p_values import LEVEL, p_values
from featproof.numeric.chance.shuffling import shuffled_scores
from featproof.numeric.chance.stability import stability
from featproof.numeric.dataset import Dataset
from featproof.numeric.remedies import remedy, spelled
from featproof.numeric.scans.ranking import BestSplits, RankedFeature
from featproof.numeric.scans.small_branches import best_splits
from featproof.numeric.scans.split_rules import category_name, goes_left
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.metric import Metric

MAX_SHUFFLED_SCORES = 200_000_000  # features times permutations, at 16 bytes each
#: A branch is a handful if it has fewer rows than this, and less than this share of them all.
HANDFUL, HANDFUL_SHARE = 10, 0.05
#: A page shows this many features, unless more are asked for.
MOST_SHOWN = 200


@dataclass(frozen=True, repr=False)
class Ranking:
    """`top` is the number of leading features that stability and the notes are about.

    `identifiers` are the columns that were left out as IDs.
    """

    metric: str
    target: str
    classes: tuple[str, ...]
    positive: str | None
    rows: int
    features: int
    identifiers: tuple[str, ...]
    multiway: bool
    ranking: tuple[RankedFeature, ...]
    notes: tuple[str, ...]
    min_rows: int
    min_rows_by_default: bool
    top: int
    permutations: int
    resamples: int
    seed: int


def default_top(features: int) -> int:
    """Ten features, or a quarter of them if that is fewer: keeping nearly all would be no selection."""
    return min(10, max(features // 4, 1))


def rank(
    data: Dataset,
    metric: Metric,
    multiway: bool = False,
    n_jobs: int | None = None,
    min_rows: int | None = None,
    top: int | None = None,
    permutations: int = 0,
    resamples: int = 0,
    seed: int = 0,
) -> Ranking:
    features = len(data.places)
    if permutations * features > MAX_SHUFFLED_SCORES:
        raise InputError(
            f"{features:,} features allow at most {MAX_SHUFFLED_SCORES // features:,} permutations, "
            f"not {permutations:,}."
        )
    top = min(top or default_top(features), features)
    best = best_splits(data, metric, multiway, n_jobs, min_rows)
    entries, notes = best.entries(), [*data.notes, *_cautions(best, top)]
    if permutations:
        shuffled = shuffled_scores(data, best.scorer, permutations, seed, multiway, best.min_rows, n_jobs)
        if free := best.excepted:
            # These were allowed small branches, and so are their shuffles, which the seed makes the same.
            shuffled[free] = shuffled_scores(
                data.only(free), best.scorer, permutations, seed, multiway, 1, n_jobs
            )[free]
        observed = np.where(best.tables.branches > 1, best.bounds[0], -np.inf)
        raw, adjusted = (values.tolist() for values in p_values(observed, shuffled))
        entries = tuple(
            replace(x, p_value=raw[x.column], adjusted_p_value=adjusted[x.column]) for x in entries
        )
        if 1 / (permutations + 1) > LEVEL:
            notes.append(
                f"With {permutations} permutations no p-value can fall to {LEVEL}."
                + remedy("Ask for more", "permutations", 200)
            )
    if resamples:
        kept = stability(data, metric, top, resamples, seed, multiway, min_rows, n_jobs).tolist()
        entries = tuple(replace(entry, stability=kept[entry.column]) for entry in entries)
    if multiway:
        entries = _with_values(entries, best, max(top, MOST_SHOWN))
    return Ranking(
        metric=metric.name,
        target=data.target.name,
        classes=data.target.classes,
        positive=data.target.positive,
        rows=data.rows,
        features=features,
        identifiers=tuple(data.names[place] for place in data.identifiers),
        multiway=multiway,
        ranking=entries,
        notes=tuple(notes),
        min_rows=best.min_rows,
        min_rows_by_default=min_rows is None,
        top=top,
        permutations=permutations,
        resamples=resamples,
        seed=seed,
    )


def _with_values(
    entries: tuple[RankedFeature, ...], best: BestSplits, count: int
) -> tuple[RankedFeature, ...]:
    """With the names of their branches, for the unsplit features among the first so many."""
    unsplit = [one.column for one in entries[:count] if one.split and best.cuts[one.column] is None]
    names = {
        place: tuple(category_name(value, place, best.data) for value in np.unique(values).tolist())
        for place, values, _ in best.data.only(unsplit).columns()
    }
    return tuple(replace(one, values=names[one.column]) if one.column in names else one for one in entries)


def _cautions(best: BestSplits, top: int) -> list[str]:
    """Ways in which a leading feature can score well and tell nothing."""
    data, leaders, notes = best.data, best.order[:top].tolist(), []
    smaller_branch = {}
    for place, values, _ in data.only(leaders).columns():
        if (cut := best.cuts[place]) and place not in best.excepted:
            left = int(goes_left(cut, values).sum())
            smaller_branch[place] = min(left, data.rows - left)
    handful = min(HANDFUL, HANDFUL_SHARE * data.rows)
    if isolating := [place for place in leaders if smaller_branch.get(place, handful) < handful]:
        first, *others = isolating
        notes.append(
            f"The best split of {shorten(data.names[first])} isolates only {smaller_branch[first]} of "
            f"{data.rows:,} rows"
            + f", and {len(others)} more of the top {top} are like it" * bool(others)
            + ". So few rows are often of one class by luck."
            + remedy("Set the smallest branch", "min_rows")
        )
    many = [place for place in leaders if len(best.tables[place]) > data.rows / 2 >= HANDFUL]
    for place in many[:1]:
        notes.append(
            f"{shorten(data.names[place])} has {len(best.tables[place]):,} values in {data.rows:,} rows, so "
            "unsplit it would score well whatever the labels."
            + remedy("Test it against shuffled labels", "permutations")
        )
    if best.min_rows > 1 and len(best.tables[leaders[0]]) == 1:
        notes.append(f"No feature has a split that meets {spelled('min_rows', best.min_rows)}.")
    return notes
