"""The atlas of the catalogue."""

from collections.abc import Iterable
from typing import get_args

from featproof.proofs.atlas.survey import CELL_SECONDS, survey
from featproof.proofs.deciding.time_limit import require_time_limit
from featproof.proofs.deciding.verdicts import Outcome
from featproof.reports.renderers import atlas_page
from featproof.results.catalogue import Atlas, Misordering
from featproof.results.output import PathLike, make_folder, write
from featproof.symbolic.catalogue import CATALOGUE, named
from featproof.symbolic.errors import InputError, did_you_mean, shorten
from featproof.symbolic.metric import Metric


def atlas(
    output: PathLike = "out/atlas",
    *,
    metrics: str | Iterable[str] = (),
    timeout: float = CELL_SECONDS,
    n_jobs: int = -1,
) -> Atlas:
    """Decide each property of the named metrics, or of all, and write `output/index.html`.

    >>> import featproof
    >>> found = featproof.atlas("out/atlas", metrics="gini,dice,jaccard")  # doctest: +SKIP
    >>> found.properties["gini"]["non_negative"]  # doctest: +SKIP
    'proved'
    """
    require_time_limit(timeout)
    names = (
        name for entry in ([metrics] if isinstance(metrics, str) else metrics) for name in entry.split(",")
    )
    chosen = list(dict.fromkeys(map(_in_catalogue, names))) or list(CATALOGUE.values())
    folder = make_folder(output)
    found = survey(chosen, timeout, n_jobs)
    entries = {entry.metric.name: entry for entry in found.entries}
    return Atlas(
        write(folder / "index.html", atlas_page.page(found)),
        cells={outcome: found.tally[outcome] for outcome in get_args(Outcome)},
        properties={
            name: {key: cell.verdict for key, cell in entry.properties.items()}
            for name, entry in entries.items()
        },
        families=tuple(family.members for family in found.families if len(family.members) > 1),
        misordering={
            name: tuple(Misordering(at.sizes, at.rate, at.worst_regret) for at in entry.at_sizes)
            for name, entry in entries.items()
        },
    )


def _in_catalogue(name: str) -> Metric:
    if found := named(name.strip().lower().replace("-", "_")):
        return found
    raise InputError(
        f"The catalogue has no metric {shorten(name)}.{did_you_mean(name, CATALOGUE)} "
        "For a formula of your own, use profile."
    )
