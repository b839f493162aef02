"""The main report."""

from concurrent.futures import ThreadPoolExecutor

from featproof.experiments.geometry.illustrations import illustrations
from featproof.experiments.misordering import landscape_findings
from featproof.functions.derive import derive
from featproof.functions.splits import audit
from featproof.functions.verify import verify
from featproof.numeric.progress import track
from featproof.proofs.deciding.checking import TIME_LIMIT
from featproof.proofs.properties import profiles
from featproof.proofs.properties.metric_properties import OF_SPLITS
from featproof.reports.renderers import html
from featproof.reports.views import papers as paper_views
from featproof.results.findings import Report
from featproof.results.output import PathLike, make_folder, write
from featproof.symbolic.catalogue import CATALOGUE

#: The split criteria. The atlas covers the rest of the catalogue.
METRICS = (
    "accuracy", "information_gain", "gain_ratio", "gini", "hellinger", "bhattacharyya", "chi_square",
    "symmetric_uncertainty", "fisher_score", "total_variation", "kearns_mansour", "hellinger_tree",
    "matthews", "balanced_accuracy", "g_statistic",
)  # fmt: skip


def report(output: PathLike = "out/report") -> Report:
    """Derive the metrics, check both papers' claims, audit real data, and write `output/index.html`.

    >>> import featproof
    >>> featproof.report("out/report").path.name  # doctest: +SKIP
    'index.html'
    """
    folder = make_folder(output)
    # Proofs run in a helper process, so one thread can keep a second core busy with them.
    background = ThreadPoolExecutor(1)
    try:
        derived = {name: background.submit(derive, name) for name in METRICS}
        profiled = {
            name: background.submit(profiles.properties, CATALOGUE[name], TIME_LIMIT, keys=OF_SPLITS, jobs=1)
            for name in METRICS
        }
        claims = verify().claims
        audited = audit("sklearn:breast_cancer")
        landscape = landscape_findings.figures(landscape_findings.METRICS)
        derivations = {name: derived[name].result() for name in track(METRICS, "Deriving metrics")}
        properties = {name: profiled[name].result() for name in track(METRICS, "Profiling metrics")}
    finally:
        background.shutdown(wait=False, cancel_futures=True)
    blocks = paper_views.report(claims, derivations, properties, audited, landscape, illustrations())
    page = html.page("Feature selection metrics, checked", blocks)
    return Report(write(folder / "index.html", page), claims, audited)
