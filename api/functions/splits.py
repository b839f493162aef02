"""Questions about a data set's splits."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Unpack

from featproof.functions.settings import require_jobs, require_whole, require_whole_or_none
from featproof.numeric.chance import tested_ranking
from featproof.numeric.dataset import Dataset
from featproof.numeric.scans import auditing
from featproof.numeric.scoring.cautions import cautions
from featproof.proofs.deciding.scoring_limits import ready_to_scan
from featproof.readers.loading import load
from featproof.readers.options import LoadKeywords, takes_options
from featproof.readers.suspects import for_selecting
from featproof.reports.views.provenance import Provenance
from featproof.results.splits import Audit, Ranking
from featproof.symbolic.catalogue import PAPER_METRICS
from featproof.symbolic.errors import InputError
from featproof.symbolic.language.keywords import Let, setting_of
from featproof.symbolic.metric import Metric
from featproof.symbolic.typed_metric import MetricLike, find_metric


@takes_options
def audit(
    X: Any,
    y: Any = None,
    *,
    metrics: MetricLike | Iterable[MetricLike] = (),
    let: Let = (),
    decimals: int | None = None,
    top: int = 10,
    sample: int | None = None,
    seed: int = 0,
    n_jobs: int | None = -1,
    **options: Unpack[LoadKeywords],
) -> Audit:
    """Count the pairs of splits that each metric misorders, and what its top choice costs in accuracy.

    The metrics default to the misordering paper's five. `let` holds definitions and values of parameters,
    and `options` are those of `load`. This measures; `choose` says which metric to select with.

    >>> import featproof
    >>> found = featproof.audit("sklearn:iris", metrics="gini")
    >>> found.metrics["gini"].misordered, found.pairs
    (378, 5151)
    """
    chosen = several(metrics, let) or list(PAPER_METRICS)
    require_whole(0, seed=seed)
    require_whole(1, top=top)
    require_jobs(n_jobs)
    data = load_for(chosen, X, y, options, has_min_rows=False)
    found = auditing.audit(data, chosen, decimals, top, sample, seed, n_jobs)
    settings = {"metrics": list(found.metrics), "decimals": decimals, "top": top, "sample": sample}
    return Audit._from(found, Provenance.of(X, {**settings, "let": let or None, **options}, seed))


@takes_options
def rank(
    X: Any,
    y: Any = None,
    *,
    metric: MetricLike = "information_gain",
    let: Let = (),
    multiway: bool = False,
    min_rows: int | None = None,
    permutations: int = 0,
    resamples: int = 0,
    top: int | None = None,
    seed: int = 0,
    n_jobs: int | None = -1,
    **options: Unpack[LoadKeywords],
) -> Ranking:
    """Each feature's best split and score, in certified order.

    `multiway` leaves categorical features unsplit, and `min_rows` is the smallest branch allowed: by
    default 1, or more for a metric that rewards tiny branches. `permutations` of the labels give p-values,
    and `resamples` of the rows how often a feature stays in the `top`. `let` holds definitions and values of
    parameters, and `options` are those of `load`, with `groups` and `positive` among them.

    >>> import featproof
    >>> best = featproof.rank("sklearn:wine", metric="gini").ranking[0]
    >>> best.feature, best.split
    ('proline', '<= 755')
    """
    chosen = one(metric, let)
    require_whole(0, permutations=permutations, resamples=resamples, seed=seed)
    require_whole_or_none(1, top=top, min_rows=min_rows)
    require_jobs(n_jobs)
    data = for_selecting(load_for([chosen], X, y, options))
    found = tested_ranking.rank(data, chosen, multiway, n_jobs, min_rows, top, permutations, resamples, seed)
    names = ("metric", "multiway", "permutations", "resamples", "top")
    settings = {name: getattr(found, name) for name in names} | {"min_rows": min_rows}
    return Ranking._from(found, Provenance.of(X, {**settings, "let": let or None, **options}, seed))


def one(metric: MetricLike, let: Let = ()) -> Metric:
    return ready_to_scan(find_metric(metric, setting_of(let)))


def several(metrics: MetricLike | Iterable[MetricLike], let: Let = ()) -> list[Metric]:
    """One metric or many; a string may list names, with commas between."""
    entries = metrics if isinstance(metrics, Iterable) and not isinstance(metrics, str) else [metrics]
    single = (
        x
        for entry in entries
        for x in (entry.split(",") if isinstance(entry, str) and "(" not in entry else [entry])
    )
    definitions = setting_of(let).let
    return list(dict.fromkeys(one(metric, definitions) for metric in single))


def load_for(
    metrics: list[Metric], X: Any, y: Any, options: LoadKeywords, has_min_rows: bool = True
) -> Dataset:
    """The data, with notes on how these metrics suit its splits."""
    data = load(X, y, **options)
    if not data.names:
        raise InputError("No feature is left to score: name at least one column beside the target.")
    classes = len(data.target.classes)
    notes = [note for metric in metrics for note in cautions(metric, classes, has_min_rows)]
    return replace(data, notes=(*data.notes, *notes))
